"""The part of a vision cone that is out of the terrain's shadow. Only the picture uses it."""

import math
from typing import Final

from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import Terrain
from platformer.units import Point
from platformer.world.frame import Cone

_STEP: Final = math.radians(6)  # between the points of the rim
_GRAZE: Final = 0.002  # radians either side of a corner, where a shadow may begin
_MOST_CORNERS: Final = 40  # the nearest; the shadows of others are only as sharp as the rim


def lit_rim(terrain: Terrain, cone: Cone, facing: int) -> list[Point]:
    """How far the eye sees in each direction, in order from one edge of the cone to the other."""
    x, y, radius, angle = cone
    half = math.radians(angle) / 2
    steps = max(1, math.ceil(2 * half / _STEP))
    turns = [half * (2 * step / steps - 1) for step in range(steps + 1)]
    for u, v in _corners(terrain, cone, facing):
        turn = math.atan2(v, u)
        turns += (beside for beside in (turn - _GRAZE, turn + _GRAZE) if abs(beside) < half)
    rim = []
    for turn in sorted(turns):
        end = x + facing * radius * math.cos(turn), y + radius * math.sin(turn)
        hit = terrain.ray(x, y, *end)
        rim.append((hit.x, hit.y) if hit else end)
    return rim


def _corners(terrain: Terrain, cone: Cone, facing: int) -> list[Point]:
    """Of the solids in reach, as distances ahead of the eye and above it."""
    x, y, radius, angle = cone
    behind = radius if angle > 180 else 0
    left, right = sorted((x - facing * behind, x + facing * radius))
    pieces = terrain.pieces_in((left, y - radius, right, y + radius))
    pieces += (mover.piece(terrain.tick) for mover in terrain.movers)
    solids = (piece for piece in pieces if MATERIALS[piece.kind].solid)
    offsets = {((u - x) * facing, v - y) for piece in solids for u, v in piece.points}
    near = sorted((math.hypot(u, v), u, v) for u, v in offsets if u >= -behind)
    return [(u, v) for distance, u, v in near[:_MOST_CORNERS] if distance < radius]
