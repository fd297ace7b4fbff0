"""`direct` and `roam`, the fliers that plan nothing, and every flier's last check for danger."""

import math
from typing import Final

from platformer import reasons
from platformer.character.body import HARMED
from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, WALK, Buttons
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.steering import approach, fly_by, hover_height
from platformer.physics.obstacles import sweep
from platformer.sensors.feelers import HEADINGS, Heading, clearance
from platformer.units import TICK, ticks

_SPIKE_BERTH: Final = 0.5  # tiles
_THERE: Final = 0.15  # tiles
_BUTTONS: Final = {(-1, 0): LEFT, (1, 0): RIGHT, (0, 1): JUMP, (0, -1): DOWN}
_STALL: Final = 10  # ticks without moving, after which something between its feelers must be there
_ROOM: Final = 0.65  # tiles beyond its feelers that make a direction worth taking
_FORESIGHT: Final = ticks(0.6)  # for a platform, which may come to where it has stopped
_LONGEST_BRAKE: Final = ticks(2)
_ESCAPES: Final = (JUMP, LEFT, RIGHT, DOWN, JUMP | LEFT, JUMP | RIGHT, DOWN | LEFT, DOWN | RIGHT)
_BURSTS: Final = (6, 18, _FORESIGHT)  # ticks for which an escape is held


class Direct(Navigator):
    """Flies straight at its goal. A wall stops it."""

    _stopped_at: float | None = None  # the x at which a wall stopped it; it queues from there

    def reset(self) -> None:
        super().reset()
        self._stopped_at = None

    def steer(self, goal: Goal, tick: int) -> Buttons:
        if self._lacks_a_speed and (why := self._without_speed(goal)):
            return self.wait(why)
        return dodge(self, self._fly(goal), tick)

    def _fly(self, goal: Goal) -> Buttons:
        body, controller = self.body, self.controller
        x = body.x if self._stopped_at is None else self._stopped_at
        side = math.copysign(1, goal.x - x)
        to_go = abs(goal.x - x) - goal.near - goal.queue
        backs_off = goal.queue > 0 and to_go < -_THERE
        dx = side * to_go if to_go > 0 or backs_off else 0.0
        dy = hover_height(controller, goal.y, goal.target) - body.y
        distance = math.hypot(dx, dy)
        if distance < _THERE:
            self.status, self.reason, self._stopped_at = "arrived", (reasons.ARRIVED,), None
            return NONE

        speed = math.hypot(body.vx, body.vy)
        feel = min(distance, 0.1 + controller.stopping_distance(speed, False) + speed * TICK)
        berth = feel + _SPIKE_BERTH
        spikes = controller.obstacles.around(x, body.y, berth).spikes
        if sweep(spikes, x, body.y, dx / distance * berth, dy / distance * berth):
            dx, dy, distance = 0.0, 1.0, 1.0  # up and over
        if not backs_off and self._blocked(x, dx / distance, dy / distance, feel):
            return self._queue_at_wall(side * goal.queue)
        self.status, self.reason, self._stopped_at = "moving", (reasons.FLYING_AT, distance), None
        return fly_by(controller, body, dx, dy, goal.stroll)

    def _queue_at_wall(self, back: float) -> Buttons:
        body = self.body
        self.wait((reasons.WALL_STOPS,))
        if self._stopped_at is None:
            if body.vx or body.vy or not back:
                return NONE
            self._stopped_at = body.x
        offset = self._stopped_at - back - body.x
        return approach(self.controller, offset, body.vx, False) if abs(offset) > _THERE else NONE

    def _blocked(self, x: float, way_x: float, way_y: float, feel: float) -> bool:
        """Feel along the line from the middle, to a little beyond the body's edge."""
        half_width, half_height = self.controller.width / 2, self.controller.height / 2
        edge = 1 / max(abs(way_x) / half_width, abs(way_y) / half_height)
        y, length = self.body.y + half_height, edge + feel
        return self.probe.cast("feeler", x, y, x + way_x * length, y + way_y * length) is not None


class Roam(Direct):
    """Keeps going until it is blocked, and then picks another way.

    A brain calls `wander`, and `turn` when it sees its target. Given a goal, it flies as `Direct`.
    """

    heading: Heading | None = None
    _stalled = 0

    def turn(self, heading: Heading) -> None:
        self.heading = heading

    def adopt(self, old: Navigator) -> None:
        if isinstance(old, Roam) and old.settings.direction == self.settings.direction:
            self.heading = old.heading
        super().adopt(old)

    def wander(self, stroll: bool) -> Buttons:
        body, controller = self.body, self.controller
        if self.heading is None:
            self.heading = HEADINGS.get(self.settings.direction) or self._choose(None)
        if self.heading is None:
            return self.wait((reasons.BOXED_IN,))
        self.status = "moving"
        self.reason = (reasons.ROAMING if stroll else reasons.SEEKING,)

        speed = max(0.0, body.vx * self.heading[0] + body.vy * self.heading[1])
        self._stalled = 0 if speed else self._stalled + 1
        # It brakes so as to stop close to the wall, where side passages line up with it.
        brake = min(controller.stopping_distance(speed, False), 50) + speed * TICK + self._berth()
        if self._stalled < _STALL and clearance(self.probe, self.heading, brake + 0.01) > brake:
            return _BUTTONS[self.heading] | (WALK if stroll else NONE)
        if speed:
            return NONE
        self._stalled = 0
        self.heading = self._choose(self.heading)
        return NONE

    def _berth(self) -> float:
        """How far from a wall it stops: so that it is in the middle of the last cell."""
        assert self.heading is not None
        size = self.controller.width if self.heading[0] else self.controller.height
        return min(self.probe.settings.feelers.length, -size % 1 / 2)

    def _choose(self, blocked: Heading | None) -> Heading | None:
        """Any free direction, but the way it came only if there is no other."""
        length = self.probe.settings.feelers.length + _ROOM
        room = {way: clearance(self.probe, way, length) for way in _BUTTONS if way != blocked}
        free = [way for way in room if room[way] >= length]
        self.probe.report((reasons.FEELERS, len(free)))
        onward = [way for way in free if blocked != (-way[0], -way[1])]
        cramped = [way for way in room if room[way] > self.probe.settings.feelers.length]
        choices = onward or free or cramped
        return self.rng.choice(choices) if choices else None


def dodge(navigator: Navigator, wanted: Buttons, tick: int) -> Buttons:
    """The wanted buttons if it could still stop unharmed after them, or else some that are safe."""
    body, controller = navigator.body, navigator.controller
    speed = max(abs(body.vx), abs(body.vy)) + controller.air_grip
    reach = min(controller.stopping_distance(speed, False), speed * 2) + speed * TICK
    near = controller.obstacles.around(body.x, body.y, reach)
    if not near.movers and not (near.spikes and (wanted or body.vx or body.vy)):
        return wanted
    watch = _FORESIGHT if near.movers else 0
    if _is_safe(navigator, wanted, 1, watch, tick):
        return wanted
    navigator.reason = (reasons.DODGING,)
    options = [(wanted & ~(LEFT | RIGHT), 1), (wanted & ~(JUMP | DOWN), 1), (NONE, 1)]
    if navigator.planning.work_left > 0:
        options += [(way, burst) for burst in _BURSTS for way in _ESCAPES]
    for way, burst in options:
        if _is_safe(navigator, way, burst, watch, tick):
            return way
    return NONE


def _is_safe(navigator: Navigator, buttons: Buttons, hold: int, watch: int, tick: int) -> bool:
    """Hold some buttons, let go until it has stopped, and stay until `watch` ticks are up."""
    ghost = navigator.body.copy()
    for n in range(hold + _LONGEST_BRAKE):
        navigator.planning.work_left -= 1
        if navigator.controller.step(ghost, buttons if n < hold else NONE, tick + n) & HARMED:
            return False
        if n >= max(hold, watch) and not (ghost.vx or ghost.vy):
            break
    return True
