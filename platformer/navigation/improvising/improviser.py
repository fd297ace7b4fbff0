"""A search over the buttons themselves, with the real controller. It knows no move by name.

It always goes on from the tile that looks most promising and has been tried least, so it spreads
out instead of trying every way of falling short.
"""

import heapq
import math
from abc import ABC, abstractmethod
from itertools import chain, groupby
from typing import Final, Literal, NamedTuple

from platformer.character.body import DASHING, LADDER, Body
from platformer.character.buttons import DOWN, JUMP, LEFT, NONE, RIGHT, Buttons
from platformer.character.controller import MODES
from platformer.navigation.improvising.floods import DistanceField, Tile
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.attempts import STRETCH
from platformer.navigation.rehearsing.rehearsal import LONGEST, Rehearsal, is_settled
from platformer.sensors.probe import Probe
from platformer.units import TICK

Verdict = Literal["found", "go on", "drop"]
Choice = tuple[Buttons, int]  # buttons, and the ticks for which they are held

_HOLD: Final = 5  # ticks
_MOST_HOLDS: Final = 8  # of one choice, while it makes no difference
_TAP: Final = 2  # ticks of Jump, for a low hop
_PLACE_GRAIN: Final = 0.3  # tiles; states this alike are taken for one
_SPEED_GRAINS: Final = 2.0  # steps into which a run's speed is cut, and half those of a jump's
_TIME_GRAIN: Final = 10  # ticks, where the moment matters
_STALENESS: Final = 0.6  # tiles further off that a tile seems, for each try from it
_MOST_STATES: Final = 1 << 24  # far more than any search has time for
_BATCH: Final = 300  # states; the last two batches are kept whole
_SHOW_EVERY: Final = 40  # tries, of which an onlooker is shown one
_WAYS: Final = (LEFT, RIGHT, NONE)


class Improvisation(NamedTuple):
    """Where some buttons lead from one of the starts."""

    start: Rehearsal
    buttons: bytes
    now: Rehearsal  # only their last few ticks
    flown: bool  # it has been in the air

    def whole(self) -> Rehearsal:
        return _played(self.start, self.buttons)


def _played(start: Rehearsal, buttons: bytes) -> Rehearsal:
    rehearsal = start.branch()
    for held in buttons:
        rehearsal.press(held)
    return rehearsal


class Judge(ABC):
    """Tells an improviser which states are worth going on from, and which end its search."""

    @abstractmethod
    def verdict(self, state: Improvisation) -> Verdict:
        """Judge a state in which the ghost stands or hangs somewhere, unharmed."""

    def in_flight(self, state: Improvisation) -> Verdict:
        """Judge a state in which the ghost is in the air, or has failed."""
        return "drop" if state.now.cause else "go on"

    def is_too_late(self, start: Rehearsal) -> bool:
        """Whether the moment for setting off from a start has gone by."""
        return False


class Improviser:
    def __init__(self, judge: Judge, distances: DistanceField, probe: Probe, timed: bool) -> None:
        """With `timed`, the same place at another moment is another state."""
        self.work = 0
        self._judge, self._distances, self._probe, self._timed = judge, distances, probe, timed
        self._controller = probe.controller
        self._seen: set[int] = set()
        self._waiting: dict[Tile, list[int]] = {}  # heaps; an entry is a state's rank and number
        # States by number. As plain values, tens of thousands cost the garbage collector nothing.
        self._starts: list[Rehearsal] = []
        self._buttons: list[bytes] = []
        self._flown: list[bool] = []
        # By number; any older state is played again. They go a batch at a time, since dropping
        # one for each new one would put off the collector until a pass took half a frame.
        self._newest: dict[int, Rehearsal] = {}
        self._recent: dict[int, Rehearsal] = {}
        self._tries: dict[Tile, int] = {}
        self._tiles: list[tuple[float, Tile]] = []  # those with states waiting, the best first
        self._expanded = 0

    @property
    def exhausted(self) -> bool:
        return not self._tiles

    def start_from(self, rehearsal: Rehearsal) -> None:
        self._keep(Improvisation(rehearsal, b"", rehearsal, False), self._key(rehearsal))

    def follow(self, distances: DistanceField) -> int:
        """Make for something else, and keep all that it has tried. Returns the work done."""
        self._distances = distances
        self._tiles = sorted([(self._rank(tile), tile) for tile in self._waiting])
        return len(self._tiles) // 2

    def try_next(self, planning: Planning) -> Improvisation | None:
        """Try every choice from the most promising state. Returns one that is judged "found"."""
        state = self._next_state()
        work, found = (1, None) if state is None else self._expand(state)
        self.work += work
        planning.spend(work)
        return found

    def _rank(self, tile: Tile) -> float:
        return self._distances.distance(tile) + _STALENESS * self._tries.get(tile, 0)

    def _next_state(self) -> Improvisation | None:
        """Take the best state of the best tile. None if the moment for its start has gone by."""
        tile = heapq.heappop(self._tiles)[1]
        number = heapq.heappop(self._waiting[tile]) % _MOST_STATES
        self._tries[tile] = self._tries.get(tile, 0) + 1
        if self._waiting[tile]:
            heapq.heappush(self._tiles, (self._rank(tile), tile))
        else:
            del self._waiting[tile]
        start = self._starts[number]
        if self._judge.is_too_late(start):
            return None
        buttons = self._buttons[number]
        kept = self._newest.pop(number, None) or self._recent.pop(number, None)
        return Improvisation(start, buttons, kept or _played(start, buttons), self._flown[number])

    def _expand(self, state: Improvisation) -> tuple[int, Improvisation | None]:
        self._expanded += 1
        work, found, key = state.now.bill(), None, self._key(state.now)
        for buttons, ticks in self._choices(state.now.ghost):
            now = state.now.branch()
            for _ in range(_MOST_HOLDS if buttons else 1):  # a sluggish body needs several
                may_go_on = _hold(now, buttons, ticks)
                new_key = self._key(now)
                if not may_go_on or new_key != key:
                    break
            if len(state.buttons) < LONGEST:
                settled = is_settled(now.ghost)
                after = Improvisation(
                    state.start, state.buttons + bytes(now.buttons), now, state.flown or not settled
                )
                is_safe = settled and not now.cause
                verdict = self._judge.verdict(after) if is_safe else self._judge.in_flight(after)
                if verdict == "go on":
                    self._keep(after, new_key)
                elif verdict == "found":
                    found = found or after
            work += now.bill() + 2
        if self._probe.notes is not None and self._expanded % _SHOW_EVERY == 0:
            shown = state.whole()
            shown.fail("missed")
            shown.note(self._probe)
        return work, found

    def _choices(self, body: Body) -> list[Choice]:
        controller = self._controller
        if body.special == DASHING and body.timer:
            return [(NONE, body.timer)]
        on_ladder = body.special == LADDER
        can_jump = is_settled(body) or body.coyote > 0 or body.wall_grace > 1
        can_jump = can_jump or body.air_jumps_used < controller.air_jumps
        choices = [(way, _HOLD) for way in _WAYS]
        if body.jump_held:
            if body.rising and (body.vy > 0 or body.hang):
                choices += [(way | JUMP, _HOLD) for way in _WAYS]
        elif can_jump:
            choices += [(way | JUMP, ticks) for way in _WAYS for ticks in (_HOLD, _TAP)]
        for mode in MODES.values():
            choices += [(it, ticks or _HOLD) for it, ticks in mode.worth_trying(controller, body)]
        if on_ladder or (body.ground is not None and body.ground.obstacle.one_way):
            choices.append((DOWN, _HOLD))
        return choices

    def _key(self, rehearsal: Rehearsal) -> int:
        """A number that states share if they are too alike to be worth trying both."""
        body, controller = rehearsal.ghost, self._controller
        alike = (  # what may be negative is doubled, since -1 and -2 hash alike
            2 * round(body.x / _PLACE_GRAIN),
            2 * round(body.y / _PLACE_GRAIN),
            2 * round(body.vx * _SPEED_GRAINS / (controller.run_speed or 1.0)),
            2 * round(body.vy * _SPEED_GRAINS * 2 / (controller.jump_speed or 16.0)),
            body.ground is None,
            body.special == LADDER,
            body.special == DASHING,
            body.jump_held,
            body.air_jumps_used,
            body.dash_used or body.dash_cooldown > 0,
            body.wall_grace > 1 or body.coyote > 0,
            rehearsal.tick // _TIME_GRAIN if self._timed else 0,
        )
        return hash(alike)

    def _keep(self, state: Improvisation, key: int) -> None:
        if key in self._seen:
            return
        self._seen.add(key)
        body = state.now.ghost
        tile = math.floor(body.x), math.floor(body.y)
        if tile not in self._waiting:
            self._waiting[tile] = []
            heapq.heappush(self._tiles, (self._rank(tile), tile))
        number = len(self._starts)
        self._starts.append(state.start)
        self._buttons.append(state.buttons)
        self._flown.append(state.flown)
        rank = round(-100 * self._promise(state))
        heapq.heappush(self._waiting[tile], rank * _MOST_STATES + number)
        self._newest[number] = state.now
        if len(self._newest) == _BATCH:
            self._recent, self._newest = self._newest, {}

    def _promise(self, state: Improvisation) -> float:
        """Roughly how many tiles a body has left in it, less a little for the time so far."""
        body, controller = state.now.ghost, self._controller
        jumps = controller.air_jumps - body.air_jumps_used
        jumps += is_settled(body) or body.wall_grace > 1
        rise = body.vy * abs(body.vy) / (2 * controller.gravity)
        dash = 0.0 if body.dash_used else controller.movement.dash.distance / 2
        pace = abs(body.vx) / (controller.run_speed or 1.0)
        seconds = len(state.buttons) * TICK
        return body.y + rise + jumps * controller.movement.jump_height + dash + pace - seconds / 2


def _hold(rehearsal: Rehearsal, buttons: Buttons, ticks: int) -> bool:
    """Hold buttons. It stops short, with False, on leaving or meeting a floor, ladder or wall."""
    ghost = rehearsal.ghost
    settled, at_wall = is_settled(ghost), ghost.wall_grace > 1
    for _ in range(ticks):
        if not rehearsal.press(buttons) or (ghost.wall_grace > 1 and not at_wall):
            return False
        if is_settled(ghost) != settled and not (settled and buttons & JUMP):
            return False
    return True


class Straightening:
    """Drops each change of button that an improvisation works without, since those look nervous."""

    def __init__(self, found: Improvisation, judge: Judge) -> None:
        self.found, self._judge = found, judge
        self._best = found.whole()
        self._run = 1  # which run of equal buttons it tries to replace by the run before
        self._trial: Improvisation | None = None

    def advance(self, planning: Planning) -> Rehearsal | None:
        """Do a little more. Returns the steadiest buttons, once every change has been tried."""
        trial = self._trial = self._trial or self._next_trial()
        if trial is None:
            return self._best
        works = self._replay(trial)
        planning.spend(trial.now.bill() + STRETCH)
        if works is not None:
            self._trial = None
            if works:
                self._best = trial.now
            else:
                self._run += 1
        return None

    def _next_trial(self) -> Improvisation | None:
        runs, n = [list(held) for _, held in groupby(self._best.buttons)], self._run
        if n >= len(runs):
            return None
        steadier = bytes(chain(*runs[:n], [runs[n - 1][0]] * len(runs[n]), *runs[n + 1 :]))
        return self.found._replace(buttons=steadier, now=self.found.start.branch())

    def _replay(self, trial: Improvisation) -> bool | None:
        """Play one more stretch. Returns whether the trial works, or None if it is not over."""
        rehearsal, played = trial.now, len(trial.now.buttons)
        for held in trial.buttons[played : played + STRETCH]:
            was_settled = is_settled(rehearsal.ghost)
            if not rehearsal.press(held):
                return False
            worth_judging = not was_settled or len(rehearsal.buttons) == len(trial.buttons)
            if (
                worth_judging
                and is_settled(rehearsal.ghost)
                and self._judge.verdict(trial) == "found"
            ):
                return True
        return None if len(rehearsal.buttons) < len(trial.buttons) else False
