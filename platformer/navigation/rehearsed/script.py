"""Rehearsed buttons, being played."""

import math
from dataclasses import dataclass
from typing import Final

from platformer.character.body import BodyView
from platformer.character.buttons import JUMP, Buttons
from platformer.navigation.rehearsed.rehearsal import Rehearsal
from platformer.units import Point

_ADRIFT: Final = 0.5  # tiles


@dataclass(frozen=True, slots=True)
class Script:
    first_tick: int
    buttons: list[Buttons]
    points: list[Point]  # where the body should be before each; empty if it is played blind

    @staticmethod
    def of(rehearsal: Rehearsal) -> "Script":
        return Script(rehearsal.first_tick, rehearsal.buttons, rehearsal.points)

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
        """With its next jump so many ticks late, or early. None if it has no jump."""
        buttons = self.buttons[tick - self.first_tick :]
        jump = next((n for n, held in enumerate(buttons) if held & JUMP), None)
        if jump is None:
            return None
        run_up = buttons[: max(0, jump + min(late, 0))] + [buttons[jump] & ~JUMP] * late
        return Script(tick, run_up + buttons[jump:], [])
