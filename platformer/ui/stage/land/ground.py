"""Terrain that stands still. Tiles and polygons are drawn alike: fill, rim, then turf on top."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Final

from PIL import Image, ImageFilter

from platformer.look.themes import Scenery, Theme
from platformer.physics.geometry import Edge, bounds, convex_parts, corners, edges, upper_edges
from platformer.physics.pieces import MATERIALS, SPIKE_HEIGHT
from platformer.physics.terrain import Terrain
from platformer.ui.draw import pictures, style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.pictures import tiling
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, from_hex
from platformer.ui.stage import fixtures
from platformer.ui.stage.tween import floor_heights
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

PLANK_DEPTH: Final = 0.375  # tiles, as are the next five
_CHUNK: Final = 16
_TURF_DEPTH: Final = 0.5
_SPIKE_LENGTH: Final = SPIKE_HEIGHT + 0.06  # the tips are too thin to hurt
_RIM: Final = 0.07
_CORNER: Final = 0.16
_STEEPEST_TURF: Final = 1.8  # rise over run
_FREEBOARD: Final = 1.4  # tiles from the liquid up to the lowest floor
# A new kind of terrain is a wash of colour until it is given art here.
_WITHOUT_ART: Final = {it.symbol for it in MATERIALS.values()} - {
    SOLID,
    ONE_WAY,
    SPIKES,
    LADDER,
    SPRING,
}
_WASH: Final[Colour] = (70, 150, 255, 130)
_LIQUID_HEIGHTS: Final = (0.7, 4.0)  # tiles
_WIDE_ROOF: Final = re.compile(f"{SOLID}[{SOLID}{ONE_WAY}]{{7,}}{SOLID}")  # it may have hatches
_WALL: Final[Colour] = (96, 100, 140, 255)  # dark and cold, so as not to pass for ground
_EARTH: Final = (SOLID, SLOPE_UP, SLOPE_DOWN)
_DEEP: Final[Colour] = (150, 134, 150, 255)  # multiplies earth that is far from the air


def hang(
    mesh: Mesh,
    edge: Edge,
    depth: float,
    colour: Colour = style.WHITE,
    floor: float = -math.inf,
    margin: float = 1 / 16,  # of the picture, which is empty on top
) -> None:
    """Hang a repeating strip straight down from an edge, so that strips meet at any angle."""
    (x0, y0), (x1, y1) = sorted(edge)
    repeats = max(1, round(math.dist(*edge) * 3)) / 3
    y0, y1 = y0 + depth * margin, y1 + depth * margin
    drop0, drop1 = min(depth, y0 - floor), min(depth, y1 - floor)
    mesh.fan(
        [
            (x0, y0, 0, 0, colour),
            (x0, y0 - drop0, 0, drop0 / depth, colour),
            (x1, y1 - drop1, repeats, drop1 / depth, colour),
            (x1, y1, repeats, 0, colour),
        ]
    )


class _Patch:
    """A part of the terrain, ready to draw."""

    def __init__(self, theme: Theme) -> None:
        self._rim = from_hex(theme.rim) if theme.rim else None
        self._turf = from_hex(theme.turf) if theme.turf and not theme.top else None
        self._top = pictures.image(theme.top) if theme.top else None
        self.fill = Mesh(tiling(theme.ground, repeats_down=True))
        self.wall = Mesh(tiling(theme.ground, repeats_down=True))
        self.trim = Shapes()
        self.turf = Mesh(tiling(theme.top or "drawn:turf"))
        self.planks = Mesh(tiling(theme.props.one_way))
        self.spikes = Mesh(tiling(theme.props.spikes))
        self._props, self._fixtures = theme.props, Shapes()
        self._pictures: dict[str, Mesh] = {}  # the theme's own, for ladders and springs
        self.scenery: list[tuple[Scenery, float, float, float]] = []  # with x, y and height

    def add_rim(self, points: Sequence[Point]) -> None:
        if self._rim:
            self.trim.path(points, self._rim, _RIM)

    def add_turf(self, edge: Edge, floor: float) -> None:
        """`floor` is where the earth beneath it ends."""
        if self._top:
            hang(self.turf, edge, self._top.height / self._top.width, floor=floor, margin=0)
        elif self._turf:
            hang(self.turf, edge, _TURF_DEPTH, self._turf, floor)

    def add_lip(self, x: float, y: float) -> None:
        """Round off turf that ends in the air."""
        if self._turf is None:
            return
        for grey, top, bottom in ((190, 0.2, 0.37), (255, 0, 0.2), (236, 0.07, 0.33)):
            colour = style.tinted(self._turf, (grey, grey, grey, 255))
            self.trim.rounded((x - 0.09, y - bottom, x + 0.09, y - top), 0.09, colour)

    def add_fixture(self, cell: Box, is_ladder: bool) -> None:
        """One tile of a ladder, or else of a spring."""
        picture = self._props.ladder if is_ladder else self._props.spring
        if picture is None:
            (fixtures.add_ladder if is_ladder else fixtures.add_spring)(self._fixtures, cell)
            return
        if picture not in self._pictures:
            self._pictures[picture] = Mesh(tiling(picture))
        fixtures.add_picture(self._pictures[picture], cell)

    def add_spikes(self, box: Box, way: Way) -> None:
        """Fill a box with spikes that point one way."""
        outline = corners(box)
        first = ((0, 1), (-1, 0), (0, -1), (1, 0)).index(way)  # the corner where their base begins
        outline = (*outline[first:], *outline[:first])
        repeats = max(1, round(math.dist(outline[0], outline[1]) * 3)) / 3
        texels = corners((0, 1, repeats, 0))
        self.spikes.fan([(*at, *uv, style.WHITE) for at, uv in zip(outline, texels, strict=True)])

    def extend(self, other: "_Patch") -> None:
        for layer in ("fill", "wall", "trim", "turf", "planks", "spikes", "_fixtures"):
            getattr(self, layer).extend(getattr(other, layer))
        for picture, mesh in other._pictures.items():
            self._pictures.setdefault(picture, Mesh(tiling(picture))).extend(mesh)
        self.scenery += other.scenery

    def draw(self) -> None:
        """Draw all but the back wall and the scenery, which go behind the liquid."""
        self.fill.draw()
        self.trim.draw(keep=True)
        for mesh in (self.turf, self.planks, self.spikes):
            mesh.draw()
        self._fixtures.draw(keep=True)
        for mesh in self._pictures.values():
            mesh.draw()


class _Region:
    """The patches of some chunks, joined so that each layer of them all is one draw call."""

    def __init__(self, theme: Theme, chunks: list[_Patch], polygons: list[_Patch]) -> None:
        self.tiles, self.polygons = _Patch(theme), _Patch(theme)
        for whole, parts in (self.tiles, chunks), (self.polygons, polygons):
            for part in parts:
                whole.extend(part)
        self.scenery = pictures.Sprites()
        for scenery, x, y, height in self.tiles.scenery:
            picture = pictures.texture(scenery.image, trimmed=True)
            self.scenery.stand(picture, x, y - 0.03, height, from_hex(scenery.tint))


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
        self._rows = level.tiles[::-1]
        self._tint = from_hex(theme.ground_tint)
        self._region = lru_cache(maxsize=2)(self._join)  # one for scenery, and one for ground
        self._shade = lru_cache(maxsize=4 * _CHUNK**2)(self._corner_shade)
        self._tiles: dict[tuple[int, int], _Patch] = {}
        self._polygons: dict[int, _Patch] = {}
        self._polygons_in: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for index, polygon in enumerate(level.polygons):
            for chunk in _chunks(self._inside(bounds(polygon.points))):
                self._polygons_in[chunk].append(index)
        self._kept_clear: set[tuple[int, int]] = set()  # cells where scenery would hide a thing
        for thing in level.things:
            x, y = thing.at if isinstance(thing, Post) else thing.bounds()[:2]
            beside = (-1, 0, 1) if thing.kind in ("goal", "checkpoint", "sign") else (0,)
            self._kept_clear.update((int(x) + dx, round(y)) for dx in beside)

    @cached_property
    def has_thin_floor(self) -> bool:
        """Whether characters stand very near the bottom of the level."""
        low = zip(self._rows[:2], self._rows[1:3], strict=False)
        tops = (pair for row, above in low for pair in zip(row, above, strict=False))
        return (SOLID, EMPTY) in tops or any(spawn.at[1] < 2.5 for spawn in self._level.spawns)

    def draw_scenery(self, camera: Camera) -> None:
        left, bottom, right, top = camera.around(1)
        region = self._region(*_chunks(self._inside((left - 2, bottom - 4, right + 2, top))))
        region.tiles.wall.draw()
        region.scenery.draw(keep=True)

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
        liquid.box((left, low, right, surface), part, colour, colour)
        liquid.draw()

    def draw(self, camera: Camera) -> None:
        region = self._region(*_chunks(self._inside(camera.around(1))))
        region.polygons.draw()
        region.tiles.draw()

    def _join(self, *chunks: tuple[int, int]) -> _Region:
        indices = sorted({i for chunk in chunks for i in self._polygons_in.get(chunk, ())})
        return _Region(self._theme, [*map(self._chunk, chunks)], [*map(self._polygon, indices)])

    def _texel(self, x: float, y: float) -> Point:
        """Where a point is in the ground's picture."""
        picture, across = pictures.image(self._theme.ground), self._theme.ground_size
        return x / across, -y / across * picture.width / picture.height

    def _inside(self, box: Box) -> Box:
        width, height = self._level.width, self._level.height + 4 * _CHUNK
        left, bottom, right, top = box
        return (
            clamp(left, 0, width),
            clamp(bottom, 0, height),
            clamp(right, 0, width),
            clamp(top, 0, height),
        )

    def _polygon(self, index: int) -> _Patch:
        if index not in self._polygons:
            self._polygons[index] = _Patch(self._theme)
            self._add_polygon(self._polygons[index], self._level.polygons[index])
        return self._polygons[index]

    def _add_polygon(self, patch: _Patch, polygon: Polygon) -> None:
        points = polygon.points
        if polygon.kind in ("ladder", "spring"):
            for cell in fixtures.cells(bounds(points), self._inside(bounds(points))):
                patch.add_fixture(cell, polygon.kind == "ladder")
            return
        if MATERIALS[polygon.kind].symbol in _WITHOUT_ART:
            for part in convex_parts(points):
                patch.trim.polygon(part, _WASH)
            return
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

    def _cell(self, x: int, y: int) -> str:
        """Beyond the sides and the bottom, the level is taken to go on as it ends."""
        if y >= len(self._rows) or not self._rows:
            return EMPTY
        row = self._rows[max(y, 0)]
        x = int(clamp(x, 0, self._level.width - 1))
        return row[x] if x < len(row) else EMPTY

    def _chunk(self, chunk: tuple[int, int]) -> _Patch:
        if chunk not in self._tiles:
            self._tiles[chunk] = patch = _Patch(self._theme)
            left, bottom = chunk[0] * _CHUNK, chunk[1] * _CHUNK
            for y, row in enumerate(self._rows[bottom : bottom + _CHUNK], bottom):
                for x, symbol in enumerate(row[left : left + _CHUNK], left):
                    self._add_cell(patch, symbol, x, y)
        return self._tiles[chunk]

    def _add_cell(self, patch: _Patch, symbol: str, x: int, y: int) -> None:
        if symbol != SOLID and y < self._roofs.get(x, 0):
            paint = style.tinted(self._tint, _WALL)
            part = (*self._texel(x, y), *self._texel(x + 1, y + 1))
            patch.wall.box((x, y, x + 1, y + 1), part, paint, paint)
        if symbol == ONE_WAY:
            hang(patch.planks, ((x, y + 1), (x + 1, y + 1)), PLANK_DEPTH)
        elif symbol == SPIKES or symbol in AIMED:
            way = cell_pointing(self._whole_rows, x, y)
            # A `^` that hangs still hurts in its lower half, so its spikes must reach that far.
            length = 1 if symbol == SPIKES and way != UPWARDS else _SPIKE_LENGTH
            patch.add_spikes(_end_of((x, y, x + 1, y + 1), (-way[0], -way[1]), length), way)
        elif symbol in (LADDER, SPRING):
            patch.add_fixture((x, y, x + 1, y + 1), symbol == LADDER)
        elif symbol in _EARTH:
            self._add_earth(patch, symbol, x, y)
        elif symbol in _WITHOUT_ART:
            patch.trim.rect((x, y, x + 1, y + 1), _WASH)

    def _add_earth(self, patch: _Patch, symbol: str, x: int, y: int) -> None:
        top_left, top_right = (x, y + (symbol != SLOPE_UP)), (x + 1, y + (symbol != SLOPE_DOWN))
        open_left = symbol != SLOPE_UP and self._cell(x - 1, y) not in (SOLID, SLOPE_UP)
        open_right = symbol != SLOPE_DOWN and self._cell(x + 1, y) not in (SOLID, SLOPE_DOWN)
        open_below = self._cell(x, y - 1) != SOLID and y > 0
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
        has_turf = symbol != SOLID or self._cell(x, y + 1) not in (*_EARTH, SPRING)
        rim_top = y + 1 - _RIM * has_turf  # so that its end is under the turf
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

    def _plant(self, patch: _Patch, x: int, y: int) -> None:
        """Perhaps add scenery here. The place alone decides, so edits elsewhere move none."""
        random = Random(x * 7919 + y * 104729)
        for scenery in self._theme.scenery if (x, y) not in self._kept_clear else ():
            height = scenery.height * random.uniform(0.8, 1.15)
            if random.random() < scenery.chance and self._has_room(x, y, height):
                patch.scenery.append((scenery, x + random.uniform(0.4, 0.6), y, height))
                return

    def _has_room(self, x: int, y: int, height: float) -> bool:
        if height > 1 and y < self._roofs.get(x, 0):
            return False
        columns = (x - 1, x, x + 1) if height > 0.6 else (x,)
        return all(
            self._cell(column, y - 1) == SOLID
            and all(self._cell(column, y + up) == EMPTY for up in range(math.ceil(height)))
            for column in columns
        )

    @cached_property
    def _terrain(self) -> Terrain:
        return build_terrain(self._whole)

    @cached_property
    def _roofs(self) -> dict[int, int]:
        """The row of each column's highest wide roof. The level's top row does not count."""
        rows = self._rows[:-1] if self._theme.back_walls else ()
        runs = ((run, y) for y, row in enumerate(rows) for run in _WIDE_ROOF.finditer(row))
        return {x: y for run, y in runs for x in range(*run.span())}

    @cached_property
    def _buried(self) -> Image.Image:
        """How much of each cell's surroundings is earth, from 0 to 255, with air on top."""
        width = max(map(len, self._rows))
        cells = "".join(row.ljust(width) for row in (*self._rows, "")).encode("ascii")
        mask = Image.frombytes("L", (width, len(self._rows) + 1), cells)
        earth = mask.point(lambda symbol: 255 * (chr(symbol) in _EARTH))
        return earth.filter(ImageFilter.GaussianBlur(1.8))

    def _corner_shade(self, column: int, row: int) -> Colour:
        """The colour at a corner of a cell, which darkens with depth."""
        width = self._buried.width
        around = (max(column - 1, 0), max(row - 1, 0), min(column + 1, width), row + 1)
        cells = self._buried.crop(around).tobytes()
        depth = clamp((sum(cells) / len(cells) - 140) / 115, 0, 1)
        return style.tinted(self._tint, style.mixed(style.WHITE, _DEEP, depth))
