"""A condition or a number, compiled from its text into functions of a view."""

from typing import Any, Final, get_args

from platformer.brain.conditions.lookup import Lookup
from platformer.brain.conditions.registry import (
    CONDITIONS,
    FUNCTIONS,
    LARGEST,
    OPERATIONS,
    Reader,
    constant,
)
from platformer.brain.conditions.syntax import (
    Arithmetic,
    BadCondition,
    Call,
    Comparison,
    Joined,
    Name,
    Not,
    Number,
    Part,
    Quote,
    Truth,
    parse,
)
from platformer.brain.conditions.terms import (
    ChainTerm,
    ChanceTerm,
    ComparisonTerm,
    DoneTerm,
    JoinedTerm,
    NotTerm,
    Term,
    TruthTerm,
)
from platformer.brain.conditions.who import ROLES, SIDES, those_within
from platformer.brain.scope import Findings, Scope
from platformer.brain.view import View
from platformer.character.settings import AttackSettings
from platformer.state import Fixed
from platformer.units import clamp
from platformer.wording import no_such, quoted

_ATTACK_KINDS: Final = get_args(AttackSettings.model_fields["kind"].annotation)


class Expression(Fixed):
    """Raises BadCondition if the text is not one."""

    def __init__(self, text: str, scope: Scope, is_number: bool = False) -> None:
        self.text = " ".join(text.split())
        self._vocabulary, self._is_number = scope.vocabulary, is_number
        tree, compiler = parse(text), _Compiler(text, scope)
        self._root = compiler.number(tree) if is_number else compiler.truth(tree)
        self._names = compiler.names
        self.draws, self.reads_each = tuple(compiler.draws.values()), compiler.lookup.reads_each
        self.runs_action = any(isinstance(it, DoneTerm) for it in self._names)
        # Its value, or None if it has none: with nobody there, or after a division by zero.
        self.value: Reader = self._drawn_afresh if self.draws and scope.afresh else self._root.read
        self.holds = self.value

    def recipe(self) -> tuple[Any, ...]:
        """For one that stands alone. Those of states and rules are saved with them."""
        return self.text, self._vocabulary, self._is_number

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Expression":
        text, vocabulary, is_number = arguments
        return cls(text, Scope(vocabulary, Findings()), is_number)

    def _drawn_afresh(self, view: View) -> Any:
        view.draws = [view.rng.random() for _ in self.draws]
        return self._root.read(view)

    def readings(self, view: View) -> dict[str, Any]:
        """The value of each name in it, but for one like `player` that stands for itself."""
        values = {it.text: it.read(view) for it in self._names}
        return {text: value for text, value in values.items() if value != text}

    # These are explained in `Term`. Call them straight after `holds`.

    def cause(self, view: View) -> str:
        return self._root.cause(view) or self.text

    def failure(self, view: View) -> str:
        return self._root.failure(view)

    def wanting(self, view: View) -> str:
        return self._root.wanting(view)

    def lost_draws(self, view: View) -> list[str]:
        return self._root.lost_draws(view) if self.draws else []


def compiled(text: str, scope: Scope, is_number: bool = False) -> Expression | None:
    """None if it has a mistake, which is then among the scope's findings."""
    try:
        return Expression(text, scope, is_number)
    except BadCondition as error:
        scope.refuse(str(error), error.offset)
        return None


class _Compiler:
    """Makes terms of the parts of one text. Each method raises BadCondition for a mistake."""

    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope = text, scope
        self.lookup = Lookup(scope)
        self.names: list[Term] = []
        self.draws: dict[int, int] = {}  # the number of each draw, by its offset in the text

    def truth(self, part: Part) -> Term:
        term = self._term(part)
        if term.gives == "number":
            example = f"time > {term.text}" if isinstance(part, Number) else f"{term.text} < 3"
            raise _misused(term, f"is a number: compare it, as in {example}")
        if term.gives == "word":
            raise _misused(term, "is a name: compare it, with ==")
        return term

    def number(self, part: Part) -> Term:
        """What is true counts as 1, and what is false as 0."""
        term = self._term(part)
        if term.gives in ("word", "who"):
            cure = f": write {term.text}.x or the like" if term.gives == "who" else ""
            raise _misused(term, f"is no number{cure}")
        if isinstance(part, Number) and part.is_share:
            cause = "only health can be compared with a share in %. Elsewhere, use max_health"
            raise BadCondition(cause, part.start)
        return term

    def _text_of(self, part: Part) -> str:
        return " ".join(self._text[part.start : part.end].split())

    def _term(self, part: Part) -> Term:
        text = self._text_of(part)
        if isinstance(part, Call) and part.name in CONDITIONS:  # a plug-in has taken the name
            part = Name(part.start, part.end, part.name, tuple(map(self._text_of, part.arguments)))
        if isinstance(part, Name):
            self.names.append(self.lookup.term(part, text))
            return self.names[-1]
        if isinstance(part, Number):
            return Term(part, text, constant(part.value), "number")
        if isinstance(part, Truth):
            return TruthTerm(part, text)
        if isinstance(part, Quote):
            return Term(part, text, constant(part.text), "word")
        if isinstance(part, Arithmetic):
            return self._arithmetic(part, text)
        if isinstance(part, Call):
            return self._near(part, text) if part.name == "near" else self._call(part, text)
        if isinstance(part, Comparison):
            return self._comparison(part)
        if isinstance(part, Not):
            return NotTerm(part, text, self.truth(part.inner))
        assert isinstance(part, Joined)
        if part.is_chain:
            links = [self._comparison(it) for it in part.parts if isinstance(it, Comparison)]
            return ChainTerm(part, text, links)
        return JoinedTerm(part, text, part.word, [self.truth(it) for it in part.parts])

    # Numbers

    def _arithmetic(self, part: Arithmetic, text: str) -> Term:
        first = self.number(part.first).read
        rest = [(OPERATIONS[sign], self.number(it).read) for sign, it in part.rest]
        for sign, it in part.rest:
            if sign == "/" and isinstance(it, Number) and not it.value:
                raise BadCondition("this divides by zero", it.start)

        def read(view: View) -> float | None:
            result: float | None = first(view)
            for operate, operand in rest:
                value = operand(view)
                if result is None or value is None:
                    return None
                try:
                    result = clamp(operate(result, value), -LARGEST, LARGEST)
                except ZeroDivisionError:
                    return _divided_by_zero(view, text)
            return result

        return Term(part, text, read, "number")

    def _call(self, part: Call, text: str) -> Term:
        function, is_chance = FUNCTIONS[part.name], part.name == "chance"
        if not function.least <= len(part.arguments) <= function.most:
            wanted = "one value" if function.least == 1 else "two values"
            cause = f"{part.name} takes {wanted} in brackets, as in {function.usage}"
            raise BadCondition(cause, part.start + len(part.name) + 1)
        operands = [self._odds(it) if is_chance else self.number(it).read for it in part.arguments]
        if function.draws:
            operands.insert(0, self._draw(part))

        def read(view: View) -> float | None:
            values = [operand(view) for operand in operands]
            try:
                return None if None in values else function.work(*values)
            except ZeroDivisionError:
                return _divided_by_zero(view, text)

        return ChanceTerm(part, text, read) if is_chance else Term(part, text, read, "number")

    def _near(self, part: Call, text: str) -> Term:
        if len(part.arguments) != 2 or not isinstance(whom := part.arguments[0], Name):
            raise BadCondition("near takes whom and a radius, as in near(allies, 4)", part.start)
        if whom.name not in SIDES:
            self._scope.mention("whom", whom.name, whom.start)
        name, radius = whom.name, self.number(part.arguments[1]).read
        return Term(part, text, lambda it: len(those_within(it, name, radius(it) or 0)), "either")

    def _odds(self, part: Part) -> Reader:
        if not isinstance(part, Number):
            return self.number(part).read
        odds = part.value / 100 if part.is_share else part.value
        if not 0 <= odds <= 1:
            cause = f"the odds are a number from 0 to 1, not {quoted(self._text_of(part))}"
            raise BadCondition(cause, part.start)
        return constant(odds)

    def _draw(self, part: Call) -> Reader:
        """Draws are made beforehand, so that an explanation reads the same ones."""
        afresh = self._scope.afresh
        if part.start not in self.draws:  # the middle of `1 < random(0, 3) < 2` is compiled twice
            numbers = self._scope.findings.draw_numbers
            self.draws[part.start] = len(self.draws) if afresh else next(numbers)
        number = self.draws[part.start]
        if afresh:
            return lambda view: view.draws[number]
        return lambda view: view.visit.draws.get(number, 1.0)

    # Comparisons

    def _comparison(self, part: Comparison) -> ComparisonTerm:
        if self._gives_a_word(part.left):
            left, right = self._words(part, part.left, part.right)
        elif self._gives_a_word(part.right):
            right, left = self._words(part, part.right, part.left)
        else:
            left, right = self._term(part.left), self._term(part.right)
            asks_equal = part.sign in ("==", "!=") and "number" not in (left.gives, right.gives)
            left, right = self._side(left, right, asks_equal), self._side(right, left, asks_equal)
        return ComparisonTerm(part, self._text_of(part), left, part.sign, right)

    def _side(self, term: Term, other: Term, may_be_truth: bool) -> Term:
        """One side of a comparison of numbers. A share in % becomes that much health."""
        if term.gives == "truth" and not may_be_truth:
            raise _misused(term, "is true or false, so it is no number")
        if term.gives == "word":
            raise _misused(term, "is no number")
        share = term.part
        if not (isinstance(share, Number) and share.is_share):
            return term
        (who, _, name), percent = other.text.rpartition("."), share.value
        if name.lower() != "health" or not isinstance(other.part, Name):
            raise BadCondition("only health can be compared with a share in %", share.start)
        read = self.lookup.read_of(
            who or "self", other.part, lambda them: percent * them.settings.health / 100
        )
        return Term(share, term.text, read, "number")

    def _gives_a_word(self, part: Part) -> bool:
        return isinstance(part, Name) and self.lookup.gives_a_word(part.name)

    def _words(self, part: Comparison, subject: Part, word: Part) -> tuple[Term, Term]:
        """The sides of `state == dazed`, `other.team == team` or `other == player`."""
        if part.sign not in ("==", "!=") or not isinstance(word, Name | Quote):
            asked = self._text_of(subject)
            raise BadCondition(f"{quoted(asked)} is no number: write {asked} == NAME", part.start)
        term = self._term(subject)
        text = word.name if isinstance(word, Name) else word.text
        if self._gives_a_word(word) and (term.gives == "who" or text.lower() not in ROLES):
            return term, self._term(word)
        who, _, name = term.text.lower().rpartition(".")
        states = self._scope.vocabulary.states
        if name == "state" and who in ("", "self") and text not in states:
            raise BadCondition(no_such("state", text, states), word.start)
        if name == "blow" and text not in _ATTACK_KINDS:
            raise BadCondition(no_such("kind of attack", text, _ATTACK_KINDS), word.start)
        if term.gives == "who":
            self._scope.mention("who", text, word.start)
        elif name in ("state", "archetype"):
            self._scope.mention("any_state" if name == "state" else "whom", text, word.start)
        return term, Term(word, self._text_of(word), constant(text), "word")


def _misused(term: Term, cause: str) -> BadCondition:
    return BadCondition(f"{quoted(term.text)} {cause}", term.part.start)


def _divided_by_zero(view: View, text: str) -> float | None:
    view.warn(f"{quoted(text)} divided by zero, so it had no value")
    return None
