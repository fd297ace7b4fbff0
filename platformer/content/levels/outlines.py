"""Whether the points of a polygon outline a shape."""

from collections.abc import Sequence

from platformer.content.documents.declared import spell_value
from platformer.physics.geometry import Edge, edges, hull
from platformer.units import Point


def outline_fault(points: Sequence[Point]) -> str | None:
    if len(points) < 3:
        return "the polygon has too few points: it needs at least 3"
    if len(hull(points)) < 3:
        return "the polygon has no area: its points lie on one line"
    passing: list[Edge] = []
    for edge in sorted((min(a, b), max(a, b)) for a, b in edges(points)):
        passing = [other for other in passing if other[1][0] >= edge[0][0]]
        low, high = sorted((edge[0][1], edge[1][1]))
        for other in passing:
            (_, y0), (_, y1) = other
            if (y0 <= low and y1 <= low) or (y0 >= high and y1 >= high):
                continue
            if _straddles(edge, other) and _straddles(other, edge):
                one, two = (" to ".join(map(spell_value, side)) for side in (other, edge))
                return f"the polygon crosses itself, {one} over {two}: list its corners in order"
        passing.append(edge)
    return None


def _straddles(edge: Edge, line: Edge) -> bool:
    (x0, y0), (x1, y1) = line
    first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in edge)
    return first * second < -1e-18
