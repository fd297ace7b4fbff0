"""Dust, sparks and screen shake. They run on ticks and read frames, so they change nothing."""

import math
from collections import deque
from random import Random
from typing import Final, NamedTuple

from platformer.ui.draw import style
from platformer.ui.draw.camera import within
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.units import TICK, Box, Point
from platformer.world.frame import Frame, FrameEvent
from platformer.world.level import PLAYER_ID

_MOST_PARTICLES: Final = 500
_SHAKE_TICKS: Final = 16
_DUST: Final[Colour] = (250, 244, 230, 200)
_SPRAY: Final[Colour] = (220, 244, 255, 230)


class _Burst(NamedTuple):
    particles: int
    colour: Colour
    speed: float  # tiles a second
    radius: float  # tiles
    life: int  # ticks
    lift: float = 0.0  # tiles above the event
    flat: bool = False  # along the ground, rather than all round
    gravity: float = 0.0  # tiles a second squared


_BURSTS: Final = {
    "jumped": _Burst(5, _DUST, 2.2, 0.13, 16, flat=True),
    "landed": _Burst(7, _DUST, 3.2, 0.15, 18, flat=True),
    "blocked": _Burst(6, _DUST, 3, 0.08, 14),
    "hit": _Burst(10, (255, 236, 160, 255), 8, 0.1, 16, lift=0.7, gravity=8),
    "died": _Burst(16, style.WHITE, 4.5, 0.24, 30, lift=0.6, gravity=-3),
    "respawned": _Burst(16, style.SKY, 4.5, 0.11, 28, lift=0.7),
    "coin": _Burst(9, style.ACCENT, 4, 0.09, 22, lift=0.5),
    "checkpoint": _Burst(22, style.ACCENT, 6, 0.1, 42, lift=1.3, gravity=6),
    "opened": _Burst(24, style.ACCENT, 7, 0.12, 45, lift=1),
    "won": _Burst(40, style.ACCENT, 9, 0.12, 60, lift=1, gravity=6),
}
_FOOTSTEP: Final = _Burst(1, _DUST, 0.8, 0.1, 16, flat=True)
_SPLASH: Final = _Burst(16, _SPRAY, 6, 0.12, 30, gravity=12)


class _Particle(NamedTuple):
    born: int
    x: float
    y: float
    vx: float
    vy: float
    burst: _Burst


class Effects:
    def __init__(self) -> None:
        self._particles: deque[_Particle] = deque(maxlen=_MOST_PARTICLES)
        self._latest: dict[tuple[str, str], int] = {}  # the tick of each actor's last events
        self._animations: dict[str, tuple[str, int]] = {}  # each actor's, and its first tick
        self._shaken, self._shake = -_SHAKE_TICKS, 0.0

    def show(self, frame: Frame, view: Box) -> None:
        for event in frame.events:
            self._latest[event.actor, event.type] = frame.tick
            if event.type in _BURSTS and within(view, event.x, event.y):
                self._burst(_BURSTS[event.type], event.x, event.y, frame.tick)
            if strength := _jolt(event):
                self._shaken, self._shake = frame.tick, strength
        for actor in frame.actors:
            if not within(view, actor.x, actor.y):
                continue
            if actor.grounded and actor.buttons and abs(actor.vx) > 5 and frame.tick % 7 == 0:
                self._burst(_FOOTSTEP, actor.x, actor.y, frame.tick)
            if actor.y <= -0.1 < actor.y - actor.vy * TICK:
                self._burst(_SPLASH, actor.x, 0.7, frame.tick)

    def since(self, actor: str, event: str, tick: float) -> float:
        """Ticks since an actor's last event of a type; infinite if there was none."""
        return max(0, tick - self._latest.get((actor, event), -math.inf))

    def playing(self, actor: str, animation: str, tick: float) -> float:
        """Ticks since an actor began an animation. The first that it is seen in began long ago."""
        before, start = self._animations.setdefault(actor, (animation, 0))
        if animation != before:
            _, start = self._animations[actor] = animation, math.floor(tick)
        return max(0, tick - start)

    def shake(self, tick: float) -> Point:
        """How far the camera is thrown, in tiles."""
        age = max(0, tick - self._shaken)
        size = self._shake * max(0, 1 - age / _SHAKE_TICKS) ** 2
        return size * math.sin(age * 1.9), size * math.sin(age * 2.7 + 1)

    def add_particles(self, shapes: Shapes, tick: float) -> None:
        while self._particles and tick - self._particles[0].born > self._particles[0].burst.life:
            self._particles.popleft()
        for born, x, y, vx, vy, burst in self._particles:
            spent = (tick - born) / burst.life
            if 0 <= spent < 1:
                seconds = (tick - born) * TICK
                travel = seconds * (1 - spent / 2)  # the air slows it
                y += vy * travel - burst.gravity * seconds**2 / 2
                colour = faded(burst.colour, min(1, 2 - 2 * spent))
                shapes.disc(x + vx * travel, y, burst.radius * (1 - 0.6 * spent), colour)

    def _burst(self, burst: _Burst, x: float, y: float, tick: int) -> None:
        random = Random(tick + x)
        for _ in range(burst.particles):
            turn, speed = random.uniform(0, math.tau), burst.speed * random.uniform(0.45, 1)
            vx, vy = speed * math.cos(turn), speed * math.sin(turn)
            vy = abs(vy) * 0.35 if burst.flat else vy
            self._particles.append(_Particle(tick, x, y + burst.lift, vx, vy, burst))


def _jolt(event: FrameEvent) -> float:
    """Only what the player does or suffers shakes the screen."""
    if event.type not in ("hit", "died"):
        return 0
    return 0.22 if event.actor == PLAYER_ID else 0.08 if event.by == PLAYER_ID else 0
