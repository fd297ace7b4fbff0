"""The data files in assets/, and the user's own key bindings. Needs no display."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, TypeVar

from platformer.content.convert import read_settings
from platformer.content.errors import Problem
from platformer.content.looks import skins, themes
from platformer.content.scalars import quoted, suggestion
from platformer.look.bindings import Bindings, Keymap
from platformer.look.folders import user_folder
from platformer.look.settings import LookSettings
from platformer.look.skins import Skin
from platformer.look.themes import Theme
from platformer.paths import SHIPPED_ASSETS
from platformer.world.level import Level

DEFAULT_SKIN: Final[str] = LookSettings.model_fields["sprite"].default
DEFAULT_THEME: Final[str] = Level.model_fields["theme"].default

_Named = TypeVar("_Named")


def _find(name: str, known: Mapping[str, _Named]) -> _Named | None:
    return known.get(name) or known.get(name.strip().lower())


def skin_named(name: str) -> Skin:
    return _find(name, skins()) or skins()[DEFAULT_SKIN]


def theme_named(name: str) -> Theme:
    return _find(name, themes()) or themes()[DEFAULT_THEME]


def unknown_looks(level: Level) -> list[Problem]:
    """A notice for each skin or theme that the level names and that does not exist."""
    sprites = dict.fromkeys(spawn.settings.look.sprite for spawn in level.spawns)
    wanted: list[tuple[str, str, Mapping[str, object], str]] = [
        ("theme", level.theme, themes(), DEFAULT_THEME),
        *(("skin", name, skins(), DEFAULT_SKIN) for name in sprites),
    ]
    return [
        Problem(
            "",
            f"there is no {kind} called {quoted(name)}, so {default} is drawn. "
            + suggestion(name, list(known)),
        )
        for kind, name, known, default in wanted
        if _find(name, known) is None
    ]


@cache
def shipped_bindings() -> Bindings:
    return read_settings(SHIPPED_ASSETS / "bindings.yaml", Bindings)


def own_bindings_file() -> Path:
    return user_folder() / "bindings.yaml"


def read_keymap() -> Keymap:
    """The shipped bindings under the user's own. Raises BadInput if those are wrong."""
    own = own_bindings_file()
    return Keymap(shipped_bindings(), *([read_settings(own, Bindings)] if own.exists() else []))
