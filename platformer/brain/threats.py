"""What is about to hurt a character: wind-ups, shots, and bodies that hurt to touch."""

from typing import Final, NamedTuple

from platformer.brain.teams import Presence
from platformer.brain.view import View
from platformer.character.buttons import JUMP, LEFT, RIGHT, WALK
from platformer.character.combat import middle_of, scan_box
from platformer.physics.geometry import overlap
from platformer.units import TICK, Box, ticks

FORESIGHT: Final = ticks(0.4)  # how far ahead it minds a danger
_NEAR: Final = 12.0  # tiles; it looks no further for one
_MOST: Final = 8  # dangers that it keeps in mind
_MARGIN: Final = 0.15  # tiles that it wants to be missed by
_POINT_BLANK: Final = 3.5  # tiles; a shot from so near is too quick to dodge once it is fired
_FOR_EVER: Final = 1 << 60  # a tick


class Threat(NamedTuple):
    """A box that hurts from one tick to another, and how it moves from the present tick."""

    what: str  # for a reason
    box: Box
    first: int
    last: int
    vx: float = 0.0
    vy: float = 0.0
    gravity: float = 0.0
    body_of: str = ""  # the actor's id, if it is one who hurts to touch


class Threats:
    """Those that a character has had time to notice, as things stand before this tick's step."""

    def __init__(self, view: View) -> None:
        self._now, self._terrain = view.tick - 1, view.probe.terrain
        body, team, noticed = view.body, view.me.team, view.tick - view.awareness.delay
        found: list[Threat] = []
        for distance, it in view.situation.teams.nearest_opponents(team, body.x, body.y)[:_MOST]:
            if distance < _NEAR:
                found += _posed_by(it, view.tick, noticed)
        for shot in view.situation.shots:
            is_near = abs(shot.x - body.x) < _NEAR and abs(shot.y - body.y) < _NEAR
            if is_near and shot.team != team and shot.fired_at < noticed:
                point = shot.x, shot.y, shot.x, shot.y
                found.append(Threat("a shot", point, 0, _FOR_EVER, shot.vx, shot.vy, shot.gravity))
        found.sort(key=lambda it: abs(it.box[0] - body.x) + abs(it.box[1] - body.y))
        self.all = found[:_MOST]

    def hitting(self, box: Box, tick: int) -> Threat | None:
        """The one that would hurt a body there, then."""
        seconds = (tick - self._now) * TICK
        for it in self.all:
            if it.first <= tick <= it.last:
                dx, dy = it.vx * seconds, (it.vy - it.gravity * seconds / 2) * seconds
                left, bottom, right, top = it.box
                there = left + dx, bottom + dy, right + dx, top + dy
                grown = box[0] - _MARGIN, box[1] - _MARGIN, box[2] + _MARGIN, box[3] + _MARGIN
                if overlap(there, grown) and self._can_get(it, there):
                    return it
        return None

    def _can_get(self, threat: Threat, there: Box) -> bool:
        """Whether no wall is in its way. One that arcs may come over."""
        (x0, y0), (x1, y1) = middle_of(threat.box), middle_of(there)
        return threat.gravity != 0 or threat.box == there or self._terrain.clear(x0, y0, x1, y1)


def _posed_by(it: Presence, tick: int, noticed: int) -> list[Threat]:
    timer, body, threats = it.attack, it.body, []
    attack = timer.current.settings
    if attack.kind != "summon" and timer.pressed_at < noticed and tick <= timer.strike_at:
        scan = scan_box(
            it.box, body.facing, attack.reach if attack.kind == "melee" else _POINT_BLANK
        )
        threats.append(Threat(f"{it.id}'s attack", scan, timer.strike_at, timer.strike_at))
    if timer.moveset.touch is not None:
        flies, stunned = it.controller.flying, it.stunned_until + 1
        gravity = 0.0 if flies or body.ground is not None else it.controller.gravity
        vy = body.vy if flies or gravity else 0.0
        threats.append(Threat(it.id, it.box, stunned, _FOR_EVER, body.vx, vy, gravity, it.id))
    return threats


def threats_to(view: View) -> Threats:
    threats: Threats = view.once_a_tick("threats", Threats)
    return threats


def next_hit(view: View) -> Threat | None:
    """What will hit it soon if it keeps its buttons. Its reaction time comes off its foresight."""
    threats = threats_to(view)
    if not threats.all:
        return None
    controller, ghost = view.controller, view.body.copy()
    buttons = view.me.buttons & (LEFT | RIGHT | JUMP | WALK)
    foresight = max(FORESIGHT // 2, FORESIGHT - view.awareness.delay)
    view.navigator.planning.work_left -= foresight
    for tick in range(view.tick, view.tick + foresight):
        controller.step(ghost, buttons, tick)
        if threat := threats.hitting(controller.box(ghost), tick):
            return threat
    return None
