"""`init`: start a user's own game."""

from pathlib import Path
from typing import Annotated

import typer

from platformer.cli.output import as_argument, say
from platformer.scaffold.starter_game import write_starter
from platformer.wording import counted


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It is made if it is missing.")],
) -> None:
    """Start a small game of your own. No file is ever replaced."""
    written = [new for _, new in write_starter(folder)]
    kept = f", and kept the {written.count(False)} already there" if not all(written) else ""
    say(f"Wrote {counted(sum(written), 'file')} in {folder}{kept}.")
    say("Its title is in game.yaml; see config/, levels/ and assets/ for the rest. Next:\n")
    say(f"  cd {as_argument(folder)}")
    say("  platformer                        # play it")
    say("  platformer play starter --debug   # change a level while it runs")
    say("  platformer test                   # check that its enemies still do what you meant")
