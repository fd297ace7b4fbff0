"""All that sets apart the mind of a flier whose `navigation.kind` is `roam`.

It follows corridors, and never leaves one to make for a place. So it has no home and never rests,
and it looks along the four ways that it could turn, where others look through a cone.
Its navigator is in `navigation/`, and the action `roam` drives that.
"""

from typing import Any, Final

from platformer import reasons
from platformer.reasons import Reason
from platformer.sensors.feelers import Heading, look_around
from platformer.sensors.perception import Sight
from platformer.sensors.probe import Probe
from platformer.sensors.settings import VisionSettings
from platformer.sensors.target import Target

NAVIGATOR: Final = "roam"

_SEEKS: Final = "sees and navigation.seeking"
_UNDISTURBED: Final = {"chase": _SEEKS, "alert": "false", "investigate": "false"}

# Its changes to the built-in states.
STATES: Final[dict[str, Any]] = {
    "idle": {"go": _UNDISTURBED | {"patrol": "true"}},
    "patrol": {"do": "roam", "go": _UNDISTURBED | {"idle": "false"}},
    "chase": {
        "do": "roam",
        "go": {"patrol": f"not ({_SEEKS})", "return": "false"},
        "at_once": ["patrol"],
    },
}


class FourWays(Sight):
    """Looks left, right, up and down, as far as `vision.calm.radius`."""

    def __init__(self, probe: Probe, vision: VisionSettings) -> None:
        super().__init__(probe, vision)
        self.heading: Heading | None = None  # along which it has seen its target in this tick

    def look(self, target: Target, wary: bool, is_due: bool, is_stunned: bool) -> Reason | None:
        self.heading = None
        if not is_due or is_stunned:
            return None
        body = self.probe.body
        self.heading = look_around(self.probe, self.vision.calm.radius, target)
        if self.heading is None:
            return (reasons.NOT_IN_LINE,)
        return reasons.SEEN, abs(target.x - body.x) + abs(target.y - body.y)
