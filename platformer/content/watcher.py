"""Notices that files have changed, and waits until their editor has finished with them."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Final

_POLL: Final = 0.05  # seconds between looks
_SETTLE: Final = 0.15  # a change must stand this long
_SETTLE_EMPTY: Final = 1.0  # an editor that saves in two steps leaves a file empty or missing

_Stamp = tuple[int, int, int, int] | None  # size, two times and identity; None if missing


def _stamp(path: Path) -> _Stamp:
    try:
        found = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    size = 1 if stat.S_ISDIR(found.st_mode) else found.st_size  # Windows gives a folder's as 0
    return size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


class Watcher:
    """Polls, since a level has few files and polling behaves alike on every system."""

    def __init__(self) -> None:
        self._known: dict[Path, _Stamp] = {}
        self._latest: dict[Path, _Stamp] = {}
        self._since_look = self._steady = 0.0

    def watch(self, files: Iterable[Path], read_at: int) -> None:
        """Watch just these. `read_at` is the `time.time_ns()` before they were read."""
        self._latest = {path: _stamp(path) for path in files}
        self._known = {
            path: self._known.get(path, None if stamp and stamp[1] > read_at else stamp)
            for path, stamp in self._latest.items()
        }

    def forget(self, path: Path) -> None:
        """For a file that this program has just written, and is about to read again."""
        self._known.pop(path, None)

    def changed(self, seconds: float) -> set[Path]:
        """Let time pass. Gives each finished change once."""
        self._since_look += seconds
        if self._since_look < _POLL:
            return set()
        now = {path: _stamp(path) for path in self._known}
        self._steady = self._steady + self._since_look if now == self._latest else 0.0
        self._latest, self._since_look = now, 0.0
        changes = {path for path, stamp in now.items() if stamp != self._known[path]}
        emptied = any(stamp is None or stamp[0] == 0 for stamp in map(now.get, changes))
        if not changes or self._steady < (_SETTLE_EMPTY if emptied else _SETTLE):
            return set()
        self._known = now
        return changes
