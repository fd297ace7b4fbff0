"""Spots where a body can stay, and the ways between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from platformer.character.buttons import Buttons
from platformer.reach.steps import Steps
from platformer.units import Point


def tile_of(feet: Point) -> tuple[int, int]:
    return math.floor(feet[0]), math.floor(feet[1] + 0.01)


class FootSpot(NamedTuple):
    """A place for the feet. A floor or a ladder has one for each tile, and one at each end."""

    x: float
    y: float
    on: Literal["floor", "ladder", "nothing"]  # a body that was put on nothing may fall

    @property
    def point(self) -> Point:
        return self.x, self.y


class Touch(NamedTuple):
    number: int  # of a thing in the level
    first: int  # the first and the last of a way's points at which the body touches it
    last: int


@dataclass(eq=False)
class Way:
    """A move from a spot. While it has a `proof` it is a guess, which no controller has made."""

    kind: Literal["walk", "fall", "move", "ride", "improvised"]
    end: FootSpot | None  # None if it ends in harm
    points: Sequence[Point] = ()  # of the feet
    proof: Callable[["Way"], Steps[None]] | None = None  # fills in the rest, or sets `fails`
    doubt: float = 0  # guesses with less are proved first
    fails: bool = False
    buttons: Sequence[Buttons] = ()  # from rest at its first point; a walk and a ride have none
    touches: list[Touch] | None = field(default=None, repr=False)  # None until they are asked for
