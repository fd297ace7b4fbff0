"""The outlines of Tiled's objects, whether they stand in a map or on a tile."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Final

from platformer.content.maps.formats.tiled import schema
from platformer.content.maps.shapes import Outline, Transform
from platformer.physics.geometry import corners
from platformer.units import Point

_ELLIPSE_SIDES: Final = 16


def object_transform(shape: schema.Object) -> Transform:
    """From an object's own pixels to its layer's."""
    angle = math.radians(shape.rotation)
    cos, sin = math.cos(angle), math.sin(angle)
    return Transform((shape.x, shape.y), (cos, sin), (-sin, cos))


def object_outlines(shape: schema.Object) -> list[Outline]:
    """An object's outlines in its layer's pixels. An open polyline gives one for each stretch."""
    place = object_transform(shape).outline
    if shape.polygon:
        return [place((vertex.x, vertex.y) for vertex in shape.polygon)]
    if shape.polyline:
        points = place((vertex.x, vertex.y) for vertex in shape.polyline)
        return list(pairwise(points)) or [points]
    if shape.ellipse or shape.capsule:
        return [place(_rounded(shape))]
    return [place(corners((0, 0, shape.width, shape.height)))]


def _rounded(shape: schema.Object) -> Iterable[Point]:
    """An ellipse, or a capsule: a circle pulled apart."""
    half_x, half_y = shape.width / 2, shape.height / 2
    radius_x, radius_y = (min(half_x, half_y),) * 2 if shape.capsule else (half_x, half_y)
    quarter = _ELLIPSE_SIDES // 4
    for turn, (side_x, side_y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(quarter + 1):
            angle = (turn * quarter + step) * math.tau / _ELLIPSE_SIDES
            yield (
                half_x + side_x * (half_x - radius_x) + radius_x * math.cos(angle),
                half_y + side_y * (half_y - radius_y) + radius_y * math.sin(angle),
            )
