"""Why a door or the goal is shut, in words for a player who has come up to it."""

import math
from collections.abc import Iterable, Iterator
from typing import Final

from platformer.ui.stage.things.platforms import Places
from platformer.units import Point
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.things.door import Door
from platformer.world.things.sign import Sign
from platformer.world.things.switch import Switch

_AT_DOOR: Final = 2.0  # tiles
_TALLEST: Final = 64.0  # tiles of a door, above its foot, at which a player is still at it


def arrow(start: Point, places: Iterable[Point]) -> str:
    """The way to the nearest of some places."""
    x, y = min(places, key=lambda place: math.dist(place, start))
    dx, dy = x - start[0], y - start[1]
    if abs(dy) > abs(dx):
        return "▲" if dy > 0 else "▼"
    return "►" if dx > 0 else "◄"


class LockHints:
    def __init__(self, level: Level) -> None:
        self._switches = level.having(Switch).values()
        self._goal_guards = level.goal_guards
        self._goals = Places(level.goals)
        # A trapdoor is a floor to whoever stands on it, so only upright doors speak.
        self._doors = [
            (index, block)
            for index, block in level.having(Door).items()
            if block.box[3] - block.box[1] >= block.box[2] - block.box[0]
        ]
        self._feet = Places(_foot(door) for _, door in self._doors)

    def notice(self, frame: Frame, reader: Point) -> Sign | None:
        """What a shut door or goal beside the reader has to say."""
        return next((sign for sign in self._notices(frame, reader) if sign.text), None)

    def _notices(self, frame: Frame, reader: Point) -> Iterator[Sign]:
        x, y = reader
        if not frame.goal_open:
            near = x - _AT_DOOR, y - _AT_DOOR, x + _AT_DOOR, y + 1
            for post, ground, _ in self._goals.within(near):
                yield Sign(at=(post, ground), text=_to_beat(frame, self._goal_guards, reader))
        for post, _, number in self._feet.within((x - _AT_DOOR, y - _TALLEST, x + _AT_DOOR, y + 1)):
            index, door = self._doors[number]
            is_open = any(it.number == index and it.state == "gone" for it in frame.things)
            if y < door.box[3] and not is_open:
                text = _to_beat(frame, door.guards, reader) or self._to_switch(door, reader)
                text = text or _key_wanted(frame, door)
                yield Sign(at=(post, max(door.box[1], math.floor(y) - 3)), text=text)

    def _to_switch(self, door: Door, reader: Point) -> str:
        switches = [it.at for it in self._switches if door.id in it.opens]
        return f"Locked. Find its switch  {arrow(reader, switches)}" if switches else ""


def _key_wanted(frame: Frame, door: Door) -> str:
    if not door.key or door.key in dict(frame.actors[0].items):
        return ""
    return f"Locked. Find the {door.key.replace('_', ' ').replace('-', ' ')}"


def _foot(door: Door) -> Point:
    return (door.box[0] + door.box[2]) / 2, door.box[1]


def _to_beat(frame: Frame, guards: Iterable[str], reader: Point) -> str:
    wanted = set(guards)
    alive = [(it.x, it.y) for it in frame.actors if it.id in wanted and it.health > 0]
    if not alive:
        return ""
    whom = "its guard" if len(alive) == 1 else f"its {len(alive)} guards"
    return f"Locked. Beat {whom}  {arrow(reader, alive)}"
