"""The wording that messages share: numbers, lists, quotations, and what a slip may have meant."""

import difflib
from collections.abc import Iterable
from typing import Final

_LONGEST_QUOTE: Final = 60  # characters
_LONGEST_WORD: Final = 100  # characters that are compared, since comparing is quadratic
_MOST_CHOICES: Final = 30


def figure(value: float, places: int | None = None) -> str:
    """A number as a person would type it, rounded to so many decimal places if any are given."""
    if places is not None:
        value = round(value, places) + 0  # adding 0 turns -0.0 into 0.0
    return f"{value:.12g}"


def counted(number: int, noun: str) -> str:
    """Such as "1 level" or "2 levels"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def joined(names: Iterable[str], word: str = "and") -> str:
    """All of them, as in a sentence: "a, b and c"."""
    every = list(names)
    return f"{', '.join(every[:-1])} {word} {every[-1]}" if len(every) > 1 else "".join(every)


def listed(names: Iterable[str], most: int = 8, separator: str = ", ") -> str:
    """The first few, and a count of any that are left out: "a, b and 4 more"."""
    every = list(names)
    if len(every) <= most:
        return separator.join(every)
    last = "\n" if "\n" in separator else " "
    return f"{separator.join(every[:most])}{last}and {len(every) - most} more"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int, mark: str = "...") -> str:
    """Its first `most` characters, and the mark if there were more."""
    return text if len(text) <= most else text[:most] + mark


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    return "'" + shortened(text, _LONGEST_QUOTE).replace("\n", " ") + "'"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that is most like it, if any is. A `likeness` of 1 asks for the same word."""
    matches = difflib.get_close_matches(word[:_LONGEST_WORD].lower(), list(known), 1, likeness)
    return next(iter(matches), None)


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A question that names the closest word. It is empty if none is close."""
    match = closest(word, known, likeness)
    return f"Did you mean '{match}'?" if match else ""


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence with the closest word. If none is close, it is `otherwise`, or the choices."""
    choices = list(known)
    if hint := did_you_mean(word, choices) or otherwise:
        return hint
    return f"Choose from: {listed(choices, _MOST_CHOICES)}" if choices else "There is none"


def no_such(kind: str, name: str, known: Iterable[str], otherwise: str = "") -> str:
    """That nothing of a kind has this name, with a `suggestion`."""
    return f"there is no {kind} called {quoted(name)}. {suggestion(name, known, otherwise)}"


def sentences(*parts: str) -> str:
    """Those that are not empty, with full stops between them."""
    return ". ".join(filter(None, parts))
