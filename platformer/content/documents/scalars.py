"""Typed text into numbers, switches and choices. Each raises ValueError with the cure."""

import math
import re
from collections.abc import Iterable
from typing import Final

from platformer.content.documents.tree import setting_name
from platformer.wording import did_you_mean, quoted, sentences

_NUMBER: Final = re.compile(r"[-+]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[-+]?\d+)?")
_NOT_FINITE: Final = re.compile(r"[-+]?\.?(nan|inf|infinity)")
_SWITCHES: Final = {
    "true": True,
    "yes": True,
    "on": True,
    "false": False,
    "no": False,
    "off": False,
}
_FULL_WIDTH: Final = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as an IME types ASCII
_LONGEST_NUMBER: Final = 500


def to_word(text: str) -> str:
    """The text without the spaces and the curly quotes that a word processor leaves round it."""
    return text.translate(_FULL_WIDTH).strip().strip("\u201c\u201d\u2018\u2019")


def to_number(text: str) -> float:
    word = to_word(text).lower().replace("\u2212", "-")
    if len(word) > _LONGEST_NUMBER:
        raise ValueError(f"must be a number of at most {_LONGEST_NUMBER} characters")
    if _NUMBER.fullmatch(word) and math.isfinite(value := float(word)):
        return value
    if _NUMBER.fullmatch(word) or _NOT_FINITE.fullmatch(word):
        raise ValueError(f"must be a finite number, not {quoted(text)}")
    if re.fullmatch(r"[-+]?\d{1,3}(,\d{3})+", word) and not word.startswith("0"):
        whole, decimal = word.replace(",", ""), word.replace(",", ".")
        cure = f"write {whole}" + (f", or {decimal} for a decimal" if word.count(",") == 1 else "")
        raise ValueError(f"has a comma in {quoted(text)}: {cure}")
    if re.fullmatch(r"[-+]?\d{0,20}, ?\d{1,20}", word):
        cure = word.replace(" ", "").replace(",", ".")
        raise ValueError(f"has a decimal comma in {quoted(text)}: use a point, as in {cure}")
    if clock := re.fullmatch(r"(\d{1,6}):(\d{1,2})", word):
        total = int(clock[1]) * 60 + int(clock[2])
        raise ValueError(f"must be a plain number, not {quoted(text)}: in seconds, write {total}")
    if (start := _NUMBER.match(word)) and re.fullmatch(r" ?[a-z%°][a-z/²]*", word[start.end() :]):
        raise ValueError(f"must be a number with no unit after it, not {quoted(text)}")
    raise ValueError(f"must be a number, not {quoted(text)}")


def to_whole_number(text: str) -> int:
    value = to_number(text)
    if not value.is_integer():
        raise ValueError(f"must be a whole number, not {quoted(text)}")
    return int(value)


def to_switch(text: str) -> bool:
    try:
        return _SWITCHES[to_word(text).lower()]
    except KeyError:
        raise ValueError(f"must be true or false, not {quoted(text)}") from None


def to_choice(text: str, choices: Iterable[object]) -> object:
    spelt = {setting_name(str(choice)): choice for choice in choices}
    word = setting_name(to_word(text))
    if word in spelt:
        return spelt[word]
    names = [str(choice) for choice in spelt.values()]
    cause = f"must be one of {', '.join(names)}, not {quoted(text)}"
    raise ValueError(sentences(cause, did_you_mean(word, names)))
