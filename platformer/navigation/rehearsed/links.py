"""Places where one surface might lead to another. Each is a guess until a rehearsal proves it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, Literal

from platformer.navigation.rehearsed.ballistics import Ballistics
from platformer.navigation.rehearsed.rehearsal import Move, Place
from platformer.navigation.rehearsed.surface import Surface
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import embedded_in, sweep
from platformer.units import TICK, Point, clamp

ZONE: Final = 8.0  # tiles; links are found, and searched, one such stretch of a surface at a time
_FALL_DOUBT: Final = 0.6  # seconds for each tile
_LATE_DOUBT: Final = 3.0  # seconds, for a gap that only coyote time could bridge
_THROUGH_EVERY: Final = 3.0  # tiles between the places where a one-way platform is passed

# leap: off or onto an end. around: out from under a ledge, and back onto it. through: a one-way.
Kind = Literal["walk", "leap", "around", "through", "ride"]
Node = tuple[Place, int]


def node_at(place: Place, x: float) -> Node:
    return place, int(x // ZONE) if isinstance(place, Surface) else 0


class Link:
    __slots__ = (
        "banned_until",
        "begin",
        "candidates",
        "doubted",
        "drop",
        "end",
        "failures",
        "kind",
        "move",
        "node",
        "onto",
        "penalty",
        "seconds",
        "source",
        "timed",
        "way",
    )

    def __init__(
        self, kind: Kind, source: Place, begin: Point, onto: Place, end: Point, way: int = 0
    ) -> None:
        self.kind, self.way = kind, way
        self.source, self.begin = source, begin
        self.onto, self.end = onto, end
        self.node = node_at(onto, end[0])
        self.drop = begin[1] - end[1]  # tiles; the deepest fall on the way
        self.seconds = 0.0  # that it takes
        self.move: Move | None = None  # that proved it
        self.candidates: Iterator[Move] | None = None  # still untried
        self.failures = 0
        self.penalty = 0.0  # seconds, by which searches put it off until it is proved
        self.doubted: bool | None = None  # terrain seems to be in the way; None if not looked at
        self.timed = kind == "ride"  # a moving platform comes near, so the moment matters
        self.banned_until: float = 0  # a tick


def links_between(
    a: Surface, zone: int, b: Surface, ballistics: Ballistics, obstacles: ObstacleCache
) -> Iterator[Link]:
    """The links to `b` that begin in one zone of `a`, and that arithmetic cannot rule out."""
    for link in (*_at_ends(a, b, ballistics, obstacles), *_through(a, zone, b)):
        (x0, y0), (x1, y1) = link.begin, link.end
        reach = ballistics.reach(y1 - y0)
        late = ballistics.late * TICK * ballistics.controller.run_speed
        if int(x0 // ZONE) == zone and reach >= 0 and abs(x1 - x0) <= reach + late + 0.2:
            flight = ballistics.air_time(ballistics.highest, y1 - y0) or 0.0
            link.seconds = flight * (0.9 if y1 > y0 else 0.75)
            # Long falls, and swings back under the edge, mostly meet something on the way.
            fall = max(0.0, y0 - y1 - ballistics.highest.peak)
            link.penalty = _FALL_DOUBT * (fall + 2 * max(0.0, (x0 - x1) * link.way - 1))
            if abs(x1 - x0) > reach:
                link.penalty += _LATE_DOUBT
            yield link


def _at_ends(
    a: Surface, b: Surface, ballistics: Ballistics, obstacles: ObstacleCache
) -> Iterator[Link]:
    for way in -1, 1:
        a_end, b_start = a.end(way), b.end(-way)
        b_start_y = b.height(b_start)
        if (b_start - a_end) * way >= -1e-3:  # `b` lies wholly beyond `a`
            is_open = a.ends[way] != "wall" or abs(b_start - a_end) < 0.01  # or `b` tops the wall
            if is_open or _is_low(a, way, ballistics, obstacles):
                begin = _best_takeoff(a, way, b_start, b_start_y, ballistics)
                yield Link("leap", a, begin, b, (b_start, b_start_y), way)
            continue
        x = clamp(a_end + way * 0.05, b.low, b.high)
        if a.ends[way] != "wall" and b.height(x) < a.height(a_end) - 1e-3:  # down off the end
            yield Link("leap", a, (a_end, a.height(a_end)), b, (x, b.height(x)), way)
        x = clamp(b_start - way * 0.05, a.low, a.high)
        if b.ends[-way] != "wall" and b_start_y > a.height(x) + 1e-3:  # up onto the start of `b`
            kind: Kind = "leap" if (b_start - x) * way > 0 else "around"
            begin = _best_takeoff(a, way, b_start, b_start_y, ballistics, x)
            yield Link(kind, a, begin, b, (b_start, b_start_y), way)


def _best_takeoff(
    a: Surface, way: int, x1: float, y1: float, ballistics: Ballistics, x0: float | None = None
) -> Point:
    """The end of `a`, or `x0`, unless only higher ground further back has the reach."""
    x0 = a.end(way) if x0 is None else x0
    begin = x0, a.height(x0)
    if a.top == a.bottom or abs(x1 - x0) <= ballistics.reach(y1 - begin[1]):
        return begin
    limit = ballistics.reach(y1 - a.top)
    behind = [(x, y) for x, y in zip(a.xs, a.ys, strict=True) if 0 < (x1 - x) * way <= limit]
    return max(behind, key=lambda p: ballistics.reach(y1 - p[1]) - abs(x1 - p[0]), default=begin)


def _is_low(a: Surface, way: int, ballistics: Ballistics, obstacles: ObstacleCache) -> bool:
    """Whether there is any opening, within a jump, in the wall at the end of a surface."""
    x, y, peak = a.end(way) + way * 0.01, a.height(a.end(way)), ballistics.highest.peak
    rungs = min(math.ceil(peak / 0.1), 60)
    heights = (y + peak * rung / rungs for rung in range(rungs, 0, -1))
    return any(embedded_in(obstacles.around(x, at).obstacles, x, at) is None for at in heights)


def _through(a: Surface, zone: int, b: Surface) -> Iterator[Link]:
    for upper, lower in (a, b), (b, a):
        for low, high in upper.one_way:
            low, high = max(low, lower.low, zone * ZONE), min(high, lower.high, (zone + 1) * ZONE)
            count = math.ceil((high - low) / _THROUGH_EVERY)
            for x in (low + (high - low) * (n + 0.5) / count for n in range(count)):
                if upper.height(x) > lower.height(x) + 0.01:
                    yield Link("through", a, (x, a.height(x)), b, (x, b.height(x)))


def looks_open(link: Link, ballistics: Ballistics, obstacles: ObstacleCache) -> bool:
    """Whether the body could be slid from end to end along any of a few simple lines.

    Most links that fail have rock in the way, and this costs a tenth of finding that out.
    """
    (x0, y0), (x1, y1) = link.begin, link.end
    x0 -= link.way * (0.1 if link.kind == "leap" and y1 >= y0 else 0)
    if link.kind == "around":
        x0 = x1 - link.way * 0.05
    elif link.kind == "leap" and y1 < y0:  # it clears the edge before it falls
        x0 += 0.02 if isinstance(link.source, Surface) and x0 >= link.source.high else -0.02
    x1 += link.way * 0.02 if (x1 - x0) * link.way > 0 else 0
    level, apex = max(y0, y1) + 0.01, y0 + ballistics.highest.peak
    if link.kind == "through":
        y0, level = y0 - 0.01 * (y1 < y0), max(y0, y1) - 0.01
    bends: list[list[Point]] = [[(x0, level), (x1, level)], [((x0 + x1) / 2, (level + apex) / 2)]]
    bends.append([(x0, apex), (x1, apex)] if y1 >= y0 else [(x0, (y0 + y1) / 2)])
    if y1 < y0:
        bends += [[(x0, y1 + 0.02)], []]
    near = obstacles.within((min(x0, x1), min(y0, y1), max(x0, x1), max(level, apex))).obstacles
    for bend in bends:
        legs = pairwise([(x0, y0), *bend, (x1, y1 + 0.02)])
        if not any(sweep(near, *a, b[0] - a[0], b[1] - a[1]) for a, b in legs):
            return True
    return False
