"""A game and all that it needs, in one folder to hand over."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from platformer import paths
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import LEVELS, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.project import GAME_FILE, is_game_file, own_project
from platformer.packing import freezing
from platformer.packing.contents import FOLDERS, GameFiles, options_for
from platformer.packing.licences import CREDITS, LICENCES, write_licences

_MANIFEST: Final = ".packed.json"  # lists every file that `pack` wrote, so that only those go


class Packed(NamedTuple):
    program: Path
    left_out: list[str]  # the files in the game's folder that it does not use
    unlicensed: list[str]  # what the program carries with no licence, since none was found


class Package:
    def __init__(self, folder: Path, out: Path, force: bool) -> None:
        """Raises BadInput if there is no game, or it cannot be written there."""
        self._folder = folder.resolve()
        self._program = freezing.program_name(self._folder.name)
        self.options = options_for(self._folder)
        self.to_check = [folder / name for name in FOLDERS if _holds_content(folder / name)]
        if is_game_file(folder / GAME_FILE):
            self.to_check.append(folder / GAME_FILE)
        elif folder / LEVELS not in self.to_check:
            cause = f"this is not a game's folder: it has no {GAME_FILE}, and no {LEVELS}/"
            raise BadInput(Problem(str(folder), cause))
        target, sources = out.resolve(), [self._folder / name for name in FOLDERS]
        if self._folder.is_relative_to(target) or any(map(target.is_relative_to, sources)):
            cause = "the game's own files are there: choose another folder"
            raise BadInput(Problem(str(out), cause))
        if self._program.lower() in (paths.PACKED_FILES, CREDITS.lower(), LICENCES):
            cause = "the program takes this folder's name, which is needed for something else"
            raise BadInput(Problem(str(folder), f"{cause}: rename it"))
        names = [self._program, paths.PACKED_FILES, CREDITS, LICENCES]
        self._output = OutputFolder(out, names, force)
        freezing.require_pyinstaller()

    def write(self, plugins: list[Path], tuning: bool) -> Packed:
        """Nothing is replaced until the new program is whole, and has loaded its game."""
        contents, out = GameFiles(self._folder, tuning), self._output.folder
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name).resolve()
            game, shipped = scratch / "game" / self._folder.name, scratch / "shipped"
            contents.copy_game(game)
            contents.copy_shipped(shipped)
            project, plugins = own_project(game), [plugin.resolve() for plugin in plugins]
            frozen = freezing.freeze(scratch, project, shipped, plugins, tuning)
            built = scratch / "built"
            built.mkdir()
            if sys.platform != "darwin":
                frozen.program.with_name(paths.PACKED_FILES).rename(built / paths.PACKED_FILES)
            freezing.try_out(frozen.program.rename(built / self._program), scratch)
            own = {it.relative_to(self._folder).as_posix(): it for it in contents.notices()}
            unlicensed = write_licences(built, project.game.title, own, frozen.sources)
            self._output.receive(built)
        return Packed(
            out / self._program, contents.left_out(frozen.sources, out.resolve()), unlicensed
        )


def _holds_content(folder: Path) -> bool:
    return any(map(is_yaml, files_within(folder))) or bool(levels_within(folder))


class OutputFolder:
    """The folder that `pack` writes into, which may hold files of the user's too."""

    def __init__(self, folder: Path, names: list[str], force: bool) -> None:
        """Raises BadInput unless files or folders with these `names` may be written in it."""
        self.folder = folder
        if folder.exists() and not folder.is_dir():
            raise self._refusal("this is a file: name a folder")
        if folder.is_dir() and any(folder.iterdir()) and not force:
            raise self._refusal(
                "this folder is not empty. With --force, a game packed there is replaced"
            )
        self._earlier = self._read_manifest()
        ours = {name.partition("/")[0] for name in self._earlier}
        for name in names:
            if name not in ours and os.path.lexists(folder / name):
                raise self._in_the_way(name)

    def receive(self, built: Path) -> None:
        """Take over all that is in `built`. The earlier game goes only once the new one is here."""
        names = [*_files_in(built)]
        self.folder.mkdir(parents=True, exist_ok=True)
        present = set(_files_in(self.folder))
        for other in sorted(present - self._earlier - {_MANIFEST}):
            if os.path.lexists(built / other):
                raise self._in_the_way(other)
        with tempfile.TemporaryDirectory(prefix=".packing-", dir=self.folder) as scratch:
            arrived = Path(shutil.move(built, scratch))  # a copy, if it is on another disk
            # It lists both games meanwhile, in case this is interrupted.
            self._write_manifest([*self._earlier, *names])
            for name in present & self._earlier:
                self._remove(name)
            for name in names:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (arrived / name).rename(self.folder / name)
            self._write_manifest(names)

    def _remove(self, name: str) -> None:
        """Delete a file, and any folders that this leaves empty."""
        (self.folder / name).unlink()
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (self.folder / folder).rmdir()

    def _read_manifest(self) -> set[str]:
        try:
            return set(map(str, json.loads((self.folder / _MANIFEST).read_bytes())["files"]))
        except (OSError, ValueError, TypeError, LookupError):
            return set()

    def _write_manifest(self, names: list[str]) -> None:
        text = json.dumps({"files": sorted(set(names))}, indent=0)
        (self.folder / _MANIFEST).write_text(text, encoding="utf-8")

    def _in_the_way(self, name: str) -> BadInput:
        cause = "is in the way, and `pack` has no record of writing it"
        return self._refusal(f"{name} {cause}: remove it, or choose another folder")

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(Problem(str(self.folder), cause))


def _files_in(folder: Path) -> Iterator[str]:
    """The paths from `folder` of all its files and links. No link is followed."""
    for parent, folders, files in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        for name in (*files, *links):
            yield Path(parent, name).relative_to(folder).as_posix()
