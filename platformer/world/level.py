"""A level as a plain value, whatever file it came from. Recordings store it as JSON."""

from typing import Any, Final, Literal

from platformer.physics.materials import MATERIALS, SPRING_HEIGHT, Kind
from platformer.settings import Settings
from platformer.units import Box, Point
from platformer.world.archetype import Archetype
from platformer.world.saved_game import SavedGame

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
SPIKES_DOWN: Final = "v"
SPIKES_LEFT: Final = "<"
SPIKES_RIGHT: Final = ">"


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
    phase: float = 0  # ticks that it has already run when the level begins
    hosted: bool = False  # a host says where it goes, from the one point of `path`


BlockKind = Literal["door", "crumbling", "breakable"]


class Block(Settings):
    """A solid box that can go."""

    kind: BlockKind
    box: Box
    id: str = ""
    guards: tuple[str, ...] = ()  # a door opens when these actors are dead
    delay: float = 0.5  # seconds from the first step on a crumbling block until it goes,
    back_after: float = 3  # and from then until it is back; 0 is never
    health: int = 1  # of a breakable block


class Switch(Settings):
    at: Point  # the bottom middle of the one-tile box that sets it off
    opens: tuple[str, ...]  # the ids of doors
    time: float = 0  # seconds that it stays on after the last touch; 0 is for good
    by: Literal["anyone", "player"] = "anyone"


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
    blocks: tuple[Block, ...] = ()
    switches: tuple[Switch, ...] = ()
    spring_height: float = SPRING_HEIGHT
    own_player: bool = False  # a host moves the player and keeps its health
    resume: SavedGame | None = None  # the state that it begins in, if not the usual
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
