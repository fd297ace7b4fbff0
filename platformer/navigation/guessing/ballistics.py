"""Arithmetic about jumps. It orders candidates and discards hopeless ones, but approves none."""

import math
from bisect import bisect_right
from itertools import accumulate
from typing import Final, NamedTuple

from platformer.character.body import Body
from platformer.character.buttons import DASH, JUMP
from platformer.character.controller import PIT_DEPTH, Controller
from platformer.navigation.planning import Planning
from platformer.navigation.rehearsing.ghost_pilot import GhostPilot
from platformer.navigation.rehearsing.move import Move, Stunt
from platformer.navigation.rehearsing.rehearsal import LONGEST
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, ticks

_WIDEST_LOOK: Final = 100.0  # tiles to each side in which a landing is looked for
_AMPLE: Final = 0.3  # tiles of height to spare in an ample flight, and twice that in length
_MOST_HOPS: Final = 24
_LATEST: Final = 6  # ticks of coyote time that it will use
_DEPTH: Final = 12.0  # tiles below the take-off to which a flight is measured
_FAR: Final = 1e6  # tiles
# Jump heights between a peak and the next stunt.
_FALLS: Final[tuple[float, ...]] = (0.0, 1.0, 0.67, 1.5)
_MOST_AIR_JUMPS: Final = 12  # in one move


FlightPlan = tuple[int, tuple[Stunt, ...]]  # the ticks to hold Jump, and the stunts that follow


class Hop(NamedTuple):
    """What holding Jump for so many ticks does. A hold of 0 is walking off an edge."""

    hold: int
    peak: float  # tiles
    time_to_peak: float  # seconds


STEP_OFF: Final = Hop(0, 0.0, 0.0)


def _hops(controller: Controller) -> tuple[Hop, ...]:
    """Jumps of many heights, lowest first."""
    speed, gravity, movement = controller.jump_speed, controller.gravity, controller.movement
    if not speed:
        return ()
    hops, full = [], math.ceil(speed / gravity / TICK - 1e-6)
    for hold in range(1, full, max(1, full // _MOST_HOPS)):
        held = hold * TICK
        kept = (speed - gravity * held) * movement.jump_cut
        peak = speed * held - gravity * held**2 / 2 + kept**2 / (2 * gravity)
        hops.append(Hop(hold, peak, held + kept / gravity))
    hang = movement.hang_time
    return (*hops, Hop(full + ticks(hang), movement.jump_height, full * TICK + hang * 0.6))


class StuntFlight(NamedTuple):
    """One way of using the moves, flat out from a take-off at (0, 0)."""

    hold: int
    stunts: tuple[Stunt, ...]
    peak: float
    xs: tuple[float, ...]  # at each tick
    depths: tuple[float, ...]  # at each tick, the highest that it will yet be, negated to ascend

    def descent_to(self, rise: float) -> tuple[float, float] | None:
        """How far it has gone when it last is so high, and after how many seconds."""
        tick = bisect_right(self.depths, -rise) - 1
        if tick < 0:
            return None
        if tick < len(self.xs) - 1 or tick == 0:
            return self.xs[tick], tick * TICK
        sink = self.depths[-1] - self.depths[-2]  # tiles a tick, from here on
        more = (-rise - self.depths[-1]) / sink if sink else 0.0
        return self.xs[-1] + more * (self.xs[-1] - self.xs[-2]), (tick + more) * TICK


def _measure_flight(controller: Controller, plan: FlightPlan) -> StuntFlight:
    """How far air jumps and a dash carry a body, found by flying it through empty space."""
    hold, stunts = plan
    in_space = Controller(Terrain(_FAR, 2 * _FAR, []), controller.size, controller.movement)
    ghost = Body(_FAR / 2, _FAR)
    ghost.vx, ghost.coyote = controller.run_speed, 1
    move = Move(ghost.x, ghost.x, 1, ghost.vx, hold, _FAR, LONGEST * TICK, stunts=stunts)
    pilot, xs, falls = GhostPilot(in_space, ghost, move), [0.0], [0.0]
    while falls[-1] <= _DEPTH and len(xs) <= LONGEST and (buttons := pilot.buttons()) is not None:
        in_space.step(ghost, buttons, 0)
        xs.append(ghost.x - _FAR / 2)
        falls.append(_FAR - ghost.y)
    depths = tuple(accumulate(reversed(falls), min))[::-1]
    return StuntFlight(hold, stunts, -depths[0], tuple(xs), depths)


def _flight_plans(controller: Controller, full: int, low: int) -> list[FlightPlan]:
    """Every flight worth guessing, simplest first. `full` and `low` are ticks to hold Jump."""
    most = min(controller.air_jumps, _MOST_AIR_JUMPS)
    falls = [share * controller.movement.jump_height for share in _FALLS]
    jumps = [
        (Stunt(JUMP, fall),) * count
        for count in dict.fromkeys([min(most, 1), min(most, 2), (most + 1) // 2, most])
        for fall in falls
        if count
    ]
    plans = [(full, it) for it in jumps]
    if controller.dash_speed:
        dash = (Stunt(DASH, 0.0),)
        plans[:0] = [
            (low, dash),
            ((low + full) // 2, dash),
            (full, dash),
            (0, dash),
            (full, (Stunt(DASH, falls[2]),)),
        ]
        plans += [(full, (*it, Stunt(DASH, it[0].fall))) for it in jumps]
        plans += [(full, it + dash) for it in jumps[-3:-2]]
        plans += [(full, dash + it) for it in jumps[-len(falls) :]]
    if most:  # for low roofs: it falls a long way first
        plans += [(0, (Stunt(JUMP, falls[1]),) * most), (low, (Stunt(JUMP, falls[1]),) * most)]
    return list(dict.fromkeys(plans))


class Ballistics:
    """How high and far one kind of body can go. Stunts count once their flights are measured."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self._movement = movement = controller.movement
        self.hops = _hops(controller)  # lowest first
        # Ticks past an edge at which it will still jump: a last resort, since it looks like luck.
        self.late = min(ticks(movement.coyote_time), _LATEST)
        self.grace = (
            self.late * TICK * controller.run_speed + 0.2
        )  # tiles that those add to its reach
        self.flights: tuple[StuntFlight, ...] = ()  # with air jumps and a dash, once measured
        self.peak_with_stunts = movement.jump_height
        self._reaches: dict[int, float] = {}  # by quarter tiles of rise
        self._measured: tuple[StuntFlight, ...] = ()  # those measured so far
        self._plans: tuple[FlightPlan, ...] = ()
        if controller.air_jumps or controller.dash_speed:
            low = next((hop for hop in self.hops if hop.peak > 0.5), self.highest)
            self._plans = tuple(_flight_plans(controller, self.highest.hold, low.hold))

    @property
    def highest(self) -> Hop:
        return self.hops[-1] if self.hops else STEP_OFF

    @property
    def effort(self) -> int:
        """The work that a guess costs, which is more if there are flights to compare."""
        return 2 if self.flights else 1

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

    @property
    def is_measured(self) -> bool:
        return len(self.flights) == len(self._plans)

    def measure_next(self, planning: Planning) -> None:
        """Measure one more flight. None of them is used until all are known."""
        flight = _measure_flight(self.controller, self._plans[len(self._measured)])
        planning.spend(3 * len(flight.xs))
        self._measured += (flight,)
        if len(self._measured) == len(self._plans):
            self.flights, self._measured = self._measured, ()
            self.peak_with_stunts = max([self.highest.peak, *[it.peak for it in self.flights]])

    def reach_with_stunts(self, rise: float) -> float:
        if not self.flights:
            return self.reach(rise)
        quarters = math.floor(rise * 4)
        if quarters not in self._reaches:
            descents = [flight.descent_to(quarters / 4) for flight in self.flights]
            self._reaches[quarters] = max([it[0] for it in descents if it], default=-1.0)
        return max(self._reaches[quarters], self.reach(rise))

    def flights_for(self, gap: float, rise: float) -> list[tuple[StuntFlight, float]]:
        """The flights that go far enough, with their seconds. The ample ones come first."""
        ample: list[tuple[StuntFlight, float]] = []
        enough: list[tuple[StuntFlight, float]] = []
        for flight in self.flights:
            descent = flight.descent_to(rise - 0.1)
            if descent is not None and descent[0] >= gap - 0.2:
                spare = descent[0] > gap + 2 * _AMPLE and flight.peak > rise + _AMPLE
                (ample if spare else enough).append((flight, descent[1]))
        return ample + enough

    def range_from(self, left: float, right: float, y: float) -> Box:
        """A box round everywhere that one move could end, from between two x at a height."""
        reach = min(self.reach_with_stunts(PIT_DEPTH - y), _WIDEST_LOOK) + 1
        rise = self.peak_with_stunts + self.controller.height
        if self.controller.outdoes_jumps:
            reach = rise = _WIDEST_LOOK
        return left - reach, PIT_DEPTH, right + reach, y + rise

    def speed_after(self, runway: float) -> float:
        """The speed that it reaches from a standstill in so many tiles."""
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
