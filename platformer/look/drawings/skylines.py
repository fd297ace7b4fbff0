"""The outlines of the backdrop's layers: grey pictures that repeat sideways, for themes to tint."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from PIL import Image

from platformer.look.drawings.sketch import Paint, Sketch
from platformer.look.themes import RidgeShape
from platformer.units import Point

WIDTH: Final = 2048
HEIGHT: Final = 256
BODY: Final = 204  # the grey that shows as the theme's colour, which leaves room for highlights


def _grey(level: int) -> Paint:
    return level, level, level, 255


class _Strip(Sketch):
    """A sketch on which what leaves at one side comes in at the other."""

    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, detail=2)

    def shape(self, points: list[Point], level: int = BODY) -> None:
        for shift in (-WIDTH, 0, WIDTH):
            self.polygon([(x + shift, y) for x, y in points], _grey(level))

    def tower(self, x: float, side: list[Point], light: list[Point], level: int) -> None:
        """A shape that is the same on both sides of x, with a paler left face.

        `side` is its outline from the top down, as distances from x. `light` closes the pale face.
        """
        left = [(x - reach, y) for reach, y in side]
        self.shape([*left[::-1], *((x + reach, y) for reach, y in side)])
        self.shape([*left, *light], level)

    def blob(self, x: float, y: float, radius: float, level: int = BODY) -> None:
        for shift in (-WIDTH, 0, WIDTH):
            self.disc(x + shift, y, radius, _grey(level))

    def land(self, outline: Callable[[float], float], level: int = BODY) -> None:
        crest = [(x, outline(x)) for x in range(0, WIDTH + 1, 4)]
        self.polygon([*crest, (WIDTH, HEIGHT), (0, HEIGHT)], _grey(level))


def _rolling(random: Random, middle: float, swing: float) -> Callable[[float], float]:
    waves = [(n, share, random.uniform(0, math.tau)) for n, share in ((2, 0.5), (3, 0.3), (7, 0.2))]
    return lambda x: (
        middle + swing * sum(a * math.sin(math.tau * n * x / WIDTH + at) for n, a, at in waves)
    )


def _spaced(random: Random, count: int) -> list[float]:
    """Places along the strip, roughly even, in no order."""
    places = [(i + random.uniform(-0.35, 0.35)) * WIDTH / count for i in range(count)]
    random.shuffle(places)
    return places


def _slope(random: Random, x: float, top: float, lean: float) -> list[Point]:
    """A rough line from a summit to the foot of the strip."""
    rise, jitter = HEIGHT - top, [0, *(random.uniform(-0.07, 0.07) for _ in range(5))]
    return [(x + rise * (lean * i / 5 + jitter[i]), top + rise * i / 5) for i in range(6)]


def _mountains(strip: _Strip, random: Random, snow: bool) -> None:
    for top, x in sorted((random.uniform(4, 130), x) for x in _spaced(random, 11)):
        left, right, spine = (_slope(random, x, top, lean) for lean in (-1.15, 1.15, 0.2))
        strip.shape([*left[::-1], *right])
        strip.shape([*left[::-1], *spine[:5]], BODY + 12)
        if snow and top < 95:
            rise = HEIGHT - top
            hem = top + rise * 0.29
            fringe = (x - rise * 0.2, hem), (x - rise * 0.1, hem - 16), (x, hem + 4)
            strip.shape([*left[:2], *fringe, spine[1]], 255)
            strip.shape([*right[:2], (x + rise * 0.15, hem - 4), spine[1]], 232)
    strip.land(_rolling(random, 232, 18))


def _hills(strip: _Strip, random: Random) -> None:
    strip.land(_rolling(random, 100, 90), BODY + 10)
    strip.land(_rolling(random, 170, 75))


def _woods(strip: _Strip, random: Random) -> None:
    ground = _rolling(random, 150, 70)
    crowns = [(x, ground(x), random.uniform(28, 60)) for x in _spaced(random, 46)]
    for level, drop in ((BODY + 16, 0), (BODY, 9)):
        for x, y, radius in crowns:
            strip.blob(x + drop / 3, y + drop, radius, level)
    strip.land(ground)


def _pines(strip: _Strip, random: Random) -> None:
    ground = _rolling(random, 180, 65)
    for x in _spaced(random, 84):
        tall = random.uniform(45, 110)
        for tier in range(3):
            top, spread = ground(x) - tall * (1 - tier * 0.25), tall * (0.16 + tier * 0.07)
            strip.shape(
                [(x, top), (x - spread, top + tall * 0.55), (x + spread, top + tall * 0.55)]
            )
    strip.land(ground)


def _mesas(strip: _Strip, random: Random) -> None:
    for x in _spaced(random, 7):
        top, half = random.uniform(8, 130), random.uniform(25, 120)
        side = [(half, top), (half + 12, top + 10), (half + 22, top + 78), (half + 140, HEIGHT)]
        strip.tower(x, side, [(x - half * 0.6, top + 92), (x - half * 0.4, top)], BODY + 12)
    strip.land(_rolling(random, 226, 22))


def _spires(strip: _Strip, random: Random) -> None:
    for x in _spaced(random, 30):
        top, half = random.uniform(4, 180), random.uniform(26, 60)
        waist = top + (HEIGHT - top) * 0.55
        side = [(3, top), (half * 0.35, waist), (half, HEIGHT)]
        strip.tower(x, side, [(x - half * 0.1, waist + 20), (x, top)], BODY + 22)
    strip.land(_rolling(random, 222, 26))


_SHAPES: Final[dict[RidgeShape, Callable[[_Strip, Random], None]]] = {
    "mountains": partial(_mountains, snow=False),
    "peaks": partial(_mountains, snow=True),
    "hills": _hills,
    "woods": _woods,
    "pines": _pines,
    "mesas": _mesas,
    "spires": _spires,
}


def ridge_picture(shape: RidgeShape, variant: int) -> Image.Image:
    strip = _Strip()
    _SHAPES[shape](strip, Random(f"{shape} {variant}"))
    return strip.finished()
