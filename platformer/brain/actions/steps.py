"""From a state's `do`, as it was written, to its steps."""

from typing import Any, NamedTuple

from platformer.brain.conditions.expression import Expression
from platformer.brain.conditions.registry import Reader
from platformer.brain.rules.rule import Rule, arguments_of, written_steps
from platformer.brain.rules.verbs import ActionKind
from platformer.brain.scope import Scope


class ActionStep(NamedTuple):
    name: str
    written: Any  # after its name, or its default
    kind: ActionKind
    values: dict[str, Reader]  # by the parameters of its class
    condition: Expression | None  # without which it is passed over
    is_computed: bool  # it reads values as it begins


class EffectStep(NamedTuple):
    name: str
    rule: Rule


Step = ActionStep | EffectStep


def steps_of(do: Any, scope: Scope, state: str) -> tuple[Step, ...]:
    """Those with mistakes are noted in the scope. No `do` is `wait`."""
    steps: list[Step] = []
    for kind, item, here in written_steps(do or "wait", scope, in_do=True):
        name, computed_before = kind.name, scope.findings.computed
        if not isinstance(kind, ActionKind):
            steps.append(EffectStep(name, Rule(item, here, f"in {state}")))
        elif arguments := arguments_of(kind, item, here):
            checked, values, condition = arguments
            written = checked.get(name, kind.options[name].default) if kind.options else None
            is_computed = condition is not None or scope.findings.computed > computed_before
            steps.append(ActionStep(name, written, kind, values, condition, is_computed))
    return tuple(steps)
