"""What a designer can say in a level file."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, Final, Literal

from pydantic import Field

from platformer.brain.settings.character import Variables
from platformer.content import limits
from platformer.content.layout import Placement
from platformer.content.maps import MapHints
from platformer.physics.pieces import SPRING_HEIGHT, Kind
from platformer.settings import Coordinate, Position, Settings, named, number, option
from platformer.world.level import Platform, Polygon
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import ItemKind
from platformer.world.things.posts import Sign
from platformer.world.things.thing import Thing
from platformer.world.things.trigger import Trigger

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


class LegendEnemy(Placement):
    enemy: str = Field(description="An archetype's name, or a path from this file.")


class EnemyEntry(Placement):
    archetype: str = option("", "A name, or a path from this file. Without it, the defaults.")
    at: Position = Field(description="The middle of its feet.")


class PlayerEntry(Settings):
    set: dict[str, Any] = option({}, "Settings that differ from the player's archetype's.")


_BLOCKS: Final[dict[str, type[Door | Crumbling | Breakable]]] = {
    "door": Door,
    "crumbling": Crumbling,
    "breakable": Breakable,
}


def _as_in(kind: type[Settings], name: str) -> Any:
    return copy(kind.model_fields[name])


class BlockEntry(Settings):
    """A block of any kind, with the settings of them all, so that a misplaced one can be named."""

    kind: Literal["door", "crumbling", "breakable"] = Field(description="What makes it go.")
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = Field(
        description="Left, bottom, right and top."
    )
    id: str = option("", "The name by which a switch opens it.")
    guards: tuple[str, ...] = _as_in(Door, "guards")
    key: str = _as_in(Door, "key")
    open: bool = _as_in(Door, "open")
    delay: float = _as_in(Crumbling, "delay")
    back_after: float = _as_in(Crumbling, "back_after")
    health: int = _as_in(Breakable, "health")

    def block(self) -> Door | Crumbling | Breakable:
        kind = _BLOCKS[self.kind]
        return kind(**self.model_dump(include=set(kind.model_fields)))

    def misplaced(self) -> Iterator[tuple[str, str]]:
        """Each setting that it gives but its kind lacks, with the kind that has it."""
        for key in sorted(self.model_fields_set - _BLOCKS[self.kind].model_fields.keys()):
            yield key, next(name for name, kind in _BLOCKS.items() if key in kind.model_fields)


class LegendItem(Settings):
    item: str = Field(description="The name of an item: coin, heart, key, or one in `items`.")


class LegendDoor(Settings):
    door: str = Field(description="Its id. Cells that touch are one door.")
    key: str = _as_in(Door, "key")
    guards: tuple[str, ...] = _as_in(Door, "guards")
    open: bool = _as_in(Door, "open")


class LegendSwitch(Settings):
    switch: tuple[str, ...] = _as_in(Switch, "opens")
    time: float = _as_in(Switch, "time")
    by: Literal["anyone", "player"] = _as_in(Switch, "by")
    height: float = _as_in(Switch, "height")


class LegendMark(Settings):
    mark: str = Field(description="A name for this place, which effects and `go_to` can use.")


class LegendSign(Settings):
    sign: str = _as_in(Sign, "text")


class LegendExit(Settings):
    exit: str = Field(description="A goal that leads to the level of this name.")


LegendEntry = (
    LegendItem | LegendDoor | LegendSwitch | LegendMark | LegendSign | LegendExit | LegendEnemy
)


class LevelFile(MapHints):
    name: str | None = option(None, "The title. By default, the file's name.")
    theme: str | None = option(None, "The scenery: the name of a theme in assets/themes.yaml.")
    music: str | None = option(None, "What plays, in place of the theme's music.")
    grid: str | None = option(None, "Rows of symbols, top first, under `grid: |`.")
    map: str | None = option(None, "A Tiled or LDtk file in place of the grid: a path from here.")
    legend: dict[str, CellKind | LegendEntry] = named(
        "Adds symbols, or replaces some.", limits.SYMBOLS
    )
    player: PlayerEntry = option(PlayerEntry(), "What this level changes about the player.")
    enemies: tuple[EnemyEntry, ...] = option(
        (), "Enemies, besides the grid's.", most=limits.ENEMIES
    )
    polygons: tuple[Polygon, ...] = option((), "Terrain of any shape.", most=limits.POLYGONS)
    platforms: tuple[Platform, ...] = option((), "Boxes that move and turn.", most=limits.PLATFORMS)
    signs: tuple[Sign, ...] = option((), "Text that stands in the level.", most=limits.SIGNS)
    blocks: tuple[BlockEntry, ...] = option((), "Doors, and blocks that go.", most=limits.POLYGONS)
    switches: tuple[Switch, ...] = option((), "They open doors at a touch.", most=limits.SWITCHES)
    triggers: tuple[Trigger, ...] = option(
        (), "Effects that wait for their moment.", most=limits.TRIGGERS
    )
    items: dict[str, ItemKind] = named(
        "Kinds of item, by name, over the game's.", limits.ITEM_KINDS
    )
    vars: Variables = named("The level's variables, read as `level.NAME`, with their first values.")
    marks: dict[str, Position] = named("Places, by name, besides the grid's.", limits.MARKS)
    spring_height: float = number(
        SPRING_HEIGHT, "tiles", "How high a spring throws any body.", limits=(0.1, 200)
    )

    def things(self) -> dict[str, Sequence[Thing]]:
        """What its lists place, by their keys."""
        return {
            "blocks": [entry.block() for entry in self.blocks],
            "switches": self.switches,
            "signs": self.signs,
            "triggers": self.triggers,
        }
