"""The buttons that bring a body to a point and stop it there: on foot, on a ladder or aloft."""

from platformer.character.body import GROUND, BodyView
from platformer.character.buttons import DASH, DOWN, JUMP, LEFT, NONE, RIGHT, UP, WALK, Buttons
from platformer.character.controller import Controller
from platformer.sensors.target import Target
from platformer.units import TICK


def approach(
    controller: Controller, offset: float, velocity: float, grounded: bool, stroll: bool = False
) -> Buttons:
    """Cover `offset` as quickly as it can without ever being too fast to stop there."""
    button, speed, distance = (
        (RIGHT, velocity, offset) if offset > 0 else (LEFT, -velocity, -offset)
    )
    if grounded and distance > controller.longest_stop:
        return button | WALK if stroll else button
    top = controller.run_speed
    if not (grounded or stroll) and distance > controller.longest_air_stop and speed <= top > 0:
        return button
    grip = controller.grip if grounded else controller.air_grip
    if not stroll and _can_stop(controller, speed, top, grip, distance, grounded):
        return button
    # Walking makes the last small steps of a body whose run is too sudden for them.
    slow = controller.walk_speed
    if (stroll or speed <= slow < grip) and _can_stop(
        controller, speed, slow, grip, distance, grounded
    ):
        return button | WALK
    return NONE


def _can_stop(
    controller: Controller, speed: float, top: float, grip: float, distance: float, grounded: bool
) -> bool:
    """Whether there is room for one more tick of speeding up towards `top`."""
    speed = min(speed + grip, max(top, speed - grip))
    if speed <= 0:
        return top > 0 and distance > 0.05  # going the wrong way; letting go brakes as well
    return speed * TICK + controller.stopping_distance(speed, grounded) <= distance


def glide(controller: Controller, offset: float, velocity: float, seconds: float) -> Buttons:
    """Steer in the air so as to have covered `offset` on landing, in about `seconds`."""
    grip = controller.air_grip
    if seconds < 2 * TICK or not grip:
        return approach(controller, offset, velocity, False)
    if offset > 0:
        button, speed, distance = RIGHT, velocity + grip, offset
    else:
        button, speed, distance = LEFT, grip - velocity, -offset
    if speed > controller.run_speed:
        speed = controller.run_speed
    if speed <= 0:
        return button
    braking = speed / grip * TICK
    if braking > seconds - TICK:
        braking = seconds - TICK
    coasts = speed * TICK + braking * (speed - grip / TICK * braking / 2)
    return button if coasts <= distance else NONE


def can_dash(controller: Controller, body: BodyView, room: float) -> bool:
    """Whether a dash along the ground is ready, is worth making, and fits in so many tiles."""
    is_ready = body.mode == GROUND and not (body.dash_cooldown or body.held & DASH)
    is_quick = controller.dash_speed > 1.5 * controller.run_speed
    return is_ready and is_quick and room > controller.movement.dash.distance


def climb(controller: Controller, offset: float) -> Buttons:
    """Up or Down a ladder, until it is as near to a height as a tick's climb can bring it."""
    if abs(offset) <= controller.climb_speed * TICK / 2 + 1e-9:
        return NONE
    return UP if offset > 0 else DOWN


def upright(buttons: Buttons) -> Buttons:
    """Steering that was worked out as Right and Left, turned into a flier's rise and sink."""
    lift = JUMP if buttons & RIGHT else DOWN if buttons & LEFT else NONE
    return lift | (buttons & WALK)


def fly_by(
    controller: Controller, body: BodyView, dx: float, dy: float, stroll: bool = False
) -> Buttons:
    """Fly an offset in a straight line, and stop there."""
    across = approach(controller, dx, body.vx, False, stroll)
    up = approach(controller, dy, body.vy, False, stroll)
    # Each axis has the full speed, so the shorter one is held back to keep the line.
    lead = abs(body.vx * dy) - abs(body.vy * dx)
    if abs(dy) > abs(dx) and lead > 0 and up and body.vx * dx > 0:
        across = NONE
    elif abs(dx) > abs(dy) and lead < 0 and across and body.vy * dy > 0:
        up = NONE
    return across | upright(up)


def hover_height(controller: Controller, y: float, target: Target | None) -> float:
    """Where a flier's feet go to be level with a target's middle, but not below its feet."""
    if target is None:
        return y
    return y + max(0.0, (target.box[3] - target.box[1] - controller.height) / 2)
