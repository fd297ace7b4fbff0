"""The step sensor: rays down, that look for safe floor a tile above or below the feet."""

from typing import Final

from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.sensors.probe import Probe

_STEP: Final = 1.05  # tiles up or down
_SPARE: Final = 0.1  # tiles by which a jump must clear it
_HAIR: Final = 0.01  # tiles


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
