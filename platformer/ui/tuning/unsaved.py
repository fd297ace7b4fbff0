"""Saving all that was tuned, and asking before the window closes on it."""

from collections.abc import Callable
from typing import Final

from platformer.content.files import shown
from platformer.tuning.live_edits import Drafts, save_all, unsaved
from platformer.ui.app.window import GameWindow
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.wording import listed

_MOST_LISTED: Final = 6
_LONGEST_LINE: Final = 120  # characters


class QuitQuestion(MenuPage):
    """Its own class, so that a second click on the close button does not ask twice."""


def save_everything(window: GameWindow, drafts: Drafts) -> bool:
    """Says what was saved and what was not. True if nothing is left."""
    saved, problems = save_all(drafts)
    if saved:
        window.notify(f"Saved {listed(map(shown, saved), _MOST_LISTED)}", 3)
    if problems:
        window.notify("Not saved: " + listed(map(str, problems), 3, "\n"), 8)
    return not problems


def ask_before_quitting(window: GameWindow, drafts: Drafts, close: Callable[[], None]) -> bool:
    """True if there is something to ask about, and the window must stay for now."""

    def save_and_close() -> None:
        if save_everything(window, drafts):
            close()

    def discard_and_close() -> None:
        drafts.clear()
        close()

    if drafts and not isinstance(window.pages.top, QuitQuestion):
        items = [
            MenuItem("Save all and quit", save_and_close),
            MenuItem("Quit without saving", discard_and_close),
            MenuItem("Keep tuning", window.pages.close),
        ]
        window.pages.open(
            QuitQuestion(window, "Unsaved tuning", items, width=520, note=_list(drafts))
        )
    return bool(drafts)


def _list(drafts: Drafts) -> str:
    lines = [
        line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
        for line in unsaved(drafts)
    ]
    return listed(lines, _MOST_LISTED, "\n")
