"""Playing on from a tick of a recording, from the keyframe before it. Needs no display."""

import time
from typing import Final

from platformer.recording.archetypes import require_runnable
from platformer.recording.differences import Difference
from platformer.recording.reader import Recording
from platformer.recording.resuming import world_near
from platformer.recording.session import Session
from platformer.world.commands import Drive

_SLICE: Final = 0.05  # seconds of simulating for each drawn frame


class Takeover:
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
        if self.done and session.world.edits.bot:
            session.send(Drive(), only_latest=True)
