"""`pack`: make a folder that plays a game with no Python installed."""

import sys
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
    packed = package.write(plugins or [], tuning)
    if packed.left_out:
        say("Left out, since the game does not use them:")
        say("\n".join(f"  {name}" for name in packed.left_out))
    if packed.unlicensed:
        say(f"warning: no licence was found for {', '.join(packed.unlicensed)}: add them yourself")
    say(f"Wrote {packed.program}, and loaded the game with it. Hand over the whole of {out}.")
    if sys.platform == "darwin":
        say("note: packing has not been tried on macOS, so start the .app before you hand it over")
