"""Where a dead player can start again without dying at once."""

from typing import Final

from platformer.character.controller import PIT_DEPTH, Controller
from platformer.physics.materials import MATERIALS
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.units import Point

_STRIDE: Final = 0.5  # tiles
_STRIDES: Final = 24  # tried to each side
_ABOVE: Final = 0.6  # tiles over the feet where rays begin: higher than spikes


def is_over_ground(controller: Controller, at: Point) -> bool:
    """Whether a body that is let go there comes down on something that does not hurt."""
    return controller.flying or _safe_floors(controller, at) > 0


def ground_near(controller: Controller, at: Point) -> Point | None:
    """The point itself if it is over ground, or else the nearest beside it that is well over."""
    if is_over_ground(controller, at):
        return at
    x, y = at
    for stride in range(1, _STRIDES + 1):
        for beside in x - stride * _STRIDE, x + stride * _STRIDE:
            in_view = controller.terrain.clear(x, y + _ABOVE, beside, y + _ABOVE)
            if in_view and _safe_floors(controller, (beside, y)) == 3:
                return beside, y
    return None


def _safe_floors(controller: Controller, at: Point) -> int:
    """How many of heel, middle and toe meet a safe floor. None do if spikes come first."""
    half, (x, y) = controller.width / 2 - 0.01, at
    rays = [(x + off, y + _ABOVE, x + off, PIT_DEPTH) for off in (-half, 0, half)]
    hits = [hit for ray in rays if (hit := controller.terrain.ray(*ray, FLOORS_AND_SPIKES))]
    top = max((hit.y for hit in hits), default=0.0)
    if any(MATERIALS[hit.kind].hurts and hit.y >= top for hit in hits):
        return 0
    return sum(not MATERIALS[hit.kind].hurts for hit in hits)
