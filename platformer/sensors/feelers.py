"""A roaming flier's senses: a box of feelers, and a look along each of four directions."""

import math
from typing import Final

from platformer.physics.geometry import overlap
from platformer.physics.terrain import SOLIDS_AND_SPIKES
from platformer.sensors.probe import Probe
from platformer.sensors.target import Target
from platformer.units import Box

Heading = tuple[int, int]
HEADINGS: Final[dict[str, Heading]] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, 1),
    "down": (0, -1),
}

_INSET: Final = 0.01  # tiles in from the corners, so that a wall alongside is not felt
_SPACING: Final = 0.9  # tiles; feelers this close let no tile slip between them


def clearance(probe: Probe, heading: Heading, length: float) -> float:
    """How far the body could go that way, up to `length`. The level's top and bottom count."""
    body, controller = probe.body, probe.controller
    dx, dy = heading
    x, y = body.x, body.y + controller.height / 2
    along, across = controller.width / 2, controller.height / 2
    if dy:
        along, across = across, along
        room = probe.terrain.height - y if dy > 0 else y
        length = min(length, max(0.0, room - along))
    if probe.is_lane_clear(heading, length):
        return length
    gaps = math.ceil(2 * across / _SPACING)
    for feeler in range(gaps + 1):
        aside = (across - _INSET) * (2 * feeler / gaps - 1)
        x0, y0 = x + aside * dy, y + aside * dx
        x1, y1 = x0 + dx * (along + length), y0 + dy * (along + length)
        hit = probe.cast("feeler", x0, y0, x1, y1, SOLIDS_AND_SPIKES)
        if hit is not None:
            length = max(0.0, abs(hit.x - x0) + abs(hit.y - y0) - along)
    return length


def _span(box: Box) -> float:
    """Its width plus its height."""
    return box[2] - box[0] + box[3] - box[1]


def look_around(probe: Probe, radius: float, target: Target) -> Heading | None:
    """The direction in which the target is in plain view, within a lane as wide as the body."""
    own = left, bottom, right, top = probe.controller.box(probe.body)
    x, y = (left + right) / 2, (bottom + top) / 2
    to_x, to_y = target.x, (target.box[1] + target.box[3]) / 2
    seen = None
    is_far = math.hypot(to_x - x, to_y - y) > radius + _span(target.box) + _span(own)
    if is_far and probe.notes is None:
        return None  # the rays would only be for show
    for dx, dy in HEADINGS.values():
        mostly_that_way = (to_x - x) * dx + (to_y - y) * dy > abs((to_x - x) * dy + (to_y - y) * dx)
        if not mostly_that_way and probe.notes is None:
            continue
        hit = probe.cast("vision", x, y, x + dx * radius, y + dy * radius)
        end_x, end_y = hit[:2] if hit else (x + dx * radius, y + dy * radius)
        lane = min(left, end_x), min(bottom, end_y), max(right, end_x), max(top, end_y)
        if mostly_that_way and overlap(lane, target.box) and probe.terrain.clear(x, y, to_x, to_y):
            seen = dx, dy
    return seen
