"""The level's shapes in a pymunk space, for rays and for finding what is near."""

import math
import random
from collections.abc import Sequence
from typing import Final, NamedTuple

import pymunk

from platformer.physics.geometry import corners
from platformer.physics.pieces import Kind, Mover, Piece
from platformer.units import Box

_FAR: Final = 1e9  # tiles; the side walls are higher than anything can fly

_FIXED: Final[dict[Kind, int]] = {"solid": 1, "one_way": 2, "spikes": 4}
_MOVING: Final[dict[Kind, int]] = {"solid": 8, "one_way": 16}

Mask = pymunk.ShapeFilter
SOLIDS: Final = Mask(mask=1 | 8)  # what stops sight, hits and projectiles
SOLIDS_AND_SPIKES: Final = Mask(mask=1 | 4 | 8)
FLOORS: Final = Mask(mask=1 | 2 | 8 | 16)
FLOORS_AND_SPIKES: Final = Mask()
FIXED_FLOORS: Final = Mask(mask=1 | 2)
_FIXED_SHAPES: Final = Mask(mask=1 | 2 | 4)


class RayHit(NamedTuple):
    x: float
    y: float
    normal_y: float  # 1 on a level floor, 0 on a wall or when the ray began inside
    kind: Kind


class Terrain:
    def __init__(
        self, width: float, height: float, pieces: Sequence[Piece], movers: Sequence[Mover] = ()
    ) -> None:
        self.width, self.height = width, height
        self.pieces = tuple(pieces)
        self.movers = tuple(movers)
        self._space = pymunk.Space()
        self._kinds: dict[pymunk.Shape | None, Kind] = {}
        self._indices: dict[pymunk.Shape, int] = {}

        walls = (-_FAR, -_FAR, 0.0, _FAR), (width, -_FAR, _FAR, _FAR)
        self._fixed = (*self.pieces, *(Piece(corners(wall), "solid") for wall in walls))
        order = list(range(len(self._fixed)))
        random.Random(0).shuffle(order)  # shapes added in sorted order make a slow, lopsided tree
        for index in order:
            piece = self._fixed[index]
            self._indices[self._add(self._space.static_body, piece, _FIXED[piece.kind])] = index

        self._bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in self.movers]
        for body, mover in zip(self._bodies, self.movers, strict=True):
            self._space.add(body)
            self._add(body, Piece(mover.outline, mover.kind), _MOVING[mover.kind])
        self.pose(0)

    def _add(self, body: pymunk.Body, piece: Piece, category: int) -> pymunk.Shape:
        shape: pymunk.Shape
        if len(piece.points) > 2:
            shape = pymunk.Poly(body, piece.points)
        else:
            shape = pymunk.Segment(body, piece.points[0], piece.points[-1], 0)
        shape.filter = pymunk.ShapeFilter(categories=category)
        self._space.add(shape)
        self._kinds[shape] = piece.kind
        return shape

    def pose(self, tick: int) -> None:
        """Put the platforms where rays should find them. Rehearsals never need this."""
        self.tick = tick
        for body, mover in zip(self._bodies, self.movers, strict=True):
            body.position = mover.centre(tick)
            body.angle = mover.angle(tick)
            self._space.reindex_shapes_for_body(body)

    def ray(self, x0: float, y0: float, x1: float, y1: float, mask: Mask = SOLIDS) -> RayHit | None:
        """The first thing on a line."""
        found = self._space.segment_query_first((x0, y0), (x1, y1), 0, mask)
        if found is None:
            return None
        shape, (x, y), (_, normal_y), alpha = found
        if alpha == 0 or math.isnan(normal_y):  # began inside or on it: pymunk's point is wrong
            return RayHit(x0, y0, 0.0, self._kinds[shape])
        return RayHit(x, y, normal_y, self._kinds[shape])

    def clear(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        """Whether there is a line of sight."""
        return self._space.segment_query_first((x0, y0), (x1, y1), 0, SOLIDS) is None

    def floors_below(self, x: float, top: float, bottom: float) -> list[tuple[float, Piece]]:
        """Every fixed floor that a ray straight down meets, with its height, highest first."""
        found = self._space.segment_query((x, top), (x, bottom), 0, FIXED_FLOORS)
        hits = [(-hit.point.y, self._indices[hit.shape]) for hit in found if hit.shape]
        return [(-depth, self._fixed[index]) for depth, index in sorted(hits)]

    def pieces_in(self, box: Box) -> list[Piece]:
        """The fixed pieces whose bounds touch a box, always in the same order."""
        shapes = self._space.bb_query(pymunk.BB(*box), _FIXED_SHAPES)
        return [self._fixed[index] for index in sorted(self._indices[shape] for shape in shapes)]
