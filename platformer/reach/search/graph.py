"""The situations that a body can get into, and the ways that are known to join them."""

from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from platformer.reach.moves.body_map import Gone
from platformer.reach.moves.ways import FootSpot, Steps, Way, each
from platformer.reach.progress.openings import Opening
from platformer.reach.progress.tracker import LevelProgress

Timers = dict[Opening, float]  # the ticks that each has left


class Node(NamedTuple):
    """A spot, with all that the body has changed on its way there."""

    spot: FootSpot
    progress: LevelProgress
    opened: frozenset[Opening] = frozenset()

    @property
    def gone(self) -> Gone:
        if not self.opened:
            return self.progress.gone
        held = self.progress.held_shut
        blocks = (it.blocks if it.kind == "wish" else it.blocks - held for it in self.opened)
        return self.progress.gone.union(*blocks)

    @property
    def is_timed(self) -> bool:
        return any(it.runs_out for it in self.opened)


class Edge(NamedTuple):
    source: Node
    end: Node
    way: Way | None  # None if it comes of waiting, a blow or a fight
    checkpoint: int | None = None  # the last that it touches


@dataclass
class Arrival:
    best: Edge | None  # by which it is come to first, or with the most time left. A start has none.
    timers: Timers
    sources: dict[Node, None] = field(default_factory=dict)
    onward: dict[tuple[Node, int | None], Edge] = field(default_factory=dict)


class ReachGraph(dict[Node, Arrival]):
    """In the order in which they were found."""

    def join(self, edge: Edge) -> None:
        self[edge.source].onward.setdefault((edge.end, edge.checkpoint), edge)
        self[edge.end].sources[edge.source] = None

    def path_to(self, node: Node) -> list[Edge]:
        """From the start that it was best come to from."""
        path: dict[Node, Edge] = {}
        while (edge := self[node].best) and edge.source not in path:
            path[node], node = edge, edge.source
        return list(path.values())[::-1]

    def path_between(self, start: Node, end: Node) -> list[Edge]:
        """With the fewest steps and no new checkpoint, among the ways that are proved."""
        came: dict[Node, Edge | None] = {start: None}
        queue = deque([start])
        while queue and end not in came:
            for edge in self[queue.popleft()].onward.values():
                if edge.end not in came:
                    came[edge.end] = edge
                    queue.append(edge.end)
        path = []
        while last := came.get(end):
            path.append(last)
            end = last.source
        return path[::-1]

    def reached_from(
        self, starts: Iterable[Node], allows: Callable[[Edge], bool] = lambda edge: True
    ) -> list[Node]:
        found = list(dict.fromkeys(starts))
        seen = set(found)
        for node in found:
            for edge in self[node].onward.values():
                if edge.end not in seen and allows(edge):
                    seen.add(edge.end)
                    found.append(edge.end)
        return found

    def add_sources(self, found: set[Node], ends: Iterable[Node]) -> Steps[set[Node]]:
        """Adds `ends` to `found`, with all from which the ways that are proved lead to them."""
        todo = list(ends)
        found.update(todo)

        def spread(node: Node) -> None:
            more = [it for it in self[node].sources if it not in found]
            found.update(more)
            todo.extend(more)

        yield from each(todo, spread)
        return found

    def clusters(self, nodes: Container[Node]) -> list[list[Node]]:
        """Those of the nodes that ways join, either way round. Each begins with its first found."""
        clusters, seen = [], set[Node]()
        for first in self:
            if first in nodes and first not in seen:
                seen.add(first)
                clusters.append(cluster := [first])
                for arrival in (self[it] for it in cluster):
                    for other in (*arrival.sources, *(end for end, _ in arrival.onward)):
                        if other in nodes and other not in seen:
                            seen.add(other)
                            cluster.append(other)
        return clusters
