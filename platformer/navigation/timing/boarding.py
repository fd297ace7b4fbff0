"""The moves on or off a moving platform that arithmetic favours at one moment."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from platformer.navigation.guessing.ballistics import STEP_OFF, Ballistics, Hop
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.platforms import platform_top
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import DROP_THROUGH, Move
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.physics.movers import Mover
from platformer.units import TICK, TICKS_PER_SECOND, clamp, ticks

_MARGIN: Final = 0.25  # tiles by which a jump must seem to get there
_HEADROOM: Final = 0.1  # tiles of height that a jump must have to spare, unless it is the highest
_WELL_IN: Final = 1.5  # tiles from the end of a landing that it aims for
_ALONG: Final = 6.0  # tiles of a surface, to each side of a link's end, that count as its landing


class Landing(NamedTuple):
    low: float
    high: float
    y: float
    air_time: float


class Boarding:
    """Guesses the moves for a ride link, from where and when a rehearsal has got to."""

    def __init__(self, so_far: Rehearsal, link: Link, ballistics: Ballistics) -> None:
        assert not isinstance(link.source, Ladder) and not isinstance(link.onto, Ladder)
        self._source: Surface | Mover = link.source
        self._onto: Surface | Mover = link.onto
        self._body, self._tick = so_far.ghost, so_far.tick
        self._link, self._ballistics = link, ballistics
        onto = link.onto
        if isinstance(onto, Mover):
            self._toward = onto.centre(self._tick + TICKS_PER_SECOND // 2)[0]
            self._give = onto.extent[0] + onto.stride * TICKS_PER_SECOND  # how far off that may be
        else:
            self._toward, self._give = onto.nearest(link.end[0])[0], 0.0
        self._way = 1 if self._toward > self._body.x else -1

    def moves(self) -> Iterator[Move]:
        """Down through the floor, off its edge, then a low and a high jump from there or here."""
        body, edge = self._body, self._edge()
        if body.ground and body.ground.obstacle.one_way and (move := self._hop(STEP_OFF, body.x)):
            yield move._replace(hold=DROP_THROUGH)
        low = [hop for hop in self._ballistics.hops if hop.peak > 1][:1]
        for hop in dict.fromkeys([STEP_OFF, *low, self._ballistics.highest]):
            for takeoff in (edge, body.x) if hop.hold else (edge,):
                if takeoff is not None and (move := self._hop(hop, takeoff)):
                    yield move

    def _edge(self) -> float | None:
        """The end of its ground, if that lies on the way."""
        body, source, way = self._body, self._source, self._way
        if isinstance(source, Surface):
            on_the_way = abs(source.end(way) - body.x) < abs(self._toward - body.x) + self._give
            return source.end(way) - way * 0.02 if on_the_way else None
        top = platform_top(body.ground.obstacle) if body.ground else None
        return None if top is None else top.end(way)

    def _hop(self, hop: Hop, takeoff: float) -> Move | None:
        """The move for one hop and take-off, if that seems to land."""
        body, source, way, ballistics = self._body, self._source, self._way, self._ballistics
        runway = max((takeoff - body.x) * way, 0.0)
        speed = ballistics.speed_after(runway)
        leaves = self._tick + ticks(ballistics.run_time(runway))
        if isinstance(source, Mover):
            then, now = source.centre(leaves), source.centre(self._tick - 1)
            x, y = takeoff + then[0] - now[0], body.y + then[1] - now[1]
            drift, lift = (part / TICK for part in source.shift(x, y, leaves))
            y += max(lift, 0) * hop.time_to_peak  # a rising platform throws it higher
        else:
            x, y, drift = takeoff, source.height(takeoff), 0.0

        landing = self._landing(hop, x, y, leaves)
        if landing is None:
            return None
        low, high, _, seconds = landing
        centre, far = x + drift * seconds, ballistics.furthest(speed, seconds)
        if max(low - centre, centre - high) > far - _MARGIN * bool(hop.hold):
            return None
        inset = min((high - low) / 2, _WELL_IN)
        aim = clamp(centre + way * far / 2, low + inset, high - inset)
        speed = min(speed, max(ballistics.fastest_for((aim - centre) * way, seconds), 1.0))
        on_platform = isinstance(source, Mover)
        return Move(body.x, None if on_platform else takeoff, way, speed, hop.hold, aim, seconds)

    def _landing(self, hop: Hop, x: float, y: float, leaves: int) -> Landing | None:
        """Where the landing will be depends on how long the flight is, so it guesses twice."""
        ballistics = self._ballistics
        landing = Landing(x, x, y, hop.time_to_peak * 1.8 + 0.1)
        for _ in range(2):
            top = self._top(x, leaves + ticks(landing.air_time))
            if top is None:
                return None
            rise = top[2] - y
            seconds = ballistics.air_time(hop, rise + _HEADROOM * bool(hop.hold))
            if seconds is None and hop is ballistics.highest:  # it may only just get there
                seconds = ballistics.air_time(hop, rise)
            if seconds is None:
                return None
            landing = Landing(*top, seconds)
        return landing

    def _top(self, x: float, tick: int) -> tuple[float, float, float] | None:
        """The low x, high x and height of what there is to land on at a tick."""
        onto, end = self._onto, self._link.end[0]
        if isinstance(onto, Surface):
            low, high = max(onto.low, end - _ALONG), min(onto.high, end + _ALONG)
            return low, high, onto.height(clamp(x, low, high))
        top = platform_top(self._ballistics.controller.obstacles.posed(onto, tick))
        if top is None:
            return None
        inset = min((top.high - top.low) / 2, 0.5)
        return top.low, top.high, top.height(clamp(x, top.low + inset, top.high - inset))
