"""A plan of each level, with the floors that the player gets to, and the findings by number."""

import textwrap
from collections.abc import Sequence
from typing import Final

from PIL import Image

from platformer.batch.level_plan import (
    MARGIN,
    ORANGE,
    PAPER,
    RED,
    Colour,
    LevelPlan,
    Paper,
    PlanLegend,
    stacked,
)
from platformer.reach.faults.finder import FaultFinder
from platformer.reach.shading import Shade, stretches
from platformer.reach.steps import finish
from platformer.world.things.item import Item

_SHADES: Final[dict[Shade, Colour]] = {
    "reached": (40, 130, 235, 255),
    "no way back": ORANGE,
    "trap": RED,
}
_ITEM: Final = (225, 180, 30, 255)
_LINE: Final = 19  # pixels, of text
_LETTERS: Final = 108  # in a line
_MOST_LISTED: Final = 30


def draw_map(finders: Sequence[tuple[str, FaultFinder]]) -> Image.Image:
    """Each level under its title, with a legend above all."""
    legend = PlanLegend()
    for number, (shade, colour) in enumerate(_SHADES.items()):
        legend.key_for_line(shade, colour, MARGIN + 140 * number, length=24, width=5)
    return stacked([legend, *(_draw_level(*it) for it in finders)])


def _draw_level(title: str, finder: FaultFinder) -> Paper:
    lines = [
        line
        for number, it in enumerate(finder.findings[:_MOST_LISTED], 1)
        for line in textwrap.wrap(f"{number}. {it.text}", _LETTERS, subsequent_indent="    ")
    ]
    if len(finder.findings) > _MOST_LISTED:
        lines.append(f"and {len(finder.findings) - _MOST_LISTED} more")
    plan = LevelPlan(finder.level, title, len(lines) * _LINE)
    for item in finder.level.having(Item).values():
        plan.disc(plan.pixel(item.at[0], item.at[1] + 0.5), plan.scale * 0.3, _ITEM)
    ways_back = finish(finder.analysis.find_ways_back())
    for shade, points in finish(stretches(finder.analysis, ways_back)):
        pixels = plan.pixels(points)
        plan.line(pixels, _SHADES[shade], 4)
        plan.disc(pixels[0], 2, _SHADES[shade])
    for number, finding in enumerate(finder.findings, 1):
        x, y = plan.pixel(finding.at[0], finding.at[1] + 0.6)
        plan.disc((x, y), 10, RED)
        plan.text(str(number), (x - 3.6 * len(str(number)), y), 13, PAPER)
    for row, line in enumerate(lines):
        plan.text(line, (MARGIN, plan.bottom + MARGIN + row * _LINE))
    return plan
