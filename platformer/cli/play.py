"""`play` and `edit`: open the window."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.output import report
from platformer.content.assets.catalogue import read_catalogue, unknown_looks
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import CONFIG, find_level
from platformer.content.load import load_level
from platformer.content.project import GAME_FILE, Project, find_project, is_game_file, is_project


def play(
    level: Annotated[
        str | None,
        typer.Argument(metavar="LEVEL", help="A level's name or path, or a game's folder."),
    ] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Start with the overlay on.")] = False,
    until: flags.Until = None,
    record: flags.Record = None,
    force: flags.Force = False,
    seed: flags.Seed = 0,
    config: flags.Config = None,
    player: flags.Player = None,
    start: flags.Start = None,
    sets: flags.Sets = None,
    variables: flags.Vars = None,
    plugins: flags.Plugins = None,
    tuning: Annotated[
        bool, typer.Option(help="The tuning and sandbox keys, and reloading what is saved.")
    ] = True,
) -> None:
    """Play the game, or one level."""
    from platformer.content.files import check_target
    from platformer.testing.conditions import read_breakpoint
    from platformer.ui.launch import open_window

    if start and level is None:
        raise BadInput(Problem(f"--start {start}", "name the level that this is a place in"))
    options = flags.gather(config, player, start, sets, variables)
    for name, _ in options.vars if level is None else ():
        if name.startswith("level."):
            raise BadInput(Problem(f"--var {name}", "name the level that has this variable"))
    project, level_file = _find_game(level, config)
    if config is None and project.folder and (project.folder / CONFIG).is_dir() and not level_file:
        options = options.model_copy(update={"config": project.folder / CONFIG})
    catalogue = read_catalogue(project.folder)
    # With no level the first is still read, to report a wrong flag before a window opens.
    loaded = load_level(level_file or project.levels()[project.game.campaign[0]], options)
    if until is not None and level_file is None:
        raise BadInput(Problem(f"--until {until}", "name the level that this is about"))
    stop = None if until is None else read_breakpoint(until, loaded)
    if record:
        flags.keep_apart(loaded.files, written=[record])
        check_target(record, force)
    if level_file:
        report([*loaded.notices, *unknown_looks(loaded.level, catalogue)], "note")

    window = open_window(project=project)
    window.tuning_keys = tuning
    from platformer.ui.flow import GameFlow

    try:
        shell = GameFlow(window, options, seed=seed, debug=debug, record_to=record)
        if level_file:
            shell.start(loaded, stop)
        else:
            shell.show_title()
        with suppress(KeyboardInterrupt):
            window.run()
    finally:
        if not window.closed:
            window.close()  # which finishes any recording


def edit(
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help="A level's name or path, or a new FILE.yaml.")
    ],
    seed: flags.Seed = 0,
    config: flags.Config = None,
    player: flags.Player = None,
    sets: flags.Sets = None,
    variables: flags.Vars = None,
    plugins: flags.Plugins = None,
) -> None:
    """Draw a level, and play it as you go."""
    from platformer.editing.draft import Draft
    from platformer.ui.launch import open_window

    options, path = flags.gather(config, player, None, sets, variables), find_level(level)
    project = find_project(path, config)
    loaded = Draft(path, options).loaded
    window = open_window(project=project)
    from platformer.ui.flow import GameFlow

    try:
        GameFlow(window, options, seed=seed).start(loaded).editing.open_editor()
        with suppress(KeyboardInterrupt):
            window.run()
    finally:
        if not window.closed:
            window.close()


def _find_game(typed: str | None, config: Path | None) -> tuple[Project, Path | None]:
    """The game, and the level to start in if what was typed is one."""
    if not typed:
        return find_project(config), None
    path = Path(typed)
    if is_game_file(path) or is_game_file(path / GAME_FILE) or is_project(path):
        return find_project(path), None
    level = find_level(typed)
    return find_project(level, config), level
