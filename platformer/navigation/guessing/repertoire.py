"""All the manoeuvres together, and the ways on that they offer from one place."""

from collections import deque
from typing import Final

from platformer.navigation.guessing.ballistics import Ballistics
from platformer.navigation.guessing.ladders import Ladders
from platformer.navigation.guessing.leaps import Leaps
from platformer.navigation.guessing.links import Exits, Link
from platformer.navigation.guessing.manoeuvre import Manoeuvre
from platformer.navigation.guessing.rides import Ride, Rides
from platformer.navigation.guessing.stones import Stones
from platformer.navigation.guessing.walls import HIGHEST_WALL, Walls
from platformer.navigation.places.nodes import ZONE, Foothold, Support, zone_of
from platformer.navigation.places.surface import Surface
from platformer.navigation.places.survey import Column, Survey
from platformer.physics.geometry import union
from platformer.physics.movers import Mover
from platformer.sensors.probe import Probe

_MOST_STONES: Final = 48  # looked at from one zone
_MOST_OVER_STONES: Final = 24  # links kept, of those that it finds


class Repertoire:
    """The manoeuvres of one kind of body, with or without its air jumps, dash and wall jumps."""

    def __init__(self, ballistics: Ballistics, survey: Survey, walls: bool) -> None:
        self.ballistics, self.survey = ballistics, survey
        self.climb = HIGHEST_WALL if walls else 0.0  # tiles that it may go up besides its jumps
        self.rides = Rides(ballistics, survey)
        self.stones = Stones(ballistics, survey)
        self.manoeuvres: list[Manoeuvre] = [
            Leaps(ballistics, survey),
            Ladders(ballistics, survey),
            self.stones,
        ]
        if walls:
            self.manoeuvres.append(Walls(ballistics, survey))


class ExitListing:
    """The ways on from one zone of a place, while they are being worked out."""

    def __init__(self, repertoire: Repertoire, place: Support, zone: int) -> None:
        self.version = repertoire.ballistics.controller.terrain.version  # when it began
        self._repertoire, self._place, self._zone = repertoire, place, zone
        self._links: list[Link] = []
        left, _, right, top = place.swept if isinstance(place, Mover) else place.box
        if isinstance(place, Surface):
            left, right = max(left, zone * ZONE), min(right, (zone + 1) * ZONE)
            for x in left - 1e-6, right + 1e-6:
                if place.low < x < place.high and zone_of(place, x) != zone:
                    self._links.append(Link.along(place, place.point(x), place.point(x)))
        self._left, self._right = left, right
        self._box = repertoire.ballistics.range_from(left, right, top + repertoire.climb)
        self._near: tuple[Foothold, ...] | None = None  # once the box has been surveyed
        self._over_stones: list[Link] = []
        self._stones: dict[Support, None] = {}  # those that some chain has got to

        # What is still to be looked at, in this order.
        self._columns: deque[Column] = deque(repertoire.survey.unscanned(self._box))
        self._others: deque[Foothold] = deque()
        self._chains: deque[Link] = deque()  # each leads to a stone, by way of others
        self._rides: deque[Ride] = deque()

    def advance(self, probe: Probe) -> Exits | None:
        """Do a little more. Returns the exits once they are all known."""
        if self._columns:
            self._repertoire.survey.scan(self._columns.popleft(), probe)
        elif self._near is None:
            self._look_round()
        elif self._others:
            self._link_to(self._others.popleft())
        elif self._chains:
            self._lengthen_chain()
        elif self._rides:
            link = self._repertoire.rides.link(self._rides.popleft())
            self._links += [] if link is None else [link]
        else:
            return self._exits(self._near)
        return None

    def _look_round(self) -> None:
        place, survey = self._place, self._repertoire.survey
        found: list[Foothold] = [*survey.surfaces_in(self._box), *survey.ladders_in(self._box)]
        self._near = near = tuple([it for it in found if it is not place])
        survey.planning.spend(4 + len(found) // 2)
        self._others += () if isinstance(place, Mover) else near
        self._rides += self._repertoire.rides.possible(place, self._left, self._right, near)

    def _link_to(self, other: Foothold) -> None:
        assert not isinstance(self._place, Mover)
        for manoeuvre in self._repertoire.manoeuvres:
            links = manoeuvre.links(self._place, self._zone, other)
            if manoeuvre is self._repertoire.stones:
                self._sort_chains(links)
            else:
                self._links += links

    def _lengthen_chain(self) -> None:
        stones, stone = self._repertoire.stones, self._chains[0].onto
        assert isinstance(stone, Surface)
        self._columns += self._repertoire.survey.unscanned(stones.range_from(stone))
        if not self._columns:
            self._sort_chains(stones.longer(self._chains.popleft()))

    def _sort_chains(self, links: list[Link]) -> None:
        """Keep each chain that has come to firm ground, and queue the first to each stone."""
        for link in links:
            assert isinstance(link.onto, Surface)
            if link.onto.firm:
                self._over_stones.append(link)
            elif link.onto not in self._stones and len(self._stones) < _MOST_STONES:
                self._stones[link.onto] = None
                self._chains.append(link)

    def _exits(self, near: tuple[Foothold, ...]) -> Exits:
        self._over_stones.sort(key=lambda link: link.seconds + link.penalty)
        over_stones, box = self._over_stones[:_MOST_OVER_STONES], self._box
        for stone in dict.fromkeys([stone for link in over_stones for stone in link.stones]):
            box = union(box, self._repertoire.stones.range_from(stone))
        exits = Exits(near, box)
        exits.add(self._links + over_stones)
        return exits
