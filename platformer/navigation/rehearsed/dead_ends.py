"""Putting numbers to why there is no way on."""

from typing import Final

from platformer import reasons
from platformer.navigation.rehearsed.ballistics import SPIKE_HEIGHT
from platformer.navigation.rehearsed.journey import Journey
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.settings import NavigationSettings
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot
from platformer.sensors.wall import feel_wall

_LOOK_ACROSS: Final = 40.0  # tiles


def why_stuck(
    graph: NavGraph, probe: Probe, surface: Surface, journey: Journey, settings: NavigationSettings
) -> Reason:
    spot, body, controller = journey.spot, probe.body, probe.controller
    if journey.refused_drop and spot.y < body.y:
        return reasons.DROP_TOO_DEEP, journey.refused_drop, settings.max_drop
    if surface.low <= spot.x <= surface.high:
        return reasons.OUT_OF_REACH, spot.y - body.y
    way = 1 if spot.x > body.x else -1
    jump_height = controller.movement.jump_height
    if surface.ends[way] == "wall":
        wall = feel_wall(probe, way)
        if wall is not None and wall.height > jump_height:
            return reasons.WALL_TOO_HIGH, wall.height, jump_height
        return (reasons.NO_SAFE_MOVE,)

    return _why_not_across(graph, probe, surface, way, spot)


def _why_not_across(
    graph: NavGraph, probe: Probe, surface: Surface, way: int, spot: Spot
) -> Reason:
    """What is lacking for the nearest ground beyond an edge or spikes."""
    controller, ballistics = probe.controller, graph.ballistics
    x0, y0 = surface.end(way), surface.height(surface.end(way))
    far = x0 + way * min(abs(spot.x - x0) + 1, _LOOK_ACROSS)
    box = (
        min(x0, far),
        y0 - _LOOK_ACROSS,
        max(x0, far),
        max(spot.y, y0 + ballistics.highest.peak) + 1,
    )
    beyond = [it for it in graph.surfaces_in(box, probe) if (it.end(-way) - x0) * way > 0]
    landings = [(it.end(-way), it.height(it.end(-way))) for it in beyond] or [(spot.x, spot.y)]
    low_enough = [(x, y) for x, y in landings if y - y0 <= ballistics.highest.peak]
    x, y = min(low_enough or landings, key=lambda landing: abs(landing[0] - x0))
    if not low_enough:
        return reasons.LEDGE_TOO_HIGH, y - y0, controller.movement.jump_height
    # Surfaces are measured by the feet, which overhang an edge and keep clear of spikes.
    spiked = surface.ends[way] == "spikes"
    if spiked:
        clearing = controller.run_speed * ballistics.rise_time(SPIKE_HEIGHT)
        longest, body_width = ballistics.reach(y - y0 + SPIKE_HEIGHT) - clearing, -controller.width
    else:
        longest, body_width = ballistics.reach(y - y0), controller.width
    if abs(x - x0) <= longest:
        return (reasons.NO_SAFE_MOVE,)
    code = reasons.SPIKES_TOO_WIDE if spiked else reasons.GAP_TOO_WIDE
    return code, abs(x - x0) + body_width, max(0.0, longest + body_width)
