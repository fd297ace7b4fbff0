"""What each colour of the overlay, the inspector and the timeline stands for."""

from typing import Final

from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.world.archetype import Archetype
from platformer.world.level import Level

SENSORS: Final[dict[str, Colour]] = {
    "vision": style.ACCENT,
    "gap": (80, 240, 255, 255),
    "wall": style.PINK,
    "ledge": style.VIOLET,
    "feeler": style.WHITE,
    "floor": style.MUTED,
    "aim": style.WARNING,
}
KINDS: Final[dict[str, Colour]] = {
    "solid": style.WHITE,
    "one_way": style.SKY,
    "spikes": style.WARNING,
    "ladder": style.VIOLET,
    "spring": style.PINK,
}
WORKS: Final[Colour] = (90, 220, 255, 255)
FAILS: Final = style.WARNING
TAKEN: Final = style.WHITE
ROUTE: Final = style.VIOLET
SCAN: Final = style.PINK
NOISE: Final[Colour] = (150, 255, 196, 255)
SWITCH: Final = style.ACCENT

# Light enough to carry dark text, and apart from the built-in states' colours.
_OWN_STATES: Final[tuple[Colour, ...]] = (
    (110, 226, 176, 255),
    (255, 176, 120, 255),
    (255, 104, 128, 255),
    (150, 168, 255, 255),
    (200, 230, 96, 255),
    (84, 216, 226, 255),
    (232, 150, 250, 255),
    (214, 190, 150, 255),
)
_TEAMS: Final[tuple[Colour, ...]] = (style.SKY, style.HEART, *_OWN_STATES[:2], *_OWN_STATES[3:])


def of_state(settings: Archetype, state: str | None) -> Colour:
    """An archetype's own states get a colour each, in the order written."""
    if state in style.STATE_COLOURS:
        return style.STATE_COLOURS[state]
    own = [name for name in getattr(settings, "states", ()) if name not in style.STATE_COLOURS]
    return _OWN_STATES[own.index(state) % len(_OWN_STATES)] if state in own else style.TEXT


def of_teams(level: Level) -> dict[str, Colour]:
    """The player's team comes first."""
    everyone = [spawn.settings for spawn in level.spawns]
    teams = dict.fromkeys(getattr(settings, "team", "") for settings in everyone)
    return {team: _TEAMS[index % len(_TEAMS)] for index, team in enumerate(teams)}
