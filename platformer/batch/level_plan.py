"""A level drawn as a plan, with no display, for others to mark."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from platformer.physics.geometry import centred_box, corners
from platformer.units import Point, clamp
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.blocks import Block
from platformer.world.things.door import Switch
from platformer.world.things.thing import cell_box

Colour = tuple[int, int, int, int]

MARGIN: Final = 16  # pixels
_HEADING: Final = 34
_LEAST_WIDTH: Final = 760
_WIDTH: Final = 2000  # at most
_TALLEST: Final = 1200
_LARGEST_TILE: Final = 24
_SMOOTHING: Final = 2  # it is drawn this much larger, then shrunk

PAPER: Final = (250, 250, 247, 255)
_INK: Final = (36, 40, 52, 255)
GREEN: Final = (30, 150, 90, 255)
ORANGE: Final = (245, 150, 20, 255)
RED: Final = (210, 30, 40, 255)
_SKY: Final = (234, 240, 246, 255)
_ROCK: Final = (150, 156, 168, 255)
_FIXTURE: Final = (176, 132, 80, 255)
_TERRAIN: Final = {"solid": _ROCK, "spikes": _INK}


class Paper:
    """A picture to draw on in pixels, with y downwards."""

    def __init__(self, width: float, height: float) -> None:
        self._image = Image.new("RGB", (int(width) * _SMOOTHING, int(height) * _SMOOTHING), PAPER)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(_SMOOTHING)

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(_enlarged(points), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: int = 2) -> None:
        self._draw.line(_enlarged(points), colour, width * _SMOOTHING)

    def frame(self, points: Sequence[Point], colour: Colour, width: int) -> None:
        self.line([*points, points[0]], colour, width)

    def text(self, text: str, at: Point, size: int = 14, colour: Colour = _INK) -> None:
        """`at` is the middle of its left end."""
        font = ImageFont.load_default(size * _SMOOTHING)
        self._draw.text(_enlarged([at])[0], text, colour, font, anchor="lm")

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        x, y = at
        self._draw.ellipse(_enlarged([(x - radius, y - radius), (x + radius, y + radius)]), colour)


class PlanLegend(Paper):
    """A strip for the top of a map, with its keys along the line at `middle`."""

    middle: Final = _HEADING / 2 + 4

    def __init__(self) -> None:
        super().__init__(_LEAST_WIDTH, _HEADING)

    def key_for_line(self, text: str, colour: Colour, x: float, length: int, width: int) -> None:
        self.line([(x, self.middle), (x + length, self.middle)], colour, width)
        self.text(text, (x + length + 8, self.middle))


class LevelPlan(Paper):
    def __init__(self, level: Level, title: str, room_below: float = 0) -> None:
        self._height = level.height
        self.scale = min(
            _LARGEST_TILE, (_WIDTH - 2 * MARGIN) / level.width, _TALLEST / level.height
        )
        self.bottom = _HEADING + level.height * self.scale
        width = max(_LEAST_WIDTH, level.width * self.scale + 2 * MARGIN)
        super().__init__(width, self.bottom + MARGIN + room_below)
        self.text(title, (MARGIN, _HEADING / 2), 16)
        for points, colour in _outlines(level):
            (self.shape if len(points) > 2 else self.line)(self.pixels(points), colour)
        for spawn in level.enemies:
            self.frame(
                self.pixels(corners(cell_box(spawn.at, spawn.settings.body.height))), _INK, 1
            )

    def pixel(self, x: float, y: float) -> Point:
        """Where a point of the level is. One above or below it is drawn on its edge."""
        return MARGIN + x * self.scale, self.bottom - clamp(y, 0, self._height) * self.scale

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [self.pixel(x, y) for x, y in points]


def stacked(parts: Sequence[Paper]) -> Image.Image:
    """One below another."""
    images = [part.finished() for part in parts]
    size = max(it.width for it in images), sum(it.height for it in images)
    sheet, top = Image.new("RGB", size, PAPER), 0
    for image in images:
        sheet.paste(image, (0, top))
        top += image.height
    return sheet


def _enlarged(points: Iterable[Point]) -> list[Point]:
    return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]


def _outlines(level: Level) -> Iterable[tuple[Sequence[Point], Colour]]:
    """Filled shapes and, with two points, lines."""
    yield corners((0, 0, level.width, level.height)), _SKY
    for piece in build_terrain(level).pieces:
        yield piece.points, _TERRAIN.get(piece.kind, _FIXTURE)
    for block in level.having(Block).values():
        yield corners(block.box), _FIXTURE
    for switch in level.having(Switch).values():
        yield corners(cell_box(switch.at, 0.5)), _FIXTURE
    for platform in level.platforms:
        yield corners(centred_box(*platform.path[0], *platform.size)), _FIXTURE
        for leg in pairwise(platform.path):
            yield leg, _FIXTURE
    for x, y in (level.player.at, *level.checkpoints):
        yield ((x, y), (x, y + 2), (x + 1, y + 1.5)), GREEN
    for goal in level.goals:
        yield corners(cell_box(goal, 2)), GREEN
