"""Links on and off moving platforms. They are assumed in planning, and rehearsed at the edge."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.links import Link
from platformer.navigation.guessing.manoeuvre import looks_open, sign
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import ZONE, Foothold, Support, zones_between
from platformer.navigation.places.platforms import Stretch
from platformer.navigation.places.surface import Span, Surface
from platformer.navigation.places.survey import Survey
from platformer.physics.movers import Mover
from platformer.units import TICK, Point, clamp

_HOP_SECONDS: Final = 0.7  # guessed, for getting on or off
_BLOCKED_SECONDS: Final = 20.0  # added where rock seems to be in the way of every hop
_IMPROVISED: Final = 100.0  # tiles longer that a hop counts as, if no plain jump makes it
_MOST_LOOKS: Final = 24
_MOST_PAIRS: Final = 1200  # of a place to leave and a place to land, for one ride


def _level_pieces(surface: Surface, left: float, right: float) -> list[Stretch]:
    """A part of a surface as level pieces, with its two ends as pieces of their own."""
    points = [(x, x, surface.height(x)) for x in (left + (right - left) * n / 4 for n in range(5))]
    if len({y for _, _, y in points}) > 1:
        return points
    return [(left, right, points[0][2]), points[0], points[-1]]


def _rungs(ladder: Ladder) -> list[Stretch]:
    heights = [ladder.bottom + (ladder.top - ladder.bottom) * n / 8 for n in range(9)]
    return [(ladder.x, ladder.x, y) for y in heights]


class Ride(NamedTuple):
    """Two places between which there may be a hop, and the part of each that counts."""

    source: Support
    leaves: Span
    onto: Support
    lands: Span


class Rides:
    """Guesses the hops on and off moving platforms. They have no moves until they are timed."""

    def __init__(self, ballistics: Ballistics, survey: Survey) -> None:
        self._ballistics, self._survey = ballistics, survey

    def possible(
        self, source: Support, left: float, right: float, near: Sequence[Foothold]
    ) -> list[Ride]:
        """The rides worth a look that begin between two x of a place."""
        movers, leaves = self._movers_near(left, right), (left, right)
        rides = []
        if isinstance(source, Mover):
            left, _, right, _ = self._ballistics.range_from(left, right, source.swept[3])
            rides = [
                Ride(source, leaves, it, part) for it in near for part in _parts(it, left, right)
            ]
        return rides + [Ride(source, leaves, it, leaves) for it in movers if it is not source]

    def _movers_near(self, left: float, right: float) -> list[Mover]:
        controller = self._ballistics.controller
        reach = self._ballistics.reach(-controller.terrain.height) + controller.width
        movers = [it for it in controller.terrain.movers if not it.hurts]
        return [it for it in movers if it.swept[0] < right + reach and it.swept[2] > left - reach]

    def _stretches(self, place: Support, left: float, right: float) -> list[Stretch]:
        if isinstance(place, Mover):
            return list(self._survey.poses(place).tops)
        return _rungs(place) if isinstance(place, Ladder) else _level_pieces(place, left, right)

    def link(self, ride: Ride) -> Link | None:
        """The shortest hop between two places that looks open, if any is within a jump."""
        source, onto, ballistics = ride.source, ride.onto, self._ballistics
        hops = self._hops(self._stretches(source, *ride.leaves), self._stretches(onto, *ride.lands))
        if not hops:
            return None
        (length, begin, end), seconds = hops[0], _BLOCKED_SECONDS
        for hop in hops[:_MOST_LOOKS]:
            self._survey.planning.spend(12 * ballistics.effort)
            as_fixed = _as_fixed(source, hop[1], onto, hop[2])
            if looks_open(as_fixed, ballistics.highest.peak, self._survey.fixed.obstacles):
                (length, begin, end), seconds = hop, 0.0
                break
        link = Link("ride", source, begin, onto, end)
        wait = onto.period * TICK / 4 if isinstance(onto, Mover) else 0.0
        if isinstance(source, Mover) and isinstance(onto, Mover):
            wait = (source.period + onto.period) * TICK  # for the two to line up
        link.seconds = seconds + _HOP_SECONDS + wait + length * 0.1
        return link

    def _hops(self, begins: list[Stretch], ends: list[Stretch]) -> list[tuple[float, Point, Point]]:
        """The length, take-off and landing of the best hop from each tile, shortest first."""
        ballistics = self._ballistics
        begins, ends = list(dict.fromkeys(begins)), list(dict.fromkeys(ends))
        while len(begins) * len(ends) > _MOST_PAIRS:  # two platforms, each with a long way to go
            begins, ends = (begins[::2], ends) if len(begins) > len(ends) else (begins, ends[::2])
        self._survey.planning.spend(len(begins) * (len(ends) // 2 + 1) * ballistics.effort)
        hops: dict[tuple[int, int], tuple[float, Point, Point]] = {}
        for low0, high0, y0 in begins:
            for low1, high1, y1 in ends:
                x0 = clamp((low1 + high1) / 2, low0, high0)
                x1 = clamp(x0, low1, high1)
                if abs(x1 - x0) <= ballistics.reach_with_stunts(y1 - y0):
                    plain = abs(x1 - x0) <= ballistics.reach(y1 - y0)
                    length = abs(x1 - x0) + abs(y1 - y0) + (0.0 if plain else _IMPROVISED)
                    hop = length, (x0, y0), (x1, y1)
                    tile = round(x0), round(y0)
                    hops[tile] = min(hop, hops.get(tile, hop))
        return sorted(hops.values())


def _parts(place: Foothold, left: float, right: float) -> list[Span]:
    """The part of a place between two x, cut into zones. Nothing if a body cannot stay there."""
    if isinstance(place, Ladder):
        return [(place.x, place.x)]
    low, high = max(place.low, left), min(place.high, right)
    zones = zones_between(low, high) if place.firm else range(0)
    return [(max(low, zone * ZONE), min(high, (zone + 1) * ZONE - 1e-6)) for zone in zones]


def _as_fixed(source: Support, begin: Point, onto: Support, end: Point) -> Link:
    """The link that a hop would be if the platform stood still."""
    spans = source.one_way if isinstance(source, Surface) else ()
    if any(low < begin[0] < high for low, high in spans) and end[1] < begin[1]:
        return Link("through", source, begin, onto, end)
    return Link("leap", source, begin, onto, end, sign(end[0] - begin[0]))
