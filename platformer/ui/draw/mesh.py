"""Triangles filled with a repeating picture, which a sprite cannot do."""

from collections.abc import Sequence
from itertools import pairwise
from struct import Struct
from typing import Final

import arcade
from arcade.gl import Texture2D
from PIL import Image

from platformer.physics.geometry import corners
from platformer.ui.draw.gpu import Painter, once_a_window
from platformer.ui.draw.style import WHITE, Colour
from platformer.units import Box, Point

Pattern = Texture2D
Vertex = tuple[float, float, float, float, Colour]  # x, y, and u, v with v = 0 at a picture's top

WHOLE: Final[Box] = (0, 1, 1, 0)  # as a part of a picture

_vertex: Final = Struct("8f").pack


@once_a_window
def _painter() -> Painter:
    inputs = {"position": 2, "texel": 2, "colour": 4}
    return Painter("mesh", "picture", inputs, quads=False, premultiplied=True)


def pattern(
    image: Image.Image, *, repeats_down: bool = False, shrinks: bool = True, pixelated: bool = False
) -> Pattern:
    """Upload a picture that repeats sideways. One that `shrinks` on screen gets mipmaps."""
    context = arcade.get_window().ctx
    texture = context.texture(
        image.size,
        data=image.convert("RGBA").convert("RGBa").tobytes(),
        wrap_y=context.REPEAT if repeats_down else context.CLAMP_TO_EDGE,
    )
    if shrinks:
        texture.build_mipmaps()
        texture.filter = context.LINEAR_MIPMAP_NEAREST, context.LINEAR
    if pixelated:
        texture.filter = texture.filter[0], context.NEAREST
    return texture


@once_a_window
def plain() -> Pattern:
    """No picture, for a mesh that shows only the colours of its vertices."""
    return pattern(Image.new("RGBA", (1, 1), WHITE), shrinks=False)


class Mesh:
    def __init__(self, picture: Pattern) -> None:
        self._picture = picture
        self._records = bytearray()

    def fan(self, vertices: Sequence[Vertex]) -> None:
        """Add a convex polygon."""
        first, *others = [_vertex(x, y, u, v, *colour) for x, y, u, v, colour in vertices]
        for second, third in pairwise(others):
            self._records += first + second + third

    def quad(self, points: Sequence[Point], part: Box) -> None:
        """Show `part` of the picture between four points, anticlockwise from its bottom left."""
        self.fan([(*at, *uv, WHITE) for at, uv in zip(points, corners(part), strict=True)])

    def box(
        self, box: Box, part: Box = WHOLE, colour: Colour = WHITE, above: Colour | None = None
    ) -> None:
        """Show `part` of the picture in a box. Its colour may shade into another `above`."""
        (left, bottom, right, top), (u0, v0, u1, v1) = box, part
        self.fan(
            [
                (left, bottom, u0, v0, colour),
                (right, bottom, u1, v0, colour),
                (right, top, u1, v1, above or colour),
                (left, top, u0, v1, above or colour),
            ]
        )

    def extend(self, other: "Mesh") -> None:
        self._records += other._records

    def draw(self) -> None:
        if self._records:
            self._picture.use(0)
            _painter().draw(bytes(self._records))
