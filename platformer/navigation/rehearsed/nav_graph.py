"""All that enemies who move alike have learnt of one world, whatever their goals."""

import math
from collections.abc import Hashable
from itertools import islice
from typing import Final

from platformer.character.body import Body
from platformer.character.controller import PIT_DEPTH, Controller
from platformer.navigation.boxes import around
from platformer.navigation.planning import Planning, Thinking
from platformer.navigation.rehearsed.ballistics import Ballistics
from platformer.navigation.rehearsed.candidates import candidates
from platformer.navigation.rehearsed.links import ZONE, Link, Node, links_between, looks_open
from platformer.navigation.rehearsed.rehearsal import Place, Rehearsal
from platformer.navigation.rehearsed.rides import Stretch, perches, ride_between, stretches
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.rehearsed.survey import Survey
from platformer.navigation.search import HOLDS, Proof
from platformer.physics.geometry import bounds
from platformer.physics.pieces import Mover
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.units import Box, clamp

_WIDEST_LOOK: Final = 100.0  # tiles to each side in which a jump's landing is looked for
_DOUBT_PENALTY: Final = 10.0  # seconds, for a link with terrain in the way
_DOUBTED_TRIES: Final = 20
_RETRY_PENALTY: Final = 1.0  # seconds, times the failures so far
_GOALS_KEPT: Final = 64
_LOOK_WORK: Final = 12  # for a look along a link
_GUESS_WORK: Final = 30  # for listing its candidates


class NavGraph:
    def __init__(self, controller: Controller, planning: Planning) -> None:
        self.controller = controller
        self.ballistics = Ballistics(controller)
        # Proofs ignore moving platforms, so that they hold at every tick.
        self._fixed = Controller(
            controller.obstacles.terrain, controller.size, controller.movement, False
        )
        self.survey = Survey(controller, self._fixed, planning)
        self._planning = planning
        self._links: dict[Node, list[Link]] = {}
        self._known_routes: dict[Hashable, dict[Node, Link]] = {}

    def known_routes(self, goal: Hashable) -> dict[Node, Link]:
        """For each node that a route to the goal has passed, the link that it took next."""
        if goal not in self._known_routes:
            if len(self._known_routes) >= _GOALS_KEPT:
                del self._known_routes[next(iter(self._known_routes))]
            self._known_routes[goal] = {}
        return self._known_routes[goal]

    @staticmethod
    def of(controller: Controller, planning: Planning) -> "NavGraph":
        return planning.shared(controller, NavGraph, lambda: NavGraph(controller, planning))

    def surfaces_in(self, box: Box, probe: Probe) -> list[Surface]:
        """Survey a small box at once, whatever the budget says."""
        return self._planning.finish(self.survey.within(box, probe))

    def place_of(self, spot: Spot, probe: Probe) -> Place | None:
        """Where this body would stand to be at a spot, which may be made for another body."""
        if spot.deck is not None:
            return spot.deck
        return self.survey.known(spot.x, spot.y) or self._surface_at(spot, probe)

    def _surface_at(self, spot: Spot, probe: Probe) -> Surface | None:
        build = self.controller.obstacles.build
        aside = build.width / 2 + 0.3
        best, least = None, math.inf
        for surface in self.surfaces_in(around(spot.x, spot.y, aside * 1.5 + 0.5), probe):
            x = clamp(spot.x, surface.low, surface.high)
            dx, dy = abs(x - spot.x), abs(surface.height(x) - spot.y)
            sloped = surface.top != surface.bottom  # there a wider body stands higher
            allowed = 0.3 + sloped * aside * min(build.max_rise, 1.5)
            if dx <= aside and dy <= allowed and dx + dy < least:
                best, least = surface, dx + dy
        return best

    def links(self, node: Node, probe: Probe) -> Thinking[list[Link]]:
        """The ways on from a zone of a surface, or from a moving platform."""
        if node not in self._links:
            place, zone = node
            if isinstance(place, Surface):
                found = yield from self._from_surface(place, zone, probe)
            else:
                found = yield from self._from_platform(place, probe)
            self._links.setdefault(node, found)  # another thought may have got there first
        return self._links[node]

    def prove(self, link: Link, probe: Probe) -> Proof:
        """Rehearse the next candidate of a link, unless it is settled."""
        if link.move is not None or link.kind in ("walk", "ride"):
            return HOLDS
        assert isinstance(link.source, Surface)
        if link.doubted is None:
            link.doubted = not looks_open(link, self.ballistics, self._fixed.obstacles)
            if link.doubted:
                link.penalty += _DOUBT_PENALTY
                return Proof(_LOOK_WORK, _DOUBT_PENALTY)
        work = 0
        if link.candidates is None:
            moves = candidates(link, self.ballistics)
            link.candidates = islice(moves, _DOUBTED_TRIES if link.doubted else None)
            work += _GUESS_WORK
        move = next(link.candidates, None)
        if move is None:
            link.banned_until = math.inf
            return Proof(work, None)
        body = Body(move.start, link.source.height(move.start))
        self._fixed.place(body, 0)
        rehearsal = Rehearsal(self._fixed, body, 0)
        works = body.ground is not None and rehearsal.perform(move, link.onto)
        rehearsal.note(probe)
        work += rehearsal.bill() + 8
        if not works:
            link.failures += 1
            link.penalty += _RETRY_PENALTY * link.failures
            hopeless = link.doubted or link.failures > 2
            return Proof(work, _RETRY_PENALTY * link.failures, hopeless)
        link.move, link.candidates, link.penalty = move, None, 0.0
        link.drop = rehearsal.deepest_drop
        left, bottom, right, top = bounds(rehearsal.points)
        grown = left - 1, bottom + 0.01, right + 1, top
        link.timed = bool(self.controller.obstacles.within(grown).movers)
        return Proof(work, 0.0)

    def _look_around(
        self, left: float, right: float, y: float, probe: Probe
    ) -> Thinking[list[Surface]]:
        reach = min(self.ballistics.reach(PIT_DEPTH - y), _WIDEST_LOOK) + 1
        top = y + self.ballistics.highest.peak + self.controller.height
        return self.survey.within((left - reach, PIT_DEPTH, right + reach, top), probe)

    def _from_surface(self, surface: Surface, zone: int, probe: Probe) -> Thinking[list[Link]]:
        left, right = max(surface.low, zone * ZONE), min(surface.high, (zone + 1) * ZONE)
        links = []
        for x, beyond in (left - 1e-6, left > surface.low), (right + 1e-6, right < surface.high):
            if beyond:
                border = x, surface.height(x)
                links.append(Link("walk", surface, border, surface, border))
        highest = surface.top + self.ballistics.highest.peak + 1e-6
        for other in (yield from self._look_around(left, right, surface.top, probe)):
            if other is not surface and other.bottom <= highest:
                links += links_between(surface, zone, other, self.ballistics, self._fixed.obstacles)
                yield 3
        here = stretches(surface, left, right)
        for mover in self._movers_near(left, right):
            links += yield from self._ride(surface, here, mover, self._perches(mover))
        return links

    def _from_platform(self, mover: Mover, probe: Probe) -> Thinking[list[Link]]:
        left, _, right, top = mover.swept
        tops, links = self._perches(mover), []
        reach = self.ballistics.reach(PIT_DEPTH - top) + self.controller.width
        for surface in (yield from self._look_around(left, right, top, probe)):
            low, high = max(surface.low, left - reach), min(surface.high, right + reach)
            for zone in range(int(low // ZONE), int(high // ZONE) + 1):
                part = max(low, zone * ZONE), min(high, (zone + 1) * ZONE - 1e-6)
                links += yield from self._ride(mover, tops, surface, stretches(surface, *part))
        for other in self._movers_near(left, right):
            if other is not mover:
                others = self._perches(other)
                links += yield from self._ride(mover, tops[:: len(tops) // 24 + 1], other, others)
        return links

    def _movers_near(self, left: float, right: float) -> list[Mover]:
        terrain = self.controller.obstacles.terrain
        reach = self.ballistics.reach(-terrain.height) + self.controller.width
        return [
            m for m in terrain.movers if m.swept[0] < right + reach and m.swept[2] > left - reach
        ]

    def _perches(self, mover: Mover) -> list[Stretch]:
        return perches(self.survey.poses(mover))

    def _ride(
        self, source: Place, begins: list[Stretch], onto: Place, ends: list[Stretch]
    ) -> Thinking[list[Link]]:
        return ride_between(source, begins, onto, ends, self.ballistics, self._fixed.obstacles)
