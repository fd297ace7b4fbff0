"""Keeps Python's garbage collector from stalling a frame."""

import gc


def shorten_collections() -> None:
    """Call once everything is imported. It changes the whole process, so a library never does."""
    gc.collect()
    gc.freeze()  # or a full collection would walk all of arcade, which takes several frames
    # Small, frequent passes over young objects: a planning crowd makes the usual ones 4 ms.
    gc.set_threshold(200, 1, 1000)
