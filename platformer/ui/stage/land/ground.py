"""Terrain that stands still. Tiles and polygons are drawn alike: fill, rim, then turf on top."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from random import Random
from typing import Final

from platformer.look.themes import Theme
from platformer.physics.geometry import (
    bounds,
    convex_parts,
    edges,
    nearest_in,
    upper_edges,
)
from platformer.physics.pieces import MATERIALS, SPIKE_HEIGHT
from platformer.physics.terrain import Terrain
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.pictures import tiling
from platformer.ui.draw.shapes import arc_points
from platformer.ui.draw.style import Colour, from_hex
from platformer.ui.stage import fixtures
from platformer.ui.stage.land.grid import EARTH, TileGrid, floor_heights
from platformer.ui.stage.land.patch import PLANK_DEPTH, RIM, Patch, hang
from platformer.units import Box, Point, clamp
from platformer.world.ground.building import build_terrain
from platformer.world.ground.spikes import AIMED, UPWARDS, Way, cell_pointing, pointing
from platformer.world.level import (
    EMPTY,
    LADDER,
    ONE_WAY,
    SLOPE_DOWN,
    SLOPE_UP,
    SOLID,
    SPIKES,
    SPRING,
    Level,
    Polygon,
)
from platformer.world.things.thing import Post

_CHUNK: Final = 16  # tiles a side
_SPIKE_LENGTH: Final = SPIKE_HEIGHT + 0.06  # tiles; the tips are too thin to hurt
_CORNER: Final = 0.16  # tiles: the radius of an overhang's corner
_STEEPEST_TURF: Final = 1.8  # rise over run
_FREEBOARD: Final = 1.4  # tiles from the liquid up to the lowest floor
_LIQUID_HEIGHTS: Final = (0.7, 4.0)  # tiles
_WITH_ART: Final = {SOLID, ONE_WAY, SPIKES, LADDER, SPRING}
# A new kind of terrain is a wash of colour until it is given art here.
_WITHOUT_ART: Final = {it.symbol for it in MATERIALS.values()} - _WITH_ART
_WASH: Final[Colour] = (70, 150, 255, 130)
_WALL: Final[Colour] = (96, 100, 140, 255)  # dark and cold, so as not to pass for ground
_DEEP: Final[Colour] = (150, 134, 150, 255)  # multiplies earth that is far from the air


def _end_of(box: Box, way: Way, length: float) -> Box:
    """The last `length` tiles of a box, in the direction `way`."""
    left, bottom, right, top = box
    return (
        max(left, right - length) if way[0] > 0 else left,
        max(bottom, top - length) if way[1] > 0 else bottom,
        min(right, left + length) if way[0] < 0 else right,
        min(top, bottom + length) if way[1] < 0 else top,
    )


def _chunks(box: Box) -> Iterator[tuple[int, int]]:
    left, bottom, right, top = (math.floor(side / _CHUNK) for side in box)
    return ((x, y) for x in range(left, right + 1) for y in range(bottom, top + 1))


class GroundArt:
    """Built a chunk at a time as it comes into view, so a level's size costs nothing to draw."""

    def __init__(self, level: Level, theme: Theme, whole: Level | None = None) -> None:
        """If `level` is part of a level, `whole` is all of it, and decides how spikes point."""
        self._level, self._theme, self._whole = level, theme, whole or level
        self._whole_rows = self._whole.tiles[::-1]
        self._grid = TileGrid(level)
        self._tint = from_hex(theme.ground_tint)
        self._region = lru_cache(maxsize=2)(self._join)  # one for scenery, and one for ground
        self._shade = lru_cache(maxsize=4 * _CHUNK**2)(self._corner_shade)
        self._chunk, self._polygon = cache(self._build_chunk), cache(self._build_polygon)
        self._polygons_in: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for index, polygon in enumerate(level.polygons):
            for chunk in _chunks(self._inside(bounds(polygon.points))):
                self._polygons_in[chunk].append(index)
        self._kept_clear: set[tuple[int, int]] = set()  # cells where scenery would hide a thing
        for thing in level.things:
            x, y = thing.at if isinstance(thing, Post) else thing.bounds()[:2]
            beside = (-1, 0, 1) if thing.kind in ("goal", "checkpoint", "sign") else (0,)
            self._kept_clear.update((int(x) + dx, round(y)) for dx in beside)

    def draw_scenery(self, camera: Camera) -> None:
        """The back walls and the plants, which go behind the liquid."""
        left, bottom, right, top = camera.around(1)
        tiles, _ = self._region(*_chunks(self._inside((left - 2, bottom - 4, right + 2, top))))
        tiles.wall.draw()
        tiles.scenery.draw(keep=True)

    @cached_property
    def _liquid_height(self) -> float:
        """The liquid lies just below the lowest floor, so that the camera shows it."""
        floors = floor_heights(self._level.tiles, slice(None))
        lowest = 0 if self._level.polygons else next(floors, 0)
        return clamp(lowest - _FREEBOARD, *_LIQUID_HEIGHTS)

    def draw_liquid(self, camera: Camera, seconds: float) -> None:
        if self._theme.liquid is None:
            return
        left, bottom, right, _ = camera.box
        left, right = max(left, 0), min(right, self._level.width)
        colour, flow = from_hex(self._theme.liquid), seconds * 0.25
        liquid = Mesh(tiling("drawn:waves"))
        surface, low = self._liquid_height, min(bottom, 0)
        part = (left / 1.5 + flow, (surface - low) / 0.75, right / 1.5 + flow, 0)
        liquid.box((left, low, right, surface), part, colour)
        liquid.draw()

    def draw(self, camera: Camera) -> None:
        tiles, polygons = self._region(*_chunks(self._inside(camera.around(1))))
        polygons.draw()
        tiles.draw()

    def _join(self, *chunks: tuple[int, int]) -> tuple[Patch, Patch]:
        """The tiles of some chunks, and their polygons. Each layer of either is one draw call."""
        indices = sorted({i for chunk in chunks for i in self._polygons_in.get(chunk, ())})
        tiles, polygons = map(self._chunk, chunks), map(self._polygon, indices)
        return Patch(self._theme, tiles), Patch(self._theme, polygons)

    def _texel(self, x: float, y: float) -> Point:
        """Where a point is in the ground's picture."""
        picture, across = pictures.image(self._theme.ground), self._theme.ground_size
        return x / across, -y / across * picture.width / picture.height

    def _inside(self, box: Box) -> Box:
        """The part of a box in which there is anything to draw. Polygons may rise over the top."""
        limits = 0, 0, self._level.width, self._level.height + 4 * _CHUNK
        return *nearest_in(limits, box[:2]), *nearest_in(limits, box[2:])

    def _build_polygon(self, index: int) -> Patch:
        patch, polygon = Patch(self._theme), self._level.polygons[index]
        if polygon.kind in ("ladder", "spring"):
            box = bounds(polygon.points)
            for cell in fixtures.cells(box, self._inside(box)):
                patch.add_fixture(cell, polygon.kind == "ladder")
        elif MATERIALS[polygon.kind].symbol in _WITHOUT_ART:
            for part in convex_parts(polygon.points):
                patch.trim.polygon(part, _WASH)
        else:
            self._add_polygon(patch, polygon)
        return patch

    def _add_polygon(self, patch: Patch, polygon: Polygon) -> None:
        """Earth, or a faint shape with planks or spikes along its top."""
        points = polygon.points
        paint = self._tint if polygon.kind == "solid" else style.faded(self._tint, 0.3)
        for part in convex_parts(points):
            patch.fill.fan([(x, y, *self._texel(x, y), paint) for x, y in part])
        if polygon.kind == "solid":
            for edge in edges(points):
                patch.add_rim(edge)
        if polygon.kind == "spikes" and (way := pointing(self._terrain, points)) != UPWARDS:
            patch.add_spikes(_end_of(bounds(points), way, 1), way)
            return
        floor = bounds(points)[1]
        for start, end in upper_edges(points):
            if polygon.kind == "one_way":
                hang(patch.planks, (start, end), PLANK_DEPTH)
            elif polygon.kind == "spikes":
                hang(patch.spikes, (start, end), _SPIKE_LENGTH)
            elif abs(end[1] - start[1]) <= _STEEPEST_TURF * abs(end[0] - start[0]):
                patch.add_turf((start, end), floor)

    def _build_chunk(self, chunk: tuple[int, int]) -> Patch:
        patch, left, bottom = Patch(self._theme), chunk[0] * _CHUNK, chunk[1] * _CHUNK
        for y, row in enumerate(self._grid.rows[bottom : bottom + _CHUNK], bottom):
            for x, symbol in enumerate(row[left : left + _CHUNK], left):
                self._add_cell(patch, symbol, x, y)
        return patch

    def _add_cell(self, patch: Patch, symbol: str, x: int, y: int) -> None:
        if symbol != SOLID and self._has_back_wall(x, y):
            paint = style.tinted(self._tint, _WALL)
            part = (*self._texel(x, y), *self._texel(x + 1, y + 1))
            patch.wall.box((x, y, x + 1, y + 1), part, paint)
        if symbol == ONE_WAY:
            hang(patch.planks, ((x, y + 1), (x + 1, y + 1)), PLANK_DEPTH)
        elif symbol == SPIKES or symbol in AIMED:
            way = cell_pointing(self._whole_rows, x, y)
            # A `^` that hangs still hurts in its lower half, so its spikes must reach that far.
            length = 1 if symbol == SPIKES and way != UPWARDS else _SPIKE_LENGTH
            patch.add_spikes(_end_of((x, y, x + 1, y + 1), (-way[0], -way[1]), length), way)
        elif symbol in (LADDER, SPRING):
            patch.add_fixture((x, y, x + 1, y + 1), symbol == LADDER)
        elif symbol in EARTH:
            self._add_earth(patch, symbol, x, y)
        elif symbol in _WITHOUT_ART:
            patch.trim.rect((x, y, x + 1, y + 1), _WASH)

    def _add_earth(self, patch: Patch, symbol: str, x: int, y: int) -> None:
        top_left, top_right = (x, y + (symbol != SLOPE_UP)), (x + 1, y + (symbol != SLOPE_DOWN))
        open_left = symbol != SLOPE_UP and self._grid.cell(x - 1, y) not in (SOLID, SLOPE_UP)
        open_right = symbol != SLOPE_DOWN and self._grid.cell(x + 1, y) not in (SOLID, SLOPE_DOWN)
        open_below = self._grid.cell(x, y - 1) != SOLID and y > 0
        left: list[Point] = [(x, y)]
        right: list[Point] = [(x + 1, y)]
        if open_below and open_left and self._theme.rim:
            left = arc_points(x + _CORNER, y + _CORNER, _CORNER, 225, 90, step=30)
        if open_below and open_right and self._theme.rim:
            right = arc_points(x + 1 - _CORNER, y + _CORNER, _CORNER, 315, 90, step=30)
        outline = [top_left, *left, *right, top_right]
        patch.fill.fan(
            [
                (px, py, *self._texel(px, py), self._shade(round(px), round(py)))
                for px, py in outline
            ]
        )
        has_turf = symbol != SOLID or self._grid.cell(x, y + 1) not in (*EARTH, SPRING)
        rim_top = y + 1 - RIM * has_turf  # so that its end is under the turf
        sides = ((open_left, [(x, rim_top), *left]), (open_right, [*right, (x + 1, rim_top)]))
        for is_open, side in (*sides, (open_below, [left[-1], right[0]])):
            if is_open:
                patch.add_rim(side)
        if has_turf:
            patch.add_turf((top_left, top_right), y if open_below else y - 1)
            for is_open, corner in ((open_left, top_left), (open_right, top_right)):
                if is_open:
                    patch.add_lip(*corner)
            if symbol == SOLID:
                self._plant(patch, x, y + 1)

    def _plant(self, patch: Patch, x: int, y: int) -> None:
        """Perhaps add scenery here. The place alone decides, so edits elsewhere move none."""
        random = Random(x * 7919 + y * 104729)
        for scenery in self._theme.scenery if (x, y) not in self._kept_clear else ():
            height = scenery.height * random.uniform(0.8, 1.15)
            if random.random() < scenery.chance and self._has_room(x, y, height):
                picture, across = (
                    pictures.texture(scenery.image, trimmed=True),
                    random.uniform(0.4, 0.6),
                )
                patch.scenery.stand(picture, x + across, y - 0.03, height, from_hex(scenery.tint))
                return

    def _has_room(self, x: int, y: int, height: float) -> bool:
        if height > 1 and self._has_back_wall(x, y):
            return False
        columns = (x - 1, x, x + 1) if height > 0.6 else (x,)
        return all(
            self._grid.cell(column, y - 1) == SOLID
            and all(self._grid.cell(column, y + up) == EMPTY for up in range(math.ceil(height)))
            for column in columns
        )

    @cached_property
    def _terrain(self) -> Terrain:
        return build_terrain(self._whole)

    def _has_back_wall(self, x: int, y: int) -> bool:
        return self._theme.back_walls and self._grid.is_under_roof(x, y)

    def _corner_shade(self, column: int, row: int) -> Colour:
        """The colour at a corner of a cell, which darkens with depth."""
        depth = self._grid.depth_at(column, row)
        return style.tinted(self._tint, style.mixed(style.WHITE, _DEEP, depth))
