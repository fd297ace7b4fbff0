"""What the look of the ground depends on in a level's tiles. Needs no display."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Final

from PIL import Image, ImageFilter

from platformer.units import clamp
from platformer.world.level import (
    EMPTY,
    ONE_WAY,
    SLOPE_DOWN,
    SLOPE_UP,
    SOLID,
    Level,
)

EARTH: Final = (SOLID, SLOPE_UP, SLOPE_DOWN)

_WIDE_ROOF: Final = re.compile(f"{SOLID}[{SOLID}{ONE_WAY}]{{7,}}{SOLID}")  # it may have hatches


def floor_heights(tiles: tuple[str, ...], columns: slice) -> Iterator[int]:
    """From the lowest up, each height at which one of these columns has a tile to stand on."""
    for height, (row, above) in enumerate(pairwise(reversed(tiles)), 1):
        cells = zip(row[columns], above[columns], strict=False)
        if any(cell != EMPTY and over != SOLID for cell, over in cells):
            yield height


def has_thin_floor(level: Level) -> bool:
    """Whether characters stand very near the bottom of the level."""
    low = pairwise(level.tiles[-3:])
    tops = (pair for above, row in low for pair in zip(row, above, strict=False))
    return (SOLID, EMPTY) in tops or any(spawn.at[1] < 2.5 for spawn in level.spawns)


class TileGrid:
    def __init__(self, level: Level) -> None:
        self.rows = level.tiles[::-1]  # from the bottom up
        self._width = level.width

    def cell(self, x: int, y: int) -> str:
        """Beyond the sides and the bottom, the level is taken to go on as it ends."""
        if y >= len(self.rows) or not self.rows:
            return EMPTY
        row = self.rows[max(y, 0)]
        x = int(clamp(x, 0, self._width - 1))
        return row[x] if x < len(row) else EMPTY

    def is_under_roof(self, x: int, y: int) -> bool:
        return y < self._roofs.get(x, 0)

    def depth_at(self, column: int, row: int) -> float:
        """How deep in the earth a cell's bottom left corner lies, from 0 near the air to 1."""
        width = self._buried.width
        around = (max(column - 1, 0), max(row - 1, 0), min(column + 1, width), row + 1)
        cells = self._buried.crop(around).tobytes()
        return clamp((sum(cells) / len(cells) - 140) / 115, 0, 1)

    @cached_property
    def _roofs(self) -> dict[int, int]:
        """The row of each column's highest wide roof. The level's top row does not count."""
        runs = (
            (run, y) for y, row in enumerate(self.rows[:-1]) for run in _WIDE_ROOF.finditer(row)
        )
        return {x: y for run, y in runs for x in range(*run.span())}

    @cached_property
    def _buried(self) -> Image.Image:
        """How much of each cell's surroundings is earth, from 0 to 255, with air on top."""
        width = max(map(len, self.rows))
        cells = "".join(row.ljust(width) for row in (*self.rows, "")).encode("ascii")
        mask = Image.frombytes("L", (width, len(self.rows) + 1), cells)
        earth = mask.point(lambda symbol: 255 * (chr(symbol) in EARTH))
        return earth.filter(ImageFilter.GaussianBlur(1.8))
