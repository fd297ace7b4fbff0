"""Terrain that throws a body: springs, and the recoil from spikes."""

import math
from typing import Final

from platformer.character.body import LADDER, RECOIL, Body
from platformer.character.handling import Handling
from platformer.physics.obstacles import Obstacle
from platformer.units import TICKS_PER_SECOND

_RECOIL_HEIGHT: Final = 1.3  # tiles that spikes throw a body up
_RECOIL_SPEED: Final = 7.0  # tiles a second
_WIDEST_BED: Final = 4.0  # tiles of spikes that a recoil carries a body over


def bounce(handling: Handling, body: Body) -> bool:
    """Throw a grounded body up if any of its feet is on a spring."""
    if body.limp or not on_spring(handling, body.x, body.y):
        return False
    body.throw(
        handling.speed_out_of_dash(body), handling.launch_speed(handling.terrain.spring_height)
    )
    body.refresh()
    return True


def on_spring(handling: Handling, x: float, y: float) -> bool:
    for obstacle in handling.obstacles.around(x, y).obstacles:
        if obstacle.springy:  # springs are rare, so this spares `underfoot`
            return any(floor.springy for floor in handling.underfoot(x, y))
    return False


def recoil(handling: Handling, body: Body, touched: Obstacle) -> None:
    """Throw a body that has touched spikes away from them."""
    away_x, away_y = touched.piece.pointing
    if away_x:
        body.throw(away_x * _RECOIL_SPEED, max(body.vy, 0.0))
    elif away_y < 0 and body.ground is None and body.special != RECOIL:
        body.throw(handling.speed_out_of_dash(body), min(body.vy, -_RECOIL_SPEED / 2))
    elif body.vy <= 0 or body.special == LADDER:
        _throw_clear(handling, body, hanging=away_y < 0)


def _throw_clear(handling: Handling, body: Body, hanging: bool) -> None:
    """Throw it towards the nearer end of a bed of spikes."""
    spikes = handling.obstacles.around(body.x, body.y).spikes
    bed = min(spikes, key=lambda it: max(it.left - body.x, body.x - it.right), default=None)
    way = math.copysign(1.0, body.x - (bed.left + bed.right) / 2 if bed else -body.facing)
    if body.special == RECOIL:
        # It is in the spikes again, so it turns round, unless a low ceiling cut the throw short.
        way = body.recoil_way if hanging and body.vx else -body.recoil_way
    body.throw(way * _RECOIL_SPEED, handling.launch_speed(_RECOIL_HEIGHT))
    end = body.x if bed is None else bed.right if way > 0 else bed.left
    if abs(end - body.x) < _WIDEST_BED:
        body.special, body.timer = RECOIL, TICKS_PER_SECOND
        body.recoil_way, body.recoil_end = way, end


def in_recoil(body: Body) -> None:
    """The throw goes on until the body is past the spikes, so a trench's lip cannot stop it."""
    is_clear = (body.x - body.recoil_end) * body.recoil_way > 0
    if is_clear or body.ground is not None or not body.timer:
        body.special = ""
    else:
        body.timer -= 1
        body.vx = body.recoil_way * _RECOIL_SPEED
