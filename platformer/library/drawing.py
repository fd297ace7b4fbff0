"""The overlay as plain shapes in a game's pixels, for any renderer."""

import math
import textwrap
from collections.abc import Sequence
from typing import Final

from platformer.library.arguments import PixelGrid
from platformer.library.values import Colour, Label, Line, Overlay, Polygon
from platformer.reasons import describe
from platformer.ui.draw import style
from platformer.ui.overlay.diagram import Diagram
from platformer.units import Box, Point
from platformer.world.frame import Frame
from platformer.world.level import Level

_SIDES: Final = range(8, 49)  # of a polygon that stands for a circle
_ARROWS: Final = str.maketrans("◄►▲▼", "<>^v")  # which any font has
_WRAP: Final = 28  # characters
_LINE_HEIGHT: Final = 16  # pixels


class PlainOverlay:
    """The pen with which the game's own overlay is sketched into an `Overlay`."""

    def __init__(self, level: Level, frame: Frame, grid: PixelGrid) -> None:
        self._grid, self._sketch, self._drawn = grid, Diagram(level, self), Overlay()
        self.show(level, frame)

    def show(self, level: Level, frame: Frame) -> None:
        self._sketch.show(level, frame)

    def shapes(self, view: Box, with_terrain: bool) -> Overlay:
        """`view` is in tiles."""
        sketch, self._drawn = self._sketch, Overlay()
        sketch.switch("shapes", with_terrain)
        if moment := sketch.tween():
            sketch.sketch(moment, view, 1 / self._grid.tile_size)
        for tag in sketch.tags:
            (x, y), mind = tag.at, tag.actor.mind
            reason = textwrap.wrap(describe(mind.reason), _WRAP) if tag.explained and mind else []
            rows = [
                (tag.title.translate(_ARROWS), tag.colour),
                *((it, style.TEXT) for it in reason),
            ]
            for row, (text, colour) in enumerate(reversed(rows)):
                self._label(text, (x, y + row * _LINE_HEIGHT / self._grid.tile_size), colour)
        for text, at, colour in sketch.notes:
            self._label(text, at, colour)
        return self._drawn

    def _label(self, text: str, at: Point, colour: Colour) -> None:
        if text:
            self._drawn.labels.append(Label(text, self._grid.pixels(*at), colour))

    def _pixels(self, points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(self._grid.pixels(x, y) for x, y in points)

    def line(
        self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: float
    ) -> None:
        self.path([(x0, y0), (x1, y1)], colour, width)

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        if len(points) > 1:
            self._drawn.lines.append(
                Line(self._pixels(points), colour, width * self._grid.tile_size)
            )

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        if len(points) > 2:
            self._drawn.polygons.append(Polygon(self._pixels(points), colour))

    def disc(self, x: float, y: float, radius: float, colour: Colour, stroke: float = 0) -> None:
        sides = min(max(round(radius * self._grid.tile_size), _SIDES[0]), _SIDES[-1])
        radius -= stroke / 2  # a ring's stroke lies inside it
        angles = [math.tau * side / sides for side in range(sides)]
        rim = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
        if stroke:
            self.path([*rim, rim[0]], colour, stroke)
        else:
            self.polygon(rim, colour)
