"""Opens a map: decodes its layers, fills in its templates and places its tiles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.tiled import schema
from platformer.content.tiled.cells import decode_cells
from platformer.content.tiled.document import Cell, Document, Layer, Thing
from platformer.content.tiled.shapes import Transform, object_transform, stretch
from platformer.content.tiled.sources import locate, read_as
from platformer.content.tiled.tilesets import Tile, TileIndex, Tileset, flip_of, is_blank, is_turned

MAX_SIDE: Final = 20_000  # tiles
MAX_AREA: Final = 4_000_000
MAX_CELLS: Final = 20_000_000  # in all layers together, empty or not
MAX_TILES: Final = 2_000_000  # those that are not empty

_Painted = dict[int, list[Cell]]  # by tile number: columns, and rows counted upwards from the top


def open_map(path: Path) -> Document:
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.spec = read_as(schema.Map, path)
        if self.spec.orientation != "orthogonal":
            raise self._refusal(
                f"this map is {self.spec.orientation}; only orthogonal maps can be played"
            )
        self.tileset_files: dict[Path, Tileset] = {}
        self.templates: dict[Path, tuple[schema.Object, TileIndex]] = {}
        self.tiles = TileIndex(self.spec.tilesets, path, self.tileset_files)
        self.cells_left, self.tiles_left = MAX_CELLS, MAX_TILES

    def read(self) -> Document:
        self._check_size(self.spec.width, self.spec.height)
        leaves = list(_leaves(self.spec.layers, ()))
        painted = [self._decode(spec) if spec.type == "tilelayer" else {} for spec, _ in leaves]
        left, bottom, right, top = self._extent(painted)
        self._check_size(right - left, top - bottom)
        to_level = stretch(1 / self.spec.tilewidth, -1 / self.spec.tileheight, (-left, -bottom))
        layers = tuple(
            self._layer(spec, groups, cells, to_level)
            for (spec, groups), cells in zip(leaves, painted, strict=True)
        )
        sources = (self.path, *self.tileset_files, *self.templates)
        return Document(self.path, self.spec, right - left, top - bottom, to_level, layers, sources)

    def _refusal(self, cause: str, element: schema.Element | None = None) -> BadInput:
        return BadInput(Problem(shown(self.path), cause, *(element or self.spec).position))

    def _check_size(self, width: int, height: int) -> None:
        if max(width, height) > MAX_SIDE or width * height > MAX_AREA:
            raise self._refusal(
                f"the map is {width:,} by {height:,} tiles; the limit is {MAX_SIDE:,} a side "
                f"and {MAX_AREA:,} in all"
            )

    def _extent(self, painted: Sequence[_Painted]) -> tuple[int, int, int, int]:
        """The map's stated size; an infinite map grows from that to hold every tile."""
        left, bottom, right, top = 0, -self.spec.height, self.spec.width, 0
        if self.spec.infinite:
            for cells in (cells for layer in painted for cells in layer.values()):
                xs, ys = zip(*cells, strict=True)
                left, right = min(left, *xs), max(right, max(xs) + 1)
                bottom, top = min(bottom, min(ys) - 1), max(top, *ys)
        if left == right or bottom == top:
            raise self._refusal("the map has no width or no height")
        return left, bottom, right, top

    def _decode(self, layer: schema.Layer) -> _Painted:
        chunks = layer.chunks
        if not chunks and (layer.data or not self.spec.infinite):
            width, height = layer.width or self.spec.width, layer.height or self.spec.height
            chunks = [schema.Chunk(width=width, height=height, data=layer.data)]
        painted: _Painted = defaultdict(list)
        for chunk in chunks:
            gids = self._chunk_cells(layer, chunk)
            for index in compress(range(len(gids)), gids):
                row, column = divmod(index, chunk.width)
                painted[gids[index]].append((chunk.x + column, -chunk.y - row))
        return {gid: cells for gid, cells in painted.items() if not is_blank(gid)}

    def _chunk_cells(self, layer: schema.Layer, chunk: schema.Chunk) -> Sequence[int]:
        count = chunk.width * chunk.height
        self.cells_left -= count
        if self.cells_left < 0:
            raise self._refusal(f"the layers have more than {MAX_CELLS:,} cells in all", layer)
        try:
            gids = decode_cells(chunk.data, layer.encoding, layer.compression, count)
        except ValueError as error:
            raise self._refusal(f'layer "{layer.name}": {error}', layer) from None
        self.tiles_left -= count - gids.count(0)
        if self.tiles_left < 0:
            raise self._refusal(f"the layers hold more than {MAX_TILES:,} tiles in all", layer)
        return gids

    def _layer(
        self,
        spec: schema.Layer,
        groups: tuple[schema.Layer, ...],
        painted: _Painted,
        to_level: Transform,
    ) -> Layer:
        lineage = (spec, *groups)
        offset = sum(each.offsetx for each in lineage), sum(each.offsety for each in lineage)
        layer = Layer(spec, groups, Transform(offset).then(to_level))
        layer.image = locate(spec.image, self.path.parent) if spec.image else None
        layer.things += (self._tile(layer, gid, cells) for gid, cells in painted.items())
        layer.things += (self._object(layer, shape) for shape in spec.objects)
        return layer

    def _tile(self, layer: Layer, gid: int, cells: list[Cell]) -> Thing:
        """A tile stands on its cell's bottom-left corner, whatever its size."""
        tile = self.tiles.tile(gid)
        tileset, grid = tile.tileset.spec, (self.spec.tilewidth, self.spec.tileheight)
        width, height = grid if tileset.tilerendersize == "grid" else tile.size
        (across, down), (dx, dy) = tile.fitted(width, height)
        if is_turned(gid):
            width, height, across, down = height, width, down, across
        top_left = dx + (width - across) / 2, dy + grid[1] - (height + down) / 2
        frame = flip_of(gid).then(stretch(across, down, top_left)).then(layer.to_level)
        return Thing(layer, tile, frame, cells=cells)

    def _object(self, layer: Layer, shape: schema.Object) -> Thing:
        tiles = self.tiles
        if shape.template:
            template, template_tiles = self._template(shape)
            tiles = tiles if shape.gid else template_tiles
            shape = _filled_in(shape, template)
        if not shape.gid:
            return Thing(layer, object=shape)
        tile = tiles.tile(shape.gid)
        frame = flip_of(shape.gid).then(_tile_object_box(shape, tile))
        return Thing(layer, tile, frame.then(object_transform(shape)).then(layer.to_level), shape)

    def _template(self, shape: schema.Object) -> tuple[schema.Object, TileIndex]:
        path = locate(shape.template, self.path.parent)
        if path not in self.templates:
            if not is_file(path):
                cause = f'the template "{shape.template}" is missing; it should be at {shown(path)}'
                raise self._refusal(cause, shape)
            template = read_as(schema.Template, path)
            tilesets = [template.tileset] if template.tileset else []
            self.templates[path] = template.object, TileIndex(tilesets, path, self.tileset_files)
        return self.templates[path]


def _leaves(
    layers: Sequence[schema.Layer], groups: tuple[schema.Layer, ...]
) -> Iterator[tuple[schema.Layer, tuple[schema.Layer, ...]]]:
    for layer in layers:
        if layer.type == "group":
            yield from _leaves(layer.layers, (layer, *groups))
        else:
            yield layer, groups


def _filled_in(shape: schema.Object, template: schema.Object) -> schema.Object:
    own = {name: getattr(shape, name) for name in shape.model_fields_set | {"position"}}
    return template.model_copy(update=own | {"properties": template.properties | shape.properties})


def _tile_object_box(shape: schema.Object, tile: Tile) -> Transform:
    """From the unit square to a tile object's own pixels, whose origin its tileset chooses."""
    width, height = shape.width or tile.size[0], shape.height or tile.size[1]
    anchor = tile.tileset.spec.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
    down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
    size, (dx, dy) = tile.fitted(width, height)
    left = dx + (0.5 - across) * width - size[0] / 2
    top = dy + (0.5 - down) * height - size[1] / 2
    return stretch(*size, (left, top))
