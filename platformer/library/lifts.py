"""A game's own moving platforms, which are looked at again before each tick."""

import math
from collections.abc import Mapping, Sequence
from typing import Final, Literal

from platformer.content import limits
from platformer.content.errors import BadInput, Problem
from platformer.library.arguments import PixelGrid, outline_of
from platformer.library.saves import HostState
from platformer.physics.geometry import bounds, middle_of
from platformer.units import TICK, Box
from platformer.world.commands import MovePlatforms
from platformer.world.drivers.outside import LEAP
from platformer.world.level import Platform

_THINNEST: Final = 0.1  # tiles
_GONE: Final = -1000.0  # the height at which one that was taken away is kept


def platforms_of(
    things: Sequence[object], groups: Mapping[str, Sequence[object]], grid: PixelGrid
) -> tuple[Platform, ...]:
    """`groups` are the other arguments. A thing that is in one of them too is of that kind."""
    one_way, hazards, ladders, springs = (
        set(map(id, groups[name])) for name in ("one_way", "hazards", "ladders", "springs")
    )
    if len(things) > limits.PLATFORMS:
        raise BadInput(Problem("moving", f"too many: the limit is {limits.PLATFORMS:,}"))
    platforms = []
    for thing in things:
        box = left, bottom, right, top = _box(thing, grid)
        size = max(right - left, _THINNEST), max(top - bottom, _THINNEST)
        if id(thing) in ladders or id(thing) in springs:
            cause = "a ladder or a spring cannot move: take it out of `moving`"
            raise BadInput(Problem("moving", cause))
        kind: Literal["solid", "one_way", "spikes"] = (
            "spikes" if id(thing) in hazards else "one_way" if id(thing) in one_way else "solid"
        )
        platforms.append(
            Platform(size=size, path=(middle_of(box),), speed=0, kind=kind, hosted=True)
        )
    return tuple(platforms)


def _box(thing: object, grid: PixelGrid) -> Box:
    return bounds(grid.position("moving", corner) for corner in outline_of("moving", thing))


class Lifts:
    def __init__(self, host: HostState, things: Sequence[object]) -> None:
        """`things` are those of the host's lifts, in order, less those taken away."""
        self._grid, self._centres, self._seen = host.grid, host.lifts, host.lifts_seen
        present = [index for index, (_, y) in self._centres.items() if y != _GONE]
        if things and len(things) != len(present):
            cause = f"this world has {len(present)} moving things, and {len(things)} were given"
            raise BadInput(Problem("moving", cause))
        self._things = dict(zip(present, things, strict=False))

    def copy(self, host: HostState) -> "Lifts":
        """For a copy of the world, which follows the same things."""
        twin = Lifts(host, ())
        twin._things = self._things.copy()
        return twin

    def look(self, seconds: float) -> None:
        """See where the things are, at the end of a frame that took so long."""
        for index, thing in self._things.items():
            (x0, y0), _ = self._seen.get(index) or (self._centres[index], None)
            x, y = middle_of(_box(thing, self._grid))
            is_a_leap = seconds <= 0 or math.dist((x0, y0), (x, y)) > LEAP * max(1, seconds / TICK)
            velocity = (0.0, 0.0) if is_a_leap else ((x - x0) / seconds, (y - y0) / seconds)
            self._seen[index] = (x, y), velocity

    def moves(self, ago: float) -> MovePlatforms | None:
        """Put each where it was so many seconds before the last look. None if none has moved.

        Ticks fall between frames, and a path is learnt only from places that are evenly timed.
        """
        moves = []
        for index in self._things:
            (x, y), (vx, vy) = self._seen[index]
            centre = x - vx * ago, y - vy * ago
            if centre != self._centres[index]:
                self._centres[index] = centre
                moves.append((index, *centre))
        return MovePlatforms(centres=tuple(moves)) if moves else None

    def remove(self, thing: object) -> MovePlatforms | None:
        """None if it is not one of these."""
        indices = [index for index, each in self._things.items() if each is thing]
        for index in indices:
            del self._things[index]
            self._centres[index] = self._centres[index][0], _GONE
        gone = tuple((index, *self._centres[index]) for index in indices)
        return MovePlatforms(centres=gone) if gone else None
