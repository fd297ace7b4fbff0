"""Before anything is reported: a search of the buttons themselves, for what no guess has found."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain
from typing import Final

from platformer.character.body import Body
from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT
from platformer.navigation.improvising.floods import DistanceField, Enclosure, Tile
from platformer.navigation.improvising.improviser import Improvisation, Improviser, Judge, Verdict
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold
from platformer.navigation.places.platforms import platform_top
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.physics.geometry import around, bounds, grown, overlap
from platformer.physics.movers import Mover
from platformer.reach.boxes import feet_touching
from platformer.reach.moves.ground import FootSpot, Way, tile_of
from platformer.reach.search.flood import ReachSearch
from platformer.reach.search.graph import Node
from platformer.reach.steps import Steps
from platformer.units import Box, Point

_WORK_IN_A_LEVEL: Final = 1_000_000  # for all of its searches, which is some seconds
_SHARES: Final = (0.1, 1.0)  # of a search's work: all have a short try before any has a long one
_LIKELY_WORK: Final = 30_000  # for each place or thing that seems within reach
_UNLIKELY_WORK: Final = 2_500  # and for each other that is near
_MOST_WORK: Final = 300_000  # for one search
_SLACK: Final = 1.5  # tiles beyond what arithmetic allows, within which a thing is still tried for
_PHASES: Final = 6  # moments of a platform's cycle from which a search sets off
_FLOOD: Final = 25.0  # tiles from its aims, within which a search is guided towards them


class Effort:
    """The searches of the buttons that have been made in a level. None is made twice."""

    def __init__(self) -> None:
        self.work = 0
        self.is_hasty = False  # it makes only the short tries
        self._tried: set[Hashable] = set()

    @property
    def shares(self) -> tuple[float, ...]:
        return _SHARES[:1] if self.is_hasty else _SHARES

    @property
    def is_spent(self) -> bool:
        return self.work >= _WORK_IN_A_LEVEL

    def allows(self, *attempt: Hashable) -> bool:
        """`attempt` is all that a search depends on. Asking counts as having made it."""
        is_new = attempt not in self._tried
        self._tried.add(attempt)
        return is_new and not self.is_spent


class ButtonSearch(Judge):
    """It sets off from nodes that differ only in their spots, and stops at the first thing new."""

    def __init__(self, search: ReachSearch, nodes: Sequence[Node], effort: Effort) -> None:
        self._search, self._nodes, self._effort = search, nodes, effort
        self._map, self._gone = search.body_map(nodes[0]), nodes[0].gone
        self._ground = self._map.ground(self._gone)
        self._known = {node.spot for node in nodes}
        self._thing: Box | None = None  # where the feet must come, if it seeks a thing
        self._seeks_harm = False
        self._places: list[list[FootSpot]] = []  # the spots of each place on the frontier

    def frontier(self, pull: Callable[[Point], float]) -> Steps[dict[FootSpot, tuple[float, bool]]]:
        """Each spot of an unknown place nearby, its handicap, and whether it seems within reach."""
        seen = set[Foothold]()
        for node in self._nodes:
            ground = self._search.ground(node)
            place = ground.place_of(node.spot)
            for exits in (yield from ground.exits_at(node.spot, place)) if place else ():
                for other in exits.near:
                    if other not in seen and (isinstance(other, Ladder) or other.firm):
                        seen.add(other)
                        spots = ground.spots_of(other)
                        if self._known.isdisjoint(spots) and self._is_open(spots[0].point):
                            self._places.append(spots)
            yield
        found = {}
        for spot in chain(*self._places):
            is_likely = bool(self._starts_for(around(*spot.point, 0.3)))
            found[spot] = pull(spot.point) + (0 if is_likely else _FLOOD / 2), is_likely
            yield
        return found

    def seek_places(
        self, frontier: dict[FootSpot, tuple[float, bool]], share: float, *, or_harm: bool
    ) -> Steps[bool]:
        likely = [any(frontier[spot][1] for spot in spots) for spots in self._places]
        work = sum(_LIKELY_WORK if it else _UNLIKELY_WORK for it in likely)
        work += _UNLIKELY_WORK if or_harm else 0
        self._seeks_harm = or_harm
        ends = [(handicap, tile_of(spot.point)) for spot, (handicap, _) in frontier.items()]
        return (yield from self._run(self._nodes, ends, share * min(work, _MOST_WORK)))

    def seek_thing(self, number: int, share: float) -> Steps[bool]:
        box = self._search.things.boxes[number]
        self._thing = left, bottom, right, top = feet_touching(self._map.size, box)
        sides = (box[0] + 0.1, box[1]), (box[2] - 0.1, box[1])
        if box[2] - box[0] <= 1 and not any(map(self._is_open, sides)):
            return False
        xs = range(int(left + 0.3), int(right - 0.3) + 1)
        ys = range(math.floor(bottom + 0.3), math.floor(top) + 1)
        ends = [(0.0, (x, y)) for x in xs for y in ys]
        starts = self._starts_for(self._thing)
        for node in [it for it in starts if left < it.spot.x < right and it.spot.y < bottom]:
            way = self._search.jumps(node).highest(node.spot)
            if way and any(bottom < y < top for _, y in way.points):
                self._map.add_found(node.spot, self._gone, way)
                self._search.take(node, way)
                return True
            yield
        return bool(starts) and (yield from self._run(starts, ends, share * _LIKELY_WORK))

    def _is_open(self, point: Point) -> bool:
        """False only if whole tiles of rock part a point from every spot that is known."""
        terrain, known = self._ground.controller.terrain, [it.point for it in self._known]
        if tile_of(point)[1] > terrain.height:  # an enclosure floods only one row of the sky
            return True
        nearest = min(known, key=lambda it: math.dist(it, point))
        room = Enclosure(terrain, point, nearest)
        while not room.is_known:
            room.spread()
        return not all(room.parts(point, it) for it in known)

    def _starts_for(self, feet: Box) -> list[Node]:
        """The nodes from which a box does not seem to be far out of reach."""
        controller, ballistics = self._ground.controller, self._ground.graph.ballistics
        terrain, peak = controller.terrain, self._ground.peak
        # With a wall, a spring or a move that outdoes jumps to help, arithmetic knows little.
        is_unbounded = controller.wall_jump_speed or controller.outdoes_jumps
        lift = 40.0 if is_unbounded else terrain.spring_height * terrain.has_springs
        aside = _SLACK + controller.width + (12.0 if lift else 0.0)

        def is_within(left: float, right: float, y: float, more: float) -> bool:
            rise = max(feet[1] - y - lift - _SLACK - more, -40)
            gap = max(feet[0] - right, left - feet[2])
            return rise <= peak and gap < ballistics.reach_with_stunts(rise) + aside + more

        return [
            node
            for node in self._nodes
            if (
                abs(node.spot.x - feet[0]) < 60
                and is_within(node.spot.x, node.spot.x, node.spot.y, 0)
            )
            or any(is_within(*it.swept[::2], it.swept[3], 3) for it in self._boarded(node))
        ]

    def _boarded(self, node: Node) -> list[Mover]:
        if not self._ground.controller.terrain.movers:
            return []
        return self._map.moves_on(self._search.ground(node)).boarded.get(node.spot, [])

    def _run(
        self, nodes: Sequence[Node], ends: list[tuple[float, Tile]], work: float
    ) -> Steps[bool]:
        ground, terrain = self._ground, self._ground.controller.terrain
        if not work or ground.controller.flying:
            return False
        left, bottom, right, top = grown(
            bounds([*(it.spot.point for it in nodes), *(tile for _, tile in ends)]), 8
        )
        box = max(left, 0), bottom, min(right, terrain.width), min(top, terrain.height + 8)
        limit = max(ends, default=(0.0,))[0] + _FLOOD
        field = DistanceField(ground.fixed.obstacles, ends, box, limit)
        while not field.is_complete:
            self._effort.work += sum(field.spread() for _ in range(60) if not field.is_complete)
            yield
        movers = [it for it in terrain.movers if overlap(it.swept, box)]
        improviser = Improviser(self, field, ground.probe, timed=bool(movers))
        starts, boarded = {}, set[int]()
        for node in nodes:
            for start in self._rehearsals_from(node, movers, boarded):
                starts[start] = node
                improviser.start_from(start)
            yield
        is_found, work = False, work * (2 if movers else 1)
        while not (is_found or improviser.exhausted) and improviser.work < work:
            if found := improviser.try_next(ground.planning):
                is_found = self._keep(found, starts[found.start])
            yield
        self._effort.work += improviser.work
        return is_found

    def _rehearsals_from(
        self, node: Node, movers: list[Mover], boarded: set[int]
    ) -> Iterator[Rehearsal]:
        """At rest on its spot, in a long jump from there, and on each platform that it boards."""
        ground, spot = self._ground, node.spot
        controller = ground.controller
        near = [it for it in movers if overlap(grown(it.swept, 8), around(*spot.point, 0))]
        period = max((it.period for it in near), default=0) * (spot.on != "nothing")
        for tick in sorted({period * phase // _PHASES for phase in range(_PHASES)}):
            body = ground.body_at(spot)
            if not controller.place(body, tick):
                yield Rehearsal(controller, body, tick + 1)
        for body in self._search.jumps(node).takeoffs.get(spot, ()):
            if body.ground is None and controller.has_moves:
                yield Rehearsal(controller, body, 1)
        for theirs in self._boarded(node):
            index = self._search.ground(node).controller.terrain.movers.index(theirs)
            mover = controller.terrain.movers[index]
            for phase in range(2 * _PHASES) if index not in boarded else ():
                tick = mover.period * phase // (2 * _PHASES)
                if top := platform_top(controller.obstacles.posed(mover, tick)):
                    x = (top.low + top.high) / 2
                    if not controller.place(body := Body(x, top.height(x)), tick):
                        yield Rehearsal(controller, body, tick + 1)
            boarded.add(index)

    def verdict(self, state: Improvisation) -> Verdict:
        if self._touches(state):
            return "found"
        place = self._ground.place_under(state.now.ghost)
        if place is None:
            return "go on"
        if self._thing or self._ground.spot_near(place, state.now.points[-1]) in self._known:
            return "drop" if state.flown else "go on"
        return "found" if state.now.would_stop_on(place) else "go on"

    def in_flight(self, state: Improvisation) -> Verdict:
        if self._touches(state) or (state.now.cause and self._seeks_harm):
            return "found"
        return super().in_flight(state)

    def _touches(self, state: Improvisation) -> bool:
        if self._thing is None:
            return False
        left, bottom, right, top = self._thing
        return any(left < x < right and bottom < y < top for x, y in state.now.points)

    def _keep(self, found: Improvisation, node: Node) -> bool:
        """Adds its way to the search. False if a better one is worth looking for."""
        way = self._landed(found, node)
        if way is None:
            return False
        known = self._map.found_from(node.spot, self._gone)
        if way.end is not None or not any(it.end is None for it in known):
            self._map.add_found(node.spot, self._gone, way)
            for twin in [it for it in self._search.graph if it.spot == node.spot]:
                holds = way in self._map.found_from(twin.spot, twin.gone)
                if holds and self._search.body_map(twin) is self._map and not twin.progress.won:
                    self._search.take(twin, way)
        return way.end is not None or self._seeks_harm

    def _landed(self, found: Improvisation, node: Node) -> Way | None:
        """After a touch in the air, it tries a few plain ways of steering for a safe one."""
        ground, fatal = self._ground, None
        for held in found.buttons[-1], NONE, LEFT, RIGHT, LEFT | JUMP, RIGHT | JUMP:
            whole = found.whole()
            if ground.land(whole, held):
                way = ground.way_of("improvised", whole)
                if way.end is not None:
                    return way
                fatal = fatal or way
            elif whole.ghost.ground is not None and self._boarded(node):  # back on its platform
                return Way("ride", node.spot, whole.points)
        return fatal
