"""What every manoeuvre does: it offers links from a place, and moves that might make them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Final

from platformer.character.body import BodyView
from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.links import Kind, Link, looks_open
from platformer.navigation.places.survey import Survey
from platformer.navigation.rehearsing.move import Move
from platformer.navigation.rehearsing.rehearsal import Foothold
from platformer.units import Point

_FALL_DOUBT: Final = 0.6  # seconds for each tile
_STUNT_TOLL: Final = 0.1  # seconds; so that it jumps plainly where that will do


class Manoeuvre(ABC):
    """It guesses by arithmetic, and approves nothing."""

    def __init__(self, ballistics: Ballistics, survey: Survey) -> None:
        self.ballistics, self.survey = ballistics, survey
        self.controller = ballistics.controller
        self.obstacles = survey.fixed.obstacles

    def spend(self, work: int) -> None:
        self.survey.planning.spend(work * self.ballistics.effort)

    @property
    @abstractmethod
    def kinds(self) -> tuple[Kind, ...]:
        """Those of the links that it offers."""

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

    def short_cuts(self, link: Link, body: BodyView, next_stop: Point) -> Iterator[Move]:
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
