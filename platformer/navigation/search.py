"""Best-first search, shared by every navigator that plans. It is A*, or breadth-first."""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from typing import Final, Generic, NamedTuple, TypeVar

from platformer.navigation.planning import LONG_SHOT, Thinking

E = TypeVar("E")

_MOST_WASTED: Final = 20_000  # work


class Proof(NamedTuple):
    """The outcome of one try at an edge."""

    work: int
    penalty: float | None  # 0 if it holds, None if it never will, else how far to put it off
    long_shot: bool = False
    unfinished: bool = False  # the try is a long one, and must be asked for again


HOLDS: Final = Proof(0, 0.0)


class Arrival(Generic[E]):
    """An edge, and the cheapest known way to its far end."""

    __slots__ = ("before", "cost", "edge")

    def __init__(self, edge: E, cost: float, before: "Arrival[E] | None") -> None:
        self.edge, self.cost, self.before = edge, cost, before

    def way(self) -> list[E]:
        """The edges that lead here, without the one that the search began with."""
        edges, step = [], self
        while step.before is not None:
            edges.append(step.edge)
            step = step.before
        return edges[::-1]


class SearchProblem(ABC, Generic[E]):
    """What to search. Edges are found, and proved, only when the search gets to them."""

    @abstractmethod
    def node(self, edge: E) -> Hashable:
        """Where an edge ends."""

    @abstractmethod
    def onward(self, edge: E) -> Thinking[Iterable[tuple[E, float]]]:
        """The edges that can follow this one, with their costs."""

    @abstractmethod
    def estimate(self, edge: E) -> float:
        """The cost still to come. With 0, and edges that all cost 1, it is breadth-first."""

    @abstractmethod
    def visit(self, step: Arrival[E]) -> bool:
        """Take note of a node that can be reached. Returns whether it is the goal."""

    def doubt(self, edge: E) -> float:
        """The penalties that an edge has earned so far, in this search or in others."""
        return 0.0

    def prove(self, edge: E) -> Proof:
        """Make one try at an edge."""
        return HOLDS

    def last_resort(self, exhausted: bool) -> Thinking[Arrival[E] | None]:
        """One more edge from any node so far, when the usual ones have run out or keep failing."""
        yield 0
        return None


class _Frontier(Generic[E]):
    """The steps still to try, best first. Equal ranks go first in, first out, so that it repeats.

    The edges from one node are queued as one, and become steps only in their turn. Most never do,
    and a crowd's searches would otherwise hold enough objects to make the collector stall a frame.
    """

    def __init__(self) -> None:
        self._queue: list[tuple[float, float, int, Arrival[E], list[E], list[float]]] = []
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, step: Arrival[E], rank: float, estimate: float) -> None:
        self._count += 1
        heapq.heappush(self._queue, (rank, estimate, self._count, step, [], []))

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
            step = Arrival(edges.pop(), cost, before)
            heapq.heappush(self._queue, (rank, estimate, int(order), step, edges, numbers))

    def pop(self) -> tuple[float, float, Arrival[E]]:
        rank, estimate, _, step, edges, numbers = heapq.heappop(self._queue)
        if step.before is not None:
            self._promote(step.before, edges, numbers)
        return rank, estimate, step


def search(problem: SearchProblem[E], start: E) -> Thinking[Arrival[E] | None]:
    frontier: _Frontier[E] = _Frontier()
    frontier.add(Arrival(start, 0.0, None), 0.0, 0.0)
    reached: set[Hashable] = set()
    wasted = 0  # work on long shots since the last resort
    while True:
        if not frontier or wasted > _MOST_WASTED:
            extra, wasted = (yield from problem.last_resort(not frontier)), 0
            if extra is not None:
                frontier.add(extra, -math.inf, 0.0)
            elif not frontier:
                return None
        rank, estimate, step = frontier.pop()
        node = problem.node(step.edge)
        if node in reached:
            yield 1
            continue
        proof = problem.prove(step.edge)
        while proof.unfinished:
            yield proof.work
            wasted += proof.work * proof.long_shot
            proof = problem.prove(step.edge)
        work, penalty, long_shot, _ = proof
        if long_shot:
            wasted += work
            yield LONG_SHOT
        yield work or 1
        if penalty:
            frontier.add(step, rank + penalty, estimate)
        elif penalty is not None:
            reached.add(node)
            if problem.visit(step):
                return step
            onward = []
            for edge, more in (yield from problem.onward(step.edge)):
                if problem.node(edge) not in reached:
                    estimate, cost = problem.estimate(edge), step.cost + more
                    onward.append((cost + estimate + problem.doubt(edge), estimate, edge, cost))
            frontier.add_all(step, onward)
