"""`crawl`: a body that clings follows its surface, the shorter way to the nearest point."""

import math
from itertools import pairwise
from typing import Final, NamedTuple

from platformer import reasons
from platformer.character.body import HARMED
from platformer.character.buttons import JUMP, NONE, Buttons
from platformer.character.clinging import speed_along
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.steering import approach
from platformer.sensors.notes import Arc
from platformer.sensors.track import Track, feel_surface
from platformer.units import TICK, Point, clamp, ticks

_LOOKS: Final[tuple[float, ...]] = (4.0, 16.0, 80.0)  # tiles each way, until one reaches the goal
_WORK_PER_TILE: Final = 2  # of the planning budget
_AS_GOOD: Final = 0.3  # tiles nearer the goal that are not worth a longer way
_AT_GOAL: Final = 1.0  # tiles from the goal at which the nearest point counts as the goal itself
_THERE: Final = 0.1  # tiles
_SOONEST: Final = 6  # ticks between plans, however its goal moves
_LONGEST_DROP: Final = ticks(3)


class _Way(NamedTuple):
    """The way along a track to the point of it that is nearest the goal."""

    sense: int  # 1 for clockwise
    length: float
    miss: float  # tiles from its end to the goal
    points: tuple[Point, ...]


class Crawl(Navigator):
    _way: _Way | None = None
    _left = 0.0  # tiles of that way still to go
    _planned_at = 0
    _planned_for: Point = (0.0, 0.0)

    def reset(self) -> None:
        super().reset()
        self._way = None

    def steer(self, goal: Goal, tick: int) -> Buttons:
        body, speed = self.body, speed_along(self.body)
        if body.hold is None:
            self.reset()
            self.reason = (reasons.FALLING,)
            return NONE
        spot = goal.footing()
        place, age = (spot.x, spot.y), tick - self._planned_at
        if self._way is not None:
            self._left -= speed * self._way.sense * TICK
        has_moved = age >= _SOONEST and math.dist(place, self._planned_for) > _AS_GOOD
        is_stale = has_moved or age >= max(_SOONEST, ticks(self.settings.replan_interval))
        if (self._way is None or is_stale) and self.planning.work_left > 0:
            self._plan(place, tick)
        way = self._way
        if way is None:
            self.reason = (reasons.THINKING,)
            return NONE

        short = goal.near + goal.queue if way.miss < _AT_GOAL else 0.0
        if self._left - short > _THERE:
            if not (self.controller.walk_speed if goal.stroll else self.controller.run_speed):
                return self.wait((reasons.NO_SPEED, "walk_speed" if goal.stroll else "run_speed"))
            sense = "clockwise" if way.sense > 0 else "anticlockwise"
            self.status, self.reason = "moving", (reasons.CRAWLING, sense, self._left)
            offset = way.sense * (self._left - short)
            return approach(self.controller, offset, speed, True, goal.stroll)
        if way.miss < _AT_GOAL:
            self.status, self.reason = "arrived", (reasons.ARRIVED,)
            return NONE
        if self._planned_at == tick and self._drop_helps(place, way.miss, tick):
            self.status, self.reason = "moving", (reasons.LETS_GO,)
            return JUMP
        return self.wait((reasons.NO_WAY_ROUND, way.miss))

    def _plan(self, goal: Point, tick: int) -> None:
        hold = self.body.hold
        onward = 1 if hold is None else hold.way  # this way wins a tie, so it does not dither
        for length in _LOOKS:
            tracks = [feel_surface(self.probe, way, length, tick - 1) for way in (onward, -onward)]
            self.planning.spend(math.ceil(sum([it.length for it in tracks])) * _WORK_PER_TILE)
            ahead, back = _nearest(tracks[0], onward, goal), _nearest(tracks[1], -onward, goal)
            if min(ahead.miss, back.miss) < _AS_GOOD or all(it.end for it in tracks):
                break
        if abs(ahead.miss - back.miss) > _AS_GOOD:
            way = ahead if ahead.miss < back.miss else back
        else:
            # Close to the goal, the way with no length only stays where it is.
            lengths = [it.length + it.miss * 2 for it in (ahead, back)]
            way = ahead if lengths[0] <= lengths[1] else back
        self._way, self._left, self.route = way, way.length, way.points
        self._planned_at, self._planned_for = tick, goal

    def _drop_helps(self, goal: Point, miss: float, tick: int) -> bool:
        """Whether letting go would bring it down unhurt, and nearer to the goal."""
        if self.body.ground is not None or self.body.jump_held:
            return False
        body, path, cause = self.body.copy(), [(self.body.x, self.body.y)], "missed"
        for step in range(_LONGEST_DROP):
            happened = self.controller.step(body, NONE if step else JUMP, tick + step)
            path.append((body.x, body.y))
            if happened & HARMED:
                cause = "hurt"
                break
            if body.ground is not None:
                is_too_deep = 0 < self.settings.max_drop < self.body.y - body.y
                if math.dist(path[-1], goal) < miss - _AS_GOOD and not is_too_deep:
                    cause = ""
                break
        self.planning.spend(len(path))
        if self.probe.notes is not None:
            self.probe.notes.arcs.append(Arc(cause, tuple(path)))
        return not cause


def _nearest(track: Track, sense: int, goal: Point) -> _Way:
    """The way to the nearest point. A track may go round more than once, so the first such wins."""
    end = track.points[0]
    length, miss, legs, gone = 0.0, math.dist(end, goal), 0, 0.0
    for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(track.points), 1):
        leg = math.hypot(x1 - x0, y1 - y0)
        if not leg:
            continue
        share = clamp(((goal[0] - x0) * (x1 - x0) + (goal[1] - y0) * (y1 - y0)) / leg**2, 0.0, 1.0)
        point = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
        if math.dist(point, goal) < miss - 1e-3:
            end, length, miss, legs = point, gone + leg * share, math.dist(point, goal), index
        gone += leg
    return _Way(sense, length, miss, (*track.points[:legs], end))
