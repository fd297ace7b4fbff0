"""A game and all that it needs, in one folder to hand over."""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformer import paths
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import LEVELS, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.project import GAME_FILE, is_game_file, own_project
from platformer.packing import freezing
from platformer.packing.contents import FOLDERS, GameFiles, options_for
from platformer.packing.licences import CREDITS, LICENCES, write_licences
from platformer.packing.output_folder import OutputFolder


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
