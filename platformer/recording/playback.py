"""A position in a recording that can be played, stepped and sent to the next event."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Final

from platformer.recording.explaining.event_log import SETTLE, LogLine, Narrator
from platformer.recording.explaining.explain import commanded
from platformer.recording.format import Outline, second_of, ticks_of
from platformer.recording.reader import Damaged, Recording
from platformer.units import TICKS_PER_SECOND, clamp

SPEEDS: Final = (0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8)
LOG_SECONDS: Final = 8  # how far the log is read each way; it means unpacking every frame

_LONGEST_STEP: Final = 0.1  # seconds; after a stall, playing goes on from where it was


class Playback:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.playing = False
        self.speed = 1.0
        self._position = float(recording.first_tick)  # in ticks; between two, they are blended
        self.outline = lru_cache(maxsize=256)(self._read_outline)
        self._log = lru_cache(maxsize=4 * LOG_SECONDS)(self._read_log)

    @property
    def tick(self) -> int:
        return -int(-self._position // 1)

    @property
    def blend(self) -> float:
        """How far the picture is from the tick before to this one."""
        return 1 - (self.tick - self._position)

    def seek(self, tick: float) -> None:
        self._position = clamp(round(tick), self.recording.first_tick, self.recording.last_tick)

    def pause(self) -> None:
        self.playing = False
        self.seek(self.tick)

    def play(self) -> None:
        if self.tick == self.recording.last_tick:
            self.seek(0)
        self.playing = True

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + steps, 0, len(SPEEDS) - 1))]

    def advance(self, seconds: float) -> None:
        if self.playing:
            self._position += min(seconds, _LONGEST_STEP) * self.speed * TICKS_PER_SECOND
            if self._position >= self.recording.last_tick:
                self.pause()

    def lately(self, actor: str) -> list[LogLine]:
        """The last few seconds of an actor's log, oldest first."""
        seconds = reversed(self._seconds(-1)[:LOG_SECONDS])
        lines = (line for second in seconds for line in self._log(second, actor))
        return [line for line in lines if line.tick <= self.tick]

    def next_event(
        self, direction: int, actor: str | None = None, also: Collection[int] = ()
    ) -> int | None:
        """The nearest mark that way (1 or -1) or, given an actor, its nearest change of mind."""
        for distance, second in enumerate(self._seconds(direction)):
            ticks = list(self._events(second, actor, closely=distance < LOG_SECONDS))
            ticks += (tick for tick in also if second_of(tick) == second)
            ahead = [tick * direction for tick in ticks if (tick - self.tick) * direction > 0]
            if ahead:
                return min(ahead) * direction
        return None

    def _seconds(self, direction: int) -> range:
        """From this second to one end of the recording."""
        end = self.recording.last_tick if direction > 0 else self.recording.first_tick
        return range(second_of(self.tick), second_of(end) + direction, direction)

    def _events(self, second: int, actor: str | None, closely: bool) -> Iterator[int]:
        spans, marks = self.outline(second)
        yield from (mark.tick for mark in marks if actor in (None, mark.actor))
        if actor is None:
            return
        if closely:
            yield from (line.tick for line in self._log(second, actor))
        before = self.outline(second - 1).spans
        going_on = {(span.state, span.last + 1) for span in before if span.actor == actor}
        for span in spans:
            if span.actor == actor and (span.state, span.first) not in going_on:
                yield span.first

    def _read_outline(self, second: int) -> Outline:
        with suppress(Damaged):  # damage shows as a gap, and is reported when it is reached
            return self.recording.outline(second)
        return Outline([], [])

    def _read_log(self, second: int, actor: str) -> list[LogLine]:
        recording, ticks = self.recording, ticks_of(second)
        # Reading starts a little early, so that a reason which merely continues gets no new line.
        start, end = (
            max(ticks[0] - 2 * SETTLE, recording.first_tick),
            min(ticks[-1], recording.last_tick),
        )
        narrator = Narrator()
        lines: list[LogLine] = []
        with suppress(Damaged):
            for frame in recording.frames(range(start, end + 1), only=actor):
                lines += (*commanded(recording, frame.tick), *narrator.tell(frame))
        return [line for line in lines if line.tick in ticks and line.concerns(actor)]
