"""The skins and themes that archetypes and levels can name."""

from functools import cache

from platformer.content.convert import read_settings
from platformer.look.skins import Skin, Skins
from platformer.look.themes import Theme, Themes
from platformer.paths import SHIPPED_ASSETS


@cache
def skins() -> dict[str, Skin]:
    return read_settings(SHIPPED_ASSETS / "skins.yaml", Skins).skins


@cache
def themes() -> dict[str, Theme]:
    return read_settings(SHIPPED_ASSETS / "themes.yaml", Themes).themes
