"""A level as a plain value, whatever file it came from. Recordings store it as JSON."""

from typing import Annotated, Final, Literal, TypeVar

from pydantic import Field

from platformer.physics.pieces import MATERIALS, SPRING_HEIGHT, Kind
from platformer.settings import FURTHEST, Settings, option, untyped
from platformer.units import Point
from platformer.world.archetype import Spawn
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import COIN, Item, ItemKind
from platformer.world.things.posts import Checkpoint, GoalPost, Sign
from platformer.world.things.thing import Thing
from platformer.world.things.trigger import Trigger

PLAYER_ID: Final = "player"
MOST_POINTS: Final = 1_000  # typed for one polygon or path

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


# These limits bind only what is typed in a file. A map or a host may go beyond them.
_Coordinate = Annotated[float, Field(json_schema_extra={"minimum": -FURTHEST, "maximum": FURTHEST})]
_Length = Annotated[float, Field(json_schema_extra={"minimum": 0.01, "maximum": 10_000})]
_Points = tuple[tuple[_Coordinate, _Coordinate], ...]


class Polygon(Settings):
    """Any simple polygon, in either winding. From a map, two points make a thin line."""

    points: _Points = Field(
        description="The corners of a simple polygon, in either winding.",
        json_schema_extra={"minItems": 3, "maxItems": MOST_POINTS},
    )
    kind: Kind = option("solid", "What it is made of.")


class Platform(Settings):
    """A box whose centre goes back and forth along `path` while it turns anticlockwise."""

    size: tuple[_Length, _Length] = Field(description="Width and height.")
    path: _Points = Field(
        description="Its centre starts on the first point, and goes back and forth along them.",
        min_length=1,
        json_schema_extra={"maxItems": MOST_POINTS},
    )
    speed: float = Field(
        default=2.0,
        description="Along the path.",
        json_schema_extra={"unit": "tiles/s", "minimum": 0, "maximum": 1000},
    )
    spin: float = Field(
        default=0.0,
        description="Anticlockwise, about its centre.",
        json_schema_extra={"unit": "degrees/s", "minimum": -3600, "maximum": 3600},
    )
    kind: Literal["solid", "one_way", "spikes"] = option(
        "solid", "What it is made of. One of spikes hurts, and is no floor."
    )
    phase: float = untyped(0.0)  # ticks already run at the start; a map may put it in mid-path
    hosted: bool = untyped(False)  # a host says where it goes, from the one point of `path`


AnyThing = Annotated[
    Item | Checkpoint | GoalPost | Sign | Door | Crumbling | Breakable | Switch | Trigger,
    Field(discriminator="kind"),
]
_Kind = TypeVar("_Kind", bound=Thing)


class Level(Settings):
    name: str = ""
    width: float
    height: float
    tiles: tuple[str, ...] = ()  # rows of the symbols above, top first; the last is y = 0
    polygons: tuple[Polygon, ...] = ()
    platforms: tuple[Platform, ...] = ()
    player: Spawn
    enemies: tuple[Spawn, ...] = ()
    things: tuple[AnyThing, ...] = ()  # a frame knows each by its index here
    items: dict[str, ItemKind] = {}  # noqa: RUF012 - by name
    spawnable: dict[str, str] = {}  # noqa: RUF012 - what triggers and items spawn, by name
    marks: dict[str, Point] = {}  # noqa: RUF012 - places that have names
    vars: dict[str, float] = {}  # noqa: RUF012 - first values, by names such as "level.wave"
    spring_height: float = SPRING_HEIGHT
    own_player: bool = False  # a host moves the player and keeps its health
    music: str = ""  # in place of the theme's
    theme: str = "meadow"
    map: str = ""  # the absolute path of the map that holds its art, if any
    rooms: tuple[str, ...] = ()  # those of the map that it was made of, if the map has rooms

    @property
    def spawns(self) -> tuple[Spawn, ...]:
        """The player, then the enemies."""
        return (self.player, *self.enemies)

    def having(self, kind: type[_Kind]) -> dict[int, _Kind]:
        """The things of a kind, by their numbers. This visits every thing, as do the next three."""
        return {number: it for number, it in enumerate(self.things) if isinstance(it, kind)}

    @property
    def coins(self) -> tuple[Point, ...]:
        return tuple([it.at for it in self.having(Item).values() if it.item == COIN])

    @property
    def checkpoints(self) -> tuple[Point, ...]:
        return tuple([it.at for it in self.having(Checkpoint).values()])

    @property
    def goals(self) -> tuple[Point, ...]:
        return tuple([it.at for it in self.having(GoalPost).values()])

    @property
    def goal_guards(self) -> tuple[str, ...]:
        return tuple([spawn.id for spawn in self.enemies if spawn.guards_goal])

    @property
    def guards(self) -> set[str]:
        """The ids of all who keep a door or the goal shut."""
        return {
            *self.goal_guards,
            *(it for door in self.having(Door).values() for it in door.guards),
        }
