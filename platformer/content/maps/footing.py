"""Where someone can stand, and the separate open spaces into which ground divides a level."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Final, NamedTuple

from PIL import Image, ImageDraw

from platformer.physics.geometry import bounds, upper_edges
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point
from platformer.world.ground.building import build_terrain
from platformer.world.level import (
    SLOPE_DOWN,
    SLOPE_UP,
    SPIKES_DOWN,
    SPIKES_LEFT,
    SPIKES_RIGHT,
    Level,
)

_GAP: Final = 0.01  # tiles left free round the body, so that it does not touch what it stands on
_CELL: Final = 4  # a closed room with fewer places than this is no place to play
_ROOF: Final = 3  # places under the sky that count for as much as one in a closed room

_Spot = tuple[float, float, float]  # x, y, and the width of the floor there


class _Comfort(NamedTuple):
    """What a starting place should have, in tiles."""

    floor: float  # how wide what it stands on is
    elbows: float  # free on each side
    headroom: float
    peace: float  # from enemies and goals
    across: float = 1  # how far from the left it may be, as a share of the map
    indoors: bool = True  # rather than on the map's roof


_BEST_FIRST: Final = (
    _Comfort(floor=2, elbows=1, headroom=2, peace=9, across=0.25),
    _Comfort(floor=1, elbows=1, headroom=0.4, peace=4),
    _Comfort(floor=0, elbows=0, headroom=0, peace=1.5),
    _Comfort(floor=0, elbows=0, headroom=0, peace=0, indoors=False),
)


def safe_start(
    level: Level, body: Point, avoid: Sequence[Point], company: Sequence[Point]
) -> Point:
    """The leftmost, lowest place to stand that is roomy and quiet, or as near to that as can be.

    It is in the space that holds most of `avoid` and `company`, which are where the action is.
    """
    terrain = build_terrain(level)
    places = _in_the_main_space(level, sorted(_places(terrain)), [*avoid, *company])
    for comfort in _BEST_FIRST:
        for x, y, floor in places:
            fits = floor >= comfort.floor and x <= terrain.width * comfort.across
            if fits and _suits(terrain, (x, y), body, avoid, comfort):
                return x, y
    return terrain.width / 2, terrain.height


def _in_the_main_space(level: Level, places: list[_Spot], action: Sequence[Point]) -> list[_Spot]:
    """The places in the space that has most action, else most coins, else most floor."""
    spaces = Spaces(level)
    by_space: dict[int | None, list[_Spot]] = defaultdict(list)
    for place in places:
        by_space[spaces.holding(place[:2])].append(place)
    by_space.pop(None, None)
    busy, rich = (Counter(map(spaces.holding, points)) for points in (action, level.coins))

    floor = {space: len(found) * (len(found) >= _CELL) for space, found in by_space.items()}
    floor[spaces.outdoors] = math.ceil(len(by_space.get(spaces.outdoors, ())) / _ROOF)

    def claim(space: int | None) -> tuple[int, ...]:
        return busy[space], rich[space], floor[space]

    return by_space[max(by_space, key=claim)] if by_space else places


def footing_in(terrain: Terrain, area: Box) -> Point:
    """The lowest open floor in an area, as near its middle as can be; else its bottom middle."""
    left, bottom, right, top = area
    left, right = max(left, 0), min(right, terrain.width)
    middle = min(max((left + right) / 2, 0.5), terrain.width - 0.5)
    columns = (column + 0.5 for column in range(math.ceil(left), math.floor(right)))
    for x in sorted([middle, *columns], key=lambda x: abs(x - middle)):
        for y, _ in reversed(terrain.floors_below(x, top, bottom - _GAP)):
            if terrain.clear(x, y + _GAP, x, y + 1 - _GAP):
                return x, round(y, 6)
    return middle, bottom


def _places(terrain: Terrain) -> Iterator[_Spot]:
    """Points about a tile apart on top of each piece, with the width of their floor."""
    for piece in terrain.pieces:
        material = MATERIALS[piece.kind]
        if not material.floor or material.springy:
            continue
        top = bounds(piece.points)[3]
        for (right, y1), (left, y0) in upper_edges(piece.points):
            left, right = max(left, 0), min(right, terrain.width)
            if right > left and top >= 0 and abs(y1 - y0) <= right - left + _GAP:
                count = max(1, round(right - left))
                floor = right - left if min(y0, y1) == top else 0
                yield from (
                    (left + (right - left) * (n + 0.5) / count, top, floor) for n in range(count)
                )


def _suits(
    terrain: Terrain, place: Point, body: Point, avoid: Sequence[Point], comfort: _Comfort
) -> bool:
    x, y = place
    reach, top = body[0] / 2 + comfort.elbows, y + body[1] + comfort.headroom
    if comfort.indoors and y + 1 > terrain.height:
        return False
    in_the_way = terrain.pieces_in((x - reach, y + _GAP, x + reach, top))
    materials = (MATERIALS[piece.kind] for piece in in_the_way)
    return not any(material.solid or material.hurts for material in materials) and all(
        math.dist(place, other) >= comfort.peace for other in avoid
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
_OPEN_RUN: Final = re.compile(b"\0+")


def bitmap_scale(level: Level) -> int:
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
    """Numbers the spaces that solid ground divides a level into. Gaps and jumps are no barrier."""

    def __init__(self, level: Level) -> None:
        self._scale = bitmap_scale(level)
        self._joined_to: list[int] = []  # for each run of open pixels, an earlier one or itself
        self._rows: list[list[tuple[int, int, int]]] = []  # runs: start, end and number
        rows = ground_bitmap(level, self._scale, ["solid"])
        for row in (*rows, bytes(len(rows[0]))):  # the last is the sky
            self._add_row([run.span() for run in _OPEN_RUN.finditer(row)])
        self.outdoors = self._root(len(self._joined_to) - 1)

    def holding(self, feet: Point) -> int | None:
        """The space of someone who stands here; None if that is in rock."""
        x, y = feet[0] * self._scale, (feet[1] + 0.6) * self._scale
        runs = self._rows[min(max(0, int(y)), len(self._rows) - 1)]
        index = bisect_right(runs, x, key=lambda run: run[0]) - 1
        return self._root(runs[index][2]) if index >= 0 and x <= runs[index][1] else None

    def area(self, space: int) -> float:
        """In square tiles."""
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
