"""The level's shapes in a pymunk space, for rays and for finding what is near."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import floor
from typing import Final, NamedTuple

import pymunk

from platformer.physics.geometry import bounds, corners, overlap
from platformer.physics.materials import MATERIALS, SPRING_HEIGHT, Material
from platformer.physics.movers import HostMover
from platformer.physics.pieces import LEVEL_EDGE, Mover, Piece
from platformer.physics.rays import STOP_SHORT, Line, Side, hit_on, padded, sides_of
from platformer.physics.rays import RayHit as RayHit
from platformer.physics.straight_rays import LONGEST, Area, Slab, SlabCache, as_slabs, first_slab
from platformer.units import Box, Point

_FAR: Final = 1e9  # tiles; the side walls are higher than anything can fly
_HAIR: Final = 1e-6  # tiles
_CHANGES_KEPT: Final = 4096

# Each kind has two of pymunk's category bits: one for fixed shapes, and the next for moving ones.
_CATEGORIES: Final = {kind: 1 << 2 * index for index, kind in enumerate(MATERIALS)}

Mask = pymunk.ShapeFilter


def _mask(wanted: Callable[[Material], bool], moving: bool = True) -> Mask:
    fixed = sum(bit for kind, bit in _CATEGORIES.items() if wanted(MATERIALS[kind]))
    return Mask(mask=fixed | fixed << 1 if moving else fixed)


SOLIDS: Final = _mask(lambda it: it.solid)  # what stops sight, hits and projectiles
SOLIDS_AND_SPIKES: Final = _mask(lambda it: it.solid or it.hurts)
FLOORS: Final = _mask(lambda it: it.floor)
FLOORS_AND_SPIKES: Final = _mask(lambda it: it.floor or it.hurts)
FIXED_FLOORS: Final = _mask(lambda it: it.floor, moving=False)
LADDERS: Final = _mask(lambda it: it.climbable, moving=False)
_FIXED_SHAPES: Final = _mask(lambda it: True, moving=False)


class Change(NamedTuple):
    """Pieces that came or went, or with neither, a platform whose path is not what it was."""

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
        # Whether it has ever had any of each.
        self.has_springs = self.has_ladders = self.has_crumbling = False
        self.tick = 0
        self.version = 0  # the number of changes so far
        self.crumbling_at: dict[str, int] = {}  # the last tick of each shaking block, by its id
        self._changes: deque[Change] = deque(maxlen=_CHANGES_KEPT)
        self._space = pymunk.Space()
        self._pieces: dict[pymunk.Shape | None, Piece] = {}
        self._order: dict[pymunk.Shape | None, int] = {}  # of the fixed shapes; it settles ties
        self._movers_by_shape: dict[pymunk.Shape | None, Mover] = {}
        self._sides: dict[pymunk.Shape | None, list[Side]] = {}  # of those that rays have met
        self._slabs = SlabCache()

        walls = (-_FAR, -_FAR, 0.0, _FAR), (width, -_FAR, _FAR, _FAR)
        fixed = [*pieces, *(Piece(corners(wall), "solid", LEVEL_EDGE) for wall in walls)]
        self._next_order = len(fixed)
        order = list(range(len(fixed)))
        random.Random(0).shuffle(order)  # shapes added in sorted order make a slow, lopsided tree
        for index in order:
            self._order[self._add_shape(self._space.static_body, fixed[index])] = index

        self._bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in self.movers]
        for body, mover in zip(self._bodies, self.movers, strict=True):
            self._space.add(body)
            shape = self._add_shape(body, Piece(mover.outline, mover.kind), moving=True)
            self._movers_by_shape[shape] = mover
        self.pose(0)

    def _add_shape(self, body: pymunk.Body, piece: Piece, moving: bool = False) -> pymunk.Shape:
        shape = pymunk.Poly(body, padded(piece))
        shape.filter = pymunk.ShapeFilter(categories=_CATEGORIES[piece.kind] << moving)
        self._space.add(shape)
        self._pieces[shape] = piece
        self.has_springs |= MATERIALS[piece.kind].springy
        self.has_ladders |= MATERIALS[piece.kind].climbable
        self.has_crumbling |= piece.crumbles_after is not None
        return shape

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Every fixed piece but the level's edges."""
        fixed = [self._pieces[shape] for shape in sorted(self._order, key=self._order.__getitem__)]
        return tuple([piece for piece in fixed if piece.id != LEVEL_EDGE])

    def add(self, *pieces: Piece) -> None:
        self.replace((), pieces)

    def remove(self, *pieces: Piece) -> None:
        self.replace(pieces, ())

    def replace(self, old: Sequence[Piece], new: Sequence[Piece], box: Box | None = None) -> None:
        """Swap fixed pieces for others. `box` is where they differ, if not all over."""
        for piece in old:
            shape = self._shape_of(piece)
            if shape is not None:
                self._space.remove(shape)
                del self._pieces[shape], self._order[shape]
                self._sides.pop(shape, None)
        self._space.step(0)  # pymunk keeps what was removed until its next step
        for piece in new:
            self._order[self._add_shape(self._space.static_body, piece)] = self._next_order
            self._next_order += 1
        if old or new:
            box = box or bounds([point for piece in (*old, *new) for point in piece.points])
            self._log(Change(box, tuple(new), tuple(old)))

    def _log(self, change: Change) -> None:
        self._changes.append(change)
        self.version += 1
        self._slabs.expire(change.box)

    def has(self, piece: Piece) -> bool:
        return self._shape_of(piece) is not None

    def _shape_of(self, piece: Piece) -> pymunk.Shape | None:
        x, y = piece.points[0]
        equal = [it for it in self._shapes_in((x, y, x, y)) if self._pieces[it] == piece]
        return equal[-1] if equal else None

    def changes_since(self, version: int) -> Iterator[Change]:
        """Those after a version, newest first. If it is too old, the last covers everything."""
        yield from islice(reversed(self._changes), self.version - version)
        if self.version - version > len(self._changes):
            yield Change((-_FAR, -_FAR, _FAR, _FAR), (), ())

    def pose(self, tick: int) -> None:
        """Put the platforms where rays should find them. Rehearsals never need this."""
        self.tick = tick
        for shape in self._movers_by_shape:
            self._sides.pop(shape, None)
        for body, mover in zip(self._bodies, self.movers, strict=True):
            swept = mover.swept
            mover.advance(tick)
            self._note_new_path(mover, swept)
            body.position = mover.centre(tick)
            if mover.turn:
                body.angle = mover.angle(tick)
            self._space.reindex_shapes_for_body(body)

    def observe(self, index: int, tick: int, centre: Point) -> None:
        """Before a tick on which a host's platform moves, say where it goes."""
        mover = self.movers[index]
        assert isinstance(mover, HostMover)
        swept = mover.swept
        mover.observe(tick, centre)
        self._note_new_path(mover, swept)

    def _note_new_path(self, mover: Mover, swept: Box) -> None:
        if mover.swept != swept:
            self._log(Change(bounds([*corners(swept), *corners(mover.swept)]), (), ()))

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
        return self._cast((x0, y0, x1, y1), mask)

    def _find_slabs(self, area: Area, mask: Mask) -> list[Slab] | None:
        box = area[0] - _HAIR, area[2] - _HAIR, area[1] + 1 + _HAIR, area[3] + 1 + _HAIR
        slabs = None
        if not any(overlap(mover.swept, box) for mover in self.movers):
            shapes = self._space.bb_query(pymunk.BB(*box), mask)
            slabs = as_slabs([self._pieces[it] for it in shapes if it in self._order])
        self._slabs.keep(area, slabs)
        return slabs

    def _cast(self, ray: Line, mask: Mask) -> RayHit | None:
        x0, y0, x1, y1 = ray
        end = x1 - (x1 - x0) * STOP_SHORT, y1 - (y1 - y0) * STOP_SHORT
        found = self._space.segment_query_first((x0, y0), end, 0, mask)
        if found is None:
            return None
        hit = self._exact(found, ray)
        if found.alpha or hit.kind == "solid":
            return hit
        # It may have begun inside several things, of which pymunk gives any one.
        met = self._space.segment_query((x0, y0), end, 0, mask)
        kinds = {self._pieces[it.shape].kind for it in met if not it.alpha}
        return RayHit(x0, y0, 0.0, next((kind for kind in MATERIALS if kind in kinds), hit.kind))

    def clear(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether there is a line of sight."""
        end = x1 - (x1 - x0) * STOP_SHORT, y1 - (y1 - y0) * STOP_SHORT
        return self._space.segment_query_first((x0, y0), end, 0, SOLIDS) is None

    def floors_below(self, x: float, top: float, bottom: float) -> list[tuple[float, Piece]]:
        """Every fixed floor that a ray straight down meets, with its height, highest first."""
        met = self._space.segment_query((x, top), (x, bottom), 0, FIXED_FLOORS)
        met.sort(key=lambda it: self._order[it.shape])
        floors = [(self._exact(it, (x, top, x, bottom)).y, self._pieces[it.shape]) for it in met]
        return sorted(floors, key=lambda it: -it[0])

    def _exact(self, found: pymunk.SegmentQueryInfo, ray: Line) -> RayHit:
        shape, _, normal, share = found
        sides = self._sides.get(shape)
        if sides is None:
            mover = self._movers_by_shape.get(shape)
            piece = self._pieces[shape] if mover is None else mover.piece(self.tick)
            sides = self._sides[shape] = sides_of(piece.points)
        return hit_on(sides, normal, share, ray, self._pieces[shape].kind)

    def pieces_in(self, box: Box, mask: Mask = _FIXED_SHAPES) -> list[Piece]:
        """The fixed pieces whose bounds touch a box, always in the same order."""
        return [self._pieces[shape] for shape in self._shapes_in(box, mask)]

    def _shapes_in(self, box: Box, mask: Mask = _FIXED_SHAPES) -> list[pymunk.Shape]:
        shapes = self._space.bb_query(pymunk.BB(*box), mask)
        return sorted(shapes, key=self._order.__getitem__)
