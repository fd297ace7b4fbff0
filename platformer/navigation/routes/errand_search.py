"""The search for what to press, fetch and break, and in what order, to get to a goal.

It is one search over where the body is and what it has opened so far. It moves between two graphs
of the terrain: the real one, and one with every gate that it could open left out. A link of either
holds if the gates that it passes through are open by then, and those that it treads on are shut.
"""

import math
from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from platformer.navigation.guessing.links import Link
from platformer.navigation.locks import Errand, Locks, Opener
from platformer.navigation.places.nodes import ZONE, Support, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.routes.gates import GateContact, GateMap
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.navigation.routes.route_search import (
    HASTE,
    SECOND_LOOK,
    RouteRequest,
    second_look,
    travel_time,
)
from platformer.navigation.search import HOLDS, Arrival, Proof, Search
from platformer.physics.movers import Mover
from platformer.sensors.target import Spot
from platformer.units import Point, clamp

_TOLL: Final = 0.75  # seconds for each errand, so that it takes an open way that is as good
_LOCK_TOLL: Final = 2.0  # seconds more for using up a key
_WORTH_AN_ERRAND: Final = 2.0  # tiles nearer to a goal that it cannot reach
# Travel times are guesses, and a switch stays on until the body has left it. So a plan takes a
# switch's time to be longer by these factors and seconds, and tries a door that it may just miss.
_HOPE: Final = 1.1
_HOPE_WITH_A_DASH: Final = 1.5
_LEAVING: Final = 0.15  # seconds
_MOST_NODES: Final = 6_000
_LEG_WORK: Final = 3


class Timer(NamedTuple):
    """Gates that a timed switch holds open."""

    switch: int  # its number, or -1 for one that was on already
    gates: tuple[str, ...]
    until: float  # seconds from the start of the search


class Unlocked(NamedTuple):
    """What a plan has done to the level so far."""

    keys: tuple[str, ...] = ()  # those that the body carries, sorted
    timers: tuple[Timer, ...] = ()
    opened: tuple[str, ...] = ()  # the doors that are open for good, sorted
    broken: tuple[str, ...] = ()  # blocks
    taken: tuple[int, ...] = ()  # the numbers of keys
    errands: int = 0  # how many it has run

    def is_open(self, gate: str, seconds: float) -> bool:
        if gate in self.opened or gate in self.broken:
            return True
        return any(gate in timer.gates and seconds <= timer.until for timer in self.timers)

    def allows(self, contacts: Sequence[GateContact], seconds: float) -> bool:
        return all(self.is_open(gate.id, seconds) != treads for gate, treads in contacts)

    def at(self, seconds: float) -> "Unlocked":
        """The same, without the timers that have run out by then."""
        running = tuple([it for it in self.timers if seconds <= it.until])
        return self if len(running) == len(self.timers) else self._replace(timers=running)


class Leg(NamedTuple):
    """A link of one of the two graphs, as a part of one plan."""

    link: Link
    graph: NavGraph
    unlocked: Unlocked  # as it begins or, if it is an errand, once that is done
    seconds: float  # from the start of the search to its end
    errand: Errand | None = None


class ErrandSearch(Search[Leg]):
    """Its answer is `errands`. The route between them is left to a `RouteSearch`."""

    def __init__(self, request: RouteRequest, locks: Locks) -> None:
        graph, probe, place, self.spot, _, max_drop, self._tick = request
        controller, here = graph.controller, (probe.body.x, probe.body.y)
        timers = [Timer(-1, (it.id,), it.open_for) for it in locks.gates if it.open_for]
        stand = Link.along(place, here, here)
        super().__init__(
            graph.planning, Leg(stand, graph, Unlocked(locks.carried, tuple(timers)), 0.0)
        )
        self.has_keys = bool(locks.carried)
        self._real, self._probe, self._max_drop = graph, probe, max_drop or math.inf
        self._speed = max(controller.run_speed, 0.01)
        self._hope = _HOPE_WITH_A_DASH if controller.dash_speed else _HOPE
        self._map = GateMap(locks, controller.width, controller.height)
        self._gates = tuple(sorted([it.id for it in locks.gates]))
        self._locked = [it.item for it in locks.openers if it.kind == "lock"]
        self._aims: dict[NavGraph, Support | None] = {}
        self._contacts: dict[Link, tuple[GateContact, ...]] = {}
        self._best: Arrival[Leg] | None = None  # the nearest to the goal, so far
        self._best_distance = math.inf
        self._hunch: Arrival[Leg] | None = None  # the quickest to get to, so far
        self.planning.spend(len(locks.gates) + len(locks.openers))

    def errands(self) -> tuple[Errand, ...]:
        """Those that lead to the goal or, if none do, to a hunch, or else nearest to the goal."""
        end = self.found or self._hunch or self._best
        errands = [leg.errand for leg in end.way() if leg.errand] if end else []
        locks = [it.opener for it in errands if it.opener.kind == "lock"]
        for n in reversed(range(len(errands))):  # a key is said to open the door that it is for
            key = errands[n].opener
            lock = next((it for it in reversed(locks) if it.item == key.item), None)
            if key.kind == "key" and lock is not None:
                locks.remove(lock)
                errands[n] = errands[n]._replace(opener=key._replace(name=lock.name))
        return tuple(errands)

    def node(self, edge: Leg) -> Hashable:
        """Where a leg ends, and what is open by then. Blocks broken far away do not count."""
        if edge.errand is not None and edge.errand.opener.kind == "hunch":
            return edge.errand.opener.number
        link, unlocked = edge.link, edge.unlocked.at(edge.seconds)
        near = self._map.gates_between(link.end[0] - 1, link.end[0] + 1) if unlocked.broken else ()
        broken = tuple([it.id for it in near if it.id in unlocked.broken])
        timers = tuple([it.switch for it in unlocked.timers])
        side = self._map.side(link.onto, link.end)
        return link.node, edge.graph, side, unlocked.keys, timers, unlocked.opened, broken

    def estimate(self, edge: Leg) -> float:
        return HASTE * math.dist(edge.link.end, self.spot[:2]) / self._speed

    def doubt(self, edge: Leg) -> float:
        return edge.link.penalty

    def onward(self, edge: Leg) -> Sequence[tuple[Leg, float]] | None:
        if edge.errand is not None and edge.errand.opener.kind == "hunch":
            return []  # nobody can tell what follows from it
        graph, here = edge.graph, edge.link
        graph.catch_up()
        is_at_a_gate = self._is_near_an_opened_gate(edge)
        onward = [] if graph is self._real else self._change_graph(edge, self._real)
        if onward and not is_at_a_gate:
            return onward  # the other graph is worth learning only where it differs
        exits = graph.exits(here.node, self._probe)
        if exits is None:
            return None
        if graph is self._real and is_at_a_gate:
            onward += self._change_graph(edge, graph.opened(self._gates))
        onward += self._errands_from(edge)
        unlocked = edge.unlocked.at(edge.seconds)
        for link in exits.links:
            is_open = link.drop <= self._max_drop and link.banned_until <= self._tick
            if is_open and not link.gone and self._can_walk(edge, link.begin):
                seconds = travel_time(graph.controller, here, link)
                onward.append((Leg(link, graph, unlocked, edge.seconds + seconds), seconds))
        with_moves = second_look(graph.controller, here)
        if with_moves is not None:
            onward.append((Leg(with_moves, graph, unlocked, edge.seconds), SECOND_LOOK))
        self.planning.spend(_LEG_WORK * (len(onward) + 2))
        return onward

    def _is_near_an_opened_gate(self, leg: Leg) -> bool:
        unlocked, (x, y) = leg.unlocked, leg.link.end
        if not unlocked.errands:
            return False
        left, right = x - ZONE, x + ZONE
        if isinstance(leg.link.onto, Mover):
            left, _, right, _ = leg.link.onto.swept
        left, _, right, _ = self._real.ballistics.range_from(left, right, y)
        near = self._map.gates_between(left, right)
        return any(unlocked.is_open(it.id, leg.seconds) for it in near)

    def _change_graph(self, leg: Leg, other: NavGraph) -> list[tuple[Leg, float]]:
        """Stay at the same point, if the other graph has somewhere to stand there."""
        place, at = leg.link.onto, leg.link.end
        other.catch_up()
        there = place if isinstance(place, Mover) else other.place_of(Spot(*at), self._probe)
        if there is None or not (isinstance(there, Mover) or there.holds(*at)):
            return []
        return [(Leg(Link.along(there, at, at), other, leg.unlocked, leg.seconds), 0.0)]

    def _can_walk(self, leg: Leg, to: Point) -> bool:
        """Whether the gates let it go on along its place to a point."""
        (x, y), unlocked = leg.link.end, leg.unlocked
        for contact in self._map.met_along(leg.link.onto, (x, y), to):
            if contact.treads and leg.graph is not self._real:
                continue  # it only leans over the edge of the hole where the gate would be
            left, _, right, _ = contact.gate.box
            arrives = leg.seconds + max(left - x, x - right, 0) / self._speed
            if not unlocked.allows([contact], arrives):
                return False
        return True

    def _errands_from(self, leg: Leg) -> list[tuple[Leg, float]]:
        """The legs to each useful opener in the zone where a leg ends."""
        place, zone, with_moves = leg.link.node
        if isinstance(place, Mover) or with_moves:
            return []
        onward = []
        for opener in self._map.openers_near(leg.link.end[0]):
            if not self._helps(opener, leg):
                continue
            for errand in self._map.errands(leg.graph, place, opener):
                if node_at(place, errand.at[0])[1] != zone or not self._can_walk(leg, errand.at):
                    continue
                link = Link.along(place, errand.at, errand.at)
                seconds = math.dist(leg.link.end, errand.at) / self._speed + opener.takes
                now = leg.seconds + seconds
                unlocked = self._after(errand, leg.unlocked.at(now), now)
                if unlocked.allows(self._map.met_along(place, errand.at, errand.at), now):
                    toll = _TOLL + _LOCK_TOLL * (opener.kind == "lock")
                    onward.append((Leg(link, leg.graph, unlocked, now, errand), seconds + toll))
        return onward

    def _helps(self, opener: Opener, leg: Leg) -> bool:
        unlocked = leg.unlocked
        if opener.kind == "hunch":
            return True
        if opener.kind == "key":
            has_room = unlocked.keys.count(opener.item) < self._locked.count(opener.item)
            return has_room and opener.number not in unlocked.taken
        if opener.kind == "lock" and opener.item not in unlocked.keys:
            return False
        return not all(unlocked.is_open(it, math.inf) for it in opener.opens)

    def _after(self, errand: Errand, unlocked: Unlocked, seconds: float) -> Unlocked:
        """What is unlocked once an errand is done at that time."""
        opener, keys = errand.opener, list(unlocked.keys)
        unlocked = unlocked._replace(errands=unlocked.errands + 1)
        if opener.kind == "key":
            taken = (*unlocked.taken, opener.number)
            return unlocked._replace(keys=tuple(sorted([*keys, opener.item])), taken=taken)
        if opener.kind == "block":
            return unlocked._replace(broken=(*unlocked.broken, *self._map.broken_by(errand)))
        if opener.lasts:
            until = seconds + opener.lasts * self._hope + _LEAVING
            others = [it for it in unlocked.timers if it.switch != opener.number]
            return unlocked._replace(timers=(*others, Timer(opener.number, opener.opens, until)))
        if opener.kind == "lock":
            keys.remove(opener.item)
        opened = tuple(sorted({*unlocked.opened, *opener.opens}))
        return unlocked._replace(keys=tuple(keys), opened=opened)

    def prove(self, edge: Leg) -> Proof:
        link = edge.link
        if link.kind == "walk":
            return HOLDS
        proof = edge.graph.prove(link, self._probe)
        if proof.unfinished or proof.penalty != 0:
            return proof
        if link not in self._contacts:
            met = self._map.met_by(self._path_of(link, edge.graph))
            is_real = edge.graph is self._real
            self._contacts[link] = tuple([it for it in met if is_real or not it.treads])
        halfway = edge.seconds - link.seconds / 2
        holds = link.drop <= self._max_drop and edge.unlocked.allows(self._contacts[link], halfway)
        return proof if holds else Proof(None)

    def _path_of(self, link: Link, graph: NavGraph) -> Sequence[Point]:
        """A move that may come near a gate is rehearsed for its path. Any other is a line."""
        (x0, y0), (x1, y1), move = link.begin, link.end, link.move
        is_near = self._map.gates_between(min(x0, x1) - ZONE / 2, max(x0, x1) + ZONE / 2)
        if move is None or isinstance(link.source, Mover) or not is_near:
            return [(x0 + (x1 - x0) * n / 16, y0 + (y1 - y0) * n / 16) for n in range(17)]
        rehearsal = Rehearsal.at_rest(graph.survey.fixed, link.source, move.start)
        MoveAttempt(rehearsal, move, link.onto).finish()
        self.planning.spend(rehearsal.bill())
        return rehearsal.points

    def visit(self, arrival: Arrival[Leg]) -> bool:
        leg, spot = arrival.edge, self.spot
        place, zone, _ = leg.link.node
        if leg.errand is not None and leg.errand.opener.kind == "hunch":
            if self._hunch is None or arrival.cost < self._hunch.cost:
                self._hunch = arrival
            return False
        if leg.graph not in self._aims:
            self._aims[leg.graph] = leg.graph.place_of(spot, self._probe)
        if not isinstance(place, Surface):
            return place is self._aims[leg.graph] and self._can_walk(leg, spot[:2])
        nearest = place.nearest(clamp(spot.x, zone * ZONE, (zone + 1) * ZONE))
        if not self._can_walk(leg, nearest):
            nearest = leg.link.end
        elif place is self._aims[leg.graph] and nearest == place.nearest(spot.x):
            return True
        distance = math.dist(nearest, spot[:2]) + _WORTH_AN_ERRAND * leg.unlocked.errands
        if distance < self._best_distance:
            self._best, self._best_distance = arrival, distance
        return False

    def step(self) -> None:
        if len(self.reached) < _MOST_NODES:
            super().step()
        else:
            self.stop()

    def stop(self) -> None:
        super().stop()
        self._contacts = {}
