"""Moving a body among obstacles: along the ground one face at a time, or through the air."""

from typing import Final

from platformer.character.body import Body
from platformer.physics.movers import Mover
from platformer.physics.obstacles import SKIN, Face, Obstacle, embedded_in, sweep

HAIR: Final = 1e-5  # tiles; how far past a joint the next face is looked for
SLACK: Final = 1e-3  # tiles; heights this close count as level
_MAX_FACES: Final = 64  # crossed in one move

Near = tuple[Obstacle, ...]
_SLIDES: Final = range(5)  # the most in one move; made once, since every tick loops over it


def walk(body: Body, near: Near, dx: float, step_height: float, faces: int = _MAX_FACES) -> float:
    """Follow the ground, for at most so many faces.

    A wall takes the body's speed. An edge takes its ground, and the distance left is returned.
    """
    goal = body.x + dx
    while faces:
        faces -= 1
        face = body.ground
        assert face is not None
        x, y = body.x, body.y
        arrives = goal < face.right if dx > 0 else goal > face.left
        to_x = goal if arrives else face.right if dx > 0 else face.left
        to_y = face.y + face.slope * (to_x - face.left)
        hit = sweep(near, x, y, to_x - x, to_y - y)
        if hit is None:
            body.x, body.y = to_x, to_y
            if arrives:
                return 0.0
        else:
            body.x = x + (to_x - x) * hit[0]
            body.y = face.height(body.x)

        ahead = body.x + (HAIR if dx > 0 else -HAIR)
        face = _next_face(body, near, ahead, step_height)
        if face is None and embedded_in(near, ahead, body.y):
            body.vx = 0.0
            return 0.0
        body.x, body.ground = ahead, face
        if face is None:
            return goal - ahead if (goal - ahead) * dx > 0 else 0.0
        body.y = face.height(ahead)
        if (goal - ahead) * dx <= 0:
            break
    return 0.0


def _next_face(body: Body, near: Near, ahead: float, step_height: float) -> Face | None:
    """The face that the feet can reach just ahead: level or below for choice, else a step up."""
    x, y = body.x, body.y
    best, best_rank = None, 0.0
    for obstacle in near:
        face = obstacle.face_at(ahead)
        if face is None:
            continue
        rise = face.height(ahead) - y
        if abs(rise) > step_height + SLACK or (rise > SLACK and obstacle.one_way):
            continue
        is_kerb = face.slope * (ahead - x) > 0 and obstacle.top - y <= step_height
        if not (face.walkable or (is_kerb and not obstacle.one_way)):
            continue
        rank = -rise if rise <= SLACK else step_height + rise
        if (best is not None and rank >= best_rank) or embedded_in(near, ahead, y + rise):
            continue
        if rise > SLACK and sweep(near, x, y, 0.0, rise):
            continue
        if rise < -SLACK and (embedded_in(near, ahead, y) or sweep(near, ahead, y, 0.0, rise)):
            continue
        best, best_rank = face, rank
    return best


def find_footing(body: Body, near: Near, depth: float, prefer: Mover | None = None) -> None:
    """Stand the body on the highest face within `depth` of its feet, if that is walkable."""
    best, best_rank = None, body.y - depth - SLACK
    for obstacle in near:
        face = obstacle.face_at(body.x)
        if face is not None and face.height(body.x) <= body.y + SLACK:
            rank = face.height(body.x) + (1e-9 if obstacle.mover is prefer else 0.0)
            if rank > best_rank:
                best, best_rank = face, rank
    body.ground = None
    if best and best.walkable and not embedded_in(near, body.x, best.height(body.x)):
        body.ground, body.y = best, best.height(body.x)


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


def advance(body: Body, near: Near, dx: float, dy: float) -> None:
    """Move in a straight line, as far as it can."""
    hit = sweep(near, body.x, body.y, dx, dy)
    share = hit[0] if hit else 1.0
    body.x += dx * share
    body.y += dy * share
