"""The plain modes, on the ground and in the air: steering, gravity, walls and every jump."""

from typing import Final

from platformer.character.body import AIR_JUMPED, JUMPED, LANDED, WALL, WALL_JUMPED, Body
from platformer.character.buttons import DIRECTIONS, DOWN, JUMP, SIDEWAYS, WALK, Buttons
from platformer.character.handling import Handling
from platformer.character.motion import SLACK, Near, fall, walk
from platformer.physics.obstacles import Hit, embedded_in, sweep
from platformer.physics.pieces import LEVEL_EDGE
from platformer.units import TICK

_HANG_GRAVITY: Final = 0.25  # the share of gravity that is left during hang_time
WALL_REACH: Final = 0.12  # tiles; a wall this near can be jumped off
_WALL_GRACE: Final = 6  # ticks after leaving a wall in which a jump off it still counts
_MOST_LEAN: Final = 0.35  # the sine of the angle by which a wall may be off upright


def steer(handling: Handling, body: Body, buttons: Buttons) -> None:
    """Turn, and speed up or brake towards what Left, Right and Walk ask for."""
    direction = DIRECTIONS[buttons & SIDEWAYS]
    if direction:
        body.facing = direction
    change = direction * (handling.walk_speed if buttons & WALK else handling.run_speed) - body.vx
    if change:
        grip = handling.air_grip if body.ground is None else handling.grip
        body.vx += grip if change > grip else -grip if change < -grip else change


def thrust(handling: Handling, body: Body, buttons: Buttons) -> None:
    """A flier's lift. Each axis is on its own, so it is as quick in a corridor as in the open."""
    lift = (1 if buttons & JUMP else 0) - (1 if buttons & DOWN else 0)
    change = lift * (handling.walk_speed if buttons & WALK else handling.run_speed) - body.vy
    grip = handling.air_grip
    body.vy += grip if change > grip else -grip if change < -grip else change


def on_ground(handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
    """A tick that began on the ground. A moving platform may since have pushed the body off."""
    body.coyote = handling.coyote_ticks
    if body.ground is not None and body.ground.obstacle.mover is None:
        body.carry_x = body.carry_y = 0.0
    jumps = wants_jump(handling, body, buttons) and handling.jump_speed > 0
    if jumps:
        _jump(handling, body)
    elif buttons & DOWN and body.ground is not None and not body.dropped:
        _drop(body, near)

    if body.ground is not None:
        if body.vx and (beyond := walk(body, near, body.vx * TICK, handling.step_height)):
            fall(body, near, beyond, 0.0, 0.0)
        return 0

    # On the tick that it leaves a platform, the platform has already carried it.
    dy = _pull(handling, body, handling.max_fall_speed)
    if jumps:
        dy -= max(body.carry_y, 0.0) * TICK
    if left_over := fall(body, near, body.vx * TICK, dy, handling.nudge):
        walk(body, near, left_over, handling.step_height)
    return JUMPED if jumps else 0


def in_air(handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
    slides = handling.uses_walls and feel_walls(handling, body, buttons, near)
    happened = _jump_in_air(handling, body) if wants_jump(handling, body, buttons) else 0
    if body.coyote:
        body.coyote -= 1

    top_speed = handling.max_fall_speed
    slides = slides and body.vy <= 0
    if slides:
        top_speed = min(top_speed, handling.wall_slide_speed)
        body.vy = max(body.vy, -top_speed)
    dy = _pull(handling, body, top_speed)
    if left_over := fall(body, near, (body.vx + body.carry_x) * TICK, dy, handling.nudge):
        walk(body, near, left_over, handling.step_height)
    if body.ground is not None:
        return happened | LANDED
    if slides and not body.special:
        body.special = WALL
    return happened


def wants_jump(handling: Handling, body: Body, buttons: Buttons) -> bool:
    """Read Jump and Down, once a tick. True while a press of Jump waits to be used."""
    if not buttons & DOWN:
        body.dropped = False
    if not buttons & JUMP:
        body.jump_held = False
    elif not body.jump_held:
        body.jump_held, body.buffer = True, handling.buffer_ticks
    if not body.buffer:
        return False
    body.buffer -= 1
    return True


def _jump_in_air(handling: Handling, body: Body) -> int:
    """Make the jump that costs least, if it has one."""
    if body.coyote and handling.jump_speed:
        _jump(handling, body)
        return JUMPED
    if not body.rising and body.vy > max(handling.jump_speed, handling.wall_jump_speed):
        return 0  # a press just as a spring throws it must not slow it down
    if body.wall_grace:
        _take_off(handling, body, handling.wall_jump_speed)
        body.facing = -body.wall_side
        body.vx, body.carry_x = body.facing * handling.wall_push, 0.0
        return WALL_JUMPED
    if body.air_jumps_used < handling.air_jumps:
        _take_off(handling, body, handling.jump_speed)
        body.air_jumps_used += 1
        return AIR_JUMPED
    return 0


def _jump(handling: Handling, body: Body) -> None:
    # A sinking platform's speed is not kept: it would swallow the jump.
    _take_off(handling, body, handling.jump_speed + max(body.carry_y, 0.0))


def _take_off(handling: Handling, body: Body, speed: float) -> None:
    body.vy = speed
    body.ground = None
    body.rising = True
    body.buffer = body.coyote = body.wall_grace = 0
    body.hang = handling.hang_ticks


def _drop(body: Body, near: Near) -> None:
    """Sink just below a one-way surface, which then no longer holds the feet."""
    if not embedded_in(near, body.x, body.y - 2 * SLACK):
        body.y -= 2 * SLACK
        body.vy = min(body.carry_y, 0.0)
        body.ground = None
        body.dropped = True
        body.coyote = 0


def _pull(handling: Handling, body: Body, top_speed: float) -> float:
    """Apply gravity. Returns the exact rise over the tick, so that jumps peak true."""
    if not body.jump_held:
        body.hang = 0
        if body.rising and body.vy > 0:
            body.vy *= handling.movement.jump_cut
        body.rising = False
    before = body.vy
    if before > 0:
        body.vy = before - handling.gravity * TICK
        if body.vy < 1e-9:
            body.vy = 0.0
            return before * before / (2 * handling.gravity)
    else:
        gravity = handling.fall_gravity
        if body.hang:
            body.hang -= 1
            gravity *= _HANG_GRAVITY
        body.vy = before - gravity * TICK
        if body.vy < -top_speed:
            body.vy = -top_speed
    return (before + body.vy) * (TICK / 2)


def feel_walls(handling: Handling, body: Body, buttons: Buttons, near: Near) -> bool:
    """Note a wall to jump off. Returns whether the body presses into one that slows its fall."""
    if body.wall_grace:
        body.wall_grace -= 1
    for side in (body.facing, -body.facing):
        hit = sweep(near, body.x, body.y, side * WALL_REACH, 0.0)
        if hit is None or not _is_wall(hit):
            continue
        share, _, _, wall = hit
        if handling.wall_jump_speed and wall.piece.id != LEVEL_EDGE:
            body.wall_side, body.wall_grace = side, _WALL_GRACE + 1
        presses = DIRECTIONS[buttons & SIDEWAYS] == side
        touches = share * WALL_REACH <= max(SLACK, abs(body.vx) * TICK)
        return presses and touches and handling.wall_slide_speed > 0
    return False


def _is_wall(hit: Hit) -> bool:
    _, nx, ny, obstacle = hit
    is_floor = abs(nx) <= ny * obstacle.max_rise
    return not is_floor and abs(ny) <= _MOST_LEAN
