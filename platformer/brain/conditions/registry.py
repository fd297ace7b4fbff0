"""The names that a condition can use. Plug-ins add to the same table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Literal

from platformer.brain.view import View

Reader = Callable[[View], Any]  # gives a bool, a number, a word, or None for a value that it lacks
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


CONDITIONS: Final[dict[str, ConditionKind]] = {}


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
