"""Saving a file changes the running game."""

from typing import Final

from platformer.content.errors import Problem
from platformer.content.folders import is_yaml
from platformer.ui.draw import style
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.ui.widgets import Note, Widgets
from platformer.wording import listed
from platformer.world.commands import ReplaceLevel

_WIDTH: Final = 520  # pixels; it fits between the inspector and the panel
_BELOW_TOP: Final = 120  # clear of a toast
_MOST_SHOWN: Final = 3


class LiveReload(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._canvas = Widgets[None]()
        if self.edits.unsaved and self.session.loaded:
            self.edits.apply_to(self.session)

    def update(self, seconds: float) -> None:
        edits = self.edits
        if not (changed := edits.changed_files(seconds)):
            return
        was_broken = bool(edits.problems)
        replaced = edits.reload()
        if edits.problems:
            return
        files = sorted(changed.intersection(edits.loaded.files))
        if not all(map(is_yaml, files)):  # a map's art can change while its level stays equal
            self.session.send(ReplaceLevel(level=edits.level()))
        if edits.apply_to(self.session) or files or was_broken:
            names = listed((path.name for path in files), _MOST_SHOWN) or "the files"
            lost = f", which replaces your unsaved {', '.join(replaced)}" if replaced else ""
            self.window.notify(f"Reloaded {names}{lost}", 5 if replaced else 2, "reload")

    def draw(self) -> None:
        if not (problems := self.edits.problems):
            return
        rows = [("Not reloaded. The last good settings stay in force.", style.WARNING)]
        rows += [row for problem in problems[:_MOST_SHOWN] for row in _rows(problem)]
        if len(problems) > _MOST_SHOWN:
            more = f"and {len(problems) - _MOST_SHOWN} more: platformer check lists them all"
            rows.append((more, style.MUTED))
        width, height = self._canvas.begin()
        self._canvas.draw_notice(rows, (width - _WIDTH) / 2 + 20, height - _BELOW_TOP, _WIDTH)


def _rows(problem: Problem) -> list[Note]:
    excerpt = " ".join(problem.excerpt.split())[:80]
    return [(str(problem)[-400:], style.TEXT), *[(f"      {excerpt}", style.MUTED)] * bool(excerpt)]
