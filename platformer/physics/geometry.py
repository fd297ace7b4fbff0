"""The arithmetic of boxes and points, and the cutting of polygons into convex parts."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from platformer.units import Box, Point, clamp

Edge = tuple[Point, Point]


def corners(box: Box) -> tuple[Point, ...]:
    left, bottom, right, top = box
    return (left, bottom), (right, bottom), (right, top), (left, top)


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def union(*boxes: Box) -> Box:
    """The least box that holds them all."""
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def grown(box: Box, by: float) -> Box:
    """Larger on every side, or smaller if `by` is negative."""
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def around(x: float, y: float, reach: float) -> Box:
    return x - reach, y - reach, x + reach, y + reach


def centred_box(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def standing_box(x: float, y: float, width: float, height: float) -> Box:
    """The box that stands on a point, as a body does on its feet."""
    return x - width / 2, y, x + width / 2, y + height


def contains(box: Box, x: float, y: float) -> bool:
    """A point on an edge counts."""
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def overlap(a: Box, b: Box) -> bool:
    """Boxes that only touch do not overlap."""
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def middle_of(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def foot_of(box: Box) -> Point:
    """The middle of its bottom edge."""
    return (box[0] + box[2]) / 2, box[1]


def nearest_in(box: Box, point: Point, inset: float = 0.0) -> Point:
    """The nearest point of a box, or of the part of it that is `inset` from its sides."""
    return (
        clamp(point[0], box[0] + inset, box[2] - inset),
        clamp(point[1], box[1] + inset, box[3] - inset),
    )


def gap_between(one: Box, other: Box) -> tuple[float, float]:
    """The room between two boxes, across and in height. It is negative where they overlap."""
    right, left = other[0] - one[2], one[0] - other[2]
    above, below = other[1] - one[3], one[1] - other[3]
    return left if left > right else right, below if below > above else above  # `max` is slower


def distance_between(one: Box, other: Box) -> float:
    """From edge to edge. It is 0 if they overlap."""
    across, upward = gap_between(one, other)
    return math.hypot(max(across, 0), max(upward, 0))


def entry(box: Box, start: Point, end: Point, width: float = 0.0) -> float:
    """The share of a line, so wide, at which it enters a box. Infinity if it does not."""
    enters, leaves, half = 0.0, 1.0, width / 2
    for at, to, low, high in (
        (start[0], end[0], box[0] - half, box[2] + half),
        (start[1], end[1], box[1] - half, box[3] + half),
    ):
        if to != at:
            one, other = (low - at) / (to - at), (high - at) / (to - at)
            enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
        elif not low <= at <= high:
            return math.inf
    return enters if enters <= leaves else math.inf


def turned(vector: Point, radians: float) -> Point:
    """A vector turned anticlockwise."""
    cos, sin = math.cos(radians), math.sin(radians)
    return vector[0] * cos - vector[1] * sin, vector[0] * sin + vector[1] * cos


def between(start: float, end: float, share: float) -> float:
    """The number that is a share of the way from one to another."""
    return start + (end - start) * share


def edges(points: Sequence[Point]) -> Iterator[Edge]:
    return pairwise((*points, points[0]))


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive if a, b, c turn anticlockwise."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """The convex hull, anticlockwise, without repeated or collinear points."""
    ordered = sorted(set(points))

    def half(run: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for point in run:
            while len(kept) > 1 and _turn(kept[-2], kept[-1], point) <= 1e-12:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    return tuple(half(ordered) + half(reversed(ordered))) or tuple(ordered)


def _double_area(points: Sequence[Point]) -> float:
    return sum(_turn(points[0], a, b) for a, b in edges(points))


def convex_parts(points: Sequence[Point]) -> list[tuple[Point, ...]]:
    """Cut a simple polygon into convex ones: itself if it is convex, else upright trapezoids."""
    outline = hull(points)
    if len(outline) < 3 or _double_area(outline) - abs(_double_area(points)) < 1e-9:
        return [outline]
    sides = [(a, b) if a < b else (b, a) for a, b in edges(points) if a[0] != b[0]]
    spans: dict[tuple[Edge, Edge], tuple[float, float]] = {}
    for left, right in pairwise(sorted({x for x, _ in points})):
        crossing = [side for side in sides if side[0][0] <= left and right <= side[1][0]]
        crossing.sort(key=lambda side: _height(side, (left + right) / 2))
        for pair in zip(crossing[::2], crossing[1::2], strict=True):
            spans[pair] = (spans[pair][0] if pair in spans else left, right)
    return [
        hull((x, _height(side, x)) for side in pair for x in span) for pair, span in spans.items()
    ]


def _height(edge: Edge, x: float) -> float:
    (x0, y0), (x1, y1) = edge
    return y1 if x == x1 else y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def upper_edges(points: Sequence[Point]) -> list[Edge]:
    """The edges of a polygon that face up: all that matters of a one-way shape."""
    if _double_area(points) < 0:
        points = points[::-1]
    return [(a, b) for a, b in edges(points) if b[0] < a[0]]


def merge_runs(rows: Iterable[Iterable[tuple[int, int]]]) -> list[Box]:
    """Join equal runs of cells in neighbouring rows into boxes. Rows go up from y = 0."""
    boxes: list[Box] = []
    growing: dict[tuple[int, int], int] = {}  # a run, and the row where it began
    for y, row in enumerate((*rows, ())):
        runs = {run: growing.pop(run, y) for run in row}
        boxes += [(left, bottom, right, y) for (left, right), bottom in growing.items()]
        growing = runs
    return boxes
