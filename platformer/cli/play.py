"""`play` and `edit`: open the window."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from platformer.cli import options as flags
from platformer.cli.output import report
from platformer.content.assets.catalogue import read_catalogue, unknown_looks
from platformer.content.errors import BadInput, Problem
from platformer.content.files import check_target
from platformer.content.folders import CONFIG, find_level
from platformer.content.load import NO_OPTIONS, Options, load_level
from platformer.content.project import GAME_FILE, Project, find_project, is_game_file, is_project
from platformer.ui.launch import open_window
from platformer.wording import figure

if TYPE_CHECKING:
    from platformer.ui.app.window import GameWindow


@flags.with_options()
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
    options: Options = NO_OPTIONS,
    tuning: Annotated[
        bool, typer.Option(help="The tuning and sandbox keys, and reloading what is saved.")
    ] = True,
) -> None:
    """Play the game, or one level."""
    from platformer.testing.conditions import read_breakpoint

    if level is None:
        _refuse_flags_of_a_level(options)
    project, level_file = _find_game(level, options.config)
    if not (options.config or level_file) and project.folder and (project.folder / CONFIG).is_dir():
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

    with _running_window(project) as window:
        from platformer.ui.flow import GameFlow  # it needs the window's OpenGL

        window.tuning_keys = tuning
        flow = GameFlow(window, options, seed=seed, debug=debug, record_to=record)
        if level_file:
            flow.start(loaded, stop)
        else:
            flow.show_title()


@flags.with_options(without=["start"])
def edit(
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help="A level's name or path, or a new FILE.yaml.")
    ],
    seed: flags.Seed = 0,
    options: Options = NO_OPTIONS,
) -> None:
    """Draw a level, and play it as you go."""
    from platformer.editing.draft import Draft

    path = find_level(level)
    project, loaded = find_project(path, options.config), Draft(path, options).loaded
    with _running_window(project) as window:
        from platformer.ui.flow import GameFlow  # as for `play`

        GameFlow(window, options, seed=seed).start(loaded).editing.open_editor()


@contextmanager
def _running_window(project: Project) -> Iterator["GameWindow"]:
    """Open a window for the block to fill, and then run it until it is closed."""
    window = open_window(project=project)
    try:
        yield window
        with suppress(KeyboardInterrupt):
            window.run()
    finally:
        if not window.closed:
            window.close()  # which finishes any recording


def _refuse_flags_of_a_level(options: Options) -> None:
    if options.start:
        flag = f"--start {','.join(map(figure, options.start))}"
        raise BadInput(Problem(flag, "name the level that this is a place in"))
    for name, _ in options.vars:
        if name.startswith("level."):
            raise BadInput(Problem(f"--var {name}", "name the level that has this variable"))


def _find_game(typed: str | None, config: Path | None) -> tuple[Project, Path | None]:
    """The game, and the level to start in if what was typed is one."""
    if not typed:
        return find_project(config), None
    path = Path(typed)
    if is_game_file(path) or is_game_file(path / GAME_FILE) or is_project(path):
        return find_project(path), None
    level = find_level(typed)
    return find_project(level, config), level
