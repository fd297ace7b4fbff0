"""What goes into the library's world and what comes out of it. Lengths are pixels."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

from platformer.character import buttons
from platformer.units import Point
from platformer.world.frame import ActorFrame
from platformer.world.level import Spawn


class Buttons(IntFlag):
    """What is held during a tick. Combine them with `|`."""

    NONE = buttons.NONE
    LEFT = buttons.LEFT
    RIGHT = buttons.RIGHT
    JUMP = buttons.JUMP
    ATTACK = buttons.ATTACK
    DOWN = buttons.DOWN
    WALK = buttons.WALK


@dataclass(frozen=True)
class Event:
    """Something that happened in a tick, such as "jumped", "hit", "died" or "won"."""

    type: str
    actor: str  # the id of the character that it happened to
    position: Point
    by: str | None  # for "hit" and "died": an id, or "spikes", "pit" or "crushed"


@dataclass(frozen=True)
class Platform:
    """A moving platform, as it is now."""

    center: Point
    size: Point
    angle: float  # degrees clockwise, as for an arcade sprite


class PixelGrid(NamedTuple):
    """Converts between a game's pixels and the level's tiles."""

    tile_size: float
    origin: Point = (0, 0)  # the pixel of the level's bottom-left corner

    def pixels(self, x: float, y: float) -> Point:
        return self.origin[0] + x * self.tile_size, self.origin[1] + y * self.tile_size

    def tiles(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.tile_size, (y - self.origin[1]) / self.tile_size

    def scaled(self, width: float, height: float) -> Point:
        return width * self.tile_size, height * self.tile_size


class Character:
    """The player or an enemy. It is read-only, and follows the world as that steps."""

    def __init__(self, spawn: Spawn, grid: PixelGrid, start_world: Callable[[], object]) -> None:
        self._spawn, self._grid, self._start_world = spawn, grid, start_world
        self._latest: ActorFrame | None = None  # the world keeps this up, once it has joined

    @property
    def _now(self) -> ActorFrame | None:
        self._start_world()
        return self._latest

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Character {self.id} at ({x:.1f}, {y:.1f})>"

    @property
    def id(self) -> str:
        return self._spawn.id

    @property
    def position(self) -> Point:
        """The middle of its feet."""
        return self._grid.pixels(*((self._now.x, self._now.y) if self._now else self._spawn.at))

    @property
    def center(self) -> Point:
        """The middle of its body: where to put a sprite."""
        x, y = self.position
        return x, y + self.size[1] / 2

    @property
    def size(self) -> Point:
        body = self._spawn.settings.body
        return self._grid.scaled(body.width, body.height)

    @property
    def velocity(self) -> Point:
        """In pixels a second."""
        return self._grid.scaled(self._now.vx, self._now.vy) if self._now else (0, 0)

    @property
    def facing(self) -> int:
        """1 for right, -1 for left."""
        return (self._now or self._spawn).facing

    @property
    def grounded(self) -> bool:
        return self._now is not None and self._now.grounded

    @property
    def health(self) -> int:
        """0 once it is dead."""
        return (self._now or self._spawn.settings).health

    @property
    def state(self) -> str | None:
        """An enemy's "idle", "patrol", "alert", "chase", "return", "hitstun" or "death"."""
        return self._now.state if self._now else None

    @property
    def attack(self) -> str | None:
        """ "windup" or "recovery", during an attack."""
        return self._now.phase or None if self._now else None
