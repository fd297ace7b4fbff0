"""The overlay's words, placed so that none covers another."""

import re
from typing import Final

from platformer.physics.geometry import contains, overlap
from platformer.reasons import Reason, describe
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay.diagram import Note, StateTag
from platformer.units import Box, Point, clamp
from platformer.world.frame import ActorFrame

_REASON_WIDTH: Final = 250
_HUD_SIZE: Final = (290, 88)  # pixels at the top left, which captions keep out of
_LEGEND_TOP: Final = 66  # pixels; captions keep above it
_TEAM_DOT: Final = 12  # pixels that a team's dot adds to the width of a tag
_STEADY_TICKS: Final = 12  # numbers that changed on every tick could not be read


class Captions:
    """Each caption is put where it covers no earlier one, or else is left out."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self._taken: list[Box] = []
        self._bubbles: list[Box] = []
        self._dots: list[tuple[float, float, Colour]] = []
        self._said: dict[str, tuple[int, Reason]] = {}
        self._camera = Camera(0, 0, 1, 1, 1)
        self._floor = 0.0
        self._size: Point = (1, 1)  # of the canvas
        self._panel: Box | None = None

    def begin(
        self, camera: Camera, inset: float, panel: Box | None, bubbles: tuple[Box, ...] = ()
    ) -> None:
        """Captions will keep above `inset`, and clear of `panel` and `bubbles`, all in pixels."""
        self._camera = camera
        self._size = self._canvas.fit(least=0.9)
        self._floor = inset / self._canvas.scale + _LEGEND_TOP
        self._panel = panel and self._canvas.from_pixels(panel)
        self._bubbles = [self._canvas.from_pixels(box) for box in bubbles]

    def _reason(self, actor: ActorFrame, tick: int, moving: bool) -> str:
        """Its reason in words. While the picture moves, the numbers change only now and then."""
        if actor.mind is None:
            return ""
        reason = actor.mind.reason
        when, said = self._said.get(actor.id, (-_STEADY_TICKS, reason))
        if not (moving and said[0] == reason[0] and 0 <= tick - when < _STEADY_TICKS):
            when, said = self._said[actor.id] = tick, reason
        # A line must not break between the two numbers of a point.
        return re.sub(r"(?<=\d,) (?=-?\d)", "\N{NO-BREAK SPACE}", describe(said))

    def tag(self, tag: StateTag, tick: int, moving: bool) -> None:
        canvas, title = self._canvas, tag.title
        reason = self._reason(tag.actor, tick, moving) if tag.explained else ""
        dot = _TEAM_DOT if tag.team and title else 0
        upper = canvas.measure(title, 10, bold=True) if title else (0, 0)
        lower = canvas.measure(reason, 10, wrap=_REASON_WIDTH) if reason else (0, 0)
        size = max(upper[0] + dot, lower[0]) + 14, upper[1] + lower[1] + 6
        box = self._room(tag.at, size, tries=4 if reason else 2) if title or reason else None
        if box is None:
            return
        (x, y), middle, top = self._on_canvas(tag.at), box[0] + size[0] / 2, box[3] - 3
        if box[1] > y + 4 or not box[0] <= x <= box[2]:
            canvas.line(
                x, y, clamp(x, box[0] + 6, box[2] - 6), box[1] + 2, faded(tag.colour, 0.7), 1.5
            )
        if title:
            canvas.text(title, middle + dot / 2, top, 10, tag.colour, bold=True, anchor="center")
        if title and tag.team:
            self._dots.append((middle - upper[0] / 2 - 2, top - upper[1] / 2, tag.team))
        if reason:
            canvas.text(reason, middle, top - upper[1], 10, anchor="center", wrap=_REASON_WIDTH)

    def note(self, note: Note) -> None:
        """A note about a place below the screen is written at the screen's edge."""
        canvas, (x, y) = self._canvas, note.at
        left, _, right, top = self._camera.box
        if not (left < x < right and y < top):
            return
        if self._panel and contains(self._panel, *self._on_canvas(note.at)):
            return  # moved aside, it would name a spot where nothing happens
        width, height = canvas.measure(note.text, 9, bold=True)
        if box := self._room((x, y + 12 / self._camera.scale), (width + 10, height + 2), tries=1):
            canvas.text(note.text, box[0] + 5, box[3] - 1, 9, note.colour, bold=True)

    def draw(self) -> None:
        for box in self._taken:  # last, to cover the lines that lead to raised ones
            self._canvas.rounded(box, 6, style.PANEL)
        for x, y, colour in self._dots:
            self._canvas.disc(x, y, 4, colour)
        self._canvas.draw()
        self._taken, self._dots = [], []

    def _on_canvas(self, point: Point) -> Point:
        x, y = self._camera.to_screen(*point)
        width, height = self._size
        return x * width / self._camera.width, y * height / self._camera.height

    def _room(self, foot: Point, size: Point, tries: int) -> Box | None:
        (x, y), (width, height) = self._on_canvas(foot), self._size
        left = clamp(x - size[0] / 2, 4, width - size[0] - 4)
        ceiling = height - (_HUD_SIZE[1] if left < _HUD_SIZE[0] else 4)
        y = clamp(y, self._floor, ceiling - size[1])
        for _ in range(tries):
            if self._panel and overlap((left, y, left + size[0], y + size[1]), self._panel):
                is_on_left = self._panel[0] < width - self._panel[2]
                left = self._panel[2] + 4 if is_on_left else self._panel[0] - size[0] - 4
            box = left, y, left + size[0], y + size[1]
            covered = next(
                (other for other in self._bubbles + self._taken if overlap(box, other)), None
            )
            if covered is None:
                self._taken.append(box)
                return box
            y = covered[3] + 2
        return None
