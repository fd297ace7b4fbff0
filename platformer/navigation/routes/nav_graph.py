"""All that enemies who move alike have learnt of one world, whatever their goals."""

import math
from collections import deque
from collections.abc import Collection, Hashable, Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from platformer.character.controller import Controller
from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.links import Exits, KnownRoutes, Link
from platformer.navigation.guessing.repertoire import ExitListing, Repertoire
from platformer.navigation.improvising.floods import Enclosure
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Node, Support
from platformer.navigation.places.surface import Surface
from platformer.navigation.places.survey import Survey
from platformer.navigation.planning import Planning, make_room
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.navigation.rehearsing.script import RehearsalCache
from platformer.navigation.search import HOLDS, Proof
from platformer.physics.geometry import around, bounds, grown, overlap
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.units import TICK, Box, clamp

_DOUBT_PENALTY: Final = 10.0  # seconds, for a link with terrain in the way
_MOST_TRIES: Final = 48  # at one link
_MOST_WITH_MOVES: Final = 32  # links from one zone; where there are more, short ones will do
_DOUBTED_TRIES: Final = 20
_RETRY_PENALTY: Final = 1.0  # seconds, times the failures so far
_GOALS_KEPT: Final = 64
_LOOK_WORK: Final = 20  # for a look along a link
_GUESS_WORK: Final = 24  # for beginning to list its candidates
_MOVE_WORK: Final = 4  # for each of them
_SETUP_WORK: Final = 8  # for standing a ghost at the start of one
_STRIP: Final = 32.0  # tiles; exits are listed by the strips of the level that they depend on
_ENCLOSURES_KEPT: Final = 8
_LOSSES_KEPT: Final = 64
_OPENED_KEPT: Final = 2  # graphs, for characters who move alike but can open different things
_EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)


class DeadEnd(NamedTuple):
    """Places from which neither a guess nor a search of the buttons found a way to any other."""

    places: Collection[Support]
    max_drop: float
    box: Box


class NavGraph:
    """The links between places. They are guessed when a search asks, and proved when it needs."""

    def __init__(self, controller: Controller, planning: Planning) -> None:
        self.controller, self.planning = controller, planning
        self.ballistics = Ballistics(controller)
        # Proofs ignore moving platforms, so that they hold at every tick.
        fixed = Controller(controller.terrain, controller.size, controller.movement, False)
        fixed.obstacles.leave_out(controller.obstacles.left_out)
        self.survey = Survey(controller, fixed, planning)
        plain = Ballistics(controller)  # never measured, so it knows of no air jump or dash
        self._plain = Repertoire(plain, self.survey, walls=False)
        self._full = Repertoire(self.ballistics, self.survey, controller.wall_jump_speed > 0)
        self.stones = self._full.stones
        self.manoeuvre_for = {kind: it for it in self._full.manoeuvres for kind in it.kinds}

        self._exits: dict[Node, Exits] = {}
        self._listing: dict[Node, ExitListing] = {}  # begun, and not yet finished
        self._strips: dict[int, dict[Node, None]] = {}
        self._known_routes: dict[Hashable, KnownRoutes] = {}
        self.dead_ends: deque[DeadEnd] = deque(maxlen=_GOALS_KEPT)
        self.enclosures: deque[Enclosure] = deque(maxlen=_ENCLOSURES_KEPT)  # those that are shut
        self.outcomes = RehearsalCache()
        self.improvising_searches: list[object] = []
        self.queues: dict[Hashable, list[Any]] = {}  # shared searches by their goal, nearest first
        self.improvised = 0  # how many links have been improvised
        self._opened: dict[tuple[str, ...], NavGraph] = {}
        self._version = controller.terrain.version
        self._losses: deque[tuple[int, Box]] = deque(maxlen=_LOSSES_KEPT)  # by terrain version
        self._losses_from = self._version

    @staticmethod
    def of(controller: Controller, planning: Planning) -> "NavGraph":
        return planning.shared(controller, NavGraph, lambda: NavGraph(controller, planning))

    def opened(self, gates: tuple[str, ...]) -> "NavGraph":
        """The graph of the same terrain with these gates gone."""
        if gates not in self._opened:
            make_room(self._opened, _OPENED_KEPT)
            own = self.controller
            controller = Controller(own.terrain, own.size, own.movement)
            controller.obstacles.leave_out(gates)
            self._opened[gates] = NavGraph(controller, self.planning)
        return self._opened[gates]

    def known_routes(self, goal: Hashable) -> KnownRoutes:
        if goal not in self._known_routes:
            make_room(self._known_routes, _GOALS_KEPT)
            self._known_routes[goal] = KnownRoutes()
        return self._known_routes[goal]

    def is_dead_end(self, start: Support, aim: Support | None, max_drop: float) -> bool:
        """Whether a search has already done all that it could to get from one to the other."""
        return any(
            start in it.places and aim not in it.places and max_drop <= it.max_drop
            for it in self.dead_ends
        )

    def surfaces_in(self, box: Box, probe: Probe) -> list[Surface]:
        """The firm surfaces in a small box, which it surveys at once whatever the budget says."""
        for column in self.survey.unscanned(box):
            self.survey.scan(column, probe)
        return [it for it in self.survey.surfaces_in(box) if it.firm]

    def place_of(self, spot: Spot, probe: Probe) -> Support | None:
        """Where this body would stand to be at a spot, which may be made for another body."""
        if spot.deck is not None:
            return spot.deck
        surface = self.survey.known(spot.x, spot.y) or self._surface_at(spot, probe)
        return surface or self.survey.ladder_at(spot.x, spot.y)

    def _surface_at(self, spot: Spot, probe: Probe) -> Surface | None:
        aside = self.controller.width / 2 + 0.3
        best, least = None, math.inf
        for surface in self.surfaces_in(around(spot.x, spot.y, aside * 1.5 + 0.5), probe):
            x = clamp(spot.x, surface.low, surface.high)
            dx, dy = abs(x - spot.x), abs(surface.height(x) - spot.y)
            sloped = surface.top != surface.bottom  # there a wider body stands higher
            allowed = 0.3 + (aside * min(self.controller.max_rise, 1.5) if sloped else 0.0)
            if dx <= aside and dy <= allowed and dx + dy < least:
                best, least = surface, dx + dy
        return best

    # Guessing and proving

    def exits(self, node: Node, probe: Probe) -> Exits | None:
        """The ways on from a zone of a surface, a ladder or a moving platform.

        Until they are known it gives None, and each call does a little more towards them.
        """
        exits = self._exits.get(node)
        if exits is not None:
            return exits
        place, zone, with_moves = node
        if not self.ballistics.is_measured:
            self.ballistics.measure_next(self.planning)
        elif with_moves and (place, zone, False) not in self._exits:
            self.exits((place, zone, False), probe)
        else:
            self._list_exits(node, probe)
        return None

    def _list_exits(self, node: Node, probe: Probe) -> None:
        place, zone, with_moves = node
        listing = self._listing.get(node)
        if listing is None:
            repertoire = self._full if with_moves else self._plain
            listing = self._listing[node] = ExitListing(repertoire, place, zone)
        exits = listing.advance(probe)
        if exits is None:
            return
        del self._listing[node]
        if any(overlap(box, exits.box) for box in self.losses_since(listing.version)):
            return  # the terrain round it changed meanwhile, so it begins again
        if with_moves:
            plain = self._exits.get((place, zone, False))
            known = {(it.onto, it.begin, it.end) for it in plain.links} if plain else set()
            new = [it for it in exits.links if (it.onto, it.begin, it.end) not in known]
            new.sort(key=lambda link: math.dist(link.begin, link.end) + link.penalty)
            exits = Exits(exits.near, exits.box)
            exits.add(new[:_MOST_WITH_MOVES])
        self._exits[node] = exits
        for strip in self._strips_of(exits.box):
            self._strips.setdefault(strip, {})[node] = None

    def moves(self, link: Link) -> Iterator[Move]:
        """The candidates for a link, likeliest first."""
        seen: set[Move] = set()
        for move in self.manoeuvre_for[link.kind].moves(link):
            if move is not None and move not in seen:
                seen.add(move)
                yield move
                if len(seen) == _MOST_TRIES:
                    return

    def prove(self, link: Link, probe: Probe) -> Proof:
        """Go on rehearsing the candidates of a link, unless it is settled."""
        if link.move is not None or link.kind in ("walk", "ride"):
            return HOLDS
        link.note_change()
        if link.doubted is None:
            link.doubted = not self.manoeuvre_for[link.kind].looks_open(link)
            self.planning.spend(_LOOK_WORK * (1 + len(link.stones)) // (2 - link.doubted))
            if link.doubted:
                link.penalty += _DOUBT_PENALTY
                return Proof(_DOUBT_PENALTY)
        attempt = link.attempt = link.attempt or self._next_attempt(link)
        if attempt is None:
            link.banned_until = math.inf
            return Proof(None)
        works = attempt.advance()
        self.planning.spend(attempt.rehearsal.bill())
        if works is None:
            return Proof(0.0, link.doubted or link.failures >= 2, unfinished=True)
        link.attempt = None
        attempt.rehearsal.note(probe)
        if works:
            self._approve(link, attempt.move, attempt.rehearsal)
            return HOLDS
        link.failures += 1
        link.penalty += _RETRY_PENALTY * link.failures
        return Proof(_RETRY_PENALTY * link.failures, link.doubted or link.failures > 2)

    def _next_attempt(self, link: Link) -> MoveAttempt | None:
        """Candidates are listed in growing batches, since the first one or two usually do."""
        if not link.candidates:
            most = min(4 * link.listed + 2, _DOUBTED_TRIES if link.doubted else _MOST_TRIES)
            if link.listed < most:
                link.candidates = tuple(islice(self.moves(link), link.listed, most))
                link.listed = most if link.listed + len(link.candidates) == most else _MOST_TRIES
                self.planning.spend(_GUESS_WORK + _MOVE_WORK * len(link.candidates))
            if not link.candidates:
                return None
        move, link.candidates = link.candidates[0], link.candidates[1:]
        assert not isinstance(link.source, Mover)
        self.planning.spend(_SETUP_WORK)
        rehearsal = Rehearsal.at_rest(self.survey.fixed, link.source, move.start)
        return MoveAttempt(rehearsal, move, link.onto)

    def add_found(self, node: Node, link: Link, move: Move, rehearsal: Rehearsal) -> None:
        """Share a link that was improvised."""
        self._approve(link, move, rehearsal)
        self.improvised += 1
        link.seconds = len(rehearsal.buttons) * TICK
        if node in self._exits:
            self._exits[node].add([link])

    def _approve(self, link: Link, move: Move, rehearsal: Rehearsal) -> None:
        link.move, link.candidates, link.penalty = move, (), 0.0
        link.drop = rehearsal.deepest_drop
        left, bottom, right, top = bounds(rehearsal.points)
        movers = self.controller.obstacles.within((left - 1, bottom + 0.01, right + 1, top)).movers
        ladders = [it for it in (link.source, link.onto) if isinstance(it, Ladder)]
        link.timed = bool(movers) or any(ladder.swept for ladder in ladders)

    # Terrain that changes

    def catch_up(self) -> None:
        """Forget whatever the latest changes of terrain may have altered."""
        terrain = self.controller.terrain
        if self._version != terrain.version:
            for change in terrain.changes_since(self._version):
                if len(self._losses) == _LOSSES_KEPT:
                    self._losses_from = self._losses[0][0]
                self._losses.append((terrain.version, self._forget(self.survey.forget(change))))
            self._version = terrain.version

    def losses_since(self, version: int) -> list[Box]:
        """Catch up, and give boxes round all that it has forgotten since a version of terrain."""
        self.catch_up()
        if version < self._losses_from:
            return [_EVERYWHERE]
        return [box for when, box in self._losses if when > version]

    def _forget(self, box: Box) -> Box:
        """Drop all that depends on the terrain in a box. Returns the box, a hair larger."""
        box = grown(box, 0.01)
        for node in [it for strip in self._strips_of(box) for it in self._strips.get(strip, ())]:
            exits = self._exits.get(node)
            if exits is not None and overlap(exits.box, box):
                del self._exits[node]
                for strip in self._strips_of(exits.box):
                    del self._strips[strip][node]
                for link in exits.links:
                    link.gone = True
                    link.note_change()
        kept = [it for it in self.dead_ends if not overlap(it.box, box)]
        self.dead_ends = deque(kept, _GOALS_KEPT)
        shut = [it for it in self.enclosures if not overlap(it.box, box)]
        self.enclosures = deque(shut, _ENCLOSURES_KEPT)
        return box

    def _strips_of(self, box: Box) -> range:
        return range(int(box[0] // _STRIP), int(box[2] // _STRIP) + 1)
