"""The pages of options, and of every key as the bindings now stand."""

from typing import Final, NamedTuple

from platformer.look.bindings import DESCRIPTIONS, SECTION_OF, is_gamepad
from platformer.ui.app.pacing import BUTTON_OF
from platformer.ui.app.pages import Page
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import TITLE_FONT, Canvas
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.ui.profile import FULL_VOLUME, own_bindings_file

_MOUSE: Final = (
    "Click a character to inspect it. With the overlay on, the wheel zooms. "
    "Drag a recording to pan."
)
_EDITOR_MOUSE: Final = (
    "The left button paints, places and drags, and the right one erases. Shift fills a box. "
    "The wheel zooms. The middle button, or Space with the left, drags the view."
)
_WIDTH: Final = 1200  # pixels of the canvas


def common_items(window: GameWindow, attacks: int = 1) -> list[MenuItem]:
    """What both the title and the pause menu offer."""
    return [
        MenuItem("Options", lambda: window.pages.open(_options(window))),
        MenuItem("Controls", lambda: window.pages.open(HelpPage(window, attacks=attacks))),
    ]


def _options(window: GameWindow) -> MenuPage:
    preferences = window.preferences

    def switch(label: str, name: str) -> MenuItem:
        return MenuItem(
            label,
            lambda: window.switch(name),
            detail=lambda: "On" if getattr(preferences, name) else "Off",
            adjust=lambda _: window.switch(name),
        )

    volume = MenuItem(
        "Volume",
        lambda: window.change_volume(1 if preferences.volume < FULL_VOLUME else -FULL_VOLUME),
        detail=lambda: f"◄  {preferences.volume} of {FULL_VOLUME}  ►",
        adjust=window.change_volume,
    )
    items = [
        volume,
        switch("Mute", "muted"),
        switch("Screen shake", "shake"),
        switch("Flashes", "flashes"),
        switch("Full screen", "fullscreen"),
        MenuItem("Back", window.pages.close),
    ]
    return MenuPage(window, "Options", items)


class Sheet(NamedTuple):
    title: str
    columns: tuple[dict[str, list[str]], ...]  # each has groups of actions, by their headings
    note: str = ""
    scale: float = 1.0


def _of(section: str) -> list[str]:
    return [action for action, home in SECTION_OF.items() if home == section]


_OVERLAY: Final = [action for action in SECTION_OF if action.startswith(("overlay", "layer_"))]
_ANYWHERE: Final = [action for action in _of("everywhere") if action not in _OVERLAY]
_ATTACKS: Final = [action for action in BUTTON_OF if action.startswith("attack_")]
_MOVES: Final = [action for action in BUTTON_OF if action not in _ATTACKS]
_TOOLS: Final = [action for action in _of("game") if action not in BUTTON_OF]
_FIRST_TUNING: Final = _TOOLS.index("tuning")


def sheets(attacks: int = 1, tuning: bool = True) -> dict[str, Sheet]:
    """The sheet for each section of the bindings. `attacks` is how many the player has."""
    own, others = _ATTACKS[: attacks - 1], _ATTACKS[attacks - 1 :]
    playing = {"Playing": _MOVES + own}, {"Anywhere": _ANYWHERE, "Menus": _of("menu")}
    tools = (
        {"Tools": _TOOLS[:_FIRST_TUNING], "Tuning": _TOOLS[_FIRST_TUNING:] if tuning else []},
        {"Overlay": _OVERLAY, "More attacks": others},
        {"Recordings": _of("viewer")},
    )
    editor = {"Editor": _of("editor")}, {"Anywhere": _ANYWHERE}
    return {
        "game": Sheet("Controls", playing, scale=1.4),
        "viewer": Sheet("Tools", tools, _MOUSE),
        "editor": Sheet("Editor", editor, _EDITOR_MOUSE, scale=1.3),
    }


class HelpPage(Page):
    """It opens on the keys of what is on screen. A player has to turn to see the tools."""

    def __init__(self, window: GameWindow, section: str = "game", attacks: int = 1) -> None:
        every = sheets(attacks, window.tuning_keys)
        first = every.get(section, every["game"])
        self._window, self._canvas = window, Canvas()
        self.sheets = [first, every["viewer" if first is every["game"] else "game"]]

    def on_action(self, action: str) -> None:
        if action in ("move_left", "move_right"):
            self.sheets.reverse()
        elif action in ("back", "cancel", "choose", "help"):
            self._window.pages.close()

    def on_pointer(self, x: float, y: float, clicked: bool) -> None:
        if clicked:
            self._window.pages.close()

    def draw(self) -> None:
        canvas, (sheet, other) = self._canvas, self.sheets
        width, height = canvas.fit()
        left, top = (width - _WIDTH) / 2 + 16, height / 2 + 340
        canvas.rect((0, 0, width, height), style.faded(style.INK, 0.95))
        canvas.text(sheet.title, left, top, 26, font=TITLE_FONT)
        hint = self._window.bindings.fill(f"{{move_right}} {other.title}      {{back}} Back")
        canvas.text(hint, left + _WIDTH - 40, top - 12, 13, style.MUTED, anchor="right")
        step = _WIDTH / len(sheet.columns)
        for number, groups in enumerate(sheet.columns):
            x, y = left + number * step, top - 56 * sheet.scale
            for title, actions in groups.items():
                if actions:
                    canvas.text(title, x, y, 13 * sheet.scale, style.ACCENT, bold=True)
                    y -= 28 * sheet.scale
                    for action in actions:
                        self._add_row(action, x, x + step - 40, y, sheet.scale)
                        y -= 21 * sheet.scale
                    y -= 12 * sheet.scale
        notes = f"{sheet.note}\nTo change keys, list them in {own_bindings_file()}"
        canvas.text(notes, left, top - 648, 11, style.MUTED, wrap=_WIDTH - 40)
        canvas.draw()

    def _add_row(self, action: str, left: float, right: float, y: float, scale: float) -> None:
        canvas, bottom = self._canvas, y - 18 * scale
        canvas.text(DESCRIPTIONS[action], left, y, 11 * scale)
        for key in reversed(self._window.bindings.keys[action]):
            colour = style.SKY if is_gamepad(key) else style.TEXT
            cap = canvas.label(key, right, bottom, 9.5 * scale, colour, style.TRACK, anchor="right")
            right = cap[0] - 4
