"""Dust, sparks, rings, the flashes of beams and blasts, and screen shake, made from frames."""

import math
from collections import deque
from random import Random
from typing import Final, NamedTuple

from platformer.physics.geometry import contains
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.teams import DANGER
from platformer.ui.stage.tween import footsteps
from platformer.units import TICK, Box, Point
from platformer.world.frame import Frame, FrameEvent, Noise
from platformer.world.level import PLAYER_ID

_MOST_PARTICLES: Final = 500
_MOST_RINGS: Final = 40
_MOST_STRIKES: Final = 128
_MOST_FOOTSTEPS: Final = 60  # that raise dust on one tick
_SHAKE_TICKS: Final = 16
_BEAM_TICKS: Final = 14
_BLAST_TICKS: Final = 22
_NOISE_TICKS: Final = 24  # the least between two rings of one runner
_THINNEST_BEAM: Final = 0.22  # tiles, for one with no `projectile_size`
_DUST: Final[Colour] = (250, 244, 230, 200)
_SPRAY: Final[Colour] = (220, 244, 255, 230)
_SPARK: Final[Colour] = (255, 236, 160, 255)
_SPLINTER: Final[Colour] = (226, 182, 120, 255)
_RUBBLE: Final[Colour] = (176, 140, 108, 255)
_HEALING: Final[Colour] = (120, 255, 150, 255)
_HEALING_BEAM: Final[Colour] = (96, 230, 130, 255)
_FIRE: Final[Colour] = (255, 150, 40, 255)
_FLASH: Final[Colour] = (255, 244, 190, 255)


class _Burst(NamedTuple):
    particles: int
    colour: Colour
    speed: float  # tiles a second
    radius: float  # tiles
    life: int  # ticks
    lift: float = 0.0  # tiles above the event
    flat: bool = False  # along the ground, rather than all round
    gravity: float = 0.0  # tiles a second squared
    ahead: float = 0.0  # tiles in the event's direction
    streak: float = 0.0  # seconds of its flight that each is drawn as a line


class _Ring(NamedTuple):
    colour: Colour
    radius: float  # tiles, that it grows to
    life: int  # ticks
    lift: float = 0.0
    flat: bool = False  # seen from its edge


_BURSTS: Final = {
    "stepped": _Burst(1, _DUST, 0.8, 0.1, 16, flat=True),
    "jumped": _Burst(5, _DUST, 2.2, 0.13, 16, flat=True),
    "landed": _Burst(7, _DUST, 3.2, 0.15, 18, flat=True),
    "air_jumped": _Burst(7, _SPRAY, 3, 0.1, 18, flat=True, gravity=14),
    "wall_jumped": _Burst(8, _DUST, 3, 0.14, 18, lift=0.3),
    "slid": _Burst(2, _DUST, 0.9, 0.11, 22, lift=0.2, ahead=0.35, gravity=-4),
    "climbed": _Burst(2, _SPLINTER, 1, 0.05, 20, gravity=12),
    "dashed": _Burst(9, _SPRAY, 4, 0.12, 16, lift=0.5),
    "bounced": _Burst(8, style.ACCENT, 5, 0.08, 20, flat=True, gravity=-20),
    "blocked": _Burst(6, _DUST, 3, 0.08, 14),
    "hit": _Burst(10, _SPARK, 8, 0.1, 16, lift=0.7, gravity=8),
    "parried": _Burst(14, _SPARK, 14, 0.04, 16, lift=0.75, ahead=-0.55, gravity=16, streak=0.035),
    "deflected": _Burst(6, style.WHITE, 10, 0.04, 12, lift=0.5, ahead=-0.45, streak=0.03),
    "blasted": _Burst(18, _SPARK, 16, 0.06, 24, gravity=14, streak=0.03),
    "stomped": _Burst(9, style.ACCENT, 6, 0.1, 18, lift=0.6, flat=True),
    "died": _Burst(16, style.WHITE, 4.5, 0.24, 30, lift=0.6, gravity=-3),
    "respawned": _Burst(16, style.SKY, 4.5, 0.11, 28, lift=0.7),
    "summoned": _Burst(16, style.VIOLET, 4.5, 0.16, 30, lift=0.6, gravity=-4),
    "spawned": _Burst(8, _DUST, 3, 0.14, 18, lift=0.4),
    "removed": _Burst(8, _DUST, 2.5, 0.16, 20, lift=0.4, gravity=-3),
    "healed": _Burst(14, _HEALING, 3.5, 0.08, 44, lift=0.5, gravity=-9),
    "teleported": _Burst(14, style.VIOLET, 5, 0.09, 24, lift=0.7, streak=0.04),
    "switched": _Burst(8, style.ACCENT, 4, 0.07, 18, lift=0.4),
    "unlocked": _Burst(10, _DUST, 3, 0.15, 26),
    "shut": _Burst(10, _DUST, 3, 0.15, 26),
    "shook": _Burst(4, _RUBBLE, 1.5, 0.06, 30, lift=-0.4, gravity=14),
    "cracked": _Burst(6, _RUBBLE, 4, 0.08, 24, gravity=20),
    "broke": _Burst(12, _RUBBLE, 5, 0.17, 36, gravity=24),
    "took": _Burst(9, style.ACCENT, 4, 0.09, 22, lift=0.5),
    "checkpoint": _Burst(22, style.ACCENT, 6, 0.1, 42, lift=1.3, gravity=6),
    "opened": _Burst(24, style.ACCENT, 7, 0.12, 45, lift=1),
    "won": _Burst(40, style.ACCENT, 9, 0.12, 60, lift=1, gravity=6),
}
_SPLASH: Final = _Burst(16, _SPRAY, 6, 0.12, 30, gravity=12)
_RINGS: Final = {
    "air_jumped": _Ring(style.WHITE, 0.75, 16, flat=True),
    "bounced": _Ring(style.ACCENT, 0.9, 16, lift=0.15, flat=True),
    "stomped": _Ring(style.WHITE, 1, 14, lift=0.6, flat=True),
    "healed": _Ring(_HEALING, 0.9, 30, lift=0.05, flat=True),
    "teleported": _Ring(style.VIOLET, 1.1, 22, lift=0.7),
    "summoned": _Ring(style.VIOLET, 1.3, 24, lift=0.6),
}


def _scatter(count: int) -> list[Point]:
    """Velocities all round, of up to 1. Drawing new ones for each burst would be slow."""
    random = Random(0)
    polar = ((random.uniform(0, math.tau), random.uniform(0.45, 1)) for _ in range(count))
    return [(speed * math.cos(turn), speed * math.sin(turn)) for turn, speed in polar]


_SCATTER: Final = _scatter(1000)


class _Particle(NamedTuple):
    born: int
    x: float
    y: float
    vx: float
    vy: float
    burst: _Burst


class Particles:
    def __init__(self) -> None:
        self._particles: deque[_Particle] = deque(maxlen=_MOST_PARTICLES)
        self._rings: deque[tuple[int, float, float, _Ring]] = deque(maxlen=_MOST_RINGS)
        self._strikes: deque[tuple[int, FrameEvent]] = deque(maxlen=_MOST_STRIKES)
        self._noises: dict[tuple[str, str], int] = {}  # the ticks of late rings, by actor and kind
        self._shaken, self._shake = -_SHAKE_TICKS, 0.0

    def show(self, frame: Frame, view: Box) -> None:
        for step in footsteps(frame, view, _MOST_FOOTSTEPS):
            self._add_event(step, frame.tick)
        for event in frame.events:
            if event.is_harmless_hit:
                continue
            if event.type in ("beamed", "blasted"):
                self._strikes.append((frame.tick, event))
            if contains(view, event.x, event.y):
                self._add_event(event, frame.tick)
            if event.start is not None and contains(view, *event.start):  # where a teleport began
                self._add_event(event._replace(x=event.start[0], y=event.start[1]), frame.tick)
            if strength := _jolt(event, view):
                self._shaken, self._shake = frame.tick, strength
        oldest = frame.tick - _NOISE_TICKS
        self._noises = {source: tick for source, tick in self._noises.items() if tick > oldest}
        for noise in frame.noises:
            if contains(view, noise.x, noise.y):
                self._add_noise(noise, frame)
        for actor in frame.actors:
            if actor.y <= -0.1 < actor.y - actor.vy * TICK and contains(view, actor.x, actor.y):
                self._burst(_SPLASH, actor.x, 0.7, frame.tick)

    def shake(self, tick: float) -> Point:
        """How far the camera is thrown, in tiles."""
        age = max(0, tick - self._shaken)
        size = self._shake * max(0, 1 - age / _SHAKE_TICKS) ** 2
        return size * math.sin(age * 1.9), size * math.sin(age * 2.7 + 1)

    def add(self, shapes: Shapes, tick: float) -> None:
        while self._particles and tick - self._particles[0].born > self._particles[0].burst.life:
            self._particles.popleft()
        while self._strikes and tick - self._strikes[0][0] > _BLAST_TICKS:
            self._strikes.popleft()
        for born, strike in self._strikes:
            age = max(0, tick - born)
            if strike.to is None:
                _add_blast(shapes, (strike.x, strike.y), strike.radius or 0, age / _BLAST_TICKS)
            elif age < _BEAM_TICKS:
                _add_beam(shapes, strike, strike.to, 1 - age / _BEAM_TICKS)
        for born, x, y, vx, vy, burst in self._particles:
            spent = (tick - born) / burst.life
            if 0 <= spent < 1:
                seconds, colour, streak = (tick - born) * TICK, burst.colour, burst.streak
                travel = seconds * (1 - spent / 2)  # the air slows it
                x, y = x + vx * travel, y + vy * travel - burst.gravity * seconds * seconds / 2
                colour = faded(colour, 2 - 2 * spent) if spent > 0.5 else colour
                width = 2 * burst.radius * (1 - 0.6 * spent)
                shapes.line(x - vx * streak, y - vy * streak, x, y, colour, width)
        for born, x, y, ring in self._rings:
            if 0 <= (spent := (tick - born) / ring.life) < 1:
                radius = ring.radius * (1 - (1 - spent) ** 3)
                _add_ring(shapes, (x, y), radius, faded(ring.colour, 1 - spent**2), ring.flat)

    def _add_event(self, event: FrameEvent, tick: int) -> None:
        if burst := _BURSTS.get(event.type):
            self._burst(burst, event.x + burst.ahead * (event.direction or 0), event.y, tick)
        if ring := _RINGS.get(event.type):
            self._rings.append((tick, event.x, event.y + ring.lift, ring))

    def _add_noise(self, noise: Noise, frame: Frame) -> None:
        """A ring as wide as it carries: faint for the player's own, and plain for a shout."""
        if noise.kind == "shout":
            colour = faded(style.ACCENT, 0.8)
        elif noise.actor == frame.controlled:
            colour = faded(style.WHITE, 0.4)
        else:
            return
        if (noise.actor, noise.kind) not in self._noises:
            self._noises[noise.actor, noise.kind] = frame.tick
            ring = _Ring(colour, noise.radius, _NOISE_TICKS * 3 // 2)
            self._rings.append((frame.tick, noise.x, noise.y, ring))

    def _burst(self, burst: _Burst, x: float, y: float, tick: int) -> None:
        first = hash((tick, x)) % (len(_SCATTER) - burst.particles)
        for across, up in _SCATTER[first : first + burst.particles]:
            vx, vy = across * burst.speed, up * burst.speed
            vy = abs(vy) * 0.35 if burst.flat else vy
            self._particles.append(_Particle(tick, x, y + burst.lift, vx, vy, burst))


def _add_ring(shapes: Shapes, centre: Point, radius: float, colour: Colour, flat: bool) -> None:
    """A round ring is drawn as dashes, since a whole one would shade every pixel within it."""
    x, y = centre
    if flat:
        box = x - radius, y - radius / 5, x + radius, y + radius / 5
        shapes.rounded(box, radius, colour, stroke=0.07)
        return
    rim = arc_points(x, y, radius, 0, 360, step=4)
    for start, end in zip(rim[::2], rim[1::2], strict=False):
        shapes.line(*start, *end, colour, 0.08)


def _add_beam(shapes: Shapes, beam: FrameEvent, end: Point, left: float) -> None:
    """`left` goes from 1 down to 0 as it fades."""
    start, width = (beam.x, beam.y), max(_THINNEST_BEAM, 2 * (beam.radius or 0))
    colour = DANGER if beam.damage else _HEALING_BEAM  # one that does no damage usually heals
    shapes.line(*start, *end, faded(colour, 0.3 * left), width + 0.3)
    shapes.line(*start, *end, faded(colour, min(1, 2 * left)), width * left + 0.04)
    shapes.line(*start, *end, faded(style.WHITE, min(1, 2 * left)), width * left * 0.5)
    shapes.disc(*end, (width / 2 + 0.2) * left, _FLASH)


def _add_blast(shapes: Shapes, centre: Point, radius: float, spent: float) -> None:
    """It is full size almost at once, since all its harm is done in its first tick."""
    size, left = radius * min(1, 0.7 + 3 * spent), max(0.0, 1 - spent)
    shapes.disc(*centre, size, faded(_FIRE, 0.6 * left**2))
    for turn in range(9):
        angle, out = turn * math.tau / 9 + centre[0], size * (0.45 + 0.3 * spent)
        x, y = centre[0] + out * math.cos(angle), centre[1] + out * math.sin(angle)
        shapes.disc(x, y, size * 0.3 * left, faded(style.mixed(_FIRE, style.INK, spent), 0.85))
    shapes.disc(*centre, size * 0.6 * left**2, _FLASH)
    shapes.path(arc_points(*centre, size, 0, 360, step=6), faded(style.WHITE, left), 0.1 * left)


def _jolt(event: FrameEvent, view: Box) -> float:
    """Only a blast, and what the player does or suffers, shakes the screen."""
    if event.type == "blasted" and contains(view, event.x, event.y):
        return min(0.06 * (event.radius or 0), 0.22)
    if event.type not in ("hit", "died"):
        return 0
    return 0.22 if event.actor == PLAYER_ID else 0.08 if event.by == PLAYER_ID else 0
