"""A tree into a checked model, with every mistake reported where it was typed.

The declared type decides what a scalar means, so `no` can be a name and `010` is ten.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Final, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic.fields import FieldInfo

from platformer.brain.rules.forms import LooseChanges
from platformer.brain.settings.states import PREVIOUS, AttackChanges, Changes, built_in_states
from platformer.character.settings import AttackSettings
from platformer.content import limits
from platformer.content.documents import scalars
from platformer.content.documents.declared import (
    allowed_range,
    is_model,
    is_typed,
    limits_of,
    most_items,
    settings_of,
    unwrapped,
)
from platformer.content.documents.parse import parse_file
from platformer.content.documents.steps import INVALID, read_rules, read_steps
from platformer.content.documents.tree import (
    Items,
    Node,
    Scalar,
    Table,
    Trail,
    is_blank,
    key_names,
    nearest,
    setting_name,
)
from platformer.content.errors import MOST_PROBLEMS, Problem, refusal
from platformer.settings import Effects, Rules
from platformer.wording import closest, figure, quoted, suggestion
from platformer.world.archetype import Archetype

Model = TypeVar("Model", bound=BaseModel)

_SCALARS: Final[dict[object, Callable[[str], object]]] = {
    float: scalars.to_number,
    int: scalars.to_whole_number,
    bool: scalars.to_switch,
}
_PARTS_OF: Final[dict[object, type[BaseModel]]] = {
    Changes: Archetype,
    AttackChanges: AttackSettings,
}


def read_settings(path: Path, model: type[Model]) -> Model:
    """Read a YAML file into a model. Raises BadInput with all of its mistakes."""
    return convert(parse_file(path), model)


def convert(node: Node, model: type[Model]) -> Model:
    reader = _Converter()
    data = reader.value(node, model, ())
    if data is not INVALID:
        try:
            value = model.model_validate(data)
        except ValidationError as error:
            reader.note_refusals(error, node)
        else:
            if not reader.problems:
                return value
    raise refusal(reader.problems)


def convert_effects(node: Node, giver: str = "") -> Any:
    """An effect or a list of them, as plain data. `giver` is as in `Scope`. Raises BadInput."""
    reader = _Converter()
    reader.giver = giver
    effects = read_steps(reader, node, ("effects",), in_do=False)
    if reader.problems:
        raise refusal(reader.problems)
    return effects


def valid_part(node: Node | None, model: type[BaseModel]) -> dict[str, Any]:
    """Just the keys that the tree gives, spelt as declared, less any that are wrong."""
    data = node and _Converter(is_whole=False).value(node, model, ())
    return data if isinstance(data, dict) else {}


def part_mistakes(node: Node, model: type[BaseModel]) -> list[Problem]:
    """What is wrong with a tree that only changes some keys of another."""
    reader = _Converter(is_whole=False)
    data = reader.value(node, model, ())
    try:
        model.model_validate({} if data is INVALID else data)
    except ValidationError as error:
        reader.note_refusals(error, node)
    return reader.problems


def _subject(trail: Trail) -> str:
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in trail)
    return "".join(steps).lstrip(".")[:200] or "the file"


def _length(node: Items | Table) -> int:
    return len(node.items if isinstance(node, Items) else node.entries)


def _sort(node: Node) -> str:
    if isinstance(node, Scalar):
        return quoted(node.text)
    return "a list" if isinstance(node, Items) else "a group of keys"


def _as_range(node: Node, trail: Trail) -> str:
    """The cure for `idle_time: 2` or `idle_time: 1-3`."""
    text = node.text if isinstance(node, Scalar) else ""
    numbers = re.findall(r"\d+(?:\.\d+)?", text[:40])
    is_time = len(numbers) in (1, 2) and _subject(trail).endswith("_time")
    return f": write [{numbers[0]}, {numbers[-1]}]" if is_time else ""


def _shape(kind: Any) -> type:
    """The sort of node that a type is written as."""
    kind, _ = unwrapped(kind)
    origin = get_origin(kind) or kind
    return (
        Table if is_model(kind) or origin is dict else Items if origin in (tuple, list) else Scalar
    )


class _Converter:
    """Walks a tree beside its declared types, and gathers plain data and problems."""

    def __init__(self, is_whole: bool = True) -> None:
        """A tree that is not whole changes another, which may supply the required keys."""
        self.is_whole, self.giver = is_whole, ""
        self._takes_expressions = False  # in place of numbers
        self.problems: list[Problem] = []
        self._faulty: set[Trail] = set()  # each with a problem in it or below it

    def _note(self, node: Node, trail: Trail, cause: str) -> object:
        self.problems.append(node.place.problem(cause))
        self._faulty.update(trail[:length] for length in range(1, len(trail) + 1))
        return INVALID

    def wrong(self, node: Node, trail: Trail, cause: str) -> object:
        return self._note(node, trail, _subject(trail) + " " * (not cause.startswith(":")) + cause)

    def value(self, node: Node, kind: Any, trail: Trail, field: FieldInfo | None = None) -> Any:
        if len(self.problems) > MOST_PROBLEMS:
            return INVALID
        kind, inner_field = unwrapped(kind)
        if kind is JsonValue:
            return read_steps(self, node, trail, in_do=True)
        if kind is Effects:
            return read_steps(self, node, trail, in_do=False)
        if kind is Rules:
            return read_rules(self, node, trail)
        if kind is LooseChanges:
            before, self._takes_expressions = self._takes_expressions, True
            changes = self._table(node, Archetype, trail)
            self._takes_expressions = before
            return changes
        if kind is Changes or kind is AttackChanges:
            return self._table(node, _PARTS_OF[kind], trail)
        if kind is Any:
            kind = {Table: dict[str, Any], Items: list[Any], Scalar: str}[type(node)]
        if get_origin(kind) in (Union, UnionType):
            return self._either(node, get_args(kind), trail, field)
        shape = _shape(kind)
        if field and not isinstance(node, Scalar) and _length(node) > (most := _most_items(field)):
            return self.wrong(node, trail, f"has too many items: the limit is {most:,}")
        if shape is Table:
            return self._table(node, kind, trail)
        if shape is Items:
            return self._items(node, kind, trail)
        return self._scalar(node, kind, trail, inner_field or field)

    def _either(
        self, node: Node, kinds: tuple[Any, ...], trail: Trail, field: FieldInfo | None
    ) -> Any:
        if NoneType in kinds and isinstance(node, Scalar) and is_blank(node):
            return self._missing(node, trail) if _lost_to_comment(node) else None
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
        keys = [key for kind in kinds[::-1] if is_model(kind) for key in _required(kind)]
        if isinstance(node, Scalar) and keys and len(self.problems) > before:
            problem = self.problems.pop()
            cause = f"{problem.cause.rstrip('?')}; or write {{{keys[0]}: {node.text[:40]}}}"
            self.problems.append(node.place.problem(cause))
        return value

    def _missing(self, node: Scalar, trail: Trail) -> object:
        if lost := _lost_to_comment(node):
            return self.wrong(node, trail, f'has no value, as # starts a comment: write "{lost}"')
        return self.wrong(node, trail, "has no value: give it one, or remove the key")

    def _scalar(self, node: Node, kind: Any, trail: Trail, field: FieldInfo | None) -> object:
        if not isinstance(node, Scalar):
            hint = ": write 'grid: |', with the rows under it" if trail == ("grid",) else ""
            return self.wrong(node, trail, f"must be a single value, not {_sort(node)}{hint}")
        if is_blank(node):
            return self._missing(node, trail)
        try:
            if get_origin(kind) is Literal:
                return scalars.to_choice(node.text, get_args(kind))
            value: Any = _SCALARS.get(kind, str)(node.text)
        except ValueError as error:
            if self._takes_expressions and kind in (int, float):
                return node.text
            return self.wrong(node, trail, str(error))
        if field and (span := limits_of(field)) and not span[0] <= value <= span[1]:
            allowed = allowed_range(field).removesuffix(f" {trail[-1]}")  # "health ... 5 health"
            cause = f"must be from {allowed}, not {figure(value)}"
            return self.wrong(node, trail, cause)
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
            cause = f"must be {wanted} in [ ], not {_sort(node)}"
            return self.wrong(node, trail, cause + _as_range(node, trail))
        if any_length:
            kinds = kinds[:1] * len(node.items)
        elif len(node.items) != len(kinds):
            hint = ". Decimals take a point, not a comma" if len(node.items) > len(kinds) else ""
            cause = f"must have {len(kinds)} values, not {len(node.items)}{hint}"
            return self.wrong(node, trail, cause)
        values = [self.value(item, kinds[i], (*trail, i)) for i, item in enumerate(node.items)]
        return INVALID if any(value is INVALID for value in values) else values

    def _table(self, node: Node, kind: Any, trail: Trail) -> object:
        if is_blank(node):
            node = Table(node.place)
        if not isinstance(node, Table):
            lacks_space = isinstance(node, Scalar) and re.search(r"\w:\S", node.text)
            hint = ". Put a space after each colon" if lacks_space else ""
            return self.wrong(node, trail, f"must hold 'key: value' pairs, not {_sort(node)}{hint}")
        fields = _fields(kind) if is_model(kind) else None
        data, seen = {}, dict[str, Scalar]()
        for key, item in node.entries:
            name = _chosen_name(key.text, trail) if fields is None else setting_name(key.text)
            here = (*trail, name)
            if name in seen:
                first = seen[name].place.line
                self.wrong(key, here, f"is repeated: it is also on line {first}. Keep only one")
            elif fields is None:
                data[name] = self.value(item, (get_args(kind) or (Any,))[-1], here)
            elif name in fields:
                data[name] = self.value(item, fields[name].annotation, here, fields[name])
            elif len(self.problems) <= MOST_PROBLEMS:
                meant = closest(name, fields) or name
                self._note(key, (*trail, meant), _unknown_key(key, kind, trail))
            seen.setdefault(name, key)
        required = _required(kind) if self.is_whole else []
        if lacking := [name for name in required if data.get(name, INVALID) is INVALID]:
            return self._incomplete(node, trail, lacking)
        return {name: value for name, value in data.items() if value is not INVALID}

    def _incomplete(self, node: Node, trail: Trail, lacking: list[str]) -> object:
        for name in lacking:
            if (*trail, name) not in self._faulty:
                self.wrong(node, trail, f"needs '{name}'")
        return INVALID

    def note_refusals(self, error: ValidationError, root: Node) -> None:
        """Add what pydantic found, less what only follows from a problem already noted."""
        for detail in error.errors(include_url=False, include_input=False):
            trail = detail["loc"]
            is_excused = trail in self._faulty or (
                detail["type"] == "missing" and not self.is_whole
            )
            if not is_excused and len(self.problems) <= MOST_PROBLEMS:
                cause = _reworded(detail["type"], detail["msg"], detail.get("ctx", {}))
                self.problems.append(nearest(root, *trail).place.problem(_subject(trail) + cause))


def _chosen_name(key: str, trail: Trail) -> str:
    """A designer's own key stays as typed, except that `Chase` means the built-in `chase`."""
    names_a_state = bool(trail) and trail[-1] in ("states", "go", "always", "choose")
    is_built_in = setting_name(key) in (*built_in_states(), PREVIOUS)
    return setting_name(key) if names_a_state and is_built_in else key


def _reworded(sort: str, message: str, context: dict[str, Any]) -> str:
    if sort == "too_short":
        return f" has too few items: it needs at least {context['min_length']}"
    if sort == "string_pattern_mismatch" and context["pattern"].startswith("^#"):
        return ' must be a colour such as "#ff8800"'
    return ": " + message.removeprefix("Value error, ")


@cache
def _fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {
        field.alias or name: field for name, field in model.model_fields.items() if is_typed(field)
    }


def _most_items(field: FieldInfo) -> int:
    return most_items(field) or limits.VALUES


def _required(kind: Any) -> list[str]:
    fields = _fields(kind) if is_model(kind) else {}
    return [name for name, field in fields.items() if field.is_required()]


def _named_by_a_key(node: Node, kinds: list[Any]) -> list[Any]:
    """Of several models, the one whose required key the node has, even if that is misspelt."""
    by_key = {key: kind for kind in kinds for key in _required(kind)[:1]}
    typed = key_names(node)
    meant = (*typed, *(closest(key, by_key) for key in typed[:1]))
    return [by_key[key] for key in meant if key in by_key][:1]


def _lost_to_comment(node: Scalar) -> str:
    """The `#ff0000` of `tint: #ff0000`."""
    source, line, column, *_ = node.place
    rest = source.lines[line - 1][column - 1 :] if 0 < line <= len(source.lines) else ""
    found = re.match(r"\s*(#[0-9a-fA-F]{3,8})\b", rest)
    return found[1] if found and not node.text else ""


def _unknown_key(typed: Scalar, model: type[BaseModel], trail: Trail) -> str:
    key, in_flag = typed.text, typed.place.source.name.startswith("--set ")
    name, fields = setting_name(key), _fields(model)
    start = f"unknown key {quoted(key)}" + (f" in {_subject(trail)}" if trail else "")
    if ":" in key:
        return f"{start}. Put a space after the colon"
    if "set" in fields and name in Archetype.model_fields:
        return f"{start}. It is a setting: write set: {{{name}: ...}}"
    within = {s.key: s.path for s in settings_of(model) if len(s.path) > 1}
    homes = [path for dotted, path in within.items() if f".{dotted}".endswith(f".{name}")]
    if homes:
        ways = [": {".join(path) + ": ..." + "}" * (len(path) - 1) for path in homes]
        if in_flag:
            ways = [_subject((*trail, *path)) for path in homes]
        return f"{start}. It belongs in a group: write {' or '.join(ways)}"
    if not closest(name, fields):
        leaves = {path[-1]: dotted for dotted, path in within.items()}
        if match := closest(name, leaves, likeness=0.75):
            return f"{start}. Did you mean '{leaves[match]}'?"
    return f"{start}. {suggestion(name, fields)}"
