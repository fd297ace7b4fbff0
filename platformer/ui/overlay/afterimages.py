"""Rays, rehearsals, noises and hit scans last one tick. These keep them long enough to see."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Final

from platformer.sensors.notes import Arc, Ray
from platformer.units import Box
from platformer.world.frame import Frame, FrameEvent, Noise

RAY_TICKS: Final = 16
ARC_TICKS: Final = 45
SCAN_TICKS: Final = 20
NOISE_TICKS: Final = 36
_STRIKES_KEPT: Final = 128
_ARCS_KEPT: Final = 12  # for each enemy; a planner may rehearse hundreds


def _left(tick: int, born: int, life: int) -> float:
    """Full strength for half of a life, then fading to 0."""
    return min(1, 2 - 2 * (tick - born) / life)


class Afterimages:
    """Each comes with its strength, from 1 down to 0. Frames are read only when asked about."""

    def __init__(self) -> None:
        self._unread: deque[Frame] = deque(maxlen=ARC_TICKS)
        self._tick = 0
        self._rays: defaultdict[str, dict[str, tuple[int, list[Ray]]]] = defaultdict(dict)
        self._arcs: defaultdict[str, deque[tuple[int, Arc]]] = defaultdict(
            lambda: deque(maxlen=_ARCS_KEPT)
        )
        self._scans: dict[str, tuple[int, Box]] = {}
        self._strikes: deque[tuple[int, FrameEvent]] = deque(maxlen=_STRIKES_KEPT)
        self._noises: dict[str, tuple[int, Noise]] = {}

    def add(self, frame: Frame) -> None:
        self._unread.append(frame)
        self._tick = frame.tick

    def rays(self, actor: str) -> Iterator[tuple[float, list[Ray]]]:
        """What each of its sensors cast the last time that it ran."""
        self._read()
        for born, rays in self._rays[actor].values():
            if self._tick - born < RAY_TICKS:
                yield _left(self._tick, born, RAY_TICKS), rays

    def arcs(self, actor: str) -> Iterator[tuple[float, Arc]]:
        self._read()
        for born, arc in self._arcs[actor]:
            if self._tick - born < ARC_TICKS and len(arc.points) > 1:
                yield _left(self._tick, born, ARC_TICKS), arc

    def scans(self) -> Iterator[tuple[float, Box]]:
        self._read()
        for born, box in self._scans.values():
            if self._tick - born < SCAN_TICKS:
                yield _left(self._tick, born, SCAN_TICKS), box

    def strikes(self) -> Iterator[tuple[float, FrameEvent]]:
        """Beams and blasts."""
        self._read()
        for born, event in self._strikes:
            if self._tick - born < ARC_TICKS:
                yield _left(self._tick, born, ARC_TICKS), event

    def noises(self) -> Iterator[tuple[float, Noise]]:
        """Each actor's latest, since one who runs makes a noise on every tick."""
        self._read()
        for born, noise in self._noises.values():
            if self._tick - born < NOISE_TICKS:
                yield _left(self._tick, born, NOISE_TICKS), noise

    def _read(self) -> None:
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
