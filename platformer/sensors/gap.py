"""The gap sensor: a ray down, ahead of the feet."""

import math
from typing import Final, Literal

from platformer import reasons
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.sensors.probe import Probe
from platformer.units import TICK

Footing = Literal["floor", "gap", "spikes"]

KNEE: Final = 0.6  # tiles above the feet where downward rays begin: higher than spikes
_STEEPEST_FOLLOWED: Final = 3.0  # rise over run; keeps the ray short for bodies that climb anything


def feel_gap(probe: Probe, direction: int, further: float = 0.0) -> Footing:
    """What the next step would land on. A slope is floor, however far a wide body overhangs it."""
    body, controller, settings = probe.body, probe.controller, probe.settings.gap
    ahead = settings.distance + further + abs(body.vx) * TICK
    x = body.x + direction * (controller.width / 2 + ahead)
    if probe.is_open_to(x):
        return "floor"
    rise = min(controller.obstacles.build.max_rise, _STEEPEST_FOLLOWED)
    deepest = max(settings.depth, (controller.width + ahead) * rise)
    hit = probe.cast("gap", x, body.y + KNEE, x, body.y - deepest, FLOORS_AND_SPIKES)

    if hit is not None and hit.kind == "spikes":
        probe.report((reasons.SPIKES_AHEAD,))
        return "spikes"
    if hit is not None and (body.y - hit.y <= settings.depth or _slopes_down_to(probe, x, rise)):
        probe.report((reasons.FLOOR_AHEAD,))
        return "floor"
    probe.report((reasons.GAP_AHEAD, settings.depth))
    return "gap"


def _slopes_down_to(probe: Probe, end: float, rise: float) -> bool:
    """Whether the floor falls away gently all the way from the heel to `end`."""
    body, depth = probe.body, probe.settings.gap.depth
    heel = body.x - math.copysign(probe.controller.width / 2, end - body.x)
    strides = min(math.ceil(abs(end - heel) * rise / depth) + 1, 16)
    y = body.y
    for stride in range(1, strides + 1):
        x = heel + (end - heel) * stride / strides
        hit = probe.cast("gap", x, y + KNEE, x, y - depth, FLOORS_AND_SPIKES)
        if hit is None:
            return False
        y = hit.y
    return True
