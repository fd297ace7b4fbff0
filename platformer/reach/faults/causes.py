"""Why the player did not get somewhere: the door that is to blame, or else the terrain."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from platformer.physics.geometry import around, foot_of
from platformer.reach.faults.terrain_causes import blame_terrain, place
from platformer.reach.moves.ground import FootSpot, Ground
from platformer.reach.progress.fights import blows_of
from platformer.reach.progress.rules import WINS
from platformer.reach.search.analysis import Analysis
from platformer.reach.search.flood import ReachSearch
from platformer.reach.search.graph import Edge, Node
from platformer.reach.steps import Steps, those
from platformer.units import TICK, Box
from platformer.wording import listed
from platformer.world.things.blocks import Block, Breakable
from platformer.world.things.door import Door, LiveSwitch
from platformer.world.things.item import Item
from platformer.world.things.posts import GoalPost


class Cause(NamedTuple):
    text: str
    last: Node | None = None  # the nearest to the fault that the body gets
    is_lock: bool = False  # it is no fault of the terrain, so a change of state could cure it
    door: Door | None = None  # that is to blame
    shortfall: float = math.inf  # tiles, of a jump


class Causes:
    """For a body that gets to all of `nodes` from the first of them, and no further."""

    def __init__(
        self, analysis: Analysis, nodes: Sequence[Node], *, is_hasty: bool = False
    ) -> None:
        """If it `is_hasty`, it does not search the buttons for ways beyond a shut door."""
        self._is_hasty = is_hasty
        self._analysis, self._search, self.nodes = analysis, analysis.search, nodes
        self._level, self._rules = analysis.level, analysis.search.relevant.rules
        self._spots = {it.spot: it for it in sorted(nodes, key=lambda it: it.progress.depth)}
        self._wishful: Analysis | None = None

    def why_not_touched(self, numbers: Collection[int], name: str) -> Steps[Cause]:
        """Any one of these things would do."""
        wished = yield from self._wished()
        aims = [self._search.feet_touching(self.nodes[0], it) for it in numbers]
        ends = [wished.touched[it] for it in numbers if it in wished.touched]
        if ends and isinstance(self._level.things[next(iter(numbers))], GoalPost):
            beaten = [id for it in self.nodes for id in it.progress.world.things.beaten]
            guards = [id for id in self._level.goal_guards if id not in beaten]
            if guards and ends[0].spot in self._spots:
                return Cause(f"it {_waits_for(guards)}", self._spots[ends[0].spot], True)
        return (yield from self._why_not(wished, ends, aims, name))

    def why_not_at(self, spots: Collection[FootSpot]) -> Steps[Cause]:
        """Any one of these would do."""
        wished = yield from self._wished()
        ends = [it for it in wished.graph if it.spot in spots]
        middles = [it for it in spots if it.x % 1 == 0.5] or spots  # an end hangs over its edge
        return (
            yield from self._why_not(wished, ends, [around(*it.point, 0) for it in middles], "")
        )

    def why_no_way_on(self) -> Steps[Cause]:
        """To the goal, or else to the nearest place from which the level can be won."""
        wished, goals = (yield from self._wished()), self._level.having(GoalPost)
        good = {it.spot for it in self._analysis.can_finish if it.spot.on != "nothing"}
        good -= {it.spot for it in wished.graph}
        open_ground = self._open_ground()
        good = set((yield from those(good, open_ground.place_of))) or good  # not on a door
        if goals and (wished.touched.keys() & goals.keys() or not good):
            return (yield from self.why_not_touched(goals, "the goal"))
        if not good:
            winners = {
                it.source.things: it.source for it in self._rules.effects if WINS in it.changes
            }
            boxed = [n for things in winners for n in things if n in self._search.things.boxes]
            if boxed and self._search.touched.keys().isdisjoint(boxed):
                return (yield from self.why_not_touched(boxed, "the way out"))
            words = listed((it.words for it in winners.values()), 3, " or ")
            return Cause(f"nothing that was found sets off {words}", None, True)
        return (yield from self.why_not_at(good))

    def _wished(self) -> Steps[ReachSearch]:
        """The search as it would go if every door and block gave way."""
        if self._wishful is None:
            wishful = self._analysis.wishful(self.nodes[0])
            is_whole = self.nodes[0] == self._analysis.start and not self._is_hasty
            yield from wishful.explore() if is_whole else wishful.search.flood()
            self._wishful = wishful
        return self._wishful.search

    def _why_not(
        self, wished: ReachSearch, ends: list[Node], aims: list[Box], name: str
    ) -> Steps[Cause]:
        """`ends` are the nodes of the wishful search that get there. With none, it is terrain."""
        if ends:
            return self._blame_lock(wished, ends[0])
        node = next(reversed(self._spots.values()))
        if all(it.on == "nothing" for it in self._spots):
            return Cause(f"there is no safe floor to come down on from {place(node.spot.point)}")
        spots = dict.fromkeys([*self._spots, *(it.spot for it in wished.graph)])
        text, last, shortfall = yield from blame_terrain(self._open_ground(), spots, aims, name)
        return Cause(text, last and self._nearest(last), shortfall=shortfall)

    def _open_ground(self) -> Ground:
        """The terrain with no door and nothing breakable in it."""
        gone = frozenset([*self._level.having(Door), *self._level.having(Breakable)])
        return self._search.body_map(next(reversed(self._spots.values()))).ground(gone)

    # Doors

    def _blame_lock(self, wished: ReachSearch, end: Node) -> Cause:
        """The block that a wishful way passes as it leaves what is known, or else its last."""
        path, suspect = wished.graph.path_to(end), None
        for edge in path:
            passed = _wished_away(wished, edge)
            suspect = (passed, edge.source) if passed is not None else suspect
            if suspect and edge.end.spot not in self._spots:
                break
        else:
            opened = [it for it in end.opened if it.kind == "wish"]
            if opened and not suspect:
                nearest = min(opened, key=lambda it: math.dist(it.box[:2], end.spot.point))
                suspect = min(nearest.blocks), end
        if suspect is None:
            return self._blame_order(wished, path, end)
        number, before = suspect
        block = self._level.things[number]
        door = block if isinstance(block, Door) else None
        return Cause(self._why_shut(number), self._nearest(before.spot), True, door)

    def _blame_order(self, wished: ReachSearch, path: list[Edge], end: Node) -> Cause:
        goals = self._level.having(GoalPost)
        for edge in (*path, *wished.graph[end].onward.values()):
            for number, _, _ in wished.touches(edge.source, edge.way) if edge.way else ():
                if number in goals:
                    text = f"the goal at {place(goals[number].at)} is in the way"
                    return Cause(text, self._nearest(edge.source.spot))
        return Cause(
            "no order of switches, keys and triggers that was tried leads there", None, True
        )

    def _nearest(self, spot: FootSpot) -> Node:
        return self._spots[min(self._spots, key=lambda it: math.dist(it.point, spot.point))]

    def _why_shut(self, number: int) -> str:
        block = self._level.things[number]
        assert isinstance(block, Block)
        where = place(foot_of(block.box))
        if not isinstance(block, Door):
            is_armed = blows_of(self._search.settings(self.nodes[0]))
            why = "no blow that was tried gets at it" if is_armed else "attack.damage is 0"
            return f"the block at {where} is in the way, and {why}"
        door = f"the door {block.id} at {where}" if block.id else f"the door at {where}"
        openers = self._sources_of("open", block)
        waits = f"waits for {openers}, which no way that was found sets off" if openers else ""
        if any(number in it.progress.held_shut for it in self.nodes):
            after = f"it then {waits}" if waits else "nothing opens it again"
            return f"{door} is shut by {self._sources_of('shut', block)}, and {after}"
        alive = [id for id in block.guards if all(id in it.progress.foes for it in self.nodes)]
        lacks = self._key_lack(block), self._switch_lack(number), _waits_for(alive), waits
        why = "; or it ".join(filter(None, lacks))
        return f"{door} {why or 'has no switch, key, guard or effect that opens it'}"

    def _sources_of(self, verb: str, door: Door) -> str:
        effects = (it for it in self._rules.effects if (it.verb, it.value) == (verb, door.id))
        return listed(dict.fromkeys(it.source.words for it in effects), 3, " or ")

    def _key_lack(self, door: Door) -> str:
        if not door.key:
            return ""
        keys = {n: it for n, it in self._level.having(Item).items() if it.item == door.key}
        for number, key in keys.items():
            if all(number not in it.progress.taken for it in self.nodes):
                return f"needs a {door.key}, and no way was found to the one at {place(key.at)}"
        return f"needs a {door.key}, and {'none is left' if keys else 'the level has none'}"

    def _switch_lack(self, door: int) -> str:
        things = self.nodes[0].progress.world.things
        switches = [it for it in things.of(LiveSwitch) if door in (d.number for d in it.doors)]
        for switch in switches:
            if switch.spec.time and self._touches(switch.number):
                return self._too_brief(switch, door)
        places = listed([place(it.spec.at) for it in switches], 3, " or ")
        return f"needs the switch at {places}, to which no way was found" if switches else ""

    def _touches(self, switch: int) -> bool:
        return any(
            number == switch
            for node in self.nodes
            for edge in self._search.graph[node].onward.values()
            for number, _, _ in (edge.way and edge.way.touches) or ()
        )

    def _too_brief(self, switch: LiveSwitch, door: int) -> str:
        node, (x, y) = self.nodes[0], switch.spec.at
        left, _, right, _ = self._search.feet_touching(node, door)
        half = 0.5 + self._search.settings(node).body.width / 2
        start, end = (x + half, left) if x < left else (x - half, right)
        least = self._search.ground(node).least_ticks((start, y), (end, y)) * TICK
        run = f", and the run takes {least:.1f} s or more" if least > switch.spec.time else ""
        return f"shuts too soon: the switch at {place((x, y))} has time {switch.spec.time:g}{run}"


def _waits_for(guards: list[str]) -> str:
    if not guards:
        return ""
    return f"waits for the death of {listed(guards, 3)}, and no way was found to get in a blow"


def _wished_away(wished: ReachSearch, edge: Edge) -> int | None:
    """A block that an edge passes through by a wish alone."""
    source = edge.source
    blocks = source.gone - source.progress.gone
    blocks &= {number for it in source.opened if it.kind == "wish" for number in it.blocks}
    touches = wished.touches(source, edge.way) if blocks and edge.way else []
    return next((number for number, _, _ in touches if number in blocks), None)
