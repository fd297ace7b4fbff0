"""From a code and its values to plain words."""

from string import Formatter
from typing import Any, Final

Reason = tuple[Any, ...]  # a code, then numbers and texts

# A text's named fields come last in a reason: an id for `who` and `name`, and a key for `attack`.
_TEXTS: Final[dict[str, tuple[str, int, list[str]]]] = {}


def declare(code: str, text: str) -> str:
    assert code not in _TEXTS, f"two reasons are called {code}"
    fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
    _TEXTS[code] = text, fields.count(""), [field for field in fields if field.isidentifier()]
    return code


def fields_of(code: str) -> tuple[int, list[str]]:
    """How many plain values a reason has, and the names of those that follow them."""
    return _TEXTS[code][1:] if code in _TEXTS else (0, [])


def describe(reason: Reason) -> str:
    """A reason in plain words."""
    code, *values = reason
    try:
        text, unnamed, names = _TEXTS[code]
        named = dict(zip(names, values[unnamed:], strict=False))
        if named.get("who") == "player":
            named["who"] = "the player"
        return text.format(*values, **named)
    except (KeyError, IndexError, ValueError, TypeError):  # recorded by a later release
        return " ".join(str(part) for part in reason)
