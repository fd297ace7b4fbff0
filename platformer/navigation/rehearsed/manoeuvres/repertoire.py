"""All the manoeuvres together, and the ways on that they offer from one place."""

from typing import NamedTuple

from platformer.navigation.boxes import union
from platformer.navigation.planning import Thinking
from platformer.navigation.rehearsed.ballistics import Ballistics
from platformer.navigation.rehearsed.links import ZONE, Link, zone_of
from platformer.navigation.rehearsed.manoeuvres.ladders import Ladders
from platformer.navigation.rehearsed.manoeuvres.leaps import Leaps
from platformer.navigation.rehearsed.manoeuvres.manoeuvre import Manoeuvre
from platformer.navigation.rehearsed.manoeuvres.rides import Rides
from platformer.navigation.rehearsed.manoeuvres.stones import Stones
from platformer.navigation.rehearsed.manoeuvres.walls import HIGHEST_WALL, Walls
from platformer.navigation.rehearsed.rehearsal import Foothold, Place
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.rehearsed.survey import Survey
from platformer.physics.pieces import Mover
from platformer.sensors.probe import Probe
from platformer.units import Box


class Exits(NamedTuple):
    """The ways on from one node."""

    links: list[Link]
    near: list[Foothold]  # the other places that were looked at
    box: Box  # no change outside it could alter them


class Repertoire:
    def __init__(self, ballistics: Ballistics, survey: Survey, walls: bool) -> None:
        self._ballistics, self._survey = ballistics, survey
        self._climb = HIGHEST_WALL if walls else 0.0
        self._rides = Rides(ballistics, survey)
        self.stones = Stones(ballistics, survey)
        self.manoeuvres: list[Manoeuvre] = [
            Leaps(ballistics, survey),
            Ladders(ballistics, survey),
            self.stones,
        ]
        if walls:
            self.manoeuvres.append(Walls(ballistics, survey))

    def exits(self, place: Place, zone: int, probe: Probe) -> Thinking[Exits]:
        left, _, right, top = place.swept if isinstance(place, Mover) else place.box
        links: list[Link] = []
        if isinstance(place, Surface):
            left, right = max(left, zone * ZONE), min(right, (zone + 1) * ZONE)
            for x in left - 1e-6, right + 1e-6:
                if place.low < x < place.high and zone_of(place, x) != zone:
                    links.append(Link("walk", place, place.point(x), place, place.point(x)))
        box = self._ballistics.range_from(left, right, top + self._climb)
        surfaces = yield from self._survey.within(box, probe)
        found: list[Foothold] = [*surfaces, *self._survey.ladders_in(box)]
        near = [it for it in found if it is not place]
        if not isinstance(place, Mover):
            for manoeuvre in self.manoeuvres:
                links += yield from manoeuvre.links(place, zone, near, probe)
        links += yield from self._rides.links(place, left, right, near)
        for stone in dict.fromkeys([stone for link in links for stone in link.stones]):
            box = union(box, self.stones.range_from(stone))
        return Exits(links, near, box)
