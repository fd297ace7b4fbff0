"""The page that ends a level, and the one that ends the game."""

from collections.abc import Sequence

from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.menus.menu import PADDING, MenuItem, MenuPage

Figure = tuple[str, str, str]  # a name, its value, and a remark


class ResultsPage(MenuPage):
    """A menu under a row of large figures. Going back takes its last choice."""

    heading_height = 186

    def __init__(
        self,
        window: GameWindow,
        title: str,
        figures: Sequence[Figure],
        items: Sequence[MenuItem],
        note: str = "",
    ) -> None:
        super().__init__(window, title, items, width=540, note=note, on_back=items[-1].choose)
        self.figures = figures

    def add_heading(self, canvas: Canvas, left: float, top: float) -> None:
        super().add_heading(canvas, left, top)
        step = (self.width - 2 * PADDING + 10) / len(self.figures)
        for place, (name, value, remark) in enumerate(self.figures):
            x = left + step * place
            middle = x + step / 2 - 5
            canvas.rounded(
                (x, top - 150, x + step - 10, top - 52), 10, style.faded(style.TRACK, 0.6)
            )
            canvas.text(name, middle, top - 60, 11, style.MUTED, anchor="center")
            canvas.text(value, middle, top - 80, 24, bold=True, anchor="center")
            canvas.text(remark, middle, top - 123, 11, style.ACCENT, bold=True, anchor="center")
