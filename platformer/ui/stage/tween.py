"""What changes from one frame to the next: where things are in between, and footsteps.

It needs no display.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Final

from platformer.character.body import LADDER, WALL
from platformer.physics.geometry import (
    between,
    centred_box,
    contains,
    corners,
    standing_box,
    turned,
)
from platformer.units import TICK, Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame, FrameEvent, Pose, Shot
from platformer.world.level import Level, Platform

_LEAP: Final = 2  # tiles beyond what its speed explains: a respawn or teleport, drawn as a cut

_FAST: Final = 5  # tiles a second; slower steps raise no dust
_STEP_TICKS: Final = 7
_SCRAPE_TICKS: Final = 6
_RUNG_TICKS: Final = 12


def body_box(settings: Archetype, x: float, y: float) -> Box:
    return standing_box(x, y, settings.body.width, settings.body.height)


def on_platform(pose: Pose, x: float, y: float) -> Point:
    """Where a point that is fixed to a platform is."""
    dx, dy = turned((x, y), math.radians(pose.angle))
    return pose.x + dx, pose.y + dy


def platform_outline(platform: Platform, pose: Pose) -> list[Point]:
    return [on_platform(pose, *at) for at in corners(centred_box(0, 0, *platform.size))]


def same_but_for_characters(level: Level, other: Level) -> bool:
    """Whether all else that was built for one level will do for the other.

    A command about characters shares the rest with the level before it. A reload shares nothing,
    and may have changed a map's art although the levels are equal. So this goes by identity.
    """
    rest = ((name, value) for name, value in level if name not in ("player", "enemies"))
    return all(value is getattr(other, name) for name, value in rest)


def paired(frames: tuple[Frame, Frame] | None, frame: Frame) -> tuple[Frame, Frame]:
    """The last two frames, now that `frame` has come. After a cut, it is both of them."""
    if frames and frame.tick == frames[1].tick + 1:
        return frames[1], frame
    return frame, frame


def shortest_turn(start: float, end: float) -> float:
    """The degrees from one angle to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180


class Tween:
    """The later of two frames, with what moves put `blend` of the way there from the earlier."""

    def __init__(self, earlier: Frame, frame: Frame, blend: float) -> None:
        self.frame = frame
        self.tick = between(earlier.tick, frame.tick, blend)
        self.seconds = self.tick * TICK
        self._earlier, self._blend = earlier, blend
        self._before = {actor.id: actor for actor in earlier.actors}

    def place(self, actor: ActorFrame) -> Point:
        before, x, y = self._before.get(actor.id, actor), actor.x, actor.y
        dx, dy = x - before.x, y - before.y
        moved = abs(dx) + abs(dy)
        if moved > _LEAP and moved > _LEAP + (abs(actor.vx) + abs(actor.vy)) * TICK:
            return x, y
        early = 1 - self._blend
        return x - dx * early, y - dy * early

    def shots(self) -> list[Shot]:
        early = (self.frame.tick - self.tick) * TICK
        return [
            shot._replace(x=shot.x - shot.vx * early, y=shot.y - shot.vy * early)
            for shot in self.frame.shots
        ]

    def platforms(self) -> list[Pose]:
        if len(self._earlier.platforms) != len(self.frame.platforms):
            return list(self.frame.platforms)
        return [
            Pose(
                between(old.x, new.x, self._blend),
                between(old.y, new.y, self._blend),
                new.angle - shortest_turn(old.angle, new.angle) * (1 - self._blend),
            )
            for old, new in zip(self._earlier.platforms, self.frame.platforms, strict=True)
        ]


def footsteps(frame: Frame, near: Box, most: int) -> Iterator[FrameEvent]:
    """Events of the types stepped, slid and climbed, for the first `most` actors in a box.

    They are the beats of moves that go on for a while, of which the simulation makes no events.
    """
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
