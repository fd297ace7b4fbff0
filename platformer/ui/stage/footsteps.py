"""The beats of moves that go on for a while, of which the simulation makes no events."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from platformer.character.body import LADDER, WALL
from platformer.physics.geometry import contains
from platformer.units import Box
from platformer.world.frame import Frame, FrameEvent

_FAST: Final = 5  # tiles a second; slower steps raise no dust
_STEP_TICKS: Final = 7
_SCRAPE_TICKS: Final = 6
_RUNG_TICKS: Final = 12


def footsteps(frame: Frame, near: Box, most: int) -> Iterator[FrameEvent]:
    """Events of the types stepped, slid and climbed, for the first `most` actors in a box."""
    return islice(_footsteps(frame, near), most)


def _footsteps(frame: Frame, near: Box) -> Iterator[FrameEvent]:
    if all(frame.tick % ticks for ticks in (_STEP_TICKS, _SCRAPE_TICKS, _RUNG_TICKS)):
        return
    for actor in frame.actors:
        if actor.grounded and actor.buttons and abs(actor.vx) > _FAST:
            kind, ticks = "stepped", _STEP_TICKS
        elif actor.mode == WALL and actor.vy < 0:
            kind, ticks = "slid", _SCRAPE_TICKS
        elif actor.mode == LADDER and (actor.vx or actor.vy):
            kind, ticks = "climbed", _RUNG_TICKS
        else:
            continue
        if frame.tick % ticks == 0 and contains(near, actor.x, actor.y):
            yield FrameEvent(kind, actor.id, actor.x, actor.y, direction=actor.facing)
