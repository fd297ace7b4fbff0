"""A walker's sensors: rays that feel for a gap, a step, a wall or a ledge."""

import math
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from platformer import reasons
from platformer.physics.pieces import MATERIALS
from platformer.physics.rays import RayHit
from platformer.physics.terrain import FLOORS, FLOORS_AND_SPIKES
from platformer.sensors.probe import Probe
from platformer.units import TICK

NextStep = Literal["floor", "gap", "spikes"]

KNEE: Final = 0.6  # tiles above the feet where downward rays begin: higher than spikes
_STEEPEST_FOLLOWED: Final = 3.0  # rise over run; keeps the ray short for bodies that climb anything
_STEP: Final = 1.05  # tiles up or down
_SPARE: Final = 0.1  # tiles by which a jump must clear it
_HAIR: Final = 0.01  # tiles
_INTO_WALL: Final = 0.05  # tiles into the wall's top, where its exact height is taken


def feel_gap(probe: Probe, direction: int, further: float = 0.0) -> NextStep:
    """What the next step would land on, by a ray down ahead of the feet.

    A slope is floor, however far a wide body overhangs it.
    """
    body, controller, settings = probe.body, probe.controller, probe.settings.gap
    ahead = settings.distance + further + abs(body.vx) * TICK
    x = body.x + direction * (controller.width / 2 + ahead)
    if probe.is_open_to(x):
        return "floor"
    rise = min(controller.obstacles.build.max_rise, _STEEPEST_FOLLOWED)
    deepest = max(settings.depth, (controller.width + ahead) * rise)
    hit = probe.cast("gap", x, body.y + KNEE, x, body.y - deepest, FLOORS_AND_SPIKES)

    if hit is not None and MATERIALS[hit.kind].hurts:
        probe.report((reasons.SPIKES_AHEAD,))
        return "spikes"
    if hit is not None and (body.y - hit.y <= settings.depth or _slopes_down_to(probe, x, rise)):
        probe.report((reasons.FLOOR_AHEAD,))
        return "floor"
    probe.report((reasons.GAP_AHEAD, settings.depth))
    return "gap"


def _slopes_down_to(probe: Probe, end: float, rise: float) -> bool:
    """Whether the floor falls away gently all the way from the heel to `end`."""
    body, depth = probe.body, probe.settings.gap.depth
    heel = body.x - math.copysign(probe.controller.width / 2, end - body.x)
    strides = min(math.ceil(abs(end - heel) * rise / depth) + 1, 16)
    y = body.y
    for stride in range(1, strides + 1):
        x = heel + (end - heel) * stride / strides
        hit = probe.cast("gap", x, y + KNEE, x, y - depth, FLOORS_AND_SPIKES)
        if hit is None:
            return False
        y = hit.y
    return True


def feel_step(probe: Probe, direction: int, within: float) -> float | None:
    """The height of a floor ahead that it can get on to, and back from, within this distance."""
    body, controller = probe.body, probe.controller
    half, step = controller.width / 2, min(_STEP, controller.movement.jump_height - _SPARE)
    ahead = half + max(probe.settings.wall.distance, probe.settings.gap.distance) + _SPARE
    if within < ahead or step <= 0:
        return None
    x = body.x + direction * ahead
    floor = _floor_at(probe, x, body.y + step + _HAIR, body.y - step)
    if floor is None or abs(floor - body.y) < _HAIR or floor > body.y + step:
        return None
    if floor < body.y:  # it lands a little beyond the edge
        x += direction * controller.width
        if _floor_at(probe, x, body.y + _HAIR, floor - _SPARE) is None:
            return None
    left, right = sorted((body.x - direction * (half - _HAIR), x))
    top = max(floor, body.y)
    in_the_way = probe.terrain.pieces_in((left, top + _HAIR, right, top + controller.height))
    materials = (MATERIALS[piece.kind] for piece in in_the_way)
    return None if any(it.solid or it.hurts for it in materials) else floor


def _floor_at(probe: Probe, x: float, top: float, bottom: float) -> float | None:
    hit = probe.cast("gap", x, top, x, bottom, FLOORS_AND_SPIKES)
    return hit.y if hit is not None and not MATERIALS[hit.kind].hurts else None


class Wall(NamedTuple):
    height: float  # above the feet
    distance: float  # from the front of the body


def feel_wall(probe: Probe, direction: int) -> Wall | None:
    """The wall ahead, if any: a ray forward finds it, and a ladder of rays measures it.

    A walkable slope and a low step are no wall.
    """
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

    wall = Wall(_wall_top(probe, hit, end) - body.y, max(0.0, abs(hit.x - body.x) - half))
    probe.report((reasons.WALL_AHEAD, *wall))
    return wall


def _rung(probe: Probe, y: float, end: float) -> RayHit | None:
    """A level ray, which ignores ground that the body could walk up."""
    hit = probe.cast("wall", probe.body.x, y, end, y)
    if hit is None:
        return None
    max_rise = probe.controller.obstacles.build.max_rise
    return None if hit.normal_y * math.hypot(1, max_rise) >= 1 - 1e-9 else hit


def _wall_top(probe: Probe, hit: RayHit, end: float) -> float:
    """The height of the wall's top, or of the highest ray if the wall is taller."""
    settings = probe.settings.wall
    limit = probe.body.y + settings.max_height
    inward = math.copysign(_INTO_WALL, end - probe.body.x)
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
