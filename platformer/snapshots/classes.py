"""What sort of thing each class makes, and how to get at the fields of its objects."""

import dataclasses
import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from enum import IntFlag
from functools import cache
from itertools import repeat
from operator import attrgetter
from types import BuiltinFunctionType, FunctionType, MethodType, NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from platformer.state import Cache, Fixed, Memory, Packable

ATOMS: Final[frozenset[type]] = frozenset({NoneType, bool, int, float, str})

Sort = Literal[
    "tuple", "list", "set", "dict", "deque", "bytes", "random", "code",
    "flags", "settings", "fixed", "packable", "cache", "memory", "object",
]  # fmt: skip

_SORTS: Final[dict[type, Sort]] = {
    list: "list",
    set: "set",
    frozenset: "set",
    dict: "dict",
    defaultdict: "dict",
    Counter: "dict",
    deque: "deque",
    bytes: "bytes",
    random.Random: "random",
    FunctionType: "code",
    BuiltinFunctionType: "code",
    MethodType: "code",
    Memory: "memory",
}
_FAMILIES: Final[dict[type, Sort]] = {
    tuple: "tuple",
    type: "code",
    IntFlag: "flags",
    BaseModel: "settings",
    Fixed: "fixed",
    Packable: "packable",
    Cache: "cache",
}


class NotPlain(TypeError):
    """A world refers to something that cannot be copied or saved."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is not plain data")

    def found_in(self, holder: object) -> "NotPlain":
        self.args = (f"{self.args[0]}, in a {type(holder).__qualname__}",)
        return self


@cache
def sort_of(kind: type) -> Sort:
    if kind in _SORTS:
        return _SORTS[kind]
    for family, sort in _FAMILIES.items():
        if issubclass(kind, family):
            return sort
    if not kind.__module__.startswith("platformer."):
        raise NotPlain(f"a {kind.__qualname__}")
    return "object"


def dict_of(kind: Any, factory: Any, keys: list[Any], values: list[Any]) -> Any:
    """`factory` is for a defaultdict."""
    plain = dict(zip(keys, values, strict=True))
    if kind is dict:
        return plain
    return defaultdict(factory, plain) if kind is defaultdict else kind(plain)


def owner_of(code: Any) -> object:
    """The object that a method is bound to, or None for a function or a class."""
    if "<" in code.__qualname__:
        raise NotPlain(f"the closure {code.__qualname__}")
    owner = getattr(code, "__self__", None)
    return None if isinstance(owner, type(random)) else owner


def never_changes(hint: Any) -> bool:
    """Whether the type says so of a value and of all that it holds, so that nobody need look."""
    return _never_changes(hint, ())


@cache
def _never_changes(hint: Any, within: tuple[type, ...]) -> bool:
    origin = get_origin(hint)
    if hint in ATOMS or hint in (bytes, Ellipsis) or origin is Literal or hint in within:
        return True
    if origin in (tuple, frozenset, Union, UnionType):
        return all(_never_changes(it, within) for it in get_args(hint))
    if not isinstance(hint, type):
        return False
    if issubclass(hint, BaseModel | IntFlag):
        return True
    if issubclass(hint, Fixed):
        return hint.recipe is Fixed.recipe and hint is not Fixed
    is_frozen = dataclasses.is_dataclass(hint) and vars(hint)["__dataclass_params__"].frozen
    if not (is_frozen or hasattr(hint, "_fields")):
        return False
    try:
        hints = get_type_hints(hint)
    except NameError:  # a name that only the type checker imports
        return False
    return bool(hints) and all(_never_changes(it, (*within, hint)) for it in hints.values())


class Fields:
    """The fields of one class's objects, whether it has slots or a dict, or is compiled."""

    def __init__(self, kind: type) -> None:
        slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
        names = dict.fromkeys([*slots, *getattr(kind, "__mypyc_attrs__", ())])
        self._slots = tuple(name for name in names if not name.startswith("__"))
        self._has_dict = bool(kind.__dictoffset__) and "__mypyc_attrs__" not in vars(kind)
        # A getter of one name would give the value itself, and not a tuple.
        self._get = attrgetter(*self._slots) if len(self._slots) > 1 else None
        self._put: Any = object.__setattr__ if dataclasses.is_dataclass(kind) else setattr
        # An object that is hashed by its value must be whole before it can be a key.
        self.is_value = any(vars(base).get("__hash__") for base in kind.__mro__[:-1])

    def read(self, holder: object) -> tuple[Iterable[str], Iterable[Any]]:
        """The names of the fields that are set, and their values."""
        names = self._slots
        if not names:
            return (own := vars(holder) if self._has_dict else {}), own.values()
        try:
            values = self._get(holder) if self._get else tuple(getattr(holder, it) for it in names)
        except AttributeError:
            names = tuple(name for name in names if hasattr(holder, name))
            values = tuple(getattr(holder, name) for name in names)
        if self._has_dict:
            others = vars(holder)
            return (*names, *others), (*values, *others.values())
        return names, values

    def write(self, holder: object, names: Iterable[str], values: Iterable[Any]) -> None:
        deque(map(self._put, repeat(holder), names, values), maxlen=0)  # a loop in C


fields_of: Final[Callable[[type], Fields]] = cache(Fields)
