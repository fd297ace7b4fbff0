"""`check`: validate a game's files."""

from typing import Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.output import BAD_INPUT, progress, report, say
from platformer.content.scalars import counted
from platformer.tuning.checking import Checker


def check(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files, folders or names.")],
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
    plugins: flags.Plugins = None,
) -> None:
    """Report every mistake in a game's files, and warn of what will not work."""
    checker = Checker(flags.gather(config, player, start, sets))
    for path in progress(checker.gather(paths), "Checking"):
        checker.check(path)
    finish(checker)


def finish(checker: Checker) -> None:
    """Print what was found, and exit if any of it is an error."""
    report(checker.notices.problems, "note")
    report(checker.warnings.problems, "warning")
    report(checker.errors.problems)
    kinds = [counted(number, kind) for kind, number in sorted(checker.counts.items())]
    files = " and ".join(filter(None, (", ".join(kinds[:-1]), *kinds[-1:])))
    tally = {"error": len(checker.errors.problems), "warning": len(checker.warnings.problems)}
    found = ", ".join(counted(number, kind) for kind, number in tally.items() if number)
    say(f"Checked {files or 'nothing'}: {found or 'all is well'}.")
    if checker.errors.problems:
        raise typer.Exit(BAD_INPUT)
