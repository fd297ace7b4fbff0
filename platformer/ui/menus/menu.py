"""Lists of choices, for keys, gamepad and mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from platformer.ui.app.pages import Page
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import TITLE_FONT, Canvas
from platformer.ui.widgets import Widgets

_ROW: Final = 42
PADDING: Final = 28
_MOST_ROWS: Final = 12
_ARROW: Final = 62  # pixels at the right of a row in which a click means more; before them, less


@dataclass(frozen=True)
class MenuItem:
    label: str
    choose: Callable[[], None] = lambda: None
    detail: Callable[[], str] = str  # shown on the right
    adjust: Callable[[int], None] | None = None  # is given -1 or 1, for left or right
    visit: Callable[[], None] | None = None  # is called when the item becomes the current one


class MenuPage(Page):
    """A menu in the middle of the window, or at its `side`, where it leaves the scene in view."""

    heading_height = 78.0

    def __init__(
        self,
        window: GameWindow,
        title: str,
        items: Sequence[MenuItem],
        *,
        width: float = 440,
        side: bool = False,
        note: str = "",
        on_back: Callable[[], None] | None = None,
    ) -> None:
        self.window, self.title, self.items = window, title, items
        self.width, self._side, self._note = width, side, note
        self.index = 0
        self._first = 0  # the top row in view
        self._canvas = Widgets[tuple[int, int]](least=0.25)  # a row, and a step to adjust it by
        self._back = on_back or window.pages.close

    def hint(self) -> str:
        return "{move_up} {move_down} Move     {choose} Choose     {back} Back"

    def select(self, index: int) -> None:
        self.index = index % len(self.items)
        self._first = min(self.index, max(self._first, self.index - _MOST_ROWS + 1))
        if visit := self.items[self.index].visit:
            visit()

    def on_action(self, action: str) -> None:
        adjust = self.items[self.index].adjust
        if action in ("move_up", "move_down"):
            self.select(self.index + (1 if action == "move_down" else -1))
            self.window.speaker.play("menu_move")
        elif action in ("move_left", "move_right") and adjust:
            adjust(1 if action == "move_right" else -1)
        elif action == "choose":
            self.choose(self.items[self.index])
        elif action in ("back", "cancel"):
            self._back()

    def on_pointer(self, x: float, y: float, clicked: bool) -> None:
        if target := self._canvas.target_at(x, y):
            index, step = target
            if index != self.index:
                self.select(index)
            if clicked and step and (adjust := self.items[index].adjust):
                adjust(step)
            elif clicked:
                self.choose(self.items[index])

    def choose(self, item: MenuItem) -> None:
        self.window.speaker.play("menu_choose")
        with self.window.reporting():
            item.choose()

    def draw(self) -> None:
        canvas = self._canvas
        width, height = canvas.begin()
        room = self.width - 2 * PADDING
        note = canvas.measure(self._note, 12, wrap=room)[1] + 16 if self._note else 0
        tall = self.heading_height + note + _ROW * min(len(self.items), _MOST_ROWS) + 54
        left, top = 48 if self._side else (width - self.width) / 2, (height + tall) / 2
        if not self._side:
            canvas.rect((0, 0, width, height), style.faded(style.INK, 0.45))
        canvas.panel((left, top - tall, left + self.width, top))
        self.add_heading(canvas, left + PADDING, top - 22)
        top -= self.heading_height
        if self._note:
            canvas.text(self._note, left + PADDING, top, 12, style.MUTED, wrap=room)
        bottom = self._add_rows(left, top - note)
        hint = self.window.bindings.fill(self.hint())
        canvas.text(hint, left + self.width / 2, bottom - 18, 10.5, style.MUTED, anchor="center")
        canvas.draw()

    def add_heading(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.text(self.title, left, top, 24, font=TITLE_FONT)

    def _add_rows(self, left: float, top: float) -> float:
        canvas, right = self._canvas, left + self.width
        shown = range(len(self.items))[self._first : self._first + _MOST_ROWS]
        canvas.scroll_bar(shown, len(self.items), right - 7, top, top - _ROW * len(shown))
        for index in shown:
            box = left + 14, top - _ROW + 2, right - 14, top - 2
            for step, start in (1, box[2] - _ARROW), (-1, box[2] - 2 * _ARROW), (0, box[0]):
                canvas.add_target((start, *box[1:]), (index, step))
            item, current = self.items[index], index == self.index
            if current:
                canvas.rounded(box, 8, style.ACCENT)
            ink, soft = (style.INK, style.INK) if current else (style.TEXT, style.MUTED)
            used = 0.0
            if detail := item.detail():
                used, _ = canvas.text(detail, right - PADDING, top - 12, 12, soft, anchor="right")
            room = self.width - 2 * PADDING - used - 12
            canvas.text(item.label, left + PADDING, top - 9, 15, ink, bold=True, room=room)
            top -= _ROW
        return top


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
