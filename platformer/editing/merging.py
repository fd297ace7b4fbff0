"""Joins the editor's changes to a level with those that were made to its file meanwhile."""

from difflib import SequenceMatcher
from typing import NamedTuple

from platformer.editing.level_text import LevelText


class Conflict(Exception):
    """Both changed the same place."""


class _Hunk(NamedTuple):
    start: int  # in the lines of the text that both began from
    end: int
    lines: list[str]


def merged(base: LevelText, ours: LevelText, theirs: LevelText) -> LevelText:
    """`ours` and `theirs` both began as `base`. Raises Conflict."""
    if ours.text == base.text:
        return ours.rewritten(theirs.text)
    if ours.shift != base.shift:
        raise Conflict  # their places are measured from another corner
    above, grids, below = zip(*map(_parts, (base, ours, theirs)), strict=True)
    return ours.rewritten(_by_lines(*above) + _by_cells(*grids) + _by_lines(*below))


def _parts(level: LevelText) -> tuple[str, str, str]:
    """The text above the grid, the grid, and the text below it.

    Rows of a grid are so alike that matching them as lines could shift some.
    """
    grid = level.find("grid")
    if grid is None:
        raise Conflict
    return level.text[: grid.start], level.text[grid.start : grid.end], level.text[grid.end :]


def _by_cells(base: str, ours: str, theirs: str) -> str:
    """Merges a grid row by row, and a row that both have changed symbol by symbol."""
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    rows = [text.splitlines(keepends=True) for text in (base, ours, theirs)]
    pieces = rows if len(rows[0]) > 1 else [list(base), list(ours), list(theirs)]
    if len(base) == 1 or len(set(map(len, pieces))) > 1:
        raise Conflict
    return "".join(map(_by_cells, *pieces))


def _by_lines(base: str, ours: str, theirs: str) -> str:
    old = base.split("\n")
    hunks = _hunks(old, theirs)
    hunks += [hunk for hunk in _hunks(old, ours) if hunk not in hunks]
    lines: list[str] = []
    done = 0
    for hunk in sorted(hunks, key=lambda hunk: hunk[:2]):
        if hunk.start < done:
            raise Conflict
        lines += old[done : hunk.start] + hunk.lines
        done = hunk.end
    return "\n".join(lines + old[done:])


def _hunks(old: list[str], text: str) -> list[_Hunk]:
    new = text.split("\n")
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [_Hunk(a, b, new[c:d]) for step, a, b, c, d in steps if step != "equal"]
