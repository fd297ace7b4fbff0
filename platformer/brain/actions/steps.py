"""From a state's `do`, as it was written, to its steps."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.registry import Reader
from platformer.brain.rules.rule import (
    Rule,
    keys_of,
    listed,
    note_numbers,
    refuse_shape,
    refuse_verb,
    verb_among,
)
from platformer.brain.rules.verbs import ACTIONS, EFFECTS, ActionKind
from platformer.brain.scope import Scope
from platformer.wording import quoted


class ActionStep(NamedTuple):
    name: str
    written: Any  # after its name, or its default
    kind: ActionKind
    read: Reader  # gives the setting that the action is made with
    condition: Expression | None  # without which it is passed over
    is_computed: bool  # it reads values as it begins


class EffectStep(NamedTuple):
    name: str
    written: Any
    rule: Rule


Step = ActionStep | EffectStep


def names_an_action(verb: str) -> bool:
    """And not an effect. Where both have the name, it is a plug-in's."""
    return verb in ACTIONS and (verb not in EFFECTS or EFFECTS[verb].built_in)


def steps_of(do: Any, scope: Scope, state: str) -> tuple[Step, ...]:
    """Those with mistakes are left out, and noted in the scope. No `do` is `wait`."""
    steps: list[Step | None] = []
    for item, here in listed(do or "wait", scope._replace(afresh=True), "steps"):
        try:
            verb = verb_among(keys_of(item), in_do=True)
        except ValueError as error:
            refuse_verb(item, error, here)
            continue
        if names_an_action(verb):
            steps.append(_action(ACTIONS[verb], dict(keys_of(item)), here))
        else:
            steps.append(EffectStep(verb, item, Rule(item, here, f"in {state}")))
    return tuple(filter(None, steps))


def _action(kind: ActionKind, given: dict[str, Any], scope: Scope) -> ActionStep | None:
    name, computed = kind.name, scope.findings.computed
    text = given.pop("if", None)
    condition = None if text is None else compiled(str(text), scope.at("if"))
    if len(given) > 1:
        other = next(key for key in given if key != name)
        scope.at(other).refuse(f"an action takes `if`, but not {quoted(other)}", in_key=True)
        return None
    (written,), here = given.values(), scope.at(name)
    if not kind.built_in:
        scope.mention("plugin", name)
    if written is None and kind.takes is not None and kind.default is None:
        scope.refuse(f"{name} needs a value, as in {{{name}: ...}}. {kind.about}")
        return None
    if kind.takes is None and written not in (None, True):
        here.refuse(f"{name} takes no settings: write just {name}")
        return None
    is_given = written is not None and kind.takes is not None
    try:
        setting = kind.adapter.validate_python(written) if is_given else kind.default
    except ValidationError as error:
        refuse_shape(error, here)
        return None
    read = kind.form.compile(written, here) if kind.form and is_given else lambda _: setting
    if not kind.built_in:
        note_numbers(written, here)
    is_computed = condition is not None or scope.findings.computed > computed
    return ActionStep(name, setting, kind, read, condition, is_computed)


def actions_in(do: Any) -> list[tuple[str, Any]]:
    """Each key of each step and what follows it, unchecked."""
    items = do if isinstance(do, list | tuple) else [do or "wait"]
    return [pair for item in items for pair in keys_of(item).items()]
