"""The terrain of a map: outlines of any quality become a level's tiles and polygons."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Final

from platformer.content.maps.document import Cell, Feature, cells_of
from platformer.content.maps.images import Images, evident_shape, painted_height, pointed_half
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.vocabulary import Purpose, names_a_slope, names_spikes
from platformer.content.maps.shapes import DECIMALS, Outline, as_box, stretch, tidy
from platformer.physics.geometry import around, bounds, corners, edges, union
from platformer.physics.pieces import SPIKE_HEIGHT, Kind
from platformer.units import Box
from platformer.world import level
from platformer.world.archetype import Spawn
from platformer.world.level import PLAYER_ID, Level, Polygon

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
_KINDS: Final[dict[Purpose, Kind]] = {
    Purpose.SOLID: "solid",
    Purpose.ONE_WAY: "one_way",
    Purpose.SPIKES: "spikes",
    Purpose.SPRING: "spring",
    Purpose.LADDER: "ladder",
}
_SHAPE_BY_PICTURE: Final = {
    Purpose.SOLID: evident_shape,
    Purpose.SPIKES: pointed_half,
    Purpose.SPRING: painted_height,
}
_NARROWEST_LADDER: Final = 0.75  # tiles
_HALVES_BY_SUPPORT: Final = {  # where the solid neighbour is, and the half that lies against it
    (0, -1): (0, 0, 1, 0.5),
    (0, 1): (0, 0.5, 1, 1),
    (-1, 0): (0, 0, 0.5, 1),
    (1, 0): (0.5, 0, 1, 1),
}
_EMPTY, _SOLID = ord(level.EMPTY), ord(level.SOLID)


class _TerrainBuilder:
    """Gathers outlines. One that fits cells exactly becomes tiles, which are much cheaper."""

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
        is_within = 0 <= x < self._width and 0 <= y < self._height
        if not is_within or self._rows[y][x] not in (_EMPTY, symbol):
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

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a whole solid tile has been added at this cell."""
        return 0 <= x < self._width and 0 <= y < self._height and self._rows[y][x] == _SOLID

    def as_level(self) -> Level:
        shapes = list(dict.fromkeys(self._others))
        for kind, boxes in self._boxes.items():
            merged = _joined(boxes)
            if kind != "one_way":  # each of a stack of ledges can be stood on
                merged = [_transposed(box) for box in _joined(map(_transposed, merged))]
            shapes += ((corners(box), kind) for box in merged)
        return Level(
            width=self._width,
            height=self._height,
            tiles=tuple(row.decode("ascii") for row in reversed(self._rows)),
            polygons=tuple(Polygon(points=points, kind=kind) for points, kind in shapes),
            player=Spawn(id=PLAYER_ID, at=(0, 0)),
        )


def terrain_of(reading: Reading) -> Level:
    """A level of only the terrain that never moves or goes. Raises BadInput."""
    document = reading.document
    terrain = _TerrainBuilder(document.width, document.height)
    terrain.add(map(corners, document.rock), "solid")
    for purpose, kind in _KINDS.items():
        # What leans on its neighbours comes last, when they are in place.
        for feature in sorted(reading.having(purpose), key=lambda each: _leans(each, purpose)):
            with document.blaming(feature):
                if _leans(feature, purpose):
                    for outline, cells in _leaning(feature, purpose, terrain).items():
                        terrain.add([outline], kind, cells)
                elif reading[feature].is_hollow:
                    terrain.add((edge for it in feature.outlines for edge in edges(it)), kind)
                else:
                    terrain.add(_outlines(feature, purpose, reading.images), kind, feature.cells)
    ladders = (each for each in reading.having(Purpose.LADDER) if each.layer.kind == "values")
    terrain.add(_hatches(cells_of(ladders), terrain), "one_way")
    return terrain.as_level()


def _hatches(ladders: set[Cell], terrain: _TerrainBuilder) -> Iterator[Outline]:
    """A cell has only one value, so a ladder that goes up through a floor leaves a hole in it.

    This covers each such hole, as the top of a ladder would.
    """
    for x, y in sorted(ladders):
        sides = x - 1, x + 1
        is_in_a_floor = all(terrain.is_solid(side, y) for side in sides)
        is_open_above = not all(terrain.is_solid(side, y + 1) for side in sides)
        if is_in_a_floor and is_open_above and (x, y + 1) in ladders:
            yield (x, y + 1), (x + 1, y + 1)


def _leans(feature: Feature, purpose: Purpose) -> bool:
    """A grid's value has no picture, so its neighbours say which way its spikes or slope face."""
    is_slope = purpose is Purpose.SOLID and names_a_slope(feature.label)
    is_spikes = purpose is Purpose.SPIKES and names_spikes(feature.label or feature.layer.name)
    return feature.layer.kind == "values" and (is_slope or is_spikes)


def _leaning(
    feature: Feature, purpose: Purpose, terrain: _TerrainBuilder
) -> dict[Outline, list[Cell]]:
    """The shape of each copy of a value: a half or a ramp that lies against solid ground."""
    place = stretch(feature.width, feature.height, feature.box[:2]).outline
    shapes: dict[Outline, list[Cell]] = defaultdict(list)
    for x, y in feature.cells:
        solid = [(dx, dy) for dx, dy in _HALVES_BY_SUPPORT if terrain.is_solid(x + dx, y + dy)]
        if purpose is Purpose.SPIKES:
            shape = corners(_HALVES_BY_SUPPORT[solid[0] if solid else (0, -1)])
        elif ((-1, 0) in solid) == ((1, 0) in solid):
            shape = corners((0, 0, 1, 1))
        else:
            level_side, tall_side = int(solid[0] == (0, 1)), int((1, 0) in solid)
            shape = (0, level_side), (1, level_side), (tall_side, 1 - level_side)
        shapes[place(shape)].append((x, y))
    return shapes


def _outlines(feature: Feature, purpose: Purpose, images: Images) -> Sequence[Outline]:
    """A tile with no collision shape is square, unless it is spikes or plainly looks otherwise."""
    if purpose is Purpose.LADDER:
        return [_rungs(feature)]
    if feature.is_point:
        return [corners(around(*feature.box[:2], 0.5))]
    is_a_value = feature.layer.kind == "values"  # such as lava, which fills its cell
    if is_a_value or not feature.tile or feature.tile_shapes or purpose not in _SHAPE_BY_PICTURE:
        return feature.outlines
    picture = images.of(feature.picture) if feature.layer.visible else None
    shape = _SHAPE_BY_PICTURE[purpose](picture)
    return [feature.frame.outline(shape)] if shape else feature.outlines


def _rungs(ladder: Feature) -> Outline:
    """The box round a ladder, so that its tiles join up. A thin one is widened to be caught."""
    left, bottom, right, top = ladder.box
    spare = max(0, _NARROWEST_LADDER - ladder.width) / 2
    return corners((left - spare, bottom, right + spare, top))


def _moved(outline: Outline, by: Cell) -> Outline:
    return tuple((round(x + by[0], DECIMALS), round(y + by[1], DECIMALS)) for x, y in outline)


def _transposed(box: Box) -> Box:
    return box[1], box[0], box[3], box[2]


def _joined(boxes: Iterable[Box]) -> list[Box]:
    """Join the boxes that share a top and a bottom and touch end to end."""
    runs: list[Box] = []
    for box in sorted(boxes, key=lambda box: (box[1], box[3], box[0])):
        if runs and runs[-1][1::2] == box[1::2] and box[0] <= runs[-1][2]:
            runs[-1] = union(runs[-1], box)
        else:
            runs.append(box)
    return runs
