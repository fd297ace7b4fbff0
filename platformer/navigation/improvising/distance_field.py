"""How far each tile is from somewhere worth getting to, going round rock."""

import heapq
import math
from collections.abc import Iterable
from typing import Final

from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import embedded_in
from platformer.units import Box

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


class DistanceField:
    """It spreads out from some tiles, each with a distance of its own, within a box."""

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
