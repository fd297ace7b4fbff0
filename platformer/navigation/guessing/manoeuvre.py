"""What every manoeuvre does: it offers links from a place, and moves that might make them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, Final

from platformer.character.body import BodyView
from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.links import Link, LinkKind
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import Foothold
from platformer.navigation.places.surface import Surface
from platformer.navigation.places.survey import Survey
from platformer.navigation.rehearsing.move import Move
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import sweep
from platformer.units import Point

_FALL_DOUBT: Final = 0.6  # seconds for each tile
_STUNT_TOLL: Final = 0.1  # seconds; so that it jumps plainly where that will do


class Manoeuvre(ABC):
    """One way of getting about. It only guesses, by arithmetic: a rehearsal has the last word."""

    kinds: ClassVar[tuple[LinkKind, ...]]  # of the links that it offers

    def __init__(self, ballistics: Ballistics, survey: Survey) -> None:
        self.ballistics, self.survey = ballistics, survey
        self.controller = ballistics.controller
        self.obstacles = survey.fixed.obstacles

    def spend(self, work: int) -> None:
        """Charge the budget for a guess."""
        self.survey.planning.spend(work * self.ballistics.effort)

    @abstractmethod
    def links(self, source: Foothold, zone: int, other: Foothold) -> list[Link]:
        """The links that begin in one zone of a place and lead to another place."""

    @abstractmethod
    def moves(self, link: Link) -> Iterator[Move | None]:
        """The candidates for one of its links, likeliest first. Each None is passed over."""

    def looks_open(self, link: Link) -> bool:
        """Whether a link is worth rehearsing before those that seem to have rock in the way."""
        return link.kind == "climb" or looks_open(
            link, self.ballistics.highest.peak, self.obstacles
        )

    def short_cuts(
        self, link: Link, proved: Move, body: BodyView, next_stop: Point
    ) -> Iterator[Move]:
        """Moves that may suit a body under way better than the one that proved the link."""
        return iter(())

    def price(self, link: Link) -> Link:
        """Guess how long a flight takes, and how far to doubt it."""
        ballistics, (x0, y0), (x1, y1) = self.ballistics, link.begin, link.end
        flight = ballistics.air_time(ballistics.highest, y1 - y0)
        if flight is not None and abs(x1 - x0) <= ballistics.reach(y1 - y0) + ballistics.grace:
            link.seconds = flight * (0.9 if y1 > y0 else 0.75)
        else:
            flights = ballistics.flights_for(abs(x1 - x0), y1 - y0)
            link.seconds = _STUNT_TOLL + min([seconds for _, seconds in flights], default=1.0)
        # Long falls, and swings back under the edge, mostly meet something on the way.
        fall = max(0.0, y0 - y1 - ballistics.highest.peak)
        link.penalty = _FALL_DOUBT * (fall + 2 * max(0.0, (x0 - x1) * link.way - 1))
        return link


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


def sign(offset: float) -> int:
    """As a `way`: 1 is right, -1 is left, and 0 is straight up or down."""
    return (offset > 0) - (offset < 0)
