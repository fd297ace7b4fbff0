"""Moves by way of stepping stones: springs and crumbling floors, where a body cannot stay."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import ClassVar, Final

from platformer.navigation.guessing.ballistics import STEP_OFF, Hop
from platformer.navigation.guessing.jumps import Jumps
from platformer.navigation.guessing.leaps import at_ends
from platformer.navigation.guessing.links import Link, LinkKind
from platformer.navigation.guessing.manoeuvre import Manoeuvre, looks_open
from platformer.navigation.places.nodes import Foothold, zone_of
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import Move, Stone, Stunt
from platformer.units import Box, Point

_STEP_IN: Final = 0.05  # tiles on to the next floor that a run goes
_SHORT_OF_END: Final[tuple[float, ...]] = (0.2, 0.05)  # tiles
_FIRST_JUMPS: Final = 4  # tried for one link


class Stones(Manoeuvre):
    """Links over stones. It also links the two sides of a seam, where a long surface is cut."""

    kinds: ClassVar[tuple[LinkKind, ...]] = ("stones",)

    def links(self, source: Foothold, zone: int, other: Foothold) -> list[Link]:
        """The first step of a chain, if it ends on a stone, which `longer` then goes on with."""
        if not (isinstance(source, Surface) and isinstance(other, Surface)):
            return []
        if other.firm and "seam" not in source.ends.values():
            return []
        self.spend(4)
        link = self._first_step(source, other)
        return [link] if link is not None and zone_of(source, link.begin[0]) == zone else []

    def _first_step(self, source: Surface, stone: Surface) -> Link | None:
        way = _joined(source, stone)
        if way:
            edge = source.point(source.end(way))
            return Link("stones", source, edge, stone, stone.point(edge[0] + way * _STEP_IN), way)
        for link in () if stone.firm else at_ends(source, stone, self.ballistics, self.obstacles):
            (x0, y0), (x1, y1) = link.begin, link.end
            if link.kind == "leap" and abs(x1 - x0) <= self.ballistics.reach(y1 - y0):
                return self.price(link)
        return None

    def longer(self, chain: Link) -> list[Link]:
        """A chain made longer by each surface that its last stone might lead to."""
        stone, ballistics = chain.onto, self.ballistics
        assert isinstance(stone, Surface)
        hop = self._hop_from(stone)
        links, others = [], self.survey.surfaces_in(self.range_from(stone))
        for other in others:
            if other is stone or other is chain.source:
                continue
            begin, end = _nearest_points(stone, other)
            gap, rise = abs(end[0] - begin[0]), end[1] - begin[1]
            seconds = 0.0 if _joined(stone, other) else ballistics.air_time(hop, rise + 0.1)
            in_reach = seconds is not None and gap <= seconds * self.controller.run_speed
            as_a_jump = rise - hop.peak + ballistics.highest.peak
            if in_reach or (other.firm and ballistics.flights_for(gap, as_a_jump)):
                link = Link("stones", chain.source, chain.begin, other, end, chain.way)
                link.stones = (*chain.stones, stone)
                running = abs(begin[0] - chain.end[0]) / max(self.controller.run_speed, 0.01)
                link.seconds = chain.seconds + running + (seconds if seconds is not None else 1.5)
                link.penalty, link.drop = chain.penalty + (0.5 if in_reach else 1.5), -rise
                links.append(link)
        self.spend(3 + len(others) * 3 // 2)
        return links

    def looks_open(self, link: Link) -> bool:
        assert isinstance(link.source, Surface) and isinstance(link.onto, Surface)
        for a, b in pairwise([link.source, *link.stones, link.onto]):
            begin, end = _nearest_points(a, b)
            if a is link.source:
                begin, end = link.begin, b.point(link.begin[0])
            way = 1 if (b.low + b.high) / 2 > begin[0] else -1
            leg = Link("leap", a, begin, b, end, way)
            if not _joined(a, b) and not looks_open(leg, self._hop_from(a).peak, self.obstacles):
                return False
        return True

    def range_from(self, stone: Surface) -> Box:
        peak = stone.top + self._hop_from(stone).peak
        return self.ballistics.range_from(stone.low, stone.high, peak)

    def _hop_from(self, stone: Surface) -> Hop:
        """The highest that a body goes from a stone: its bounce, or a full jump."""
        if stone.footing != "spring":
            return self.ballistics.highest
        height = self.controller.terrain.spring_height
        return Hop(0, height, self.controller.launch_speed(height) / self.controller.gravity)

    def moves(self, link: Link) -> Iterator[Move | None]:
        source, onto = link.source, link.onto
        assert isinstance(source, Surface) and isinstance(onto, Surface)
        if not link.stones:
            seam = Stone(*link.end, leave=link.end[0], way=link.way)
            yield self._run_on(link)._replace(stones=(seam,))
            return
        first = self._first_step(source, link.stones[0])
        assert first is not None
        if first.kind == "stones":
            openings = [self._run_on(first)]
        else:
            jumps = Jumps(first, source, link.stones[0], self.ballistics).moves()
            openings = list(islice(filter(None, jumps), _FIRST_JUMPS))
        for opening in openings:
            yield from self.onward_moves(opening, link.stones, onto)
        yield from self._flat_out(source, link.stones, onto)

    def _flat_out(
        self, source: Surface, stones: Sequence[Surface], onto: Surface
    ) -> Iterator[Move]:
        """Jump so as to come down at full speed on the very end of the first spring."""
        spring, speed, ballistics = stones[0], self.controller.run_speed, self.ballistics
        after = [*stones, onto][1]
        way = 1 if after.low + after.high > spring.low + spring.high else -1
        x, y = spring.point(spring.end(way))
        for short, hop in product(_SHORT_OF_END, ballistics.hops[:: len(ballistics.hops) // 3 + 1]):
            seconds = ballistics.air_time(hop, y - source.height(x)) or 0.0
            takeoff = x - way * (speed * seconds + short)
            if spring.footing == "spring" and seconds and source.low < takeoff < source.high:
                start = source.point(takeoff - way * (ballistics.runway_for(speed) + 0.2))[0]
                opening = Move(start, takeoff, way, speed, hop.hold, x, seconds)
                move = next(self.onward_moves(opening, stones, onto))
                yield move._replace(stones=(Stone(x + way * speed, y), *move.stones[1:]))

    def onward_moves(
        self, opening: Move, stones: Sequence[Surface], onto: Surface
    ) -> Iterator[Move]:
        """Ways to go on over some stones, from a move that gets to the first of them."""
        last, ballistics = stones[-1], self.ballistics
        (x0, y0), (x1, y1) = _nearest_points(last, onto)
        inward = 1 if x1 < (onto.low + onto.high) / 2 else -1
        aims = [onto.nearest(x1 + inward * depth)[0] for depth in (2.0, 0.0)]
        as_a_jump = y1 - y0 - self._hop_from(last).peak + ballistics.highest.peak
        flights = ballistics.flights_for(abs(x1 - x0), as_a_jump)
        extras: list[tuple[Stunt, ...]] = [(), *[it.stunts for it, _ in flights[:2] + flights[-1:]]]
        for stunts in dict.fromkeys(extras):
            for full in False, True:
                steps = tuple([self._stone(a, b, full) for a, b in pairwise([*stones, onto])])
                for aim in aims:
                    yield opening._replace(aim=aim, via=None, land=y1, stones=steps, stunts=stunts)

    def _run_on(self, link: Link) -> Move:
        assert isinstance(link.source, Surface)
        edge, speed = link.begin[0], self.controller.run_speed
        start = link.source.nearest(edge - link.way * self.ballistics.runway_for(speed))[0]
        return Move(start, edge, link.way, speed, 0, link.end[0], 0.0)

    def _stone(self, stone: Surface, after: Surface, full: bool) -> Stone:
        """How to use a stone on the way to the next surface: by a full jump, or the least."""
        (x0, y0), (x1, y1) = _nearest_points(stone, after)
        if stone.footing == "spring":
            middle = (stone.low + stone.high) / 2
            return Stone(*stone.point((middle + x0) / 2))
        if way := _joined(stone, after):
            return Stone(*stone.nearest(x0), leave=after.end(-way) + way * _STEP_IN, way=way)
        speed, ballistics = self.controller.run_speed, self.ballistics
        ample = (
            hop
            for hop in [STEP_OFF, *ballistics.hops]
            if (ballistics.air_time(hop, y1 - y0 + 0.2) or 0.0) * speed > abs(x1 - x0) + 0.75
        )
        hop = ballistics.highest if full else next(ample, ballistics.highest)
        way = 1 if x1 > (stone.low + stone.high) / 2 else -1
        leave = x0 - way * 0.02 if hop.hold else stone.end(way) + way * _STEP_IN
        return Stone(*stone.nearest(x0), leave=leave, way=way, hold=hop.hold)


def _joined(a: Surface, b: Surface) -> int:
    """The way to run from one surface straight on to another, or 0."""
    for way in -1, 1:
        if a.ends[way] in (b.footing, "seam") and b.holds(*a.point(a.end(way))):
            return way if (b.end(way) - a.end(way)) * way > 0 else 0
    return 0


def _nearest_points(a: Surface, b: Surface) -> tuple[Point, Point]:
    """Where to leave `a` and land on `b`. Under a solid `b` that is by its nearer end."""
    end = b.point((a.low + a.high) / 2)
    if b.low < end[0] < b.high and end[1] > a.top and not b.is_one_way(end[0]):
        end = b.point(b.low if end[0] - b.low < b.high - end[0] else b.high)
    return a.point(end[0]), end
