"""The names by which a bindings file calls keys and gamepad buttons."""

from difflib import get_close_matches
from string import ascii_uppercase, digits
from typing import Final

# Each key's name, and the constants in pyglet.window.key that it stands for.
KEYBOARD: Final[dict[str, tuple[str, ...]]] = {
    **{letter: (letter,) for letter in ascii_uppercase},
    **{digit: (f"_{digit}",) for digit in digits},
    **{f"Num {digit}": (f"NUM_{digit}",) for digit in digits},
    **{f"F{number}": (f"F{number}",) for number in range(1, 13)},
    **{name: (name.upper(),) for name in ("Left", "Right", "Up", "Down", "Space", "Tab")},
    **{name: (name.upper(),) for name in ("Backspace", "Insert", "Delete", "Home", "End")},
    **{name: (f"L{name.upper()}", f"R{name.upper()}") for name in ("Shift", "Ctrl", "Alt")},
    "Esc": ("ESCAPE",),
    "Enter": ("ENTER", "NUM_ENTER"),
    "Page Up": ("PAGEUP",),
    "Page Down": ("PAGEDOWN",),
    "-": ("MINUS", "NUM_SUBTRACT"),
    "=": ("EQUAL", "PLUS", "NUM_ADD"),
    ",": ("COMMA",),
    ".": ("PERIOD",),
    "/": ("SLASH",),
    "\\": ("BACKSLASH",),
    ";": ("SEMICOLON",),
    "'": ("APOSTROPHE",),
    "`": ("GRAVE",),
    "[": ("BRACKETLEFT",),
    "]": ("BRACKETRIGHT",),
}

# pyglet's name for each button, and ours. The d-pad and the left stick are both the directions.
GAMEPAD: Final[dict[str, str]] = {
    **{name.lower(): f"Pad {name}" for name in ("A", "B", "X", "Y", "Start", "Back")},
    **{name.lower(): f"Pad {name}" for name in ("Left", "Right", "Up", "Down")},
    "leftshoulder": "Pad LB",
    "rightshoulder": "Pad RB",
    "lefttrigger": "Pad LT",
    "righttrigger": "Pad RT",
}


def _plain(name: str) -> str:
    return name.lower().replace(" ", "").replace("_", "")


_SPELLINGS: Final = {
    **{_plain(constant): name for name, constants in KEYBOARD.items() for constant in constants},
    **{_plain(name): name for name in (*KEYBOARD, *GAMEPAD.values())},
    "return": "Enter",
    "control": "Ctrl",
}


def is_gamepad(key: str) -> bool:
    return key in GAMEPAD.values()


def key_named(typed: str) -> str:
    """A key's proper name, from any case or common spelling of it."""
    if _plain(typed) in _SPELLINGS:
        return _SPELLINGS[_plain(typed)]
    close = get_close_matches(_plain(typed[:40]), _SPELLINGS, n=1)
    hint = f"did you mean {_SPELLINGS[close[0]]}?" if close else "try A, F5, Space or Pad A"
    raise ValueError(f"there is no key called {typed[:40]!r}: {hint}")
