"""Moves whose moment matters. Waiting, boarding, riding and leaving are rehearsed as one."""

import math
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from platformer.character.body import BodyView
from platformer.character.buttons import NONE, Buttons
from platformer.character.controller import Controller
from platformer.navigation.boxes import grown
from platformer.navigation.planning import Thinking, Thought
from platformer.navigation.rehearsed.boarding import Boarding
from platformer.navigation.rehearsed.distance_field import DistanceField
from platformer.navigation.rehearsed.improviser import (
    Improvisation,
    Improviser,
    Judge,
    Verdict,
    straighten,
)
from platformer.navigation.rehearsed.ladder import Ladder
from platformer.navigation.rehearsed.links import Link
from platformer.navigation.rehearsed.move import Move
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.rehearsal import Rehearsal, is_settled
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.steering import approach
from platformer.physics.geometry import bounds
from platformer.physics.pieces import Mover
from platformer.sensors.probe import Probe
from platformer.units import ticks

_TRY_EVERY: Final = 5  # ticks
_SKIP_AFTER_DEAD_END: Final = 25  # ticks; boarding a moment later would end the same way
_LONGEST_WAIT: Final = ticks(120)
_LONGEST_STAY: Final = ticks(30)  # rehearsed, where a crossing ends somewhere that is not safe
_CYCLES_TO_LINE_UP: Final = 4  # of the slowest, where several platforms matter
_GUESSING_WORK: Final = 100_000
_HEAD_START: Final = 20_000  # work on guesses alone, whose moves look calmer
_TURN: Final = 75  # work for each of the two, after that
_IMPROVISING_WORK: Final = 60_000
_ROUND: Final = 3_000  # work, after which later moments to set off are added
_START_EVERY: Final = 12  # ticks
_LEAD: Final = 20  # ticks ahead, so that there is time to think
_LONGEST_AHEAD: Final = ticks(6)
_ELBOW_ROOM: Final = 6.0  # tiles round the legs


def stance(controller: Controller, body: BodyView, tick: int) -> Buttons:
    """How to wait: still on fixed ground, and in the middle of a moving platform."""
    platform = body.ground.obstacle.mover if body.ground else None
    if platform is None:
        return NONE
    offset = platform.centre(tick - 1)[0] - body.x
    return approach(controller, offset, body.vx, True) if abs(offset) > 0.3 else NONE


class Passage(NamedTuple):
    rehearsal: Rehearsal | None  # from the tick that the search began; None if there is no way
    departure: int  # the first tick on which it does more than wait
    failed: int  # the leg that no attempt got past


class Crossing(Judge):
    """A search for the moment to set off on each of some links, one after the other."""

    def __init__(
        self, graph: NavGraph, probe: Probe, legs: Sequence[Link], earliest: Callable[[], int]
    ) -> None:
        """`earliest` gives the first tick that is still worth trying, as thinking takes time."""
        self._ballistics, self._controller = graph.ballistics, graph.controller
        self._probe, self._legs, self._earliest = probe, legs, earliest
        self._furthest_leg = self._departure = 0
        self._obstacles = graph.survey.fixed.obstacles
        self._timed = True  # a platform comes near enough to matter
        self._vaults = False  # no moment lets it walk past, so it goes over the top

    def find(self, start: Rehearsal) -> Thinking[Passage]:
        guessing = Thought(self._guess(start))
        improvising = Thought(self._improvise(start))
        spent = 0
        while not (guessing.done and improvising.done):
            spent += (work := guessing.advance(_TURN))
            if guessing.answer is not None:
                return Passage(guessing.answer, self._departure, self._furthest_leg)
            if spent > _GUESSING_WORK:
                guessing.abandon()
            if guessing.done or spent > _HEAD_START:
                work += improvising.advance(_TURN)
            if improvising.answer is not None:
                return improvising.answer
            yield work
        return Passage(None, 0, self._furthest_leg)

    def _guess(self, start: Rehearsal) -> Thinking[Rehearsal | None]:
        guessed = start.branch()
        if (yield from self._cross(guessed, 0)):
            return guessed
        if self._legs[0].kind != "walk" or not isinstance(self._legs[0].onto, Surface):
            return None
        guessed, self._vaults = start.branch(), True
        return guessed if (yield from self._cross(guessed, 0)) else None

    def _improvise(self, start: Rehearsal) -> Thinking[Passage | None]:
        """Search the buttons, setting off at any of the moments to come."""
        distances, (x, y) = DistanceField(), self._legs[-1].end
        points = [start.points[0], *[it for leg in self._legs for it in (leg.begin, leg.end)]]
        box = grown(bounds(points), _ELBOW_ROOM)
        self._timed = bool(self._controller.obstacles.within(box).movers)
        yield from distances.flood(
            self._obstacles, [(0.0, (int(x), math.floor(y + 0.01)))], box, 1e3
        )
        improviser = Improviser(self, distances, self._probe, self._timed)
        waiting, ahead = start.branch(), min(self._cycle(0, start.ghost), _LONGEST_AHEAD)
        while improviser.work < _IMPROVISING_WORK:
            while waiting.tick < self._earliest() + _LEAD + ahead and self._wait(waiting):
                if waiting.tick % _START_EVERY == 0 and waiting.tick > self._earliest() + _LEAD:
                    improviser.start_from(waiting.branch())
                yield waiting.bill()
            if improviser.exhausted:
                break
            found = yield from improviser.search(improviser.work + _ROUND)
            if found is not None:
                passage = yield from self._play_in(start.branch(), found)
                if passage is not None:
                    return passage
                improviser.work += _ROUND
        return None

    def _play_in(self, so_far: Rehearsal, found: Improvisation) -> Thinking[Passage | None]:
        """The wait, the improvised buttons and the way to safety, as one rehearsal."""
        move = yield from straighten(found, self)
        departure = move.first_tick if self._timed else max(move.first_tick, self._earliest())
        while so_far.tick < departure and self._wait(so_far):
            yield so_far.bill()
        works = all(so_far.press(buttons) for buttons in move.buttons)
        works = works and so_far.is_on(self._legs[-1].onto)
        works = works and (yield from self._make_safe(so_far, self._legs[-1]))
        return Passage(so_far, departure, 0) if works else None

    def verdict(self, state: Improvisation) -> Verdict:
        last, rehearsal = self._legs[-1], state.now
        (x0, _), (x1, _) = last.begin, last.end
        short = last.kind == "walk" and (x1 - rehearsal.ghost.x) * (x1 - x0) > 0
        return "found" if not short and rehearsal.would_stop_on(last.onto) else "go on"

    def is_too_late(self, start: Rehearsal) -> bool:
        return self._timed and start.tick < self._earliest() + _LEAD // 2

    def _cross(self, so_far: Rehearsal, leg: int) -> Thinking[bool]:
        """Wait, and try the leg every few ticks. On success `so_far` runs to the very end."""
        if leg == len(self._legs):
            return (yield from self._make_safe(so_far, self._legs[-1]))
        self._furthest_leg = max(self._furthest_leg, leg)
        link, next_try = self._legs[leg], so_far.tick
        give_up = max(so_far.tick, self._earliest()) + self._cycle(leg, so_far.ghost)
        while so_far.tick < give_up:
            if so_far.tick >= next_try and (leg or so_far.tick >= self._earliest()):
                next_try = so_far.tick + _TRY_EVERY
                attempt = yield from self._attempt(so_far, link)
                if attempt is not None:
                    if (yield from self._cross(attempt, leg + 1)):
                        self._departure = so_far.tick
                        so_far.extend(attempt)
                        return True
                    next_try = so_far.tick + _SKIP_AFTER_DEAD_END
            if not self._wait(so_far):
                return False
            yield so_far.bill()
        return False

    def _wait(self, so_far: Rehearsal) -> bool:
        buttons = stance(self._controller, so_far.ghost, so_far.tick)
        return so_far.press(buttons) and is_settled(so_far.ghost)

    def _cycle(self, leg: int, body: BodyView) -> int:
        """Ticks after which nothing new will happen."""
        movers = {it: None for link in self._legs[leg:] for it in (link.source, link.onto)}
        periods = [it.period for it in movers if isinstance(it, Mover)]
        if not periods:
            (x0, y0), (x1, y1) = (body.x, body.y), self._legs[leg].end
            box = min(x0, x1) - 2, min(y0, y1), max(x0, x1) + 2, max(y0, y1) + 4
            periods = [mover.period for mover in self._controller.obstacles.within(box).movers]
        cycles = _CYCLES_TO_LINE_UP if len(periods) > 1 else 1
        return min(max(periods, default=1) * cycles + ticks(0.5), _LONGEST_WAIT)

    def _attempt(self, so_far: Rehearsal, link: Link) -> Thinking[Rehearsal | None]:
        if link.kind == "walk" and self._vaults:
            return (yield from self._vault(so_far.branch(), link))
        if link.kind == "walk":
            attempt, (x, y) = so_far.branch(), link.end
            works = yield from attempt.go_to(y if isinstance(link.onto, Ladder) else x)
            attempt.note(self._probe)
            yield attempt.bill()
            return attempt if works and attempt.is_on(link.onto) else None
        yield 6
        if link.move:  # from where it stands, and then with its whole run-up
            tries = [(link.move, False), (link.move, True)]
        elif isinstance(link.source, Ladder) or isinstance(link.onto, Ladder):
            tries = []  # between a ladder and a platform it only improvises
        else:
            tries = [(move, False) for move in Boarding(so_far, link, self._ballistics).moves()]
        for move, from_start in tries:
            attempt = so_far.branch()
            works = yield from attempt.perform(move, link.onto, from_start)
            attempt.note(self._probe)
            yield attempt.bill()
            if works:
                return attempt
        return None

    def _vault(self, attempt: Rehearsal, link: Link) -> Thinking[Rehearsal | None]:
        """Jump over a platform, or on to it and off its far side."""
        ghost, hop, x = attempt.ghost, self._ballistics.highest, link.end[0]
        way, speed = 1 if x > ghost.x else -1, self._controller.run_speed
        jump = Move(ghost.x, ghost.x, way, 0.0, hop.hold, x, 0.0, land=link.end[1])
        works = yield from attempt.perform(jump, None)
        if works and not attempt.is_on(link.onto):
            step_off = Move(ghost.x, None, way, speed, 0, x + way, 0.0, land=link.end[1])
            works = yield from attempt.perform(step_off, link.onto)
        if works and (x - ghost.x) * way > 0:
            works = yield from attempt.go_to(x)
        attempt.note(self._probe)
        yield attempt.bill()
        return attempt if works and attempt.is_on(link.onto) else None

    def _make_safe(self, so_far: Rehearsal, last: Link) -> Thinking[bool]:
        """Get clear of the platforms, or else show that staying among them does no harm."""
        place, x = last.onto, so_far.ghost.x
        if isinstance(place, Ladder) and not place.swept:
            return True
        if isinstance(place, Surface):
            slide = self._controller.stopping_distance(abs(so_far.ghost.vx))
            stop = x + math.copysign(slide, so_far.ghost.vx)
            if not place.swept_at(x) and not place.swept_at(stop):
                return True
            inside = x if place.swept_at(x) else stop
            refuge = last.end[0] if last.kind == "walk" else place.refuge(inside, last.end[0])
            if not (yield from so_far.go_to(refuge)) or not so_far.is_on(place):
                return False
            if not place.swept_at(so_far.ghost.x):
                return True
        stay = so_far.branch()
        for _ in range(min(self._cycle(len(self._legs) - 1, stay.ghost), _LONGEST_STAY)):
            if not self._wait(stay):
                return False
            yield stay.bill()
        return True
