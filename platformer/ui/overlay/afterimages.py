"""Rays, rehearsals, noises and hit scans last one tick. These keep them long enough to see."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

from platformer.sensors.notes import Arc, Ray
from platformer.units import Box
from platformer.world.frame import Frame, FrameEvent, Noise

_RAY_TICKS: Final = 16
_ARC_TICKS: Final = 45
_SCAN_TICKS: Final = 20
_NOISE_TICKS: Final = 36
_STRIKES_KEPT: Final = 128
_ARCS_KEPT: Final = 12  # for each enemy; a planner may rehearse hundreds

_Mark = TypeVar("_Mark")


class Afterimages:
    """Each comes with its strength, from 1 down to 0. Call `catch_up` before asking for any."""

    def __init__(self) -> None:
        self._unread: deque[Frame] = deque(maxlen=_ARC_TICKS)
        self._tick = 0
        self._rays: defaultdict[str, dict[str, tuple[int, list[Ray]]]] = defaultdict(dict)
        self._arcs: defaultdict[str, deque[tuple[int, Arc]]] = defaultdict(
            lambda: deque(maxlen=_ARCS_KEPT)
        )
        self._scans: dict[str, tuple[int, Box]] = {}
        self._strikes: deque[tuple[int, FrameEvent]] = deque(maxlen=_STRIKES_KEPT)
        self._noises: dict[str, tuple[int, Noise]] = {}

    def add(self, frame: Frame) -> None:
        """It is not read yet, so that an overlay that is hidden costs nothing."""
        self._unread.append(frame)
        self._tick = frame.tick

    def rays(self, actor: str) -> Iterator[tuple[float, list[Ray]]]:
        """What each of its sensors cast the last time that it ran."""
        return self._fading(self._rays[actor].values(), _RAY_TICKS)

    def arcs(self, actor: str) -> Iterator[tuple[float, Arc]]:
        return (it for it in self._fading(self._arcs[actor], _ARC_TICKS) if len(it[1].points) > 1)

    def scans(self) -> Iterator[tuple[float, Box]]:
        return self._fading(self._scans.values(), _SCAN_TICKS)

    def strikes(self) -> Iterator[tuple[float, FrameEvent]]:
        """Beams and blasts."""
        return self._fading(self._strikes, _ARC_TICKS)

    def noises(self) -> Iterator[tuple[float, Noise]]:
        """Each actor's latest, since one who runs makes a noise on every tick."""
        return self._fading(self._noises.values(), _NOISE_TICKS)

    def _fading(
        self, marks: Iterable[tuple[int, _Mark]], life: int
    ) -> Iterator[tuple[float, _Mark]]:
        """A mark has full strength for half of its life, and then fades."""
        for born, mark in marks:
            if (age := self._tick - born) < life:
                yield min(1, 2 - 2 * age / life), mark

    def catch_up(self) -> None:
        while self._unread:
            frame = self._unread.popleft()
            self._noises |= {noise.actor: (frame.tick, noise) for noise in frame.noises}
            # Only a beam or a blast has a radius.
            self._strikes += [(frame.tick, it) for it in frame.events if it.radius is not None]
            for actor in frame.actors:
                if actor.scan:
                    self._scans[actor.id] = frame.tick, actor.scan
                if not actor.mind:
                    continue
                if actor.mind.arcs:
                    self._arcs[actor.id].extend((frame.tick, arc) for arc in actor.mind.arcs)
                cast: dict[str, tuple[int, list[Ray]]] = {}
                for ray in actor.mind.rays:
                    cast.setdefault(ray.sensor, (frame.tick, []))[1].append(ray)
                self._rays[actor.id].update(cast)
            if frame.tick % _ARC_TICKS == 0:
                self._forget_the_gone(frame)

    def _forget_the_gone(self, frame: Frame) -> None:
        """Or a stream of spawned enemies would leave their marks for ever."""
        here = {actor.id for actor in frame.actors}
        fresh = frame.tick - _ARC_TICKS
        for marks in self._rays, self._arcs:
            for gone in marks.keys() - here:
                del marks[gone]
        self._scans = {id: it for id, it in self._scans.items() if it[0] > fresh}
        self._noises = {id: it for id, it in self._noises.items() if it[0] > fresh}
