"""The floors that a search has got to, as lines to draw, and a search that a window can watch."""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Final, Literal, NamedTuple

from platformer import snapshots
from platformer.navigation.places.nodes import Foothold
from platformer.reach.faults.causes import Causes
from platformer.reach.faults.finder import FaultFinder, Finding
from platformer.reach.moves.body_map import BodyMaps
from platformer.reach.moves.ground import FootSpot, Ground
from platformer.reach.search.analysis import Analysis
from platformer.reach.search.graph import Node
from platformer.reach.steps import Steps
from platformer.units import Point, clamp
from platformer.wording import capitalised
from platformer.world.commands import Command
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

Shade = Literal["reached", "no way back", "trap"]
_GROWTH: Final = 1.3  # times as many places, before the shading is made again
_BELOW, _ABOVE = 1.0, 1.2  # tiles from a floor, within which the pointer points at it


class Stretch(NamedTuple):
    shade: Shade
    points: tuple[Point, ...]  # of the feet


def stretches(analysis: Analysis, ways_back: Collection[Node] | None) -> Steps[list[Stretch]]:
    """Without `ways_back`, no floor is yet known to lack one.

    A spot has a way back if it has one in any state. If not, it is a trap if it is one in any.
    """
    search, trapped = analysis.search, analysis.trapped
    by_spot: defaultdict[FootSpot, list[Node]] = defaultdict(list)
    for node in search.graph:
        if node.spot.on != "nothing":
            by_spot[node.spot].append(node)
    shades: dict[FootSpot, Shade] = {}
    places: dict[Foothold, Ground] = {}
    found: list[Stretch] = []
    for number, (spot, nodes) in enumerate(by_spot.items()):
        has_way_back = ways_back is None or any(it in ways_back for it in nodes)
        if (all if has_way_back else any)(it in trapped for it in nodes):
            shades[spot] = "trap"
        else:
            shades[spot] = "reached" if has_way_back else "no way back"
        ground = search.ground(nodes[0])
        if ground.controller.flying:
            found += [Stretch(shades[spot], (spot.point,))] * (spot.x % 1 == spot.y % 1 == 0.5)
        elif (place := ground.place_of(spot)) is not None:
            places[place] = ground
        if number % 200 == 0:
            yield
    drawn: set[tuple[FootSpot, FootSpot]] = set()
    for place, ground in places.items():
        found += _along(ground.spots_of(place), shades, drawn)
        yield
    return found


def _along(
    spots: list[FootSpot], shades: dict[FootSpot, Shade], drawn: set[tuple[FootSpot, FootSpot]]
) -> Iterator[Stretch]:
    """The same floor is met with different doors open, and `drawn` keeps it from being repeated."""
    pairs = list(zip(spots, spots[1:] or spots, strict=False))

    def shade_of(pair: tuple[FootSpot, FootSpot]) -> Shade | None:
        return shades.get(pair[0]) if pair[1] in shades and pair not in drawn else None

    runs = [(shade, list(run)) for shade, run in groupby(pairs, shade_of)]
    for shade, run in runs:
        if shade is not None:
            drawn.update(run)
            yield Stretch(shade, (run[0][0].point, *(end.point for _, end in run)))


class FloorAnswer(NamedTuple):
    """About the floor that is pointed at."""

    floor: tuple[Point, ...]
    text: str
    last: Point | None = None  # the nearest to it that the body gets


class LiveReach:
    """All that it has found so far can be read between any two calls of `work`."""

    def __init__(
        self,
        world: Simulation,
        subject: str = PLAYER_ID,
        commands: Iterable[Command] = (),
        *,
        maps: BodyMaps | None = None,
        elsewhere: Mapping[str, str] | None = None,
    ) -> None:
        """A copy of the world obeys the commands. For `elsewhere`, see `FaultFinder`."""
        self.world, self.subject = snapshots.copy(world), subject
        for command in commands:
            self.world.obey(command)
        is_same_level = maps is not None and maps.level is self.world.level
        self.maps = maps if maps and is_same_level else BodyMaps(self.world.level)
        self.stretches: list[Stretch] = []
        self.findings: list[Finding] | None = None  # first a hasty search's, then the full one's
        self.notes: list[str] = []
        self.answer: FloorAnswer | None = None
        self.is_shaded = False  # it has shaded each floor that plain moves get to
        self.is_done = False
        self._analysis: Analysis | None = None
        self._ways_back: set[Node] = set()  # the nodes that have a way back to its start
        self._spots_back: set[FootSpot] = set()  # and their spots
        self._pointed: tuple[int, int] | None = None
        self._causes: Causes | None = None
        self._steps = self._survey(elsewhere)
        self._asking: Steps[None] | None = None

    @property
    def can_be_won(self) -> bool:
        """Whether the level has a goal, or an effect that wins it."""
        return self._analysis is not None and self._analysis.search.relevant.can_be_won

    def work(self, seconds: float = math.inf) -> None:
        """Search for about so long by the real clock. What is pointed at is answered first."""
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            if self._asking is not None and self.is_shaded:
                self._asking = None if next(self._asking, True) else self._asking
            elif self.is_done or next(self._steps, True):
                return

    def point_at(self, point: Point | None) -> None:
        """`answer` will say why a floor there is not reached, or has no way back."""
        half_tile = point and (math.floor(2 * point[0]), math.floor(2 * point[1]))
        if half_tile != self._pointed:
            self._pointed, self._asking = half_tile, point and self._ask(point)
            self.answer = self.answer if point else None

    def has_left(self, feet: Point) -> bool:
        """Whether a character who stands there would have another reach than is shown."""
        x, y = feet
        return self.is_done and not any(
            abs(it.x - x) < 1 and abs(it.y - y) < 1 for it in self._spots_back
        )

    def _survey(self, elsewhere: Mapping[str, str] | None) -> Steps[None]:
        if self.subject not in self.world.roster.living:
            self.is_shaded = self.is_done = True
            return
        analysis = self._analysis = Analysis.of(self.world, self.subject, self.maps)
        shown = 0
        for _ in analysis.flood():
            yield
            if len(analysis.search.graph) > _GROWTH * shown:
                shown = len(analysis.search.graph)
                self.stretches = yield from stretches(analysis, None)
        yield from self._shade(analysis)
        self.is_shaded = True
        for is_hasty in (True, False) if self.subject == PLAYER_ID else ():
            analysis.effort.is_hasty, finder = is_hasty, FaultFinder(analysis, elsewhere)
            yield from finder.steps()
            self.findings, self.notes = finder.findings, finder.notes
            yield from self._shade(analysis)
        self.is_done, self._pointed, self._causes = True, None, None

    def _shade(self, analysis: Analysis) -> Steps[None]:
        self._ways_back = yield from analysis.find_ways_back()
        self._spots_back = {it.spot for it in self._ways_back}
        self.stretches = yield from stretches(analysis, self._ways_back)

    def _ask(self, point: Point) -> Steps[None]:
        analysis, (x, y) = self._analysis, point
        if analysis is None:
            return
        search = analysis.search
        ground = search.body_map(analysis.start).ground(analysis.start.gone)
        x = clamp(x, 0.01, analysis.level.width - 0.01)
        floors = yield from ground.floors_in((x - 0.3, y - _ABOVE, x + 0.3, y + _BELOW))
        floors = [it for it in floors if -_BELOW <= y - it.height(x) <= _ABOVE]
        if not floors or ground.controller.flying:
            self.answer = None
            return
        floor = min(floors, key=lambda it: abs(it.height(x) - y))
        spot = ground.spot_near(floor, point)
        here = [it for it in search.graph if it.spot == spot]
        if not self._ways_back.isdisjoint(here):
            self.answer = None
            return
        if here:
            causes = Causes(analysis, search.graph.reached_from(here), is_hasty=True)
            cause = yield from causes.why_not_at(
                self._spots_back.difference(it.spot for it in causes.nodes) or [analysis.start.spot]
            )
            text = f"No way back: {cause.text}"
        else:
            self._causes = self._causes or Causes(analysis, list(search.graph), is_hasty=True)
            cause = yield from self._causes.why_not_at([spot])
            text = capitalised(cause.text)
        line = tuple(it.point for it in ground.spots_of(floor))
        self.answer = FloorAnswer(line, text, cause.last and cause.last.spot.point)
        if self.is_done and not here:
            # This goes with the search, so that moving the pointer does not break it off.
            self._steps, self.is_done = self._look_harder(analysis, spot), False
            yield

    def _look_harder(self, analysis: Analysis, spot: FootSpot) -> Steps[None]:
        """A trick may get to a ledge that no plain move does."""
        known = len(analysis.search.graph)
        yield from analysis.try_for(spot.point)
        if len(analysis.search.graph) > known:
            yield from self._shade(analysis)
            self._pointed = self._causes = None
        self.is_done = True
