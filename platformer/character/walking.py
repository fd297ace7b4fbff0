"""Moving a grounded body: along one face at a time, then on to the next."""

from typing import Final

from platformer.character.body import Body
from platformer.physics.obstacles import Face, Obstacle, embedded_in, sweep
from platformer.physics.pieces import Mover

HAIR: Final = 1e-5  # tiles; how far past a joint the next face is looked for
SLACK: Final = 1e-3  # tiles; heights this close count as level
_MAX_FACES: Final = 64  # crossed in one move

Near = tuple[Obstacle, ...]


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
