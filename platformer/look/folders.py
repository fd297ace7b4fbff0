"""Where the user's own progress, key bindings and recordings are kept."""

import os
from pathlib import Path

import platformdirs


def user_folder() -> Path:
    """The system's folder for this game's data, unless PLATFORMER_HOME names another."""
    chosen = os.environ.get("PLATFORMER_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("sensor-platformer", appauthor=False)


def recordings_folder() -> Path:
    return user_folder() / "recordings"
