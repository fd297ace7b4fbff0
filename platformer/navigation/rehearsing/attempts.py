"""Walks and moves, rehearsed a few ticks at a time so that a long one cannot overrun a tick."""

import math
from abc import ABC, abstractmethod
from typing import Final

from platformer.character.body import BOUNCED, LADDER
from platformer.character.buttons import NONE
from platformer.navigation.places.nodes import Support
from platformer.navigation.rehearsing.ghost_pilot import STALLED, GhostPilot
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import LONGEST, Rehearsal, is_settled
from platformer.navigation.steering import approach, climb
from platformer.physics.movers import Mover

STRETCH: Final = 20  # ticks that are rehearsed at one go
_NEAR_ENOUGH: Final = 0.3  # tiles short of a point at which a wall may stop it
_GIVE_UP_BELOW: Final = 0.75  # tiles under its landing, at which a falling ghost has missed


class Attempt(ABC):
    """Something that a ghost tries to do. Whoever advances it pays its rehearsal's bill."""

    def __init__(self, rehearsal: Rehearsal) -> None:
        self.rehearsal = rehearsal

    @abstractmethod
    def advance(self) -> bool | None:
        """Rehearse one more stretch. Returns whether it worked, or None if it is not over."""

    def finish(self) -> bool:
        """Rehearse all the rest at once. Returns whether it worked."""
        while True:
            works = self.advance()
            if works is not None:
                return works


class WalkAttempt(Attempt):
    """Walk to an x, or on a ladder climb to a height, and stop there."""

    def __init__(self, rehearsal: Rehearsal, along: float) -> None:
        super().__init__(rehearsal)
        self._along, self._climbing = along, rehearsal.ghost.special == LADDER
        self._last_tick, self._stalled = rehearsal.tick + LONGEST, 0

    def advance(self) -> bool | None:
        rehearsal, along, climbing = self.rehearsal, self._along, self._climbing
        ghost, controller = rehearsal.ghost, rehearsal.controller
        for _ in range(STRETCH):
            x, y, speed = ghost.x, ghost.y, ghost.vx
            if climbing:
                buttons = climb(controller, along - y)
            else:
                buttons = approach(controller, along - x, speed, True)
            if not buttons and (climbing or not speed):
                return True
            if not rehearsal.press(buttons) or not is_settled(ghost):
                return rehearsal.fail("slides off")
            if climbing:
                stopped = ghost.ground is not None or (ghost.x, ghost.y) == (x, y)
                self._stalled = STALLED if stopped else 0
            else:
                stopped = not ghost.vx and abs(along - ghost.x) >= abs(along - x)
                self._stalled = self._stalled + 1 if stopped else 0
            if self._stalled == STALLED:
                near = abs(along - (ghost.y if climbing else ghost.x)) < _NEAR_ENOUGH
                return True if near else rehearsal.fail("blocked")
        return None if rehearsal.tick < self._last_tick else rehearsal.fail("too long")


class MoveAttempt(Attempt):
    """Make a move. It works if it lands on the place, or on any, and could stop there."""

    def __init__(
        self, rehearsal: Rehearsal, move: Move, onto: Support | None, from_start: bool = False
    ) -> None:
        """With `from_start` it first walks to where the run-up begins, and stops."""
        super().__init__(rehearsal)
        self.move, self._onto = move, onto
        walks = onto is not None and move.takeoff is not None and (from_start or not move.speed)
        self._walk = WalkAttempt(rehearsal, move.start) if walks else None
        self._pilot: GhostPilot | None = None
        self._floor = -math.inf  # a ghost that falls below this has missed
        if not (move.routine or move.walls):
            self._floor = _lowest(move, onto) - _GIVE_UP_BELOW
        self._ticks_left = LONGEST + len(move.routine)

    def advance(self) -> bool | None:
        rehearsal = self.rehearsal
        if self._walk is not None:
            arrived = self._walk.advance()
            if not arrived:
                return arrived
            self._walk = None
            for _ in range(min(rehearsal.ghost.dash_cooldown, LONGEST) if self.move.dashes else 0):
                rehearsal.press(NONE)
        if self._pilot is None:
            self._pilot = GhostPilot(rehearsal.controller, rehearsal.ghost, self.move)
        return self._fly(self._pilot)

    def _fly(self, pilot: GhostPilot) -> bool | None:
        rehearsal, move, floor = self.rehearsal, self.move, self._floor
        ghost = rehearsal.ghost
        for _ in range(STRETCH):
            buttons = pilot.buttons()
            if buttons is None:
                if self._onto is not None and not rehearsal.is_on(self._onto):
                    return rehearsal.fail("missed")
                return rehearsal.could_stop(self._onto)
            if not rehearsal.press(buttons):
                return False
            if rehearsal.happened & BOUNCED:
                pilot.bounces += 1
                if pilot.bounces > len(move.stones) + 1 and not move.routine:
                    return rehearsal.fail("missed")
            if ghost.y < floor and ghost.vy < 0 and not pilot.can_rise_again:
                return rehearsal.fail("missed")
        self._ticks_left -= STRETCH
        return None if self._ticks_left >= 0 else rehearsal.fail("too long")


def _lowest(move: Move, onto: Support | None) -> float:
    """The lowest that the feet need go."""
    if onto is None:
        return -math.inf
    bottom = onto.swept[1] if isinstance(onto, Mover) else onto.bottom
    return min([bottom, *[stone.y for stone in move.stones]])
