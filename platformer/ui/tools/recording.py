"""The recording keys and the inspector, as tools of the running game."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.paths import recordings_folder
from platformer.recording.explaining.event_log import LogLine, Narrator, clock
from platformer.recording.format import SUFFIX
from platformer.recording.session import Tick
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.tools.inspector import Inspector
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.world.simulation import Simulation

CROWD: Final = 40  # enemies; with more, keeping rays and reasons for clips would slow the game

_LOG_LINES: Final = 500
_TOAST_SECONDS: Final = 6
_STILL_SECONDS: Final = 0.5  # longer than a tick in the slowest motion


class RecordingTool(Tool):
    """Always keeps the last half minute for a clip, and writes a file when asked."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._watch(recording=game.record_to is not None)
        self._recorder = game.session.record()
        self._canvas = Canvas()
        self._flush_in = math.inf  # seconds
        if game.record_to:
            with self._going_on():  # the command line has already asked about overwriting
                self._recorder.start(game.record_to, overwrite=True)

    def on_action(self, action: str) -> bool:
        with self._going_on():
            if action == "clip":
                self._recorder.save_clip(path := self._new_path("clip"))
                self._tell_saved("a clip", path)
            elif action == "record" and self._recorder.path:
                self.close()
            elif action == "record":
                self._recorder.start(self._new_path("recording"))
                self._watch(recording=True)
        return action in ("clip", "record")

    def on_tick(self, tick: Tick) -> None:
        self._watch(recording=self._recorder.path is not None)
        self._flush_in = _STILL_SECONDS

    def update(self, seconds: float) -> None:
        """Flush the file while the game stands still, since only whole seconds are written."""
        self._flush_in -= seconds
        if self._flush_in < 0:
            self._flush_in = math.inf
            with self._going_on():
                self._recorder.flush()

    def draw(self) -> None:
        if self._recorder.path:
            canvas = self._canvas
            width, height = canvas.fit(least=0.8)
            x, y = width - 470, height - 26
            canvas.panel((x, y - 15, x + 112, y + 15))
            canvas.disc(x + 17, y, 7, style.HEART)
            seconds = clock(self.game.scene.frame.tick).partition(".")[0]
            canvas.text(f"REC {seconds}", x + 31, y + 9, 12, bold=True)
            canvas.draw()

    def close(self) -> None:
        if path := self._recorder.path:
            with self._going_on():
                self._recorder.close()
                self._tell_saved("the recording", path)

    def _watch(self, *, recording: bool) -> None:
        session = self.game.session
        session.watch("recorder", recording or len(session.world.level.enemies) <= CROWD)

    def _new_path(self, kind: str) -> Path:
        folder = recordings_folder()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            level = re.sub(r"\W+", "-", self.game.session.run.level.name.lower())[:40].strip("-")
            stem = f"{level or 'level'}-{kind}-{time.strftime('%Y-%m-%d-%H%M%S')}"
            paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
            return next(path for path in paths if not path.exists())
        except OSError as error:
            raise BadInput(Problem(str(folder), f"cannot be written: {error.strerror}")) from error

    def _tell_saved(self, what: str, path: Path) -> None:
        listed = self.game.window.go_home and path.parent == recordings_folder()
        where = " Watch it under Recordings, in the main menu." if listed else ""
        self._notify(f"Saved {what}.{where}\n{path}")

    def _notify(self, text: str) -> None:
        self.game.window.notify(text, _TOAST_SECONDS)

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        """A file that cannot be written is no reason to stop the game."""
        try:
            yield
        except BadInput as error:
            self._notify(f"Could not record. {error}")


class InspectorTool(Tool):
    """Shows the selected actor's readings, buttons and reasons."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._inspector = Inspector(
            game.scene, game.window.bindings.fill("{next_actor} Next    {back} Close")
        )
        self._narrator = Narrator()
        self._log: deque[LogLine] = deque(maxlen=_LOG_LINES)
        self._ticked = False

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        return self._inspector.press(x, y)

    def on_mouse_scroll(self, x: float, y: float, amount: float) -> bool:
        return self._inspector.scroll(x, y, amount)

    def on_tick(self, tick: Tick) -> None:
        self._ticked = True
        if self.game.session.world.watch:
            self._log += self._narrator.tell(tick.frame)

    def on_rewind(self, world: Simulation) -> None:
        self._narrator = Narrator()
        self._narrator.tell(world.frame())  # so that what is already going on gets no line
        while self._log and self._log[-1].tick > world.tick:
            self._log.pop()

    def draw(self) -> None:
        frame, actor = self.game.scene.frame, self.game.scene.overlay.selected
        self.game.session.watch("inspector", actor is not None)
        lines = (line for line in self._log if line.tick <= frame.tick)
        log = [line for line in lines if line.concerns(actor)] if actor else ()
        self._inspector.draw(frame, log, moving=self._ticked)
        self._ticked = False


TOOLS: Final = (RecordingTool, InspectorTool)
