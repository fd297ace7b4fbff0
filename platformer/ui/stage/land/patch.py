"""A part of the terrain, ready to draw, and the pieces that it is built from."""

import math
from collections.abc import Iterable, Sequence
from typing import Final

from platformer.look.themes import Theme
from platformer.physics.geometry import Edge, corners
from platformer.ui.draw import pictures, style
from platformer.ui.draw.mesh import Mesh
from platformer.ui.draw.pictures import PictureTiles, Sprites, tiling
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, from_hex
from platformer.ui.stage.fixtures import DARK_STEEL, EDGE, STEEL, WOOD, inset
from platformer.units import Box, Point
from platformer.world.ground.spikes import Way

PLANK_DEPTH: Final = 0.375  # tiles
RIM: Final = 0.07  # tiles: the width of the line round terrain

_TURF_DEPTH: Final = 0.5  # tiles
_RUNGS: Final = 3  # to a tile
_LAYERS: Final = (
    *("wall", "scenery", "fill", "trim", "turf", "planks", "spikes"),
    *("_fixtures", "_fixture_pictures"),
)


def _repeats(edge: Edge) -> float:
    """How often a strip repeats along an edge. It is in thirds, as a strip has three spikes."""
    return max(1, round(math.dist(*edge) * 3)) / 3


def hang(
    mesh: Mesh,
    edge: Edge,
    depth: float,
    colour: Colour = style.WHITE,
    floor: float = -math.inf,
    margin: float = 1 / 16,  # of the picture, which is empty on top
) -> None:
    """Hang a repeating strip straight down from an edge, so that strips meet at any angle."""
    (x0, y0), (x1, y1) = sorted(edge)
    repeats = _repeats(edge)
    y0, y1 = y0 + depth * margin, y1 + depth * margin
    drop0, drop1 = min(depth, y0 - floor), min(depth, y1 - floor)
    mesh.fan(
        [
            (x0, y0, 0, 0, colour),
            (x0, y0 - drop0, 0, drop0 / depth, colour),
            (x1, y1 - drop1, repeats, drop1 / depth, colour),
            (x1, y1, repeats, 0, colour),
        ]
    )


class Patch:
    def __init__(self, theme: Theme, parts: Iterable["Patch"] = ()) -> None:
        """It begins with all that is in `parts`."""
        self._rim = from_hex(theme.rim) if theme.rim else None
        self._turf = from_hex(theme.turf) if theme.turf and not theme.top else None
        self._top = pictures.image(theme.top) if theme.top else None
        self.fill = Mesh(tiling(theme.ground, repeats_down=True))
        self.wall = Mesh(tiling(theme.ground, repeats_down=True))
        self.trim = Shapes()
        self.turf = Mesh(tiling(theme.top or "drawn:turf"))
        self.planks = Mesh(tiling(theme.props.one_way))
        self.spikes = Mesh(tiling(theme.props.spikes))
        self.scenery = Sprites()
        self._props = theme.props
        self._fixtures, self._fixture_pictures = Shapes(), PictureTiles()  # ladders and springs
        for part in parts:
            for layer in _LAYERS:
                getattr(self, layer).extend(getattr(part, layer))

    def add_rim(self, points: Sequence[Point]) -> None:
        if self._rim:
            self.trim.path(points, self._rim, RIM)

    def add_turf(self, edge: Edge, floor: float) -> None:
        """`floor` is where the earth beneath it ends."""
        if self._top:
            hang(self.turf, edge, self._top.height / self._top.width, floor=floor, margin=0)
        elif self._turf:
            hang(self.turf, edge, _TURF_DEPTH, self._turf, floor)

    def add_lip(self, x: float, y: float) -> None:
        """Round off turf that ends in the air."""
        if self._turf is None:
            return
        for grey, top, bottom in ((190, 0.2, 0.37), (255, 0, 0.2), (236, 0.07, 0.33)):
            colour = style.tinted(self._turf, (grey, grey, grey, 255))
            self.trim.rounded((x - 0.09, y - bottom, x + 0.09, y - top), 0.09, colour)

    def add_fixture(self, cell: Box, is_ladder: bool) -> None:
        """One tile of a ladder, or else of a spring."""
        if picture := self._props.ladder if is_ladder else self._props.spring:
            self._fixture_pictures.add(picture, cell)
        else:
            (_add_ladder if is_ladder else _add_spring)(self._fixtures, cell)

    def add_spikes(self, box: Box, way: Way) -> None:
        """Fill a box with spikes that point one way."""
        outline = corners(box)
        first = ((0, 1), (-1, 0), (0, -1), (1, 0)).index(way)  # the corner where their base begins
        outline = (*outline[first:], *outline[:first])
        self.spikes.quad(outline, (0, 1, _repeats((outline[0], outline[1])), 0))

    def draw(self) -> None:
        """Draw all but the back wall and the scenery, which go behind the liquid."""
        self.fill.draw()
        self.trim.draw(keep=True)
        for mesh in (self.turf, self.planks, self.spikes):
            mesh.draw()
        self._fixtures.draw(keep=True)
        self._fixture_pictures.draw()


def _add_ladder(shapes: Shapes, cell: Box) -> None:
    left, bottom, right, top = cell
    left, right = left + (right - left) * 0.17, right - (right - left) * 0.17
    for rung in range(_RUNGS):
        y = top - 0.06 - (top - bottom) * rung / _RUNGS
        shapes.line(left, y, right, y, EDGE, 0.13)
        shapes.line(left, y, right, y, WOOD, 0.075)
    for x in (left, right):
        shapes.rect((x - 0.075, bottom - 0.01, x + 0.075, top), EDGE)
        shapes.rect((x - 0.045, bottom - 0.03, x + 0.045, top - 0.01), WOOD)


def _add_spring(shapes: Shapes, cell: Box) -> None:
    left, bottom, right, top = cell
    middle, width, height = (left + right) / 2, right - left, top - bottom
    shapes.rect(cell, EDGE)
    shapes.rect(inset(cell, 0.05), DARK_STEEL)
    heights = (bottom + height * (0.17 + 0.11 * turn) for turn in range(6))
    coil = [(middle + width * 0.27 * (-1) ** turn, y) for turn, y in enumerate(heights)]
    shapes.path(coil, EDGE, 0.15)
    shapes.path(coil, style.TEXT, 0.08)
    shapes.rect(inset((left, bottom, right, bottom + height * 0.2), 0.05), STEEL)
    pad = left - 0.03, top - height * 0.3, right + 0.03, top + 0.02
    shapes.rounded(pad, 0.1, EDGE)
    shapes.rounded(inset(pad, 0.045), 0.07, (64, 220, 170, 255))
    arrow = [(middle - 0.13, top - height * 0.2), (middle, top - height * 0.09)]
    shapes.path([*arrow, (middle + 0.13, top - height * 0.2)], EDGE, 0.06)
