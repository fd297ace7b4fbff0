"""Which attack to press and when, and how near to stand."""

import math
from typing import Final

from platformer import reasons
from platformer.brain.knowledge.awareness import Awareness
from platformer.brain.knowledge.situation import Situation
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.settings.loadout import Loadout
from platformer.brain.skills.footwork import RETREAT_BEYOND, Choice, Footwork
from platformer.character.buttons import NONE, Buttons
from platformer.character.combat import (
    LONE,
    Attack,
    beam_ends,
    exposed,
    fanned,
    in_blast,
    muzzle_of,
)
from platformer.character.projectile import Projectile, clear_launch
from platformer.navigation.navigator import Navigator
from platformer.physics.geometry import distance_between, entry, gap_between, middle_of, nearest_in
from platformer.reasons import Reason
from platformer.sensors.notes import Ray
from platformer.sensors.target import Target
from platformer.units import Box, Point

_SURE_REACH: Final = 0.9  # it attacks within this share of its reach
_STANDING_REACH: Final = 0.4  # it walks on to this share, so that a small step does not spoil it
_GRAZE: Final = 0.02  # tiles; a smaller overlap is not worth a swing
_RECHECK: Final = 6  # ticks between looks along an arc or a lunge, which are costly
_LOB_WORK: Final = 16  # of the planning budget, for the rays of one such look
_TRIAL_STEP: Final = 0.1  # seconds in each step of a shot that it only imagines
_TRIAL_STEPS: Final = 30  # of one such shot
_TRIAL_SHOTS: Final = 5  # shots of a fan that it tries
_FROM_AFAR: Final = ("ranged", "summon", "beam", "none")  # the kinds that gain nothing by closing


def key_of(attack: Attack) -> str:
    """Where its settings are in an archetype, for a reason to name."""
    return LONE if attack.name == LONE else f"attacks.{attack.name}"


class Fighter:
    """Chooses among the attacks of one loadout, or among those of them that are named `only`."""

    __slots__ = (
        "_attacks", "_awareness", "_behaviour", "_body", "_controller", "_least", "_lobs",
        "_lunge_retry_at", "_me", "_navigator", "_probe", "_shortest", "_situation", "_terrain",
        "_timer", "_touches", "close_attack", "footwork", "in_reach", "is_shot_blocked",
        "is_unarmed", "keeps_away", "longest", "range",
    )  # fmt: skip

    def __init__(
        self,
        me: ActorView,
        navigator: Navigator,
        loadout: Loadout,
        situation: Situation,
        awareness: Awareness,
        only: tuple[str, ...],
    ) -> None:
        self._me, self._timer, self._body = me, me.attack, me.body
        self._navigator, self._probe = navigator, navigator.probe
        self._controller = navigator.controller
        self._terrain = self._controller.whole_terrain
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
        self._shortest, self.longest = min(reaches), max(reaches)
        # With no swing and no touch, it has no reason to come nearer than it can shoot from.
        self.keeps_away = bool(usable) and all(it.settings.kind in _FROM_AFAR for it in usable)
        self._least = min([it.settings.min_reach for it in usable], default=0.0)
        self.is_unarmed = not usable
        # What it would jump with, to strike a target overhead.
        self.close_attack = next(
            (it for it in usable if it.settings.kind in ("melee", "contact")), None
        )
        self.footwork = Footwork(navigator, self._behaviour)
        self.is_shot_blocked = False  # by terrain, as of the last `engage`
        self.in_reach = False  # whether any attack would reach, as of the last `engage`
        self._lunge_retry_at = 0
        self._lobs: dict[str, tuple[int, bool]] = {}  # when each was tried, and if it was clear
        # With its target further than this from its middle, `engage` has nothing to decide.
        self.range = max(self.longest, self._behaviour.keep_distance + 2 * RETREAT_BEYOND)
        self.range += self._controller.width / 2

    def standing_distance(self, target: Target) -> float:
        """How far to the side of the target its middle should be. It is 0 if that is no use."""
        touching = (self._controller.width + target.box[2] - target.box[0]) / 2
        usual = touching + min(self._shortest * _STANDING_REACH, 0.5)
        no_use = not self.in_reach and abs(target.x - self._body.x) < usual + 0.3
        return 0.0 if self._touches or no_use else usual

    def busy(self, tick: int) -> Reason:
        """Why it stands still during its attack."""
        attack = self._timer.current
        if tick <= self._timer.strike_at:
            return reasons.WINDING_UP, attack.settings.windup, key_of(attack)
        return reasons.RECOVERING, attack.settings.recovery, key_of(attack)

    def cooling(self, tick: int) -> Reason | None:
        """Why it waits, if its last attack has not cooled down."""
        attack = self._timer.current
        if self._timer.is_cool(attack.name, tick):
            return None
        return reasons.COOLING, attack.settings.cooldown, key_of(attack)

    def engage(self, target: Target) -> Choice | None:
        """Attack, turn, hold or back away. None means that it should come closer."""
        tick, dx = self._situation.tick, target.x - self._body.x
        self.is_shot_blocked = False
        ready: list[tuple[Attack, float]] = []
        hindered: tuple[float, Reason] | None = None
        for attack in self._attacks:
            distance = self.distance_in_reach(attack, target)
            if distance is None:
                continue
            hindrance = self._hindrance(attack, distance, dx, tick)
            if hindrance is None:
                ready.append((attack, distance))
            elif hindered is None or hindered[1][0] == reasons.TOO_NEAR:
                hindered = distance, hindrance
        self.in_reach = bool(ready or hindered)
        if not ready:
            return self._bide(target, *hindered) if hindered else self._out_of_reach(target, tick)
        cap = self._behaviour.max_attackers
        if 0 < cap <= self._situation.attackers.get(self._awareness.target_id or "", 0):
            return self._bide(target, ready[0][1], (reasons.WAITING_TURN, cap))
        attack, distance = self._choose(ready)
        turn = self.turn() if dx * self._body.facing < 0 else NONE
        reason = reasons.ATTACKING, distance, attack.settings.reach
        return attack.button | turn, reason + self._naming(attack)

    def _naming(self, attack: Attack) -> tuple[str, ...]:
        """The end of a reason that names the target and then the attack."""
        return self._awareness.who, key_of(attack)

    def _choose(self, attacks: list[tuple[Attack, float]]) -> tuple[Attack, float]:
        if len(attacks) == 1:
            return attacks[0]
        weights = [attack.settings.weight for attack, _ in attacks]
        return self._navigator.rng.choices(attacks, weights)[0]

    def _hindrance(self, attack: Attack, distance: float, dx: float, tick: int) -> Reason | None:
        """Why an attack that would reach is not to be pressed now."""
        settings = attack.settings
        if distance < settings.min_reach:
            return reasons.TOO_NEAR, distance, settings.min_reach, *self._naming(attack)
        if not self._timer.is_ready(attack.name, tick) or self._timer.held & attack.button:
            return reasons.COOLING, settings.cooldown, key_of(attack)
        if settings.kind == "summon" and self._me.summoned_alive(settings.summons) >= settings.most:
            return reasons.ENOUGH_SUMMONED, settings.most, key_of(attack)
        if settings.lunge and not self._may_lunge(1 if dx > 0 else -1, settings.lunge, tick):
            return reasons.NO_LUNGE, settings.lunge, key_of(attack)
        return None

    def _may_lunge(self, direction: int, speed: float, tick: int) -> bool:
        """A lunge that it has found unsafe is not rehearsed again on every tick."""
        if tick < self._lunge_retry_at:
            return False
        is_safe = self.footwork.may_lunge(direction, speed, tick)
        self._lunge_retry_at = 0 if is_safe else tick + _RECHECK
        return is_safe

    def turn(self) -> Buttons:
        return self.footwork.turn()

    def distance_in_reach(self, attack: Attack, target: Target) -> float | None:
        """How far the target is from its front, if a strike now would land."""
        own, settings = self._controller.box(self._body), attack.settings
        if settings.kind == "melee":
            across, upward = gap_between(own, target.box)
            if across > settings.reach * _SURE_REACH - _GRAZE or upward > -_GRAZE:
                return None
            return max(across, 0) if exposed(self._terrain, own, target.box) else None
        distance = distance_between(own, target.box)
        if settings.kind == "blast":
            centre, radius = muzzle_of(own, settings), settings.reach * _SURE_REACH
            return distance if in_blast(self._terrain, centre, radius, target.box) else None
        if distance > settings.reach:
            return None
        if settings.kind == "beam":
            return distance if self._has_beam(attack, own, target) else None
        if settings.kind != "ranged":
            return distance
        muzzle = muzzle_of(own, settings)
        if 0 < settings.range < math.dist(muzzle, nearest_in(target.box, muzzle)):
            return None
        self.is_shot_blocked = not self._has_shot(attack, muzzle, target)
        return None if self.is_shot_blocked else distance

    def _has_beam(self, attack: Attack, own: Box, target: Target) -> bool:
        settings = attack.settings
        start, mark = muzzle_of(own, settings), middle_of(target.box)
        self.is_shot_blocked = self._is_walled_off(start, mark)
        if settings.aim == "target":
            length = settings.reach + self._controller.width / 2
            is_near = entry(target.box, start, mark) * math.dist(start, mark) <= length
            return is_near and not self.is_shot_blocked
        ahead = math.copysign(1.0, mark[0] - start[0]), 0.0
        ends = beam_ends(self._terrain, settings, start, ahead, self._controller.width / 2)
        return any(entry(target.box, start, it, settings.projectile_size) <= 1 for it in ends)

    def _has_shot(self, attack: Attack, muzzle: Point, target: Target) -> bool:
        settings, mark = attack.settings, (target.x, middle_of(target.box)[1])
        curves = settings.gravity or settings.homing or settings.bounces or settings.angle
        curves = curves or settings.through_walls  # which only a trial flight knows about
        if not curves and settings.aim == "ahead":
            half = settings.projectile_size / 2
            is_level = target.box[1] - half <= muzzle[1] <= target.box[3] + half
            return is_level and not self._is_walled_off(muzzle, (target.x, muzzle[1]))
        if not curves:
            return not self._is_walled_off(muzzle, mark)
        tick = self._situation.tick
        tried_at, is_clear = self._lobs.get(attack.name, (-_RECHECK, False))
        if tick >= tried_at + _RECHECK:
            if settings.aim == "target":
                is_clear = clear_launch(self._terrain, settings, muzzle, mark) is not None
                self._navigator.planning.work_left -= _LOB_WORK
            else:
                is_clear = self._would_hit(attack, muzzle, target)
            self._lobs[attack.name] = tick, is_clear
        return is_clear

    def _would_hit(self, attack: Attack, muzzle: Point, target: Target) -> bool:
        """Whether a curving shot, sent straight ahead, would meet a target who stood still."""
        settings, planning = attack.settings, self._navigator.planning
        fan = fanned(settings, (math.copysign(settings.projectile_speed, target.x - muzzle[0]), 0))
        for velocity in fan[:: math.ceil(len(fan) / _TRIAL_SHOTS)]:
            shot = Projectile(settings, muzzle, velocity)
            for _ in range(_TRIAL_STEPS):
                start = shot.x, shot.y
                shot.step(self._terrain, target.box, seconds=_TRIAL_STEP)
                planning.work_left -= 1
                if entry(target.box, start, (shot.x, shot.y), settings.projectile_size) <= 1:
                    return True
                if shot.spent or shot.returning:
                    break
        return False

    def _is_walled_off(self, start: Point, end: Point) -> bool:
        """A ghost's probe feels no terrain, but its shots do, so this casts a ray of its own."""
        hit, notes = self._terrain.ray(*start, *end), self._probe.notes
        if notes is not None:
            notes.rays.append(Ray("aim", *start, *(hit[:2] if hit else end), hit is not None))
        return hit is not None

    def _out_of_reach(self, target: Target, tick: int) -> Choice | None:
        """One who strikes and then keeps its distance stays away until it can strike again."""
        cooling = self.cooling(tick) if self._behaviour.keep_distance else None
        if self.keeps_away or cooling is None:
            self.footwork.lose_shot((target.x, target.y))
            return None
        if any(self._timer.is_cool(it.name, tick) for it in self._attacks):
            return None
        return self._bide(
            target, distance_between(self._controller.box(self._body), target.box), cooling
        )

    def _bide(self, target: Target, distance: float, reason: Reason) -> Choice | None:
        """Between attacks it keeps its distance. A melee fighter makes room for others."""
        keep, footwork = self._behaviour.keep_distance, self.footwork
        if not (
            self.keeps_away
            or keep
            or self._least
            or reason[0] in (reasons.WAITING_TURN, reasons.NO_LUNGE)
        ):
            return None
        is_too_near = reason[0] == reasons.TOO_NEAR or (footwork.retreating and not keep)
        wanted = max(keep, self._least if is_too_near else 0)
        stays_in_reach = self.keeps_away or reason[0] != reasons.COOLING
        furthest = self.longest * _SURE_REACH if stays_in_reach else math.inf
        buttons = footwork.retreat((target.x, target.y), distance, wanted, furthest)
        if buttons == NONE:
            return NONE, (reasons.CORNERED,)
        if buttons is not None:
            backing = reasons.BACKING_OFF, distance, keep, self._awareness.who
            return buttons, backing if wanted == keep else reason
        return footwork.hold(target.x - self._body.x, self._situation.tick, reason)
