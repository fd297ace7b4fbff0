"""All that entered a simulation, kept so that it can be run again."""

import sqlite3
import weakref
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from platformer import snapshots
from platformer.character.buttons import NONE, Buttons
from platformer.world.commands import Command
from platformer.world.level import Level
from platformer.world.simulation import Simulation

Commands = tuple[Command, ...]

_BATCH: Final = 240  # ticks with commands that are held in memory
_BATCHES: Final = TypeAdapter(dict[int, Commands])


class Input(NamedTuple):
    """All that entered the world in one tick."""

    buttons: Buttons
    commands: Commands


class _Spill:
    """A temporary table that is only added to, so that copies of a log can share it."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._db.execute("CREATE TABLE batches (data BLOB)")
        weakref.finalize(self, self._db.close)

    def add(self, data: bytes) -> int | None:
        return self._db.execute("INSERT INTO batches VALUES (?)", (data,)).lastrowid

    def read(self, row: int | None) -> Any:
        return self._db.execute("SELECT data FROM batches WHERE rowid = ?", (row,)).fetchone()[0]


class CommandLog(Mapping[int, Commands]):
    """The commands of each tick that had any.

    A host game may send some on every tick for hours, so all but the latest wait on disk.
    """

    def __init__(self, commands: Iterable[tuple[int, Commands]] = ()) -> None:
        self._latest: dict[int, Commands] = {}
        self._spill: _Spill | None = None
        self._batches: list[tuple[int, int | None]] = []  # the first tick of each, and its row
        self._unpacked: tuple[int, dict[int, Commands]] = -1, {}  # the last batch to be read
        self._count = 0
        for tick, given in commands:
            self.add(tick, given)

    def add(self, tick: int, commands: Sequence[Command]) -> None:
        """Ticks must come in order."""
        if not commands:
            return
        self._latest[tick] = tuple(commands)
        self._count += 1
        if len(self._latest) % _BATCH == 0:
            with suppress(sqlite3.Error):  # with no room on disk they stay in memory
                self._put_away()

    def cut_back(self, tick: int) -> None:
        """Forget the commands of all later ticks."""
        while self._batches and next(iter(self._latest), tick + 1) > tick:
            self._latest = self._batch(len(self._batches) - 1) | self._latest
            self._batches.pop()
            self._unpacked = -1, {}
        kept = {when: given for when, given in self._latest.items() if when <= tick}
        self._count -= len(self._latest) - len(kept)
        self._latest = kept

    def copy(self) -> "CommandLog":
        twin = CommandLog()
        twin._latest, twin._batches = self._latest.copy(), self._batches.copy()
        twin._spill, twin._count = self._spill, self._count
        return twin

    def __getitem__(self, tick: int) -> Commands:
        if tick in self._latest:
            return self._latest[tick]
        index = bisect_right(self._batches, tick, key=lambda batch: batch[0]) - 1
        if index < 0:
            raise KeyError(tick)
        return self._batch(index)[tick]

    def __iter__(self) -> Iterator[int]:
        for index in range(len(self._batches)):
            yield from self._batch(index)
        yield from self._latest

    def __len__(self) -> int:
        return self._count

    def _put_away(self) -> None:
        self._spill = self._spill or _Spill()
        row = self._spill.add(zlib.compress(_BATCHES.dump_json(self._latest), level=1))
        self._batches.append((next(iter(self._latest)), row))
        self._unpacked, self._latest = (len(self._batches) - 1, self._latest), {}

    def _batch(self, index: int) -> dict[int, Commands]:
        if self._spill and self._unpacked[0] != index:
            packed = self._spill.read(self._batches[index][1])
            self._unpacked = index, _BATCHES.validate_json(zlib.decompress(packed))
        return self._unpacked[1]


class Start(NamedTuple):
    """The saved world from which a run went on."""

    tick: int
    snapshot: str  # JSON, of a tuple that begins with the simulation


@dataclass
class Run:
    """All that a simulation is a function of. Tick n used `buttons[n - 1]` and `commands[n]`."""

    level: Level
    seed: int
    buttons: "array[int]" = field(default_factory=lambda: array("H"))
    commands: CommandLog = field(default_factory=CommandLog)
    start: Start | None = None  # then `level` is that world's, and earlier buttons are blank

    @classmethod
    def from_start(cls, start: Start, level: Level, seed: int) -> "Run":
        return cls(level, seed, array("H", [NONE]) * start.tick, start=start)

    def first_world(self) -> Simulation:
        """A new world, before the first of the inputs. Raises ValueError for a damaged start."""
        if self.start is None:
            return Simulation(self.level, self.seed)
        saved = from_json(self.start.snapshot)
        world = snapshots.decode(saved, part=0)  # the rest needs the library's classes
        if not (isinstance(world, Simulation) and world.tick == self.start.tick):
            raise ValueError("it holds no world")
        world.watch = False
        return world

    def add(self, buttons: Buttons, commands: Sequence[Command] = ()) -> None:
        """Note the input of the next tick."""
        self.buttons.append(buttons)
        self.commands.add(len(self.buttons), commands)

    def cut_back(self, tick: int) -> None:
        """Forget the input of all later ticks."""
        del self.buttons[tick:]
        self.commands.cut_back(tick)

    def input(self, tick: int) -> Input:
        return Input(self.buttons[tick - 1], self.commands.get(tick, ()))

    def copy(self) -> "Run":
        return replace(self, buttons=self.buttons[:], commands=self.commands.copy())
