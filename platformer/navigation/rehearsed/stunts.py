"""How far air jumps and a dash carry a body, measured by flying it through empty space."""

from bisect import bisect_right
from itertools import accumulate
from typing import Final

from platformer.character.body import Body
from platformer.character.buttons import DASH, JUMP
from platformer.character.controller import Controller
from platformer.navigation.planning import Thinking
from platformer.navigation.rehearsed.ghost_pilot import GhostPilot
from platformer.navigation.rehearsed.move import Move, Stunt
from platformer.navigation.rehearsed.rehearsal import LONGEST
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Point

_DEPTH: Final = 12.0  # tiles below the take-off to which a flight is measured
_FAR: Final = 1e6  # tiles
# Jump heights between a peak and the next stunt.
_FALLS: Final[tuple[float, ...]] = (0.0, 1.0, 0.67, 1.5)
_MOST_AIR_JUMPS: Final = 12  # in one move


class StuntFlight:
    """One way of using the moves, flat out from a take-off at (0, 0)."""

    def __init__(self, hold: int, stunts: tuple[Stunt, ...], path: list[Point]) -> None:
        self.hold, self.stunts = hold, stunts
        self._xs = [x for x, _ in path]
        # For each tick, minus the highest that it will yet be, so that the list ascends.
        self._depths = list(accumulate([-y for _, y in reversed(path)], min))[::-1]
        self.peak = -self._depths[0]

    def descent_to(self, rise: float) -> tuple[float, float] | None:
        """How far it has gone when it last is so high, and after how many seconds."""
        tick = bisect_right(self._depths, -rise) - 1
        if tick < 0:
            return None
        if tick < len(self._xs) - 1 or tick == 0:
            return self._xs[tick], tick * TICK
        sink = self._depths[-1] - self._depths[-2]  # a tick, from here on
        more = (-rise - self._depths[-1]) / sink if sink else 0.0
        return self._xs[-1] + more * (self._xs[-1] - self._xs[-2]), (tick + more) * TICK


def measure_flights(controller: Controller, full: int, low: int) -> Thinking[list[StuntFlight]]:
    """Every flight worth guessing, simplest first. `full` and `low` are ticks to hold Jump."""
    in_space = Controller(Terrain(_FAR, 2 * _FAR, []), controller.size, controller.movement)
    flights = []
    for hold, stunts in _plans(controller, full, low):
        ghost = Body(_FAR / 2, _FAR)
        ghost.vx, ghost.coyote = controller.run_speed, 1
        move = Move(ghost.x, ghost.x, 1, ghost.vx, hold, _FAR, LONGEST * TICK, stunts=stunts)
        path = [(0.0, 0.0)]
        for buttons in GhostPilot(in_space, ghost, move).buttons():
            in_space.step(ghost, buttons, 0)
            path.append((ghost.x - _FAR / 2, ghost.y - _FAR))
            if path[-1][1] < -_DEPTH or len(path) > LONGEST:
                break
        flights.append(StuntFlight(hold, stunts, path))
        yield 2 * len(path)
    return flights


def _plans(controller: Controller, full: int, low: int) -> list[tuple[int, tuple[Stunt, ...]]]:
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
