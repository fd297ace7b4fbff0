"""Warnings about triggers that can never fire, or that fire too soon."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Final

from platformer.brain.conditions.registry import COMPARISONS
from platformer.brain.conditions.syntax import (
    Comparison,
    Joined,
    Name,
    Not,
    Number,
    Part,
    Truth,
    names_in,
    parse,
)
from platformer.content.documents.scalars import to_number
from platformer.content.documents.tree import Node, Scalar, nearest
from platformer.content.errors import Problem
from platformer.content.levels.faults import obtainable
from platformer.content.load import LoadedLevel
from platformer.units import Box
from platformer.wording import figure, listed
from platformer.world.level import SOLID, Level
from platformer.world.simulation import Simulation
from platformer.world.things.script import TRIGGERS
from platformer.world.things.trigger import LiveTrigger, Trigger

_Values = set[float] | None  # all that an expression can come to; None if it can be anything
_EITHER: Final = {0.0, 1.0}


def trigger_warnings(loaded: LoadedLevel) -> Iterator[Problem]:
    """A trigger counts as able to fire unless it is plain from the level that it cannot."""
    waiting = dict(enumerate(loaded.level.having(Trigger).items()))
    if not waiting:
        return
    while True:  # one that can fire may set what another waits for
        world = _Possibilities(loaded, idle=set(waiting))
        causes = {index: world.obstacle(it) for index, (_, it) in waiting.items()}
        if all(causes.values()):
            break
        waiting = {index: it for index, it in waiting.items() if causes[index]}
    for index, (number, _) in waiting.items():
        yield loaded.typed[number].place.problem(f"this trigger can never fire: {causes[index]}")
    yield from _premature(loaded)


def _premature(loaded: LoadedLevel) -> Iterator[Problem]:
    """Warns of `alive(wave) == 0`, which also holds before the wave has come."""
    groups = {it.name for it in loaded.mentions if it.kind == "group"}
    world = Simulation(loaded.level)
    world.step()
    for trigger in world.things.of(LiveTrigger):
        names = names_in(parse(trigger.spec.when)) if trigger.fired and trigger.spec.when else ()
        for name in {it.arguments[0] for it in names if it.arguments}:
            if name in groups:
                cause = (
                    f"this trigger fires as the level begins, since nobody of {name} is there yet. "
                    "Make it wait for a variable too, as in: level.wave == 1 and ..."
                )
                yield nearest(loaded.typed[trigger.number], "when").place.problem(cause)


class _Possibilities:
    """What a level's variables and items can come to, if the `idle` triggers never fire."""

    def __init__(self, loaded: LoadedLevel, idle: set[int]) -> None:
        self._level = level = loaded.level
        self._vars: dict[str, _Values] = {
            name: {value} for name, value in level.vars.items() if name.startswith("level.")
        }
        live = [it for it in loaded.mentions if not (it.path[0] == TRIGGERS and it.path[1] in idle)]
        self._items = obtainable(level, live)
        for it in live:
            if it.kind == "set" and (known := self._vars.get(it.name)) is not None:
                value = _constant(it.node)
                self._vars[it.name] = None if value is None else known | {value}
        if any(it.kind == "plugin" for it in live):  # whose effects may do anything
            self._vars, self._items = {}, set(level.items)

    def obstacle(self, trigger: Trigger) -> str:
        """Why it cannot fire, or else nothing."""
        if trigger.box and (cause := _unenterable(self._level, trigger.box)):
            return cause
        if not trigger.when or any(self._truths(parse(trigger.when))):
            return ""
        names = names_in(parse(trigger.when))
        limits = [self._limit(it, values) for it in names if (values := self._values(it))]
        return "; ".join(dict.fromkeys(limits)) or "its `when` is never true"

    def _limit(self, name: Name, values: set[float]) -> str:
        if name.arguments:
            return f"no {name.arguments[0]} is placed, spawned or given"
        return f"{name.name} is only ever {listed([figure(it) for it in sorted(values)])}"

    def _truths(self, part: Part) -> set[float]:
        values = self._values(part)
        return _EITHER if values is None else {float(bool(it)) for it in values}

    def _values(self, part: Part) -> _Values:
        match part:
            case Number() | Truth():
                return {float(part.value)}
            case Name(name="has", arguments=(item,)):
                return None if item in self._items else {0.0}
            case Name():
                return self._vars.get(part.name)
            case Not():
                return {1 - it for it in self._truths(part.inner)}
            case Joined():
                each, join = list(map(self._truths, part.parts)), max if part.word == "or" else min
                return {join(map(min, each)), join(map(max, each))}
            case Comparison():
                left, right = self._values(part.left), self._values(part.right)
                if left is not None and right is not None:
                    return {float(COMPARISONS[part.sign](*it)) for it in product(left, right)}
        return None


def _constant(node: Node) -> float | None:
    with suppress(ValueError):
        return to_number(node.text) if isinstance(node, Scalar) else None
    return None


def _unenterable(level: Level, box: Box) -> str:
    left, bottom, right, top = box
    if right <= 0 or left >= level.width or top < -2:
        return "its box is outside the level"
    rows = range(math.floor(bottom), math.ceil(top))
    if rows.start >= 0 and rows.stop <= len(level.tiles):
        cells = (level.tiles[-1 - y][max(0, math.floor(left)) : math.ceil(right)] for y in rows)
        if all(set(row) == {SOLID} for row in cells):
            return "its box is inside solid ground. y counts up from the bottom row"
    return ""
