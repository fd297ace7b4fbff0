"""Which boxes a body touches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Final

from platformer.character.settings import BodySettings
from platformer.physics.geometry import bounds, grown, overlap, standing_box, union
from platformer.units import Box, Point

_HAIR: Final = 1e-6  # tiles by which a body is shrunk, so that one beside a box is never in it
_CELL: Final = 4  # tiles
_FEW: Final = 24  # boxes, which are quicker to look through than to look up
_LARGE: Final = 1000  # square tiles; a box this large would fill too many cells


def body_box(size: BodySettings, feet: Point) -> Box:
    return grown(standing_box(*feet, size.width, size.height), -_HAIR)


def feet_touching(size: BodySettings, box: Box) -> Box:
    """Where the feet must be for the body to touch a box."""
    (left, bottom, right, top), half = box, size.width / 2
    return grown((left - half, bottom - size.height, right + half, top), -_HAIR)


def swept_by(size: BodySettings, feet: Iterable[Point]) -> Box:
    """The box round a body at all of some points."""
    (left, bottom, right, top), half = bounds(feet), size.width / 2
    return left - half, bottom, right + half, top + size.height


class BoxIndex:
    """Numbered boxes, which can be looked up by place."""

    def __init__(self, boxes: Iterable[tuple[int, Box]]) -> None:
        self.boxes = dict(boxes)
        self._cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._large: list[int] = []
        for number, box in self.boxes.items():
            if (box[2] - box[0]) * (box[3] - box[1]) > _LARGE:
                self._large.append(number)
            else:
                for cell in _cells(box):
                    self._cells[cell].append(number)
        self.bounds: Box = union(*self.boxes.values()) if self.boxes else (0, 0, 0, 0)

    def within(self, box: Box) -> list[int]:
        if len(self.boxes) < _FEW:
            return [number for number, it in self.boxes.items() if overlap(it, box)]
        near = {number for cell in _cells(box) for number in self._cells.get(cell, ())}
        return sorted(it for it in (*near, *self._large) if overlap(self.boxes[it], box))


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, bottom, right, top = (int(side // _CELL) for side in box)
    return product(range(left, right + 1), range(bottom, top + 1))
