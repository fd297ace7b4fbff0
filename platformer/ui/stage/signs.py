"""What a player reads on coming up to a sign, a shut door or a shut goal."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Final, Generic, NamedTuple, TypeVar

from platformer.physics.geometry import foot_of
from platformer.ui.stage.things.doors import is_upright
from platformer.units import Box, Point, clamp
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level
from platformer.world.things.door import Door, Switch
from platformer.world.things.posts import Sign
from platformer.world.watching.lookup import Guards

_READING_RANGE: Final = 4.2  # tiles from a sign
_FADE: Final = 0.3  # tiles at the end of that range, over which its words fade
_AT_DOOR: Final = 2.0  # tiles
_TALLEST: Final = 64.0  # tiles of a door, above its foot, at which a player is still at it

_Thing = TypeVar("_Thing")


class Inscription(NamedTuple):
    foot: Point  # of what bears it
    text: str
    opacity: float = 1


class _ByPlace(Generic[_Thing]):
    """Things from left to right, so that those near by are found without looking at the rest."""

    def __init__(self, things: Iterable[tuple[Point, _Thing]]) -> None:
        self._sorted = sorted(things, key=lambda it: it[0])
        self._xs = [x for (x, _), _ in self._sorted]

    def within(self, box: Box) -> list[tuple[Point, _Thing]]:
        first, last = bisect_left(self._xs, box[0]), bisect_left(self._xs, box[2])
        return [it for it in self._sorted[first:last] if box[1] <= it[0][1] <= box[3]]


def arrow(start: Point, places: Iterable[Point]) -> str:
    """The way to the nearest of some places."""
    x, y = min(places, key=lambda place: math.dist(place, start))
    dx, dy = x - start[0], y - start[1]
    if abs(dy) > abs(dx):
        return "▲" if dy > 0 else "▼"
    return "►" if dx > 0 else "◄"


class Signs:
    def __init__(self, level: Level) -> None:
        self._switches, self._guards = level.having(Switch).values(), Guards(level)
        signs = level.having(Sign).values()
        self._signs = _ByPlace((it.at, it.text.strip()) for it in signs if it.text.strip())
        self._goals = _ByPlace((at, None) for at in level.goals)
        # A trapdoor is a floor to whoever stands on it, so it says nothing.
        doors = ((number, it) for number, it in level.having(Door).items() if is_upright(it))
        self._doors = _ByPlace((foot_of(door.box), (number, door)) for number, door in doors)

    def read(self, frame: Frame, reader: Point) -> Inscription | None:
        """Why the door or goal beside the reader is shut, or else the words of the nearest sign."""
        hint = next((it for it in self._hints(frame, reader) if it.text), None)
        return hint or self._nearest_sign(reader)

    def _nearest_sign(self, reader: Point) -> Inscription | None:
        x, y = reader
        near = self._signs.within((x - _READING_RANGE, y - 5, x + _READING_RANGE, y + 2))
        if not near:
            return None
        foot, text = min(near, key=lambda sign: math.dist(sign[0], reader))
        return Inscription(foot, text, clamp((_READING_RANGE - abs(foot[0] - x)) / _FADE, 0, 1))

    def _hints(self, frame: Frame, reader: Point) -> Iterator[Inscription]:
        x, y = reader
        if not frame.goal_open:
            for foot, _ in self._goals.within((x - _AT_DOOR, y - _AT_DOOR, x + _AT_DOOR, y + 1)):
                yield Inscription(foot, _to_beat(self._guards.of_goal(frame), reader))
        doors = self._doors.within((x - _AT_DOOR, y - _TALLEST, x + _AT_DOOR, y + 1))
        for (middle, bottom), (number, door) in doors:
            is_open = any(it.number == number and it.state == "gone" for it in frame.things)
            if y < door.box[3] and not is_open:
                guards = self._guards.of_door(frame, door)
                text = _to_beat(guards, reader) or self._to_switch(door, reader)
                foot = middle, max(bottom, math.floor(y) - 3)
                yield Inscription(foot, text or _key_wanted(frame, door))

    def _to_switch(self, door: Door, reader: Point) -> str:
        switches = [it.at for it in self._switches if door.id in it.opens]
        return f"Locked. Find its switch  {arrow(reader, switches)}" if switches else ""


def _key_wanted(frame: Frame, door: Door) -> str:
    if not door.key or door.key in dict(frame.actors[0].items):
        return ""
    return f"Locked. Find the {door.key.replace('_', ' ').replace('-', ' ')}"


def _to_beat(guards: list[ActorFrame], reader: Point) -> str:
    alive = [(it.x, it.y) for it in guards]
    if not alive:
        return ""
    whom = "its guard" if len(alive) == 1 else f"its {len(alive)} guards"
    return f"Locked. Beat {whom}  {arrow(reader, alive)}"
