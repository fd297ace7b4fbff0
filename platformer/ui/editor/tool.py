"""The way from a running level into the editor."""

from collections import deque
from typing import Final

from platformer.editing.draft import Draft
from platformer.recording.session import Tick
from platformer.ui.app.workspace import Footprints
from platformer.ui.editor.view import EditorView
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.units import Point

_DOT_EVERY: Final = 2  # ticks
_FEWEST_DOTS: Final = 15  # a shorter run does not take the place of the last one
_MOST_DOTS: Final = 3600


class EditorTool(Tool):
    """Keeps the player's path for the editor, and keeps the run in step with an unsaved draft."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        loaded = game.session.loaded
        self._draft = self.window.workspace.draft_of(loaded.path) if loaded else None
        self._steps: deque[tuple[int, Point]] = deque(maxlen=_MOST_DOTS)
        self._shift = self._draft.level.shift if self._draft else (0, 0)
        if loaded and self._draft and self._draft.loaded.unsaved_text != loaded.unsaved_text:
            self._play(self._draft)

    def on_tick(self, tick: Tick) -> None:
        now, player, run = tick.frame.tick, tick.frame.actors[0], self._steps
        while run and run[-1][0] >= now:  # time was rewound
            run.pop()
        if now % _DOT_EVERY == 0 and not (run and run[-1][1] == (player.x, player.y)):
            run.append((now, (player.x, player.y)))

    def update(self, seconds: float) -> None:
        draft = self._draft
        if draft and draft.is_changed and draft.files_changed(seconds):
            with self.window.reporting(topic="reload"):
                draft.take_in_file()
                self._play(draft)

    def open_editor(self) -> None:
        workspace = self.window.workspace
        with self.window.reporting(topic="editor"):
            loaded = self.session.loaded or self.edits.loaded  # a recording names its level's file
            self._draft = self._draft or workspace.draft_of(loaded.path)
            if self._draft is None:
                options = loaded.options.model_copy(update={"start": None})
                self._draft = Draft(loaded.path, options, self.window.project.folder)
                workspace.drafts.append(self._draft)
            if len(self._steps) >= _FEWEST_DOTS:
                points = [at for _, at in self._steps]
                workspace.footprints[self._draft] = Footprints(points, self._shift)
            self.window.show_view(EditorView(self.game, self._draft))

    def _play(self, draft: Draft) -> None:
        self.edits.loaded = draft.loaded
        self.edits.reload()
        self.edits.apply_to(self.session)
