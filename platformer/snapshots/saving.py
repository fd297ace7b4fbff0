"""A graph of the simulation's objects as JSON values, and back.

A number, a string, a bool or None stands for itself, and a tuple is an array. Anything else is a
numbered node, and `{"#": 7}` refers to one. A node is the number of its kind, and then its values.
A kind is a class's name, as in "world.Actor", and the names of its fields. So a migration can
rename, add or drop a field without knowing any of today's classes.

Reading makes only the simulation's own classes, and sets their fields. Data can name nothing else.
"""

import base64
import random
import struct
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Final

from pydantic import BaseModel

from platformer import collector
from platformer.snapshots.classes import ATOMS, NotPlain, dict_of, fields_of, owner_of, sort_of
from platformer.state import Memory

Json = Any
Names = tuple[str, ...]  # of fields

FORMAT: Final = 2  # which changes with the simulation's classes

_PACKAGES: Final = tuple(
    f"platformer.{name}."
    for name in ("physics", "character", "sensors", "navigation", "brain", "look", "world")
)
_STANDARD: Final[dict[str, Any]] = {
    it.__name__: it
    for it in (
        int, float, bytes, list, deque, set, frozenset, dict, defaultdict, Counter, random.Random,
        Memory,
    )
}  # fmt: skip
_METHOD: Final = "method"  # the kind of a bound method: its owner and its name
_CODE: Final = "code"  # the kind of a class that is itself a value: its name
_RECIPE: Final = "*"  # stands in place of the fields of a kind that is made from a recipe
_TWISTER: Final = struct.Struct("<625I")  # the state of a random stream


def admit(*kinds: type) -> None:
    """Let these classes' objects be saved too, though they are not the simulation's."""
    _STANDARD.update((kind.__name__, kind) for kind in kinds)


@collector.paused()
def encode(root: object, on_forgetting: Callable[[NotPlain], None] | None = None) -> Json:
    """Given `on_forgetting`, a plug-in's memory that is not plain is reported, and left out."""
    encoder = _Encoder(on_forgetting)
    top = encoder.values([root])[0]
    while encoder.unwritten:
        encoder.write_object(*encoder.unwritten.pop())
    kinds = [[_name_of(kind), *names] for kind, names in encoder.kinds]
    return {"format": FORMAT, "root": top, "kinds": kinds, "nodes": encoder.nodes}


@collector.paused()
def decode(data: Json, part: int | None = None) -> Any:
    """The root, or only one `part` of it. Raises ValueError if `encode` did not give the data."""
    try:
        if data["format"] != FORMAT:
            raise ValueError(f"it is in format {data['format']}, which needs a later release")
        decoder = _Decoder(data["kinds"], data["nodes"])
        root = decoder.values([data["root"] if part is None else data["root"][part]])[0]
        while decoder.unfilled:
            decoder.fill(*decoder.unfilled.pop())
    except (
        ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, struct.error
    ) as error:  # fmt: skip
        raise ValueError(f"{type(error).__name__}: {error}") from None
    return root


@cache
def _name_of(code: Any) -> str:
    if isinstance(code, str):
        return code
    if code in _STANDARD.values():
        return str(code.__name__)
    if not (isinstance(code, type) and code.__module__.startswith(_PACKAGES)):
        raise NotPlain(f"{code.__module__}.{code.__qualname__}")
    return f"{code.__module__.split('.')[1]}.{code.__qualname__}"


@cache
def _named(name: str) -> Any:
    """A class of the simulation, in any module of its package. Nothing is imported to find it."""
    if name in _STANDARD:
        return _STANDARD[name]
    package, _, member = name.partition(".")
    for path, module in list(sys.modules.items()):
        if path.startswith(_PACKAGES) and path.split(".")[1] == package:
            found = vars(module).get(member)
            if isinstance(found, type) and found.__module__ == path:
                return found
    raise ValueError(f"this release has nothing called {name}")


class _Encoder:
    def __init__(self, on_forgetting: Callable[[NotPlain], None] | None) -> None:
        self.kinds: dict[tuple[Any, Names], int] = {}  # by class and fields
        self.nodes: list[Json] = []
        self.unwritten: list[tuple[object, list[Json]]] = []  # a chain may outgrow Python's stack
        self._on_forgetting = on_forgetting
        self._references: dict[int, Json] = {}  # by the id of what is stored,
        self._stored: list[object] = []  # which is held, so that no id is used twice

    def values(self, values: Iterable[Any]) -> list[Json]:
        return [it if type(it) in ATOMS else self._value(it) for it in values]

    def _value(self, value: Any) -> Json:
        kind = type(value)
        if kind is tuple:
            return value if ATOMS.issuperset(map(type, value)) else self.values(value)
        reference = self._references.get(id(value))
        if reference is None:
            node: list[Json] = []
            reference = self._references[id(value)] = {"#": len(self.nodes)}
            self._stored.append(value)
            self.nodes.append(node)
            self._write(value, kind, node)
        return reference

    def _write(self, value: Any, kind: Any, node: list[Json]) -> None:
        names: Names = ()
        parts: Iterable[Any] = value
        match sort_of(kind):
            case "object":
                return self.unwritten.append((value, node))
            case "tuple":
                names = kind._fields
            case "dict":
                factory = (value.default_factory,) if kind is defaultdict else ()
                parts = [*factory, *value, *value.values()]
            case "fixed" | "packable":
                recipe = value.recipe()
                if recipe is None:
                    return self.write_object(value, node)
                names, parts = (_RECIPE,), recipe
            case "settings":
                names = tuple(vars(value))
                parts = tuple(sorted(value.model_fields_set)), *vars(value).values()
            case "deque":
                parts = value.maxlen, *value
            case "bytes":
                parts = [value.hex()]
            case "random":
                _, words, gauss = value.getstate()
                parts = base64.b64encode(_TWISTER.pack(*words)).decode(), gauss
            case "cache":
                parts = ()
            case "flags":
                parts = [int(value)]
            case "memory":
                parts = [self._remembered(value.contents)]
            case "code":
                if (owner := owner_of(value)) is None:
                    return self._fill(node, _CODE, (), [_name_of(value)])
                return self._fill(node, _METHOD, (), [owner, value.__name__])
        return self._fill(node, kind, names, parts)

    def _remembered(self, contents: dict[str, Any]) -> dict[str, Any]:
        if self._on_forgetting:
            try:
                encode(contents)
            except NotPlain as error:
                self._on_forgetting(error)
                return {}
        return contents

    def write_object(self, holder: object, node: list[Json]) -> None:
        kind: Any = type(holder)
        names, values = fields_of(kind).read(holder)
        try:
            self._fill(node, kind, tuple(names), values)
        except NotPlain as error:
            raise error.found_in(holder) from None

    def _fill(self, node: list[Json], kind: Any, names: Names, values: Iterable[Any]) -> None:
        node.append(self.kinds.setdefault((kind, names), len(self.kinds)))
        node += self.values(values) if values else ()


class _Decoder:
    def __init__(self, kinds: list[list[str]], nodes: list[Json]) -> None:
        self.unfilled: list[tuple[object, Names, list[Json]]] = []
        # Only the kinds that the root leads to need exist, so a part can be read alone.
        self._kind = cache(lambda which: _checked(*kinds[which]))
        self._nodes = nodes
        self._made: list[Any] = [None] * len(nodes)

    def values(self, values: Iterable[Json]) -> list[Any]:
        return [it if type(it) in ATOMS else self._value(it) for it in values]

    def _value(self, value: Json) -> Any:
        if type(value) is not dict:
            return tuple(value if ATOMS.issuperset(map(type, value)) else self.values(value))
        number = value["#"]
        made = self._made[number]
        if made is None:
            made = self._made[number] = self._make(number)
        return made

    def _make(self, number: int) -> Any:
        which, *stored = self._nodes[number]
        kind, sort, names = self._kind(which)
        if sort == "object":
            made = kind.__new__(kind)
            self.unfilled.append((made, names, stored))
            return made
        if sort == "value":  # which may be a key or an argument, so it cannot wait
            made = self._made[number] = kind.__new__(kind)
            self.fill(made, names, stored)
            return made
        if not stored and sort in ("list", "dict"):
            return kind()
        parts = self.values(stored)
        match sort:
            case "list":
                return parts
            case "tuple":
                return kind._make(parts)
            case "older tuple":
                return kind(**dict(zip(names, parts, strict=True)))
            case "dict":
                factory = parts.pop(0) if kind is defaultdict else None
                return dict_of(kind, factory, parts[: len(parts) // 2], parts[len(parts) // 2 :])
            case "fixed" | "packable":
                return kind.from_recipe(*parts)
            case "settings":
                return _settings(kind, set(parts[0]), dict(zip(names, parts[1:], strict=True)))
            case "set":
                return kind(parts)
            case "deque":
                return deque(parts[1:], parts[0])
            case "bytes":
                return bytes.fromhex(parts[0])
            case "random":
                stream = random.Random.__new__(random.Random)
                words = _TWISTER.unpack(base64.b64decode(parts[0]))
                stream.setstate((random.Random.VERSION, words, parts[1]))
                return stream
            case "cache":
                return kind()
            case "flags":
                return kind(parts[0])
            case "memory":
                memory = Memory()
                memory.contents.update(parts[0])
                return memory
            case "method":
                return _method(*parts)
            case _:
                return _named(parts[0])

    def fill(self, holder: object, names: Names, stored: list[Json]) -> None:
        if len(names) != len(stored):
            raise ValueError(f"a {type(holder).__name__} has too few or too many values")
        fields_of(type(holder)).write(holder, names, self.values(stored))


def _checked(name: str, *fields: str) -> tuple[Any, str, Names]:
    """A stored kind's class, how its nodes are read, and its fields."""
    if name in (_METHOD, _CODE):
        return None, name, fields
    kind = _named(name)
    sort = sort_of(kind)
    if (sort == "settings" and not _will_do(fields, kind)) or any("__" in it for it in fields):
        raise ValueError(f"this release's {name} has other fields")
    if sort == "tuple" and fields != kind._fields:
        return kind, "older tuple", fields
    if sort in ("object", "fixed", "packable") and fields != (_RECIPE,):
        is_value = sort == "fixed" or fields_of(kind).is_value
        return kind, "value" if is_value else "object", fields
    return kind, sort, fields


def _will_do(fields: Names, kind: type[BaseModel]) -> bool:
    required = {name for name, field in kind.model_fields.items() if field.is_required()}
    return required <= set(fields) <= set(kind.model_fields)


def _settings(kind: type[BaseModel], given: set[str], values: dict[str, Any]) -> BaseModel:
    """They were checked when they were first read, and their validators take files' spellings."""
    if len(values) < len(kind.model_fields):  # a setting has been added since
        return kind.model_construct(given, **values)
    made = kind.__new__(kind)
    unused = {"__pydantic_extra__": None, "__pydantic_private__": None}  # which `==` compares
    made.__setstate__({"__dict__": values, "__pydantic_fields_set__": given, **unused})
    return made


def _method(owner: object, name: str) -> Any:
    kind: Any = type(owner)
    if name.startswith("__") or sort_of(kind) not in ("object", "fixed"):
        raise ValueError(f"{name} is no method of the simulation's")
    return getattr(owner, name)
