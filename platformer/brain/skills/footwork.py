"""Where a fighter stands between its attacks: away from its target, and clear of its friends."""

import math
from typing import Final

from platformer import reasons
from platformer.brain.settings.character import BehaviourSettings
from platformer.character.body import CLING, HARMED
from platformer.character.buttons import NONE, WALK, Buttons, towards
from platformer.character.clinging import is_on_wall
from platformer.navigation.navigator import Navigator
from platformer.navigation.steering import approach
from platformer.reasons import Reason
from platformer.sensors.walking import feel_gap, feel_wall
from platformer.units import TICK, Point, ticks

RETREAT_BEYOND: Final = 0.75  # tiles; once backing off it goes this far past what it wants
_LOOK_BACK_EVERY: Final = ticks(2)  # at most, since each look back is two turns
_MOVED: Final = 1.0  # tiles, after which what it learnt of a spot no longer holds
_IN_PLACE: Final = 0.08  # tiles from a spot that count as being at it
LONGEST_SLIDE: Final = 50.0  # tiles; the most floor that it feels for, to stop in
_LONGEST_LUNGE: Final = 180  # ticks that it rehearses
_OVERHEAD: Final = 0.25  # tiles; it does not turn for a target this near its middle

Choice = tuple[Buttons, Reason]


class Footwork:
    def __init__(self, navigator: Navigator, behaviour: BehaviourSettings) -> None:
        self._navigator, self._behaviour = navigator, behaviour
        self._body, self._controller = navigator.body, navigator.controller
        self.retreating = False
        self._cornered_at: float | None = None  # the x from which it could not back away
        self._spoils_shot: Point | None = None  # where its target was when backing away lost it
        self._looked_back_at = -_LOOK_BACK_EVERY
        # `crowd.py` sets these two, when several who keep their distance share a target.
        self.place: float | None = None  # an x to step to
        self.rearmost = math.inf  # tiles across from its target, beyond which others stand

    @property
    def is_cornered(self) -> bool:
        return (
            self._cornered_at is not None and abs(self._body.x - self._cornered_at) < _IN_PLACE * 3
        )

    def lose_shot(self, target: Point) -> None:
        """Its target has gone out of reach. If backing away did that, it will not again."""
        if self.retreating:
            self.retreating, self._spoils_shot = False, target

    def retreat(
        self, target: Point, distance: float, wanted: float, furthest: float
    ) -> Buttons | None:
        """Back away until `wanted` from the target. None if it need not; NONE if it cannot."""
        dx = target[0] - self._body.x
        if self._spoils_shot and math.dist(self._spoils_shot, target) < _MOVED:
            return None
        enough = min(wanted + RETREAT_BEYOND * self.retreating, furthest)
        slide = self._controller.stopping_distance(abs(self._body.vx))
        has_room = abs(dx) + slide < self.rearmost - (0 if self.retreating else _MOVED / 2)
        self.retreating = wanted > 0 and distance < enough and has_room
        if not self.retreating:
            return None
        away = -1 if dx > 0 else 1
        return towards(away) if self._may_back(away) else NONE

    def hold(self, dx: float, tick: int, reason: Reason) -> Choice:
        """Stand its ground, or step aside for a friend."""
        body = self._body
        if self.place is not None and abs(offset := self.place - body.x) > _IN_PLACE:
            way = 1 if offset > 0 else -1
            if self._may_back(way) if way * dx < 0 else self.is_safe(way):
                buttons = approach(self._controller, offset, body.vx, body.ground is not None)
                return buttons, (reasons.MAKING_ROOM, self._behaviour.spacing)
        self.place = None
        if dx * body.facing > -_OVERHEAD or tick < self._looked_back_at + _LOOK_BACK_EVERY:
            return NONE, reason
        self._looked_back_at = tick
        return self.turn(), reason

    def turn(self) -> Buttons:
        """A tap that turns it round, unless even that small step is unsafe."""
        if is_on_wall(self._body):
            return NONE  # on a wall it faces outwards, whichever way it goes
        back = -self._body.onward
        return towards(back) | WALK if self._navigator.may_turn(back) else NONE

    def _may_back(self, direction: int) -> bool:
        if self.is_safe(direction):
            return True
        self._cornered_at = self._body.x
        return False

    def is_safe(self, direction: int) -> bool:
        """Whether it can run that way for a tick, and still stop."""
        if self._body.mode == CLING:
            return False
        if not self._navigator.may_stray(direction) or feel_wall(self._navigator.probe, direction):
            return False
        controller = self._controller
        speed = min(max(0.0, self._body.vx * direction) + controller.grip, controller.run_speed)
        slide = min(controller.stopping_distance(speed) + speed * TICK, LONGEST_SLIDE)
        return controller.flying or feel_gap(self._navigator.probe, direction, slide) == "floor"

    def may_lunge(self, direction: int, speed: float, tick: int) -> bool:
        """Whether it would come to rest from that speed, unhurt and without leaving the floor."""
        controller, planning = self._controller, self._navigator.planning
        ghost = self._body.copy()
        has_lunged = False
        for step in range(_LONGEST_LUNGE):
            if not (ghost.vx or has_lunged):  # it has slid to a stop during its wind-up
                ghost.vx, has_lunged = direction * speed, True
            planning.work_left -= 1
            if controller.step(ghost, NONE, tick + step) & HARMED:
                return False
            if ghost.ground is None and not controller.flying:
                return False
            if has_lunged and not ghost.vx:
                break
        return True
