"""Finding who is near, at a cost that does not grow with the crowd."""

import math
from bisect import bisect_left, insort
from typing import Final, Generic, TypeVar

T = TypeVar("T")

_NEIGHBOURS: Final = 24  # looked at on each side of a point


class Lineup(Generic[T]):
    """Things in order from left to right. An entry is x, a number of its own, y and the thing."""

    def __init__(self, entries: list[tuple[float, int, float, T]]) -> None:
        self.entries = sorted(entries)

    def add(self, x: float, number: int, y: float, thing: T) -> None:
        insort(self.entries, (x, number, y, thing))

    def remove(self, x: float, number: int) -> None:
        del self.entries[bisect_left(self.entries, (x, number))]

    def between(self, left: float, right: float) -> list[T]:
        entries = self.entries
        if not entries or entries[0][0] > right or entries[-1][0] < left:
            return []
        first, last = bisect_left(entries, (left,)), bisect_left(entries, (right, math.inf))
        return [entry[3] for entry in entries[first:last]]

    def around(self, x: float, y: float) -> list[tuple[float, int, T]]:
        """The things that are nearest in x, each after its distance and number, for sorting."""
        here = bisect_left(self.entries, (x,))
        close = self.entries[max(0, here - _NEIGHBOURS) : here + _NEIGHBOURS]
        return [(math.hypot(at_x - x, at_y - y), n, thing) for at_x, n, at_y, thing in close]
