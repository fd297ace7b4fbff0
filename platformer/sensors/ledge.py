"""The ledge sensors: one searches the floor for an edge, the other the ceiling."""

from collections.abc import Iterator
from typing import NamedTuple

from platformer import reasons
from platformer.physics.rays import RayHit
from platformer.physics.terrain import FLOORS
from platformer.sensors.gap import KNEE
from platformer.sensors.probe import Probe


class Ledge(NamedTuple):
    x: float  # a point in the open, beside the edge
    side: int  # where the ledge lies from there; 0 is a one-way platform, to pass straight through
    underside: float = 0.0  # heights in the level, of a ledge overhead
    top: float = 0.0


def find_edge_below(probe: Probe, prefer: int) -> Ledge | None:
    """The nearest place to drop from this floor."""
    body = probe.body
    if body.ground is not None and body.ground.obstacle.one_way:
        return _reported(probe, Ledge(body.x, 0))
    floors = {prefer: body.y, -prefer: body.y}  # the height reached on each side still open
    for side, x in _outwards(probe, prefer):
        if side not in floors:
            continue
        top, bottom = floors[side] + KNEE, floors[side] - probe.settings.gap.depth
        hit = probe.cast("ledge", x, top, x, bottom, FLOORS)
        if hit is None or hit.kind == "one_way":
            return _reported(probe, Ledge(x, -side))
        floors[side] = hit.y
        if hit.y == top:  # it began inside a wall
            del floors[side]
    return _reported(probe, None)


def find_edge_above(probe: Probe, prefer: int) -> Ledge | None:
    """The nearest edge overhead whose top is within a jump."""
    body = probe.body
    knee, apex = body.y + KNEE, body.y + probe.controller.movement.jump_height
    overhead = probe.cast("ledge", body.x, knee, body.x, apex, FLOORS)
    if overhead is not None and overhead.kind == "one_way":
        return _reported(probe, Ledge(body.x, 0, overhead.y, overhead.y))
    last: dict[int, tuple[float, RayHit | None]] = dict.fromkeys((-1, 1), (body.x, overhead))
    for side, x in _outwards(probe, prefer):
        if side not in last:
            continue
        hit = probe.cast("ledge", x, knee, x, apex, FLOORS)
        last_x, last_hit = last[side]
        last[side] = x, hit
        roof = hit or last_hit
        if roof is not None and (hit is None or last_hit is None):
            top = probe.cast("ledge", roof.x, apex + 0.01, roof.x, roof.y - 0.01, FLOORS)
            if top is not None and top.y <= apex:
                open_x, lies = (last_x, side) if hit else (x, -side)
                return _reported(probe, Ledge(open_x, lies, roof.y, top.y))
        if hit is not None and hit.y == knee:  # it began inside a wall
            del last[side]
    return _reported(probe, None)


def _outwards(probe: Probe, prefer: int) -> Iterator[tuple[int, float]]:
    """Each side and x at which to cast a ray, nearest first."""
    settings = probe.settings.ledge
    for step in range(1, int(settings.distance / settings.spacing) + 1):
        for side in prefer, -prefer:
            yield side, probe.body.x + side * step * settings.spacing


def _reported(probe: Probe, ledge: Ledge | None) -> Ledge | None:
    if ledge is None:
        probe.report((reasons.NO_LEDGE, probe.settings.ledge.distance))
    else:
        probe.report((reasons.LEDGE_FOUND, ledge.x))
    return ledge
