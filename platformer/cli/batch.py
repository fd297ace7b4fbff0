"""What the commands that make many runs have in common."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from platformer.content.errors import BadInput, Problem
from platformer.content.files import check_target
from platformer.recording.format import SUFFIX

Sweep = Annotated[
    str | None, typer.Option(metavar="KEY=A,B,C", help="Run everything once for each value.")
]
Jobs = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes. By default one for each core.")
]


def refuse_nan(flags: dict[str, float | None]) -> None:
    """typer's `min` and `max` let NaN through."""
    for name, number in flags.items():
        if number is not None and math.isnan(number):
            raise BadInput(Problem(name, "write a number"))


def parse_sweep(sweep: str | None) -> tuple[str, list[str]]:
    """The key and its values. With no sweep, an empty key and one empty value."""
    if sweep is None:
        return "", [""]
    key, _, listed = sweep.partition("=")
    values = [value.strip() for value in re.split(r",(?![^\[]*\])", listed)]  # not inside [1, 3]
    if not key.strip() or not all(values):
        cause = "write KEY=A,B,C, as in --sweep movement.run_speed=4,6,8"
        raise BadInput(Problem(f"--sweep {sweep}", cause))
    return key.strip(), list(dict.fromkeys(values))


def check_map(file: Path, force: bool) -> None:
    if file.suffix.lower() != ".png":
        raise BadInput(Problem(str(file), "a map is a picture: end its name with .png"))
    check_target(file, force)


def recording_paths(names: Iterable[Iterable[str]], folder: Path, force: bool) -> list[Path]:
    """A file of its own in the folder for each run, from the parts of the run's name."""
    folder.mkdir(parents=True, exist_ok=True)
    uses, paths = Counter[str](), []
    for parts in names:
        name = re.sub(r"[^\w.-]+", "_", "-".join(filter(None, parts)))
        uses[name.lower()] += 1
        again = f"~{uses[name.lower()]}" if uses[name.lower()] > 1 else ""
        paths.append(folder / f"{name}{again}{SUFFIX}")
        check_target(paths[-1], force)
    return paths
