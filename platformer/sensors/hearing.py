"""The hearing sensor: a radius, which rock halves."""

import math
from typing import Final, NamedTuple

from platformer import reasons
from platformer.reasons import Reason
from platformer.sensors.probe import Probe

_OFF_THE_FLOOR: Final = 0.5  # tiles above the feet where a sound starts, clear of slopes


class Sound(NamedTuple):
    maker: str  # an actor's id
    team: str
    kind: str  # run, land, attack, or host for one that a host program made
    x: float  # the maker's feet
    y: float
    carries: float = math.inf  # tiles, for a sound with a loudness of its own


def listen(probe: Probe, radius: float, sound: Sound) -> Reason:
    """Why a sound is heard, or is not."""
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
