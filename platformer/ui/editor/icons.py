"""The small pictures of the editor's brushes."""

from typing import Final

from platformer.ui.draw import style
from platformer.ui.draw.shapes import Shapes
from platformer.ui.draw.style import Colour
from platformer.units import Box, Point

_EARTH: Final[Colour] = (186, 140, 98, 255)
_WOOD: Final[Colour] = (226, 184, 120, 255)
_STEEL: Final[Colour] = (196, 206, 226, 255)
_GREEN: Final[Colour] = (120, 214, 130, 255)

# A picture is a list of convex shapes in a square of 10 by 10. Two corners make a box, and a
# centre with a radius makes a disc.
_Part = tuple[Colour, tuple[float, ...]]
_SPIKES: Final[list[_Part]] = [(_STEEL, (0, 0, 5, 0, 2.5, 6)), (_STEEL, (5, 0, 10, 0, 7.5, 6))]
_DOOR: Final[list[_Part]] = [
    (_STEEL, (3, 0, 7, 10)),
    *((style.TRACK, (3, y, 7, y + 1)) for y in (3, 6)),
]
_PICTURES: Final[dict[str, list[_Part]]] = {
    "move": [(style.TEXT, (2, 10, 2, 1.5, 8, 4)), (style.TEXT, (4, 4, 6, 0, 7.5, 0.7, 5.5, 4.7))],
    "empty": [
        (style.PINK, (3, 5.5, 7, 1.5, 10.5, 5, 6.5, 9)),
        (style.TEXT, (0, 2.5, 2, 0.5, 6, 0.5, 2.5, 5)),
    ],
    "solid": [(_EARTH, (0, 0, 10, 10)), (_GREEN, (0, 8, 10, 10))],
    "one_way": [(_WOOD, (0, 7, 10, 10)), (_EARTH, (1, 4, 2.5, 7)), (_EARTH, (7.5, 4, 9, 7))],
    "slope_up": [(_EARTH, (0, 0, 10, 0, 10, 10))],
    "slope_down": [(_EARTH, (0, 0, 10, 0, 0, 10))],
    "ladder": [
        *((_WOOD, (x, 0, x + 1.2, 10)) for x in (1.5, 7.3)),
        *((_WOOD, (2, y, 8, y + 1)) for y in (1.5, 4.5, 7.5)),
    ],
    "spring": [
        (style.HEART, (0, 7.5, 10, 10)),
        *((_STEEL, (2, y, 8, y + 1.3)) for y in (0, 2.5, 5)),
    ],
    "spikes": _SPIKES,
    "crumbling": [
        (_EARTH, box) for box in ((0, 5.5, 6, 10), (7, 5.5, 10, 10), (0, 1, 3, 4.5), (4, 0, 9, 4))
    ],
    "breakable": [
        (_WOOD, (0, 0, 10, 10)),
        (_EARTH, (0, 1, 1, 0, 10, 9, 9, 10)),
        (_EARTH, (9, 0, 10, 1, 1, 10, 0, 9)),
    ],
    "start": [(_GREEN, (5, 7.6, 2.4)), (_GREEN, (2.8, 0, 7.2, 4.8))],
    "goal": [(_WOOD, (1.5, 0, 8.5, 6.5)), (_WOOD, (5, 6.5, 3.5)), (style.INK, (6.8, 4, 0.8))],
    "checkpoint": [(_STEEL, (1.5, 0, 2.7, 10)), (_GREEN, (2.7, 4.5, 9.5, 7.2, 2.7, 10))],
    "coin": [(style.ACCENT, (5, 5, 4.2)), (_EARTH, (4.4, 2.8, 5.6, 7.2))],
    "heart": [
        (style.HEART, (3, 6.5, 2.6)),
        (style.HEART, (7, 6.5, 2.6)),
        (style.HEART, (0.9, 5, 5, 0.5, 9.1, 5)),
    ],
    "key": [
        (style.ACCENT, (2.5, 5, 2.5)),
        (style.ACCENT, (4, 4.3, 10, 5.7)),
        (style.ACCENT, (7.5, 2, 9, 5)),
    ],
    "item": [(style.SKY, (5, 0, 9.5, 6, 7.5, 9, 2.5, 9, 0.5, 6))],
    "door": _DOOR,
    "locked door": [*_DOOR, (style.ACCENT, (5, 5, 2.8)), (style.INK, (4.4, 3.5, 5.6, 6.5))],
    "switch": [(style.HEART, (5, 2.5, 3)), (_STEEL, (0.5, -0.5, 9.5, 2.5))],
    "mark": [
        (style.VIOLET, (5, 6.8, 3.2)),
        (style.VIOLET, (2.4, 5, 5, 0, 7.6, 5)),
        (style.INK, (5, 6.8, 1.2)),
    ],
    "platform": [
        (_WOOD, (0, 6, 10, 8.5)),
        (style.SKY, (0, 2.5, 3, 0.5, 3, 4.5)),
        (style.SKY, (10, 2.5, 7, 0.5, 7, 4.5)),
        (style.SKY, (3, 2, 7, 3)),
    ],
    "enemy": [
        (style.WARNING, (5, 4.5, 4.5)),
        (style.INK, (3.4, 5.5, 0.9)),
        (style.INK, (6.6, 5.5, 0.9)),
    ],
}
_PICTURES["exit"] = _PICTURES["goal"]
_QUARTER_TURNS: Final = {"spikes_left": 1, "spikes_down": 2, "spikes_right": 3}


def add_icon(shapes: Shapes, kind: str, box: Box, opacity: float = 1) -> None:
    """`box` is square."""
    unit = (box[2] - box[0]) / 10

    def placed(x: float, y: float) -> Point:
        for _ in range(_QUARTER_TURNS.get(kind, 0)):
            x, y = 10 - y, x
        return box[0] + x * unit, box[1] + y * unit

    parts = _SPIKES if kind in _QUARTER_TURNS else _PICTURES.get(kind, _PICTURES["item"])
    for colour, numbers in parts:
        points = list(map(placed, numbers[::2], numbers[1::2]))
        colour = style.faded(colour, opacity)
        if len(numbers) == 3:
            shapes.disc(*points[0], numbers[2] * unit, colour)
        elif len(numbers) == 4:
            shapes.rect((*points[0], *points[1]), colour)
        else:
            shapes.polygon(points, colour)
