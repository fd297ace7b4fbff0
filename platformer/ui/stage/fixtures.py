"""Ladders, springs, doors, switches and blocks, drawn from plain shapes to fit any box."""

import math
from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

from platformer.ui.draw import style
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.shapes import Shapes, arc_points, stamp
from platformer.ui.draw.style import Colour, faded, mixed
from platformer.units import Box

_EDGE: Final[Colour] = (40, 36, 56, 255)
_WOOD: Final[Colour] = (205, 150, 86, 255)
_DARK_WOOD: Final[Colour] = (128, 84, 48, 255)
_STEEL: Final[Colour] = (170, 184, 206, 255)
_DARK_STEEL: Final[Colour] = (66, 74, 104, 255)
_SANDSTONE: Final[Colour] = (226, 204, 160, 255)
_CRACK: Final[Colour] = (122, 96, 74, 255)
_ROUND: Final = 360  # corners
_PATTERNS: Final = 13  # of cracks
_RUNGS: Final = 3  # to a tile


class Badge(NamedTuple):
    """The sign that a door shares with its switches. Its shape repeats what its colour says."""

    colour: Colour
    corners: int  # of a regular polygon; 0 is the cross of a door that has guards


BADGES: Final = (
    Badge(style.ACCENT, _ROUND),
    Badge(style.SKY, 3),
    Badge(style.PINK, 4),
    Badge((126, 226, 150, 255), 5),
)
GUARDED: Final = Badge(style.HEART, 0)
PLAIN: Final = Badge(_STEEL, _ROUND)


def inset(box: Box, margin: float) -> Box:
    left, bottom, right, top = box
    margin = min(margin, (right - left) / 3, (top - bottom) / 3)
    return left + margin, bottom + margin, right - margin, top - margin


def cells(box: Box, view: Box | None = None) -> Iterator[Box]:
    """A box cut into equal cells of about a tile: all of them, or those in view."""

    def spans(axis: int) -> list[tuple[float, float]]:
        low, high = box[axis], box[axis + 2]
        count = max(1, round(high - low))
        size, first, last = (high - low) / count, 0, count
        if view and size:
            first = max(first, math.floor((view[axis] - low) / size))
            last = min(last, math.ceil((view[axis + 2] - low) / size))
        return [(low + n * size, low + (n + 1) * size) for n in range(first, last)]

    return ((left, bottom, right, top) for left, right in spans(0) for bottom, top in spans(1))


def add_picture(mesh: Mesh, cell: Box, opacity: float = 1) -> None:
    """A theme's own picture for one tile."""
    paint = faded(style.WHITE, opacity)
    mesh.box(cell, (0, 1, 1, 0), paint, paint)


def add_ladder(shapes: Shapes, cell: Box) -> None:
    left, bottom, right, top = cell
    left, right = left + (right - left) * 0.17, right - (right - left) * 0.17
    for rung in range(_RUNGS):
        y = top - 0.06 - (top - bottom) * rung / _RUNGS
        shapes.line(left, y, right, y, _EDGE, 0.13)
        shapes.line(left, y, right, y, _WOOD, 0.075)
    for x in (left, right):
        shapes.rect((x - 0.075, bottom - 0.01, x + 0.075, top), _EDGE)
        shapes.rect((x - 0.045, bottom - 0.03, x + 0.045, top - 0.01), _WOOD)


def add_spring(shapes: Shapes, cell: Box) -> None:
    left, bottom, right, top = cell
    middle, width, height = (left + right) / 2, right - left, top - bottom
    shapes.rect(cell, _EDGE)
    shapes.rect(inset(cell, 0.05), _DARK_STEEL)
    heights = (bottom + height * (0.17 + 0.11 * turn) for turn in range(6))
    coil = [(middle + width * 0.27 * (-1) ** turn, y) for turn, y in enumerate(heights)]
    shapes.path(coil, _EDGE, 0.15)
    shapes.path(coil, style.TEXT, 0.08)
    shapes.rect(inset((left, bottom, right, bottom + height * 0.2), 0.05), _STEEL)
    pad = left - 0.03, top - height * 0.3, right + 0.03, top + 0.02
    shapes.rounded(pad, 0.1, _EDGE)
    shapes.rounded(inset(pad, 0.045), 0.07, (64, 220, 170, 255))
    arrow = [(middle - 0.13, top - height * 0.2), (middle, top - height * 0.09)]
    shapes.path([*arrow, (middle + 0.13, top - height * 0.2)], _EDGE, 0.06)


def add_crumbling(shapes: Shapes, cell: Box, seed: int, wear: float, opacity: float) -> None:
    drawing = _stone(_at_origin(cell), seed % _PATTERNS, 3 + round(3 * wear))
    shapes.stamp(drawing, cell[0], cell[1], opacity=opacity)


def add_crate(shapes: Shapes, cell: Box, seed: int, wear: float, opacity: float) -> None:
    drawing = _crate(_at_origin(cell), seed % _PATTERNS, math.ceil(5 * wear))
    shapes.stamp(drawing, cell[0], cell[1], opacity=opacity)


def _at_origin(cell: Box) -> Box:
    return 0, 0, round(cell[2] - cell[0], 2), round(cell[3] - cell[1], 2)


@stamp
def _stone(shapes: Shapes, cell: Box, seed: int, cracks: int) -> None:
    shapes.rounded(cell, 0.12, _EDGE)
    left, _, right, top = face = inset(cell, 0.045)
    shapes.rounded(face, 0.09, _SANDSTONE)
    shine = mixed(_SANDSTONE, style.WHITE, 0.55)
    shapes.line(left + 0.1, top - 0.07, right - 0.1, top - 0.07, shine, 0.07)
    _add_cracks(shapes, face, seed, cracks, _CRACK)


@stamp
def _crate(shapes: Shapes, cell: Box, seed: int, cracks: int) -> None:
    shapes.rounded(cell, 0.05, _EDGE)
    shapes.rect(inset(cell, 0.04), _WOOD)
    left, bottom, right, top = panel = inset(cell, 0.17)
    shapes.rect(panel, _DARK_WOOD)
    for y0, y1 in (bottom, top), (top, bottom):
        shapes.line(left, y0, right, y1, _WOOD, 0.12)
        for x in (left - 0.06, right + 0.06):
            shapes.disc(x, y0 + math.copysign(0.06, y0 - y1), 0.03, _EDGE)
    _add_cracks(shapes, inset(cell, 0.04), seed, cracks, _EDGE)


def _add_cracks(shapes: Shapes, box: Box, seed: int, count: int, colour: Colour) -> None:
    """From near the middle to the edge. More cracks add to the same first ones."""
    left, bottom, right, top = box
    x, y, wide, high = (
        (left + right) / 2,
        (bottom + top) / 2,
        (right - left) / 2,
        (top - bottom) / 2,
    )
    random = Random(seed)
    start = random.uniform(0, math.tau)
    for crack in range(count):
        points = [(x, y)]
        for share in (0.5, 0.95):
            angle = start + crack * 2.3 + random.uniform(-0.45, 0.45)
            reach = share / max(abs(math.cos(angle)), abs(math.sin(angle)))
            points.append((x + wide * reach * math.cos(angle), y + high * reach * math.sin(angle)))
        shapes.path(points, colour, 0.05)


def add_bars(shapes: Shapes, cell: Box, upright: bool) -> None:
    """One cell of a door, whose bars run the way that it slides."""
    left, bottom, right, top = cell
    shapes.rect((left - 0.01, bottom - 0.01, right + 0.01, top + 0.01), _DARK_STEEL)
    for share in (0.27, 0.5, 0.73):
        x, y = left + (right - left) * share, bottom + (top - bottom) * share
        half = 0.06 * (right - left if upright else top - bottom)
        if upright:
            shapes.rect((x - half, bottom - 0.02, x + half, top + 0.02), _STEEL)
        else:
            shapes.rect((left - 0.02, y - half, right + 0.02, y + half), _STEEL)


def add_door_frame(shapes: Shapes, box: Box, badge: Badge) -> None:
    shapes.outline(inset(box, 0.03), badge.colour, 0.09)
    shapes.outline(inset(box, -0.03), _EDGE, 0.07)


def add_badge(shapes: Shapes, x: float, y: float, radius: float, badge: Badge) -> None:
    shapes.disc(x, y, radius, _EDGE)
    size = radius * 0.72
    if badge.corners == _ROUND:
        shapes.disc(x, y, size, badge.colour)
    elif badge.corners:
        turn = 360 / badge.corners
        shapes.polygon(arc_points(x, y, size, 270, 360, turn)[:-1], badge.colour)
    else:
        arm = size * 0.6
        shapes.line(x - arm, y - arm, x + arm, y + arm, badge.colour, size * 0.45)
        shapes.line(x - arm, y + arm, x + arm, y - arm, badge.colour, size * 0.45)


def add_switch(shapes: Shapes, x: float, y: float, is_on: bool, badge: Badge) -> None:
    """A lever, which leans right and glows when it is on."""
    knob = x + (0.3 if is_on else -0.3), y + 0.72
    if is_on:
        shapes.disc(*knob, 0.36, faded(badge.colour, 0.35))
    shapes.line(x, y + 0.15, *knob, _EDGE, 0.14)
    shapes.line(x, y + 0.15, *knob, _STEEL, 0.07)
    add_badge(shapes, *knob, 0.24, badge)
    base = x - 0.38, y - 0.02, x + 0.38, y + 0.27
    shapes.rounded(base, 0.1, _EDGE)
    shapes.rounded(inset(base, 0.045), 0.07, badge.colour if is_on else _DARK_STEEL)
