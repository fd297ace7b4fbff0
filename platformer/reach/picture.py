"""A plan of each level, with the floors that the player gets to, and the findings by number."""

import textwrap
from collections.abc import Sequence
from typing import Final

from PIL import Image

from platformer.reach.audit import Audit
from platformer.reach.shading import Shade, stretches
from platformer.reach.ways import finish
from platformer.trials.level_plan import (
    HEADING,
    LEAST_WIDTH,
    MARGIN,
    PAPER,
    Colour,
    LevelPlan,
    Paper,
    stacked,
)
from platformer.world.things.item import Item

_SHADES: Final[dict[Shade, Colour]] = {
    "reached": (40, 130, 235, 255),
    "no way back": (245, 150, 20, 255),
    "trap": (210, 30, 40, 255),
}
_FINDING: Final = _SHADES["trap"]
_ITEM: Final = (225, 180, 30, 255)
_LINE: Final = 19  # pixels, of text
_LETTERS: Final = 108  # in a line
_MOST_LISTED: Final = 30


def draw_map(audits: Sequence[tuple[str, Audit]]) -> Image.Image:
    """Each audit comes with its title."""
    legend, x, y = Paper(LEAST_WIDTH, HEADING), MARGIN, HEADING / 2 + 4
    for shade, colour in _SHADES.items():
        legend.line([(x, y), (x + 24, y)], colour, 5)
        legend.text(shade, (x + 32, y))
        x += 140
    return stacked([legend, *(_draw_level(*it) for it in audits)])


def _draw_level(title: str, audit: Audit) -> Paper:
    lines = [
        line
        for number, it in enumerate(audit.findings[:_MOST_LISTED], 1)
        for line in textwrap.wrap(f"{number}. {it.text}", _LETTERS, subsequent_indent="    ")
    ]
    if len(audit.findings) > _MOST_LISTED:
        lines.append(f"and {len(audit.findings) - _MOST_LISTED} more")
    plan = LevelPlan(audit.level, title, len(lines) * _LINE)
    for item in audit.level.having(Item).values():
        plan.disc(plan.pixels([(item.at[0], item.at[1] + 0.5)])[0], plan.scale * 0.3, _ITEM)
    ways_back = finish(audit.analysis.find_ways_back())
    for shade, points in finish(stretches(audit.analysis, ways_back)):
        pixels = plan.pixels(points)
        plan.line(pixels, _SHADES[shade], 4)
        plan.disc(pixels[0], 2, _SHADES[shade])
    for number, finding in enumerate(audit.findings, 1):
        ((x, y),) = plan.pixels([(finding.at[0], finding.at[1] + 0.6)])
        plan.disc((x, y), 10, _FINDING)
        plan.text(str(number), (x - 3.6 * len(str(number)), y), 13, PAPER)
    for row, line in enumerate(lines):
        plan.text(line, (MARGIN, plan.bottom + MARGIN + row * _LINE))
    return plan
