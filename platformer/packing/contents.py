"""Which files a game uses. Only those are packed."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from platformer import paths
from platformer.content.assets.inventory import asset_files_used
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file, shown
from platformer.content.folders import CONFIG, LEVELS, files_within, is_yaml
from platformer.content.levels.kinds import levels_within
from platformer.content.load import LoadedLevel, Options, load_archetype, load_level
from platformer.content.project import ASSETS, GAME_FILE, level_name, own_project
from platformer.look.names import RESOURCE
from platformer.recording.keyframes import FINGERPRINT_FILE, fingerprint
from platformer.world.things.posts import GoalPost

FOLDERS: Final = (CONFIG, LEVELS, ASSETS)
_SHIPPED: Final = (paths.SHIPPED_CONFIG, paths.SHIPPED_LEVELS, paths.SHIPPED_ASSETS)
_NOTICE: Final = re.compile(r"(licen[cs]es?|credits|copying|attribution)(\.txt|\.md)?", re.I)


class GameFiles:
    """With `tuning`, a game also offers every archetype and every level in its folders."""

    def __init__(self, folder: Path, tuning: bool) -> None:
        """Raises BadInput if the game does not load, or uses a file from outside its folder."""
        self._folder, self._tuning = folder, tuning
        used = files_used(folder, tuning)
        # The loaders follow links, so a link in the game counts as used if its target is.
        own = (path for name in FOLDERS for path in files_within(folder / name))
        links = {path: path.resolve() for path in own if path.resolve() in used - {path}}
        _refuse_outside(
            folder, used - set(links.values()), "which is outside its folder: move it in"
        )
        self._own = {path for path in (*used, *links) if path.is_relative_to(folder)}
        self._shipped = {path for path in used if any(map(path.is_relative_to, _SHIPPED))}

    def copy_game(self, copy: Path) -> None:
        """Raises BadInput if the copy would not find a file that the game uses."""
        for file in self._own:
            _copy_file(file, copy / file.relative_to(self._folder))
        _keep_folder(copy / CONFIG)  # or it would take the ./config of wherever it is started
        (copy / GAME_FILE).touch()
        _refuse_outside(
            copy, files_used(copy, self._tuning), "by its whole path: use a relative one"
        )

    def copy_shipped(self, copy: Path) -> None:
        """The built-in archetypes, levels and asset lists that it needs."""
        lists = filter(is_yaml, paths.SHIPPED_ASSETS.iterdir())
        for file in {*self._shipped, *lists}:
            _copy_file(file, copy / file.relative_to(paths.SHIPPED_ASSETS.parent))
        (copy / ASSETS / FINGERPRINT_FILE).write_text(fingerprint(), encoding="ascii")
        for folder in _SHIPPED:
            _keep_folder(copy / folder.name)

    def notices(self) -> list[Path]:
        """The game's own licences and credits: those in or above a folder that it uses."""
        above = {it for file in self._own for it in file.parents if it.is_relative_to(self._folder)}
        named = (it for folder in above for it in folder.iterdir() if _NOTICE.fullmatch(it.name))
        return sorted(path for path in named if is_file(path) and not path.is_symlink())

    def left_out(self, carried: Iterable[Path], out: Path) -> list[str]:
        """All in its folder but its own files and those `carried`, such as plug-ins.

        A folder of which nothing is packed stands for its files.
        """
        packed = {*self._own, *self.notices(), *carried}
        entered = {folder for file in packed for folder in file.parents}

        def within(folder: Path) -> Iterator[str]:
            for path in sorted(folder.iterdir()):
                if path in entered:
                    yield from within(path)
                elif path not in packed and path != out:
                    name = path.relative_to(self._folder).as_posix()
                    yield f"{name}/" if path.is_dir() else name

        return list(within(self._folder))


def options_for(folder: Path) -> Options:
    """Options that name the config folder, so that no archetype comes from ./config."""
    return Options(config=folder / CONFIG if (folder / CONFIG).is_dir() else paths.SHIPPED_CONFIG)


def load_levels(folder: Path, tuning: bool) -> list[LoadedLevel]:
    """Every level that a player of the game can get to."""
    project = own_project(folder)
    game, named = project.game, project.levels()
    files = [named[name] for name in (*game.campaign, *game.extras, game.title_level)]
    files += levels_within(folder / LEVELS) if tuning else ()
    loaded: dict[Path, LoadedLevel] = {}
    while files:
        if (file := files.pop()) not in loaded:
            loaded[file] = load_level(file, options_for(folder))
            exits = map(level_name, _exits_of(loaded[file]))
            files += (named[name] for name in exits if name in named)
    return list(loaded.values())


def _exits_of(loaded: LoadedLevel) -> list[str]:
    """The levels that its goals and its effects lead to."""
    exits = [goal.exit for goal in loaded.level.having(GoalPost).values() if goal.exit]
    return exits + [it.name for it in loaded.mentions if it.kind == "level"]


def files_used(folder: Path, tuning: bool) -> set[Path]:
    levels = load_levels(folder, tuning)
    files = [folder / GAME_FILE, *(file for loaded in levels for file in loaded.files)]
    files += asset_files_used(folder, [loaded.level.music for loaded in levels])
    if tuning:
        files += filter(is_yaml, paths.SHIPPED_CONFIG.iterdir())
        for file in filter(is_yaml, files_within(folder / CONFIG)):
            resolved = load_archetype(file, options_for(folder))
            files += (path for it in (resolved, *resolved.summoned.values()) for path in it.files)
    return {Path(os.path.normpath(path)) for path in files if is_file(path)}


def _copy_file(file: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, copy)


def _keep_folder(folder: Path) -> None:
    """PyInstaller leaves out a folder that is empty."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".keep").touch()


def _refuse_outside(folder: Path, files: Iterable[Path], cause: str) -> None:
    homes = folder, media_path(RESOURCE), *_SHIPPED
    if strays := sorted(path for path in files if not any(map(path.is_relative_to, homes))):
        raise BadInput(*(Problem(shown(it), f"the game uses this file, {cause}") for it in strays))
