"""The names that a condition can use. `names.py`, `tactics.py` and plug-ins fill the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Literal

from platformer.brain.view import View

Reader = Callable[[View], Any]  # gives a bool, a number, a word, or None for a value that it lacks
Gives = Literal["truth", "number", "either", "word", "who"]
Argument = Literal["", "attack", "id", "name", "item", "any"]


def constant(value: Any) -> Reader:
    return lambda _: value


@dataclass(frozen=True)
class ConditionKind:
    name: str
    make: Callable[[tuple[str, ...]], Reader]  # from its arguments as typed; raises ValueError
    about: str
    gives: Gives = "truth"
    argument: Argument = ""
    built_in: bool = True
    words: str | None = ""  # how things are when it is true; None if that is not worth saying
    otherwise: str | Callable[[View], str] = ""  # how things are when it is false
    reserved: bool = True  # no number, variable or plug-in may take its name


CONDITIONS: Final[dict[str, ConditionKind]] = {}


def condition_named(name: str) -> ConditionKind | None:
    return CONDITIONS.get(name.lower())


def condition(
    name: str,
    about: str,
    gives: Gives = "truth",
    *,
    argument: Argument = "",
    words: str | None = "",
    otherwise: str | Callable[[View], str] = "",
    reserved: bool = True,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Declare a function of a view as a condition. With an `argument`, it is given that too."""

    def declare(read: Callable[..., Any]) -> Callable[..., Any]:
        def make(given: tuple[str, ...]) -> Reader:
            return (lambda view: read(view, given[0])) if given else read

        CONDITIONS[name] = ConditionKind(
            name, make, about, gives, argument, True, words, otherwise, reserved
        )
        return read

    return declare
