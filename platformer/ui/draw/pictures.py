"""Pictures by name, and sprites that are placed anew for each frame."""

from functools import cache
from pathlib import Path
from typing import Final

import arcade
from arcade.hitbox import algo_bounding_box
from PIL import Image, ImageFilter, ImageOps

from platformer.paths import SHIPPED_ASSETS
from platformer.ui.draw.drawings import DRAWINGS
from platformer.ui.draw.style import INK, WHITE, Colour, faded

_OUTLINE: Final = 6  # pixels added on each side
_DRAWN: Final = "drawn:"


def asset_path(name: str) -> Path:
    return arcade.resources.resolve(name) if name.startswith(":") else SHIPPED_ASSETS / name


@cache
def image(name: str) -> Image.Image:
    """One of arcade's `:resources:`, a file under assets/, or `drawn:` and a drawing's name."""
    if name.startswith(_DRAWN):
        return DRAWINGS[name.removeprefix(_DRAWN)]()
    with Image.open(asset_path(name)) as file:
        picture: Image.Image = file.convert("RGBA")
    return picture


def _texture(picture: Image.Image) -> arcade.Texture:
    return arcade.Texture(picture, hit_box_algorithm=algo_bounding_box)


@cache
def texture(name: str) -> arcade.Texture:
    return _texture(image(name))


@cache
def trimmed(name: str) -> arcade.Texture:
    """A picture without its empty margins."""
    return _texture(image(name).crop(image(name).getbbox()))


@cache
def outlined(name: str, shrink: int) -> arcade.Texture:
    """A picture with a dark edge and a faint light one, so that it shows against any scenery."""
    picture = ImageOps.expand(image(name).reduce(shrink), _OUTLINE)
    edged = Image.new("RGBA", picture.size)
    for colour, reach in (((255, 255, 255, 70), 5 / shrink), (faded(INK, 0.85), 2 / shrink**0.5)):
        spread = picture.getchannel("A").filter(ImageFilter.GaussianBlur(reach * 0.7))
        edged.paste(colour, mask=spread.point(lambda alpha: min(255, alpha * 7)))
    return _texture(Image.alpha_composite(edged, picture))


@cache
def silhouette(name: str) -> arcade.Texture:
    """A picture's shape in white, which a tint turns into any colour."""
    shape = Image.new("RGBA", image(name).size, WHITE)
    shape.putalpha(image(name).getchannel("A"))
    return _texture(shape)


class Sprites:
    """Pictures in the order that they are added, in one draw call."""

    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._used = 0

    def add(
        self,
        picture: arcade.Texture,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour = WHITE,
        angle: float = 0,
    ) -> None:
        """Centre a picture on x, y, turned anticlockwise. A negative width mirrors it."""
        if self._used == len(self._sprites):
            self._sprites.append(arcade.Sprite(picture))
        sprite = self._sprites[self._used]
        self._used += 1
        sprite.texture = picture
        sprite.position = x, y
        sprite.size = width, height
        sprite.angle = -angle
        sprite.color = colour

    def stand(
        self, picture: arcade.Texture, x: float, y: float, height: float, colour: Colour = WHITE
    ) -> None:
        """Stand a picture on x, y, in its own proportions."""
        self.add(
            picture, x, y + height / 2, height * picture.width / picture.height, height, colour
        )

    def draw(self) -> None:
        while len(self._sprites) > self._used:
            self._sprites.pop()
        self._sprites.draw()
        self._used = 0
