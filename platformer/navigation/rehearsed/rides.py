"""Links on and off moving platforms. They are assumed in planning, and rehearsed at the edge."""

from typing import Final

from platformer.navigation.planning import Thinking
from platformer.navigation.rehearsed.ballistics import Ballistics
from platformer.navigation.rehearsed.links import Link, looks_open
from platformer.navigation.rehearsed.platforms import perch
from platformer.navigation.rehearsed.rehearsal import Place
from platformer.navigation.rehearsed.surface import Surface
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Obstacle
from platformer.physics.pieces import Mover
from platformer.units import TICK, Point, clamp

_HOP_SECONDS: Final = 0.7  # guessed, for getting on or off
_BLOCKED_SECONDS: Final = 20.0  # added where rock seems to be in the way of every hop
_MOST_LOOKS: Final = 24

Stretch = tuple[float, float, float]  # low x, high x and height of somewhere to stand


def perches(poses: list[Obstacle]) -> list[Stretch]:
    tops = [perch(pose) for pose in poses]
    return [(it.low, it.high, it.height((it.low + it.high) / 2)) for it in tops if it]


def stretches(surface: Surface, left: float, right: float) -> list[Stretch]:
    """A part of a surface as level pieces, with its two ends as pieces of their own."""
    points = [(x, x, surface.height(x)) for x in (left + (right - left) * n / 4 for n in range(5))]
    if len({y for _, _, y in points}) > 1:
        return points
    return [(left, right, points[0][2]), points[0], points[-1]]


def ride_between(
    source: Place,
    begins: list[Stretch],
    onto: Place,
    ends: list[Stretch],
    ballistics: Ballistics,
    obstacles: ObstacleCache,
) -> Thinking[list[Link]]:
    """The shortest hop between two places that looks open, if any is within a jump."""
    hops: dict[tuple[int, int], tuple[float, Point, Point]] = {}  # the best from each tile
    for low0, high0, y0 in begins:
        for low1, high1, y1 in ends:
            x0 = clamp((low1 + high1) / 2, low0, high0)
            x1 = clamp(x0, low1, high1)
            if abs(x1 - x0) <= ballistics.reach(y1 - y0):
                hop = abs(x1 - x0) + abs(y1 - y0), (x0, y0), (x1, y1)
                tile = round(x0), round(y0)
                hops[tile] = min(hop, hops.get(tile, hop))
        yield len(ends) // 2 + 1
    if not hops:
        return []

    ordered = sorted(hops.values())
    (length, begin, end), seconds = ordered[0], _BLOCKED_SECONDS
    for hop in ordered[:_MOST_LOOKS]:
        yield 12
        if looks_open(_as_fixed(source, hop[1], onto, hop[2]), ballistics, obstacles):
            (length, begin, end), seconds = hop, 0.0
            break
    link = Link("ride", source, begin, onto, end)
    wait = onto.period * TICK / 4 if isinstance(onto, Mover) else 0.0
    link.seconds = seconds + _HOP_SECONDS + wait + length * 0.1
    return [link]


def _as_fixed(source: Place, begin: Point, onto: Place, end: Point) -> Link:
    """The link that a hop would be if the platform stood still."""
    spans = source.one_way if isinstance(source, Surface) else []
    if any(low < begin[0] < high for low, high in spans) and end[1] < begin[1]:
        return Link("through", source, begin, onto, end)
    return Link("leap", source, begin, onto, end, (end[0] > begin[0]) - (end[0] < begin[0]))
