"""The what-if run that the viewer draws over a recording. Needs no display."""

import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.load import Options
from platformer.content.watcher import Watcher
from platformer.recording.comparing.comparison import RunComparison
from platformer.recording.comparing.current_settings import read_current
from platformer.recording.comparing.report import changed_settings
from platformer.recording.format import OUTLINE, Outline, Second, second_of, unpack
from platformer.recording.frames import SecondDecoder, SecondEncoder
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from platformer.units import TICKS_PER_SECOND
from platformer.wording import listed
from platformer.world.frame import ActorFrame, Frame

# Seconds of simulating for each drawn frame: fewer while that would make playing stutter.
_HURRIED, _LEISURELY = 0.04, 0.004
_MOST_SETTINGS: Final = 5


class Ghosts:
    """Simulates a little for each drawn frame, and starts afresh when a YAML file is saved."""

    def __init__(
        self, recording: Recording, options: Options, *, hold: bool, since: int = 0
    ) -> None:
        """Today's settings take effect on tick `since`. Raises BadInput if they cannot be read."""
        self.hold, self.since = hold, since
        self.error = ""  # from the latest reading of the files; the last good run stays on show
        self._recording, self._options = recording, options
        self._watcher = Watcher()
        self._begin()

    @property
    def flags(self) -> dict[str, int]:
        """The ticks that are worth pointing out."""
        first, blind_from = self._comparison.first, self._comparison.blind_from
        found = {"first difference": first and first.tick, "player plays blind": blind_from}
        return {label: tick for label, tick in found.items() if tick is not None}

    @property
    def seconds_done(self) -> range:
        return range(second_of(self.since), second_of(self.since) + len(self._seconds))

    def summary(self) -> list[str]:
        comparison, changed = self._comparison, listed(self._settings, _MOST_SETTINGS, "\n")
        lines = [changed or "No settings have changed. Edit an archetype and save it."]
        if comparison.first:
            lines.append(f"First difference: {comparison.first}")
        if comparison.blind_from is not None:
            lines.append(f"From tick {comparison.blind_from} the player's buttons play blind.")
        if self._frames:
            done = max(0, self._reached - self.since) / len(comparison.ticks)
            lines.append(f"Simulating: {done:.0%}")
        elif not comparison.first:
            lines.append("No difference from the recording.")
        return lines

    def frame(self, tick: int) -> Frame | None:
        """The ghosts at a tick. None if their run has not got so far, or was won before it."""
        second = second_of(tick)
        if second not in self._seconds or not self.since <= tick <= self._reached:
            return None
        return self._decoder(second).frame(tick - self._seconds[second].first)

    def apart_from(self, recorded: Frame) -> Frame | None:
        """The ghosts of that tick, without any that match the recording and would only blur it."""
        frame = self.frame(recorded.tick)
        if frame is None:
            return None
        same = set(map(_pose, recorded.actors))
        return frame._replace(actors=tuple(a for a in frame.actors if _pose(a) not in same))

    def update(self, seconds: float, playback: Playback) -> None:
        try:
            if self._watcher.changed(seconds):
                self._begin()
            ahead = playback.playing and self._reached > playback.tick + TICKS_PER_SECOND
            deadline = time.perf_counter() + (_LEISURELY if ahead else _HURRIED)
            while self._frames and time.perf_counter() < deadline:
                self._simulate_a_tick(self._frames)
        except BadInput as error:
            self.error = str(error.problems[0])

    def _begin(self) -> None:
        read_at, recording = time.time_ns(), self._recording
        current = read_current(recording, self._options, since=self.since)
        self.since = current.since  # later than was asked, if the run went on from a saved world
        self._watcher.watch(current.files, read_at)
        self.error = ""
        self._settings = changed_settings(current)
        ticks = range(self.since, recording.last_tick + 1)
        self._comparison = RunComparison(recording, current.run, hold=self.hold, ticks=ticks)
        self._frames: Iterator[Frame | None] | None = self._comparison.frames()
        self._reached = -1
        self._encoder: SecondEncoder | None = None
        self._seconds: dict[int, Second] = {}  # compressed, as in a file
        self._decoder = lru_cache(maxsize=2)(self._decode)
        self.outline = lru_cache(maxsize=256)(self._read_outline)

    def _simulate_a_tick(self, frames: Iterator[Frame | None]) -> None:
        try:
            frame = next(frames)
        except StopIteration:
            frame = self._frames = None
        if frame:
            self._encoder = self._encoder or SecondEncoder(frame.tick)
            self._encoder.add(frame)
            self._reached = frame.tick
        if self._encoder and (not self._frames or self._reached % TICKS_PER_SECOND == 0):
            self._seconds[second_of(self._reached)] = self._encoder.packed()
            self._encoder = None

    def _decode(self, second: int) -> SecondDecoder:
        return SecondDecoder(unpack(self._seconds[second].data))

    def _read_outline(self, second: int) -> Outline:
        return OUTLINE.validate_json(unpack(self._seconds[second].outline))


def _pose(actor: ActorFrame) -> tuple[object, ...]:
    return (
        actor.id,
        round(actor.x, 2),
        round(actor.y, 2),
        actor.facing,
        actor.state,
        actor.attack_phase,
    )
