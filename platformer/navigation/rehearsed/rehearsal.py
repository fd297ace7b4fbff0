"""Trying a move on a copy of a body, with the real controller."""

import math
from collections.abc import Iterator
from typing import Final, NamedTuple

from platformer.character.body import Body, BodyView
from platformer.character.buttons import DOWN, JUMP, NONE, Buttons, towards
from platformer.character.controller import CRUSHED, FELL, HARMED, LANDED, Controller
from platformer.navigation.rehearsed.platforms import perch
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.steering import approach, glide
from platformer.physics.pieces import Mover
from platformer.sensors.notes import Arc
from platformer.sensors.probe import Probe
from platformer.units import TICK, Point

Place = Surface | Mover

DROP_THROUGH: Final = -1  # as a move's hold
_LONGEST: Final = 900  # ticks that any one move may take
_NEAR_ENOUGH: Final = 0.3  # tiles short of a point at which a wall may stop it
_GIVE_UP_BELOW: Final = 0.75  # tiles under its landing


class Move(NamedTuple):
    """A run-up, a take-off, a time to hold Jump, and a point to steer for."""

    start: float  # x where the run-up begins
    takeoff: float | None  # x; None is the end of the moving platform that it is on
    way: int  # of the run-up
    speed: float  # it runs up no faster; with 0 it takes off from a standstill at `start`
    hold: int  # ticks; 0 walks off the edge
    aim: float  # x
    air_time: float  # seconds that the flight should last
    via: Point | None = None  # until the feet pass this height, it steers for this x instead
    late: int = 0  # ticks that it runs on past the edge before it jumps, within coyote time
    routine: tuple[Buttons, ...] = ()  # if given, these very buttons come before any steering


def _cause_of_harm(happened: int) -> str:
    if happened & CRUSHED:
        return "crushed"
    return "pit" if happened & FELL else "spikes"


class Rehearsal:
    """A copy of a body, and the buttons and path that brought it to where it is."""

    def __init__(
        self, controller: Controller, body: BodyView, tick: int, max_drop: float = 0.0
    ) -> None:
        """`tick` is the first that it will step. A `max_drop` of 0 is no limit."""
        self.controller = controller
        self.ghost: Body = body.copy()
        self.first_tick = tick
        self.buttons: list[Buttons] = []
        self.points: list[Point] = [(body.x, body.y)]  # where it is before each of the buttons
        self.cause = ""  # of failure
        self.deepest_drop = 0.0  # tiles, from a take-off to its landing
        self._max_drop, self._left_at = max_drop or math.inf, body.y
        self._work = 2

    @property
    def tick(self) -> int:
        return self.first_tick + len(self.buttons)

    def branch(self) -> "Rehearsal":
        """A rehearsal that begins where this one has got to."""
        return Rehearsal(self.controller, self.ghost, self.tick, self._max_drop)

    def extend(self, branch: "Rehearsal") -> None:
        self.buttons += branch.buttons
        self.points += branch.points[1:]
        self.ghost, self._left_at = branch.ghost, branch._left_at

    def press(self, buttons: Buttons) -> bool:
        """One tick. Returns whether the ghost is unharmed."""
        ghost = self.ghost
        happened = self.controller.step(ghost, buttons, self.first_tick + len(self.buttons))
        self.buttons.append(buttons)
        self.points.append((ghost.x, ghost.y))
        on_platform = ghost.ground is not None and ghost.ground.obstacle.mover is not None
        self._work += 4 if on_platform else 1
        if ghost.ground is not None:
            if happened & LANDED:
                self.deepest_drop = max(self.deepest_drop, self._left_at - ghost.y)
                if self.deepest_drop > self._max_drop + 1e-6:
                    self.cause = "too deep"
            self._left_at = ghost.y
        if happened & HARMED:
            self.cause = _cause_of_harm(happened)
        return not self.cause

    def fail(self, cause: str) -> bool:
        self.cause = self.cause or cause
        return False

    def is_on(self, place: Place) -> bool:
        ghost = self.ghost
        if ghost.ground is None:
            return False
        if isinstance(place, Mover):
            return ghost.ground.obstacle.mover is place
        return ghost.ground.obstacle.mover is None and place.holds(ghost.x, ghost.y)

    def walk_to(self, x: float) -> bool:
        """Walk to a point, and stop there."""
        ghost = self.ghost
        for _ in range(_LONGEST):
            buttons = approach(self.controller, x - ghost.x, ghost.vx, True)
            if not buttons and not ghost.vx:
                return True
            before = ghost.x, ghost.vx
            if not self.press(buttons) or ghost.ground is None:
                return self.fail("slides off")
            if (ghost.x, ghost.vx) == before:  # at a wall
                return True if abs(x - ghost.x) < _NEAR_ENOUGH else self.fail("blocked")
        return self.fail("too long")

    def perform(self, move: Move, onto: Place | None, from_start: bool = False) -> bool:
        """Make a move. It works if it lands on the place, or on any, and could stop there."""
        walks = self.ghost.ground and move.takeoff is not None and (from_start or not move.speed)
        if walks and not self.walk_to(move.start):
            return False
        floor = onto.bottom - _GIVE_UP_BELOW if isinstance(onto, Surface) else None
        if isinstance(onto, Mover):
            floor = onto.swept[1] - _GIVE_UP_BELOW
        ghost = self.ghost
        for ticks, buttons in enumerate(self._pilot(move)):
            if not self.press(buttons):
                return False
            if floor is not None and ghost.y < floor and ghost.vy < 0:
                return self.fail("missed")
            if ticks > _LONGEST:
                return self.fail("too long")
        if onto is not None and not self.is_on(onto):
            return self.fail("missed")
        return self._could_stop(onto)

    def _could_stop(self, onto: Place | None) -> bool:
        brake = self.branch()
        while brake.ghost.vx and len(brake.buttons) < _LONGEST:
            if not brake.press(NONE) or brake.ghost.ground is None:
                break
        self._work += brake._work
        if brake.ghost.ground is None or brake.cause:
            self.points += brake.points
            return self.fail(brake.cause or "slides off")
        if isinstance(onto, Surface) and not brake.is_on(onto):
            return self.fail("slides off")
        return True

    def _pilot(self, move: Move) -> Iterator[Buttons]:
        """The buttons of a move, chosen tick by tick from where the ghost has got to."""
        ghost, controller = self.ghost, self.controller
        if move.routine:
            yield from move.routine
        elif ghost.ground is not None:
            yield from self._run_up(move)
            if ghost.ground is not None and not move.hold:
                return  # it walked straight on to, or off, a platform
        rising = move.via is not None and move.via[1] > ghost.y
        via, flown = move.via, 0
        while ghost.ground is None or (flown == 0 and move.hold):
            if via is not None and (ghost.y >= via[1]) == rising:
                via = None
            left = move.air_time - flown * TICK
            if via is None:
                drift = ghost.carry_x * max(left, 0)
                buttons = glide(controller, move.aim - ghost.x - drift, ghost.vx, left)
            else:
                buttons = approach(controller, via[0] - ghost.x, ghost.vx, False)
            if flown < move.hold:
                buttons |= JUMP
            yield DOWN if move.hold == DROP_THROUGH and not flown else buttons
            flown += 1

    def _run_up(self, move: Move) -> Iterator[Buttons]:
        ghost, way = self.ghost, move.way
        assert ghost.ground is not None
        platform, stalled = ghost.ground.obstacle.mover, 0
        while ghost.ground is not None and move.speed and stalled < 2:
            speed = ghost.vx * way
            if move.hold and not move.late:
                takeoff = move.takeoff
                if takeoff is None:
                    top = perch(ghost.ground.obstacle)
                    takeoff = ghost.x if top is None else top.high if way > 0 else top.low
                stride = min(speed + self.controller.grip, self.controller.run_speed) * TICK
                if (takeoff - ghost.x) * way <= max(stride, 0) and speed >= 0:
                    break
            elif ghost.ground.obstacle.mover is not platform:
                return
            before = ghost.x
            yield towards(way) if speed < move.speed + 1e-9 else NONE
            stalled = stalled + 1 if ghost.x == before else 0
        yield from [towards(way)] * (move.late - 1)
        if ghost.jump_held and move.hold > 0:
            yield NONE  # only a new press jumps

    def bill(self) -> int:
        """The work done since the last bill. Choosing buttons adds about half to a step."""
        work, self._work = self._work * 3 // 2 + 1, 0
        return work

    def note(self, probe: Probe) -> None:
        """Show it to whoever is watching."""
        if probe.notes is not None:
            probe.notes.arcs.append(Arc(self.cause, self.outline(self.first_tick)))

    def outline(self, from_tick: int) -> tuple[Point, ...]:
        """The path, with fewer points."""
        points = self.points[from_tick - self.first_tick :]
        return (*points[: -1 : max(3, len(points) // 60)], points[-1])
