"""A tree into a checked model, with every mistake reported where it was typed.

The declared type decides what a scalar means, so `no` can be a name and `010` is ten. pydantic
then checks the whole. It cannot do the reading too: it keeps nothing of a value that has a mistake,
it has no way to read only some keys of a model, and a step's type depends on the verb in it.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Final, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic.fields import FieldInfo

import platformer.world.effects  # noqa: F401 - fills the registries
from platformer.brain.knowledge.events import EVENTS, EVERY
from platformer.brain.rules.forms import LooseChanges
from platformer.brain.rules.verbs import (
    ACTIONS,
    COMMON,
    EFFECTS,
    ActionKind,
    kind_named,
    verb_among,
)
from platformer.brain.settings.states import PREVIOUS, AttackChanges, Changes, built_in_states
from platformer.character.settings import AttackSettings
from platformer.content import limits
from platformer.content.documents import hints, scalars
from platformer.content.documents.declared import (
    allowed_range,
    is_model,
    limits_of,
    most_items,
    required_keys,
    typed_fields,
    unwrapped,
)
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import (
    Items,
    Node,
    Scalar,
    Table,
    Trail,
    entries_of,
    is_blank,
    items_of,
    key_names,
    nearest,
    setting_name,
)
from platformer.content.errors import MOST_PROBLEMS, Problem, refusal
from platformer.settings import Effects, Rules
from platformer.wording import closest, figure, quoted
from platformer.world.archetype import Archetype

Model = TypeVar("Model", bound=BaseModel)

_INVALID: Final = object()  # stands for a value whose problem has been noted
_SCALARS: Final[dict[object, Callable[[str], object]]] = {
    float: scalars.to_number,
    int: scalars.to_whole_number,
    bool: scalars.to_switch,
}


def read_settings(path: Path, model: type[Model]) -> Model:
    """Read a YAML file into a model. Raises BadInput with all of its mistakes."""
    return convert(parse_file(path), model)


def convert(node: Node, model: type[Model]) -> Model:
    """Raises BadInput. The model's validators get the path of the node's file as their context."""
    converter = _Converter()
    value = converter.checked(node, model)
    if value is None or converter.problems:
        raise refusal(converter.problems)
    return value


def convert_effects(node: Node, giver: str) -> Any:
    """An effect or a list of them, as plain data. `giver` is as in `Scope`. Raises BadInput."""
    converter = _Converter(giver=giver)
    effects = converter.steps(node, ("effects",), in_do=False)
    if converter.problems:
        raise refusal(converter.problems)
    return effects


def valid_part(node: Node | None, model: type[BaseModel]) -> dict[str, Any]:
    """Just the keys that the tree gives, spelt as declared, less any that are wrong."""
    data = node and _Converter(is_whole=False).value(node, model, ())
    return data if isinstance(data, dict) else {}


def part_mistakes(node: Node, model: type[BaseModel]) -> list[Problem]:
    """What is wrong with a tree that only changes some keys of another."""
    converter = _Converter(is_whole=False)
    converter.checked(node, model)
    return converter.problems


class _Converter:
    """Walks a tree beside its declared types, and gathers plain data and problems."""

    def __init__(self, *, is_whole: bool = True, giver: str = "") -> None:
        """A tree that is not whole changes another, which may supply the required keys."""
        self._is_whole, self._giver = is_whole, giver
        self._takes_expressions = False  # in place of numbers
        self._faulty: set[Trail] = set()  # each with a problem in it or below it
        self.problems: list[Problem] = []

    def checked(self, root: Node, model: type[Model]) -> Model | None:
        """Adds what pydantic finds, less what only follows from a problem already noted."""
        data = self.value(root, model, ())
        if data is _INVALID:
            return None
        try:
            return model.model_validate(data, context=root.place.source.path)
        except ValidationError as error:
            for it in error.errors(include_url=False, include_input=False):
                trail, is_inherited = it["loc"], it["type"] == "missing" and not self._is_whole
                if not (trail in self._faulty or is_inherited or self._is_full):
                    self.problems.append(nearest(root, *trail).place.problem(hints.reworded(it)))
            return None

    @property
    def _is_full(self) -> bool:
        return len(self.problems) > MOST_PROBLEMS

    def _note(self, node: Node, trail: Trail, cause: str) -> object:
        self.problems.append(node.place.problem(cause))
        self._faulty.update(trail[:length] for length in range(1, len(trail) + 1))
        return _INVALID

    def _wrong(self, node: Node, trail: Trail, cause: str) -> object:
        """`cause` goes on from the name of the value, as "must be a number" does."""
        space = "" if cause.startswith(":") else " "
        return self._note(node, trail, hints.subject(trail) + space + cause)

    def value(self, node: Node, kind: Any, trail: Trail, field: FieldInfo | None = None) -> Any:
        if self._is_full:
            return _INVALID
        if kind in (float, int, bool, str) and isinstance(node, Scalar):  # as most values are
            return self._scalar(node, kind, trail, field)
        kind, inner_field = unwrapped(kind)
        if kind is JsonValue or kind is Effects:
            return self.steps(node, trail, in_do=kind is JsonValue)
        if kind is Rules:
            return self._rules(node, trail)
        if kind is LooseChanges:
            before, self._takes_expressions = self._takes_expressions, True
            changes = self._table(node, Archetype, trail)
            self._takes_expressions = before
            return changes
        if kind is Changes or kind is AttackChanges:
            return self._table(node, Archetype if kind is Changes else AttackSettings, trail)
        if kind is Any:
            kind = {Table: dict[str, Any], Items: list[Any], Scalar: str}[type(node)]
        if get_origin(kind) in (Union, UnionType):
            return self._either(node, get_args(kind), trail, field)
        most = field and not isinstance(node, Scalar) and (most_items(field) or limits.VALUES)
        if most and len(entries_of(node) or items_of(node)) > most:
            return self._wrong(node, trail, f"has too many items: the limit is {most:,}")
        shape = _shape(kind)
        if shape is Table:
            return self._table(node, kind, trail)
        if shape is Items:
            return self._items(node, kind, trail)
        return self._scalar(node, kind, trail, inner_field or field)

    def _either(
        self, node: Node, kinds: tuple[Any, ...], trail: Trail, field: FieldInfo | None
    ) -> Any:
        """The value as the first of a union's types that it fits."""
        if NoneType in kinds and is_blank(node):
            is_lost = hints.lost_to_comment(node)
            return self._wrong(node, trail, hints.no_value(node)) if is_lost else None
        kinds = tuple(kind for kind in kinds if kind is not NoneType)
        fitting = [kind for kind in kinds if isinstance(node, _shape(kind))] or [kinds[0]]
        fitting = _named_by_a_key(node, fitting) or fitting
        for kind in fitting[:-1]:
            attempt = _Converter()
            value = attempt.value(node, kind, trail, field)
            if not attempt.problems:
                return value
        before = len(self.problems)
        value = self.value(node, fitting[-1], trail, field)
        keys = [key for kind in kinds[::-1] if is_model(kind) for key in required_keys(kind)]
        if isinstance(node, Scalar) and keys and len(self.problems) > before:
            problem = self.problems.pop()
            cause = f"{problem.cause.rstrip('?')}; or write {{{keys[0]}: {node.text[:40]}}}"
            self.problems.append(node.place.problem(cause))
        return value

    def _scalar(self, node: Node, kind: Any, trail: Trail, field: FieldInfo | None) -> object:
        if not isinstance(node, Scalar):
            return self._wrong(node, trail, hints.not_a_scalar(node, trail))
        if is_blank(node):
            return self._wrong(node, trail, hints.no_value(node))
        try:
            if get_origin(kind) is Literal:
                return scalars.to_choice(node.text, get_args(kind))
            value: Any = _SCALARS.get(kind, str)(node.text)
        except ValueError as error:
            if self._takes_expressions and kind in (int, float):
                return node.text
            return self._wrong(node, trail, str(error))
        if field and (span := limits_of(field)) and not span[0] <= value <= span[1]:
            allowed = allowed_range(field).removesuffix(f" {trail[-1]}")  # "health ... 5 health"
            cause = f"must be from {allowed}, not {figure(value)}"
            return self._wrong(node, trail, cause)
        return value

    def _items(self, node: Node, kind: Any, trail: Trail) -> object:
        kinds = get_args(kind) or (Any, ...)
        any_length = get_origin(kind) is list or kinds[-1] is ...
        if any_length and is_blank(node):
            return []
        if any_length and isinstance(node, Scalar) and _shape(kinds[0]) is Scalar:
            node = Items(node.place, (node,))
        if not isinstance(node, Items):
            wanted = "a list" if any_length else f"a list of {len(kinds)} values"
            return self._wrong(node, trail, hints.not_a_list(node, trail, wanted))
        if any_length:
            kinds = kinds[:1] * len(node.items)
        elif len(node.items) != len(kinds):
            hint = ". Decimals take a point, not a comma" if len(node.items) > len(kinds) else ""
            cause = f"must have {len(kinds)} values, not {len(node.items)}{hint}"
            return self._wrong(node, trail, cause)
        values = [self.value(item, kinds[i], (*trail, i)) for i, item in enumerate(node.items)]
        return _INVALID if any(value is _INVALID for value in values) else values

    def _table(self, node: Node, kind: Any, trail: Trail) -> object:
        if is_blank(node):
            node = Table(node.place)
        if not isinstance(node, Table):
            return self._wrong(node, trail, hints.not_a_table(node))
        fields = typed_fields(kind) if is_model(kind) else None
        holds_states = trail and trail[-1] in ("states", "go", "always", "choose")
        built_in = (*built_in_states(), PREVIOUS) if holds_states else ()
        data, seen = {}, dict[str, Scalar]()
        for key, item in node.entries:
            name = setting_name(key.text) if fields else _built_in_or_own(key.text, built_in)
            here = (*trail, name)
            if name in seen:
                first = seen[name].place.line
                self._wrong(key, here, f"is repeated: it is also on line {first}. Keep only one")
            elif fields is None:
                data[name] = self.value(item, (get_args(kind) or (Any,))[-1], here)
            elif name in fields:
                data[name] = self.value(item, fields[name].annotation, here, fields[name])
            elif not self._is_full:
                meant = closest(name, fields) or name
                self._note(key, (*trail, meant), hints.unknown_key(key, kind, trail))
            seen.setdefault(name, key)
        data = {name: value for name, value in data.items() if value is not _INVALID}
        lacking = [name for name in required_keys(kind) if self._is_whole and name not in data]
        for name in lacking:
            if (*trail, name) not in self._faulty:
                self._wrong(node, trail, f"needs '{name}'")
        return _INVALID if lacking else data

    def _rules(self, node: Node, trail: Trail) -> object:
        if is_blank(node):
            return {}
        if not isinstance(node, Table):
            return self._wrong(node, trail, hints.NOT_RULES)
        rules: dict[str, Any] = {}
        for key, effects in node.entries:
            name = _built_in_or_own(key.text, (*EVENTS, EVERY))
            if name in rules:
                self._wrong(key, (*trail, name), "is repeated. Put its effects in one list")
            rules[name] = self.steps(effects, (*trail, name), in_do=False)
        return {name: it for name, it in rules.items() if it is not _INVALID}

    def steps(self, node: Node, trail: Trail, *, in_do: bool) -> object:
        """One step or a list of them. An empty list of effects does away with an inherited rule."""
        if not isinstance(node, Items):
            return self._step(node, trail, in_do)
        if in_do and not node.items:
            return self._wrong(node, trail, "is an empty list: write wait, to do nothing")
        steps = [self._step(it, (*trail, index), in_do) for index, it in enumerate(node.items)]
        return _INVALID if any(step is _INVALID for step in steps) else steps

    def _step(self, node: Node, trail: Trail, in_do: bool) -> object:
        """`wait`, `{press: F}` or `{heal: 1, to: other}`."""
        if is_blank(node):
            return self.value(node, str, trail)  # this reports that it has no value
        if isinstance(node, Items):
            return self._wrong(node, trail, "is a list within a list: take away one pair of [ ]")
        entries = _rejoined(node) if isinstance(node, Table) else [(node, Scalar(node.place, ""))]
        keys = [scalars.to_word(key.text) for key, _ in entries]
        try:
            verb = verb_among(keys, in_do=in_do)
        except ValueError as error:
            if not self._is_whole and isinstance(node, Table):
                return _untyped(node)  # its verb is inherited
            if keys and keys[0].isdigit():
                cause = f"has no step {keys[0]} to change. The steps of a list count from 1"
                return self._wrong(node, trail, cause)
            unknown = (key for key, _ in entries if quoted(key.text) in str(error))
            return self._wrong(next(unknown, node), trail, f": {error}")
        given = {setting_name(scalars.to_word(key.text)): it for key, it in entries}
        if len(entries) == 1 and is_blank(entries[0][1]):
            return verb
        value = _untyped(given[verb])
        kind = kind_named(verb, value, self._giver, in_do=in_do)
        is_action, takes_value = isinstance(kind, ActionKind), verb in kind.options
        if is_action and (len(given) < len(entries) or given.keys() - {verb, "if"}):
            return self._wrong(node, trail, hints.NOT_ONE_ACTION)
        is_bare = is_blank(given[verb]) or (value == {} and not takes_value)
        if not (takes_value or is_bare or _is_switch(given[verb])):
            cure = f": write just {verb}"
            if isinstance(value, str) and not is_action:
                cure = f". To say whom it acts on, write {{{verb}, to: {value[:40]}}}"
            return self._wrong(given[verb], (*trail, verb), f"takes no value{cure}")
        kept = tuple((key, it) for key, it in entries if it is not given[verb] or not is_bare)
        options = self.value(Table(node.place, kept), kind.model, trail)
        return options if options is _INVALID else {verb: None} | options


def _shape(kind: Any) -> type:
    """The sort of node that a type is written as."""
    kind, _ = unwrapped(kind)
    origin = get_origin(kind) or kind
    if is_model(kind) or origin is dict:
        return Table
    return Items if origin in (tuple, list) else Scalar


def _built_in_or_own(key: str, built_in: Collection[str]) -> str:
    """A designer's own key stays as typed, but `Chase` means the built-in `chase`."""
    return setting_name(key) if setting_name(key) in built_in else key


def _named_by_a_key(node: Node, kinds: list[Any]) -> list[Any]:
    """Of several models, the one whose required key the node has, even if that is misspelt."""
    by_key = {key: kind for kind in kinds for key in required_keys(kind)[:1]}
    typed = key_names(node)
    meant = (*typed, *(closest(key, by_key) for key in typed[:1]))
    return [by_key[key] for key in meant if key in by_key][:1]


def _is_switch(node: Node) -> bool:
    try:
        scalars.to_switch(node.text if isinstance(node, Scalar) else "")
    except ValueError:
        return False
    return True


def _rejoined(table: Table) -> list[tuple[Scalar, Node]]:
    """YAML cuts `{say: Halt, thief!}` at its comma, and makes a key of the rest."""
    entries: list[tuple[Scalar, Node]] = []
    for key, value in table.entries:
        last = entries[-1][1] if entries else None
        is_cut = is_blank(value) and setting_name(key.text) not in (*ACTIONS, *EFFECTS, *COMMON)
        if table.flow and is_cut and isinstance(last, Scalar) and last.text and not last.style:
            entries[-1] = entries[-1][0], last._replace(text=f"{last.text}, {key.text}")
        else:
            entries.append((key, value))
    return entries


def _untyped(node: Node) -> Any:
    if isinstance(node, Table):
        return {key.text: _untyped(value) for key, value in node.entries}
    if isinstance(node, Items):
        return [_untyped(item) for item in node.items]
    with suppress(ValueError):
        return scalars.to_number(node.text)
    return node.text
