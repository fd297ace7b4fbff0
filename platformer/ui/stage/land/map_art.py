"""Draws a Tiled or LDtk map with its own pictures."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from typing import Final

import arcade
from PIL import Image
from pyglet.math import Mat4

from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.maps.art import LayerArt, art_of, bare_ground, rock_colour
from platformer.content.maps.document import (
    Backdrop,
    Cell,
    Colour,
    Document,
    Feature,
    Picture,
    Tile,
)
from platformer.content.maps.formats.opening import open_map
from platformer.content.maps.hints import RoomChoice
from platformer.content.maps.images import Images
from platformer.look.themes import Theme
from platformer.physics.geometry import bounds, corners, overlap
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.pictures import texture_of
from platformer.ui.stage.land.ground import GroundArt
from platformer.units import Box
from platformer.world.level import EMPTY, Level

_CHUNK: Final = 32  # tiles a side; a chunk's sprites are made when it first comes into view
_LARGEST_TEXTURE: Final = 2048  # pixels a side
_PIXEL_ART: Final = 32  # pixels a tile; smaller tiles are magnified without blur
_FAINTEST: Final = 0.1  # opacity
_MOST_REPEATS: Final = 64  # of an image layer, each way


class MapArt:
    """Terrain that the art does not cover is drawn plainly, so that nothing unseen blocks or hurts.

    If the map is gone, that is all of the terrain.
    """

    def __init__(self, level: Level, theme: Theme) -> None:
        self._theme = theme
        self.notices: list[Problem] = []
        self.background: tuple[int, int, int] | None = None
        self._back: list[_DrawnLayer] = []
        self._front: list[_DrawnLayer] = []
        self._bare: GroundArt | None = None
        if document := self._open(level):
            self._prepare(document, level)
        else:
            self._bare = GroundArt(level, theme)

    def _open(self, level: Level) -> Document | None:
        path, cause = Path(level.map), "the map is gone"
        try:
            if is_file(path):
                document = open_map(path, RoomChoice(level.rooms))
                if (document.width, document.height) == (level.width, level.height):
                    return document
                cause = "the map has changed size"
        except BadInput as error:
            cause = error.problems[0].cause
        self.notices.append(Problem(shown(path), f"{cause}; plain tiles are drawn"))
        return None

    def _prepare(self, document: Document, level: Level) -> None:
        textures = _Textures()
        arts = art_of(document, level)
        for art in arts:
            drawn = _DrawnLayer(document, art, textures)
            (self._front if art.in_front else self._back).append(drawn)
        rock = rock_colour(level, arts, textures.images) if document.rock else None
        if background := rock or document.background:
            self.background = background[:3]
        bare = bare_ground(level, document, arts, textures.shows)
        if bare.polygons or any(row.strip(EMPTY) for row in bare.tiles):
            self._bare = GroundArt(bare, self._theme, level)
        cause = "this image is damaged or too large"
        self.notices += (Problem(shown(path), cause) for path in textures.images.damaged)

    def draw(self, camera: Camera, seconds: float) -> None:
        """The layers behind the characters. `seconds` is the time that animated tiles show."""
        for layer in self._back:
            layer.draw(camera, seconds)
        if self._bare:
            with camera.active():
                self._bare.draw(camera)

    def draw_front(self, camera: Camera, seconds: float) -> None:
        for layer in self._front:
            layer.draw(camera, seconds)


class _Textures:
    """Makes each picture's texture once."""

    def __init__(self) -> None:
        self.images = Images()
        self.of = cache(self._texture)

    def _texture(self, fill: Picture | Colour | None) -> arcade.Texture | None:
        if fill is None or isinstance(fill, Picture):
            image = self.images.of(fill)
        else:
            image = Image.new("RGBA", (1, 1), fill)
        if image is None:
            return None
        image.thumbnail((_LARGEST_TEXTURE, _LARGEST_TEXTURE))
        return texture_of(image)

    def shows(self, feature: Feature) -> bool:
        """Whether anything of its picture can be seen."""
        texture = self.of(feature.tile.picture) if feature.tile else None
        opacity = feature.layer.opacity * feature.opacity
        return opacity > _FAINTEST and texture is not None and bool(texture.image.getbbox())


class _TileArt:
    """How every copy of one tile is drawn."""

    def __init__(self, feature: Feature, tile: Tile, textures: _Textures, tint: Colour) -> None:
        frames: Sequence[tuple[Picture | None, int]] = tile.animation or [(tile.picture, 1)]
        found = [(textures.of(picture), duration) for picture, duration in frames]
        (across_x, across_y), (down_x, down_y) = feature.frame.across, feature.frame.down
        mirrored = across_x * down_y - across_y * down_x > 0
        self.textures = [t.flip_top_bottom() if mirrored else t for t, _ in found if t]
        self._ends = list(accumulate(max(1, duration) for t, duration in found if t))
        self._centre = feature.frame((0.5, 0.5))
        self._size = math.hypot(across_x, across_y), math.hypot(down_x, down_y)
        self._angle = -math.degrees(math.atan2(across_y, across_x))
        self._tint = (*tint[:3], round(tint[3] * feature.opacity))
        self.depth = feature.depth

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
class _TileChunk:
    copies: list[tuple[_TileArt, Cell]] = field(default_factory=list)
    sprites: arcade.SpriteList[arcade.Sprite] | None = None
    animated: list[tuple[_TileArt, arcade.Sprite]] = field(default_factory=list)

    def draw(self, seconds: float, pixelated: bool, order: Callable[[Cell], Cell]) -> None:
        if self.sprites is None:
            self.sprites = arcade.SpriteList(capacity=len(self.copies))
            for tile, cell in sorted(self.copies, key=lambda copy: (copy[0].depth, order(copy[1]))):
                self.sprites.append(sprite := tile.sprite(cell))
                if len(tile.textures) > 1:
                    self.animated.append((tile, sprite))
        for tile, sprite in self.animated:
            tile.animate(sprite, seconds)
        self.sprites.draw(pixelated=pixelated)


class _DrawnLayer:
    def __init__(self, document: Document, art: LayerArt, textures: _Textures) -> None:
        self._layer = layer = art.layer
        self._tint = (*layer.tint[:3], round(layer.tint[3] * layer.opacity))
        self._pixelated = document.tile_pixels[0] <= _PIXEL_ART
        self._pivot, self._draw_order = layer.parallax_origin, document.draw_order
        self._backdrops = [(each, textures.of(each.fill)) for each in layer.backdrops]

        chunks: dict[Cell, _TileChunk] = defaultdict(_TileChunk)
        for feature, cells in art.stamps:
            tile = feature.tile and _TileArt(feature, feature.tile, textures, self._tint)
            if tile and tile.textures:
                for x, y in cells:
                    chunks[x // _CHUNK, y // _CHUNK].copies.append((tile, (x, y)))
        boxes = [corner for feature, _ in art.stamps for corner in corners(feature.box)]
        left, bottom, right, top = bounds(boxes or [(0, 0)])
        self._chunks: list[tuple[Box, _TileChunk]] = []
        for column, row in sorted(chunks, key=self._order):
            x, y = column * _CHUNK, row * _CHUNK
            reach = left + x, bottom + y, right + x + _CHUNK, top + y + _CHUNK
            self._chunks.append((reach, chunks[column, row]))

    def _order(self, cell: Cell) -> Cell:
        """Tiles are drawn row by row, from the corner that the map chooses."""
        return cell[1] * self._draw_order[1], cell[0] * self._draw_order[0]

    def draw(self, camera: Camera, seconds: float) -> None:
        # A layer with parallax lags behind the camera, and sits true when that is on the pivot.
        dx = (1 - self._layer.parallax[0]) * (camera.x - self._pivot[0])
        dy = (1 - self._layer.parallax[1]) * (camera.y - self._pivot[1])
        left, bottom, right, top = camera.box
        view = left - dx, bottom - dy, right - dx, top - dy
        with _arcade_projecting(view):
            for backdrop, texture in self._backdrops:
                if texture and (any(backdrop.repeats) or overlap(backdrop.box, view)):
                    self._draw_backdrop(backdrop, texture, view)
            for box, chunk in self._chunks:
                if overlap(box, view):
                    chunk.draw(seconds, self._pixelated, self._order)

    def _draw_backdrop(self, backdrop: Backdrop, texture: arcade.Texture, view: Box) -> None:
        box = backdrop.box
        xs = _starts(box[::2], view[::2], backdrop.repeats[0])
        ys = _starts(box[1::2], view[1::2], backdrop.repeats[1])
        for x, y in product(xs, ys):
            rect = arcade.LBWH(x, y, box[2] - box[0], box[3] - box[1])
            tint = arcade.types.Color(*self._tint)
            arcade.draw_texture_rect(texture, rect, color=tint, pixelated=self._pixelated)


@contextmanager
def _arcade_projecting(box: Box) -> Iterator[None]:
    """Make `box` fill the viewport for arcade's own sprites, and then put its camera back."""
    context = arcade.get_window().ctx
    before = context.projection_matrix, context.view_matrix
    left, bottom, right, top = box
    context.projection_matrix = Mat4.orthogonal_projection(left, right, bottom, top, -100, 100)
    context.view_matrix = Mat4()
    try:
        yield
    finally:
        context.projection_matrix, context.view_matrix = before


def _starts(span: tuple[float, float], view: tuple[float, float], repeats: bool) -> list[float]:
    """Where each copy of an image begins, along one axis."""
    start, size = span[0], span[1] - span[0]
    if not (repeats and size):
        return [start]
    first, last = math.floor((view[0] - start) / size), math.ceil((view[1] - start) / size)
    return [start + n * size for n in range(first, min(last, first + _MOST_REPEATS))]
