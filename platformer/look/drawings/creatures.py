"""Sprite sheets of animals and monsters. They face right, in frames of 128 by 96.

Frame 0 is at rest, and 1 to 4 are one cycle of moving. Some have more, such as the bat asleep.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from PIL import Image

from platformer.look.drawings.sketch import Drawings, Sketch, sheet_of, sketched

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


def _shell(sketch: Sketch, swing: float = 0, top: float = 46) -> None:
    sketch.box((22, top, 94, top + 46), "#3fa34d", 24)
    for x in (40, 58, 76):
        left = x - 7 + 5 * swing
        sketch.box((left, top + 12, left + 14, top + 28), "#7ad36b", 5)
    sketch.box((18, top + 34, 98, top + 49), "#fff3dc", 7)


def _turtle(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (38, 76), swing, "#e8b84a", 15)
    sketch.stroke([(88, 62), (100, 38)], "#f5cf5f", 16)
    _shell(sketch, top=32)
    sketch.oval((86, 16, 122, 48), "#f5cf5f")
    _eye(sketch, 106, 28, 7)


def _helmet(sketch: Sketch, top: float = 46) -> None:
    sketch.box((28, top, 100, top + 46), "#9aa6c4", 30)
    sketch.box((28, top + 26, 100, top + 44), "#9aa6c4")
    sketch.box((22, top + 38, 106, top + 49), "#5b6488", 5)
    sketch.box((84, top + 10, 104, top + 32), "#5b6488", 5)
    sketch.oval((95, top + 11, 108, top + 31), "#ffe14a")


def _miner(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (50, 78), swing, "#8a5638", 15)
    sketch.box((34, 44, 96, 84), _DARK, 14)
    for x in (64, 83):
        _eye(sketch, x, 68, 8)
    _helmet(sketch, top=10)


def _chest(sketch: Sketch, gape: float = 0, lift: float = 0) -> None:
    """The lid is hinged at the back, and its front is raised by `gape`."""
    sketch.origin = 0, -lift
    sketch.polygon([(28, 60), (100, 58 - gape), (98, 62)], "#6b1428")
    for x in (52, 66, 80, 94) if gape else ():
        lid = 57 - gape * (x - 24) / 80
        sketch.polygon([(x - 5, 61), (x + 5, 61), (x, 50)], "white")
        sketch.polygon([(x - 4, lid - 2), (x + 6, lid - 6), (x + 2, lid + 8)], "white")
    sketch.box((24, 60, 104, 96), "#a8703c", 4)
    sketch.polygon(
        [(24, 60), (27, 38), (36, 32), (92, 32 - gape), (101, 38 - gape), (104, 60 - gape)],
        "#c48f52",
    )
    for x in (34, 86):
        sketch.box((x, 60, x + 8, 96), "#ffc933")
        raised = gape * (x - 24) / 72
        sketch.box((x, 32 - raised, x + 8, 58 - raised), "#ffc933")
    if gape:
        _eye(sketch, 66, 44 - gape * 0.55, 7)
    else:
        sketch.box((57, 52, 71, 70), "#ffc933", 3)
        sketch.disc(64, 61, 3, _DARK)


def _mimic(sketch: Sketch, swing: float) -> None:
    _chest(sketch, 20 + 8 * swing, 2 * abs(swing))


def _plant(sketch: Sketch, swing: float, sunk: float = 0) -> None:
    sketch.origin = 0, sunk
    sketch.stroke([(64, 96), (64, 50)], "#3fa34d", 9)
    for side in (-1, 1):
        leaf = ((2, 92), (12, 72), (28, 68), (22, 86))
        sketch.polygon([(64 + side * x, y) for x, y in leaf], "#5cc45a")
    sketch.oval((37, 4, 91, 62), "#a03cc8")
    gape = 13 + 8 * swing
    sketch.polygon([(64, 42), (64 - gape, 0), (64 + gape, 0)], (0, 0, 0, 0))
    for side in (-1, 1):
        sketch.disc(64 + side * 16, 44, 5, "#f0c8ff")
        for y in (12, 24):
            x = 64 + side * gape * (42 - y) / 42
            sketch.polygon([(x + side * 2, y - 6), (x, y + 5), (x - side * 7, y - 2)], "white")


def _crusher(sketch: Sketch, swing: float, angry: bool = False) -> None:
    for x in (34, 54, 74, 94):
        sketch.polygon([(x - 10, 80), (x + 10, 80), (x, 96)], "#d5d9e8")
    sketch.box((20, 2, 108, 84), "#69729a", 10)
    sketch.box((26, 8, 102, 78), "#8b94b8", 7)
    for side in (-1, 1):
        if angry:
            _eye(sketch, 64 + side * 18, 38, 10)
        sketch.stroke(
            [(64 + side * 8, 36 - 4 * angry), (64 + side * 29, 34 - 12 * angry)], _DARK, 5
        )
    sketch.box((44, 58, 84, 63 + 9 * angry), _DARK, 3)


def _skull(sketch: Sketch, swing: float) -> None:
    for index, y in enumerate((24, 44, 64)):
        tip = 14 + 8 * swing * (-1) ** index, y - 8
        sketch.polygon([(62, y - 14), tip, (62, y + 18)], "#4fe0c0")
    sketch.oval((40, 8, 108, 72), "#f7f5ff")
    sketch.box((62, 60, 100, 88), "#f7f5ff", 8)
    for x in (72, 95):
        sketch.oval((x - 8, 34, x + 8, 54), _DARK)
        sketch.disc(x + 2, 45, 3, "#4fe0c0")
    for x in (72, 81, 90):
        sketch.stroke([(x, 72), (x, 86)], "#8b94b8", 2.5)


def _storm_cloud(sketch: Sketch, swing: float) -> None:
    for x, y, radius in ((28, 60, 22), (52, 38, 28), (82, 42, 25), (102, 62, 21), (64, 64, 28)):
        sketch.disc(x, y + swing * (x - 64) / 20, radius, "#8b94b8")
    sketch.oval((36, 18, 70, 40), "#b4bcd8")
    for x, inner in ((62, 1), (86, -1)):
        _eye(sketch, x, 56, 8)
        sketch.stroke([(x - 8 * inner, 43), (x + 7 * inner, 49)], _DARK, 4)
    sketch.stroke([(66, 75), (82, 75)], _DARK, 3)


def _bomb(sketch: Sketch, swing: float) -> None:
    _legs(sketch, (52, 76), swing, "#ffc933", 13)
    sketch.stroke([(56, 22), (50, 12), (42, 10)], "#c9a878", 4)
    sketch.disc(40, 9, 6 + 2 * swing, "#ff9628")
    sketch.box((48, 16, 66, 30), "#8b94b8", 3)
    sketch.disc(64, 54, 32, "#3d4460")
    sketch.oval((42, 32, 56, 46), "#7c88b0")
    for x in (70, 85):
        _eye(sketch, x, 52, 7)


def _golem(sketch: Sketch, swing: float, fists: float = 68) -> None:
    _legs(sketch, (52, 76), swing * 0.6, "#6f6a78", 19)
    sketch.stroke([(42, 32), (28 - 4 * swing, fists)], "#6f6a78", 17)
    sketch.box((34, 18, 94, 74), "#948e9c", 16)
    sketch.box((36, 16, 62, 27), "#5cc45a", 6)
    sketch.stroke([(48, 44), (56, 52), (51, 62)], "#6f6a78", 2.5)
    sketch.box((62, 6, 92, 34), "#b0aab8", 8)
    sketch.stroke([(90, 40), (102 + 4 * swing, fists)], "#b0aab8", 17)
    for x in (75, 86):
        sketch.box((x - 3.5, 16, x + 3.5, 22), "#ff9628", 2)


@sketched(96, 96)
def _shockwave(sketch: Sketch) -> None:
    for inset, paint in ((0, "#ff6a3c"), (14, "#ffc933"), (28, "#fff6e0")):
        crest = (2 + inset, 94), (44, 60 + inset / 2), (66, 4 + 1.5 * inset), (94 - inset / 2, 94)
        sketch.polygon(crest, paint)


def _sheet(draw: Callable[..., None], *more: Callable[[Sketch], None]) -> Image.Image:
    """`draw` gives the frames of rest and of moving, and each of `more` gives one after those."""
    frames: list[Callable[[Sketch], None]] = [
        *(partial(draw, swing=swing) for swing in _SWINGS),
        *more,
    ]
    return sheet_of([sketched(128, 96)(frame)() for frame in frames])


CREATURES: Final[Drawings] = {
    "boar": partial(_sheet, _boar),
    "dog": partial(_sheet, _dog),
    "rabbit": partial(_sheet, _rabbit),
    "toadstool": partial(_sheet, _toadstool),
    "cannon": partial(_sheet, _cannon),
    "ghost": partial(_sheet, _ghost),
    "bat": partial(_sheet, _bat, _hanging_bat),
    "turtle": partial(_sheet, _turtle, *[partial(_shell, swing=it) for it in (0, 1, -1)]),
    "miner": partial(_sheet, _miner, _helmet),
    "mimic": partial(_sheet, _mimic, _chest),
    "plant": partial(_sheet, _plant, *[partial(_plant, swing=-1, sunk=it) for it in (22, 44, 66)]),
    "crusher": partial(_sheet, _crusher, partial(_crusher, swing=0, angry=True)),
    "skull": partial(_sheet, _skull),
    "storm_cloud": partial(_sheet, _storm_cloud),
    "bomb": partial(_sheet, _bomb),
    "golem": partial(_sheet, _golem, *[partial(_golem, swing=0, fists=it) for it in (10, 86)]),
    "shockwave": _shockwave,
}
