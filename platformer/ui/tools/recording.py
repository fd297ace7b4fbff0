"""The keys that record the running game."""

import math
import re
import time
from itertools import count
from pathlib import Path
from typing import Final

from platformer.content.files import reporting_failure
from platformer.paths import recordings_folder
from platformer.recording.explaining.event_log import clock
from platformer.recording.format import SUFFIX
from platformer.recording.session import Tick
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.tools.tool import Actions, RunningGame, Tool

FAILED: Final = "Could not record. "  # which is no reason to stop the game
CROWD: Final = 40  # enemies; with more, keeping rays and reasons for clips would slow the game

_STILL_SECONDS: Final = 0.5  # longer than a tick in the slowest motion


class RecordingTool(Tool):
    """Always keeps the last half minute for a clip, and writes a file when asked."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._watch(recording=game.record_to is not None)
        self._recorder = game.session.record()
        self._canvas = Canvas()
        self._flush_in = math.inf  # seconds
        if game.record_to:  # the command line has already asked about overwriting it
            with self.window.reporting(FAILED):
                self._recorder.start(game.record_to, overwrite=True)

    def actions(self) -> Actions:
        return {"record": self.close if self._recorder.path else self._start}

    def save_clip(self) -> None:
        with self.window.reporting(FAILED):
            self._recorder.save_clip(path := self._new_path("clip"))
            self._tell_saved("a clip", path)

    def on_tick(self, tick: Tick) -> None:
        self._watch(recording=self._recorder.path is not None)
        self._flush_in = _STILL_SECONDS

    def update(self, seconds: float) -> None:
        """Flush the file while the game stands still, since only whole seconds are written."""
        self._flush_in -= seconds
        if self._flush_in < 0:
            self._flush_in = math.inf
            with self.window.reporting(FAILED):
                self._recorder.flush()

    def draw(self) -> None:
        if self._recorder.path:
            canvas = self._canvas
            width, height = canvas.fit(least=0.8)
            x, y = width - 470, height - 26
            canvas.panel((x, y - 15, x + 112, y + 15))
            canvas.disc(x + 17, y, 7, style.HEART)
            seconds = clock(self.scene.frame.tick).partition(".")[0]
            canvas.text(f"REC {seconds}", x + 31, y + 9, 12, bold=True)
            canvas.draw()

    def close(self) -> None:
        if path := self._recorder.path:
            with self.window.reporting(FAILED):
                self._recorder.close()
                self._tell_saved("the recording", path)

    def _start(self) -> None:
        with self.window.reporting(FAILED):
            self._recorder.start(self._new_path("recording"))
            self._watch(recording=True)

    def _watch(self, *, recording: bool) -> None:
        self.session.watch("recorder", recording or len(self.session.level.enemies) <= CROWD)

    def _new_path(self, kind: str) -> Path:
        folder = recordings_folder()
        with reporting_failure(folder):
            folder.mkdir(parents=True, exist_ok=True)
            level = re.sub(r"\W+", "-", self.session.run.level.name.lower())[:40].strip("-")
            stem = f"{level or 'level'}-{kind}-{time.strftime('%Y-%m-%d-%H%M%S')}"
            paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
            return next(path for path in paths if not path.exists())

    def _tell_saved(self, what: str, path: Path) -> None:
        listed = self.window.go_home and path.parent == recordings_folder()
        where = " Watch it under Recordings, in the main menu." if listed else ""
        self.window.notify(f"Saved {what}.{where}\n{path}", 6)
