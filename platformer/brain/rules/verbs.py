"""Actions and effects, which are the verbs of steps. `actions/`, `world/effects/` and plug-ins
declare them.

A verb is declared by a signature. The first parameter is an action's view or an effect's context.
A second is the value after the verb, and those after a `*` are its options. A type that is
`Annotated` with a `Form` can be an expression, a place or such. The docstring is its help.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Final, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel, Field, create_model

from platformer import layers
from platformer.brain.rules.forms import Form, Number
from platformer.brain.rules.places import Where, Whom
from platformer.brain.scope import ENGINE
from platformer.brain.settings.character import CharacterSettings
from platformer.brain.settings.states import ConditionText
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.settings import Settings
from platformer.wording import quoted, suggestion

REQUIRED: Final = inspect.Parameter.empty

# The options of every effect: how each is written, and its help. An action has only `if`.
COMMON: Final[dict[str, tuple[Any, str]]] = {
    "if": (ConditionText, "It is done only if this holds."),
    "to": (Whom.written, "Whom it acts on: self, a WHO, a group, or all within a radius."),
    "at": (Where.written, "Where it happens, which is also the middle of a radius in `to`."),
    "after": (Number, "It is done so many seconds later, when its `if` and its values are read."),
    "repeat": (Number, "It is done so many times, each `after` the last."),
}
_SAID_OTHERWISE: Final = {"close": "shut", "lock": "shut", "unlock": "open", "talk": "say"}

NavigatorChoice = Callable[[CharacterSettings], str]
PluginTick = Callable[[View, dict[str, Any], dict[str, Any]], Buttons | None]  # settings, memory
_Declared = TypeVar("_Declared", bound=Callable[..., Any])


class Option(NamedTuple):
    """A value that a verb takes."""

    parameter: str  # of its function
    written: Any  # its type in a file
    form: Form | None  # None for a plain value
    default: Any


@dataclass(frozen=True)
class Verb:
    name: str
    run: Callable[..., Any]  # makes an `Action`, or carries out an effect and says what it did
    about: str
    options: dict[str, Option]  # by key. The verb's own value, if it takes one, is under its name.
    built_in: bool = True

    common: ClassVar[tuple[str, ...]]  # the keys of COMMON that it takes

    @property
    def is_bare(self) -> bool:
        """Whether its name alone will do."""
        return all(it.default is not REQUIRED for it in self.options.values())

    @cached_property
    def model(self) -> type[BaseModel]:
        """Its keys and their types, for reading a file and for the schema."""
        keys = {self.name: (bool | None, self.about)}
        for key, option in self.options.items():
            keys[key] = option.written, self.about if key == self.name else ""
        keys |= {key: COMMON[key] for key in self.common}
        fields: dict[str, Any] = {
            f"{key}_": (kind, Field(None, alias=key, description=about or None))
            for key, (kind, about) in keys.items()
        }
        return create_model(self.name, __base__=Settings, **fields)


@dataclass(frozen=True)
class ActionKind(Verb):
    noun: str = ""  # what "its ... ended" calls it, if not by its name
    ends: bool = True  # whether it is ever done
    follows: bool = False  # it keeps by another character, however far from any opponent
    navigator: NavigatorChoice | None = None  # for one that not every kind of navigator can do
    plugin: PluginTick | None = None

    common = ("if",)


@dataclass(frozen=True)
class EffectKind(Verb):
    on_the_dead: bool = False  # it can act on a corpse
    settles: bool = False  # in a `do`, the next action waits until it has been carried out
    hides: "EffectKind | None" = None  # the built-in one whose name a plug-in has taken

    common = tuple(COMMON)


ACTIONS: Final[dict[str, ActionKind]] = {}
EFFECTS: Final[dict[str, EffectKind]] = {}


def register(kind: Verb) -> None:
    table: dict[str, Any] = ACTIONS if isinstance(kind, ActionKind) else EFFECTS
    table[kind.name] = kind
    layers.VERBS.add(kind.name)


def action(name: str, **traits: Any) -> Callable[[_Declared], _Declared]:
    """Declare a class as an action. `traits` are fields of `ActionKind`."""
    return _declaring(ActionKind, name, traits)


def effect(name: str, **traits: bool) -> Callable[[_Declared], _Declared]:
    """Declare a function as an effect. `traits` are fields of `EffectKind`."""
    return _declaring(EffectKind, name, traits)


def _declaring(
    kind: type[Verb], name: str, traits: dict[str, Any]
) -> Callable[[_Declared], _Declared]:
    def declare(run: _Declared) -> _Declared:
        options = {}
        for it in list(inspect.signature(run).parameters.values())[1:]:
            key = it.name.rstrip("_") if it.kind is it.KEYWORD_ONLY else name
            notes = get_args(it.annotation) if get_origin(it.annotation) is Annotated else ()
            form = next((note for note in notes if isinstance(note, Form)), None)
            written = form.written if form else it.annotation
            options[key] = Option(it.name, written, form, it.default)
        register(kind(name, run, " ".join((run.__doc__ or "").split()), options, **traits))
        return run

    return declare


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
    elif spelt[name] in _SAID_OTHERWISE:
        hint = f"Did you mean '{_SAID_OTHERWISE[spelt[name]]}'?"
    elif spelt[name] == "set":
        hint = "Variables are set by `let`, and settings by `apply`"
    raise ValueError(f"there is no {what} called {quoted(name)}. {hint}")


def kind_named(verb: str, value: object, giver: str, *, in_do: bool) -> Verb:
    """What a verb means with that value after it. `giver` is as in `Scope`.

    Where an action and an effect share a name, one of them is a plug-in's, and that one wins.
    A plug-in that takes a built-in effect's name hides it from all but itself and the engine. A
    value that it cannot take still means the built-in one, as in the shipped heart's `{heal: 1}`.
    """
    if in_do and verb in ACTIONS and (verb not in EFFECTS or EFFECTS[verb].built_in):
        return ACTIONS[verb]
    kind = EFFECTS[verb]
    if kind.hides is None:
        return kind
    is_bare = value is None or str(value).lower() in ("", "{}", "true", "yes")
    fits = is_bare or (isinstance(value, Mapping) and bool(kind.options))
    return kind if fits and giver not in (verb, ENGINE) else kind.hides
