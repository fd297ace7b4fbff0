"""Panels and text on the screen, described anew for each frame."""

from typing import Final, Literal

import arcade

from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.gpu import projecting
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.ui.draw.text import TextLayout, Texts, typesetter
from platformer.units import Box, Point

BODY_FONT: Final = "Liberation Sans"
TITLE_FONT: Final = "Kenney Future"
DESIGN_SIZE: Final = (1280, 720)  # the least room that a canvas has after `fit`

_SHARE_LEFT_OF_X: Final = {"left": 0, "center": 0.5, "right": 1}


class Canvas(Shapes):
    """Shapes, and plain text over them. Coordinates are pixels times `scale`, with y up."""

    def __init__(self) -> None:
        super().__init__()
        self.scale = 1.0
        self._texts, self._lay_out = Texts(), typesetter()

    @property
    def size(self) -> Point:
        width, height = arcade.get_window().size
        return width / self.scale, height / self.scale

    def fit(self, least: float = 0.25) -> Point:
        """Scale with the window, so that a layout made for DESIGN_SIZE fits. Gives the size."""
        width, height = arcade.get_window().size
        exact = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
        self.scale = max(least, int(exact * 20) / 20)  # in steps, as each size is a font to load
        return self.size

    def from_pixels(self, box: Box) -> Box:
        left, bottom, right, top = (side / self.scale for side in box)
        return left, bottom, right, top

    def from_world(self, camera: Camera, point: Point) -> Point:
        x, y = camera.to_screen(*point)
        return x / self.scale, y / self.scale

    def panel(self, box: Box) -> None:
        self.rounded(box, 10, style.PANEL)
        self.rounded(box, 10, style.faded(style.WHITE, 0.12), stroke=1)

    def measure(
        self,
        string: str,
        size: float = 13,
        bold: bool = False,
        wrap: float | None = None,
        font: str = BODY_FONT,
    ) -> Point:
        width, height, _ = self._layout(string, font, size, bold, wrap)
        return width / self.scale, height / self.scale

    def text(
        self,
        string: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour = style.TEXT,
        bold: bool = False,
        anchor: Literal["left", "center", "right"] = "left",
        wrap: float | None = None,
        font: str = BODY_FONT,
        room: float | None = None,
    ) -> Point:
        """Add text whose top is at `y`, shortened to any `room`, and give its width and height."""
        if room is not None:
            string = self.shortened(string, room, size, bold)
        width, height, _ = layout = self._layout(string, font, size, bold, wrap)
        left = x * self.scale - width * _SHARE_LEFT_OF_X[anchor]
        self._texts.add(layout, round(left), round(y * self.scale), colour)
        return width / self.scale, height / self.scale

    def label(
        self,
        string: str,
        x: float,
        bottom: float,
        size: float,
        colour: Colour,
        paper: Colour,
        bold: bool = True,
        anchor: Literal["left", "center", "right"] = "left",
        padding: Point = (6, 2),
    ) -> Box:
        """Add a line of text on a rounded patch of `paper`, and give the patch's box."""
        width, height = self.measure(string, size, bold)
        width, height = width + 2 * padding[0], height + 2 * padding[1]
        left = x - width * _SHARE_LEFT_OF_X[anchor]
        box = left, bottom, left + width, bottom + height
        self.rounded(box, 0.3 * height, paper)
        self.text(string, left + padding[0], box[3] - padding[1], size, colour, bold)
        return box

    def shortened(self, string: str, width: float, size: float = 13, bold: bool = False) -> str:
        """As much of a line as fits in `width`, with an ellipsis if that is not all of it."""
        kept = len(string)
        while kept and (needed := self.measure(string, size, bold)[0]) > width:
            kept = min(kept - 1, int(kept * width / needed))
            string = string[:kept] + "…"
        return string

    def clear(self) -> None:
        super().clear()
        self._texts.clear()

    def draw(self, *, keep: bool = False) -> None:
        width, height = arcade.get_window().size
        with projecting((0, 0, width / self.scale, height / self.scale)):
            super().draw(keep=keep)
        with projecting((0, 0, width, height)):
            self._texts.draw()
        if not keep:
            self._texts.clear()

    def _layout(
        self, string: str, font: str, size: float, bold: bool, wrap: float | None
    ) -> TextLayout:
        pixels = None if wrap is None else max(1, round(wrap * self.scale))
        return self._lay_out(string, font, round(size * self.scale, 1), bold, pixels)
