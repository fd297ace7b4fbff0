"""Which attack to press and when, and how near to stand."""

import math
from typing import Final

from platformer import reasons
from platformer.brain.awareness import Awareness
from platformer.brain.loadout import Loadout
from platformer.brain.situation import Situation
from platformer.brain.teams import Presence
from platformer.character.attack_aim import clear_lob
from platformer.character.buttons import NONE, WALK, Buttons, towards
from platformer.character.combat import LONE, Attack, exposed, gap_between, middle_of
from platformer.navigation.navigator import Navigator
from platformer.reasons import Reason
from platformer.sensors.gap import feel_gap
from platformer.sensors.target import Target
from platformer.sensors.wall import feel_wall
from platformer.units import TICK

_SURE_REACH: Final = 0.9  # it attacks within this share of its reach
_STANDING_REACH: Final = 0.4  # and walks on to this share, so the edge of reach is no knife-edge
_GRAZE: Final = 0.02  # tiles; a smaller overlap is not worth a swing
_RETREAT_BEYOND: Final = 0.75  # tiles; once backing off it goes this far past keep_distance
_LOB_CHECK: Final = 6  # ticks between looks along an arc, which take many rays

Choice = tuple[Buttons, Reason]


def key_of(attack: Attack) -> str:
    """Where its settings are in an archetype, for a reason to name."""
    return LONE if attack.name == LONE else f"attacks.{attack.name}"


def _ending(attack: Attack) -> tuple[str, ...]:
    return () if attack.name == LONE else (key_of(attack),)


class Fighter:
    def __init__(
        self,
        me: Presence,
        navigator: Navigator,
        loadout: Loadout,
        situation: Situation,
        awareness: Awareness,
        only: tuple[str, ...],
    ) -> None:
        self._me, self._timer, self._body = me, me.attack, me.body
        self._navigator, self._probe = navigator, navigator.probe
        self._controller = navigator.controller
        self._situation, self._awareness = situation, awareness
        self._behaviour = loadout.settings.behaviour
        usable = [
            attack
            for attack in loadout.moveset.attacks.values()
            if attack.settings.weight and (not only or attack.name in only)
        ]
        self._attacks = [it for it in usable if it.settings.kind != "contact"]
        self._touches = len(usable) > len(self._attacks)
        reaches = [attack.settings.reach for attack in self._attacks] or [0.0]
        self._shortest, self._longest = min(reaches), max(reaches)
        # With no swing and no touch, it has no reason to come nearer than it can shoot from.
        self.keeps_away = bool(usable) and all(
            it.settings.kind in ("ranged", "summon") for it in usable
        )
        self._retreating = False
        self._in_reach = False  # when it last looked
        self._lobs: dict[str, tuple[int, bool]] = {}  # when each was tried, and if it was clear
        # Beyond this, from its middle, there is nothing to decide.
        self.range = max(self._longest, self._behaviour.keep_distance + _RETREAT_BEYOND)
        self.range += self._controller.width / 2

    def standing_distance(self, target: Target) -> float:
        """How far to the side of the target its middle should be. Nearer, if that is no use."""
        touching = (self._controller.width + target.box[2] - target.box[0]) / 2
        usual = touching + min(self._shortest * _STANDING_REACH, 0.5)
        no_use = not self._in_reach and abs(target.x - self._body.x) < usual + 0.3
        return 0.0 if self._touches or no_use else usual

    def busy(self, tick: int) -> Reason:
        """Why it stands still during its attack."""
        attack = self._timer.current
        if tick <= self._timer.strike_at:
            return reasons.WINDING_UP, attack.settings.windup, *_ending(attack)
        return reasons.RECOVERING, attack.settings.recovery, *_ending(attack)

    def cooling(self, tick: int) -> Reason | None:
        """Why it waits, if its last attack has not cooled down."""
        attack = self._timer.current
        if self._timer.is_cool(attack.name, tick):
            return None
        return reasons.COOLING, attack.settings.cooldown, *_ending(attack)

    def engage(self, target: Target) -> Choice | None:
        """Attack, turn, hold or back away. None means that it should come closer."""
        tick, dx = self._situation.tick, target.x - self._body.x
        distances = {it: self.distance_in_reach(it, target) for it in self._attacks}
        in_reach = {it: distance for it, distance in distances.items() if distance is not None}
        self._in_reach = bool(in_reach)
        if not in_reach:
            return None
        hindrances = {it: self._hindrance(it, in_reach[it], dx, tick) for it in in_reach}
        ready = [it for it, hindrance in hindrances.items() if hindrance is None]
        if not ready:
            attack, hindrance = next(iter(hindrances.items()))
            assert hindrance is not None
            return self._bide(dx, in_reach[attack], hindrance)
        cap = self._behaviour.max_attackers
        if 0 < cap <= self._situation.attackers[self._awareness.target_id or ""]:
            return self._bide(dx, in_reach[ready[0]], (reasons.WAITING_TURN, cap))
        attack = self._choose(ready)
        turn = self.turn() if dx * self._body.facing < 0 else NONE
        reason = reasons.ATTACKING, in_reach[attack], attack.settings.reach
        return attack.button | turn, reason + self._naming(attack)

    def _naming(self, attack: Attack) -> tuple[str, ...]:
        """The end of a reason that names the target and then the attack."""
        who, ending = self._awareness.who, _ending(attack)
        return (who or ("",)) + ending if ending else who

    def _choose(self, attacks: list[Attack]) -> Attack:
        if len(attacks) == 1:
            return attacks[0]
        weights = [attack.settings.weight for attack in attacks]
        return self._navigator.rng.choices(attacks, weights)[0]

    def _hindrance(self, attack: Attack, distance: float, dx: float, tick: int) -> Reason | None:
        """Why an attack that would reach is not to be pressed now."""
        settings = attack.settings
        if distance < settings.min_reach:
            return reasons.TOO_NEAR, distance, settings.min_reach, *self._naming(attack)
        if not self._timer.is_ready(attack.name, tick) or self._timer.held & attack.button:
            return reasons.COOLING, settings.cooldown, *_ending(attack)
        if settings.kind == "summon" and self._me.summoned_alive(settings.summons) >= settings.most:
            return reasons.ENOUGH_SUMMONED, settings.most, *_ending(attack)
        if settings.lunge and not self._has_floor(1 if dx > 0 else -1, settings.lunge):
            return reasons.NO_LUNGE, settings.lunge, *_ending(attack)
        return None

    def turn(self) -> Buttons:
        """A tap that turns it round, unless even that small step is unsafe."""
        back = -self._body.facing
        return towards(back) | WALK if self._navigator.may_turn(back) else NONE

    def distance_in_reach(self, attack: Attack, target: Target) -> float | None:
        """How far the target is from its front, if a strike now would land."""
        own, settings = self._controller.box(self._body), attack.settings
        across, upward = gap_between(own, target.box)
        if settings.kind == "melee":
            if across > settings.reach * _SURE_REACH - _GRAZE or upward > -_GRAZE:
                return None
            return max(across, 0) if exposed(self._probe.terrain, own, target.box) else None
        distance = math.hypot(max(across, 0), max(upward, 0))
        if distance > settings.reach:
            return None
        return distance if settings.kind == "summon" or self._has_shot(attack, target) else None

    def _has_shot(self, attack: Attack, target: Target) -> bool:
        x, y = self._body.x, self._body.y + self._controller.height / 2
        mark = middle_of(target.box)
        if attack.settings.aim == "ahead":
            is_level = target.box[1] <= y <= target.box[3]
            return is_level and not self._probe.cast("aim", x, y, target.x, y)
        if not attack.settings.gravity:
            return not self._probe.cast("aim", x, y, target.x, mark[1])
        tick = self._situation.tick
        tried_at, is_clear = self._lobs.get(attack.name, (-_LOB_CHECK, False))
        if tick >= tried_at + _LOB_CHECK:
            is_clear = clear_lob(self._probe.terrain, (x, y), mark, attack.settings) is not None
            self._lobs[attack.name] = tick, is_clear
        return is_clear

    def _bide(self, dx: float, distance: float, reason: Reason) -> Choice | None:
        """Between attacks it keeps its distance. A melee fighter makes room for others."""
        if retreat := self._retreat(dx, distance):
            return retreat
        if not self.keeps_away and reason[0] != reasons.WAITING_TURN:
            return None
        return self.turn() if dx * self._body.facing < -0.25 else NONE, reason

    def _retreat(self, dx: float, distance: float) -> Choice | None:
        keep = self._behaviour.keep_distance
        wanted = min(keep + _RETREAT_BEYOND * self._retreating, self._longest * _SURE_REACH)
        self._retreating = keep > 0 and distance < wanted
        if not self._retreating:
            return None
        away = -1 if dx > 0 else 1
        if not self.is_safe(away):
            return NONE, (reasons.CORNERED,)
        return towards(away), (reasons.BACKING_OFF, distance, keep, *self._awareness.who)

    def is_safe(self, direction: int) -> bool:
        """Whether it can run that way for a tick, and still stop."""
        if not self._navigator.may_stray(direction) or feel_wall(self._probe, direction):
            return False
        controller = self._controller
        speed = min(max(0.0, self._body.vx * direction) + controller.grip, controller.run_speed)
        return self._has_floor(direction, speed)

    def _has_floor(self, direction: int, speed: float) -> bool:
        slide = self._controller.stopping_distance(speed) + speed * TICK
        return self._controller.flying or feel_gap(self._probe, direction, slide) == "floor"
