"""Pictures into a GIF or an MP4, one at a time, so that length costs no memory."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

from PIL import GifImagePlugin, Image, ImageChops

from platformer.content.errors import BadInput, Problem

GIF_RATE: Final = 25  # pictures a second; a GIF counts time in hundredths, so 30 would drift
MP4_RATE: Final = 60

_UNCHANGED: Final = 255  # the palette's transparent entry
_COMMON_COLOURS: Final = 127
_SAMPLE_SIZE: Final = (480, 270)


def write_gif(path: Path, pictures: Iterable[Image.Image], samples: Sequence[Image.Image]) -> None:
    """All pictures share one palette, made from `samples`, and store only what has changed."""
    palette = _palette(samples)
    timing = {"duration": 1000 // GIF_RATE, "disposal": 1, "transparency": _UNCHANGED}
    before = None
    with path.open("wb") as file:
        for picture in pictures:
            indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
            indices = Image.frombytes("L", indexed.size, indexed.tobytes())
            if before is None:
                file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
            patch, corner = (indices, (0, 0)) if before is None else _changes(before, indices)
            file.writelines(GifImagePlugin.getdata(patch, corner, **timing))
            before = indices
        file.write(b";")


def write_mp4(path: Path, pictures: Iterable[Image.Image], size: tuple[int, int]) -> None:
    try:
        import imageio_ffmpeg
    except ImportError:
        cause = "an MP4 needs another package, which a GIF does not: pip install imageio-ffmpeg"
        raise BadInput(Problem("", cause)) from None
    stream = imageio_ffmpeg.write_frames(
        str(path.absolute()),
        size,
        fps=MP4_RATE,
        quality=7,
        codec="libx264",
        macro_block_size=2,
        ffmpeg_log_level="error",
        output_params=["-movflags", "+faststart"],
    )
    stream.send(None)
    try:
        for picture in pictures:
            stream.send(picture.tobytes())
    finally:
        stream.close()
    try:  # ffmpeg's own failure to finish, as on a full disk, raises nothing
        imageio_ffmpeg.count_frames_and_secs(str(path.absolute()))
    except RuntimeError:
        raise OSError("ffmpeg did not finish the film") from None


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    width, height = _SAMPLE_SIZE
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample.resize(_SAMPLE_SIZE, Image.Resampling.NEAREST), (0, height * index))
    # One method spends its colours on wide gradients, and the other on small, bright marks.
    common = sheet.quantize(_COMMON_COLOURS, Image.Quantize.MEDIANCUT)
    rare = sheet.quantize(_UNCHANGED - _COMMON_COLOURS, Image.Quantize.MAXCOVERAGE)
    common.putpalette([*(common.getpalette() or ()), *(rare.getpalette() or ())])
    return common


def _changes(before: Image.Image, now: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one picture into the next, and where it goes."""
    difference = ImageChops.difference(before, now)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = now.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
    return patch, box[:2]
