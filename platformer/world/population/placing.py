"""Where to put a body that starts again, is spawned or is teleported."""

from typing import Final

from platformer.character.controller import PIT_DEPTH, Controller
from platformer.physics.obstacles import embedded_in
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import FLOORS_AND_SPIKES
from platformer.units import Point
from platformer.world.actor import Actor

_STRIDE: Final = 0.5  # tiles
_STRIDES: Final = 24  # tried to each side
_ABOVE: Final = 0.6  # tiles over the feet where rays begin: higher than spikes
_ELBOW_ROOM: Final = 0.2  # tiles
_STEP: Final = 0.6  # tiles up or down to a floor that one can appear on
_SHORT: Final = 0.01  # tiles short of a wall that is in the way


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


def beside(maker: Actor, body: Controller, index: int) -> Point:
    """In front and behind by turns. Where that is in a wall or over a drop, at the maker's feet."""
    own, width, terrain = maker.body, body.width, body.terrain
    side = own.facing * (-1 if index % 2 else 1)
    out = (maker.controller.width + width) / 2 + _ELBOW_ROOM + index // 2 * (width + _ELBOW_ROOM)
    x, waist = own.x + side * out, own.y + maker.controller.height / 2
    if terrain.clear(own.x, waist, x + side * width / 2, waist):
        if body.flying:
            return x, own.y
        floor = terrain.ray(x, own.y + _STEP, x, own.y - _STEP, FLOORS_AND_SPIKES)
        if floor is not None and floor.normal_y and not MATERIALS[floor.kind].hurts:
            return x, floor.y
    return own.x, own.y


def free_spot(body: Controller, wanted: Point, tick: int) -> Point | None:
    """The nearest place for the feet where a body fits, if there is one."""
    x, y = body.obstacles.nearest_free(wanted[0], wanted[1], tick)
    return None if embedded_in(body.obstacles.obstacles_at(x, y, 0.0, tick), x, y) else (x, y)


def spot_on_this_side(body: Controller, wanted: Point, source: Point, tick: int) -> Point | None:
    """Where a body fits, as near to `wanted` as it can be with no wall between it and `source`."""
    terrain, waist = body.terrain, body.height / 2
    (x, y), (from_x, from_y) = wanted, source
    if wall := terrain.ray(from_x, from_y, x, y + waist):
        x, y = wall.x + wall.normal_x * _SHORT, wall.y + wall.normal_y * _SHORT - waist
    for near in (x, y), (from_x, from_y - waist):
        spot = free_spot(body, near, tick)
        if spot is not None and terrain.clear(from_x, from_y, spot[0], spot[1] + waist):
            return spot
    return None
