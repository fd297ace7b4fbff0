"""Pictures by name, and sprites that are placed anew for each frame."""

from functools import cache
from typing import Final

import arcade
from arcade.hitbox import algo_bounding_box
from PIL import Image, ImageFilter, ImageOps

from platformer.content.assets.pictures import is_pixel_art, read_picture, stand_in
from platformer.content.errors import BadInput
from platformer.ui.draw.gpu import once_a_window
from platformer.ui.draw.mesh import Pattern, pattern
from platformer.ui.draw.style import INK, WHITE, Colour, faded

_OUTLINE: Final = 6  # pixels added on each side
_LARGEST: Final = 512  # pixels a side for a prop; all sprites share one texture


@cache
def image(name: str) -> Image.Image:
    """A path, one of arcade's `:resources:`, or `drawn:` and a drawing's name."""
    try:
        return read_picture(name)
    except BadInput:  # the scene's notices say why
        return stand_in()


def texture_of(picture: Image.Image, pixelated: bool = False) -> arcade.Texture:
    made = arcade.Texture(picture, hit_box_algorithm=algo_bounding_box)
    made.properties["pixelated"] = pixelated
    return made


@cache
def texture(name: str, *, trimmed: bool = False) -> arcade.Texture:
    """One that is `trimmed` has lost its empty margins."""
    whole = image(name)
    picture = whole.crop(whole.getbbox() if trimmed else None)
    picture.thumbnail((_LARGEST, _LARGEST))
    return texture_of(picture, is_pixel_art(name, whole))


def tiling(name: str, repeats_down: bool = False) -> Pattern:
    """A picture that repeats sideways, for a mesh."""
    if (name, repeats_down) not in (made := _tilings()):
        sharp = is_pixel_art(name, image(name))
        made[name, repeats_down] = pattern(image(name), repeats_down=repeats_down, pixelated=sharp)
    return made[name, repeats_down]


@once_a_window
def _tilings() -> dict[tuple[str, bool], Pattern]:
    return {}


def forget() -> None:
    """Have every picture read again when it is next wanted."""
    image.cache_clear()
    texture.cache_clear()
    _tilings().clear()


def outlined(picture: Image.Image, shrunk: int) -> Image.Image:
    """With a dark edge and a faint light one, so that it shows against any scenery."""
    picture = ImageOps.expand(picture, _OUTLINE)
    edged = Image.new("RGBA", picture.size)
    for colour, reach in (((255, 255, 255, 70), 5 / shrunk), (faded(INK, 0.85), 2 / shrunk**0.5)):
        spread = picture.getchannel("A").filter(ImageFilter.GaussianBlur(reach * 0.7))
        edged.paste(colour, mask=spread.point(lambda alpha: min(255, alpha * 7)))
    return Image.alpha_composite(edged, picture)


def outlined_sharply(picture: Image.Image) -> Image.Image:
    """With a dark edge one pixel wide."""
    picture = ImageOps.expand(picture, 1)
    edged = Image.new("RGBA", picture.size)
    edged.paste(INK, mask=picture.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(edged, picture)


def silhouette(picture: Image.Image) -> Image.Image:
    """Its shape in white, which a tint turns into any colour."""
    shape = Image.new("RGBA", picture.size, WHITE)
    shape.putalpha(picture.getchannel("A"))
    return shape


class _Batch:
    """Sprites that are kept from one frame to the next, since making one is slow."""

    def __init__(self) -> None:
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
        self._used = 0

    def take(self, picture: arcade.Texture) -> arcade.Sprite:
        if self._used == len(self._sprites):
            self._sprites.append(arcade.Sprite(picture))
        sprite = self._sprites[self._used]
        self._used += 1
        sprite.texture = picture
        return sprite

    def draw(self, magnify: int) -> None:
        while len(self._sprites) > self._used:
            self._sprites.pop()
        if self._used:
            self._sprites.draw(filter=(arcade.gl.LINEAR, magnify))
        self._used = 0


class Sprites:
    """Pictures in the order that they are added: the smooth in one draw call, then pixel art."""

    def __init__(self) -> None:
        self._smooth, self._sharp = _Batch(), _Batch()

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
        batch = self._sharp if picture.properties.get("pixelated") else self._smooth
        sprite = batch.take(picture)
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
        self._smooth.draw(arcade.gl.LINEAR)
        self._sharp.draw(arcade.gl.NEAREST)
