"""What the editor can put in a level."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from platformer.editing.level_text import LevelText, Meaning
from platformer.editing.objects import LevelObject, describe

_TERRAIN: Final = {
    "solid": "solid",
    "one_way": "one-way",
    "slope_up": "slope",
    "slope_down": "slope",
    "spikes": "spikes",
    "spikes_down": "spikes",
    "spikes_left": "spikes",
    "spikes_right": "spikes",
    "ladder": "ladder",
    "spring": "spring",
    "crumbling": "crumbles",
    "breakable": "breaks",
}
_NAMED: Final = ("enemy", "door", "mark")  # a symbol of the legend is shown by its name
_PICTURED_ITEMS: Final = ("heart", "key")
_PLACED: Final = {
    "locked door": "lock",
    "door": "door",
    "switch": "switch",
    "platform": "platform",
    "mark": "mark",
}
_HELP: Final = {
    "move": "Drag a thing, an edge of the level, or the view. The wheel zooms.",
    "paint": "Drag to paint, or with Shift to fill a box. The right button erases.",
    "door": "Drag a box for the door, and then give it a switch.",
    "locked door": "Drag a box for the door, which a key opens.",
    "switch": "Click to place it, for the nearest door. Or drag from its place to a door.",
    "mark": "Click to name a place, for effects and go_to.",
    "platform": "Drag from one end of its path to the other.",
}


class Brush(NamedTuple):
    kind: str  # "paint" and "stamp" write in the grid; any other is the thing that it places
    name: str
    key: str = ""  # for the grid: a kind, an item's name, or a symbol of the level's own
    icon: str = ""

    @property
    def help(self) -> str:
        return _HELP.get(self.kind, "Click to place it. The right button erases.")

    def meaning(self, level: LevelText) -> Meaning:
        """What it writes in the grid."""
        if len(self.key) == 1:
            return level.legend.get(self.key, "empty")
        return {"item": self.key.removeprefix("item ")} if " " in self.key else self.key

    def makes(self, level: LevelText, it: LevelObject) -> bool:
        """Whether it would place another such object."""
        if it.cells and self.key:
            return self.meaning(level) == level.meaning_at(it.cells[0])
        if it.kind == "enemy" and it.path:
            return self.name == str(level.value(*it.path, "archetype"))
        return self.kind == it.kind != "enemy"


MOVE: Final = Brush("move", "move", icon="move")
ERASE: Final = Brush("paint", "erase", "empty", "empty")


def brushes_for(
    level: LevelText, items: Iterable[str], archetypes: Iterable[str]
) -> dict[str, list[Brush]]:
    """The brushes under each heading, including one for each symbol of the level's legend."""
    own = {symbol: describe(it) for symbol, it in level.legend.items() if isinstance(it, dict)}
    return {
        "": [MOVE, ERASE],
        "Terrain": [Brush("paint", name, kind, kind) for kind, name in _TERRAIN.items()],
        "Things": [
            Brush("start", "start", icon="start"),
            Brush("stamp", "goal", "goal", "goal"),
            Brush("stamp", "flag", "checkpoint", "checkpoint"),
            Brush("paint", "coin", "coin", "coin"),
            *(Brush("stamp", name, f"item {name}", name) for name in _PICTURED_ITEMS),
            *(Brush(kind, name, icon=kind) for kind, name in _PLACED.items()),
        ],
        "Enemies, and the level's own": [
            *(
                Brush(
                    "paint" if kind == "door" else "stamp",
                    f"{symbol}: {name if kind in _NAMED else kind}",
                    symbol,
                    kind,
                )
                for symbol, (kind, name) in own.items()
                if kind != "item"
            ),
            *(
                Brush("stamp", name, f"item {name}", "item")
                for name in items
                if name not in ("coin", *_PICTURED_ITEMS)
            ),
            *(Brush("enemy", name, icon="enemy") for name in archetypes if name != "player"),
        ],
    }
