"""From a code and its values to plain words."""

from typing import Final

Reason = tuple[str, *tuple[float | str, ...]]

_TEXTS: Final[dict[str, str]] = {}


def declare(code: str, text: str) -> str:
    _TEXTS[code] = text
    return code


def describe(reason: Reason) -> str:
    """A reason in plain words."""
    code, *numbers = reason
    try:
        return _TEXTS[code].format(*numbers)
    except (KeyError, IndexError, ValueError, TypeError):  # recorded by a later release
        return " ".join(str(part) for part in reason)
