"""What every navigator is given, and what it gives back."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Final, Literal

from platformer import reasons
from platformer.character.buttons import NONE, Buttons
from platformer.character.settings import BodySettings, MovementSettings
from platformer.navigation.locks import LockSense
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.reasons import Reason
from platformer.sensors.notes import MoveMark
from platformer.sensors.probe import Probe
from platformer.sensors.target import Spot, Target
from platformer.units import Point

_AT_GOAL: Final = 0.3  # tiles


@dataclass(slots=True)
class Goal:
    """Where the brain wants the feet to be."""

    x: float = 0.0
    y: float = 0.0
    near: float = 0.0  # stopping this far to the side is as good as arriving
    queue: float = 0.0  # it stands this much further back, behind other enemies
    stroll: bool = False  # walk, where there is no need to run
    target: Target | None = None  # the character who is there, if any
    home: Spot | None = None  # with no target, the exact spot, which may be on a platform

    def footing(self) -> Spot:
        """The ground to make for, which is not (x, y) while the target is in the air."""
        return self.target.landing() if self.target else self.home or Spot(self.x, self.y)


class Navigator(ABC):
    """Turns a goal into buttons. It can look at its body, and rehearse a copy, but not move it."""

    __slots__ = (
        "_lacks_a_speed", "body", "committed", "controller", "locks", "planning", "probe", "reason",
        "rng", "route", "settings", "status",
    )  # fmt: skip

    def __init__(
        self, probe: Probe, settings: NavigationSettings, rng: random.Random, planning: Planning
    ) -> None:
        self.probe = probe
        self.body = probe.body
        self.controller = probe.controller
        self.settings = settings
        self.rng = rng
        self.planning = planning
        self.locks: LockSense | None = None  # the world sets this if it has `navigation.uses`
        self._lacks_a_speed = not (self.controller.run_speed and self.controller.walk_speed)
        self.reason: Reason = (reasons.THINKING,)
        self.status: Literal["moving", "arrived", "stuck"] = "moving"
        self.committed = False  # in mid-move: it must go on steering, whatever the brain wants
        self.route: tuple[Point, ...] = ()

    @property
    def path(self) -> tuple[Point, ...]:
        """The path of the rehearsed move that it is playing."""
        return ()

    @property
    def moves(self) -> tuple[MoveMark, ...]:
        """The jumps and other moves along that path."""
        return ()

    @abstractmethod
    def steer(self, goal: Goal, tick: int) -> Buttons:
        """The buttons for this tick."""

    def reset(self) -> None:
        """Forget any plan: the body was knocked away, or the goal is no longer wanted."""
        self.status = "moving"
        self.committed = False
        self.route = ()

    def adopt(self, old: "Navigator") -> None:
        """Take over from the navigator that this body had, and finish any move that it was making.

        The settings, the terrain or the kind may have changed. `old` is retired.
        """
        old.retire()

    def hop(self, rise: float, tick: int) -> Buttons:
        """Begin a safe jump on the spot, to touch something overhead. No buttons if it cannot."""
        return NONE

    def ticks_at_risk(self, size: BodySettings, movement: MovementSettings) -> int:
        """The ticks left of its move, if a change to these settings would spoil that. Else 0."""
        return 0

    def retire(self) -> None:
        """Let go of all that it shares with others, such as cells and queued searches."""
        self.reset()

    def may_stray(self, direction: int) -> bool:
        """Whether the brain may walk the body that way itself, to patrol or back away."""
        return True

    def may_turn(self, direction: int) -> bool:
        """Whether the brain may tap a direction, which also moves the body a little."""
        return True

    def _without_speed(self, goal: Goal) -> Reason | None:
        """Why it cannot set off, if the speed that it would go at is 0."""
        if abs(goal.x - self.body.x) <= goal.near + goal.queue + _AT_GOAL:
            return None
        if goal.stroll:
            return None if self.controller.walk_speed else (reasons.NO_SPEED, "walk_speed")
        return None if self.controller.run_speed else (reasons.NO_SPEED, "run_speed")

    def wait(self, reason: Reason) -> Buttons:
        """Press nothing, and report that it is stuck for this reason."""
        self.status, self.reason = "stuck", reason
        return NONE
