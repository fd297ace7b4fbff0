"""Crawling round corners, onto walls and ceilings.

The body stays an upright box. Its feet follow the outline of the obstacles, which are already grown
by its size, so a corner is only a change of direction.
"""

import math
from typing import Final

from platformer.character.body import CLING, Body, BodyView, Hold
from platformer.character.buttons import DIRECTIONS, DOWN, JUMP, SIDEWAYS, WALK, Buttons
from platformer.character.handling import Handling
from platformer.character.mode import Mode
from platformer.character.motion import HAIR, Near, advance
from platformer.character.riding import ride
from platformer.physics.obstacles import SKIN, Obstacle, Plane, sweep
from platformer.physics.pieces import LEVEL_EDGE
from platformer.units import TICK, Point, clamp

_TOUCHING: Final = 1e-4  # tiles
_GRIP: Final = 0.05  # tiles by which a turning platform may slide from under it in a tick
_FIRST_REACH: Final = 0.95  # tiles; so one placed in a grid's cell finds any side of that cell
_MOST_TURNS: Final = 32  # corners in one move
_UPRIGHT: Final = 0.3  # a surface is a wall if the upward part of its normal is less than this
_ALIKE: Final = 0.9  # the cosine between two normals that may be of the same side
_ROUND_ABOUT: Final[tuple[Point, ...]] = ((0.0, -1.0), (0.0, 1.0), (-1.0, 0.0), (1.0, 0.0))

_Side = tuple[Obstacle, Plane]


class Cling(Mode):
    name = CLING

    def is_always_asked(self, handling: Handling) -> bool:
        return handling.clings

    def choose(self, handling: Handling, body: Body, buttons: Buttons, tick: int) -> int:
        if not handling.clings or body.limp:
            let_go(body)
        elif body.ground is not None:
            # To jump, or to drop through a one-way floor, it is a plain walker for a tick.
            leaves = (buttons & JUMP and not body.jump_held) or buttons & DOWN or body.buffer
            if leaves:
                let_go(body)
            elif not body.special:
                length = math.hypot(body.ground.slope, 1.0)
                _take_hold(body, -body.ground.slope / length, 1.0 / length)
            body.slipping = False
        elif body.special == CLING:
            if buttons & JUMP and not body.jump_held:
                let_go(body)
                body.jump_held = True
        elif not (body.special or body.slipping):
            _catch_hold(handling, body, DIRECTIONS[buttons & SIDEWAYS], tick)
        return 0

    def reach(self, handling: Handling, body: Body) -> float:
        return (abs(speed_along(body)) + handling.grip) * TICK

    def ride(self, handling: Handling, body: Body, platforms: Near, tick: int) -> bool:
        cache, hold = handling.obstacles, body.hold
        assert hold is not None
        speed = speed_along(body)
        held = _side_at(cache.obstacles_at(body.x, body.y, _TOUCHING, tick - 1), body, hold)
        mover = held[0].mover if held is not None else None
        body.carry_x = body.carry_y = 0.0
        if mover is not None:
            dx, dy = mover.shift(*contact(handling, body), tick)
            body.carry_x, body.carry_y = dx / TICK, dy / TICK
            near = cache.obstacles_at(body.x, body.y, _GRIP + 4 * mover.stride, tick)
            others = tuple([it for it in near if it.mover is not mover])
            advance(body, others, dx, dy)
            _close_up(body, others, cache.posed(mover, tick), _GRIP + mover.stride)
        ground, body.ground = body.ground, None  # it has been carried, and may only be pushed
        has_room = ride(body, cache, platforms, tick)
        # A turning platform may have tipped it off the top, and onto an upright side.
        body.ground = ground if body.hold is not None and body.hold.normal_y > 0 else None
        _set_speed(body, speed)
        return has_room

    def move(self, handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
        body.jump_held, body.dropped = buttons & JUMP != 0, False
        direction, speed = DIRECTIONS[buttons & SIDEWAYS], speed_along(body)
        wanted = direction * (handling.walk_speed if buttons & WALK else handling.run_speed)
        speed += clamp(wanted - speed, -handling.grip, handling.grip)
        assert body.hold is not None
        way = direction or body.hold.way
        body.hold = Hold(body.hold.normal_x, body.hold.normal_y, way)
        side, is_stopped = crawl(body, near, speed * TICK)
        if side is None:  # its surface has gone
            let_go(body)
            body.ground = None
            return 0
        obstacle, (nx, ny, _) = side
        body.ground = None
        if abs(nx) <= ny * obstacle.max_rise:
            body.ground = min(obstacle.faces, key=lambda face: abs(face.slope + nx / ny))
        if obstacle.mover is None:
            body.carry_x = body.carry_y = 0.0
        _set_speed(body, 0.0 if is_stopped else speed)
        body.facing = _facing(nx, ny, way)
        return 0


def let_go(body: Body) -> None:
    """Drop a crawler off its surface. It takes no new hold until it has landed."""
    if body.special == CLING:
        body.special, body.hold, body.slipping = "", None, True


def reach_for_hold(handling: Handling, body: Body, tick: int) -> None:
    """Put a crawler that was placed in mid-air on the nearest surface, if there is one close by."""
    near = handling.obstacles.obstacles_at(body.x, body.y, _FIRST_REACH, tick)
    best, nearest = None, math.inf
    for dx, dy in _ROUND_ABOUT:
        hit = sweep(near, body.x, body.y, dx * _FIRST_REACH, dy * _FIRST_REACH)
        if hit is not None and hit[3].piece.id != LEVEL_EDGE and hit[0] < nearest - 1e-9:
            best, nearest = (dx, dy, hit[1], hit[2]), hit[0]
    if best is not None:
        dx, dy, nx, ny = best
        advance(body, near, dx * _FIRST_REACH, dy * _FIRST_REACH)
        _take_hold(body, nx, ny)


def is_on_wall(body: BodyView) -> bool:
    return body.hold is not None and abs(body.hold.normal_y) < _UPRIGHT


def speed_along(body: BodyView) -> float:
    """Its speed over the surface that it holds: positive is clockwise round a block."""
    hold = body.hold
    if hold is None:
        return body.vx
    if body.ground is not None:  # a standing body's vy is 0, even on a slope
        return body.vx / hold.normal_y
    return body.vx * hold.normal_y - body.vy * hold.normal_x


def offset_along(body: BodyView, dx: float, dy: float) -> float:
    """The part of an offset that Right would cover. It is `dx`, unless the body clings."""
    hold = body.hold
    if hold is None or body.ground is not None:
        return dx
    return dx * hold.normal_y - dy * hold.normal_x


def contact(handling: Handling, body: BodyView) -> Point:
    """About where the box touches the surface that it holds."""
    nx, ny, _ = body.hold or Hold(0.0, 1.0, 1)
    depth = (abs(nx) * handling.width + abs(ny) * handling.height) / 2
    return body.x - nx * depth, body.y + handling.height / 2 - ny * depth


def crawl(
    body: Body, near: Near, distance: float, corners: list[Point] | None = None
) -> tuple[_Side | None, bool]:
    """Follow the surface so far clockwise, and add each turn to `corners`.

    Returns the side that it is then on, if any, and whether an edge of the level stopped it.
    """
    hold = body.hold
    assert hold is not None
    side = _side_at(near, body, hold)
    if side is None:
        return None, False
    sense, left, is_stopped = math.copysign(1.0, distance), abs(distance), False
    for _ in range(_MOST_TURNS):
        if left <= 0:
            break
        obstacle, (nx, ny, _offset) = side
        tx, ty = sense * ny, -sense * nx
        room, beyond = _end_of_side(obstacle, body, tx, ty)
        to_bottom = max(body.y, 0.0) / -ty if ty < -1e-9 else math.inf
        length = min(left, room, to_bottom)
        # It looks a hair further, so that it cannot stop exactly on a surface and miss it.
        hit = sweep(near, body.x, body.y, tx * (length + HAIR), ty * (length + HAIR))
        if hit is not None:
            length = hit[0] * (length + HAIR)
        body.x, body.y, left = body.x + tx * length, body.y + ty * length, left - length
        if hit is not None and hit[3].piece.id != LEVEL_EDGE:
            side = hit[3], max(hit[3].planes, key=lambda it: it[0] * hit[1] + it[1] * hit[2])
        elif hit is not None or length == to_bottom:
            is_stopped = True
            break
        elif length == room:
            side = obstacle, beyond
        if corners is not None:
            corners.append((body.x, body.y))
    nx, ny, offset = side[1]
    sunk = offset + SKIN - nx * body.x - ny * body.y  # by rounding
    if sunk > 0:
        advance(body, near, nx * sunk, ny * sunk)
    body.hold = Hold(nx, ny, hold.way)
    return side, is_stopped


def _end_of_side(obstacle: Obstacle, body: Body, tx: float, ty: float) -> tuple[float, Plane]:
    """How far the obstacle's present side goes on in a direction, and the side that comes next."""
    room, beyond = math.inf, obstacle.planes[0]
    for plane in obstacle.planes:
        nx, ny, offset = plane
        closing = nx * tx + ny * ty
        if closing > 1e-9:
            distance = (offset + SKIN - nx * body.x - ny * body.y) / closing
            if distance < room:
                room, beyond = distance, plane
    return max(room, 0.0), beyond


def _side_at(near: Near, body: Body, hold: Hold) -> _Side | None:
    """Of all the sides that the body touches, the one most like that which it held."""
    best: _Side | None = None
    likeness, x, y = -2.0, body.x, body.y
    for it in near:
        is_beside = (
            it.left - _GRIP < x < it.right + _GRIP and it.bottom - _GRIP < y < it.top + _GRIP
        )
        if not is_beside or it.piece.id == LEVEL_EDGE:
            continue
        gaps = [nx * x + ny * y - offset for nx, ny, offset in it.planes]
        if max(gaps) > _TOUCHING:
            continue
        for plane, gap in zip(it.planes, gaps, strict=True):
            alike = plane[0] * hold.normal_x + plane[1] * hold.normal_y
            if gap > -_TOUCHING and alike > likeness and (alike > _ALIKE or not it.one_way):
                best, likeness = (it, plane), alike
    return best


def _close_up(body: Body, others: Near, platform: Obstacle, most: float) -> None:
    """Move onto the nearest side of a platform that has turned, unless it has been left behind."""
    for _ in range(2):  # off a corner, it is outside two sides
        nx, ny, offset = max(
            platform.planes, key=lambda it: it[0] * body.x + it[1] * body.y - it[2]
        )
        out = offset + SKIN - nx * body.x - ny * body.y
        if abs(out) > most or body.hold is None:
            return
        advance(body, others, nx * out, ny * out)
        if abs(out) > SKIN:
            body.hold = Hold(nx, ny, body.hold.way)


def _catch_hold(handling: Handling, body: Body, direction: int, tick: int) -> None:
    """In a jump or a fall it catches a ceiling that it meets, or a wall that it steers into."""
    near = handling.obstacles.obstacles_at(body.x, body.y, _TOUCHING, tick - 1)
    for dx, dy in (direction, 0), (0, 1):
        hit = sweep(near, body.x, body.y, dx * _TOUCHING / 2, dy * _TOUCHING / 2)
        if hit is not None and hit[3].piece.id != LEVEL_EDGE:
            body.vx = body.vy = 0.0
            _take_hold(body, hit[1], hit[2])
            return


def _take_hold(body: Body, nx: float, ny: float) -> None:
    """Cling to a surface with that normal. The body goes on the way that it was facing."""
    way = -body.facing if ny < -_UPRIGHT else body.facing
    body.special, body.hold, body.slipping = CLING, Hold(nx, ny, way), False
    body.facing, body.rising = _facing(nx, ny, way), False
    body.coyote = body.buffer = 0
    body.refresh()


def _facing(nx: float, ny: float, way: int) -> int:
    """Where its eyes and weapons point: the way that it goes, or from a wall into the open."""
    across = nx if abs(ny) < _UPRIGHT else way * ny
    return 1 if across > 0 else -1


def _set_speed(body: Body, speed: float) -> None:
    hold = body.hold
    assert hold is not None
    body.vx = speed * hold.normal_y + 0.0
    body.vy = 0.0 if body.ground is not None else 0.0 - speed * hold.normal_x
