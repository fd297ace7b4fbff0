"""Putting words and numbers to what a route follower is doing, and to why there is no way on."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Final

from platformer import reasons
from platformer.character.controller import Controller
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.script import Script
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.physics.geometry import around
from platformer.physics.obstacles import embedded_in
from platformer.physics.pieces import LEVEL_EDGE, SPIKE_HEIGHT
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.sensors.walking import feel_wall

_LOOK_ACROSS: Final = 40.0  # tiles
_BESIDE: Final = 1.0  # tiles
_NAMES: Final = {
    "air_jump": ("an air jump", "air jumps"),
    "wall_jump": ("a wall jump", "wall jumps"),
    "dash": ("a dash", "dashes"),
    "spring": ("a spring", "springs"),
    "climb": ("a ladder", "ladders"),
}


def why_moving(link: Link, script: Script) -> Reason:
    """The reason for playing a script. The caller adds the x and y at which the move ends."""
    moves = [mark.move for mark in script.marks]
    if link.kind == "found":
        return (reasons.IMPROVISED,)
    if link.kind == "climb" and "jump" not in moves:
        return (reasons.TAKING_HOLD if moves else reasons.CLIMBING_OFF,)
    if moves.count("jump") < len(moves):
        return reasons.USING_MOVES, _in_words(moves)
    if link.kind == "stones":
        return (reasons.RUNNING_ON,)
    return (reasons.JUMPING if moves else reasons.DROPPING,)


def _in_words(moves: Iterable[str]) -> str:
    """Moves as a phrase, such as "2 air jumps and a dash"."""
    counts = Counter([move for move in moves if move in _NAMES])
    names = [_NAMES[move][0] if n == 1 else f"{n} {_NAMES[move][1]}" for move, n in counts.items()]
    return " and ".join(names)


def _stunts_of(controller: Controller) -> str:
    return _in_words(["air_jump"] * controller.air_jumps + ["dash"] * bool(controller.dash_speed))


def why_stuck(graph: NavGraph, probe: Probe, surface: Surface, spot: Spot) -> Reason:
    """Why a body can go no further, once it is as near to a spot as its surface goes."""
    body, controller = probe.body, probe.controller
    if surface.swept_at(body.x + math.copysign(_BESIDE, spot.x - body.x)):
        near = controller.obstacles.within(around(body.x, body.y, _BESIDE)).movers
        if any(mover.estimated for mover in near):
            return (reasons.WATCHING_PLATFORM,)
    if not controller.climb_speed and abs(spot.y - body.y) > controller.movement.jump_height:
        left, bottom, right, top = surface.box
        if controller.obstacles.ladders_within((left, bottom - 0.1, right, top)):
            return (reasons.CANNOT_CLIMB,)
    if surface.low <= spot.x <= surface.high:
        return reasons.OUT_OF_REACH, spot.y - body.y
    way = 1 if spot.x > body.x else -1
    if surface.ends[way] == "wall":
        return _why_not_over(graph, probe, surface, way)
    if surface.ends[way] == "crumbling":
        return (reasons.WOULD_CRUMBLE,)
    if surface.ends[way] in ("edge", "spikes"):
        return _why_not_across(graph, probe, surface, way, spot)
    return (reasons.NO_SAFE_MOVE,)


def _why_not_over(graph: NavGraph, probe: Probe, surface: Surface, way: int) -> Reason:
    """What stops it at the wall at one end of a surface."""
    controller = probe.controller
    x, y = surface.point(surface.end(way))
    block = embedded_in(controller.obstacles.around(x, y).obstacles, x + way * 0.01, y + 0.01)
    if block is not None and block.piece.id not in ("", LEVEL_EDGE):
        return reasons.BLOCK_IN_WAY, block.piece.id
    wall = feel_wall(probe, way)
    if (
        wall is None
        or wall.height <= graph.ballistics.peak_with_stunts
        or controller.wall_jump_speed
    ):
        return (reasons.NO_SAFE_MOVE,)
    return _too_high(graph, reasons.WALL_TOO_HIGH, wall.height)


def _too_high(graph: NavGraph, code: str, height: float) -> Reason:
    controller = graph.controller
    if not controller.air_jumps:
        return code, height, controller.movement.jump_height
    what = "wall" if code == reasons.WALL_TOO_HIGH else "ledge"
    jumps = _in_words(["air_jump"] * controller.air_jumps)
    return reasons.TOO_HIGH_FOR_MOVES, what, height, jumps, graph.ballistics.peak_with_stunts


def _why_not_across(
    graph: NavGraph, probe: Probe, surface: Surface, way: int, spot: Spot
) -> Reason:
    """What it lacks to get to the nearest ground beyond an edge or spikes."""
    controller, ballistics = probe.controller, graph.ballistics
    x0, y0 = surface.point(surface.end(way))
    far = x0 + way * min(abs(spot.x - x0) + 1, _LOOK_ACROSS)
    top = max(spot.y, y0 + ballistics.peak_with_stunts) + 1
    near = graph.surfaces_in((min(x0, far), y0 - _LOOK_ACROSS, max(x0, far), top), probe)
    landings = [it.point(it.end(-way)) for it in near if (it.end(-way) - x0) * way > 0]
    landings = landings or [(spot.x, spot.y)]
    low_enough = [(x, y) for x, y in landings if y - y0 <= ballistics.peak_with_stunts]
    x, y = min(low_enough or landings, key=lambda landing: abs(landing[0] - x0))
    if not low_enough:
        return _too_high(graph, reasons.LEDGE_TOO_HIGH, y - y0)
    # Surfaces are measured by the feet, which overhang an edge and keep clear of spikes.
    spiked = surface.ends[way] == "spikes"
    longest, body_width = ballistics.reach_with_stunts(y - y0), controller.width
    if spiked:
        clearing = controller.run_speed * ballistics.rise_time(SPIKE_HEIGHT)
        longest = ballistics.reach_with_stunts(y - y0 + SPIKE_HEIGHT) - clearing
        body_width = -controller.width
    if abs(x - x0) <= longest:
        return (reasons.NO_SAFE_MOVE,)
    width, longest = abs(x - x0) + body_width, max(0.0, longest + body_width)
    if ballistics.flights:
        what = "spikes are" if spiked else "gap is"
        return reasons.TOO_WIDE_FOR_MOVES, what, width, _stunts_of(controller), longest
    return reasons.SPIKES_TOO_WIDE if spiked else reasons.GAP_TOO_WIDE, width, longest
