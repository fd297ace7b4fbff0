"""The situations that a body can get into, as nodes, and the ways that are known to join them."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from platformer.graphs import breadth_first
from platformer.reach.moves.body_map import Gone
from platformer.reach.moves.ground import FootSpot, Way
from platformer.reach.progress.openings import Opening
from platformer.reach.progress.tracker import LevelProgress
from platformer.reach.steps import Steps, those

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
class NodeLinks:
    best: Edge | None  # the first edge into it, or the one with most time left; a start has none
    timers: Timers
    sources: dict[Node, None] = field(default_factory=dict)
    onward: dict[tuple[Node, int | None], Edge] = field(default_factory=dict)  # by end and flag


class ReachGraph(dict[Node, NodeLinks]):
    """In the order in which they were found."""

    def join(self, edge: Edge) -> None:
        self[edge.source].onward.setdefault((edge.end, edge.checkpoint), edge)
        self[edge.end].sources[edge.source] = None

    def path_to(self, node: Node) -> list[Edge]:
        """The best way to it, from the start at which that way begins."""
        return _path_back(node, lambda it: self[it].best)

    def path_between(self, start: Node, end: Node) -> list[Edge]:
        """With the fewest steps, among the ways that are proved. It is empty if there is none."""
        came_by: dict[Node, Edge | None] = {start: None}

        def onward(node: Node) -> Iterator[Node]:
            for edge in self[node].onward.values():
                came_by.setdefault(edge.end, edge)
                yield edge.end

        return _path_back(end, came_by.get) if end in breadth_first([start], onward) else []

    def reached_from(
        self, starts: Iterable[Node], allows: Callable[[Edge], bool] = lambda edge: True
    ) -> list[Node]:
        def onward(node: Node) -> list[Node]:
            return [edge.end for edge in self[node].onward.values() if allows(edge)]

        return list(breadth_first(starts, onward))

    def add_sources(self, found: set[Node], ends: Iterable[Node]) -> Steps[set[Node]]:
        """Adds `ends` to `found`, with all from which the ways that are proved lead to them."""
        yield from those(breadth_first(ends, lambda it: self[it].sources, found))
        return found

    def clusters(self, nodes: Container[Node]) -> list[list[Node]]:
        """Those of the nodes that ways join, either way round. Each begins with its first found."""

        def joined(node: Node) -> list[Node]:
            others = *self[node].sources, *(end for end, _ in self[node].onward)
            return [it for it in others if it in nodes]

        seen = set[Node]()
        firsts = (it for it in self if it in nodes and it not in seen)
        return [list(breadth_first([first], joined, seen)) for first in firsts]


def _path_back(node: Node, edge_into: Callable[[Node], Edge | None]) -> list[Edge]:
    """The edges that lead to a node, in order. With timers, the best ones may form a loop."""
    path: dict[Node, Edge] = {}
    while (edge := edge_into(node)) and edge.source not in path:
        path[node], node = edge, edge.source
    return list(path.values())[::-1]
