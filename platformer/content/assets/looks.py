"""The skins and themes that archetypes and levels can name."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Final

from platformer.content.assets.catalogue import Catalogue, asset_files, read_catalogue
from platformer.content.errors import BadInput, Problem
from platformer.content.files import is_file
from platformer.content.project import project_folder
from platformer.look.names import to_key
from platformer.look.settings import LookSettings
from platformer.look.skins import Skin
from platformer.look.themes import Theme
from platformer.wording import quoted, suggestion
from platformer.world.archetype import Archetype
from platformer.world.level import Level

DEFAULT_SKIN: Final[str] = LookSettings.model_fields["sprite"].default
DEFAULT_THEME: Final[str] = Level.model_fields["theme"].default


def skins(*near: Path | None) -> dict[str, Skin]:
    """The shipped skins, and those of the project that holds these files or the current folder."""
    return _latest(project_folder(*near)).skins


def themes(*near: Path | None) -> dict[str, Theme]:
    return _latest(project_folder(*near)).themes


def everyone_in(archetypes: Iterable[Archetype]) -> list[Archetype]:
    """These archetypes and all that they can summon, each once."""
    found = {id(it): it for one in archetypes for it in (one, *one.summoned.values())}
    return list(found.values())


def skins_of(archetypes: Iterable[Archetype]) -> list[str]:
    """Each skin that these, or those that they summon, may wear in any state or phase."""
    names = []
    for settings in everyone_in(archetypes):
        names.append(settings.look.sprite)
        names += (changes.get("look", {}).get("sprite") for _, changes in settings.changes())
    return list(dict.fromkeys(filter(None, names)))


def skins_in(level: Level) -> list[str]:
    of_items = [kind.sprite for kind in level.items.values() if kind.sprite]
    return [*skins_of(spawn.settings for spawn in level.spawns), *of_items]


def unknown_looks(level: Level, catalogue: Catalogue) -> list[Problem]:
    """A notice for each skin or theme that the level names and that does not exist."""
    wanted: list[tuple[str, str, Collection[str], str]] = [
        ("theme", level.theme, catalogue.themes, DEFAULT_THEME),
        *(("skin", name, catalogue.skins, DEFAULT_SKIN) for name in skins_in(level)),
    ]
    return [
        Problem(
            "",
            f"there is no {kind} called {quoted(name)}, so {default} is drawn. "
            + suggestion(name, known),
        )
        for kind, name, known, default in wanted
        if to_key(name) not in known
    ]


def _latest(folder: Path | None) -> Catalogue:
    stats = (path.stat() for _, path in asset_files(folder) if is_file(path))
    return _catalogue(folder, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))


@lru_cache(maxsize=4)
def _catalogue(folder: Path | None, _version: object) -> Catalogue:
    try:
        return read_catalogue(folder)
    except BadInput:  # `check` and the window report it
        return read_catalogue(None)
