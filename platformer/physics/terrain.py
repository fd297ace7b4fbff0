"""The level's pieces and platforms: what rays meet, what is near, and what has changed."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import Final, NamedTuple

from platformer.physics.geometry import bounds, corners, overlap, union
from platformer.physics.movers import HostMover, Mover
from platformer.physics.pieces import LEVEL_EDGE, MATERIALS, SPRING_HEIGHT, Piece
from platformer.physics.rays import STOP_SHORT, Line, RayHit, hit_on
from platformer.physics.shapes import FixedShapes, Mask, Meeting, MovingShapes, mask_of
from platformer.physics.slabs import (
    LONGEST,
    Area,
    FloorCache,
    Slab,
    SlabCache,
    as_slabs,
    first_slab,
    slanting_hit,
)
from platformer.units import Box, Point

_FAR: Final = 1e9  # tiles; the side walls are higher than anything can fly
_HAIR: Final = 1e-6  # tiles
_LEG: Final = 10.0  # tiles of a slanting ray that are tried at a time
_MOST_LEGS: Final = 3
_CHANGES_KEPT: Final = 1024  # different changes in the log

SOLIDS: Final = mask_of(lambda it: it.solid)  # what stops sight, hits and projectiles
SOLIDS_AND_SPIKES: Final = mask_of(lambda it: it.solid or it.hurts)
FLOORS: Final = mask_of(lambda it: it.floor)
FLOORS_AND_SPIKES: Final = mask_of(lambda it: it.floor or it.hurts)
FIXED_FLOORS: Final = mask_of(lambda it: it.floor, moving=False)
FIXED_SOLIDS: Final = mask_of(lambda it: it.solid, moving=False)
LADDERS: Final = mask_of(lambda it: it.climbable, moving=False)
_FIXED_SHAPES: Final = mask_of(lambda it: True, moving=False)


class Change(NamedTuple):
    """Pieces that came or went. With neither, it is a platform's path that has changed."""

    box: Box  # nothing outside it is different
    added: tuple[Piece, ...]
    removed: tuple[Piece, ...]


class Terrain:
    def __init__(
        self,
        width: float,
        height: float,
        pieces: Sequence[Piece],
        movers: Sequence[Mover] = (),
        spring_height: float = SPRING_HEIGHT,
    ) -> None:
        self.width, self.height = width, height
        self.movers = tuple(movers)
        self.spring_height = spring_height
        # Whether the terrain has ever had such a piece. If not, bodies skip looking for one.
        self.has_springs = self.has_ladders = self.has_crumbling = False
        self.tick = 0
        self.version = 0  # the number of changes so far
        self.crumbling_at: dict[str, int] = {}  # the last tick of each shaking block, by its id
        # The version that each change last led to, oldest first. A door that opens every few
        # seconds makes the same two changes over and over, so the log does not grow with time.
        self._changes: dict[Change, int] = {}
        self._forgotten = 0  # the version of the latest change that has left the log
        self._pieces: dict[int, Piece] = {}  # by their numbers, whose order settles ties
        self._next_number = 0
        self._fixed, self._moving, self._slabs = FixedShapes(), MovingShapes(), SlabCache()
        self._floors = FloorCache()

        walls = (-_FAR, -_FAR, 0.0, _FAR), (width, -_FAR, _FAR, _FAR)
        for piece in [*pieces, *(Piece(corners(wall), "solid", LEVEL_EDGE) for wall in walls)]:
            self._take_in(piece)
        self.pose(0)

    def _take_in(self, piece: Piece) -> int:
        """Keep a piece, and return the number that it gets."""
        number, self._next_number = self._next_number, self._next_number + 1
        self._pieces[number] = piece
        self.has_springs |= MATERIALS[piece.kind].springy
        self.has_ladders |= MATERIALS[piece.kind].climbable
        self.has_crumbling |= piece.crumbles_after is not None
        return number

    def _shapes(self) -> FixedShapes:
        if not self._fixed.numbers:
            self._fixed.fill(self._pieces)
        return self._fixed

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Every fixed piece but the level's edges."""
        return tuple([piece for piece in self._pieces.values() if piece.id != LEVEL_EDGE])

    def add(self, *pieces: Piece) -> None:
        self.replace((), pieces)

    def remove(self, *pieces: Piece) -> None:
        self.replace(pieces, ())

    def replace(self, old: Sequence[Piece], new: Sequence[Piece], box: Box | None = None) -> None:
        """Swap fixed pieces for others. `box` is where they differ, if not all over."""
        shapes = self._shapes()
        for piece in old:
            if equal := shapes.numbers_of(piece):
                shapes.remove(max(equal), self._pieces.pop(max(equal)))
        for piece in new:
            shapes.add(self._take_in(piece), piece)
        if shapes.is_cluttered:
            shapes.fill(self._pieces)
        if old or new:
            box = box or bounds([point for piece in (*old, *new) for point in piece.points])
            self._log(Change(box, tuple(new), tuple(old)))

    def _log(self, change: Change) -> None:
        self.version += 1
        self._changes.pop(change, None)
        self._changes[change] = self.version
        if len(self._changes) > _CHANGES_KEPT:
            self._forgotten = self._changes.pop(next(iter(self._changes)))
        self._slabs.expire(change.box)
        for piece in (*change.added, *change.removed):
            self._floors.expire(bounds(piece.points))

    def has(self, piece: Piece) -> bool:
        return bool(self._shapes().numbers_of(piece))

    def changes_since(self, version: int) -> Iterator[Change]:
        """Newest first. If the log does not go back so far, the last one covers everything."""
        for change, led_to in reversed(self._changes.items()):
            if led_to <= version:
                break
            yield change
        if version < self._forgotten:
            yield Change((-_FAR, -_FAR, _FAR, _FAR), (), ())

    def pose(self, tick: int) -> None:
        """Put the platforms where rays should find them. Rehearsals never need this."""
        self.tick, self._moving.is_posed = tick, False
        for mover in self.movers:
            swept = mover.swept
            mover.advance(tick)
            self._note_new_path(mover, swept)

    def observe(self, index: int, tick: int, centre: Point) -> None:
        """Before a tick on which a host's platform moves, say where it goes."""
        mover = self.movers[index]
        assert isinstance(mover, HostMover)
        swept = mover.swept
        mover.observe(tick, centre)
        self._note_new_path(mover, swept)

    def _note_new_path(self, mover: Mover, swept: Box) -> None:
        if mover.swept != swept:
            self._log(Change(union(swept, mover.swept), (), ()))

    def ray(self, x0: float, y0: float, x1: float, y1: float, mask: Mask = SOLIDS) -> RayHit | None:
        """The first thing on a line. To graze a thing is to meet it; to end on it is not."""
        if (x0 == x1 or y0 == y1) and -LONGEST < x1 - x0 + y1 - y0 < LONGEST:
            if x0 + y0 <= x1 + y1:
                area = floor(x0), floor(x1), floor(y0), floor(y1), mask.mask
            else:
                area = floor(x1), floor(x0), floor(y1), floor(y0), mask.mask
            try:
                slabs = self._slabs.areas[area]
            except KeyError:
                slabs = self._find_slabs(area, mask)
            if slabs is not None:
                return first_slab(slabs, x0, y0, x1, y1) if slabs else None
        elif x0 != x1 and y0 != y1:
            return self._slanting((x0, y0, x1, y1), mask)
        return self._cast((x0, y0, x1, y1), mask)

    def _slanting(self, ray: Line, mask: Mask) -> RayHit | None:
        """Most slanting rays end soon, so their first few legs are tried among slabs."""
        x0, y0, x1, y1 = ray
        dx, dy, bits = x1 - x0, y1 - y0, mask.mask
        stride, share, x, y = _LEG / (abs(dx) + abs(dy)), 0.0, x0, y0
        for _ in range(_MOST_LEGS):
            share = share + stride if share + stride < 1 else 1.0
            to_x, to_y = x0 + dx * share, y0 + dy * share
            left, right = (x, to_x) if dx > 0 else (to_x, x)
            bottom, top = (y, to_y) if dy > 0 else (to_y, y)
            # Areas are rounded out to fours, so that many rays share each.
            area = floor(left) & ~3, floor(right) | 3, floor(bottom) & ~3, floor(top) | 3, bits
            try:
                slabs = self._slabs.areas[area]
            except KeyError:
                slabs = self._find_slabs(area, mask)
            leg = left - _HAIR, bottom - _HAIR, right + _HAIR, top + _HAIR
            hit = True if slabs is None else slanting_hit(slabs, ray, share, leg)
            if not isinstance(hit, bool):
                return hit
            if hit:
                break
            if share == 1:
                return None
            x, y = to_x, to_y
        return self._cast(ray, mask)

    def _find_slabs(self, area: Area, mask: Mask) -> list[Slab] | None:
        box = area[0] - _HAIR, area[2] - _HAIR, area[1] + 1 + _HAIR, area[3] + 1 + _HAIR
        slabs = None
        if not any(overlap(mover.swept, box) for mover in self.movers):
            slabs = as_slabs(self.pieces_in(box, mask))
        self._slabs.keep(area, slabs)
        return slabs

    def _cast(self, ray: Line, mask: Mask) -> RayHit | None:
        x0, y0, x1, y1 = ray
        start, end = (x0, y0), (x1 - (x1 - x0) * STOP_SHORT, y1 - (y1 - y0) * STOP_SHORT)
        found = self._first(start, end, mask)
        if found is None:
            return None
        piece = self._piece_met(found)
        if found.alpha or piece.kind == "solid":
            return hit_on(piece, found.normal, found.alpha, ray)
        # The ray may have begun inside several things, and pymunk gives any one of them.
        met = self._shapes().along(start, end, mask)
        if self.movers:
            met += self._moving.posed(self.movers, self.tick).segment_query(start, end, 0, mask)
        kinds = {self._piece_met(it).kind for it in met if not it.alpha}
        return RayHit(x0, y0, 0.0, next((kind for kind in MATERIALS if kind in kinds), piece.kind))

    def _first(self, start: Point, end: Point, mask: Mask) -> Meeting | None:
        found = self._shapes().first(start, end, mask)
        if self.movers:
            space = self._moving.posed(self.movers, self.tick)
            platform = space.segment_query_first(start, end, 0, mask)
            if platform is not None and (found is None or platform.alpha < found.alpha):
                return platform
        return found

    def _piece_met(self, found: Meeting) -> Piece:
        number = self._fixed.numbers.get(found.shape)
        if number is None:
            return self.movers[self._moving.indices[found.shape]].piece(self.tick)
        return self._pieces[number]

    def clear(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether there is a line of sight."""
        end = x1 - (x1 - x0) * STOP_SHORT, y1 - (y1 - y0) * STOP_SHORT
        return self._first((x0, y0), end, SOLIDS) is None

    def floors_below(self, x: float, top: float, bottom: float) -> list[tuple[float, Piece]]:
        """Every fixed floor that a ray straight down meets, with its height, highest first."""
        known = self._floors.columns.setdefault(int(x), {})
        if (x, top, bottom) not in known:
            known[x, top, bottom] = self._find_floors(x, top, bottom)
        return known[x, top, bottom]

    def _find_floors(self, x: float, top: float, bottom: float) -> list[tuple[float, Piece]]:
        floors, ray = [], (x, top, x, bottom)
        for found in self._shapes().along((x, top), (x, bottom), FIXED_FLOORS):
            piece = self._piece_met(found)
            floors.append((hit_on(piece, found.normal, found.alpha, ray).y, piece))
        return sorted(floors, key=lambda it: -it[0])

    def pieces_in(self, box: Box, mask: Mask = _FIXED_SHAPES) -> list[Piece]:
        """The fixed pieces whose bounds touch a box, always in the same order."""
        return [self._pieces[number] for number in self._shapes().within(box, mask)]
