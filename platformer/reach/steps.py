"""Long work as a generator that yields about every millisecond, for a window to spread out."""

from collections.abc import Callable, Generator, Iterable
from typing import Final, TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]  # which returns a T

_BATCH: Final = 200  # quick things to do in one step


def finish(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            answer: T = stop.value
            return answer


def those(items: Iterable[T], test: Callable[[T], object] = lambda _: True) -> Steps[list[T]]:
    """The items that pass a test. Nothing else may change the items meanwhile."""
    kept = []
    for number, item in enumerate(items, 1):
        if test(item):
            kept.append(item)
        if number % _BATCH == 0:
            yield
    return kept
