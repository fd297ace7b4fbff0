"""From `on`, as it was written, to the effects of each event."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.registry import Reader
from platformer.brain.knowledge.events import EVENTS, EVERY
from platformer.brain.rules.forms import ANY_NUMBER, SECONDS, Amount, Whom
from platformer.brain.rules.places import Locator
from platformer.brain.rules.verbs import ACTIONS, COMMON, EFFECTS, REQUIRED, EffectKind, kind_named
from platformer.brain.scope import Findings, Path, Scope
from platformer.character.settings import AttackSettings
from platformer.state import Fixed
from platformer.wording import no_such, quoted, suggestion

MOST_STEPS: Final = 64  # in one rule, or in one `do`

_DELAY: Final = Amount("seconds", (0, 1_000_000), (0, 5))
_REPEATS: Final = Amount("", (0, 10_000), (1, 12), whole=True)
_OTHER_VERBS: Final = {"close": "shut", "lock": "shut", "unlock": "open", "talk": "say"}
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
        scope = scope._replace(afresh=True)
        self.effects = tuple(
            filter(None, (_effect(*it) for it in listed(written, scope, "effects")))
        )

    def recipe(self) -> tuple[Any, ...]:
        return self._recipe

    @classmethod
    def from_recipe(cls, *arguments: Any) -> "Rule":
        written, vocabulary, path, event, giver, label = arguments
        return cls(written, Scope(vocabulary, Findings(), path, event, giver), label)


def listed(written: Any, scope: Scope, what: str) -> list[tuple[Any, Scope]]:
    """Each item of a list with its own scope, or the one thing that stands for a list."""
    if not isinstance(written, list | tuple):
        return [(written, scope)]
    if len(written) > MOST_STEPS:
        scope.refuse(f"a list has at most {MOST_STEPS} {what}")
    return [(item, scope.at(index)) for index, item in enumerate(written[:MOST_STEPS])]


def verb_among(keys: Iterable[str], *, in_do: bool = False) -> str:
    """The key that names the action or the effect. Raises ValueError with the cure."""
    verbs, typed = [*(ACTIONS if in_do else ()), *EFFECTS], list(keys)
    spelt = {key: key.lower().replace("-", "_").replace(" ", "_") for key in typed}
    found = [it for it in spelt.values() if it in verbs]
    if len(found) == 1:
        return found[0]
    what = "action or effect" if in_do else "effect"
    if found or not typed:
        example = "[face, {press: J}]" if in_do else "[cancel, {heal: 1}]"
        raise ValueError(f"it must be one {what}. Several go in a list, as in {example}")
    options = {key for kind in EFFECTS.values() for key in kind.options} | COMMON.keys()
    name = next((key for key in typed if spelt[key] not in options), typed[0])
    first, _, rest = name.replace(":", " ").partition(" ")
    hint = f"Write {{{first}: {rest.strip()}}}" if first in verbs else suggestion(name, verbs)
    if spelt[name] in ACTIONS:
        hint = "That is an action: put it in a state's `do`, and enter that with {go: STATE}"
    elif spelt[name] in options:
        hint = "That is an option, which stands beside a verb, as in {heal: 1, to: other}"
    elif spelt[name] in _OTHER_VERBS:
        hint = f"Did you mean '{_OTHER_VERBS[spelt[name]]}'?"
    elif spelt[name] == "set":
        hint = "Variables are set by `let`, and settings by `apply`"
    raise ValueError(f"there is no {what} called {quoted(name)}. {hint}")


def keys_of(item: Any) -> Mapping[str, Any]:
    """`cancel` is short for `{cancel: }`."""
    return item if isinstance(item, Mapping) else {str(item): None}


def refuse_verb(item: Any, error: ValueError, scope: Scope) -> None:
    for name in keys_of(item).keys() - COMMON.keys():
        scope.mention("plugin", name)
    scope.refuse(str(error))


def refuse_shape(error: ValidationError, scope: Scope) -> None:
    first = error.errors()[0]
    keys = [it for it in first["loc"][:1] if isinstance(it, str) and it.isidentifier()]
    scope.at(*keys).refuse(first["msg"].removeprefix("Value error, "))


def _effect(item: Any, scope: Scope) -> Effect | None:
    given, mistakes = keys_of(item), len(scope.findings.mistakes)
    try:
        verb = verb_among(given)
        kind = kind_named(verb, given.get(verb), scope.giver)
        given = {key: it for key, it in given.items() if it is not None}
        checked = kind.model.model_validate(given)
    except ValidationError as error:
        refuse_shape(error, scope)
        return None
    except ValueError as error:
        refuse_verb(item, error, scope)
        return None
    scope.mention("effect" if kind.built_in else "plugin", kind.name)
    if not kind.built_in:
        note_numbers(given.get(kind.name), scope.at(kind.name))
    if kind.name not in kind.options and given.get(kind.name) is False:
        scope.at(kind.name).refuse(f"{kind.name} takes no value: write just {kind.name}")
    whom = Whom(given["to"], scope.at("to")) if given.get("to", "self") != "self" else None
    at = (
        Locator(given["at"], scope.at("at")._replace(to_others=bool(whom)))
        if "at" in given
        else None
    )
    scope, values = scope._replace(to_others=whom is not None), {}
    for key, option in kind.options.items():
        if key in given and option.form:
            values[option.parameter] = option.form.compile(given[key], scope.at(key))
        elif key in given:
            values[option.parameter] = _constant(getattr(checked, f"{key}_"))
        elif option.default is REQUIRED:
            scope.refuse(f"{key} needs a value, as in {{{key}: ...}}. {kind.about}")
    text = dict(checked)["if_"]
    condition = None if text is None else compiled(text, scope.at("if"))
    after, repeat = (
        amount.compile(given[key], scope._replace(to_others=False).at(key))
        if key in given
        else None
        for key, amount in (("after", _DELAY), ("repeat", _REPEATS))
    )
    is_sound = len(scope.findings.mistakes) == mistakes
    return (
        Effect(kind, scope.path, values, condition, whom, at, after, repeat) if is_sound else None
    )


def note_numbers(settings: Any, scope: Scope) -> None:
    """Those of a plug-in's, which are plain, get sliders too."""
    for key, value in settings.items() if isinstance(settings, Mapping) else ():
        if type(value) in (int, float):
            scope.findings.numbers[(*scope.path, key)] = ANY_NUMBER


def _constant(value: Any) -> Reader:
    return lambda _: value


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
