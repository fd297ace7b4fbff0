"""Short messages that show over any screen, and then go."""

import time
from typing import Final

from platformer.ui.draw.canvas import Canvas

_MOST: Final = 4
_WIDTH: Final = 520
_LONGEST: Final = 600  # characters


class Toasts:
    def __init__(self) -> None:
        self._canvas = Canvas()
        self.showing: dict[str, tuple[str, float]] = {}  # by topic: the text, and when it goes

    def add(self, text: str, seconds: float, topic: str = "") -> None:
        """A message takes the place of an earlier one on the same topic."""
        self.showing.pop(topic or text, None)
        shown = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
        self.showing[topic or text] = shown, time.monotonic() + seconds
        self.showing = dict(list(self.showing.items())[-_MOST:])

    def draw(self) -> None:
        now, canvas = time.monotonic(), self._canvas
        self.showing = {topic: toast for topic, toast in self.showing.items() if toast[1] > now}
        width, height = canvas.fit(least=0.8)
        top = height - 74
        for text, _ in self.showing.values():
            wide, high = canvas.text(text, width / 2, top - 8, 12, anchor="center", wrap=_WIDTH)
            canvas.panel(
                (width / 2 - wide / 2 - 16, top - high - 16, width / 2 + wide / 2 + 16, top)
            )
            top -= high + 22
        canvas.draw()
