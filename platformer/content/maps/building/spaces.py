"""A level's terrain as a bitmap, and the separate open spaces into which ground divides it."""

import math
from bisect import bisect_right
from collections.abc import Collection
from typing import Final

from PIL import Image, ImageDraw

from platformer.content.maps.shapes import clear_runs
from platformer.physics.pieces import MATERIALS
from platformer.units import Point
from platformer.world.level import (
    SLOPE_DOWN,
    SLOPE_UP,
    SPIKES_DOWN,
    SPIKES_LEFT,
    SPIKES_RIGHT,
    Level,
)

_FINE: Final = 4  # pixels a tile, so that a thin wall closes a space and a corridor does not
_MOST_PIXELS: Final = 4_000_000
_PART_TILES: Final = {  # a slope holds someone up, and leaves room above it
    SLOPE_UP: "one_way",
    SLOPE_DOWN: "one_way",
    SPIKES_DOWN: "spikes",
    SPIKES_LEFT: "spikes",
    SPIKES_RIGHT: "spikes",
}


def bitmap_scale(level: Level) -> int:
    """Pixels a tile. A huge level gets only one."""
    return _FINE if level.width * level.height * _FINE**2 <= _MOST_PIXELS else 1


def ground_bitmap(level: Level, scale: int = 1, kinds: Collection[str] = MATERIALS) -> list[bytes]:
    """Rows from the bottom up, of `scale` bytes a tile: 1 where there is one of `kinds`."""
    width, height = int(level.width), int(level.height)
    image = Image.new("L", (width, height))
    if level.tiles:
        symbols = {MATERIALS[kind].symbol for kind in MATERIALS if kind in kinds}
        symbols |= {symbol for symbol, kind in _PART_TILES.items() if kind in kinds}
        marks = bytes(chr(code) in symbols for code in range(256))
        image.frombytes("".join(reversed(level.tiles)).encode("ascii").translate(marks))
    image = image.resize((width * scale, height * scale), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    for polygon in level.polygons:
        if polygon.kind in kinds:
            # A hair less, so that an edge on a tile's boundary belongs to the tile beneath it.
            points = [(x * scale, y * scale - 0.01) for x, y in polygon.points]
            pen.polygon([(math.floor(x), math.floor(y)) for x, y in points], fill=1, outline=1)
    pixels = image.tobytes()
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]


class Spaces:
    """Numbers the spaces that solid ground divides a level into. Gaps and jumps are no barrier.

    It is a union-find over runs of open pixels, which is quicker than a flood.
    """

    def __init__(self, level: Level) -> None:
        self._scale = bitmap_scale(level)
        self._joined_to: list[int] = []  # for each run of open pixels, an earlier one or itself
        self._rows: list[list[tuple[int, int, int]]] = []  # runs: start, end and number
        rows = ground_bitmap(level, self._scale, ["solid"])
        for row in (*rows, bytes(len(rows[0]))):  # the last is the sky
            self._add_row(clear_runs(row))
        self.outdoors = self._root(len(self._joined_to) - 1)

    def holding(self, feet: Point) -> int | None:
        """The space of someone who stands here; None if that is in rock."""
        x, y = feet[0] * self._scale, (feet[1] + 0.6) * self._scale
        runs = self._rows[min(max(0, int(y)), len(self._rows) - 1)]
        index = bisect_right(runs, x, key=lambda run: run[0]) - 1
        return self._root(runs[index][2]) if index >= 0 and x <= runs[index][1] else None

    def area(self, space: int) -> float:
        """The size of a space, in square tiles."""
        runs = (run for row in self._rows for run in row if self._root(run[2]) == space)
        return sum(end - start for start, end, _ in runs) / self._scale**2

    def _add_row(self, spans: Collection[tuple[int, int]]) -> None:
        first = len(self._joined_to)
        runs = [(start, end, first + n) for n, (start, end) in enumerate(spans)]
        self._joined_to += range(first, first + len(runs))
        below = self._rows[-1] if self._rows else []
        for start, end, number in runs:
            index = bisect_right(below, start, key=lambda run: run[1])
            while index < len(below) and below[index][0] < end:
                earlier, later = sorted((self._root(number), self._root(below[index][2])))
                self._joined_to[later] = earlier
                index += 1
        self._rows.append(runs)

    def _root(self, number: int) -> int:
        joined_to = self._joined_to
        while joined_to[number] != number:
            joined_to[number] = joined_to[joined_to[number]]
            number = joined_to[number]
        return number
