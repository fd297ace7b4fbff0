"""The levels that have been edited in a window: saving them, and asking before it closes."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.editing.brushes import MOVE
from platformer.editing.draft import ChangedMeanwhile, Draft
from platformer.editing.level_text import Cell
from platformer.ui.app.window import GameWindow
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.units import Point


class Footprints(NamedTuple):
    """Where the player went."""

    points: list[Point]
    shift: Cell  # that the level had then


class _Question(MenuPage):
    """Its own class, so that a second click on the close button does not ask twice."""


class Drafts:
    """It is one of the window's quit guards, so a draft outlasts the run that it began in."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self.all: list[Draft] = []
        self.runs: dict[Draft, Footprints] = {}  # the last in each
        self.brush = MOVE  # as the editor was last left
        self.scale: float | None = None  # likewise

    @staticmethod
    def of(window: GameWindow) -> "Drafts":
        for guard in window.quit_guards:
            if isinstance(guard, Drafts):
                return guard
        window.quit_guards.insert(0, drafts := Drafts(window))
        return drafts

    def find(self, path: Path) -> Draft | None:
        return next((draft for draft in self.all if draft.path == path), None)

    def save(self, draft: Draft, then: Callable[[], None]) -> None:
        """`then` is called once the draft and its file agree, which may take a question."""
        window = self._window

        def saved(path: Path, how: str = "") -> None:
            window.notify(f"Saved {how}{shown(path)}", 6 if how else 2, "editor")
            then()

        def save_copy() -> None:
            window.pages.close()
            saved(draft.save_copy(), "your own copy, ")

        def drop() -> None:
            window.pages.close()
            draft.drop_changes()
            then()

        try:
            how = "your own copy, " * draft.is_shipped
            saved(draft.save(), how)
        except ChangedMeanwhile as error:
            items = [
                MenuItem("Save mine as a copy", save_copy),
                MenuItem("Drop my changes", drop),
                MenuItem("Keep editing", window.pages.close),
            ]
            window.pages.open(_Question(window, "Two versions", items, width=560, note=str(error)))
        except BadInput as error:
            window.notify(f"Not saved: {error}", 8, "editor")

    def __call__(self, close: Callable[[], None]) -> bool:
        """Asks about one draft at a time. Each answer asks to quit again, for the other guards."""
        window = self._window
        draft = next((draft for draft in self.all if draft.is_changed), None)
        if draft is None or isinstance(window.pages.top, _Question):
            return draft is not None

        def save() -> None:
            window.pages.close()
            self.save(draft, window.request_quit)

        def drop() -> None:
            window.pages.close()
            self.all.remove(draft)
            window.request_quit()

        items = [
            MenuItem("Save and quit", save),
            MenuItem("Quit without saving", drop),
            MenuItem("Keep editing", window.pages.close),
        ]
        note = f"{shown(draft.path)} has changes that are not saved."
        window.pages.open(_Question(window, "Unsaved level", items, width=520, note=note))
        return True
