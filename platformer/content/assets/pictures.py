"""Pictures by name, with no display."""

import warnings
from typing import Final

from PIL import Image, ImageOps

from platformer.content.assets.media import PICTURE_PIXELS, PICTURE_SIDE, existing_file, unusable
from platformer.content.errors import BadInput
from platformer.look.drawings import DRAWINGS
from platformer.look.names import DRAWN, RESOURCE
from platformer.wording import suggestion

SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")

_FORMATS: Final = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_TOO_LARGE: Final = (
    f"the picture is too large: the limit is {PICTURE_SIDE:,} pixels a side "
    f"and {PICTURE_PIXELS:,} in all"
)
_TINY: Final = 48  # pixels; smoothing a picture this small would only blur it
_PALETTE: Final = 256  # colours, at most, in pixel art
_OPACITIES: Final = 8  # and levels of alpha; a smooth edge has dozens


def read_picture(name: str) -> Image.Image:
    """A path, one of arcade's `:resources:`, or `drawn:` and a name. Raises BadInput."""
    if name.startswith(DRAWN):
        drawing = name.removeprefix(DRAWN)
        if drawing not in DRAWINGS:
            raise unusable(name, f"there is no such drawing ({suggestion(drawing, DRAWINGS)})")
        return DRAWINGS[drawing]()
    path = existing_file(name)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if max(file.size) > PICTURE_SIDE or file.width * file.height > PICTURE_PIXELS:
                raise unusable(name, _TOO_LARGE)
            return _in_colour(ImageOps.exif_transpose(file))
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise unusable(name, _TOO_LARGE) from None
    except Exception:  # Pillow raises many kinds
        raise unusable(name, "it is damaged, or not a PNG, JPEG, GIF, BMP or WebP file") from None


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.convert("I").point(lambda value: value / 256)
    return picture.convert("RGBA")


def stand_in() -> Image.Image:
    """What is drawn for a picture that cannot be read: checks that nobody could take for art."""
    picture = Image.new("RGBA", (4, 4))
    picture.putdata([(255 * odd, 0, 255 * odd, 255) for odd in [0, 1, 0, 1, 1, 0, 1, 0] * 2])
    return picture.resize((32, 32), Image.Resampling.NEAREST)


def is_pixel_art(name: str, picture: Image.Image) -> bool:
    """Whether a picture is the user's, and is tiny or has few colours and hard edges."""
    if name.startswith((DRAWN, RESOURCE)):
        return False
    if max(picture.size) <= _TINY:
        return True
    return bool(picture.getcolors(_PALETTE) and picture.getchannel("A").getcolors(_OPACITIES))
