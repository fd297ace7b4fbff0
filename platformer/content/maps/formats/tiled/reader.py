"""Fills a document from a Tiled map: decodes layers, applies templates and places tiles."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.files import bad_file
from platformer.content.maps.document import (
    WHITE,
    Backdrop,
    Cell,
    Colour,
    Document,
    Feature,
    Heading,
    Layer,
    LayerKind,
    MapObject,
    Picture,
)
from platformer.content.maps.formats.files import (
    Record,
    count_fault,
    locate,
    require_file,
    size_fault,
)
from platformer.content.maps.formats.tiled import schema
from platformer.content.maps.formats.tiled.cells import decode_cells
from platformer.content.maps.formats.tiled.objects import object_outlines, object_transform
from platformer.content.maps.formats.tiled.project import CustomTypes
from platformer.content.maps.formats.tiled.tilesets import (
    LoadedTile,
    LoadedTileset,
    TileIndex,
    flip_of,
    is_blank,
    is_turned,
)
from platformer.content.maps.formats.tiled.tmx import read_as, record_as
from platformer.content.maps.images import colour_of, image_size
from platformer.content.maps.shapes import Transform, stretch
from platformer.units import clamp

_KINDS: Final[dict[str, LayerKind]] = {
    "tilelayer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "image",
}

_Painted = dict[int, list[Cell]]  # by tile number: columns, and rows counted upwards from the top


class TiledReader:
    """Reads one map, with the tilesets and templates that it refers to. Raises BadInput."""

    def __init__(self, path: Path, record: Record) -> None:
        self.path = path
        self.spec = record_as(schema.Map, record, path)
        if self.spec.orientation != "orthogonal":
            raise self._refusal(
                f"this map is {self.spec.orientation}; only orthogonal maps can be played"
            )
        self.tileset_files: dict[Path, LoadedTileset] = {}
        self.templates: dict[Path, tuple[schema.Object, TileIndex]] = {}
        self.types = CustomTypes(path)
        self.tiles = TileIndex(self.spec.tilesets, path, self.tileset_files, self.types)
        self._counts = 0, 0  # the cells and the tiles so far

    def read(self) -> Document:
        self._check_size(self.spec.width, self.spec.height)
        lineages = list(_lineages(self.spec.layers))
        painted = [self._decode(spec) if spec.type == "tilelayer" else {} for spec, *_ in lineages]
        left, bottom, right, top = self._extent(painted)
        self._check_size(right - left, top - bottom)
        to_level = stretch(1 / self.spec.tilewidth, -1 / self.spec.tileheight, (-left, -bottom))
        layers = tuple(self._layer(*each, to_level) for each in zip(lineages, painted, strict=True))
        order = self.spec.renderorder
        return Document(
            self.path,
            right - left,
            top - bottom,
            tile_pixels=(self.spec.tilewidth, self.spec.tileheight),
            layers=layers,
            sources=(self.path, *self.tileset_files, *self.templates, *self.types.files),
            properties=self.types.of(self.spec, self.spec.class_name),
            background=colour_of(self.spec.backgroundcolor),
            draw_order=(-1 if "left" in order else 1, 1 if "up" in order else -1),
        )

    def _refusal(self, cause: str, element: schema.Element | None = None) -> BadInput:
        return bad_file(self.path, cause, *(element or self.spec).position)

    def _check_size(self, width: int, height: int) -> None:
        if cause := size_fault(width, height):
            raise self._refusal(cause)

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
        """The cells are counted before they are decoded, so that no bomb is unpacked."""
        count = chunk.width * chunk.height
        self._count(layer, cells=count)
        try:
            gids = decode_cells(chunk.data, layer.encoding, layer.compression, count)
        except ValueError as error:
            raise self._refusal(f'layer "{layer.name}": {error}', layer) from None
        self._count(layer, tiles=count - gids.count(0))
        return gids

    def _count(self, layer: schema.Layer, cells: int = 0, tiles: int = 0) -> None:
        self._counts = self._counts[0] + cells, self._counts[1] + tiles
        if cause := count_fault(*self._counts):
            raise self._refusal(cause, layer)

    def _layer(
        self, lineage: Sequence[schema.Layer], painted: _Painted, to_level: Transform
    ) -> Layer:
        spec = lineage[0]
        offset = sum(each.offsetx for each in lineage), sum(each.offsety for each in lineage)
        origin = to_level((self.spec.parallaxoriginx, self.spec.parallaxoriginy))
        to_level = Transform(offset).then(to_level)
        layer = Layer(
            _KINDS[spec.type],
            tuple(
                Heading(each.name, each.class_name, self.types.of(each, each.class_name))
                for each in lineage
            ),
            visible=all(each.visible for each in lineage),
            opacity=math.prod(clamp(each.opacity, 0, 1) for each in lineage),
            tint=_tint(lineage),
            parallax=(
                math.prod(each.parallaxx for each in lineage),
                math.prod(each.parallaxy for each in lineage),
            ),
            parallax_origin=origin,
            position=spec.position,
        )
        if spec.image:
            layer.backdrops.append(self._backdrop(spec, to_level))
        layer.features += (self._tile(layer, gid, at, to_level) for gid, at in painted.items())
        for shape in spec.objects:
            layer.features.append(self._object(layer, shape, to_level))
            if spec.draworder == "topdown":
                layer.features[-1].depth = shape.y
        return layer

    def _backdrop(self, spec: schema.Layer, to_level: Transform) -> Backdrop:
        path = locate(spec.image, self.path.parent)
        box = to_level.box((0, 0, *(image_size(path) or (0, 0))))
        said = spec.properties.get("repeat")  # how maps said it before Tiled could
        across = spec.repeatx or said in ("repeat", "repeat-x")
        down = spec.repeaty or said in ("repeat", "repeat-y")
        return Backdrop(Picture(path, None, colour_of(spec.transparentcolor)), box, (across, down))

    def _tile(self, layer: Layer, gid: int, cells: list[Cell], to_level: Transform) -> Feature:
        """A tile stands on its cell's bottom-left corner, whatever its size."""
        tile = self.tiles.tile(gid)
        tileset, grid = tile.tileset.spec, (self.spec.tilewidth, self.spec.tileheight)
        width, height = grid if tileset.tilerendersize == "grid" else tile.size
        (across, down), (dx, dy) = tile.fitted(width, height)
        if is_turned(gid):
            width, height, across, down = height, width, down, across
        top_left = dx + (width - across) / 2, dy + grid[1] - (height + down) / 2
        frame = flip_of(gid).then(stretch(across, down, top_left)).then(to_level)
        return Feature(layer, tile.neutral, frame, cells=cells)

    def _object(self, layer: Layer, shape: schema.Object, to_level: Transform) -> Feature:
        tiles = self.tiles
        if shape.template:
            template, template_tiles = self._template(shape)
            tiles = tiles if shape.gid else template_tiles
            shape = _filled_in(shape, template)
        tile = tiles.tile(shape.gid) if shape.gid else None
        # What its tile sets beats the defaults of the object's class.
        of_tile = self.types.own(tile.spec) if tile else {}
        properties = {**self.types.defaults(shape.class_name), **of_tile, **self.types.own(shape)}
        references = (
            name
            for name, kind in shape.property_types.items()
            if kind == "object" and name in shape.properties
        )
        placed = MapObject(
            id=str(shape.id or ""),
            name=shape.name,
            classes=(shape.class_name,),
            properties=properties,
            links={name: [str(shape.properties[name])] for name in references},
            form="polygon" if shape.polygon else "line" if shape.polyline else "box",
            outlines=[to_level.outline(outline) for outline in object_outlines(shape)],
            text=shape.text.text if shape.text else None,
            visible=shape.visible,
            position=shape.position,
        )
        if tile is None:
            return Feature(layer, object=placed)
        frame = flip_of(shape.gid).then(_tile_object_box(shape, tile))
        frame = frame.then(object_transform(shape)).then(to_level)
        return Feature(layer, tile.neutral, frame, placed, opacity=clamp(shape.opacity, 0, 1))

    def _template(self, shape: schema.Object) -> tuple[schema.Object, TileIndex]:
        path = locate(shape.template, self.path.parent)
        if path not in self.templates:
            require_file(path, f'the template "{shape.template}"', self.path, shape.position)
            template = read_as(schema.Template, path)
            tilesets = [template.tileset] if template.tileset else []
            tiles = TileIndex(tilesets, path, self.tileset_files, self.types)
            self.templates[path] = template.object, tiles
        return self.templates[path]


def _lineages(
    layers: Sequence[schema.Layer], groups: tuple[schema.Layer, ...] = ()
) -> Iterator[tuple[schema.Layer, ...]]:
    """Each layer that is no group, followed by its groups from the innermost out."""
    for layer in layers:
        if layer.type == "group":
            yield from _lineages(layer.layers, (layer, *groups))
        else:
            yield layer, *groups


def _tint(lineage: Sequence[schema.Layer]) -> Colour:
    """The tints of a layer and its groups, multiplied."""
    tints = (colour_of(spec.tintcolor) or WHITE for spec in lineage)
    red, green, blue, alpha = (
        round(255 * math.prod(value / 255 for value in channel))
        for channel in zip(*tints, strict=True)
    )
    return red, green, blue, alpha


def _filled_in(shape: schema.Object, template: schema.Object) -> schema.Object:
    """An object, with all that it does not say taken from its template."""
    own = {name: getattr(shape, name) for name in shape.model_fields_set | {"position"}}
    own["properties"] = template.properties | shape.properties
    own["property_types"] = template.property_types | shape.property_types
    return template.model_copy(update=own)


def _tile_object_box(shape: schema.Object, tile: LoadedTile) -> Transform:
    """From the unit square to a tile object's own pixels, whose origin its tileset chooses."""
    width, height = shape.width or tile.size[0], shape.height or tile.size[1]
    anchor = tile.tileset.spec.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
    down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
    size, (dx, dy) = tile.fitted(width, height)
    left = dx + (0.5 - across) * width - size[0] / 2
    top = dy + (0.5 - down) * height - size[1] / 2
    return stretch(*size, (left, top))
