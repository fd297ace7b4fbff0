"""Small helpers for messages: quoting what was typed, suggesting a word, and listing names."""

import difflib
from collections.abc import Iterable
from typing import Final

_LONGEST_QUOTE: Final = 60  # characters


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return "'" + short.replace("\n", " ") + "'"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    matches = difflib.get_close_matches(word[:100].lower(), list(known), 1, likeness)
    return next(iter(matches), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence with the nearest word, or else with the choices."""
    choices = list(known)
    if match := closest(word, choices):
        return f"Did you mean '{match}'?"
    return f"Choose from: {listed(choices, 30)}" if choices else "There is none"


def listed(names: Iterable[str], most: int = 8, separator: str = ", ") -> str:
    """The first few, and a count of any that are left out: "a, b and 4 more"."""
    every = list(names)
    if len(every) <= most:
        return separator.join(every)
    last = "\n" if "\n" in separator else " "
    return f"{separator.join(every[:most])}{last}and {len(every) - most} more"
