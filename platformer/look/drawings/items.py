"""Items. The key and the gem are grey, to be tinted."""

from typing import Final

from platformer.look.drawings.sketch import Drawings, Sketch, sketched

_EDGE: Final = "#282438"


@sketched(96, 88)
def _heart(sketch: Sketch) -> None:
    for paint, inset in ((_EDGE, 0), ("#f44860", 6)):
        sketch.disc(28, 28, 27 - inset, paint)
        sketch.disc(68, 28, 27 - inset, paint)
        side, shoulder = 41 - inset * 0.8, 46 - inset * 0.7
        tip = 48, 87 - inset * 1.4
        sketch.polygon([(48 - side, shoulder), (48, 24), (48 + side, shoulder), tip], paint)
    sketch.oval((16, 15, 33, 28), "#ffc4cc")


@sketched(124, 72)
def _key(sketch: Sketch) -> None:
    for paint, inset in ((_EDGE, 0), ("white", 6)):
        sketch.disc(32, 33, 31 - inset, paint)
        sketch.box((40, 19 + inset, 123 - inset, 45 - inset), paint, 7 - inset / 2)
        for x in (78, 100):
            sketch.box((x + inset, 30, x + 23 - inset, 66 - inset), paint, 5 - inset / 2)
    sketch.disc(29, 33, 11, _EDGE)


@sketched(96, 84)
def _gem(sketch: Sketch) -> None:
    sketch.polygon([(22, 1), (74, 1), (95, 30), (48, 83), (1, 30)], _EDGE)
    sketch.polygon([(25, 7), (71, 7), (88, 30), (48, 74), (8, 30)], "#c4c4c4")
    sketch.polygon([(25, 7), (71, 7), (88, 30), (8, 30)], "#e6e6e6")
    sketch.polygon([(48, 7), (66, 30), (48, 74), (30, 30)], "white")


@sketched(108, 96)
def _boots(sketch: Sketch) -> None:
    for paint, inset in ((_EDGE, 0), ("#3fa7f0", 6)):
        sketch.box((30 + inset, 2 + inset, 74 - inset, 94 - inset), paint, 9 - inset / 2)
        sketch.box((30 + inset, 54 + inset, 107 - inset, 94 - inset), paint, 17 - inset)
    sketch.box((36, 8, 68, 20), "#ffd04a", 3)
    sketch.box((37, 80, 99, 88), "#f2f4fa", 4)
    for paint, width in ((_EDGE, 17), ("white", 8)):
        for tip in ((10, 20), (9, 38), (16, 54)):
            sketch.stroke([(46, 48), tip], paint, width)


@sketched(92, 100)
def _gloves(sketch: Sketch) -> None:
    for paint, inset in ((_EDGE, 0), ("#ff9a3c", 6)):
        for x, top in ((33, 18), (48, 13), (63, 15), (77, 24)):
            sketch.stroke([(x, top), (x - 2, 56)], paint, 24 - 2 * inset)
        sketch.stroke([(13, 46), (34, 66)], paint, 25 - 2 * inset)
        sketch.box((20 + inset, 36 + inset, 87 - inset, 84 - inset), paint, 16 - inset)
    sketch.box((24, 74, 82, 99), _EDGE, 7)
    sketch.box((30, 80, 76, 93), "#f2f4fa", 3)


ITEMS: Final[Drawings] = {
    "heart": _heart,
    "key": _key,
    "gem": _gem,
    "boots": _boots,
    "gloves": _gloves,
}
