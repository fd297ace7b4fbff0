"""Lists the files that a game's art and sound are read from."""

import os
from collections.abc import Iterable
from pathlib import Path

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import asset_files, file_names, read_catalogue
from platformer.content.assets.media import own_files
from platformer.content.files import is_file
from platformer.paths import SHIPPED_ASSETS


def asset_files_used(folder: Path, music: Iterable[str] = ()) -> list[Path]:
    """Every existing file that a game's skins, themes and sounds read, with those three lists.

    `music` is what its levels give as their `music`. Shipped files are left out. The paths are
    absolute, but links in them are not followed. Raises BadInput for mistakes in the lists.
    """
    catalogue = read_catalogue(folder)
    skins = [catalogue.skins[name] for name in catalogue.own("skins")]
    themes = [catalogue.themes[name] for name in catalogue.own("themes")]
    sounds = [sounds for sounds, _ in catalogue.sounds]
    names = [name for _, name in file_names((*skins, *themes, *sounds))]
    paths = [path for _, path in asset_files(folder) if path.parent != SHIPPED_ASSETS]
    paths += own_files(names)
    paths += (path for skin in skins for path in Animations(skin).files)
    paths += own_files(clip.file for clip in catalogue.music(*music) if clip.file)
    return sorted({Path(os.path.normpath(path.absolute())) for path in paths if is_file(path)})
