"""Best-first search, shared by every navigator that plans. It is A*, or breadth-first."""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Final, Generic, NamedTuple, TypeVar

from platformer.navigation.planning import LONG_SHOT, Thinking

E = TypeVar("E")

_MOST_WASTED: Final = 20_000  # work


class Proof(NamedTuple):
    """The outcome of one try at an edge."""

    work: int
    penalty: float | None  # 0 if it holds, None if it never will, else how far to put it off
    long_shot: bool = False


HOLDS: Final = Proof(0, 0.0)


class Step(Generic[E]):
    """An edge, and the cheapest known way to its far end."""

    __slots__ = ("before", "cost", "edge")

    def __init__(self, edge: E, cost: float, before: "Step[E] | None") -> None:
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
    def visit(self, step: Step[E]) -> bool:
        """Take note of a node that can be reached. Returns whether it is the goal."""

    def doubt(self, edge: E) -> float:
        """The penalties that an edge has earned so far, in this search or in others."""
        return 0.0

    def prove(self, edge: E) -> Proof:
        """Make one try at an edge."""
        return HOLDS

    def last_resort(self, exhausted: bool) -> Thinking[Step[E] | None]:
        """One more edge from any node so far, when the usual ones have run out or keep failing."""
        yield 0
        return None


def search(problem: SearchProblem[E], start: E) -> Thinking[Step[E] | None]:
    order = count()  # equal ranks go first in, first out, so that the result is repeatable
    queue = [(0.0, 0.0, next(order), Step(start, 0.0, None))]
    reached: set[Hashable] = set()
    wasted = 0  # work on long shots since the last resort
    while True:
        if not queue or wasted > _MOST_WASTED:
            extra, wasted = (yield from problem.last_resort(not queue)), 0
            if extra is not None:
                heapq.heappush(queue, (-math.inf, 0.0, next(order), extra))
            elif not queue:
                return None
        rank, estimate, _, step = heapq.heappop(queue)
        node = problem.node(step.edge)
        if node in reached:
            yield 1
            continue
        work, penalty, long_shot = problem.prove(step.edge)
        if long_shot:
            wasted += work
            yield LONG_SHOT
        yield work or 1
        if penalty is None:
            continue
        if penalty:
            heapq.heappush(queue, (rank + penalty, estimate, next(order), step))
            continue
        reached.add(node)
        if problem.visit(step):
            return step
        for edge, cost in (yield from problem.onward(step.edge)):
            if problem.node(edge) not in reached:
                estimate = problem.estimate(edge)
                after = Step(edge, step.cost + cost, step)
                heapq.heappush(
                    queue,
                    (after.cost + estimate + problem.doubt(edge), estimate, next(order), after),
                )
