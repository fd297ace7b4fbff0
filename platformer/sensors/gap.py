"""The gap and step sensors: rays down, ahead of the feet."""

import math
from typing import Final, Literal

from platformer import reasons
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.sensors.probe import Probe
from platformer.units import TICK

NextStep = Literal["floor", "gap", "spikes"]

KNEE: Final = 0.6  # tiles above the feet where downward rays begin: higher than spikes
_STEEPEST_FOLLOWED: Final = 3.0  # rise over run; keeps the ray short for bodies that climb anything
_STEP: Final = 1.05  # tiles up or down
_SPARE: Final = 0.1  # tiles by which a jump must clear it
_HAIR: Final = 0.01  # tiles


def feel_gap(probe: Probe, direction: int, further: float = 0.0) -> NextStep:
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


def feel_step(probe: Probe, direction: int, within: float) -> float | None:
    """The height of a floor ahead that it can get on to, and back from, within this distance."""
    body, controller = probe.body, probe.controller
    half, step = controller.width / 2, min(_STEP, controller.movement.jump_height - _SPARE)
    ahead = half + max(probe.settings.wall.distance, probe.settings.gap.distance) + _SPARE
    if within < ahead or step <= 0:
        return None
    x = body.x + direction * ahead
    floor = _floor_at(probe, x, body.y + step + _HAIR, body.y - step)
    if floor is None or abs(floor - body.y) < _HAIR or floor > body.y + step:
        return None
    if floor < body.y:  # it lands a little beyond the edge
        x += direction * controller.width
        if _floor_at(probe, x, body.y + _HAIR, floor - _SPARE) is None:
            return None
    left, right = sorted((body.x - direction * (half - _HAIR), x))
    top = max(floor, body.y)
    in_the_way = probe.terrain.pieces_in((left, top + _HAIR, right, top + controller.height))
    materials = (MATERIALS[piece.kind] for piece in in_the_way)
    return None if any(it.solid or it.hurts for it in materials) else floor


def _floor_at(probe: Probe, x: float, top: float, bottom: float) -> float | None:
    hit = probe.cast("gap", x, top, x, bottom, FLOORS_AND_SPIKES)
    return hit.y if hit is not None and hit.kind != "spikes" else None
