"""The ways in which a character can look for its target."""

from platformer import reasons
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.settings import VisionSettings
from platformer.sensors.target import Target
from platformer.sensors.vision import look


class Sight:
    def __init__(self, probe: Probe, vision: VisionSettings) -> None:
        self.probe, self.vision = probe, vision
        self.has_cone = False
        self.is_constant = False  # it looks on every tick, whatever `vision.interval` is

    def look(self, target: Target, wary: bool, is_due: bool, is_stunned: bool) -> Reason | None:
        """Why it does or does not see its target, or None if it does not look in this tick."""
        raise NotImplementedError


class ThroughCone(Sight):
    def __init__(self, probe: Probe, vision: VisionSettings) -> None:
        super().__init__(probe, vision)
        self.has_cone = True

    def look(self, target: Target, wary: bool, is_due: bool, is_stunned: bool) -> Reason | None:
        return look(self.probe, self.vision, wary, target.box) if is_due else None


class AlwaysAware(Sight):
    def __init__(self, probe: Probe, vision: VisionSettings) -> None:
        super().__init__(probe, vision)
        self.is_constant = True

    def look(self, target: Target, wary: bool, is_due: bool, is_stunned: bool) -> Reason | None:
        return (reasons.AWARE,)
