"""Which of a map's pictures to draw, and which terrain has no picture to show it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from typing import Final, NamedTuple

from platformer.content.maps.building.blocks import block_boxes
from platformer.content.maps.building.items import item_feet
from platformer.content.maps.building.spaces import ground_bitmap
from platformer.content.maps.document import Cell, Colour, Document, Feature, Layer, Picture
from platformer.content.maps.hints import MapContext, MapHints
from platformer.content.maps.images import Images, average_colour, is_opaque
from platformer.content.maps.meaning.interpreter import Interpreter
from platformer.content.maps.meaning.tracks import moves
from platformer.content.maps.meaning.vocabulary import FLOORS, TERRAIN, Purpose
from platformer.content.maps.shapes import Outline, clear_runs, clipped
from platformer.physics.geometry import bounds, hull, merge_runs
from platformer.units import Box, Point
from platformer.world.level import EMPTY, SOLID, Level, Polygon
from platformer.world.things.blocks import Block
from platformer.world.things.item import Item
from platformer.world.things.thing import Post

Stamp = tuple[Feature, Sequence[Cell]]  # a tile, and how far each copy of it is moved

_MOST_TRIED: Final = 8  # tiles, in search of one that is opaque
_LINE: Final = 0.3  # tiles: how thick a line is taken to be
_SLOP: Final = 0.45  # tiles that a shape drawn by hand may stick out of its art
_SKY: Final = 0.25  # of a level's air: a tile that lies behind so much is a sky
_COLLIDING: Final = (*TERRAIN, *FLOORS)
_DRAWN_BY_THE_GAME: Final = (
    Purpose.ITEM,
    Purpose.ENEMY,
    Purpose.PLAYER,
    Purpose.CHECKPOINT,
    Purpose.SIGN,
    Purpose.SWITCH,
    Purpose.START,
    Purpose.RESPAWN,
)


class LayerArt(NamedTuple):
    """What there is to draw of one layer."""

    layer: Layer
    stamps: list[Stamp]
    terrain: set[Feature]  # the stamps' tiles that say that they collide or hurt
    in_front: bool  # of the characters


def art_of(document: Document, level: Level) -> list[LayerArt]:
    """The visible layers, less what the game draws itself: characters, items, platforms, ..."""
    context = MapContext(lambda _name: False, level.items)
    reading = Interpreter(document, MapHints(), context).first_reading()
    posts = {spawn.at for spawn in level.spawns}
    posts.update(it.at for it in level.having(Post).values() if not isinstance(it, Item))
    items = {item.at for item in level.having(Item).values()}
    blocks = {block.box for block in level.having(Block).values()}
    purposes = {it: reading[it].purpose for layer in document.layers for it in layer.features}
    purposes |= dict.fromkeys(_painted_items(purposes, items), Purpose.ITEM)
    layers = []
    for layer in filter(lambda layer: layer.visible, document.layers):
        tiles = [it for it in layer.features if it.tile and not moves(reading, it)]
        stamps = [(it, _left_to_draw(it, purposes[it], posts, items, blocks)) for it in tiles]
        terrain = {it for it in tiles if it.tile_shapes or reading[it].purpose in _COLLIDING}
        in_front = layer.in_front or reading.layers[layer].purpose is Purpose.FOREGROUND
        layers.append(LayerArt(layer, stamps, terrain, in_front))
    return layers


def _painted_items(purposes: Mapping[Feature, Purpose | None], items: set[Point]) -> list[Feature]:
    """The tiles that a level file's `spawns` made into items, which nothing else explains."""
    known = (it for it, purpose in purposes.items() if purpose is Purpose.ITEM or it.object)
    unexplained = items - {at for it in known for at in item_feet(it)}
    return [it for it in purposes if unexplained and unexplained.issuperset(item_feet(it))]


def rock_colour(level: Level, arts: Iterable[LayerArt], images: Images) -> Colour | None:
    """The colour of the tile that fills most of the ground, for the rock round the rooms."""
    rows, filled = level.tiles[::-1], Counter[Picture | None]()
    for feature, cells in (stamp for art in arts for stamp in art.stamps):
        for y, start, end in _spans(feature.box, cells, rows):
            solid = rows[y].count(SOLID, start, end)
            filled[feature.picture] += 2 * solid - (end - start)
    pictures = (images.of(picture) for picture, _ in (+filled).most_common(_MOST_TRIED))
    block = next((picture for picture in pictures if is_opaque(picture)), None)
    return average_colour(block) if block else None


def _left_to_draw(
    feature: Feature,
    purpose: Purpose | None,
    posts: set[Point],
    items: set[Point],
    blocks: set[Box],
) -> Sequence[Cell]:
    """The copies of a tile that the game does not draw itself.

    A level does not keep its file's hints, so what it took from the map is known by its place.
    """
    is_hidden = feature.object and not feature.object.visible
    is_a_character = feature.object and purpose in (Purpose.PLAYER, Purpose.ENEMY)
    if is_hidden or is_a_character or purpose in (Purpose.MARK, Purpose.TRIGGER):
        return ()
    if blocks and all(box in blocks for box in block_boxes(feature)) and purpose is not Purpose.ART:
        return ()
    may_be_taken = purpose in _DRAWN_BY_THE_GAME or (purpose is None and feature.object)
    if not may_be_taken:
        return feature.cells
    copies = zip(feature.cells, feature.feet, item_feet(feature), strict=True)
    return [cell for cell, foot, item in copies if foot not in posts and item not in items]


def bare_ground(
    level: Level, document: Document, arts: Iterable[LayerArt], shows: Callable[[Feature], bool]
) -> Level:
    """The level with only the terrain that no picture covers. `shows` says if a tile can be seen.

    A picture that lies behind everything, such as a sky, covers nothing. What lies in no room
    shows as the map's background, and so is covered.
    """
    ground = ground_bitmap(level)
    air = sum(row.count(0) for row in ground)
    covering: list[tuple[Box, Sequence[Cell]]] = [(box, [(0, 0)]) for box in document.rock]
    for art in filter(lambda art: not art.layer.has_parallax, arts):
        covering += (
            (tile.box, cells)
            for tile, cells in art.stamps
            if shows(tile) and (tile in art.terrain or not _is_sky((tile, cells), ground, air))
        )
    covered = [bytearray(len(row)) for row in ground]
    for box, cells in covering:
        for y, start, end in _spans(box, cells, ground):
            covered[y][start:end] = b"\1" * (end - start)
    _cover_the_buried(covered, level.tiles[::-1])
    tiles = tuple(_bare_row(*pair) for pair in zip(level.tiles, covered[::-1], strict=False))
    polygons = tuple(part for polygon in level.polygons for part in _bare_parts(polygon, covered))
    return level.model_copy(update={"tiles": tiles, "polygons": polygons})


def _spans(
    box: Box, cells: Iterable[Cell], rows: Sequence[Sized]
) -> Iterator[tuple[int, int, int]]:
    """The row, first column and end of each run of a grid's cells that copies of a box lie on."""
    width, height = len(rows[0]), len(rows)
    left, bottom = (math.floor(side + 0.05) for side in box[:2])
    right, top = (math.ceil(side - 0.05) for side in box[2:])
    for x, y in cells:
        start, end = max(0, left + x), min(width, right + x)
        if start < end:
            for row in range(max(0, bottom + y), min(height, top + y)):
                yield row, start, end


def _is_sky(stamp: Stamp, ground: Sequence[bytes], all_air: int) -> bool:
    """Whether a tile lies mostly over air, or behind much of all the air that there is."""
    area = air = 0
    for y, start, end in _spans(stamp[0].box, stamp[1], ground):
        area += end - start
        air += ground[y].count(0, start, end)
    return air > min(area / 2, _SKY * all_air)


def _cover_the_buried(covered: list[bytearray], rows: Sequence[str]) -> None:
    """Ground that goes on beneath the art, with solid all round it, is nothing to run into."""
    for y in reversed(range(len(rows) - 1)):
        for start, end in clear_runs(covered[y]):
            around = rows[y][max(0, start - 1) : end + 1] + rows[y + 1][start:end]
            around += rows[y - 1][start:end] if y else ""
            if not around.strip(SOLID) and all(covered[y + 1][start:end]):
                covered[y][start:end] = b"\1" * (end - start)


def _bare_row(row: str, covered: bytearray) -> str:
    bare = [EMPTY] * len(row)
    for start, end in clear_runs(covered):
        bare[start:end] = row[start:end]
    return "".join(bare)


def _bare_parts(polygon: Polygon, covered: Sequence[bytearray]) -> Iterator[Polygon]:
    outline = polygon.points if len(polygon.points) > 2 else _thickened(polygon.points)
    left, bottom, right, top = bounds(outline)
    first, end, lowest = max(0, math.floor(left)), max(0, math.ceil(right)), max(0, int(bottom))
    rows = [row[first:end] for row in covered[lowest : max(0, math.ceil(top))]]
    if not any(map(any, rows)):
        yield polygon.model_copy(update={"points": outline})
        return
    narrowest, thinnest = min(_SLOP, 0.6 * (right - left)), min(_SLOP, 0.6 * (top - bottom))
    for box in merge_runs(map(clear_runs, rows)):
        window = box[0] + first, box[1] + lowest, box[2] + first, box[3] + lowest
        for part in clipped(outline, window):
            x0, y0, x1, y1 = bounds(part)
            if x1 - x0 > narrowest and y1 - y0 > thinnest:
                yield polygon.model_copy(update={"points": part})


def _thickened(line: Outline) -> Outline:
    """A line grows downwards, so that feet still stand on its top. A wall grows both ways."""
    (x0, y0), (x1, y1) = line
    if abs(y1 - y0) > 2 * abs(x1 - x0):
        return hull((x + side * _LINE / 2, y) for x, y in line for side in (-1, 1))
    return hull((x, y - depth) for x, y in line for depth in (0, _LINE))
