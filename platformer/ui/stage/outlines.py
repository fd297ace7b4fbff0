"""Where bodies, platforms and floors are, for whatever draws them. Needs no display."""

import math
from collections.abc import Iterator
from itertools import pairwise

from platformer.physics.geometry import corners
from platformer.units import Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import Pose
from platformer.world.level import EMPTY, SOLID, Platform


def body_box(settings: Archetype, x: float, y: float) -> Box:
    return x - settings.body.width / 2, y, x + settings.body.width / 2, y + settings.body.height


def turned(pose: Pose, x: float, y: float) -> Point:
    """Where a point that is fixed to a platform is."""
    cos, sin = math.cos(math.radians(pose.angle)), math.sin(math.radians(pose.angle))
    return pose.x + x * cos - y * sin, pose.y + x * sin + y * cos


def platform_outline(platform: Platform, pose: Pose) -> list[Point]:
    width, height = platform.size
    return [turned(pose, *at) for at in corners((-width / 2, -height / 2, width / 2, height / 2))]


def floor_heights(tiles: tuple[str, ...], columns: slice) -> Iterator[int]:
    """From the lowest up, each height at which one of these columns has a tile to stand on."""
    for height, (row, above) in enumerate(pairwise(reversed(tiles)), 1):
        cells = zip(row[columns], above[columns], strict=False)
        if any(cell != EMPTY and over != SOLID for cell, over in cells):
            yield height
