"""A level as a plain value, whatever file it came from. Recordings store it as JSON."""

from typing import Any, Final, Literal

from platformer.physics.materials import MATERIALS, SPRING_HEIGHT, Kind
from platformer.settings import Settings
from platformer.units import Box, Point
from platformer.world.archetype import Archetype

PLAYER_ID: Final = "player"

# The symbols of `Level.tiles`.
EMPTY: Final = "."
SLOPE_UP: Final = "/"
SLOPE_DOWN: Final = "\\"
SOLID: Final = MATERIALS["solid"].symbol
ONE_WAY: Final = MATERIALS["one_way"].symbol
SPIKES: Final = MATERIALS["spikes"].symbol
LADDER: Final = MATERIALS["ladder"].symbol
SPRING: Final = MATERIALS["spring"].symbol


class Polygon(Settings):
    """Any simple polygon, in either winding. Two points make a thin line."""

    points: tuple[Point, ...]
    kind: Kind = "solid"


class Platform(Settings):
    """A box whose centre goes back and forth along `path` while it turns anticlockwise."""

    size: Point
    path: tuple[Point, ...]
    speed: float = 0  # tiles a second
    spin: float = 0  # degrees a second
    kind: Literal["solid", "one_way"] = "solid"


class Sign(Settings):
    at: Point  # the foot of the post
    text: str


class Spawn(Settings):
    """A character, where it starts, and where its settings came from."""

    id: str
    at: Point  # the middle of its feet
    settings: Archetype = Archetype()  # fully resolved
    archetype: str = ""  # a name, an absolute path, or empty for the defaults
    overrides: dict[str, Any] = {}  # noqa: RUF012 - the level's `set`; pydantic copies defaults
    facing: Literal[-1, 1] = 1
    patrol: tuple[float, float] | None = None  # the x of each end of its beat
    guards_goal: bool = False  # the goal stays shut while it lives


class Level(Settings):
    name: str = ""
    width: float
    height: float
    tiles: tuple[str, ...] = ()  # rows of the symbols above, top first; the last is y = 0
    polygons: tuple[Polygon, ...] = ()
    platforms: tuple[Platform, ...] = ()
    player: Spawn
    enemies: tuple[Spawn, ...] = ()
    coins: tuple[Point, ...] = ()  # the bottom middle of a one-tile cell, as are the next two
    checkpoints: tuple[Point, ...] = ()
    goals: tuple[Point, ...] = ()
    signs: tuple[Sign, ...] = ()
    spring_height: float = SPRING_HEIGHT
    summonable: dict[str, Archetype] = {}  # noqa: RUF012
    own_player: bool = False  # a host moves the player and keeps its health
    music: str = ""  # in place of the theme's
    theme: str = "meadow"
    map: str = ""  # the absolute path of the Tiled map that holds its art, if any

    @property
    def spawns(self) -> tuple[Spawn, ...]:
        """The player, then the enemies."""
        return (self.player, *self.enemies)


def cell_box(foot: Point, height: float = 1) -> Box:
    """The one-tile-wide box that stands on a point."""
    return foot[0] - 0.5, foot[1], foot[0] + 0.5, foot[1] + height
