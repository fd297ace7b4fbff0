"""A plan of each level, marked with where bots went, were hurt, died or got stuck."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from platformer.physics.geometry import corners
from platformer.playtest.run import PlayResult
from platformer.units import Box, Point, clamp
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.blocks import Block
from platformer.world.things.switch import Switch
from platformer.world.things.thing import cell_box

Colour = tuple[int, int, int, int]

_WIDTH: Final = 2000  # pixels, at most
_TALLEST: Final = 1200  # pixels, for one level
_LARGEST_TILE: Final = 24  # pixels
_MARGIN: Final = 16
_HEADING: Final = 34
_LEGEND_WIDTH: Final = 760
_SMOOTHING: Final = 2  # it is drawn this much larger, then shrunk
_FAINTEST: Final = 50  # of 255, for one bot's track
_SAME_PLACE: Final = 2.0  # tiles; marks within a square of this size become one, with a count

_PAPER: Final = (250, 250, 247, 255)
_SKY: Final = (234, 240, 246, 255)
_INK: Final = (36, 40, 52, 255)
_ROCK: Final = (150, 156, 168, 255)
_FIXTURE: Final = (176, 132, 80, 255)
_SAFE: Final = (30, 150, 90, 255)
_TRACK: Final = (40, 110, 220, 255)
_HURT: Final = (245, 150, 20, 190)
_DIED: Final = (210, 30, 40, 255)
_STUCK: Final = (140, 60, 200, 255)
_TERRAIN: Final = {"solid": _ROCK, "spikes": _INK}


class Panel(NamedTuple):
    title: str
    level: Level
    outcomes: Sequence[PlayResult]


def draw_map(panels: Sequence[Panel]) -> Image.Image:
    """The panels, one below another, under a legend."""
    parts = [_legend(), *map(_draw_panel, panels)]
    size = max(part.width for part in parts), sum(part.height for part in parts)
    sheet, top = Image.new("RGB", size, _PAPER), 0
    for part in parts:
        sheet.paste(part, (0, top))
        top += part.height
    return sheet


class _Paper:
    """A picture to draw on in pixels, with y downwards."""

    def __init__(self, width: float, height: float) -> None:
        self._image = Image.new("RGB", (int(width) * _SMOOTHING, int(height) * _SMOOTHING), _PAPER)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(_SMOOTHING)

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(_enlarged(points), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: int = 2) -> None:
        self._draw.line(_enlarged(points), colour, width * _SMOOTHING)

    def text(self, text: str, at: Point, size: int = 14, colour: Colour = _INK) -> None:
        """`at` is the middle of its left end."""
        font = ImageFont.load_default(size * _SMOOTHING)
        self._draw.text(_enlarged([at])[0], text, colour, font, anchor="lm")

    def mark(self, kind: str, at: Point, count: int = 1) -> None:
        """Each kind has its own shape too, for those who cannot tell the colours apart."""
        x, y = at
        size = min(4 + 2 * math.sqrt(count), 18)
        box = x - size, y - size, x + size, y + size
        if kind == "hurt":
            self._draw.ellipse(_enlarged([box[:2], box[2:]]), _HURT)
            return
        colour = _DIED if kind == "died" else _STUCK
        a, b, c, d = corners(box)
        for stroke in ((a, c), (b, d)) if kind == "died" else ((a, b, c, d, a),):
            self.line(stroke, colour, 3)
        if count > 1:
            self.text(str(count), (x + size + 3, y - size), 13, colour)


def _enlarged(points: Iterable[Point]) -> list[Point]:
    return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]


def _legend() -> Image.Image:
    sheet, y = _Paper(_LEGEND_WIDTH, _HEADING), _HEADING / 2 + 4
    for number, kind in enumerate(("hurt", "died", "stuck")):
        sheet.mark(kind, (_MARGIN + 8 + 90 * number, y))
        sheet.text(kind, (_MARGIN + 22 + 90 * number, y))
    sheet.line([(290, y), (320, y)], _TRACK)
    sheet.text("where they went", (328, y))
    sheet.text("green: start, flags and goal", (470, y), colour=_SAFE)
    return sheet.finished()


def _draw_panel(panel: Panel) -> Image.Image:
    level, outcomes = panel.level, panel.outcomes
    scale = min(_LARGEST_TILE, (_WIDTH - 2 * _MARGIN) / level.width, _TALLEST / level.height)
    bottom = _HEADING + level.height * scale
    sheet = _Paper(max(_LEGEND_WIDTH, level.width * scale + 2 * _MARGIN), bottom + _MARGIN)

    def pixels(points: Iterable[Point]) -> list[Point]:
        return [
            (_MARGIN + x * scale, bottom - clamp(y, 0, level.height) * scale) for x, y in points
        ]

    sheet.text(panel.title, (_MARGIN, _HEADING / 2), 16)
    for points, colour in _outlines(level):
        (sheet.shape if len(points) > 2 else sheet.line)(pixels(points), colour)
    for spawn in level.enemies:
        sheet.line(pixels(_closed(cell_box(spawn.at, spawn.settings.body.height))), _INK, 1)
    middle = level.player.settings.body.height / 2
    ink = *_TRACK[:3], max(_FAINTEST, _TRACK[3] // len(outcomes))  # a way that many take is darker
    for track in (track for outcome in outcomes for track in outcome.tracks):
        sheet.line(pixels((x, y + middle) for x, y in track), ink, 1)
    harms = [harm for outcome in outcomes for harm in outcome.harms]
    for kind, places in (
        ("hurt", [harm.at for harm in harms if not harm.fatal]),
        ("stuck", [place for outcome in outcomes for place in outcome.stuck]),
        ("died", [harm.at for harm in harms if harm.fatal]),
    ):
        for (x, y), count in _gathered(places):
            sheet.mark(kind, pixels([(x, y + middle)])[0], count)
    return sheet.finished()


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
        (x, y), (width, height) = platform.path[0], platform.size
        yield corners((x - width / 2, y - height / 2, x + width / 2, y + height / 2)), _FIXTURE
        for leg in zip(platform.path, platform.path[1:], strict=False):
            yield leg, _FIXTURE
    for x, y in (level.player.at, *level.checkpoints):
        yield ((x, y), (x, y + 2), (x + 1, y + 1.5)), _SAFE
    for goal in level.goals:
        yield corners(cell_box(goal, 2)), _SAFE


def _closed(box: Box) -> list[Point]:
    return [*corners(box), corners(box)[0]]


def _gathered(places: Sequence[Point]) -> Iterable[tuple[Point, int]]:
    """One place for each square that has any, with how many it has."""
    squares = [(x // _SAME_PLACE, y // _SAME_PLACE) for x, y in places]
    examples = dict(zip(squares, places, strict=True))
    return [(examples[square], count) for square, count in Counter(squares).items()]
