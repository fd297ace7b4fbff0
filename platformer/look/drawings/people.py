"""Sprite sheets of one jointed figure in several outfits. It faces right, in frames of 96 by 128.

The frames are: 0 idle, 1 to 8 walk, 9 jump, 10 fall, 11 and 12 climb, 13 dash, and 14 wall.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from PIL import Image

from platformer.look.drawings.sketch import Drawings, Sketch, sheet_of, sketched
from platformer.units import Point

_DARK: Final = "#2b2a3d"
_STEEL, _DULL_STEEL, _GOLD = "#cfd9e6", "#93a2b8", "#ffc933"
_PALE, _TAN, _BROWN = "#ffd7b1", "#e0a574", "#a86a48"


class _Limbs(NamedTuple):
    """Where the limbs end, each as the left one on the page and then the right."""

    hands: tuple[Point, Point]
    feet: tuple[Point, Point]
    head: Point = (0, 0)  # how far it is moved
    from_behind: bool = False


class _Clothes(NamedTuple):
    head: Callable[[Sketch], None]
    back_of_head: str
    coat: str
    sleeves: str
    belt: str
    legs: str
    hands: str
    robe: bool = False


def _stride(share: float) -> _Limbs:
    swing, lift = math.sin(share * math.tau), math.cos(share * math.tau)
    hands = (33 - 9 * swing, 103 - 3 * abs(swing)), (63 + 9 * swing, 103 - 3 * abs(swing))
    feet = (45 + 15 * swing, 123 - max(0, 7 * lift)), (51 - 15 * swing, 123 - max(0, -7 * lift))
    return _Limbs(hands, feet, head=(2, 2 * abs(swing)))


_POSES: Final = (
    _Limbs(hands=((25, 104), (71, 104)), feet=((39, 123), (57, 123))),
    *(_stride(step / 8) for step in range(8)),
    _Limbs(hands=((22, 100), (78, 68)), feet=((32, 122), (64, 112)), head=(1, -2)),
    _Limbs(hands=((16, 78), (80, 78)), feet=((36, 123), (66, 117)), head=(0, -3)),
    _Limbs(hands=((20, 52), (76, 80)), feet=((39, 112), (57, 123)), from_behind=True),
    _Limbs(hands=((20, 80), (76, 52)), feet=((39, 123), (57, 112)), from_behind=True),
    _Limbs(hands=((12, 88), (30, 96)), feet=((18, 114), (66, 121)), head=(9, 4)),
    _Limbs(hands=((22, 98), (78, 62)), feet=((58, 123), (72, 110)), head=(-3, 0)),
)


def _face(sketch: Sketch, skin: str) -> None:
    sketch.box((26, 40, 72, 80), skin, 17)
    _eyes(sketch)
    sketch.stroke([(51, 72), (58, 72)], "#8a4a38", 2.5)


def _eyes(sketch: Sketch) -> None:
    for x in (45, 62):
        sketch.oval((x - 5, 56, x + 5, 67), "white")
        sketch.disc(x + 1.5, 62, 3.2, _DARK)


def _knight(sketch: Sketch) -> None:
    sketch.stroke([(50, 34), (40, 27), (27, 29), (19, 40)], "#e8463c", 11)
    sketch.box((25, 35, 73, 81), _DULL_STEEL, 16)
    sketch.box((32, 35, 73, 78), _STEEL, 15)
    sketch.box((38, 54, 73, 63), _DARK, 3)
    sketch.box((54, 56, 61, 76), _DARK, 3)


def _guard(sketch: Sketch) -> None:
    _face(sketch, _TAN)
    sketch.stroke([(44, 73), (54, 69), (65, 73)], "#5a3826", 5)
    sketch.box((28, 29, 70, 56), _DULL_STEEL, 19)
    sketch.box((40, 31, 66, 52), _STEEL, 13)
    sketch.box((15, 47, 83, 55), _DULL_STEEL, 4)


def _soldier(sketch: Sketch, skin: str, helmet: str, horned: bool) -> None:
    _face(sketch, skin)
    if horned:
        for side in (-1, 1):
            horn = [(49 + side * 20, 50), (49 + side * 35, 42), (49 + side * 33, 26)]
            sketch.polygon([*horn, (49 + side * 26, 38), (49 + side * 16, 40)], "#fff3dc")
    else:
        sketch.polygon([(41, 38), (49, 22), (57, 38)], "white")
    sketch.box((24, 33, 74, 55), helmet, 16)
    sketch.box((24, 46, 35, 72), helmet, 5)
    sketch.box((24, 49, 74, 55), _STEEL, 2)


def _wizard(sketch: Sketch) -> None:
    _face(sketch, _PALE)
    sketch.polygon([(32, 68), (54, 71), (72, 67), (68, 84), (54, 100), (38, 84)], "#f2f2fa")
    sketch.polygon([(28, 50), (38, 24), (24, 18), (50, 14), (72, 50)], "#7b4fd0")
    sketch.box((13, 46, 85, 55), "#633bb0", 5)
    sketch.disc(51, 35, 5, _GOLD)


def _ninja(sketch: Sketch) -> None:
    for end in ((6, 42), (9, 60)):
        sketch.stroke([(28, 49), end], "#e8463c", 6)
    sketch.box((25, 35, 73, 81), "#363a55", 20)
    sketch.box((36, 54, 73, 68), _PALE, 6)
    _eyes(sketch)
    sketch.box((25, 46, 73, 54), "#e8463c", 3)


def _climber(sketch: Sketch) -> None:
    _face(sketch, _BROWN)
    sketch.box((24, 31, 73, 55), _GOLD, 18)
    sketch.box((21, 48, 81, 55), "#e0a010", 3)
    sketch.disc(64, 40, 8, _DARK)
    sketch.disc(65, 40, 5.5, "#fffbe0")


def _rival(sketch: Sketch) -> None:
    sketch.stroke([(40, 80), (20, 80), (8, 90)], "#ff5ab4", 8)
    _face(sketch, _PALE)
    spikes = [(24, 68), (12, 52), (22, 48), (16, 32), (33, 36), (38, 23), (50, 33), (66, 26)]
    sketch.polygon([*spikes, (67, 37), (80, 46), (58, 54), (50, 48), (35, 56)], "#f0f0ff")
    sketch.stroke([(32, 81), (66, 81)], "#ff5ab4", 8)


@sketched(96, 128)
def _frame(sketch: Sketch, clothes: _Clothes, pose: _Limbs) -> None:
    for hip, (x, y) in zip((41, 55), pose.feet, strict=True):
        sketch.stroke([(hip, 104), (x, y - 3)], clothes.legs, 12)
        sketch.box((x - 7, y - 4, x + 9, y + 5), _DARK, 4)
    arms = list(zip((33, 63), pose.hands, strict=True))
    _arm(sketch, clothes, *arms[1])
    if clothes.robe:
        sketch.polygon([(33, 84), (63, 84), (71, 120), (25, 120)], clothes.coat)
    sketch.box((31, 76, 65, 110), clothes.coat, 9)
    sketch.box((31, 99, 65, 105), clothes.belt)
    _arm(sketch, clothes, *arms[0])
    sketch.origin = pose.head
    clothes.head(sketch)
    if pose.from_behind:
        sketch.box((25, 48, 73, 81), clothes.back_of_head, 14)


def _arm(sketch: Sketch, clothes: _Clothes, shoulder: float, hand: Point) -> None:
    sketch.stroke([(shoulder, 85), hand], clothes.sleeves, 11)
    sketch.disc(*hand, 7, clothes.hands)


def _sheet(clothes: _Clothes) -> Image.Image:
    return sheet_of([_frame(clothes, pose) for pose in _POSES])


def _uniform(skin: str, coat: str, sleeves: str, horned: bool) -> _Clothes:
    head = partial(_soldier, skin=skin, helmet=coat, horned=horned)
    return _Clothes(head, coat, coat, sleeves, "white", "#55506a", skin)


_CLOTHES: Final = {
    "knight": _Clothes(_knight, _DULL_STEEL, _STEEL, _DULL_STEEL, "#e8463c", _DULL_STEEL, _STEEL),
    "guard": _Clothes(_guard, "#5a3826", "#2f9468", "#23734f", _GOLD, "#55506a", _TAN),
    "soldier_orange": _uniform(_PALE, "#ff8a26", "#d96a12", horned=True),
    "soldier_blue": _uniform(_BROWN, "#3a7bf0", "#2a5cc0", horned=False),
    "wizard": _Clothes(_wizard, "#f2f2fa", "#7b4fd0", "#633bb0", _GOLD, _DARK, _PALE, robe=True),
    "ninja": _Clothes(_ninja, "#363a55", "#363a55", "#4a4f72", "#e8463c", "#363a55", _PALE),
    "climber": _Clothes(_climber, _DARK, "#e8463c", "#c0322c", "#f4e2b0", "#3a6ea8", _BROWN),
    "rival": _Clothes(_rival, "#f0f0ff", "#7a2a6a", "#5c1f52", _GOLD, "#3d3550", _PALE),
}
PEOPLE: Final[Drawings] = {name: partial(_sheet, clothes) for name, clothes in _CLOTHES.items()}
