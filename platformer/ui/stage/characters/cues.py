"""The marks over a character's head: what is on its mind, and how hurt it is."""

import math
from typing import Final

from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points, stamp
from platformer.ui.draw.style import Colour, faded
from platformer.units import Point

_ANGRY: Final[Colour] = (255, 70, 50, 255)


@stamp
def health_bar(shapes: Shapes, share: float, colour: Colour) -> None:
    """Its origin is the top of the head."""
    shapes.line(-0.45, 0.16, 0.45, 0.16, faded(style.INK, 0.8), 0.17)
    shapes.line(-0.45, 0.16, -0.45 + 0.9 * share, 0.16, colour, 0.1)


@stamp
def team_badge(shapes: Shapes, outline: tuple[Point, ...], colour: Colour) -> None:
    shapes.path([*outline, outline[0]], style.INK, 0.08)
    shapes.polygon(outline, colour)
    shapes.path([*outline, outline[0]], colour, 0.02)  # a polygon's own edge is not smooth


def add_shout(shapes: Shapes, mouth: Point, facing: int, spent: float) -> None:
    for wave in range(3):
        arc = arc_points(*mouth, 0.2 + 0.18 * wave + 0.3 * spent, 90 - 75 * facing, 70, step=18)
        _edged(shapes, arc, faded(style.ACCENT, 1 - spent**2), 0.06)


def add_cue(shapes: Shapes, cue: str, top: Point, width: float, facing: int, tick: float) -> None:
    """One of the cues that are not bubbles. `top` is the top of the head."""
    x, y = top
    if cue == "dazed":
        _add_stars(shapes, top, width, tick)
    elif cue == "sleep":
        _add_snores(shapes, x + width * 0.4, y, tick)
    elif cue == "anger":
        throb = 1 + 0.15 * math.sin(tick * 0.4)
        shapes.stamp(_vein(), x + facing * width * 0.35, y + 0.1, size=throb)
    elif cue == "fear":
        _add_sweat(shapes, x - facing * width * 0.3, y - 0.1, facing, tick)


def add_bubble(shapes: Shapes, top: Point, noticed: bool, age: float) -> None:
    """With "!" when it has noticed someone, and otherwise "?". It swells when it is new."""
    shapes.stamp(_bubble(noticed), top[0], top[1] + 0.62, size=1 + 0.5 * max(0, 1 - age / 8))


@stamp
def _bubble(shapes: Shapes, noticed: bool) -> None:
    shapes.disc(0, 0, 0.37, style.INK)
    shapes.disc(0, 0, 0.32, style.ACCENT if noticed else style.WHITE)
    hook = [*arc_points(0, 0.1, 0.1, 55, -230, step=30), (0, -0.05)]
    shapes.path([(0, 0.18), (0, -0.02)] if noticed else hook, style.INK, 0.11 if noticed else 0.075)
    shapes.disc(0, -0.18, 0.055, style.INK)


def _edged(shapes: Shapes, points: list[Point], colour: Colour, width: float) -> None:
    shapes.path(points, faded(style.INK, colour[3] / 255), width + 0.05)
    shapes.path(points, colour, width)


def _add_stars(shapes: Shapes, top: Point, width: float, tick: float) -> None:
    for star in range(3):
        turn = tick * 0.14 + star * math.tau / 3
        x, y = top[0] + max(0.3, width * 0.45) * math.cos(turn), top[1] + 0.09 * math.sin(turn)
        shapes.stamp(_star(), x, y)


@stamp
def _star(shapes: Shapes) -> None:
    for colour, size in ((style.INK, 0.2), (style.ACCENT, 0.14)):
        radii = (size, size / 2) * 5 + (size,)
        rim = (
            (radius * math.sin(i * math.tau / 10), radius * math.cos(i * math.tau / 10))
            for i, radius in enumerate(radii)
        )
        shapes.polygon([(0, 0), *rim], colour)


def _add_snores(shapes: Shapes, x: float, y: float, tick: float) -> None:
    for letter in range(3):
        risen = (tick / 150 + letter / 3) % 1
        size, middle = 0.06 + 0.08 * risen, (x + 0.1 + 0.7 * risen, y - 0.3 + 0.7 * risen)
        corners = ((-1, 1), (1, 1), (-1, -1), (1, -1))
        points = [(middle[0] + u * size, middle[1] + v * size) for u, v in corners]
        _edged(shapes, points, faded(style.WHITE, min(1, 4 * risen, 4 - 4 * risen)), 0.05)


@stamp
def _vein(shapes: Shapes) -> None:
    for heading in (45, 135, 225, 315):
        away = math.radians(heading)
        centre = 0.31 * math.cos(away), 0.31 * math.sin(away)
        _edged(shapes, arc_points(*centre, 0.16, heading + 180, 90, step=30), _ANGRY, 0.07)


def _add_sweat(shapes: Shapes, x: float, y: float, facing: int, tick: float) -> None:
    for drop in range(3):
        flown = (tick / 32 + drop / 3) % 1
        dx, dy = -facing * (0.1 + 0.6 * flown), (0.6 + 0.3 * drop) * flown - 0.7 * flown**2
        for colour, radius in ((style.INK, 0.1), (style.SKY, 0.07)):
            paint, (u, v) = faded(colour, min(1, 3 - 3 * flown)), (x + dx, y + dy)
            shapes.disc(u, v, radius, paint)
            shapes.polygon(
                [(u - radius * 0.9, v), (u + radius * 0.9, v), (u, v + radius * 2.2)], paint
            )
