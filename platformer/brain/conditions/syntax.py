"""The text of an expression into a tree."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, NamedTuple

from platformer.brain.conditions.registry import FUNCTIONS, LARGEST
from platformer.wording import quoted

LONGEST: Final = 1000  # characters
DEEPEST: Final = 20  # brackets and `not`s, one within another
KEYWORDS: Final = ("and", "or", "not", "true", "false")

_TOKEN: Final = re.compile(
    r"""(?P<number> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]{1,2})? (?:\s*%)? )
      | (?P<word> [^\W\d]\w* (?:[-#.]\w+)* )
      | (?P<quote> '[^']*' | "[^"]*" )
      | (?P<sign> <= | >= | == | != | <(?!>) | > | [≤≥≠] )
      | (?P<mark> [-+*/(),] )
      | (?P<other> && | \|\| | => | =< | <> | \S )""",
    re.VERBOSE,
)
_KEYED: Final = re.compile(r"[^()]*\w\s*=(?!=)")
_SIGNS: Final = {"≤": "<=", "≥": ">=", "≠": "!="}
_LOOK_ALIKES: Final = {"\u2212": "-", "\u2013": "-", "\u00d7": "*", "\u00f7": "/"}
_CURES: Final = {
    **dict.fromkeys(("&&", "&"), "write 'and'"),
    **dict.fromkeys(("||", "|"), "write 'or'"),
    "%": "for a remainder, write mod(a, b)",
    "^": "there are no powers: multiply",
    "!": "write 'not'",
    "=": "write '=='",
    "=>": "write '>='",
    "=<": "write '<='",
    "<>": "write '!='",
    ",": "decimals take a point, and conditions are joined by 'and' or 'or'",
}


class BadCondition(ValueError):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset  # characters into the text


@dataclass(frozen=True)
class Part:
    """Any part of an expression."""

    start: int  # offsets into the text
    end: int


@dataclass(frozen=True)
class Number(Part):
    value: float
    is_share: bool  # written with %


@dataclass(frozen=True)
class Truth(Part):
    value: bool


@dataclass(frozen=True)
class Name(Part):
    name: str
    arguments: tuple[str, ...] | None  # as typed; None without brackets


@dataclass(frozen=True)
class Quote(Part):
    text: str


@dataclass(frozen=True)
class Call(Part):
    """One of the `FUNCTIONS`. Unlike a name's, its arguments are expressions."""

    name: str
    arguments: tuple[Part, ...]


@dataclass(frozen=True)
class Arithmetic(Part):
    """Worked from left to right. `-x` is `0 - x`."""

    first: Part
    rest: tuple[tuple[str, Part], ...]  # each with the sign before it


@dataclass(frozen=True)
class Comparison(Part):
    left: Part
    sign: str
    right: Part


@dataclass(frozen=True)
class Not(Part):
    inner: Part


@dataclass(frozen=True)
class Joined(Part):
    word: str  # and, or
    parts: tuple[Part, ...]
    is_chain: bool = False  # they are comparisons that were typed as one, such as `1 < x < 5`


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@lru_cache(maxsize=1024)
def parse(text: str) -> Part:
    """Raises BadCondition."""
    if len(text) > LONGEST:
        raise BadCondition(f"it is too long: the limit is {LONGEST:,} characters", LONGEST)
    return _Parser(text).whole()


def parts_of(part: Part) -> Iterator[Part]:
    """A part and all within it."""
    yield part
    inner: tuple[Part, ...] = ()
    if isinstance(part, Comparison):
        inner = part.left, part.right
    elif isinstance(part, Not):
        inner = (part.inner,)
    elif isinstance(part, Joined):
        inner = part.parts
    elif isinstance(part, Call):
        inner = part.arguments
    elif isinstance(part, Arithmetic):
        inner = part.first, *(it for _, it in part.rest)
    for each in inner:
        yield from parts_of(each)


def names_in(part: Part) -> list[Name]:
    return [it for it in parts_of(part) if isinstance(it, Name)]


def _plain(character: str) -> str:
    """What an input method or a word processor meant. Offsets must not move."""
    usual = unicodedata.normalize("NFKC", character)
    return _LOOK_ALIKES.get(character) or (usual if len(usual) == 1 else character)


class _Parser:
    """Recursive descent. From the loosest: or, and, not, comparisons, + and -, * and /."""

    def __init__(self, text: str) -> None:
        self._text = text if text.isascii() else "".join(map(_plain, text))
        self._end_of_last = 0
        self._depth = 0
        self._next = self._read(0)

    def _read(self, offset: int) -> _Token:
        found = _TOKEN.search(self._text, offset)
        if found is None:
            return _Token("end", "", len(self._text), len(self._text))
        kind, text = found.lastgroup or "", found[0]
        if text.lower() in KEYWORDS:
            kind = text = text.lower()
        return _Token(text if kind == "mark" else kind, text, found.start(), found.end())

    def _take(self) -> _Token:
        token = self._next
        self._end_of_last, self._next = token.end, self._read(token.end)
        return token

    def _unexpected(self, wanted: str) -> BadCondition:
        token = self._next
        if token.kind == "end":
            return BadCondition(f"it ends where {wanted} should come", token.start)
        cure = _CURES.get(token.text) or f"{wanted} should come here"
        return BadCondition(f"{quoted(token.text)} is out of place: {cure}", token.start)

    def whole(self) -> Part:
        part = self._joined("or")
        if self._next.kind == ")":
            raise BadCondition("this ) closes no bracket", self._next.start)
        if self._next.kind != "end":
            raise self._unexpected("'and', 'or' or a comparison")
        return part

    def _joined(self, word: str) -> Part:
        start, parts = self._next.start, []
        while True:
            parts.append(self._joined("and") if word == "or" else self._negation())
            if self._next.kind != word:
                break
            self._take()
        return parts[0] if len(parts) == 1 else Joined(start, self._end_of_last, word, tuple(parts))

    def _negation(self) -> Part:
        if self._next.kind != "not":
            return self._comparison()
        start = self._descend().start
        inner = self._negation()
        self._depth -= 1
        return Not(start, self._end_of_last, inner)

    def _descend(self) -> _Token:
        self._depth += 1
        if self._depth > DEEPEST:
            raise BadCondition(f"it is nested too deeply: the limit is {DEEPEST}", self._next.start)
        return self._take()

    def _comparison(self) -> Part:
        """`1 < distance < 5` is two, joined by `and`."""
        start, links = self._next.start, []
        left = self._arithmetic("+-")
        while self._next.kind == "sign":
            sign, after = self._take().text, self._next.start
            right = self._arithmetic("+-")
            links.append(Comparison(start, self._end_of_last, left, _SIGNS.get(sign, sign), right))
            start, left = after, right
        if len(links) > 1:
            return Joined(links[0].start, links[-1].end, "and", tuple(links), is_chain=True)
        return links[0] if links else left

    def _arithmetic(self, signs: str) -> Part:
        start, rest = self._next.start, []
        first = self._arithmetic("*/") if signs == "+-" else self._value()
        while self._next.kind in tuple(signs):
            sign = self._take().kind
            rest.append((sign, self._arithmetic("*/") if signs == "+-" else self._value()))
        return Arithmetic(start, self._end_of_last, first, tuple(rest)) if rest else first

    def _value(self) -> Part:
        kind = self._next.kind
        if kind == "number":
            return self._number()
        if kind == "word":
            return self._name()
        if kind in ("+", "-"):
            return self._signed()
        if kind in ("true", "false"):
            token = self._take()
            return Truth(token.start, token.end, kind == "true")
        if kind == "quote":
            token = self._take()
            return Quote(token.start, token.end, token.text[1:-1])
        if kind != "(":
            raise self._unexpected("a name or a number")
        opening = self._descend()
        inner = self._joined("or")
        self._close(opening, "'and', 'or' or ')'")
        return inner

    def _close(self, opening: _Token, wanted: str) -> None:
        if self._next.kind == "end":
            raise BadCondition("this ( is never closed", opening.start)
        if self._next.kind != ")":
            raise self._unexpected(wanted)
        self._take()
        self._depth -= 1

    def _signed(self) -> Part:
        sign = self._descend()
        inner = self._value()
        self._depth -= 1
        if isinstance(inner, Number):
            value = -inner.value if sign.kind == "-" else inner.value
            return Number(sign.start, self._end_of_last, value, inner.is_share)
        zero = Number(sign.start, sign.start, 0.0, False)
        return Arithmetic(sign.start, self._end_of_last, zero, ((sign.kind, inner),))

    def _number(self) -> Number:
        token, after = self._take(), self._next
        if after.kind == "word" and after.start == token.end:
            raise BadCondition(
                f"a number takes no unit: leave out {quoted(after.text)}", after.start
            )
        value = float(token.text.rstrip("%"))
        if abs(value) > LARGEST:
            raise BadCondition("this number is too large", token.start)
        return Number(token.start, token.end, value, token.text.endswith("%"))

    def _name(self) -> Part:
        token, opening = self._take(), self._next
        if opening.kind != "(":
            return Name(token.start, token.end, token.text, None)
        is_keyed = _KEYED.match(self._text, opening.end)  # so a plug-in has taken the name
        if token.text.lower() in FUNCTIONS and not is_keyed:
            return self._call(token)
        closing = self._text.find(")", opening.end)
        if closing < 0:
            raise BadCondition("this ( is never closed", opening.start)
        inside = self._text[opening.end : closing]
        arguments = tuple(it.strip().strip("'\"") for it in inside.split(",") if it.strip())
        self._end_of_last, self._next = closing + 1, self._read(closing + 1)
        return Name(token.start, closing + 1, token.text, arguments)

    def _call(self, name: _Token) -> Call:
        opening = self._descend()
        arguments = [] if self._next.kind == ")" else [self._joined("or")]
        while self._next.kind == ",":
            self._take()
            arguments.append(self._joined("or"))
        self._close(opening, "',' or ')'")
        return Call(name.start, self._end_of_last, name.text.lower(), tuple(arguments))
