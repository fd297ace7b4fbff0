"""Putting numbers to why there is no way on."""

from platformer import reasons
from platformer.navigation.rehearsed.ballistics import SPIKE_HEIGHT
from platformer.navigation.rehearsed.journey import Journey
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.settings import NavigationSettings
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.wall import feel_wall

_LOOK_ACROSS = 40.0  # tiles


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

    end = surface.end(way)
    look = min(abs(spot.x - end) + 1, _LOOK_ACROSS) / 2
    beyond = [
        it
        for it in graph.surfaces_near(end + way * look, look, probe)
        if (it.end(-way) - end) * way > 0
    ]
    x = min((it.end(-way) for it in beyond), key=lambda x: abs(x - end), default=spot.x)
    y = next((it.height(x) for it in beyond if it.end(-way) == x), spot.y)
    rise = y - surface.height(end)
    if rise > jump_height:
        return reasons.WALL_TOO_HIGH, rise, jump_height
    # Surfaces are measured by the feet, which overhang an edge and keep clear of spikes.
    spiked = surface.ends[way] == "spikes"
    body_width = -controller.width if spiked else controller.width
    longest = graph.ballistics.reach(rise + SPIKE_HEIGHT * spiked)
    longest -= spiked * controller.run_speed * graph.ballistics.rise_time(SPIKE_HEIGHT)
    if abs(x - end) <= longest:
        return (reasons.NO_SAFE_MOVE,)
    code = reasons.SPIKES_TOO_WIDE if spiked else reasons.GAP_TOO_WIDE
    return code, abs(x - end) + body_width, max(0.0, longest + body_width)
