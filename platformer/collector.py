"""Keeps Python's garbage collector from stalling a frame."""

import gc


def shorten_collections() -> None:
    """Call once everything is imported. It changes the whole process, so a library never does."""
    gc.collect()
    gc.freeze()  # or a full collection would walk all of arcade, which takes several frames
    # The middle generation in small, frequent passes: a planning crowd makes the usual ones 2 ms.
    gc.set_threshold(700, 1, 100)
