"""What each character has lately done, which a frame alone does not say but its drawing needs."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Final

from platformer.physics.geometry import between
from platformer.ui.stage.tween import shortest_turn
from platformer.units import clamp
from platformer.world.frame import Frame

_RECENT_TICKS: Final = 30  # for which an event may change how its character is drawn
_TIDY_TICKS: Final = 3600  # between two sweeps for characters who have gone
_TILT_TICKS: Final = 7  # that a crawler takes to turn a corner
_SHARPEST_CORNER: Final = 135  # degrees; a crawler that turns more at once has fallen
_NO_EVENTS: Final[Mapping[str, float]] = {}


class ActorHistory:
    """One character's past, as seen from `tick`."""

    def __init__(self) -> None:
        self.tick = 0.0  # the one that is being drawn
        self.recent = _NO_EVENTS  # the ticks since each event of the last half second
        self.last_swing: str | None = None  # the attack's name
        self._events: dict[str, int] = {}  # the tick of the last of each type
        self._quiet_after = -1  # the last tick at which any of them is recent
        self._animation: tuple[str, int] | None = None  # with its first tick
        self._tilt: tuple[float, float, float] | None = None  # from, to, and since which tick

    def note(self, event: str, tick: int) -> None:
        self._events[event], self._quiet_after = tick, tick + _RECENT_TICKS

    def at(self, tick: float) -> "ActorHistory":
        """Move it to the tick that is to be drawn."""
        self.tick, self.recent = tick, _NO_EVENTS
        if tick <= self._quiet_after:
            self.recent = {
                event: tick - then if tick > then else 0
                for event, then in self._events.items()
                if tick - then <= _RECENT_TICKS
            }
        return self

    def since(self, event: str) -> float:
        """The ticks since its last event of a type; infinite if there was none."""
        return max(0, self.tick - self._events.get(event, -math.inf))

    def playing(self, animation: str) -> float:
        """The ticks since it began an animation. Its first one counts from tick 0."""
        if self._animation is None or self._animation[0] != animation:
            self._animation = animation, math.floor(self.tick) if self._animation else 0
        return max(0, self.tick - self._animation[1])

    def tilt(self, angle: float) -> float:
        """The degrees at which to draw a crawler, which takes a moment to turn to a new angle."""
        start, end, since = self._tilt = self._tilt or (angle, angle, self.tick)
        now = between(start, end, clamp((self.tick - since) / _TILT_TICKS, 0, 1))
        if abs(shortest_turn(end, angle)) > 1e-6:
            now = angle if abs(shortest_turn(now, angle)) > _SHARPEST_CORNER else now
            self._tilt = now, now + shortest_turn(now, angle), self.tick
        return now


class Histories(defaultdict[str, ActorHistory]):
    """By each character's id."""

    def __init__(self) -> None:
        super().__init__(ActorHistory)

    def show(self, frame: Frame) -> None:
        for event in frame.events:
            if not event.is_harmless_hit:
                self[event.actor].note(event.type, frame.tick)
            if event.type == "swung":
                self[event.actor].last_swing = event.attack
            elif event.type == "stomped" and event.by:
                self[event.by].note("bounced", frame.tick)
        if frame.tick % _TIDY_TICKS == 0:  # or memory would grow with each one that is summoned
            for gone in self.keys() - {actor.id for actor in frame.actors}:
                del self[gone]
