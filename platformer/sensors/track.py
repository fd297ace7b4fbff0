"""A crawler's sensor: where the surface that it holds leads."""

import math
from typing import Final, Literal, NamedTuple

from platformer.character.clinging import crawl
from platformer.physics.obstacles import sweep
from platformer.sensors.probe import Probe
from platformer.units import Point

_STRIDE: Final = 1.0  # tiles that are followed at a time
_SPIKE_BERTH: Final = 0.25  # tiles short of spikes that a track ends


class Track(NamedTuple):
    """The line that the feet would follow."""

    points: list[Point]
    length: float
    end: Literal["", "the level's edge", "a bed of spikes"]  # what cut it short


def feel_surface(probe: Probe, way: int, length: float, tick: int) -> Track:
    """Follow the surface clockwise (1) or the other way (-1), with platforms as at `tick`."""
    cache, body = probe.controller.obstacles, probe.body.copy()
    points, gone = [(body.x, body.y)], 0.0
    for stride in range(math.ceil(length / _STRIDE) if body.hold is not None else 0):
        spikes = cache.around(body.x, body.y, _STRIDE).spikes
        near = cache.obstacles_at(body.x, body.y, _STRIDE + 0.01, tick)
        corners: list[Point] = []
        _, is_stopped = crawl(body, near, way * min(_STRIDE, length - stride * _STRIDE), corners)
        for x, y in (*corners, (body.x, body.y)):
            (x0, y0), leg = points[-1], math.dist(points[-1], (x, y))
            if hit := sweep(spikes, x0, y0, x - x0, y - y0):
                return _cut(points, gone, gone + leg * hit[0] - _SPIKE_BERTH, (x, y))
            if leg > 1e-4:
                points.append((x, y))
                gone += leg
        if is_stopped:
            return Track(points, gone, "the level's edge")
    return Track(points, gone, "")


def _cut(points: list[Point], gone: float, length: float, onward: Point) -> Track:
    """The track as far as `length`. `gone` is to its last point, from which it heads `onward`."""
    length = max(length, 0.0)
    while gone > length and len(points) > 1:
        onward = points.pop()
        gone -= math.dist(points[-1], onward)
    (x0, y0), share = points[-1], (length - gone) / math.dist(points[-1], onward)
    last = x0 + (onward[0] - x0) * share, y0 + (onward[1] - y0) * share
    return Track([*points, last], length, "a bed of spikes")


def obstacle_along(probe: Probe, way: int, speed: float, tick: int) -> str:
    """What a crawler going at that speed must stop for now, if anything."""
    slide = min(probe.controller.stopping_distance(speed), 50.0)
    return feel_surface(probe, way, slide + probe.settings.wall.distance, tick).end
