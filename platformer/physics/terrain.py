"""The level's shapes in a pymunk space, for rays and for finding what is near."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

import pymunk

from platformer.physics.geometry import bounds, corners
from platformer.physics.materials import MATERIALS, SPRING_HEIGHT, Kind, Material
from platformer.physics.movers import HostMover
from platformer.physics.pieces import LEVEL_EDGE, Mover, Piece
from platformer.units import Box, Point

_FAR: Final = 1e9  # tiles; the side walls are higher than anything can fly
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
_FIXED_SHAPES: Final = _mask(lambda it: True, moving=False)


class RayHit(NamedTuple):
    x: float
    y: float
    normal_y: float  # 1 on a level floor, 0 on a wall or when the ray began inside
    kind: Kind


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
        self.has_springs = self.has_ladders = False  # whether it has ever had any
        self.tick = 0
        self.version = 0  # the number of changes so far
        self.crumbling_at: dict[
            str, int
        ] = {}  # by id: the tick after which a shaking block is gone
        self._changes: deque[Change] = deque(maxlen=_CHANGES_KEPT)
        self._space = pymunk.Space()
        self._pieces: dict[pymunk.Shape | None, Piece] = {}
        self._order: dict[pymunk.Shape | None, int] = {}  # of the fixed shapes; it settles ties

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
            self._add_shape(body, Piece(mover.outline, mover.kind), moving=True)
        self.pose(0)

    def _add_shape(self, body: pymunk.Body, piece: Piece, moving: bool = False) -> pymunk.Shape:
        shape: pymunk.Shape
        if len(piece.points) > 2:
            shape = pymunk.Poly(body, piece.points)
        else:
            shape = pymunk.Segment(body, piece.points[0], piece.points[-1], 0)
        shape.filter = pymunk.ShapeFilter(categories=_CATEGORIES[piece.kind] << moving)
        self._space.add(shape)
        self._pieces[shape] = piece
        self.has_springs |= MATERIALS[piece.kind].springy
        self.has_ladders |= MATERIALS[piece.kind].climbable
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
        for body, mover in zip(self._bodies, self.movers, strict=True):
            swept = mover.swept
            mover.advance(tick)
            self._note_new_path(mover, swept)
            body.position = mover.centre(tick)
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
        """The first thing on a line."""
        found = self._space.segment_query_first((x0, y0), (x1, y1), 0, mask)
        if found is None:
            return None
        shape, (x, y), (_, normal_y), alpha = found
        if alpha == 0 or math.isnan(normal_y):  # began inside or on it: pymunk's point is wrong
            return RayHit(x0, y0, 0.0, self._pieces[shape].kind)
        return RayHit(x, y, normal_y, self._pieces[shape].kind)

    def clear(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether there is a line of sight."""
        return self._space.segment_query_first((x0, y0), (x1, y1), 0, SOLIDS) is None

    def floors_below(self, x: float, top: float, bottom: float) -> list[tuple[float, Piece]]:
        """Every fixed floor that a ray straight down meets, with its height, highest first."""
        found = self._space.segment_query((x, top), (x, bottom), 0, FIXED_FLOORS)
        hits = [(-hit.point.y, self._order[hit.shape], hit.shape) for hit in found]
        return [(-depth, self._pieces[shape]) for depth, _, shape in sorted(hits)]

    def pieces_in(self, box: Box) -> list[Piece]:
        """The fixed pieces whose bounds touch a box, always in the same order."""
        return [self._pieces[shape] for shape in self._shapes_in(box)]

    def _shapes_in(self, box: Box) -> list[pymunk.Shape]:
        shapes = self._space.bb_query(pymunk.BB(*box), _FIXED_SHAPES)
        return sorted(shapes, key=self._order.__getitem__)
