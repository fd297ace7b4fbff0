"""Planners who are after the same goal, and pool their time to think.

A search ends where it meets a route that another has found. So a crowd is served soonest if its
searches are finished one by one, from the goal outwards, and each adds only its own last stretch.
"""

import math
from bisect import insort
from typing import Final

from platformer.navigation.guessing.links import Link
from platformer.navigation.routes.route_search import RouteRequest, RouteSearch

_OWN_TURN_EVERY: Final = 16  # so that everyone has somewhere to head for meanwhile
_MOST_LENT: Final = 25_000  # work, after which a search goes on by itself: it may be shut in
_PULL: Final = 1.5  # seconds by which a way on to a known route is preferred
_PER_WAITER: Final = 0.75  # seconds added to the second look, for each other search in the queue
_MOST_WAITERS: Final = 6  # that count for that


class SharedSearch(RouteSearch):
    def __init__(self, request: RouteRequest) -> None:
        super().__init__(request)
        body = request.probe.body
        self._distance = math.hypot(self.spot.x - body.x, self.spot.y - body.y)
        self._turns = 0
        self._queue = self._graph.queues.setdefault(self._goal, [])
        insort(self._queue, self, key=lambda it: it._distance)
        self._is_queued = True

    def advance(self, allowance: int) -> None:
        """Lend most turns to the search nearest the goal. The first is enough on known ground."""
        lends = self._queue and self._turns % _OWN_TURN_EVERY and not self.done
        self._turns += 1
        (self._queue[0] if lends else self)._think(allowance)

    def _think(self, allowance: int) -> None:
        super().advance(allowance)
        if self.resting or self.improvising or self.spent > _MOST_LENT:
            self._leave_queue()

    def estimate(self, edge: Link) -> float:
        return super().estimate(edge) - _PULL * (edge.node in self._known_routes.links)

    def _second_look(self) -> float:
        """While many wait, a plain route that is a little slower is better than a long search."""
        waiters = min(max(len(self._queue) - 1, 0), _MOST_WAITERS)
        return super()._second_look() + _PER_WAITER * waiters

    def _leave_queue(self) -> None:
        if self._is_queued:
            self._is_queued = False
            self._queue.remove(self)
            if not self._queue:
                del self._graph.queues[self._goal]

    def stop(self) -> None:
        super().stop()
        self._leave_queue()
