"""A deep copy that shares all that never changes. It is several times as quick as `deepcopy`."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable
from operator import is_
from typing import Any, Final, TypeVar

from platformer.snapshots.classes import (
    ATOMS,
    NotPlain,
    fields_of,
    never_changes,
    owner_of,
    sort_of,
)

T = TypeVar("T")

_SHARED: Final[set[type]] = set(ATOMS)  # and each class found never to change


def copy(root: T) -> T:
    """Nothing done to the copy or the original can change the other."""
    copier = _Copier()
    twin: T = copier.twins_of([root])[0]
    while copier.unfilled:
        copier.fill(*copier.unfilled.pop())
    return twin


class _Copier:
    def __init__(self) -> None:
        # Objects are filled in later, since a chain of them can be deeper than Python's stack.
        self.unfilled: list[tuple[object, object]] = []
        self._twins: dict[int, Any] = {}  # by the id of the original
        self._originals: list[object] = []  # held, so that no id is used twice

    def twins_of(self, values: Iterable[Any]) -> list[Any]:
        return [it if type(it) in _SHARED else self._twin(it) for it in values]

    def fill(self, original: object, twin: object) -> None:
        fields = fields_of(type(original))
        names, values = fields.read(original)
        try:
            fields.write(twin, names, self.twins_of(values))
        except NotPlain as error:
            raise error.found_in(original) from None

    def _twin(self, value: Any) -> Any:
        kind = type(value)
        if kind is tuple and _SHARED.issuperset(map(type, value)):
            return value
        twin = self._twins.get(id(value))
        if twin is not None:
            return twin
        if never_changes(kind):
            _SHARED.add(kind)
            return value
        self._originals.append(value)
        twin = self._twins[id(value)] = self._make(value, kind)
        return twin

    def _make(self, value: Any, kind: Any) -> Any:
        match sort_of(kind):
            case "object":
                twin = self._twins[id(value)] = kind.__new__(kind)
                if fields_of(kind).is_value:
                    self.fill(value, twin)
                else:
                    self.unfilled.append((value, twin))
                return twin
            case "list":
                return self.twins_of(value)
            case "tuple":
                parts = self.twins_of(value)
                return value if all(map(is_, parts, value)) else tuple.__new__(kind, parts)
            case "dict":
                pairs = zip(self.twins_of(value), self.twins_of(value.values()), strict=True)
                return dict(pairs) if kind is dict else defaultdict(value.default_factory, pairs)
            case "fixed":
                recipe = value.recipe() or ()
                parts = self.twins_of(recipe)
                return value if all(map(is_, parts, recipe)) else kind.from_recipe(*parts)
            case "set":
                return kind(self.twins_of(value))
            case "deque":
                return deque(self.twins_of(value), value.maxlen)
            case "random":
                twin = random.Random.__new__(random.Random)
                twin.setstate(value.getstate())
                return twin
            case "cache":
                return value.copy()
            case _:
                owner = owner_of(value)
                return value if owner is None else getattr(self._twin(owner), value.__name__)
