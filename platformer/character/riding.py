"""What moving platforms do to a body before it moves itself: carry, push and crush."""

from typing import Final

from platformer.character.body import Body
from platformer.character.motion import SLACK, Near, advance, find_footing
from platformer.physics.movers import Mover
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import SKIN, Obstacle, embedded_in, sweep
from platformer.units import TICK

_GRIP: Final = 0.05  # tiles; a carried or pushed body keeps its footing over a dip this deep
_PINCH: Final = 0.35  # sine of the narrowest wedge that squeezes a body out instead of crushing it
_MAX_PUSHES: Final = 4


def ride(body: Body, cache: ObstacleCache, platforms: Near, tick: int) -> bool:
    """Let the nearby platforms make their move of this tick. Returns False if it is crushed."""
    movers = [platform.mover for platform in platforms if platform.mover]
    ridden = body.ground.obstacle.mover if body.ground else None
    reach = _GRIP + 4 * max(mover.stride for mover in movers)
    near = cache.obstacles_at(body.x, body.y, reach, tick)

    if ridden:
        _carry(body, cache.posed(ridden, tick), ridden, near, tick)
    pushed = False
    for mover in movers:
        platform = cache.posed(mover, tick)
        if not platform.one_way:
            pushed |= _push(body, platform, mover, near, tick)
        elif mover is not ridden:
            pushed |= _catch(body, cache.posed(mover, tick - 1), platform, near)
    if pushed and embedded_in(near, body.x, body.y):
        return False
    if body.ground and (ridden or pushed):
        find_footing(body, near, _GRIP, prefer=ridden)
    return True


def _carry(body: Body, platform: Obstacle, mover: Mover, near: Near, tick: int) -> None:
    dx, dy = mover.shift(body.x, body.y, tick)
    body.carry_x, body.carry_y = dx / TICK, dy / TICK
    others = tuple(obstacle for obstacle in near if obstacle.mover is not mover)
    advance(body, others, dx, 0.0)
    face = platform.face_at(body.x)
    advance(body, others, 0.0, face.height(body.x) - body.y if face and face.walkable else dy)


def _catch(body: Body, before: Obstacle, platform: Obstacle, near: Near) -> bool:
    """A one-way platform lifts a body whose feet its top has just passed."""
    face = platform.face_at(body.x)
    if face is None or not face.walkable:
        return False
    old = before.face_at(body.x) or before.faces[0]
    lift = face.height(body.x) - body.y
    if lift <= SKIN or body.y < old.height(body.x) - SLACK:
        return False
    if sweep(near, body.x, body.y, 0.0, lift):
        return False  # a one-way platform cannot crush a body
    body.y += lift
    return True


def _push(body: Body, platform: Obstacle, mover: Mover, near: Near, tick: int) -> bool:
    """Move the body out of a solid platform, through the side that met it."""
    dx, dy = mover.shift(body.x, body.y, tick)
    # This is where the body began the tick, relative to the platform.
    from_x, from_y = body.x + dx, body.y + dy
    if not platform.contains(body.x, body.y):
        passed_over = platform.entry(from_x, from_y, -dx, -dy)
        if not passed_over or mover.stride < 0.1:  # a slow one has only grazed a corner
            return False

    def rank(plane: tuple[float, float, float]) -> tuple[bool, float]:
        nx, ny, offset = plane
        depth = offset - nx * body.x - ny * body.y
        return depth < 0 or nx * from_x + ny * from_y < offset - _GRIP, depth

    nx, ny, offset = min(platform.planes, key=rank)
    # A floor lifts straight up, so that nothing creeps down a slope.
    way_x, way_y = (0.0, 1.0) if abs(nx) <= ny * platform.max_rise else (nx, ny)
    others = tuple(obstacle for obstacle in near if obstacle.mover is not mover)
    for _ in range(_MAX_PUSHES):
        length = (offset + SKIN - nx * body.x - ny * body.y) / (way_x * nx + way_y * ny)
        hit = sweep(others, body.x, body.y, way_x * length, way_y * length)
        advance(body, others, way_x * length, way_y * length)
        if hit is None:
            break
        way_x, way_y = -hit[2], hit[1]  # along what blocks it
        if abs(way_x * nx + way_y * ny) < _PINCH:
            break
    return True
