"""Beams and blasts: the warning during the wind-up, and the flash of the strike."""

import math
from collections import deque
from typing import Final

from platformer.character.attack_settings import AttackSettings
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.teams import DANGER
from platformer.units import TICK, Point
from platformer.world.frame import ActorFrame, FrameEvent

STRIKES: Final = ("beamed", "blasted")  # the events that are drawn here

_BEAM_TICKS: Final = 14
_BLAST_TICKS: Final = 22
_MOST: Final = 128
_THINNEST: Final = 0.22  # tiles: a beam with no `projectile_size`
HEALING: Final[Colour] = (96, 230, 130, 255)
_FIRE: Final[Colour] = (255, 150, 40, 255)
_FLASH: Final[Colour] = (255, 244, 190, 255)


def add_aim(shapes: Shapes, start: Point, actor: ActorFrame, attack: AttackSettings) -> None:
    """A beam's lines. They are faint while they follow their target, and bold once locked."""
    is_locked = attack.windup * (1 - actor.progress) <= attack.lock + TICK / 2
    for end in actor.beams:
        if attack.projectile_size:
            shapes.line(*start, *end, faded(DANGER, 0.15), attack.projectile_size)
        if is_locked:
            shapes.line(*start, *end, DANGER, 0.12)
            shapes.line(*start, *end, style.WHITE, 0.04)
        else:
            shapes.line(*start, *end, faded(DANGER, 0.45 + 0.4 * actor.progress), 0.05)
        shapes.disc(*end, 0.11, DANGER)


def add_blast_warning(shapes: Shapes, centre: Point, radius: float, progress: float) -> None:
    """How far a blast will reach. It fills as the blast comes."""
    shapes.disc(*centre, radius * progress, faded(DANGER, 0.25))
    rim = arc_points(*centre, radius, 0, 360, step=6)
    shapes.path(rim, faded(style.ACCENT, 0.4 + 0.6 * progress), 0.05)


class Flashes:
    """The beams and blasts of the last moments."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, FrameEvent]] = deque(maxlen=_MOST)

    def note(self, event: FrameEvent, tick: int) -> None:
        self._recent.append((tick, event))

    def add(self, shapes: Shapes, tick: float) -> None:
        while self._recent and tick - self._recent[0][0] > _BLAST_TICKS:
            self._recent.popleft()
        for born, event in self._recent:
            age, at = max(0.0, tick - born), (event.x, event.y)
            if event.to is None:
                _add_blast(shapes, at, event.radius or 0, age / _BLAST_TICKS)
            elif age < _BEAM_TICKS:
                width = max(_THINNEST, 2 * (event.radius or 0))
                colour = (
                    DANGER if event.damage else HEALING
                )  # a beam that does no damage usually heals
                _add_beam(shapes, at, event.to, width, colour, 1 - age / _BEAM_TICKS)


def _add_beam(
    shapes: Shapes, start: Point, end: Point, width: float, colour: Colour, left: float
) -> None:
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
