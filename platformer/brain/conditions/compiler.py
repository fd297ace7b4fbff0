"""An expression's tree into functions of a view."""

from collections.abc import Collection
from typing import Any, Final, get_args

from platformer.brain.conditions import names, tactics  # noqa: F401 - they fill the registry
from platformer.brain.conditions.arithmetic import COMPARISONS, FUNCTIONS, LARGEST, OPERATIONS
from platformer.brain.conditions.registry import CONDITIONS, ConditionKind, Reader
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
)
from platformer.brain.conditions.who import ROLES, SIDES, Finder, finder, those_within
from platformer.brain.knowledge.events import DETAILS
from platformer.brain.scope import Scope
from platformer.brain.view import View
from platformer.character.attack_settings import AttackSettings
from platformer.units import clamp
from platformer.wording import closest, no_such, quoted, suggestion

SHARED: Final = ("level", "game")  # the owners of the variables that belong to no character

_ATTACK_KINDS: Final = get_args(AttackSettings.model_fields["kind"].annotation)
_EXAMPLES: Final = {"attack": "slam", "id": "player", "name": "grunt", "item": "key"}

_Compiled = tuple[Reader, str]  # and what that gives: a truth, a number, either, a word or a who


def setting_key(name: str, numbers: Collection[str]) -> str | None:
    """The dotted key of the setting that a name stands for, if it may be one's."""
    if name in numbers:
        return f"numbers.{name}"
    return name.replace("behavior.", "behaviour.") if "." in name else None


class Compiler:
    """Compiles the parts of one text. Each method raises BadCondition for a mistake."""

    def __init__(self, text: str, scope: Scope) -> None:
        self._text, self._scope = text, scope
        self.readers: dict[Part, Reader] = {}
        self.kinds: dict[Part, ConditionKind] = {}  # of the names that it reads of itself
        self.draws: list[int] = []  # the numbers of its draws
        self.reads_each = False

    def text_of(self, part: Part) -> str:
        return " ".join(self._text[part.start : part.end].split())

    def truth(self, part: Part) -> Reader:
        read, gives = self._compile(part)
        text = self.text_of(part)
        if gives == "number":
            example = f"time > {text}" if isinstance(part, Number) else f"{text} < 3"
            raise BadCondition(
                f"{quoted(text)} is a number: compare it, as in {example}", part.start
            )
        if gives == "word":
            raise BadCondition(f"{quoted(text)} is a name: compare it, with ==", part.start)
        return read

    def number(self, part: Part) -> Reader:
        """What is true counts as 1, and what is false as 0."""
        read, gives = self._compile(part)
        if gives in ("word", "who"):
            text = self.text_of(part)
            cure = f": write {text}.x or the like" if gives == "who" else ""
            raise BadCondition(f"{quoted(text)} is no number{cure}", part.start)
        if is_share(part):
            cause = "only health can be compared with a share in %. Elsewhere, use max_health"
            raise BadCondition(cause, part.start)
        return read

    def _compile(self, part: Part) -> _Compiled:
        read: Reader
        gives = "truth"
        if isinstance(part, Name):
            read, gives = self._name(part)
        elif isinstance(part, Number):
            read, gives = _constant(part.value), "number"
        elif isinstance(part, Truth):
            read = _constant(part.value)
        elif isinstance(part, Quote):
            read, gives = _constant(part.text), "word"
        elif isinstance(part, Arithmetic):
            read, gives = self._arithmetic(part), "number"
        elif isinstance(part, Call):
            read, gives = self._call(part)
        elif isinstance(part, Comparison):
            read = self._comparison(part)
        elif isinstance(part, Not):
            read = _negated(self.truth(part.inner))
        else:
            assert isinstance(part, Joined)
            read = _joined(part.word == "or", [self.truth(each) for each in part.parts])
        self.readers[part] = read
        return read, gives

    # Numbers

    def _arithmetic(self, part: Arithmetic) -> Reader:
        first, text = self.number(part.first), self.text_of(part)
        rest = [(OPERATIONS[sign], self.number(it)) for sign, it in part.rest]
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

        return read

    def _call(self, part: Call) -> _Compiled:
        if part.name in CONDITIONS:  # a plug-in has taken the name
            typed = tuple(self.text_of(it) for it in part.arguments)
            return self._name(Name(part.start, part.end, part.name, typed))
        if part.name == "near":
            return self._near(part), "either"
        function, text, inside = FUNCTIONS[part.name], self.text_of(part), len(part.name) + 1
        if not function.least <= len(part.arguments) <= function.most:
            wanted = "one value" if function.least == 1 else "two values"
            cause = f"{part.name} takes {wanted} in brackets, as in {function.usage}"
            raise BadCondition(cause, part.start + inside)
        is_chance = part.name == "chance"
        operands = [self._odds(it) if is_chance else self.number(it) for it in part.arguments]
        if function.draws:
            operands.insert(0, self._draw())

        def read(view: View) -> float | None:
            values = [operand(view) for operand in operands]
            try:
                return None if None in values else function.work(*values)
            except ZeroDivisionError:
                return _divided_by_zero(view, text)

        return read, "truth" if is_chance else "number"

    def _near(self, part: Call) -> Reader:
        if len(part.arguments) != 2 or not isinstance(whom := part.arguments[0], Name):
            raise BadCondition("near takes whom and a radius, as in near(allies, 4)", part.start)
        if whom.name not in SIDES:
            self._scope.mention("whom", whom.name, whom.start)
        name, radius = whom.name, self.number(part.arguments[1])
        return lambda view: len(those_within(view, name, radius(view) or 0))

    def _odds(self, part: Part) -> Reader:
        if not isinstance(part, Number):
            return self.number(part)
        odds = part.value / 100 if part.is_share else part.value
        if not 0 <= odds <= 1:
            cause = f"the odds are a number from 0 to 1, not {quoted(self.text_of(part))}"
            raise BadCondition(cause, part.start)
        return _constant(odds)

    def _draw(self) -> Reader:
        """Draws are made beforehand, so that an explanation reads the same ones."""
        afresh = self._scope.afresh
        number = len(self.draws) if afresh else next(self._scope.findings.draw_numbers)
        self.draws.append(number)
        if afresh:
            return lambda view: view.draws[number]
        return lambda view: view.visit.draws.get(number, 1.0)

    # Comparisons

    def _comparison(self, part: Comparison) -> Reader:
        for one, other in (part.left, part.right), (part.right, part.left):
            if self._gives_a_word(one):
                return self._same_word(part, one, other)
        (left, left_gives), (right, right_gives) = map(self._compile, (part.left, part.right))
        asks_equal = part.sign in ("==", "!=") and "number" not in (left_gives, right_gives)
        sides = (part.left, left_gives, part.right), (part.right, right_gives, part.left)
        for side, gives, other in sides:
            if gives == "truth" and not asks_equal:
                cause = f"{quoted(self.text_of(side))} is true or false, so it is no number"
                raise BadCondition(cause, side.start)
            if gives == "word":
                raise BadCondition(f"{quoted(self.text_of(side))} is no number", side.start)
            if isinstance(side, Number) and side.is_share:
                self.readers[side] = self._share_of_health(side, other)
        left, right = self.readers[part.left], self.readers[part.right]
        return _compared(part.sign, left, right)

    def _share_of_health(self, share: Number, health: Part) -> Reader:
        who, _, name = self.text_of(health).rpartition(".")
        if name.lower() != "health" or not isinstance(health, Name):
            raise BadCondition("only health can be compared with a share in %", share.start)
        return _of(
            self._finder(who or "self", health), lambda it: share.value * it.settings.health / 100
        )

    def _gives_a_word(self, part: Part) -> bool:
        if not isinstance(part, Name) or self._is_own(part.name) or part.name.startswith(_PREFIXES):
            return False
        kind = CONDITIONS.get(part.name.rpartition(".")[2].lower())
        return (
            kind is not None and kind.gives == "word"
        ) or part.name.lower() in ROLES.keys() - CONDITIONS.keys()

    def _same_word(self, part: Comparison, subject: Part, word: Part) -> Reader:
        """`state == dazed`, `other.team == team` or `other == player`."""
        if part.sign not in ("==", "!=") or not isinstance(word, Name | Quote):
            example = f"{self.text_of(subject)} == NAME"
            cause = f"{quoted(self.text_of(subject))} is no number: write {example}"
            raise BadCondition(cause, part.start)
        left, gives = self._compile(subject)
        text = word.name if isinstance(word, Name) else word.text
        is_role = isinstance(word, Name) and text.lower() in ROLES
        if self._gives_a_word(word) and (gives == "who" or not is_role):
            return _compared(part.sign, left, self._compile(word)[0])
        who, _, name = self.text_of(subject).lower().rpartition(".")
        states = self._scope.vocabulary.states
        if name == "state" and who in ("", "self") and text not in states:
            raise BadCondition(no_such("state", text, states), word.start)
        if name == "blow" and text not in _ATTACK_KINDS:
            raise BadCondition(no_such("kind of attack", text, _ATTACK_KINDS), word.start)
        if (
            kind := "who"
            if gives == "who"
            else {"state": "any_state", "archetype": "whom"}.get(name)
        ):
            self._scope.mention(kind, text, word.start)
        self.readers[word] = _constant(text)
        return _compared(part.sign, left, self.readers[word])

    # Names

    def _is_own(self, name: str) -> bool:
        return (
            name in self._scope.vocabulary.numbers or name in self._scope.vocabulary.settings.vars
        )

    def _finder(self, who: str, part: Part) -> Finder:
        self.reads_each |= who.lower() == "each"
        try:
            return finder(who, self._scope, part.start)
        except ValueError as error:
            raise BadCondition(str(error), part.start) from None

    def _name(self, part: Name) -> _Compiled:
        vocabulary, name = self._scope.vocabulary, self._scope.aliases.get(part.name, part.name)
        name = name.removeprefix("self.")
        owner, _, rest = name.partition(".")
        if part.arguments is None and name in vocabulary.settings.vars:
            self._scope.mention("read", name, part.start)
            return (lambda view: view.vars.get(name)), "either"
        if part.arguments is None and name in vocabulary.numbers:
            return _setting(f"numbers.{name}"), "number"
        if rest and owner.lower() in SHARED:
            key = f"{owner.lower()}.{rest}"
            self._scope.mention("read", key, part.start)
            return (lambda view: view.situation.vars.get(key)), "either"
        if rest:
            return (
                self._setting(name, part)
                if self._is_group(owner, rest)
                else self._of_another(owner, rest, part)
            )
        kind = CONDITIONS.get(name) or CONDITIONS.get(name.lower())
        if kind is None and name.lower() in ROLES:
            return _of(self._finder(name, part), lambda it: it.me.id), "who"
        if kind is None:
            self._scope.mention("plugin", name)
            raise BadCondition(f"there is no name {quoted(name)}. {self._cure(name)}", part.start)
        events = DETAILS.get(kind.name) if kind.built_in else None
        if events and self._scope.event not in events:
            cause = f"there is no `{kind.name}` here: only these have one: {', '.join(events)}"
            raise BadCondition(cause, part.start)
        if kind.name == "done" and self._scope.afresh:
            raise BadCondition("only an exit or a phase can ask whether it is done", part.start)
        self.kinds[part] = kind
        return self._registered(kind, part, is_own=True), kind.gives

    def _is_group(self, first: str, rest: str) -> bool:
        """Whether a dotted name is a setting, even a misspelt one, and not a WHO's."""
        values = self._scope.vocabulary.loadout.values()
        if first.lower() in ROLES:  # `target` is a group of settings too
            return f"{first}.{rest}" in values
        groups = {key.partition(".")[0] for key in values} | {"behavior", "numbers"}
        if first in groups:
            return f"{first}.{rest}" in values or rest not in CONDITIONS
        meant = closest(first, groups, likeness=0.7)
        return f"{meant}.{rest}" in values and rest not in CONDITIONS

    def _of_another(self, who: str, name: str, part: Name) -> _Compiled:
        find, start = self._finder(who, part), part.start + len(who) + 1
        if "." in name:
            read, gives = self._setting(name, part)
            return _of(find, read), gives
        kind = CONDITIONS.get(name) or CONDITIONS.get(name.lower())
        if kind is not None and kind.name in {"done", "nth", *DETAILS}:
            raise BadCondition(f"{kind.name} cannot be asked of another character", start)
        if kind is None:
            if "-" in name:
                raise BadCondition(self._cure(part.name), start)
            self._scope.mention("read", f"*.{name}", start)
        usual = self._registered(kind, part, is_own=False) if kind else _constant(None)

        def read_own(them: View) -> Any:
            """Its own variable or number wins over a built-in name."""
            value = them.vars.get(name, them.settings.numbers.get(name))
            return usual(them) if value is None else value

        is_word = kind is not None and kind.gives == "word"
        gives = kind.gives if kind and (kind.reserved or is_word) else "either"
        return _of(find, usual if is_word else read_own), gives

    def _cure(self, name: str) -> str:
        vocabulary = self._scope.vocabulary
        known = [*vocabulary.settings.vars, *vocabulary.numbers, *CONDITIONS, *FUNCTIONS]
        if "-" in name and (name.partition("-")[0] in known or "." in name):
            return f"Subtraction needs its spaces: write {name.replace('-', ' - ')}"
        if name in FUNCTIONS:
            return f"Write {FUNCTIONS[name].usage}"
        if homes := [it for it in vocabulary.loadout.values() if it.endswith(f".{name}")]:
            return f"Did you mean '{homes[0]}'?"
        if own := closest(name, [*vocabulary.settings.vars, *vocabulary.numbers]):
            return f"Did you mean '{own}'?"
        if closest(name, known):
            return f"{suggestion(name, known)} {_declare(name, 'A variable')}"
        if name in vocabulary.states:
            return f"That is a state: write `state == {name}`, or an exit as `{name}: condition`"
        return f"{_declare(name, 'A variable')}. The reference lists the built-in names"

    def _registered(self, kind: ConditionKind, part: Name, *, is_own: bool) -> Reader:
        given, attacks = part.arguments or (), self._scope.vocabulary.attacks
        inside = part.start + len(part.name) + bool(given)
        if not kind.built_in:
            self._scope.mention("plugin", kind.name)
        if not kind.argument and given:
            raise BadCondition(f"{kind.name} takes nothing in brackets", inside)
        if kind.argument == "attack" and not given:
            given = (next(iter(attacks)),)
        if kind.argument in _EXAMPLES and len(given) != 1:
            example = f"{kind.name}({_EXAMPLES[kind.argument]})"
            raise BadCondition(f"{kind.name} takes one value in brackets, as in {example}", inside)
        if kind.argument == "attack" and is_own and given[0] not in attacks:
            raise BadCondition(no_such("attack", given[0], attacks), inside)
        if kind.argument in ("id", "name", "item"):
            self.reads_each |= given[0] == "each"
            mention = {"id": "optional_place", "name": "whom", "item": "item"}[kind.argument]
            self._scope.mention(mention, given[0], inside)
        try:
            return kind.make(given)
        except ValueError as error:
            raise BadCondition(str(error), inside) from None

    def _setting(self, name: str, part: Name) -> _Compiled:
        values, key = self._scope.vocabulary.loadout.values(), setting_key(name, ()) or name
        value = values.get(key)
        if value is None:
            hint = closest(key, values)
            cure = f"Did you mean '{hint}'?" if hint else "The reference lists them"
            if key.partition("-")[0] in values:
                cure = self._cure(name)
            raise BadCondition(f"there is no setting {quoted(name)}. {cure}", part.start)
        if not isinstance(value, int | float):
            raise BadCondition(f"{quoted(name)} is neither a number nor a switch", part.start)
        return _setting(key), "truth" if isinstance(value, bool) else "number"


_PREFIXES: Final = tuple(f"{owner}." for owner in SHARED)


def _declare(name: str, subject: str) -> str:
    return f"{subject} must be declared, as in vars: {{{name[:40]}: 0}}"


def is_share(part: Part) -> bool:
    return isinstance(part, Number) and part.is_share


def _constant(value: Any) -> Reader:
    return lambda _: value


def _setting(key: str) -> Reader:
    return lambda view: view.loadout.values().get(key)


def _negated(inner: Reader) -> Reader:
    return lambda view: not inner(view)


def _of(find: Finder, read: Reader) -> Reader:
    def read_theirs(view: View) -> Any:
        them = find(view)
        return None if them is None else read(them)

    return read_theirs


def _compared(sign: str, left: Reader, right: Reader) -> Reader:
    compare = COMPARISONS[sign]

    def read(view: View) -> bool:
        one, other = left(view), right(view)
        return one is not None and other is not None and compare(one, other)

    return read


def _joined(settles: bool, parts: list[Reader]) -> Reader:
    """`or` is settled by a part that holds, and `and` by one that does not."""

    def read(view: View) -> bool:
        for part in parts:
            if bool(part(view)) == settles:
                return settles
        return not settles

    return read


def _divided_by_zero(view: View, text: str) -> float | None:
    view.warn(f"{quoted(text)} divided by zero, so it had no value")
    return None
