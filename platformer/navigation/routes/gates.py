"""Which gates a walk or a move meets, and where a body must stand to use an opener."""

import math
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from platformer.navigation.locks import Errand, Gate, Locks, Opener
from platformer.navigation.places.ladder import Ladder
from platformer.navigation.places.nodes import ZONE, Foothold, Support, zones_between
from platformer.navigation.places.surface import Surface
from platformer.navigation.routes.nav_graph import NavGraph
from platformer.physics.geometry import bounds, grown, overlap
from platformer.physics.obstacles import sweep
from platformer.units import Box, Point, clamp

_GRAZE: Final = 0.04  # tiles by which a body may seem to overlap a gate that it only touches
_PRESS: Final = 0.02  # tiles into a gate's side that a body aims, so as to touch it
_FIRM_TOUCH: Final = 0.15  # tiles by which a body should overlap a switch or a key
_BLOW: Final = 0.1  # tiles beyond the body within which every attack meets a block


class GateContact(NamedTuple):
    """A gate that must be open for a way to hold or, if the way treads on it, shut."""

    gate: Gate
    treads: bool


class GateMap:
    """Gates and openers by the zones that they reach into, for one size of body."""

    def __init__(self, locks: Locks, width: float, height: float) -> None:
        self._half, self._height, self._shoots = width / 2, height, locks.shoots
        self._gates: dict[int, tuple[Gate, ...]] = {}
        self._openers: dict[int, tuple[Opener, ...]] = {}
        for gate in locks.gates:
            for zone in zones_between(gate.box[0] - width, gate.box[2] + width):
                self._gates[zone] = (*self._gates.get(zone, ()), gate)
        for opener in locks.openers:
            for zone in zones_between(opener.box[0] - width, opener.box[2] + width):
                self._openers[zone] = (*self._openers.get(zone, ()), opener)

    def gates_between(self, left: float, right: float) -> Iterable[Gate]:
        return dict.fromkeys(
            [it for zone in zones_between(left, right) for it in self._gates.get(zone, ())]
        )

    def openers_near(self, x: float) -> Sequence[Opener]:
        return self._openers.get(int(x // ZONE), ())

    def side(self, place: Support, at: Point) -> int:
        """A number that differs between two points of one zone if a gate lies between them."""
        x, y = at
        near = self._gates.get(int(x // ZONE), ())
        if isinstance(place, Ladder):
            return len([it for it in near if it.box[1] < y])
        level = [it.box for it in near if it.box[1] < y + self._height and it.box[3] > y - _GRAZE]
        return len([box for box in level if box[0] < x])

    def met_along(self, place: Support, start: Point, end: Point) -> list[GateContact]:
        """The gates on the way between two points of one place."""
        left, bottom, right, top = bounds((start, end))
        contacts = []
        for gate in self.gates_between(left, right):
            if isinstance(place, Surface):
                bottom = top = place.height(clamp((gate.box[0] + gate.box[2]) / 2, left, right))
            if overlap(self._inside((left, bottom, right, top)), gate.box):
                contacts.append(GateContact(gate, False))
            elif isinstance(place, Surface) and _is_under(gate.box, left, right, top):
                contacts.append(GateContact(gate, True))
        return contacts

    def met_by(self, path: Sequence[Point]) -> tuple[GateContact, ...]:
        """The gates on the path of a move."""
        feet, contacts = bounds(path), []
        for gate in self.gates_between(feet[0], feet[2]):
            if not overlap(grown(self._inside(feet), 3 * _GRAZE), gate.box):
                continue
            if any(overlap(self._inside((x, y, x, y)), gate.box) for x, y in path):
                contacts.append(GateContact(gate, False))
            elif any(_is_under(gate.box, x - self._half, x + self._half, y) for x, y in path[-1:]):
                contacts.append(GateContact(gate, True))
        return tuple(contacts)

    def _inside(self, feet: Box) -> Box:
        """What a body fills, but for its very edge, with its feet anywhere in a box."""
        left, bottom, right, top = feet
        return grown((left - self._half, bottom, right + self._half, top + self._height), -_GRAZE)

    def errands(self, graph: NavGraph, place: Foothold, opener: Opener) -> list[Errand]:
        """The ways to use an opener from a place."""
        left, bottom, right, top = opener.box
        if isinstance(place, Ladder):
            points = [place.point((bottom + top - self._height) / 2)]
            points += [place.point(bottom - self._height + _PRESS)] * (opener.kind == "lock")
        elif opener.kind in ("lock", "block"):
            sides = left - self._half + _PRESS, right + self._half - _PRESS, (left + right) / 2
            points = [place.nearest(x) for x in sides]
        else:
            points = [place.nearest((left + right) / 2)]
        errands = []
        for at in dict.fromkeys(points):
            rise = self._rise_to(opener, at)
            if rise == 0 or (isinstance(place, Surface) and _can_hop(graph, at, rise)):
                errands.append(Errand(opener, at, rise))
        return errands

    def _rise_to(self, opener: Opener, at: Point) -> float:
        """How far above a point the feet must go to use an opener. Infinite if that is no help."""
        x, y = at
        if opener.kind == "block":
            is_beside = not opener.box[0] < x < opener.box[2]
            return 0.0 if is_beside and overlap(self._blow(at, opener), opener.box) else math.inf
        left, bottom, right, top = grown(
            opener.box, _GRAZE if opener.kind == "lock" else -_FIRM_TOUCH
        )
        if x + self._half <= left or x - self._half >= right or y >= top:
            return math.inf
        return max(bottom - self._height - y, 0.0)

    def _blow(self, at: Point, block: Opener) -> Box:
        """The box that a blow at a block surely meets, from a point."""
        (x, y), reach = at, self._half + _BLOW
        left, right = (x, x + reach) if block.box[0] > x else (x - reach, x)
        if self._shoots:
            return left, y + self._height / 2, right, y + self._height / 2 + 1e-6
        return left, y + _GRAZE, right, y + self._height - _GRAZE

    def broken_by(self, errand: Errand) -> list[str]:
        """The ids of all the blocks that the blows at one of them meet."""
        blow = self._blow(errand.at, errand.opener)
        near = self.openers_near(errand.at[0])
        return [it.opens[0] for it in near if it.kind == "block" and overlap(blow, it.box)]


def _is_under(gate: Box, left: float, right: float, y: float) -> bool:
    return abs(gate[3] - y) < _GRAZE and gate[0] < right and left < gate[2]


def _can_hop(graph: NavGraph, at: Point, rise: float) -> bool:
    if rise > graph.ballistics.peak_with_stunts - _GRAZE:
        return False
    near = graph.survey.fixed.obstacles.within((at[0], at[1], at[0], at[1] + rise))
    return sweep(near.obstacles + near.spikes, at[0], at[1], 0.0, rise) is None
