"""Places where one surface might lead to another. Each is a guess until a rehearsal proves it."""

import math
from collections.abc import Iterator
from typing import Final, Literal

from platformer.navigation.ballistics import Ballistics
from platformer.navigation.rehearsal import Move, Place
from platformer.navigation.surface import Surface
from platformer.physics.obstacles import embedded_in
from platformer.physics.room import Room
from platformer.units import Point, clamp

ZONE: Final = 8.0  # tiles; links are found, and searched, one such stretch of a surface at a time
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
        "end",
        "failures",
        "kind",
        "move",
        "node",
        "onto",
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
        self.seconds = 0.0  # that it takes
        self.move: Move | None = None  # that proved it
        self.candidates: Iterator[Move] | None = None  # still untried
        self.failures = 0
        self.timed = kind == "ride"  # a moving platform comes near, so the moment matters
        self.banned_until: float = 0  # a tick


def links_between(
    a: Surface, zone: int, b: Surface, ballistics: Ballistics, room: Room
) -> Iterator[Link]:
    """The links to `b` that begin in one zone of `a`, and that arithmetic cannot rule out."""
    for link in (*_at_ends(a, b, ballistics, room), *_through(a, zone, b)):
        (x0, y0), (x1, y1) = link.begin, link.end
        reach = ballistics.reach(y1 - y0)
        if int(x0 // ZONE) == zone and reach >= 0 and abs(x1 - x0) <= reach + 0.35:
            flight = ballistics.air_time(ballistics.highest, y1 - y0) or 0.0
            link.seconds = flight * (0.9 if y1 > y0 else 0.75)
            yield link


def _at_ends(a: Surface, b: Surface, ballistics: Ballistics, room: Room) -> Iterator[Link]:
    for way in -1, 1:
        a_end, b_start = a.end(way), b.end(-way)
        b_start_y = b.height(b_start)
        if (b_start - a_end) * way >= -1e-3:  # `b` lies wholly beyond `a`
            if a.ends[way] != "wall" or _is_low(a, way, ballistics, room):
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


def _is_low(a: Surface, way: int, ballistics: Ballistics, room: Room) -> bool:
    """Whether there is any opening, within a jump, in the wall at the end of a surface."""
    x, y, peak = a.end(way) + way * 0.01, a.height(a.end(way)), ballistics.highest.peak
    rungs = min(math.ceil(peak / 0.1), 60)
    heights = (y + peak * rung / rungs for rung in range(rungs, 0, -1))
    return any(embedded_in(room.around(x, at).obstacles, x, at) is None for at in heights)


def _through(a: Surface, zone: int, b: Surface) -> Iterator[Link]:
    for upper, lower in (a, b), (b, a):
        for low, high in upper.one_way:
            low, high = max(low, lower.low, zone * ZONE), min(high, lower.high, (zone + 1) * ZONE)
            count = math.ceil((high - low) / _THROUGH_EVERY)
            for x in (low + (high - low) * (n + 0.5) / count for n in range(count)):
                if upper.height(x) > lower.height(x) + 0.01:
                    yield Link("through", a, (x, a.height(x)), b, (x, b.height(x)))
