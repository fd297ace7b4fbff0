"""`direct`: a flier that goes straight at its goal. A wall stops it."""

import math
from typing import Final

from platformer import reasons
from platformer.character.buttons import NONE, Buttons
from platformer.navigation.kinds.dodging import dodge
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.steering import approach, fly_by, hover_height
from platformer.physics.obstacles import sweep
from platformer.units import TICK

_SPIKE_BERTH: Final = 0.5  # tiles
_THERE: Final = 0.15  # tiles


class Direct(Navigator):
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
