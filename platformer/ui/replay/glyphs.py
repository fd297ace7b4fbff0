"""The timeline's marks, and the icons on its buttons."""

from platformer.recording.format import Mark
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour


def draw_mark(canvas: Canvas, mark: Mark, x: float, y: float, size: float) -> None:
    """A diamond for a hit, a ring for a parry, a cross for a death, a square for a block."""
    if mark.type == "hit":
        _draw_diamond(canvas, x, y, size, style.WHITE)
        _draw_diamond(canvas, x, y, size * 0.75, style.HEART)
    elif mark.type == "died":
        arm = size * 0.44
        canvas.disc(x, y, size, style.WHITE)
        canvas.line(x - arm, y - arm, x + arm, y + arm, style.INK, size * 0.3)
        canvas.line(x - arm, y + arm, x + arm, y - arm, style.INK, size * 0.3)
    elif mark.type == "parried":
        canvas.disc(x, y, size * 0.8, style.INK)
        canvas.disc(x, y, size * 0.8, style.WHITE, stroke=size * 0.25)
    elif mark.type in ("switched", "broke"):
        for half, colour in (size * 0.65, style.INK), (size * 0.45, style.ACCENT):
            canvas.rect((x - half, y - half, x + half, y + half), colour)
    elif mark.type not in ("alerted", "lost"):  # the bands of states show these already
        canvas.disc(x, y, size / 2, style.ACCENT)


def _draw_diamond(canvas: Canvas, x: float, y: float, size: float, colour: Colour) -> None:
    canvas.polygon([(x - size, y), (x, y + size), (x + size, y), (x, y - size)], colour)


def draw_icon(canvas: Canvas, action: str, x: float, y: float, playing: bool) -> None:
    way = -1 if action in ("previous_event", "step_back") else 1

    def arrow(back: float, tip: float, half: float) -> None:
        corners = [(x + way * back, y - half), (x + way * tip, y), (x + way * back, y + half)]
        canvas.polygon(corners, style.TEXT)

    def bar(offset: float, half: float, width: float) -> None:
        canvas.line(x + way * offset, y - half, x + way * offset, y + half, style.TEXT, width)

    if action == "play_pause" and playing:
        bar(-3.5, 5, 4)
        bar(3.5, 5, 4)
    elif action == "play_pause":
        arrow(-5, 7, 7.5)
    elif action.startswith("step"):
        bar(-4, 4, 2)
        arrow(-1, 6, 5)
    else:
        arrow(-9, -2, 5)
        _draw_diamond(canvas, x + way * 4, y, 5, style.TEXT)
