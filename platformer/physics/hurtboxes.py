"""Characters as kinematic pymunk bodies for hit scans. Their own space keeps terrain rays fast."""

from collections.abc import Sequence

import pymunk

from platformer.physics.geometry import corners
from platformer.units import Box


class Hurtboxes:
    """One team's boxes. Queries answer with positions in the sequence last given to `place`."""

    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._shapes: list[tuple[pymunk.Poly, tuple[float, float]]] = []
        self._indices: dict[pymunk.Shape | None, int] = {}

    def place(self, boxes: Sequence[tuple[float, float, float, float]]) -> None:
        """Stand a box at each x, y, width and height."""
        if [size for _, size in self._shapes] != [box[2:] for box in boxes]:
            self._rebuild([box[2:] for box in boxes])
        for (shape, _), box in zip(self._shapes, boxes, strict=True):
            shape.body.position = box[:2]
            self._space.reindex_shape(shape)

    def _rebuild(self, sizes: Sequence[tuple[float, float]]) -> None:
        kept = 0  # deaths and spawns mostly leave the start of the list alone
        while kept < min(len(sizes), len(self._shapes)) and self._shapes[kept][1] == sizes[kept]:
            kept += 1
        for shape, _ in self._shapes[kept:]:
            self._space.remove(shape, shape.body)
            del self._indices[shape]
        del self._shapes[kept:]
        for width, height in sizes[kept:]:
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            shape = pymunk.Poly(body, corners((-width / 2, 0, width / 2, height)))
            self._space.add(body, shape)
            self._indices[shape] = len(self._shapes)
            self._shapes.append((shape, (width, height)))

    def touching(self, box: Box) -> list[int]:
        shapes = self._space.bb_query(pymunk.BB(*box), pymunk.ShapeFilter())
        return sorted(self._indices[shape] for shape in shapes)

    def first_on(self, x0: float, y0: float, x1: float, y1: float) -> int | None:
        """The first box on a line."""
        found = self._space.segment_query((x0, y0), (x1, y1), 0, pymunk.ShapeFilter())
        return min((hit.alpha, self._indices[hit.shape]) for hit in found)[1] if found else None
