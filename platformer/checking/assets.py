"""The part of `check` that looks at a game's campaign, skins, themes and sounds."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from platformer.brain.scope import Mistake
from platformer.checking.unused_assets import UnusedNames
from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import KINDS, Catalogue, read_catalogue, skins_in
from platformer.content.assets.inventory import skin_faults, sound_faults, theme_faults
from platformer.content.assets.media import decoded
from platformer.content.characters.archetypes import located
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import find
from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.content.folders import is_yaml
from platformer.content.levels.mentions import Written
from platformer.content.load import LoadedLevel, load_level
from platformer.content.project import ASSETS, Project, project_folder
from platformer.look.names import to_key
from platformer.wording import closest, quoted, suggestion


def asset_kind(path: Path) -> str | None:
    """Which of the lists in assets/ a file is, if it is one."""
    is_one = is_yaml(path) and path.stem in KINDS and _folder_of(path).name == ASSETS
    return path.stem if is_one else None


def _folder_of(path: Path) -> Path:
    """Links are not followed, since assets/ may be a link to somewhere else."""
    return Path(os.path.normpath(path.absolute())).parent


def stray_asset_list(path: Path) -> Problem | None:
    """For a file of skins, themes or sounds that is not where it would be read."""
    if not is_yaml(path):
        return None
    tree = parse_file(path, str(path))
    for key, kind in {"skins": "skins", "themes": "themes", "anyone": "sounds"}.items():
        if find(tree, key):
            return tree.place.problem(f"this is read only if it is {ASSETS}/{kind}.yaml")
    return None


def endless_levels(project: Project) -> Iterator[Problem]:
    """Warns of each level that cannot be won, since the campaign would stop there."""
    files = project.levels()
    for name in project.game.campaign:
        loaded = load_level(files[name])
        effects = {it.name for it in loaded.mentions if it.kind == "effect"}
        if not loaded.level.goals and effects.isdisjoint(("win", "exit")):
            yield Problem(shown(files[name]), "it is in the campaign, but has no goal to win it by")


class AssetChecker:
    """Each method raises BadInput if the project's lists have mistakes."""

    def __init__(self, notices: Callable[[Iterable[Problem]], None]) -> None:
        """`notices` is given what is worth telling, but is no mistake."""
        self._catalogues: dict[Path | None, Catalogue] = {}
        self._unused: dict[Path | None, UnusedNames] = {}
        self._checked: set[tuple[Path | None, str]] = set()  # skins, which are slow to read
        self._notices = notices

    def file_warnings(self, path: Path) -> Iterator[Problem]:
        catalogue, kind = self._catalogue(_folder_of(path).parent.resolve()), asset_kind(path)
        if kind == "themes":
            for name in catalogue.own(kind):
                yield from theme_faults(catalogue, name)
        elif kind == "skins":
            for name in catalogue.own(kind):
                yield from self._skin(catalogue, name)
            yield from self._unused[catalogue.folder].warnings(kind)
        else:
            yield from sound_faults(catalogue)
            yield from self._unused[catalogue.folder].warnings("sounds")

    def level_warnings(self, loaded: LoadedLevel) -> Iterator[Problem]:
        level, catalogue = loaded.level, self._catalogue(project_folder(loaded.path))
        yield from self.skin_warnings(loaded.path, skins_in(level))
        yield from self.sound_warnings(loaded.path, loaded.written)
        if to_key(level.theme) in catalogue.own("themes"):
            yield from theme_faults(catalogue, to_key(level.theme))
        if (music := find(loaded.tree, "music")) and (
            cause := _music_fault(catalogue, level.music)
        ):
            yield music.place.problem(cause)

    def sound_warnings(self, file: Path, written: Iterable[Written]) -> Iterator[Problem]:
        """About each `{sound: NAME}` that would be silent."""
        for mentions, tree in written:
            for it in (it for it in mentions if it.kind == "sound"):
                lists = [sounds for sounds, _ in self._catalogue(project_folder(file)).sounds]
                groups = (g for s in lists for g in (s.anyone, s.player, *s.archetypes.values()))
                known = [name for group in groups for name in group]
                if to_key(it.name) not in known:
                    cure = f"Name it under `anyone` in {ASSETS}/sounds.yaml"
                    if meant := closest(it.name, known):
                        cure = f"Did you mean '{meant}'?"
                    cause = f"there is no sound called {quoted(it.name)}. {cure}"
                    yield located(Mistake(it.path, cause), tree)

    def skin_warnings(self, file: Path, names: Iterable[str]) -> Iterator[Problem]:
        catalogue = self._catalogue(project_folder(file))
        for name in map(to_key, names):
            if name in catalogue.own("skins"):
                yield from self._skin(catalogue, name)

    def _catalogue(self, folder: Path | None) -> Catalogue:
        if folder not in self._catalogues:
            self._catalogues[folder] = catalogue = read_catalogue(folder)
            self._unused[folder] = UnusedNames(catalogue)
        return self._catalogues[folder]

    def _skin(self, catalogue: Catalogue, name: str) -> Iterator[Problem]:
        if (catalogue.folder, name) not in self._checked:
            self._checked.add((catalogue.folder, name))
            animations = Animations(catalogue.skins[name])
            self._notices(self._unused[catalogue.folder].spare_animations(name, animations))
            yield from skin_faults(catalogue, name, animations)


def _music_fault(catalogue: Catalogue, name: str) -> str:
    clip = next(catalogue.music(name), None)
    if clip is None or clip.file is None:
        known = [key for sounds, _ in catalogue.sounds for key in sounds.music]
        hint = suggestion(name, known) if known else f"Name a sound file in {ASSETS}/"
        return f"there is no music called {quoted(name)}. {hint}" if name else ""
    try:
        decoded(clip.file)
    except BadInput as error:
        return str(error)
    return ""
