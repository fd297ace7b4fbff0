"""Whether solid tiles shut a body off from its goal, so that no search of the buttons can help."""

import heapq
import math
from typing import Final

from platformer.navigation.improvising.distance_field import Tile
from platformer.physics.straight_rays import as_slabs
from platformer.physics.terrain import FIXED_SOLIDS, Terrain
from platformer.units import Box, Point

_MOST_TILES: Final = 3_000  # a larger space is taken to be open
_TILES_A_STEP: Final = 40
_PATCH: Final = 8  # tiles a side, in which solid ones are looked up together
_PATCH_WORK: Final = 12
_ABOVE_FEET: Final = 0.05  # tiles


def _tile_of(feet: Point) -> Tile:
    return math.floor(feet[0]), math.floor(feet[1] + _ABOVE_FEET)


class Enclosure:
    """A flood from the body towards the goal, which only wholly solid tiles stop.

    So it passes wherever any body could, and through some gaps that none could.
    """

    def __init__(self, terrain: Terrain, start: Point, goal: Point) -> None:
        self._terrain, self._goal = terrain, _tile_of(goal)
        self._queue: list[tuple[int, Tile]] = [(0, _tile_of(start))]
        self._inside: set[Tile] = {_tile_of(start)}
        self._solid: set[Tile] = set()
        self._patches: set[Tile] = set()
        self.version = terrain.version
        self.is_open = False

    @property
    def is_known(self) -> bool:
        return self.is_open or not self._queue

    @property
    def box(self) -> Box:
        """Round the space and its walls."""
        xs, ys = [x for x, _ in self._patches], [y for _, y in self._patches]
        return min(xs) * _PATCH, min(ys) * _PATCH, (max(xs) + 1) * _PATCH, (max(ys) + 1) * _PATCH

    def parts(self, start: Point, goal: Point) -> bool:
        """Whether it is shut, with one point in it and the other not."""
        is_shut = not (self.is_open or self._queue)
        return is_shut and _tile_of(start) in self._inside and _tile_of(goal) not in self._inside

    def spread(self) -> int:
        """Flood a few more tiles. Returns the work done."""
        queue, inside, (goal_x, goal_y) = self._queue, self._inside, self._goal
        patches, top = len(self._patches), math.ceil(self._terrain.height)
        tiles = min(len(queue), _TILES_A_STEP)
        for _ in range(tiles):
            x, y = heapq.heappop(queue)[1]
            for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                # One row stands for all the sky, and one for all the pit.
                if tile not in inside and -1 <= tile[1] <= top and not self._is_solid(tile):
                    inside.add(tile)
                    heapq.heappush(queue, (abs(tile[0] - goal_x) + abs(tile[1] - goal_y), tile))
        self.is_open = self._goal in inside or len(inside) > _MOST_TILES or goal_y > top
        return 1 + tiles // 2 + _PATCH_WORK * (len(self._patches) - patches)

    def _is_solid(self, tile: Tile) -> bool:
        patch = tile[0] // _PATCH, tile[1] // _PATCH
        if patch not in self._patches:
            self._patches.add(patch)
            self._look_up(patch[0] * _PATCH, patch[1] * _PATCH)
        return tile in self._solid

    def _look_up(self, x: int, y: int) -> None:
        for piece in self._terrain.pieces_in((x, y, x + _PATCH, y + _PATCH), FIXED_SOLIDS):
            slabs = as_slabs([piece]) if piece.crumbles_after is None else None
            for left, bottom, right, top, _ in slabs or ():
                columns = range(math.ceil(max(left, x)), math.floor(min(right, x + _PATCH)))
                rows = range(math.ceil(max(bottom, y)), math.floor(min(top, y + _PATCH)))
                self._solid.update([(column, row) for column in columns for row in rows])
