"""What each colour of the overlay, the inspector and the timeline stands for."""

from itertools import cycle
from typing import Final

from platformer.brain.knowledge.teams import PLAYER
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.stage.teams import team_colours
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
NEW_KIND: Final[Colour] = (70, 150, 255, 255)  # of terrain that has no colour below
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
TARGET: Final = style.HEART  # unless teams have colours
RAYS: Final = SENSORS | {"hearing": NOISE}

_BUILT_IN_STATES: Final[dict[str, Colour]] = {
    "idle": (214, 224, 240, 255),
    "patrol": style.SKY,
    "alert": style.ACCENT,
    "chase": (255, 116, 64, 255),
    "return": style.VIOLET,
    "investigate": NOISE,
    "hitstun": style.PINK,
    "death": (132, 138, 158, 255),
}
# Light enough to carry dark text, and apart from the built-in states' colours.
_OWN_STATES: Final[tuple[Colour, ...]] = (
    (84, 206, 150, 255),
    (255, 176, 120, 255),
    (255, 104, 128, 255),
    (150, 168, 255, 255),
    (200, 230, 96, 255),
    (84, 216, 226, 255),
    (232, 150, 250, 255),
    (214, 190, 150, 255),
)


class Palette:
    """The colours of a level's own states and teams, in the order that its archetypes name them."""

    def __init__(self, level: Level) -> None:
        placed = {id(spawn.settings): spawn.settings for spawn in level.spawns}.values()
        everyone = [*placed, *(it for settings in placed for it in settings.summoned.values())]
        states = {name: None for settings in everyone for name in settings.states}
        own = (name for name in states if name not in _BUILT_IN_STATES)
        self._states = _BUILT_IN_STATES | dict(zip(own, cycle(_OWN_STATES), strict=False))
        teams = team_colours(level)
        has_allies = any(spawn.settings.team == PLAYER for spawn in level.enemies)
        # Empty if it is only the player against the rest.
        self.teams = teams if has_allies or len(teams) > 2 else {}

    def state(self, name: str | None) -> Colour:
        return self._states.get(name or "", style.TEXT)
