"""A map's images, and what a tile's picture says of its shape."""

import re
from pathlib import Path
from typing import Final

from PIL import Image, ImageChops

from platformer.content.files import is_file
from platformer.content.maps.document import Colour, Picture
from platformer.content.maps.shapes import Outline, stretch
from platformer.content.maps.sources import open_image
from platformer.physics.geometry import corners
from platformer.units import Box

_SAMPLES: Final = 16  # across and down a tile
_TOLERANCE: Final = 0.14  # of a tile: room for tufts of grass and for coarse pixels
_RAMPS: Final = ((0, 1), (1, 0), (0, 0.5), (0.5, 0), (0.5, 1), (1, 0.5))  # left and right heights
_HALVES: Final = ((0, 0.5, 1, 1), (0, 0, 1, 0.5), (0, 0, 0.5, 1), (0.5, 0, 1, 1))  # lower first
_LEANING: Final = 0.65  # of a picture's paint; the base half of a triangle holds 0.75


def colour_of(text: str) -> Colour | None:
    """Reads #rrggbb or #aarrggbb. Anything else is None."""
    if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
        return None
    alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


class Images:
    """Reads each image once. One that is missing or damaged is None."""

    def __init__(self) -> None:
        self.damaged: list[Path] = []
        self._read: dict[tuple[Path, Colour | None], Image.Image | None] = {}

    def of(self, picture: Picture | None) -> Image.Image | None:
        """A new image, of as much of the picture's region as its file holds."""
        image = self._whole(picture.path, picture.transparent) if picture else None
        if picture is None or image is None:
            return None
        left, top, right, bottom = picture.region or (0, 0, *image.size)
        if left >= image.width or top >= image.height:
            return None
        return image.crop((left, top, min(right, image.width), min(bottom, image.height)))

    def _whole(self, path: Path, clear: Colour | None) -> Image.Image | None:
        if (path, clear) not in self._read:
            image = self._open(path)
            self._read[path, clear] = _keyed(image, clear) if image and clear else image
        return self._read[path, clear]

    def _open(self, path: Path) -> Image.Image | None:
        if not is_file(path):
            return None
        try:
            with open_image(path) as file:
                image: Image.Image = file.convert("RGBA")
        except Exception:
            self.damaged.append(path)
            return None
        return image


def _keyed(image: Image.Image, colour: Colour) -> Image.Image:
    """The image with one colour made transparent."""
    red, green, blue, _ = ImageChops.difference(
        image, Image.new("RGBA", image.size, colour)
    ).split()
    differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
    image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
    return image


def evident_shape(picture: Image.Image | None) -> Outline | None:
    """The ramp or the slab that a tile plainly shows, in the unit square with y down.

    Anything less plain stays a square: tracing ragged art would make ragged ground.
    """
    if picture is None:
        return None
    alpha = _sampled(picture).tobytes()
    columns = [[value > 127 for value in alpha[x::_SAMPLES]] for x in range(_SAMPLES)]
    for left, right in _RAMPS:
        heights = (left + (right - left) * (x + 0.5) / _SAMPLES for x in range(_SAMPLES))
        if all(map(_is_filled_to, columns, heights)):
            return (0, 1), (1, 1), (1, 1 - right), (0, 1 - left)
    depth = max((y + 1 for column in columns for y in range(_SAMPLES) if column[y]), default=0)
    has_flat_top = sum(any(column[:2]) for column in columns) >= 0.75 * _SAMPLES
    return corners((0, 0, 1, depth / _SAMPLES)) if has_flat_top and depth < 0.7 * _SAMPLES else None


def pointed_half(picture: Image.Image | None) -> Outline:
    """The half of a tile that its spikes grow from, in the unit square with y down.

    That is the lower one, unless the picture plainly hangs from another side.
    """
    if picture is None:
        return corners(_HALVES[0])
    alpha = _sampled(picture)
    halves = (alpha.resize((1, 1), Image.Resampling.BOX, _in_samples(half)) for half in _HALVES)
    weights = [half.tobytes()[0] for half in halves]
    is_plain = max(weights) > _LEANING * (weights[0] + weights[1])
    return corners(_HALVES[weights.index(max(weights)) if is_plain else 0])


def painted_height(picture: Image.Image | None) -> Outline | None:
    """The part of a tile from its bottom up to its highest paint, in the unit square."""
    painted = _sampled(picture).getbbox() if picture else None
    return corners((0, painted[1] / _SAMPLES, 1, 1)) if painted else None


def painted_box(picture: Image.Image | None) -> Outline | None:
    """The box round all that is not transparent, in the unit square with y down."""
    if picture is None or (painted := picture.getbbox()) is None:
        return None
    return stretch(1 / picture.width, 1 / picture.height).outline(corners(painted))


def _in_samples(box: Box) -> Box:
    return box[0] * _SAMPLES, box[1] * _SAMPLES, box[2] * _SAMPLES, box[3] * _SAMPLES


def _sampled(picture: Image.Image) -> Image.Image:
    return picture.getchannel("A").resize((_SAMPLES, _SAMPLES), Image.Resampling.BOX)


def _is_filled_to(column: list[bool], height: float) -> bool:
    """Whether the column is painted from the bottom to about this height, and no further."""
    wrong = sum(filled != (1 - (y + 0.5) / _SAMPLES < height) for y, filled in enumerate(column))
    return wrong <= _TOLERANCE * _SAMPLES
