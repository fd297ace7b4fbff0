"""Feeling for the walls that a body in the air can slide down and jump off."""

from typing import Final

from platformer.character.body import Body
from platformer.character.buttons import DIRECTIONS, SIDEWAYS, Buttons
from platformer.character.handling import Handling
from platformer.character.walking import SLACK, Near
from platformer.physics.obstacles import Hit, sweep
from platformer.physics.pieces import LEVEL_EDGE
from platformer.units import TICK

WALL_REACH: Final = 0.12  # tiles; a wall this near can be jumped off
_WALL_GRACE: Final = 6  # ticks after leaving a wall in which a jump off it still counts
_MOST_LEAN: Final = 0.35  # the sine of the angle by which a wall may be off upright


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
