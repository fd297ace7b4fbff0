"""A skin's frames as textures, each made when it is first drawn."""

import arcade

from platformer.content.assets.animations import Animations
from platformer.look.skins import Skin
from platformer.ui.draw import pictures


class SkinArt:
    def __init__(self, skin: Skin) -> None:
        self.skin = skin
        self.animations = Animations(skin)
        self._textures: dict[tuple[int, int, bool], arcade.Texture] = {}

    def texture(self, frame: int, shrink: int, flat: bool) -> arcade.Texture:
        """A frame that is `shrink` times smaller, or if `flat` only its shape."""
        key = frame, shrink, flat
        if key not in self._textures:
            picture = self.animations.pictures[frame].reduce(shrink)
            sharp = bool(self.animations.pixelated)
            if flat:
                picture = pictures.silhouette(picture)
            elif self.skin.outline and sharp:
                picture = pictures.outlined_sharply(picture)
            elif self.skin.outline:
                picture = pictures.outlined(picture, shrink)
            self._textures[key] = pictures.texture_of(picture, sharp)
        return self._textures[key]
