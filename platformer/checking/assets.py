"""The part of `check` that looks at a game's skins, themes and sounds."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from platformer.checking.unused_assets import UnusedNames
from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import KINDS, read_catalogue, skins_in, skins_of
from platformer.content.assets.inventory import skin_faults, sound_faults, theme_faults
from platformer.content.assets.media import decoded
from platformer.content.characters.archetypes import (
    LoadedArchetype,
    PlacedMention,
    mentions_of,
)
from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import find
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import is_yaml
from platformer.content.load import LoadedLevel
from platformer.content.project import ASSETS
from platformer.look.names import to_key
from platformer.wording import no_such


def asset_list_owner(path: Path) -> Path | None:
    """If a file is the list of a project's skins, themes or sounds, that project's folder."""
    folder = Path(os.path.normpath(path.absolute())).parent  # assets/ may be a link to elsewhere
    is_list = is_yaml(path) and path.stem in KINDS and folder.name == ASSETS
    return folder.parent.resolve() if is_list else None


def stray_asset_list(path: Path) -> Problem | None:
    """The mistake, if a file lists skins, themes or sounds but is not where it would be read."""
    if not is_yaml(path):
        return None
    tree = parse_file(path, str(path))
    for key, kind in {"skins": "skins", "themes": "themes", "anyone": "sounds"}.items():
        if find(tree, key):
            return tree.place.problem(f"this is read only if it is {ASSETS}/{kind}.yaml")
    return None


class AssetChecker:
    """Checks one project's skins, themes and sounds, and the uses that its files make of them."""

    def __init__(self, folder: Path | None, notices: Callable[[Iterable[Problem]], None]) -> None:
        """Raises BadInput if its lists have mistakes. `notices` is given what is no mistake."""
        self._catalogue, self._notices = read_catalogue(folder), notices
        self._unused = UnusedNames(self._catalogue)
        self._unread_skins = set(self._catalogue.own("skins"))  # each is slow, so it is read once

    def list_warnings(self, kind: str) -> Iterator[Problem]:
        """The warnings about skins.yaml, themes.yaml or sounds.yaml."""
        if kind == "themes":
            for name in self._catalogue.own(kind):
                yield from theme_faults(self._catalogue, name)
        else:
            own = self._catalogue.own("skins")
            yield from self._skins(own) if kind == "skins" else sound_faults(self._catalogue)
            yield from self._unused.warnings(kind)

    def archetype_warnings(self, archetype: LoadedArchetype) -> Iterator[Problem]:
        yield from self._silent_sounds(mentions_of(archetype))
        yield from self._skins(skins_of([archetype.settings]))

    def level_warnings(self, loaded: LoadedLevel) -> Iterator[Problem]:
        level, music = loaded.level, find(loaded.tree, "music")
        yield from self._skins(skins_in(level))
        yield from self._silent_sounds(loaded.mentions)
        if to_key(level.theme) in self._catalogue.own("themes"):
            yield from theme_faults(self._catalogue, to_key(level.theme))
        if music and (cause := self._music_fault(level.music)):
            yield music.place.problem(cause)

    def _silent_sounds(self, mentions: Iterable[PlacedMention]) -> Iterator[Problem]:
        known = [name for sounds, _ in self._catalogue.sounds for name in sounds.names()]
        cure = f"Name it under `anyone` in {ASSETS}/sounds.yaml"
        for it in mentions:
            if it.kind == "sound" and to_key(it.name) not in known:
                yield it.problem(no_such("sound", it.name, known, cure))

    def _skins(self, names: Iterable[str]) -> Iterator[Problem]:
        for name in map(to_key, names):
            if name in self._unread_skins:
                self._unread_skins.remove(name)
                animations = Animations(self._catalogue.skins[name])
                self._notices(self._unused.spare_animations(name, animations))
                yield from skin_faults(self._catalogue, name, animations)

    def _music_fault(self, name: str) -> str:
        clip = next(self._catalogue.music(name), None)
        if clip is None or clip.file is None:
            known = [key for sounds, _ in self._catalogue.sounds for key in sounds.music]
            cure = "" if known else f"Name a sound file in {ASSETS}/"
            return name and no_such("music", name, known, cure)
        try:
            decoded(clip.file)
        except BadInput as error:
            return str(error)
        return ""
