"""This package and Python itself as a program, by way of PyInstaller."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from platformer import paths
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.look.names import RESOURCE

_NAME: Final = "program"  # for PyInstaller, which cannot take every name that a game may have
_LAUNCHER: Final = """\
import sys
import tempfile
from pathlib import Path

from platformer.cli.packed import start

here = Path(sys._MEIPASS)
start(here / {game!r}, [here / name for name in {plugins!r}], tuning={tuning})
"""
_NOT_NEEDED: Final = (  # modules that a dependency would use if it were asked to
    *("IPython", "hypothesis", "imageio_ffmpeg", "matplotlib", "mypy", "numpy"),
    *("pygame", "pytest", "setuptools", "tkinter"),
)
_LEFT_OUT: Final = (
    "arcade/resources/assets/music",  # which states no licence
    "arcade/resources/assets/video",
    # The player's graphics driver needs its own system's copies, which may be newer.
    *("libstdc++.so*", "libgcc_s.so*", "libX11.so*", "libXau.so*", "libXdmcp.so*"),
)
_COMPILED: Final = "platformer_simulation__mypyc"  # beside the package, in a compiled build
_LOG_LINES: Final = 12


def require_pyinstaller() -> None:
    if find_spec("PyInstaller") is None:
        raise BadInput(Problem("", "packing needs PyInstaller: pip install pyinstaller"))


def freeze(scratch: Path, game: str, plugins: list[Path], tuning: bool) -> Path:
    """Gives the program. It plays the folder `game`, which the caller puts among its files."""
    launcher = scratch / "launcher.py"
    command = [sys.executable, "-m", "PyInstaller", str(launcher), *_arguments()]
    carried = []
    for number, plugin in enumerate(map(Path.resolve, plugins)):
        carried.append(f"plugins/{number}/{plugin.name}")
        command.append(f"--add-data={plugin}{os.pathsep}plugins/{number}")
        command += [f"--paths={plugin.parent}", f"--hidden-import={plugin.stem}"]  # for its imports
    source = _LAUNCHER.format(game=game, plugins=carried, tuning=tuning)
    launcher.write_text(source, encoding="utf-8")
    with tempfile.TemporaryFile() as log:  # a pipe would be held open by a process that outlives it
        result = subprocess.run(
            command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=log, stderr=log, check=False
        )
        log.seek(0)
        last = log.read().decode(errors="replace").splitlines()[-_LOG_LINES:]
    if result.returncode:
        raise BadInput(Problem("", "\n".join(["PyInstaller failed:", *last])))
    built = scratch / "dist" / _NAME
    for pattern in _LEFT_OUT:
        for path in list((built / paths.PACKED_FILES).glob(pattern)):
            remove(path)
    _mend_version(built / paths.PACKED_FILES / "arcade" / "VERSION")
    return next(built.glob(f"{_NAME}*"))


def _mend_version(place: Path) -> None:
    """arcade 3.3's hook puts this file inside a folder of the same name, and then complains."""
    if place.is_dir():
        version = (place / place.name).read_bytes()
        remove(place)
        place.write_bytes(version)


def _arguments() -> list[str]:
    package = Path(paths.__file__).resolve().parent
    arguments = [
        f"--name={_NAME}",
        f"--contents-directory={paths.PACKED_FILES}",
        "--log-level=WARN",
    ]
    arguments += [f"--paths={package.parent}", "--copy-metadata=sensor-platformer"]
    # Commands are imported by name, and compiled modules hide what they import.
    arguments += ["--collect-submodules=platformer", "--collect-data=platformer"]
    if find_spec(_COMPILED):
        arguments += [f"--hidden-import={_COMPILED}", "--hidden-import=pymunk"]
    arguments += [f"--exclude-module={module}" for module in _NOT_NEEDED]
    data = {media_path(RESOURCE): "arcade/resources/assets"}
    if not paths.INSTALLED:
        for folder in (paths.SHIPPED_CONFIG, paths.SHIPPED_LEVELS, paths.SHIPPED_ASSETS):
            data[folder] = f"platformer/_data/{folder.name}"
    arguments += [f"--add-data={source}{os.pathsep}{place}" for source, place in data.items()]
    return [*arguments, "--windowed"] if sys.platform == "win32" else arguments


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
