"""The search over surfaces: what a route costs, and the best that can be done without one."""

import math
from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from platformer.character.controller import Controller
from platformer.navigation.guessing.links import Link
from platformer.navigation.improvising.floods import Enclosure
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import ZONE, Node, Support, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.planning import Thought
from platformer.navigation.routes.link_improviser import LinkImproviser
from platformer.navigation.routes.nav_graph import DeadEnd, NavGraph
from platformer.navigation.search import Arrival, Proof, Search
from platformer.physics.geometry import union
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.units import TICK, Box, clamp

HASTE: Final = 2.0  # weights the estimate: routes a little longer, for far fewer rehearsals
_JUMP_TOLL: Final = 0.15  # seconds; so that it walks where a jump would gain nothing
# Seconds by which plain ways must fall behind before it lists the far more numerous others.
SECOND_LOOK: Final = 0.75
_POINT_OF_NO_RETURN: Final = 6.0  # tiles nearer that a spot must be, if it cannot climb back
_MOST_IMPROVISERS: Final = 3  # at once, for one kind of body; each holds some megabytes
_TURN: Final = 20_000  # work for improvising, while there are still guesses to try
_WORTH_MOVING: Final = 0.75  # tiles nearer that a spot must be than the best one so far


def travel_time(controller: Controller, before: Link, link: Link) -> float:
    """Seconds from the end of one link, along the place where it ends, to the end of the next."""
    pace = speed = max(controller.run_speed, 0.01)
    if isinstance(before.onto, Ladder):
        pace = controller.climb_speed
    elif isinstance(before.onto, Mover) and not before.onto.turn:
        pace = max(before.onto.stride / TICK, 0.1) * 1.5  # hops at each end shorten a ride
    if link.kind == "walk":
        return abs(link.begin[0] - before.end[0]) / pace
    flight = max(link.seconds, abs(link.end[0] - link.begin[0]) / speed)
    return math.dist(link.begin, before.end) / pace + flight + _JUMP_TOLL


def second_look(controller: Controller, link: Link) -> Link | None:
    """A link that stays where another ends, and leads on by air jumps, wall jumps and dashes."""
    place, zone, with_moves = link.node
    if with_moves or not controller.has_moves:
        return None
    stay = Link.along(place, link.end, link.end)
    stay.node = place, zone, True
    return stay


class RouteRequest(NamedTuple):
    graph: NavGraph
    probe: Probe
    place: Support  # where the body is
    spot: Spot  # the goal
    aim: Support | None  # the goal's place, if this body can stand there
    max_drop: float
    tick: int


class RouteSearch(Search[Link]):
    """Finds the links to a goal. When its guesses run out, a `LinkImproviser` looks for more."""

    def __init__(self, request: RouteRequest) -> None:
        graph, probe, place, spot, aim, max_drop, tick = request
        here = probe.body.x, probe.body.y
        super().__init__(graph.planning, Link.along(place, here, here))
        self.origin = place
        self.spot, self.aim = spot, aim
        self._graph, self._probe, self._tick = graph, probe, tick
        self._max_drop = max_drop or math.inf
        self._speed = max(graph.controller.run_speed, 0.01)
        self._start, self._end = here, aim.nearest(spot.x) if isinstance(aim, Surface) else spot[:2]
        self._goal = None if aim is None else node_at(aim, self._end[0])
        self._known_routes = graph.known_routes((self._goal, max_drop))
        self._rest: list[Link] = []  # the links on from where it joined a known route
        self.met_ban = False  # a link that it left out may be worth another try later
        self.best: Arrival[Link] | None = None  # the safe place nearest the goal, so far
        self._best_distance = math.inf
        # The furthest towards `best` from which it could come back, in case a route turns up.
        self.meanwhile: Arrival[Link] | None = None
        # For each arrival with no way back, the last one on its way that has one.
        self._last_undoable: dict[Arrival[Link], Arrival[Link]] = {}
        self.box: Box | None = None  # round all the terrain that it has taken into account
        self.improvising = False  # its guesses have run out
        self._enclosure: Enclosure | None = None
        self._improviser: LinkImproviser | None = None
        self._is_looking = False  # its improviser is in the middle of a look
        self.easier_idea: Thought | None = None  # it does not improvise until this has been tried
        self.improvises_from = 0  # a tick
        self.refused_drop = 0.0  # the least drop that max_drop ruled out

    def node(self, edge: Link) -> Hashable:
        return edge.node

    def onward(self, edge: Link) -> Sequence[tuple[Link, float]] | None:
        exits = self._graph.exits(edge.node, self._probe)
        if exits is None:
            return None
        self.box = union(self.box or exits.box, exits.box)
        links = [link for link in exits.links if link.node not in self.reached]
        self.planning.spend(1 + len(links) * 3 // 4)
        controller = self._graph.controller
        onward = [(it, travel_time(controller, edge, it)) for it in links if self.allows(it)]
        with_moves = second_look(controller, edge)
        return onward if with_moves is None else [*onward, (with_moves, self._second_look())]

    def _second_look(self) -> float:
        return SECOND_LOOK

    def allows(self, link: Link) -> bool:
        return self._is_open(link)

    def _is_open(self, link: Link) -> bool:
        """Whether a link may be taken now. If not, it notes why for the follower."""
        drop = link.drop
        if drop > self._max_drop:
            self.refused_drop = min(self.refused_drop or drop, drop)
            return False
        self.met_ban |= self._tick < link.banned_until < math.inf
        return link.banned_until <= self._tick and not link.gone

    def estimate(self, edge: Link) -> float:
        distance = math.hypot(edge.end[0] - self.spot.x, edge.end[1] - self.spot.y)
        return HASTE * distance / self._speed

    def doubt(self, edge: Link) -> float:
        return edge.penalty

    def prove(self, edge: Link) -> Proof:
        proof = self._graph.prove(edge, self._probe)
        if edge.drop > self._max_drop:  # the move that proved it falls further than it seemed to
            return Proof(None)
        return proof

    def visit(self, arrival: Arrival[Link]) -> bool:
        place, zone, _ = arrival.edge.node
        self._note_way_back(arrival)
        if self._improviser is not None:
            self._improviser.add(arrival.edge.node)
        if isinstance(place, Surface):
            x, y = place.nearest(clamp(self.spot.x, zone * ZONE, (zone + 1) * ZONE))
            distance = math.hypot(x - self.spot.x, y - self.spot.y)
            if arrival in self._last_undoable:
                distance += _POINT_OF_NO_RETURN
            if distance < self._best_distance - _WORTH_MOVING:
                self.best, self._best_distance = arrival, distance
                self.meanwhile = self._last_undoable.get(arrival, arrival)
        if not self._joins_known_route(arrival.edge.node):
            return False
        while arrival.before is not None:
            self._known_routes.links[arrival.before.edge.node] = arrival.edge
            arrival = arrival.before
        return True

    def last_resort(self, exhausted: bool) -> bool:
        """Improvise a link, if that could help and nothing easier is being tried."""
        is_early = self._graph.controller.terrain.tick < self.improvises_from
        if is_early or (self.easier_idea is not None and not self.easier_idea.done):
            self.resting = exhausted
            return not exhausted
        self.improvising = exhausted
        if not self._is_looking and self._worth_improvising():
            if self._floods_on():
                return False
            has_room = len(self._graph.improvising_searches) < _MOST_IMPROVISERS
            if self._improviser is not None or has_room:
                self._begin_look(math.inf if exhausted else _TURN)
            elif exhausted:
                self.resting = True  # until one of the others has finished
                return False
        if self._is_looking and self._improviser is not None:
            if not self._improviser.advance():
                return False
            self._end_look(self._improviser, exhausted)
        self.improvising = False
        return True

    @property
    def has_improvised(self) -> bool:
        return self._improviser is not None

    def _worth_improvising(self) -> bool:
        if self.aim is None or not self.planning.may_improvise:
            return False
        if any(it.parts(self._start, self._end) for it in self._graph.enclosures):
            return isinstance(self.aim, Mover)  # which may come inside
        return not self._graph.is_dead_end(self.origin, self.aim, self._max_drop)

    def _floods_on(self) -> bool:
        """Do a little more to find out whether it is walled in. Returns False once it knows."""
        terrain = self._graph.controller.terrain
        enclosure = self._enclosure = self._enclosure or Enclosure(terrain, self._start, self._end)
        if enclosure.is_known:
            return False
        self.planning.spend(enclosure.spread())
        if enclosure.parts(self._start, self._end) and enclosure.version == terrain.version:
            self._graph.enclosures.append(enclosure)
        return True

    def _begin_look(self, most_work: float) -> None:
        if self._improviser is None:
            self._graph.improvising_searches.append(self)
            goal = self.spot.x, self.spot.y
            self._improviser = LinkImproviser(self._graph, self._probe, goal, self._max_drop)
            for arrival in self.reached.values():
                self._improviser.add(arrival.edge.node)
        self._improviser.begin(most_work)
        self._is_looking = True

    def _end_look(self, improviser: LinkImproviser, exhausted: bool) -> None:
        self._is_looking = False
        if improviser.found is not None:
            node, link = improviser.found
            before = self.reached[node]
            cost = before.cost + travel_time(self._graph.controller, before.edge, link)
            self.try_next(Arrival(link, cost, before))
        elif exhausted and self.box is not None:
            self._graph.dead_ends.append(DeadEnd(improviser.reached, self._max_drop, self.box))

    def stop(self) -> None:
        super().stop()
        if self._improviser is not None:
            self._graph.improvising_searches.remove(self)
        self._improviser, self._enclosure, self._last_undoable = None, None, {}

    def _can_undo(self, link: Link) -> bool:
        """Whether it seems able to jump back along a link."""
        (x0, y0), (x1, y1) = link.begin, link.end
        if link.stones or link.kind == "found":
            return False
        ballistics = self._graph.ballistics
        return link.kind == "ride" or abs(x1 - x0) <= ballistics.reach_with_stunts(y0 - y1)

    def _note_way_back(self, arrival: Arrival[Link]) -> None:
        before = arrival.before
        if before is not None and (
            before in self._last_undoable or not self._can_undo(arrival.edge)
        ):
            self._last_undoable[arrival] = self._last_undoable.get(before, before)

    def _joins_known_route(self, node: Node) -> bool:
        """Whether this is the goal, or lies on a route to it that someone has already found."""
        self._rest, known = [], self._known_routes.links
        while node != self._goal:
            link = known.get(node)
            if link is None:
                return False
            if not self._is_open(link) or len(self._rest) > len(known):
                known.clear()  # out of date, or two routes have made a ring
                return False
            self._rest.append(link)
            node = link.node
        return True

    def route(self, end: Arrival[Link]) -> list[Link]:
        """The links to an arrival that this search visited, and on to the goal if that ended it."""
        return end.way() + self._rest if end is self.found else end.way()
