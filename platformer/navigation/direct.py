"""`direct`: a flier that goes straight at its goal. A wall stops it."""

import math

from platformer import reasons
from platformer.character.buttons import Buttons
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.steering import fly_by, hover_height
from platformer.physics.obstacles import sweep
from platformer.units import TICK

_SPIKE_BERTH = 0.5  # tiles


class Direct(Navigator):
    def steer(self, goal: Goal, tick: int) -> Buttons:
        body, controller = self.body, self.controller
        dx, dy = goal.x - body.x, hover_height(controller, goal.y, goal.target) - body.y
        dx = math.copysign(max(0.0, abs(dx) - goal.near - goal.queue), dx)
        distance = math.hypot(dx, dy)
        if distance < 0.15:
            self.status, self.reason = "arrived", (reasons.ARRIVED,)
            return fly_by(controller, body, 0, 0)

        speed = math.hypot(body.vx, body.vy)
        feel = min(distance, 0.1 + controller.stopping_distance(speed, False) + speed * TICK)
        spikes = controller.obstacles.around(body.x, body.y, feel + _SPIKE_BERTH).spikes
        if sweep(spikes, body.x, body.y, *(d / distance * (feel + _SPIKE_BERTH) for d in (dx, dy))):
            dx, dy, distance = 0.0, 1.0, 1.0  # up and over
        if self._blocked(dx / distance, dy / distance, feel):
            return self.wait((reasons.WALL_STOPS,))
        self.status, self.reason = "moving", (reasons.FLYING_AT, distance)
        return fly_by(controller, body, dx, dy, goal.stroll)

    def _blocked(self, way_x: float, way_y: float, feel: float) -> bool:
        """Feel along the line from the middle, to a little beyond the body's edge."""
        half_width, half_height = self.controller.width / 2, self.controller.height / 2
        edge = 1 / max(abs(way_x) / half_width, abs(way_y) / half_height)
        x, y, length = self.body.x, self.body.y + half_height, edge + feel
        return self.probe.cast("feeler", x, y, x + way_x * length, y + way_y * length) is not None
