"""Every way that some conditions can come out, found by trying the values that matter."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Final

from platformer.brain.conditions.lookup import setting_key
from platformer.brain.conditions.registry import COMPARISONS, condition_named
from platformer.brain.conditions.syntax import (
    Call,
    Comparison,
    Joined,
    Name,
    Not,
    Number,
    Part,
    Truth,
    parts_of,
)
from platformer.brain.settings.loadout import Loadout
from platformer.units import TICK, TICKS_PER_SECOND

_MOST_CASES: Final = 4000
_HAIR: Final = 1e-6
_NEVER_NEGATIVE: Final = ("distance", "distance_to", "from_home")

Case = dict[str, Any]  # a value for each name that varies


class TooManyCases(Exception):
    """Nothing can be said for sure."""


def variable(name: Name | Call) -> str:
    """Its key in a case. Each `chance` has a key of its own, since it is a draw of its own."""
    if isinstance(name, Call):
        return f"chance({id(name)})"
    arguments = f"({', '.join(name.arguments)})" if name.arguments else ""
    return name.name.lower() + arguments


def _outcomes(chance: Call) -> list[bool]:
    odds = chance.arguments[0]
    if not isinstance(odds, Number):
        return [False, True]
    return [odds.value > 0, odds.value >= (100 if odds.is_share else 1)]


class Cases:
    """`fixed` holds the names that have one value here, such as `done` in a state that waits."""

    def __init__(
        self, conditions: Sequence[Part], loadout: Loadout, fixed: Mapping[str, Any]
    ) -> None:
        self._loadout, self._health = loadout, loadout.settings.health
        parts = [part for condition in conditions for part in parts_of(condition)]
        self._choices: dict[str, list[Any]] = {}
        for part in parts:
            if isinstance(part, Call) and part.name == "chance":
                self._choices[variable(part)] = _outcomes(part)
            elif not isinstance(part, Number | Truth | Name | Comparison | Not | Joined):
                raise TooManyCases
        for name in (it for it in parts if isinstance(it, Name) and not self._setting(it)):
            key = variable(name)
            if key not in self._choices:
                self._choices[key] = [fixed[key]] if key in fixed else self._values_of(name, parts)
        if math.prod(map(len, self._choices.values())) > _MOST_CASES:
            raise TooManyCases

    def __iter__(self) -> Iterator[Case]:
        for values in product(*self._choices.values()):
            case = dict(zip(self._choices, values, strict=True))
            if not (case.get("sees") and case.get("knows") is False):
                yield case

    def _setting(self, name: Name) -> str | None:
        """The key of the setting that a name stands for, if it does."""
        key = setting_key(name.name, self._loadout.settings.numbers)
        return key if name.arguments is None and key in self._loadout.values() else None

    def _values_of(self, name: Name, parts: list[Part]) -> list[Any]:
        word = name.name.lower()
        kind = None if name.name in self._loadout.settings.vars else condition_named(word)
        if "." in word or (kind is not None and kind.gives == "word"):
            raise TooManyCases
        if kind is not None and kind.gives == "truth":
            return [False, True]
        marks = {0.0, *(mark for it in parts for mark in self._marks(it, variable(name)))}
        values = sorted({it + offset for it in marks for offset in (-_HAIR, 0, _HAIR)})
        if word == "time":  # in whole ticks, so that `time == 0.01` is seen never to hold
            near = {max(1, math.floor(it / TICK) + n) for it in marks for n in (0, 1, 2)}
            return [count / TICKS_PER_SECOND for count in sorted(near | {1})]
        if word == "health":
            whole = {math.floor(it) + n for it in marks for n in (-1, 0, 1)} | {1, self._health}
            return [it for it in sorted(whole) if 1 <= it <= self._health]
        return [None, *(it for it in values if it >= 0 or word not in _NEVER_NEGATIVE)]

    def _marks(self, part: Part, key: str) -> Iterator[float]:
        """The values at which a comparison with that name changes."""
        if isinstance(part, Comparison):
            for one, other in (part.left, part.right), (part.right, part.left):
                if isinstance(one, Name) and variable(one) == key:
                    is_setting = isinstance(other, Name) and self._setting(other)
                    if not (is_setting or isinstance(other, Number)):
                        raise TooManyCases
                    yield self.value(other, {}) or 0.0

    def value(self, part: Part, case: Case) -> Any:
        if isinstance(part, Number):
            return part.value * self._health / 100 if part.is_share else part.value
        if isinstance(part, Truth):
            return part.value
        if isinstance(part, Call):
            return case[variable(part)]
        if isinstance(part, Name):
            setting = self._setting(part)
            return case[variable(part)] if setting is None else self._loadout.values()[setting]
        if isinstance(part, Comparison):
            left, right = self.value(part.left, case), self.value(part.right, case)
            return left is not None and right is not None and COMPARISONS[part.sign](left, right)
        if isinstance(part, Not):
            return not self.value(part.inner, case)
        assert isinstance(part, Joined)
        return (any if part.word == "or" else all)(self.value(each, case) for each in part.parts)
