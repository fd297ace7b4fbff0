"""How far air jumps and a dash carry a body, measured by flying it through empty space."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final, NamedTuple

from platformer.character.body import Body
from platformer.character.buttons import DASH, JUMP
from platformer.character.controller import Controller
from platformer.navigation.rehearsing.ghost_pilot import GhostPilot
from platformer.navigation.rehearsing.move import Move, Stunt
from platformer.navigation.rehearsing.rehearsal import LONGEST
from platformer.physics.terrain import Terrain
from platformer.units import TICK

_DEPTH: Final = 12.0  # tiles below the take-off to which a flight is measured
_FAR: Final = 1e6  # tiles
# Jump heights between a peak and the next stunt.
_FALLS: Final[tuple[float, ...]] = (0.0, 1.0, 0.67, 1.5)
_MOST_AIR_JUMPS: Final = 12  # in one move


Plan = tuple[int, tuple[Stunt, ...]]  # the ticks to hold Jump, and the stunts that follow


class StuntFlight(NamedTuple):
    """One way of using the moves, flat out from a take-off at (0, 0)."""

    hold: int
    stunts: tuple[Stunt, ...]
    peak: float
    xs: tuple[float, ...]  # at each tick
    depths: tuple[float, ...]  # at each tick, minus the highest that it will yet be: they ascend

    def descent_to(self, rise: float) -> tuple[float, float] | None:
        """How far it has gone when it last is so high, and after how many seconds."""
        tick = bisect_right(self.depths, -rise) - 1
        if tick < 0:
            return None
        if tick < len(self.xs) - 1 or tick == 0:
            return self.xs[tick], tick * TICK
        sink = self.depths[-1] - self.depths[-2]  # a tick, from here on
        more = (-rise - self.depths[-1]) / sink if sink else 0.0
        return self.xs[-1] + more * (self.xs[-1] - self.xs[-2]), (tick + more) * TICK


def measure_flight(controller: Controller, plan: Plan) -> StuntFlight:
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


def flight_plans(controller: Controller, full: int, low: int) -> list[Plan]:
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
