"""Where a packed game starts."""

import ctypes
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from platformer.cli.app import main
from platformer.content.errors import BadInput
from platformer.content.project import find_project


def start(game: Path, plugins: list[Path], tuning: bool) -> None:
    """Its bindings, progress and recordings are kept in a folder of its own."""
    with suppress(BadInput):  # which `play` reports
        home = platformdirs.user_data_path(find_project(game).key, appauthor=False)
        os.environ.setdefault("PLATFORMER_HOME", str(home))
    flags = ["--tuning" if tuning else "--no-tuning", *(f"--plugin={file}" for file in plugins)]
    messages = io.StringIO()
    sys.stdout, sys.stderr = sys.stdout or messages, sys.stderr or messages  # Windows gives none
    try:
        main(["play", str(game), *flags, *sys.argv[1:]])
    except SystemExit as stop:
        if sys.platform == "win32" and stop.code and messages.getvalue():
            ctypes.windll.user32.MessageBoxW(None, messages.getvalue(), Path(sys.argv[0]).stem, 0)
        raise
