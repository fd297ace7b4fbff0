"""What terrain is made of: convex pieces that stand still, and platforms that move."""

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

from platformer.physics.geometry import bounds, corners
from platformer.physics.materials import MATERIALS, Kind
from platformer.units import TICK, Box, Point

LEVEL_EDGE: Final = "the level's edge"  # the id of the wall at either end


class Piece(NamedTuple):
    """A convex polygon, anticlockwise, or a line of two points."""

    points: tuple[Point, ...]
    kind: Kind
    id: str = ""  # of the door or block that it is. Plain terrain has none.
    crumbles_after: int | None = None  # ticks from the first step on it
    pointing: tuple[int, int] = (0, 1)  # of spikes: away from what they are fixed to


class Mover:
    """A moving platform. It can say where it is at any tick, so the future can be rehearsed.

    `movers.py` has the kinds. Each gives `centre`, and keeps `swept`, `stride` and `period` true.
    """

    def __init__(self, size: Point, spin: float, kind: Kind, phase: float = 0.0) -> None:
        self.kind: Kind = kind
        self.hurts = MATERIALS[kind].hurts  # such as a saw, which nobody stands on
        self.outline = corners((-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2))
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
        """The tick has been played."""

    def swept_along(self, path: Iterable[Point], margin: float = 0.0) -> Box:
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
