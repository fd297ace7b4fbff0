"""Finding the moment to set off on a crossing: by guesses, and by a search of the buttons."""

import math
from typing import Final

from platformer.navigation.guessing.links import Link
from platformer.navigation.improvising.floods import DistanceField
from platformer.navigation.improvising.improviser import (
    Improvisation,
    Improviser,
    Judge,
    Straightening,
    Verdict,
)
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Thought
from platformer.navigation.rehearsing.attempts import Attempt
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.rehearsing.script import Script
from platformer.navigation.timing.crossing import Crossing, GettingClear, Passage, wait_a_tick
from platformer.physics.geometry import bounds, grown
from platformer.units import ticks

_TRY_EVERY: Final = 5  # ticks
_SKIP_AFTER_DEAD_END: Final = 25  # ticks; boarding a moment later would end the same way
_GUESSING_WORK: Final = 100_000
_HEAD_START: Final = 20_000  # work on guesses alone, whose moves look calmer
_TURN: Final = 75  # work for guessing and for improvising by turns, after that
_IMPROVISING_WORK: Final = 60_000
_ROUND: Final = 3_000  # work, after which later moments to set off are added
_START_EVERY: Final = 12  # ticks
_LEAD: Final = 20  # ticks ahead that improvised buttons begin, so that there is time to find them
_LONGEST_AHEAD: Final = ticks(6)
_ELBOW_ROOM: Final = 6.0  # tiles round the legs


class DepartureSearch(Thought):
    """Finds a passage for a crossing. Meanwhile the body must wait just as the ghost does."""

    def __init__(self, crossing: Crossing, start: Rehearsal, lead: int) -> None:
        """`lead` is how many ticks ahead of the present it looks for a departure."""
        super().__init__(crossing.graph.planning)
        self.crossing, self.lead = crossing, lead
        self.passage: Passage | None = None  # once it is done, if there is a way
        self.failed_leg = 0  # if there is none, the leg that no guess got past
        crossing.earliest = start.tick + lead
        self._searches: tuple[_Guessing, _Improvising] | None = (
            _Guessing(crossing, start),
            _Improvising(crossing, start),
        )

    def step(self) -> None:
        assert self._searches is not None
        guessing, improvising = self._searches
        guessing.advance(_TURN)
        if guessing.spent > _GUESSING_WORK:
            guessing.stop()
        if guessing.passage is None and (guessing.done or guessing.spent > _HEAD_START):
            improvising.advance(_TURN)
        self.passage, self.failed_leg = guessing.passage or improvising.passage, guessing.furthest
        if self.passage is not None or (guessing.done and improvising.done):
            self.stop()

    def stop(self) -> None:
        super().stop()
        self._searches = None


class _Wait:
    """A ghost that waits before one leg, and tries it every few ticks."""

    def __init__(self, so_far: Rehearsal, give_up: int) -> None:
        self.so_far, self.give_up, self.next_try = so_far, give_up, so_far.tick
        self.attempts: list[Attempt] = []  # from the present tick; the first is under way


class _Guessing(Thought):
    """A depth-first search for the moment to set off on each leg."""

    def __init__(self, crossing: Crossing, start: Rehearsal) -> None:
        super().__init__(crossing.graph.planning)
        self.passage: Passage | None = None
        self.furthest = 0  # the furthest leg that it has got to
        self._crossing, self._start = crossing, start
        self._waits: list[_Wait] = []  # one for each leg, as far as the one that it is trying
        self._ending: GettingClear | None = None
        self._vaulting = False  # no moment lets it walk past, so it goes over the top
        self._wait_from(start.branch())

    def _wait_from(self, so_far: Rehearsal) -> None:
        crossing, leg = self._crossing, len(self._waits)
        give_up = max(so_far.tick, crossing.earliest) + crossing.cycle(leg, so_far.ghost)
        self._waits.append(_Wait(so_far, give_up))
        self.furthest = max(self.furthest, leg)

    def step(self) -> None:
        crossing, leg, last = self._crossing, len(self._waits) - 1, self._waits[-1]
        tick = last.so_far.tick
        if self._ending is not None:
            self._end(self._ending)
        elif last.attempts:
            self._try(last.attempts, crossing.legs[leg])
        elif last.next_try <= tick < last.give_up and (leg or tick >= crossing.earliest):
            last.next_try = tick + _TRY_EVERY
            last.attempts = crossing.attempts(leg, last.so_far, self._vaulting)
        elif tick < last.give_up and wait_a_tick(last.so_far):
            self.planning.spend(last.so_far.bill())
        else:
            self._waits.pop()
            self._back_up()

    def _try(self, attempts: list[Attempt], link: Link) -> None:
        works, rehearsal = attempts[0].advance(), attempts[0].rehearsal
        self.planning.spend(rehearsal.bill())
        if works is None:
            return
        rehearsal.note(self._crossing.probe)
        if not (works and rehearsal.is_on(link.onto)):
            del attempts[0]
            return
        attempts.clear()
        if len(self._waits) < len(self._crossing.legs):
            self._wait_from(rehearsal)
        else:
            self._ending = GettingClear(rehearsal, self._crossing)

    def _end(self, ending: GettingClear) -> None:
        works = ending.advance()
        self.planning.spend(ending.rehearsal.bill())
        if works:
            whole, departure = self._waits[0].so_far, self._waits[0].so_far.tick
            for part in [*[it.so_far for it in self._waits[1:]], ending.rehearsal]:
                whole.extend(part)
            self.passage = Passage(Script.of(whole), departure)
            self.stop()
        elif works is not None:
            self._ending = None
            self._back_up()

    def _back_up(self) -> None:
        """What followed the last leg that worked was a dead end, so that leg is taken later."""
        first = self._crossing.legs[0]
        if self._waits:
            self._waits[-1].next_try = self._waits[-1].so_far.tick + _SKIP_AFTER_DEAD_END
        elif first.kind == "walk" and isinstance(first.onto, Surface) and not self._vaulting:
            self._vaulting = True
            self._wait_from(self._start.branch())
        else:
            self.stop()


class _FarSide(Judge):
    """Ends a search of the buttons once the ghost could stop beyond the last leg."""

    def __init__(self, crossing: Crossing, timed: bool) -> None:
        self._crossing = crossing
        self.timed = timed  # a platform comes near enough to matter

    def verdict(self, state: Improvisation) -> Verdict:
        last, rehearsal = self._crossing.legs[-1], state.now
        (x0, _), (x1, _) = last.begin, last.end
        short = last.kind == "walk" and (x1 - rehearsal.ghost.x) * (x1 - x0) > 0
        return "found" if not short and rehearsal.would_stop_on(last.onto) else "go on"

    def is_too_late(self, start: Rehearsal) -> bool:
        return self.timed and start.tick < self._crossing.earliest + _LEAD // 2


class _Improvising(Thought):
    """A search of the buttons, which sets off at any of the moments to come."""

    def __init__(self, crossing: Crossing, start: Rehearsal) -> None:
        super().__init__(crossing.graph.planning)
        self.passage: Passage | None = None
        self._crossing, self._start = crossing, start
        points = [start.points[0], *[it for leg in crossing.legs for it in (leg.begin, leg.end)]]
        box, (x, y) = grown(bounds(points), _ELBOW_ROOM), crossing.legs[-1].end
        self._judge = _FarSide(crossing, bool(start.controller.obstacles.within(box).movers))
        ends = [(0.0, (int(x), math.floor(y + 0.01)))]
        self._distances = DistanceField(crossing.graph.survey.fixed.obstacles, ends, box, 1e3)
        self._improviser = Improviser(
            self._judge, self._distances, crossing.probe, self._judge.timed
        )
        self._waiting = start.branch()  # as far as the last moment to set off, so far
        self._ahead = _LEAD + min(crossing.cycle(0, start.ghost), _LONGEST_AHEAD)  # ticks
        self._round_ends = 0  # at this much of the improviser's work

        # What it has found goes through each of these in turn.
        self._straightening: Straightening | None = None
        self._playing: tuple[Rehearsal, Script] | None = None
        self._ending: GettingClear | None = None
        self._departure = 0

    def step(self) -> None:
        improviser = self._improviser
        if not self._distances.is_complete:
            self.planning.spend(self._distances.spread())
        elif self._straightening is not None:
            self._straighten(self._straightening)
        elif self._playing is not None:
            self._play_in(*self._playing)
        elif self._ending is not None:
            self._end(self._ending)
        elif improviser.work >= _IMPROVISING_WORK:
            self.stop()
        elif improviser.exhausted or improviser.work >= self._round_ends:
            self._add_start()
        elif (found := improviser.try_next(self.planning)) is not None:
            self._straightening = Straightening(found, self._judge)
            improviser.work += _ROUND  # in case it does not hold

    def _add_start(self) -> None:
        """Wait one tick longer, or begin the next round if it has looked far enough ahead."""
        waiting, earliest = self._waiting, self._crossing.earliest
        if waiting.tick < earliest + self._ahead and wait_a_tick(waiting):
            if waiting.tick % _START_EVERY == 0 and waiting.tick > earliest + _LEAD:
                self._improviser.start_from(waiting.branch())
            self.planning.spend(waiting.bill())
        elif self._improviser.exhausted:
            self.stop()
        else:
            self._round_ends = self._improviser.work + _ROUND

    def _straighten(self, straightening: Straightening) -> None:
        move = straightening.advance(self.planning)
        if move is not None:
            self._straightening, self._playing = None, (self._start.branch(), Script.of(move))
            self._departure = move.first_tick
            if not self._judge.timed:
                self._departure = max(move.first_tick, self._crossing.earliest)

    def _play_in(self, so_far: Rehearsal, move: Script) -> None:
        """One more tick of the wait and the improvised buttons, rehearsed as one."""
        played = so_far.tick - self._departure
        if played == len(move.buttons):
            self._playing = None
            if so_far.is_on(self._crossing.legs[-1].onto):
                self._ending = GettingClear(so_far, self._crossing)
        elif not (wait_a_tick(so_far) if played < 0 else so_far.press(move.buttons[played])):
            self._playing = None
        self.planning.spend(so_far.bill())

    def _end(self, ending: GettingClear) -> None:
        works = ending.advance()
        self.planning.spend(ending.rehearsal.bill())
        if works:
            self.passage = Passage(Script.of(ending.rehearsal), self._departure)
            self.stop()
        elif works is not None:
            self._ending = None
