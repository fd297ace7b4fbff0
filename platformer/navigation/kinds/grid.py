"""`grid`: a flier that takes the shortest route over free cells, and holds those that it is in."""

import random
from typing import Final

from platformer import reasons
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.kinds.cells import (
    Cell,
    CellMap,
    CellSearch,
    Destination,
    DestinationSearch,
    LayBySearch,
)
from platformer.navigation.kinds.fliers import dodge
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.navigation.steering import fly_by
from platformer.physics.geometry import bounds, grown, overlap
from platformer.sensors.probe import Probe
from platformer.units import TICK, clamp, ticks

_IN_CELL: Final = 0.08  # tiles from a cell's middle that count as there
_KNOCKED_OFF: Final = 0.75  # tiles outside its held cells, beyond which it takes new ones
_ASK_AFTER: Final = ticks(0.4)  # of being blocked by another, before it asks that one to give way
_DETOUR: Final = 8.0  # tiles round its route in which a change of terrain might shorten it
_STUCK_AFTER: Final = ticks(4)


class Grid(Navigator):
    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, planning: Planning
    ) -> None:
        super().__init__(probe, settings, rng, planning)
        self._cells = CellMap.of(self.controller, planning)
        self._held: list[Cell] = []  # the cell that it is at, then those that it is flying into
        self._ahead: list[Cell] = []  # the rest of its route
        self._search: CellSearch | None = None
        self._shortest: list[Cell] | None = (
            None  # a route through others, while it seeks a clear one
        )
        self._version = probe.terrain.version
        self._no_route = False
        self._chasing = False
        self._blocker: Grid | None = None
        self._tick = self._next_plan = self._rest_until = self._blocked_for = 0
        self._giving_way_to: Grid | None = None
        self._give_way_until = 0
        self._take_nearest_cell()

    def reset(self) -> None:
        super().reset()
        self._drop_plan()
        self._no_route = self._chasing = False
        self._blocker = self._giving_way_to = None

    def adopt(self, old: Navigator) -> None:
        super().adopt(old)
        self._take_nearest_cell()  # the old one held that cell until now

    def retire(self) -> None:
        super().retire()
        self._hold([])

    def may_stray(self, direction: int) -> bool:
        return False

    def steer(self, goal: Goal, tick: int) -> Buttons:
        self._tick = tick
        if self._version != self.probe.terrain.version:
            self._follow_changes(goal)
        if self._lacks_a_speed and (why := self._without_speed(goal)):
            return self.wait(why)
        if not self._is_in_held_cells() and not self._take_nearest_cell():
            return dodge(self, self.wait((reasons.NO_CELLS,)), tick)
        if self._giving_way_to is None:
            self._chasing = goal.target is not None
            self._plan(goal)
        else:
            self._keep_clear(self._giving_way_to)
        self._release_passed()
        self._claim_ahead()

        x, y = self._cells.aim(self._held[-1])
        if self._chasing and not goal.near and not self._ahead and len(self._held) == 1:
            play = (self._cells.columns - self.controller.width) / 2  # within its own cells
            x = clamp(goal.x, x - play, x + play)
        dx, dy = x - self.body.x, y - self.body.y
        there = abs(dx) + abs(dy) < _IN_CELL
        self._report(there, goal)
        buttons = NONE if there else fly_by(self.controller, self.body, dx, dy, goal.stroll)
        return dodge(self, buttons, tick)

    def _report(self, there: bool, goal: Goal) -> None:
        """Set its status and its reason."""
        self.status = "stuck" if self._blocked_for > _STUCK_AFTER else "moving"
        if self._giving_way_to is not None or self._blocker is not None:
            self.reason = (reasons.GIVING_WAY,)
        elif self._ahead and self._tick < self._rest_until:
            self.reason = (reasons.RESTING, self.settings.cell_pause)
        elif self._ahead or not there:
            self.reason = (reasons.FOLLOWING, len(self._ahead) + 1)
        elif self._cells.is_at(self._held[-1], self._destination(goal)):
            self.status, self.reason = "arrived", (reasons.ARRIVED,)
        elif self._no_route:
            self.wait((reasons.NO_CELLS,))
        else:
            self.reason = (reasons.THINKING,)

    # Holding cells

    def _hold(self, cells: list[Cell]) -> None:
        held = self.planning.held
        for part in (part for cell in self._held for part in self._cells.footprint(cell)):
            held.pop(part, None)
        self._held = cells
        held.update((part, self) for cell in cells for part in self._cells.footprint(cell))

    def _holder(self, cell: Cell) -> "Grid | None":
        """Another flier that is in the way of being at a cell. Its own cells never block it."""
        holders = (self.planning.held.get(part) for part in self._cells.footprint(cell))
        return next((it for it in holders if isinstance(it, Grid) and it is not self), None)

    def _is_in_held_cells(self) -> bool:
        if not self._held:
            return False
        (x0, y0), (x1, y1) = self._cells.feet(self._held[0]), self._cells.feet(self._held[-1])
        off_x = abs(self.body.x - (x0 + x1) / 2) - abs(x1 - x0) / 2
        off_y = abs(self.body.y - (y0 + y1) / 2) - abs(y1 - y0) / 2
        return max(off_x, off_y) <= _KNOCKED_OFF

    def _take_nearest_cell(self) -> bool:
        here = self.body.x, self.body.y
        for cell in self._cells.around(*here):
            if self._holder(cell) is None and self._cells.can_fly(here, cell, self._tick):
                if [cell] != self._held:
                    self._hold([cell])
                    self._drop_plan()
                return True
        return False

    def _distance(self, cell: Cell) -> float:
        x, y = self._cells.feet(cell)
        return abs(x - self.body.x) + abs(y - self.body.y)

    def _release_passed(self) -> None:
        held = self._held
        if len(held) > 1 and self._distance(held[-1]) < len(held) - 2 + _IN_CELL:
            self._hold(held[1:])
            self._rest_until = self._tick + ticks(self.settings.cell_pause)

    def _claim_ahead(self) -> None:
        """Hold the next cell of the route, just before it would have to brake."""
        self._blocker = None
        held, controller = self._held, self.controller
        if not self._ahead or self._tick < self._rest_until:
            return
        cell, last = self._ahead[0], held[-1]
        straight = len(held) > 1 and cell == (2 * last[0] - held[-2][0], 2 * last[1] - held[-2][1])
        near_enough = _IN_CELL
        if straight and not self.settings.cell_pause:  # it flies on without stopping
            speed = controller.run_speed
            near_enough = controller.stopping_distance(speed, False) + speed * TICK + 0.1
        if self._distance(last) > near_enough:
            return
        self._blocker = self._holder(cell)
        if self._blocker is not None:
            self._blocked_for += 1
            if self._blocked_for % _ASK_AFTER == 0:
                self._blocker._consider_giving_way(self)
        elif self._cells.can_fly(self._cells.feet(last), cell, self._tick):
            self._blocked_for = 0
            self._hold([*held, cell] if straight else [last, cell])
            self._set_ahead(self._ahead[1:])
        else:  # a moving platform has come in the way
            self._set_ahead([])

    # Planning

    def _drop_plan(self) -> None:
        if self._search is not None:
            self._search.stop()
        self._search, self._shortest, self._next_plan, self._blocked_for = None, None, 0, 0
        self._set_ahead([])

    def _follow_changes(self, goal: Goal) -> None:
        """Plan again at once, if terrain has changed where it might matter."""
        terrain, here = self.probe.terrain, (self.body.x, self.body.y)
        way = grown(bounds([here, *self.route, (goal.x, goal.y)]), _DETOUR)
        changes = terrain.changes_since(self._version)
        if self._no_route or any(overlap(change.box, way) for change in changes):
            self._next_plan = 0
            if self._held and not self._cells.can_fly(here, self._held[-1], self._tick):
                self._hold([])
        self._version = terrain.version

    def _set_ahead(self, cells: list[Cell]) -> None:
        self._ahead = cells
        lift = self.controller.height / 2
        self.route = tuple((x, y + lift) for x, y in map(self._cells.feet, cells))

    def _take_answer(self) -> None:
        """Take the way round the other fliers if there is one, and else the way behind them."""
        search = self._search
        if search is None or not search.done:
            return
        route = search.route()
        if route is not None and self._shortest is None and isinstance(search, DestinationSearch):
            blocked = self._blocked_cells()
            if not blocked.isdisjoint(route[1:]):
                self._shortest = route
                self._seek(search.start, search.destination, blocked)
                return
        route, self._search, self._shortest = route or self._shortest, None, None
        self._no_route = route is None
        if route is None or self._held[-1] in route:
            self._set_ahead(route[route.index(self._held[-1]) + 1 :] if route else [])
        else:  # it has since flown another way
            self._drop_plan()

    def _plan(self, goal: Goal) -> None:
        self._take_answer()
        if self._search is None and self._tick >= self._next_plan:
            self._next_plan = self._tick + max(1, ticks(self.settings.replan_interval))
            self._seek(self._held[-1], self._destination(goal), set())

    def _seek(self, start: Cell, destination: Destination, blocked: set[Cell]) -> None:
        guided = self.settings.search == "astar"
        self._search = DestinationSearch(
            self.planning, self._cells, start, blocked, self._tick, destination, guided
        )
        if self._cells.is_hopeless(destination, self._tick):
            self._search.stop()  # or it would go through every cell of the level
        self.planning.ponder(self._search)

    def _destination(self, goal: Goal) -> Destination:
        target = None if goal.target is None else goal.target.box
        return self._cells.destination(goal.x, goal.y, goal.near, target)

    def _blocked_cells(self) -> set[Cell]:
        """Every cell at which its footprint would cover one that another flier holds."""
        others = [cell for cell, holder in self.planning.held.items() if holder is not self]
        back = self._cells.footprint((0, 0))
        return {(x - dx, y - dy) for x, y in others for dx, dy in back}

    # Passing in a corridor

    def _consider_giving_way(self, other: "Grid") -> None:
        """Yield to a flier that it blocks, if they are nose to nose or only that one chases."""
        needs_to = self._blocker is other or (other._chasing and not self._chasing)
        if not needs_to or self._giving_way_to or other._giving_way_to:
            return
        self._drop_plan()
        self._giving_way_to, self.committed = other, True
        self._tick, self._blocker = other._tick, None
        wanted = {part for cell in other._ahead for part in other._cells.footprint(cell)}
        self._search = LayBySearch(
            self.planning, self._cells, self._held[-1], self._blocked_cells(), self._tick, wanted
        )
        self.planning.ponder(self._search)

    def _keep_clear(self, other: "Grid") -> None:
        """Fly to the lay-by, and stay while the other comes on."""
        self._take_answer()
        on_its_way = self._search or (self._ahead and self._blocked_for < _STUCK_AFTER // 2)
        if on_its_way or len(self._held) > 1:
            pace = 1 / max(other.controller.walk_speed, 0.5) + other.settings.cell_pause
            self._give_way_until = self._tick + ticks((2 * self._cells.columns + 3) * pace)
        elif self._no_route or self._tick > self._give_way_until or not other._ahead:
            self._giving_way_to, self.committed, self._no_route = None, False, False
            self._drop_plan()
