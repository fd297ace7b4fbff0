"""Sight and hearing, by which a character notices others."""

import math
from typing import Final, NamedTuple

from platformer import reasons
from platformer.reasons import Reason
from platformer.sensors.probe import Probe
from platformer.sensors.settings import VisionSettings
from platformer.sensors.target import Target
from platformer.units import Box, Point

_EYE: Final = 0.8  # of the body's height; a flier's eye is its middle
_BEHIND: Final = 300.0  # degrees; a target that only a wider cone would hold is behind it
_OFF_THE_FLOOR: Final = 0.5  # tiles above the feet where a sound starts, clear of slopes


def eye(probe: Probe) -> Point:
    controller = probe.controller
    return probe.body.x, probe.body.y + controller.height * (0.5 if controller.flying else _EYE)


def look(probe: Probe, vision: VisionSettings, chasing: bool, target: Box) -> Reason:
    """Why a box is seen or not. It must be in the cone, with no solid terrain in the way."""
    cone = vision.chase if chasing else vision.calm
    x, y = eye(probe)
    left, bottom, right, top = target
    middle = (left + right) / 2
    # Range and angle are taken to the target's nearest height, or it could hide at the feet.
    dx, dy = middle - x, bottom - y if y < bottom else top - y if y > top else 0.0
    distance = math.hypot(dx, dy)
    if distance > cone.radius:
        return reasons.FAR_CHASE if chasing else reasons.FAR_CALM, distance, cone.radius
    needed = 2 * math.degrees(math.atan2(abs(dy), dx * probe.body.facing + 0.0))
    if needed > cone.angle:
        if needed > _BEHIND:
            return reasons.BEHIND_CHASE if chasing else reasons.BEHIND_CALM, cone.angle
        return reasons.WIDE_CHASE if chasing else reasons.WIDE_CALM, needed, cone.angle
    hit = probe.cast("vision", x, y, middle, (bottom + top) / 2)
    if hit is not None:
        return reasons.HIDDEN, math.hypot(hit.x - x, hit.y - y)
    return reasons.SEEN, distance


class Sight:
    """One of the ways in which a character can look for its target."""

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


class Sound(NamedTuple):
    maker: str  # an actor's id
    team: str
    kind: str  # run, land, attack, or host for one that a host program made
    x: float  # the maker's feet
    y: float
    carries: float = math.inf  # tiles, for a sound with a loudness of its own


def listen(probe: Probe, radius: float, sound: Sound) -> Reason:
    """Why a sound is heard or not. It carries for a radius, which rock halves."""
    body = probe.body
    distance = math.hypot(sound.x - body.x, sound.y - body.y)
    has_own_reach = sound.carries < math.inf
    reach = sound.carries if has_own_reach else radius
    if distance <= reach / 2:
        return reasons.HEARD, distance
    if distance > reach:
        return reasons.FAINT if has_own_reach else reasons.TOO_QUIET, distance, reach
    ear = body.y + probe.controller.height / 2
    if probe.cast("hearing", body.x, ear, sound.x, sound.y + _OFF_THE_FLOOR) is None:
        return reasons.HEARD, distance
    if has_own_reach:
        return reasons.FAINT, distance, reach / 2
    return reasons.MUFFLED, distance, reach
