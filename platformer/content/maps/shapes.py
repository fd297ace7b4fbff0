"""Outlines, and the arithmetic that places and tidies them."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

import pyclipper  # type: ignore[import-untyped]

from platformer.physics.geometry import bounds, corners
from platformer.units import Box, Point

Outline = tuple[Point, ...]  # a polygon, or the two ends of a line
_Path = Sequence[Point]  # an outline in pyclipper's whole numbers

DECIMALS: Final = 6
_SCALE: Final = 10**DECIMALS  # pyclipper works in whole numbers
_MOST_CORNERS: Final = 2_000
_MOST_UNITED: Final = 2_000  # at once, since the work grows faster than their number
_ZEROS: Final = re.compile(b"\0+")
_STRETCH: Final = 100  # corners: a scribble shows even in so few, which are quick to check


class Transform(NamedTuple):
    """Takes (0, 0) to `origin`, and a step along x or y to a step along `across` or `down`."""

    origin: Point = (0, 0)
    across: Point = (1, 0)
    down: Point = (0, 1)

    def __call__(self, point: Point) -> Point:
        x, y = point
        return (
            self.origin[0] + x * self.across[0] + y * self.down[0],
            self.origin[1] + x * self.across[1] + y * self.down[1],
        )

    def then(self, outer: "Transform") -> "Transform":
        turn = outer._replace(origin=(0, 0))
        return Transform(outer(self.origin), turn(self.across), turn(self.down))

    def outline(self, points: Iterable[Point]) -> Outline:
        placed = (self(point) for point in points)
        return tuple((round(x, DECIMALS), round(y, DECIMALS)) for x, y in placed)

    def box(self, box: Box) -> Box:
        """The upright box round what a box becomes."""
        return bounds(self.outline(corners(box)))


def stretch(width: float, height: float, origin: Point = (0, 0)) -> Transform:
    return Transform(origin, (width, 0), (0, height))


def as_box(outline: Outline) -> Box | None:
    """The upright rectangle that a tidy outline is, if it is one."""
    box = bounds(outline)
    return box if len(outline) == 4 and set(outline) == set(corners(box)) else None


def tidy(outline: Outline) -> list[Outline]:
    """Simple polygons that cover what the outline encloses; a line if it is flat; none for a dot.

    Repeated points go, a bow tie becomes two triangles, and a ring is cut open.
    Raises ValueError for a scribble that would take minutes to untangle.
    """
    path = [(round(x * _SCALE), round(y * _SCALE)) for x, y in outline]
    if len(path) > _MOST_CORNERS:
        raise ValueError(f"a polygon has more than {_MOST_CORNERS:,} corners: split it")
    stretches = (path[start : start + _STRETCH] for start in range(0, len(path), _STRETCH))
    if any(map(_is_tangled, (*stretches, path))):
        raise ValueError("a polygon crosses itself hundreds of times")
    loops = pyclipper.SimplifyPolygon(path, pyclipper.PFT_NONZERO) if len(path) > 2 else []
    polygons = _without_holes(loops)
    if not polygons and len(set(path)) > 1:
        polygons = [[min(path), max(path)]]
    return _in_tiles(polygons)


def clipped(outline: Outline, box: Box) -> list[Outline]:
    """The parts of a simple polygon that lie within a box."""
    path, window = pyclipper.scale_to_clipper([outline, corners(box)], _SCALE)
    return _in_tiles(_combined([path], window))


def united(outlines: Sequence[Outline]) -> list[Outline]:
    """The borders of all that convex polygons cover, with no seams. A line is its own border."""
    borders = [outline for outline in outlines if len(outline) < 3]
    polygons = sorted(outline for outline in outlines if len(outline) > 2)
    for start in range(0, len(polygons), _MOST_UNITED):
        paths = pyclipper.scale_to_clipper(polygons[start : start + _MOST_UNITED], _SCALE)
        offset = pyclipper.PyclipperOffset()
        offset.AddPaths(paths, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
        loops = offset.Execute(10)  # by a hair, so that those which only touch overlap
        borders += _in_tiles(loops)
    return borders


def _in_tiles(paths: Iterable[_Path]) -> list[Outline]:
    return [tuple((x / _SCALE, y / _SCALE) for x, y in path) for path in paths]


def _combined(paths: Sequence[_Path], window: _Path = (), *, simple: bool = False) -> list[_Path]:
    """The loops round all that the paths enclose, or round as much of it as lies in a window."""
    clipper = pyclipper.Pyclipper()
    clipper.StrictlySimple = simple
    try:
        clipper.AddPaths(paths, pyclipper.PT_SUBJECT)
    except pyclipper.ClipperException:  # they are flat
        return []
    if window:
        clipper.AddPath(window, pyclipper.PT_CLIP)
    return list(clipper.Execute(pyclipper.CT_INTERSECTION if window else pyclipper.CT_UNION))


def _is_tangled(path: _Path) -> bool:
    """Every crossing adds corners to the shape that a path encloses."""
    return len(path) >= _STRETCH // 4 and sum(map(len, _combined([path]))) > 2 * len(path) + 400


def _without_holes(loops: Sequence[_Path]) -> list[_Path]:
    """Cut the shape into upright strips, through the middle of each hole."""
    holes = [bounds(loop) for loop in loops if not pyclipper.Orientation(loop)]
    if not holes:
        return list(loops)
    left, bottom, right, top = bounds(point for loop in loops for point in loop)
    cuts = sorted({left, right, *((hole[0] + hole[2]) // 2 for hole in holes)})
    windows = (corners((start, bottom, end, top)) for start, end in pairwise(cuts))
    strips = (strip for window in windows for strip in _combined(loops, window, simple=True))
    return list(filter(pyclipper.Orientation, strips))


def clear_runs(row: bytes | bytearray) -> list[tuple[int, int]]:
    """The start and end of each run of zeros in a row of a bitmap."""
    return [run.span() for run in _ZEROS.finditer(row)]
