"""Saving edited levels and tuned archetypes, and asking about them before the window closes."""

from collections.abc import Callable
from functools import partial
from typing import Final

from platformer.content.files import shown
from platformer.editing.draft import ChangedMeanwhile, Draft
from platformer.tuning.live_edits import describe_unsaved, save_all
from platformer.ui.app.window import GameWindow
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.wording import listed, shortened

_MOST_LISTED: Final = 6
_LONGEST_LINE: Final = 120  # characters


class _Question(MenuPage):
    """A menu that closes as it is answered."""

    def choose(self, item: MenuItem) -> None:
        self.window.pages.close()
        super().choose(item)


def save_tuning(window: GameWindow) -> None:
    """Save every tuned archetype, and say what was saved and what was not."""
    saved, problems = save_all(window.workspace.tuning)
    if saved:
        window.notify(f"Saved {listed(map(shown, saved), _MOST_LISTED)}", 3)
    if problems:
        window.report(problems, "Not saved: ")


def save_level(window: GameWindow, draft: Draft, then: Callable[[], None] = lambda: None) -> None:
    """`then` is called once the draft and its file agree, which may take a question."""

    def save(*, as_copy: bool) -> None:
        is_copy = as_copy or draft.is_shipped
        path = shown(draft.save_copy() if as_copy else draft.save())
        window.notify(f"Saved {'your own copy, ' * is_copy}{path}", 6 if is_copy else 2, "editor")
        then()

    def drop() -> None:
        draft.drop_changes()
        then()

    with window.reporting("Not saved: ", "editor"):
        try:
            save(as_copy=False)
        except ChangedMeanwhile as error:
            items = [
                MenuItem("Save mine as a copy", partial(save, as_copy=True)),
                MenuItem("Drop my changes", drop),
                MenuItem("Keep editing"),
            ]
            window.pages.open(_Question(window, "Two versions", items, width=560, note=str(error)))


def ask_about_unsaved(window: GameWindow) -> bool:
    """Ask about one level, or else the tuning. False if there is nothing to ask about.

    Each answer requests to quit again, which asks about whatever is left.
    """
    workspace = window.workspace

    def then_quit(step: Callable[[], None]) -> Callable[[], None]:
        def answer() -> None:
            step()
            window.request_quit()

        return answer

    if isinstance(window.pages.top, _Question):  # the close button was clicked twice
        return True
    if draft := next((it for it in workspace.drafts if it.is_changed), None):
        title, note = "Unsaved level", f"{shown(draft.path)} has changes that are not saved."
        items = [
            MenuItem("Save and quit", partial(save_level, window, draft, window.request_quit)),
            MenuItem("Quit without saving", then_quit(partial(workspace.drafts.remove, draft))),
            MenuItem("Keep editing"),
        ]
    elif workspace.tuning:
        lines = (shortened(it, _LONGEST_LINE, "…") for it in describe_unsaved(workspace.tuning))
        title, note = "Unsaved tuning", listed(lines, _MOST_LISTED, "\n")
        items = [
            MenuItem("Save all and quit", then_quit(partial(save_tuning, window))),
            MenuItem("Quit without saving", then_quit(workspace.tuning.clear)),
            MenuItem("Keep tuning"),
        ]
    else:
        return False
    window.pages.open(_Question(window, title, items, width=520, note=note))
    return True
