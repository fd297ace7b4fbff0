"""What a level file can say about its map, in place of the guess."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from platformer.content.errors import BadInput, Problem
from platformer.settings import Settings, option
from platformer.units import Point

Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]


class MapHints(Settings):
    """Each name is a layer, a group, a class, an object's name, or a property."""

    solid: Names | None = option(None, "What in the map is solid. Left out, it is guessed.")
    one_way: Names | None = option(None, "What in the map is one-way. Left out, it is guessed.")
    spikes: Names | None = option(None, "What in the map hurts. Left out, it is guessed.")
    ladders: Names | None = option(None, "What in the map is climbed. Left out, it is guessed.")
    springs: Names | None = option(None, "What in the map is a spring. Left out, it is guessed.")
    crumbling: Names | None = option(None, "What in the map crumbles. Left out, it is guessed.")
    breakable: Names | None = option(None, "What in the map breaks. Left out, it is guessed.")
    doors: Names | None = option(None, "What in the map is a door, for this file's switches.")
    scaling: float | None = Field(
        default=None,
        gt=0,
        le=100,
        description="What arcade scales the map by. Left out, it is guessed.",
    )
    ignore: Names = option((), "What in the map is only art, whatever it is called.")
    spawns: dict[str, str] = Field(
        default_factory=dict,
        description="What objects become: an archetype, player, coin, goal or checkpoint.",
    )


class Context(NamedTuple):
    """What is known of the game that a map is read for."""

    is_archetype: Callable[[str], bool]
    player_size: Point
    company: Sequence[Point]  # where a level file adds enemies
    tile_size: float | None  # pixels, if a host game draws the map


class UnknownName(BadInput):
    """A level file names something that its map does not have."""

    def __init__(self, problem: Problem, key: str = "", name: str = "") -> None:
        super().__init__(problem)
        self.key, self.name = key, name
