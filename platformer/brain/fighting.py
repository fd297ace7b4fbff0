"""When to press Attack, and how near to stand."""

import math
from typing import Final

from platformer import reasons
from platformer.brain.kit import Kit, Situation
from platformer.character.buttons import ATTACK, NONE, WALK, Buttons, towards
from platformer.character.combat import exposed
from platformer.reasons import Reason
from platformer.sensors.gap import feel_gap
from platformer.sensors.target import Target
from platformer.sensors.wall import feel_wall
from platformer.units import TICK

_SURE_REACH: Final = 0.9  # it attacks within this share of its reach
_STANDING_REACH: Final = 0.4  # and walks on to this share, so the edge of reach is no knife-edge
_GRAZE: Final = 0.02  # tiles; a smaller overlap is not worth a swing
_RETREAT_BEYOND: Final = 0.75  # tiles; once backing off it goes this far past keep_distance

Choice = tuple[Buttons, Reason]


class Fighter:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._attack = kit.attack
        self._settings = kit.attack.settings
        self._body, self._controller = kit.probe.body, kit.probe.controller
        self._ranged = self._settings.kind == "ranged"
        self._retreating = False
        self._in_reach = False  # when it last looked
        self._touch = self._settings.kind == "contact"
        # Beyond this, from its front, there is nothing to decide.
        self.range = max(self._settings.reach, kit.behaviour.keep_distance + _RETREAT_BEYOND)
        self.range += self._controller.width / 2

    def standing_distance(self, target: Target) -> float:
        """How far to the side of the target its middle should be. Nearer, if that is no use."""
        touching = (self._controller.width + target.box[2] - target.box[0]) / 2
        usual = touching + min(self._settings.reach * _STANDING_REACH, 0.5)
        no_use = not self._in_reach and abs(target.x - self._body.x) < usual + 0.3
        return 0.0 if self._touch or no_use else usual

    def busy(self, tick: int) -> Reason:
        """Why it stands still during its attack."""
        if tick <= self._attack.strike_at:
            return reasons.WINDING_UP, self._settings.windup
        return reasons.RECOVERING, self._settings.recovery

    def engage(self, target: Target, situation: Situation) -> Choice | None:
        """Attack, turn, hold or back away. None means that it should come closer."""
        if self._touch:
            return None
        body = self._body
        dx = target.x - body.x
        distance = self._distance_in_reach(target)
        self._in_reach = distance is not None
        if distance is None:
            return None
        attack, cap = self._attack, self._kit.behaviour.max_attackers
        if situation.tick < attack.ready_at or attack.held:
            return self._bide(dx, distance, (reasons.COOLING, self._settings.cooldown))
        if 0 < cap <= situation.attackers:
            return self._bide(dx, distance, (reasons.WAITING_TURN, cap))
        situation.attackers += 1
        turn = self.turn() if dx * body.facing < 0 else NONE
        return ATTACK | turn, (reasons.ATTACKING, distance, self._settings.reach)

    def turn(self) -> Buttons:
        """A tap that turns it round, unless even that small step is unsafe."""
        back = -self._body.facing
        return towards(back) | WALK if self._kit.navigator.may_turn(back) else NONE

    def _distance_in_reach(self, target: Target) -> float | None:
        """How far the target is from its front, if a strike now would land."""
        probe, own = self._kit.probe, self._controller.box(self._body)
        left, bottom, right, top = target.box
        across = max(left - own[2], own[0] - right)  # negative where the boxes overlap
        upward = max(bottom - own[3], own[1] - top)
        if self._ranged:
            distance = math.hypot(max(across, 0), max(upward, 0))
            if distance > self._settings.reach:
                return None
            from_y, to_y = (own[1] + own[3]) / 2, (bottom + top) / 2
            return None if probe.cast("aim", self._body.x, from_y, target.x, to_y) else distance
        if across > self._settings.reach * _SURE_REACH - _GRAZE or upward > -_GRAZE:
            return None
        return max(across, 0) if exposed(probe.terrain, own, target.box) else None

    def _bide(self, dx: float, distance: float, reason: Reason) -> Choice | None:
        """Between attacks it keeps its distance. A melee fighter makes room for others."""
        if retreat := self._retreat(dx, distance):
            return retreat
        if not self._ranged and reason[0] == reasons.COOLING:
            return None
        return self.turn() if dx * self._body.facing < -0.25 else NONE, reason

    def _retreat(self, dx: float, distance: float) -> Choice | None:
        keep = self._kit.behaviour.keep_distance
        wanted = min(keep + _RETREAT_BEYOND * self._retreating, self._settings.reach * _SURE_REACH)
        self._retreating = keep > 0 and distance < wanted
        if not self._retreating:
            return None
        away = -1 if dx > 0 else 1
        if not self._is_safe(away):
            return NONE, (reasons.CORNERED,)
        return towards(away), (reasons.BACKING_OFF, distance, keep)

    def _is_safe(self, direction: int) -> bool:
        probe, controller = self._kit.probe, self._controller
        if not self._kit.navigator.may_stray(direction) or feel_wall(probe, direction):
            return False
        speed = min(max(0.0, self._body.vx * direction) + controller.grip, controller.run_speed)
        slide = controller.stopping_distance(speed) + speed * TICK
        return controller.flying or feel_gap(probe, direction, slide) == "floor"
