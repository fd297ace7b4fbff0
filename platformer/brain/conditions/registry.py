"""The names, signs and functions that an expression can use.

`names.py`, `tactics.py` and plug-ins declare the names.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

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


LARGEST: Final = 1e15  # every result is kept within this, so that none is ever infinite

COMPARISONS: Final[dict[str, Callable[[Any, Any], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
OPERATIONS: Final[dict[str, Callable[[float, float], float]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class Function(NamedTuple):
    usage: str
    about: str
    work: Callable[..., float]
    least: int = 1  # values in its brackets
    most: int = 1
    draws: bool = False  # `work` is first given a seeded draw from 0 to 1


def _on_circle(work: Callable[[float], float]) -> Callable[[float], float]:
    """Rounded, since the last digits differ from one system to another."""
    return lambda degrees: round(work(math.radians(degrees % 360)), 9)


FUNCTIONS: Final = {
    "abs": Function("abs(dx)", "Without its sign.", abs),
    "min": Function("min(a, b)", "The least of two or more.", min, 2, 100),
    "max": Function("max(a, b)", "The greatest of two or more.", max, 2, 100),
    "mod": Function("mod(hits, 3)", "The remainder of a division.", operator.mod, 2, 2),
    "floor": Function("floor(x)", "Rounded down.", math.floor),
    "sin": Function("sin(90)", "The sine of an angle in degrees.", _on_circle(math.sin)),
    "cos": Function("cos(90)", "The cosine of an angle in degrees.", _on_circle(math.cos)),
    "near": Function(
        "near(allies, 4)",
        "How many others are within a radius: `allies`, `opponents`, `everyone`, `corpses`, a "
        "group or an archetype.",
        float,  # the compiler counts them, since that takes a view
    ),
    "random": Function(
        "random(1, 3)",
        "A seeded number between two. It is drawn when `chance` is.",
        lambda draw, low, high: low + draw * (high - low),
        2,
        2,
        draws=True,
    ),
    "chance": Function(
        "chance(0.3)",
        "A seeded draw with those odds. An exit or a phase draws once each time that a state is "
        "entered, and an effect draws afresh.",
        lambda draw, odds: draw < odds,
        draws=True,
    ),
}
