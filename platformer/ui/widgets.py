"""What menus and panels are made of: targets for the mouse, buttons and lists that scroll."""

from collections.abc import Sequence
from typing import Final, Generic, NamedTuple, TypeVar

from platformer.physics.geometry import contains
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour
from platformer.units import Box, Point, clamp

Target = TypeVar("Target")
Note = tuple[str, Colour]  # a paragraph

_PAD: Final = 12  # pixels round the text of a notice


class Choice(NamedTuple):
    """The usual target of a click, such as the tab "Log" or the action "undo"."""

    kind: str
    name: str


class Widgets(Canvas, Generic[Target]):
    """A canvas that remembers what a click on each of its parts means, until the next frame."""

    def __init__(self, least: float = 0.8) -> None:
        """`least` is the scale below which it does not shrink with the window."""
        super().__init__()
        self._least = least
        self._targets: list[tuple[Box, Target]] = []
        self._backing = Canvas()
        self._backed: Box | None = None

    def begin(self) -> Point:
        """Forget the last frame's targets and fit the window. Gives the canvas's size."""
        self._targets, self._backed = [], None
        return self.fit(self._least)

    def add_target(self, box: Box, target: Target) -> None:
        self._targets.append((box, target))

    def target_at(self, x: float, y: float) -> Target | None:
        """The first that was added over a pixel."""
        x, y = x / self.scale, y / self.scale
        return next((target for box, target in self._targets if contains(box, x, y)), None)

    def covers(self, x: float, y: float) -> bool:
        """Whether a pixel is on the panel that `draw_on_panel` drew."""
        return self._backed is not None and contains(self._backed, x / self.scale, y / self.scale)

    def button(
        self, box: Box, text: str, size: float, colour: Colour, paper: Colour, bold: bool = True
    ) -> None:
        """Add a rounded box with as much of a text as fits in its middle."""
        left, bottom, right, top = box
        text = self.shortened(text, right - left - 4, size, bold)
        y = (bottom + top + self.measure(text, size, bold)[1]) / 2
        self.rounded(box, 5, paper)
        self.text(text, (left + right) / 2, y, size, colour, bold, "center")

    def scroll_bar(self, shown: range, count: int, x: float, top: float, bottom: float) -> None:
        """Show which of `count` rows are in view, unless all are."""
        if len(shown) < count:
            each = (top - bottom) / count
            self.line(x, top - shown.start * each, x, top - shown.stop * each, style.MUTED, 3)

    def draw_on_panel(self, box: Box) -> None:
        """Draw it over a panel, whose size need not be known until its contents are laid out."""
        self._backed, self._backing.scale = box, self.scale
        self._backing.rounded(box, 10, style.INK)  # opaque, or captions would show through
        self._backing.panel(box)
        self._backing.draw()
        self.draw()

    def draw_notice(self, notes: Sequence[Note], left: float, top: float, width: float) -> None:
        """Draw a panel of paragraphs, of which the first is its heading. A warning has a border."""
        y, wrap = top - _PAD, width - 2 * _PAD
        for index, (text, colour) in enumerate(notes):
            size = 11 if index else 13
            y -= self.text(text, left + _PAD, y, size, colour, bold=not index, wrap=wrap)[1] + 6
        box = left, y - 6, left + width, top
        if notes[0][1] == style.WARNING:
            self.rounded(box, 10, style.WARNING, stroke=2)
        self.draw_on_panel(box)


class Scroll:
    """How far a list has been scrolled."""

    def __init__(self) -> None:
        self._first = 0.0  # rows above the view; a trackpad sends fractions
        self._focus: object = None

    def move(self, notches: float) -> None:
        """Follow the mouse wheel, whose upward notches are positive."""
        self._first -= notches

    def shown(self, rows: Sequence[object], room: int, focus: object = None) -> range:
        """The indexes of the rows in view. A `focus` is scrolled into view when it changes."""
        if focus != self._focus and focus in rows:
            index = rows.index(focus)
            if not self._first <= index <= self._first + room - 1:
                self._first = index - room // 2
        self._first, self._focus = clamp(self._first, 0, max(0, len(rows) - room)), focus
        return range(len(rows))[round(self._first) :][:room]
