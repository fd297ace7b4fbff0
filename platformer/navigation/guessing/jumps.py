"""The jumps and drops that might lead from one surface to another, likeliest first."""

from collections.abc import Iterator
from itertools import chain, islice, product, zip_longest
from typing import Final

from platformer.navigation.guessing.ballistics import STEP_OFF, Ballistics, Hop
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import DROP_THROUGH, Move
from platformer.physics.obstacles import sweep
from platformer.physics.pieces import SPIKE_HEIGHT
from platformer.units import TICK, Point, clamp

_PLAIN_FIRST: Final = 3  # jumps tried before any with an air jump or a dash
_MOST_FLIGHTS: Final = 8
_BRINK: Final = 0.02  # tiles; the last of a surface that a take-off uses
_CLEARANCE: Final = 0.25  # tiles that the first jump tried goes higher and further than it must
# Tiles before the likeliest take-off.
_BACK_OFF: Final[tuple[float, ...]] = (0.0, 0.6, 0.25, 1.2, 2.0, 3.0)
_BACK_OFF_SPIKES: Final[tuple[float, ...]] = (0.1, 0.0, 0.25, 0.45, 0.8, 1.4, 2.2)
_CAREFUL_AFTER: Final = 2  # plain jumps that fail, before it tries keeping clear of overhangs
_LATE_AFTER: Final = 12  # and before it tries coyote time, which looks like luck
# Which hop, take-off and aim: the likeliest of each first, and then ever less likely mixtures.
_MIXTURES: Final = sorted(
    product(range(4), range(7), range(3)), key=lambda n: n[0] + n[1] * 0.7 + n[2] * 1.2
)


class Jumps:
    """The candidate moves for one link, from surface `a` to surface `b`."""

    def __init__(self, link: Link, a: Surface, b: Surface, ballistics: Ballistics) -> None:
        self._link = link
        self.kind, self.a, self.b, self.way = link.kind, a, b, link.way
        (self.x0, self.y0), (self.x1, self.y1) = link.begin, link.end
        self.rise = self.y1 - self.y0
        self.controller, self.ballistics = ballistics.controller, ballistics

    def moves(self) -> Iterator[Move | None]:
        plain = {"leap": self.leaps, "around": self.arounds, "through": self.throughs}[self.kind]()
        if not self.ballistics.flights:
            return plain
        with_stunts, rest = self._with_stunts(), filter(None, plain)
        in_turn = chain.from_iterable(zip_longest(with_stunts, rest))
        if abs(self.x1 - self.x0) > self.ballistics.reach(self.rise):
            return in_turn
        return chain(islice(rest, _PLAIN_FIRST), in_turn)

    def _with_stunts(self) -> Iterator[Move]:
        flights = self.ballistics.flights_for(abs(self.x1 - self.x0), self.rise)[:_MOST_FLIGHTS]
        aims, way = self._aims(), self.way or 1
        via = self._beside_landing() if self.rise > 0 and self.kind != "through" else None
        near = abs(self.x1 - self.x0) < 1
        spiked = self.a.ends.get(self.way) == "spikes"
        likeliest = self._takeoff(spiked) if spiked else self.x0 - way * 1.5 * (near and bool(via))
        # Each is a take-off, an aim, and whether to keep clear of what overhangs.
        variants = [(likeliest, aims[0], False), (self.x0, aims[-1], True)]
        variants.append((likeliest - way * 1.2, aims[1 % len(aims)], False))
        for x, aim, careful in variants[1:2] if self.kind != "leap" else variants:
            takeoff = self._on_source(x)
            start, speed = self._run_up(takeoff, self.controller.run_speed)
            if near and careful:
                start, speed = takeoff, 0.0
            for flight, seconds in flights:
                if flight.hold or self.a.ends.get(self.way) == "edge":
                    move = Move(start, takeoff, way, speed, flight.hold, aim, seconds)
                    clear = via if careful and near else None
                    yield move._replace(via=clear, land=self.b.height(aim), stunts=flight.stunts)

    def leaps(self) -> Iterator[Move | None]:
        hops, aims = self._hops(), self._aims()
        if self.rise < 0 and self.a.ends[self.way] == "edge":
            yield from (self._step_off(aim, False) for aim in aims)
        spiked = self.a.ends[self.way] == "spikes"
        backs = _BACK_OFF_SPIKES if spiked else _BACK_OFF
        mixtures = (
            (hops[hop], backs[back], aims[aim])
            for hop, back, aim in _MIXTURES
            if hop < len(hops) and back < len(backs) and aim < len(aims)
        )
        for n, (hop, back, aim) in enumerate(mixtures):
            yield self._jump(hop, self._takeoff(spiked) - self.way * back, aim)
            if n == _CAREFUL_AFTER:
                yield from self._careful_ones(hops, aims)
            if n == _LATE_AFTER:
                yield from self._late_ones(hops, aims)
        yield from self._late_ones(hops or list(self.ballistics.hops[-1:]), aims)

    def _late_ones(self, hops: list[Hop], aims: list[float]) -> Iterator[Move]:
        """Jumps at full speed from just past the edge, within coyote time."""
        ballistics, edge = self.ballistics, self.a.end(self.way)
        if (
            self.a.ends[self.way] != "edge"
            or not ballistics.late
            or (self.x1 - edge) * self.way < 1
        ):
            return
        start, speed = self._run_up(edge, self.controller.run_speed)
        for hop, late in product(hops[:2], (ballistics.late, (ballistics.late + 1) // 2)):
            if seconds := ballistics.air_time(hop, self.rise):
                yield Move(start, edge, self.way, speed, hop.hold, aims[0], seconds, late=late)

    def _careful_ones(self, hops: list[Hop], aims: list[float]) -> Iterator[Move | None]:
        """Moves that keep close to the near side until they are past it, to miss an overhang."""
        if self.rise > 0:
            via = self._beside_landing()
            for hop in hops:
                yield self._jump(hop, self.x0, aims[-1], via, standing=True)
                yield self._jump(hop, self.x0, aims[-1], via)
        elif self.a.ends[self.way] == "edge":
            yield from (self._step_off(aim, True) for aim in aims)

    def arounds(self) -> Iterator[Move | None]:
        """Jumps out from under a ledge, and back onto it."""
        via, aim = self._beside_landing(), self._aims()[-1]
        away = Jumps(self._link, self.a, self.b, self.ballistics)
        away.way = -self.way  # the run-up leads away from the ledge
        for back in _BACK_OFF[:3]:
            for hop in reversed(away._hops()):
                yield away._jump(hop, self.x0 - away.way * back, aim, via)
                yield away._jump(hop, self.x0 - away.way * back, aim, via, standing=True)

    def throughs(self) -> Iterator[Move | None]:
        """Drops and jumps through a one-way floor."""
        for aside in 0.0, 0.7, -0.7, 1.4, -1.4:
            x = self._on_source(self.x0 + aside)
            aim = self.b.nearest(x)[0]
            if self.rise < 0:
                seconds = self.ballistics.air_time(STEP_OFF, self.rise) or 0.0
                yield Move(x, x, 1, 0.0, DROP_THROUGH, aim, seconds)
            else:
                yield from (self._jump(hop, x, aim, standing=True) for hop in self._hops())

    def _hops(self) -> list[Hop]:
        """The lowest jump with room to spare, the highest, and some others that might do."""
        gap, speed = abs(self.x1 - self.x0), self.controller.run_speed
        spiked = "spikes" in (self.a.ends.get(self.way), self.b.ends.get(-self.way))
        enough, ample = [], []
        for hop in self.ballistics.hops:
            seconds = self.ballistics.air_time(hop, self.rise)
            if seconds is not None and speed * seconds >= gap - 0.2:
                enough.append(hop)
                over = self.ballistics.air_time(hop, max(self.rise, 0) + SPIKE_HEIGHT * spiked)
                clear = over is not None and (not spiked or speed * over > gap + 1)
                far = speed * seconds > gap + 3 * _CLEARANCE
                if clear and far and hop.peak > self.rise + _CLEARANCE:
                    ample.append(hop)
        if not enough:
            return []
        hops = [ample[0] if ample else enough[-1], enough[-1], enough[0], enough[len(enough) // 2]]
        headroom = self._headroom()
        if enough[0].peak <= headroom < hops[0].peak:  # the highest that fits, and one that grazes
            fits = sum(hop.peak <= headroom for hop in enough)
            hops = [enough[fits - 1], enough[fits], hops[0], enough[0]]
        return list(dict.fromkeys(hops))

    def _headroom(self) -> float:
        """How high the feet can go over the middle of the way across."""
        x, y, peak = (self.x0 + self.x1) / 2, max(self.y0, self.y1), self.ballistics.highest.peak
        near = self.controller.obstacles.within((x, y, x, y + peak))
        overhead = [it for it in near.spikes if it.bottom > y]
        hit = sweep([*near.obstacles, *overhead], x, y, 0.0, peak)
        return y + peak * (hit[0] if hit else 1) - self.y0

    def _aims(self) -> list[float]:
        """Where to land: well in, to land running; far in; and just inside, to land slowly."""
        b = self.b
        if b.low + 0.1 < self.x1 < b.high - 0.1:  # down into the middle of a surface
            insides = [self.x1 + self.way * ahead for ahead in (3.0, -1.5, 0.0)]
            return list(dict.fromkeys(b.nearest(x)[0] for x in insides))
        inward, width = 1 if self.x1 < (b.low + b.high) / 2 else -1, b.high - b.low
        depths = min(width * 0.5, 2.5), min(width * 0.9, 6.0), min(width * 0.25, 0.25)
        return [self.x1 + inward * depth for depth in depths]

    def _takeoff(self, spiked: bool) -> float:
        """An x far enough back that it is high enough when it gets to the spikes or the ledge."""
        speed, rise_time = self.controller.run_speed, self.ballistics.rise_time
        back = speed * rise_time(SPIKE_HEIGHT) if spiked else 0.0
        over = SPIKE_HEIGHT * (self.b.ends[-self.way] == "spikes")
        if self.rise + over > 0:
            back = max(back, speed * rise_time(self.rise + over) * 0.8 - abs(self.x1 - self.x0))
        if self.a.ends[self.way] == "wall" and self.rise <= 0:
            back = max(back, speed * rise_time(self.ballistics.highest.peak) * 0.4)
        return self.x0 - self.way * back

    def _beside_landing(self) -> Point:
        inward = 1 if self.x1 < (self.b.low + self.b.high) / 2 else -1
        head_clear = self.y1 - self.controller.height * 0.95
        return self.x1 - inward * 0.06, max(head_clear, self.y0 + self.rise * 0.3)

    def _on_source(self, x: float) -> float:
        brink = min(_BRINK, (self.a.high - self.a.low) / 2)
        return clamp(x, self.a.low + brink, self.a.high - brink)

    def _run_up(self, takeoff: float, speed: float) -> tuple[float, float]:
        """Where to begin for a speed, and the speed that there is room for."""
        start = takeoff - self.way * (self.ballistics.runway_for(speed) + speed * TICK)
        start = self._on_source(start)
        return start, min(speed, self.ballistics.speed_after(abs(takeoff - start) + _BRINK))

    def _jump(
        self, hop: Hop, x: float, aim: float, via: Point | None = None, standing: bool = False
    ) -> Move | None:
        ballistics, takeoff = self.ballistics, self._on_source(x)
        rise = self.b.height(aim) - self.a.height(takeoff)
        seconds = ballistics.air_time(hop, rise)
        if seconds is None:  # the landing slopes up, so it comes down sooner
            seconds = ballistics.air_time(hop, self.y1 - self.a.height(takeoff))
        if seconds is None:
            return None
        if standing:
            start, speed = takeoff, 0.0
        else:
            brake_by = ((via[0] if via else aim) - takeoff) * self.way
            wanted = min(ballistics.fastest_for(brake_by, seconds), self.controller.run_speed)
            start, speed = self._run_up(takeoff, wanted)
        longest = ballistics.air_time(hop, self.y1 - self.a.height(takeoff)) or seconds
        if ballistics.furthest(speed, max(seconds, longest) + TICK) < abs(self.x1 - takeoff) - 0.05:
            return None
        return Move(start, takeoff, self.way, speed, hop.hold, aim, seconds, via)

    def _step_off(self, aim: float, hugging: bool) -> Move | None:
        ballistics, edge = self.ballistics, self.a.end(self.way)
        seconds = ballistics.air_time(STEP_OFF, self.b.height(aim) - self.a.height(edge))
        if seconds is None:
            return None
        wanted = 0.0 if hugging else ballistics.fastest_for((aim - edge) * self.way, seconds)
        start, speed = self._run_up(edge, min(max(wanted, 1.0), self.controller.run_speed))
        if ballistics.furthest(speed, seconds + TICK) < (self.x1 - edge) * self.way:
            return None
        via = None
        if hugging or (aim - edge) * self.way < 0.1:  # else it would steer back onto the edge
            via = edge + self.way * 0.05, self.y0 + (self.rise / 2 if hugging else -0.02)
        return Move(start, edge, self.way, speed, 0, aim, seconds, via)
