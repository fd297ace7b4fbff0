"""The buttons that the keyboard, scripts, recordings and brains all press."""

import re
from functools import cache
from typing import Final, NamedTuple

from platformer.wording import quoted

Buttons = int  # a set of bits; an IntFlag would cost more than the controller that reads it


class Button(NamedTuple):
    bit: int
    letter: str  # in input scripts and traces
    name: str


BUTTONS: Final[list[Button]] = []  # every one, in the order of their bits


def _declare(letter: str, name: str) -> int:
    BUTTONS.append(Button(1 << len(BUTTONS), letter, name))
    return BUTTONS[-1].bit


# Recordings store the bits, so a new button goes at the end.
NONE: Final = 0
LEFT: Final = _declare("L", "Left")
RIGHT: Final = _declare("R", "Right")
JUMP: Final = _declare("J", "Jump")
ATTACK: Final = _declare("A", "Attack")
DOWN: Final = _declare("D", "Down")
WALK: Final = _declare("W", "Walk")
UP: Final = _declare("U", "Up")
DASH: Final = _declare("X", "Dash")
ATTACKS: Final[tuple[int, ...]] = (ATTACK, *[_declare(n, f"Attack {n}") for n in "2345678"])

ANY_ATTACK: Final = sum(ATTACKS)
ALL_BUTTONS: Final = sum(button.bit for button in BUTTONS)
SIDEWAYS: Final = LEFT | RIGHT
DIRECTIONS: Final[tuple[int, ...]] = (0, -1, 1, 0)  # by `buttons & SIDEWAYS`
BY_LETTER: Final = {button.letter: button.bit for button in BUTTONS}


@cache
def spell(buttons: Buttons) -> str:
    """The letters of the held buttons, such as "RJ"."""
    return "".join(button.letter for button in BUTTONS if buttons & button.bit)


def from_letters(letters: str) -> Buttons:
    """The reverse of `spell`. Raises KeyError for a letter that is no button."""
    return sum(BY_LETTER[letter] for letter in set(letters))


class BadLetter(ValueError):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset  # into what was typed


def letters_in(typed: str, others: dict[str, str]) -> str:
    """The letters that someone typed, in capitals. `others` has more that will do, by name."""
    if typed in ("-", "\u2013", "\u2014"):  # a word processor turns the hyphen into a dash
        return ""
    letter_of = {it.name.lower(): it.letter for it in BUTTONS} | others
    known = [*others.values(), *BY_LETTER]
    for offset, letter in enumerate(typed):
        if letter.upper() not in known and not letter.isspace():
            cure = "or - alone for none"
            if name := re.search("|".join(letter_of), typed, re.IGNORECASE | re.ASCII):
                cure = f"write {letter_of[name[0].lower()]} for {name[0]}"
            cause = f"{quoted(letter)} is not a button: use {' '.join(known)}, {cure}"
            raise BadLetter(cause, offset)
    return "".join(typed.upper().split())


def towards(offset: float) -> Buttons:
    """Left for a negative offset, Right for a positive one."""
    return RIGHT if offset > 0 else LEFT if offset < 0 else NONE
