"""What a designer can say in a level file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from platformer.content import limits
from platformer.content.maps import MapHints
from platformer.physics.materials import SPRING_HEIGHT, Kind
from platformer.settings import Settings, number, option, seconds
from platformer.world.level import Block, BlockKind

Coordinate = Annotated[float, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Position = tuple[Coordinate, Coordinate]
_Length = Annotated[float, Field(ge=0.01, le=limits.GRID_COLUMNS)]

CellKind = Literal[
    "empty",
    Kind,
    "slope_up",
    "slope_down",
    "spikes_down",
    "spikes_left",
    "spikes_right",
    "crumbling",
    "breakable",
    "player",
    "goal",
    "checkpoint",
    "coin",
]


def _list(about: str, most: int) -> Any:
    return Field((), description=about, max_length=most)


class Placement(Settings):
    """What an enemy in the legend and one in the list have in common."""

    id: str | None = option(None, "Its name in traces. By default grunt-1, grunt-2 and so on.")
    facing: Literal["left", "right"] = option("right", "The way it looks at first.")
    set: dict[str, Any] = option({}, "Settings that differ from its archetype's.")
    patrol: Position | None = option(None, "The x of each end of its beat.")
    guards_goal: bool = option(False, "The goal stays shut while it lives.")


class LegendEnemy(Placement):
    enemy: str = Field(description="An archetype's name, or a path from this file.")


class EnemyEntry(Placement):
    archetype: str = option("", "A name, or a path from this file. Without it, the defaults.")
    at: Position = Field(description="The middle of its feet.")


class PlayerEntry(Settings):
    set: dict[str, Any] = option({}, "Settings that differ from the player's archetype's.")


class PolygonEntry(Settings):
    points: tuple[Position, ...] = Field(
        description="The corners of a simple polygon, in either winding.",
        min_length=3,
        max_length=limits.POINTS,
    )
    kind: Kind = option("solid", "What it is made of.")


class PlatformEntry(Settings):
    size: tuple[_Length, _Length] = Field(description="Width and height.")
    path: tuple[Position, ...] = Field(
        description="Its centre starts on the first point, and goes back and forth along them.",
        min_length=1,
        max_length=limits.POINTS,
    )
    speed: float = number(2, "tiles/s", "Along the path.", limits=(0, 1000))
    spin: float = number(0, "degrees/s", "Anticlockwise, about its centre.", limits=(-3600, 3600))
    kind: Literal["solid", "one_way"] = option("solid", "What it is made of.")


class SignEntry(Settings):
    at: Position = Field(description="The foot of the post.")
    text: str = Field(description="What it says.", max_length=1000)


def _usual(name: str) -> Any:
    return Block.model_fields[name].default


class BlockEntry(Settings):
    kind: BlockKind = Field(description="What makes it go.")
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = Field(
        description="Left, bottom, right and top."
    )
    id: str = option("", "The name by which a switch opens it.")
    guards: tuple[str, ...] = _list("A door opens when these enemies are dead.", limits.ENEMIES)
    delay: float = seconds(_usual("delay"), "It crumbles this long after anyone stands on it.")
    back_after: float = seconds(_usual("back_after"), "From crumbling to its return. 0 is never.")
    health: int = number(_usual("health"), "health", "Of a breakable one.", limits=(1, 1_000_000))


class SwitchEntry(Settings):
    at: Position = Field(description="The bottom middle of the one-tile box that sets it off.")
    opens: tuple[str, ...] = Field(
        description="The ids of doors.", min_length=1, max_length=limits.POLYGONS
    )
    time: float = seconds(0, "How long it stays on after the last touch. 0 is for good.")
    by: Literal["anyone", "player"] = option("anyone", "Whose touch counts.")


class LevelFile(MapHints):
    name: str | None = option(None, "The title. By default, the file's name.")
    theme: str | None = option(None, "The scenery: the name of a theme in assets/themes.yaml.")
    music: str | None = option(None, "What plays, in place of the theme's music.")
    grid: str | None = option(None, "Rows of symbols, top first, under `grid: |`.")
    map: str | None = option(None, "A Tiled map in place of the grid: a path from this file.")
    legend: dict[str, CellKind | LegendEnemy] = Field(
        {}, description="Adds symbols, or replaces some.", max_length=limits.SYMBOLS
    )
    player: PlayerEntry = option(PlayerEntry(), "What this level changes about the player.")
    enemies: tuple[EnemyEntry, ...] = _list("Enemies, besides the grid's.", limits.ENEMIES)
    polygons: tuple[PolygonEntry, ...] = _list("Terrain of any shape.", limits.POLYGONS)
    platforms: tuple[PlatformEntry, ...] = _list("Boxes that move and turn.", limits.PLATFORMS)
    signs: tuple[SignEntry, ...] = _list("Text that stands in the level.", limits.SIGNS)
    blocks: tuple[BlockEntry, ...] = _list("Doors, and blocks that go.", limits.POLYGONS)
    switches: tuple[SwitchEntry, ...] = _list("They open doors at a touch.", limits.SIGNS)
    spring_height: float = number(
        SPRING_HEIGHT, "tiles", "How high a spring throws any body.", limits=(0.1, 200)
    )
