"""The way from a running level into the editor."""

from collections import deque
from typing import Final

from platformer.content.errors import BadInput
from platformer.editing.draft import Draft
from platformer.recording.session import Tick
from platformer.ui.editor.drafts import Drafts, Footprints
from platformer.ui.editor.view import EditorView
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.ui.tuning.context import apply, edits_of
from platformer.ui.tuning.sandbox import NO_FILES
from platformer.units import Point

_DOT_EVERY: Final = 2  # ticks
_FEWEST_DOTS: Final = 15  # a shorter run does not take the place of the last one
_MOST_DOTS: Final = 3600


class Editing(Tool):
    """Keeps the player's path for the editor, and keeps the run in step with an unsaved draft."""

    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        loaded = game.session.loaded
        self._drafts = Drafts.of(game.window)
        self._draft = self._drafts.find(loaded.path) if loaded else None
        self._run: deque[tuple[int, Point]] = deque(maxlen=_MOST_DOTS)
        self._shift = self._draft.level.shift if self._draft else (0, 0)
        if loaded and self._draft and self._draft.loaded.unsaved_text != loaded.unsaved_text:
            self._play(self._draft)

    def on_tick(self, tick: Tick) -> None:
        now, player, run = tick.frame.tick, tick.frame.actors[0], self._run
        while run and run[-1][0] >= now:  # time was rewound
            run.pop()
        if now % _DOT_EVERY == 0 and not (run and run[-1][1] == (player.x, player.y)):
            run.append((now, (player.x, player.y)))

    def update(self, seconds: float) -> None:
        draft = self._draft
        if draft and draft.is_changed and draft.files_changed(seconds):
            try:
                draft.take_in_file()
                self._play(draft)
            except BadInput as error:
                self.game.window.notify(str(error), 8, "reload")

    def open_editor(self) -> None:
        game, loaded = self.game, self.game.session.loaded
        try:
            if loaded is None:
                game.window.notify(NO_FILES)
                return
            if self._draft is None:
                options = loaded.options.model_copy(update={"start": None})
                self._draft = Draft(loaded.path, options, game.window.project.folder)
                self._drafts.all.append(self._draft)
            if len(self._run) >= _FEWEST_DOTS:
                self._drafts.runs[self._draft] = Footprints(
                    [at for _, at in self._run], self._shift
                )
            game.window.show_view(EditorView(game, self._draft))
        except BadInput as error:
            game.window.notify(str(error), 8, "editor")

    def _play(self, draft: Draft) -> None:
        if edits := edits_of(self.game):
            edits.loaded = draft.loaded
            edits.reload()
            apply(self.game, edits)
