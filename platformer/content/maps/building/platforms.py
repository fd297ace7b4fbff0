"""Moving platforms, from this game's properties or from those that arcade's maps use.

arcade's are in the pixels of the game, and so depend on a scaling that the map does not record.
"""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from platformer.content.maps.document import Document, Feature
from platformer.content.maps.images import Images, painted_box
from platformer.content.maps.meaning.tracks import broken_reference, way_of
from platformer.content.maps.meaning.vocabulary import Purpose, is_on
from platformer.content.maps.shapes import Outline, Transform
from platformer.physics.geometry import bounds
from platformer.units import TICKS_PER_SECOND, Point
from platformer.world.level import Platform

_SCALINGS: Final = (1, 0.5, 2, 0.25, 3, 4)  # the likeliest first
_AXES: Final = (
    ("change_x", "boundary_left", "boundary_right"),
    ("change_y", "boundary_bottom", "boundary_top"),
)


class Motion(NamedTuple):
    path: list[Point]
    speed: float  # tiles a second
    phase: float = 0  # ticks


def is_bounded(feature: Feature) -> bool:
    return any(feature.get(key) is not None for axis in _AXES for key in axis[1:])


def likeliest_scaling(document: Document) -> float:
    """The scaling at which most features begin between their boundaries."""
    bounded = list(filter(is_bounded, document.features()))
    return max(_SCALINGS, key=lambda it: sum(_begins_within(document, t, it) for t in bounded))


def _begins_within(document: Document, feature: Feature, scaling: float) -> bool:
    try:
        spans = [span_of(document, feature, axis, scaling) for axis in (0, 1)]
    except ValueError:  # it is reported later, when the platform is read
        return False
    slack = 0.1  # tiles
    return all(
        low - slack <= feature.box[axis] and feature.box[axis + 2] <= high + slack
        for axis, (low, high) in enumerate(spans)
    )


def span_of(document: Document, feature: Feature, axis: int, scaling: float) -> tuple[float, float]:
    """Its boundaries in tiles. One that is left out is the map's edge. Raises ValueError."""
    _, low, high = _AXES[axis]
    pixels, extent = _tile_pixels(document, axis, scaling), (document.width, document.height)[axis]
    return feature.number(low) / pixels, feature.number(high, extent * pixels) / pixels


def arcade_motion(
    document: Document, feature: Feature, centre: Point, size: Point, scaling: float
) -> Motion | None:
    """Along one axis it keeps step with arcade's PhysicsEnginePlatformer. Raises ValueError."""
    start, end, steps = list(centre), list(centre), [0.0, 0.0]  # steps are tiles a tick
    for axis, (change, _, _) in enumerate(_AXES):
        steps[axis] = feature.number(change) / _tile_pixels(document, axis, scaling)
        if steps[axis]:
            low, high = span_of(document, feature, axis, scaling)
            low, high = low + size[axis] / 2, high - size[axis] / 2
            if high <= low:  # there is no room to move
                steps[axis] = 0
            else:
                start[axis], end[axis] = (low, high) if steps[axis] > 0 else (high, low)
    if not any(steps):
        return None
    path, step = [(start[0], start[1]), (end[0], end[1])], math.hypot(*steps)
    # arcade lets it overshoot a boundary and then puts it back, so each leg takes whole ticks.
    leg = max(1, math.ceil(math.dist(*path) / step - 1e-6))
    ahead = sum((to - at) * way for to, at, way in zip(end, centre, steps, strict=True)) / step
    first_leg = min(leg, max(0, math.ceil(ahead / step - 1e-6)))
    return Motion(path, math.dist(*path) / leg * TICKS_PER_SECOND, leg - first_leg)


def _tile_pixels(document: Document, axis: int, scaling: float) -> float:
    return (document.tile_pixels)[axis] * scaling


DEFAULT_SPEED: Final = 2.0  # tiles a second
FASTEST: Final = 30.0  # tiles a second; a greater speed is taken to be in pixels
_THINNEST: Final = 0.1  # tiles


def read_platform(
    document: Document, feature: Feature, purpose: Purpose | None, scaling: float, images: Images
) -> Platform:
    """Raises ValueError, with a cause fit for the user."""
    left, bottom, right, top = bounds(
        point for outline in _outlines(feature, images) for point in outline
    )
    size = max(right - left, _THINNEST), max(top - bottom, _THINNEST)
    centre = left + size[0] / 2, top - size[1] / 2
    motion = arcade_motion(document, feature, centre, size, scaling)
    path, speed, phase = motion or _motion(
        document, feature, centre, way_of(document, feature, purpose)
    )
    one_way = purpose is Purpose.ONE_WAY or is_on(feature.get("one_way", False))
    return Platform(
        size=size,
        path=Transform().outline(path),
        speed=speed if len(path) > 1 else 0,
        spin=feature.number("spin"),
        kind="one_way" if one_way else "solid",
        phase=phase,
    )


def _outlines(feature: Feature, images: Images) -> Sequence[Outline]:
    """arcade turns a platform when its hit box, which hugs the picture, meets a boundary."""
    if feature.tile and not feature.tile.shapes and is_bounded(feature):
        painted = painted_box(images.of(feature.tile.picture))
        return [feature.frame.outline(painted)] if painted else feature.outlines
    return feature.outlines


def _motion(document: Document, feature: Feature, centre: Point, line: Feature | None) -> Motion:
    speed = abs(feature.number("speed", DEFAULT_SPEED))
    if speed > FASTEST:
        speed /= document.tile_pixels[0]
    if line:
        return Motion(_along(line, centre), speed)
    if cause := broken_reference(feature, "path"):
        raise ValueError(cause)
    dx, dy = feature.number("dx"), feature.number("dy")
    return Motion([centre, (centre[0] + dx, centre[1] + dy)] if dx or dy else [centre], speed)


def _along(line: Feature, centre: Point) -> list[Point]:
    """A line gives the shape of the way, from wherever the platform is. A point gives its end."""
    if not (points := line.route):
        left, bottom, right, top = line.box
        return [centre, ((left + right) / 2, (bottom + top) / 2)]
    return [(centre[0] + x - points[0][0], centre[1] + y - points[0][1]) for x, y in points]
