"""The registries of actions and effects, which `actions/`, `world/effects/` and plug-ins fill."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import (
    Annotated,
    Any,
    Final,
    NamedTuple,
    TypeVar,
    get_args,
    get_origin,
)

from pydantic import BaseModel, Field, TypeAdapter, create_model

from platformer import layers
from platformer.brain.rules.forms import Form, Number, Whom
from platformer.brain.rules.places import Where
from platformer.brain.scope import ENGINE
from platformer.brain.settings.character import CharacterSettings
from platformer.brain.settings.states import ConditionText
from platformer.brain.view import View
from platformer.character.buttons import Buttons
from platformer.settings import Settings

REQUIRED: Final = inspect.Parameter.empty

# The options of every effect: how each is written, and its help.
COMMON: Final[dict[str, tuple[Any, str]]] = {
    "if": (ConditionText, "It is done only if this holds."),
    "to": (Whom.written, "Whom it acts on: self, a WHO, a group, or all within a radius."),
    "at": (Where.written, "Where it happens, which is also the middle of a radius in `to`."),
    "after": (Number, "It is done so many seconds later, when its `if` and its values are read."),
    "repeat": (Number, "It is done so many times, each `after` the last."),
}


class Action:
    """What a state does. One is made each time that the state is entered."""

    travels = False  # `view.goal` is where it is going
    queues = False  # it takes a place among those who chase the same target
    needs_target = False  # so one who has only been heard will do
    resumes = False  # after a stun it goes on from where it was, and is not begun again

    __slots__ = ("view",)

    def __init__(self, view: View, setting: Any) -> None:
        self.view = view
        if self.needs_target:
            view.awareness.make_do_with_noise()

    def tick(self) -> Buttons | None:
        """The buttons for this tick, or None while it is done."""
        raise NotImplementedError

    def leave(self) -> None:
        """The state is over, the next action of its list begins, or a stun interrupts it."""

    def ends_at(self) -> int | None:
        """The tick in which it will be done, if it knows."""
        return None


class NoAction(Action):
    """Stands for an effect, or for an action that is passed over."""

    resumes = True

    def tick(self) -> None:
        return None


NavigatorChoice = Callable[[CharacterSettings], str]
PluginTick = Callable[[View, dict[str, Any], dict[str, Any]], Buttons | None]  # settings, memory


@dataclass(frozen=True)
class ActionKind:
    name: str
    make: Callable[[View, Any], Action]
    about: str
    takes: Any = None  # the type of what is written after its name; None if nothing can be
    default: Any = None  # for the bare name; None if something must be written
    form: Form | None = None
    noun: str = ""  # what "its ... ended" calls it, if not by its name
    ends: bool = True  # whether it is ever done
    built_in: bool = True
    navigator: NavigatorChoice | None = None  # for one that not every kind of navigator can do
    plugin: PluginTick | None = None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.takes)


ACTIONS: Final[dict[str, ActionKind]] = {}
_Made = TypeVar("_Made", bound=Callable[[View, Any], Action])


def action(
    name: str,
    takes: Any = None,
    default: Any = None,
    *,
    noun: str = "",
    ends: bool = True,
    navigator: NavigatorChoice | None = None,
) -> Callable[[_Made], _Made]:
    """Declare a class as an action. `takes` is a type or a `Form`. The docstring is its help."""
    form = takes if isinstance(takes, Form) else None

    def declare(make: _Made) -> _Made:
        about, written = " ".join((make.__doc__ or "").split()), form.written if form else takes
        register(ActionKind(name, make, about, written, default, form, noun, ends, True, navigator))
        return make

    return declare


class Option(NamedTuple):
    """A value that an effect takes."""

    parameter: str  # of its function
    written: Any  # its type in a file
    form: Form | None  # None for a plain value
    default: Any


@dataclass(frozen=True)
class EffectKind:
    name: str
    run: Callable[..., str]
    about: str
    options: dict[str, Option]  # by key. The verb's own value, if it takes one, is under its name.
    on_the_dead: bool = False  # it can act on a corpse
    settles: bool = False  # in a `do`, the next action waits until it has been carried out
    built_in: bool = True
    hides: "EffectKind | None" = None  # the built-in one whose name a plug-in has taken

    @property
    def is_bare(self) -> bool:
        """Whether its name alone will do."""
        return all(it.default is not REQUIRED for it in self.options.values())

    @cached_property
    def model(self) -> type[BaseModel]:
        """Its keys and their types, for reading a file and for the schema."""
        keys = {self.name: (bool | None, self.about)}
        keys |= {
            key: (it.written, self.about * (key == self.name)) for key, it in self.options.items()
        }
        fields: dict[str, Any] = {
            f"{key}_": (kind, Field(None, alias=key, description=about or None))
            for key, (kind, about) in (keys | COMMON).items()
        }
        return create_model(self.name, __base__=Settings, **fields)


EFFECTS: Final[dict[str, EffectKind]] = {}

_Run = TypeVar("_Run", bound=Callable[..., str])


def effect(
    name: str, *, on_the_dead: bool = False, settles: bool = False
) -> Callable[[_Run], _Run]:
    """Declare a function as an effect. Its docstring is its help, and it returns what it did.

    Its first parameter is the context. A second is the value after the verb, and those after a `*`
    are its options. A type that is `Annotated` with a `Form` can be an expression, a place or such.
    """

    def declare(run: _Run) -> _Run:
        options = {}
        for it in list(inspect.signature(run).parameters.values())[1:]:
            key = it.name.rstrip("_") if it.kind is it.KEYWORD_ONLY else name
            notes = get_args(it.annotation) if get_origin(it.annotation) is Annotated else ()
            form = next((note for note in notes if isinstance(note, Form)), None)
            options[key] = Option(
                it.name, form.written if form else it.annotation, form, it.default
            )
        about = " ".join((run.__doc__ or "").split())
        register(EffectKind(name, run, about, options, on_the_dead, settles))
        return run

    return declare


def register(kind: ActionKind | EffectKind) -> None:
    if isinstance(kind, ActionKind):
        ACTIONS[kind.name] = kind
    else:
        EFFECTS[kind.name] = kind
    layers.VERBS.add(kind.name)


def kind_named(verb: str, value: object, giver: str) -> EffectKind:
    """The effect that a verb means, with that value after it.

    A plug-in that takes a built-in name hides that effect from all but itself and the engine. A
    value that it cannot take still means the built-in one, as in the shipped heart's `{heal: 1}`.
    """
    kind = EFFECTS[verb]
    if kind.hides is None:
        return kind
    is_bare = value is None or str(value).lower() in ("", "{}", "true", "yes")
    fits = is_bare or (isinstance(value, Mapping) and bool(kind.options))
    return kind if fits and giver not in (verb, ENGINE) else kind.hides
