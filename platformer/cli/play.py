"""`play`: open the window."""

from contextlib import suppress
from typing import Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.output import report
from platformer.content.assets.catalogue import read_catalogue
from platformer.content.errors import BadInput, Problem
from platformer.content.load import load_level


def play(
    level: Annotated[
        str | None,
        typer.Argument(metavar="LEVEL", help="A level's name or path. By default, the title."),
    ] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Start with the overlay on.")] = False,
    record: flags.Record = None,
    force: flags.Force = False,
    seed: flags.Seed = 0,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
) -> None:
    """Play the game, or one level."""
    from platformer.recording.store import check_target
    from platformer.ui.assets import unknown_looks
    from platformer.ui.campaign import campaign
    from platformer.ui.display import open_window

    if start and level is None:
        raise BadInput(Problem(f"--start {start}", "name the level that this is a place in"))
    options = flags.gather(config, player, start, sets)
    # With no level the first is still read, to report a wrong flag before a window opens.
    loaded = load_level(level or campaign().campaign[0], options)
    if record:
        flags.keep_apart(loaded.files, written=[record])
        check_target(record, force)
    if level:
        report([*loaded.notices, *unknown_looks(loaded.level, read_catalogue(None))], "note")

    window = open_window()
    from platformer.ui.shell import Shell

    try:
        shell = Shell(window, options, seed=seed, debug=debug, record_to=record)
        if level:
            shell.start(loaded)
        else:
            shell.show_title()
        with suppress(KeyboardInterrupt):
            window.run()
    finally:
        if not window.closed:
            window.close()  # which finishes any recording
