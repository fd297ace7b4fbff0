"""Why a condition holds or does not, in a designer's words.

An explanation reads only the parts that the test itself has just read, so it changes nothing.
"""

from typing import Any, Final

from platformer.brain.conditions.compiler import Compiler, is_share
from platformer.brain.conditions.syntax import (
    Arithmetic,
    Call,
    Comparison,
    Joined,
    Name,
    Not,
    Number,
    Part,
    Quote,
    Truth,
    parts_of,
)
from platformer.brain.view import View

_OF_A_TARGET: Final = ("distance", "dx", "dy", "target")


def spelt(value: Any, places: int = 2) -> str:
    if value is None:
        return "unknown"
    if isinstance(value, bool | str):
        return str(value).lower() if isinstance(value, bool) else value
    return f"{round(value, places) + 0:.12g}"


class Wording:
    def __init__(self, compiled: Compiler, view: View) -> None:
        self._readers, self._kinds, self._text_of = (
            compiled.readers,
            compiled.kinds,
            compiled.text_of,
        )
        self._view = view

    def _holds(self, part: Part) -> bool:
        return bool(self._readers[part](self._view))

    def _progress(self, is_done: bool) -> str:
        doing = self._view.visit.doing
        return "never" if doing is None else doing.progress(is_done)

    def _deciders(self, part: Joined) -> tuple[Part, ...]:
        """The one part that settled it, or else all of them."""
        settles = part.word == "or"
        found = next((it for it in part.parts if self._holds(it) == settles), None)
        return (found,) if found else part.parts

    def cause(self, part: Part) -> str:
        """Of one that holds: "it sees an opponent and time > paw_time (0.62 > 0.6)"."""
        if isinstance(part, Comparison):
            left, right = self._sides(part)
            is_word = isinstance(self._readers[part.left](self._view), str) and part.sign == "=="
            return self._text_of(part) + ("" if is_word else f" ({left} {part.sign} {right})")
        if _is_chain(part) or (isinstance(part, Not) and _compares(part.inner)):
            return f"{self._text_of(part)} ({self._subject(part)} is {self._value(part)})"
        if isinstance(part, Joined):
            return " and ".join(filter(None, map(self.cause, self._deciders(part))))
        if isinstance(part, Not):
            return self.failure(part.inner)
        if isinstance(part, Truth):
            return "nothing keeps it"
        kind = self._kinds.get(part)
        if kind is not None and kind.name == "done":
            return self._progress(True)
        return self._phrase(part) if kind is None or kind.words is not None else ""

    def failure(self, part: Part) -> str:
        """Of one that does not hold: "distance < 3, it is 5.2", or "it sees nobody"."""
        if _compares(part):
            return self._shortfall(part)
        if isinstance(part, Joined):
            return "; ".join(map(self.failure, self._deciders(part)))
        if isinstance(part, Not):
            inner = part.inner
            return f"not {self._shortfall(inner)}" if _compares(inner) else self.cause(inner)
        if _is_chance(part):
            return f"{self._text_of(part)}, but the draw went against it"
        kind = self._kinds.get(part)
        if kind is not None and kind.otherwise:
            return kind.otherwise if isinstance(kind.otherwise, str) else kind.otherwise(self._view)
        return f"{self._text_of(part)} is {spelt(self._readers[part](self._view))}"

    def wanting(self, part: Part) -> str:
        """What it waits for: "when it sees an opponent", or "in 1.2 s"."""
        if isinstance(part, Joined) and not _is_chain(part):
            return ", or ".join(map(self.wanting, self._deciders(part)))
        if _is_chance(part):
            return f"not this time: {self.failure(part)}"
        if (left := self._seconds_left(part)) is not None:
            return f"in {left:.1f} s"
        if isinstance(part, Not) and not _compares(part.inner):
            kind = self._kinds.get(part.inner)
            if kind is not None and isinstance(kind.otherwise, str) and kind.otherwise:
                return f"when {kind.otherwise}"
            return f"when {self._text_of(part)}, but {self.cause(part.inner)}"
        kind = self._kinds.get(part)
        if kind is not None and kind.name == "done":
            return self._progress(False)
        if kind is not None and kind.words:
            why = "" if isinstance(kind.otherwise, str) else f", but {kind.otherwise(self._view)}"
            return f"when {self._phrase(part)}{why}"
        if isinstance(part, Name):
            return f"when {self._text_of(part)} (it is {spelt(self._readers[part](self._view))})"
        if _compares(part) or (isinstance(part, Not) and _compares(part.inner)):
            return f"when {self._text_of(part)} ({self._present(part)})"
        return "never" if isinstance(part, Truth) else f"when {self.failure(part)}"

    def _present(self, part: Part) -> str:
        """What a comparison finds: "it is 6", or "it is 6, and reach is 2"."""
        comparison, side = _asked_about(part)
        sides, bound = self._sides(comparison), (comparison.right, comparison.left)[side]
        if self._readers[(comparison.left, comparison.right)[side]](self._view) is None:
            needs_target = self._subject(part).partition(".")[0] in _OF_A_TARGET
            return "it has no target" if needs_target else "there is no such one now"
        is_plain = isinstance(bound, Number) or sides[1 - side] == self._text_of(bound).strip("'\"")
        beside = "" if is_plain else f", and {self._text_of(bound)} is {sides[1 - side]}"
        return f"it is {sides[side]}{beside}"

    def lost_draws(self, part: Part) -> list[str]:
        """Each `chance` that kept it from holding."""
        if isinstance(part, Joined):
            return [it for each in self._deciders(part) for it in self.lost_draws(each)]
        return [self._text_of(part)] if _is_chance(part) else []

    def _phrase(self, part: Part) -> str:
        """A name or a draw that holds."""
        kind = self._kinds.get(part)
        if kind is not None and kind.words and isinstance(part, Name):
            return kind.words.format(*part.arguments or ["its attack"])
        if _is_chance(part):
            return f"{self._text_of(part)} came up"
        return f"{self._text_of(part)} is {spelt(self._readers[part](self._view))}"

    def _seconds_left(self, part: Part) -> float | None:
        """Until `time > 2` holds."""
        if not (isinstance(part, Comparison) and part.sign in (">", ">=")):
            return None
        kind, read = self._kinds.get(part.left), self._readers
        limit = read[part.right](self._view)
        if kind is None or kind.name != "time" or limit is None:
            return None
        return max(float(limit - read[part.left](self._view)), 0.0)

    def _shortfall(self, part: Part) -> str:
        """A comparison, with the value of what it asks about."""
        text = self._text_of(part)
        if not isinstance(part, Comparison):
            return f"{text}, it is {self._value(part)}"
        left, right = self._sides(part)
        if isinstance(part.left, Number):
            return f"{text}, it is {right}"
        is_plain = isinstance(part.right, Number | Truth | Quote) or right == self._text_of(
            part.right
        )
        return f"{text}{'' if is_plain else f' ({right})'}, it is {left}"

    def _subject(self, part: Part) -> str:
        comparison, side = _asked_about(part)
        return self._text_of((comparison.left, comparison.right)[side])

    def _value(self, part: Part) -> str:
        comparison, side = _asked_about(part)
        return self._sides(comparison)[side]

    def _sides(self, part: Comparison) -> tuple[str, str]:
        left, right = self._readers[part.left](self._view), self._readers[part.right](self._view)
        share = next((it for it in (part.left, part.right) if is_share(it)), None)
        if isinstance(share, Number) and (whole := self._readers[share](self._view)):
            left, right = (share.value * it / whole for it in (left, right))
            return f"{spelt(left, 1)}%", f"{spelt(right, 1)}%"
        places = 2 if left == right or spelt(left) != spelt(right) else 6
        return spelt(left, places), spelt(right, places)


def _is_chance(part: Part) -> bool:
    return isinstance(part, Call) and part.name == "chance"


def _is_chain(part: Part) -> bool:
    """As in `-2 < dx < 2`."""
    if not isinstance(part, Joined):
        return False
    first, second = part.parts[:2]
    return (
        isinstance(first, Comparison)
        and isinstance(second, Comparison)
        and first.right is second.left
    )


def _compares(part: Part) -> bool:
    return isinstance(part, Comparison) or _is_chain(part)


def _asked_about(part: Part) -> tuple[Comparison, int]:
    """The first comparison within a part, and its side that is not a mere bound: 0 is the left."""
    first = next(it for it in parts_of(part) if isinstance(it, Comparison))
    is_middle = any(_is_chain(it) for it in parts_of(part))
    return first, int(is_middle or not isinstance(first.left, Name | Arithmetic | Call))
