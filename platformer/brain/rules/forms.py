"""The kinds of value that effects and actions take, other than places and plain ones."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Final, NamedTuple, NewType

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from platformer.brain.conditions.expression import compiled
from platformer.brain.conditions.lookup import SHARED, how_to_declare
from platformer.brain.conditions.registry import Reader, constant
from platformer.brain.conditions.who import Finder, finder
from platformer.brain.scope import Scope
from platformer.brain.settings.character import FIXED_KEYS, LARGEST_NUMBER
from platformer.brain.settings.states import PREVIOUS
from platformer.brain.view import View
from platformer.character.settings import AttackSettings
from platformer.units import clamp
from platformer.wording import no_such, quoted, suggestion

Number = float | str  # or an expression
LooseChanges = NewType("LooseChanges", dict[str, Any])  # whose numbers may be expressions

_LEAST: Final = 1e-9
_PLACES: Final = 2  # decimals of a computed setting; each new value is compiled and learnt anew


class Hindrance(Exception):
    """An effect or an action cannot be done now. Its text says why."""


class Form:
    """A kind of value that an action or an effect takes, and that must be compiled."""

    written: ClassVar[Any]  # its type in a file

    def compile(self, value: Any, scope: Scope) -> Reader:
        """`value` has that type. Any other mistake is noted in the scope."""
        raise NotImplementedError


@dataclass(frozen=True)
class Amount(Form):
    """A number or an expression. A plain number gets a slider."""

    unit: str
    limits: tuple[float, float]
    slider: tuple[float, float] | None = None  # by default it is sized from the value
    whole: bool = False
    zero_is_special: bool = False  # if so, an expression that comes to 0 gives a little above it

    written = Number

    def compile(self, value: Any, scope: Scope) -> Reader:
        low, high = self.limits
        if not isinstance(value, str):
            if not low <= value <= high:
                scope.refuse(
                    f"it must be from {low:g} to {high:,.0f} {self.unit}".strip()
                    + f", not {value:g}"
                )
            elif self.whole and value != round(value):
                scope.refuse(f"it must be a whole number, not {value:g}")
            scope.findings.numbers[scope.path] = self
            return constant(round(value) if self.whole else float(value))
        expression = compiled(value, scope, is_number=True)
        scope.findings.computed += 1
        scope.findings.drawn += bool(expression and expression.draws)
        low = _LEAST if self.zero_is_special else low

        def read(view: View) -> float:
            assert expression is not None
            if (number := expression.value(view)) is None:
                raise Hindrance(f"{expression.text} has no value")
            if abs(number) > max(high, -low):
                view.warn(f"{quoted(expression.text)} went past its limit of {high:,.0f}")
            kept = clamp(float(number), low, high)
            return round(kept) if self.whole else kept

        return read


ANY_NUMBER: Final = Amount("", (-LARGEST_NUMBER, LARGEST_NUMBER))
SECONDS: Final = Amount("seconds", (0, 1_000_000), (0, 5), zero_is_special=True)
RADIUS: Final = Amount("tiles", (0, 10_000), (0, 20))


Seconds = Annotated[float, SECONDS]
Radius = Annotated[float, RADIUS]


@dataclass(frozen=True)
class Pair(Form):
    each: Amount

    written = tuple[Number, Number]

    def compile(self, value: Any, scope: Scope) -> Reader:
        x, y = (self.each.compile(it, scope.at(index)) for index, it in enumerate(value))
        return lambda view: (x(view), y(view))


@dataclass(frozen=True)
class Named(Form):
    """The name of something that a whole level must have. `kind` is that of its `Mention`."""

    kind: str

    written = str

    def compile(self, value: Any, scope: Scope) -> Reader:
        scope.mention(self.kind, value)
        return constant(value)


class StateName(Form):
    written = str

    def compile(self, value: Any, scope: Scope) -> Reader:
        return constant(checked_state(value, scope))


def checked_state(typed: str, scope: Scope, *, in_key: bool = False) -> str:
    """A state that can be entered: its own, or with a `to`, anyone's."""
    states = scope.vocabulary.states
    name = typed.lower() if typed not in states and typed.lower() in (*states, PREVIOUS) else typed
    if name == PREVIOUS:
        return name
    may_be_anyones = scope.to_others and name not in states
    if not may_be_anyones and (cause := scope.vocabulary.no_way_to(name)):
        scope.refuse(cause, in_key=in_key)
    else:
        scope.mention("any_state" if scope.to_others else "goes", name, in_key=in_key)
    return name


class AttackName(Form):
    """One of its own attacks."""

    written = str

    def compile(self, value: Any, scope: Scope) -> Reader:
        if value and value not in scope.vocabulary.attacks and not scope.to_others:
            scope.refuse(no_such("attack", value, scope.vocabulary.attacks))
        return constant(value)


class AttackNames(Form):
    written = tuple[str, ...]

    def compile(self, value: Any, scope: Scope) -> Reader:
        for name in value:
            AttackName().compile(name, scope)
        return constant(tuple(value))


class Weights(Form):
    """States with their odds, or a list of them that are all as likely."""

    written = dict[str, Number] | tuple[str, ...]

    def compile(self, value: Any, scope: Scope) -> Reader:
        if not value:
            scope.refuse("it needs states to choose from, as in {choose: {blink: 1, chase: 3}}")
        if not isinstance(value, Mapping):
            even = {checked_state(name, scope.at(index)): 1.0 for index, name in enumerate(value)}
            return constant(even)
        weight = Amount("", (0, 1e6), (0, 10))
        reads = {
            checked_state(name, scope.at(name), in_key=True): weight.compile(it, scope.at(name))
            for name, it in value.items()
        }
        return lambda view: {name: read(view) for name, read in reads.items()}


class Assignment(NamedTuple):
    label: str  # the variable, as it was typed
    holder: Finder | None  # None for a variable of the level's or the game's
    name: str
    value: Reader


class Assignments(Form):
    """Variables with their new values, which are worked out one by one as they are set."""

    written = dict[str, Number]

    def compile(self, value: Any, scope: Scope) -> Reader:
        if not value:
            scope.refuse("it needs variables to set, as in {let: {hits: hits + 1}}")
        # With a `to`, `hits: hits + 1` adds to each one's own.
        aliases = {key: f"each.{key}" for key in value if scope.to_others and "." not in key}
        found = [
            self._one(key, it, scope.at(key)._replace(aliases=aliases)) for key, it in value.items()
        ]
        return constant(found)

    def _one(self, key: str, value: Any, scope: Scope) -> Assignment:
        who, _, name = key.rpartition(".")
        who, read = who or ("each" if scope.to_others else "self"), ANY_NUMBER.compile(value, scope)
        if who.lower() in SHARED:
            scope.mention("set", f"{who.lower()}.{name}", in_key=True)
            return Assignment(key, None, f"{who.lower()}.{name}", read)
        vocabulary = scope.vocabulary
        if who != "self" or name in vocabulary.settings.vars:
            scope.mention("set", name if who == "self" else f"*.{name}", in_key=True)
        else:
            cure = f"Declare it, {how_to_declare(name)}"
            if name in vocabulary.numbers:
                cure = "That is one of its `numbers`, which play cannot change: move it to `vars`"
            elif name in ("health", "x", "y", "vx", "vy", "state"):
                cure = "For that, use heal, damage, teleport, push or go"
            elif (hint := suggestion(name, vocabulary.settings.vars)).endswith("?"):
                cure = hint
            scope.refuse(f"there is no variable called {quoted(name)}. {cure}", in_key=True)
        try:
            return Assignment(key, finder(who, scope), name, read)
        except ValueError as error:
            scope.refuse(str(error), in_key=True)
            return Assignment(key, None, name, read)


class SettingChanges(Form):
    """Some keys of an archetype. It gives them as JSON, with every expression worked out."""

    written = LooseChanges

    def compile(self, value: Any, scope: Scope) -> Reader:
        settings = scope.vocabulary.settings
        for key in value.keys() & FIXED_KEYS:
            scope.at(key).refuse(f"apply cannot change {key}", in_key=True)
        computed, lowest = {}, {}
        for path, number, amount in _numbers_in(value, type(settings), ()):
            read, lowest[path] = amount.compile(number, scope.at(*path)), amount.limits[0]
            if isinstance(number, str):
                computed[path] = read
        try:
            settings.changed(_with(value, lowest)).named_attacks()
        except ValidationError as error:
            scope.findings.note_invalid(scope.path, error)

        def as_json(view: View) -> str:
            numbers = {path: round(it(view), _PLACES) for path, it in computed.items()}
            return json.dumps(_with(value, numbers))

        return as_json


def _numbers_in(
    changes: Mapping[str, Any], model: type[BaseModel], above: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any, Amount]]:
    for key, value in changes.items():
        field, path = model.model_fields.get(key), (*above, key)
        kind = field and field.annotation
        if field is not None and kind in (int, float) and isinstance(value, int | float | str):
            yield path, value, _amount_of(field)
        elif not isinstance(value, Mapping):
            continue
        elif isinstance(kind, type) and issubclass(kind, BaseModel):
            yield from _numbers_in(value, kind, path)
        elif path == ("numbers",):
            yield from (((key, name), it, ANY_NUMBER) for name, it in value.items())
        elif path == ("attacks",):
            for name, attack in value.items():
                yield from _numbers_in(attack, AttackSettings, (key, name))


def _amount_of(field: FieldInfo) -> Amount:
    extras: Any = field.json_schema_extra
    low, high = (
        next(getattr(it, end) for it in field.metadata if hasattr(it, end)) for end in ("ge", "le")
    )
    return Amount(extras["unit"], (low, high), tuple(extras["slider"]), field.annotation is int)


def _with(group: Any, values: Mapping[tuple[str, ...], float], path: tuple[str, ...] = ()) -> Any:
    if not isinstance(group, Mapping):
        return values.get(path, group)
    return {key: _with(it, values, (*path, key)) for key, it in group.items()}
