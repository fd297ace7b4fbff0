"""Copies of a run's recent past, and running backwards through them. Needs no display."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from platformer import snapshots
from platformer.recording.inputs import Run
from platformer.units import TICKS_PER_SECOND, ticks
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.simulation import Simulation

LONGEST_REWIND: Final = 120  # seconds

_STRETCH: Final = TICKS_PER_SECOND  # ticks from one recent copy to the next
_RECENT: Final = ticks(10)
_SPARSE: Final = 5  # of the older copies, one in this many is kept
_ACTORS_PER_STRETCH: Final = 50  # a copy of a crowd is slow, so fewer are taken


class History:
    """Any tick in reach is a copy that was kept, and the inputs since."""

    def __init__(self, world: Simulation) -> None:
        self._copies = {world.tick: snapshots.copy(world)}

    @property
    def earliest(self) -> int:
        return min(self._copies)

    def note(self, world: Simulation) -> None:
        """Call it after each tick."""
        now, every = world.tick, _STRETCH * (1 + len(world.actors) // _ACTORS_PER_STRETCH)
        if now % _STRETCH or now < max(self._copies) + every:
            return
        self.keep(world)
        before = -ticks(LONGEST_REWIND)  # the tick of the last copy that stays
        for tick in sorted(self._copies):
            if tick <= now - ticks(LONGEST_REWIND):
                self._copies.pop(before, None)
            elif tick < min(now - _RECENT, before + _SPARSE * _STRETCH):
                del self._copies[tick]
                continue
            before = tick

    def keep(self, world: Simulation) -> None:
        with suppress(snapshots.NotPlain):  # a plug-in's memory may be, and earlier copies serve
            self._copies[world.tick] = snapshots.copy(world)

    def world_before(self, tick: int) -> Simulation:
        """A world of its own, at the latest tick that is kept and is not after this one."""
        return snapshots.copy(self._copies[max(it for it in self._copies if it <= tick)])

    def worlds_from(self, first: int) -> list[Simulation]:
        """The copies from which any tick from `first` on can be reached. Do not change them."""
        since = max((tick for tick in self._copies if tick <= first), default=0)
        return [self._copies[tick] for tick in sorted(self._copies) if tick >= since]

    def cut(self, tick: int) -> None:
        """What came after this tick did not happen."""
        self._copies = {at: world for at, world in self._copies.items() if at <= tick}


class Still(NamedTuple):
    """All that is needed to draw a tick."""

    level: Level
    frame: Frame


class Rewind:
    """Goes back through a run. It simulates each second again while the one after it is shown."""

    def __init__(self, history: History, run: Run, now: Still) -> None:
        self._history, self._run = history, run
        self._pictures = [now]  # of the ticks up to the one that is shown, in order
        self._work: Iterator[None] | None = None

    @property
    def picture(self) -> Still:
        return self._pictures[-1]

    @property
    def is_at_earliest(self) -> bool:
        return self.picture.frame.tick == self._history.earliest

    def go_back(self, count: int, seconds: float) -> None:
        """By so many ticks, or by as many as are ready after so many seconds of simulating."""
        deadline = time.perf_counter() + seconds
        while len(self._pictures) <= count + _STRETCH and time.perf_counter() < deadline:
            first = self._pictures[0].frame.tick
            if first == self._history.earliest:
                break
            self._work = self._work or self._picture_stretch(first - 1)
            next(self._work, None)
        del self._pictures[max(1, len(self._pictures) - count) :]

    def world(self) -> Simulation:
        """The world as it was at the tick that is shown."""
        tick = self.picture.frame.tick
        world = self._history.world_before(tick)
        while world.tick < tick:
            world.watch = world.tick + 1 == tick
            world.step(*self._run.input(world.tick + 1))
        return world

    def _picture_stretch(self, last: int) -> Iterator[None]:
        """Put the ticks that lead up to `last` before the other pictures, a tick at a time."""
        history = self._history
        # A copy may have been taken unwatched, so its own tick is pictured from the one before.
        start = max(history.earliest, (last - 1) // _STRETCH * _STRETCH)
        world = history.world_before(start)
        world.watch = False
        while world.tick < start:
            yield
            world.step(*self._run.input(world.tick + 1))
            if world.tick % _STRETCH == 0:
                history.keep(world)
        world.watch = True
        pictures = [Still(world.level, world.frame())] if start == history.earliest else []
        while world.tick < last:
            yield
            world.step(*self._run.input(world.tick + 1))
            pictures.append(Still(world.level, world.frame()))
        self._pictures[:0] = pictures
        self._work = None
