"""Simulating a recording again: all of it to verify it, or from a keyframe to play on."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from platformer import snapshots
from platformer.recording.archetypes import require_runnable
from platformer.recording.differences import Difference
from platformer.recording.format import second_of
from platformer.recording.inputs import Run
from platformer.recording.keyframes import unpack_world
from platformer.recording.reader import Recording
from platformer.recording.session import Session
from platformer.units import TICKS_PER_SECOND
from platformer.world.commands import Drive
from platformer.world.simulation import Simulation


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


_SLICE: Final = 0.05  # seconds of simulating for each drawn frame
_MOST_TRIED: Final = 64  # keyframes: more than one damaged chain, and few enough to be quick


def world_near(recording: Recording, run: Run, tick: int) -> Simulation:
    """The world in the last sound keyframe up to `tick`, or else at the start of `run`.

    `run` must agree with the recording up to that tick. The caller steps it the rest of the way.
    """
    for stored_at in recording.keyframe_ticks(tick)[:_MOST_TRIED]:
        with suppress(Exception):  # a world with a wrong field can fail in any way
            world = unpack_world(recording.keyframe_chain(stored_at))
            if world.tick == stored_at and _goes_as_recorded(snapshots.copy(world), recording):
                world.watch = False
                return world
    return run.first_world()


def _goes_as_recorded(world: Simulation, recording: Recording) -> bool:
    """Compares the world's own tick and the next, if the file has them: a clip may not."""
    for tick in range(world.tick, min(world.tick + 1, recording.last_tick) + 1):
        if tick > world.tick:
            world.step(*recording.input(tick))
        frame = world.frame()
        if tick >= recording.first_tick and recording.differ.frames(
            recording.frame(tick), frame, minds=False
        ):
            return False
    return True


class Takeover:
    """Brings a session up to a tick of a recording, a little at a time, to play on from there."""

    def __init__(self, recording: Recording, tick: int) -> None:
        self.tick = tick
        self.difference: Difference | None = None  # where today's code went another way
        self._recording = recording
        self._run = require_runnable(recording.run(), recording.path)
        # The last tick is always simulated, since a keyframe has no rays or reasons to show.
        world, past = world_near(recording, self._run, tick - 1), self._run.copy()
        past.cut_back(world.tick)
        self.session = Session.resuming(world, past, recording.header.origin)
        self.session.slowed = True

    @property
    def done(self) -> bool:
        return self.session.world.tick >= self.tick or self.session.world.won

    def work(self) -> None:
        session, deadline = self.session, time.perf_counter() + _SLICE
        while not self.done and time.perf_counter() < deadline:
            tick = session.world.tick + 1
            session.watch("takeover", tick == self.tick)
            session.step(*self._run.input(tick))
            if self.difference is None and tick >= self._recording.first_tick:
                recorded, frame = self._recording.frame(tick), session.frame
                self.difference = self._recording.differ.frames(recorded, frame, minds=False)
        session.watch("takeover", False)
        if self.done and session.world.handler.bot:
            session.send(Drive(), only_latest=True)
