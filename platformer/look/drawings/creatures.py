"""Sprite sheets of animals and monsters. They face right, in frames of 128 by 96.

Frame 0 is at rest, and 1 to 4 are one cycle of moving. The bat has a fifth, asleep.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from PIL import Image

from platformer.look.drawings.sketch import Sketch, in_a_row

_DARK: Final = "#2b2a3d"
_PINK: Final = "#f5a0b4"
_SWINGS: Final = (0, 1, 0.2, -1, -0.2)  # how far the limbs are thrown in each frame


def _legs(sketch: Sketch, hips: Sequence[float], swing: float, paint: str, width: float) -> None:
    for index, x in enumerate(hips):
        step = 9 * swing * (-1) ** index
        sketch.stroke([(x, 72), (x + step, 96 - width / 2)], paint, width)


def _eye(sketch: Sketch, x: float, y: float, radius: float) -> None:
    sketch.disc(x, y, radius, "white")
    sketch.disc(x + radius * 0.3, y, radius * 0.55, _DARK)


def _boar(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (28, 42, 70, 84), swing, "#4f3226", 12)
    sketch.stroke([(14, 46), (6, 38), (9, 32)], "#4f3226", 4)
    bristles = [(26 + 7 * i, 30 - i - 11 * (i % 2)) for i in range(9)]
    sketch.polygon([(20, 44), *bristles, (90, 40)], "#4f3226")
    sketch.box((12, 26, 98, 80), "#8a5638", 26)
    sketch.polygon([(80, 28), (116, 52), (116, 72), (78, 80)], "#8a5638")
    sketch.polygon([(72, 38), (74, 18), (88, 33)], "#6d422c")
    sketch.box((110, 50, 123, 73), _PINK, 6)
    sketch.polygon([(94, 74), (106, 74), (112, 62), (108, 46), (103, 63)], "#fff6e0")
    _eye(sketch, 91, 48, 6)
    sketch.stroke([(84, 39), (98, 45)], _DARK, 4)


def _dog(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (34, 46, 68, 80), swing, "#d98f3c", 11)
    sketch.stroke([(30, 54), (18, 44), (17 + 6 * swing, 30)], "#fff3dc", 10)
    sketch.box((24, 46, 90, 80), "#f0ac54", 16)
    sketch.stroke([(72, 50), (90, 60)], "#3aa8f0", 10)
    sketch.disc(88, 36, 22, "#f0ac54")
    sketch.box((90, 35, 119, 55), "#fff3dc", 10)
    sketch.box((103, 50, 111, 62), _PINK, 4)
    sketch.disc(116, 39, 5, _DARK)
    sketch.stroke([(76, 20), (68 - 3 * swing, 40)], "#9a5a28", 14)
    _eye(sketch, 95, 29, 6)


def _rabbit(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (52, 74), swing, "#d5d2e6", 13)
    for root, tip in ((68, 58), (80, 80)):
        ear = [(root, 36), (tip - 10 * abs(swing), 10)]
        sketch.stroke(ear, "#f7f5ff", 13)
        sketch.stroke(ear, _PINK, 5)
    sketch.disc(36, 74, 9, "white")
    sketch.oval((38, 52, 84, 90), "#e8e5f5")
    sketch.oval((55, 30, 97, 67), "#f7f5ff")
    _eye(sketch, 82, 46, 8)
    sketch.disc(96, 52, 3.5, _PINK)
    sketch.stroke([(76, 37), (86, 34)], _DARK, 2)


def _toadstool(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (53, 75), swing, "#c9a878", 14)
    sketch.box((42, 36, 86, 86), "#fbe9c8", 15)
    sketch.box((26, 6, 102, 50), "#d8384a", 22)
    sketch.box((24, 38, 104, 51), "#b02a40", 6)
    for x, y, radius in ((44, 24, 8), (68, 16, 6), (86, 28, 7), (64, 33, 4)):
        sketch.disc(x, y, radius, "white")
    for x in (62, 77):
        _eye(sketch, x, 62, 6)
    sketch.stroke([(64, 76), (75, 75)], "#8a4a38", 3)


def _cannon(sketch: Sketch, swing: float) -> None:
    sketch.box((28, 60, 94, 96), "#8a5c34", 6)
    sketch.disc(19, 46, 7, "#3d4460")
    sketch.box((20, 22, 76, 70), "#4d5678", 24)
    sketch.polygon([(48, 22), (102, 30), (102, 62), (48, 70)], "#4d5678")
    sketch.stroke([(42, 32), (94, 37)], "#7c88b0", 5)
    sketch.box((98, 24, 112, 68), "#ffc933", 5)
    sketch.disc(58, 77, 19, "#5f3e24")
    sketch.disc(58, 77, 13, "#c48f52")
    sketch.disc(58 + 5 * swing, 77, 4, _DARK)
    _eye(sketch, 72, 46, 7)


def _ghost(sketch: Sketch, swing: float) -> None:
    sketch.box((30, 12, 98, 84), "#d9c8ff", 33)
    sketch.box((30, 50, 98, 80), "#d9c8ff")
    for index, x in enumerate((41, 64, 87)):
        sketch.disc(x, 80 + 4 * swing * (-1) ** index, 11, "#d9c8ff")
    for x in (62, 83):
        sketch.oval((x - 6, 34, x + 6, 52), "#4a2a8a")
    sketch.oval((67, 58, 79, 70), "#4a2a8a")


def _bat(sketch: Sketch, swing: float) -> None:
    for side in (-1, 1):
        tip = 40 - 26 * swing
        wing = ((8, 40), (34, tip - 14), (60, tip + 8), (46, tip + 12), (38, 64 - 14 * swing))
        outline = (*wing, (26, 58 - 8 * swing), (10, 68))
        sketch.polygon([(64 + side * x, y) for x, y in outline], "#8a62c0")
        sketch.polygon([(64 + side * x, y) for x, y in ((3, 36), (18, 14), (19, 44))], "#55407e")
    sketch.oval((43, 30, 85, 80), "#55407e")
    for x in (58, 74):
        sketch.disc(x, 48, 5.5, "#ffe14a")
        sketch.disc(x + 1.5, 48, 2.5, _DARK)
        sketch.polygon([(x - 3, 60), (x + 3, 60), (x, 70)], "white")


def _hanging_bat(sketch: Sketch) -> None:
    for side in (-1, 1):
        sketch.stroke([(64 + side * 6, 9), (64 + side * 5, 22)], "#55407e", 5)
        sketch.polygon([(64 + side * x, y) for x, y in ((3, 76), (16, 95), (17, 68))], "#55407e")
    sketch.disc(64, 68, 17, "#55407e")
    sketch.oval((43, 16, 85, 68), "#8a62c0")
    sketch.stroke([(54, 24), (72, 62)], "#55407e", 3)
    for x in (57, 71):
        sketch.stroke([(x - 3, 74), (x + 3, 74)], "#ffe14a", 2.5)


def _sheet(draw: Callable[[Sketch, float], None], *more: Callable[[Sketch], None]) -> Image.Image:
    sketches = [Sketch(128, 96) for _ in (*_SWINGS, *more)]
    for sketch, swing in zip(sketches, _SWINGS, strict=False):
        draw(sketch, swing)
    for sketch, extra in zip(sketches[len(_SWINGS) :], more, strict=True):
        extra(sketch)
    return in_a_row([sketch.finished() for sketch in sketches])


CREATURES: Final[dict[str, Callable[[], Image.Image]]] = {
    "boar": partial(_sheet, _boar),
    "dog": partial(_sheet, _dog),
    "rabbit": partial(_sheet, _rabbit),
    "toadstool": partial(_sheet, _toadstool),
    "cannon": partial(_sheet, _cannon),
    "ghost": partial(_sheet, _ghost),
    "bat": partial(_sheet, _bat, _hanging_bat),
}
