"""What the loader tells the reading of a map, and what it gets back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from platformer.content.documents.tree import Node
from platformer.content.errors import BadInput, Problem
from platformer.settings import Settings, option
from platformer.units import Point
from platformer.world.level import Level

Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]


class MapHints(Settings):
    """Each name is a layer, a group, a class, an object's name, or a property."""

    room: str | None = option(None, "The one room of an LDtk project to play, by its name.")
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
        description="What objects become: an archetype, an item, player, goal or checkpoint.",
    )


class MapContext(NamedTuple):
    """What is known of the game that a map is read for."""

    is_archetype: Callable[[str], bool]
    items: Collection[str]  # the names of its kinds of item
    player_size: Point = (1, 1)
    company: Sequence[Point] = ()  # where a level file adds enemies
    tile_size: float | None = None  # pixels, if a host game draws the map


class RoomChoice(NamedTuple):
    """Which rooms to read, of a map that has them: those named, or else those round the start."""

    names: Sequence[str] = ()
    start_rank: Callable[[str], int] = lambda _class: 0  # greater for a likelier start


class UnknownName(BadInput):
    """A level file names something that its map does not have."""

    def __init__(self, problem: Problem, key: str = "", name: str = "") -> None:
        super().__init__(problem)
        self.key, self.name = key, name


@dataclass(frozen=True)
class MapEnemy:
    """An enemy whose archetype is yet to be read."""

    archetype: str  # a name, an absolute path, or a level file's own words
    at: Point
    id: str | None
    facing: Literal[-1, 1]
    patrol: tuple[float, float] | None
    guards_goal: bool
    overrides: dict[str, Any]  # nested like a level's `set`, with every value as text
    source: Problem


@dataclass(frozen=True)
class MapLevel:
    level: Level  # with no enemies, and a player with the default settings
    enemies: tuple[MapEnemy, ...]
    typed: Mapping[int, Node]  # where a thing was written, by its number, if it holds any YAML
    files: tuple[Path, ...]
    notices: tuple[Problem, ...]
    start_notice: Problem | None  # says where the player starts, if the map did not
