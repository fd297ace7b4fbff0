"""The overlay's layers with their keys, and what each colour means."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Final

from platformer.look.bindings import Keymap
from platformer.physics.geometry import overlap
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.draw.style import Colour, faded
from platformer.ui.overlay import colours
from platformer.units import Box

_WIDTH: Final = 778  # pixels
_SEE_THROUGH: Final = 0.3  # its opacity while someone is behind it
_MOST_TEAMS: Final = 6
_SWATCHES: Final = (
    *colours.SENSORS.items(),
    ("works", colours.WORKS),
    ("fails", colours.FAILS),
    ("taken", colours.TAKEN),
    ("route", colours.ROUTE),
    ("target", colours.TARGET),
    ("noise", colours.NOISE),
)


class Legend:
    """Its canvas is kept from frame to frame, and is filled again only when something changes."""

    def __init__(self, keymap: Keymap | None) -> None:
        self._keymap = keymap
        self._canvas = Canvas()
        self._laid_out: object = None

    def draw(
        self,
        layers: Mapping[str, str],
        shown: Collection[str],
        teams: Mapping[str, Colour],
        inset: float,
        bodies: Iterable[Box],
    ) -> None:
        """It stands on `inset`, and fades rather than hide any of `bodies`. Both are in pixels."""
        canvas = self._canvas
        size = canvas.fit(least=0.8)
        bottom = 10 + inset / canvas.scale
        box = 10, bottom, 10 + _WIDTH, bottom + (52 if self._keymap else 28)
        hides = any(overlap(box, canvas.from_pixels(body)) for body in bodies)
        state = size, canvas.scale, frozenset(shown), teams, box, hides
        if state != self._laid_out:
            self._laid_out, opacity = state, _SEE_THROUGH if hides else 1
            canvas.clear()
            canvas.rounded(box, 9, faded(style.PANEL, opacity))
            self._add_swatches(bottom, opacity)
            self._add_teams(teams, box, opacity)
            if self._keymap:
                keys = {layer: self._keymap.label(action) for action, layer in layers.items()}
                self._add_layers(keys, shown, bottom, opacity)
        canvas.draw(keep=True)

    def _add_teams(self, teams: Mapping[str, Colour], above: Box, opacity: float) -> None:
        """List the teams from the right, where the inspector does not cover them."""
        canvas, right, y = self._canvas, above[2], above[3] + 14
        for team, colour in reversed(list(islice(teams.items(), _MOST_TEAMS))):
            name, ink = canvas.shortened(team, 70, 9.5), faded(style.TEXT, opacity)
            left = right - 30 - canvas.text(name, right - 8, y + 8, 9.5, ink, anchor="right")[0]
            canvas.rounded((left, y - 10, right, y + 10), 7, faded(style.PANEL, opacity))
            canvas.disc(left + 12, y, 4.5, faded(colour, opacity))
            right = left - 4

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
        elif name == "target":
            for along in (1, 7, 13):
                self._canvas.disc(x + along, y, 2, colour)
        elif name in ("works", "noise"):
            self._canvas.disc(x + 8, y, 5.5, colour, stroke=2)
        else:
            self._canvas.line(x, y, x + 13, y, colour, 4 if name == "taken" else 2.5)
