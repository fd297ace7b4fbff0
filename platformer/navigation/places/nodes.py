"""The places that a route can pass, and the zones into which a search cuts them."""

from typing import Final

from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.surface import Surface
from platformer.physics.movers import Mover

Foothold = Surface | Ladder  # a place that is fixed
Support = Surface | Ladder | Mover  # any place
# A place, a zone of it, and whether the ways on are those that take an air jump, wall jump or dash.
Node = tuple[Support, int, bool]

ZONE: Final = 8.0  # tiles; links are found, and searched, one such stretch of a surface at a time


def zone_of(surface: Surface, x: float) -> int:
    """An end that lies on a border belongs to the zone that has the rest of the surface."""
    return int(max(min(x, surface.high - 1e-5), surface.low) // ZONE)


def node_at(place: Support, x: float) -> Node:
    return place, zone_of(place, x) if isinstance(place, Surface) else 0, False


def zones_between(left: float, right: float) -> range:
    return range(int(left // ZONE), int(right // ZONE) + 1)
