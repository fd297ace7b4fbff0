"""A condition's tree into a function of a view, which can also say why it holds or does not."""

import operator
from collections.abc import Callable, Collection, Iterator
from typing import Any, Final, NamedTuple

import platformer.brain.conditions.tactics  # noqa: F401 - fills the registry
from platformer.brain.conditions.names import Chance
from platformer.brain.conditions.syntax import (
    BadCondition,
    Comparison,
    Joined,
    Name,
    Not,
    Number,
    Part,
    Truth,
    parse,
)
from platformer.brain.loadout import Loadout
from platformer.brain.registry import CONDITIONS, ConditionKind, Reader
from platformer.brain.view import View
from platformer.spelling import closest, quoted, suggestion

SIGNS: Final[dict[str, Callable[[Any, Any], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_EXAMPLES: Final = {"attack": "slam", "odds": "0.3", "id": "player"}


class Vocabulary(NamedTuple):
    """The names that one archetype adds, in any of its states and phases."""

    loadout: Loadout  # of its own settings
    numbers: Collection[str]
    attacks: Collection[str]
    states: Collection[str]
    draw_numbers: Iterator[int]


def setting_key(name: str, numbers: Collection[str]) -> str | None:
    """The dotted key of the setting that a name stands for, if it is one's."""
    if name in numbers:
        return f"numbers.{name}"
    return name.replace("behavior.", "behaviour.") if "." in name else None


class Condition:
    """Raises BadCondition if the text is not one."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = " ".join(text.split())
        self.draws: list[int] = []
        self.acts = False  # it names `done`, which runs the action to find out
        self._typed, self._vocabulary = text, vocabulary
        self._readers: dict[Part, Reader] = {}
        self._root = parse(text)
        self.holds: Reader = self._truth(self._root)

    def _text_of(self, part: Part) -> str:
        return " ".join(self._typed[part.start : part.end].split())

    def _truth(self, part: Part) -> Reader:
        read, gives = self._compile(part)
        if gives == "number":
            text = self._text_of(part)
            example = f"{text} < 3" if isinstance(part, Name) else f"time > {text}"
            raise BadCondition(
                f"{quoted(text)} is a number: compare it, as in {example}", part.start
            )
        return read

    def _compile(self, part: Part) -> tuple[Reader, str]:
        """Its reader, and whether that gives a truth, a number or either."""
        read: Reader
        gives = "truth"
        if isinstance(part, Name):
            read, gives = self._name(part)
        elif isinstance(part, Number):
            read, gives = _constant(part), "number"
        elif isinstance(part, Truth):
            read = lambda _: part.value  # noqa: E731
        elif isinstance(part, Comparison):
            read = self._comparison(part)
        elif isinstance(part, Not):
            inner = self._truth(part.inner)
            read = lambda view: not inner(view)  # noqa: E731
        else:
            assert isinstance(part, Joined)
            read = _joined(part.word == "or", [self._truth(each) for each in part.parts])
        self._readers[part] = read
        return read, gives

    def _comparison(self, part: Comparison) -> Reader:
        (left, left_gives), (right, right_gives) = map(self._compile, (part.left, part.right))
        asks_equal = part.sign in ("==", "!=") and "number" not in (left_gives, right_gives)
        sides = (part.left, left_gives, part.right), (part.right, right_gives, part.left)
        for side, gives, other in sides:
            if gives == "truth" and not asks_equal:
                cause = f"{quoted(self._text_of(side))} is true or false, so it is no number"
                raise BadCondition(cause, side.start)
            if _is_share(side) and self._text_of(other).lower() != "health":
                raise BadCondition("only health can be compared with a share in %", side.start)
        compare = SIGNS[part.sign]

        def read(view: View) -> bool:
            one, other = left(view), right(view)
            return one is not None and other is not None and compare(one, other)

        return read

    def _name(self, part: Name) -> tuple[Reader, str]:
        vocabulary, name = self._vocabulary, part.name
        key = setting_key(name, vocabulary.numbers)
        if key is not None and part.arguments is None:
            return self._setting(key, part)
        kind = CONDITIONS.get(name) or CONDITIONS.get(name.lower())
        if kind is None:
            known = [*CONDITIONS, *vocabulary.numbers]
            hint = suggestion(name, known)
            if homes := [it for it in vocabulary.loadout.values() if it.endswith(f".{name}")]:
                hint = f"Did you mean '{homes[0]}'?"
            elif name in vocabulary.states and not closest(name, known):
                hint = "That is a state: an exit is written as `state: condition`"
            raise BadCondition(f"there is no name {quoted(name)}. {hint}", part.start)
        try:
            read = kind.make(self._arguments(kind, part))
        except ValueError as error:
            raise BadCondition(str(error), part.start + len(name) + bool(part.arguments)) from None
        self.acts |= kind.name == "done"
        if isinstance(read, Chance):
            read.number = next(vocabulary.draw_numbers)
            self.draws.append(read.number)
        return read, kind.gives

    def _arguments(self, kind: ConditionKind, part: Name) -> tuple[str, ...]:
        given, attacks = part.arguments or (), self._vocabulary.attacks
        if not kind.argument and given:
            raise ValueError(f"{kind.name} takes nothing in brackets")
        if kind.argument == "attack" and not given:
            return (next(iter(attacks)),)
        if kind.argument in _EXAMPLES and len(given) != 1:
            example = f"{kind.name}({_EXAMPLES[kind.argument]})"
            raise ValueError(f"{kind.name} takes one value in brackets, as in {example}")
        if kind.argument == "attack" and given[0] not in attacks:
            hint = suggestion(given[0], attacks)
            raise ValueError(f"there is no attack called {quoted(given[0])}. {hint}")
        return given

    def _setting(self, key: str, part: Name) -> tuple[Reader, str]:
        loadout = self._vocabulary.loadout
        value = 0.0 if part.name in self._vocabulary.numbers else loadout.values().get(key)
        if value is None:
            hint = closest(key, loadout.values())
            cure = f"Did you mean '{hint}'?" if hint else "The reference lists them"
            raise BadCondition(f"there is no setting {quoted(part.name)}. {cure}", part.start)
        if not isinstance(value, int | float):
            raise BadCondition(f"{quoted(part.name)} is neither a number nor a switch", part.start)
        return lambda view: view.loadout.values().get(key), "truth" if isinstance(
            value, bool
        ) else "number"

    # An explanation reads only the parts that the test itself has just read.

    def cause(self, view: View) -> str:
        """With the values that made it hold: "time > paw_time (0.62 > 0.6)"."""
        values = self._values(self._root, view)
        return f"{self.text} ({', '.join(values)})" if values else self.text

    def _values(self, part: Part, view: View) -> list[str]:
        if isinstance(part, Comparison):
            left, right = self._sides(part, view)
            if self._readers[part](view):
                return [f"{left} {part.sign} {right}"]
            return [f"{self._text_of(part.left)} is {left}"]
        if isinstance(part, Not):
            return self._values(part.inner, view)
        if isinstance(part, Joined):
            return [it for each in self._deciders(part, view) for it in self._values(each, view)]
        return []

    def failure(self, view: View) -> str:
        """The part that kept it from holding: "distance < 3, it is 5.2"."""
        return self._account(self._root, view)

    def _account(self, part: Part, view: View) -> str:
        text = self._text_of(part)
        if isinstance(part, Comparison):
            left, right = self._sides(part, view)
            if isinstance(part.left, Number):
                return f"{text}, it is {right}"
            is_plain = isinstance(part.right, Number | Truth)
            return f"{text}{'' if is_plain else f' ({right})'}, it is {left}"
        if isinstance(part, Not):
            account = self._account(part.inner, view)
            return f"not {account}" if isinstance(part.inner, Comparison) else account
        if isinstance(part, Joined):
            return "; ".join(self._account(each, view) for each in self._deciders(part, view))
        holds = bool(self._readers[part](view))
        kind = CONDITIONS.get(part.name.lower()) if isinstance(part, Name) else None
        if kind and kind.otherwise and not holds:
            why = kind.otherwise if isinstance(kind.otherwise, str) else kind.otherwise(view)
            return f"{text}, but {why}"
        return f"{text} is {_spelt(holds)}"

    def _deciders(self, part: Joined, view: View) -> tuple[Part, ...]:
        """The one part that settled it, or else all of them."""
        settles = part.word == "or"
        found = next((it for it in part.parts if bool(self._readers[it](view)) == settles), None)
        return (found,) if found else part.parts

    def _sides(self, part: Comparison, view: View) -> tuple[str, str]:
        left, right = self._readers[part.left](view), self._readers[part.right](view)
        if _is_share(part.left) or _is_share(part.right):
            full = view.settings.health
            return f"{_spelt(100 * left / full, 1)}%", f"{_spelt(100 * right / full, 1)}%"
        places = 2 if left == right or _spelt(left) != _spelt(right) else 6
        return _spelt(left, places), _spelt(right, places)


def _is_share(part: Part) -> bool:
    return isinstance(part, Number) and part.is_share


def _constant(part: Number) -> Reader:
    value = part.value
    if part.is_share:
        return lambda view: value * view.settings.health / 100
    return lambda _: value


def _joined(settles: bool, parts: list[Reader]) -> Reader:
    """`or` is settled by a part that holds, and `and` by one that does not."""

    def read(view: View) -> bool:
        for part in parts:
            if bool(part(view)) == settles:
                return settles
        return not settles

    return read


def _spelt(value: float | None, places: int = 2) -> str:
    if value is None:
        return "unknown"
    return str(value).lower() if isinstance(value, bool) else f"{round(value, places) + 0:.12g}"
