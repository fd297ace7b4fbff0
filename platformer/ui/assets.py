"""The looks that a level asks for, and key bindings. Needs no display."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Final

from platformer.content.assets.catalogue import Catalogue
from platformer.content.assets.looks import skins_in
from platformer.content.documents.convert import read_settings
from platformer.content.documents.scalars import quoted, suggestion
from platformer.content.errors import Problem
from platformer.look.bindings import Bindings, Keymap
from platformer.look.folders import user_folder
from platformer.look.names import to_key
from platformer.look.settings import LookSettings
from platformer.paths import SHIPPED_ASSETS
from platformer.world.level import Level

DEFAULT_SKIN: Final[str] = LookSettings.model_fields["sprite"].default
DEFAULT_THEME: Final[str] = Level.model_fields["theme"].default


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


@cache
def shipped_bindings() -> Bindings:
    return read_settings(SHIPPED_ASSETS / "bindings.yaml", Bindings)


def own_bindings_file() -> Path:
    return user_folder() / "bindings.yaml"


def read_keymap() -> Keymap:
    """The shipped bindings under the user's own. Raises BadInput if those are wrong."""
    own = own_bindings_file()
    return Keymap(shipped_bindings(), *([read_settings(own, Bindings)] if own.exists() else []))
