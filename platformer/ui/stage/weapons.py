"""Weapons, swings and projectiles, drawn from lines and discs."""

import math
from typing import Final, NamedTuple

from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.teams import DANGER
from platformer.units import Box, Point
from platformer.world.frame import Shot

_EDGE: Final[Colour] = (44, 42, 62, 255)
_STEEL: Final[Colour] = (232, 240, 250, 255)
_WOOD: Final[Colour] = (164, 112, 62, 255)
_STONE: Final[Colour] = (168, 160, 164, 255)
_SHIELD: Final[Colour] = (58, 110, 220, 255)


class Grip(NamedTuple):
    """Where a weapon is held, and how."""

    x: float
    y: float
    facing: int
    angle: float  # degrees up from straight ahead
    size: float  # tiles

    def at(self, along: float, across: float = 0) -> Point:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        ahead, up = along * cos - across * sin, along * sin + across * cos
        return self.x + self.facing * ahead * self.size, self.y + up * self.size


def _strokes(shapes: Shapes, size: float, *strokes: tuple[list[Point], Colour, float]) -> None:
    """Lines with one dark edge round them all."""
    for points, _, width in strokes:
        shapes.path(points, _EDGE, (width + 0.055) * size)
    for points, colour, width in strokes:
        shapes.path(points, colour, width * size)


def add_sword(shapes: Shapes, grip: Grip) -> None:
    _strokes(
        shapes,
        grip.size,
        ([grip.at(-0.1), grip.at(0.1)], _WOOD, 0.07),
        ([grip.at(0.15), grip.at(0.68)], _STEEL, 0.11),
        ([grip.at(0.68), grip.at(0.78)], _STEEL, 0.05),
        ([grip.at(0.12, -0.12), grip.at(0.12, 0.12)], style.ACCENT, 0.06),
    )


def add_club(shapes: Shapes, grip: Grip) -> None:
    _strokes(
        shapes,
        grip.size,
        ([grip.at(-0.08), grip.at(0.3)], _WOOD, 0.08),
        ([grip.at(0.28), grip.at(0.45)], _WOOD, 0.14),
        ([grip.at(0.46), grip.at(0.64)], _WOOD, 0.21),
    )


def add_spear(shapes: Shapes, grip: Grip) -> None:
    _strokes(
        shapes,
        grip.size,
        ([grip.at(-0.4), grip.at(0.85)], _WOOD, 0.06),
        ([grip.at(0.86), grip.at(0.97)], _STEEL, 0.13),
        ([grip.at(0.97), grip.at(1.13)], _STEEL, 0.05),
    )


MELEE: Final = {"sword": add_sword, "club": add_club, "spear": add_spear}


def add_staff(shapes: Shapes, grip: Grip, charge: float) -> None:
    _strokes(shapes, grip.size, ([grip.at(-0.42), grip.at(0.7)], _WOOD, 0.07))
    add_orb(shapes, *grip.at(0.76), (0.1 + 0.14 * charge) * grip.size, style.VIOLET)


def add_shield(shapes: Shapes, grip: Grip, glow: float) -> None:
    """Seen from its edge, and bulging the way that it faces. A blow makes it `glow`."""
    face = [grip.at(x, y) for x, y in arc_points(-1.1, 0, 1.15, 0, 46, step=12)]
    _strokes(
        shapes,
        grip.size,
        (face, style.mixed(style.ACCENT, style.WHITE, glow), 0.26),
        (face, style.mixed(_SHIELD, style.WHITE, glow), 0.14),
        ([grip.at(0.17), grip.at(0.2)], _STEEL, 0.17),
    )


def add_bow(shapes: Shapes, grip: Grip, drawn: float) -> None:
    """A bow with its string pulled back by `drawn`, from 0 to 1."""
    limb = [grip.at(x, y) for x, y in arc_points(-0.3, 0, 0.55, 0, 120, step=20)]
    nock = -0.03 - 0.4 * drawn
    shapes.path([limb[0], grip.at(nock), limb[-1]], _STEEL, 0.025 * grip.size)
    _strokes(shapes, grip.size, (limb, _WOOD, 0.065))
    if drawn:
        _add_arrow(shapes, grip, nock + 0.85)


def _add_arrow(shapes: Shapes, grip: Grip, tip: float) -> None:
    at = grip.at
    _strokes(
        shapes,
        grip.size,
        ([at(tip - 0.8), at(tip)], _STEEL, 0.04),
        ([at(tip - 0.14, 0.08), at(tip), at(tip - 0.14, -0.08)], DANGER, 0.06),
        ([at(tip - 0.85, 0.06), at(tip - 0.74), at(tip - 0.85, -0.06)], style.ACCENT, 0.04),
    )


def add_orb(shapes: Shapes, x: float, y: float, radius: float, colour: Colour) -> None:
    shapes.disc(x, y, radius * 1.8, faded(colour, 0.3))
    shapes.disc(x, y, radius * 1.3, style.WHITE)  # for a sky of its own colour
    shapes.disc(x, y, radius, colour)
    shapes.disc(x, y, radius * 0.55, style.WHITE)


def add_shot(shapes: Shapes, shot: Shot, kind: str, colour: Colour) -> None:
    """An arrow, a rock or an orb, with a trail in its team's colour."""
    grip = Grip(shot.x, shot.y, 1, math.degrees(math.atan2(shot.vy, shot.vx)), 1)
    shapes.path([grip.at(-1.2 if kind == "arrow" else -0.7), grip.at(0)], faded(colour, 0.25), 0.16)
    if kind == "arrow":
        _add_arrow(shapes, grip, 0.1)
    elif kind == "rock":
        for paint, radius in ((colour, 0.27), (_EDGE, 0.23), (_STONE, 0.19)):
            shapes.disc(shot.x, shot.y, radius, paint)
        shapes.disc(*grip.at(0.05, 0.06), 0.07, _STEEL)
    else:
        add_orb(shapes, shot.x, shot.y, 0.16, colour)


def add_landing_mark(shapes: Shapes, shot: Shot, lands: Point, colour: Colour) -> None:
    """Where a lob will come down. Its ring closes as the lob nears."""
    x, y = lands
    far = min(1, math.dist((shot.x, shot.y), lands) / 8)
    half = 0.35 + 0.45 * far
    shapes.rounded((x - half, y - 0.11, x + half, y + 0.11), 1, faded(colour, 0.75 - 0.4 * far))
    shapes.rounded((x - half, y - 0.11, x + half, y + 0.11), 1, style.WHITE, stroke=0.035)
    tip = y + 0.2 + 0.3 * far
    _strokes(shapes, 1, ([(x - 0.17, tip + 0.2), (x, tip), (x + 0.17, tip + 0.2)], colour, 0.09))


def add_warning(shapes: Shapes, scan: Box, facing: int, progress: float) -> None:
    """Where an opponent's blow will land. It fills as the blow comes."""
    left, bottom, right, top = scan
    unfilled = (right - left) * (1 - progress)
    filled = (left, right - unfilled) if facing > 0 else (left + unfilled, right)
    shapes.rounded((filled[0], bottom, filled[1], top), 0.15, faded(DANGER, 0.3))
    shapes.rounded(scan, 0.15, faded(style.ACCENT, 0.4 + 0.6 * progress), stroke=0.04)


def add_slash(shapes: Shapes, scan: Box, facing: int, spent: float, colour: Colour) -> None:
    """A crescent that fills a hit scan, and thins as `spent` goes from 0 to 1."""
    left, bottom, right, top = scan
    x, y = left if facing > 0 else right, (bottom + top) / 2
    reach, rise = (right - left) * facing, (top - bottom) * 0.56
    curve = arc_points(0, 0, 1, 0, 150, step=12)
    outer = [(x + u * reach, y + v * rise) for u, v in curve]
    thickness = 0.5 * (1 - spent)
    inner = [(x + (u - thickness * (u - curve[0][0])) * reach, y + v * rise) for u, v in curve]
    for i in range(len(curve) - 1):
        quad = [outer[i], outer[i + 1], inner[i + 1], inner[i]]
        shapes.polygon(quad, faded(colour, 0.8 * (1 - spent)))
    shapes.path(outer, faded(style.WHITE, 1 - spent), 0.06)
