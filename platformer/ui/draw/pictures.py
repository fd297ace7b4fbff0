"""Pictures by name, and sprites that are placed anew for each frame."""

from functools import cache
from struct import Struct
from typing import Final

import arcade
from arcade.hitbox import algo_bounding_box
from PIL import Image, ImageFilter, ImageOps

from platformer.content.assets.media import is_pixel_art, read_picture, stand_in
from platformer.content.errors import BadInput
from platformer.ui.draw.gpu import Painter, once_a_window
from platformer.ui.draw.mesh import Mesh, Pattern, pattern
from platformer.ui.draw.style import INK, WHITE, Colour, faded
from platformer.units import Box, Point

_OUTLINE: Final = 6  # pixels added on each side
_LARGEST: Final = 512  # pixels a side for a prop; all sprites share one texture
_sprite: Final = Struct("12f").pack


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
    """A `trimmed` texture has its empty margins cut off."""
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
    """Add a dark edge and a faint light one, so that the picture shows against any scenery."""
    picture = ImageOps.expand(picture, _OUTLINE)
    edged = Image.new("RGBA", picture.size)
    for colour, reach in (((255, 255, 255, 70), 5 / shrunk), (faded(INK, 0.85), 2 / shrunk**0.5)):
        spread = picture.getchannel("A").filter(ImageFilter.GaussianBlur(reach * 0.7))
        edged.paste(colour, mask=spread.point(lambda alpha: min(255, alpha * 7)))
    return Image.alpha_composite(edged, picture)


def silhouette(picture: Image.Image) -> Image.Image:
    """Its shape in white, which a tint turns into any colour."""
    shape = Image.new("RGBA", picture.size, WHITE)
    shape.putalpha(picture.getchannel("A"))
    return shape


@once_a_window
def _painter() -> Painter:
    inputs = {"pivot": 2, "offset": 2, "size": 2, "angle": 1, "slot": 1, "colour": 4}
    painter = Painter("sprites", "picture", inputs)
    painter.set("slots", 1)  # the texture unit
    return painter


class PictureTiles(dict[str, Mesh]):
    """Boxes that each show the whole of a picture, drawn with one call for each picture."""

    def __missing__(self, name: str) -> Mesh:
        return self.setdefault(name, Mesh(tiling(name)))

    def add(self, name: str, box: Box, opacity: float = 1) -> None:
        self[name].box(box, colour=faded(WHITE, opacity))

    def extend(self, other: "PictureTiles") -> None:
        for name, mesh in other.items():
            self[name].extend(mesh)

    def draw(self) -> None:
        for mesh in self.values():
            mesh.draw()


class Sprites:
    """Pictures in the order that they are added: the smooth in one draw call, then pixel art."""

    def __init__(self) -> None:
        self._smooth, self._sharp = bytearray(), bytearray()
        # Each picture's records and its slot in the atlas, which keeps it while it is held here.
        self._places: dict[arcade.Texture, tuple[bytearray, int]] = {}

    def add(
        self,
        picture: arcade.Texture,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour = WHITE,
        angle: float = 0,
        offset: Point = (0, 0),
    ) -> None:
        """Centre a picture at `offset` from x, y, and turn it anticlockwise about x, y.

        A negative width or height mirrors it.
        """
        records, slot = self._places.get(picture) or self._place(picture)
        (dx, dy), (red, green, blue, alpha) = offset, colour
        records += _sprite(x, y, dx, dy, width, height, angle, slot, red, green, blue, alpha)

    def stand(
        self, picture: arcade.Texture, x: float, y: float, height: float, colour: Colour = WHITE
    ) -> None:
        """Stand a picture on x, y, in its own proportions."""
        self.add(
            picture, x, y + height / 2, height * picture.width / picture.height, height, colour
        )

    def extend(self, other: "Sprites") -> None:
        """Add all of another's. That one must be kept, or the atlas may drop their pictures."""
        self._smooth += other._smooth
        self._sharp += other._sharp

    def draw(self, *, keep: bool = False) -> None:
        """Draw what was added, and then forget it unless told to `keep` it."""
        for records, is_smooth in (self._smooth, True), (self._sharp, False):
            if records:
                atlas, painter = arcade.get_window().ctx.default_atlas, _painter()
                filters = arcade.gl.LINEAR, arcade.gl.LINEAR if is_smooth else arcade.gl.NEAREST
                if atlas.texture.filter != filters:
                    atlas.texture.filter = filters
                atlas.use_uv_texture(1)
                atlas.texture.use(0)
                painter.set("inset", 0.5 / atlas.width * is_smooth)
                painter.draw(bytes(records))
            if not keep:
                records.clear()

    def _place(self, picture: arcade.Texture) -> tuple[bytearray, int]:
        slot, _ = arcade.get_window().ctx.default_atlas.add(picture)
        records = self._sharp if picture.properties.get("pixelated") else self._smooth
        self._places[picture] = records, slot
        return records, slot
