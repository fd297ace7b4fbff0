"""The wall sensor: a ray forward, then a ladder of rays that measures what it met."""

import math
from typing import Final, NamedTuple

from platformer import reasons
from platformer.physics.rays import RayHit
from platformer.sensors.probe import Probe
from platformer.units import TICK

_INSET: Final = 0.05  # tiles into the wall's top, where its exact height is taken


class Wall(NamedTuple):
    height: float  # above the feet
    distance: float  # from the front of the body


def feel_wall(probe: Probe, direction: int) -> Wall | None:
    """The wall ahead, if any. A walkable slope and a low step are no wall."""
    body, controller, settings = probe.body, probe.controller, probe.settings.wall
    half = controller.width / 2
    end = body.x + direction * (half + settings.distance + abs(body.vx) * TICK)
    if probe.is_open_to(end):
        return None
    y = body.y + min(controller.step_height, controller.height) + 0.002
    hit = _rung(probe, y, end)

    # Something that hangs above that ray is felt for only once the body has stopped.
    head = body.y + controller.height - 0.002
    while hit is None and not body.vx and y < head:
        y = min(y + settings.spacing, head)
        hit = _rung(probe, y, end)
    if hit is None:
        probe.report((reasons.NO_WALL, settings.distance))
        return None

    wall = Wall(_climb(probe, hit, end) - body.y, max(0.0, abs(hit.x - body.x) - half))
    probe.report((reasons.WALL_AHEAD, *wall))
    return wall


def _rung(probe: Probe, y: float, end: float) -> RayHit | None:
    """A level ray, which ignores ground that the body could walk up."""
    hit = probe.cast("wall", probe.body.x, y, end, y)
    if hit is None:
        return None
    max_rise = probe.controller.obstacles.build.max_rise
    return None if hit.normal_y * math.hypot(1, max_rise) >= 1 - 1e-9 else hit


def _climb(probe: Probe, hit: RayHit, end: float) -> float:
    """The height of the wall's top, or of the highest ray if the wall is taller."""
    settings = probe.settings.wall
    limit = probe.body.y + settings.max_height
    inward = math.copysign(_INSET, end - probe.body.x)
    y = hit.y
    while y < limit:
        y += settings.spacing
        # A steep slope leans away, so each rung reaches a little beyond the last hit.
        above = _rung(probe, y, hit.x + inward + math.copysign(settings.spacing, inward))
        if above is None:
            top = probe.cast("wall", hit.x + inward, y, hit.x + inward, hit.y)
            return top.y if top else y
        hit = above
    return limit
