"""Any number of smooth lines, boxes, discs and triangles in one draw call.

arcade's `draw_*` functions cost a draw call each, and need multisampling for smooth edges.
"""

import math
from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

import arcade
from arcade.gl import Buffer, BufferDescription, Geometry

from platformer.ui.draw.gpu import once_a_window, program
from platformer.ui.draw.style import Colour
from platformer.units import Box, Point

_NUMBERS: Final = 11  # for each shape: see shaders/shapes.vert
_TRIANGLE: Final = -1.0


@once_a_window
def _instances() -> tuple[Buffer, Geometry]:
    context = arcade.get_window().ctx
    square = context.buffer(data=array("f", (-1, -1, 1, -1, -1, 1, 1, 1)))
    shapes = context.buffer(reserve=4 * _NUMBERS, usage="stream")
    names = ["a", "b", "c", "stroke", "colour"]
    layout = [
        BufferDescription(square, "2f", ["corner"]),
        BufferDescription(shapes, "2f 2f 2f 1f 4f", names, instanced=True),
    ]
    return shapes, context.geometry(layout, mode=context.TRIANGLE_STRIP)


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
        self._numbers: list[float] = []

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: float
    ) -> None:
        self._numbers += (x0, y0, x1, y1, width / 2, width / 2, 0, *colour)

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        paint = (width / 2, width / 2, 0, *colour)
        for start, end in pairwise(points):
            self._numbers += (*start, *end, *paint)

    def rounded(self, box: Box, radius: float, colour: Colour, stroke: float = 0) -> None:
        """A box with round corners: filled, or only a border `stroke` wide."""
        left, bottom, right, top = box
        half_height = abs(top - bottom) / 2
        radius = min(radius, half_height, abs(right - left) / 2)
        left, right, y = min(left, right) + radius, max(left, right) - radius, (bottom + top) / 2
        self._numbers += (left, y, right, y, half_height, radius, stroke, *colour)

    def rect(self, box: Box, colour: Colour) -> None:
        self.rounded(box, 0, colour)

    def outline(self, box: Box, colour: Colour, width: float) -> None:
        self.rounded(box, 0, colour, width)

    def disc(self, x: float, y: float, radius: float, colour: Colour, stroke: float = 0) -> None:
        """A filled circle, or only a ring `stroke` wide."""
        self._numbers += (x, y, x, y, radius, radius, stroke, *colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """A fan from the first point, which fills any convex polygon."""
        for second, third in pairwise(points[1:]):
            self._numbers += (*points[0], *second, *third, _TRIANGLE, *colour)

    def clear(self) -> None:
        self._numbers.clear()

    def draw(self, *, keep: bool = False) -> None:
        """Draw what was added, and then forget it unless told to `keep` it."""
        if not self._numbers:
            return
        context = arcade.get_window().ctx
        buffer, geometry = _instances()
        buffer.orphan(size=4 * len(self._numbers))
        buffer.write(array("f", self._numbers))
        shader = program("shapes")
        shader["viewport_width"] = context.viewport[2]
        context.blend_func = context.BLEND_DEFAULT
        context.enable(context.BLEND)
        geometry.render(shader, vertices=4, instances=len(self._numbers) // _NUMBERS)
        if not keep:
            self._numbers.clear()
