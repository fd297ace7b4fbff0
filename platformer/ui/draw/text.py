"""Text as rows of glyphs. pyglet renders the glyphs; its labels are too slow to make and move."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from struct import Struct
from typing import Final, NamedTuple

import arcade
import pyglet
from pyglet import gl
from pyglet.font.base import Font, Glyph, GlyphPosition
from pyglet.image import Texture

from platformer.ui.draw.gpu import Painter, once_a_window
from platformer.ui.draw.style import Colour

_FONT_FILES: Final = (
    "Liberation/Liberation_Sans_Regular.ttf",
    "Liberation/Liberation_Sans_Bold.ttf",
    "Kenney/Kenney_Future.ttf",
)
_FONTS_KEPT: Final = 64  # each size of a typeface counts as a font
_LAYOUTS_KEPT: Final = 2000
_LONGEST_TEXT: Final = 4000  # characters; more would not fit on a screen
_WORDS: Final = re.compile(r"[^ ]+ *| +")  # each with the spaces after it
_PATH_PARTS: Final = re.compile(r"[^/\\]+[/\\]*|[/\\]+")
_glyph: Final = Struct("8f").pack
_placing: Final = Struct("6f").pack


class TextLayout(NamedTuple):
    """A text that is ready to draw anywhere, in any colour. Its size is in pixels."""

    width: int
    height: int
    # By the texture that holds them. Like a `Stamp`, they are joined with their place and colour.
    glyphs: dict[Texture, tuple[bytes, ...]]


@cache
def _add_font_files() -> None:
    for name in _FONT_FILES:
        arcade.load_font(f":system:fonts/ttf/{name}")


@once_a_window
def _painter() -> Painter:
    return Painter("text", "picture", {"box": 4, "texels": 4, "origin": 2, "colour": 4})


@once_a_window
def typesetter() -> Callable[[str, str, float, bool, int | None], TextLayout]:
    """A function that lays text out, and remembers the latest results."""
    _add_font_files()

    @lru_cache(_FONTS_KEPT)
    def font(name: str, points: float, bold: bool) -> Font:
        return pyglet.font.load(name, points, weight="bold" if bold else "normal", dpi=96)

    @lru_cache(_LAYOUTS_KEPT)
    def lay_out(string: str, name: str, points: float, bold: bool, wrap: int | None) -> TextLayout:
        face, paragraphs = font(name, points, bold), string[:_LONGEST_TEXT].split("\n")
        if wrap is None:
            return _layout([" ".join(paragraphs)], face)
        return _layout([line for it in paragraphs for line in _wrapped(it, face, wrap)], face)

    return lay_out


def _glyphs(string: str, font: Font) -> Iterable[tuple[Glyph, GlyphPosition]]:
    return zip(*font.get_glyphs(string), strict=False) if string else ()


def _width(string: str, font: Font) -> int:
    return sum(round(glyph.advance + shift.x_advance) for glyph, shift in _glyphs(string, font))


def _wrapped(paragraph: str, font: Font, wrap: int) -> Iterator[str]:
    line, used = "", 0
    for piece in _pieces(paragraph, font, wrap):
        if line and used + _width(piece.rstrip(" "), font) > wrap:
            yield line.rstrip(" ")
            line, used = "", 0
        line, used = line + piece, used + _width(piece, font)
    yield line.rstrip(" ")


def _pieces(paragraph: str, font: Font, wrap: int) -> Iterator[str]:
    """Its words. One that is longer than a line is cut at its slashes, or else anywhere."""
    for word in _WORDS.findall(paragraph):
        if _width(word.rstrip(" "), font) <= wrap:
            yield word
            continue
        for part in _PATH_PARTS.findall(word):
            yield from [part] if _width(part, font) <= wrap else part


def _layout(lines: list[str], font: Font) -> TextLayout:
    packed: defaultdict[Texture, list[bytes]] = defaultdict(list)
    width, line_height = 0, round(font.ascent - font.descent)
    for row, line in enumerate(lines):
        pen, baseline = 0, -round(font.ascent) - row * line_height
        for glyph, shift in _glyphs(line, font):
            left, bottom, right, top = glyph.vertices
            if right > left:
                x, y = pen + round(shift.x_offset), baseline + round(shift.y_offset)
                box, uv = (x + left, y + bottom, x + right, y + top), glyph.tex_coords
                packed[glyph.owner].append(_glyph(*box, uv[0], uv[1], uv[6], uv[7]))
            pen += round(glyph.advance + shift.x_advance)
        width = max(width, pen)
    glyphs = {texture: (*parts, b"") for texture, parts in packed.items()}
    return TextLayout(width, line_height * len(lines), glyphs)


class Texts:
    """Laid out texts, drawn with one call for each font."""

    def __init__(self) -> None:
        self._records: defaultdict[Texture, bytearray] = defaultdict(bytearray)

    def add(self, layout: TextLayout, left: int, top: int, colour: Colour) -> None:
        placing = _placing(left, top, *colour)
        for texture, glyphs in layout.glyphs.items():
            self._records[texture] += placing.join(glyphs)

    def clear(self) -> None:
        self._records.clear()

    def draw(self) -> None:
        for texture, records in self._records.items():
            gl.glActiveTexture(gl.GL_TEXTURE0)
            gl.glBindTexture(texture.target, texture.id)
            _painter().draw(bytes(records))
