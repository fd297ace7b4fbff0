"""A way from one place to another. It is a guess until a rehearsal proves it."""

from typing import Literal

from platformer.navigation.places.nodes import Support, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.move import Move
from platformer.units import Point

LinkKind = Literal[
    "walk",  # along one place
    "leap",  # off or onto an end of a surface
    "around",  # out from under a ledge, and back onto it
    "through",  # a one-way floor
    "scale",  # a wall, by wall jumps
    "climb",  # between a ladder and a place that it touches
    "swing",  # between a ladder and a place that it does not
    "stones",  # by way of springs or crumbling floors
    "ride",  # on or off a moving platform
    "found",  # by a search of the buttons
]


class Link:
    __slots__ = (
        "attempt", "banned_until", "begin", "candidates", "doubted", "drop", "end", "failures",
        "gone", "kind", "listed", "move", "node", "onto", "penalty", "seconds", "source", "stones",
        "timed", "way",
    )  # fmt: skip

    def __init__(
        self, kind: LinkKind, source: Support, begin: Point, onto: Support, end: Point, way: int = 0
    ) -> None:
        self.kind: LinkKind = kind
        self.way = way
        self.source, self.begin = source, begin
        self.onto, self.end = onto, end
        self.node = node_at(onto, end[0])
        self.stones: tuple[Surface, ...] = ()
        self.drop = begin[1] - end[1]  # tiles; the deepest fall on the way
        self.seconds = 0.0  # that it takes
        self.move: Move | None = None  # that proved it
        self.listed = 0  # how many of its candidate moves have been worked out
        self.candidates: tuple[Move, ...] = ()  # those of them that are still untried
        self.attempt: MoveAttempt | None = None  # the rehearsal of one, while that lasts
        self.failures = 0
        self.penalty = 0.0  # seconds, by which searches put it off until it is proved
        self.doubted: bool | None = None  # terrain seems to be in the way; None if not looked at
        self.timed = kind == "ride"  # a moving platform comes near, so the moment matters
        self.banned_until = 0.0  # a tick
        self.gone = False  # the terrain round it has changed
