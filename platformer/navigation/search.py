"""Best-first search, shared by every navigator that plans. It is A*, or breadth-first."""

import heapq
import math
from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Final, Generic, NamedTuple, TypeVar

from platformer.navigation.planning import Planning, Thought

E = TypeVar("E")

_MOST_WASTED: Final = 20_000  # work on long shots, after which it turns to its last resort


class Proof(NamedTuple):
    """The outcome of one try at an edge."""

    penalty: float | None  # 0 if it holds, None if it never will, else a cost to delay it by
    long_shot: bool = False  # tries like this one seldom work
    unfinished: bool = False  # the try is a long one, and must be asked for again


HOLDS: Final = Proof(0.0)


class Arrival(Generic[E]):
    """An edge, and the cheapest known way to its far end."""

    __slots__ = ("before", "cost", "edge")

    def __init__(self, edge: E, cost: float, before: "Arrival[E] | None") -> None:
        self.edge, self.cost, self.before = edge, cost, before

    def way(self) -> list[E]:
        """The edges that lead here, without the one that the search began with."""
        edges, arrival = [], self
        while arrival.before is not None:
            edges.append(arrival.edge)
            arrival = arrival.before
        return edges[::-1]


class _Frontier(Generic[E]):
    """The arrivals still to try, best first. Those of equal rank go first in, first out.

    The edges from one node are queued as one, and become arrivals only in their turn. Most never
    do, and a crowd's searches would otherwise hold enough objects for the collector to stall
    a frame.
    """

    def __init__(self) -> None:
        self._queue: list[tuple[float, float, int, Arrival[E], list[E], list[float]]] = []
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, arrival: Arrival[E], rank: float, estimate: float) -> None:
        self._count += 1
        heapq.heappush(self._queue, (rank, estimate, self._count, arrival, [], []))

    def add_all(self, before: Arrival[E], onward: list[tuple[float, float, E, float]]) -> None:
        """Each is a rank, an estimate, an edge and the cost so far."""
        ranked = sorted([(it[0], it[1], n) for n, it in enumerate(onward)], reverse=True)
        numbers: list[float] = []
        for rank, estimate, n in ranked:
            numbers += rank, estimate, float(self._count + 1 + n), onward[n][3]
        self._count += len(onward)
        self._promote(before, [onward[n][2] for _, _, n in ranked], numbers)

    def _promote(self, before: Arrival[E], edges: list[E], numbers: list[float]) -> None:
        if edges:
            rank, estimate, order, cost = numbers[-4:]
            del numbers[-4:]
            arrival = Arrival(edges.pop(), cost, before)
            heapq.heappush(self._queue, (rank, estimate, int(order), arrival, edges, numbers))

    def pop(self) -> tuple[float, float, Arrival[E]]:
        rank, estimate, _, arrival, edges, numbers = heapq.heappop(self._queue)
        if arrival.before is not None:
            self._promote(arrival.before, edges, numbers)
        return rank, estimate, arrival


class Search(Thought, Generic[E]):
    """A best-first search that finds its edges, and proves them, only when it gets to them.

    Its answer is `found`, which stays None if there is no way.
    """

    def __init__(self, planning: Planning, start: E) -> None:
        super().__init__(planning)
        self.found: Arrival[E] | None = None
        self.reached: dict[Hashable, Arrival[E]] = {}  # by node
        self._frontier: _Frontier[E] = _Frontier()
        self._frontier.add(Arrival(start, 0.0, None), 0.0, 0.0)
        self._proving: tuple[float, float, Arrival[E]] | None = None  # with its rank and estimate
        self._expanding: Arrival[E] | None = None
        self._wasted = 0  # work on long shots since the last resort

    @abstractmethod
    def node(self, edge: E) -> Hashable:
        """Where an edge ends."""

    @abstractmethod
    def onward(self, edge: E) -> Sequence[tuple[E, float]] | None:
        """The edges that can follow this one, with their costs. None if it needs another step."""

    @abstractmethod
    def visit(self, arrival: Arrival[E]) -> bool:
        """Take note of a node that can be reached. Returns whether it is the goal."""

    def estimate(self, edge: E) -> float:
        """The cost still to come. With 0, and edges that all cost 1, it is breadth-first."""
        return 0.0

    def doubt(self, edge: E) -> float:
        """The penalties that an edge has earned so far, in this search or in others."""
        return 0.0

    def prove(self, edge: E) -> Proof:
        """Make one try at an edge."""
        return HOLDS

    def last_resort(self, exhausted: bool) -> bool:
        """Look for one more edge to `try_next`, when the usual ones have run out or keep failing.

        Returns whether it has finished looking. Until then it is called at every step.
        """
        return True

    def try_next(self, arrival: Arrival[E]) -> None:
        """Put an arrival before all the others."""
        self._frontier.add(arrival, -math.inf, 0.0)

    def step(self) -> None:
        if self._expanding is not None:
            self._expand(self._expanding)
        elif self._proving is not None:
            self._prove(*self._proving)
        elif self._frontier and self._wasted <= _MOST_WASTED:
            rank, estimate, arrival = self._frontier.pop()
            if self.node(arrival.edge) not in self.reached:
                self._prove(rank, estimate, arrival)
        elif self.last_resort(not self._frontier):
            self._wasted = 0
            if not self._frontier:
                self.stop()

    def stop(self) -> None:
        super().stop()
        self.reached, self._frontier = {}, _Frontier()
        self._proving = self._expanding = None

    def _prove(self, rank: float, estimate: float, arrival: Arrival[E]) -> None:
        before = self.planning.work_left
        penalty, long_shot, unfinished = self.prove(arrival.edge)
        if long_shot:
            self._wasted += before - self.planning.work_left
        if unfinished:
            self._proving = rank, estimate, arrival
            return
        self._proving = None
        if long_shot:
            self.give_way()
        if penalty:
            self._frontier.add(arrival, rank + penalty, estimate)
        elif penalty is not None:
            self.reached[self.node(arrival.edge)] = self._expanding = arrival
            if self.visit(arrival):
                self.found = arrival
                self.stop()

    def _expand(self, arrival: Arrival[E]) -> None:
        edges = self.onward(arrival.edge)
        if edges is None:
            return
        ranked = []
        for edge, more in edges:
            if self.node(edge) not in self.reached:
                estimate, cost = self.estimate(edge), arrival.cost + more
                ranked.append((cost + estimate + self.doubt(edge), estimate, edge, cost))
        self._frontier.add_all(arrival, ranked)
        self._expanding = None
