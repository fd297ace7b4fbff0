"""From a tile number to the tile: its picture, size, properties and collision shapes."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.tiled import schema
from platformer.content.tiled.shapes import Outline, Transform, object_outlines
from platformer.content.tiled.sources import image_size, locate, read_as
from platformer.units import Point

_FLIP_X, _FLIP_Y, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_NUMBER: Final = (1 << 28) - 1
_SNAP: Final = 0.015  # of a tile: a hand-drawn shape this near the tile's edge means the edge


class Tileset:
    def __init__(self, spec: schema.Tileset, folder: Path) -> None:
        self.spec = spec
        self._folder = folder
        self._described = {tile.id: tile for tile in spec.tiles}
        self._tiles: dict[int, Tile] = {}
        self._sheet = locate(spec.image, folder) if spec.image else None

    def tile(self, index: int) -> "Tile":
        if index not in self._tiles:
            spec = self._described.get(index) or schema.Tile(id=index)
            image = locate(spec.image, self._folder) if spec.image else self._sheet
            if not spec.image and index >= self._count:
                image = None
            self._tiles[index] = Tile(self, spec, image)
        return self._tiles[index]

    @cached_property
    def _count(self) -> float:
        """Of the tiles on its sheet. The recorded count is stale once the image has been edited."""
        if size := self._sheet and image_size(self._sheet):
            return math.prod(self.grid_of(*size))
        return self.spec.tilecount or math.inf

    def grid_of(self, image_width: int, image_height: int) -> tuple[int, int]:
        """The columns and rows of a sheet of this size."""
        spec = self.spec
        columns, rows = (
            max(1, (pixels - spec.margin + spec.spacing) // ((side or 1) + spec.spacing))
            for pixels, side in ((image_width, spec.tilewidth), (image_height, spec.tileheight))
        )
        return columns, rows


@dataclass(frozen=True, eq=False)
class Tile:
    tileset: Tileset
    spec: schema.Tile
    image: Path | None  # None if its tileset gives it none

    @cached_property
    def size(self) -> Point:
        """In pixels. An image of its own decides, whatever size was recorded for that."""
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

    def region(self, image_width: int, image_height: int) -> tuple[int, int, int, int]:
        """Its left, top, right and bottom in its image, whose real size decides, as in Tiled."""
        tile, sheet = self.spec, self.tileset.spec
        if tile.image:
            width, height = tile.width or image_width, tile.height or image_height
            return tile.x, tile.y, tile.x + width, tile.y + height
        width, height = sheet.tilewidth or 1, sheet.tileheight or 1
        row, column = divmod(tile.id, self.tileset.grid_of(image_width, image_height)[0])
        left = sheet.margin + column * (width + sheet.spacing)
        top = sheet.margin + row * (height + sheet.spacing)
        return left, top, left + width, top + height

    @property
    def shapes(self) -> list[schema.Object]:
        """What was drawn in Tiled's collision editor, but for points and text."""
        drawn = self.spec.objectgroup.objects if self.spec.objectgroup else []
        return [s for s in drawn if not s.text and (s.polygon or s.polyline or s.width or s.height)]

    def outlines(self) -> list[Outline]:
        """Its collision shapes in the unit square, with y down."""
        width, height = self.size
        return [
            tuple((_snapped(x / width), _snapped(y / height)) for x, y in outline)
            for shape in self.shapes
            for outline in object_outlines(shape)
        ]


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
        self, specs: Sequence[schema.Tileset], owner: Path, external: dict[Path, Tileset]
    ) -> None:
        """`external` holds the tileset files read so far, and gains those read here."""
        ordered = sorted(specs, key=lambda spec: spec.firstgid)
        self._firsts = [spec.firstgid for spec in ordered]
        self._tilesets = [_open_tileset(spec, owner, external) for spec in ordered]
        self._nowhere = Tileset(schema.Tileset(tilerendersize="grid"), owner.parent)

    def tile(self, gid: int) -> Tile:
        number = gid & _NUMBER
        slot = bisect_right(self._firsts, number) - 1  # the last, as an empty tileset shares one
        if slot < 0:
            return self._nowhere.tile(number)
        return self._tilesets[slot].tile(number - self._firsts[slot])


def _open_tileset(spec: schema.Tileset, owner: Path, external: dict[Path, Tileset]) -> Tileset:
    if not spec.source:
        return Tileset(spec, owner.parent)
    path = locate(spec.source, owner.parent)
    if path not in external:
        if not is_file(path):
            cause = f'the tileset "{spec.source}" is missing; it should be at {shown(path)}'
            raise BadInput(Problem(shown(owner), cause, *spec.position))
        external[path] = Tileset(read_as(schema.Tileset, path), path.parent)
    return external[path]
