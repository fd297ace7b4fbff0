"""Moving platforms as places to stand, and as dangers to those who stand near."""

import math
from typing import Final, NamedTuple

from platformer.navigation.places.surface import Span, Surface, join_spans
from platformer.physics.movers import Mover
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Face, Obstacle
from platformer.units import Box, clamp

_MOST_POSES: Final = 240
_POSE_SPACING: Final = 0.75  # tiles that a platform moves between the poses looked at
_BERTH: Final = 0.15  # tiles kept from the ground that a platform sweeps


class PlatformTop(NamedTuple):
    """The walkable top of a platform at one moment."""

    low: float
    high: float
    face: Face

    def end(self, way: int) -> float:
        return self.high if way > 0 else self.low

    def height(self, x: float) -> float:
        return self.face.height(clamp(x, self.face.left, self.face.right))


def platform_top(platform: Obstacle) -> PlatformTop | None:
    """None while the platform is tilted so steeply that only its top corner holds a body."""
    widest = max(platform.faces, key=lambda face: face.right - face.left)
    if not widest.walkable:
        return None
    summit = platform.faces[0]
    return PlatformTop(min(widest.left, summit.left), max(widest.right, summit.right), widest)


Stretch = tuple[float, float, float]  # the low x, high x and height of somewhere to stand


class Poses(NamedTuple):
    """A platform at moments spread over one cycle."""

    version: int  # of the platform
    boxes: tuple[Box, ...]  # round the places of the feet at which a body would touch it
    tops: tuple[Stretch, ...]  # of those poses in which it can be stood on


def poses(obstacles: ObstacleCache, mover: Mover) -> Poses:
    """Look at a platform at moments spread over one cycle."""
    wanted = math.ceil(mover.period * mover.stride / _POSE_SPACING / 2) * 2
    count = min(max(wanted, 2), _MOST_POSES)
    first = obstacles.terrain.tick if mover.estimated else 0  # a guess holds only from now on
    posed = [obstacles.posed(mover, first + mover.period * n // count) for n in range(count)]
    half, height = obstacles.build.width / 2, obstacles.build.height
    if mover.estimated:  # it may turn back at any moment, to anywhere that it has been
        left, bottom, right, top = mover.swept
        boxes = [(left - half, bottom - height, right + half, top)]
    elif mover.turn:  # at any angle, which the poses of one cycle may not show
        wide, high = mover.extent
        centres = [((it.left + it.right) / 2, (it.bottom + height + it.top) / 2) for it in posed]
        boxes = [
            (x - wide - half, y - high - height, x + wide + half, y + high) for x, y in centres
        ]
    else:
        boxes = [(it.left, it.bottom, it.right, it.top) for it in posed]
    perches = [platform_top(pose) for pose in posed]
    tops = [(it.low, it.high, it.height((it.low + it.high) / 2)) for it in perches if it]
    return Poses(mover.version, tuple(boxes), tuple(tops))


def swept_spans(surface: Surface, mover: Mover, boxes: tuple[Box, ...]) -> tuple[Span, ...]:
    """Where on a surface the platform would push, lift or crush a standing body."""
    spans = []
    for one, two in zip(boxes, boxes[1:] + boxes[:1], strict=True):
        left, right = min(one[0], two[0]) - _BERTH, max(one[2], two[2]) + _BERTH
        if right < surface.low or left > surface.high:
            continue
        floors = [surface.height(x) for x in (left, (left + right) / 2, right)]
        bottom, top = min(one[1], two[1]), max(one[3], two[3])
        if mover.kind == "one_way" and not (mover.turn or mover.estimated):
            bottom = min(one[3], two[3]) - 0.01  # only its top can touch the feet
        if bottom < max(floors) and top > min(floors):
            spans.append((left, right))
    return join_spans(spans)
