"""Best-first search, shared by every navigator that plans. It is A*, or breadth-first."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Generic, TypeVar

from platformer.navigation.planning import Thinking

E = TypeVar("E")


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


class Quest(ABC, Generic[E]):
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

    def prove(self, edge: E) -> tuple[int, float | None]:
        """Make one try at an edge: the work done, and 0 if it holds, a penalty, or None if not."""
        return 0, 0.0


def search(quest: Quest[E], start: E) -> Thinking[Step[E] | None]:
    order = count()  # equal ranks go first in, first out, so that the result is repeatable
    queue = [(0.0, 0.0, next(order), Step(start, 0.0, None))]
    reached: set[Hashable] = set()
    while queue:
        rank, estimate, _, step = heapq.heappop(queue)
        node = quest.node(step.edge)
        if node in reached:
            continue
        work, penalty = quest.prove(step.edge)
        yield work or 1
        if penalty is None:
            continue
        if penalty:
            heapq.heappush(queue, (rank + penalty, estimate, next(order), step))
            continue
        reached.add(node)
        if quest.visit(step):
            return step
        for edge, cost in (yield from quest.onward(step.edge)):
            if quest.node(edge) not in reached:
                estimate = quest.estimate(edge)
                after = Step(edge, step.cost + cost, step)
                heapq.heappush(
                    queue, (after.cost + estimate + quest.doubt(edge), estimate, next(order), after)
                )
    return None
