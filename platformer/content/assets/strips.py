"""Cuts a folder's pictures into frames. Many art packs hold one strip for each animation."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from PIL import Image

Size = tuple[int, int]
Cell = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

# "Run (32x32)" gives the size of a frame, and GameMaker's "run_strip6" gives their number.
HINT: Final = re.compile(r"[\s_(-]*(?:(\d{1,4})\s*[x\u00d7]\s*(\d{1,4})|strip(\d{1,4}))\)?", re.I)
_LONG: Final = 4  # times its height; one figure is hardly ever so wide


def size_in_name(name: str, picture: Image.Image) -> Size | None:
    """The size of frame that a file's name gives, if that divides the picture evenly."""
    for width, height, count in HINT.findall(name):
        if count:
            width, height = picture.width // max(1, int(count)), picture.height
        size = int(width), int(height)
        if all(size) and not (picture.width % size[0] or picture.height % size[1]):
            return size
    return None


def frame_sizes(
    pictures: Sequence[tuple[str, Image.Image]], given: Size | None, numbered: bool
) -> list[Size]:
    """The size of the frames in each named picture. One that is a single frame gives its own.

    `numbered` says that some files are a series, such as walk_0 and walk_1.
    """
    told = [given or size_in_name(name, picture) for name, picture in pictures]
    untold = [picture for size, (_, picture) in zip(told, pictures, strict=True) if not size]
    widths = _frame_widths(untold, numbered)
    sizes = []
    for size, (_, picture) in zip(told, pictures, strict=True):
        width = widths.get(picture.height, picture.width)
        size = size or (picture.width if picture.width % width else width, picture.height)
        sizes.append((min(size[0], picture.width), min(size[1], picture.height)))
    return sizes


def cells(picture: Image.Image, size: Size) -> Iterator[Cell]:
    """The frames along its rows, less the blank ones that fill up the last of several rows."""
    (width, height), columns = size, picture.width // size[0]
    rows = picture.height // height
    count = columns * rows
    if rows > 1:
        last_row = picture.crop((0, (rows - 1) * height, columns * width, rows * height))
        _, _, paint_ends, _ = last_row.getbbox() or (0, 0, 0, 0)
        count -= columns - math.ceil(paint_ends / width)
    corners = ((index % columns * width, index // columns * height) for index in range(count))
    return ((x, y, x + width, y + height) for x, y in corners)


def is_long(picture: Image.Image) -> bool:
    return picture.width >= _LONG * picture.height


def _frame_widths(pictures: Sequence[Image.Image], numbered: bool) -> Mapping[int, int]:
    """The width of a frame, by the picture's height. It is empty if these are no strips.

    A width is right if it cuts most of the pictures between their figures. Squares are tried
    first, and then each width that divides the widest picture.
    """
    if not pictures:
        return {}
    painted = [(it.height, bytes(it.getchannel("A").getprojection()[0])) for it in pictures]
    squares = {picture.height: picture.height for picture in pictures}
    widest = max(pictures, key=lambda picture: picture.width)
    others = (w for w in range(widest.height // 2 + 1, widest.width) if widest.width % w == 0)
    for widths in (squares, *(dict.fromkeys(squares, width) for width in others)):
        wider = [(columns, widths[h]) for h, columns in painted if len(columns) > widths[h]]
        strips = sum(_parts_figures(columns, width) for columns, width in wider)
        if strips > len(wider) / 2 and strips >= len(pictures) / 3:
            return widths
    # Figures that fill their squares touch each other, so only the pictures' shape can tell.
    return squares if not numbered and any(map(is_long, pictures)) else {}


def _parts_figures(columns: bytes, width: int) -> bool:
    """Whether each piece has paint, and few cuts cross it. `columns` is 1 where there is paint."""
    cuts = range(width, len(columns.rstrip(b"\0")), width)
    if not cuts or len(columns) % width or not all(1 in columns[x - width : x] for x in cuts):
        return False
    return sum(columns[x - 1] and columns[x] for x in cuts) <= len(cuts) / 3
