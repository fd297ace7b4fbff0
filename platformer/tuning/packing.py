"""A game, this package and Python itself in one folder, by way of PyInstaller."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from platformer import paths
from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import file_names, read_catalogue
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.folders import CONFIG, LEVELS, files_within, is_yaml
from platformer.content.kinds import levels_within
from platformer.content.load import Options, load_level
from platformer.content.project import ASSETS, GAME_FILE, find_project, is_game_file
from platformer.look.names import DRAWN, RESOURCE

_GAME: Final = "game"  # PyInstaller's name for the program, and the folder of its files
_LAUNCHER: Final = """\
import sys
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
_LOG_LINES: Final = 12


class Package:
    def __init__(self, folder: Path, out: Path, force: bool) -> None:
        """Raises BadInput if there is no game, or it cannot be written there."""
        if not is_game_file(folder / GAME_FILE):
            cause = (
                f"there is no {GAME_FILE} here. `platformer init` adds one, and replaces nothing"
            )
            raise BadInput(Problem(str(folder), cause if folder.is_dir() else "this is no folder"))
        self._folder, self._out = folder.resolve(), out
        self._program = self._folder.name + (".exe" if sys.platform == "win32" else "")
        self.config = self._folder / CONFIG if (folder / CONFIG).is_dir() else paths.SHIPPED_CONFIG
        self.parts = [folder / GAME_FILE] + [  # what there is to check
            folder / name
            for name in (CONFIG, LEVELS, ASSETS)
            if any(map(is_yaml, files_within(folder / name)))
            or (name == LEVELS and levels_within(folder / name))
        ]
        self._check_out(force)
        if find_spec("PyInstaller") is None:
            raise BadInput(Problem("", 'packing needs: pip install "sensor-platformer[pack]"'))

    def game_files(self) -> list[Path]:
        """All that the game reads. Raises BadInput if it would not find one where it is going."""
        folder = self._folder
        used = {Path(os.path.normpath(path)) for path in self._named_files() if is_file(path)}
        own = [path for name in (CONFIG, LEVELS, ASSETS) for path in files_within(folder / name)]
        linked = {path.resolve() for path in own}
        shipped = paths.SHIPPED_CONFIG, paths.SHIPPED_LEVELS, paths.SHIPPED_ASSETS
        strays = [p for p in used - linked if not any(map(p.is_relative_to, (folder, *shipped)))]
        if strays:
            cause = "the game uses this file, which is outside its folder: move it in"
            raise BadInput(*(Problem(shown(path), cause) for path in sorted(strays)))
        inside = (path for path in used if path.is_relative_to(folder))
        return sorted({folder / GAME_FILE, *filter(is_file, own), *inside})

    def write(self, files: list[Path], plugins: list[Path], tuning: bool) -> Path:
        """Gives the program. Nothing is replaced until the new one is whole."""
        self._out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._out, prefix=".packing-") as scratch:
            built = _freeze(Path(scratch).resolve(), plugins, tuning)
            game = built / paths.PACKED_FILES / _GAME
            (game / CONFIG).mkdir(parents=True)  # or it would take one from where it is started
            for file in files:
                copy = game / file.relative_to(self._folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            [program] = built.glob(f"{_GAME}*")
            _remove(self._out / paths.PACKED_FILES)
            (built / paths.PACKED_FILES).rename(self._out / paths.PACKED_FILES)
            return program.replace(self._out / self._program)

    def _check_out(self, force: bool) -> None:
        out, cause = self._out.resolve(), ""
        sources = [self._folder / name for name in (CONFIG, LEVELS, ASSETS)]
        if self._folder.is_relative_to(out) or any(map(out.is_relative_to, sources)):
            cause = "the game's own files are there: choose another folder"
        elif out.is_file():
            cause = "this is a file: name a folder"
        elif (out / self._program).is_dir():
            cause = f"it holds a folder called {self._program}, which is to be the program's name"
        elif not force and out.is_dir() and any(out.iterdir()):
            cause = "this folder is not empty. With --force, a game packed there is replaced"
        if cause:
            raise BadInput(Problem(str(self._out), cause))

    def _named_files(self) -> list[Path]:
        project, catalogue = find_project(self._folder), read_catalogue(self._folder)
        listed = (*project.game.campaign, *project.game.extras, project.game.title_level)
        levels, options = project.levels(), Options(config=self.config)
        files: list[Path] = []
        names: list[str] = []
        for loaded in (load_level(levels[name], options) for name in listed):
            files += loaded.files
            names += (clip.file for clip in catalogue.music(loaded.level.music))
        for name in catalogue.own("skins"):
            if not (catalogue.skins[name].prefix or "").startswith(RESOURCE):
                files += Animations(catalogue.skins[name]).files
        everything = catalogue.skins, catalogue.themes, tuple(s for s, _ in catalogue.sounds)
        names += (name for _, name in file_names(everything))
        return files + [Path(name) for name in names if not name.startswith((RESOURCE, DRAWN))]


def _freeze(scratch: Path, plugins: list[Path], tuning: bool) -> Path:
    """Run PyInstaller, and give the folder that it made."""
    launcher = scratch / "launcher.py"
    command = [sys.executable, "-m", "PyInstaller", str(launcher), *_arguments()]
    carried = []
    for number, plugin in enumerate(map(Path.resolve, plugins)):
        carried.append(f"plugins/{number}/{plugin.name}")
        command.append(f"--add-data={plugin}{os.pathsep}plugins/{number}")
        command += [f"--paths={plugin.parent}", f"--hidden-import={plugin.stem}"]  # for its imports
    source = _LAUNCHER.format(game=_GAME, plugins=carried, tuning=tuning)
    launcher.write_text(source, encoding="utf-8")
    result = subprocess.run(
        command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if result.returncode:
        log = result.stderr.decode(errors="replace").splitlines()[-_LOG_LINES:]
        raise BadInput(Problem("", "\n".join(["PyInstaller failed:", *log])))
    built = scratch / "dist" / _GAME
    for pattern in _LEFT_OUT:
        for path in list((built / paths.PACKED_FILES).glob(pattern)):
            _remove(path)
    return built


def _arguments() -> list[str]:
    package = Path(paths.__file__).resolve().parent
    arguments = [
        f"--name={_GAME}",
        f"--contents-directory={paths.PACKED_FILES}",
        "--log-level=WARN",
    ]
    arguments += [f"--paths={package.parent}", "--copy-metadata=sensor-platformer"]
    # Commands are imported by name, and compiled modules hide what they import.
    arguments += ["--collect-submodules=platformer", "--collect-data=platformer"]
    arguments += [f"--exclude-module={module}" for module in _NOT_NEEDED]
    data = {media_path(RESOURCE): "arcade/resources/assets", paths.CREDITS: "."}
    if not paths.INSTALLED:
        for folder in (paths.SHIPPED_CONFIG, paths.SHIPPED_LEVELS, paths.SHIPPED_ASSETS):
            data[folder] = f"platformer/_data/{folder.name}"
    arguments += [f"--add-data={source}{os.pathsep}{place}" for source, place in data.items()]
    return [*arguments, "--windowed"] if sys.platform == "win32" else arguments


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
