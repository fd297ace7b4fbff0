"""Where a start, a goal or a checkpoint can stand, when the map does not say exactly."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from platformer.content.maps.building.spaces import Spaces
from platformer.physics.geometry import bounds, upper_edges
from platformer.physics.pieces import MATERIALS
from platformer.physics.terrain import Terrain
from platformer.units import Box, Point
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level

_GAP: Final = 0.01  # tiles left free round the body, so that it does not touch what it stands on
_FEWEST_PLACES: Final = 4  # a closed room with fewer is no place to play
_ROOF: Final = 3  # places under the sky that count for as much as one in a closed room

_Place = tuple[float, float, float]  # x, y, and the width of the floor there


class _StartNeeds(NamedTuple):
    """What a starting place should have, in tiles."""

    floor: float  # the width of what it stands on
    side_room: float  # free on each side of the body
    headroom: float
    distance: float  # from enemies and goals
    across: float = 1  # how far from the left it may be, as a share of the map
    indoors: bool = True  # false if the map's roof will do


_BEST_FIRST: Final = (
    _StartNeeds(floor=2, side_room=1, headroom=2, distance=9, across=0.25),
    _StartNeeds(floor=1, side_room=1, headroom=0.4, distance=4),
    _StartNeeds(floor=0, side_room=0, headroom=0, distance=1.5),
    _StartNeeds(floor=0, side_room=0, headroom=0, distance=0, indoors=False),
)


def safe_start(
    level: Level, body: Point, avoid: Sequence[Point], company: Sequence[Point]
) -> Point:
    """The leftmost, lowest place to stand that is roomy and quiet, or as near to that as can be.

    It is in the space that holds most of `avoid` and `company`, which are where the action is.
    """
    terrain = build_terrain(level)
    places = _in_the_main_space(level, sorted(_places(terrain)), [*avoid, *company])
    for needs in _BEST_FIRST:
        for x, y, floor in places:
            fits = floor >= needs.floor and x <= terrain.width * needs.across
            if fits and _suits(terrain, (x, y), body, avoid, needs):
                return x, y
    return terrain.width / 2, terrain.height


def _in_the_main_space(level: Level, places: list[_Place], action: Sequence[Point]) -> list[_Place]:
    """The places in the space that has most action, else most coins, else most floor."""
    spaces = Spaces(level)
    by_space: dict[int | None, list[_Place]] = defaultdict(list)
    for place in places:
        by_space[spaces.holding(place[:2])].append(place)
    by_space.pop(None, None)
    busy, rich = (Counter(map(spaces.holding, points)) for points in (action, level.coins))
    floor = {
        space: len(found) * (len(found) >= _FEWEST_PLACES) for space, found in by_space.items()
    }
    floor[spaces.outdoors] = math.ceil(len(by_space.get(spaces.outdoors, ())) / _ROOF)

    def claim(space: int | None) -> tuple[int, ...]:
        return busy[space], rich[space], floor[space]

    return by_space[max(by_space, key=claim)] if by_space else places


def footing_in(terrain: Terrain, area: Box) -> Point:
    """The lowest open floor in an area, as near its middle as can be; else its bottom middle."""
    left, bottom, right, top = area
    left, right = max(left, 0), min(right, terrain.width)
    middle = min(max((left + right) / 2, 0.5), terrain.width - 0.5)
    columns = (column + 0.5 for column in range(math.ceil(left), math.floor(right)))
    for x in sorted([middle, *columns], key=lambda x: abs(x - middle)):
        for y, _ in reversed(terrain.floors_below(x, top, bottom - _GAP)):
            if terrain.clear(x, y + _GAP, x, y + 1 - _GAP):
                return x, round(y, 6)
    return middle, bottom


def _places(terrain: Terrain) -> Iterator[_Place]:
    """Points about a tile apart on top of each piece, with the width of their floor."""
    for piece in terrain.pieces:
        material = MATERIALS[piece.kind]
        if not material.floor or material.springy:
            continue
        top = bounds(piece.points)[3]
        for (right, y1), (left, y0) in upper_edges(piece.points):
            left, right = max(left, 0), min(right, terrain.width)
            if right > left and top >= 0 and abs(y1 - y0) <= right - left + _GAP:
                count = max(1, round(right - left))
                floor = right - left if min(y0, y1) == top else 0
                yield from (
                    (left + (right - left) * (n + 0.5) / count, top, floor) for n in range(count)
                )


def _suits(
    terrain: Terrain, place: Point, body: Point, avoid: Sequence[Point], needs: _StartNeeds
) -> bool:
    x, y = place
    reach, top = body[0] / 2 + needs.side_room, y + body[1] + needs.headroom
    if needs.indoors and y + 1 > terrain.height:
        return False
    in_the_way = terrain.pieces_in((x - reach, y + _GAP, x + reach, top))
    materials = (MATERIALS[piece.kind] for piece in in_the_way)
    is_clear = not any(material.solid or material.hurts for material in materials)
    return is_clear and all(math.dist(place, other) >= needs.distance for other in avoid)
