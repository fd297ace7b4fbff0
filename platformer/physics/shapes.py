"""The terrain's pieces and platforms in pymunk's spaces, which find what a line or a box meets.

Both are caches: a loaded world fills them when it first asks something of them.
"""

import random
from collections.abc import Callable, Sequence
from typing import Final

import pymunk

from platformer.physics.movers import Mover
from platformer.physics.pieces import MATERIALS, Material, Piece
from platformer.physics.rays import padded
from platformer.state import Cache
from platformer.units import Box, Point

_MOST_SPARE: Final = 256  # shapes that may lie unused in a shared space, beyond one for each in use

# Each kind has two of pymunk's category bits: one for fixed shapes, and the next for moving ones.
_CATEGORIES: Final = {kind: 1 << 2 * index for index, kind in enumerate(MATERIALS)}

Mask = pymunk.ShapeFilter
Meeting = pymunk.SegmentQueryInfo  # a shape on a line, with roughly the normal and the share


def mask_of(wanted: Callable[[Material], bool], moving: bool = True) -> Mask:
    fixed = sum(bit for kind, bit in _CATEGORIES.items() if wanted(MATERIALS[kind]))
    return Mask(mask=fixed | fixed << 1 if moving else fixed)


def _add_shape(space: pymunk.Space, body: pymunk.Body, piece: Piece) -> pymunk.Shape:
    shape = pymunk.Poly(body, padded(piece))
    is_moving = body.body_type == pymunk.Body.KINEMATIC
    shape.filter = pymunk.ShapeFilter(categories=_CATEGORIES[piece.kind] << is_moving)
    space.add(shape)
    return shape


class _Store:
    """A space and its shapes. It is slow to fill, so copies of a world share one."""

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.shapes: dict[Piece, list[pymunk.Shape]] = {}
        self.is_shared = False


class FixedShapes(Cache):
    """The pieces that stand still, each known by its number in the terrain.

    A shared space never loses a shape, since another world may still have that piece. Each world
    passes over the shapes that are not its own.
    """

    def __init__(self) -> None:
        self._store = _Store()
        self.numbers: dict[pymunk.Shape | None, int] = {}  # empty until it is filled

    def copy(self) -> "FixedShapes":
        twin = FixedShapes.__new__(FixedShapes)
        twin._store, twin.numbers = self._store, self.numbers.copy()
        self._store.is_shared = True
        return twin

    def fill(self, pieces: dict[int, Piece]) -> None:
        self._store, self.numbers = _Store(), {}
        numbers = list(pieces)
        random.Random(0).shuffle(numbers)  # shapes added in sorted order make a slow, lopsided tree
        for number in numbers:
            self.add(number, pieces[number])

    @property
    def is_cluttered(self) -> bool:
        return len(self._store.shapes) > 2 * len(self.numbers) + _MOST_SPARE

    def add(self, number: int, piece: Piece) -> None:
        space, equal = self._store.space, self._store.shapes.setdefault(piece, [])
        if all(it in self.numbers for it in equal):
            equal.append(_add_shape(space, space.static_body, piece))
        self.numbers[next(it for it in equal if it not in self.numbers)] = number

    def remove(self, number: int, piece: Piece) -> None:
        store = self._store
        equal = store.shapes[piece]
        shape = next(it for it in equal if self.numbers.get(it) == number)
        del self.numbers[shape]
        if not store.is_shared:
            store.space.remove(shape)
            store.space.step(0)  # pymunk keeps what was removed until its next step
            equal.remove(shape)
            if not equal:
                del store.shapes[piece]

    def numbers_of(self, piece: Piece) -> list[int]:
        """A level may hold several equal pieces."""
        return [self.numbers[it] for it in self._store.shapes.get(piece, ()) if it in self.numbers]

    def within(self, box: Box, mask: Mask) -> list[int]:
        """The numbers of the pieces whose bounds touch a box, in order."""
        shapes, numbers = self._store.space.bb_query(pymunk.BB(*box), mask), self.numbers
        return sorted([numbers[it] for it in shapes if it in numbers])

    def first(self, start: Point, end: Point, mask: Mask) -> Meeting | None:
        found = self._store.space.segment_query_first(start, end, 0, mask)
        if found is None or found.shape in self.numbers:
            return found
        return min(self.along(start, end, mask), key=lambda it: it.alpha, default=None)

    def along(self, start: Point, end: Point, mask: Mask) -> list[Meeting]:
        """All the shapes on a line, in the order of their numbers."""
        met, numbers = self._store.space.segment_query(start, end, 0, mask), self.numbers
        return sorted([it for it in met if it.shape in numbers], key=lambda it: numbers[it.shape])


class MovingShapes(Cache):
    """The platforms, each known by its index. They are posed only on a tick when a ray is cast."""

    def __init__(self) -> None:
        self._space: pymunk.Space | None = None
        self._bodies: list[pymunk.Body] = []
        self.indices: dict[pymunk.Shape | None, int] = {}
        self.is_posed = False

    def posed(self, movers: Sequence[Mover], tick: int) -> pymunk.Space:
        space = self._space
        if space is None:
            space = self._space = pymunk.Space()
            for index, mover in enumerate(movers):
                body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
                space.add(body)
                self._bodies.append(body)
                self.indices[_add_shape(space, body, Piece(mover.outline, mover.kind))] = index
        if not self.is_posed:
            for body, mover in zip(self._bodies, movers, strict=True):
                body.position = mover.centre(tick)
                if mover.turn:
                    body.angle = mover.angle(tick)
                space.reindex_shapes_for_body(body)
            self.is_posed = True
        return space
