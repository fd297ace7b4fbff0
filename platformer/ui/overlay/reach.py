"""The shading of the floors that a character can get to, and of a ledge that is pointed at."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from platformer.reach.shading import FloorAnswer, LiveReach, Shade, Stretch
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay.marks import Marks
from platformer.units import Point, clamp

SHADES: Final[dict[Shade, Colour]] = {
    "reached": (70, 225, 255, 255),
    "no way back": (255, 170, 40, 255),
    "trap": style.HEART,
}
_BAND: Final = 0.34  # tiles below a floor that are darkened, so that its line shows on any art
_LINE: Final = 0.16  # tiles
_STALE: Final = 0.45  # the opacity of the last shading, while the next fills in
_ANSWER_WIDTH: Final = 340  # pixels


class ReachShading:
    """Call `work` and `draw` once a frame."""

    def __init__(self) -> None:
        self.reach: LiveReach | None = None
        self._stale: Sequence[Stretch] = ()
        self._drawn: tuple[Sequence[Stretch], Sequence[Stretch]] | None = None
        self._floors, self._shapes, self._canvas = Shapes(), Shapes(), Canvas()

    def begin(self, reach: LiveReach | None, *, keep_last: bool = True) -> None:
        last, self.reach = self.reach, reach
        if not (last and reach and keep_last and last.subject == reach.subject):
            self._stale = ()
        elif last.is_shaded:
            self._stale = last.stretches

    def work(self, seconds: float, pointer: Point | None) -> None:
        if self.reach:
            self.reach.point_at(pointer)
            self.reach.work(seconds)
            if self.reach.is_shaded:
                self._stale = ()

    def draw(self, camera: Camera) -> None:
        if self.reach is None:
            return
        fresh, drawn = self.reach.stretches, self._drawn
        if drawn is None or drawn[0] is not fresh or drawn[1] is not self._stale:
            self._drawn = fresh, self._stale
            self._floors.clear()
            for stretches, opacity in (self._stale, _STALE), (fresh, 1):
                for stretch in stretches:
                    _add_stretch(self._floors, stretch, opacity)
        with camera.active():
            self._floors.draw(keep=True)

    def draw_answer(self, camera: Camera, pointer: Point) -> None:
        answer = self.reach and self.reach.answer
        if answer:
            self._add_marks(camera, answer, pointer)
            canvas, (width, height) = self._canvas, self._canvas.fit(least=0.9)
            wide, high = canvas.measure(answer.text, 10.5, wrap=_ANSWER_WIDTH)
            x, y = canvas.from_world(camera, pointer)
            left, top = clamp(x - wide / 2, 12, width - wide - 12), min(y + 44 + high, height - 50)
            canvas.rounded((left - 9, top - high - 6, left + wide + 9, top + 6), 7, style.PANEL)
            canvas.text(answer.text, left, top, 10.5, wrap=_ANSWER_WIDTH)
            canvas.draw()

    def _add_marks(self, camera: Camera, answer: FloorAnswer, pointer: Point) -> None:
        marks = Marks(self._shapes)
        marks.pixel = 1 / camera.scale
        marks.stroke(answer.floor, style.WHITE, 3, bold=True)
        if answer.last is not None:
            marks.dotted(
                answer.last, min(answer.floor, key=lambda it: math.dist(it, pointer)), style.WHITE
            )
            marks.cross(answer.last, style.WARNING, bold=True)
        with camera.active():
            self._shapes.draw()

    def add_key(self, canvas: Canvas, left: float, bottom: float) -> None:
        """Whose reach it is, and what the colours mean."""
        if self.reach is None:
            return
        title = canvas.shortened(f"Reach of {self.reach.subject}", 160, 9.5, bold=True)
        x = left + 22 + canvas.text(title, left + 10, bottom + 20, 9.5, bold=True)[0]
        words: list[tuple[Colour, float]] = []
        for shade, colour in SHADES.items():
            words.append((colour, x))
            x += 32 + canvas.text(shade, x + 20, bottom + 20, 9.5, style.MUTED)[0]
        if not self.reach.is_done:
            x += 12 + canvas.text("searching…", x, bottom + 20, 9.5, style.ACCENT)[0]
        canvas.rounded((left, bottom, x, bottom + 24), 7, style.PANEL)
        for colour, x in words:
            canvas.line(x, bottom + 12, x + 14, bottom + 12, colour, 4)


def _add_stretch(shapes: Shapes, stretch: Stretch, opacity: float) -> None:
    """Each shade has its own pattern too: plain, with slanting strokes, or with crosses."""
    shade, points = stretch
    colour = faded(SHADES[shade], opacity)
    if len(points) == 1:
        shapes.disc(points[0][0], points[0][1] + 0.25, _LINE, colour)
    for (x0, y0), (x1, y1) in pairwise(points):
        if abs(x1 - x0) > 1e-3:
            band = (x0, y0 - _BAND), (x1, y1 - _BAND), (x1, y1), (x0, y0)
            shapes.polygon(band, faded(style.INK, 0.7 * opacity))
        shapes.line(x0, y0, x1, y1, colour, _LINE)
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        leans = {"reached": (), "no way back": (1,), "trap": (1, -1)}[shade]
        for lean in leans if abs(x1 - x0) > 0.4 else ():
            shapes.line(
                x - lean * _BAND / 2, y - _BAND, x + lean * _BAND / 2, y, colour, _LINE * 0.6
            )
