"""What one drag of the mouse does to a level, with each brush."""

import math
from itertools import count, product
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.editing import objects
from platformer.editing.brushes import ERASE, MOVE, Brush
from platformer.editing.level_text import Bounds, Cell, LevelText, Meaning, bounds_of_cells, cell_of
from platformer.editing.objects import LevelObject
from platformer.physics.geometry import nearest_in
from platformer.units import Point

_PLATFORM: Final = (3, 0.5)  # the size of a new one
_DOOR_HEIGHT: Final = 3  # of one that is placed with a click
_EDGE: Final = 0.6  # tiles outside the level, within which a press takes hold of its edge


class Stroke:
    """From a press of the button to its release. Points are in the level as it was at the press."""

    def __init__(self, level: LevelText, brush: Brush, at: Point, shift: bool = False) -> None:
        """With `shift`, paint fills a box, and a point of a path is copied as it is dragged."""
        self.before, self.brush = level, brush
        self._start = self._end = at
        self._trail = {cell_of(at): None}
        self._shift = shift
        # The object that the press takes hold of, to drag it or to erase it.
        under = objects.object_at(level, at)
        if brush == ERASE:  # it clears cells, unless it begins on a door or a listed object
            self.held = under if under and (under.path or under.kind == "door") else None
        else:
            self.held = under if brush.kind != "paint" else None
        if self.held and self.held.kind in ("trigger", "polygon") and brush not in (MOVE, ERASE):
            self.held = None  # they are large, and things are placed inside them
        self.edges = _edges_at(level, at) if brush == MOVE and not self.held else (0, 0)

    @property
    def is_idle(self) -> bool:
        """Whether it has nothing to change."""
        return self.brush == MOVE and not self.held and not any(self.edges)

    @property
    def is_box(self) -> bool:
        has_moved = len(self._trail) > 1
        return (self._shift and self.brush.kind == "paint") or (
            has_moved and "door" in self.brush.kind
        )

    @property
    def box(self) -> Bounds:
        return bounds_of_cells([cell_of(self._start), cell_of(self._end)])

    @property
    def help(self) -> str:
        if any(self.edges):
            return "Drag to grow or shrink the level."
        if self.held is None or self.brush == ERASE:
            return self.brush.help
        more = ", or with Shift to add a point" * (self.held.kind == "point")
        turn = "Change its time" if self.held.kind == "switch" else "Turn"
        return f"Drag to move it{more}.    {{turn}} {turn}    {{delete}} Delete"

    def extend(self, at: Point) -> bool:
        """Follow the pointer here, in a straight line. Returns whether the result may differ."""
        (x0, y0), (x1, y1) = self._end, at
        steps = math.ceil(max(abs(x1 - x0), abs(y1 - y0)))
        for step in range(1, steps + 1):
            share = step / steps
            self._trail[cell_of((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))] = None
        self._end = at
        return cell_of((4 * x0, 4 * y0)) != cell_of((4 * x1, 4 * y1))

    @property
    def cells(self) -> list[Cell]:
        """The cells that it paints."""
        if self.brush.kind != "paint" or self.held:
            return []
        left, bottom, right, top = self.box
        return list(product(range(left, right), range(bottom, top)) if self._shift else self._trail)

    def result(self) -> LevelText:
        """Raises BadInput if the brush cannot be used here."""
        if self.held and self.brush == ERASE:
            return objects.deleted(self.before, self.held)
        if self.held:
            return self._dragged(self.held)
        if self.brush == MOVE:
            return self._resized()
        if self.brush == ERASE:
            return _painted(self.before, self.cells, "empty")
        level = _holding(self.before, self.cells or [cell_of(self._start), cell_of(self._end)])
        dx, dy = level.shift_since(self.before.shift)
        if self.brush.kind == "paint":
            cells = [(x + dx, y + dy) for x, y in self.cells]
            return _painted(level, cells, self.brush.meaning(level))
        start, end = ((x + dx, y + dy) for x, y in map(cell_of, (self._start, self._end)))
        return self._placed(level, start, end)

    def _placed(self, level: LevelText, start: Cell, end: Cell) -> LevelText:
        foot = end[0] + 0.5, end[1]
        match self.brush.kind:
            case "enemy":
                return level.with_item("enemies", {"archetype": self.brush.name, "at": foot})
            case "mark":
                return level.with_item("marks", foot, _new_name(level, "mark"))
            case "platform":
                path = [(x + 0.5, y + 1 - _PLATFORM[1] / 2) for x, y in dict.fromkeys((start, end))]
                return level.with_item("platforms", {"size": _PLATFORM, "path": path})
            case "door" | "locked door":
                top = (end[0], end[1] + _DOOR_HEIGHT - 1) if start == end else end
                return _with_door(level, bounds_of_cells([start, top]), self.brush.kind != "door")
            case "switch":
                return _with_switch(level, start, end)
            case "start":
                return _with_start(level, end)
        return _painted(level, [end], self.brush.meaning(level))

    def _dragged(self, it: LevelObject) -> LevelText:
        start, end = cell_of(self._start), cell_of(self._end)
        by: Point = end[0] - start[0], end[1] - start[1]
        if it.path and it.kind not in ("door", "crumbling", "breakable"):
            by = round(2 * (self._end[0] - self._start[0])) / 2, by[1]
        if not any(by):
            return self.before
        covered = [(x + int(by[0]), y + int(by[1])) for x, y in it.cells]
        level = _holding(self.before, covered or [end])
        dx, dy = level.shift_since(self.before.shift)
        it = it._replace(cells=tuple((x + dx, y + dy) for x, y in it.cells))
        if it.kind == "point" and self._shift:
            level, it = objects.extended(level, it)
        return objects.moved(level, it, by)

    def _resized(self) -> LevelText:
        sides = [0, 0, *self.before.size]
        for axis, edge in enumerate(self.edges):
            moved = round(self._end[axis] - self._start[axis])
            if edge < 0:
                sides[axis] = min(moved, sides[axis + 2] - 1)
            elif edge > 0:
                sides[axis + 2] = max(sides[axis + 2] + moved, 1)
        left, bottom, right, top = sides
        return self.before.resized((left, bottom, right, top), carry_on=True)


def _edges_at(level: LevelText, at: Point) -> Cell:
    """For each axis: -1 or 1 if a point is just outside the level on that side, or else 0."""
    if not all(-_EDGE <= at[axis] <= level.size[axis] + _EDGE for axis in (0, 1)):
        return 0, 0
    across, up = ((at[axis] >= level.size[axis]) - (at[axis] < 0) for axis in (0, 1))
    return across, up


def _holding(level: LevelText, cells: list[Cell]) -> LevelText:
    """The level, grown as far as the cells need."""
    width, height = level.size
    return level.resized(bounds_of_cells([(0, 0), (width - 1, height - 1), *cells]))


def _painted(level: LevelText, cells: list[Cell], meaning: Meaning) -> LevelText:
    """Nothing is painted over the start, which a level cannot do without."""
    width, height = level.size
    cells = [(x, y) for x, y in cells if 0 <= x < width and 0 <= y < height]
    cells = [cell for cell in cells if level.meaning_at(cell) not in (meaning, "player")]
    if not cells:
        return level
    covered = {objects.describe(level.meaning_at(cell)) for cell in cells}
    level = level.filled(cells, meaning)
    for name in sorted(name for kind, name in covered if kind == "door"):
        level = objects.forget_door(level, name)
    return level


def _with_start(level: LevelText, cell: Cell) -> LevelText:
    level, blank = level.symbol_for("empty")
    level, start = level.symbol_for("player")
    return level.with_symbols(dict.fromkeys(level.cells_of("player"), blank) | {cell: start})


def _with_door(level: LevelText, box: Bounds, locked: bool) -> LevelText:
    name = _new_name(level, "gate")
    if not locked:
        return level.with_item("blocks", {"id": name, "kind": "door", "box": box})
    cells = list(product(range(box[0], box[2]), range(box[1], box[3])))
    return _painted(level, cells, {"door": name, "key": "key"})


def _with_switch(level: LevelText, cell: Cell, towards: Cell) -> LevelText:
    """It stands where the drag began, and opens the door that is nearest to where it ended."""

    def distance(door: LevelObject) -> float:
        middle = towards[0] + 0.5, towards[1] + 0.5
        return math.dist(middle, nearest_in(door.box, middle))

    door = min(objects.doors(level), key=distance, default=None)
    if door is None:
        raise BadInput(Problem("", "a switch opens a door: draw a door first"))
    name = door.name or _new_name(level, "gate")
    if not door.name:
        level = level.with_value((*door.path, "id"), name)
    return level.with_item("switches", {"at": (cell[0] + 0.5, cell[1]), "opens": [name]})


def _new_name(level: LevelText, stem: str) -> str:
    names = (f"{stem}{number}" for number in count(1))
    return next(name for name in names if name not in level.text)
