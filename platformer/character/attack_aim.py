"""The flight of a projectile. A brain judges a shot by the same sums that fire it."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.character.attack_settings import AttackSettings
from platformer.physics.terrain import Terrain
from platformer.units import Point

_LOFTS: Final[tuple[float, ...]] = (1.0, 1.5, 2.2)  # times the quickest flight, to clear a wall
_CHORDS: Final = 8  # rays along an arc
_SHORTEST_FLIGHT: Final = 0.05  # seconds
_LANDING_STEP: Final = 1 / 15  # seconds of flight for each ray that looks for the landing
_LANDING_RAYS: Final = 90


def straight(muzzle: Point, mark: Point, speed: float) -> Point:
    """The velocity that takes a weightless projectile to a point."""
    dx, dy = mark[0] - muzzle[0], mark[1] - muzzle[1]
    scale = speed / math.hypot(dx, dy)
    return dx * scale, dy * scale


def lobs(muzzle: Point, mark: Point, attack: AttackSettings) -> Iterator[tuple[Point, float]]:
    """Velocities whose arcs meet a point, flattest first, each with its seconds of flight."""
    dx, dy = mark[0] - muzzle[0], mark[1] - muzzle[1]
    quickest = max(math.hypot(dx, dy) / attack.projectile_speed, _SHORTEST_FLIGHT)
    for loft in _LOFTS:
        seconds = quickest * loft
        yield (dx / seconds, dy / seconds + attack.gravity * seconds / 2), seconds


def clear_lob(terrain: Terrain, muzzle: Point, mark: Point, attack: AttackSettings) -> Point | None:
    """The velocity of the flattest of those arcs that no terrain stops."""
    for velocity, seconds in lobs(muzzle, mark, attack):
        if (
            _first_hit(terrain, muzzle, velocity, attack.gravity, seconds / _CHORDS, _CHORDS)
            is None
        ):
            return velocity
    return None


def landing(terrain: Terrain, muzzle: Point, velocity: Point, gravity: float) -> Point | None:
    """Where a lob will meet the terrain, if it does within six seconds."""
    return _first_hit(terrain, muzzle, velocity, gravity, _LANDING_STEP, _LANDING_RAYS)


def _first_hit(
    terrain: Terrain, start: Point, velocity: Point, gravity: float, step: float, steps: int
) -> Point | None:
    x, y = start
    for n in range(1, steps + 1):
        time = n * step
        to_x = start[0] + velocity[0] * time
        to_y = start[1] + velocity[1] * time - gravity * time * time / 2
        hit = terrain.ray(x, y, to_x, to_y)
        if hit is not None:
            return hit.x, hit.y
        x, y = to_x, to_y
    return None


def fanned(velocity: Point, count: int, spread: float) -> list[Point]:
    """`count` velocities, spread evenly over so many degrees about one."""
    if count == 1 or not spread:
        return [velocity] * count
    # A whole circle has as many gaps as projectiles, or its first and last would fly together.
    step = math.radians(min(spread / (count - 1), 360 / count))
    vx, vy = velocity
    turns = [step * (n - (count - 1) / 2) for n in range(count)]
    return [
        (vx * math.cos(a) - vy * math.sin(a), vx * math.sin(a) + vy * math.cos(a)) for a in turns
    ]
