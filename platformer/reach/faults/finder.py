"""The faults of one level: what the player cannot get to, and what they cannot get out of."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from platformer.physics.geometry import contains, grown, overlap
from platformer.reach.boxes import body_box
from platformer.reach.faults.causes import Cause, Causes
from platformer.reach.faults.safe_spots import find_safe_spot
from platformer.reach.faults.terrain_causes import place
from platformer.reach.moves.ground import Way
from platformer.reach.progress.relevant import facts_of
from platformer.reach.progress.rules import MOVES, WINS, LevelEffect
from platformer.reach.search.analysis import Analysis, Respawn
from platformer.reach.search.graph import Edge, Node
from platformer.reach.steps import Steps
from platformer.units import Point
from platformer.world.things.door import Switch
from platformer.world.things.item import Item, LiveItem
from platformer.world.things.posts import Checkpoint, GoalPost

Kind = Literal["goal", "checkpoint", "item", "trap", "safe_spot"]

_STEPS_A_LEVEL: Final = 6000  # in a usual one; only the progress that is shown depends on it
_REPORT_EVERY: Final = 20  # steps
_SAME_TRAP: Final = 3.0  # tiles between the ways into two that are reported as one
_NEAR: Final = 16.0  # tiles within which a trigger or a character may act on the player
_BESIDE: Final = 5.0  # tiles within which a jump may get to a box or a head
_MOST_HELPERS: Final = 4  # enemies whose own reach is worked out, for one switch


class Death(NamedTuple):
    way: Way | None  # into harm; None if it would take an enemy


class GuardFight(NamedTuple):
    guard: str
    at: Point


Leg = Edge | Death | GuardFight


class Finding(NamedTuple):
    kind: Kind
    at: Point
    text: str
    thing: int | None = None  # the number of the goal, the checkpoint or the item
    cause: str = ""  # the end of the text, which other findings may share
    route: tuple[Leg, ...] = ()  # from the start, into it


class FaultFinder:
    """A fault that something beyond the search might cure goes among the `doubts`."""

    def __init__(self, analysis: Analysis, elsewhere: Mapping[str, str] | None = None) -> None:
        """`elsewhere` has the game variables that other levels change, each with such a level."""
        self.analysis, self.level, self._elsewhere = analysis, analysis.level, elsewhere or {}
        self.findings: list[Finding] = []
        self.doubts: list[Finding] = []
        self._stopped = ""

    def run(
        self, progress: Callable[[float], None] | None = None, seconds: float = math.inf
    ) -> "FaultFinder":
        """It stops after so many seconds of the processor's time, and notes that.

        `progress` is told now and then roughly what share is done.
        """
        deadline = time.process_time() + seconds
        for step, _ in enumerate(self.steps()):
            if step % _REPORT_EVERY == 0:
                if time.process_time() > deadline:
                    self._stopped = (
                        f"the search stopped at its limit of {seconds:g} seconds, unfinished"
                    )
                    break
                if progress:
                    progress(step / (step + _STEPS_A_LEVEL))
        return self

    @property
    def is_conclusive(self) -> bool:
        """Whether the findings are all that there is to find. If not, the notes say why."""
        return not (self._stopped or self.doubts or self.analysis.search.unexplored)

    @property
    def notes(self) -> list[str]:
        """What it could not settle, and what is odd but no fault."""
        search, notes = self.analysis.search, [it.text for it in self.doubts]
        if self._stopped:
            return [*notes, self._stopped]
        if search.unexplored:
            notes.append(
                "it has more places and states than the search keeps: a trap may be missed"
            )
        for number, item in self.level.having(Item).items():
            if number in search.touched and number not in search.touched_safely:
                notes.append(
                    f"found no way to the {item.item} at {place(item.at)} that does not hurt"
                )
        return notes

    def steps(self) -> Steps[None]:
        analysis = self.analysis
        yield from analysis.explore()
        yield from analysis.find_dead_ends()
        causes = Causes(analysis, list(analysis.search.graph))
        yield from self._check_goal(causes)
        yield from self._check_respawns()
        yield from self._check_traps()
        yield from self._check_items(causes)
        if not analysis.effort.is_hasty:
            yield from self._check_guards()

    def _report(
        self, finding: Finding, cause: Cause, nodes: Sequence[Node], route: list[Leg]
    ) -> Steps[None]:
        """Add its cause and its route to a finding. `nodes` are all that the player is kept to."""
        doubt = yield from _doubt_about(
            self.analysis, nodes, cause, self._elsewhere, of_winning=finding.kind != "item"
        )
        text = f"{finding.text}: {cause.text}" + (f". But {doubt}" if doubt else "")
        whole = finding._replace(text=text, cause=cause.text, route=tuple(route))
        (self.doubts if doubt else self.findings).append(whole)

    def _route_to(self, node: Node | None) -> list[Leg]:
        """By way of a death, if the node was first come to after one."""
        if node is None:
            return []
        graph = self.analysis.search.graph
        path = graph.path_to(node)
        first = path[0].source if path else node
        respawn = self.analysis.respawns.get(first) if first != self.analysis.start else None
        return [*(self._route_through(respawn) if respawn else ()), *path]

    def _route_through(self, respawn: Respawn) -> list[Leg]:
        search, flagged = self.analysis.search, respawn.flagged
        death = Death(search.mortal.get(respawn.died))
        if flagged is None:
            return [*search.graph.path_to(respawn.died), death]
        onwards = search.graph.path_between(flagged.end, respawn.died)
        return [*search.graph.path_to(flagged.source), flagged, *onwards, death]

    def _check_goal(self, causes: Causes) -> Steps[None]:
        """One goal is enough to win, and a tall goal is several cells."""
        analysis, goals = self.analysis, self.level.having(GoalPost)
        relevant = analysis.search.relevant
        if analysis.wins or not relevant.can_be_won:
            return
        if goals:
            number = min(goals, key=lambda n: goals[n].at[::-1])
            at = goals[number].at
            what = f"found no way from the start to the goal at {place(at)}"
            finding = Finding("goal", at, what, number)
        else:
            finding = Finding("goal", self.level.player.at, "found no way to win")
        cause = yield from causes.why_no_way_on()
        yield from self._report(finding, cause, causes.nodes, self._route_to(cause.last))

    def _check_respawns(self) -> Steps[None]:
        analysis, reported = self.analysis, set[int | None]()
        graph, flags = analysis.search.graph, self.level.having(Checkpoint)
        for node, respawn in analysis.respawns.items():
            if node in analysis.can_finish or respawn.checkpoint in reported:
                continue
            reported.add(number := respawn.checkpoint)
            at = self.level.player.at if number is None else flags[number].at
            where = "the start" if number is None else f"the checkpoint at {place(at)}"
            what = f"found no way on to the goal after a respawn at {where}"
            nodes = graph.reached_from([node])
            cause = yield from Causes(analysis, nodes).why_no_way_on()
            route = [*self._route_through(respawn), *graph.path_between(node, cause.last or node)]
            yield from self._report(Finding("checkpoint", at, what, number), cause, nodes, route)

    def _check_traps(self) -> Steps[None]:
        """A trap with no way in is come to only by a respawn, and has been reported as that."""
        analysis, graph, reported = self.analysis, self.analysis.search.graph, list[Point]()
        for cluster in graph.clusters(analysis.trapped):
            entries = [it for it in cluster if not graph[it].sources.keys() <= analysis.trapped]
            inside = graph.reached_from(entries[:1])
            first = next((it for it in inside if it.spot.on != "nothing" and not it.opened), None)
            first = first or next(iter(inside), None)
            if first is None or any(
                math.dist(first.spot.point, it) < _SAME_TRAP for it in reported
            ):
                continue
            at, nodes = first.spot.point, graph.reached_from([first])
            reported += {at, *(it.spot.point for it in entries)}
            what = f"the player can be trapped at {place(at)}, with no way found to finish or die"
            cause = yield from Causes(analysis, nodes).why_no_way_on()
            route = [*self._route_to(inside[0]), *graph.path_between(inside[0], first)]
            route += graph.path_between(first, cause.last or first)
            yield from self._report(Finding("trap", at, what), cause, nodes, route)

    def _check_items(self, causes: Causes) -> Steps[None]:
        things = self.analysis.world.things
        for number, item in self.level.having(Item).items():
            thing = things.by_number[number]
            is_taken = isinstance(thing, LiveItem) and thing.is_taken
            if number not in self.analysis.search.touched and not is_taken:
                cause = yield from causes.why_not_touched([number], f"the {item.item}")
                what = f"found no way to the {item.item} at {place(item.at)}"
                finding = Finding("item", item.at, what, number)
                yield from self._report(finding, cause, causes.nodes, self._route_to(cause.last))

    def _check_guards(self) -> Steps[None]:
        guards = self.level.guards
        for guard in [it for it in self.analysis.search.traveller.foes.actors if it in guards]:
            if safe := (yield from find_safe_spot(self.analysis, guard)):
                text = f"from {place(safe.at)} the player can hurt the guard {guard}"
                text += f", who found no way to hit back: {safe.why}"
                route = (*self._route_to(safe.node), GuardFight(guard, safe.at))
                self.findings.append(Finding("safe_spot", safe.at, text, None, safe.why, route))


# Doubts


def _doubt_about(
    analysis: Analysis,
    nodes: Sequence[Node],
    cause: Cause,
    elsewhere: Mapping[str, str],
    *,
    of_winning: bool,
) -> Steps[str]:
    """What the search does not follow, and might free a player who is kept to `nodes`, if any."""
    search, relevant = analysis.search, analysis.search.relevant
    if not search.unexplored.isdisjoint(nodes) and (cause.is_lock or not search.tracker.is_full):
        return "the level has more places and states than the search keeps"
    facts = [MOVES, *[WINS] * of_winning]
    if cause.door is not None:
        facts += facts_of(cause.door)
    elif cause.is_lock:
        facts += relevant.facts
    effects, needs = relevant.rules.leading_to(facts)
    for name in sorted(needs & elsewhere.keys()):
        return f"the level {elsewhere[name]} can change {name}"
    for effect in effects:
        if not effect.is_followed and effect.verb != "shut" and _can_act(effect, nodes, cause):
            return f"{effect.source.words} has `{effect.verb}`, which the search cannot follow"
    if cause.door is not None:
        return (yield from _pressed_by_another(analysis, cause.door.id, nodes[0]))
    return "" if cause.is_lock else _bounced_off(analysis, cause)


def _can_act(effect: LevelEffect, nodes: Sequence[Node], cause: Cause) -> bool:
    """A push helps only near the fault. A trigger's box must be got to, and a character near."""
    box = effect.source.box
    if box is None or (effect.source.actor and MOVES not in effect.changes):
        return True
    if effect.verb == "push" and cause.last is not None and effect.source.actor:
        nodes = [cause.last]
    around = grown(box, _NEAR if effect.source.actor else _BESIDE)
    return any(contains(around, *it.spot.point) for it in nodes)


def _bounced_off(analysis: Analysis, cause: Cause) -> str:
    """Landing on a head gives a fresh jump, from as high as the head is."""
    for enemy in analysis.world.enemies:
        is_near = cause.last and contains(grown(enemy.box, _BESIDE), *cause.last.spot.point)
        helps = math.inf if enemy.controller.flying else enemy.controller.height
        if enemy.defence.stomp and is_near and cause.shortfall < helps:
            return f"a bounce off {enemy.id} might do it, and the search tries none"
    return ""


def _pressed_by_another(analysis: Analysis, door: str, start: Node) -> Steps[str]:
    for number, switch in analysis.level.having(Switch).items():
        if door in switch.opens and switch.by == "anyone" and number not in analysis.search.touched:
            distances = {it: math.dist(it.spawn.at, switch.at) for it in analysis.world.enemies}
            for enemy in sorted(distances, key=distances.__getitem__)[:_MOST_HELPERS]:
                points = yield from analysis.places_of(enemy, start.progress)
                boxes = (body_box(enemy.settings.body, it) for it in points)
                if any(overlap(it, switch.bounds()) for it in boxes):
                    return f"{enemy.id} can get to the switch at {place(switch.at)}"
    return ""
