"""Up to a ledge by wall jumps: on its own wall, or from side to side of a chimney."""

from collections.abc import Iterator
from typing import ClassVar, Final

from platformer.character.body import BodyView
from platformer.character.buttons import JUMP
from platformer.navigation.guessing.links import Link, LinkKind
from platformer.navigation.guessing.manoeuvre import Manoeuvre
from platformer.navigation.places.nodes import Foothold, zone_of
from platformer.navigation.places.surface import Surface
from platformer.navigation.rehearsing.move import ONE_WALL, TWO_WALLS, Move, Stunt
from platformer.physics.obstacles import embedded_in
from platformer.units import Point, clamp

HIGHEST_WALL: Final = 60.0  # tiles

_RUNG: Final = 0.5  # tiles between the heights at which a wall is felt for
_BELOW: Final = 4.0  # tiles under its take-off at which it might still meet the wall
# Tiles from the wall at which it takes off.
_BACK_OFF: Final[tuple[float, ...]] = (2.0, 0.1, 3.5, 1.0)
_BESIDE: Final = 0.06  # tiles from a wall, while it rises past the foot


class Walls(Manoeuvre):
    kinds: ClassVar[tuple[LinkKind, ...]] = ("scale",)

    def links(self, source: Foothold, zone: int, other: Foothold) -> list[Link]:
        if not (isinstance(source, Surface) and isinstance(other, Surface) and other.firm):
            return []
        if other.top < source.bottom:
            return []
        sides = [self._link(source, zone, other, way) for way in (-1, 1)]
        links = [link for link in sides if link is not None]
        self.spend(2 + sum([int(abs(link.drop)) for link in links]))
        return links

    def _link(self, source: Surface, zone: int, ledge: Surface, way: int) -> Link | None:
        x1, y1 = ledge.point(ledge.end(-way))
        x0, y0 = source.point(x1 - way * _BESIDE)
        gap = (x1 - x0) * way
        if zone_of(source, x0) != zone or ledge.ends[-way] != "edge" or gap < -0.01:
            return None
        if gap <= self.ballistics.reach(y1 - y0):
            return None  # a plain jump will do
        foot = self._foot(x1 + way * 0.05, y1, y0 - _BELOW)
        if foot >= y1 or gap > self.ballistics.reach_with_stunts(foot - y0):
            return None
        link = Link("scale", source, (x0, y0), ledge, (x1, y1), way)
        link.seconds = 0.4 + max(y1 - y0, 0.0) / (self.controller.wall_jump_speed * 0.45)
        return link

    def _foot(self, x: float, top: float, lowest: float) -> float:
        """The lowest height of the feet from which a wall goes up to a top without a break."""
        y = top
        while y > lowest and embedded_in(self.obstacles.around(x, y).obstacles, x, y - _RUNG):
            y -= _RUNG
        return y

    def short_cuts(
        self, link: Link, proved: Move, body: BodyView, next_stop: Point
    ) -> Iterator[Move]:
        yield proved._replace(brisk=True)

    def moves(self, link: Link) -> Iterator[Move | None]:
        source, ledge, way = link.source, link.onto, link.way
        assert isinstance(source, Surface) and isinstance(ledge, Surface)
        ballistics, (x1, y1) = self.ballistics, link.end
        aim = x1 + way * min((ledge.high - ledge.low) / 2, 1.5)
        foot = self._foot(x1 + way * 0.05, y1, link.begin[1])
        via = (x1 - way * _BESIDE, foot) if foot > link.begin[1] + _RUNG else None
        extras = [flight.stunts for flight in ballistics.flights[-1:]]
        extras += [it.stunts for it, _ in ballistics.flights_for(abs(x1 - link.begin[0]), -1.0)[:2]]
        extras += [(Stunt(JUMP, 0.0),) * min(self.controller.air_jumps, 4)]
        for stunts in dict.fromkeys([(), *extras[::-1]]):
            for back in _BACK_OFF:
                takeoff = clamp(x1 - way * back, source.low + 0.02, source.high - 0.02)
                speed = self.controller.run_speed if (x1 - takeoff) * way > 0.5 else 0.0
                start = source.point(takeoff - way * ballistics.runway_for(speed))[0]
                move = Move(start, takeoff, way, speed, ballistics.highest.hold, aim, 0.0, via)
                for walls in ONE_WALL, TWO_WALLS:
                    yield move._replace(land=y1, walls=walls, stunts=stunts)
