"""The terrain as one build of body meets it."""

import heapq
import math
from dataclasses import dataclass
from typing import Final

from platformer.physics.geometry import around, bounds, overlap
from platformer.physics.movers import Mover
from platformer.physics.obstacles import SKIN, Build, Obstacle, embedded_in
from platformer.physics.pieces import LEVEL_EDGE, MATERIALS, Kind, Piece
from platformer.physics.terrain import LADDERS, Terrain
from platformer.state import Cache
from platformer.units import Box, Point

_CELL: Final = 2.0  # tiles
_MARGIN: Final = 1.25  # tiles; a tick at any usual speed stays within this of its cell
_WIDE_MARGIN: Final = 3.25  # tiles; the same for a tick of a dash or a climb
_SKY_KEPT: Final = 32  # tiles above the level that are remembered; the sky has no end
_POSES_KEPT: Final = 4096
_POSE_LIFE: Final = 120  # ticks of play, after which the poses worked out so far are dropped
_ESCAPES_TRIED: Final = 2000  # places that `nearest_free` looks at
_EXACT_ESCAPES: Final = 200  # after so many, places within a tenth of a tile count as one


@dataclass(slots=True)
class Nearby:
    obstacles: tuple[Obstacle, ...]
    spikes: tuple[Obstacle, ...]
    movers: tuple[Mover, ...]  # those that ever come near


Cell = tuple[float, float]


def _with_margin(cell: Cell, margin: float) -> Box:
    left, bottom, size = cell[0] * _CELL, cell[1] * _CELL, _CELL + margin
    return left - margin, bottom - margin, left + size, bottom + size


class _Known(Cache):
    """All that an `ObstacleCache` has worked out so far."""

    def __init__(self) -> None:
        self.version = -1  # of the terrain; -1 until something is asked
        self.cells: dict[Cell, Nearby] = {}
        self.wide_cells: dict[Cell, Nearby] = {}
        self.ladders: dict[Cell, tuple[Obstacle, ...]] = {}
        self.obstacles: dict[Piece, Obstacle] = {}
        self.poses: dict[tuple[Mover, int, int], Obstacle] = {}
        self.poses_since = 0  # a tick

    def copy(self) -> "_Known":
        """It leaves out the platforms, since each copy of a world has its own."""
        twin = _Known()
        twin.version = self.version
        twin.obstacles, twin.ladders = self.obstacles.copy(), self.ladders.copy()
        twin.cells = {cell: it for cell, it in self.cells.items() if not it.movers}
        twin.wide_cells = {cell: it for cell, it in self.wide_cells.items() if not it.movers}
        return twin


class ObstacleCache:
    """Grows pieces into obstacles as bodies come near them, and remembers them by cell.

    When the terrain changes, it forgets only the cells from which a body could meet the change.
    """

    def __init__(self, terrain: Terrain, build: Build, moving: bool = True) -> None:
        self.terrain = terrain
        self.build = build
        self._movers = [
            m for m in terrain.movers if moving and (m.hurts or self._is_stopped_by(m.kind))
        ]
        self.has_moving_spikes = any(mover.hurts for mover in self._movers)
        self.left_out: tuple[str, ...] = ()
        self._known = _Known()

    def leave_out(self, ids: tuple[str, ...]) -> None:
        """Take the pieces with these ids to be gone, as one who plans to open them does."""
        self.left_out, self._known = ids, _Known()

    def _is_stopped_by(self, kind: Kind) -> bool:
        return MATERIALS[kind].solid if self.build.flying else MATERIALS[kind].floor

    def around(self, x: float, y: float, reach: float = 0.0) -> Nearby:
        """Everything that feet within `reach` of a point might meet."""
        if reach > _WIDE_MARGIN:
            return self.within(around(x, y, reach))
        if self._known.version != self.terrain.version:
            self._follow_changes()
        cell = (x // _CELL, y // _CELL)
        cells = self._known.cells if reach <= _MARGIN else self._known.wide_cells
        nearby = cells.get(cell)
        if nearby is None:
            nearby = self.within(_with_margin(cell, _MARGIN if reach <= _MARGIN else _WIDE_MARGIN))
            if y < self.terrain.height + _SKY_KEPT:
                cells[cell] = nearby
        return nearby

    def within(self, feet: Box) -> Nearby:
        """Everything that feet inside a box might meet."""
        box = self._covered_from(feet)
        pieces = self.terrain.pieces_in(box)
        if self.left_out:
            pieces = [it for it in pieces if not it.id or it.id not in self.left_out]
        return Nearby(
            tuple([self.obstacle(piece) for piece in pieces if self._is_stopped_by(piece.kind)]),
            tuple([self.obstacle(piece) for piece in pieces if MATERIALS[piece.kind].hurts]),
            tuple([mover for mover in self._movers if overlap(mover.swept, box)]),
        )

    def _covered_from(self, feet: Box) -> Box:
        half = self.build.width / 2
        return feet[0] - half, feet[1], feet[2] + half, feet[3] + self.build.height

    def ladder_at(self, x: float, y: float) -> Obstacle | None:
        """The ladder that a body can hold with its feet at a point."""
        if not self.terrain.has_ladders:
            return None
        if self._known.version != self.terrain.version:
            self._follow_changes()
        cell = (x // _CELL, y // _CELL)
        ladders = self._known.ladders.get(cell)
        if ladders is None:
            ladders = self.ladders_within(_with_margin(cell, _MARGIN))
            if y < self.terrain.height + _SKY_KEPT:
                self._known.ladders[cell] = ladders
        for ladder in ladders:
            if ladder.contains(x, y):
                return ladder
        return None

    def ladders_within(self, feet: Box) -> tuple[Obstacle, ...]:
        """Each ladder near a box, as the region where the feet can be while a body holds it.

        That runs from where the body's middle reaches its bottom to where the feet reach its top.
        """
        pieces = self.terrain.pieces_in(self._covered_from(feet), LADDERS)
        # Wider than a line, so that no seam is left between two ladders side by side.
        lower_half = Build(4 * SKIN, self.build.height / 2, 0.0, False)
        return tuple([Obstacle(it, lower_half) for it in pieces])

    def _follow_changes(self) -> None:
        known = self._known
        for change in self.terrain.changes_since(known.version) if known.version >= 0 else ():
            # A piece that was cut smaller reaches beyond the change's box.
            for box in {change.box, *[bounds(piece.points) for piece in change.removed]}:
                for cell in self._cells_that_meet(box):
                    known.cells.pop(cell, None)
                    known.wide_cells.pop(cell, None)
                    known.ladders.pop(cell, None)
            for piece in change.removed:
                known.obstacles.pop(piece, None)
        known.version = self.terrain.version

    def _cells_that_meet(self, box: Box) -> list[Cell]:
        aside = self.build.width / 2 + _WIDE_MARGIN + SKIN
        left, right = int((box[0] - aside) // _CELL), int((box[2] + aside) // _CELL)
        bottom = int((box[1] - self.build.height - _WIDE_MARGIN - SKIN) // _CELL)
        top = int((box[3] + _WIDE_MARGIN + SKIN) // _CELL)
        known = self._known
        if (right - left + 1) * (top - bottom + 1) > len(known.cells) + len(known.wide_cells):
            cells = [*known.cells, *known.wide_cells, *known.ladders]  # fewer than the box has
            return [(x, y) for x, y in cells if left <= x <= right and bottom <= y <= top]
        columns, rows = range(left, right + 1), range(bottom, top + 1)
        return [(float(x), float(y)) for x in columns for y in rows]

    def obstacle(self, piece: Piece) -> Obstacle:
        obstacle = self._known.obstacles.get(piece)
        if obstacle is None:
            obstacle = self._known.obstacles[piece] = Obstacle(piece, self.build)
        return obstacle

    def posed(self, mover: Mover, tick: int) -> Obstacle:
        """A moving platform as it stands at the end of a tick."""
        key, known = (mover, tick, mover.version), self._known
        obstacle = known.poses.get(key)
        if obstacle is None:
            now = self.terrain.tick
            if len(known.poses) > _POSES_KEPT or now > known.poses_since + _POSE_LIFE:
                known.poses, known.poses_since = {}, now
            obstacle = known.poses[key] = Obstacle(mover.piece(tick), self.build, mover)
        return obstacle

    def passing(
        self,
        movers: tuple[Mover, ...],
        x: float,
        y: float,
        reach: float,
        tick: int,
        hurting: bool = False,
    ) -> tuple[Obstacle, ...]:
        """The platforms within reach during a tick or, with `hurting`, the moving spikes."""
        half_width, half_height = self.build.width / 2, self.build.height / 2
        close = []
        for mover in movers:
            centre_x, centre_y = mover.centre(tick)
            margin = reach + mover.stride
            if (
                mover.hurts == hurting
                and abs(x - centre_x) < mover.extent[0] + half_width + margin
                and abs(y + half_height - centre_y) < mover.extent[1] + half_height + margin
            ):
                close.append(self.posed(mover, tick))
        return tuple(close)

    def obstacles_at(self, x: float, y: float, reach: float, tick: int) -> tuple[Obstacle, ...]:
        """Fixed and moving obstacles within reach."""
        nearby = self.around(x, y, reach)
        return nearby.obstacles + self.passing(nearby.movers, x, y, reach, tick)

    def spikes_at(self, x: float, y: float, reach: float, tick: int) -> tuple[Obstacle, ...]:
        """Fixed and moving spikes within reach."""
        nearby = self.around(x, y, reach)
        return nearby.spikes + self.passing(nearby.movers, x, y, reach, tick, hurting=True)

    def nearest_free(self, x: float, y: float, tick: int) -> Point:
        """The nearest place where the body fits. If the search gives up, the first one above."""
        queue, seen = [(0.0, -y, x)], set()  # at equal distances the higher place wins
        for tried in range(_ESCAPES_TRIED):
            if not queue:
                break
            _, depth, at_x = heapq.heappop(queue)
            at_y = -depth
            obstacle = embedded_in(self.obstacles_at(at_x, at_y, 0.0, tick), at_x, at_y)
            if obstacle is None:
                return at_x, at_y
            for nx, ny, offset in obstacle.planes:
                out = offset + SKIN - nx * at_x - ny * at_y
                to_x, to_y = round(at_x + nx * out, 9), round(at_y + ny * out, 9)
                # In a wedge that is too tight, each face pushes it into another, a little further.
                key = (to_x, to_y) if tried < _EXACT_ESCAPES else (round(to_x, 1), round(to_y, 1))
                if to_y >= min(y, 0.0) - SKIN and key not in seen:  # never out into the pit
                    seen.add(key)
                    heapq.heappush(queue, (math.hypot(to_x - x, to_y - y), -to_y, to_x))
        return self._free_above(x, y, tick)

    def _free_above(self, x: float, y: float, tick: int) -> Point:
        """The top of a level is open, so there is such a place unless it is outside the walls."""
        height = y
        for _ in range(_ESCAPES_TRIED):
            obstacle = embedded_in(self.obstacles_at(x, height, 0.0, tick), x, height)
            if obstacle is None:
                return x, height
            if (face := obstacle.face_at(x)) is None or obstacle.piece.id == LEVEL_EDGE:
                break
            height = face.height(x)
        return x, y
