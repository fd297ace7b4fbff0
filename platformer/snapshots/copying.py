"""A deep copy that shares all that never changes. It is many times as quick as `deepcopy`."""

import random
from collections import deque
from collections.abc import Callable, Iterable
from copy import deepcopy
from operator import is_
from typing import Any, Final, TypeVar

from platformer import collector
from platformer.snapshots.classes import (
    ATOMS,
    Fields,
    NotPlain,
    dict_of,
    fields_of,
    never_changes,
    owner_of,
    sort_of,
)
from platformer.state import Memory

T = TypeVar("T")

# Both learn of each class when it is first met.
_SHARED: Final[set[type]] = set(ATOMS)
_MAKERS: Final[dict[type, Callable[["_Copier", Any], Any]]] = {}


@collector.paused()
def copy(root: T) -> T:
    """Nothing done to the copy or the original can change the other."""
    copier = _Copier()
    twin: T = copier.twins_of([root])[0]
    while copier.unfilled:
        copier.fill(*copier.unfilled.pop())
    return twin


class _Copier:
    """It has a method for each sort of thing, named `_copy_` and the sort."""

    def __init__(self) -> None:
        # Objects are filled in later, since a chain of them can be deeper than Python's stack.
        self.unfilled: list[tuple[Fields, object, object]] = []
        self._twins: dict[int, Any] = {}  # by the id of the original,
        self._originals: list[object] = []  # which is held, so that no id is used twice

    def twins_of(self, values: Iterable[Any]) -> list[Any]:
        return [it if type(it) in _SHARED else self._twin(it) for it in values]

    def fill(self, fields: Fields, original: object, twin: object) -> None:
        names, values = fields.read(original)
        try:
            fields.write(twin, names, self.twins_of(values))
        except NotPlain as error:
            raise error.found_in(original) from None

    def _twin(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind is tuple and _SHARED.issuperset(map(type, value)):
            return value
        twin = self._twins.get(id(value))
        if twin is None:
            if kind not in _MAKERS:
                if never_changes(kind):
                    _SHARED.add(kind)
                    return value
                _MAKERS[kind] = getattr(_Copier, f"_copy_{sort_of(kind)}")
            self._originals.append(value)
            twin = self._twins[id(value)] = _MAKERS[kind](self, value)
        return twin

    def _copy_object(self, value: Any) -> Any:
        kind: Any = type(value)
        fields = fields_of(kind)
        twin = self._twins[id(value)] = kind.__new__(kind)
        if fields.is_value:
            self.fill(fields, value, twin)
        else:
            self.unfilled.append((fields, value, twin))
        return twin

    def _copy_tuple(self, value: tuple[Any, ...]) -> Any:
        if _SHARED.issuperset(map(type, value)):
            return value
        parts = self.twins_of(value)
        return value if all(map(is_, parts, value)) else tuple.__new__(type(value), parts)

    def _copy_list(self, value: list[Any]) -> Any:
        return self.twins_of(value) if value else []

    def _copy_dict(self, value: dict[Any, Any]) -> Any:
        if _SHARED.issuperset(map(type, (*value, *value.values()))):
            return value.copy()
        factory = getattr(value, "default_factory", None)
        return dict_of(type(value), factory, self.twins_of(value), self.twins_of(value.values()))

    def _copy_set(self, value: Any) -> Any:
        return type(value)(self.twins_of(value))

    def _copy_deque(self, value: deque[Any]) -> Any:
        return deque(self.twins_of(value), value.maxlen)

    def _copy_random(self, value: random.Random) -> Any:
        twin = random.Random.__new__(random.Random)
        twin.setstate(value.getstate())
        return twin

    def _copy_fixed(self, value: Any) -> Any:
        recipe = value.recipe() or ()
        parts = self.twins_of(recipe)
        return value if all(map(is_, parts, recipe)) else value.from_recipe(*parts)

    def _copy_packable(self, value: Any) -> Any:
        recipe = value.recipe()
        if recipe is None:
            return self._copy_object(value)
        return value.from_recipe(*self.twins_of(recipe))

    def _copy_cache(self, value: Any) -> Any:
        return value.copy()

    def _copy_memory(self, value: Memory) -> Any:
        twin = Memory()
        try:
            twin.contents = deepcopy(value.contents)
        except Exception as error:  # which a user's own class may raise
            raise NotPlain(f"a plug-in's memory ({error})") from error
        return twin

    def _copy_code(self, value: Any) -> Any:
        owner = owner_of(value)
        return value if owner is None else getattr(self._twin(owner), value.__name__)
