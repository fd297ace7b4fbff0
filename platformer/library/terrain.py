"""Terrain from a game's own things, each of which can later be taken away."""

import copy
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Final, NamedTuple

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.maps.building.terrain import MAX_SHAPES
from platformer.content.maps.document import Cell
from platformer.content.maps.shapes import DECIMALS, Outline, as_box, tidy
from platformer.library.arguments import PixelGrid, box_of, numbers, outline_of
from platformer.library.saves import HostState
from platformer.physics.geometry import bounds, corners, merge_runs
from platformer.physics.pieces import MATERIALS, Kind
from platformer.units import Box, Point
from platformer.world.commands import Cells, ChangeTerrain
from platformer.world.level import EMPTY, SOLID, Level, Polygon

MARGIN: Final = 8  # tiles of open air round the things, when no area is given
_NEARLY: Final = 0.1  # tiles by which a sprite's hit box may miss the cell that it fills
_EMPTY, _SOLID = ord(EMPTY), ord(SOLID)


class _Shapes(NamedTuple):
    """What one thing became."""

    thing: object  # held, so that its id is not given to another
    cells: list[Cells]
    polygons: list[Polygon]


def area_of(
    given: object, points: Sequence[Point], tile_size: float, y_down: bool
) -> tuple[PixelGrid, Point]:
    """The grid for a level that holds these pixels, and that level's size in tiles."""
    if given is None:
        left, low, right, high = _around(bounds(points), tile_size, y_down)
    else:
        wanted = "(left, bottom, right, top)"
        left, low, right, high = box_of("area", given) or numbers("area", given, 4, wanted)
        low, high = sorted((low, high)) if y_down else (low, high)
        if right <= left or high <= low:
            raise BadInput(Problem("from_sprites", f"area must be {wanted}"))
    grid = PixelGrid(tile_size, (left, high if y_down else low), y_down)
    width, height = (right - left) / tile_size, (high - low) / tile_size
    far = max(abs(side) for corner in corners(bounds(points)) for side in grid.tiles(*corner))
    if width * height > limits.GRID_CELLS or max(far, width, height) > limits.COORDINATE:
        cause = f"the terrain is over {limits.GRID_CELLS:,} tiles in area: is tile_size too small?"
        raise BadInput(Problem("from_sprites", cause))
    return grid, (width, height)


def _around(box: Box, tile_size: float, y_down: bool) -> Box:
    """In whole tiles, so that sprites on a grid become cells. The floor is never above y = 0."""
    if max(map(abs, box)) > limits.COORDINATE * tile_size * 1e6:
        return box  # which is refused
    left, low = (math.floor(side / tile_size) for side in box[:2])
    right, high = (math.ceil(side / tile_size) for side in box[2:])
    low, high = (low - MARGIN, high) if y_down else (min(0, low), high + MARGIN)
    return (
        (left - MARGIN) * tile_size,
        low * tile_size,
        (right + MARGIN) * tile_size,
        high * tile_size,
    )


class HostTerrain:
    """Solid boxes on the grid become cells, which are much cheaper. All else stays a polygon."""

    def __init__(self, host: HostState, level: Level) -> None:
        self._grid, self._overlaps = host.grid, host.overlaps
        self._rows = [bytearray(row, "ascii") for row in reversed(level.tiles)]
        self._added: dict[int, tuple[_Shapes, ...]] = {}  # by the id of the thing
        self._inherited = list(level.polygons)  # from a file or a save, so with no things
        self._has_past = bool(level.polygons) or any(row.strip(EMPTY) for row in level.tiles)

    def copy(self, host: HostState) -> "HostTerrain":
        """For a copy of the world, from which the same things can be taken away."""
        twin = copy.copy(self)
        twin._overlaps, twin._inherited = host.overlaps, self._inherited.copy()
        twin._rows = [row.copy() for row in self._rows]
        twin._added = self._added.copy()
        return twin

    def furnish(
        self, level: Level, things: Mapping[Kind, Iterable[tuple[object, list[Point]]]]
    ) -> Level:
        """An empty level with these things, each with its outline, there from the start."""
        polygons = [
            polygon
            for kind, group in things.items()
            for thing, outline in group
            for polygon in self._add(thing, outline, kind)[0]
        ]
        if len(polygons) > MAX_SHAPES:
            cause = f"the terrain has more than {MAX_SHAPES:,} shapes that are not whole tiles"
            raise BadInput(Problem("from_sprites", cause))
        tiles = tuple(row.decode("ascii") for row in reversed(self._rows))
        return level.model_copy(update={"tiles": tiles, "polygons": tuple(polygons)})

    def add(self, thing: object, kind: Kind) -> ChangeTerrain:
        outline = outline_of("thing", thing)
        for corner in outline:
            self._grid.position("add_terrain", corner)
        polygons, filled = self._add(thing, outline, kind)
        return ChangeTerrain(add=tuple(polygons), fill=_merged(filled))

    def _add(
        self, thing: object, outline: list[Point], kind: Kind
    ) -> tuple[list[Polygon], list[Cell]]:
        """Returns its polygons, and the cells that it is the first to fill."""
        shapes, filled = _Shapes(thing, [], []), []
        for part in self._parts(outline, kind):
            cells = self._cells_of(part) if kind == "solid" else None
            if cells:
                shapes.cells.append(cells)
                filled += self._paint(cells, _SOLID)
            else:
                shapes.polygons.append(Polygon(points=part, kind=kind))
        self._added[id(thing)] = *self._added.get(id(thing), ()), shapes
        return shapes.polygons, filled

    def remove(self, thing: object) -> ChangeTerrain:
        found = self._added.pop(id(thing), None) or self._inherited_like(thing)
        if not found:
            cause = "this is not in the terrain: pass the very object that was handed over, once"
            raise BadInput(Problem("remove_terrain", cause))
        cleared = [
            cell for it in found for cells in it.cells for cell in self._paint(cells, _EMPTY)
        ]
        polygons = [polygon for it in found for polygon in it.polygons]
        return ChangeTerrain(remove=tuple(polygons), clear=_merged(cleared))

    def _inherited_like(self, thing: object) -> list[_Shapes]:
        """Terrain that came from a map or a saved game is known only by where it is."""
        if not self._has_past:
            return []
        outline = outline_of("thing", thing)
        for kind in MATERIALS:
            parts = [Polygon(points=part, kind=kind) for part in self._parts(outline, kind)]
            if parts and all(part in self._inherited for part in parts):
                for part in parts:
                    self._inherited.remove(part)
                return [_Shapes(thing, [], parts)]
        box = bounds(self._grid.tiles(*corner) for corner in outline)
        left, bottom, right, top = map(round, box)
        cells = self._cells_of(corners((left, bottom, right, top)))
        if cells and math.dist(box, cells) <= 2 * _NEARLY and self._rows[bottom][left] == _SOLID:
            return [_Shapes(thing, [cells], [])]
        return []

    def _parts(self, pixels: list[Point], kind: Kind) -> list[Outline]:
        tiles = (self._grid.tiles(*corner) for corner in pixels)
        outline = tuple((round(x, DECIMALS), round(y, DECIMALS)) for x, y in tiles)
        if MATERIALS[kind].climbable or as_box(outline):  # a ladder's tiles must join up
            outline = corners(bounds(outline))
            if len(set(outline)) == len(outline):
                return [outline]
        try:
            return tidy(outline)
        except ValueError as error:
            raise BadInput(Problem("", str(error))) from None

    def _cells_of(self, outline: Outline) -> Cells | None:
        """If it is a box of whole cells, in the grid, that hold nothing of another kind."""
        box = as_box(outline)
        if box is None or any(side != round(side) for side in box):
            return None
        left, bottom, right, top = map(round, box)
        rows = self._rows[max(0, bottom) : max(0, top)]
        fits = min(left, bottom) >= 0 and len(rows) == top - bottom > 0 and right <= len(rows[0])
        plain = (EMPTY + SOLID).encode()
        if fits and not any(row[left:right].strip(plain) for row in rows):
            return left, bottom, right, top
        return None

    def _paint(self, cells: Cells, symbol: int) -> list[Cell]:
        """Returns the cells that change, which are not those that another thing fills too."""
        left, bottom, right, top = cells
        changed = []
        for y, x in product(range(bottom, top), range(left, right)):
            if symbol == _SOLID == self._rows[y][x]:
                self._overlaps[x, y] += 1
            elif self._overlaps.get((x, y)):
                self._overlaps[x, y] -= 1
            elif self._rows[y][x] != symbol:
                self._rows[y][x] = symbol
                changed.append((x, y))
        return changed


def _merged(cells: Sequence[Cell]) -> tuple[Cells, ...]:
    """Joined into boxes."""
    lowest = min((y for _, y in cells), default=0)
    rows: list[list[tuple[int, int]]] = [
        [] for _ in range(lowest, max((y + 1 for _, y in cells), default=0))
    ]
    for x, y in sorted(cells):
        runs = rows[y - lowest]
        start = runs.pop()[0] if runs and runs[-1][1] == x else x
        runs.append((start, x + 1))
    return tuple(
        (int(x0), int(y0) + lowest, int(x1), int(y1) + lowest)
        for x0, y0, x1, y1 in merge_runs(rows)
    )
