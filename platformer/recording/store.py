"""A recording's file while it is being written."""

import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from functools import reduce
from itertools import chain
from pathlib import Path
from typing import Final

from platformer.content.files import new_file, reporting_failure
from platformer.recording.format import (
    APPLICATION_ID,
    COMMANDS,
    TABLES,
    VERSION,
    Header,
    Second,
    extent_checksum,
    pack_buttons,
    second_of,
    ticks_of,
)
from platformer.recording.inputs import Run
from platformer.recording.keyframes import KeyframePacker
from platformer.units import ticks
from platformer.world.commands import level_after
from platformer.world.simulation import Simulation

_KEYFRAME_SHARE: Final = 0.45  # keyframes may add this share of the frames' size to a file
_KEYFRAME_GAP: Final = ticks(5)  # the least; making one takes as long as drawing a frame
_FIRST_KEYFRAME_SIZE: Final = 20_000  # bytes; a guess, until one has been made


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to undo a write that was interrupted."""
    return Path(f"{path.resolve()}-journal")


class Store:
    """Each second is one transaction, so the file is whole whenever the process stops."""

    def __init__(
        self,
        path: Path,
        header: Header,
        run: Run,
        seconds: list[Second],
        worlds: Iterable[Simulation],
        *,
        overwrite: bool,
    ) -> None:
        """`worlds` are the one that is recorded as it has been, oldest first, for keyframes."""
        self.path = path
        self._run = run
        self._first = seconds[0].first
        self._last = 0
        self._level = run.level  # as the commands up to that tick left it
        self._packer = KeyframePacker()
        self._keyframe_at, self._keyframe_size = 0, _FIRST_KEYFRAME_SIZE  # the last one's
        self._allowance = 0.0  # bytes that keyframes may still take
        with new_file(path, overwrite) as draft, closing(_connect(draft)) as self._db:
            self._create(header)
            self._write(seconds)
            for world in filter(lambda it: it.tick, worlds):  # tick 0 is made from the level
                # Without its first keyframe, a clip would be simulated from tick 0.
                self._write_keyframe(world, at_any_cost=self._first > 0 and not self._keyframe_at)
            journal_of(path).unlink(missing_ok=True)  # an old journal would corrupt the new file
        with reporting_failure(path):
            self._db = _connect(path)

    def append(self, second: Second, world: Simulation | None = None) -> None:
        """Store a second, which may be a longer form of the last one, and the inputs up to it.

        `world` is as that second left it, and becomes a keyframe if one is due.
        """
        with reporting_failure(self.path, f"; it is whole up to tick {self._last}"):
            self._write([second])
            if world:
                self._write_keyframe(world)

    def second(self, number: int) -> Second | None:
        """Read a second back from the file, if it is there."""
        held = ticks_of(number)
        with reporting_failure(self.path):
            query = "SELECT outline, data FROM frames WHERE second = ?"
            row = self._db.execute(query, (number,)).fetchone()
        return row and Second(max(held[0], self._first), min(held[-1], self._last), *row)

    def cut_back(self, second: Second) -> None:
        """Make this the last second. The run must have been cut back to its last tick."""
        tick = second.last
        with reporting_failure(self.path, f"; it is whole up to tick {self._last}"), self._db as db:
            for table in ("frames", "buttons"):
                db.execute(f"DELETE FROM {table} WHERE second >= ?", (second_of(tick),))
            self._first, self._last = min(self._first, second.first), min(self._last, tick - 1)
            db.execute("DELETE FROM keyframes WHERE tick > ?", (tick,))
            if self._keyframe_at > tick:
                self._packer, self._keyframe_at = KeyframePacker(), tick
            for table in ("commands", "edits"):
                db.execute(f"DELETE FROM {table} WHERE tick > ?", (self._last,))
            edits = (self._run.commands[when] for (when,) in db.execute("SELECT tick FROM edits"))
            self._level = reduce(level_after, chain.from_iterable(edits), self._run.level)
            self._write([second])

    def close(self) -> None:
        self._db.close()

    def _create(self, header: Header) -> None:
        self._db.execute("PRAGMA page_size = 1024")  # a second of a small level fills about one
        self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._db.execute(f"PRAGMA user_version = {VERSION}")
        for table in TABLES.values():
            self._db.execute(table)
        packed = zlib.compress(header.model_dump_json().encode())
        self._db.execute("INSERT INTO header VALUES (?)", (packed,))

    def _write(self, seconds: list[Second]) -> None:
        last = seconds[-1].last
        extent = (self._first, last, extent_checksum(self._first, last))
        frames = [(second_of(second.first), second.outline, second.data) for second in seconds]
        with self._db as db:
            db.executemany("REPLACE INTO buttons VALUES (?, ?)", self._buttons(last))
            self._write_commands(last)
            db.executemany("REPLACE INTO frames VALUES (?, ?, ?)", frames)
            db.execute("DELETE FROM extent")
            db.execute("INSERT INTO extent VALUES (?, ?, ?)", extent)
        self._allowance += _KEYFRAME_SHARE * sum(
            len(second.data) for second in seconds if second.first > self._last
        )
        self._last = last

    def _write_keyframe(self, world: Simulation, at_any_cost: bool = False) -> None:
        is_due = world.tick >= self._keyframe_at + _KEYFRAME_GAP
        if not (at_any_cost or (is_due and self._allowance >= self._keyframe_size)):
            return
        self._keyframe_at = world.tick
        if keyframe := self._packer.pack(world):
            with self._db as db:
                db.execute("REPLACE INTO keyframes VALUES (?, ?, ?)", keyframe)
            self._keyframe_size = len(keyframe.data)
            self._allowance -= len(keyframe.data)

    def _buttons(self, last: int) -> Iterable[tuple[int, bytes]]:
        for second in range(max(1, second_of(self._last + 1)), second_of(last) + 1):
            held = ticks_of(second)
            yield second, pack_buttons(self._run.buttons[held[0] - 1 : min(held[-1], last)])

    def _write_commands(self, last: int) -> None:
        """Ticks that change the level are listed, so that a reader can pass over the others."""
        for tick in range(self._last + 1, last + 1):
            if commands := self._run.commands.get(tick):
                packed = zlib.compress(COMMANDS.dump_json(commands))
                self._db.execute("INSERT INTO commands VALUES (?, ?)", (tick, packed))
                before, self._level = self._level, reduce(level_after, commands, self._level)
                if self._level is not before:
                    self._db.execute("INSERT INTO edits VALUES (?)", (tick,))


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path.absolute(), timeout=1)
    db.execute("PRAGMA synchronous = OFF")  # waiting for the disk would stall the game
    return db
