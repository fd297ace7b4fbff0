"""Every key, as the bindings now stand."""

from typing import Final

from platformer.look.bindings import DESCRIPTIONS, SECTION_OF
from platformer.look.keys import is_gamepad
from platformer.ui import assets
from platformer.ui.app.pacing import BUTTON_OF
from platformer.ui.app.pages import Page
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import TITLE_FONT, Canvas

_ROW: Final = 21
_COLUMN: Final = 400
_MOUSE: Final = (
    "Click a character to inspect it. With the overlay on, the wheel zooms. "
    "Drag a recording to pan."
)


def _of(section: str) -> list[str]:
    return [action for action, home in SECTION_OF.items() if home == section]


_OVERLAY: Final = [action for action in SECTION_OF if action.startswith(("overlay", "layer_"))]
_ATTACKS: Final = [action for action in BUTTON_OF if action.startswith("attack_")]
_TOOLS: Final = [action for action in _of("game") if action not in BUTTON_OF]
COLUMNS: Final = (
    {
        "Playing": [action for action in BUTTON_OF if action not in _ATTACKS],
        "Anywhere": [action for action in _of("everywhere") if action not in _OVERLAY],
        "Menus": _of("menu"),
    },
    {
        "More attacks": _ATTACKS,
        "Tools": _TOOLS[: _TOOLS.index("tuning")],
        "Tuning": _TOOLS[_TOOLS.index("tuning") :],
    },
    {"Overlay": _OVERLAY, "Recordings": _of("viewer")},
)
EDITOR_COLUMNS: Final = ({"Editor": _of("editor")}, {"Anywhere": COLUMNS[0]["Anywhere"]})
_EDITOR_MOUSE: Final = (
    "The left button paints, places and drags, and the right one erases. Shift fills a box. "
    "The wheel zooms. The middle button, or Space with the left, drags the view."
)


class HelpPage(Page):
    def __init__(self, window: GameWindow, section: str = "game") -> None:
        self._window = window
        self._columns = EDITOR_COLUMNS if section == "editor" else COLUMNS
        self._mouse = _EDITOR_MOUSE if section == "editor" else _MOUSE

    def on_action(self, action: str) -> None:
        if action in ("back", "cancel", "choose", "help"):
            self._window.pages.close()

    def on_pointer(self, x: float, y: float, clicked: bool) -> None:
        if clicked:
            self._window.pages.close()

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.size
        left, top = width / 2 - 1.5 * _COLUMN + 16, height / 2 + 340
        canvas.rect((0, 0, width, height), style.faded(style.INK, 0.95))
        canvas.text("Controls", left, top, 26, font=TITLE_FONT)
        back = self._window.bindings.fill("{back} Back")
        canvas.text(back, left + 3 * _COLUMN - 40, top - 12, 13, style.MUTED, anchor="right")
        for number, groups in enumerate(self._columns):
            x, y = left + number * _COLUMN, top - 56
            for title, actions in groups.items():
                if title != "Tuning" or self._window.tuning_keys:
                    y = self._add_group(canvas, title, actions, x, y) - 12
        notes = f"{self._mouse}\nTo change keys, list them in {assets.own_bindings_file()}"
        canvas.text(notes, left, top - 648, 11, style.MUTED, wrap=3 * _COLUMN - 40)

    def _add_group(
        self, canvas: Canvas, title: str, actions: list[str], x: float, y: float
    ) -> float:
        canvas.text(title, x, y, 13, style.ACCENT, bold=True)
        y -= 28
        for action in actions:
            canvas.text(DESCRIPTIONS[action], x, y, 11)
            right = x + _COLUMN - 40
            for key in reversed(self._window.bindings.keys[action]):
                colour = style.SKY if is_gamepad(key) else style.TEXT
                wide, _ = canvas.text(key, right - 6, y - 1, 9.5, colour, True, anchor="right")
                canvas.rounded((right - wide - 12, y - 18, right, y + 1), 4, style.TRACK)
                right -= wide + 16
            y -= _ROW
        return y
