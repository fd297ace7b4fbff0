"""Where a character can get to in a level, and where it has no way on or back."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Final, NamedTuple

from platformer.physics.geometry import around, foot_of, grown
from platformer.reach.boxes import BoxIndex, body_box
from platformer.reach.moves.body_map import BodyMaps
from platformer.reach.progress.openings import traveller_of
from platformer.reach.progress.relevant import Relevant
from platformer.reach.progress.tracker import LevelProgress, ProgressTracker
from platformer.reach.search.buttons import ButtonSearch, Effort
from platformer.reach.search.flood import ReachSearch
from platformer.reach.search.graph import Edge, Node
from platformer.reach.steps import Steps, those
from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Block
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost

_GOAL_PULL: Final = 0.3  # handicap for each tile from a place to the nearest thing that is missed
_MOST_AIMS: Final = 8  # of those things
_HOP_FROM: Final = 3.5  # tiles from a thing, within which a jump over it is tried
_DANGER: Final = 5.0  # tiles from an enemy's start, within which the player may die


class Respawn(NamedTuple):
    checkpoint: int | None  # None is the level's start
    flagged: Edge | None  # by which that checkpoint was touched
    died: Node  # where the player was, before it


class Analysis:
    """A search of plain moves, which then tries ever dearer tricks wherever something is wrong.

    Each stage is a generator of small steps. What is found so far can be read at any time.
    """

    def __init__(self, world: Simulation, search: ReachSearch, start: Node, effort: Effort) -> None:
        self.world, self.level, self.search, self.effort = world, search.level, search, effort
        self.start = search.begin(start)
        self.respawns: dict[Node, Respawn] = {}  # by where the player starts again
        self.can_finish: set[Node] = set()
        self.trapped: set[Node] = set()
        self._has_skipped = False
        self._jumped_far: set[Node] = set()
        self._hopped: set[Node] = set()
        self._lured: set[str] = set()  # foes whose own reach has been worked out

    @staticmethod
    def of(world: Simulation, actor: str = PLAYER_ID, maps: BodyMaps | None = None) -> "Analysis":
        """From where an actor now is. The world must not change until the analysis is over."""
        who, tracker = world.roster.living[actor], ProgressTracker(world, Relevant(world))
        traveller = traveller_of(world, who, tracker.relevant)
        search = ReachSearch(tracker, maps or BodyMaps(world.level), traveller)
        at = (tracker.start_moved_to if who.is_player else None) or (who.body.x, who.body.y)
        return Analysis(world, search, search.begin_at(at, tracker.start), Effort())

    def wishful(self, start: Node) -> "Analysis":
        """As it would be if every door and block gave way, with nobody to fight."""
        search = self.search.for_another(self.search.traveller.wishful(self.level))
        return Analysis(self.world, search, start._replace(opened=frozenset()), self.effort)

    def places_of(self, foe: Actor, progress: LevelProgress) -> Steps[list[Point]]:
        """Everywhere that an enemy's body could get to."""
        its = self.search.for_another(traveller_of(self.world, foe, self.search.relevant))
        its.begin_at((foe.body.x, foe.body.y), progress)
        yield from its.flood()
        return [it.spot.point for it in its.graph]

    @property
    def wins(self) -> list[Node]:
        return [node for node in self.search.graph if node.progress.won]

    @property
    def _in_play(self) -> list[Node]:
        return [node for node in self.search.graph if not node.progress.won]

    # Forwards

    def flood(self) -> Steps[None]:
        """Everywhere that plain moves lead, and beyond the goal, which can be jumped over."""
        search = self.search
        goals = self.level.having(GoalPost).keys() if search.traveller.is_player else ()
        yield from search.flood()
        while goals and (yield from self._hop(search.graph, set(goals))):
            yield from search.flood()

    def explore(self) -> Steps[None]:
        """Everywhere that it can get to. It tries hardest while something is left untouched."""
        yield from self.flood()
        for share in self.effort.shares:
            while self._missing() and (
                (yield from self._hop(self.search.graph, self.search.relevant.things))
                or (yield from self._lure(self._unmet_foes()))
                or (yield from self._improvise_onwards(share))
            ):
                yield from self.search.flood()

    def try_for(self, point: Point) -> Steps[None]:
        """Search the buttons for a way towards a place that it has not got to."""
        groups = _grouped(self._in_play)
        if (yield from self._improvise_from(groups, 1.0, _pull_of([point]), or_harm=False)):
            yield from self.search.flood()

    def _missing(self) -> list[int]:
        """The things that are worth a search, the goal last."""
        search, level = self.search, self.level
        if not search.traveller.is_player:
            return []
        is_won = search.traveller.is_wishful or self.wins or not search.relevant.can_be_won
        goals = [*level.having(GoalPost)]
        if self.wins or (search.traveller.is_wishful and search.touched.keys() & goals):
            goals = []
        wanted = [*level.having(Item)]
        if not is_won or any(it not in search.touched for it in wanted):
            means = search.relevant.things | search.traveller.switches.keys()
            means &= search.things.boxes.keys()
            kinds = Item, GoalPost, Block, Checkpoint
            wanted += [n for n in sorted(means) if not isinstance(level.things[n], kinds)]
        return [it for it in wanted if it not in search.touched_safely] + goals

    def _hop(self, nodes: Iterable[Node], things: set[int]) -> Steps[bool]:
        """Jump at and over some things: the goal, or a switch that is better left alone.

        It stops after the first state in which that leads anywhere new.
        """
        search, has_hopped = self.search, False
        things = {it for it in things if not isinstance(self.level.things[it], Block)}
        index = BoxIndex(
            (n, grown(box, _HOP_FROM)) for n, box in search.things.boxes.items() if n in things
        )

        def is_beside(node: Node) -> bool:
            if node.spot.on != "floor" or node in self._hopped:
                return False
            return bool(index.within(body_box(search.settings(node).body, node.spot.point)))

        for group in _grouped((yield from those(nodes, is_beside))):
            known, has_hopped = len(search.graph), True
            self._hopped.update(group)
            for node in group:
                for way in search.jumps(node).hops(node.spot):
                    search.take(node, way)
                    yield
            if len(search.graph) > known:
                break
        return has_hopped

    def _unmet_foes(self) -> list[str]:
        foes = self.search.traveller.foes
        return [id for id in foes.actors if id not in foes.met]

    def _watchful_foes(self, nodes: list[Node]) -> list[str]:
        """Those who would notice a player who is at one of these, and so might follow."""

        def notices(foe: Actor, node: Node) -> bool:
            vision, at = foe.settings.vision, foe.spawn.at
            return vision.always_aware or self._is_in_view(node, at, vision.calm.radius)

        foes = self.search.traveller.foes.actors
        return [
            id
            for id, foe in foes.items()
            if any(id in it.progress.foes and notices(foe, it) for it in nodes)
        ]

    def _lure(self, ids: list[str]) -> Steps[bool]:
        """Let these foes come out to fight, wherever they can get. False if all had already."""
        search, ids = self.search, [id for id in ids if id not in self._lured]
        for id in ids:
            self._lured.add(id)
            nodes = [it for it in self._in_play if id in it.progress.foes]
            progress = max((it.progress for it in nodes), key=lambda it: len(it.gone))
            foes = search.traveller.foes
            foes.place(id, (yield from self.places_of(foes.actors[id], progress)))
            for node in nodes:
                search.look_again(node)
        return bool(ids)

    def _improvise_onwards(self, share: float) -> Steps[bool]:
        """Search the buttons for each thing that is missed, or else for new places towards them."""
        search, groups, is_found = self.search, _grouped(self._in_play), False
        for number in () if self.effort.is_spent else self._missing():
            for nodes in groups if number not in search.touched_safely else ():
                near = _near(nodes, self._foot_of(number), search)
                is_allowed = self.effort.allows(number, share, search.body_map(nodes[0]), near)
                if is_allowed and (
                    yield from ButtonSearch(search, nodes, self.effort).seek_thing(number, share)
                ):
                    is_found = True
                    break
                yield
        goals = self.level.having(GoalPost)
        aims = [self._foot_of(n) for n in self._missing() if n not in search.touched or n in goals]
        if is_found or not aims:
            return is_found
        pull = _pull_of(aims[-_MOST_AIMS:])
        return (yield from self._improvise_from(groups, share, pull, or_harm=False))

    def _improvise_from(
        self,
        groups: list[list[Node]],
        share: float,
        pull: Callable[[Point], float],
        *,
        or_harm: bool,
    ) -> Steps[bool]:
        for nodes in groups:
            if (yield from self._jump_far(nodes)):
                return True
            if self.effort.is_spent:
                break
            buttons = ButtonSearch(self.search, nodes, self.effort)
            frontier = yield from buttons.frontier(pull)
            near = frozenset(frontier), or_harm and frozenset(it.spot for it in nodes)
            is_allowed = self.effort.allows(share, self.search.body_map(nodes[0]), near)
            if is_allowed and (yield from buttons.seek_places(frontier, share, or_harm=or_harm)):
                return True
        return False

    def _jump_far(self, nodes: list[Node]) -> Steps[bool]:
        """Try the longest jumps from the ends of floors. False if none leads to a new spot."""
        search, known = self.search, {it.spot for it in nodes}
        fresh = [it for it in nodes if it not in self._jumped_far and it.spot.x % 1 != 0.5]
        self._jumped_far.update(fresh)
        is_found = False
        for node in fresh:
            for way in (yield from search.jumps(node).longest(node.spot)):
                if way.end not in known:
                    search.take(node, way)
                    is_found = True
        return is_found

    def _foot_of(self, number: int) -> Point:
        return foot_of(self.search.things.boxes[number])

    # Backwards

    def find_ways_back(self) -> Steps[set[Node]]:
        """The nodes from which it can return to where it first stands."""
        graph = self.search.graph
        first = [end.spot for end, _ in graph[self.start].onward] or [self.start.spot]
        home = min(first, key=lambda spot: abs(spot.x - self.start.spot.x))
        return (yield from self.search.prove_ways_to([it for it in graph if it.spot == home]))

    def find_dead_ends(self) -> Steps[None]:
        """Fills in `can_finish`, `respawns` and `trapped`, if the level can be won.

        Whenever a trick leads out of what seemed a dead end, all of them are worked out again.
        """
        search = self.search
        yield from self._skip_things()
        while self.wins:
            yield from self._add_respawns()
            yield from search.flood()
            known = len(search.graph)
            self.can_finish = yield from search.prove_ways_to([*self.wins, *search.unexplored])
            deadly = yield from self._meeting(search.graph, search.relevant.killers)
            free = yield from search.prove_ways_to([*self.can_finish, *search.mortal, *deadly])
            trapped = [it for it in search.graph if it not in free]
            doomed = search.graph.reached_from(self.respawns.keys() - self.can_finish)
            lost = [it for it in search.graph if it not in self.can_finish]
            if not (
                len(search.graph) > known
                or (yield from self._hop([*trapped, *doomed], search.relevant.things))
                or (yield from self._lure(self._watchful_foes(lost)))
                or (yield from self._improvise_out_of(set(trapped), or_harm=True))
                or (yield from self._improvise_out_of(set(doomed), or_harm=False))
            ):
                self.trapped = set(trapped)
                break

    def _skip_things(self) -> Steps[None]:
        """Jump over each key, switch and trigger that lies on the way, to see what follows.

        Only from the states that are known by now, since skipping any set of them is too many.
        """
        if self.wins and not self._has_skipped:
            self._has_skipped, nodes = True, list(self.search.graph)
            things = self.search.relevant.things - self.level.having(Checkpoint).keys()
            while (yield from self._hop(nodes, things)):
                yield from self.search.flood()

    def _improvise_out_of(self, nodes: Collection[Node], *, or_harm: bool) -> Steps[bool]:
        clusters = self.search.graph.clusters(nodes)
        groups = [group for cluster in clusters for group in _grouped(cluster)]
        for share in self.effort.shares:
            if (yield from self._improvise_from(groups, share, lambda point: 0, or_harm=or_harm)):
                return True
        return False

    def _add_respawns(self) -> Steps[None]:
        """At each checkpoint as it is touched, and after each death that can follow that."""
        search, graph = self.search, self.search.graph
        flags: dict[int | None, list[Edge]] = defaultdict(list)  # the edges that touch each
        every = (edge for links in graph.values() for edge in links.onward.values())
        for edge in (yield from those(every, lambda it: it.checkpoint is not None)):
            flags[edge.checkpoint].append(edge)
        reached = self.world.things.checkpoint
        first = None if reached is None else reached.number
        for checkpoint in dict.fromkeys([first, *flags]):
            edges = flags[checkpoint]
            starts = [self.start] * (checkpoint == first) + [it.end for it in edges]
            starts += [at for at, it in self.respawns.items() if it.checkpoint == checkpoint]
            later = graph.reached_from(starts, lambda edge: edge.checkpoint is None)
            deaths = [it for it in later if it in search.mortal]
            deaths += yield from self._meeting(later, search.relevant.hostiles)
            deaths += [it.end for it in edges]
            for death in {it.progress: it for it in reversed(deaths)}.values():
                if not death.progress.won:
                    self._add_respawn(checkpoint, edges, death)
                yield

    def _add_respawn(self, checkpoint: int | None, flags: list[Edge], death: Node) -> None:
        progress, at = self.search.tracker.respawn(death.progress, checkpoint)
        if progress is not None and at is not None:
            alike = [it for it in flags if it.end.progress is death.progress] or flags
            respawn = Respawn(checkpoint, next(iter(alike), None), death)
            self.respawns.setdefault(self.search.begin_at(at, progress), respawn)

    def _meeting(self, nodes: Iterable[Node], enemies: list[Point]) -> Steps[list[Node]]:
        """The nodes that are in view of an enemy who starts at one of these points."""
        index = BoxIndex(enumerate(around(*at, _DANGER) for at in enemies))

        def meets(node: Node) -> bool:
            near = index.within(around(*node.spot.point, 0))
            return any(self._is_in_view(node, enemies[it], _DANGER) for it in near)

        return (yield from those(nodes if enemies else (), meets))

    def _is_in_view(self, node: Node, feet: Point, distance: float) -> bool:
        x, y = node.spot.point
        if math.dist((x, y), feet) > distance:
            return False
        return self.search.ground(node).controller.terrain.clear(x, y + 0.5, feet[0], feet[1] + 0.5)


def _pull_of(aims: list[Point]) -> Callable[[Point], float]:
    return lambda point: _GOAL_PULL * min(math.dist(point, aim) for aim in aims)


def _grouped(nodes: Iterable[Node]) -> list[list[Node]]:
    """Nodes that differ only in their spots. The furthest on come first, and the timed last."""
    groups = defaultdict(list)
    for node in nodes:
        groups[node[1:]].append(node)
    return sorted(groups.values(), key=lambda it: (it[0].is_timed, -it[0].progress.depth))


def _near(nodes: list[Node], point: Point, search: ReachSearch) -> Hashable:
    """What a search for a thing depends on: the spots round it, and the terrain that they have."""
    near = (it for it in nodes if abs(it.spot.x - point[0]) < 20)
    return frozenset((it.spot, search.ground(it)) for it in near)
