"""Plants, props and the trimmings of terrain."""

import math
from functools import partial
from typing import Final

from PIL import Image

from platformer.look.drawings.sketch import Drawings, Sketch, sketched


@sketched(200, 256)
def _tree(sketch: Sketch) -> None:
    sketch.polygon([(84, 256), (92, 236), (94, 130), (108, 130), (110, 236), (119, 256)], "#84593a")
    sketch.polygon([(103, 256), (103, 130), (108, 130), (110, 236), (119, 256)], "#6d482f")
    sketch.polygon([(96, 196), (62, 152), (69, 148), (98, 180)], "#84593a")
    crown = ((52, 118, 46), (148, 120, 45), (100, 126, 44), (70, 66, 46), (126, 58, 52))
    for paint, shift, shrink in (("#3c8a3f", 0, 0), ("#52a544", -6, 7)):
        for x, y, radius in crown:
            sketch.disc(x + shift / 2, y + shift, radius - shrink, paint)
    for x, y, radius in ((112, 36, 20), (58, 54, 15), (36, 104, 12), (132, 96, 11), (88, 90, 7)):
        sketch.disc(x, y, radius, "#6cbb4c")


@sketched(150, 256)
def _pine(sketch: Sketch, snowy: bool) -> None:
    sketch.box((67, 200, 83, 256), "#6d482f")
    for top, bottom, spread in ((96, 222, 73), (48, 160, 58), (0, 98, 42)):
        left, right = (75 - spread, bottom), (75 + spread, bottom)
        sketch.polygon([(75, top), left, (75, bottom + 8), right], "#3f8f63")
        sketch.polygon([(75, top), (75, bottom + 8), right], "#2f7556")
        if snowy:
            y, reach = top + (bottom - top) * 0.72, spread * 0.72
            fringe = [(75 + reach * i / 3, y - 11 * (i % 2 == 0)) for i in range(-3, 4)]
            sketch.polygon([(75, top), *fringe], "#eef5ff")


@sketched(40, 56)
def _flower(sketch: Sketch) -> None:
    sketch.box((18, 20, 22, 56), "#5c9e22")
    sketch.polygon([(21, 52), (26, 40), (36, 37), (31, 48)], "#6fb428")
    for petal in range(5):
        turn = math.tau * petal / 5
        sketch.disc(20 + 9 * math.sin(turn), 17 - 9 * math.cos(turn), 6.5, "#ffffff")
    sketch.disc(20, 17, 5, "#ff9ec4")


@sketched(80, 80)
def _crystal(sketch: Sketch) -> None:
    for foot, x, y, half in ((28, 12, 34, 10), (52, 68, 28, 10), (40, 40, 2, 13)):
        sides = [(foot - half * 0.7, 80), (x - half, y + 16), (x, y), (x + half, y + 16)]
        sketch.polygon([*sides, (foot + half * 0.7, 80)], "#4aa8dc")
        sketch.polygon([*sides[:3], (foot, 80)], "#8fe2f7")


@sketched(104, 112)
def _sign(sketch: Sketch) -> None:
    sketch.box((45, 0, 59, 120), "#8a5c34", 6)
    sketch.box((2, 10, 102, 74), "#8a5c34", 10)
    sketch.box((7, 14, 97, 68), "#d9a866", 7)
    for y, right in ((26, 84), (39, 76), (52, 60)):
        sketch.box((20, y, right, y + 5), "#8a5c34", 2)


@sketched(128, 192)
def _door(sketch: Sketch, is_open: bool) -> None:
    sketch.box((0, 0, 128, 300), "#8f9fb0", 64)
    sketch.box((5, 5, 123, 300), "#c9d6df", 59)
    sketch.box((17, 17, 111, 300), "#4a3426", 47)
    if is_open:
        for inset, paint in ((21, "#ffb43c"), (30, "#ffd873"), (42, "#fff6d0")):
            sketch.box((inset, inset, 128 - inset, 300), paint, 64 - inset)
        return
    sketch.box((21, 21, 107, 300), "#96633a", 43)
    for x in (42, 63, 84):
        sketch.box((x, 28, x + 2, 192), "#744a2a")
    for y in (70, 150):
        sketch.box((21, y, 107, y + 9), "#5a6470")
    sketch.box((48, 98, 80, 134), "#ffcc33", 6)
    sketch.disc(64, 111, 5, "#4a3426")
    sketch.box((62, 112, 66, 126), "#4a3426")


@sketched(256, 96)
def _cloud(sketch: Sketch) -> None:
    sketch.box((2, 58, 254, 94), "white", 18)
    for x, y, radius in ((66, 58, 30), (118, 46, 43), (170, 58, 32), (206, 66, 20)):
        sketch.disc(x, y, radius, "white")


def _glow() -> Image.Image:
    glow = Image.new("RGBA", (256, 256), "white")
    fading = Image.radial_gradient("L").point(lambda v: round(255 * max(0, 1 - v / 180) ** 2))
    glow.putalpha(fading)
    return glow


@sketched(128, 48)
def _planks(sketch: Sketch) -> None:
    sketch.box((0, 14, 128, 30), "#5f3e24")
    for x in (0, 64):
        sketch.box((x + 1, 2, x + 63, 44), "#6d482a", 9)
        sketch.box((x + 3, 3, x + 61, 38), "#c48f52", 7)
        sketch.box((x + 7, 4, x + 57, 12), "#e2b678", 4)
        for nail in (13, 51):
            sketch.disc(x + nail, 24, 3, "#6d482a")


@sketched(128, 72)
def _spikes(sketch: Sketch) -> None:
    for x in (128 / 6, 64, 128 * 5 / 6):
        sketch.polygon([(x - 22, 72), (x, 0), (x + 22, 72)], "#39405c")
        sketch.polygon([(x - 17, 72), (x, 11), (x + 17, 72)], "#f0f4fa")
        sketch.polygon([(x, 72), (x, 11), (x + 17, 72)], "#a9b6cc")
        sketch.polygon([(x - 5.5, 30), (x, 11), (x + 5.5, 30)], "#f05a48")


@sketched(128, 64)
def _waves(sketch: Sketch) -> None:
    for depth, grey in ((6, 255), (12, 222), (34, 198), (50, 176)):
        crest = [(x, depth + 4 * math.sin(math.tau * x / 128 + depth // 20)) for x in range(129)]
        sketch.polygon([*crest, (128, 64), (0, 64)], (grey, grey, grey, 255))


@sketched(128, 64)
def _turf(sketch: Sketch) -> None:
    """Grey, for a theme to tint, over a shadow."""
    for paint, drop in (((0, 0, 0, 56), 11), ((190, 190, 190, 255), 4), ((236, 236, 236, 255), 0)):
        sketch.box((0, 4, 128, 30 + drop), paint)
        for x in (0, 128 / 3, 256 / 3, 128):
            sketch.disc(x, 26 + drop, 21, paint)
    sketch.box((0, 4, 128, 13), "white")


SCENERY: Final[Drawings] = {
    "tree": _tree,
    "pine": partial(_pine, snowy=False),
    "snowy_pine": partial(_pine, snowy=True),
    "flower": _flower,
    "crystal": _crystal,
    "sign": _sign,
    "open_door": partial(_door, is_open=True),
    "shut_door": partial(_door, is_open=False),
    "cloud": _cloud,
    "glow": _glow,
    "planks": _planks,
    "spikes": _spikes,
    "waves": _waves,
    "turf": _turf,
}
