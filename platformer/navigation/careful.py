"""`careful`: rehearses like a planner, but thinks only one move ahead."""

from typing import Final

from platformer.navigation.rehearsed.links import Link
from platformer.navigation.rehearsed.rehearsal import Place
from platformer.navigation.rehearsed.route_follower import RouteFollower
from platformer.navigation.rehearsed.route_search import Request, RouteSearch
from platformer.navigation.rehearsed.surface import Surface
from platformer.navigation.search import Arrival

_PROGRESS: Final = 0.2  # tiles nearer, across or in height
_VISITS: Final = 2  # to one surface for one goal, so that it cannot dither
_REVISIT_PENALTY: Final = 3.0  # seconds


class NextMoveSearch(RouteSearch):
    """A search that ends on the first other surface that is nearer the goal."""

    def __init__(self, request: Request, visits: dict[Place, int]) -> None:
        super().__init__(request)
        self.visits = visits
        self._offsets: dict[Surface, tuple[float, float]] = {}

    def _offset(self, surface: Surface) -> tuple[float, float]:
        if surface not in self._offsets:
            x, y = surface.nearest(self.spot.x)
            self._offsets[surface] = abs(x - self.spot.x), abs(y - self.spot.y)
        return self._offsets[surface]

    def allows(self, link: Link) -> bool:
        onto = link.onto
        if link.kind == "walk" or onto is self.aim or not isinstance(onto, Surface):
            return self._is_open(link)
        if onto is self.origin or self.visits.get(onto, 0) >= _VISITS:
            return False
        if not isinstance(self.origin, Surface):  # any way off a platform will do
            return self._is_open(link)
        before, after = self._offset(self.origin), self._offset(onto)
        nearer = after[0] < before[0] - _PROGRESS or after[1] < before[1] - _PROGRESS
        return nearer and self._is_open(link)

    def estimate(self, edge: Link) -> float:
        climb = abs(edge.end[1] - self.spot.y) / self._speed  # height counts twice
        again = (
            self.visits.get(edge.onto, 0) * _REVISIT_PENALTY if edge.onto is not self.origin else 0
        )
        return super().estimate(edge) + climb + again

    def _worth_improvising(self) -> bool:
        return False

    def visit(self, arrival: Arrival[Link]) -> bool:
        onto = arrival.edge.onto
        return onto is self.aim or (isinstance(onto, Surface) and onto is not self.origin)


class Careful(RouteFollower):
    _visits: dict[Place, int] | None = None  # on the way to its present aim
    _last: tuple[Place | None, Place | None] = None, None  # its aim and place at the last plan

    def reset(self) -> None:
        super().reset()
        self._visits = None

    def _new_search(self, request: Request) -> RouteSearch:
        place = request.place
        last_aim, last_place = self._last
        if self._visits is None or last_aim is not request.aim:
            self._visits, last_place = {}, None
        if place is not last_place:
            self._visits[place] = self._visits.get(place, 0) + 1
        self._last = request.aim, place
        return NextMoveSearch(request, self._visits)
