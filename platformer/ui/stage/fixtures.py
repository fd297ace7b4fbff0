"""What the drawings of ladders, springs, doors and blocks share: colours, and cells to fill."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.physics.geometry import grown
from platformer.ui.draw.style import Colour
from platformer.units import Box

EDGE: Final[Colour] = (40, 36, 56, 255)
WOOD: Final[Colour] = (205, 150, 86, 255)
DARK_WOOD: Final[Colour] = (128, 84, 48, 255)
STEEL: Final[Colour] = (170, 184, 206, 255)
DARK_STEEL: Final[Colour] = (66, 74, 104, 255)


def inset(box: Box, margin: float) -> Box:
    """Smaller on every side, but never by so much that a thin box would vanish."""
    left, bottom, right, top = box
    return grown(box, -min(margin, (right - left) / 3, (top - bottom) / 3))


def cells(box: Box, view: Box) -> Iterator[Box]:
    """A box cut into equal cells of about a tile, leaving out those that are out of view."""

    def spans(axis: int) -> list[tuple[float, float]]:
        low, high = box[axis], box[axis + 2]
        count = max(1, round(high - low))
        size, first, last = (high - low) / count, 0, count
        if size:
            first = max(first, math.floor((view[axis] - low) / size))
            last = min(last, math.ceil((view[axis + 2] - low) / size))
        return [(low + n * size, low + (n + 1) * size) for n in range(first, last)]

    return ((left, bottom, right, top) for left, right in spans(0) for bottom, top in spans(1))
