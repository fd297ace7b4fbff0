"""What a rehearsal leaves: buttons to be played, which a crowd can use again."""

import math
from collections.abc import Hashable
from typing import Final, NamedTuple

from platformer.character.body import BodyView
from platformer.character.buttons import JUMP, Buttons
from platformer.navigation.planning import make_room
from platformer.navigation.rehearsing.rehearsal import Rehearsal, thinned
from platformer.sensors.notes import MoveMark
from platformer.state import Cache
from platformer.units import Point

_ADRIFT: Final = 0.5  # tiles from a script's path, beyond which the rest of it cannot work
_KEPT: Final = 512  # outcomes


class Script(NamedTuple):
    """Rehearsed buttons, to be played."""

    first_tick: int
    buttons: tuple[Buttons, ...]
    points: tuple[Point, ...]  # where the body should be before each; none if it is played blind
    marks: tuple[MoveMark, ...] = ()

    @staticmethod
    def of(rehearsal: Rehearsal) -> "Script":
        return Script(
            rehearsal.first_tick, tuple(rehearsal.buttons), tuple(rehearsal.points), rehearsal.marks
        )

    def outline(self, from_tick: int) -> tuple[Point, ...]:
        return thinned(self.points[from_tick - self.first_tick :])

    def at(self, tick: int, body: BodyView) -> Buttons | None:
        """The buttons for a tick. None once they are used up, or the body is off their path."""
        n = tick - self.first_tick
        if n >= len(self.buttons):
            return None
        if self.points:
            x, y = self.points[n]
            if x != body.x or y != body.y:
                return None
        return self.buttons[n]

    def is_near(self, tick: int, body: BodyView) -> bool:
        """Whether the body is near enough to its path that the rest may still work."""
        n = tick - self.first_tick
        return n < len(self.points) - 1 and math.dist(self.points[n], (body.x, body.y)) < _ADRIFT

    def fumbled(self, tick: int, late: int) -> "Script | None":
        """The same with its next jump so many ticks late, or early. None if it has no jump."""
        buttons = self.buttons[tick - self.first_tick :]
        jump = next((n for n, held in enumerate(buttons) if held & JUMP), None)
        if jump is None:
            return None
        run_up = buttons[: max(0, jump + min(late, 0))] + (buttons[jump] & ~JUMP,) * late
        return Script(tick, run_up + buttons[jump:], ())


class Outcome(NamedTuple):
    script: Script | None  # None if the move failed
    work: int  # it is billed again at each use, so that remembering changes no timing


class RehearsalCache(Cache):
    """Rehearsals that need not be made again, by the state of the body and the move.

    In a crowd, many take the same jump in the same way. An outcome holds for one version of terrain
    in which nothing moves.
    """

    def __init__(self) -> None:
        self._version = 0
        self._known: dict[Hashable, Outcome] = {}

    def recall(self, key: Hashable, version: int) -> Outcome | None:
        if version != self._version:
            self._version, self._known = version, {}
        outcome = self._known.pop(key, None)
        if outcome is not None:
            self._known[key] = outcome  # so that the least lately used is first
        return outcome

    def keep(self, key: Hashable, outcome: Outcome) -> None:
        make_room(self._known, _KEPT)
        self._known[key] = outcome
