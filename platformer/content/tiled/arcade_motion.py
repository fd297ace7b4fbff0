"""The properties by which arcade's maps move platforms and enemies.

They are in the pixels of the game, and so depend on a scaling that the map does not record.
"""

import math
from typing import Final, NamedTuple

from platformer.content.tiled.document import Document, Thing
from platformer.units import TICKS_PER_SECOND, Point

_SCALINGS: Final = (1, 0.5, 2, 0.25, 3, 4)  # the likeliest first
_AXES: Final = (
    ("change_x", "boundary_left", "boundary_right"),
    ("change_y", "boundary_bottom", "boundary_top"),
)


class Motion(NamedTuple):
    path: list[Point]
    speed: float  # tiles a second
    phase: float = 0  # ticks


def is_bounded(thing: Thing) -> bool:
    return any(thing.get(key) is not None for axis in _AXES for key in axis[1:])


def likeliest_scaling(document: Document) -> float:
    """The one at which most things begin between their boundaries."""
    bounded = list(filter(is_bounded, document.things()))
    return max(_SCALINGS, key=lambda it: sum(_begins_within(document, t, it) for t in bounded))


def _begins_within(document: Document, thing: Thing, scaling: float) -> bool:
    try:
        spans = [span_of(document, thing, axis, scaling) for axis in (0, 1)]
    except ValueError:  # which is reported when it is read in earnest
        return False
    slack = 0.1  # tiles
    return all(
        low - slack <= thing.box[axis] and thing.box[axis + 2] <= high + slack
        for axis, (low, high) in enumerate(spans)
    )


def span_of(document: Document, thing: Thing, axis: int, scaling: float) -> tuple[float, float]:
    """Its boundaries in tiles. One that is left out is the map's edge. Raises ValueError."""
    _, low, high = _AXES[axis]
    pixels, extent = _tile_pixels(document, axis, scaling), (document.width, document.height)[axis]
    return thing.number(low) / pixels, thing.number(high, extent * pixels) / pixels


def arcade_motion(
    document: Document, thing: Thing, centre: Point, size: Point, scaling: float
) -> Motion | None:
    """Along one axis it keeps step with arcade's PhysicsEnginePlatformer. Raises ValueError."""
    start, end, steps = list(centre), list(centre), [0.0, 0.0]  # steps are tiles a tick
    for axis, (change, _, _) in enumerate(_AXES):
        steps[axis] = thing.number(change) / _tile_pixels(document, axis, scaling)
        if steps[axis]:
            low, high = span_of(document, thing, axis, scaling)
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
    return (document.spec.tilewidth, document.spec.tileheight)[axis] * scaling
