"""Where rays meet pieces, with the same answer on every processor.

Some builds of pymunk fuse multiplications with additions, which changes the last bit of a result.
With round numbers, rays often begin on, end on or graze a surface, and that bit decides what they
meet. So pymunk is given outlines that are a hair too large, and rays a hair too short, which leaves
it no ties. It says only which side of which piece was met: `hit_on` works out the point.
"""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from platformer.physics.geometry import bounds, edges
from platformer.physics.pieces import MATERIALS, Kind, Piece
from platformer.units import Point

STOP_SHORT: Final = 1.31e-6  # the share of a ray that is cut off its end

# Tiles. No round number, and different across and up, so that no diagonal meets a corner exactly.
_PAD_X: Final = 1.373e-8
_PAD_Y: Final = 1.897e-8

Side = tuple[float, float, float]  # the outward normal, and the offset along it
Line = tuple[float, float, float, float]  # x and y of the start, then of the end


class RayHit(NamedTuple):
    x: float
    y: float
    normal_y: float  # 1 on a level floor, 0 on a wall or when the ray began inside
    kind: Kind
    normal_x: float = 0.0  # 1 on a wall that faces right


def padded(piece: Piece) -> list[Point]:
    """Its outline as pymunk is given it, a hair too large."""
    # Where two kinds share a surface, a ray meets the one that is declared first.
    share = 1 / (1 + list(MATERIALS).index(piece.kind))
    pad_x, pad_y = _PAD_X * share, _PAD_Y * share
    points = piece.points
    if len(points) < 3:
        return _thickened(points[0], points[-1], pad_x, pad_y)
    left, bottom, right, top = bounds(points)
    # It grows from a point near its middle, but not in line with any corner, which would not move.
    weights = [1 + 0.1 * math.sqrt(index + 2) for index in range(len(points))]
    mid_x = mid_y = 0.0
    whole = math.fsum(weights)
    for (x, y), weight in zip(points, weights, strict=True):
        mid_x, mid_y = mid_x + x * weight / whole, mid_y + y * weight / whole
    grow_x, grow_y = 2 * pad_x / (right - left), 2 * pad_y / (top - bottom)
    return [(x + (x - mid_x) * grow_x, y + (y - mid_y) * grow_y) for x, y in points]


def _thickened(start: Point, end: Point, along: float, across: float) -> list[Point]:
    length = math.dist(start, end) or 1.0
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return [
        (x + ux * forth - uy * aside, y + uy * forth + ux * aside)
        for (x, y), forth in ((start, -along), (end, along))
        for aside in (-across, across)
    ]


def _find_sides(points: tuple[Point, ...]) -> list[Side]:
    """Those that face up come first: most rays look for a floor. A line's ends are sides too."""
    sides = []
    for (x0, y0), (x1, y1) in edges(points):
        length = math.hypot(x1 - x0, y1 - y0) or 1.0
        nx, ny = (y1 - y0) / length, (x0 - x1) / length
        sides.append((nx, ny, nx * x0 + ny * y0))
        if len(points) == 2:
            sides.append((-ny, nx, nx * y1 - ny * x1))
    return sorted(sides, key=lambda side: -side[1])


_sides_of: Final = lru_cache(4096)(_find_sides)


def hit_on(piece: Piece, normal: Point, rough_share: float, ray: Line) -> RayHit:
    """Where a ray meets the true outline, given roughly the normal and the share of the ray."""
    x0, y0, x1, y1 = ray
    if rough_share == 0:
        return RayHit(x0, y0, 0.0, piece.kind)
    sides = _sides_of(piece.points)
    best, likeness = sides[0], -2.0
    for side in sides:
        if (dot := side[0] * normal[0] + side[1] * normal[1]) > likeness:
            best, likeness = side, dot
            if dot > 1 - 1e-12:
                break
    nx, ny, offset = best
    dx, dy = x1 - x0, y1 - y0
    closing = nx * dx + ny * dy
    share = (offset - nx * x0 - ny * y0) / closing if closing < -1e-9 else round(rough_share, 6)
    x = offset * nx if not ny else x0 + dx * share
    y = offset * ny if not nx else y0 + dy * share
    return RayHit(x, y, ny, piece.kind, nx)
