"""Jumps that a planner never guesses, but a player might make."""

from collections.abc import Iterator
from itertools import product
from typing import Final

from platformer.character.body import Body
from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT, Buttons, towards
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.rehearsal import Rehearsal
from platformer.reach.moves.ground import LONGEST_FALL, FootSpot, Ground, Way
from platformer.reach.steps import Steps
from platformer.units import TICK, ticks

_STRIDES: Final = (0, 0.33, 0.67)  # of one tick's run, by which run-ups differ
_LAST_TICKS: Final = 4  # of a run off an edge, at each of which a long jump is tried


class TrickJumps:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.takeoffs: dict[FootSpot, list[Body]] = {}  # bodies that have just begun a long jump
        self._long_jumps: dict[FootSpot, list[Way]] = {}
        self._hops: dict[FootSpot, list[Way]] = {}

    def hops(self, spot: FootSpot) -> list[Way]:
        """A full jump to each side, and one that goes straight up first."""
        if spot not in self._hops:
            self._hops[spot] = []
            for way, rising in product((LEFT, RIGHT), (1, ticks(0.2))):
                jump = self._ground.rehearsal_at(spot)
                for _ in range(rising):
                    jump.press(JUMP)
                if self._lands_unhurt(jump, way | JUMP):
                    self._hops[spot].append(self._ground.way_of("improvised", jump))
        return self._hops[spot]

    def highest(self, spot: FootSpot) -> Way | None:
        """Straight up, with each air jump at the top of the one before. None if it is hurt."""
        jump = self._ground.rehearsal_at(spot)
        for _ in range(1 + self._ground.controller.air_jumps):
            while jump.press(JUMP) and jump.ghost.vy > 0 and len(jump.buttons) < LONGEST_FALL:
                pass
            jump.press(NONE)
        return self._ground.way_of("improvised", jump) if self._lands_unhurt(jump, NONE) else None

    def longest(self, spot: FootSpot) -> Steps[list[Way]]:
        """From an end of a floor, at the last ticks that a jump still works, as an expert would."""
        ground, ways = self._ground, list[Way]()
        floor, speed = ground.place_of(spot), ground.controller.run_speed
        if spot not in self._long_jumps and isinstance(floor, Surface):
            for way, stride in product(ground.ways_off(floor, spot), _STRIDES):
                run_up = ground.graph.ballistics.runway_for(speed) + 1 + stride * speed * TICK
                ways += self._late_jumps(spot, floor, floor.nearest(spot.x - way * run_up)[0], way)
                yield
        return self._long_jumps.setdefault(spot, ways)

    def _late_jumps(self, spot: FootSpot, floor: Surface, start: float, way: int) -> Iterator[Way]:
        run, chances = Rehearsal.at_rest(self._ground.fixed, floor, start), 0
        while (
            chances < LONGEST_FALL
            and (run.is_on(floor) or run.ghost.coyote)
            and run.press(towards(way))
        ):
            chances += 1
        for ticks_run in range(max(chances - _LAST_TICKS, 0), chances):
            jump = Rehearsal.at_rest(self._ground.fixed, floor, start)
            for held in (*[NONE] * ticks_run, JUMP):
                jump.press(towards(way) | held)
            self.takeoffs[spot] = [*self.takeoffs.get(spot, ()), jump.ghost.copy()]
            if self._lands_unhurt(jump, towards(way) | JUMP) and not jump.is_on(floor):
                yield self._ground.way_of("improvised", jump)

    def _lands_unhurt(self, jump: Rehearsal, held: Buttons) -> bool:
        return self._ground.land(jump, held) and not jump.cause
