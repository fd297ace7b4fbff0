"""The colours of panels and of the overlay.

No meaning rests on red against green: the overlay sets blue against orange, and repeats each
difference in a shape or a word.
"""

from functools import lru_cache
from typing import Final

Colour = tuple[int, int, int, int]

WHITE: Final[Colour] = (255, 255, 255, 255)
INK: Final[Colour] = (18, 20, 36, 255)
TEXT: Final[Colour] = (242, 244, 250, 255)
MUTED: Final[Colour] = (166, 175, 200, 255)
ACCENT: Final[Colour] = (255, 208, 74, 255)
WARNING: Final[Colour] = (255, 140, 84, 255)
PANEL: Final[Colour] = (20, 23, 42, 242)
TRACK: Final[Colour] = (62, 69, 102, 255)

SKY: Final[Colour] = (104, 204, 255, 255)
PINK: Final[Colour] = (255, 130, 214, 255)
VIOLET: Final[Colour] = (186, 160, 255, 255)
HEART: Final[Colour] = (244, 72, 96, 255)


def faded(colour: Colour, opacity: float) -> Colour:
    """A colour with its alpha multiplied by `opacity`, from 0 to 1."""
    return colour[0], colour[1], colour[2], int(colour[3] * opacity)


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is `share` of the way from `first` to `second`."""
    red, green, blue, alpha = (
        round(a + (b - a) * share) for a, b in zip(first, second, strict=True)
    )
    return red, green, blue, alpha


def tinted(colour: Colour, tint: Colour) -> Colour:
    """One colour multiplied by another."""
    red, green, blue, alpha = (a * b // 255 for a, b in zip(colour, tint, strict=True))
    return red, green, blue, alpha


@lru_cache(1024)
def from_hex(text: str) -> Colour:
    """The colour that a file writes as "#rrggbb"."""
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue, 255
