"""Draws a Tiled map with its own pictures."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, product
from pathlib import Path
from typing import Final

import arcade
from PIL import Image

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.tiled.bare import bare_ground
from platformer.content.tiled.document import Cell, Document, Layer, Thing
from platformer.content.tiled.images import Colour, Images, colour_of
from platformer.content.tiled.reader import open_map
from platformer.content.tiled.scenery import Sheet, sheets_of
from platformer.content.tiled.tilesets import Tile
from platformer.look.themes import Theme
from platformer.physics.geometry import bounds, corners, overlap
from platformer.ui.draw.camera import Camera, projecting
from platformer.ui.stage.ground import GroundArt
from platformer.units import Box, clamp
from platformer.world.level import EMPTY, Level

_CHUNK: Final = 32  # tiles a side; a chunk's sprites are made when it first comes into view
_LARGEST_TEXTURE: Final = 2048  # pixels a side
_PIXEL_ART: Final = 32  # pixels a tile; smaller tiles are magnified without blur
_FAINTEST: Final = 0.1  # opacity
_MOST_REPEATS: Final = 64  # of an image layer, each way


class MapArt:
    """Terrain that the art does not cover is drawn plainly, so that nothing unseen blocks or hurts.

    If the map is gone, `drawn` is false and the caller draws the terrain.
    """

    def __init__(self, level: Level, theme: Theme | None = None) -> None:
        self._theme = theme or Theme()
        self.notices: list[Problem] = []
        self.drawn = False
        self.background: tuple[int, int, int] | None = None
        self._back: list[_DrawnLayer] = []
        self._front: list[_DrawnLayer] = []
        self._bare: GroundArt | None = None
        self._seconds = 0.0
        if document := self._open(level):
            self._prepare(document, level)

    def _open(self, level: Level) -> Document | None:
        path, cause = Path(level.map), "the map is gone"
        try:
            if is_file(path):
                document = open_map(path)
                if (document.width, document.height) == (level.width, level.height):
                    return document
                cause = "the map has changed size"
        except BadInput as error:
            cause = error.problems[0].cause
        self.notices.append(Problem(shown(path), f"{cause}; plain tiles are drawn"))
        return None

    def _prepare(self, document: Document, level: Level) -> None:
        textures = _Textures()
        sheets = sheets_of(document, level)
        for sheet in sheets:
            drawn = _DrawnLayer(document, sheet, textures)
            (self._front if sheet.in_front else self._back).append(drawn)
        if colour := colour_of(document.spec.backgroundcolor):
            self.background = colour[:3]
        seen = [
            (picture, picture[0] in sheet.terrain)
            for sheet in sheets
            if not sheet.layer.has_parallax
            for picture in sheet.pictures
            if textures.shows(picture[0])
        ]
        bare = bare_ground(
            level, (each for each, own in seen if own), (each for each, own in seen if not own)
        )
        self.drawn = True
        if bare.polygons or any(row.strip(EMPTY) for row in bare.tiles):
            self._bare = GroundArt(bare, self._theme, level)
        cause = "this image is damaged or too large"
        self.notices += (Problem(shown(path), cause) for path in textures.images.damaged)

    def draw(self, camera: Camera, seconds: float = 0) -> None:
        """The layers behind the characters. `seconds` is the time that animated tiles show."""
        self._seconds = seconds
        for layer in self._back:
            layer.draw(camera, seconds)
        if self._bare:
            with camera.active():
                self._bare.draw(camera)

    def draw_front(self, camera: Camera) -> None:
        for layer in self._front:
            layer.draw(camera, self._seconds)


class _Textures:
    """Makes each tile's texture once."""

    def __init__(self) -> None:
        self.images = Images()
        self._tiles: dict[Tile, arcade.Texture | None] = {}

    def of_tile(self, tile: Tile) -> arcade.Texture | None:
        if tile not in self._tiles:
            image = self.images.of_tile(tile)
            self._tiles[tile] = _texture(image) if image else None
        return self._tiles[tile]

    def shows(self, thing: Thing) -> bool:
        """Whether anything of its picture can be seen."""
        texture = self.of_tile(thing.tile) if thing.tile else None
        opacity = thing.layer.opacity * (thing.object.opacity if thing.object else 1)
        return opacity > _FAINTEST and texture is not None and bool(texture.image.getbbox())


def _texture(image: Image.Image) -> arcade.Texture:
    image.thumbnail((_LARGEST_TEXTURE, _LARGEST_TEXTURE))
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


class _Look:
    """How every copy of one tile is drawn."""

    def __init__(self, thing: Thing, tile: Tile, textures: _Textures, tint: Colour) -> None:
        frames = [(tile.tileset.tile(each.tileid), each.duration) for each in tile.spec.animation]
        found = [(textures.of_tile(each), duration) for each, duration in frames or [(tile, 1)]]
        (across_x, across_y), (down_x, down_y) = thing.frame.across, thing.frame.down
        mirrored = across_x * down_y - across_y * down_x > 0
        self.textures = [t.flip_top_bottom() if mirrored else t for t, _ in found if t]
        self._ends = list(accumulate(max(1, duration) for t, duration in found if t))
        self._centre = thing.frame((0.5, 0.5))
        self._size = math.hypot(across_x, across_y), math.hypot(down_x, down_y)
        self._angle = -math.degrees(math.atan2(across_y, across_x))
        opacity = clamp(thing.object.opacity, 0, 1) if thing.object else 1
        self._tint = (*tint[:3], round(tint[3] * opacity))

    def sprite(self, cell: Cell) -> arcade.Sprite:
        x, y = self._centre[0] + cell[0], self._centre[1] + cell[1]
        sprite = arcade.Sprite(self.textures[0], center_x=x, center_y=y, angle=self._angle)
        sprite.size, sprite.color = self._size, self._tint
        return sprite

    def animate(self, sprite: arcade.Sprite, seconds: float) -> None:
        texture = self.textures[bisect_right(self._ends, int(seconds * 1000) % self._ends[-1])]
        if sprite.texture is not texture:
            sprite.texture = texture
            sprite.size = self._size


@dataclass
class _Chunk:
    copies: list[tuple[_Look, Cell]] = field(default_factory=list)
    sprites: arcade.SpriteList[arcade.Sprite] | None = None
    animated: list[tuple[_Look, arcade.Sprite]] = field(default_factory=list)

    def draw(self, seconds: float, pixelated: bool, order: Callable[[Cell], Cell]) -> None:
        if self.sprites is None:
            self.sprites = arcade.SpriteList(capacity=len(self.copies))
            # The sort is stable, and objects all have the cell (0, 0).
            for look, cell in sorted(self.copies, key=lambda copy: order(copy[1])):
                self.sprites.append(sprite := look.sprite(cell))
                if len(look.textures) > 1:
                    self.animated.append((look, sprite))
        for look, sprite in self.animated:
            look.animate(sprite, seconds)
        self.sprites.draw(pixelated=pixelated)


class _DrawnLayer:
    def __init__(self, document: Document, sheet: Sheet, textures: _Textures) -> None:
        self._layer = layer = sheet.layer
        self._tint, self._render_order = _tint(layer), document.spec.renderorder
        self._pixelated = document.spec.tilewidth <= _PIXEL_ART
        self._pivot = document.to_level(
            (document.spec.parallaxoriginx, document.spec.parallaxoriginy)
        )

        self._image: tuple[arcade.Texture, Box] | None = None
        if image := layer.image and textures.images.whole(layer.image, layer.spec.transparentcolor):
            box = bounds(layer.to_level.outline(corners((0, 0, *image.size))))
            self._image = _texture(image.copy()), box

        pictures = sheet.pictures
        if layer.spec.draworder == "topdown":
            pictures = sorted(pictures, key=lambda each: each[0].object.y if each[0].object else 0)
        chunks: dict[Cell, _Chunk] = defaultdict(_Chunk)
        for thing, cells in pictures:
            if thing.tile and (look := _Look(thing, thing.tile, textures, self._tint)).textures:
                for x, y in cells:
                    chunks[x // _CHUNK, y // _CHUNK].copies.append((look, (x, y)))
        boxes = [corner for thing, _ in pictures for corner in corners(thing.box)]
        left, bottom, right, top = bounds(boxes or [(0, 0)])
        self._chunks: list[tuple[Box, _Chunk]] = []
        for column, row in sorted(chunks, key=self._order):
            x, y = column * _CHUNK, row * _CHUNK
            reach = left + x, bottom + y, right + x + _CHUNK, top + y + _CHUNK
            self._chunks.append((reach, chunks[column, row]))

    def _order(self, cell: Cell) -> Cell:
        """Tiled draws row by row, from the corner that the map chooses."""
        x, y = cell
        return y if "up" in self._render_order else -y, -x if "left" in self._render_order else x

    def draw(self, camera: Camera, seconds: float) -> None:
        # A layer with parallax lags behind the camera, and sits true when that is on the pivot.
        dx = (1 - self._layer.parallax[0]) * (camera.x - self._pivot[0])
        dy = (1 - self._layer.parallax[1]) * (camera.y - self._pivot[1])
        left, bottom, right, top = camera.box
        view = left - dx, bottom - dy, right - dx, top - dy
        with projecting(view):
            if self._image:
                self._draw_image(*self._image, view)
            for box, chunk in self._chunks:
                if overlap(box, view):
                    chunk.draw(seconds, self._pixelated, self._order)

    def _draw_image(self, texture: arcade.Texture, box: Box, view: Box) -> None:
        spec = self._layer.spec
        said = spec.properties.get("repeat")  # how maps said it before Tiled could
        xs = _starts(box[::2], view[::2], spec.repeatx or said in ("repeat", "repeat-x"))
        ys = _starts(box[1::2], view[1::2], spec.repeaty or said in ("repeat", "repeat-y"))
        for x, y in product(xs, ys):
            rect = arcade.LBWH(x, y, box[2] - box[0], box[3] - box[1])
            tint = arcade.types.Color(*self._tint)
            arcade.draw_texture_rect(texture, rect, color=tint, pixelated=self._pixelated)


def _starts(span: tuple[float, float], view: tuple[float, float], repeats: bool) -> list[float]:
    """Where each copy of an image begins, along one axis."""
    start, size = span[0], span[1] - span[0]
    if not (repeats and size):
        return [start]
    first, last = math.floor((view[0] - start) / size), math.ceil((view[1] - start) / size)
    return [start + n * size for n in range(first, min(last, first + _MOST_REPEATS))]


def _tint(layer: Layer) -> Colour:
    """The tints and opacities of a layer and its groups, multiplied."""
    shares = [1.0, 1.0, 1.0, layer.opacity]
    for spec in layer.lineage:
        tint = colour_of(spec.tintcolor) or (255, 255, 255, 255)
        shares = [share * channel / 255 for share, channel in zip(shares, tint, strict=True)]
    red, green, blue, alpha = (round(255 * share) for share in shares)
    return red, green, blue, alpha
