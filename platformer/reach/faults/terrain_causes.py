"""The first piece of terrain that keeps a body from a place, and the setting that falls short.

It follows the way through open space that keeps most to floors, and looks at the first leap.
"""

import heapq
import math
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import Final, NamedTuple

from platformer.character.controller import PIT_DEPTH
from platformer.navigation.improvising.floods import Tile, fits
from platformer.navigation.places.surface import Surface
from platformer.physics.geometry import bounds, grown, overlap
from platformer.physics.pieces import MATERIALS, SPIKE_HEIGHT
from platformer.physics.terrain import FIXED_FLOORS, FLOORS_AND_SPIKES, LADDERS
from platformer.reach.moves.ground import FootSpot, Ground, tile_of
from platformer.reach.steps import Steps
from platformer.units import TICK, Box, Point, clamp, ticks
from platformer.wording import figure, joined

_MOST_TILES: Final = 30_000
_AIR: Final = 3  # the least cost of a tile with no floor, where one with a floor costs 1
_LONGEST_LEAP: Final = 30  # tiles, beyond which air costs no more
_SQUEEZE: Final = 100_000  # the cost of a tile that is open, but too small for the body
_SKY: Final = 6  # tiles above the level that a way may use
_TAKE_OFFS: Final = 6.0  # tiles round the end of the way, among which the best take-off is


class TerrainCause(NamedTuple):
    text: str
    last: FootSpot | None = None  # the nearest to it that the body gets
    shortfall: float = math.inf  # tiles, of a jump from there


def place(point: Point) -> str:
    return f"{figure(point[0], 1)},{figure(point[1], 1)}"


def blame_terrain(
    ground: Ground, known: Collection[FootSpot], aims: Iterable[Box], name: str
) -> Steps[TerrainCause]:
    """`aims` are where the feet should come, and `name` is what is there, unless a floor is."""
    by_tile = {tile_of(it.point): it for it in known if it.on != "nothing"}
    by_tile = by_tile or {tile_of(it.point): it for it in known}
    ends = {tile: box for box in aims for tile in _tiles_in(box)}
    path = yield from _way_through_space(ground, by_tile, ends)
    if path is None:
        return TerrainCause("it is further than the search for a cause goes")
    if not path:
        return TerrainCause("solid terrain closes it off")
    last, controller = by_tile[path[0]], ground.controller
    leap: list[Tile] = []
    for tile in path[1:]:
        if not fits(controller.obstacles, tile):
            return TerrainCause(_too_small(ground, tile), last)
        leap.append(tile)
        landing = yield from _landing(ground, tile, known)
        if landing is not None:
            return _short_of(ground, known, last, leap, landing, "")
    return _short_of(ground, known, last, leap, ends[path[-1]], name)


def _tiles_in(box: Box) -> list[Tile]:
    """Those nearest its middle, since its rim may lie beyond a wall."""
    left, bottom, right, top = box
    inset, y = min(0.9, (right - left) / 2), tile_of((left, max(top - 1, bottom)))[1]
    return [(x, y) for x in range(math.floor(left + inset), math.floor(right - inset) + 1)]


def _floor_in(ground: Ground, tile: Tile) -> float | None:
    x, y = tile[0] + 0.5, tile[1]
    hit = ground.controller.terrain.ray(x, y + 0.98, x, y - 0.02, FLOORS_AND_SPIKES)
    return hit.y if hit and hit.normal_y > 0 and not MATERIALS[hit.kind].hurts else None


def _way_through_space(
    ground: Ground, starts: Collection[Tile], ends: Collection[Tile]
) -> Steps[list[Tile] | None]:
    """From a start to an end. It is empty if there is none, and None if the search gives up."""
    controller, terrain = ground.controller, ground.controller.terrain
    queue = [(0, tile, tile, 0) for tile in sorted(ends)]
    towards: dict[Tile, Tile] = {}  # the next on the way; an end has itself
    while queue and len(towards) < _MOST_TILES:
        cost, tile, after, leap = heapq.heappop(queue)
        if tile in towards:
            continue
        towards[tile], (x, y) = after, tile
        if tile in starts:
            path = [tile]
            while path[-1] not in ends:
                path.append(towards[path[-1]])
            return path
        if fits(ground.fixed.obstacles, tile):
            has_ladder = controller.obstacles.ladder_at(x + 0.5, y)
            is_held = has_ladder or _floor_in(ground, tile) is not None
            leap = 0 if is_held else leap + 1  # so that two short leaps cost less than a long one
            cost += 1 if is_held else _AIR + min(leap, _LONGEST_LEAP)
        elif terrain.clear(x + 0.5, y + 0.45, x + 0.5, y + 0.55):
            cost += _SQUEEZE
        elif tile not in ends:
            continue
        for beside in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            is_within = 0 <= beside[0] < terrain.width and 0 <= beside[1] < terrain.height + _SKY
            if is_within and beside not in towards:
                heapq.heappush(queue, (cost, beside, tile, leap))
        if len(towards) % 50 == 0:
            yield
    return None if queue else []


def _landing(ground: Ground, tile: Tile, known: Collection[FootSpot]) -> Steps[Box | None]:
    """The part of a floor that is in or beside a tile, unless the body has been there."""
    x, y = tile
    if _floor_in(ground, tile) is not None:
        for floor in (yield from ground.floors_in((x, y - 0.02, x + 1, y + 0.98))):
            height = floor.height(x + 0.5)
            if -0.02 <= height - y < 1.5 and ground.spot_near(floor, (x + 0.5, y)) not in known:
                return max(floor.low, x - 2), height, min(floor.high, x + 3), height
    return None


def _too_small(ground: Ground, tile: Tile) -> str:
    terrain, size = ground.controller.terrain, ground.controller.size
    x, y = tile[0] + 0.5, tile[1] + 0.5

    def room(dx: float, dy: float) -> float:
        hits = (terrain.ray(x, y, x + way * dx, y + way * dy) for way in (-1, 1))
        return sum(math.dist((x, y), hit[:2]) if hit else math.inf for hit in hits)

    where = f"the opening at {place((x, tile[1]))}"
    if (high := room(0, size.height)) < size.height:
        return f"{where} is {high:.1f} high, body.height is {size.height:g}"
    if (wide := room(size.width, 0)) < size.width:
        return f"{where} is {wide:.1f} wide, body.width is {size.width:g}"
    return f"{where} is too small: body.width is {size.width:g}, body.height is {size.height:g}"


def _short_of(
    ground: Ground,
    known: Collection[FootSpot],
    last: FootSpot,
    leap: list[Tile],
    aim: Box,
    name: str,
) -> TerrainCause:
    """Why a `leap` through the air does not get to an aim. With no `name`, the aim is a floor."""
    ballistics, peak = ground.graph.ballistics, ground.peak

    def measure(spot: FootSpot) -> tuple[float, float]:
        return max(aim[0] - spot.x, spot.x - aim[2], 0), aim[1] - spot.y

    def shortfall(spot: FootSpot) -> tuple[float, float]:
        gap, rise = measure(spot)
        too_far = gap - ballistics.reach_with_stunts(min(rise, peak - 0.05))
        return max(rise - peak, 0) + max(too_far, 0), gap

    def is_open(spot: FootSpot) -> bool:
        return ground.controller.terrain.clear(last.x, last.y + 0.5, spot.x, spot.y + 0.5)

    near = [it for it in known if math.dist(it.point, last.point) < _TAKE_OFFS and is_open(it)]
    last = min([last, *(it for it in near if it.on != "nothing")], key=shortfall)
    end, floor, start = (clamp(last.x, aim[0], aim[2]), aim[1]), ground.place_of(last), last.point
    if isinstance(floor, Surface) and abs(floor.point(end[0])[0] - last.x) < 1:
        start = floor.point(end[0])  # the very edge, where a spot keeps a little back from it
    span = grown(bounds([start, end, *leap]), 1)
    half = min(ground.controller.width, aim[2] - aim[0]) / 2  # by which feet overhang a floor
    ledge = f"the ledge at {place((clamp(last.x, aim[0] + half, aim[2] - half), aim[1]))}"
    text = _in_words(ground, FootSpot(*start, last.on), end, span, name, ledge)
    if any(overlap(it.swept, grown(span, 2)) for it in ground.controller.terrain.movers):
        text += ", and no moment was found at which the platform helps"
    return TerrainCause(text, last, shortfall(last)[0])


def _in_words(ground: Ground, start: FootSpot, end: Point, span: Box, name: str, ledge: str) -> str:
    controller, ballistics = ground.controller, ground.graph.ballistics
    movement, terrain = controller.movement, controller.terrain
    gap, rise = abs(end[0] - start.x), end[1] - start.y
    way = math.copysign(1, end[0] - start.x)
    ledge = name or ledge
    if not controller.run_speed:
        return "movement.run_speed is 0"
    if controller.flying:
        return f"no flight that was tried from {place(start.point)} gets to {name or place(end)}"
    if not controller.climb_speed and terrain.pieces_in(span, LADDERS):
        return f"the way to {ledge} is a ladder, movement.climb_speed is 0"
    if rise > ground.peak:
        return _too_high(ground, start, span, way, f"{ledge} is {rise:.1f} high")
    below = (start.x + end[0]) / 2, max(start.y, end[1]) + SPIKE_HEIGHT + 0.1
    under = terrain.ray(*below, below[0], PIT_DEPTH, FLOORS_AND_SPIKES)
    is_spiked = under and MATERIALS[under.kind].hurts and under.y > min(start.y, end[1])
    longest, body = ballistics.reach_with_stunts(rise), 0.0 if name else controller.width
    longest += ticks(movement.coyote_time) * TICK * controller.run_speed
    if is_spiked:
        clearing = controller.run_speed * ballistics.rise_time(SPIKE_HEIGHT)
        longest, body = ballistics.reach_with_stunts(rise + SPIKE_HEIGHT) - clearing, -body
    if gap > longest:
        rim = place((start.x - way * body / 2, start.y))
        obstacle = f"the spikes at {rim} are" if is_spiked else f"the gap at {rim} is"
        what = f"{name} is" if name else obstacle
        up = f" and {rise:.1f} up" if rise > 0.2 else ""
        late = () if is_spiked else ("coyote_time",)
        moves = _with_moves(ground, "run_speed", "jump_height", *late, "air_jumps", "dash.distance")
        size = f"{gap + body:.1f} {'away' if name else 'wide'}{up}"
        return f"{what} {size}; the longest jump is {max(longest + body, 0):.1f}, with {moves}"
    head = start.y + controller.height
    roofs = [terrain.ray(x, head, x, head + movement.jump_height) for x in (start.x, below[0])]
    if room := min((it.y - head for it in roofs if it and it.y > head), default=None):
        return (
            f"the ceiling at {place(start.point)} leaves {room:.1f} to jump in, on the way to "
            f"{ledge}; body.height is {controller.height:g}"
        )
    return f"no move that was tried from {place(start.point)} gets to {ledge} unhurt"


def _too_high(ground: Ground, start: FootSpot, span: Box, way: float, height: str) -> str:
    controller = ground.controller
    movement, terrain, y = controller.movement, controller.terrain, start.y + 0.3
    if any(it.kind == "spring" for it in terrain.pieces_in(grown(span, 3), FIXED_FLOORS)):
        return f"{height}, spring_height is {terrain.spring_height:g}"
    face = terrain.ray(start.x, y, start.x + way * (controller.width + 1), y)
    if face and 0.1 < face.normal_y < math.cos(math.radians(movement.max_slope)):
        slope = math.degrees(math.acos(face.normal_y))
        steepest = f"movement.max_slope is {movement.max_slope:g}"
        return f"{height}, up a slope of {slope:.0f} degrees; {steepest}"
    if controller.air_jumps or controller.wall_jump_speed:
        moves = _with_moves(ground, "jump_height", "air_jumps", "wall_jump.height")
        return f"{height}; the highest jump is {ground.peak:.1f}, with {moves}"
    return f"{height}, movement.jump_height is {movement.jump_height:g}"


def _with_moves(ground: Ground, *keys: str) -> str:
    """Those of the movement's settings that are not 0, with their values."""
    values = {key: attrgetter(key)(ground.controller.movement) for key in keys}
    return joined(f"movement.{key} {value:g}" for key, value in values.items() if value)
