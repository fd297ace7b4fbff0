"""Turns outlines of any quality into a level's tiles and polygons."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Final

from platformer.content.maps.document import Cell
from platformer.content.maps.shapes import DECIMALS, Outline, as_box, tidy
from platformer.physics.geometry import bounds, corners
from platformer.physics.materials import SPIKE_HEIGHT, Kind
from platformer.units import Box
from platformer.world import level
from platformer.world.level import Polygon

MAX_SHAPES: Final = 200_000
_SYMBOLS: Final = {
    ("solid", frozenset(corners((0, 0, 1, 1)))): level.SOLID,
    ("solid", frozenset({(0, 0), (1, 0), (1, 1)})): level.SLOPE_UP,
    ("solid", frozenset({(0, 0), (1, 0), (0, 1)})): level.SLOPE_DOWN,
    ("one_way", frozenset(corners((0, 0, 1, 1)))): level.ONE_WAY,
    ("spikes", frozenset(corners((0, 0, 1, SPIKE_HEIGHT)))): level.SPIKES,
    ("spikes", frozenset(corners((0, 1 - SPIKE_HEIGHT, 1, 1)))): level.SPIKES_DOWN,
    ("spikes", frozenset(corners((1 - SPIKE_HEIGHT, 0, 1, 1)))): level.SPIKES_LEFT,
    ("spikes", frozenset(corners((0, 0, SPIKE_HEIGHT, 1)))): level.SPIKES_RIGHT,
    ("ladder", frozenset(corners((0, 0, 1, 1)))): level.LADDER,
    ("spring", frozenset(corners((0, 0, 1, 1)))): level.SPRING,
}
_EMPTY, _SOLID = ord(level.EMPTY), ord(level.SOLID)


class TerrainBuilder:
    """What fits a cell exactly becomes a tile, which is much cheaper than a polygon."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._rows = [bytearray([_EMPTY]) * width for _ in range(height)]
        self._boxes: dict[Kind, list[Box]] = defaultdict(list)
        self._others: list[tuple[Outline, Kind]] = []
        self._shapes = 0

    def add(
        self, outlines: Iterable[Outline], kind: Kind, cells: Sequence[Cell] = ((0, 0),)
    ) -> None:
        """Add a copy moved by each of `cells`. Raises ValueError past the limit."""
        for outline in chain.from_iterable(map(tidy, outlines)):
            left_over = self._paint(outline, kind, cells)
            self._shapes += len(left_over)
            if self._shapes > MAX_SHAPES:
                cause = f"the ground has more than {MAX_SHAPES:,} shapes that are not whole tiles"
                raise ValueError(cause)
            for cell in left_over:
                self._keep(_moved(outline, cell), kind)

    def _paint(self, outline: Outline, kind: Kind, cells: Sequence[Cell]) -> Sequence[Cell]:
        """Write the copies that tiles can stand for, and return the rest."""
        box = bounds(outline)
        left, bottom = math.floor(box[0]), math.floor(box[1])
        right, top = math.ceil(box[2]), math.ceil(box[3])
        symbol = _SYMBOLS.get((kind, frozenset(_moved(outline, (-left, -bottom)))))
        if symbol:
            return [(x, y) for x, y in cells if not self._set(left + x, bottom + y, ord(symbol))]
        if kind == "solid" and as_box(outline) == (left, bottom, right, top):
            return [
                (x, y) for x, y in cells if not self._fill(left + x, bottom + y, right + x, top + y)
            ]
        return cells

    def _set(self, x: int, y: int, symbol: int) -> bool:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return False
        if self._rows[y][x] not in (_EMPTY, symbol):
            return False
        self._rows[y][x] = symbol
        return True

    def _fill(self, left: int, bottom: int, right: int, top: int) -> bool:
        if left < 0 or bottom < 0 or right > self._width or top > self._height:
            return False
        for row in self._rows[bottom:top]:
            row[left:right] = bytes([_SOLID]) * (right - left)
        return True

    def _keep(self, outline: Outline, kind: Kind) -> None:
        if box := as_box(outline):
            self._boxes[kind].append(box)
        else:
            self._others.append((outline, kind))

    def tiles(self) -> tuple[str, ...]:
        return tuple(row.decode("ascii") for row in reversed(self._rows))

    def polygons(self) -> tuple[Polygon, ...]:
        shapes = list(dict.fromkeys(self._others))
        for kind, boxes in self._boxes.items():
            merged = _joined(boxes)
            if kind != "one_way":  # each of a stack of ledges can be stood on
                merged = map(_transposed, _joined(map(_transposed, merged)))
            shapes += ((corners(box), kind) for box in merged)
        return tuple(Polygon(points=points, kind=kind) for points, kind in shapes)


def _moved(outline: Outline, by: Cell) -> Outline:
    return tuple((round(x + by[0], DECIMALS), round(y + by[1], DECIMALS)) for x, y in outline)


def _transposed(box: Box) -> Box:
    return box[1], box[0], box[3], box[2]


def _joined(boxes: Iterable[Box]) -> Iterator[Box]:
    """Join the boxes that share a top and a bottom and touch end to end."""
    run: Box | None = None
    for box in sorted(boxes, key=lambda box: (box[1], box[3], box[0])):
        if run and run[1::2] == box[1::2] and box[0] <= run[2]:
            run = run[0], run[1], max(run[2], box[2]), run[3]
            continue
        if run:
            yield run
        run = box
    if run:
        yield run
