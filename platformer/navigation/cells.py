"""The level as free cells for one size of flier, and the search over them."""

import math
from collections.abc import Callable, Container, Hashable, Iterable
from itertools import product
from typing import Final

from platformer.character.controller import Controller
from platformer.navigation.boxes import grown
from platformer.navigation.planning import Planning, Thinking
from platformer.navigation.search import Arrival, SearchProblem
from platformer.physics.obstacles import embedded_in, sweep
from platformer.units import Point

Cell = tuple[int, int]  # a body is at the bottom-left cell of its footprint

_WAYS: Final = (1, 0), (-1, 0), (0, 1), (0, -1)
_SPIKE_BERTH: Final = 0.04  # tiles
_SKY: Final = 2  # rows above the level that it may use, beyond its own height


class CellMap:
    def __init__(self, controller: Controller) -> None:
        self._obstacles = controller.obstacles
        self.columns = math.ceil(controller.width - 1e-9)
        self.rows = math.ceil(controller.height - 1e-9)
        self._lift = (self.rows - controller.height) / 2
        self._top = self._obstacles.terrain.height + _SKY
        self._version = self._obstacles.terrain.version
        self._neighbours: dict[Cell, tuple[Cell, ...]] = {}

    @staticmethod
    def of(controller: Controller, planning: Planning) -> "CellMap":
        return planning.shared(controller, CellMap, lambda: CellMap(controller))

    def feet(self, cell: Cell) -> Point:
        """Where a body is when it sits in the middle of its footprint."""
        return cell[0] + self.columns / 2, cell[1] + self._lift

    def aim(self, cell: Cell) -> Point:
        """Where to steer for: a hair away from spikes that a body which fills its cells touches."""
        x, y = self.feet(cell)
        spikes = self._obstacles.around(x, y).spikes
        for dx, dy in _WAYS if spikes else ():
            if embedded_in(spikes, x + dx * _SPIKE_BERTH, y + dy * _SPIKE_BERTH):
                return x - dx * _SPIKE_BERTH, y - dy * _SPIKE_BERTH
        return x, y

    def footprint(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + x, cell[1] + y) for x in range(self.columns) for y in range(self.rows)]

    def around(self, x: float, y: float) -> list[Cell]:
        """The cells near a body, nearest first."""
        column, row = round(x - self.columns / 2), round(y - self._lift)
        cells = [(column + dx, row + dy) for dx in range(-2, 3) for dy in range(-2, 3)]
        return sorted(cells, key=lambda cell: math.dist(self.feet(cell), (x, y)))

    def can_fly(self, start: Point, cell: Cell, tick: int) -> bool:
        """Whether the body fits a cell, and can go straight to it, with platforms as they are."""
        (x, y), (to_x, to_y) = start, self.feet(cell)
        reach = max(abs(to_x - x), abs(to_y - y))
        near = self._obstacles.obstacles_at(x, y, reach, tick)
        near += self._obstacles.around(x, y, reach).spikes
        return (
            min(y, 0) - 1e-9 <= to_y
            and cell[1] <= max(self._top, y)
            and embedded_in(near, to_x, to_y) is None
            and sweep(near, x, y, to_x - x, to_y - y) is None
        )

    def _follow_changes(self) -> None:
        """Forget the steps from every cell near terrain that has changed."""
        terrain = self._obstacles.terrain
        for change in terrain.changes_since(self._version):
            left, bottom, right, top = grown(change.box, max(self.columns, self.rows) + 2)
            columns, rows = range(int(left), int(right) + 1), range(int(bottom), int(top) + 1)
            if len(columns) * len(rows) > len(self._neighbours):
                stale = [it for it in self._neighbours if it[0] in columns and it[1] in rows]
            else:
                stale = list(product(columns, rows))
            for cell in stale:
                self._neighbours.pop(cell, None)
        self._version = terrain.version

    def neighbours(self, cell: Cell, tick: int) -> tuple[tuple[Cell, ...], int]:
        """The cells one step away, and the work that it took to find them."""
        if self._version != self._obstacles.terrain.version:
            self._follow_changes()
        found = self._neighbours.get(cell)
        if found is not None:
            return found, 1
        feet = self.feet(cell)
        steps = ((cell[0] + dx, cell[1] + dy) for dx, dy in _WAYS)
        found = tuple(step for step in steps if self.can_fly(feet, step, tick))
        if not self._obstacles.around(*feet).movers:
            self._neighbours[cell] = found
        return found, 8


class CellSearch(SearchProblem[Cell]):
    """The shortest way to any cell that will do. With no `span` it is breadth-first."""

    def __init__(
        self,
        cells: CellMap,
        will_do: Callable[[Cell], bool],
        blocked: Container[Cell],
        tick: int,
        span: tuple[Cell, Cell] | None = None,
    ) -> None:
        """`span` is the lowest and highest corner of a box round every cell that will do."""
        self._cells, self._will_do, self._blocked = cells, will_do, blocked
        self._tick, self._span = tick, span

    def node(self, edge: Cell) -> Hashable:
        return edge

    def onward(self, edge: Cell) -> Thinking[Iterable[tuple[Cell, float]]]:
        steps, work = self._cells.neighbours(edge, self._tick)
        yield work + 1
        return [(step, 1.0) for step in steps if step not in self._blocked]

    def estimate(self, edge: Cell) -> float:
        """The Manhattan distance."""
        if self._span is None:
            return 0.0
        (left, bottom), (right, top) = self._span
        return max(left - edge[0], edge[0] - right, 0) + max(bottom - edge[1], edge[1] - top, 0)

    def visit(self, step: Arrival[Cell]) -> bool:
        return self._will_do(step.edge)
