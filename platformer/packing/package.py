"""A game and all that it needs, in one folder to hand over."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from platformer import paths
from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import file_names, read_catalogue
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.folders import CONFIG, LEVELS, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.load import Options, load_level
from platformer.content.project import ASSETS, GAME_FILE, is_game_file, own_project
from platformer.look.names import DRAWN, RESOURCE
from platformer.packing import freezing

_FOLDERS: Final = (CONFIG, LEVELS, ASSETS)
_SCRATCH: Final = ".packing"  # within OUT, so that what is built need only be renamed
_SHIPPED: Final = (paths.SHIPPED_CONFIG, paths.SHIPPED_LEVELS, paths.SHIPPED_ASSETS)


class Package:
    def __init__(self, folder: Path, out: Path, force: bool) -> None:
        """Raises BadInput if there is no game, or it cannot be written there."""
        self._folder, self._out = folder.resolve(), out
        self._program = self._folder.name + (".exe" if sys.platform == "win32" else "")
        self.options = _options(self._folder)
        self.to_check = [folder / name for name in _FOLDERS if _holds_content(folder / name)]
        if is_game_file(folder / GAME_FILE):
            self.to_check.append(folder / GAME_FILE)
        elif folder / LEVELS not in self.to_check:
            cause = f"this is not a game's folder: it has no {GAME_FILE}, and no {LEVELS}/"
            raise BadInput(Problem(str(folder), cause))
        self._check_out(force)
        freezing.require_pyinstaller()

    def write(self, plugins: list[Path], tuning: bool) -> Path:
        """Gives the program. Nothing is replaced until the new one is whole."""
        with tempfile.TemporaryDirectory() as scratch:
            game = Path(scratch).resolve() / self._folder.name
            self._copy_game(game)
            return self._build(game, plugins, tuning)

    def _build(self, game: Path, plugins: list[Path], tuning: bool) -> Path:
        place, files = f"game/{game.name}", self._out / paths.PACKED_FILES
        scratch = self._out.resolve() / _SCRATCH
        freezing.remove(scratch)  # left by a run that was killed
        scratch.mkdir(parents=True)
        try:
            program = freezing.freeze(scratch, place, plugins, tuning)
            shutil.copytree(game, program.with_name(files.name) / place)
            freezing.remove(files)
            program.with_name(files.name).rename(files)
            return program.replace(self._out / self._program)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)  # Windows may still have it open

    def _copy_game(self, game: Path) -> None:
        """Raises BadInput if the copy would not find a file that the game uses."""
        folder = self._folder
        own = [folder / GAME_FILE, *(p for name in _FOLDERS for p in files_within(folder / name))]
        used = _files_used(folder)
        linked = {path.resolve() for path in own}
        _refuse_outside(folder, used - linked, "which is outside its folder: move it in")
        (game / CONFIG).mkdir(parents=True)  # or it would take one from where it is started
        (game / GAME_FILE).touch()
        for file in {*filter(is_file, own), *used}:
            if file.is_relative_to(folder):
                copy = game / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        _refuse_outside(game, _files_used(game), "by its whole path: use a relative one")

    def _check_out(self, force: bool) -> None:
        out, cause = self._out.resolve(), ""
        sources = [self._folder / name for name in _FOLDERS]
        if self._folder.is_relative_to(out) or any(map(out.is_relative_to, sources)):
            cause = "the game's own files are there: choose another folder"
        elif out.is_file():
            cause = "this is a file: name a folder"
        elif (out / self._program).is_dir():
            cause = f"it holds a folder called {self._program}, which is to be the program's name"
        elif not force and out.is_dir() and any(path.name != _SCRATCH for path in out.iterdir()):
            cause = "this folder is not empty. With --force, a game packed there is replaced"
        if cause:
            raise BadInput(Problem(str(self._out), cause))


def _options(folder: Path) -> Options:
    """So that no archetype comes from the current folder."""
    return Options(config=folder / CONFIG if (folder / CONFIG).is_dir() else paths.SHIPPED_CONFIG)


def _holds_content(folder: Path) -> bool:
    return any(map(is_yaml, files_within(folder))) or bool(levels_within(folder))


def _files_used(folder: Path) -> set[Path]:
    project, catalogue = own_project(folder), read_catalogue(folder)
    game, levels = project.game, project.levels()
    files: list[Path] = []
    names: list[str] = []
    for name in (*game.campaign, *game.extras, game.title_level):
        loaded = load_level(levels[name], _options(folder))
        files += loaded.files
        names += (clip.file for clip in catalogue.music(loaded.level.music) if clip.file)
    for skin in map(catalogue.skins.__getitem__, catalogue.own("skins")):
        files += Animations(skin).files
    everything = catalogue.skins, catalogue.themes, tuple(sounds for sounds, _ in catalogue.sounds)
    names += (name for _, name in file_names(everything))
    files += (Path(name) for name in names if not name.startswith((RESOURCE, DRAWN)))
    return {Path(os.path.normpath(path)) for path in files if is_file(path)}


def _refuse_outside(folder: Path, files: Iterable[Path], cause: str) -> None:
    homes = folder, media_path(RESOURCE), *_SHIPPED
    if strays := sorted(path for path in files if not any(map(path.is_relative_to, homes))):
        raise BadInput(*(Problem(shown(it), f"the game uses this file, {cause}") for it in strays))
