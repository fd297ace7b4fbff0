"""`reactive`: one step at a time by the sensors alone. It jumps any gap, whatever its size."""

import math
import random
from collections import Counter
from typing import Final

from platformer import reasons
from platformer.character.body import LADDER
from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, UP, WALK, Buttons, towards
from platformer.navigation.navigator import Goal, Navigator
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.navigation.steering import approach, climb
from platformer.physics.terrain import FLOORS
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.walking import Ledge, feel_gap, feel_wall, find_edge_above, find_edge_below
from platformer.units import TICK, Point

_LEVEL: Final = 0.9  # tiles; a goal within this of its own height is on its level
_DEADBAND: Final = 0.25  # tiles; it does not turn for less
_RECHECK: Final = 12  # ticks between looks at what it is waiting for
_LEDGE_PATIENCE: Final = 360  # ticks that it gives one ledge
_TRIES: Final = 3  # jumps from one spot, for one goal, before it stops hopping there


class Reactive(Navigator):
    __slots__ = (
        "_blocked_by", "_feels", "_hung_at", "_ledge", "_ledge_until", "_next_look", "_slip",
        "_terrain", "_tried", "_version", "_waiting_side", "_waiting_until",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, planning: Planning
    ) -> None:
        super().__init__(probe, settings, rng, planning)
        ahead = max(probe.settings.wall.distance, probe.settings.gap.distance)
        self._feels = self.controller.width / 2 + ahead  # tiles that its sensors reach
        self._terrain, self._version = probe.terrain, 0
        self._ledge: Ledge | None = None
        self._ledge_until = self._waiting_until = self._waiting_side = 0
        self._next_look = 0  # the tick of the next ledge search
        self._slip: float | None = None  # seconds early that its next jump over a gap will be
        self._hung_at: Point | None = None  # where it was on a ladder, a tick ago
        self._blocked_by = NONE  # Up or Down, if a ceiling or floor has stopped that on this ladder
        self._tried: tuple[Point, Counter[tuple[int, int]]] | None = None  # a goal, and its tries

    def reset(self) -> None:
        super().reset()
        self._ledge = None
        self._waiting_until = self._next_look = 0

    def adopt(self, old: Navigator) -> None:
        if isinstance(old, Reactive) and old.committed:
            self._ledge, self.reason, self.committed = old._ledge, old.reason, True
        super().adopt(old)

    def steer(self, goal: Goal, tick: int) -> Buttons:
        body = self.body
        if body.ground is None:
            return self._on_ladder(goal) if body.mode == LADDER else self._in_air(goal)
        terrain = self._terrain
        if self.committed:
            self.reset()
        if self._version != terrain.version:  # what it gave up on may be worth another look
            self._version, self._tried, self._waiting_until = terrain.version, None, 0
        if self._lacks_a_speed and (why := self._without_speed(goal)):
            return self.wait(why)
        dx, dy = goal.x - body.x, goal.y - body.y
        direction = 1 if dx > 0 else -1
        if terrain.has_ladders and abs(dy) >= _LEVEL and self._ladder_leads(dy):
            self._blocked_by = NONE
            return self._climb(goal)
        if tick < self._waiting_until and direction == self._waiting_side:
            return NONE
        self.status = "moving"

        level = -_LEVEL < dy < _LEVEL
        if level or tick > self._ledge_until:
            self._ledge = None
        is_steep = not level and abs(dy) > abs(dx) * self.controller.max_rise
        if is_steep and self._ledge is None and tick >= self._next_look:
            self._seek_ledge(goal, tick)
        if self._ledge is not None:
            return self._take_ledge(self._ledge, goal, tick)

        stop = (goal.near if level else _DEADBAND) + goal.queue
        to_go = dx * direction - stop
        if to_go <= 0.05:
            return self._stand(goal, direction, -to_go, level)
        is_near = to_go <= self.controller.longest_stop
        if is_near and not approach(self.controller, to_go * direction, body.vx, True, goal.stroll):
            return NONE
        return self._advance(direction, goal, tick, (reasons.HEADING, abs(dx)))

    def _ladder_leads(self, dy: float) -> bool:
        """Whether it is at a ladder that goes on up, or down, as its goal is."""
        body, controller = self.body, self.controller
        y = body.y + _DEADBAND if dy > 0 else body.y - controller.height / 2 - _DEADBAND
        return controller.climb_speed > 0 and controller.obstacles.ladder_at(body.x, y) is not None

    def _climb(self, goal: Goal) -> Buttons:
        self.status, self.reason = "moving", (reasons.CLIMBING, goal.y)
        return UP if goal.y > self.body.y else DOWN

    def _on_ladder(self, goal: Goal) -> Buttons:
        """Climb until it is level with its goal or can climb no further, and then make for it."""
        body, self.committed = self.body, False
        dx, dy = goal.x - body.x, goal.y - body.y
        stopped = body.held & (UP | DOWN) and (body.x, body.y) == self._hung_at
        self._hung_at = body.x, body.y
        if stopped:
            self._blocked_by = body.held
        buttons = climb(self.controller, dy + self.controller.climb_speed * TICK / 2)
        if buttons and buttons != self._blocked_by:
            return self._climb(goal)
        if abs(dx) > goal.near + goal.queue + _DEADBAND:
            self.status, self.reason = "moving", (reasons.HEADING, abs(dx))
            return towards(dx)
        return self._stand(goal, 0, 0.0, abs(dy) < _LEVEL)

    def _stand(self, goal: Goal, direction: int, too_near: float, level: bool) -> Buttons:
        """Stop near the goal. In a queue, it backs away if it is `too_near` by so many tiles."""
        if goal.queue:
            self.reason = (reasons.QUEUEING, goal.queue)
            slide = self.controller.stopping_distance(abs(self.body.vx))
            if too_near > _DEADBAND and feel_gap(self.probe, -direction, slide) == "floor":
                return towards(-direction) | WALK
        elif not level:
            return self.wait((reasons.OUT_OF_REACH, goal.y - self.body.y))
        else:
            self.reason = (reasons.ARRIVED,)
        self.status = "arrived"
        return NONE

    def _advance(self, direction: int, goal: Goal, tick: int, reason: Reason) -> Buttons:
        """Run one way, jumping whatever the sensors find."""
        forward = RIGHT if direction > 0 else LEFT
        if self._slip == 0 and self._is_open_ahead(direction):
            self.reason = reason
            return forward | WALK if goal.stroll else forward
        jump_height = self.controller.movement.jump_height
        wall = feel_wall(self.probe, direction)
        if wall is not None:
            if wall.height > jump_height or wall.height >= self.probe.settings.wall.max_height:
                return self._pause((reasons.WALL_TOO_HIGH, wall.height, jump_height), goal, tick)
            if not self._worth_trying(goal):
                return self._pause((reasons.OUT_OF_REACH, goal.y - self.body.y), goal, tick)
            return forward | self._jump((reasons.JUMPS_WALL, wall.height, jump_height))

        if self._slip is None:
            error = self.settings.jump_error
            self._slip = self.rng.uniform(-1, 1) * error if error else 0.0
        footing = feel_gap(self.probe, direction, self._slip * abs(self.body.vx))
        if footing == "floor":
            self.reason = reason
            return forward | WALK if goal.stroll else forward
        if too_deep := self._too_deep(goal):
            return self._pause(too_deep, goal, tick)
        return forward | self._jump(
            (reasons.JUMPS_GAP if footing == "gap" else reasons.JUMPS_SPIKES,)
        )

    def _is_open_ahead(self, direction: int) -> bool:
        """Whether neither the wall sensor nor the gap sensor could find anything."""
        body = self.body
        return self.probe.is_open_to(body.x + direction * (self._feels + abs(body.vx) * TICK))

    def _too_deep(self, goal: Goal) -> Reason | None:
        drop, limit = self.body.y - goal.y, self.settings.max_drop
        return (reasons.DROP_TOO_DEEP, drop, limit) if 0 < limit < drop else None

    def _pause(self, reason: Reason, goal: Goal, tick: int) -> Buttons:
        """Wait a few ticks before it feels that way again."""
        self._ledge = None
        self._waiting_until = self._next_look = tick + _RECHECK
        self._waiting_side = 1 if goal.x > self.body.x else -1
        return self.wait(reason)

    def _jump(self, reason: Reason) -> Buttons:
        self.reason = reason
        if self.body.jump_held:
            return NONE  # only a new press jumps
        self._slip, self.committed = None, True
        return JUMP

    def _worth_trying(self, goal: Goal) -> bool:
        """Count a try from this spot, so that a hopeless one is not repeated for ever."""
        if self._tried is None or math.dist(self._tried[0], (goal.x, goal.y)) > 2:
            self._tried = (goal.x, goal.y), Counter()
        spot = round(self.body.x), round(self.body.y)
        tries = self._tried[1]
        if not self.body.jump_held:
            tries[spot] += 1
        return tries[spot] <= _TRIES

    def _in_air(self, goal: Goal) -> Buttons:
        body, ledge = self.body, self._ledge
        if not self.committed:
            self.reason, self.committed = (reasons.FALLING,), True
        held = JUMP if body.jump_held and body.vy > 0 else NONE
        if ledge is None or not ledge.top:
            return held | approach(self.controller, goal.x - body.x, body.vx, False)
        if body.y + self.controller.height < ledge.underside:
            return held  # steering now would take its head under the ledge
        onto = ledge.x + ledge.side * self.probe.settings.ledge.spacing
        return held | approach(self.controller, onto - body.x, body.vx, False)

    def _seek_ledge(self, goal: Goal, tick: int) -> None:
        """Use the ledge sensors if the goal is steeply up or down, behind a floor."""
        body, middle = self.body, self.controller.height / 2
        dx, dy = goal.x - body.x, goal.y - body.y
        self._next_look = tick + _RECHECK
        # From low down to low down, so that a tall body does not see past a thin platform.
        low = min(middle, _LEVEL / 2)
        hidden = self.probe.cast("ledge", body.x, body.y + low, goal.x, goal.y + low, FLOORS)
        overhangs = dy < 0 and abs(dx) < self.controller.width / 2  # it cannot just walk off
        if not (hidden or overhangs):
            return
        if dy < 0 and self._too_deep(goal):
            return
        find = find_edge_above if dy > 0 else find_edge_below
        self._ledge = find(self.probe, 1 if dx > 0 else -1)
        if self._ledge is not None and not self._worth_trying(goal):
            self._ledge = None
        if self._ledge is None:
            self._next_look = tick + 4 * _RECHECK
        self._ledge_until = tick + _LEDGE_PATIENCE

    def _take_ledge(self, ledge: Ledge, goal: Goal, tick: int) -> Buttons:
        """Line up beside a ledge, and then jump onto it or drop from it."""
        body = self.body
        offset = ledge.x - ledge.side * (self.controller.width / 2 + 0.1) - body.x
        if not ledge.top:
            if body.ground is not None and body.ground.obstacle.one_way and abs(offset) < 0.2:
                self.reason, self.committed = (reasons.DROPS_THROUGH,), True
                return DOWN
            if abs(offset) < 0.05 and not body.vx:  # it is over a crack too narrow to fall into
                return self._pause((reasons.OUT_OF_REACH, goal.y - body.y), goal, tick)
            self.reason = (reasons.TO_LEDGE_DOWN, ledge.x)
            return approach(self.controller, offset, body.vx, True)
        if abs(offset) > 0.1 or abs(body.vx) > 1:
            self.reason = (reasons.TO_LEDGE_UP, ledge.x)
            if abs(offset) > self.controller.longest_stop + 0.5:
                return self._advance(1 if offset > 0 else -1, goal, tick, self.reason)
            return approach(self.controller, offset, body.vx, True)
        return self._jump((reasons.JUMPS_LEDGE, ledge.top - body.y))
