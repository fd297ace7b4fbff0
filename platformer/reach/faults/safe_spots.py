"""Places from which the player can hurt a guard who cannot answer, found by playing the fight."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Final, NamedTuple

from platformer import snapshots
from platformer.character.buttons import NONE, WALK, Buttons, towards
from platformer.character.combat import exposed
from platformer.navigation.places.surface import Surface
from platformer.physics.geometry import (
    around,
    distance_between,
    gap_between,
    grown,
)
from platformer.physics.terrain import Terrain
from platformer.reach.boxes import BoxIndex, body_box
from platformer.reach.moves.ground import Ground
from platformer.reach.progress.fights import blows_of, can_hit, range_of
from platformer.reach.progress.relevant import is_dangerous
from platformer.reach.search.analysis import Analysis
from platformer.reach.search.graph import Node
from platformer.reach.steps import Steps, those
from platformer.units import Box, Point, ticks
from platformer.world.actor import Actor
from platformer.world.commands import Cheat, Hurt, Remove, Teleport
from platformer.world.frame import FrameEvent
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

PATIENCE: Final = ticks(12)  # for which the guard may try to answer, and then the player to hurt it
_PROVOKE_EVERY: Final = ticks(4)
_MOST_TRIED: Final = 8  # places, for one guard
_AROUND: Final = 24.0  # tiles from a guard's start


class SafeSpot(NamedTuple):
    at: Point
    why: str  # the guard cannot answer
    node: Node  # beside it, with the guard still alive


def find_safe_spot(analysis: Analysis, guard: str) -> Steps[SafeSpot | None]:
    """A guard with no attack at all is a target, and no fault."""
    world, search = analysis.world, analysis.search
    actor = world.roster.living[guard]
    flies = actor.controller.flying and actor.controller.run_speed
    if flies or not is_dangerous(actor, world.player):
        return None
    home, near = (actor.body.x, actor.body.y), dict[Point, Node]()
    nodes = yield from those(search.graph, lambda it: math.dist(it.spot.point, home) < _AROUND)
    for node in nodes:
        if node.spot.on != "nothing" and not node.opened and guard in node.progress.foes:
            near.setdefault(node.spot.point, node)
    if not near:
        return None
    candidates = yield from _candidates(analysis, actor, list(near.values()))
    for at, node in candidates[:_MOST_TRIED]:
        fight = snapshots.copy(node.progress.world)
        if why := (yield from _why_safe(fight, guard, at)):
            return SafeSpot(at, why, node)
    return None


def _candidates(
    analysis: Analysis, guard: Actor, nodes: list[Node]
) -> Steps[list[tuple[Point, Node]]]:
    """A few places on each floor from which a blow seems to go one way only, nearest first."""
    search, home = analysis.search, (guard.body.x, guard.body.y)
    floors = [[home]]
    if guard.controller.run_speed:
        ground = search.maps.of(guard.settings).ground(nodes[-1].gone)
        surfaces = yield from ground.floors_in(around(*home, _AROUND))
        floors = [[it.point for it in ground.spots_of(floor)] for floor in surfaces]
    places = [(number, it) for number, floor in enumerate(floors) for it in floor]
    index = BoxIndex(enumerate(body_box(guard.settings.body, it) for _, it in places))
    # Where the guard can really get to. That takes a search, so it waits until it is needed.
    own: set[Point] | None = None if guard.controller.run_speed else {home}
    found: defaultdict[object, list[tuple[float, Point, Node]]] = defaultdict(list)
    for node in nodes:
        settings, ground = search.settings(node), search.ground(node)
        reach = max(map(range_of, blows_of(settings)), default=0)
        near = index.within(grown(body_box(settings.body, node.spot.point), reach + 1))
        terrain = ground.controller.whole_terrain
        for at in _stances(ground, node, fine=not guard.controller.run_speed) if near else ():
            box, exposed_at = body_box(settings.body, at), list[Point]()
            for _, its in groupby(near, lambda it: places[it][0]):
                boxes = {places[it][1]: index.boxes[it] for it in its}
                if not any(_answers(guard, it, box, terrain) for it in boxes.values()):
                    hit = (p for p, it in boxes.items() if can_hit(settings, box, it, terrain))
                    exposed_at += islice(hit, 1)
            if exposed_at and own is None:
                own = set((yield from analysis.places_of(guard, nodes[-1].progress)))
            if own and not own.isdisjoint(exposed_at):
                found[ground.place_of(node.spot)].append((math.dist(at, home), at, node))
        yield
    ordered = sorted(sorted(it, key=lambda it: it[:2]) for it in found.values())
    picks = (it for floor in ordered for it in (floor[len(floor) // 2], floor[-1], floor[0]))
    return list(dict.fromkeys((at, node) for _, at, node in picks))


def _answers(guard: Actor, own: Box, player: Box, terrain: Terrain) -> bool:
    """Whether one of its attacks plainly gets there. Any doubt is left to the fight."""
    across, up = gap_between(own, player)
    for attack in guard.settings.named_attacks().values():
        is_aimed = (
            attack.kind in ("ranged", "beam") and attack.aim == "target" and not attack.gravity
        )
        if attack.kind == "contact":
            lands = across <= 0 and up <= 0
        elif attack.kind == "melee":
            lands = across < attack.reach and up <= 0
        else:
            lands = (is_aimed or attack.kind == "blast") and math.hypot(across, up) < attack.reach
        if lands and attack.damage and across >= attack.min_reach:
            return exposed(terrain, own, player)
    return False


def _stances(ground: Ground, node: Node, *, fine: bool) -> Iterator[Point]:
    """Against a guard who cannot move, a tenth of a tile can make the difference."""
    floor, x = ground.place_of(node.spot), node.spot.x
    if isinstance(floor, Surface):
        tenths = range(-5, 5) if fine else [0]
        yield from dict.fromkeys(floor.nearest(x + it / 10) for it in tenths)
    else:
        yield node.spot.point


def _why_safe(world: Simulation, id: str, at: Point) -> Steps[str]:
    """First the player only provokes the guard, so that it lives to answer. Empty if it does."""
    world.obey(Cheat())
    world.obey(Teleport(to=at))
    for other in [it.id for it in world.enemies if it.id != id]:
        world.obey(Remove(actor=other))
    if id not in world.roster.living:
        return ""
    guard, nearest, is_hurt = world.roster.living[id], math.inf, False
    for tick in range(2 * PATIENCE):
        if tick < PATIENCE:
            world.step(NONE, [Hurt(actor=id, damage=0)] * (tick % _PROVOKE_EVERY == 0))
        else:
            world.step(attacking(world, guard, at))
            is_hurt |= any(_is_blow(it, id) and it.damage for it in world.events)
        nearest = min(nearest, distance_between(guard.box, world.player.box))
        if any(_is_blow(it, PLAYER_ID) for it in world.events) or world.player.died_at is not None:
            return ""
        if guard.died_at is not None:
            break
        if tick % 8 == 0:
            yield
    return _shortcoming(guard, nearest) if is_hurt else ""


def attacking(world: Simulation, guard: Actor, at: Point) -> Buttons:
    """Face the guard, strike whenever a blow could land, and stay at a place."""
    player = world.player
    body, way = player.body, 1 if guard.body.x > player.body.x else -1
    if body.facing != way or (at[0] - body.x) * way > 0.05:
        return towards(way) | WALK
    attacks = player.attack.moveset.attacks.values()
    ready = [
        it
        for it in attacks
        if it.settings.damage and player.attack.is_ready(it.name, world.tick + 1)
    ]
    in_reach = can_hit(player.settings, player.box, guard.box, world.terrain)
    return ready[0].button if ready and in_reach and not player.attack.held else NONE


def _is_blow(event: FrameEvent, victim: str) -> bool:
    return event.actor == victim and event.type in ("hit", "parried", "deflected")


def _shortcoming(guard: Actor, nearest: float) -> str:
    attacks = guard.settings.named_attacks().values()
    reach = max(0 if it.kind == "contact" else it.reach for it in attacks)
    if nearest <= reach:
        return f"none of its attacks lands there, though it comes within {nearest:.1f}"
    still = ", and its movement.run_speed is 0" if not guard.controller.run_speed else ""
    return f"it comes no nearer than {nearest:.1f}, its attack.reach is {reach:g}{still}"
