"""Which way spikes point: away from whatever they are fixed to."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Final

from platformer.physics.geometry import bounds, corners, middle_of
from platformer.physics.pieces import MATERIALS, SPIKE_HEIGHT, Piece
from platformer.physics.terrain import FIXED_FLOORS, Terrain
from platformer.units import Box, Point
from platformer.world.level import (
    EMPTY,
    SLOPE_DOWN,
    SLOPE_UP,
    SOLID,
    SPIKES,
    SPIKES_DOWN,
    SPIKES_LEFT,
    SPIKES_RIGHT,
)

Way = tuple[int, int]

UPWARDS: Final[Way] = (0, 1)
DOWNWARDS: Final[Way] = (0, -1)

AIMED: Final[dict[str, Way]] = {SPIKES_DOWN: DOWNWARDS, SPIKES_LEFT: (-1, 0), SPIKES_RIGHT: (1, 0)}
_RUN: Final = re.compile("|".join(f"{re.escape(symbol)}+" for symbol in (SPIKES, *AIMED)))
_SUPPORTS: Final = {SLOPE_UP, SLOPE_DOWN, *[it.symbol for it in MATERIALS.values() if it.floor]}
_GAP: Final = 0.1  # tiles between a polygon of spikes and what still counts as holding it


def _away_from(is_held: Callable[[int, int], bool], upright: bool) -> Way:
    """`is_held` says whether there is terrain on a side. Only `upright` spikes go on a wall."""
    if is_held(0, -1):
        return UPWARDS
    if is_held(0, 1):
        return DOWNWARDS
    if upright and is_held(-1, 0) != is_held(1, 0):
        return (1, 0) if is_held(-1, 0) else (-1, 0)
    return UPWARDS


def cell_pointing(rows: Sequence[str], x: int, y: int) -> Way:
    """Which way the spikes in a cell point. Rows go up from y = 0."""

    def beside(dx: int, dy: int) -> str:
        if y + dy < 0:
            return SOLID
        row = rows[y + dy] if y + dy < len(rows) else ""
        return row[x + dx] if 0 <= x + dx < len(row) else EMPTY

    if rows[y][x] in AIMED:
        return AIMED[rows[y][x]]
    in_a_row = SPIKES in (beside(-1, 0), beside(1, 0))
    return _away_from(lambda dx, dy: beside(dx, dy) in _SUPPORTS, not in_a_row)


def pointing(terrain: Terrain, points: Sequence[Point]) -> Way:
    """Which way a polygon of spikes points."""
    box = left, bottom, right, top = bounds(points)
    x, y = middle_of(box)

    def is_held(dx: int, dy: int) -> bool:
        to_x, to_y = x + dx * (right - x + _GAP), y + dy * (top - y + _GAP)
        return to_y < 0 or terrain.ray(x, y, to_x, to_y, FIXED_FLOORS) is not None

    return _away_from(is_held, top - bottom >= right - left)


def row_spikes(rows: Sequence[str], y: int) -> list[Piece]:
    pieces = []
    for run in _RUN.finditer(rows[y]):
        symbol, left = run[0][0], run.start()
        for way, cells in groupby([cell_pointing(rows, x, y) for x in range(left, run.end())]):
            right = left + len(list(cells))
            # Side by side, those that point sideways leave gaps between them.
            spans = [(x, x + 1) for x in range(left, right)] if way[0] else [(left, right)]
            for start, end in spans:
                box = hurt_box(symbol, start, end, y)
                pieces.append(Piece(corners(box), "spikes", pointing=way))
            left = right
    return pieces


def hurt_box(symbol: str, left: float, right: float, y: float) -> Box:
    """The half of its cells that a symbol fills. For `^` it is always the lower."""
    if symbol == SPIKES_DOWN:
        return left, y + 1 - SPIKE_HEIGHT, right, y + 1
    if symbol == SPIKES_LEFT:
        return right - SPIKE_HEIGHT, y, right, y + 1
    if symbol == SPIKES_RIGHT:
        return left, y, left + SPIKE_HEIGHT, y + 1
    return left, y, right, y + SPIKE_HEIGHT
