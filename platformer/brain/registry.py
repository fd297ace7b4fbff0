"""The actions and conditions that archetypes can name. Plug-ins add to the same two tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Final, Literal, TypeVar

from pydantic import TypeAdapter

from platformer import layers
from platformer.brain.character_settings import CharacterSettings
from platformer.brain.scope import Scope
from platformer.brain.view import View
from platformer.character.buttons import Buttons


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


Reader = Callable[[View], Any]  # gives a bool, a number, a word, or None for a value that it lacks
NavigatorChoice = Callable[[CharacterSettings], str]
PluginTick = Callable[[View, dict[str, Any], dict[str, Any]], Buttons | None]  # settings, memory


class Form:
    """A kind of value that an action or an effect takes, and that must be compiled."""

    written: ClassVar[Any]  # its type in a file

    def compile(self, value: Any, scope: Scope) -> Reader:
        """`value` has that type. Any other mistake is noted in the scope."""
        raise NotImplementedError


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


Gives = Literal["truth", "number", "either", "word"]
Argument = Literal["", "attack", "id", "name", "item", "any"]


@dataclass(frozen=True)
class ConditionKind:
    name: str
    make: Callable[[tuple[str, ...]], Reader]  # from its arguments as typed; raises ValueError
    about: str
    gives: Gives = "truth"
    argument: Argument = ""
    built_in: bool = True
    words: str | None = ""  # how things are when it is true; None if that is not worth saying
    otherwise: str | Callable[[View], str] = ""  # and when it is false
    reserved: bool = True  # no number, variable or plug-in may take its name


ACTIONS: Final[dict[str, ActionKind]] = {}
CONDITIONS: Final[dict[str, ConditionKind]] = {}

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


def register(kind: ActionKind) -> None:
    ACTIONS[kind.name] = kind
    layers.VERBS.add(kind.name)


def condition(
    name: str,
    about: str,
    gives: Gives = "truth",
    *,
    words: str | None = "",
    otherwise: str | Callable[[View], str] = "",
    reserved: bool = True,
) -> Callable[[Reader], Reader]:
    """Declare a function as a built-in condition that takes no argument."""

    def declare(read: Reader) -> Reader:
        CONDITIONS[name] = ConditionKind(
            name, lambda _: read, about, gives, "", True, words, otherwise, reserved
        )
        return read

    return declare
