"""From a tile number to the tile: its picture, size, properties and collision shapes."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from platformer.content.maps.document import Picture, Tile
from platformer.content.maps.formats.files import locate, require_file
from platformer.content.maps.formats.tiled import schema
from platformer.content.maps.formats.tiled.objects import object_outlines
from platformer.content.maps.formats.tiled.project import CustomTypes
from platformer.content.maps.formats.tiled.tmx import read_as
from platformer.content.maps.images import colour_of, image_size
from platformer.content.maps.shapes import Outline, Transform
from platformer.units import Point

_FLIP_X, _FLIP_Y, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_NUMBER: Final = (1 << 28) - 1
_SNAP: Final = 0.015  # of a tile: a hand-drawn shape this near the tile's edge means the edge


class LoadedTileset:
    """A tileset, with the folder in which its images are found."""

    def __init__(self, spec: schema.Tileset, folder: Path, types: CustomTypes) -> None:
        self.spec, self.folder, self.types = spec, folder, types
        self.sheet = locate(spec.image, folder) if spec.image else None
        self._tiles = {tile.id: LoadedTile(self, tile) for tile in spec.tiles}

    def tile(self, index: int) -> "LoadedTile":
        if index not in self._tiles:
            self._tiles[index] = LoadedTile(self, schema.Tile(id=index))
        return self._tiles[index]

    @cached_property
    def grid(self) -> tuple[int, int] | None:
        """The columns and rows of its sheet, or None if that cannot be read."""
        spec, size = self.spec, image_size(self.sheet) if self.sheet else None
        if size is None:
            return None
        columns, rows = (
            max(1, (pixels - spec.margin + spec.spacing) // ((side or 1) + spec.spacing))
            for pixels, side in zip(size, (spec.tilewidth, spec.tileheight), strict=True)
        )
        return columns, rows


@dataclass(frozen=True, eq=False)
class LoadedTile:
    """A tile with what only Tiled needs to place it."""

    tileset: LoadedTileset
    spec: schema.Tile

    @cached_property
    def image(self) -> Path | None:
        """Its own image, or else its tileset's sheet if that has so many tiles."""
        tileset = self.tileset
        if self.spec.image:
            return locate(self.spec.image, tileset.folder)
        # The recorded count is stale once the sheet has been edited.
        count = math.prod(tileset.grid) if tileset.grid else tileset.spec.tilecount or math.inf
        return tileset.sheet if self.spec.id < count else None

    @cached_property
    def size(self) -> tuple[int, int]:
        """Its size in pixels. The real size of an image of its own beats the recorded one."""
        tile, tileset = self.spec, self.tileset.spec
        real = image_size(self.image) if tile.image and self.image else None
        width, height = real or (tile.imagewidth, tile.imageheight)
        return (
            tile.width or width or tileset.tilewidth or 1,
            tile.height or height or tileset.tileheight or 1,
        )

    def fitted(self, width: float, height: float) -> tuple[Point, Point]:
        """Its size when it is drawn into a box, and how far from the box's centre it then is."""
        tileset = self.tileset.spec
        across, down = width / self.size[0], height / self.size[1]
        if tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        size = self.size[0] * across, self.size[1] * down
        return size, (tileset.tileoffset.x * across, tileset.tileoffset.y * down)

    @cached_property
    def neutral(self) -> Tile:
        """The tile for the document. Its collision shapes lend it their classes and properties."""
        shapes = self._shapes()
        properties = (self.tileset.types.of(it, it.class_name) for it in (*shapes, self.spec))
        frames = ((self.tileset.tile(it.tileid).picture, it.duration) for it in self.spec.animation)
        return Tile(
            self.picture,
            classes=(self.spec.class_name, *(shape.class_name for shape in shapes)),
            properties={name: value for each in properties for name, value in each.items()},
            shapes=[self._in_unit_square(it) for shape in shapes for it in object_outlines(shape)],
            animation=[(picture, duration) for picture, duration in frames if picture],
            number=self.spec.id,
        )

    @cached_property
    def picture(self) -> Picture | None:
        if self.image is None:
            return None
        return Picture(self.image, self._region(), colour_of(self.tileset.spec.transparentcolor))

    def _region(self) -> tuple[int, int, int, int]:
        """Where it is in its image. The image's real size decides that, as it does in Tiled."""
        tile, sheet = self.spec, self.tileset.spec
        if tile.image:
            return tile.x, tile.y, tile.x + self.size[0], tile.y + self.size[1]
        width, height = sheet.tilewidth or 1, sheet.tileheight or 1
        row, column = divmod(tile.id, self.tileset.grid[0] if self.tileset.grid else 1)
        left = sheet.margin + column * (width + sheet.spacing)
        top = sheet.margin + row * (height + sheet.spacing)
        return left, top, left + width, top + height

    def _shapes(self) -> list[schema.Object]:
        """What was drawn in Tiled's collision editor, but for points and text."""
        drawn = self.spec.objectgroup.objects if self.spec.objectgroup else []
        return [s for s in drawn if not s.text and (s.polygon or s.polyline or s.width or s.height)]

    def _in_unit_square(self, outline: Outline) -> Outline:
        width, height = self.size
        return tuple((_snapped(x / width), _snapped(y / height)) for x, y in outline)


def _snapped(share: float) -> float:
    return round(share) if abs(share - round(share)) < _SNAP else share


def flip_of(gid: int) -> Transform:
    """What a tile number's top bits do to the unit square."""
    flip = Transform((0, 0), (0, 1), (1, 0)) if is_turned(gid) else Transform()
    if gid & _FLIP_X:
        flip = flip.then(Transform((1, 0), (-1, 0), (0, 1)))
    if gid & _FLIP_Y:
        flip = flip.then(Transform((0, 1), (1, 0), (0, -1)))
    return flip


def is_blank(gid: int) -> bool:
    """Flipping a selection can leave flip bits on its empty cells."""
    return not gid & _NUMBER


def is_turned(gid: int) -> bool:
    return bool(gid & _FLIP_DIAGONAL)


class TileIndex:
    """The tilesets of one map or template, by their first tile numbers."""

    def __init__(
        self,
        specs: Sequence[schema.Tileset],
        owner: Path,
        external: dict[Path, LoadedTileset],
        types: CustomTypes,
    ) -> None:
        """`external` holds the tileset files read so far, and gains those read here."""
        ordered = sorted(specs, key=lambda spec: spec.firstgid)
        # A number below them all falls to an empty tileset.
        self._firsts = [0, *(spec.firstgid for spec in ordered)]
        self._tilesets = [LoadedTileset(schema.Tileset(tilerendersize="grid"), owner.parent, types)]
        self._tilesets += (_open_tileset(spec, owner, external, types) for spec in ordered)

    def tile(self, gid: int) -> LoadedTile:
        number = gid & _NUMBER
        slot = bisect_right(self._firsts, number, lo=1) - 1  # the last, as empty ones share a first
        return self._tilesets[slot].tile(number - self._firsts[slot])


def _open_tileset(
    spec: schema.Tileset, owner: Path, external: dict[Path, LoadedTileset], types: CustomTypes
) -> LoadedTileset:
    if not spec.source:
        return LoadedTileset(spec, owner.parent, types)
    path = locate(spec.source, owner.parent)
    if path not in external:
        require_file(path, f'the tileset "{spec.source}"', owner, spec.position)
        external[path] = LoadedTileset(read_as(schema.Tileset, path), path.parent, types)
    return external[path]
