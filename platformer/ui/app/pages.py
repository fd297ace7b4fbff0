"""What lies over a view: pages, of which the top one takes all input, and short messages."""

import time
from typing import Final

from platformer.ui.draw.canvas import Canvas
from platformer.wording import shortened

_ROUNDING: Final = 1e-6  # ten tenths must make a notch
_MOST_TOASTS: Final = 4
_TOAST_WIDTH: Final = 520
_LONGEST_TOAST: Final = 600  # characters


class Notches:
    """Turns scrolling into steps. A wheel sends whole notches, and a trackpad sends fractions."""

    def __init__(self) -> None:
        self._part = 0.0

    def whole(self, amount: float) -> int:
        """The notches that this much more scrolling completes; negative for downwards."""
        if amount * self._part < 0:
            self._part = 0.0  # turning back answers at once
        self._part += amount
        notches = int(self._part * (1 + _ROUNDING))
        self._part -= notches
        return notches


class Page:
    """A menu or a sheet of help."""

    def draw(self) -> None:
        raise NotImplementedError

    def on_action(self, action: str) -> None:
        raise NotImplementedError

    def on_pointer(self, x: float, y: float, clicked: bool) -> None:
        """The mouse moved to a pixel, or was clicked there."""


class Pages:
    """A stack of pages. The `on_` methods are pyglet's events; True keeps one from the view."""

    def __init__(self) -> None:
        self.stack: list[Page] = []
        self._notches = Notches()

    @property
    def top(self) -> Page | None:
        return self.stack[-1] if self.stack else None

    def open(self, page: Page) -> None:
        self.stack.append(page)

    def close(self) -> None:
        self.stack.pop()

    def draw(self) -> None:
        if self.top:
            self.top.draw()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> bool:
        return self._point(x, y, clicked=False)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        return self._point(x, y, clicked=True)

    def on_mouse_drag(self, *_: float) -> bool:
        return self.top is not None

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> bool:
        if page := self.top:
            for _ in range(abs(self._notches.whole(up))):
                page.on_action("move_up" if up > 0 else "move_down")
        return page is not None

    def _point(self, x: float, y: float, clicked: bool) -> bool:
        if page := self.top:
            page.on_pointer(x, y, clicked)
        return page is not None


class Toasts:
    """Short messages that show over any view, and then go."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self.showing: dict[str, tuple[str, float]] = {}  # by topic: the text, and when it goes

    def add(self, text: str, seconds: float, topic: str = "") -> None:
        """A message takes the place of an earlier one on the same topic."""
        self.showing.pop(topic or text, None)
        self.showing[topic or text] = (
            shortened(text, _LONGEST_TOAST, "…"),
            time.monotonic() + seconds,
        )
        self.showing = dict(list(self.showing.items())[-_MOST_TOASTS:])

    def draw(self) -> None:
        now, canvas = time.monotonic(), self._canvas
        self.showing = {topic: toast for topic, toast in self.showing.items() if toast[1] > now}
        width, height = canvas.fit(least=0.8)
        top = height - 74
        for text, _ in self.showing.values():
            wide, high = canvas.text(
                text, width / 2, top - 8, 12, anchor="center", wrap=_TOAST_WIDTH
            )
            canvas.panel(
                (width / 2 - wide / 2 - 16, top - high - 16, width / 2 + wide / 2 + 16, top)
            )
            top -= high + 22
        canvas.draw()
