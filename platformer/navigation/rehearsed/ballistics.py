"""Arithmetic about jumps. It orders candidates and discards hopeless ones, but approves none."""

import math
from typing import Final, NamedTuple

from platformer.character.controller import Controller
from platformer.units import TICK, ticks

SPIKE_HEIGHT: Final = 0.5  # tiles
_MOST_HOPS: Final = 24
_LATEST: Final = 6  # ticks


class Hop(NamedTuple):
    """What holding Jump for so many ticks does. A hold of 0 is walking off an edge."""

    hold: int
    peak: float  # tiles
    time_to_peak: float  # seconds


STEP_OFF: Final = Hop(0, 0.0, 0.0)


class Ballistics:
    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._movement = movement = controller.movement
        self.hops: list[Hop] = []  # lowest first
        # Ticks past an edge at which it will still jump: a last resort, since it looks like luck.
        self.late = min(ticks(movement.coyote_time), _LATEST)
        speed, gravity = controller.jump_speed, controller.gravity
        if not speed:
            return
        full = math.ceil(speed / gravity / TICK - 1e-6)
        for hold in range(1, full, max(1, full // _MOST_HOPS)):
            held = hold * TICK
            kept = (speed - gravity * held) * movement.jump_cut
            peak = speed * held - gravity * held**2 / 2 + kept**2 / (2 * gravity)
            self.hops.append(Hop(hold, peak, held + kept / gravity))
        hang = movement.hang_time
        self.hops.append(Hop(full + ticks(hang), movement.jump_height, full * TICK + hang * 0.6))

    @property
    def highest(self) -> Hop:
        return self.hops[-1] if self.hops else STEP_OFF

    def air_time(self, hop: Hop, rise: float) -> float | None:
        """Seconds until it comes down to `rise` above its take-off. None if that is too high."""
        drop = hop.peak - rise
        if drop < -1e-6:
            return None
        gravity, top = self.controller.fall_gravity, self.controller.max_fall_speed
        if drop <= top * top / (2 * gravity):
            return hop.time_to_peak + math.sqrt(2 * max(drop, 0) / gravity)
        return hop.time_to_peak + drop / top + top / (2 * gravity)

    def rise_time(self, rise: float) -> float:
        """Seconds for a full jump to get this high, or as high as it does."""
        speed, gravity = self.controller.jump_speed, self.controller.gravity
        return (speed - math.sqrt(max(0.0, speed * speed - 2 * gravity * max(rise, 0)))) / gravity

    def furthest(self, speed: float, seconds: float) -> float:
        """How far it flies from this take-off speed, with the direction held."""
        top, pull = self._movement.run_speed, self._movement.air_acceleration
        speeding = min(seconds, (top - speed) / pull) if pull else 0.0
        return speed * seconds + pull * speeding * (seconds - speeding / 2)

    def reach(self, rise: float) -> float:
        """The furthest that any jump goes, to a landing this much higher. Negative if none does."""
        seconds = self.air_time(self.highest, rise)
        return -1.0 if seconds is None else self._movement.run_speed * seconds

    def speed_after(self, runway: float) -> float:
        speed = math.sqrt(2 * self._movement.acceleration * max(runway, 0))
        return min(speed, self._movement.run_speed)

    def runway_for(self, speed: float) -> float:
        return speed * speed / (2 * self._movement.acceleration)

    def run_time(self, distance: float) -> float:
        """Seconds to cover a distance from a standstill."""
        speed = self.speed_after(distance)
        if not speed:
            return 0.0
        return speed / self._movement.acceleration + (distance - self.runway_for(speed)) / speed

    def fastest_for(self, distance: float, seconds: float) -> float:
        """The highest take-off speed from which braking in the air keeps it within a distance."""
        pull, distance = self._movement.air_acceleration, max(distance, 0.0)
        speed = math.sqrt(2 * pull * distance)
        if speed <= pull * seconds and pull:
            return speed
        return distance / max(seconds, TICK) + pull * seconds / 2
