"""Pages lie over a screen, and the top one takes all of the input."""

from platformer.ui.app.scrolling import Notches
from platformer.ui.draw.canvas import Canvas
from platformer.units import Point


class Page:
    """Its coordinates are those of a canvas that is fitted to the window."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def on_action(self, action: str) -> None:
        raise NotImplementedError

    def on_pointer(self, x: float, y: float, clicked: bool) -> None:
        """The mouse moved or was clicked."""


class Pages:
    """A stack of pages. The `on_` methods are pyglet's events; True keeps one from the screen."""

    def __init__(self) -> None:
        self.stack: list[Page] = []
        self._canvas = Canvas()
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
            self._canvas.fit()
            self.top.draw(self._canvas)
            self._canvas.draw()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> bool:
        return self._point((x, y), clicked=False)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        return self._point((x, y), clicked=True)

    def on_mouse_drag(self, *_: float) -> bool:
        return self.top is not None

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> bool:
        page = self.top
        if page:
            for _ in range(abs(self._notches.whole(up))):
                page.on_action("move_up" if up > 0 else "move_down")
        return page is not None

    def _point(self, pixel: Point, clicked: bool) -> bool:
        page, scale = self.top, self._canvas.scale
        if page:
            page.on_pointer(pixel[0] / scale, pixel[1] / scale, clicked)
        return page is not None
