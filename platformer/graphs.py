"""Walking any graph, given a function for the neighbours of a node."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def breadth_first(
    starts: Iterable[T], neighbours: Callable[[T], Iterable[T]], seen: set[T] | None = None
) -> Iterator[T]:
    """The starts and all that they lead to, once each, with the nearest first.

    It enters no node that is already in `seen`, and adds those that it finds.
    """
    found = list(dict.fromkeys(starts))
    seen = set() if seen is None else seen
    seen.update(found)
    for node in found:  # which grows meanwhile
        yield node
        for other in neighbours(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
