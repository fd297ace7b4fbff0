"""Links on and off moving platforms. They are assumed in planning, and rehearsed at the edge."""

from collections.abc import Sequence
from typing import Final

from platformer.navigation.planning import Thinking
from platformer.navigation.rehearsed.ballistics import Ballistics
from platformer.navigation.rehearsed.ladder import Ladder
from platformer.navigation.rehearsed.links import ZONE, Link, looks_open
from platformer.navigation.rehearsed.platforms import perch
from platformer.navigation.rehearsed.rehearsal import Foothold, Place
from platformer.navigation.rehearsed.surface import Span, Surface
from platformer.navigation.rehearsed.survey import Survey
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Obstacle
from platformer.physics.pieces import Mover
from platformer.units import TICK, Point, clamp

_HOP_SECONDS: Final = 0.7  # guessed, for getting on or off
_BLOCKED_SECONDS: Final = 20.0  # added where rock seems to be in the way of every hop
_IMPROVISED: Final = 100.0  # tiles longer that a hop counts as, if no plain jump makes it
_MOST_LOOKS: Final = 24

Stretch = tuple[float, float, float]  # low x, high x and height of somewhere to stand


def _perches(poses: list[Obstacle]) -> list[Stretch]:
    tops = [perch(pose) for pose in poses]
    return [(it.low, it.high, it.height((it.low + it.high) / 2)) for it in tops if it]


def _level_pieces(surface: Surface, left: float, right: float) -> list[Stretch]:
    """A part of a surface as level pieces, with its two ends as pieces of their own."""
    points = [(x, x, surface.height(x)) for x in (left + (right - left) * n / 4 for n in range(5))]
    if len({y for _, _, y in points}) > 1:
        return points
    return [(left, right, points[0][2]), points[0], points[-1]]


def _rungs(ladder: Ladder) -> list[Stretch]:
    heights = [ladder.bottom + (ladder.top - ladder.bottom) * n / 8 for n in range(9)]
    return [(ladder.x, ladder.x, y) for y in heights]


class Rides:
    def __init__(self, ballistics: Ballistics, survey: Survey) -> None:
        self._ballistics, self._survey = ballistics, survey

    def links(
        self, source: Place, left: float, right: float, near: Sequence[Foothold]
    ) -> Thinking[list[Link]]:
        """Those that begin between two x of a place."""
        links: list[Link] = []
        movers = self._movers_near(left, right)
        if not movers:
            return links
        begins = self._stretches(source, left, right)
        if isinstance(source, Mover):
            left, _, right, _ = self._ballistics.range_from(left, right, source.swept[3])
            for onto in near:
                for low, high in _parts(onto, left, right):
                    links += yield from self._ride(source, begins, onto, low, high)
            begins = begins[:: len(begins) // 24 + 1]
        for mover in movers:
            if mover is not source:
                links += yield from self._ride(source, begins, mover, left, right)
        return links

    def _movers_near(self, left: float, right: float) -> list[Mover]:
        controller = self._ballistics.controller
        reach = self._ballistics.reach(-controller.terrain.height) + controller.width
        movers = controller.terrain.movers
        return [it for it in movers if it.swept[0] < right + reach and it.swept[2] > left - reach]

    def _stretches(self, place: Place, left: float, right: float) -> list[Stretch]:
        if isinstance(place, Mover):
            return _perches(self._survey.poses(place))
        return _rungs(place) if isinstance(place, Ladder) else _level_pieces(place, left, right)

    def _ride(
        self, source: Place, begins: list[Stretch], onto: Place, low: float, high: float
    ) -> Thinking[list[Link]]:
        ends, obstacles = self._stretches(onto, low, high), self._survey.fixed.obstacles
        return _ride_between(source, begins, onto, ends, self._ballistics, obstacles)


def _parts(place: Foothold, left: float, right: float) -> list[Span]:
    """A place between two x, cut into its zones. None of it, if a body cannot stay there."""
    if isinstance(place, Ladder):
        return [(place.x, place.x)]
    low, high = max(place.low, left), min(place.high, right)
    zones = range(int(low // ZONE), int(high // ZONE) + 1) if place.firm else range(0)
    return [(max(low, zone * ZONE), min(high, (zone + 1) * ZONE - 1e-6)) for zone in zones]


def _ride_between(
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
            if abs(x1 - x0) <= ballistics.reach_with_stunts(y1 - y0):
                plain = abs(x1 - x0) <= ballistics.reach(y1 - y0)
                length = abs(x1 - x0) + abs(y1 - y0) + (0.0 if plain else _IMPROVISED)
                hop = length, (x0, y0), (x1, y1)
                tile = round(x0), round(y0)
                hops[tile] = min(hop, hops.get(tile, hop))
        yield len(ends) // 2 + 1
    if not hops:
        return []

    ordered = sorted(hops.values())
    (length, begin, end), seconds = ordered[0], _BLOCKED_SECONDS
    for hop in ordered[:_MOST_LOOKS]:
        yield 12
        if looks_open(_as_fixed(source, hop[1], onto, hop[2]), ballistics.highest.peak, obstacles):
            (length, begin, end), seconds = hop, 0.0
            break
    link = Link("ride", source, begin, onto, end)
    wait = onto.period * TICK / 4 if isinstance(onto, Mover) else 0.0
    if isinstance(source, Mover) and isinstance(onto, Mover):
        wait = (source.period + onto.period) * TICK  # for the two to line up
    link.seconds = seconds + _HOP_SECONDS + wait + length * 0.1
    return [link]


def _as_fixed(source: Place, begin: Point, onto: Place, end: Point) -> Link:
    """The link that a hop would be if the platform stood still."""
    spans = source.one_way if isinstance(source, Surface) else []
    if any(low < begin[0] < high for low, high in spans) and end[1] < begin[1]:
        return Link("through", source, begin, onto, end)
    return Link("leap", source, begin, onto, end, (end[0] > begin[0]) - (end[0] < begin[0]))
