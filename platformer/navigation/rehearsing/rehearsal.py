"""Trying a move on a copy of a body, with the real controller."""

import math
from collections.abc import Sequence
from typing import Final

from platformer.character.body import (
    AIR_JUMPED,
    BOUNCED,
    CRUSHED,
    DASHED,
    FELL,
    HARMED,
    JUMPED,
    LADDER,
    WALL_JUMPED,
    Body,
    BodyView,
)
from platformer.character.buttons import NONE, Buttons
from platformer.character.controller import Controller
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold, Support
from platformer.navigation.places.surface import Surface, is_firm
from platformer.physics.movers import Mover
from platformer.sensors.notes import Arc, MoveMark
from platformer.sensors.probe import Probe
from platformer.units import Point

LONGEST: Final = 900  # ticks that any one move may take
_PLATFORM_WORK: Final = 4  # added to a step for each moving platform that is near
_PLATFORM_NEAR: Final = 0.6  # tiles
_MARKS: Final = {
    JUMPED: "jump",
    AIR_JUMPED: "air_jump",
    WALL_JUMPED: "wall_jump",
    DASHED: "dash",
    BOUNCED: "spring",
}


def is_settled(body: BodyView) -> bool:
    """Whether a body stands on something or holds a ladder."""
    return body.ground is not None or body.mode == LADDER


def _cause_of_harm(happened: int) -> str:
    if happened & CRUSHED:
        return "crushed"
    return "pit" if happened & FELL else "spikes"


class Rehearsal:
    """A copy of a body, and the buttons and path that brought it to where it is."""

    __slots__ = (
        "_goes_at",
        "_left_at",
        "_max_drop",
        "_work",
        "buttons",
        "cause",
        "controller",
        "deepest_drop",
        "first_tick",
        "ghost",
        "happened",
        "marks",
        "points",
    )

    def __init__(
        self, controller: Controller, body: BodyView, tick: int, max_drop: float = 0.0
    ) -> None:
        """`tick` is the first that it will step. A `max_drop` of 0 is no limit."""
        self.controller = controller
        self.ghost: Body = body.copy()
        self.first_tick = tick
        self.buttons: list[Buttons] = []
        self.points: list[Point] = [(body.x, body.y)]  # where it is before each of the buttons
        self.marks: tuple[MoveMark, ...] = ()
        self.happened = 0  # the controller's outcomes in the last tick
        self.cause = ""  # why it failed, if it has
        self.deepest_drop = 0.0  # tiles, from a take-off to its landing
        self._max_drop, self._left_at = max_drop or math.inf, body.y
        # The tick after which each trodden block is gone. Shared, so it is replaced, not changed.
        self._goes_at = controller.terrain.crumbling_at
        self._work = 2

    @staticmethod
    def at_rest(
        controller: Controller, place: Foothold, along: float, max_drop: float = 0.0
    ) -> "Rehearsal":
        """A rehearsal from a standstill, at an x of a surface or a height of a ladder.

        It assumes that no block has been trodden on, so what it shows holds at any tick.
        """
        body = Body(*place.point(along))
        if isinstance(place, Ladder):
            body.special = LADDER
        controller.place(body, 0)
        rehearsal = Rehearsal(controller, body, 0, max_drop)
        rehearsal._goes_at = {}
        if not is_settled(body):
            rehearsal.fail("slides off")
        return rehearsal

    @property
    def tick(self) -> int:
        return self.first_tick + len(self.buttons)

    def branch(self) -> "Rehearsal":
        """A rehearsal that begins where this one has got to."""
        branch = Rehearsal(self.controller, self.ghost, self.tick, self._max_drop)
        branch._left_at, branch._goes_at = self._left_at, self._goes_at
        branch.deepest_drop = self.deepest_drop
        return branch

    def extend(self, branch: "Rehearsal") -> None:
        """Take on all that a branch has done."""
        self.buttons += branch.buttons
        self.points += branch.points[1:]
        self.marks += branch.marks
        self.ghost, self._left_at, self._goes_at = branch.ghost, branch._left_at, branch._goes_at
        self.deepest_drop = branch.deepest_drop

    def press(self, buttons: Buttons) -> bool:
        """Step the ghost by one tick. Returns whether it is unharmed."""
        ghost, controller = self.ghost, self.controller
        tick, mode = self.first_tick + len(self.buttons), ghost.special
        happened = self.happened = controller.step(ghost, buttons, tick)
        if happened or ghost.special != mode:
            self._note_outcome(happened, ghost.special == LADDER and mode != LADDER)
        self.buttons.append(buttons)
        self.points.append((ghost.x, ghost.y))
        self._work += 1
        ground = ghost.ground
        if controller.terrain.movers:
            self._charge_for_platforms(tick)
        if ground is not None or ghost.special == LADDER or happened & BOUNCED:
            if ghost.y < self._left_at - 1:  # more than any step down
                self._note_drop()
            self._left_at = ghost.y
            if ground is not None and controller.terrain.has_crumbling:
                self._tread(tick)
        return not self.cause

    def _charge_for_platforms(self, tick: int) -> None:
        obstacles, x, y = self.controller.obstacles, self.ghost.x, self.ghost.y
        movers = obstacles.around(x, y).movers
        if movers:
            self._work += _PLATFORM_WORK * len(
                obstacles.passing(movers, x, y, _PLATFORM_NEAR, tick)
            )

    def _note_outcome(self, happened: int, took_hold: bool) -> None:
        for bit, move in _MARKS.items():
            if happened & bit:
                x, y = (self.ghost.x, self.ghost.y) if bit == BOUNCED else self.points[-1]
                self.marks += (MoveMark(move, x, y),)
        if took_hold:
            self.marks += (MoveMark("climb", *self.points[-1]),)
        if happened & HARMED:
            self.cause = _cause_of_harm(happened)

    def _note_drop(self) -> None:
        self.deepest_drop = max(self.deepest_drop, self._left_at - self.ghost.y)
        if self.deepest_drop > self._max_drop + 1e-6:
            self.fail("too deep")

    def _tread(self, tick: int) -> None:
        """Note the blocks that the ghost would crumble, since the terrain does not feel it."""
        supported = False
        for floor in self.controller.underfoot(self.ghost.x, self.ghost.y):
            piece = floor.piece
            if piece.crumbles_after is not None and piece.id not in self._goes_at:
                self._goes_at = {**self._goes_at, piece.id: tick + piece.crumbles_after}
            supported |= piece.crumbles_after is None or tick < self._goes_at[piece.id]
        if not supported and not is_firm(self.controller, self.ghost):
            self.fail("crumbles")

    def fail(self, cause: str) -> bool:
        """Note the first cause of failure. Returns False, for the caller to pass on."""
        self.cause = self.cause or cause
        return False

    def is_on(self, place: Support) -> bool:
        ghost = self.ghost
        if isinstance(place, Ladder):
            return ghost.special == LADDER and place.holds(ghost.x, ghost.y)
        if ghost.ground is None:
            return False
        if isinstance(place, Mover):
            return ghost.ground.obstacle.mover is place
        return ghost.ground.obstacle.mover is None and place.holds(ghost.x, ghost.y)

    def would_stop_on(self, place: Support) -> bool:
        """Whether it is on a place and could stop there. If not, the rehearsal has not failed."""
        if not self.is_on(place):
            return False
        trial = self.branch()
        stops = trial.could_stop(place)
        self._work += trial._work
        return stops

    def could_stop(self, onto: Support | None) -> bool:
        """Whether letting go now would leave it at rest, on the place or on any that lasts."""
        if isinstance(onto, Surface) and self._has_room_to_stop(onto):
            # Billed as the braking would be, so that how it is answered changes no timing.
            self._work += 2 + math.ceil(abs(self.ghost.vx) / self.controller.grip - 1e-9)
            return True
        brake = self.branch()
        while brake.ghost.vx and len(brake.buttons) < LONGEST:
            if not brake.press(NONE) or not is_settled(brake.ghost):
                break
        self._work += brake._work
        if not is_settled(brake.ghost) or brake.cause:
            self.points += brake.points
            return self.fail(brake.cause or "slides off")
        if isinstance(onto, Surface) and not brake.is_on(onto):
            return self.fail("slides off")
        if not is_firm(self.controller, brake.ghost):
            return self.fail("crumbles")
        return True

    def _has_room_to_stop(self, surface: Surface) -> bool:
        """Whether it is so far inside a plain surface that there is no need to try."""
        ghost, controller = self.ghost, self.controller
        terrain = controller.terrain
        if terrain.movers or terrain.has_crumbling or ghost.special or ghost.buffer:
            return False
        slide = controller.stopping_distance(abs(ghost.vx)) + 0.05
        in_time = abs(ghost.vx) < controller.grip * LONGEST
        return (
            in_time
            and surface.firm
            and surface.left < ghost.x + math.copysign(slide, ghost.vx) < surface.right
        )

    def bill(self) -> int:
        """The work done since the last bill.

        Choosing buttons adds about half a step to each, and having extra moves adds one more.
        """
        work, self._work = self._work * (5 if self.controller.has_moves else 3) // 2 + 1, 0
        return work

    def note(self, probe: Probe) -> None:
        """Show it to whoever is watching."""
        if probe.notes is not None:
            probe.notes.arcs.append(Arc(self.cause, thinned(self.points), self.marks))


def thinned(points: Sequence[Point]) -> tuple[Point, ...]:
    """A path with fewer points, for drawing."""
    return (*points[: -1 : max(3, len(points) // 60)], points[-1])
