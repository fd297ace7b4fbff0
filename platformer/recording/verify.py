"""Simulating a recording again, from nothing but what its file holds."""

from collections.abc import Iterator

from platformer.recording.archetypes import require_runnable
from platformer.recording.differences import Difference
from platformer.recording.format import second_of
from platformer.recording.reader import Recording
from platformer.units import TICKS_PER_SECOND


def verify(recording: Recording) -> Iterator[Difference | None]:
    """For each tick from 0: how it differs from its stored frame, if it has one and does."""
    run = require_runnable(recording.run(), recording.path)
    world = run.first_world()
    world.watch = recording.first_tick == world.tick
    for tick in range(recording.last_tick + 1):
        if tick > world.tick:
            world.watch = tick >= recording.first_tick
            world.step(*run.input(tick))
        if tick < recording.first_tick:
            yield None
            continue
        if tick == recording.last_tick or tick % TICKS_PER_SECOND == 0:
            recording.outline(second_of(tick))  # so that damage to any part is found
        yield recording.differ.frames(recording.frame(tick), world.frame(), minds=True)
