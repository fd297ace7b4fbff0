"""When a search's guesses run out: improvising a way to any place that it has not reached."""

import math
from collections import deque
from typing import Final

from platformer.navigation.guessing.links import Exits, Link
from platformer.navigation.improvising.floods import DistanceField, Tile
from platformer.navigation.improvising.improviser import (
    Improvisation,
    Improviser,
    Judge,
    Straightening,
    Verdict,
)
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import ZONE, Foothold, Node, Support
from platformer.navigation.places.surface import Surface, is_firm
from platformer.navigation.rehearsing.move import steering_for
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.physics.geometry import grown, union
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe
from platformer.units import Box, Point

_MOST_WORK: Final = 600_000  # for one search: about 13 seconds, if nobody else is thinking
_LIKELY_WORK: Final = 40_000  # for each place that seems within reach
_UNLIKELY_WORK: Final = 2_000  # and for each other that is near
_START_EVERY: Final = 0.7  # tiles
_GOAL_PULL: Final = 0.4  # how much a place's distance from the goal counts against it
_FLOOD: Final = 30.0  # tiles beyond the furthest of those places to which distances are measured


class LinkImproviser(Judge):
    """Runs an `Improviser` from every node that a route search has reached.

    The search calls `add` for each node, `begin` for each look, and then `advance` until the look
    is over. What it finds becomes a proved link of the graph.
    """

    def __init__(self, graph: NavGraph, probe: Probe, goal: Point, max_drop: float) -> None:
        self.reached: dict[Support, None] = {}
        self._graph, self._probe, self._goal, self._max_drop = graph, probe, goal, max_drop
        self.found: tuple[Node, Link] | None = None  # its last look's link, and the node it leaves
        self._near: dict[Foothold, bool] = {}  # places not reached, and whether each is likely
        self._starts: dict[Rehearsal, tuple[Node, float]] = {}
        self._box: Box | None = None
        self._improviser: Improviser | None = None
        self._allowed = 0  # the work that the places near it are worth
        self._until = math.inf  # the work at which the present look ends

        # What is still to be done, in this order.
        self._new_nodes: deque[Node] = deque()
        self._distances: DistanceField | None = None
        self._unstarted: deque[Node] = deque()
        self._straightening: Straightening | None = None

    def add(self, node: Node) -> None:
        self.reached[node[0]] = None
        self._new_nodes.append(node)

    def begin(self, most_work: float) -> None:
        """Begin a look for a link from a node that has been reached to a place that has not."""
        self.found = None
        self._until = most_work + (self._improviser.work if self._improviser else 0)

    def advance(self) -> bool:
        """Do a little more. Returns whether the look is over."""
        planning, improviser = self._graph.planning, self._improviser
        if self._new_nodes:
            self._take_stock()
        elif self._distances is not None:
            self._measure(self._distances)
        elif improviser is None:  # there is no other place to make for
            return True
        elif self._unstarted:
            self._add_starts(improviser, self._unstarted.popleft())
        elif self._straightening is not None:
            whole = self._straightening.advance(planning)
            if whole is not None:
                self._add_link(self._straightening.found.start, whole)
                self._straightening = None
                return True
        elif improviser.exhausted or improviser.work >= min(self._until, self._allowed):
            return True
        elif (found := improviser.try_next(planning)) is not None:
            self._straightening = Straightening(found, self)
        return False

    def _take_stock(self) -> None:
        """Note the places near one more new node and, after the last, what they are all worth."""
        node = self._new_nodes[0]
        if not isinstance(node[0], Mover):
            exits = self._graph.exits(node, self._probe)
            if exits is None:
                return
            self._look_round(exits)
            self._unstarted += [] if node[2] else [node]
        self._new_nodes.popleft()
        if self._new_nodes:
            return
        self._near = {it: likely for it, likely in self._near.items() if it not in self.reached}
        shares = sum([_LIKELY_WORK if likely else _UNLIKELY_WORK for likely in self._near.values()])
        self._allowed = min((self._improviser.work if self._improviser else 0) + shares, _MOST_WORK)
        if self._near and self._box is not None:
            ends = [end for place in self._near for end in self._ends(place, self._box)]
            self._graph.planning.spend(len(ends))
            obstacles, limit = self._graph.survey.fixed.obstacles, max(ends, default=(0.0,))[0]
            self._distances = DistanceField(obstacles, ends, self._box, limit + _FLOOD)

    def _measure(self, distances: DistanceField) -> None:
        planning = self._graph.planning
        if not distances.is_complete:
            planning.spend(distances.spread())
            return
        self._distances = None
        if self._improviser is None:
            self._improviser = Improviser(self, distances, self._probe, timed=False)
        else:
            planning.spend(self._improviser.follow(distances))

    def _look_round(self, exits: Exits) -> None:
        """Note the places near some exits, and which of them seem to be within reach."""
        graph, terrain = self._graph, self._graph.controller.terrain
        box = grown(exits.box, 2.0)
        box = max(box[0], 0.0), box[1], min(box[2], terrain.width), min(box[3], terrain.height + 8)
        self._box = union(self._box or box, box)
        # With extra moves, springs or crumbling floors, arithmetic cannot say what is out of reach.
        stones = any(isinstance(it, Surface) and not it.firm for it in exits.near)
        resourceful = stones or graph.controller.has_moves
        for other in exits.near:
            if isinstance(other, Ladder) or other.firm:
                self._near[other] = resourceful or self._near.get(other, False)
        for link in exits.links:
            if not isinstance(link.onto, Mover) and link.drop <= self._max_drop:
                self._near[link.onto] = True
        graph.planning.spend(1 + len(exits.near) // 2)

    def _ends(self, place: Foothold, box: Box) -> list[tuple[float, Tile]]:
        """The tiles of a place, each with a handicap for being unlikely or far from the goal."""
        if isinstance(place, Ladder):
            first, last = max(place.bottom, box[1]), min(place.top, box[3])
        else:
            first, last = max(place.left, box[0]), min(place.right, box[2])
        points = [place.point(first + n) for n in range(math.ceil(last - first) + 1)]
        doubt = 0.0 if self._near[place] else _FLOOD / 2
        return [
            (doubt + _GOAL_PULL * math.dist((x, y), self._goal), (int(x), math.floor(y + 0.01)))
            for x, y in points
        ]

    def _add_starts(self, improviser: Improviser, node: Node) -> None:
        """Stand ghosts along a node, for the improviser to start from."""
        place = node[0]
        assert not isinstance(place, Mover)
        if isinstance(place, Ladder):
            first, last = place.bottom + 0.1, place.top - 0.1
        else:
            first, last = max(place.left, node[1] * ZONE), min(place.right, (node[1] + 1) * ZONE)
        gaps = min(max(math.ceil((last - first) / _START_EVERY), 1), 60)
        for along in [first + (last - first) * n / gaps for n in range(gaps + 1)]:
            start = Rehearsal.at_rest(self._graph.survey.fixed, place, along, self._max_drop)
            if not start.cause:
                self._starts[start] = node, along
                improviser.start_from(start)
        self._graph.planning.spend(6 * gaps)

    def verdict(self, state: Improvisation) -> Verdict:
        rehearsal = state.now
        if not is_firm(rehearsal.controller, rehearsal.ghost):
            return "go on"
        place = self._graph.survey.place_under(rehearsal.ghost)
        if place is None:
            return "go on"
        if place in self.reached:  # a landing there adds nothing, as it has starts of its own
            return "drop" if state.flown else "go on"
        return "found" if rehearsal.would_stop_on(place) else "go on"

    def _add_link(self, start: Rehearsal, whole: Rehearsal) -> None:
        node, along = self._starts[start]
        onto = self._graph.survey.place_under(whole.ghost)
        assert onto is not None
        link = Link("found", node[0], whole.points[0], onto, whole.points[-1])
        grab = onto.box if isinstance(onto, Ladder) else None
        move = steering_for(link.end[0])._replace(start=along, takeoff=link.begin[0], grab=grab)
        self._graph.add_found(node, link, move._replace(routine=tuple(whole.buttons)), whole)
        whole.note(self._probe)
        self.found = node, link
