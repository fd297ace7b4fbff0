"""What is about to hurt a character. It foresees each attack by the code that carries it out."""

import math
from typing import Final

from platformer.brain.knowledge.situation import ShotView
from platformer.brain.knowledge.teams import ActorView
from platformer.brain.view import View
from platformer.character.buttons import JUMP, LEFT, RIGHT, WALK
from platformer.character.combat import beam_ends, fanned, in_blast, muzzle_of, scan_box
from platformer.character.projectile import Projectile, straight
from platformer.character.settings import AttackSettings
from platformer.physics.geometry import distance_between, entry, middle_of, nearest_in, overlap
from platformer.sensors.target import Windup
from platformer.units import TICK, Box, Point, ticks

FORESIGHT: Final = ticks(0.4)  # how far ahead it minds a danger
_BLAST_FORESIGHT: Final = ticks(0.9)  # since it takes longer to run out of a circle
_NEAR: Final = 12.0  # tiles; it looks no further for a danger, unless that is quick or a beam
_MOST: Final = 8  # dangers that it keeps in mind
_MARGIN: Final = 0.15  # tiles that it wants to be missed by
_POINT_BLANK: Final = 3.5  # tiles; a shot from so near is too quick to dodge once it is fired
_FOR_EVER: Final = 1 << 60  # a tick


class Threat:
    """Something that can hurt from tick `first` to tick `last`."""

    def __init__(self, what: str, at: Point, first: int, last: int) -> None:
        self.what = what  # for a reason
        self.at = at
        self.first, self.last = first, last
        self.body_of = ""  # the actor's id, if it is one who hurts to touch
        self.foresight = 0  # ticks ahead that it is minded, if that is more than usual

    @property
    def is_brief(self) -> bool:
        """Whether it can hurt in just one tick, as a swing can, unlike a shot or a body."""
        return self.first == self.last

    def begin(self) -> None:
        """A rehearsal starts. Forget whatever depended on the path of the last one."""

    def hits(self, view: View, box: Box, tick: int) -> bool:
        """Whether it would hurt a body there, then. A rehearsal asks of each tick in turn."""
        raise NotImplementedError


class _Swing(Threat):
    def __init__(self, it: ActorView, reach: float) -> None:
        self._scan = scan_box(it.box, it.body.facing, reach)
        strike = it.attack.strike_at
        super().__init__(f"{it.id}'s attack", (self._scan[0], self._scan[1]), strike, strike)

    def hits(self, view: View, box: Box, tick: int) -> bool:
        return tick == self.last and overlap(self._scan, box)


class _Blast(Threat):
    def __init__(self, it: ActorView) -> None:
        strike = it.attack.strike_at
        super().__init__(f"{it.id}'s blast", _muzzle(it), strike, strike)
        self._radius, self.foresight = it.attack.current.settings.reach, _BLAST_FORESIGHT

    def hits(self, view: View, box: Box, tick: int) -> bool:
        terrain = view.controller.whole_terrain
        return tick == self.last and in_blast(terrain, self.at, self._radius, box)


class _Beam(Threat):
    """Until its lock, it is taken to follow the one who foresees it."""

    def __init__(self, it: ActorView) -> None:
        timer = it.attack
        super().__init__(f"{it.id}'s beam", _muzzle(it), timer.strike_at, timer.strike_at)
        self._attack, self._beyond = timer.current.settings, it.controller.width / 2
        self._locks_at = timer.locks_at if self._attack.aim == "target" else -1
        self._facing = it.body.facing
        self._aim = self._aim_now = timer.aim or (float(self._facing), 0.0)

    def begin(self) -> None:
        self._aim = self._aim_now

    def hits(self, view: View, box: Box, tick: int) -> bool:
        if tick == self._locks_at and (middle_of(box)[0] - self.at[0]) * self._facing >= 0:
            self._aim = straight(self.at, middle_of(box), 1.0)
        if tick != self.last:
            return False
        return _in_beam(view, self._attack, self.at, self._aim, self._beyond, box)


class _Touch(Threat):
    """A body that hurts to touch, taken to go on as it is going."""

    def __init__(self, it: ActorView) -> None:
        body, flies = it.body, it.controller.flying
        super().__init__(it.id, (it.box[0], it.box[1]), it.stunned_until + 1, _FOR_EVER)
        self.body_of, self._box = it.id, it.box
        falls = not flies and body.ground is None and body.hold is None
        self._gravity = it.controller.gravity if falls else 0.0
        self._velocity = body.vx, body.vy if body.ground is None else 0.0
        self._passes_walls = falls or it.controller.movement.ghost  # a leaper may come over one

    def hits(self, view: View, box: Box, tick: int) -> bool:
        if tick < self.first:
            return False
        seconds, (vx, vy) = (tick - view.tick + 1) * TICK, self._velocity
        dx, dy = vx * seconds, (vy - self._gravity * seconds / 2) * seconds
        left, bottom, right, top = self._box
        there = left + dx, bottom + dy, right + dx, top + dy
        if not overlap(there, box):
            return False
        if self._passes_walls or there == self._box:
            return True
        return view.controller.whole_terrain.clear(*middle_of(self._box), *middle_of(there))


class _Shot(Threat):
    """A copy of a shot, which is flown only as far as a rehearsal could have met it."""

    def __init__(self, shot: Projectile, first: int, target: str, owner: Box | None) -> None:
        super().__init__("a shot", (shot.x, shot.y), first, _FOR_EVER)
        self._fired, self._target, self._owner = shot, target, owner
        self._speed = max(math.hypot(shot.vx, shot.vy), shot.settings.projectile_speed)
        self._shot, self._path = shot.copy(), [self.at]

    def begin(self) -> None:
        if self._fired.settings.homing:  # any other flies the same way in every rehearsal
            self._shot, self._path = self._fired.copy(), [self.at]

    def hits(self, view: View, box: Box, tick: int) -> bool:
        shot, path, steps = self._shot, self._path, tick - self.first + 1
        seconds, size = steps * TICK, shot.settings.projectile_size
        furthest = (self._speed + shot.settings.gravity * seconds) * seconds + size
        is_far = math.dist(self.at, nearest_in(box, self.at)) > furthest
        if steps < 1 or (is_far and not shot.settings.homing):
            return False
        while len(path) <= steps and not shot.spent:
            target = box if self._target == view.me.id else _box_of(view, self._target)
            shot.step(view.controller.whole_terrain, target, self._owner)
            view.navigator.planning.work_left -= 1
            path.append((shot.x, shot.y))
        return steps < len(path) and entry(box, path[steps - 1], path[steps], size) <= 1


def _muzzle(it: ActorView) -> Point:
    return muzzle_of(it.box, it.attack.current.settings)


def _box_of(view: View, id: str) -> Box | None:
    actor = view.situation.teams.by_id.get(id)
    return None if actor is None else actor.box


def _in_beam(
    view: View, attack: AttackSettings, start: Point, aim: Point, beyond: float, box: Box
) -> bool:
    ends = beam_ends(view.controller.whole_terrain, attack, start, aim, beyond)
    return any(entry(box, start, end, attack.projectile_size) <= 1 for end in ends)


def _noticed_threats(view: View) -> list[Threat]:
    """The nearest threats that it has had time to notice, before this tick's step."""
    me, x, y, teams = view.me, view.body.x, view.body.y, view.situation.teams
    if me.defence.invulnerable or me.defence.ignored:
        return []
    noticed, found = view.tick - view.awareness.delay, []
    for distance, it in teams.nearest_opponents(me.team, x, y)[:_MOST]:
        if distance < _NEAR or it.attack.current.settings.kind in ("beam", "blast"):
            found += _posed_by(view, it, noticed)
    allies = teams.members_between(me.team, x - _NEAR, x + _NEAR)
    for it in [it for it in allies if it is not me and _hurts_allies(it, view.tick)][:_MOST]:
        found += _posed_by(view, it, noticed)
    shots = [it for it in view.situation.shots if it.fired_at < noticed and _minds(view, it)]
    shots.sort(key=lambda it: abs(it.x - x) + abs(it.y - y))
    for shot in shots[:_MOST]:
        found.append(_Shot(shot.copy(), view.tick, shot.target, _box_of(view, shot.owner)))
    found.sort(key=lambda it: abs(it.at[0] - x) + abs(it.at[1] - y))
    return found[:_MOST]


def _hurts_allies(it: ActorView, tick: int) -> bool:
    timer = it.attack
    attack = timer.current if tick <= timer.strike_at else timer.moveset.touch
    return attack is not None and attack.settings.hurts == "everyone"


def _is_harmful(attack: AttackSettings) -> bool:
    return attack.kind not in ("summon", "none") and bool(attack.damage or attack.knockback)


def _minds(view: View, shot: ShotView) -> bool:
    attack, me = shot.settings, view.me
    near = max(_NEAR, attack.projectile_speed * FORESIGHT * TICK)
    if abs(shot.x - me.body.x) >= near or abs(shot.y - me.body.y) >= near:
        return False
    is_hostile = shot.team != me.team or (attack.hurts == "everyone" and shot.owner != me.id)
    return is_hostile and _is_harmful(attack)


def _posed_by(view: View, it: ActorView, noticed: int) -> list[Threat]:
    timer, attack = it.attack, it.attack.current.settings
    threats: list[Threat] = []
    if timer.pressed_at < noticed and view.tick <= timer.strike_at and _is_harmful(attack):
        if attack.kind == "blast":
            threats.append(_Blast(it))
        elif attack.kind == "beam":
            threats.append(_Beam(it))
        elif attack.kind == "ranged" and timer.aim is not None:  # so its aim is locked
            for velocity in fanned(attack, timer.aim)[:_MOST]:
                shot = Projectile(attack, _muzzle(it), velocity)
                threats.append(_Shot(shot, timer.strike_at, view.me.id, it.box))
        else:
            threats.append(_Swing(it, attack.reach if attack.kind == "melee" else _POINT_BLANK))
    touch = timer.moveset.touch
    if touch is not None and _is_harmful(touch.settings):
        threats.append(_Touch(it))
    return threats


class Forecast:
    """This tick's threats, set against one rehearsal of where the body will go."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.threats: list[Threat] = view.once_a_tick("threats", _noticed_threats)
        for threat in self.threats:
            threat.begin()

    def hitting(self, box: Box, tick: int) -> Threat | None:
        """The one that would hurt a body there, then. Ask of each tick in turn."""
        grown = box[0] - _MARGIN, box[1] - _MARGIN, box[2] + _MARGIN, box[3] + _MARGIN
        for threat in self.threats:
            if threat.hits(self._view, grown, tick):
                return threat
        return None


def next_hit(view: View) -> Threat | None:
    """What will hit it soon if it keeps its buttons. Its reaction time comes off its foresight."""
    forecast = Forecast(view)
    if not forecast.threats:
        return None
    controller, rehearsed = view.controller, view.body.copy()
    buttons = view.me.buttons & (LEFT | RIGHT | JUMP | WALK)
    usual = max(FORESIGHT // 2, FORESIGHT - view.awareness.delay)
    furthest = max(usual, *[it.foresight for it in forecast.threats])
    view.navigator.planning.work_left -= furthest
    for ahead in range(furthest):
        controller.step(rehearsed, buttons, view.tick + ahead)
        threat = forecast.hitting(controller.box(rehearsed), view.tick + ahead)
        if threat is not None and ahead < max(usual, threat.foresight):
            return threat
    return None


def would_reach(view: View, windup: Windup, attacker: Box) -> bool:
    """Whether an attack, struck from there, would reach it where it stands."""
    attack, box, muzzle = windup.attack, view.me.box, muzzle_of(attacker, windup.attack)
    if attack.kind == "melee":
        return overlap(scan_box(attacker, windup.facing, attack.reach), box)
    if attack.kind == "blast":
        return in_blast(view.controller.whole_terrain, muzzle, attack.reach, box)
    if attack.kind == "beam" and windup.aim is not None:
        return _in_beam(view, attack, muzzle, windup.aim, attacker[2] - muzzle[0], box)
    is_ahead = (view.body.x - muzzle[0]) * windup.facing >= 0
    return attack.kind == "ranged" and is_ahead and distance_between(attacker, box) <= attack.reach
