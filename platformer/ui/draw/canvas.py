"""Panels and text on the screen, described anew for each frame."""

import re
from collections import Counter
from functools import cache
from typing import Final, Literal, NamedTuple

import arcade
from pyglet.graphics import Batch
from pyglet.text import Label

from platformer.ui.draw import style
from platformer.ui.draw.camera import projecting
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.units import Box, Point

BODY_FONT: Final = "Liberation Sans"
TITLE_FONT: Final = "Kenney Future"
DESIGN_SIZE: Final = (1280, 720)  # the least room that a canvas has after `fit`

_FONT_FILES: Final = (
    "Liberation/Liberation_Sans_Regular.ttf",
    "Liberation/Liberation_Sans_Bold.ttf",
    "Kenney/Kenney_Future.ttf",
)
_SPARE_LABELS: Final = 150  # laying out text is slow, so some that is out of use is kept
_LONGEST_TEXT: Final = 4000  # characters; more would not fit on a screen
_SHARE_LEFT_OF_X: Final = {"left": 0, "center": 0.5, "right": 1}


@cache
def _load_fonts() -> None:
    for name in _FONT_FILES:
        arcade.load_font(f":system:fonts/ttf/{name}")


class _Wording(NamedTuple):
    string: str
    font: str
    size: float  # points on the screen
    bold: bool
    wrap: int | None  # pixels


def _breakable(wording: _Wording) -> str:
    """pyglet wraps only at spaces. A word longer than a line is cut, at a slash if it has one."""
    string = wording.string[:_LONGEST_TEXT]
    if wording.wrap is None:
        return string
    letters = max(8, int(wording.wrap / (wording.size * 0.8)))
    piece = rf"(?=\S{{{letters + 1}}})(?:\S{{1,{letters - 1}}}[/\\]|\S{{{letters}}})"
    return re.sub(piece, "\\g<0>\n", string)


class _Line:
    """One pyglet label, which is told only of what changes."""

    def __init__(self, wording: _Wording, batch: Batch) -> None:
        self.label = Label(
            _breakable(wording),
            font_name=wording.font,
            font_size=wording.size,
            weight="bold" if wording.bold else "normal",
            multiline=wording.wrap is not None,
            width=wording.wrap,
            anchor_y="top",
            batch=batch,
        )
        self.size = self.label.content_width, self.label.content_height
        self._place, self._colour, self._shown = (0, 0), style.WHITE, True

    def show(self, place: tuple[int, int], colour: Colour) -> None:
        if not self._shown:
            self.label.visible = self._shown = True
        if colour != self._colour:
            self.label.color = self._colour = colour
        if place != self._place:
            self._place = place
            self.label.position = (*place, 0)

    def hide(self) -> None:
        if self._shown:
            self.label.visible = self._shown = False


class Canvas(Shapes):
    """Shapes, and plain text over them. Coordinates are pixels times `scale`, with y up."""

    def __init__(self) -> None:
        super().__init__()
        _load_fonts()
        self.scale = 1.0
        self._batch = Batch()
        self._lines: dict[tuple[_Wording, int], _Line] = {}  # the least recently used first
        self._uses: Counter[_Wording] = Counter()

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
        width, height = self._line(self._wording(string, font, size, bold, wrap)).size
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
    ) -> Point:
        """Add text whose top is at `y`, and give its width and height."""
        wording = self._wording(string, font, size, bold, wrap)
        line = self._line(wording)
        self._uses[wording] += 1
        width, height = line.size
        left = x * self.scale - width * _SHARE_LEFT_OF_X[anchor]
        line.show((round(left), round(y * self.scale)), colour)
        return width / self.scale, height / self.scale

    def shortened(self, string: str, width: float, size: float = 13, bold: bool = False) -> str:
        """As much of a line as fits in `width`, with an ellipsis if that is not all of it."""
        kept = len(string)
        while kept and (needed := self.measure(string, size, bold)[0]) > width:
            kept = min(kept - 1, int(kept * width / needed))
            string = string[:kept] + "…"
        return string

    def clear(self) -> None:
        super().clear()
        self._uses.clear()

    def draw(self, *, keep: bool = False) -> None:
        self._put_away_unused()
        with projecting((0, 0, *self.size)):
            super().draw(keep=keep)
        if self._uses:
            window = arcade.get_window()
            with projecting((0, 0, window.width, window.height)):
                self._batch.draw()
        if not keep:
            self._uses.clear()

    def _wording(
        self, string: str, font: str, size: float, bold: bool, wrap: float | None
    ) -> _Wording:
        pixels = None if wrap is None else max(1, round(wrap * self.scale))
        return _Wording(string, font, round(size * self.scale, 1), bold, pixels)

    def _line(self, wording: _Wording) -> _Line:
        """A label with this wording that has not been placed in this frame."""
        key = wording, self._uses.get(wording, 0)
        self._lines[key] = line = self._lines.pop(key, None) or _Line(wording, self._batch)
        return line

    def _put_away_unused(self) -> None:
        unused = [key for key in self._lines if key[1] >= self._uses.get(key[0], 0)]
        for key in unused[-_SPARE_LABELS:]:
            self._lines[key].hide()
        for key in unused[:-_SPARE_LABELS]:
            self._lines.pop(key).label.delete()
