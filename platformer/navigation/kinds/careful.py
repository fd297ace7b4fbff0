"""`careful`: rehearses like a planner, but thinks only one move ahead."""

from collections.abc import Hashable
from typing import Final

from platformer.navigation.following.route_follower import RouteFollower
from platformer.navigation.guessing.links import Link
from platformer.navigation.places.nodes import Support, node_at
from platformer.navigation.places.surface import Surface
from platformer.navigation.routes.route_search import RouteRequest, RouteSearch
from platformer.navigation.search import Arrival
from platformer.units import ticks

_PROGRESS: Final = 0.2  # tiles nearer, across or in height
_RECENT: Final = ticks(1)  # for which a search is offered to others
_SAME_GOAL: Final = 4.0  # tiles
_VISITS: Final = 2  # the most to one surface for one goal, so that it cannot dither
_REVISIT_PENALTY: Final = 3.0  # seconds


class NextMoveSearch(RouteSearch):
    """A search that ends on the first other surface that is nearer the goal."""

    def __init__(self, request: RouteRequest, visits: dict[Support, int]) -> None:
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

    def suits(self, tick: int, visits: dict[Support, int]) -> bool:
        """Whether its move is still open, and leads to a place that is not among the visits."""
        if self.found is None or self.found.edge.onto in visits:
            return False
        return not any(link.gone or link.banned_until > tick for link in self.found.way())

    def _worth_improvising(self) -> bool:
        return False

    def visit(self, arrival: Arrival[Link]) -> bool:
        onto = arrival.edge.onto
        return onto is self.aim or (isinstance(onto, Surface) and onto is not self.origin)


class RecentSearches:
    """Lets an enemy in a crowd take the move that another has just chosen at the same place."""

    def __init__(self) -> None:
        self._searches: dict[Hashable, NextMoveSearch] = {}
        self._until = 0  # the tick at which they are all forgotten

    def search(self, request: RouteRequest, visits: dict[Support, int]) -> NextMoveSearch:
        if request.tick >= self._until:
            self._searches, self._until = {}, request.tick + _RECENT
        start = node_at(request.place, request.probe.body.x)
        key = start, request.aim, request.spot.x // _SAME_GOAL, request.max_drop
        search = self._searches.get(key)
        if search is None or search.visits is visits or not search.suits(request.tick, visits):
            search = self._searches[key] = NextMoveSearch(request, visits)
        return search


class Careful(RouteFollower):
    _visits: dict[Support, int] | None = None  # how often, on the way to its present aim
    _last: tuple[Support | None, Support | None] = None, None  # its aim and place at the last plan

    def reset(self) -> None:
        super().reset()
        self._visits = None

    def _new_search(self, request: RouteRequest) -> RouteSearch:
        place = request.place
        last_aim, last_place = self._last
        if self._visits is None or last_aim is not request.aim:
            self._visits, last_place = {}, None
        if place is not last_place:
            self._visits[place] = self._visits.get(place, 0) + 1
        self._last = request.aim, place
        recent = self.planning.shared(self.controller, RecentSearches, RecentSearches)
        return recent.search(request, self._visits)
