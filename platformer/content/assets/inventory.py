"""Goes through the files that a game's art and sound name: to list them, and to find faults."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, get_args

from pydantic import BaseModel

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import (
    Catalogue,
    asset_files,
    file_names,
    own_files_in,
    read_catalogue,
)
from platformer.content.assets.media import decoded, own_files, read_picture
from platformer.content.documents.tree import Node, Trail, nearest
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file
from platformer.look.names import PictureName, SoundName
from platformer.look.skins import Projectile, Weapon
from platformer.paths import SHIPPED_ASSETS
from platformer.wording import suggestion

_DRAWN_GEAR: Final = {"weapon": Weapon, "projectile": Projectile}


def asset_files_used(folder: Path, music: Iterable[str] = ()) -> list[Path]:
    """Every existing file that a game's skins, themes and sounds read, with those three lists.

    `music` is what its levels give as their `music`. Shipped files are left out. The paths are
    absolute, but links in them are not followed. Raises BadInput for mistakes in the lists.
    """
    catalogue = read_catalogue(folder)
    skins = [catalogue.skins[name] for name in catalogue.own("skins")]
    themes = [catalogue.themes[name] for name in catalogue.own("themes")]
    sounds = [sounds for sounds, _ in catalogue.sounds]
    paths = [path for _, path in asset_files(folder) if path.parent != SHIPPED_ASSETS]
    paths += own_files_in((*skins, *themes, *sounds))
    paths += (path for skin in skins for path in Animations(skin).files)
    paths += own_files(clip.file for clip in catalogue.music(*music) if clip.file)
    return sorted({Path(os.path.normpath(path.absolute())) for path in paths if is_file(path)})


def skin_faults(catalogue: Catalogue, name: str, animations: Animations) -> Iterator[Problem]:
    node = catalogue.typed["skins"][name]
    for keys, cause in animations.faults:
        yield _warning(nearest(node, *keys), cause)
    yield from _unreadable(catalogue.skins[name].model_copy(update={"sheet": None}), node)


def theme_faults(catalogue: Catalogue, name: str) -> Iterator[Problem]:
    return _unreadable(catalogue.themes[name], catalogue.typed["themes"][name])


def sound_faults(catalogue: Catalogue) -> Iterator[Problem]:
    for sounds, node in catalogue.sounds[:-1]:  # the last are the shipped ones
        yield from _unreadable(sounds, node)


def _unreadable(settings: BaseModel, node: Node) -> Iterator[Problem]:
    for trail, name in file_names(settings):
        try:
            if isinstance(name, PictureName):
                read_picture(name)
            elif isinstance(name, SoundName):
                decoded(name)
        except BadInput as error:
            yield _warning(nearest(node, *trail), f"{error}{_other_choices(trail, name)}")


def _other_choices(trail: Trail, name: str) -> str:
    """A suggestion for a misspelt word, such as `swrod`, that was taken as a picture's name."""
    choices = get_args(_DRAWN_GEAR.get(str(trail[0]).removesuffix("s")))
    word = Path(name)
    return f". {suggestion(word.name, choices)}" if choices and not word.suffix else ""


def _warning(node: Node, cause: str) -> Problem:
    return node.place.problem(cause).as_warning()
