"""The editor's frame: the brushes at the left, the buttons at the top, and a line of help."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Final

from platformer.editing.brushes import Brush
from platformer.ui.draw import style
from platformer.ui.editor.icons import add_icon
from platformer.ui.editor.preview import Row
from platformer.ui.widgets import Scroll, Widgets
from platformer.units import Box, Point

Target = Brush | Point | str  # what a click chooses: a brush, a place to look at, or an action

_SIDE, _TOP, _BOTTOM = 212, 40, 28  # the width or height of each bar
_LEAST_SCALE: Final = 0.5
_PAD: Final = 8
_TILE: Final = (49, 47)
_CHIP: Final = (65.3, 20)
_BAR: Final = (*style.PANEL[:3], 255)
_CHOSEN: Final = style.INK, style.ACCENT
_LINE: Final = style.faded(style.WHITE, 0.12)


class Panels:
    """Its methods take and give pixels."""

    def __init__(self) -> None:
        self.canvas = Widgets[Target](least=_LEAST_SCALE)
        self.scroll = Scroll()  # of the enemies
        self._pointed: Target | None = None

    @property
    def free(self) -> Box:
        """The part of the window in which the level shows."""
        (width, height), scale = self.canvas.fit(_LEAST_SCALE), self.canvas.scale
        return _SIDE * scale, _BOTTOM * scale, width * scale, (height - _TOP) * scale

    def begin(self, pixel: Point) -> None:
        """Start a frame in which the mouse is at `pixel`."""
        canvas, self._pointed = self.canvas, self.canvas.target_at(*pixel)
        width, height = canvas.begin()
        top = height - _TOP
        for box in (0, 0, _SIDE, height), (0, top, width, height), (0, 0, width, _BOTTOM):
            canvas.rect(box, _BAR)
        canvas.path([(width, top), (_SIDE, top), (_SIDE, _BOTTOM), (width, _BOTTOM)], _LINE, 1)

    def add_top(
        self, title: str, note: str, buttons: Mapping[str, str], ready: Collection[str]
    ) -> None:
        """`buttons` has each action's words. Those not `ready` are dim, and the last is lit."""
        canvas = self.canvas
        right, top = canvas.size[0] - _PAD, canvas.size[1]
        for number, (action, words) in enumerate(reversed([*buttons.items()])):
            left = right - canvas.measure(words, 10.5, bold=True)[0] - 20
            box = left, top - _TOP + 7, right, top - 7
            colour = style.TEXT if action in ready else style.faded(style.MUTED, 0.6)
            paper = style.TRACK if action == self._pointed else style.faded(style.TRACK, 0.55)
            canvas.button(box, words, 10.5, *((colour, paper) if number else _CHOSEN))
            canvas.add_target(box, action)
            right = left - 6
        wide, _ = canvas.text(title, _PAD + 4, top - 10, 13, bold=True, room=right - 130)
        canvas.text(note, _PAD + wide + 14, top - 13, 10.5, style.ACCENT)

    def add_brushes(self, groups: Mapping[str, Sequence[Brush]], chosen: Brush) -> None:
        """The last group is listed by name alone, and scrolls."""
        top = self.canvas.size[1] - _TOP
        *pictured, last = groups
        for title in pictured:
            top = self._add_tiles(groups[title], self._add_heading(title, top), chosen)
        self._add_chips(groups[last], self._add_heading(last, top), chosen)

    def add_help(self, text: str, place: str) -> None:
        canvas = self.canvas
        width = canvas.size[0]
        canvas.text(text, _SIDE + 10, 22, 10, room=width - _SIDE - 110)
        canvas.text(place, width - 10, 22, 10, style.MUTED, anchor="right")

    def add_rows(self, rows: Sequence[Row]) -> None:
        """A list over the level's top right corner. A row that has a place is numbered."""
        canvas, wrap = self.canvas, 330
        right, top = canvas.size[0] - _PAD, canvas.size[1] - _TOP - _PAD
        wide = max((canvas.measure(words, 10, wrap=wrap)[0] for words, _, _ in rows), default=0)
        for number, (words, colour, place) in enumerate(rows, 1):
            box = right - wide - 42, top - canvas.measure(words, 10, wrap=wrap)[1] - 10, right, top
            is_pointed = place is not None and place == self._pointed
            canvas.rounded(box, 7, style.TRACK if is_pointed else style.PANEL)
            canvas.disc(box[0] + 16, top - 13, 9 if place else 5, colour)
            if place:
                canvas.add_target(box, place)
                canvas.text(str(number), box[0] + 16, top - 5, 9.5, style.INK, True, "center")
            canvas.text(words, box[0] + 32, top - 5, 10, wrap=wrap)
            top = box[1] - 4

    def _add_heading(self, title: str, top: float) -> float:
        if title:
            self.canvas.text(title.upper(), _PAD + 4, top - 6, 8, style.MUTED, bold=True)
        return top - (22 if title else 0)

    def _add_tiles(self, brushes: Sequence[Brush], top: float, chosen: Brush) -> float:
        bottom = top
        for number, brush in enumerate(brushes):
            left, bottom = _PAD + number % 4 * _TILE[0], top - (number // 4 + 1) * _TILE[1]
            box = left + 1, bottom + 1, left + _TILE[0] - 1, bottom + _TILE[1]
            self.canvas.add_target(box, brush)
            middle = left + _TILE[0] / 2
            if brush in (chosen, self._pointed):
                self.canvas.rounded(box, 6, style.TRACK)
            if brush == chosen:
                self.canvas.rounded(box, 6, style.ACCENT, stroke=2)
            add_icon(self.canvas, brush.icon, (middle - 11, bottom + 19, middle + 11, bottom + 41))
            self.canvas.text(
                brush.name, middle, bottom + 16, 7.5, anchor="center", room=_TILE[0] - 2
            )
        return bottom

    def _add_chips(self, brushes: Sequence[Brush], top: float, chosen: Brush) -> None:
        canvas, rows = self.canvas, range(math.ceil(len(brushes) / 3))
        shown = self.scroll.shown(rows, max(1, int((top - 4) // _CHIP[1])))
        for number, brush in enumerate(brushes[3 * shown.start : 3 * shown.stop]):
            left, high = _PAD + number % 3 * _CHIP[0], top - number // 3 * _CHIP[1]
            box = left + 1, high - _CHIP[1] + 2, left + _CHIP[0] - 1, high
            canvas.add_target(box, brush)
            colour, paper = _CHOSEN if brush == chosen else (style.TEXT, style.TRACK)
            if brush in (chosen, self._pointed):
                canvas.rounded(box, 6, paper)
            canvas.text(brush.name, left + 4, high - 2, 8.5, colour, room=_CHIP[0] - 5)
        canvas.scroll_bar(shown, len(rows), _SIDE - 4, top, top - len(shown) * _CHIP[1])
