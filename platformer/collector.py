"""Keeps Python's garbage collector from stalling a frame."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def shorten_collections() -> None:
    """Call once everything is imported. It changes the whole process, so a library never does."""
    gc.collect()
    gc.freeze()  # or a full collection would walk all of arcade, which takes several frames
    # Small, frequent passes over young objects: a planning crowd makes the usual ones 4 ms.
    gc.set_threshold(200, 1, 1000)


@contextmanager
def paused() -> Iterator[None]:
    """For making thousands of objects that all stay, which the collector would walk many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
