"""A move as a few numbers, from which a pilot chooses the buttons."""

from typing import Final, NamedTuple

from platformer.character.buttons import DASH, NONE, Buttons
from platformer.units import Box, Point

DROP_THROUGH: Final = -1  # as a move's hold

# How a move uses walls.
ONE_WALL: Final = 1  # it steers back to the wall after each jump
TWO_WALLS: Final = 2  # it crosses a chimney


class Stunt(NamedTuple):
    """An air jump or a dash."""

    button: Buttons
    fall: float  # tiles below its last peak at which it is made


class Stone(NamedTuple):
    """A floor on the way where the body cannot stay: a spring, or one that crumbles."""

    x: float  # where it lands
    y: float
    leave: float | None = None  # the x to which it then runs; None on a spring
    way: int = 0  # of that run
    hold: int = 0  # ticks of Jump from there


class Move(NamedTuple):
    """A run-up, a take-off, a time to hold Jump, and a point to steer for."""

    start: float  # x where the run-up begins; on a ladder, the height from which it leaves
    takeoff: float | None  # x; None is the end of the moving platform that it is on
    way: int  # of the run-up
    speed: float  # it runs up no faster; with 0 it takes off from a standstill at `start`
    hold: int  # ticks; 0 walks off the edge
    aim: float  # x
    air_time: float  # seconds that the flight should last
    via: Point | None = None  # until the feet pass this height, it steers for this x instead
    late: int = 0  # ticks that it runs on past the edge before it jumps, within coyote time
    land: float | None = None  # the landing's height, for a flight whose time is not known ahead
    stones: tuple[Stone, ...] = ()
    stunts: tuple[Stunt, ...] = ()  # made in turn, after the last stone
    walls: int = 0  # it jumps off walls until it can reach `land`
    brisk: bool = False  # it cuts its last jump short, once that is high enough
    climb: Buttons = NONE  # held to climb off a ladder, or pressed to take hold from the ground
    grab: Box | None = None  # it takes hold of a ladder once the feet are in here
    routine: tuple[Buttons, ...] = ()  # if given, these very buttons come before any steering

    @property
    def dashes(self) -> bool:
        buttons = [*self.routine, *[stunt.button for stunt in self.stunts]]
        return any(held & DASH for held in buttons)


def steering_for(x: float, seconds: float = 0.0) -> Move:
    """A move with no take-off, for a body that is already under way."""
    return Move(start=x, takeoff=x, way=1, speed=0.0, hold=0, aim=x, air_time=seconds)
