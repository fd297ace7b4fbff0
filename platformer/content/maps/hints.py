"""What a level file and its game tell the reading of a map."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from platformer.content.documents.tree import (
    Location,
    Node,
    Scalar,
    Source,
    Table,
    items_of,
    nearest,
)
from platformer.settings import Settings, option
from platformer.units import Point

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
    needs_start: bool = True  # false when the command line places the player
    tree: Node | None = None  # of the level file that gave the hints

    def place_of(self, key: str, name: str = "") -> Location:
        """Where the level file typed a name under one of its keys."""
        typed = nearest(self.tree or Table(Location(Source(""))), key, name)
        named = (item for item in items_of(typed) if isinstance(item, Scalar) and item.text == name)
        return next(named, typed).place


class RoomChoice(NamedTuple):
    """Which rooms to read, of a map that has them: those named, or else those round the start."""

    names: Sequence[str] = ()
    start_rank: Callable[[str], int] = lambda _class: 0  # greater for a likelier start
    place: Location = Location(Source(""))  # where the names were typed
