"""Moving platforms: those that follow a path, and those that a host moves."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Final

from platformer.physics.geometry import bounds, centred_box, corners
from platformer.physics.pieces import MATERIALS, Kind, Piece
from platformer.units import TICK, Box, Point, ticks

_LONGEST_CYCLE: Final = ticks(60)  # a path that takes longer is never learnt
_LOOKAHEAD: Final = ticks(2)  # an unknown path is taken to go straight on for this long, and stop
_LANDMARK_EVERY: Final = ticks(2)
_SAMPLES: Final = 16  # pairs of places, a cycle apart, that must agree for it to count as one
_SPARE: Final = 2.0  # tiles added round an unknown path, so that its box seldom has to grow
_LONGEST_STEP: Final = 2.0  # tiles in a tick; a platform that jumps further carries nobody


class Mover:
    """A moving platform. It can say where it is at any tick, so the future can be rehearsed.

    Each kind gives `centre`, and keeps `swept`, `stride` and `period` true.
    """

    def __init__(self, size: Point, spin: float, kind: Kind, phase: float = 0.0) -> None:
        self.kind: Kind = kind
        self.hurts = MATERIALS[kind].hurts  # if so it is no floor, like a saw
        self.outline = corners(centred_box(0.0, 0.0, size[0], size[1]))
        self.turn = math.radians(spin) * TICK  # radians a tick
        self.phase = phase  # ticks that it had already run at tick 0
        self.radius = math.hypot(size[0], size[1]) / 2
        # Half the size of a box that holds it at any angle that it takes.
        self.extent: Point = (self.radius, self.radius) if spin else (size[0] / 2, size[1] / 2)
        self.swept: Box = (0.0, 0.0, 0.0, 0.0)  # holds it wherever it goes
        self.stride = 0.0  # the most that any part of it moves in a tick
        self.period = 1  # ticks after which it does the same again
        self.estimated = False  # its future is a guess from its present speed
        self.version = 0  # goes up when an answer of `centre` changes

    def centre(self, tick: int) -> Point:
        raise NotImplementedError

    def advance(self, tick: int) -> None:
        """Called when a tick has been played."""

    def swept_along(self, path: Iterable[Point], margin: float = 0.0) -> Box:
        """The box that holds it while its centre follows a path."""
        left, bottom, right, top = bounds(path)
        wide, high = self.extent[0] + margin, self.extent[1] + margin
        return left - wide, bottom - high, right + wide, top + high

    def angle(self, tick: int) -> float:
        """Radians, anticlockwise."""
        return (tick + self.phase) * self.turn

    def piece(self, tick: int) -> Piece:
        x, y = self.centre(tick)
        cos, sin = math.cos(self.angle(tick)), math.sin(self.angle(tick))
        points = [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in self.outline]
        return Piece(tuple(points), self.kind)

    def shift(self, x: float, y: float, tick: int) -> Point:
        """How far a point fixed to the platform moves during a tick."""
        (x0, y0), (x1, y1) = self.centre(tick - 1), self.centre(tick)
        if not self.turn:
            return x1 - x0, y1 - y0
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        u, v = x - x0, y - y0
        return x1 + u * cos - v * sin - x, y1 + u * sin + v * cos - y


class PathMover(Mover):
    """Goes back and forth along a path while it turns."""

    def __init__(
        self,
        size: Point,
        path: Sequence[Point],
        speed: float,
        spin: float,
        kind: Kind,
        phase: float = 0.0,
    ) -> None:
        super().__init__(size, spin, kind, phase)
        self._path = list(path)
        self._marks = [0.0, *accumulate([math.dist(a, b) for a, b in pairwise(path)])]
        self._pace = speed * TICK if self._marks[-1] else 0.0  # tiles a tick
        self.swept = self.swept_along(path if self._pace else path[:1])
        self.stride = abs(self._pace) + abs(self.turn) * self.radius
        round_trip = 2 * self._marks[-1] / abs(self._pace) if self._pace else 0.0
        half_turn = math.pi / abs(self.turn) if self.turn else 0.0  # a box then looks the same
        self.period = max(1, math.ceil(min(max(round_trip, half_turn), 1e9)))

    def centre(self, tick: int) -> Point:
        if not self._pace:
            return self._path[0]
        marks = self._marks
        along = (tick + self.phase) * self._pace % (2 * marks[-1])
        if along >= marks[-1]:
            along = 2 * marks[-1] - along
        leg = bisect_right(marks, along)
        if leg == len(marks):
            return self._path[-1]
        share = (along - marks[leg - 1]) / (marks[leg] - marks[leg - 1])
        (x0, y0), (x1, y1) = self._path[leg - 1], self._path[leg]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


class HostMover(Mover):
    """Goes where a host says, and stays put on a tick when it says nothing.

    Its future is what it did one cycle ago, once it has been seen to repeat itself. Until then it
    is `estimated`.
    """

    def __init__(self, size: Point, centre: Point, kind: Kind) -> None:
        super().__init__(size, 0.0, kind)
        self._places: list[Point] = []  # one a tick. The last is for the tick about to be played.
        self._first = 0  # the tick of the first of them
        self._landmarks: list[int] = []  # ticks on which it moved; a cycle ends on passing one
        self.restore(0, [centre])

    def restore(self, tick: int, history: Sequence[Point]) -> None:
        """Forget everything, and watch it go through places of which the last is at `tick`."""
        self._places, self._first = [history[0], history[0]], tick - len(history) + 1
        self._landmarks = []
        self.stride = 0.0
        self._forget_path()
        for at, centre in enumerate(history[1:], self._first + 1):
            self.observe(at, centre)
        self.advance(tick)

    @property
    def _last(self) -> int:
        return self._first + len(self._places) - 1

    def observe(self, tick: int, centre: Point) -> None:
        if not self._last <= tick <= self._last + _LONGEST_CYCLE:  # a replay has jumped
            self.restore(tick - 1, [centre])
        self.advance(tick - 1)
        self._places[-1] = centre
        self.version += 1
        self.stride = max(self.stride, self._step(tick))
        self._cover([centre, self.centre(tick + _LOOKAHEAD)] if self.estimated else [centre])

    def advance(self, tick: int) -> None:
        for _ in range(min(tick - self._last + 1, 2 * _LONGEST_CYCLE)):
            self._learn(self._last)
            self._places.append(self._places[-1])
            self.version += 1
        if len(self._places) > 3 * _LONGEST_CYCLE:
            del self._places[:_LONGEST_CYCLE]
            self._first += _LONGEST_CYCLE

    def centre(self, tick: int) -> Point:
        last = self._last
        if self._first <= tick <= last:
            return self._places[tick - self._first]
        if not self.estimated:
            # Use the cycle that ends on the last tick played, since the next tick may be corrected.
            return self._places[-2 - (last - 1 - tick) % self.period]
        if tick < self._first:
            return self._places[0]
        (x0, y0), (x1, y1) = self._places[-2], self._places[-1]
        ahead = min(tick - last, _LOOKAHEAD) if self._step(last) <= _LONGEST_STEP else 0
        return x1 + (x1 - x0) * ahead, y1 + (y1 - y0) * ahead

    def shift(self, x: float, y: float, tick: int) -> Point:
        return super().shift(x, y, tick) if self._step(tick) <= _LONGEST_STEP else (0.0, 0.0)

    def _step(self, tick: int) -> float:
        return math.dist(self.centre(tick - 1), self.centre(tick))

    def _cover(self, places: Sequence[Point]) -> None:
        left, bottom, right, top = self.swept_along(places)
        old = self.swept
        if left < old[0] or bottom < old[1] or right > old[2] or top > old[3]:
            self.swept = self.swept_along([*self._places[-_LONGEST_CYCLE:], *places], _SPARE)

    def _learn(self, tick: int) -> None:
        """Its place at this tick is now final. Check the cycle against that, or look for one."""
        if not self.estimated and not self._agrees(tick, self.period):
            self._forget_path()
        if not self._step(tick):
            return
        if self.estimated:
            for landmark in reversed(self._landmarks):
                if self._passes(tick, landmark) and self._repeats(tick, tick - landmark):
                    self._adopt_cycle(tick - landmark)
                    break
        if not self._landmarks or tick >= self._landmarks[-1] + _LANDMARK_EVERY:
            self._landmarks.append(tick)
        if self._landmarks[0] < tick - _LONGEST_CYCLE:
            self._landmarks = [it for it in self._landmarks if it >= tick - _LONGEST_CYCLE]

    def _passes(self, tick: int, landmark: int) -> bool:
        """Whether it is where it was at an earlier tick, and going the same way."""
        here, there = self.centre(tick), self.centre(landmark)
        if math.dist(here, there) > 0.51 * min(self._step(tick), self._step(landmark)):
            return False
        (x0, y0), (x1, y1) = self.centre(tick - 1), self.centre(landmark - 1)
        return (here[0] - x0) * (there[0] - x1) + (here[1] - y0) * (there[1] - y1) > 0

    def _repeats(self, tick: int, period: int) -> bool:
        span = min(period, tick - period - self._landmarks[0])  # how much of the cycle has repeated
        return all(self._agrees(tick - span * n // _SAMPLES, period) for n in range(_SAMPLES))

    def _agrees(self, tick: int, period: int) -> bool:
        """Within two ticks' travel, since a cycle need not be a whole number of ticks."""
        slack = 2 * min(self.stride, _LONGEST_STEP / 8)
        return math.dist(self.centre(tick), self.centre(tick - period)) <= slack

    def _adopt_cycle(self, period: int) -> None:
        cycle = self._places[-period - 1 :]
        self.estimated, self.period = False, period
        self.stride = max([math.dist(a, b) for a, b in pairwise(cycle)])
        self.swept = self.swept_along(cycle, 2 * min(self.stride, _LONGEST_STEP))

    def _forget_path(self) -> None:
        self.estimated, self.period = True, _LOOKAHEAD
        self.swept = self.swept_along(self._places[-_LONGEST_CYCLE:], _SPARE)
