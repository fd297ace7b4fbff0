"""What the search does not follow, and so might cure a fault that it has found."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from platformer.physics.geometry import contains, grown, overlap
from platformer.reach.boxes import body_box
from platformer.reach.faults.causes import Cause
from platformer.reach.faults.terrain_causes import place
from platformer.reach.progress.relevant import facts_of
from platformer.reach.progress.rules import MOVES, WINS, LevelEffect
from platformer.reach.search.analysis import Analysis
from platformer.reach.search.graph import Node
from platformer.reach.steps import Steps
from platformer.world.things.switch import Switch

_NEAR: Final = 16.0  # tiles within which a trigger or a character may act on the player
_BESIDE: Final = 5.0  # tiles within which a jump may get to a box or a head
_MOST_HELPERS: Final = 4  # enemies whose own reach is worked out, for one switch


def doubt_about(
    analysis: Analysis,
    nodes: Sequence[Node],
    cause: Cause,
    elsewhere: Mapping[str, str],
    *,
    of_winning: bool,
) -> Steps[str]:
    """For a player who is kept to `nodes`. It is empty if nothing that is known could help."""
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
