"""A map's images, and what a tile's picture says of its shape."""

import re
import warnings
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path
from typing import Final, TypeVar

from PIL import Image, ImageChops, ImageOps

from platformer.content.files import is_file
from platformer.content.maps.document import Colour, Fit, Picture
from platformer.content.maps.shapes import Outline, stretch
from platformer.physics.geometry import corners
from platformer.units import clamp

_Taken = TypeVar("_Taken")

_IMAGE_FORMATS: Final = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_MOST_FITTED: Final = 4096**2  # pixels: to fill a larger box, a picture is only stretched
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


def image_size(path: Path) -> tuple[int, int] | None:
    """Reads only the header. It is None for a file that is missing or damaged."""
    return _read(path, lambda file: file.size) if is_file(path) else None


def _read(path: Path, take: Callable[[Image.Image], _Taken]) -> _Taken | None:
    """What `take` gives for the open file, or None if that is damaged or too large."""
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path, formats=_IMAGE_FORMATS) as file,
        ):
            return take(file)
    except Exception:  # Pillow raises many kinds
        return None


class Images:
    """Reads each image once. One that is missing or damaged is None."""

    def __init__(self) -> None:
        self.damaged: list[Path] = []
        self._images: dict[tuple[Path, Colour | None], Image.Image | None] = {}

    def of(self, picture: Picture | None) -> Image.Image | None:
        """A new image, of as much of the picture's region as its file holds."""
        image = self._whole(picture.path, picture.transparent) if picture else None
        if picture is None or image is None:
            return None
        left, top, right, bottom = picture.region or (0, 0, *image.size)
        right, bottom = min(right, image.width), min(bottom, image.height)
        if right <= max(0, left) or bottom <= max(0, top):
            return None
        image = image.crop((max(0, left), max(0, top), right, bottom))
        return _fitted(image, picture.fit) if picture.fit else image

    def _whole(self, path: Path, clear: Colour | None) -> Image.Image | None:
        if (path, clear) not in self._images and is_file(path):
            image = _read(path, lambda file: file.convert("RGBA"))
            if image is None:
                self.damaged.append(path)
            self._images[path, clear] = _keyed(image, clear) if image and clear else image
        return self._images.setdefault((path, clear), None)


def _keyed(image: Image.Image, colour: Colour) -> Image.Image:
    """The image with one colour made transparent."""
    plain = Image.new("RGBA", image.size, colour)
    red, green, blue, _ = ImageChops.difference(image, plain).split()
    differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
    image.putalpha(ImageChops.darker(image.getchannel("A"), differs))
    return image


def _fitted(image: Image.Image, fit: Fit) -> Image.Image:
    """An image of the box's size, or the same one if it can only be stretched."""
    if not 0 < fit.size[0] * fit.size[1] <= _MOST_FITTED:
        return image
    pivot, sharp = (clamp(fit.pivot[0], 0, 1), clamp(fit.pivot[1], 0, 1)), Image.Resampling.NEAREST
    if fit.mode == "cover":
        return ImageOps.fit(image, fit.size, sharp, centering=pivot)
    if fit.mode == "sliced":
        return _sliced(image, fit.size, fit.borders) if len(fit.borders) == 4 else image
    if fit.mode == "inside":
        scale = min(fit.size[0] / image.width, fit.size[1] / image.height)
        image = image.resize(
            (max(1, round(image.width * scale)), max(1, round(image.height * scale))), sharp
        )
    x, y = (round((fit.size[axis] - image.size[axis]) * pivot[axis]) for axis in (0, 1))
    if fit.mode == "repeat":
        return _repeated(image, fit.size, (-x % image.width, -y % image.height))
    return image.crop((-x, -y, fit.size[0] - x, fit.size[1] - y))


def _repeated(image: Image.Image, size: tuple[int, int], skip: tuple[int, int]) -> Image.Image:
    """Copies side by side, less `skip` pixels at the top left."""
    row = Image.new("RGBA", (size[0], image.height))
    for x in range(-skip[0], size[0], image.width):
        row.paste(image, (x, 0))
    whole = Image.new("RGBA", size)
    for y in range(-skip[1], size[1], image.height):
        whole.paste(row, (0, y))
    return whole


def _sliced(image: Image.Image, size: tuple[int, int], borders: tuple[int, ...]) -> Image.Image:
    """The corners keep their size, and the sides and the middle repeat."""
    top, right, bottom, left = borders
    if left + right > min(image.width, size[0]) or top + bottom > min(image.height, size[1]):
        return image

    def parts(width: int, height: int) -> list[tuple[int, int, int, int]]:
        across, down = (0, left, width - right, width), (0, top, height - bottom, height)
        return [(a, b, c, d) for (a, c), (b, d) in product(pairwise(across), pairwise(down))]

    whole = Image.new("RGBA", size)
    for source, (x0, y0, x1, y1) in zip(parts(*image.size), parts(*size), strict=True):
        if all((part := image.crop(source)).size):
            whole.paste(_repeated(part, (x1 - x0, y1 - y0), (0, 0)), (x0, y0))
    return whole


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
    halves = map(stretch(_SAMPLES, _SAMPLES).box, _HALVES)
    weights = [alpha.resize((1, 1), Image.Resampling.BOX, half).tobytes()[0] for half in halves]
    is_plain = max(weights) > _LEANING * (weights[0] + weights[1])
    return corners(_HALVES[weights.index(max(weights)) if is_plain else 0])


def painted_height(picture: Image.Image | None) -> Outline | None:
    """The part of a tile from its bottom up to its highest paint, in the unit square."""
    painted = _sampled(picture).getbbox() if picture else None
    return corners((0, painted[1] / _SAMPLES, 1, 1)) if painted else None


def is_opaque(picture: Image.Image | None) -> bool:
    """Whether paint fills nearly all of it, as it does a block of ground."""
    return picture is not None and sum(_sampled(picture).tobytes()) > 0.85 * 255 * _SAMPLES**2


def average_colour(picture: Image.Image) -> Colour:
    red, green, blue, _ = picture.resize((1, 1), Image.Resampling.BOX).tobytes()
    return red, green, blue, 255


def painted_box(picture: Image.Image | None) -> Outline | None:
    """The box round all that is not transparent, in the unit square with y down."""
    if picture is None or (painted := picture.getbbox()) is None:
        return None
    return stretch(1 / picture.width, 1 / picture.height).outline(corners(painted))


def _sampled(picture: Image.Image) -> Image.Image:
    return picture.getchannel("A").resize((_SAMPLES, _SAMPLES), Image.Resampling.BOX)


def _is_filled_to(column: list[bool], height: float) -> bool:
    """Whether the column is painted from the bottom to about this height, and no further."""
    wrong = sum(filled != (1 - (y + 0.5) / _SAMPLES < height) for y, filled in enumerate(column))
    return wrong <= _TOLERANCE * _SAMPLES
