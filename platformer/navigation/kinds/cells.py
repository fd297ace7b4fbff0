"""The level as free cells for one size of flier, and the search over them."""

import math
from collections.abc import Hashable, Sequence
from itertools import product
from typing import Final, NamedTuple

from platformer.character.controller import Controller
from platformer.navigation.planning import Planning
from platformer.navigation.search import Arrival, Search
from platformer.physics.geometry import grown
from platformer.physics.obstacles import embedded_in, sweep
from platformer.units import Box, Point

Cell = tuple[int, int]  # a body is at the bottom-left cell of its footprint

_WAYS: Final = (1, 0), (-1, 0), (0, 1), (0, -1)
_SPIKE_BERTH: Final = 0.04  # tiles
_MOST_TRIED: Final = 32  # cells of a destination that are tried for size before a search
_SKY: Final = 2  # rows above the level that it may use, beyond its own height


class Destination(NamedTuple):
    """The cells that a flier makes for: a block of them, from its lowest to its highest corner."""

    low: Cell
    high: Cell
    target: tuple[float, float, float] | None = None  # the x, bottom and top of whom it must see


class CellMap:
    """Which cells one size of flier fits and can step between. It is learnt as it is needed."""

    def __init__(self, controller: Controller) -> None:
        self._obstacles = controller.obstacles
        self._width, self._height = controller.width, controller.height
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
        """Where to steer for in a cell: its middle, or a hair further from spikes beside it."""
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

    def destination(self, x: float, y: float, near: float, target: Box | None) -> Destination:
        """The cells from which it is level with a target and near enough, or else at a point."""
        across, below, above = 0.5, 0.5, 0.5
        if target is not None:
            left, bottom, right, top = target
            across = max(across, near, (self._width + right - left) / 2 - 0.1)
            below, above = max(below, self._height - 0.25), max(above, top - bottom - 0.25)
        first_x, first_y = self.feet((0, 0))
        low = math.ceil(x - across - first_x), math.ceil(y - below - first_y)
        high = math.floor(x + across - first_x), math.floor(y + above - first_y)
        return Destination(low, high, None if target is None else (x, y, target[3]))

    def is_hopeless(self, destination: Destination, tick: int) -> bool:
        """Whether a small destination has no cell that the body fits, as when it is down a pit."""
        (left, bottom), (right, top), _ = destination
        if (right - left + 1) * (top - bottom + 1) > _MOST_TRIED:
            return False
        cells = product(range(left, right + 1), range(max(bottom, 0), top + 1))
        return not any(self.can_fly(self.feet(cell), cell, tick) for cell in cells)

    def is_at(self, cell: Cell, destination: Destination) -> bool:
        (left, bottom), (right, top), target = destination
        if not (left <= cell[0] <= right and bottom <= cell[1] <= top):
            return False
        if target is None:
            return True
        x, y = self.feet(cell)
        level = (max(y, target[1]) + min(y + self._height, target[2])) / 2
        return self._obstacles.terrain.clear(x, level, target[0], level)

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


class CellSearch(Search[Cell]):
    """A search over free cells, which is breadth-first unless it has an estimate."""

    def __init__(
        self, planning: Planning, cells: CellMap, start: Cell, blocked: set[Cell], tick: int
    ) -> None:
        super().__init__(planning, start)
        self.cells, self.start = cells, start
        self._blocked, self._tick = blocked, tick

    def route(self) -> list[Cell] | None:
        return None if self.found is None else [self.start, *self.found.way()]

    def node(self, edge: Cell) -> Hashable:
        return edge

    def onward(self, edge: Cell) -> Sequence[tuple[Cell, float]] | None:
        steps, work = self.cells.neighbours(edge, self._tick)
        self.planning.spend(work + 1)
        return [(step, 1.0) for step in steps if step not in self._blocked]


class DestinationSearch(CellSearch):
    """The shortest way to a destination, by A* if it is `guided`."""

    def __init__(
        self,
        planning: Planning,
        cells: CellMap,
        start: Cell,
        blocked: set[Cell],
        tick: int,
        destination: Destination,
        guided: bool,
    ) -> None:
        super().__init__(planning, cells, start, blocked, tick)
        self.destination, self._guided = destination, guided

    def estimate(self, edge: Cell) -> float:
        """The Manhattan distance."""
        if not self._guided:
            return 0.0
        (left, bottom), (right, top), _ = self.destination
        return max(left - edge[0], edge[0] - right, 0) + max(bottom - edge[1], edge[1] - top, 0)

    def visit(self, arrival: Arrival[Cell]) -> bool:
        return self.cells.is_at(arrival.edge, self.destination)


class LayBySearch(CellSearch):
    """The shortest way out of the cells that another flier wants."""

    def __init__(
        self,
        planning: Planning,
        cells: CellMap,
        start: Cell,
        blocked: set[Cell],
        tick: int,
        wanted: set[Cell],
    ) -> None:
        super().__init__(planning, cells, start, blocked, tick)
        self._wanted = wanted

    def visit(self, arrival: Arrival[Cell]) -> bool:
        return self._wanted.isdisjoint(self.cells.footprint(arrival.edge))
