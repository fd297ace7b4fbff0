"""How a shot flies. Flight, aiming and dodging all use `Projectile.step`, so they always agree."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.character.settings import AttackSettings
from platformer.physics.geometry import contains, middle_of, turned
from platformer.physics.rays import RayHit
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, Point, clamp

_OUT_OF_SIGHT: Final = 10.0  # tiles outside the level, where a shot that is leaving ends
_OFF_WALL: Final = 1e-4  # tiles; a shot rebounds, or bursts, this far from what it met
_LOFTS: Final[tuple[float, ...]] = (1.0, 1.5, 2.2)  # times the quickest flight, to clear a wall
_CHORDS: Final = 8  # steps in which an arc is checked
_SHORTEST_FLIGHT: Final = 0.05  # seconds
_LANDING_STEP: Final = 1 / 15  # seconds in each step of the search for a lob's landing
_LANDING_STEPS: Final = 90
_STEEPEST_FLOOR: Final = 0.3  # the least upward part of a floor's normal


class Projectile:
    """A point in flight. It knows nothing of whom it may hit."""

    def __init__(self, settings: AttackSettings, at: Point, velocity: Point) -> None:
        self.settings = settings
        self.x, self.y = at
        self.vx, self.vy = velocity
        # One that returns must turn somewhere, so with no `range` it turns at its `reach`.
        self.range_left = settings.range or (settings.reach if settings.returns else math.inf)
        self.bounces_left = settings.bounces
        self.returning = False
        self.spent = False

    def copy(self) -> "Projectile":
        twin = Projectile(self.settings, (self.x, self.y), (self.vx, self.vy))
        twin.range_left, twin.bounces_left = self.range_left, self.bounces_left
        twin.returning, twin.spent = self.returning, self.spent
        return twin

    def step(
        self,
        terrain: Terrain,
        target: Box | None = None,
        owner: Box | None = None,
        seconds: float = TICK,
    ) -> RayHit | None:
        """Fly on in one straight line, which may end early. Returns the terrain that it met."""
        self._steer(target, owner, seconds)
        fall = 0.0 if self.returning else self.settings.gravity * seconds
        dx, dy = self.vx * seconds, (self.vy - fall / 2) * seconds
        length = math.hypot(dx, dy)
        share = self.range_left / length if length > self.range_left else 1.0
        x, y = self.x + dx * share, self.y + dy * share
        wall = None if self.settings.through_walls else terrain.ray(self.x, self.y, x, y)
        if wall is not None:
            x, y = wall.x, wall.y
            share = math.hypot(x - self.x, y - self.y) / length if length else 0.0
        self.x, self.y, self.vy = x, y, self.vy - fall * share
        self.range_left -= length * share

        if wall is not None:
            self._rebound(wall)
        elif self.range_left <= 1e-9:
            self._turn_back()
        elif self._has_left(terrain) or (self.returning and self._is_caught(owner, length)):
            self.spent = True
        return wall

    def _steer(self, target: Box | None, owner: Box | None, seconds: float) -> None:
        if self.returning:
            if owner is not None:
                speed = self.settings.projectile_speed
                self.vx, self.vy = straight((self.x, self.y), middle_of(owner), speed)
        elif self.settings.homing and target is not None:
            x, y = middle_of(target)
            dx, dy = x - self.x, y - self.y
            off = math.atan2(self.vx * dy - self.vy * dx, self.vx * dx + self.vy * dy)
            most = math.radians(self.settings.homing) * seconds
            self.vx, self.vy = turned((self.vx, self.vy), clamp(off, -most, most))

    def _rebound(self, wall: RayHit) -> None:
        nx, ny = wall.normal_x, wall.normal_y
        if not (nx or ny):  # it began inside the terrain
            self.spent = True
            return
        if self.bounces_left:
            self.bounces_left -= 1
            inward = min(self.vx * nx + self.vy * ny, 0.0)
            self.vx, self.vy = self.vx - 2 * inward * nx, self.vy - 2 * inward * ny
        else:
            self._turn_back()
        self.x, self.y = self.x + nx * _OFF_WALL, self.y + ny * _OFF_WALL

    def _turn_back(self) -> None:
        """It can go no further, which is the end of it unless it returns."""
        if self.settings.returns and not self.returning:
            self.returning, self.range_left = True, math.inf
            self.vx, self.vy = -self.vx, -self.vy
        else:
            self.spent = True

    def _has_left(self, terrain: Terrain) -> bool:
        if self.settings.returns and not self.returning:
            return False
        if self.x < -_OUT_OF_SIGHT or self.x > terrain.width + _OUT_OF_SIGHT:
            return self.vx * self.x > 0
        if self.y < -_OUT_OF_SIGHT:
            return self.vy < 0
        comes_down = (self.settings.gravity > 0 and not self.returning) or self.vy <= 0
        return self.y > terrain.height + _OUT_OF_SIGHT and not comes_down

    def _is_caught(self, owner: Box | None, stride: float) -> bool:
        if owner is None:
            return False
        at = self.x, self.y
        return contains(owner, *at) or math.dist(at, middle_of(owner)) <= stride


def straight(muzzle: Point, mark: Point, speed: float) -> Point:
    """The velocity that takes a weightless shot to a point. At the point, it is upwards."""
    dx, dy = mark[0] - muzzle[0], mark[1] - muzzle[1]
    if not (dx or dy):
        return 0.0, speed
    scale = speed / math.hypot(dx, dy)
    return dx * scale, dy * scale


def launches(attack: AttackSettings, muzzle: Point, mark: Point) -> Iterator[tuple[Point, float]]:
    """Velocities that meet a point in the open, flattest first, with their seconds of flight."""
    dx, dy = mark[0] - muzzle[0], mark[1] - muzzle[1]
    quickest = math.hypot(dx, dy) / attack.projectile_speed
    if not attack.gravity:
        yield straight(muzzle, mark, attack.projectile_speed), quickest
        return
    for loft in _LOFTS:
        seconds = max(quickest, _SHORTEST_FLIGHT) * loft
        yield (dx / seconds, dy / seconds + attack.gravity * seconds / 2), seconds


def clear_launch(
    terrain: Terrain, attack: AttackSettings, muzzle: Point, mark: Point
) -> Point | None:
    """The flattest of the `launches` that no terrain stops."""
    steps = _CHORDS if attack.gravity else 1
    for velocity, seconds in launches(attack, muzzle, mark):
        shot = Projectile(attack, muzzle, velocity)
        shot.range_left = math.inf  # the mark is a middle, and a shot need only reach the edge
        if all(shot.step(terrain, seconds=seconds / steps) is None for _ in range(steps)):
            return velocity
    return None


def landing(terrain: Terrain, shot: Projectile) -> Point | None:
    """Where a lob comes down on a floor within six seconds. A homing one cannot be foreseen."""
    if shot.settings.homing or shot.settings.through_walls:
        return None
    ahead = shot.copy()
    for _ in range(_LANDING_STEPS):
        wall = ahead.step(terrain, seconds=_LANDING_STEP)
        if wall is not None and wall.normal_y > _STEEPEST_FLOOR:
            return wall.x, wall.y
        if ahead.spent or ahead.returning:
            break
    return None
