"""What each item looks like, in the level and in the HUD."""

import zlib
from functools import cache
from typing import Final

import arcade

from platformer.look.drawings.items import ITEMS
from platformer.look.names import DRAWN, to_key
from platformer.look.skins import IDLE
from platformer.look.themes import Theme
from platformer.ui.assets import Assets
from platformer.ui.draw import pictures, style
from platformer.ui.draw.style import Colour
from platformer.world.level import Level
from platformer.world.things.door import Door
from platformer.world.things.item import COIN, ItemKind

_COLOURS: Final[dict[str, Colour]] = {
    "gold": style.ACCENT,
    "yellow": style.ACCENT,
    "blue": style.SKY,
    "green": (126, 226, 150, 255),
    "red": (255, 96, 96, 255),
    "pink": style.PINK,
    "purple": style.VIOLET,
    "orange": style.WARNING,
    "silver": (214, 226, 240, 255),
}
_SHARPEST: Final = 256  # pixels a side, beyond which a skin's frame is shrunk


class ItemArt:
    """An item is the skin that its `sprite` names, or that has its own name, or else a drawing."""

    def __init__(self, level: Level, theme: Theme, assets: Assets) -> None:
        self._kinds, self._coin, self._assets = level.items, theme.props.coin, assets
        self._keys = {door.key for door in level.having(Door).values()}
        self._look = cache(self._choose_look)

    def picture(self, item: str, seconds: float) -> tuple[arcade.Texture, Colour]:
        """Its picture at that time, and its tint."""
        skin, picture, tint = self._look(item)
        if not skin:
            return pictures.texture(picture), tint
        art = self._assets.skin(skin)
        shrink = max(1, max(art.animations.at_rest.size) // _SHARPEST)
        return art.texture(art.animations.flipbooks[IDLE].after(seconds), shrink, False), tint

    def spins(self, item: str) -> bool:
        return item == COIN and not self._look(item)[0]

    def add(
        self, sprites: pictures.Sprites, item: str, x: float, y: float, size: float, seconds: float
    ) -> None:
        """Centre it on x, y, at most `size` high and a third more than that wide."""
        picture, tint = self.picture(item, seconds)
        scale = size / max(picture.height, picture.width * 0.75)
        sprites.add(picture, x, y, picture.width * scale, picture.height * scale, tint)

    def _choose_look(self, item: str) -> tuple[str, str, Colour]:
        """Its skin or else its picture, and its tint."""
        kind = self._kinds.get(item) or ItemKind()
        skin = kind.sprite or (item if to_key(item) in self._assets.catalogue.skins else "")
        picture, tint = ("", style.WHITE) if skin else self._drawing(item)
        return skin, picture, style.from_hex(kind.tint) if kind.tint else tint

    def _drawing(self, item: str) -> tuple[str, Colour]:
        """The words of its name choose the drawing and the colour, as in `red_key`."""
        if item == COIN:
            return self._coin, style.WHITE
        words = to_key(item).split("_")
        usual = "key" if item in self._keys else "gem"
        drawing = next((word for word in words if word in ITEMS), usual)
        if drawing not in ("key", "gem"):
            return DRAWN + drawing, style.WHITE
        others = list(_COLOURS.values())[2:]
        by_name = style.ACCENT if item == "key" else others[zlib.crc32(item.encode()) % len(others)]
        return DRAWN + drawing, next((_COLOURS[it] for it in words if it in _COLOURS), by_name)
