"""Moving a body through the air: collide, and slide along what it meets."""

from typing import Final

from platformer.character.body import Body
from platformer.character.walking import Near
from platformer.physics.obstacles import SKIN, Face, Obstacle, sweep

_SLIDES: Final = range(5)  # the most in one move; made once, since every tick loops over it


def fall(body: Body, near: Near, dx: float, dy: float, nudge: float) -> float:
    """Move a walker that is in the air. If it lands, returns the distance left to walk."""
    wall_side = 0.0
    for _ in _SLIDES:
        hit = sweep(near, body.x, body.y, dx, dy)
        if hit is None:
            body.x += dx
            body.y += dy
            break
        share, nx, ny, obstacle = hit
        body.x += dx * share
        body.y += dy * share
        dx -= dx * share
        dy -= dy * share

        if abs(nx) <= ny * obstacle.max_rise:  # a floor
            if body.vy <= 0:
                _land(body, min(obstacle.faces, key=lambda face: abs(face.slope + nx / ny)))
                return dx
            dy = -dx * nx / ny  # a ramp rises faster than the jump does
        elif -ny > abs(nx):  # a ceiling
            if body.vy > 0 and round_corner(body, near, obstacle, dx, dy, nudge):
                nudge = 0.0
                continue
            body.vy = min(body.vy, 0.0)
            dy = min(dy, 0.0) if dx * nx >= 0 else -dx * nx / ny
        else:  # a wall or a steep face: sideways speed gives way, so it cannot be climbed
            if (body.vx + body.carry_x) * nx < 0:
                body.vx = body.carry_x = 0.0
            if wall_side * nx < 0:  # wedged between two
                if dy < 0:
                    _land(body, Face(obstacle, body.x, body.x, body.y, 0.0))
                body.vy = min(body.vy, 0.0)
                break
            wall_side = nx
            dx = -dy * ny / nx
    return 0.0


def _land(body: Body, face: Face) -> None:
    body.ground = face
    body.vy = 0.0


def round_corner(
    body: Body,
    near: Near,
    block: Obstacle,
    dx: float,
    dy: float,
    nudge: float,
    upright: bool = True,
) -> bool:
    """Shift the body off a block that it clips by a sliver, unless it is steering into it.

    `upright` is whether the move that was stopped goes up or down, not across.
    """
    low, high, at = (
        (block.left, block.right, body.x) if upright else (block.bottom, block.top, body.y)
    )
    back, forth = low - SKIN - at, high + SKIN - at
    shift = back if -back < forth else forth
    if abs(shift) > nudge or shift * (dx if upright else dy) < 0:
        return False
    aside_x, aside_y, on_x, on_y = (shift, 0.0, 0.0, dy) if upright else (0.0, shift, dx, 0.0)
    x, y = body.x + aside_x, body.y + aside_y
    if sweep(near, body.x, body.y, aside_x, aside_y) or sweep(near, x, y, on_x, on_y):
        return False
    body.x, body.y = x, y
    return True


def fly(body: Body, near: Near, dx: float, dy: float, nudge: float) -> None:
    """Move a flier, which slides along everything alike."""
    for _ in _SLIDES:
        hit = sweep(near, body.x, body.y, dx, dy)
        if hit is None:
            body.x += dx
            body.y += dy
            return
        share, nx, ny, obstacle = hit
        body.x += dx * share
        body.y += dy * share
        if not nx * ny and round_corner(body, near, obstacle, dx, dy, nudge, upright=not nx):
            dx, dy, nudge = dx * (1 - share) * abs(nx), dy * (1 - share) * abs(ny), 0.0
            continue
        inward = dx * nx + dy * ny
        dx, dy = (dx - inward * nx) * (1 - share), (dy - inward * ny) * (1 - share)
        inward = min(body.vx * nx + body.vy * ny, 0.0)
        body.vx -= inward * nx
        body.vy -= inward * ny
