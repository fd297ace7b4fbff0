"""Rays among slabs: pieces that are plain boxes, as most are.

A call into pymunk costs several times as much as looking at the one or two boxes that are near.
"""

from typing import Final

from platformer.physics.geometry import bounds, corners
from platformer.physics.pieces import MATERIALS, Kind, Piece
from platformer.physics.rays import STOP_SHORT, Line, RayHit
from platformer.state import Cache
from platformer.units import Box

LONGEST: Final = 32.0  # tiles; a longer level or upright ray is left to pymunk
_TOUCH: Final = 1e-8  # tiles; as for any ray, to graze a box is to meet it
_NEAR_TIE: Final = 1e-5  # tiles; a slanting ray that comes this near a tie is left to pymunk
_ZONE: Final = 8  # tiles along each side of a zone, which is what expires
_MOST_KEPT: Final = 200_000  # areas

Slab = tuple[float, float, float, float, Kind]  # a box, and what it is made of
Area = tuple[int, int, int, int, int]  # the first and last column and row of cells, and a mask


def as_slabs(pieces: list[Piece]) -> list[Slab] | None:
    """In the order in which kinds win ties. None unless each is a box, or a level line."""
    slabs: list[Slab] = []
    for piece in sorted(pieces, key=lambda it: list(MATERIALS).index(it.kind)):
        box = left, bottom, right, top = bounds(piece.points)
        if set(piece.points) != set(corners(box)):
            return None
        slabs.append((left, bottom, right, top, piece.kind))
    return slabs


def first_slab(slabs: list[Slab], x0: float, y0: float, x1: float, y1: float) -> RayHit | None:
    """The first slab that a level or upright ray meets."""
    x1, y1 = x1 - (x1 - x0) * STOP_SHORT, y1 - (y1 - y0) * STOP_SHORT
    low_x, high_x = (x0 - _TOUCH, x1 + _TOUCH) if x0 < x1 else (x1 - _TOUCH, x0 + _TOUCH)
    low_y, high_y = (y0 - _TOUCH, y1 + _TOUCH) if y0 < y1 else (y1 - _TOUCH, y0 + _TOUCH)
    hit, nearest = None, 2 * LONGEST
    for left, bottom, right, top, kind in slabs:
        if low_x <= right and left <= high_x and low_y <= top and bottom <= high_y:
            x = left if x0 < left else right if x0 > right else x0
            y = bottom if y0 < bottom else top if y0 > top else y0
            distance = abs(x - x0) + abs(y - y0)
            if distance <= 2 * _TOUCH:
                return RayHit(x0, y0, 0.0, kind)
            if distance < nearest - _TOUCH:
                nearest = distance
                if y0 == y1:
                    hit = RayHit(x, y, 0.0, kind, 1.0 if x1 < x0 else -1.0)
                else:
                    hit = RayHit(x, y, 1.0 if y1 < y0 else -1.0, kind)
    return hit


def slanting_hit(slabs: list[Slab], ray: Line, until: float, leg: Box) -> RayHit | bool:
    """The first box that a slanting ray meets, on a leg that ends at a share of its length.

    False if it meets none, and True if it grazes one, or begins in one, so that this cannot say.
    """
    x0, y0, x1, y1 = ray
    dx, dy = x1 - x0, y1 - y0
    low_x, low_y, high_x, high_y = leg
    slack = _NEAR_TIE / abs(dx) + _NEAR_TIE / abs(dy)
    first, first_across, nearest = None, False, until + slack
    for slab in slabs:
        left, bottom, right, top, _ = slab
        if top < low_y or bottom > high_y or right < low_x or left > high_x:
            continue
        into_x, out_x = (left - x0) / dx, (right - x0) / dx
        if dx < 0:
            into_x, out_x = out_x, into_x
        if into_x > nearest + slack or out_x < -slack:
            continue
        into_y, out_y = (bottom - y0) / dy, (top - y0) / dy
        if dy < 0:
            into_y, out_y = out_y, into_y
        into, out = into_x if into_x > into_y else into_y, out_x if out_x < out_y else out_y
        if into > out + slack or into > nearest + slack or out < -slack:
            continue
        if into < slack or out - into < slack or into > nearest - 3 * slack:
            return True
        if -slack < into_x - into_y < slack:
            return True
        first, first_across, nearest = slab, into_x > into_y, into
    if first is None:
        return False
    if first_across:
        x = first[0] if dx > 0 else first[2]
        return RayHit(float(x), y0 + dy * nearest, 0.0, first[4], -1.0 if dx > 0 else 1.0)
    y = first[1] if dy > 0 else first[3]
    return RayHit(x0 + dx * nearest, float(y), -1.0 if dy > 0 else 1.0, first[4])


class FloorCache(Cache):
    """The floors under lines that have been surveyed, since each kind of body asks the same."""

    def __init__(self) -> None:
        self.columns: dict[int, dict[tuple[float, float, float], list[tuple[float, Piece]]]] = {}

    def expire(self, box: Box) -> None:
        span = range(int(box[0]) - 1, int(box[2]) + 2)
        for x in span if len(span) < len(self.columns) else [x for x in self.columns if x in span]:
            self.columns.pop(x, None)


class SlabCache(Cache):
    """What each area holds: its slabs, or None where pymunk must be asked. It expires by zone."""

    def __init__(self) -> None:
        self.areas: dict[Area, list[Slab] | None] = {}
        self._by_zone: dict[tuple[int, int], list[Area]] = {}  # by their bottom left cells

    def copy(self) -> "SlabCache":
        twin = SlabCache()
        twin.areas = self.areas.copy()
        twin._by_zone = {zone: areas.copy() for zone, areas in self._by_zone.items()}
        return twin

    def keep(self, area: Area, slabs: list[Slab] | None) -> None:
        if len(self.areas) >= _MOST_KEPT:
            self.areas.clear()
            self._by_zone.clear()
        self.areas[area] = slabs
        self._by_zone.setdefault((area[0] // _ZONE, area[2] // _ZONE), []).append(area)

    def expire(self, box: Box) -> None:
        columns = range(int(box[0] - LONGEST - 3) // _ZONE, int(box[2] + 2) // _ZONE + 1)
        rows = range(int(box[1] - LONGEST - 3) // _ZONE, int(box[3] + 2) // _ZONE + 1)
        if len(columns) * len(rows) > len(self._by_zone):  # the shorter list to go through
            zones = [(x, y) for x, y in self._by_zone if x in columns and y in rows]
        else:
            zones = [(x, y) for x in columns for y in rows]
        for zone in zones:
            for area in self._by_zone.pop(zone, []):
                del self.areas[area]
