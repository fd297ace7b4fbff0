"""Somewhere to steer for, when a body is in the air with no rehearsed buttons."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.navigation.rehearsed.ballistics import STEP_OFF
from platformer.navigation.rehearsed.nav_graph import NavGraph
from platformer.navigation.rehearsed.rehearsal import Move
from platformer.sensors.probe import Probe
from platformer.units import TICK

_WIDEST_LOOK: Final = 8.0  # tiles
_DEEPEST_LOOK: Final = 30.0  # tiles
_MOST_LANDINGS: Final = 4
_SOON: Final = 20  # ticks; roughly when it would meet a moving platform


def rescues(graph: NavGraph, probe: Probe, tick: int) -> Iterator[Move]:
    """Straight down, and then the nearest places that are not above it."""
    body, controller, ballistics = probe.body, probe.controller, graph.ballistics
    yield steering_for(body.x, 0.0)
    peak = body.y + max(body.vy, 0) ** 2 / (2 * controller.gravity)
    rising = max(body.vy, 0) / controller.gravity  # seconds
    hold = math.ceil(rising / TICK) if body.jump_held else 0
    reach = min(ballistics.reach(0), _WIDEST_LOOK)
    box = body.x - reach, body.y - _DEEPEST_LOOK, body.x + reach, peak
    movers = controller.obstacles.around(body.x, body.y, reach).movers
    spots = [surface.nearest(body.x) for surface in graph.surfaces_in(box, probe)]
    spots += [mover.centre(tick + _SOON) for mover in movers]
    below = sorted((abs(x - body.x), x, y) for x, y in spots if y <= peak)
    for _, x, y in below[:_MOST_LANDINGS]:
        seconds = rising + (ballistics.air_time(STEP_OFF, y - peak) or 0.0)
        yield steering_for(x, seconds)._replace(hold=hold)


def steering_for(x: float, seconds: float) -> Move:
    return Move(start=x, takeoff=x, way=1, speed=0.0, hold=0, aim=x, air_time=seconds)
