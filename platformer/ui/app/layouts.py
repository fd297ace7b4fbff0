"""Names a key on any keyboard layout.

A key goes by what is printed on it, if that is one of our names. Any other key goes by its place,
as on a US keyboard: so does the whole row of digits, which in France types punctuation.
"""

import ctypes
import sys
from string import digits
from typing import Final

from pyglet.window import key as symbols

from platformer.look.bindings import KEYBOARD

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
