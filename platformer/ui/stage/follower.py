"""Where the camera wants to be. It moves on ticks, like its subject, which avoids jitter."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final

from platformer.physics.geometry import between
from platformer.ui.stage.land.grid import floor_heights
from platformer.units import Point, clamp
from platformer.world.frame import ActorFrame
from platformer.world.level import Level

_LOOK_AHEAD: Final = 0.2  # of half the view's width
_EYE_LEVEL: Final = 0.22  # how far the feet are below the centre, of half the view's height
_LOOK_DOWN: Final = -0.1  # the least that this becomes, to show a floor below
_SLACK: Final = 0.5  # the share of half the height that a jump rises before the camera follows
_HEADROOM: Final = 3.5  # tiles kept in view above the feet, even over the level's top
_EARTH: Final = 0.32  # how much shows below the lowest floor near by, of half the view's height
# A floor far to the side counts as higher than it is, so that the view sinks to it gently.
_NEAR: Final = 0.6  # of half the view's width, within which a floor counts in full
_FADE: Final = 0.7  # tiles of height that are added for each tile beyond that


def _kept_inside(level: Level, centre: Point, half: Point, feet: float) -> Point:
    """The nearest centre at which a view of this half size shows nothing beside or below."""
    spare = max(0, level.width / 2 - half[0])
    ceiling = max(level.height, feet + _HEADROOM) - half[1]
    return (
        clamp(centre[0], level.width / 2 - spare, level.width / 2 + spare),
        clamp(centre[1], half[1], max(half[1], ceiling)),
    )


@lru_cache(1)
def _floors(tiles: tuple[str, ...]) -> Callable[[int], list[int]]:
    """A function that gives the heights of a column's floors, and remembers them."""
    return cache(lambda x: list(floor_heights(tiles, slice(x, x + 1))))


class Follower:
    def __init__(self) -> None:
        self._before = self._now = (0.0, 0.0)
        self._half = (0.0, 0.0)  # of the size of the view
        self._lead = 0.0  # from -1 to 1
        self._floor = 0.0  # the height that it keeps steady through a jump

    def centre(self, level: Level, actor: ActorFrame, half: Point, blend: float) -> Point:
        """The camera's centre. It jumps if the view's size or its subject has changed."""
        x, y = self._now
        lost = abs(actor.x - x) > half[0] + 1 or abs(max(actor.y, 0) - y) > half[1] + 1
        if lost:
            self.snap(level, actor, half)
        elif math.dist(half, self._half) > 1e-6:
            self._jump(level, actor, half)
        (x0, y0), (x1, y1) = self._before, self._now
        return between(x0, x1, blend), between(y0, y1, blend)

    def snap(self, level: Level, actor: ActorFrame, half: Point) -> None:
        self._lead, self._floor = actor.facing, actor.y
        self._jump(level, actor, half)

    def step(self, level: Level, actor: ActorFrame, half: Point) -> None:
        if abs(actor.vx) > 1 and not actor.stunned:
            self._lead = between(self._lead, actor.facing, 0.03)
        lowest = actor.y if actor.grounded else actor.y - _SLACK * half[1]
        self._floor = clamp(self._floor, lowest, actor.y)
        x, y = self._before = self._now
        target = self._target(level, actor, half)
        x, y = between(x, target[0], 0.14), between(y, target[1], 0.16 if target[1] < y else 0.07)
        reach = half[0] * 0.75, half[1] * 0.8  # however fast the subject is, it stays in view
        x = clamp(x, actor.x - reach[0], actor.x + reach[0])
        y = clamp(y, actor.y - reach[1], actor.y + reach[1])
        self._now = _kept_inside(level, (x, y), half, max(actor.y, y + half[1] - _HEADROOM))

    def _jump(self, level: Level, actor: ActorFrame, half: Point) -> None:
        self._half = half
        self._before = self._now = self._target(level, actor, half)

    def _target(self, level: Level, actor: ActorFrame, half: Point) -> Point:
        x = actor.x + self._lead * _LOOK_AHEAD * half[0] + clamp(actor.vx, -12, 12) * 0.1
        # Plain earth is not worth a third of the picture, but a floor below is.
        lowest = min(self._floor, self._lowest_floor(level, actor, half))
        # In a tall level the way on is upwards, so the floors that are left behind matter less.
        is_wide = level.width > 2 * level.height
        eye = _LOOK_DOWN if is_wide and lowest > -math.inf else _EYE_LEVEL
        y = max(self._floor + eye * half[1], lowest + (1 - _EARTH) * half[1])
        return _kept_inside(level, (x, y), half, actor.y)

    def _lowest_floor(self, level: Level, actor: ActorFrame, half: Point) -> float:
        """The height of the lowest floor in view below the actor. Pits are ignored."""
        if level.polygons or not level.tiles:  # those floors are not in the grid
            return -math.inf
        floors_in, lowest, bottom = _floors(level.tiles), actor.y, int(actor.y - half[1])
        for x in range(max(0, int(actor.x - half[0])), int(actor.x + half[0]) + 1):
            floors = floors_in(x)
            index = bisect_left(floors, bottom)
            if index < len(floors) and floors[index] < lowest:
                aside = max(0, abs(x + 0.5 - actor.x) - _NEAR * half[0]) * _FADE
                lowest = min(lowest, floors[index] + aside)
        return lowest
