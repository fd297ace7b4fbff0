"""The skins and themes that archetypes and levels can name."""

from functools import lru_cache
from pathlib import Path

from platformer.content.assets.catalogue import Catalogue, asset_files, read_catalogue
from platformer.content.errors import BadInput
from platformer.content.files import is_file
from platformer.content.project import project_folder
from platformer.look.skins import Skin
from platformer.look.themes import Theme
from platformer.world.level import Level


def skins(*near: Path | None) -> dict[str, Skin]:
    """Those of the project that these files are in, or of the current folder, and the shipped."""
    return _latest(project_folder(*near)).skins


def themes(*near: Path | None) -> dict[str, Theme]:
    return _latest(project_folder(*near)).themes


def skins_in(level: Level) -> list[str]:
    """Each that a level's characters may wear, in any state."""
    everyone = [spawn.settings for spawn in level.spawns]
    return list(dict.fromkeys(settings.look.sprite for settings in everyone))


def _latest(folder: Path | None) -> Catalogue:
    stats = (path.stat() for _, path in asset_files(folder) if is_file(path))
    return _catalogue(folder, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))


@lru_cache(maxsize=4)
def _catalogue(folder: Path | None, _version: object) -> Catalogue:
    try:
        return read_catalogue(folder)
    except BadInput:  # `check` and the window report it
        return read_catalogue(None)
