"""Weapons, swings and shots, drawn from lines and discs.

A weapon is a stamp that points to the right, and is held at its origin.
"""

from typing import Final

from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, arc_points, stamp
from platformer.ui.draw.style import Colour, faded
from platformer.ui.stage.teams import DANGER
from platformer.units import Box, Point

_EDGE: Final[Colour] = (44, 42, 62, 255)
_STEEL: Final[Colour] = (232, 240, 250, 255)
_WOOD: Final[Colour] = (164, 112, 62, 255)
_STONE: Final[Colour] = (168, 160, 164, 255)
_SHIELD: Final[Colour] = (58, 110, 220, 255)


def add_strokes(shapes: Shapes, *strokes: tuple[list[Point], Colour, float]) -> None:
    """Lines with one dark edge round them all."""
    for points, _, width in strokes:
        shapes.path(points, _EDGE, width + 0.055)
    for points, colour, width in strokes:
        shapes.path(points, colour, width)


@stamp
def sword(shapes: Shapes) -> None:
    add_strokes(
        shapes,
        ([(-0.1, 0), (0.1, 0)], _WOOD, 0.07),
        ([(0.15, 0), (0.68, 0)], _STEEL, 0.11),
        ([(0.68, 0), (0.78, 0)], _STEEL, 0.05),
        ([(0.12, -0.12), (0.12, 0.12)], style.ACCENT, 0.06),
    )


@stamp
def club(shapes: Shapes) -> None:
    add_strokes(
        shapes,
        ([(-0.08, 0), (0.3, 0)], _WOOD, 0.08),
        ([(0.28, 0), (0.45, 0)], _WOOD, 0.14),
        ([(0.46, 0), (0.64, 0)], _WOOD, 0.21),
    )


@stamp
def spear(shapes: Shapes) -> None:
    add_strokes(
        shapes,
        ([(-0.4, 0), (0.85, 0)], _WOOD, 0.06),
        ([(0.86, 0), (0.97, 0)], _STEEL, 0.13),
        ([(0.97, 0), (1.13, 0)], _STEEL, 0.05),
    )


MELEE: Final = {"sword": sword, "club": club, "spear": spear}


@stamp
def staff(shapes: Shapes, charge: float) -> None:
    add_strokes(shapes, ([(-0.42, 0), (0.7, 0)], _WOOD, 0.07))
    add_orb(shapes, 0.76, 0, 0.1 + 0.14 * charge, style.VIOLET)


@stamp
def shield(shapes: Shapes, glow: float) -> None:
    """Seen from its edge, and bulging the way that it faces. A blow makes it `glow`."""
    face = arc_points(-1.1, 0, 1.15, 0, 46, step=12)
    add_strokes(
        shapes,
        (face, style.mixed(style.ACCENT, style.WHITE, glow), 0.26),
        (face, style.mixed(_SHIELD, style.WHITE, glow), 0.14),
        ([(0.17, 0), (0.2, 0)], _STEEL, 0.17),
    )


@stamp
def bow(shapes: Shapes, drawn: float) -> None:
    """A bow with its string pulled back by `drawn`, from 0 to 1."""
    limb = arc_points(-0.3, 0, 0.55, 0, 120, step=20)
    nock = -0.03 - 0.4 * drawn
    shapes.path([limb[0], (nock, 0), limb[-1]], _STEEL, 0.025)
    add_strokes(shapes, (limb, _WOOD, 0.065))
    if drawn:
        _add_arrow(shapes, nock + 0.85)


def _add_arrow(shapes: Shapes, tip: float) -> None:
    add_strokes(
        shapes,
        ([(tip - 0.8, 0), (tip, 0)], _STEEL, 0.04),
        ([(tip - 0.14, 0.08), (tip, 0), (tip - 0.14, -0.08)], DANGER, 0.06),
        ([(tip - 0.85, 0.06), (tip - 0.74, 0), (tip - 0.85, -0.06)], style.ACCENT, 0.04),
    )


def add_orb(shapes: Shapes, x: float, y: float, radius: float, colour: Colour) -> None:
    shapes.disc(x, y, radius * 1.8, faded(colour, 0.3))
    shapes.disc(x, y, radius * 1.3, style.WHITE)  # for a sky of its own colour
    shapes.disc(x, y, radius, colour)
    shapes.disc(x, y, radius * 0.55, style.WHITE)


@stamp
def projectile(shapes: Shapes, kind: str, colour: Colour) -> None:
    """A boomerang, an arrow, a rock or an orb, with a blur or a trail in its team's colour."""
    if kind == "boomerang":
        shapes.disc(0, 0, 0.36, faded(colour, 0.25))
        add_strokes(shapes, ([(-0.14, 0.27), (0.14, 0), (-0.14, -0.27)], style.ACCENT, 0.12))
        return
    shapes.line(-1.2 if kind == "arrow" else -0.7, 0, 0, 0, faded(colour, 0.25), 0.16)
    if kind == "arrow":
        _add_arrow(shapes, 0.1)
    elif kind == "rock":
        for paint, radius in ((colour, 0.27), (_EDGE, 0.23), (_STONE, 0.19)):
            shapes.disc(0, 0, radius, paint)
        shapes.disc(0.05, 0.06, 0.07, _STEEL)
    else:
        add_orb(shapes, 0, 0, 0.16, colour)


@stamp
def slash(shapes: Shapes, scan: Box, spent: float, colour: Colour) -> None:
    """A crescent that fills a hit scan, and thins as `spent` goes from 0 to 1."""
    x, bottom, right, top = scan
    y, reach, rise = (bottom + top) / 2, right - x, (top - bottom) * 0.56
    curve = arc_points(0, 0, 1, 0, 150, step=12)
    outer = [(x + u * reach, y + v * rise) for u, v in curve]
    thickness = 0.5 * (1 - spent)
    inner = [(x + (u - thickness * (u - curve[0][0])) * reach, y + v * rise) for u, v in curve]
    for i in range(len(curve) - 1):
        quad = [outer[i], outer[i + 1], inner[i + 1], inner[i]]
        shapes.polygon(quad, faded(colour, 0.8 * (1 - spent)))
    shapes.path(outer, faded(style.WHITE, 1 - spent), 0.06)
