"""`check`: validate a game's files."""

from typing import Annotated

import typer

from platformer.checking.checker import Checker
from platformer.cli import options as flags
from platformer.cli.output import BAD_INPUT, progress_within, report, say
from platformer.content.files import shown
from platformer.content.load import NO_OPTIONS, Options
from platformer.wording import counted, joined, listed


@flags.with_options()
def check(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders or names.")],
    options: Options = NO_OPTIONS,
) -> None:
    """Report every mistake in a game's files, and warn of what will not work."""
    check_and_report(paths, options)


def check_and_report(paths: list[str], options: Options) -> None:
    """Print what is found, and exit if any of it is an error."""
    checker = Checker(options)
    for path, advance in progress_within(checker.gather(paths), "Checking"):
        checker.check(path, advance)
    report(checker.notices.problems, "note")
    report(checker.warnings.problems, "warning")
    report(checker.errors.problems)
    kinds = [counted(number, kind) for kind, number in sorted(checker.counts.items())]
    tally = {"error": len(checker.errors.problems), "warning": len(checker.warnings.problems)}
    found = ", ".join(counted(number, kind) for kind, number in tally.items() if number)
    if partly := listed(map(shown, checker.partly_checked)):
        found = f"{found or 'no mistakes found'}, but {partly} could not be checked in full"
    say(f"Checked {joined(kinds) or 'nothing'}: {found or 'all is well'}.")
    if checker.errors.problems:
        raise typer.Exit(BAD_INPUT)
