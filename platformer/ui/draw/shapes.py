"""Any number of smooth lines, boxes, discs and triangles in one draw call.

arcade's `draw_*` functions cost a draw call each, and need multisampling for smooth edges.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from itertools import pairwise
from struct import Struct
from typing import Concatenate, Final, NewType, ParamSpec, cast

import arcade

from platformer.ui.draw.gpu import Painter, once_a_window
from platformer.ui.draw.style import Colour
from platformer.units import Box, Point

# A shape's record is its outline and colour, and then its placing. A stamp holds the first half of
# each record, and one empty part, so that `placing.join(stamp)` gives whole records in one call.
Stamp = NewType("Stamp", tuple[bytes, ...])

_Arguments = ParamSpec("_Arguments")

_SHAPE: Final = {"a": 2, "b": 2, "c": 2, "stroke": 1, "colour": 4}  # see shaders/shapes.vert
_PLACING: Final = {"origin": 2, "size": 1, "angle": 1, "facing": 1, "opacity": 1}
_SHAPE_BYTES, _PLACING_BYTES = 4 * sum(_SHAPE.values()), 4 * sum(_PLACING.values())
_shape: Final = Struct(f"{_SHAPE_BYTES // 4}f{_PLACING_BYTES}x").pack
_placing: Final = Struct(f"{_PLACING_BYTES // 4}f").pack
_TRIANGLE: Final = -1.0
_STAMPS_KEPT: Final = 512  # for each drawing


@once_a_window
def _painter() -> Painter:
    return Painter("shapes", "shapes", _SHAPE | _PLACING)


def arc_points(
    x: float, y: float, radius: float, heading: float, angle: float, step: float = 8
) -> list[Point]:
    """Points about `step` degrees apart, on an arc `angle` wide that is centred on `heading`."""
    count = max(1, math.ceil(abs(angle) / step))
    start, turn = math.radians(heading - angle / 2), math.radians(angle) / count
    return [
        (x + radius * math.cos(start + turn * i), y + radius * math.sin(start + turn * i))
        for i in range(count + 1)
    ]


class Shapes:
    """Shapes in the order that they are added, in whatever coordinates are active when drawn."""

    def __init__(self) -> None:
        self._records = bytearray()

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: float
    ) -> None:
        red, green, blue, alpha = colour  # which is quicker than passing `*colour`
        self._records += _shape(x0, y0, x1, y1, width / 2, width / 2, 0, red, green, blue, alpha)

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        (red, green, blue, alpha), half = colour, width / 2
        for (x0, y0), (x1, y1) in pairwise(points):
            self._records += _shape(x0, y0, x1, y1, half, half, 0, red, green, blue, alpha)

    def rounded(self, box: Box, radius: float, colour: Colour, stroke: float = 0) -> None:
        """A box with round corners: filled, or only a border `stroke` wide."""
        left, bottom, right, top = box
        if left > right:
            left, right = right, left
        half_height, y = abs(top - bottom) / 2, (bottom + top) / 2
        radius = min(radius, half_height, (right - left) / 2)
        self._records += _shape(
            left + radius, y, right - radius, y, half_height, radius, stroke, *colour
        )

    def rect(self, box: Box, colour: Colour) -> None:
        self.rounded(box, 0, colour)

    def outline(self, box: Box, colour: Colour, width: float) -> None:
        self.rounded(box, 0, colour, width)

    def disc(self, x: float, y: float, radius: float, colour: Colour, stroke: float = 0) -> None:
        """A filled circle, or only a ring `stroke` wide."""
        red, green, blue, alpha = colour
        self._records += _shape(x, y, x, y, radius, radius, stroke, red, green, blue, alpha)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """A fan from the first point, which fills any convex polygon."""
        for second, third in pairwise(points[1:]):
            self._records += _shape(*points[0], *second, *third, _TRIANGLE, *colour)

    def stamp(
        self,
        stamp: Stamp,
        x: float,
        y: float,
        facing: int = 1,
        angle: float = 0,
        size: float = 1,
        opacity: float = 1,
    ) -> None:
        """Add a whole drawing with its origin at x, y, for about the cost of one shape.

        It is scaled, turned anticlockwise by `angle` degrees, and mirrored if `facing` is -1.
        """
        self._records += _placing(x, y, size, angle, facing or 1, opacity).join(stamp)

    def extend(self, other: "Shapes") -> None:
        self._records += other._records

    def as_stamp(self) -> Stamp:
        """What has been added, which must not include stamps."""
        records, step = bytes(self._records), _SHAPE_BYTES + _PLACING_BYTES
        starts = range(0, len(records), step)
        if any(any(records[start + _SHAPE_BYTES : start + step]) for start in starts):
            raise ValueError("a stamp cannot be made of other stamps")
        return Stamp((*(records[start : start + _SHAPE_BYTES] for start in starts), b""))

    def clear(self) -> None:
        self._records.clear()

    def draw(self, *, keep: bool = False) -> None:
        """Draw what was added, and then forget it unless told to `keep` it."""
        if not self._records:
            return
        painter = _painter()
        painter.set("viewport_width", arcade.get_window().ctx.viewport[2])
        painter.draw(bytes(self._records))
        if not keep:
            self._records.clear()


def stamp(draw: Callable[Concatenate[Shapes, _Arguments], None]) -> Callable[_Arguments, Stamp]:
    """Turn a function that draws round the origin into one that gives a `Stamp`.

    It is run once for each set of arguments, so round any that vary smoothly.
    """

    @wraps(draw)
    def make(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Stamp:
        shapes = Shapes()
        draw(shapes, *args, **kwargs)
        return shapes.as_stamp()

    return cast(Callable[_Arguments, Stamp], lru_cache(_STAMPS_KEPT)(make))
