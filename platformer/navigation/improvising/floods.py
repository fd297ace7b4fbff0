"""Floods over tiles, which tell the improviser where to make for and when not to try."""

import heapq
import math
from collections.abc import Iterable
from typing import Final

from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import embedded_in
from platformer.physics.slabs import as_slabs
from platformer.physics.terrain import FIXED_SOLIDS, Terrain
from platformer.units import Box, Point

Tile = tuple[int, int]

_ROCK: Final = 6.0  # the cost of a tile in which the body does not seem to fit
# Each step backwards from the end, and its cost: falling is cheap.
_STEPS: Final[tuple[tuple[int, int, float], ...]] = (
    (1, 0, 1.0),
    (-1, 0, 1.0),
    (0, -1, 1.5),
    (0, 1, 0.5),
)
# Where in a tile the feet are tried.
_SAMPLES: Final[tuple[tuple[float, float], ...]] = (
    (0.5, 0.02),
    (0.02, 0.02),
    (0.98, 0.02),
    (0.5, 0.6),
)
_MOST_TILES: Final = 12_000
_LARGEST_ENCLOSURE: Final = 3_000  # tiles; a larger space is taken to be open
_TILES_A_STEP: Final = 40
_PATCH: Final = 8  # tiles a side, in which solid ones are looked up together
_PATCH_WORK: Final = 12
_ABOVE_FEET: Final = 0.05  # tiles


class DistanceField:
    """How far each tile in a box is from somewhere worth getting to, going round rock.

    It spreads out from the `ends`, each of which has a distance of its own to begin with.
    """

    def __init__(
        self, obstacles: ObstacleCache, ends: Iterable[tuple[float, Tile]], box: Box, limit: float
    ) -> None:
        self._obstacles, self._limit = obstacles, limit
        self._box = [math.floor(side) for side in box]
        self._queue = sorted(ends)
        self._distances: dict[Tile, float] = {}
        self._furthest = 0.0

    @property
    def is_complete(self) -> bool:
        return not self._queue

    def distance(self, tile: Tile) -> float:
        return self._distances.get(tile, self._furthest + _ROCK)

    def spread(self) -> int:
        """Take in one more tile. Returns the work done."""
        queue, distances = self._queue, self._distances
        distance, tile = heapq.heappop(queue)
        distances[tile] = self._furthest = distance
        if distance > self._limit or len(distances) == _MOST_TILES:
            queue.clear()
            return 1
        left, bottom, right, top = self._box
        toll = 0.0 if fits(self._obstacles, tile) else _ROCK
        for dx, dy, cost in _STEPS:
            x, y = before = tile[0] + dx, tile[1] + dy
            if before not in distances and left <= x <= right and bottom <= y <= top:
                heapq.heappush(queue, (distance + cost + toll, before))
        while queue and queue[0][1] in distances:
            heapq.heappop(queue)
        return 3


def fits(obstacles: ObstacleCache, tile: Tile) -> bool:
    """Whether the body has room with its feet somewhere in a tile."""
    x, y = tile
    near = obstacles.around(x + 0.5, y + 0.5).obstacles
    return not near or any(embedded_in(near, x + dx, y + dy) is None for dx, dy in _SAMPLES)


def _tile_of(feet: Point) -> Tile:
    return math.floor(feet[0]), math.floor(feet[1] + _ABOVE_FEET)


class Enclosure:
    """Whether solid tiles shut a body off from its goal, so that improvising cannot help.

    It is a flood from the body towards the goal, which only wholly solid tiles stop. So it passes
    wherever any body could, and through some gaps that none could.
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
        self.is_open = self._goal in inside or len(inside) > _LARGEST_ENCLOSURE or goal_y > top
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
