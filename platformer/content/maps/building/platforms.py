"""Moving platforms, from this game's properties or from those that arcade's maps use.

arcade's are in the pixels of the game, and so depend on a scaling that the map does not record.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final, NamedTuple

from platformer.content.maps.document import Document, Feature
from platformer.content.maps.images import Images, painted_box
from platformer.content.maps.meaning.reading import Reading
from platformer.content.maps.meaning.tracks import check_reference, moves, track_of
from platformer.content.maps.meaning.vocabulary import Purpose, is_on
from platformer.content.maps.shapes import Outline, Transform
from platformer.physics.geometry import bounds, middle_of
from platformer.units import TICKS_PER_SECOND, Point
from platformer.world.level import Platform

_DEFAULT_SPEED: Final = Platform.model_fields["speed"].default
_FASTEST: Final = 30.0  # tiles a second; a greater speed is taken to be in pixels
_THINNEST: Final = 0.1  # tiles
_SCALINGS: Final = (1, 0.5, 2, 0.25, 3, 4)  # the likeliest first
_CHANGES: Final = ("change_x", "change_y")  # arcade's properties, by axis
BOUNDARIES: Final = (("boundary_left", "boundary_right"), ("boundary_bottom", "boundary_top"))


class _Motion(NamedTuple):
    path: list[Point]
    speed: float  # tiles a second
    phase: float = 0  # ticks


def read_platforms(reading: Reading, scaling: float) -> Iterator[Platform]:
    """Also recasts all that moves as a moving platform, so that it is not terrain too."""
    moving = [feature for feature in reading if moves(reading, feature)]
    reading.recast({*reading.having(Purpose.MOVING_PLATFORM)} - {*moving}, Purpose.UNSUPPORTED)
    for feature in moving:
        with reading.document.blaming(feature):
            platform = _platform(reading, feature, scaling)
        if not (platform.speed or platform.spin):
            cause = "it stands still. To move it, give it the property dx, dy, path or spin"
            reading.note(cause, feature)
        yield platform
    reading.recast(moving, Purpose.MOVING_PLATFORM)


def _platform(reading: Reading, feature: Feature, scaling: float) -> Platform:
    """Raises ValueError, with a cause fit for the user."""
    left, bottom, right, top = bounds(chain.from_iterable(_outlines(feature, reading.images)))
    size = max(right - left, _THINNEST), max(top - bottom, _THINNEST)
    centre = left + size[0] / 2, top - size[1] / 2
    arcades = _arcade_motion(reading.document, feature, centre, size, scaling)
    path, speed, phase = arcades or _own_motion(reading, feature, centre)
    one_way = reading[feature].purpose is Purpose.ONE_WAY or is_on(feature.get("one_way", False))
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
    hugs_picture = _is_bounded(feature) and not feature.tile_shapes
    painted = painted_box(images.of(feature.picture)) if hugs_picture else None
    return [feature.frame.outline(painted)] if painted else feature.outlines


def _own_motion(reading: Reading, feature: Feature, centre: Point) -> _Motion:
    """The motion that a track, or `dx` and `dy`, give."""
    speed = abs(feature.number("speed", _DEFAULT_SPEED))
    if speed > _FASTEST:
        speed /= reading.document.tile_pixels[0]
    if track := track_of(reading, feature):
        return _Motion(_along(track, centre), speed)
    check_reference(feature, "path")
    dx, dy = feature.number("dx"), feature.number("dy")
    return _Motion([centre, (centre[0] + dx, centre[1] + dy)] if dx or dy else [centre], speed)


def _along(track: Feature, centre: Point) -> list[Point]:
    """A line gives the shape of the way, from wherever the platform is. A point gives its end."""
    if not (points := track.route):
        return [centre, middle_of(track.box)]
    return [(centre[0] + x - points[0][0], centre[1] + y - points[0][1]) for x, y in points]


def _arcade_motion(
    document: Document, feature: Feature, centre: Point, size: Point, scaling: float
) -> _Motion | None:
    """Along one axis, this keeps step with arcade's PhysicsEnginePlatformer."""
    start, end, steps = list(centre), list(centre), [0.0, 0.0]  # steps are tiles a tick
    for axis, name in enumerate(_CHANGES):
        if change := feature.number(name):
            low, high = span_of(document, feature, axis, scaling)
            low, high = low + size[axis] / 2, high - size[axis] / 2
            if low < high:  # otherwise there is no room to move
                steps[axis] = change / (document.tile_pixels[axis] * scaling)
                start[axis], end[axis] = (low, high) if change > 0 else (high, low)
    if not any(steps):
        return None
    path, step = [(start[0], start[1]), (end[0], end[1])], math.hypot(*steps)
    # arcade lets it overshoot a boundary and then puts it back, so each leg takes whole ticks.
    leg = max(1, math.ceil(math.dist(*path) / step - 1e-6))
    ahead = sum((to - at) * way for to, at, way in zip(end, centre, steps, strict=True)) / step
    first_leg = min(leg, max(0, math.ceil(ahead / step - 1e-6)))
    return _Motion(path, math.dist(*path) / leg * TICKS_PER_SECOND, leg - first_leg)


def span_of(document: Document, feature: Feature, axis: int, scaling: float) -> tuple[float, float]:
    """Its boundaries in tiles. One that is left out is the map's edge. Raises ValueError."""
    low, high = BOUNDARIES[axis]
    pixels, extent = document.tile_pixels[axis] * scaling, (document.width, document.height)[axis]
    return feature.number(low) / pixels, feature.number(high, extent * pixels) / pixels


def likeliest_scaling(document: Document) -> float:
    """The scaling at which most features begin between their boundaries."""
    bounded = list(filter(_is_bounded, document.features()))
    return max(_SCALINGS, key=lambda it: sum(_begins_within(document, t, it) for t in bounded))


def _is_bounded(feature: Feature) -> bool:
    return any(feature.get(key) is not None for axis in BOUNDARIES for key in axis)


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
