"""What terrain is made of: convex pieces that stand still, and platforms that move."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

from platformer.physics.geometry import bounds, corners
from platformer.physics.materials import Kind
from platformer.units import TICK, Box, Point

__all__ = ["LEVEL_EDGE", "Kind", "Mover", "Piece"]

LEVEL_EDGE: Final = "edge"  # the id of the walls at either end of a level


class Piece(NamedTuple):
    """A convex polygon, anticlockwise, or a line of two points."""

    points: tuple[Point, ...]
    kind: Kind
    id: str = ""  # of the door or block that it is. Plain terrain has none.
    crumbles_after: int | None = None  # ticks from the first step on it
    pointing: tuple[int, int] = (0, 1)  # of spikes: away from what they are fixed to


class Mover:
    """A moving platform. Its pose is a function of the tick, so the future can be rehearsed."""

    def __init__(
        self, size: Point, path: Sequence[Point], speed: float, spin: float, kind: Kind
    ) -> None:
        self.kind: Kind = kind
        self.outline = corners((-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2))
        self.turn = math.radians(spin) * TICK  # radians a tick
        self._path = tuple(path)
        self._marks = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(path))]
        self._pace = speed * TICK if self._marks[-1] else 0.0  # tiles a tick

        radius = math.hypot(*size) / 2
        # Half the size of a box that holds it at any angle that it takes.
        self.extent: Point = (radius, radius) if spin else (size[0] / 2, size[1] / 2)
        left, bottom, right, top = bounds(path if self._pace else path[:1])
        wide, high = self.extent
        self.swept: Box = (left - wide, bottom - high, right + wide, top + high)
        # The most that any part of it moves in a tick.
        self.stride = abs(self._pace) + abs(self.turn) * radius

        round_trip = 2 * self._marks[-1] / abs(self._pace) if self._pace else 0
        half_turn = math.pi / abs(self.turn) if self.turn else 0  # a box then looks the same
        self.period = max(1, math.ceil(min(max(round_trip, half_turn), 1e9)))  # ticks

    def centre(self, tick: int) -> Point:
        if not self._pace:
            return self._path[0]
        marks = self._marks
        along = tick * self._pace % (2 * marks[-1])
        if along >= marks[-1]:
            along = 2 * marks[-1] - along
        leg = bisect_right(marks, along)
        if leg == len(marks):
            return self._path[-1]
        share = (along - marks[leg - 1]) / (marks[leg] - marks[leg - 1])
        (x0, y0), (x1, y1) = self._path[leg - 1], self._path[leg]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def angle(self, tick: int) -> float:
        """Radians, anticlockwise."""
        return tick * self.turn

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
