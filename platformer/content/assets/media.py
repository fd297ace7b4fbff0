"""Pictures and sounds by name, read with no display and no audio device."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Final

import miniaudio
from PIL import Image, ImageOps

from platformer.content.errors import BadInput
from platformer.content.files import bad_file, is_file
from platformer.look.drawings import DRAWINGS
from platformer.look.names import DRAWN, RESOURCE
from platformer.paths import arcade_resources
from platformer.wording import closest, suggestion

PICTURE_SIDE: Final = 8192  # pixels
PICTURE_PIXELS: Final = 4096 * 4096
FRAME_SIDE: Final = 2048  # pixels
SKIN_FRAMES: Final = 2000
SKIN_PIXELS: Final = 4 * PICTURE_PIXELS  # in all the frames that a skin uses
MEDIA_BYTES: Final = 200_000_000
PICTURE_SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
SOUND_SUFFIXES: Final = (".wav", ".ogg", ".mp3", ".flac")
RATE: Final = 44_100  # samples a second; each is 16 bits for the left ear and 16 for the right

_FORMATS: Final = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_TOO_LARGE: Final = (
    f"the picture is too large: the limit is {PICTURE_SIDE:,} pixels a side "
    f"and {PICTURE_PIXELS:,} in all"
)
_TINY: Final = 48  # pixels; smoothing a picture this small would only blur it
_PALETTE: Final = 256  # colours, at most, in pixel art
_OPACITIES: Final = 8  # and levels of alpha; a smooth edge has dozens
_PIECE: Final = 16_384  # samples decoded at a time, which is the most that miniaudio allows


def media_path(name: str) -> Path:
    if name.startswith(RESOURCE):
        return arcade_resources() / name.removeprefix(RESOURCE).lstrip("/")
    return Path(name)


def own_files(names: Iterable[str]) -> list[Path]:
    """The paths of those names that are not of arcade's resources or of drawings."""
    return [Path(name) for name in names if not name.startswith((RESOURCE, DRAWN))]


def unusable(name: str, cause: str) -> BadInput:
    return bad_file(Path(name), cause)


def existing_file(name: str) -> Path:
    """Raises BadInput if there is no such file, or if it is too large."""
    path = media_path(name)
    if not is_file(path):
        raise unusable(name, "there is no such file" + _near_miss(path))
    if path.stat().st_size > MEDIA_BYTES:
        raise unusable(name, f"the file is too large: the limit is {MEDIA_BYTES:,} bytes")
    return path


def _near_miss(path: Path) -> str:
    folder = path.parent
    if folder.name and folder.name == folder.parent.name and is_file(folder.with_name(path.name)):
        return " (a path starts from the file that it is written in)"
    try:
        names = {other.name.lower(): other.name for other in folder.iterdir()}
    except (OSError, ValueError):
        return ""
    match = closest(path.name, names, likeness=0.75)
    return f" (did you mean '{names[match]}'?)" if match and names[match] != path.name else ""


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


def decoded(name: str, pitch: float = 1) -> Iterator[bytes]:
    """A sound's samples, a piece at a time as they are asked for.

    `name` is a path, or one of arcade's `:resources:`. Raises BadInput at once if the sound cannot
    be started. One that is damaged further on ends there.
    """
    path = str(existing_file(name).absolute())
    try:
        stream = miniaudio.stream_file(path, sample_rate=round(RATE / pitch), frames_to_read=_PIECE)
        first = next(stream, None)
    except (miniaudio.MiniaudioError, OSError):
        raise unusable(name, "it is damaged, or not a WAV, OGG Vorbis, MP3 or FLAC file") from None
    if first is None:
        raise unusable(name, "it holds no sound")

    def pieces() -> Iterator[bytes]:
        with suppress(miniaudio.DecodeError):
            yield from map(bytes, chain([first], stream))

    return pieces()
