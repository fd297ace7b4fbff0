"""What changes from one frame to the next, and where things are in between. Needs no display."""

import math
from typing import Final

from platformer.physics.geometry import between, centred_box, corners, standing_box, turned
from platformer.units import TICK, Box, Point
from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame, Frame, Pose, Shot
from platformer.world.level import Level, Platform

_LEAP: Final = 2  # tiles beyond what its speed explains: a respawn or teleport, drawn as a cut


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
