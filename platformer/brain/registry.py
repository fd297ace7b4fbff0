"""The actions and conditions that archetypes can name. Plug-ins add to the same two tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Literal, TypeVar

from pydantic import TypeAdapter

from platformer.brain.character_settings import CharacterSettings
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


NavigatorChoice = Callable[[CharacterSettings], str]
PluginTick = Callable[[View, dict[str, Any], dict[str, Any]], Buttons | None]  # settings, memory


@dataclass(frozen=True)
class ActionKind:
    name: str
    make: Callable[[View, Any], Action]
    about: str
    takes: Any = None  # the type of what is written after its name; None if nothing can be
    default: Any = None  # for the bare name; None if something must be written
    ends: bool = True  # whether it is ever done
    built_in: bool = True
    navigator: NavigatorChoice | None = None  # for one that not every kind of navigator can do
    plugin: PluginTick | None = None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.takes)


Reader = Callable[[View], Any]  # gives a bool, a number, or None for a number that it lacks


@dataclass(frozen=True)
class ConditionKind:
    name: str
    make: Callable[[tuple[str, ...]], Reader]  # from its arguments as typed; raises ValueError
    about: str
    gives: Literal["truth", "number", "either"] = "truth"
    argument: Literal["", "attack", "odds", "id", "any"] = ""
    built_in: bool = True
    otherwise: str | Callable[[View], str] = ""  # how things are when it is false


ACTIONS: Final[dict[str, ActionKind]] = {}
CONDITIONS: Final[dict[str, ConditionKind]] = {}

_Made = TypeVar("_Made", bound=Callable[[View, Any], Action])


def action(
    name: str,
    takes: Any = None,
    default: Any = None,
    *,
    ends: bool = True,
    navigator: NavigatorChoice | None = None,
) -> Callable[[_Made], _Made]:
    """Declare a class as a built-in action. Its docstring is its help."""

    def declare(make: _Made) -> _Made:
        about = " ".join((make.__doc__ or "").split())
        ACTIONS[name] = ActionKind(name, make, about, takes, default, ends, navigator=navigator)
        return make

    return declare


def condition(
    name: str,
    about: str,
    gives: Literal["truth", "number"] = "truth",
    *,
    otherwise: str | Callable[[View], str] = "",
) -> Callable[[Reader], Reader]:
    """Declare a function as a built-in condition that takes no argument."""

    def declare(read: Reader) -> Reader:
        CONDITIONS[name] = ConditionKind(name, lambda _: read, about, gives, otherwise=otherwise)
        return read

    return declare
