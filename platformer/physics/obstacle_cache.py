"""The terrain as one build of body meets it."""

import heapq
import math
from typing import Final, NamedTuple

from platformer.physics.geometry import overlap
from platformer.physics.obstacles import SKIN, Build, Obstacle, embedded_in
from platformer.physics.pieces import Mover, Piece
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point

_CELL: Final = 2.0  # tiles
_MARGIN: Final = 1.25  # tiles; a tick at any usual speed stays within this of its cell
_POSES_KEPT: Final = 4096
_POSE_LIFE: Final = 120  # ticks of play, after which the poses worked out so far are dropped
_ESCAPES_TRIED: Final = 2000


class Nearby(NamedTuple):
    obstacles: tuple[Obstacle, ...]
    spikes: tuple[Obstacle, ...]
    movers: tuple[Mover, ...]  # those that ever come near


class ObstacleCache:
    """Grows pieces into obstacles as bodies come near them, and remembers them by cell."""

    def __init__(self, terrain: Terrain, build: Build, moving: bool = True) -> None:
        self.terrain = terrain
        self.build = build
        self._movers = [m for m in terrain.movers if moving and self._feels(m.kind)]
        self._cells: dict[tuple[float, float], Nearby] = {}
        self._obstacles: dict[Piece, Obstacle] = {}
        self._poses: dict[tuple[Mover, int], Obstacle] = {}
        self._poses_since = terrain.tick

    def _feels(self, kind: str) -> bool:
        return kind != "one_way" or not self.build.flying

    def around(self, x: float, y: float, reach: float = 0.0) -> Nearby:
        """Everything that feet within `reach` of a point might meet."""
        if reach > _MARGIN:
            return self.within((x - reach, y - reach, x + reach, y + reach))
        cell = (x // _CELL, y // _CELL)
        nearby = self._cells.get(cell)
        if nearby is None:
            left, bottom, size = cell[0] * _CELL, cell[1] * _CELL, _CELL + _MARGIN
            nearby = self.within((left - _MARGIN, bottom - _MARGIN, left + size, bottom + size))
            if y < self.terrain.height + 32:  # the sky has no end
                self._cells[cell] = nearby
        return nearby

    def within(self, feet: Box) -> Nearby:
        """Everything that feet inside a box might meet."""
        half = self.build.width / 2
        box = (feet[0] - half, feet[1], feet[2] + half, feet[3] + self.build.height)
        pieces = [piece for piece in self.terrain.pieces_in(box) if self._feels(piece.kind)]
        return Nearby(
            tuple(self.obstacle(piece) for piece in pieces if piece.kind != "spikes"),
            tuple(self.obstacle(piece) for piece in pieces if piece.kind == "spikes"),
            tuple(mover for mover in self._movers if overlap(mover.swept, box)),
        )

    def obstacle(self, piece: Piece) -> Obstacle:
        obstacle = self._obstacles.get(piece)
        if obstacle is None:
            obstacle = self._obstacles[piece] = Obstacle(piece, self.build)
        return obstacle

    def posed(self, mover: Mover, tick: int) -> Obstacle:
        """A moving platform as it stands at the end of a tick."""
        obstacle = self._poses.get((mover, tick))
        if obstacle is None:
            now = self.terrain.tick
            if len(self._poses) > _POSES_KEPT or now > self._poses_since + _POSE_LIFE:
                self._poses, self._poses_since = {}, now
            obstacle = self._poses[mover, tick] = Obstacle(mover.piece(tick), self.build, mover)
        return obstacle

    def passing(
        self, movers: tuple[Mover, ...], x: float, y: float, reach: float, tick: int
    ) -> tuple[Obstacle, ...]:
        """Those of the platforms that are within reach during a tick."""
        half_width, half_height = self.build.width / 2, self.build.height / 2
        close = []
        for mover in movers:
            centre_x, centre_y = mover.centre(tick)
            margin = reach + mover.stride
            if (
                abs(x - centre_x) < mover.extent[0] + half_width + margin
                and abs(y + half_height - centre_y) < mover.extent[1] + half_height + margin
            ):
                close.append(self.posed(mover, tick))
        return tuple(close)

    def obstacles_at(self, x: float, y: float, reach: float, tick: int) -> tuple[Obstacle, ...]:
        """Fixed and moving obstacles within reach."""
        fixed, _, movers = self.around(x, y, reach)
        return fixed + self.passing(movers, x, y, reach, tick)

    def nearest_free(self, x: float, y: float, tick: int) -> Point:
        """The nearest place where the body fits, or the point itself if none is found."""
        queue, seen = [(0.0, -y, x)], set()  # at equal distances the higher place wins
        for _ in range(_ESCAPES_TRIED):
            if not queue:
                break
            _, depth, at_x = heapq.heappop(queue)
            at_y = -depth
            obstacle = embedded_in(self.obstacles_at(at_x, at_y, 0, tick), at_x, at_y)
            if obstacle is None:
                return at_x, at_y
            for nx, ny, offset in obstacle.planes:
                out = offset + SKIN - nx * at_x - ny * at_y
                to_x, to_y = round(at_x + nx * out, 9), round(at_y + ny * out, 9)
                if to_y >= min(y, 0) and (to_x, to_y) not in seen:  # never out into the pit
                    seen.add((to_x, to_y))
                    heapq.heappush(queue, (math.hypot(to_x - x, to_y - y), -to_y, to_x))
        return x, y
