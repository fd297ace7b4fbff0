"""Spots where a body can stay, and the ways between them."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, TypeVar

from platformer.character.buttons import Buttons
from platformer.units import Point

T = TypeVar("T")

_BATCH: Final = 200

# Work that yields every millisecond or so, so that a window can spread it over its frames.
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            answer: T = stop.value
            return answer


def each(items: Iterable[T], act: Callable[[T], object]) -> Steps[None]:
    """A loop, in small steps. Nothing else may change the items meanwhile."""
    for number, item in enumerate(items, 1):
        act(item)
        if number % _BATCH == 0:
            yield


def those(items: Iterable[T], test: Callable[[T], object]) -> Steps[list[T]]:
    kept: list[T] = []
    yield from each(items, lambda it: kept.append(it) if test(it) else None)
    return kept


def tile_of(feet: Point) -> tuple[int, int]:
    return math.floor(feet[0]), math.floor(feet[1] + 0.01)


class FootSpot(NamedTuple):
    """A place for the feet. A floor or a ladder has one for each tile, and one at each end."""

    x: float
    y: float
    on: Literal["floor", "ladder", "nothing"]  # on nothing, it has been put there and may fall

    @property
    def point(self) -> Point:
        return self.x, self.y


@dataclass(eq=False)
class Way:
    """What the real controller did from a spot or, while it has a `proof`, is expected to do."""

    kind: Literal["walk", "fall", "move", "ride", "improvised"]
    end: FootSpot | None  # None if it ends in harm
    points: Sequence[Point] = ()  # of the feet
    proof: Callable[["Way"], Steps[None]] | None = None  # fills in the rest, or sets `fails`
    doubt: float = 0  # ways with less are proved first
    fails: bool = False
    buttons: Sequence[Buttons] = ()  # from rest at its first point; a walk and a ride have none
    touches: list[tuple[int, int, int]] | None = field(default=None, repr=False)  # a cache
