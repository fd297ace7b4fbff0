"""From a code and its values to plain words."""

from string import Formatter
from typing import Any, Final

Reason = tuple[Any, ...]  # a code, then numbers and texts

# A text's named fields come last in a reason, which leaves them out while they have these values.
_USUAL: Final = {"who": "the player", "name": "player", "attack": "attack"}
_TEXTS: Final[dict[str, tuple[str, int, list[str]]]] = {}


def declare(code: str, text: str) -> str:
    assert code not in _TEXTS, f"two reasons are called {code}"
    fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
    _TEXTS[code] = text, fields.count(""), [field for field in fields if field in _USUAL]
    return code


def describe(reason: Reason) -> str:
    """A reason in plain words."""
    code, *values = reason
    try:
        text, unnamed, names = _TEXTS[code]
        given = {name: it for name, it in zip(names, values[unnamed:], strict=False) if it}
        return text.format(*values, **_USUAL | given)
    except (KeyError, IndexError, ValueError, TypeError):  # recorded by a later release
        return " ".join(str(part) for part in reason)
