"""Where the shipped files are, and where a player's progress, keys and recordings are kept."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import platformdirs

_PACKAGE: Final = Path(__file__).resolve().parent

# A wheel carries the data inside the package; a checkout keeps it beside the package.
INSTALLED: Final = (_PACKAGE / "_data").is_dir()
_DATA: Final = _PACKAGE / "_data" if INSTALLED else _PACKAGE.parent

SHIPPED_CONFIG: Final = _DATA / "config"
SHIPPED_LEVELS: Final = _DATA / "levels"
SHIPPED_ASSETS: Final = _DATA / "assets"

PACKED_FILES: Final = "_internal"  # the folder beside a packed program that holds all else


@cache
def arcade_resources() -> Path:
    """arcade's folder of art. Importing arcade to ask would be slow, and needs OpenGL."""
    spec = find_spec("arcade")
    assert spec and spec.origin, "arcade is a dependency"
    return Path(spec.origin).with_name("resources") / "assets"


def user_folder() -> Path:
    """The system's folder for this game's data, unless PLATFORMER_HOME names another."""
    chosen = os.environ.get("PLATFORMER_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("sensor-platformer", appauthor=False)


def recordings_folder() -> Path:
    return user_folder() / "recordings"


def beside(file: Path, typed: str) -> Path:
    """A path as it was typed in a file, on any system."""
    return file.parent / typed.replace("\\", "/")
