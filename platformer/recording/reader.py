"""Opening a recording. Only what is asked for is read, so length costs nothing."""

import sqlite3
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any, Final, Self

from pydantic import ValidationError
from pydantic_core import from_json

from platformer.character.buttons import ALL_BUTTONS, Buttons
from platformer.content.errors import BadInput, Problem
from platformer.recording.archetypes import check_partial_settings, settings_given_by
from platformer.recording.differences import Differ
from platformer.recording.format import (
    APPLICATION_ID,
    COMMANDS,
    MAX_UNPACKED,
    OUTLINE,
    TABLES,
    VERSION,
    Header,
    Outline,
    extent_checksum,
    second_of,
    this_release,
    ticks_of,
    unpack,
    unpack_buttons,
)
from platformer.recording.frames import COLUMNS, Columns, SecondDecoder, checked
from platformer.recording.inputs import CommandLog, Input, Run
from platformer.recording.keyframes import LONGEST_CHAIN, Keyframe, fingerprint
from platformer.recording.migration.recordings import MALFORMED, Migration
from platformer.recording.store import journal_of
from platformer.world.commands import Command, level_after
from platformer.world.frame import Frame, ThingFrame
from platformer.world.level import Level

MAX_TICKS: Final = 60 * 60 * 60 * 24 * 7  # a week of play

_SQLITE_MAGIC: Final = b"SQLite format 3\0"


class Damaged(BadInput):
    """A part of a recording cannot be read. Other parts may still be."""


class Recording:
    """A recording's file. Frames run from `first_tick` (not 0 in a clip) to `last_tick`.

    A file that was cut off opens as far as it is whole, and `damage` says so.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: Problem | None = None
        self.version = VERSION  # until the file has been looked at
        self._second = lru_cache(maxsize=6)(self._read_second)
        self._db, cut_off = self._connect()
        try:
            self._migration = Migration(self.version)
            self.header = self._read_header()
            self._columns = Columns(self.header.fields, self.header.nested)
            self.differ = Differ(self._columns.lacking(), self.is_foreign)
            self._levels = {0: self.header.level}  # by the number of edits so far
            self.first_tick, self.last_tick = self._read_extent()
            if cut_off:
                self._keep_what_is_whole()
        except BadInput:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @property
    def is_foreign(self) -> bool:
        """Whether another release wrote it."""
        return (self.version, self.header.release) != (VERSION, this_release())

    def require(self, tick: int) -> int:
        """Returns `tick`. Raises BadInput if there is no frame for it."""
        if not self.first_tick <= tick <= self.last_tick:
            held = f"it holds ticks {self.first_tick} to {self.last_tick}"
            raise BadInput(Problem(str(self.path), f"there is no tick {tick}: {held}"))
        return tick

    def frame(self, tick: int, only: str | None = None) -> Frame:
        """`only` names the one actor that is wanted besides the player, which is quicker."""
        second = second_of(self.require(tick))
        with self._reading(self._name_of(second)):
            named = self._second(second).named(tick - self._ticks_in(second)[0], only)
            self._migration.frame(named, self.level_at(tick))
            if self._columns != COLUMNS:
                COLUMNS.prune(named)
            frame = checked(named)
            self._check(frame, tick)
        return frame

    def frames(
        self,
        ticks: range | None = None,
        on_damage: Callable[[Damaged], None] | None = None,
        only: str | None = None,
    ) -> Iterator[Frame]:
        """Frames in order. Given `on_damage`, a damaged second is reported and passed over."""
        damaged = None
        for tick in range(self.first_tick, self.last_tick + 1) if ticks is None else ticks:
            if second_of(tick) == damaged:
                continue
            try:
                yield self.frame(tick, only)
            except Damaged as error:
                if on_damage is None:
                    raise
                damaged = second_of(tick)
                on_damage(error)

    def outline(self, second: int) -> Outline:
        with self._reading(self._name_of(second)):
            data = self._value("SELECT outline FROM frames WHERE second = ?", second)
            return OUTLINE.validate_json(data)

    def actors(self) -> list[str]:
        """The id of everyone who is ever there. Finding the summoned takes every outline."""
        spawns = [spawn for level in self.levels() for spawn in level.spawns]
        found = dict.fromkeys(spawn.id for spawn in spawns)
        if any(spawn.settings.summoned for spawn in spawns):
            for second in range(second_of(self.first_tick), second_of(self.last_tick) + 1):
                with suppress(Damaged):
                    found |= dict.fromkeys(span.actor for span in self.outline(second).spans)
        return list(found)

    def level_at(self, tick: int) -> Level:
        """The level as the commands up to this tick left it."""
        count = bisect_right(self._edit_ticks, tick)
        if count not in self._levels:
            done = next(known for known in reversed(range(count)) if known in self._levels)
            level = self._levels[done]
            for edited in self._edit_ticks[done:count]:
                level = reduce(level_after, self.commands_at(edited), level)
            self._levels[count] = level
        return self._levels[count]

    def levels(self) -> Iterator[Level]:
        """Each form that the level takes."""
        return map(self.level_at, (0, *self._edit_ticks))

    def commands_at(self, tick: int) -> tuple[Command, ...]:
        count = bisect_right(self._command_ticks, tick)
        if not count or self._command_ticks[count - 1] != tick:
            return ()
        with self._reading(f"the commands of tick {tick}"):
            data = self._value("SELECT data FROM commands WHERE tick = ?", tick)
            commands = COMMANDS.validate_python(self._migration.commands(from_json(data)))
            check_partial_settings(settings_given_by(commands))
            return commands

    def input(self, tick: int) -> Input:
        second = second_of(tick)
        return Input(self._buttons(second)[tick - ticks_of(second)[0]], self.commands_at(tick))

    def run(self) -> Run:
        """All that is needed to simulate it again from its start."""
        run = Run(self.header.level, self.header.seed, start=self.header.start)
        for second in range(1, second_of(self.last_tick) + 1):
            run.buttons.extend(self._buttons(second))
        run.commands = CommandLog((tick, self.commands_at(tick)) for tick in self._command_ticks)
        return run

    def keyframe_ticks(self, last: int) -> list[int]:
        """The ticks up to `last` with a keyframe that this build can load, the latest first."""
        if self.header.build == fingerprint():
            with suppress(Damaged), self._reading(""):
                query = "SELECT tick FROM keyframes WHERE tick BETWEEN 1 AND ? ORDER BY tick DESC"
                return [tick for (tick,) in self._db.execute(query, (last,))]
        return []

    def keyframe_chain(self, tick: int) -> list[Keyframe]:
        """The keyframe of a tick, after those that are needed to unpack it."""
        query = "SELECT tick, base, data FROM keyframes WHERE tick = ?"
        with self._reading(f"the keyframe of tick {tick}"):
            chain = [Keyframe(*self._row(query, tick))]
            while chain[0].base is not None and len(chain) < LONGEST_CHAIN:
                chain.insert(0, Keyframe(*self._row(query, chain[0].base)))
            return chain

    def _connect(self) -> tuple[sqlite3.Connection, bool]:
        """The database, and whether it was cut off."""
        try:
            interrupted = journal_of(self.path).exists()
            cut_off = self._stated_size() > self.path.stat().st_size and not interrupted
            # To undo an interrupted write, SQLite has to write too.
            mode = "rw" if interrupted else "ro"
            db = sqlite3.connect(f"{_uri(self.path)}?mode={mode}", uri=True)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise self._refusal(f"cannot be read: {cause}") from error
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_UNPACKED)
        db.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut off
        return db, cut_off

    def _stated_size(self) -> int:
        """The file's length according to its first bytes, which must be a recording's."""
        if not self.path.is_file():
            raise self._refusal("is not a file" if self.path.exists() else "there is no such file")
        with self.path.open("rb") as file:
            start = file.read(100)  # SQLite's header
        if not start:
            raise self._refusal("is empty: it is not a recording")
        if len(start) < 100 and _SQLITE_MAGIC.startswith(start[:16]):
            raise self._refusal("was cut off before its first frame")
        if not start.startswith(_SQLITE_MAGIC) or int.from_bytes(start[68:72]) != APPLICATION_ID:
            raise self._refusal("is not a recording: make one with `--record FILE`")
        self.version = int.from_bytes(start[60:64])
        if self.version > VERSION:
            raise self._refusal(
                f"is in the newer format {self.version}, and this release reads up to {VERSION}: "
                "upgrade sensor-platformer"
            )
        page_size, pages = int.from_bytes(start[16:18]), int.from_bytes(start[28:32])
        return page_size * pages

    def _read_header(self) -> Header:
        with self._reading("its header"):
            # A view under a table's name could run for ever, so nothing else is let in.
            schema = self._db.execute("SELECT sql FROM sqlite_master").fetchall()
            stand_ins = self._migration.stand_in_tables()
            wanted = {sql for name, sql in TABLES.items() if name not in stand_ins}
            if self.version < 1 or wanted - {sql for (sql,) in schema}:
                raise ValueError("its tables are not a recording's")
            for name, query in stand_ins.items():
                self._db.execute(f"CREATE TEMP VIEW {name} AS {query}")
            stored = from_json(self._value("SELECT data FROM header"))
            header = Header.model_validate(self._migration.header(stored))
            check_partial_settings(spawn.settings for spawn in header.level.spawns)
            return header

    def _read_extent(self) -> tuple[int, int]:
        with self._reading("its header"):
            first, last, checksum = self._row("SELECT * FROM extent")
            if checksum != extent_checksum(first, last) or not 0 <= first <= last <= MAX_TICKS:
                raise ValueError("its length is wrong")
            return int(first), int(last)

    def _keep_what_is_whole(self) -> None:
        seconds = range(second_of(self.first_tick), second_of(self.last_tick) + 1)
        whole = bisect_right(seconds, False, key=self._is_lost)
        if not whole:
            raise self._refusal("was cut off before its first frame: copy it again")
        written, self.last_tick = self.last_tick, self._ticks_in(seconds[whole - 1])[-1]
        readable = f"ticks {self.first_tick} to {self.last_tick} of {written} can be read"
        self.damage = Problem(str(self.path), f"was cut off, perhaps in a copy: {readable}")

    def _is_lost(self, second: int) -> bool:
        with suppress(Damaged), self._reading(""):
            self._value("SELECT data FROM frames WHERE second = ?", second)
            if second:
                self._value("SELECT data FROM buttons WHERE second = ?", second)
            return False
        return True

    @cached_property
    def _command_ticks(self) -> Sequence[int]:
        return self._ticks_listed_in("commands")

    @cached_property
    def _edit_ticks(self) -> Sequence[int]:
        """The ticks whose commands may change the level."""
        return self._ticks_listed_in("edits")

    def _ticks_listed_in(self, table: str) -> Sequence[int]:
        ticks = array("l")
        with self._reading("its commands"):
            try:
                query = f"SELECT tick FROM {table} WHERE tick BETWEEN 1 AND ?"
                for (tick,) in self._db.execute(query, (self.last_tick,)):
                    ticks.append(tick)
            except sqlite3.DatabaseError:
                if self.damage is None:  # in a file that was cut off, this is where it ends
                    raise
        return ticks

    def _check(self, frame: Frame, tick: int) -> None:
        """Refuse a frame that does not fit its level, since drawing looks the two up together."""
        level = self.level_at(tick)
        known = {spawn.id for spawn in level.spawns}
        fits = (
            frame.tick == tick
            and len(frame.platforms) == len(level.platforms)
            and all(each.made or _is_in(level, each) for each in frame.things)
            and frame.actors
            and all(actor.id in known or actor.summoned for actor in frame.actors)
            and all(0 <= actor.buttons <= ALL_BUTTONS for actor in frame.actors)
        )
        if not fits:
            raise ValueError(f"tick {tick} does not fit the level")

    def _buttons(self, second: int) -> Sequence[Buttons]:
        with self._reading("the player's buttons"):
            data = self._value("SELECT data FROM buttons WHERE second = ?", second)
            held, ticks = unpack_buttons(self._migration.buttons(data)), ticks_of(second)
            wanted = min(len(ticks), self.last_tick + 1 - ticks.start)
            if len(held) < wanted or max(held) > ALL_BUTTONS:
                raise ValueError(f"second {second} is malformed")
            return held[:wanted]

    def _read_second(self, second: int) -> SecondDecoder:
        data = self._value("SELECT data FROM frames WHERE second = ?", second)
        return SecondDecoder(data, self._columns)

    def _ticks_in(self, second: int) -> range:
        ticks = ticks_of(second)
        return range(max(ticks.start, self.first_tick), min(ticks.stop, self.last_tick + 1))

    def _name_of(self, second: int) -> str:
        ticks = self._ticks_in(second)
        return (
            f"tick {ticks.start}" if len(ticks) == 1 else f"ticks {ticks.start} to {ticks.stop - 1}"
        )

    def _row(self, query: str, *keys: int) -> Any:
        row = self._db.execute(query, keys).fetchone()
        if row is None:
            raise ValueError("it is missing")
        return row

    def _value(self, query: str, *keys: int) -> bytes:
        return unpack(self._row(query, *keys)[0])

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            if first["type"] == "extra_forbidden":
                cause = f"has {place}, from a newer release: upgrade sensor-platformer"
                raise self._refusal(cause) from error
            raise self._damage(part, f"{place}: {first['msg']}") from error
        except (sqlite3.Error, OSError, ValueError) as error:
            raise self._damage(part, str(error)) from error
        except MALFORMED as error:
            raise self._damage(part, "it is malformed") from error

    def _damage(self, part: str, cause: str) -> Damaged:
        text = f"is damaged or cut off: {part} cannot be read ({cause})"
        return Damaged(Problem(str(self.path), text))

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(Problem(str(self.path), cause))


def _uri(path: Path) -> str:
    """A file URI with no host, which SQLite refuses: a Windows share goes in the path instead."""
    rest = path.absolute().as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def _is_in(level: Level, thing: ThingFrame) -> bool:
    return 0 <= thing.number < len(level.things) and level.things[thing.number].kind == thing.kind
