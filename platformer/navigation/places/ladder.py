"""A line up a ladder that one kind of body can climb from end to end."""

import math
from typing import Final

from platformer.character.controller import Controller
from platformer.navigation.places.surface import Span
from platformer.physics.geometry import bounds
from platformer.physics.obstacles import Obstacle
from platformer.physics.pieces import Piece
from platformer.state import Fixed
from platformer.units import Box, Point, clamp

_SLACK: Final = 0.1  # tiles beyond its ends in which a body still counts as on it
_SPIKE_BERTH: Final = 0.25  # tiles
_SHORTEST: Final = 0.05  # tiles


class Ladder(Fixed):
    """Its points are places for the feet. A wide ladder is one of these for each tile across."""

    def __init__(self, piece: Piece, x: float, low: float, high: float, heights: Span) -> None:
        self.piece, self.x = piece, x
        self.low, self.high = low, high  # the x between which it can be held
        self.bottom, self.top = heights
        self.swept = False  # a moving platform comes near; set as it is surveyed

    @property
    def box(self) -> Box:
        return self.low, self.bottom, self.high, self.top

    def holds(self, x: float, y: float) -> bool:
        return self.low <= x <= self.high and self.bottom - _SLACK <= y <= self.top + _SLACK

    def point(self, y: float) -> Point:
        """The point of it that is nearest to a height."""
        inset = min((self.top - self.bottom) / 2, 0.01)
        return self.x, clamp(y, self.bottom + inset, self.top - inset)


def trace_ladders(controller: Controller, holds: Obstacle) -> list[Ladder]:
    """The lines up one piece of ladder, cut where the body would meet something."""
    columns = max(1, round(holds.right - holds.left))
    width = (holds.right - holds.left) / columns
    # A body that is wider than a column hangs off its middle, if there is a wall beside it.
    aside = min((controller.width - width) / 2 + 0.01, width / 2 - 0.01)
    ladders: list[Ladder] = []
    for column in range(columns):
        low = holds.left + column * width
        middle = low + width / 2
        xs = [middle, middle - aside, middle + aside] if aside > 0 else [middle]
        lines = [(x, _free_heights(controller, holds, x)) for x in xs]
        x, spans = max(lines, key=lambda line: sum([top - bottom for bottom, top in line[1]]))
        ladders += [Ladder(holds.piece, x, low, low + width, span) for span in spans]
    return ladders


def _free_heights(controller: Controller, holds: Obstacle, x: float) -> list[Span]:
    bottom, top = _heights_inside(holds, x)
    if bottom >= top:
        return []
    near = controller.obstacles.within((x, bottom - _SPIKE_BERTH, x, top + _SPIKE_BERTH))
    foot = bounds(holds.piece.points)[1]
    blocked = [_heights_inside(it, x, _SPIKE_BERTH) for it in near.spikes]
    for obstacle in near.obstacles:
        low, high = _heights_inside(obstacle, x)
        if not obstacle.one_way:
            blocked.append((low, high))
        elif low < high <= foot + 1e-3:  # the floor that it stands on
            bottom = max(bottom, high)
    spans = []
    for low, high in sorted([span for span in blocked if span[0] < span[1]]):
        spans.append((bottom, min(low, top)))
        bottom = max(bottom, high)
    return [(low, high) for low, high in [*spans, (bottom, top)] if high - low > _SHORTEST]


def _heights_inside(obstacle: Obstacle, x: float, berth: float = 0.0) -> Span:
    """Where an upright line passes through an obstacle. Upside down if it misses."""
    low, high = -math.inf, math.inf
    for nx, ny, offset in obstacle.planes:
        room = offset - nx * x
        if ny > 0:
            high = min(high, room / ny)
        elif ny < 0:
            low = max(low, room / ny)
        elif room <= 0:
            return math.inf, -math.inf
    return low - berth, high + berth
