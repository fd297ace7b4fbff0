"""The buttons that the keyboard, scripts, recordings and brains all press."""

from typing import Final

Buttons = int  # a set of bits; an IntFlag would cost more than the controller that reads it

NONE: Final = 0
LEFT: Final = 1
RIGHT: Final = 2
JUMP: Final = 4
ATTACK: Final = 8
DOWN: Final = 16
WALK: Final = 32

LETTERS: Final = {"L": LEFT, "R": RIGHT, "J": JUMP, "A": ATTACK, "D": DOWN, "W": WALK}

_SPELLINGS: Final = tuple(
    "".join(letter for letter, bit in LETTERS.items() if buttons & bit) for buttons in range(64)
)


def spell(buttons: Buttons) -> str:
    """The letters of the held buttons, such as "RJ"."""
    return _SPELLINGS[buttons]


def from_letters(letters: str) -> Buttons:
    """The reverse of `spell`. Raises KeyError for a letter that is no button."""
    return sum(LETTERS[letter] for letter in set(letters))


def towards(offset: float) -> Buttons:
    """Left for a negative offset, Right for a positive one."""
    return RIGHT if offset > 0 else LEFT if offset < 0 else NONE
