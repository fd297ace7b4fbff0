"""The conditions and effects that a level holds, compiled for the character who is `self`."""

from typing import Annotated, Any, Final, NamedTuple

from pydantic import WithJsonSchema

from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.machine import Machine
from platformer.brain.rules.rule import Rule
from platformer.brain.scope import Findings, Path
from platformer.settings import Effects
from platformer.state import Cache

TRIGGERS: Final = "triggers"  # the first step in the path of a trigger's rule
_MOST_MACHINES: Final = 64

EffectList = Annotated[Effects, WithJsonSchema({"type": ["object", "array", "string"]})]


class WrittenRule(NamedTuple):
    """A trigger's or an item's condition and effects, as they were written."""

    path: Path  # to the trigger or the item, in a level file
    label: str  # for reports
    keys: tuple[str, str]  # under which the next two stand
    condition: str
    effects: Any

    def compile(self, machine: Machine) -> "Compiled":
        scope, (condition_key, effects_key) = machine.scope().at(*self.path), self.keys
        condition = compiled(self.condition, scope.at(condition_key)) if self.condition else None
        rule = Rule(self.effects, scope.at(effects_key), self.label)
        return Compiled(condition, rule, scope.findings)


class Compiled(NamedTuple):
    condition: Expression | None
    rule: Rule
    findings: Findings


class CompiledScripts(Cache):
    def __init__(self) -> None:
        self._known: dict[Path, dict[Machine, Compiled]] = {}

    def of(self, script: WrittenRule, machine: Machine) -> Compiled:
        known = self._known.setdefault(script.path, {})
        if machine not in known:
            if len(known) > _MOST_MACHINES:  # a dragged slider makes a new one on each tick
                known.clear()
            known[machine] = script.compile(machine)
        return known[machine]

    def copy(self) -> "CompiledScripts":
        twin = CompiledScripts()
        twin._known = self._known  # an edit of the level makes a new cache, so it can be shared
        return twin
