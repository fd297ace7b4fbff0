"""What can be picked up in a level, and how each is moved, turned and deleted."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, Final, NamedTuple

from platformer.content.documents.tree import setting_name
from platformer.content.documents.yaml_text import KeyPath
from platformer.editing.level_text import (
    TERRAIN,
    Cell,
    LevelText,
    Meaning,
    bounds_of_cells,
    cell_of,
)
from platformer.graphs import breadth_first
from platformer.physics.geometry import around, bounds, centred_box
from platformer.units import Box, Point
from platformer.wording import figure
from platformer.world.things.thing import cell_box

# For each list in a level file: what one of its entries is called, and the key of its place.
_LISTS: Final = {
    "enemies": ("enemy", "at"),
    "switches": ("switch", "at"),
    "signs": ("sign", "at"),
    "platforms": ("platform", "path"),
    "blocks": ("block", "box"),
    "polygons": ("polygon", "points"),
    "triggers": ("trigger", "box"),
}
_TURNS: Final = {
    "slope_up": "slope_down",
    "slope_down": "slope_up",
    "spikes": "spikes_right",
    "spikes_right": "spikes_down",
    "spikes_down": "spikes_left",
    "spikes_left": "spikes",
}
_LEGEND_KINDS: Final = ("enemy", "item", "door", "mark", "switch", "sign", "exit")
_LINKED: Final = ("door", "switch", "mark")
_UNSET: Final[dict[str, Any]] = {"facing": "right", "guards": [], "time": 0}
_TIMES: Final = (1, 2, 3, 4, 6, 8)  # the seconds that turning a switch steps through
_HANDLE: Final = 0.3  # tiles to each side of a point of a path


class LevelObject(NamedTuple):
    kind: str
    name: str  # its id, archetype or item, if it has one
    box: Box
    path: tuple[str | int, ...] = ()  # where the file lists it; empty if it is in the grid
    cells: tuple[Cell, ...] = ()
    opens: tuple[str, ...] = ()  # the doors of a switch

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}".strip().replace("_", " ")


def listed_objects(level: LevelText) -> Iterator[LevelObject]:
    """All that the file places outside its grid."""
    for key, (kind, place_key) in _LISTS.items():
        for index, entry in enumerate(map(_by_setting, level.value(key) or ())):
            if place := entry.get(place_key):
                yield from _listed(kind, entry, place, (key, index))
    for name, foot in (level.value("marks") or {}).items():
        yield LevelObject("mark", name, cell_box(foot), ("marks", name))


def _listed(
    kind: str, entry: dict[str, Any], place: Any, path: tuple[str, int]
) -> Iterator[LevelObject]:
    name = "".join(_words(entry.get("id", entry.get("archetype"))))
    if kind == "platform":
        yield LevelObject(kind, "", centred_box(*place[0], *entry["size"]), path)
        for index, (x, y) in enumerate(place):
            yield LevelObject("point", "of the path", around(x, y, _HANDLE), (*path, "path", index))
    elif kind == "polygon":
        yield LevelObject(kind, "", bounds(place), path)
    elif kind in ("block", "trigger"):
        yield LevelObject(setting_name(entry.get("kind", kind)), name, tuple(place), path)
    else:
        box = cell_box(place, 1.4 if kind == "enemy" else 1)
        name = _time_in_words(entry) if kind == "switch" else name
        yield LevelObject(kind, name, box, path, opens=_words(entry.get("opens")))


def object_in(level: LevelText, cell: Cell) -> LevelObject | None:
    """What a cell of the grid holds. The cells of a door are one object."""
    meaning = level.meaning_at(cell)
    if meaning == "empty":
        return None
    kind, name = describe(meaning)
    cells = (
        tuple(breadth_first([cell], partial(_same_beside, level))) if kind == "door" else (cell,)
    )
    opens = () if isinstance(meaning, str) else _words(_by_setting(meaning).get("switch"))
    return LevelObject(kind, name, bounds_of_cells(cells), (), cells, opens)


def _same_beside(level: LevelText, cell: Cell) -> list[Cell]:
    x, y = cell
    beside = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    return [it for it in beside if level.meaning_at(it) == level.meaning_at(cell)]


def all_objects(level: LevelText) -> list[LevelObject]:
    """The listed objects, and the grid's doors, switches and marks."""
    found, seen = list(listed_objects(level)), set[Cell]()
    for meaning in level.legend.values():
        for cell in level.cells_of(meaning) if describe(meaning)[0] in _LINKED else ():
            if cell not in seen and (it := object_in(level, cell)):
                found.append(it)
                seen.update(it.cells)
    return found


def describe(meaning: Meaning) -> tuple[str, str]:
    """The kind and the name of what a symbol stands for."""
    if isinstance(meaning, str):
        return "start" if meaning == "player" else meaning, ""
    entry = _by_setting(meaning)
    kind = next((key for key in _LEGEND_KINDS if key in entry), "enemy")
    if kind == "switch":
        return kind, _time_in_words(entry)
    return kind, "" if kind == "sign" else "".join(_words(entry.get(kind)))


def object_at(level: LevelText, point: Point) -> LevelObject | None:
    """The smallest object at a point, other than the grid's terrain."""
    x, y = point
    in_grid = object_in(level, cell_of(point))
    found = [*listed_objects(level), *([in_grid] if in_grid else [])]
    under = [it for it in found if it.box[0] <= x < it.box[2] and it.box[1] <= y < it.box[3]]
    under = [it for it in under if it.path or it.kind not in TERRAIN]
    return min(under, key=lambda it: math.dist(it.box[:2], it.box[2:]), default=None)


def moved(level: LevelText, it: LevelObject, by: Point) -> LevelText:
    """An object in the grid moves by whole cells, and never onto another."""
    if it.cells:
        dx, dy = round(by[0]), round(by[1])
        arriving = {(x + dx, y + dy): level.symbol_at((x, y)) for x, y in it.cells}
        if not all(_is_terrain(level.meaning_at(cell)) for cell in arriving.keys() - it.cells):
            return level
        level, blank = level.symbol_for("empty")
        return level.with_symbols(dict.fromkeys(it.cells, blank) | arriving)
    if it.kind == "mark":
        x, y = level.value(*it.path)
        return level.with_value(it.path, (x + by[0], y + by[1]))
    entry = it.path[:2]
    if it.kind == "point":
        points = level.value(*entry, "path")
        x, y = points[it.path[-1]]
        points[it.path[-1]] = x + by[0], y + by[1]
        return _with_own(level, entry, "path", points)
    for key in (_LISTS[str(entry[0])][1], "patrol"):
        if (place := level.value(*entry, key)) is not None:
            level = _with_own(level, entry, key, place, by)
    return level


def extended(level: LevelText, point: LevelObject) -> tuple[LevelText, LevelObject]:
    """A path with one of its points twice over, and the second of the two."""
    entry, index = point.path[:2], int(point.path[-1])
    points = level.value(*entry, "path")
    points.insert(index, points[index])
    twin = point._replace(path=(*entry, "path", index + 1))
    return _with_own(level, entry, "path", points), twin


def turned(level: LevelText, it: LevelObject) -> LevelText:
    """An enemy faces the other way, a door lies down or stands up, and a path is reversed.

    A switch is turned like a dial, to the next of a few times.
    """
    if it.cells:
        return _turned_in_grid(level, it)
    entry = it.path[:2]
    if it.kind == "enemy":
        return _with_own(level, entry, "facing", _other_way(level.value(*entry)))
    if it.kind == "switch":
        return _with_own(level, entry, "time", _next_time(level.value(*entry)))
    if entry[0] == "platforms":
        return _with_own(level, entry, "path", level.value(*entry, "path")[::-1])
    if entry[0] == "blocks":
        left, bottom, right, top = it.box
        box = left, bottom, left + top - bottom, bottom + right - left
        return _with_own(level, entry, "box", box)
    return level


def _turned_in_grid(level: LevelText, it: LevelObject) -> LevelText:
    cell = it.cells[0]
    meaning = level.meaning_at(cell)
    if isinstance(meaning, str):
        meaning = _TURNS.get(meaning, meaning)
    elif it.kind in ("enemy", "switch"):
        key, value = (
            ("facing", _other_way(meaning)) if it.kind == "enemy" else ("time", _next_time(meaning))
        )
        alone = level.cells_of(meaning) == [cell]
        meaning = {name: its for name, its in _by_setting(meaning).items() if name != key}
        meaning |= {key: value} if value != _UNSET[key] else {}
        if alone and meaning not in level.legend.values():
            return level.with_value(("legend", level.symbol_at(cell), key), value)
    return level.filled([cell], meaning)


def deleted(level: LevelText, it: LevelObject) -> LevelText:
    """Switches forget a door that goes, and doors forget a guard. The start stays."""
    if it.kind == "start":
        return level
    if it.kind == "point":
        points = level.value(*it.path[:-1])
        del points[it.path[-1]]
        entry = it.path[:2]
        return _with_own(level, entry, "path", points) if points else level.without(entry)
    level = level.filled(it.cells, "empty") if it.cells else level.without(it.path)
    return forget_door(level, it.name) if it.kind == "door" else level


def doors(level: LevelText) -> list[LevelObject]:
    return [it for it in all_objects(level) if it.kind == "door"]


def forget_door(level: LevelText, name: str) -> LevelText:
    """Switches forget it, unless another door has its id. One that opens nothing else goes too."""
    if any(door.name == name for door in doors(level)):
        return level
    for entry, others in reversed(_naming(level, level.entries("switches"), "opens", name)):
        level = _with_own(level, entry, "opens", others) if others else level.without(entry)
    for entry, others in _naming(level, _legend_entries(level), "switch", name):
        if others:
            level = level.with_value((*entry, "switch"), others)
        else:
            cells = level.cells_of(level.legend[str(entry[1])])
            own = [cell for cell in cells if level.symbol_at(cell) == entry[1]]
            level = level.filled(own, "empty").without(entry)
    return level


def forget_guard(level: LevelText, name: str) -> LevelText:
    for entry, others in _naming(level, level.entries("blocks"), "guards", name):
        level = _with_own(level, entry, "guards", others)
    for entry, others in _naming(level, _legend_entries(level), "guards", name):
        level = level.with_value((*entry, "guards"), others)
    return level


def _legend_entries(level: LevelText) -> list[KeyPath]:
    return [("legend", symbol) for symbol, it in level.legend.items() if isinstance(it, dict)]


def _naming(
    level: LevelText, entries: list[KeyPath], key: str, name: str
) -> list[tuple[KeyPath, list[str]]]:
    """The entries that list a name under a key, each with the other names that it has there."""
    named = ((entry, _words(level.value(*entry, key))) for entry in entries)
    return [(entry, [it for it in names if it != name]) for entry, names in named if name in names]


def _is_terrain(meaning: Meaning) -> bool:
    return isinstance(meaning, str) and meaning in TERRAIN


def _with_own(
    level: LevelText, entry: KeyPath, key: str, value: Any, by: Point = (0, 0)
) -> LevelText:
    """Set one entry's key, moved `by` so much. Entries that inherit from it keep what they had."""
    before, typed = level, level.find(*entry, key)
    if typed is None or typed.is_alias or level.value(*entry, key) != value:
        level = level.with_value((*entry, key), value)
    node = level.find(*entry, key)
    assert node is not None
    level = level.spliced(*level.moved_numbers(node, key, by))
    for other in level.entries(str(entry[0])) if "*" in level.text else ():
        if other != entry and level.value(*other, key) != (old := before.value(*other, key)):
            level = level.with_value((*other, key), old or _UNSET[key])
    return level


def _words(value: Any) -> tuple[str, ...]:
    """Ids, which may be typed as one word or a list, and may look like numbers."""
    items = value if isinstance(value, list) else [value] * (value is not None)
    return tuple(item if isinstance(item, str) else figure(item) for item in items)


def _by_setting(entry: dict[str, Any]) -> dict[str, Any]:
    return {setting_name(key): value for key, value in entry.items()}


def _other_way(enemy: dict[str, Any]) -> str:
    return "right" if str(_by_setting(enemy).get("facing")).lower() == "left" else "left"


def _next_time(switch: dict[str, Any]) -> int:
    return next((it for it in _TIMES if it > (_by_setting(switch).get("time") or 0)), 0)


def _time_in_words(switch: dict[str, Any]) -> str:
    time = _by_setting(switch).get("time")
    return f"for {figure(time)} s" if time else "for good"
