"""The overlay's words: a tag over each character, the causes of failed rehearsals, the legend."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Final

from platformer.character import buttons
from platformer.look.bindings import Keymap
from platformer.physics.geometry import overlap
from platformer.reasons import Reason, describe
from platformer.ui.draw import style
from platformer.ui.draw.camera import Camera
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay import geometry
from platformer.units import Box, Point, clamp
from platformer.world.frame import ActorFrame

_BUTTON_WORDS: Final = {
    buttons.LEFT: "◄",
    buttons.RIGHT: "►",
    buttons.DOWN: "▼",
    buttons.WALK: "walk",
    buttons.JUMP: "jump",
    buttons.ATTACK: "attack",
}
_REASON_WIDTH: Final = 250
_HUD_SIZE: Final = (290, 88)  # pixels; captions keep out of it, and above the legend
_LEGEND_TOP: Final = 66
_SEE_THROUGH: Final = 0.3  # the legend's opacity while someone is behind it
_STEADY_TICKS: Final = 12  # numbers that changed on every tick could not be read
_SWATCHES: Final = (
    *geometry.SENSOR_COLOURS.items(),
    ("works", geometry.WORKS),
    ("fails", geometry.FAILS),
    ("taken", geometry.TAKEN),
    ("route", geometry.ROUTE),
)


@cache
def _held(held: buttons.Buttons) -> str:
    return " ".join(word for button, word in _BUTTON_WORDS.items() if held & button)


class Captions:
    """Each is put where it covers none that was added before it, or else left out."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self._taken: list[Box] = []
        self._said: dict[str, tuple[int, Reason]] = {}
        self._camera = Camera(0, 0, 1, 1, 1)
        self._floor = 0.0
        self._panel: Box | None = None

    def begin(self, camera: Camera, inset: float, panel: Box | None) -> None:
        """They will keep above `inset` and to the right of `panel`, which are in pixels."""
        self._camera = camera
        self._canvas.fit(least=0.9)
        self._floor = inset / self._canvas.scale + _LEGEND_TOP
        self._panel = panel and self._canvas.from_pixels(panel)
        self._taken.clear()

    def reason(self, actor: ActorFrame, tick: int, moving: bool) -> str:
        """Its reason in words. While the picture moves, the numbers change only now and then."""
        if actor.mind is None:
            return ""
        reason = actor.mind.reason
        when, said = self._said.get(actor.id, (-_STEADY_TICKS, reason))
        if not (moving and said[0] == reason[0] and 0 <= tick - when < _STEADY_TICKS):
            when, said = self._said[actor.id] = tick, reason
        return re.sub(r"(?<=\d,) (?=-?\d)", "\N{NO-BREAK SPACE}", describe(said))  # within a point

    def tag(self, actor: ActorFrame, head: Point, show_state: bool, reason: str) -> None:
        canvas = self._canvas
        state = (actor.state or "").upper() if show_state else ""
        title = f"{state}  {_held(actor.buttons)}".strip() if show_state else ""
        upper = canvas.measure(title, 10, bold=True) if title else (0, 0)
        lower = canvas.measure(reason, 10, wrap=_REASON_WIDTH) if reason else (0, 0)
        size = max(upper[0], lower[0]) + 14, upper[1] + lower[1] + 6
        box = self._room(head, size, tries=4 if reason else 2) if title or reason else None
        if box is None:
            return
        colour, middle = (
            style.STATE_COLOURS.get(actor.state or "", style.TEXT),
            box[0] + size[0] / 2,
        )
        x, y = self._on_canvas(head)
        if box[1] > y + 4 or x < box[0]:
            canvas.line(x, y, max(x, box[0] + 6), box[1] + 2, faded(colour, 0.7), 1.5)
        if title:
            canvas.text(title, middle, box[3] - 3, 10, colour, bold=True, anchor="center")
        if reason:
            canvas.text(
                reason, middle, box[3] - 3 - upper[1], 10, anchor="center", wrap=_REASON_WIDTH
            )

    def cause(self, cause: str, end: Point) -> None:
        """Why a rehearsal failed. One that ended below the screen is named at the edge."""
        canvas = self._canvas
        width, height = canvas.measure(cause, 9, bold=True)
        left, _, right, top = self._camera.box
        if not (left < end[0] < right and end[1] < top):
            return
        at = end[0], end[1] + 0.2
        if box := self._room(at, (width + 10, height + 2), tries=1):
            canvas.text(cause, box[0] + 5, box[3] - 1, 9, geometry.FAILS, bold=True)

    def draw(self) -> None:
        for box in self._taken:  # last, to cover the lines that lead to raised ones
            self._canvas.rounded(box, 6, style.PANEL)
        self._canvas.draw()

    def _on_canvas(self, point: Point) -> Point:
        x, y = self._camera.to_screen(*point)
        width, height = self._canvas.size
        return x * width / self._camera.width, y * height / self._camera.height

    def _room(self, foot: Point, size: Point, tries: int) -> Box | None:
        (x, y), (width, height) = self._on_canvas(foot), self._canvas.size
        left = clamp(x - size[0] / 2, 4, width - size[0] - 4)
        ceiling = height - (_HUD_SIZE[1] if left < _HUD_SIZE[0] else 4)
        y = clamp(y, self._floor, ceiling - size[1])
        for _ in range(tries):
            if self._panel and overlap((left, y, left + size[0], y + size[1]), self._panel):
                left = self._panel[2] + 4
            box = left, y, left + size[0], y + size[1]
            covered = next((other for other in self._taken if overlap(box, other)), None)
            if covered is None:
                self._taken.append(box)
                return box
            y = covered[3] + 2
        return None


class Legend:
    """The layers with their keys, and what each colour means. Laid out only when it changes."""

    def __init__(self, keymap: Keymap | None) -> None:
        self._keymap = keymap
        self._canvas = Canvas()
        self._laid_out: object = None

    def draw(
        self, layers: Mapping[str, str], shown: Collection[str], inset: float, bodies: Iterable[Box]
    ) -> None:
        """It stands on `inset`, and fades rather than hide any of `bodies`. Both are in pixels."""
        canvas = self._canvas
        size = canvas.fit(least=0.8)
        bottom = 10 + inset / canvas.scale
        box = 10, bottom, 700, bottom + (52 if self._keymap else 28)
        hides = any(overlap(box, canvas.from_pixels(body)) for body in bodies)
        state = size, canvas.scale, frozenset(shown), box, hides
        if state != self._laid_out:
            self._laid_out, opacity = state, _SEE_THROUGH if hides else 1
            canvas.clear()
            canvas.rounded(box, 9, faded(style.PANEL, opacity))
            self._add_swatches(bottom, opacity)
            if self._keymap:
                keys = {layer: self._keymap.label(action) for action, layer in layers.items()}
                self._add_layers(keys, shown, bottom, opacity)
        canvas.draw(keep=True)

    def _add_layers(
        self, keys: Mapping[str, str], shown: Collection[str], bottom: float, opacity: float
    ) -> None:
        canvas, x = self._canvas, 22.0
        for layer, key in keys.items():
            off = faded(style.MUTED, 0.65)
            paper, ink = (style.ACCENT, style.TEXT) if layer in shown else (off, off)
            width, _ = canvas.text(key, x + 5, bottom + 45, 9.5, faded(style.INK, opacity), True)
            canvas.rounded((x, bottom + 29, x + width + 10, bottom + 46), 4, faded(paper, opacity))
            x += width + 15
            x += canvas.text(layer, x, bottom + 46, 10, faded(ink, opacity))[0] + 18

    def _add_swatches(self, bottom: float, opacity: float) -> None:
        x, ink = 22.0, faded(style.MUTED, opacity)
        for name, colour in _SWATCHES:
            self._swatch(name, x, bottom + 14, faded(colour, opacity))
            x += self._canvas.text(name, x + 19, bottom + 22, 9.5, ink)[0] + 30

    def _swatch(self, name: str, x: float, y: float, colour: Colour) -> None:
        if name == "fails":
            for lean in (-4, 4):
                self._canvas.line(x + 4, y - lean, x + 12, y + lean, colour, 2)
        elif name == "works":
            self._canvas.disc(x + 8, y, 5.5, colour, stroke=2)
        else:
            self._canvas.line(x, y, x + 13, y, colour, 4 if name == "taken" else 2.5)
