"""What is worth a sound or a puff of dust, though the simulation makes no event of it."""

from collections.abc import Iterator
from typing import Final

from platformer.ui.stage.tween import follows
from platformer.world.frame import Frame, FrameEvent
from platformer.world.level import Level

EVENTS: Final = ("slid", "climbed", "door_opened", "door_shut", "shook", "cracked")

_SCRAPE_TICKS: Final = 6  # between one scrape of a wall and the next
_RUNG_TICKS: Final = 12


def unreported_events(
    earlier: Frame | None, frame: Frame, level: Level | None
) -> Iterator[FrameEvent]:
    for actor in frame.actors:
        if actor.mode == "wall" and actor.vy < 0 and frame.tick % _SCRAPE_TICKS == 0:
            yield FrameEvent("slid", actor.id, actor.x, actor.y, direction=actor.facing)
        elif actor.mode == "ladder" and (actor.vx or actor.vy) and frame.tick % _RUNG_TICKS == 0:
            yield FrameEvent("climbed", actor.id, actor.x, actor.y)
    if earlier and level and follows(earlier, frame):
        pass
