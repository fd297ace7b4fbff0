"""A colour and a badge for each team. Needs no display."""

import math
from functools import cache
from itertools import cycle
from typing import Final

from platformer.brain.knowledge.teams import PLAYER
from platformer.look.names import to_key
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.units import Point
from platformer.world.level import Level

DANGER: Final[Colour] = (255, 96, 40, 255)

_GREEN: Final[Colour] = (110, 226, 136, 255)
_IN_TURN: Final = (DANGER, style.VIOLET, style.ACCENT, _GREEN, style.PINK, style.WHITE)
_BY_WORD: Final[dict[str, Colour]] = {
    "red": style.HEART,
    "orange": (255, 150, 50, 255),
    "yellow": style.ACCENT,
    "green": _GREEN,
    "blue": (84, 132, 255, 255),
    "purple": style.VIOLET,
    "pink": style.PINK,
    "white": style.WHITE,
}
_BADGE_RADIUS: Final = 0.12  # tiles
_CORNERS: Final = (12, 3, 4, 5, 6)  # of each team's badge in turn; the first is round


def team_colours(level: Level) -> dict[str, Colour]:
    """The player's team comes first. One with a colour in its name, as `reds` has, gets that."""
    colours, spare = {PLAYER: style.SKY}, cycle(_IN_TURN)
    for team in (spawn.settings.team for spawn in level.enemies):
        if team in colours:
            continue
        words = (word.removesuffix("s") for word in to_key(team).split("_"))
        colours[team] = next(filter(None, map(_BY_WORD.get, words)), None) or next(spare)
    return colours


class TeamArt:
    def __init__(self, level: Level) -> None:
        self._colours = team_colours(level)
        self._numbers = {team: number for number, team in enumerate(self._colours)}

    def colour(self, team: str) -> Colour:
        return self._colours.get(team, DANGER)

    def badge(self, team: str) -> tuple[Point, ...] | None:
        """Its outline round the origin, so that colour is never the only difference.

        Allies always wear one. Opponents do only if there are several opposing teams.
        """
        if team != PLAYER and len(self._colours) <= 2:
            return None
        return _badge(_CORNERS[self._numbers.get(team, 1) % len(_CORNERS)])


@cache
def _badge(corners: int) -> tuple[Point, ...]:
    radius = _BADGE_RADIUS / math.cos(math.pi / corners) ** 0.5  # so that all look one size
    turns = (math.tau * corner / corners for corner in range(corners))
    return tuple((radius * math.sin(turn), -radius * math.cos(turn)) for turn in turns)
