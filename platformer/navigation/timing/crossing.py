"""Moves whose moment matters. Waiting, boarding, riding and leaving are rehearsed as one."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.character.body import BodyView
from platformer.character.buttons import NONE, Buttons
from platformer.character.controller import Controller
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.attempts import STRETCH, Attempt, MoveAttempt, WalkAttempt
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import Rehearsal, is_settled
from platformer.navigation.rehearsing.script import Script
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.steering import approach
from platformer.navigation.timing.boarding import Boarding
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe
from platformer.units import ticks

_LONGEST_WAIT: Final = ticks(120)
_LONGEST_STAY: Final = ticks(30)  # rehearsed, where a crossing ends somewhere that is not safe
_CYCLES_TO_LINE_UP: Final = 4  # of the slowest, where several platforms matter


def waiting_buttons(controller: Controller, body: BodyView, tick: int) -> Buttons:
    """A waiting body keeps still on fixed ground, and keeps to the middle of a moving platform."""
    platform = body.ground.obstacle.mover if body.ground else None
    if platform is None:
        return NONE
    offset = platform.centre(tick - 1)[0] - body.x
    return approach(controller, offset, body.vx, True) if abs(offset) > 0.3 else NONE


def wait_a_tick(so_far: Rehearsal) -> bool:
    """Rehearse one tick of waiting. Returns whether the ghost is still safe on its feet."""
    buttons = waiting_buttons(so_far.controller, so_far.ghost, so_far.tick)
    return so_far.press(buttons) and is_settled(so_far.ghost)


class Passage(NamedTuple):
    """The buttons of a whole crossing, with the wait before it."""

    script: Script  # from the tick at which the search began
    departure: int  # the first tick on which it does more than wait


class Crossing:
    """Some links to be taken one after the other, with nowhere safe to stop between them."""

    def __init__(self, graph: NavGraph, probe: Probe, legs: Sequence[Link]) -> None:
        self.graph, self.probe, self.legs = graph, probe, tuple(legs)
        self.earliest = 0  # the first tick at which it could set off, since thinking takes time

    def cycle(self, leg: int, body: BodyView) -> int:
        """The ticks in which the platforms near a leg go through all that they do."""
        movers = {it: None for link in self.legs[leg:] for it in (link.source, link.onto)}
        periods = [it.period for it in movers if isinstance(it, Mover)]
        if not periods:
            (x0, y0), (x1, y1) = (body.x, body.y), self.legs[leg].end
            box = min(x0, x1) - 2, min(y0, y1), max(x0, x1) + 2, max(y0, y1) + 4
            periods = [it.period for it in self.graph.controller.obstacles.within(box).movers]
        cycles = _CYCLES_TO_LINE_UP if len(periods) > 1 else 1
        return min(max(periods, default=1) * cycles + ticks(0.5), _LONGEST_WAIT)

    def attempts(self, leg: int, so_far: Rehearsal, vaulting: bool) -> list[Attempt]:
        """The guesses at a leg, from where and when a rehearsal has got to."""
        link, ballistics = self.legs[leg], self.graph.ballistics
        if link.kind == "walk":
            if vaulting:
                return [Vault(so_far.branch(), link, ballistics.highest.hold)]
            along = link.end[1] if isinstance(link.onto, Ladder) else link.end[0]
            return [WalkAttempt(so_far.branch(), along)]
        self.graph.planning.spend(6)
        if link.move:  # from where it stands, and then with its whole run-up
            tries = [(link.move, False), (link.move, True)]
        elif isinstance(link.source, Ladder) or isinstance(link.onto, Ladder):
            tries = []  # between a ladder and a platform it only improvises
        else:
            tries = [(move, False) for move in Boarding(so_far, link, ballistics).moves()]
        return [MoveAttempt(so_far.branch(), move, link.onto, runs_up) for move, runs_up in tries]


class Vault(Attempt):
    """Jump over a platform that no moment lets it walk past, or on to it and off its far side."""

    def __init__(self, rehearsal: Rehearsal, link: Link, hold: int) -> None:
        super().__init__(rehearsal)
        ghost, (x, y) = rehearsal.ghost, link.end
        self._link, self._way = link, 1 if x > ghost.x else -1
        jump = Move(ghost.x, ghost.x, self._way, 0.0, hold, x, 0.0, land=y)
        self._part: Attempt = MoveAttempt(rehearsal, jump, None)

    def advance(self) -> bool | None:
        works = self._part.advance()
        if not works or isinstance(self._part, WalkAttempt):
            return works
        rehearsal, way, (x, y) = self.rehearsal, self._way, self._link.end
        if not rehearsal.is_on(self._link.onto):
            speed = rehearsal.controller.run_speed
            step_off = Move(rehearsal.ghost.x, None, way, speed, 0, x + way, 0.0, land=y)
            self._part = MoveAttempt(rehearsal, step_off, self._link.onto)
        elif (x - rehearsal.ghost.x) * way > 0:
            self._part = WalkAttempt(rehearsal, x)
        else:
            return True
        return None


class GettingClear(Attempt):
    """Get clear of the platforms after the last leg, or show that staying among them is safe."""

    def __init__(self, rehearsal: Rehearsal, crossing: Crossing) -> None:
        super().__init__(rehearsal)
        self._crossing, last, ghost = crossing, crossing.legs[-1], rehearsal.ghost
        self._walk: WalkAttempt | None = None
        self._stay: Rehearsal | None = None  # a branch, which is no part of the crossing
        self._stay_until = 0
        place = last.onto
        if isinstance(place, Surface):
            slide = rehearsal.controller.stopping_distance(abs(ghost.vx))
            inside = (
                ghost.x if place.swept_at(ghost.x) else ghost.x + math.copysign(slide, ghost.vx)
            )
            if place.swept_at(inside):
                refuge = last.end[0] if last.kind == "walk" else place.refuge(inside, last.end[0])
                self._walk = WalkAttempt(rehearsal, refuge)
        elif isinstance(place, Mover) or place.swept:
            self._begin_stay()

    def _begin_stay(self) -> None:
        stay = self._stay = self.rehearsal.branch()
        cycle = self._crossing.cycle(len(self._crossing.legs) - 1, stay.ghost)
        self._stay_until = stay.tick + min(cycle, _LONGEST_STAY)

    def advance(self) -> bool | None:
        place, stay = self._crossing.legs[-1].onto, self._stay
        if stay is not None:
            is_safe = all(
                wait_a_tick(stay) for _ in range(min(STRETCH, self._stay_until - stay.tick))
            )
            self._crossing.graph.planning.spend(stay.bill())
            return None if is_safe and stay.tick < self._stay_until else is_safe
        if self._walk is None:
            return True
        arrived = self._walk.advance()
        if not arrived:
            return arrived
        if not self.rehearsal.is_on(place):
            return False
        if isinstance(place, Surface) and not place.swept_at(self.rehearsal.ghost.x):
            return True
        self._begin_stay()
        return None
