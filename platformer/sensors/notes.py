"""What an enemy felt and imagined, kept only while someone is watching."""

from dataclasses import dataclass, field
from typing import NamedTuple

from platformer.reasons import Reason
from platformer.units import Point


class Ray(NamedTuple):
    sensor: str  # vision, gap, wall, ledge, feeler, floor (a planner's survey) or aim
    x0: float
    y0: float
    x1: float  # where it ended: at the hit, if there was one
    y1: float
    hit: bool


class MoveMark(NamedTuple):
    """Where the feet are when a move is made."""

    move: str  # jump, air_jump, wall_jump, dash, climb or spring
    x: float
    y: float


class Arc(NamedTuple):
    """The path of the feet in one rehearsal."""

    cause: str  # empty if it works; else such as pit, spikes, crushed, missed or slides off
    points: tuple[Point, ...]
    moves: tuple[MoveMark, ...] = ()


@dataclass(slots=True)
class Notes:
    """One enemy's notes for one tick. Nothing in the simulation reads them back."""

    rays: list[Ray] = field(default_factory=list)
    readings: list[Reason] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)  # rehearsed this tick
