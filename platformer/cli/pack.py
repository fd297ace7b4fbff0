"""`pack`: make a folder that plays a game with no Python installed."""

from pathlib import Path
from typing import Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.check import check_and_report
from platformer.cli.output import say
from platformer.packing.package import Package


def pack(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The game's folder.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The folder to write.")],
    tuning: Annotated[
        bool, typer.Option("--tuning", help="Keep the tuning and sandbox keys.")
    ] = False,
    force: flags.Force = False,
    plugins: flags.Plugins = None,
) -> None:
    """Make a folder that plays your game on this kind of system, with no Python installed."""
    package = Package(folder, out, force)
    check_and_report([str(path) for path in package.to_check], package.options)
    say("Packing. This takes a minute or so.")
    program = package.write(plugins or [], tuning)
    say(f"Wrote {program}. Hand over the whole of {out}.")
