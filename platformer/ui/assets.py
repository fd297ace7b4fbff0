"""The skins, themes and sounds that a window uses, read again whenever one of them is saved."""

import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final

import arcade
from PIL import ImageOps

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import (
    DEFAULT_SKIN,
    DEFAULT_THEME,
    Catalogue,
    asset_files,
    own_files_in,
    read_catalogue,
    skins_in,
    unknown_looks,
)
from platformer.content.assets.inventory import skin_faults, sound_faults, theme_faults
from platformer.content.assets.media import media_path
from platformer.content.errors import BadInput, Problem
from platformer.content.watcher import Watcher
from platformer.look.drawings.sketch import sharply_edged
from platformer.look.names import RESOURCE, to_key
from platformer.look.skins import Skin
from platformer.look.themes import Theme
from platformer.ui.draw import pictures, style
from platformer.wording import listed
from platformer.world.level import Level

_MOST_NAMED: Final = 3  # files or mistakes in one message


class SkinArt:
    """Each texture is made when it is first drawn."""

    def __init__(self, skin: Skin) -> None:
        self.skin = skin
        self.animations = Animations(skin)
        self.texture = cache(self._texture)

    def _texture(self, frame: int, shrink: int, flat: bool) -> arcade.Texture:
        """A frame that is `shrink` times smaller, or if `flat` only its shape."""
        picture = self.animations.pictures[frame].reduce(shrink)
        sharp = bool(self.animations.pixelated)
        if flat:
            picture = pictures.silhouette(picture)
        elif self.skin.outline and sharp:
            picture = sharply_edged(ImageOps.expand(picture, 1), style.INK)
        elif self.skin.outline:
            picture = pictures.outlined(picture, shrink)
        return pictures.texture_of(picture, sharp)


class Assets:
    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is a project's. Raises BadInput for mistakes in its YAML files."""
        self.version = 0  # counts reloads, so that what was built from the old can be built again
        self._folder = folder
        self._watcher = Watcher()
        self._watched: set[Path] = set()
        self._read()

    def skin(self, name: str) -> SkinArt:
        key = to_key(name) if to_key(name) in self.catalogue.skins else DEFAULT_SKIN
        if key not in self._skins:
            self._skins[key] = art = SkinArt(self.catalogue.skins[key])
            self._faults["skin", key] = [*skin_faults(self.catalogue, key, art.animations)]
            self._watch([*art.animations.files, *own_files_in(art.skin)])
        return self._skins[key]

    def theme(self, name: str) -> Theme:
        key = to_key(name) if to_key(name) in self.catalogue.themes else DEFAULT_THEME
        if ("theme", key) not in self._faults:
            self._faults["theme", key] = [*theme_faults(self.catalogue, key)]
            self._watch(own_files_in(self.catalogue.themes[key]))
        return self.catalogue.themes[key]

    def notices(self, level: Level) -> list[Problem]:
        """What a level names that does not exist, and the files that have stand-ins."""
        wanted = [("theme", level.theme), ("sounds", "")]
        for name in skins_in(level):
            self.skin(name)
            wanted.append(("skin", name))
        faults = (self._faults.get((kind, to_key(name)), ()) for kind, name in wanted)
        return [*unknown_looks(level, self.catalogue), *(f for some in faults for f in some)]

    def reload_saved(self, seconds: float) -> str:
        """Let time pass. If a file has been saved, read everything again and say how it went."""
        changed = self._watcher.changed(seconds)
        if not changed:
            return ""
        in_use = list(self._faults)
        try:
            self._read()
        except BadInput as error:
            return _with_problems("Not reloaded. The last good art and sound stay.", error.problems)
        self.version += 1
        pictures.forget()
        for kind, name in in_use:
            if kind != "sounds":
                (self.skin if kind == "skin" else self.theme)(name)
        names = sorted(path.name for path in changed if not path.is_dir())
        faults = [fault for some in self._faults.values() for fault in some]
        return _with_problems(f"Reloaded {listed(names, _MOST_NAMED) or 'the pictures'}", faults)

    def _read(self) -> None:
        self._read_at = time.time_ns()
        self.catalogue: Catalogue = read_catalogue(self._folder)
        self._skins: dict[str, SkinArt] = {}
        self._faults = {("sounds", ""): [*sound_faults(self.catalogue)]}
        self._watched.clear()
        sounds = tuple(sounds for sounds, _ in self.catalogue.sounds)
        self._watch([*(path for _, path in asset_files(self._folder)), *own_files_in(sounds)])

    def _watch(self, files: Iterable[Path]) -> None:
        resources = media_path(RESOURCE)
        self._watched.update(file for file in files if not file.is_relative_to(resources))
        self._watcher.watch(self._watched, self._read_at)


def _with_problems(heading: str, problems: Iterable[Problem]) -> str:
    return listed([heading, *map(str, problems)], 1 + _MOST_NAMED, "\n")
