"""Whether a body can get somewhere, found by sending a ghost. The world is left as it was."""

import random
from typing import Final, NamedTuple

from platformer import reasons
from platformer.character.body import HARMED, Body
from platformer.character.controller import Controller
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.kinds.grid import Grid
from platformer.navigation.kinds.planner import Planner
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.physics.terrain import FIXED_FLOORS, Terrain
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.settings import SensorSettings
from platformer.units import TICK, Point, ticks

MOST_WORK: Final = 1_500_000  # for one question, unless it says otherwise: some seconds

_LONGEST: Final = ticks(600)
_PATIENCE: Final = ticks(1)  # with nowhere further to go
_SLICE: Final = 20_000  # work between looks at the limit
_POINT_EVERY: Final = 6  # ticks
_THERE: Final = 0.5  # tiles beyond the side of the body


class RouteReport(NamedTuple):
    reached: bool
    points: tuple[Point, ...]  # of the feet, as far as it got
    seconds: float  # not counting time to think
    reason: Reason  # why it stopped there


class RouteFinder:
    """Answers for one kind of body. What it learns of the terrain serves its later answers."""

    def __init__(
        self, terrain: Terrain, size: BodySettings, movement: MovementSettings, max_drop: float = 0
    ) -> None:
        self.controller = Controller(terrain, size, movement)
        self.ghost = Body(0.0, 0.0)  # where the last route ended
        self.planning = Planning(_SLICE)
        self._settings = NavigationSettings(max_drop=max_drop)

    def find(
        self, start: Point, goal: Point, tick: int = 0, most_work: int = MOST_WORK
    ) -> RouteReport:
        """Set off after a tick. A walker makes for the ground within a jump below the goal."""
        controller, planning = self.controller, self.planning
        ghost = self.ghost = Body(*start)
        controller.place(ghost, tick)
        kind = Grid if controller.flying else Planner
        probe = Probe(ghost, controller, SensorSettings())
        navigator = kind(probe, self._settings, random.Random(0), planning)
        aim = Goal(*self.footing(goal))
        points, stopped_for, limit = [(ghost.x, ghost.y)], 0, planning.work_done + most_work
        reason: Reason = (reasons.GAVE_UP,)
        for now in range(tick + 1, tick + _LONGEST):
            buttons = navigator.steer(aim, now)
            if not self._think(limit):
                break
            if controller.step(ghost, buttons, now) & HARMED:
                reason = (reasons.NO_SAFE_MOVE,)
                break
            points.append((ghost.x, ghost.y))
            stopped_for = 0 if navigator.status == "moving" else stopped_for + 1
            if navigator.status == "arrived" or stopped_for > _PATIENCE:
                reason = navigator.reason
                break
        reached = self._is_there(navigator, aim)
        navigator.retire()
        del points[len(points) - max(stopped_for - 1, 0) :]
        outline = (*points[:-1:_POINT_EVERY], points[-1])
        return RouteReport(reached, outline, (len(points) - 1) * TICK, reason)

    def footing(self, point: Point) -> Point:
        """The floor within a jump below a point, for a walker. Otherwise the point itself."""
        controller, (x, y) = self.controller, point
        if controller.flying:
            return point
        lowest = y - controller.movement.jump_height - controller.height
        floor = controller.obstacles.terrain.ray(x, y + 0.5, x, lowest, FIXED_FLOORS)
        return (x, floor.y) if floor is not None and floor.normal_y > 0 else point

    def _think(self, limit: int) -> bool:
        """Finish every thought before time goes on. Returns False if the work runs out first."""
        planning = self.planning
        planning.end_tick(0)
        while planning.busy and planning.work_done < limit:
            planning.end_tick(0)
        return planning.work_done < limit

    def _is_there(self, navigator: Navigator, aim: Goal) -> bool:
        near = abs(self.ghost.x - aim.x) <= self.controller.width / 2 + _THERE
        return near and navigator.status == "arrived"
