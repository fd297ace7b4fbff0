"""A character's home, and its strolls about it."""

import math
from typing import Final

from platformer import reasons
from platformer.brain.settings.character import BehaviourSettings
from platformer.character.body import BodyView
from platformer.character.buttons import JUMP, NONE, WALK, Buttons, towards
from platformer.character.clinging import speed_along
from platformer.navigation.navigator import Goal, Navigator
from platformer.physics.movers import Mover
from platformer.reasons import Reason
from platformer.sensors.feelers import clearance
from platformer.sensors.target import Spot
from platformer.sensors.track import obstacle_along
from platformer.sensors.walking import feel_gap, feel_step, feel_wall
from platformer.units import TICK, TICKS_PER_SECOND, ticks

_AT_HOME: Final = 0.25  # tiles; from further than this, a stroll makes for home
_LONGEST_FLIGHT: Final = 200.0  # tiles that a flier looks ahead for room to stroll
_BESIDE_HOME: Final = 1.0  # tiles; this near, a blocked way home may be the edge of home itself


class Home:
    """A place, which moves if it is on a moving platform."""

    def __init__(self, body: BodyView, tick: int) -> None:
        self.platform: Mover | None = body.ground.obstacle.mover if body.ground else None
        origin = self.platform.centre(tick) if self.platform else (0.0, 0.0)
        self._x, self._y = body.x - origin[0], body.y - origin[1]

    def spot(self, tick: int) -> Spot:
        x, y = self.platform.centre(tick) if self.platform else (0.0, 0.0)
        return Spot(x + self._x, y + self._y, self.platform)


class Patrol:
    """Chooses each stroll, and says when it is over."""

    def __init__(self, beat: tuple[float, float] | None) -> None:
        self.home: Home | None = None  # known once it first stands on something
        self.beat = beat  # the x of the end that it makes for next, then of the other
        self.reason: Reason = (reasons.THINKING,)
        self.obstruction: Reason | None = None  # what cut the last stroll short
        self.begun_at = -1
        self._direction = 0
        self._until = 0
        self._turned_at = -TICKS_PER_SECOND
        self._crawled = 0.0  # tiles clockwise from home, for one who clings
        self._step_top = -math.inf  # the height of the last step that it took
        self._goal = Goal(stroll=True)

    def begin(self, navigator: Navigator, times: BehaviourSettings, home: Spot, tick: int) -> bool:
        """Set off, if there is anywhere to go."""
        body = navigator.body
        off = body.x - home.x
        if navigator.controller.clings:
            if math.hypot(off, body.y - home.y) <= _AT_HOME:
                self._crawled = 0.0
            off = self._crawled
        if self.beat is not None:
            if abs(self.beat[0] - body.x) < _AT_HOME:
                self.beat = self.beat[1], self.beat[0]
            ways = [1 if self.beat[0] > body.x else -1]
            self.reason, self._until = (reasons.ON_BEAT, self.beat[0]), tick + 10**9
        else:
            way = navigator.rng.choice((-1, 1)) if abs(off) <= _AT_HOME else -1 if off > 0 else 1
            ways = [way, -way] if abs(off) < _BESIDE_HOME else [way]
            seconds = navigator.rng.uniform(*times.patrol_time)
            self.reason, self._until = (reasons.PATROLLING, seconds), tick + ticks(seconds)

        for way in ways:
            turning = way != body.onward
            if turning and tick - self._turned_at < TICKS_PER_SECOND:
                return False
            if self._is_open(navigator, way, tick):
                self._direction, self.begun_at, self.obstruction = way, tick, None
                self._turned_at = tick if turning else self._turned_at
                self._goal.y = body.y
                if navigator.controller.flying:  # its navigator needs a goal that is in the open
                    self._goal.x = body.x + way * clearance(
                        navigator.probe, (way, 0), _LONGEST_FLIGHT
                    )
                return True
        self._end()
        return False

    def step(
        self, navigator: Navigator, times: BehaviourSettings, home: Spot, tick: int
    ) -> Buttons | None:
        """The buttons for this tick, or None when the stroll is over."""
        body, controller, way = navigator.body, navigator.controller, self._direction
        radius = times.patrol_time[1] * controller.walk_speed
        if controller.clings:
            return self._crawl(navigator, radius, home, tick)
        end = self.beat[0] if self.beat else home.x + way * radius
        slide = controller.stopping_distance(controller.walk_speed, not controller.flying)
        if tick >= self._until or (end - body.x) * way <= slide + controller.walk_speed * TICK:
            return self._end()
        if body.ground is None and not controller.flying:
            is_rising = body.vy > 0 and body.y < self._step_top
            return (
                towards(way) | WALK | (JUMP if is_rising else NONE)
            )  # no floor to feel in the air
        self.obstruction = _obstruction(navigator, way, tick)
        if self.obstruction:
            top = self._step_ahead(navigator, way)
            if top is None:
                return self._end()
            self._step_top, self.obstruction = top, None
            return towards(way) | WALK | (JUMP if top > body.y and not body.jump_held else NONE)
        if not controller.flying:
            return towards(way) | WALK
        if (self._goal.x - end) * way > 0:
            self._goal.x = end
        buttons = navigator.steer(self._goal, tick)
        return buttons if navigator.status == "moving" else self._end()

    def _is_open(self, navigator: Navigator, way: int, tick: int) -> bool:
        finds_own_way = self.beat is not None and navigator.controller.clings
        if finds_own_way or _obstruction(navigator, way, tick) is None:
            return True
        return self._step_ahead(navigator, way) is not None

    def _step_ahead(self, navigator: Navigator, way: int) -> float | None:
        """The height of the floor one step up or down, if its beat goes on there."""
        controller = navigator.controller
        if self.beat is None or controller.flying or controller.clings:
            return None
        return feel_step(navigator.probe, way, (self.beat[0] - navigator.body.x) * way)

    def _crawl(self, navigator: Navigator, radius: float, home: Spot, tick: int) -> Buttons | None:
        """A crawler's stroll goes round corners, so it is measured along its surface."""
        if self.beat is not None:
            self._goal.x, self._goal.y = self.beat[0], home.y
            buttons = navigator.steer(self._goal, tick)
            return buttons if navigator.status == "moving" else self._end()
        self._crawled += speed_along(navigator.body) * TICK
        self.obstruction = _obstruction(navigator, self._direction, tick)
        if self.obstruction or tick >= self._until or self._crawled * self._direction >= radius:
            return self._end()
        return towards(self._direction) | WALK

    def _end(self) -> Buttons | None:
        if self.beat is not None:
            self.beat = self.beat[1], self.beat[0]
        return None


def _obstruction(navigator: Navigator, direction: int, tick: int) -> Reason | None:
    probe, controller = navigator.probe, navigator.controller
    if controller.clings:
        found = obstacle_along(probe, direction, controller.walk_speed, tick - 1)
        if not found:
            return None
        return (reasons.STOPPED_BY_SPIKES if "spikes" in found else reasons.STOPPED_BY_WALL,)
    if feel_wall(probe, direction) is not None:
        return (reasons.STOPPED_BY_WALL,)
    if controller.flying:
        return None
    footing = feel_gap(probe, direction)
    if footing == "spikes":
        return (reasons.STOPPED_BY_SPIKES,)
    if footing == "gap" or not navigator.may_stray(direction):
        return (reasons.STOPPED_BY_GAP,)
    return None
