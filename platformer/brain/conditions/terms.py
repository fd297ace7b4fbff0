"""The compiled parts of an expression. Each reads its value, and explains it in a designer's words.

An explanation reads only the parts that the test itself has just read, so it changes nothing.
"""

from typing import Any, Final

from platformer.brain.conditions.registry import COMPARISONS, ConditionKind, Gives, Reader, constant
from platformer.brain.conditions.syntax import Arithmetic, Call, Name, Number, Part, Quote, Truth
from platformer.brain.view import View
from platformer.wording import figure

_OF_A_TARGET: Final = ("distance", "dx", "dy", "target")


def spelt(value: Any, places: int = 2) -> str:
    """Any value that an expression can have."""
    if value is None:
        return "unknown"
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else figure(value, places)


class Term:
    def __init__(self, part: Part, text: str, read: Reader, gives: Gives = "truth") -> None:
        self.part, self.text, self.read, self.gives = part, text, read, gives

    def cause(self, view: View) -> str:
        """Why it holds: "it sees an opponent and time > paw_time (0.62 > 0.6)"."""
        return f"{self.text} is {spelt(self.read(view))}"

    def failure(self, view: View) -> str:
        """Why it does not hold: "distance < 3, it is 5.2", or "it sees nobody"."""
        return f"{self.text} is {spelt(self.read(view))}"

    def wanting(self, view: View) -> str:
        """What it waits for: "when it sees an opponent", or "in 1.2 s"."""
        return f"when {self.failure(view)}"

    def lost_draws(self, view: View) -> list[str]:
        """Each `chance` that kept it from holding."""
        return []


class TruthTerm(Term):
    def __init__(self, part: Truth, text: str) -> None:
        super().__init__(part, text, constant(part.value))

    def cause(self, view: View) -> str:
        return "nothing keeps it"

    def wanting(self, view: View) -> str:
        return "never"


class ChanceTerm(Term):
    def cause(self, view: View) -> str:
        return f"{self.text} came up"

    def failure(self, view: View) -> str:
        return f"{self.text}, but the draw went against it"

    def wanting(self, view: View) -> str:
        return f"not this time: {self.failure(view)}"

    def lost_draws(self, view: View) -> list[str]:
        return [self.text]


class NameTerm(Term):
    """A variable, a setting, or anything that is read of another character."""

    def wanting(self, view: View) -> str:
        return f"when {self.text} (it is {spelt(self.read(view))})"


class RegisteredTerm(NameTerm):
    """One of the `CONDITIONS`, read of the character itself. Its kind may have words for it."""

    def __init__(self, part: Name, text: str, read: Reader, kind: ConditionKind) -> None:
        super().__init__(part, text, read, kind.gives)
        self.kind = kind
        self._words = (kind.words or "").format(*part.arguments or ["its attack"])

    def cause(self, view: View) -> str:
        return "" if self.kind.words is None else self._words or super().cause(view)

    def failure(self, view: View) -> str:
        otherwise = self.kind.otherwise
        return otherwise(view) if callable(otherwise) else otherwise or super().failure(view)

    def wanting(self, view: View) -> str:
        if not self._words:
            return super().wanting(view)
        why = f", but {self.failure(view)}" if callable(self.kind.otherwise) else ""
        return f"when {self._words}{why}"


class DoneTerm(RegisteredTerm):
    def cause(self, view: View) -> str:
        doing = view.visit.doing
        return "never" if doing is None else doing.progress(is_done=True)

    def wanting(self, view: View) -> str:
        doing = view.visit.doing
        return "never" if doing is None else doing.progress(is_done=False)


class ComparisonTerm(Term):
    """One side is its subject, which it asks about, and the other is only a bound."""

    def __init__(self, part: Part, text: str, left: Term, sign: str, right: Term) -> None:
        compare, read_left, read_right = COMPARISONS[sign], left.read, right.read

        def read(view: View) -> bool:
            one, other = read_left(view), read_right(view)
            return one is not None and other is not None and compare(one, other)

        super().__init__(part, text, read)
        self.left, self.sign, self.right = left, sign, right
        self.subject = left if isinstance(left.part, Name | Arithmetic | Call) else right

    def cause(self, view: View) -> str:
        if self.sign == "==" and isinstance(self.left.read(view), str):
            return self.text
        left, right = self._sides(view)
        return f"{self.text} ({left} {self.sign} {right})"

    def failure(self, view: View) -> str:
        left, right = self._sides(view)
        if isinstance(self.left.part, Number):
            return f"{self.text}, it is {right}"
        is_plain = isinstance(self.right.part, Number | Truth | Quote) or right == self.right.text
        return f"{self.text}{'' if is_plain else f' ({right})'}, it is {left}"

    def wanting(self, view: View) -> str:
        left = self.left
        is_timer = isinstance(left, RegisteredTerm) and left.kind.name == "time"
        if is_timer and self.sign in (">", ">=") and (limit := self.right.read(view)) is not None:
            return f"in {max(limit - left.read(view), 0.0):.1f} s"
        return f"when {self.text} ({self.finding(view)})"

    def value(self, view: View) -> str:
        """Its subject's."""
        return self._sides(view)[self.subject is self.right]

    def finding(self, view: View) -> str:
        """How things stand: "it is 6", or "it is 6, and reach is 2"."""
        if self.subject.read(view) is None:
            needs_target = self.subject.text.partition(".")[0] in _OF_A_TARGET
            return "it has no target" if needs_target else "there is no such one now"
        left, right = self._sides(view)
        value, bound, limit = (
            (left, self.right, right) if self.subject is self.left else (right, self.left, left)
        )
        is_plain = isinstance(bound.part, Number) or limit == bound.text.strip("'\"")
        return f"it is {value}" if is_plain else f"it is {value}, and {bound.text} is {limit}"

    def _sides(self, view: View) -> tuple[str, str]:
        """Both values, as shares if one was typed so, and with enough places to tell them apart."""
        left, right = self.left.read(view), self.right.read(view)
        for part, health in (self.left.part, left), (self.right.part, right):
            if isinstance(part, Number) and part.is_share and health:
                left, right = part.value * left / health, part.value * right / health
                return f"{spelt(left, 1)}%", f"{spelt(right, 1)}%"
        places = 2 if left == right or spelt(left) != spelt(right) else 6
        return spelt(left, places), spelt(right, places)


class ChainTerm(ComparisonTerm):
    """Such as `-2 < dx < 2`. It is explained by its first link, with the middle as its subject."""

    def __init__(self, part: Part, text: str, links: list[ComparisonTerm]) -> None:
        super().__init__(part, text, links[0].left, links[0].sign, links[0].right)
        self.read, self.subject = _joined(False, [it.read for it in links]), self.right

    def cause(self, view: View) -> str:
        return f"{self.text} ({self.subject.text} is {self.value(view)})"

    def failure(self, view: View) -> str:
        return f"{self.text}, it is {self.value(view)}"

    def wanting(self, view: View) -> str:
        return f"when {self.text} ({self.finding(view)})"


class NotTerm(Term):
    def __init__(self, part: Part, text: str, inner: Term) -> None:
        read = inner.read
        super().__init__(part, text, lambda view: not read(view))
        self._inner = inner

    def cause(self, view: View) -> str:
        inner = self._inner
        if isinstance(inner, ComparisonTerm):
            return f"{self.text} ({inner.subject.text} is {inner.value(view)})"
        return inner.failure(view)

    def failure(self, view: View) -> str:
        inner = self._inner
        if isinstance(inner, ComparisonTerm):
            return f"not {inner.failure(view)}"
        return inner.cause(view)

    def wanting(self, view: View) -> str:
        inner = self._inner
        if isinstance(inner, ComparisonTerm):
            return f"when {self.text} ({inner.finding(view)})"
        otherwise = inner.kind.otherwise if isinstance(inner, RegisteredTerm) else ""
        if otherwise and isinstance(otherwise, str):
            return f"when {otherwise}"
        return f"when {self.text}, but {inner.cause(view)}"


class JoinedTerm(Term):
    def __init__(self, part: Part, text: str, word: str, terms: list[Term]) -> None:
        super().__init__(part, text, _joined(word == "or", [it.read for it in terms]))
        self._settles, self._terms = word == "or", terms

    def _deciders(self, view: View) -> list[Term]:
        """The one term that settled it, or else all of them."""
        found = next((it for it in self._terms if bool(it.read(view)) == self._settles), None)
        return [found] if found else self._terms

    def cause(self, view: View) -> str:
        return " and ".join(filter(None, [it.cause(view) for it in self._deciders(view)]))

    def failure(self, view: View) -> str:
        return "; ".join([it.failure(view) for it in self._deciders(view)])

    def wanting(self, view: View) -> str:
        return ", or ".join([it.wanting(view) for it in self._deciders(view)])

    def lost_draws(self, view: View) -> list[str]:
        return [lost for it in self._deciders(view) for lost in it.lost_draws(view)]


def _joined(settles: bool, parts: list[Reader]) -> Reader:
    """`or` is settled by a part that holds, and `and` by one that does not."""

    def read(view: View) -> bool:
        for part in parts:
            if bool(part(view)) == settles:
                return settles
        return not settles

    return read
