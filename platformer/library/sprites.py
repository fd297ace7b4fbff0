"""Terrain from a game's own sprites."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, Protocol

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.content.tiled.ground import Ground
from platformer.library.values import PixelGrid
from platformer.physics.geometry import bounds
from platformer.physics.pieces import Kind
from platformer.units import Box, Point
from platformer.world.level import Level, Spawn

MARGIN: Final = 8  # tiles of open air round the sprites, when no area is given


class HitBox(Protocol):
    def get_adjusted_points(self) -> Sequence[Sequence[float]]: ...


class Sprite(Protocol):
    """All that is asked of an arcade sprite."""

    @property
    def hit_box(self) -> HitBox: ...


Shapes = Iterable[Sprite | Sequence[Point]]  # each a sprite, or the corners of a polygon


def level_of_sprites(
    shapes: Mapping[Kind, Shapes], player: Spawn, tile_size: float, area: Box | None
) -> tuple[Level, PixelGrid]:
    """`player` is placed in pixels here, and in tiles in the level."""
    outlines = [(_points(shape), kind) for kind, group in shapes.items() for shape in group]
    if not outlines:
        raise BadInput(Problem("from_sprites", "there is no terrain: the sprite lists are empty"))
    points = [player.at, *(point for outline, _ in outlines for point in outline)]
    if not all(
        math.isfinite(number) for number in (*(area or ()), *(n for p in points for n in p))
    ):
        raise BadInput(Problem("from_sprites", "every coordinate must be a finite number"))
    area = area or _around(bounds(points), tile_size)
    grid = PixelGrid(tile_size, area[:2])
    width, height = grid.tiles(*area[2:])
    far = max(abs(number) for point in points for number in grid.tiles(*point))
    if min(width, height) <= 0:
        raise BadInput(Problem("from_sprites", "area must be (left, bottom, right, top)"))
    if width * height > limits.GRID_CELLS or max(far, width, height) > limits.COORDINATE:
        cause = f"the terrain is over {limits.GRID_CELLS:,} tiles in area: is tile_size too small?"
        raise BadInput(Problem("from_sprites", cause))

    ground = Ground(math.floor(width), math.floor(height))
    for outline, kind in outlines:
        try:
            ground.add([tuple(grid.tiles(*point) for point in outline)], kind)
        except ValueError as error:
            raise BadInput(Problem("from_sprites", str(error))) from None
    level = Level(
        width=width,
        height=height,
        tiles=ground.tiles(),
        polygons=ground.polygons(),
        player=player.model_copy(update={"at": grid.tiles(*player.at)}),
    )
    return level, grid


def _points(shape: Sprite | Sequence[Point]) -> list[Point]:
    points = shape if isinstance(shape, Sequence) else shape.hit_box.get_adjusted_points()
    return [(point[0], point[1]) for point in points]


def _around(box: Box, tile_size: float) -> Box:
    """In whole tiles, so that sprites on a grid become tiles. The floor is never above y = 0."""
    left, bottom, right, top = (side / tile_size for side in box)
    return (
        (math.floor(left) - MARGIN) * tile_size,
        min(0, math.floor(bottom)) * tile_size,
        (math.ceil(right) + MARGIN) * tile_size,
        (math.ceil(top) + MARGIN) * tile_size,
    )
