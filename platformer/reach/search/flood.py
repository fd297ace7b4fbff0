"""Going everywhere that known and guessed ways lead, with all that is touched on the way."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Final

from platformer.brain.settings.character import CharacterSettings
from platformer.physics.geometry import overlap
from platformer.reach.boxes import BoxIndex, body_box, feet_touching, swept_by
from platformer.reach.moves.body_map import NEAR, BodyMap, BodyMaps
from platformer.reach.moves.ground import FootSpot, Ground, Touch, Way
from platformer.reach.moves.trick_jumps import TrickJumps
from platformer.reach.progress.fights import can_break
from platformer.reach.progress.openings import Opening, Traveller
from platformer.reach.progress.tracker import LevelProgress, ProgressTracker
from platformer.reach.search.graph import Edge, Node, NodeLinks, ReachGraph, Timers
from platformer.reach.steps import Steps
from platformer.units import Box, Point
from platformer.world.things.posts import Checkpoint, GoalPost, Sign
from platformer.world.things.trigger import Trigger

MOST_NODES: Final = 80_000
_LIKE_DOUBT: Final = 5.0  # guesses whose doubts differ by less are proved together


class ReachSearch:
    """A guessed move is proved only when it would lead somewhere new, or out of somewhere bad."""

    def __init__(self, tracker: ProgressTracker, maps: BodyMaps, traveller: Traveller) -> None:
        self.level, self.tracker, self.traveller = maps.level, tracker, traveller
        self.maps, self.relevant = maps, tracker.relevant
        self.graph = ReachGraph()
        self.mortal: dict[Node, Way] = {}  # those with a way that ends in harm
        self.touched: dict[int, Node] = {}  # things, and a node from which each is touched
        self.touched_safely: set[int] = set()  # by a way that does not end in harm
        self.unexplored: set[Node] = set()  # nodes that were not gone on from, because of a limit
        self._queue: list[tuple[int, int, Node]] = []  # the furthest on first
        self._guesses: list[tuple[float, int, Node, Way]] = []
        self._shelved: list[tuple[Node, Way]] = []  # guesses that lead to nothing new
        self._beside_foes: list[Node] = []  # to look at again when another foe is met
        self._order = count()
        things = tracker.start.world.things.by_number
        placed = (n for n, it in enumerate(self.level.things) if not isinstance(it, Sign))
        boxes = {n: things[n].box for n in placed if things[n].box[0] < things[n].box[2]}
        self.things = BoxIndex((boxes | self.relevant.boxes).items())
        self._heaps = BoxIndex(enumerate(it.box for it in traveller.heaps))

    def for_another(self, traveller: Traveller) -> "ReachSearch":
        """A new search of the same level, which shares all that is known of its terrain."""
        return ReachSearch(self.tracker, self.maps, traveller)

    def settings(self, node: Node) -> CharacterSettings:
        return self.traveller.settings or node.progress.settings

    def body_map(self, node: Node) -> BodyMap:
        return self.maps.of(self.settings(node))

    def ground(self, node: Node) -> Ground:
        return self.body_map(node).ground_at(node.spot, node.gone)

    def jumps(self, node: Node) -> TrickJumps:
        return self.body_map(node).jumps_on(self.ground(node))

    def feet_touching(self, node: Node, number: int) -> Box:
        """Where the feet must be to touch the thing with this number."""
        return feet_touching(self.settings(node).body, self.things.boxes[number])

    def begin_at(self, point: Point, progress: LevelProgress) -> Node:
        return self.begin(Node(FootSpot(*point, "nothing"), progress))

    def begin(self, node: Node) -> Node:
        self._arrive(node, None, {})
        return node

    def look_again(self, node: Node) -> None:
        heapq.heappush(self._queue, (-node.progress.depth, next(self._order), node))

    # Forwards

    def flood(self) -> Steps[None]:
        while self._queue or self._guesses:
            if self._queue:
                yield from self._expand(heapq.heappop(self._queue)[2])
            else:
                _, _, node, way = heapq.heappop(self._guesses)
                if way.proof and not node.is_timed and self._expected(node, way) in self.graph:
                    self._shelved.append((node, way))
                    continue
                if way.proof:
                    yield from way.proof(way)
                self.take(node, way)
            yield

    def take(self, node: Node, way: Way) -> None:
        """Follow a way that is proved, or queue one that is a guess."""
        if way.proof:
            heapq.heappush(self._guesses, (way.doubt, next(self._order), node, way))
        elif not way.fails:
            self._follow(node, way)

    def _expected(self, node: Node, way: Way) -> Node:
        """Where a guess leads if it works, and touches nothing."""
        assert way.end is not None
        lasting = {it: it.ticks for it in node.opened if not it.runs_out}
        return Node(way.end, node.progress, self._still_open(node, node.opened, way.end, lasting))

    def _arrive(self, node: Node, edge: Edge | None, timers: Timers) -> None:
        """A known node is looked at again if it is now come to with more time left."""
        known = self.graph.get(node)
        if known is None:
            self.graph[node] = NodeLinks(edge, timers)
            if len(self.graph) > MOST_NODES:
                self.unexplored.add(node)
            elif not node.progress.won:
                self.look_again(node)
        elif any(left > known.timers.get(it, 0) + 1 for it, left in timers.items()):
            known.best = edge
            known.timers = {it: max(left, known.timers.get(it, 0)) for it, left in timers.items()}
            self.look_again(node)
        if edge is not None:
            self.graph.join(edge)

    def _expand(self, node: Node) -> Steps[None]:
        timers = self.graph[node].timers
        if node.progress.foes:
            yield from self._fight(node, timers)
        for opened, left in self._changes_on_the_spot(node, timers):
            changed = node._replace(opened=opened)
            self._arrive(changed, Edge(node, changed, None), left)
        for way in (yield from self.body_map(node).ways_from(node.spot, node.gone)):
            self.take(node, way)

    def _fight(self, node: Node, timers: Timers) -> Steps[None]:
        foes, alive = self.traveller.foes, node.progress.foes
        near = foes.within_reach(alive, node.spot.point, self.settings(node), self.ground(node))
        if not foes.met.issuperset(near):
            foes.met.update(near)
            while self._beside_foes:
                self.look_again(self._beside_foes.pop())
        if near and len(foes.met) < len(foes.actors):
            self._beside_foes.append(node)
        floor = self.ground(node).place_of(node.spot) if near else None
        for fallen in dict.fromkeys(it for foe in near for it in foes.fights(foe, alive, floor)):
            after = self.tracker.beat(node.progress, fallen, node.spot.point).progress
            if after is None:
                self.unexplored.add(node)
            elif after is not node.progress:
                beaten = node._replace(progress=after)
                self._arrive(beaten, Edge(node, beaten, None), timers)
            yield

    def _follow(self, node: Node, way: Way) -> None:
        """Add the node that a way leads to, with the effects of all that it touches."""
        progress, opened, end = node.progress, node.opened, way.end
        timers, checkpoint = self.graph[node].timers, None
        if timers:
            if self._is_too_late(node, way):
                return
            took = self.ground(node).least_ticks(node.spot.point, way.points[-1])
            timers = {it: left - took for it, left in timers.items()}
        for number, first, last in self.touches(node, way):
            thing = self.level.things[number]
            self.touched.setdefault(number, node)
            if way.end is not None:
                self.touched_safely.add(number)
            if isinstance(thing, Checkpoint):
                checkpoint = number
            if number in self.relevant.hazards:
                self.mortal.setdefault(node, way)
            if isinstance(thing, Trigger) and not thing.times and not first:
                continue  # it fires again only on coming in
            if switch := self.traveller.switches.get(number):
                opened |= {switch}
                off_it = way.points[min(last + 1, len(way.points) - 1)]
                since = self.ground(node).least_ticks(off_it, way.points[-1])
                timers = timers | {switch: switch.ticks - since}
            elif self._is_relevant(number, progress):
                at = self._deepest_in(node, number, way.points[first : last + 1])
                after, moved_to = self.tracker.touch(progress, number, at)
                if after is None:
                    self.unexplored.add(node)
                    return
                if after.won and self.traveller.is_wishful and isinstance(thing, GoalPost):
                    continue
                progress = after
                if moved_to or progress.won:
                    end = FootSpot(*(moved_to or at), "nothing")
                    break
        if end is None:
            self.mortal.setdefault(node, way)
            return
        opened = self._still_open(node, opened, end, timers)
        if opened:  # a spot may be in a doorway that the way itself stops short of
            opened = self._still_open(node, opened, FootSpot(*way.points[-1], end.on), timers)
        after_it = Node(end, progress, opened)
        timers = {it: left for it, left in timers.items() if it in opened}
        self._arrive(after_it, Edge(node, after_it, way, checkpoint), timers)

    def _deepest_in(self, node: Node, number: int, points: Sequence[Point]) -> Point:
        """The point that is furthest inside a thing, since the first may only graze it."""
        left, bottom, right, top = self.feet_touching(node, number)
        return max(
            points, key=lambda it: min(it[0] - left, right - it[0], it[1] - bottom, top - it[1])
        )

    def _is_relevant(self, number: int, progress: LevelProgress) -> bool:
        is_spent = number in progress.gone or number in progress.taken
        return self.traveller.is_player and number in self.relevant.things and not is_spent

    # Blocks that are away for a while

    def _is_too_late(self, node: Node, way: Way) -> bool:
        """Whether it passes through a block that is back by then."""
        timers = self.graph[node].timers
        for number, first, _ in self.touches(node, way):
            lefts = [timers.get(it, math.inf) for it in node.opened if number in it.blocks]
            if lefts and first and number not in node.progress.gone:
                took = self.ground(node).least_ticks(node.spot.point, way.points[first - 1])
                if max(lefts) < took:
                    return True
        return False

    def _still_open(
        self, node: Node, opened: frozenset[Opening], spot: FootSpot, timers: Timers
    ) -> frozenset[Opening]:
        """The openings that last, for a body at a spot. A block never closes on a character."""
        if not opened:
            return opened
        body, near = body_box(self.settings(node).body, spot.point), _surroundings(spot)
        return frozenset(
            it
            for it in opened
            if (timers.get(it, 0) > 0 if it.ticks else overlap(it.box, near))
            or any(overlap(self.things.boxes[number], body) for number in it.blocks)
        )

    def _changes_on_the_spot(
        self, node: Node, timers: Timers
    ) -> Iterator[tuple[frozenset[Opening], Timers]]:
        """Waiting for a block to come back or to crumble, and breaking one."""
        opened, spot, heaps = node.opened, node.spot, self.traveller.heaps
        for expired in [it for it in timers if it.runs_out]:
            left = self._still_open(node, opened, spot, timers | {expired: 0})
            if left != opened:
                yield left, {it: ticks for it, ticks in timers.items() if it in left}
        near = [heaps[it] for it in self._heaps.within(_surroundings(spot))] if heaps else []
        near = [it for it in near if not it.blocks <= node.gone]
        # One heap at a time, or else all: their combinations would be too many.
        body = body_box(self.settings(node).body, spot.point)
        kept = frozenset(it for it in opened if it.kind == "switch" or overlap(it.box, body))
        kept_timers = {it: left for it, left in timers.items() if it in kept}
        for heap in near:
            if self._can_take_away(node, heap):
                yield kept | {heap}, kept_timers | ({heap: heap.ticks} if heap.ticks else {})
                if heap.kind != "crumbling" and any(it.kind == heap.kind for it in opened):
                    yield opened | {it for it in near if it.kind == heap.kind}, timers

    def _can_take_away(self, node: Node, heap: Opening) -> bool:
        settings, (x, y) = self.settings(node), node.spot.point
        boxes = [self.things.boxes[number] for number in heap.blocks]
        if heap.kind == "breakable":
            terrain = self.ground(node).controller.whole_terrain
            return any(can_break(settings, (x, y), box, terrain) for box in boxes)
        if heap.kind == "wish":
            return True
        feet = body_box(settings.body, (x, y - 0.01))
        stands = node.spot.on == "floor" and not settings.movement.flying
        if not (stands and any(overlap(box, feet) for box in boxes)):
            return False
        fall = self.body_map(node).ground_at(node.spot, node.gone | heap.blocks).drop(node.spot)
        if fall is not None and fall.end is None:  # it hides nothing but a pit
            self.mortal.setdefault(node, fall)
            return False
        return True

    def touches(self, node: Node, way: Way) -> list[Touch]:
        """Each thing that a way touches, in order."""
        if way.touches is None:
            way.touches = []
            for number in self.things.within(swept_by(self.settings(node).body, way.points)):
                left, bottom, right, top = self.feet_touching(node, number)
                points = enumerate(way.points)
                if inside := [n for n, (x, y) in points if left < x < right and bottom < y < top]:
                    way.touches.append(Touch(number, inside[0], inside[-1]))
            way.touches.sort(key=lambda touch: touch.first)
        return way.touches

    # Backwards

    def prove_ways_to(self, ends: Iterable[Node]) -> Steps[set[Node]]:
        """All the nodes that lead to one of these, after trying each guess that would add more."""
        ends = list(ends)
        while True:
            found = yield from self.graph.add_sources(set(), ends)
            useful = sorted(
                (way.doubt, index)
                for index, (node, way) in enumerate(self._shelved)
                if node not in found and (way.proof is None or self._expected(node, way) in found)
            )
            if not useful:
                return found
            tried = set()
            for index in [n for doubt, n in useful if doubt < useful[0][0] + _LIKE_DOUBT]:
                node, way = self._shelved[index]
                if node not in found and way.proof:
                    yield from way.proof(way)
                if not way.proof:
                    tried.add(index)
                    self.take(node, way)
                    if any(end in found for end, _ in self.graph[node].onward):
                        yield from self.graph.add_sources(found, [node])
                yield
            self._shelved = [it for index, it in enumerate(self._shelved) if index not in tried]
            yield from self.flood()


def _surroundings(spot: FootSpot) -> Box:
    """The box within which a heap that has been broken stays so."""
    return spot.x - NEAR / 2, spot.y - NEAR / 2, spot.x + NEAR / 2, spot.y + NEAR
