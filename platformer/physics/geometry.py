"""Polygons and tile grids cut into the convex pieces that sweeps need."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from platformer.units import Box, Point

Edge = tuple[Point, Point]


def corners(box: Box) -> tuple[Point, ...]:
    left, bottom, right, top = box
    return (left, bottom), (right, bottom), (right, top), (left, top)


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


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
