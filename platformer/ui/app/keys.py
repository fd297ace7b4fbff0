"""Any keyboard layout, and every gamepad whenever it is plugged in, as named keys."""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from string import digits
from typing import Any, Final

import pyglet
from pyglet.window import key as symbols

from platformer.look.bindings import GAMEPAD, KEYBOARD

_CODE_SHIFT: Final = 32  # bits; pyglet's user_key keeps the system's own code above a symbol
_X11_OFFSET: Final = 8  # from a PC scan code to an X11 key code

_NAMES: Final[dict[int, str]] = {
    getattr(symbols, constant): name
    for name, constants in KEYBOARD.items()
    for constant in constants
    if constant != "PLUS"  # in Germany and Spain, that key is the only one that can be ]
}
_ROWS: Final = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}
_BY_SCAN_CODE: Final = {
    code: name for first, row in _ROWS.items() for code, name in enumerate(row, first)
}
_BY_MAC_CODE: Final = {
    code: name
    for code, name in enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `")
    if name != " "
}

_PUSHED: Final = 0.45  # of a stick's or trigger's travel
_LET_GO: Final = 0.3  # less, so that one that rests near the mark does not chatter


def with_key_code(symbol: int, code: int) -> int:
    """A symbol that also holds its X11 key code."""
    return symbols.user_key(code) | _typed(symbol)


def key_name(symbol: int | None) -> str | None:
    """The name, as in a bindings file, of the key of the event that is being handled."""
    symbol = symbol or 0  # macOS gives None for a letter that is not Latin
    place = _place(symbol)
    return place if place and place in digits else _NAMES.get(_typed(symbol), place)


def _typed(symbol: int) -> int:
    return symbol % (1 << _CODE_SHIFT)


def _place(symbol: int) -> str | None:
    code = symbol >> _CODE_SHIFT
    if sys.platform == "win32":
        if not code and 0 < symbol < 128:  # the symbol of a character is its ASCII code
            code = ctypes.windll.user32.VkKeyScanW(symbol) & 0xFF
        return _BY_SCAN_CODE.get(ctypes.windll.user32.MapVirtualKeyW(code, 0))
    elif sys.platform == "darwin":  # noqa: RET505 - mypy checks one branch, and skips the rest
        from platformer.ui.app.macos import current_key_code

        return _BY_MAC_CODE.get(current_key_code())
    else:
        return _BY_SCAN_CODE.get(code - _X11_OFFSET)


class Gamepads:
    """The `on_` methods are pyglet's events."""

    def __init__(self, press: Callable[[str], None], release: Callable[[str], None]) -> None:
        self._press, self._release = press, release
        self._down: set[tuple[object, str, str]] = set()  # gamepad, part and button
        self._manager: object = None

    def listen(self) -> None:
        with suppress(Exception):  # no input devices, or none that may be read: each system differs
            self._manager = manager = pyglet.input.ControllerManager()
            manager.push_handlers(self)
            for gamepad in manager.get_controllers():
                self.on_connect(gamepad)

    def on_connect(self, gamepad: Any) -> None:
        with suppress(OSError, pyglet.input.DeviceException):
            gamepad.open()
            gamepad.push_handlers(self)

    def on_disconnect(self, gamepad: object) -> None:
        for owner, part, button in list(self._down):
            if owner is gamepad:
                self._set(gamepad, part, button, 0)

    def on_button_press(self, gamepad: object, button: str) -> None:
        self._set(gamepad, "button", button, 1)

    def on_button_release(self, gamepad: object, button: str) -> None:
        self._set(gamepad, "button", button, 0)

    def on_trigger_motion(self, gamepad: object, trigger: str, value: float) -> None:
        self._set(gamepad, "trigger", trigger, value)

    def on_dpad_motion(self, gamepad: object, vector: tuple[float, float]) -> None:
        self._steer(gamepad, "dpad", *vector)

    def on_stick_motion(self, gamepad: object, stick: str, vector: tuple[float, float]) -> None:
        if stick == "leftstick":
            x, y = vector
            self._steer(gamepad, stick, x, y * 0.6)  # so that running does not drop through floors

    def _steer(self, gamepad: object, part: str, x: float, y: float) -> None:
        for button, amount in (("left", -x), ("right", x), ("down", -y), ("up", y)):
            self._set(gamepad, part, button, amount)

    def _set(self, gamepad: object, part: str, button: str, amount: float) -> None:
        if button not in GAMEPAD:
            return
        was_down = self._is_down(button)
        if amount >= _PUSHED:
            self._down.add((gamepad, part, button))
        elif amount < _LET_GO:
            self._down.discard((gamepad, part, button))
        if self._is_down(button) != was_down:
            (self._release if was_down else self._press)(GAMEPAD[button])

    def _is_down(self, button: str) -> bool:
        return any(held == button for _, _, held in self._down)
