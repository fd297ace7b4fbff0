"""How far each tile is from somewhere worth getting to, going round rock."""

import heapq
import math
from collections.abc import Iterable
from typing import Final

from platformer.navigation.planning import Thinking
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
    def __init__(self) -> None:
        self._distances: dict[Tile, float] = {}
        self._beyond = 0.0  # the distance of any tile that the flood did not get to

    def distance(self, tile: Tile) -> float:
        return self._distances.get(tile, self._beyond)

    def flood(
        self, obstacles: ObstacleCache, ends: Iterable[tuple[float, Tile]], box: Box, limit: float
    ) -> Thinking[None]:
        """Spread out from some tiles, each with a distance of its own, within a box."""
        queue = sorted(ends)
        distances = self._distances
        left, bottom, right, top = [math.floor(side) for side in box]
        while queue and len(distances) < _MOST_TILES:
            distance, tile = heapq.heappop(queue)
            if tile in distances:
                continue
            distances[tile] = self._beyond = distance
            if distance > limit:
                break
            toll = 0.0 if _fits(obstacles, tile) else _ROCK
            for dx, dy, cost in _STEPS:
                x, y = before = tile[0] + dx, tile[1] + dy
                if before not in distances and left <= x <= right and bottom <= y <= top:
                    heapq.heappush(queue, (distance + cost + toll, before))
            yield 3
        self._beyond += _ROCK


def _fits(obstacles: ObstacleCache, tile: Tile) -> bool:
    x, y = tile
    near = obstacles.around(x + 0.5, y + 0.5).obstacles
    return not near or any(embedded_in(near, x + dx, y + dy) is None for dx, dy in _SAMPLES)
