"""What a recording holds, and how it is laid out in its SQLite file.

docs/recordings.md describes the same for people who read the files with their own tools.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from typing import Final, NamedTuple, Self

from backports import zstd
from pydantic import TypeAdapter

from platformer.character.buttons import Buttons
from platformer.content.load import LoadedLevel, Options
from platformer.recording.inputs import Start
from platformer.settings import Settings
from platformer.units import TICKS_PER_SECOND
from platformer.world.commands import Command
from platformer.world.level import Level

SUFFIX: Final = ".rec"
VERSION: Final = 3  # SQLite's user_version
APPLICATION_ID: Final = int.from_bytes(b"SPrc")
MAX_UNPACKED: Final = 128 * 2**20  # bytes in one value: a second of some 5,000 enemies

TABLES: Final = {
    "extent": "CREATE TABLE extent (first_tick INTEGER, last_tick INTEGER, checksum INTEGER)",
    "header": "CREATE TABLE header (data BLOB)",
    "buttons": "CREATE TABLE buttons (second INTEGER PRIMARY KEY, data BLOB)",
    "commands": "CREATE TABLE commands (tick INTEGER PRIMARY KEY, data BLOB)",
    "frames": "CREATE TABLE frames (second INTEGER PRIMARY KEY, outline BLOB, data BLOB)",
    "edits": "CREATE TABLE edits (tick INTEGER PRIMARY KEY)",
    "keyframes": "CREATE TABLE keyframes (tick INTEGER PRIMARY KEY, base INTEGER, data BLOB)",
}

COMMANDS: Final = TypeAdapter(tuple[Command, ...])


class Origin(Settings):
    """Where the level and its archetypes were read from, so that `compare` can read them again."""

    level: str = ""  # an absolute path, or empty for a level made in code
    options: Options = Options()

    @classmethod
    def of(cls, loaded: LoadedLevel) -> Self:
        return cls(level=str(loaded.path), options=loaded.options)


class Header(Settings):
    release: str  # the version of the program that wrote the file
    build: str = ""  # the fingerprint of that program's simulation, for the keyframes
    level: Level  # as the run began, with every setting resolved
    seed: int
    start: Start | None = None  # if the run went on from a saved world
    origin: Origin
    plugins: tuple[str, ...] = ()  # the names that plug-ins had supplied when the file was begun
    fields: dict[str, tuple[str, ...]]  # this and `nested` make up a `Columns`
    nested: dict[str, dict[str, str]]


class Mark(NamedTuple):
    """An event that is worth a mark on the timeline."""

    tick: int
    type: str
    actor: str


class Span(NamedTuple):
    """The ticks, first and last included, that an enemy spent in one state."""

    actor: str
    state: str
    first: int
    last: int


class Outline(NamedTuple):
    """What a timeline needs of one second, so that drawing it unpacks no frames."""

    spans: list[Span]
    marks: list[Mark]


OUTLINE: Final = TypeAdapter(Outline)


class Second(NamedTuple):
    """A row of the `frames` table, and the ticks that it holds."""

    first: int
    last: int
    outline: bytes
    data: bytes


@cache
def this_release() -> str:
    return metadata.version("sensor-platformer")


def second_of(tick: int) -> int:
    """The row that holds a tick. Second 0 is the starting state, and second 1 is ticks 1 to 60."""
    return -(-tick // TICKS_PER_SECOND)


def ticks_of(second: int) -> range:
    return range(max(0, (second - 1) * TICKS_PER_SECOND + 1), second * TICKS_PER_SECOND + 1)


def pack_buttons(buttons: Sequence[Buttons]) -> bytes:
    return zlib.compress(struct.pack(f"<{len(buttons)}H", *buttons))


def unpack_buttons(data: bytes) -> Sequence[Buttons]:
    return struct.unpack_from(f"<{len(data) // 2}H", data)


def extent_checksum(first: int, last: int) -> int:
    return zlib.crc32(f"{first} {last}".encode("ascii"))


def unpack(packed: bytes) -> bytes:
    """Decompress a value. Raises ValueError if it is damaged or too large."""
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed, MAX_UNPACKED)
    except (zlib.error, TypeError) as error:
        raise ValueError("its checksum fails") from error
    if len(data) == MAX_UNPACKED:
        raise ValueError(f"it unpacks to more than {MAX_UNPACKED >> 20} MB")
    if not stream.eof:
        raise ValueError("it ends early")
    return data


def unpack_snapshot(packed: bytes, prefix: tuple[zstd.ZstdDict, int] | None = None) -> bytes:
    """As `unpack`, for what Zstandard compressed, perhaps against an earlier snapshot."""
    stream = zstd.ZstdDecompressor(prefix)
    try:
        data = stream.decompress(packed, MAX_UNPACKED)
    except zstd.ZstdError as error:
        raise ValueError("its checksum fails") from error
    if not stream.eof:
        raise ValueError("it ends early, or is too large")
    return data
