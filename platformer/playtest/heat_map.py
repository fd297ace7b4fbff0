"""A plan of each level, marked with where bots went, were hurt, died or got stuck."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from PIL import Image

from platformer.batch.level_plan import (
    GREEN,
    MARGIN,
    ORANGE,
    RED,
    LevelPlan,
    Paper,
    PlanLegend,
    stacked,
)
from platformer.physics.geometry import around, corners
from platformer.playtest.run import PlayResult
from platformer.units import Point
from platformer.world.level import Level

_FAINTEST: Final = 50  # of 255, for one bot's track
_SAME_PLACE: Final = 2.0  # tiles; marks within a square of this size become one, with a count

_TRACK: Final = (40, 110, 220, 255)
_HURT: Final = (*ORANGE[:3], 190)
_STUCK: Final = (140, 60, 200, 255)


def draw_map(plans: Iterable[tuple[str, Level, Sequence[PlayResult]]]) -> Image.Image:
    """Each level under its title, with the runs that were made in it, and a legend above all."""
    return stacked([_legend(), *(_draw_plan(*it) for it in plans)])


def _mark(sheet: Paper, kind: str, at: Point, count: int = 1) -> None:
    """Each kind has its own shape too, for those who cannot tell the colours apart."""
    x, y = at
    size = min(4 + 2 * math.sqrt(count), 18)
    if kind == "hurt":
        sheet.disc(at, size, _HURT)
        return
    colour, square = RED if kind == "died" else _STUCK, corners(around(x, y, size))
    if kind == "died":
        sheet.line(square[::2], colour, 3)
        sheet.line(square[1::2], colour, 3)
    else:
        sheet.frame(square, colour, 3)
    if count > 1:
        sheet.text(str(count), (x + size + 3, y - size), 13, colour)


def _legend() -> Paper:
    sheet, y = PlanLegend(), PlanLegend.middle
    for number, kind in enumerate(("hurt", "died", "stuck")):
        _mark(sheet, kind, (MARGIN + 8 + 90 * number, y))
        sheet.text(kind, (MARGIN + 22 + 90 * number, y))
    sheet.key_for_line("where they went", _TRACK, 290, length=30, width=2)
    sheet.text("green: start, flags and goal", (470, y), colour=GREEN)
    return sheet


def _draw_plan(title: str, level: Level, outcomes: Sequence[PlayResult]) -> Paper:
    sheet = LevelPlan(level, title)
    middle = level.player.settings.body.height / 2
    ink = *_TRACK[:3], max(_FAINTEST, _TRACK[3] // len(outcomes))  # a way that many take is darker
    for track in (track for outcome in outcomes for track in outcome.tracks):
        sheet.line(sheet.pixels((x, y + middle) for x, y in track), ink, 1)
    harms = [harm for outcome in outcomes for harm in outcome.harms]
    for kind, places in (
        ("hurt", [harm.at for harm in harms if not harm.fatal]),
        ("stuck", [place for outcome in outcomes for place in outcome.stuck]),
        ("died", [harm.at for harm in harms if harm.fatal]),
    ):
        for (x, y), count in _gathered(places):
            _mark(sheet, kind, sheet.pixel(x, y + middle), count)
    return sheet


def _gathered(places: Sequence[Point]) -> Iterable[tuple[Point, int]]:
    """One place for each square that has any, with how many it has."""
    squares = [(x // _SAME_PLACE, y // _SAME_PLACE) for x, y in places]
    examples = dict(zip(squares, places, strict=True))
    return [(examples[square], count) for square, count in Counter(squares).items()]
