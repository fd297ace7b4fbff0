"""Compiling steps: the effects of an `on`, and the actions and effects of a state's `do`."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.registry import Reader, constant
from platformer.brain.knowledge.events import EVENTS, EVERY
from platformer.brain.rules.forms import ANY_NUMBER, SECONDS, Amount
from platformer.brain.rules.places import Locator, Whom
from platformer.brain.rules.verbs import (
    COMMON,
    REQUIRED,
    ActionKind,
    EffectKind,
    Verb,
    kind_named,
    verb_among,
)
from platformer.brain.scope import Findings, Path, Scope
from platformer.character.settings import AttackSettings
from platformer.state import Fixed
from platformer.wording import no_such, quoted

MOST_STEPS: Final = 64  # in one rule, or in one `do`

_DELAY: Final = Amount("seconds", (0, 1_000_000), (0, 5))
_REPEATS: Final = Amount("", (0, 10_000), (1, 12), whole=True)
_SAID_OTHERWISE: Final = {"death": "died", "die": "died", "hurt": "hit", "exit": "leave"}


class Effect(NamedTuple):
    kind: EffectKind
    path: Path
    values: dict[str, Reader]  # by the parameters of its function
    condition: Expression | None
    whom: Whom | None  # None is itself
    at: Locator | None
    after: Reader | None  # seconds
    repeat: Reader | None


class Rule(Fixed):
    """An effect or a list of them. Those with mistakes are left out, and noted in the scope.

    `label` opens each report of it, as in "on hit". One with no label is not reported.
    """

    def __init__(self, written: Any, scope: Scope, label: str) -> None:
        self.label, self.path, self.event = label, scope.path, scope.event
        self._recipe = written, scope.vocabulary, scope.path, scope.event, scope.giver, label
        steps = _written_steps(written, scope, in_do=False)
        self.effects = tuple(filter(None, [_effect(*it) for it in steps]))

    def recipe(self) -> tuple[Any, ...]:
        return self._recipe

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Rule":
        written, vocabulary, path, event, giver, label = arguments
        return cls(written, Scope(vocabulary, Findings(), path, event, giver), label)


def keys_of(item: Any) -> Mapping[str, Any]:
    """`cancel` is short for `{cancel: }`."""
    return item if isinstance(item, Mapping) else {str(item): None}


def _written_steps(written: Any, scope: Scope, *, in_do: bool) -> Iterator[tuple[Verb, Any, Scope]]:
    """Each step of a list, or the one that stands for a list, with its verb and its own scope."""
    scope, is_list = scope._replace(afresh=True), isinstance(written, list | tuple)
    if is_list and len(written) > MOST_STEPS:
        scope.refuse(f"a list has at most {MOST_STEPS} {'steps' if in_do else 'effects'}")
    for index, item in enumerate(written[:MOST_STEPS] if is_list else [written]):
        keys, here = keys_of(item), scope.at(index) if is_list else scope
        try:
            verb = verb_among(keys, in_do=in_do)
        except ValueError as error:
            for name in keys.keys() - COMMON.keys():
                here.mention("plugin", name)
            here.refuse(str(error))
        else:
            yield kind_named(verb, keys.get(verb), scope.giver, in_do=in_do), item, here


class _Arguments(NamedTuple):
    """What is written after a verb and beside it, compiled."""

    checked: dict[str, Any]  # by key, as plain values and settings
    values: dict[str, Reader]  # by the parameters of the verb's function
    condition: Expression | None


def _arguments_of(kind: Verb, item: Any, scope: Scope) -> _Arguments | None:
    """None if they have the wrong shape, or one is missing. Any mistake is noted in the scope."""
    name, given = kind.name, {key: it for key, it in keys_of(item).items() if it is not None}
    try:
        model = kind.model.model_validate(given) if given else None  # a model is slow to make
    except ValidationError as error:
        scope.findings.note_invalid(scope.path, error, keys=slice(1))
        return None
    checked = {key: getattr(model, f"{key}_") for key in given}
    if not kind.built_in:
        scope.mention("plugin", name)
        _note_numbers(given.get(name), scope.at(name))
    if name not in kind.options and checked.get(name) is False:
        scope.at(name).refuse(f"{name} takes no value: write just {name}")
    values = {}
    for key, option in kind.options.items():
        if key in given and option.form:
            values[option.parameter] = option.form.compile(given[key], scope.at(key))
        elif key in given:
            values[option.parameter] = constant(checked[key])
        elif option.default is REQUIRED:
            scope.refuse(f"{key} needs a value, as in {{{key}: ...}}. {kind.about}")
            return None
    condition = compiled(checked["if"], scope.at("if")) if "if" in given else None
    return _Arguments(checked, values, condition)


def _note_numbers(settings: Any, scope: Scope) -> None:
    """The plain numbers that a plug-in is given get sliders too."""
    for key, value in settings.items() if isinstance(settings, Mapping) else ():
        if type(value) in (int, float):
            scope.findings.numbers[(*scope.path, key)] = ANY_NUMBER


def _effect(kind: Verb, item: Any, scope: Scope) -> Effect | None:
    assert isinstance(kind, EffectKind)
    given = {key: it for key, it in keys_of(item).items() if it is not None}
    mistakes = len(scope.findings.mistakes)
    inner = scope._replace(to_others=given.get("to", "self") != "self")
    arguments = _arguments_of(kind, item, inner)
    if arguments is None:
        return None
    if kind.built_in:
        scope.mention("effect", kind.name)
    whom = Whom(given["to"], scope.at("to")) if inner.to_others else None
    at = Locator(given["at"], inner.at("at")) if "at" in given else None
    once = scope._replace(to_others=False)  # these two are read before there is an `each`
    after = _DELAY.compile(given["after"], once.at("after")) if "after" in given else None
    repeat = _REPEATS.compile(given["repeat"], once.at("repeat")) if "repeat" in given else None
    if len(scope.findings.mistakes) > mistakes:
        return None
    return Effect(kind, scope.path, arguments.values, arguments.condition, whom, at, after, repeat)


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
    for kind, item, here in _written_steps(do or "wait", scope, in_do=True):
        name, computed_before = kind.name, scope.findings.computed
        if not isinstance(kind, ActionKind):
            steps.append(EffectStep(name, Rule(item, here, f"in {state}")))
        elif arguments := _arguments_of(kind, item, here):
            checked, values, condition = arguments
            written = checked.get(name, kind.options[name].default) if kind.options else None
            is_computed = condition is not None or scope.findings.computed > computed_before
            steps.append(ActionStep(name, written, kind, values, condition, is_computed))
    return tuple(steps)


class Rulebook:
    """The rules of one `on`. `whose` ends their labels, as in " in rush"."""

    def __init__(self, written: Mapping[str, Any], scope: Scope, whose: str = "") -> None:
        self.on: dict[str, Rule] = {}
        self.timers: list[tuple[Reader, Rule]] = []  # each with its seconds
        begins_and_ends = scope.path[:1] in (("states",), ("phases",)) and len(scope.path) == 3
        for key, effects in written.items():
            event, _, seconds = key.strip().partition(" ")
            event = event.lower()
            here = scope.at(key)._replace(event=event, afresh=True)
            if event == EVERY and seconds:
                rule = Rule(effects, here, f"every {seconds}{whose}")
                self.timers.append((_period(seconds, here), rule))
            elif event == EVERY:
                here.refuse("it needs its seconds, as in `every 2`", in_key=True)
            elif event not in EVENTS or seconds:
                here.refuse(_no_event(key), in_key=True)
            elif event in ("enter", "leave") and not begins_and_ends:
                cure = "spawned" if event == "enter" else "died"
                here.refuse(
                    f"only a state or a phase has `{event}`. Did you mean '{cure}'?", in_key=True
                )
            else:
                self.on[event] = Rule(effects, here, f"on {event}{whose}")

    @property
    def events(self) -> set[str]:
        return {*self.on, *([EVERY] if self.timers else [])}


def _period(typed: str, scope: Scope) -> Reader:
    mistakes = scope.findings.mistakes
    before = len(mistakes)
    read = SECONDS.compile(typed, scope)
    mistakes[before:] = [it._replace(offset=0, in_key=True) for it in mistakes[before:]]
    return read


def _no_event(key: str) -> str:
    if meant := _SAID_OTHERWISE.get(key.lower()):
        return f"there is no event called {quoted(key)}. Did you mean '{meant}'?"
    return no_such("event", key, EVENTS)


def implied_by(attack: AttackSettings) -> list[dict[str, Any]]:
    """The effects at its strike that `summons` and `backfire` are short for."""
    effects: list[dict[str, Any]] = []
    if attack.kind == "summon" and attack.summons:
        effects.append({"spawn": attack.summons, "count": attack.count, "most": attack.most})
    if attack.backfire:
        effects.append({"damage": attack.backfire})
    return effects
