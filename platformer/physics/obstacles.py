"""Pieces grown by the size of a body, so that sweeping the box is sweeping one point: its feet."""

import math
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from platformer.physics.geometry import bounds, edges
from platformer.physics.movers import Mover
from platformer.physics.pieces import MATERIALS, Piece
from platformer.state import Fixed

# Obstacles are shrunk by this many tiles to decide what is hit, and a body then stops at the true
# surface. So touching is not overlapping, and a body glides over the joint between two pieces.
SKIN: Final = 1e-7

Plane = tuple[float, float, float]  # the outward normal, and the offset along it


class Build(NamedTuple):
    """All that terrain needs to know of a body."""

    width: float
    height: float
    max_rise: float  # the steepest slope it stands on, as rise over run
    flying: bool


class Face(Fixed):
    """An upper side of an obstacle: a line that feet can rest on, if it is walkable."""

    __slots__ = ("left", "obstacle", "right", "slope", "walkable", "y")

    def __init__(
        self, obstacle: "Obstacle", left: float, right: float, y: float, slope: float
    ) -> None:
        self.obstacle = obstacle
        self.left, self.right = left, right
        self.y = y  # at the left end
        self.slope = slope
        self.walkable = abs(slope) <= obstacle.max_rise

    def recipe(self) -> tuple[Any, ...]:
        return self.obstacle, self.obstacle.faces.index(self)

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Face":
        face: Face = arguments[0].faces[arguments[1]]
        return face

    def is_same_as(self, other: "Face | None") -> bool:
        """Compare by value, since a cache that is emptied makes a face again."""
        return other is self or (
            other is not None
            and (other.left, other.right, other.y) == (self.left, self.right, self.y)
            and other.obstacle.piece == self.obstacle.piece
        )

    def height(self, x: float) -> float:
        return self.y + self.slope * (x - self.left)


Hit = tuple[float, float, float, "Obstacle"]  # the share of the move made, the normal, what it met


class Obstacle(Fixed):
    """The region where a body's feet cannot be, on account of one piece."""

    __slots__ = (
        "bottom",
        "build",
        "faces",
        "left",
        "max_rise",
        "mover",
        "one_way",
        "piece",
        "planes",
        "right",
        "springy",
        "top",
    )

    def __init__(self, piece: Piece, build: Build, mover: Mover | None = None) -> None:
        material = MATERIALS[piece.kind]
        self.piece, self.build = piece, build
        self.one_way = material.floor and not material.solid
        self.springy = material.springy
        self.mover = mover
        self.max_rise = build.max_rise
        half = build.width / 2
        left, bottom, right, top = bounds(piece.points)
        self.left, self.right = left - half + SKIN, right + half - SKIN
        self.bottom, self.top = bottom - build.height + SKIN, top - SKIN

        summit = [x for x, y in piece.points if top - y <= 1e-9]
        self.faces = [Face(self, min(summit) - half, max(summit) + half, top, 0.0)]
        self.planes: list[Plane] = []
        for (x0, y0), (x1, y1) in edges(piece.points):
            if abs(x1 - x0) <= 1e-9 or abs(y1 - y0) <= 1e-9:
                continue  # the bounds above stand for level and upright sides
            length = math.hypot(x1 - x0, y1 - y0)
            nx, ny = (y1 - y0) / length, (x0 - x1) / length
            aside = half if nx > 0 else -half
            offset = nx * (x0 + aside) + ny * (y0 if ny > 0 else y0 - build.height)
            self.planes.append((nx, ny, offset - SKIN))
            if ny > 0:
                self.faces.append(Face(self, x1 + aside, x0 + aside, y1, -nx / ny))
        self.planes += [
            (0.0, 1.0, self.top),
            (-1.0, 0.0, -self.left),
            (1.0, 0.0, self.right),
            (0.0, -1.0, -self.bottom),
        ]

    def recipe(self) -> tuple[Any, ...]:
        return self.piece, self.build, self.mover

    def contains(self, x: float, y: float) -> bool:
        if not (self.left < x < self.right and self.bottom < y < self.top):
            return False
        is_box = len(self.planes) == 4
        return is_box or all(nx * x + ny * y < offset for nx, ny, offset in self.planes)

    def face_at(self, x: float) -> Face | None:
        if self.left < x < self.right:
            for face in self.faces:
                if face.left <= x <= face.right:
                    return face
        return None

    def entry(self, x: float, y: float, dx: float, dy: float) -> tuple[float, Hit] | None:
        """When a move first gets under the skin, and the hit at the true surface.

        A move that begins inside enters nothing, which is what lets bodies through one-ways.
        """
        enter, leave = -1.0, 1.0
        touch = normal_x = normal_y = 0.0
        for nx, ny, offset in self.planes:
            gap = nx * x + ny * y - offset
            closing = -(nx * dx + ny * dy)
            if gap >= 0:
                if gap >= closing:
                    return None
                if gap / closing > enter:
                    enter, touch, normal_x, normal_y = gap / closing, (gap - SKIN) / closing, nx, ny
            elif gap > closing and gap / closing < leave:
                leave = gap / closing
        if not 0 <= enter < leave:
            return None
        if self.one_way and not abs(normal_x) <= normal_y * self.max_rise:
            return None
        return enter, (touch if touch > 0 else 0.0, normal_x, normal_y, self)


def sweep(near: Iterable[Obstacle], x: float, y: float, dx: float, dy: float) -> Hit | None:
    """The first obstacle in the way of a straight move."""
    end_x, end_y = x + dx, y + dy
    earliest, first = 1.0, None
    for it in near:
        if (
            (y < it.top or end_y < it.top)
            and (x < it.right or end_x < it.right)
            and (x > it.left or end_x > it.left)
            and (y > it.bottom or end_y > it.bottom)
        ):
            found = it.entry(x, y, dx, dy)
            if found is not None and found[0] < earliest:
                earliest, first = found
    return first


def embedded_in(near: Iterable[Obstacle], x: float, y: float) -> Obstacle | None:
    """A solid obstacle that holds the point."""
    for obstacle in near:
        if obstacle.top > y and not obstacle.one_way and obstacle.contains(x, y):
            return obstacle
    return None
