"""`init`: start a user's own folder."""

from pathlib import Path
from typing import Annotated

import typer

from platformer.cli.output import say
from platformer.content.scalars import counted
from platformer.tuning.scaffold import start_workshop


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It is made if it is missing.")],
) -> None:
    """Start your own folder of archetypes and levels. No file is ever replaced."""
    written = [new for _, new in start_workshop(folder)]
    kept = f", and kept the {written.count(False)} already there" if not all(written) else ""
    say(f"Wrote {counted(sum(written), 'file')} in {folder}{kept}.")
    say("Archetypes are in config/ and levels in levels/. Next:\n")
    say(f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}")
    say("  platformer play starter --debug")
