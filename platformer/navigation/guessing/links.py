"""A way from one place to another. It is a guess until a rehearsal proves it."""

from itertools import pairwise
from typing import Final, Literal

from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.attempts import MoveAttempt
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import Support
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import sweep
from platformer.units import Point

ZONE: Final = 8.0  # tiles; links are found, and searched, one such stretch of a surface at a time

Kind = Literal[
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
# A place, a zone of it, and whether the ways on are those that take an air jump, wall jump or dash.
Node = tuple[Support, int, bool]


def zone_of(surface: Surface, x: float) -> int:
    """An end that lies on a border belongs to the zone that has the rest of the surface."""
    return int(max(min(x, surface.high - 1e-5), surface.low) // ZONE)


def node_at(place: Support, x: float) -> Node:
    return place, zone_of(place, x) if isinstance(place, Surface) else 0, False


class Link:
    __slots__ = (
        "attempt", "banned_until", "begin", "candidates", "doubted", "drop", "end", "failures",
        "gone", "kind", "listed", "move", "node", "onto", "penalty", "seconds", "source", "stones",
        "timed", "way",
    )  # fmt: skip

    def __init__(
        self, kind: Kind, source: Support, begin: Point, onto: Support, end: Point, way: int = 0
    ) -> None:
        self.kind: Kind = kind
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


def looks_open(link: Link, peak: float, obstacles: ObstacleCache) -> bool:
    """Whether the body could be slid from end to end along any of a few simple lines.

    Most links that fail have rock in the way, and this costs a tenth of finding that out.
    """
    (x0, y0), (x1, y1) = link.begin, link.end
    x0 -= link.way * (0.1 if link.kind in ("leap", "scale") and y1 >= y0 else 0)
    if link.kind == "around":
        x0 = x1 - link.way * 0.05
    elif y1 < y0 and link.kind != "through" and not isinstance(link.source, Ladder):
        # It clears the edge before it falls.
        x0 += 0.02 if isinstance(link.source, Surface) and x0 >= link.source.high else -0.02
    x1 += link.way * 0.02 if (x1 - x0) * link.way > 0 else 0
    level, apex = max(y0, y1) + 0.01, max(y0 + peak, y1 + 0.01)
    if link.kind == "through":
        y0, level = y0 - 0.01 * (y1 < y0), max(y0, y1) - 0.01
    bends: list[list[Point]] = [[(x0, level), (x1, level)], [((x0 + x1) / 2, (level + apex) / 2)]]
    bends.append([(x0, apex), (x1, apex)] if y1 >= y0 else [(x0, (y0 + y1) / 2)])
    if y1 < y0:
        bends += [[(x0, y1 + 0.02)], []]
    near = obstacles.within((min(x0, x1), min(y0, y1), max(x0, x1), max(level, apex))).obstacles
    for bend in bends:
        legs = pairwise([(x0, y0), *bend, (x1, y1 + 0.02)])
        if not any(sweep(near, *a, b[0] - a[0], b[1] - a[1]) for a, b in legs):
            return True
    return False
