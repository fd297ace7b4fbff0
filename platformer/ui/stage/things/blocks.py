"""Stones that crumble and crates that break."""

import math
from random import Random
from typing import Final

from platformer.physics.geometry import middle_of
from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes, stamp
from platformer.ui.draw.style import Colour, faded, mixed
from platformer.ui.stage.fixtures import DARK_WOOD, EDGE, WOOD, cells, inset
from platformer.ui.stage.things.layers import ThingLayers
from platformer.units import Box
from platformer.world.frame import ThingFrame
from platformer.world.things.blocks import Block, Crumbling

_SANDSTONE: Final[Colour] = (226, 204, 160, 255)
_CRACK: Final[Colour] = (122, 96, 74, 255)
_PATTERNS: Final = 13  # of cracks
_SHAKE: Final = 0.06  # tiles, just before a block crumbles


def absence_of(state: ThingFrame) -> float:
    """From 0 for a block that is all there, to 1 for one that is out of the way."""
    return {"gone": state.progress, "returning": 1 - state.progress}.get(state.state, 0)


def add_block(layers: ThingLayers, block: Block, state: ThingFrame) -> None:
    crumbles, absence = block.kind == "crumbling", absence_of(state)
    if absence and isinstance(block, Crumbling) and block.back_after:  # where it will be again
        layers.shapes.rounded(inset(block.box, 0.06), 0.1, faded(style.WHITE, 0.35), 0.04)
    if absence == 1:
        return
    wear = {"gone": 1.0, "returning": 0.0}.get(state.state, state.progress)
    picture = layers.props.crumbling if crumbles else layers.props.breakable
    draw, cracks = (_stone, 3 + round(3 * wear)) if crumbles else (_crate, math.ceil(5 * wear))
    for left, bottom, right, top in cells(block.box, layers.view):
        seed, dx, dy = round(left * 7919 + bottom * 104729), 0.0, 0.0
        if state.state == "shaking":
            dx = _SHAKE * (0.4 + 0.6 * wear) * math.sin(layers.tick * 1.7 + seed)
        elif state.state == "gone" and crumbles:
            dy = -0.7 * absence**2
        cell = inset((left + dx, bottom + dy, right + dx, top + dy), 0.3 * absence)
        if picture:
            layers.tiles.add(picture, cell, 1 - absence)
        else:
            drawing = draw(_at_origin(cell), seed % _PATTERNS, cracks)
            layers.shapes.stamp(drawing, cell[0], cell[1], opacity=1 - absence)


def _at_origin(cell: Box) -> Box:
    """Its size is rounded, since each size is a stamp."""
    return 0, 0, round(cell[2] - cell[0], 2), round(cell[3] - cell[1], 2)


@stamp
def _stone(shapes: Shapes, cell: Box, seed: int, cracks: int) -> None:
    shapes.rounded(cell, 0.12, EDGE)
    left, _, right, top = face = inset(cell, 0.045)
    shapes.rounded(face, 0.09, _SANDSTONE)
    shine = mixed(_SANDSTONE, style.WHITE, 0.55)
    shapes.line(left + 0.1, top - 0.07, right - 0.1, top - 0.07, shine, 0.07)
    _add_cracks(shapes, face, seed, cracks, _CRACK)


@stamp
def _crate(shapes: Shapes, cell: Box, seed: int, cracks: int) -> None:
    shapes.rounded(cell, 0.05, EDGE)
    shapes.rect(inset(cell, 0.04), WOOD)
    left, bottom, right, top = panel = inset(cell, 0.17)
    shapes.rect(panel, DARK_WOOD)
    for y0, y1 in (bottom, top), (top, bottom):
        shapes.line(left, y0, right, y1, WOOD, 0.12)
        for x in (left - 0.06, right + 0.06):
            shapes.disc(x, y0 + math.copysign(0.06, y0 - y1), 0.03, EDGE)
    _add_cracks(shapes, inset(cell, 0.04), seed, cracks, EDGE)


def _add_cracks(shapes: Shapes, box: Box, seed: int, count: int, colour: Colour) -> None:
    """They run from the middle to the edge. With a higher `count`, the first ones stay the same."""
    x, y = middle_of(box)
    wide, high = box[2] - x, box[3] - y
    random = Random(seed)
    start = random.uniform(0, math.tau)
    for crack in range(count):
        points = [(x, y)]
        for share in (0.5, 0.95):
            angle = start + crack * 2.3 + random.uniform(-0.45, 0.45)
            reach = share / max(abs(math.cos(angle)), abs(math.sin(angle)))
            points.append((x + wide * reach * math.cos(angle), y + high * reach * math.sin(angle)))
        shapes.path(points, colour, 0.05)
