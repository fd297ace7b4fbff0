"""From surface to surface through the air: by a jump or a drop, with air jumps and a dash."""

import math
from collections.abc import Iterator
from typing import ClassVar, Final

from platformer.character.body import BodyView
from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.jumps import Jumps
from platformer.navigation.guessing.links import Link, LinkKind
from platformer.navigation.guessing.manoeuvre import Manoeuvre
from platformer.navigation.places.nodes import ZONE, Foothold, zone_of
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import Move
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import embedded_in
from platformer.units import Point, clamp

_LATE_DOUBT: Final = 3.0  # seconds, for a gap that only coyote time could bridge
_RUNG: Final = 0.1  # tiles; the least step by which a wall is felt upwards
_MOST_RUNGS: Final = 60
_THROUGH_EVERY: Final = 3.0  # tiles between the places where a one-way platform is passed


class Leaps(Manoeuvre):
    kinds: ClassVar[tuple[LinkKind, ...]] = "leap", "around", "through"

    def links(self, source: Foothold, zone: int, other: Foothold) -> list[Link]:
        if not (isinstance(source, Surface) and isinstance(other, Surface) and other.firm):
            return []
        ballistics = self.ballistics
        if other.bottom > source.top + ballistics.peak_with_stunts + 1e-6:
            return []
        gap = max(other.low - (zone + 1) * ZONE, zone * ZONE - other.high)
        if gap > ballistics.reach_with_stunts(other.bottom - source.top) + ballistics.grace:
            return []
        self.spend(5)
        return list(self.between(source, zone, other))

    def between(self, a: Surface, zone: int, b: Surface) -> Iterator[Link]:
        """The links to `b` that begin in one zone of `a`, and that arithmetic cannot rule out."""
        ballistics = self.ballistics
        for link in (*at_ends(a, b, ballistics, self.obstacles), *_through(a, zone, b)):
            (x0, y0), (x1, y1) = link.begin, link.end
            if zone_of(a, x0) != zone:
                continue
            reach = ballistics.reach_with_stunts(y1 - y0)
            if reach >= 0 and abs(x1 - x0) <= reach + ballistics.grace:
                self.price(link)
                if abs(x1 - x0) > reach:
                    link.penalty += _LATE_DOUBT
                yield link

    def moves(self, link: Link) -> Iterator[Move | None]:
        assert isinstance(link.source, Surface) and isinstance(link.onto, Surface)
        return Jumps(link, link.source, link.onto, self.ballistics).moves()

    def short_cuts(
        self, link: Link, proved: Move, body: BodyView, next_stop: Point
    ) -> Iterator[Move]:
        """A quicker flight, or a shorter one if it need not land so far on."""
        assert proved.takeoff is not None and isinstance(link.onto, Surface)
        way, takeoff = proved.way, proved.takeoff
        aim = link.onto.nearest(clamp(next_stop[0], link.end[0] - 2, link.end[0] + 2))[0]
        if proved.stunts:
            yield from self._quicker(link, proved, link.onto, next_stop[0])
        elif proved.speed and (proved.aim - aim) * way > 0.5:
            fastest = self.ballistics.fastest_for((aim - takeoff) * way, proved.air_time)
            off_the_edge = None if proved.hold else (takeoff + way * 0.05, link.begin[1] - 0.02)
            speed = clamp(fastest, 2.0, proved.speed)
            yield proved._replace(aim=aim, speed=speed, via=proved.via or off_the_edge)

    def _quicker(self, link: Link, proved: Move, onto: Surface, next_x: float) -> Iterator[Move]:
        """Versions of a move with stunts that neither brake nor linger in the air."""
        (x0, y0), (x1, y1), speed = link.begin, link.end, self.controller.run_speed
        aim = onto.nearest(next_x - proved.way * self.ballistics.runway_for(speed))[0]
        onward = proved._replace(aim=aim) if (aim - proved.aim) * proved.way > 0 else proved
        if y1 - y0 > self.ballistics.highest.peak:
            yield onward._replace(brisk=True)
        flights = [
            it for it in self.ballistics.flights_for(abs(x1 - x0) + 0.5, y1 - y0) if it[0].hold
        ]
        if flights:
            flight, seconds = min(flights, key=lambda it: it[1])
            yield onward._replace(hold=flight.hold, stunts=flight.stunts, air_time=seconds)
        yield onward


def at_ends(
    a: Surface, b: Surface, ballistics: Ballistics, obstacles: ObstacleCache
) -> Iterator[Link]:
    """The links that leave an end of `a`, or land on an end of `b`."""
    for way in -1, 1:
        a_end, b_start = a.end(way), b.end(-way)
        b_start_y = b.height(b_start)
        if a.ends[way] == "seam" and b.holds(a_end, a.height(a_end)):
            continue  # it runs across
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
            kind: LinkKind = "leap" if (b_start - x) * way > 0 else "around"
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
    x, y, peak = a.end(way) + way * 0.01, a.height(a.end(way)), ballistics.peak_with_stunts
    at = y + _RUNG
    for _ in range(_MOST_RUNGS):
        if at > y + peak + 1e-9:
            break
        wall = embedded_in(obstacles.around(x, at).obstacles, x, at)
        if wall is None:
            return True
        top = wall.face_at(x)
        at = max(at + _RUNG, at if top is None else top.height(x) + 1e-3)
    return False


def _through(a: Surface, zone: int, b: Surface) -> Iterator[Link]:
    """The links that pass a one-way floor, up or down."""
    for upper, lower in (a, b), (b, a):
        for low, high in upper.one_way:
            low, high = max(low, lower.low, zone * ZONE), min(high, lower.high, (zone + 1) * ZONE)
            count = math.ceil((high - low) / _THROUGH_EVERY)
            for x in (low + (high - low) * (n + 0.5) / count for n in range(count)):
                if upper.height(x) > lower.height(x) + 0.01:
                    yield Link("through", a, (x, a.height(x)), b, (x, b.height(x)))
