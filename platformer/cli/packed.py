"""Where a packed game starts."""

import ctypes
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from platformer.cli.app import main
from platformer.content.errors import BadInput
from platformer.content.plugins import load_plugins
from platformer.content.project import find_project
from platformer.packing.contents import files_used, load_levels
from platformer.packing.freezing import SELF_TEST
from platformer.units import TICKS_PER_SECOND
from platformer.world.simulation import Simulation


def start(game: Path, plugins: list[Path], libraries: list[str], tuning: bool) -> None:
    """Play the game, with bindings, progress and recordings in a user folder of its own."""
    if len(sys.argv) == 3 and sys.argv[1] == SELF_TEST:
        failure = self_test(game, plugins, libraries, tuning)
        Path(sys.argv[2]).write_text(failure, encoding="utf-8")
        sys.exit(1 if failure else 0)
    with suppress(BadInput):  # `play` reports it below
        home = platformdirs.user_data_path(find_project(game).key, appauthor=False)
        os.environ.setdefault("PLATFORMER_HOME", str(home))
    flags = ["--tuning" if tuning else "--no-tuning", *(f"--plugin={file}" for file in plugins)]
    messages = io.StringIO()
    # On Windows a program with no console has no streams, so errors go in a message box.
    sys.stdout, sys.stderr = sys.stdout or messages, sys.stderr or messages
    try:
        main(["play", str(game), *flags, *sys.argv[1:]])
    except SystemExit as stop:
        if sys.platform == "win32" and stop.code and messages.getvalue():
            ctypes.windll.user32.MessageBoxW(None, messages.getvalue(), Path(sys.argv[0]).stem, 0)
        raise


def self_test(game: Path, plugins: list[Path], libraries: list[str], tuning: bool) -> str:
    """Load all that playing would, with no window, and run each level for a second.

    Returns what went wrong, if anything. `libraries` are those that the plug-ins import.
    """
    try:
        load_plugins(plugins)
        for name in (*libraries, "platformer.cli.play", "miniaudio"):
            import_module(name)
        if not find_spec("arcade"):  # importing it needs OpenGL, which a builder may lack
            return "arcade is missing"
        files_used(game, tuning)
        for loaded in load_levels(game, tuning):
            world = Simulation(loaded.level)
            for _ in range(TICKS_PER_SECOND):
                world.step()
    except Exception as error:  # a plug-in may raise anything
        return str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
    return ""
