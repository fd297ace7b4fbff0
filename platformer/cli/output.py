"""Results go to standard output; messages and progress go to standard error."""

import io
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final, TypeVar

from platformer.content.errors import Problem

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")

# Exit statuses
FAILED: Final = 1  # the command ran, and what it looked at is not as it should be
BAD_INPUT: Final = 2

_UNPRINTABLE: Final = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_EXCERPT_WIDTH: Final = 100


def prepare_streams() -> None:
    """Let a console that lacks a character show its escape instead of failing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """A user's text with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub("?", text)


def as_argument(path: Path) -> str:
    """A path for a command that the user is told to type. Every shell takes double quotes."""
    return f'"{path}"' if " " in str(path) else str(path)


def console(*, stderr: bool = False) -> "Console":
    """For tables. It reads no markup, so pass users' text through `printable` and no more."""
    from rich.console import Console  # slow to import, and most runs print no table

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_table(
    headings: Iterable[str], rows: Iterable[Iterable[str]], figures: Container[str]
) -> None:
    """The columns with headings in `figures` are aligned to the right, and never folded."""
    from rich.table import Table  # slow to import

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        if heading in figures:
            table.add_column(heading, justify="right", no_wrap=True)
        else:
            table.add_column(printable(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    console().print(table)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def report(problems: Iterable[Problem], label: str = "") -> None:
    """Print each problem above the line that it is on. `label` is empty, warning or note."""
    for problem in problems:
        word = "warning" if problem.is_warning else label
        cause = f"{word}: {problem.cause}" if word else problem.cause
        say(str(Problem(problem.file, cause, problem.line, problem.column)))
        if problem.excerpt.strip():
            start = max(0, problem.column - _EXCERPT_WIDTH + 20)
            line = problem.excerpt[start : start + _EXCERPT_WIDTH].replace("\t", " ").rstrip()
            say(f"    {line}\n    {'^':>{max(1, problem.column - start)}}")


def progress(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a bar that shows only on a terminal and goes when it is full."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress as bars

    columns = bars.TextColumn(description, markup=False), bars.BarColumn()
    counters = bars.MofNCompleteColumn(), bars.TimeRemainingColumn()
    with bars.Progress(
        *columns, *counters, console=console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield from bar.track(items, total=total)


def progress_within(
    items: Sequence[Item], description: str
) -> Iterator[tuple[Item, Callable[[float], None]]]:
    """Each item, with a function to tell what share of it is done. The bar counts hundredths."""
    bar, shown = progress(range(100), description), 0

    def advance(done: int, share: float) -> None:
        nonlocal shown
        while shown < min(100, 100 * (done + share) / len(items)):
            shown = next(bar, 99) + 1

    for done, item in enumerate(items):
        advance(done, 0.01)
        yield item, partial(advance, done)
    list(bar)
