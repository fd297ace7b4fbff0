"""On to a ladder and off it: at its ends, to one side, or by a jump."""

from collections.abc import Iterator
from typing import ClassVar, Final

from platformer.character.body import BodyView
from platformer.character.buttons import DOWN, UP, towards
from platformer.navigation.guessing.ballistics import STEP_OFF, Hop
from platformer.navigation.guessing.links import Link, LinkKind
from platformer.navigation.guessing.manoeuvre import Manoeuvre, sign
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold, Support, zone_of
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import DROP_THROUGH, Move, Stunt
from platformer.units import Box, Point, clamp

_TOUCH: Final = 0.05  # tiles
_SIDESTEP: Final = 0.3  # tiles of open air that it crosses by just stepping off
_WORTH_A_JUMP: Final = 1.0  # tiles that a jump must save it climbing
# Tiles above the likeliest from which it jumps.
_HEIGHTS: Final[tuple[float, ...]] = (0.0, 1.0, -1.0, 2.5, 5.0)


class Ladders(Manoeuvre):
    kinds: ClassVar[tuple[LinkKind, ...]] = "climb", "swing"

    def links(self, source: Foothold, zone: int, other: Foothold) -> list[Link]:
        if isinstance(source, Ladder):
            firm = isinstance(other, Ladder) or other.firm
            link = self._off(source, other) if firm else None
        elif isinstance(other, Ladder):
            link = self._on(source, zone, other)
        else:
            return []
        self.spend(2)
        return [] if link is None else [link]

    def _on(self, surface: Surface, zone: int, ladder: Ladder) -> Link | None:
        x, y = begin = surface.point(ladder.x)
        if zone_of(surface, x) != zone:
            return None
        end, way = ladder.point(y), sign(ladder.x - x)
        if _touches(ladder, begin):
            return Link("climb", surface, begin, ladder, end)
        gap = max(ladder.low - x, x - ladder.high, 0.0)
        under_the_floor = not gap and ladder.top < y and not surface.is_one_way(x)
        if under_the_floor or gap > self.ballistics.reach_with_stunts(ladder.bottom - y):
            return None
        return self.price(Link("swing", surface, begin, ladder, end, way))

    def _off(self, ladder: Ladder, onto: Foothold) -> Link | None:
        if isinstance(onto, Surface):
            end = onto.point(ladder.x)
            gap, lowest = abs(end[0] - ladder.x), end[1]
            touching = _touches(ladder, end)
            if not gap and end[1] > ladder.top + _TOUCH and not onto.is_one_way(end[0]):
                return None  # it is the roof
        else:
            end = onto.point(ladder.top if onto.top > ladder.top else ladder.bottom)
            gap, lowest = max(onto.low - ladder.x, ladder.x - onto.high, 0.0), onto.bottom
            shared = min(ladder.top, onto.top) - max(ladder.bottom, onto.bottom)
            touching = shared > 0 and max(onto.low - ladder.high, ladder.low - onto.high) < _TOUCH
            if shared > 0:
                end = onto.point(min(ladder.top, onto.top) - shared / 2)
        begin, way = ladder.point(end[1]), sign(end[0] - ladder.x)
        if touching:
            return Link("climb", ladder, begin, onto, end, way)
        if gap > self.ballistics.reach_with_stunts(lowest - ladder.top):
            return None
        if gap > _SIDESTEP + ladder.high - ladder.x and end[1] > begin[1] - _WORTH_A_JUMP:
            # It climbs higher than the landing where a jump from level would fall short.
            while begin[1] < ladder.top - 1 and gap > self.ballistics.reach(lowest - begin[1]):
                begin = ladder.point(begin[1] + 1)
        return self.price(Link("swing", ladder, begin, onto, end, way))

    def moves(self, link: Link) -> Iterator[Move | None]:
        source, onto = link.source, link.onto
        if isinstance(source, Ladder):
            if link.kind == "climb":
                yield from self._climbs_off(link, source)
            yield from self._swings_off(link, source)
        else:
            assert isinstance(source, Surface) and isinstance(onto, Ladder)
            if link.kind == "climb":
                x, y = source.point(link.begin[0] - link.way * 0.02)
                lift = DOWN if y > onto.top - _TOUCH else UP
                yield Move(x, x, 1, 0.0, 0, x, 0.0, climb=lift, grab=_grip(onto))
            yield from self._jumps_on(link, source, onto)

    def short_cuts(
        self, link: Link, proved: Move, body: BodyView, next_stop: Point
    ) -> Iterator[Move]:
        """Jump for the ladder where that saves climbing, or take hold of it without stopping."""
        onto, ballistics = link.onto, self.ballistics
        if body.ground is not None and link.kind == "climb" and isinstance(onto, Ladder):
            way = sign(onto.x - body.x)
            running = proved._replace(way=way, speed=self.controller.run_speed)
            if min(next_stop[1] - body.y, ballistics.highest.peak) > _WORTH_A_JUMP:
                takeoff = onto.x - way * self.controller.stopping_distance(abs(body.vx), False)
                hop = self._hop_for(next_stop[1] - body.y)
                yield running._replace(takeoff=takeoff, hold=hop.hold, climb=0, aim=onto.x)
            yield running

    def _hop_for(self, rise: float) -> Hop:
        enough = (hop for hop in self.ballistics.hops if hop.peak >= rise)
        return next(enough, self.ballistics.highest)

    def _flights(self, gap: float, rise: float) -> list[tuple[int, tuple[Stunt, ...]]]:
        """The holds and stunts that might cross a gap, simplest first."""
        ballistics = self.ballistics
        hops = dict.fromkeys([STEP_OFF, self._hop_for(max(rise, 0.0) + 0.6), ballistics.highest])
        times = [(hop, ballistics.air_time(hop, rise)) for hop in hops]
        speed = self.controller.run_speed
        plain = [hop.hold for hop, time in times if time is not None and speed * time >= gap - 0.2]
        stunts = [(it.hold, it.stunts) for it, _ in ballistics.flights_for(gap, rise)[:3]]
        return [*[(hold, ()) for hold in plain], *stunts]

    def _jumps_on(self, link: Link, surface: Surface, ladder: Ladder) -> Iterator[Move]:
        ballistics, (x, y), way = self.ballistics, link.begin, link.way
        gap = max(ladder.low - x, x - ladder.high, 0.0)
        standing = Move(x, x, 1, 0.0, 0, ladder.x, 0.0, land=ladder.bottom, grab=_grip(ladder))
        if not gap and ladder.top < y:
            yield standing._replace(hold=DROP_THROUGH)
            return
        flights = self._flights(gap, ladder.bottom - y)
        for back in (0.02, 0.6, 1.5) if way else (0.0,):
            takeoff = surface.point(x - way * back)[0]
            speed = self.controller.run_speed if gap or back > _TOUCH else 0.0
            start = surface.point(takeoff - way * ballistics.runway_for(speed))[0]
            move = standing._replace(start=start, takeoff=takeoff, way=way, speed=speed)
            # The highest jump saves the most climbing, unless the ladder is all below.
            for hold, stunts in sorted(
                flights, key=lambda it: (len(it[1]), -it[0] * (ladder.top > y))
            ):
                if hold or gap:
                    yield move._replace(hold=hold, stunts=stunts)

    def _climbs_off(self, link: Link, ladder: Ladder) -> Iterator[Move]:
        onto, (x1, y1), y0 = link.onto, link.end, link.begin[1]
        move = Move(y0, ladder.x, 1, 0.0, 0, x1, 0.0, land=y1, grab=_grip(onto, inset=0.1))
        if isinstance(onto, Ladder):
            beside = abs(x1 - ladder.x) > (ladder.high - ladder.low) / 2
            lift = UP if onto.top > ladder.top else DOWN
            yield move._replace(climb=towards(link.way) if beside else lift)
            return
        assert isinstance(onto, Surface)
        if y1 > ladder.top - _TOUCH:
            yield move._replace(start=ladder.point(y1 - _SIDESTEP)[1], climb=UP)
        if y1 < ladder.bottom + _TOUCH:
            yield move._replace(start=ladder.point(y1 + _SIDESTEP)[1], climb=DOWN)
        inward = 1 if onto.high - x1 > x1 - onto.low else -1
        level = ladder.point(y1 + self.controller.climb_speed / 120)[1]
        for way in inward, -inward:
            yield move._replace(start=level, climb=towards(way), aim=onto.nearest(x1 + way)[0])

    def _swings_off(self, link: Link, ladder: Ladder) -> Iterator[Move]:
        onto, (x1, y1) = link.onto, link.end
        if isinstance(onto, Ladder):
            gap, aims, y1 = max(abs(x1 - ladder.x) - 0.4, 0.0), [x1], onto.bottom
        else:
            assert isinstance(onto, Surface)
            gap = abs(x1 - ladder.x)
            aims = [onto.nearest(x1 + link.way * depth)[0] for depth in (1.5, 0.0)]
        move = Move(0.0, ladder.x, link.way, 0.0, 0, x1, 0.0, land=y1, grab=_grip(onto))
        if y1 < ladder.bottom:
            start = ladder.point(ladder.bottom + _SIDESTEP)[1]
            yield from (move._replace(start=start, climb=DOWN, aim=aim) for aim in aims)
        for aim in aims:
            for above in _HEIGHTS:
                start = ladder.point(link.begin[1] + self.controller.climb_speed / 120 + above)[1]
                start = min(start, max(ladder.top - _SIDESTEP / 2, ladder.bottom))
                for hold, stunts in self._flights(gap - _SIDESTEP, y1 - start):
                    step = towards(link.way or 1)
                    yield move._replace(start=start, aim=aim, hold=hold, stunts=stunts, climb=step)


def _touches(ladder: Ladder, feet: Point) -> bool:
    x, y = feet
    return ladder.low < x < ladder.high and ladder.bottom - _TOUCH <= y <= ladder.top + _TOUCH


def _grip(place: Support, inset: float = 0.0) -> Box | None:
    """Where the feet must be to take hold, if the place is a ladder."""
    if not isinstance(place, Ladder):
        return None
    inset = clamp(inset, 0.0, min(place.x - place.low, place.high - place.x) / 2)
    return place.low + inset, place.bottom - 1e-3, place.high - inset, place.top + 1e-3
