"""The search over surfaces: what a route costs, and the best that can be done without one."""

import math
from collections.abc import Hashable, Iterable
from typing import Final, NamedTuple

from platformer.navigation.boxes import union
from platformer.navigation.planning import NEXT_TICK, Thinking
from platformer.navigation.rehearsed.exploring import Explorer
from platformer.navigation.rehearsed.ladder import Ladder
from platformer.navigation.rehearsed.links import ZONE, Link, Node, node_at
from platformer.navigation.rehearsed.nav_graph import DeadEnd, NavGraph
from platformer.navigation.rehearsed.rehearsal import Place
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.search import Arrival, Proof, SearchProblem, search
from platformer.physics.pieces import Mover
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.units import TICK, Box, Point, clamp

_HASTE: Final = 2.0  # weights the estimate: routes a little longer, for far fewer rehearsals
_JUMP_TOLL: Final = 0.15  # seconds; so that it walks where a jump would gain nothing
# Seconds by which plain ways must fall behind before it lists the far more numerous others.
_SECOND_LOOK: Final = 0.75
_POINT_OF_NO_RETURN: Final = 6.0  # tiles nearer that a spot must be, if it cannot climb back
_MOST_EXPLORERS: Final = 3  # at once, for one kind of body; each holds some megabytes
_TURN: Final = 20_000  # work for improvising, while there are still guesses to try
_WORTH_MOVING: Final = 0.75  # tiles nearer that a spot must be than the best one so far


class Request(NamedTuple):
    graph: NavGraph
    probe: Probe
    spot: Spot  # the goal
    aim: Place | None  # the goal's place, if this body can stand there
    max_drop: float
    tick: int


class RouteSearch(SearchProblem[Link]):
    def __init__(self, request: Request) -> None:
        graph, probe, spot, aim, max_drop, tick = request
        self.spot, self.aim = spot, aim
        self._graph, self._probe, self._tick = graph, probe, tick
        self._max_drop = max_drop or math.inf
        self._speed = max(graph.controller.run_speed, 0.01)
        self._goal: Hashable = None
        if isinstance(aim, Surface):
            self._goal = node_at(aim, aim.nearest(spot.x)[0])
        elif aim is not None:
            self._goal = node_at(aim, 0)
        self._known_routes = graph.known_routes((self._goal, max_drop))
        self._end: Arrival[Link] | None = None
        self._rest: list[Link] = []  # from there to the goal
        self.met_ban = False  # a link that it left out may be worth another try later
        self.best: Arrival[Link] | None = None  # the safe place nearest the goal, so far
        self._best_distance = math.inf
        # As far towards that as it could come back from, should a route turn up.
        self.meanwhile: Arrival[Link] | None = None
        self._last_undoable: dict[Arrival[Link], Arrival[Link]] = {}  # for steps with no way back
        self.box: Box | None = None  # round all the terrain that it has taken into account
        self.improvising = False  # its guesses have run out
        self._steps: dict[Node, Arrival[Link]] = {}
        self._explorer: Explorer | None = None
        self.refused_drop = 0.0  # the least drop that max_drop ruled out

    def run(self, place: Place, start: Point) -> Thinking[Arrival[Link] | None]:
        end = yield from search(self, Link("walk", place, start, place, start))
        self.close()
        return end

    def node(self, edge: Link) -> Hashable:
        return edge.node

    def onward(self, edge: Link) -> Thinking[Iterable[tuple[Link, float]]]:
        links, _, box = yield from self._graph.exits(edge.node, self._probe)
        self.box = union(self.box or box, box)
        links = [link for link in links if link.node not in self._steps]
        yield 1 + len(links) * 3 // 4
        pace = self._speed
        if isinstance(edge.onto, Ladder):
            pace = self._graph.controller.climb_speed
        elif isinstance(edge.onto, Mover) and not edge.onto.turn:
            pace = max(edge.onto.stride / TICK, 0.1) * 1.5  # hops at each end shorten a ride
        onward = [(link, self._cost(edge, link, pace)) for link in links if self.allows(link)]
        place, zone, with_moves = edge.node
        if self._graph.controller.has_moves and not with_moves:
            second_look = Link("walk", place, edge.end, place, edge.end)
            second_look.node = place, zone, True
            onward.append((second_look, _SECOND_LOOK))
        return onward

    def allows(self, link: Link) -> bool:
        return self._is_open(link)

    def _is_open(self, link: Link) -> bool:
        drop = link.drop
        if drop > self._max_drop:
            self.refused_drop = min(self.refused_drop or drop, drop)
            return False
        self.met_ban |= self._tick < link.banned_until < math.inf
        return link.banned_until <= self._tick and not link.gone

    def _cost(self, edge: Link, link: Link, pace: float) -> float:
        if link.kind == "walk":
            return abs(link.begin[0] - edge.end[0]) / pace
        flight = max(link.seconds, abs(link.end[0] - link.begin[0]) / self._speed)
        return math.dist(link.begin, edge.end) / pace + flight + _JUMP_TOLL

    def estimate(self, edge: Link) -> float:
        return (
            _HASTE * math.hypot(edge.end[0] - self.spot.x, edge.end[1] - self.spot.y) / self._speed
        )

    def doubt(self, edge: Link) -> float:
        return edge.penalty

    def prove(self, edge: Link) -> Proof:
        proof = self._graph.prove(edge, self._probe)
        if edge.drop > self._max_drop:  # the move that proved it falls further than it seemed to
            return Proof(proof.work, None)
        return proof

    def visit(self, step: Arrival[Link]) -> bool:
        place, zone, _ = step.edge.node
        self._steps[step.edge.node] = step
        self._note_way_back(step)
        if self._explorer is not None:
            self._explorer.add(step.edge.node)
        if isinstance(place, Surface):
            x, y = place.nearest(clamp(self.spot.x, zone * ZONE, (zone + 1) * ZONE))
            distance = math.hypot(x - self.spot.x, y - self.spot.y)
            if distance < self._best_distance - _WORTH_MOVING:
                if step in self._last_undoable:
                    distance += _POINT_OF_NO_RETURN
                if distance < self._best_distance - _WORTH_MOVING:
                    self.best, self._best_distance = step, distance
                    self.meanwhile = self._last_undoable.get(step, step)
        if not self._joins_known_route(step.edge.node):
            return False
        self._end = step
        while step.before is not None:
            self._known_routes[step.before.edge.node] = step.edge
            step = step.before
        return True

    def last_resort(self, exhausted: bool) -> Thinking[Arrival[Link] | None]:
        graph, link = self._graph, None
        self.improvising = exhausted
        while self._worth_improvising():
            if self in graph.explorers or len(graph.explorers) < _MOST_EXPLORERS:
                link = yield from self._improvise(exhausted)
                break
            if not exhausted:
                break
            yield NEXT_TICK
        self.improvising = False
        if link is None:
            return None
        assert self._explorer is not None and self._explorer.origin is not None
        before = self._steps[self._explorer.origin]
        return Arrival(link, before.cost + self._cost(before.edge, link, self._speed), before)

    def _worth_improvising(self) -> bool:
        if self.aim is None or not self._graph.planning.may_improvise:
            return False
        return not self._graph.is_dead_end(next(iter(self._steps))[0], self.aim, self._max_drop)

    def _improvise(self, to_the_end: bool) -> Thinking[Link | None]:
        graph = self._graph
        graph.explorers.add(self)
        if self._explorer is None:
            self._explorer = Explorer(
                graph, self._probe, (self.spot.x, self.spot.y), self._max_drop
            )
            for node in self._steps:
                self._explorer.add(node)
        link = yield from self._explorer.find_link(None if to_the_end else _TURN)
        if link is None and to_the_end and self.box is not None:
            graph.dead_ends.append(DeadEnd(self._explorer.reached, self._max_drop, self.box))
        return link

    def close(self) -> None:
        """The search is over, or no longer wanted."""
        self._graph.explorers.discard(self)
        self._explorer, self._steps, self._last_undoable = None, {}, {}

    def _can_undo(self, link: Link) -> bool:
        (x0, y0), (x1, y1) = link.begin, link.end
        if link.stones or link.kind == "found":
            return False
        return link.kind == "ride" or abs(x1 - x0) <= self._graph.ballistics.reach_with_stunts(
            y0 - y1
        )

    def _note_way_back(self, step: Arrival[Link]) -> None:
        before = step.before
        if before is not None and (before in self._last_undoable or not self._can_undo(step.edge)):
            self._last_undoable[step] = self._last_undoable.get(before, before)

    def _joins_known_route(self, node: Node) -> bool:
        """Whether this is the goal, or lies on a route to it that someone has already found."""
        self._rest = []
        while node != self._goal:
            link = self._known_routes.get(node)
            if link is None:
                return False
            if not self._is_open(link) or len(self._rest) > len(self._known_routes):
                self._known_routes.clear()  # out of date, or two routes have made a ring
                return False
            self._rest.append(link)
            node = link.node
        return True

    def route(self, end: Arrival[Link]) -> list[Link]:
        """The links to a step that this search visited, and on to the goal if that ended it."""
        return end.way() + self._rest if end is self._end else end.way()
