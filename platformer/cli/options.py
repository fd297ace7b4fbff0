"""The flags that several commands share."""

import inspect
import math
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from platformer.brain.settings.character import LARGEST_NUMBER
from platformer.content import limits
from platformer.content.documents.scalars import to_number
from platformer.content.errors import BadInput, Problem
from platformer.content.load import Options
from platformer.content.plugins import load_plugins
from platformer.units import Point

_TRUTHS: Final = {"true": 1.0, "false": 0.0}

Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Decides every random choice.")]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="DIR", help="Your archetypes. By default ./config."),
]
Player = Annotated[
    str | None, typer.Option("--player", metavar="ARCHETYPE", help="Play as this archetype.")
]
_Start = Annotated[
    str | None, typer.Option("--start", metavar="X,Y", help="Where the player's feet start.")
]
_Sets = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a setting of every enemy, or with NAME:KEY=VALUE of one archetype.",
    ),
]
_Vars = Annotated[
    list[str] | None,
    typer.Option(
        "--var", metavar="NAME=VALUE", help="A first value for a variable, as in game.dash=1."
    ),
]


def _load(paths: list[Path] | None) -> list[Path] | None:
    load_plugins(paths or ())
    return paths


# Declaring it is enough: the files are loaded while the command line is read.
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE", callback=_load, help="A Python file of actions and conditions."
    ),
]
Record = Annotated[
    Path | None, typer.Option("--record", metavar="FILE", help="Write a sensor-debug recording.")
]
Until = Annotated[
    str | None,
    typer.Option("--until", metavar="CONDITION", help="Stop at the first tick where this holds."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that already exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


Command = Callable[..., None]

_OPTION_FLAGS: Final = {
    "config": Config,
    "player": Player,
    "start": _Start,
    "sets": _Sets,
    "variables": _Vars,
    "plugins": Plugins,
}


def with_options(*, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command the flags that change a level, in the place of its parameter `options`.

    typer reads the flags from the signature. The command gets them back as one `Options`.
    """
    flags = [
        inspect.Parameter(
            name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=it
        )
        for name, it in _OPTION_FLAGS.items()
        if name not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_flags(**given: Any) -> None:
            options = _gather({flag.name: given.pop(flag.name) for flag in flags})
            command(options=options, **given)

        own = inspect.signature(command).parameters.values()
        parameters = [new for it in own for new in (flags if it.name == "options" else [it])]
        with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return with_flags

    return decorate


def _gather(given: dict[str, Any]) -> Options:
    return Options(
        config=given.get("config"),
        player=given.get("player"),
        start=None if given.get("start") is None else _point(given["start"]),
        sets=tuple(given.get("sets") or ()),
        vars=tuple(map(_variable, given.get("variables") or ())),
    )


def number(metavar: str, help: str, least: float = 0, most: float | None = None) -> Any:
    """A flag that takes a float within limits."""
    return typer.Option(metavar=metavar, min=least, max=most, callback=_refuse_nan, help=help)


def _refuse_nan(flag: typer.CallbackParam, value: float | None) -> float | None:
    """typer's `min` and `max` let NaN through."""
    if value is not None and math.isnan(value):
        raise BadInput(Problem(flag.opts[0], "write a number"))
    return value


def keep_apart(read: Iterable[Path | None], written: Iterable[Path | None]) -> None:
    """Refuse to write over a file that this run reads or writes, even with --force."""
    taken = {path.resolve() for path in filter(None, read)}
    for path in filter(None, written):
        if path.resolve() in taken:
            raise BadInput(Problem(str(path), "this run already uses that file: choose another"))
        taken.add(path.resolve())


def _variable(text: str) -> tuple[str, float]:
    name, _, typed = text.partition("=")
    try:
        value = _TRUTHS[word] if (word := typed.strip().lower()) in _TRUTHS else to_number(typed)
    except ValueError:
        cause = "write a name and a number, as in --var game.dash=1"
    else:
        if abs(value) <= LARGEST_NUMBER:
            return name.strip(), float(value)
        cause = f"the number must be from -{LARGEST_NUMBER:,.0f} to {LARGEST_NUMBER:,.0f}"
    raise BadInput(Problem(f"--var {text}", cause))


def _point(text: str) -> Point:
    try:
        x, y = map(to_number, text.strip("()[] ").split(","))
    except ValueError:
        cause = "write two numbers, as in --start 12.5,3"
    else:
        if max(abs(x), abs(y)) <= limits.COORDINATE:
            return x, y
        cause = f"each number must be from -{limits.COORDINATE} to {limits.COORDINATE}"
    raise BadInput(Problem(f"--start {text}", cause))
