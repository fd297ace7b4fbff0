"""A library world as bytes: a mark, a version, a checksum and a compressed snapshot."""

import re
import struct
import zlib
from collections import Counter, deque
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

from backports import zstd
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from platformer import collector, snapshots
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import is_yaml
from platformer.content.maps import is_map
from platformer.content.maps.document import Cell
from platformer.library.arguments import PixelGrid, refusal
from platformer.library.pace import Pace
from platformer.recording.format import unpack_snapshot
from platformer.recording.migration.recordings import MALFORMED, first_save
from platformer.recording.migration.snapshots import up_to_date
from platformer.units import Point
from platformer.world.commands import Command
from platformer.world.level import Level
from platformer.world.simulation import Simulation

MARK: Final = b"SPsv"
VERSION: Final = 2
_HEAD: Final = struct.Struct(">4sBI")
_MOST_REMARKS: Final = 50  # the latest are kept
_MOST_GONE: Final = 256
_ABSOLUTE: Final = re.compile(r'"((?:/|\\\\|[A-Za-z]:[\\/])(?:[^"\\]|\\[^"])*)"')  # in JSON


class HostState:
    """All that a library world remembers apart from its simulation. It is copied and saved too."""

    def __init__(self, grid: PixelGrid, level: Level) -> None:
        self.grid = grid
        self.numbered: Counter[str] = Counter()  # the last number in an id, by archetype
        self.overlaps: Counter[Cell] = Counter()  # how many more things than one fill a cell
        # The centre of each moving thing, by the number of its platform.
        self.lifts = {n: it.path[0] for n, it in enumerate(level.platforms) if it.hosted}
        self.lifts_seen: dict[int, tuple[Point, Point]] = {}  # its last place and velocity
        self.remarks: deque[str] = deque(maxlen=_MOST_REMARKS)
        self.gone: deque[str] = deque(maxlen=_MOST_GONE)  # the ids of those who have left
        self.struck: dict[str, list[str]] = {}  # whom each of the host's blows has met
        self.pace = Pace()
        self.start: Beginning | None = None  # once the first tick has begun


class Beginning(NamedTuple):
    """What `reset` goes back to, besides the level as it began."""

    host: HostState
    obeyed: tuple[Command, ...]  # ahead of the first tick
    waiting: tuple[Command, ...]  # for it


class SavedWorld(NamedTuple):
    world: Simulation
    host: HostState
    waiting: tuple[Command, ...]  # for the next tick
    has_begun: bool


snapshots.admit(HostState, Beginning, Pace, PixelGrid)


@collector.paused()
def to_bytes(saved: SavedWorld, on_forgetting: Callable[[snapshots.NotPlain], None]) -> bytes:
    text = to_json(snapshots.encode(tuple(saved), on_forgetting)).decode()
    packed = zstd.compress(_ABSOLUTE.sub(_without_folder, text).encode(), level=1)
    return _HEAD.pack(MARK, VERSION, zlib.crc32(packed)) + packed


def _without_folder(quoted: re.Match[str]) -> str:
    """A save travels, so it names no folder. A checksum keeps two files of one name apart."""
    path = quoted[1]
    if not (is_yaml(path) or is_map(path)):
        return quoted[0]
    return f'"{zlib.crc32(path.encode()):08x}/{PureWindowsPath(path).name}"'


@collector.paused()
def from_bytes(data: object) -> tuple[SavedWorld, str]:
    """The saved world, and the same as a snapshot in JSON."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise refusal("data", "the bytes that save() gave", data)
    head, body = bytes(data[: _HEAD.size]), bytes(data[_HEAD.size :])
    if not head.startswith(MARK) or len(head) < _HEAD.size:
        raise BadInput(Problem("load", "these bytes are not a saved world"))
    _, version, checksum = _HEAD.unpack(head)
    if not 1 <= version <= VERSION:
        cause = f"this world is in format {version}: it is damaged, or needs a later release"
        raise BadInput(Problem("load", cause))
    if checksum != zlib.crc32(body):
        raise _damaged("its checksum fails")
    try:
        text = up_to_date(unpack_snapshot(body)) if version == VERSION else _migrated(body)
        saved = SavedWorld(*snapshots.decode(from_json(text)))
        saved.world.frame()  # which reads most of it
        PixelGrid(*saved.host.grid)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise _damaged(f"{'.'.join(map(str, error['loc']))}: {error['msg']}") from None
    except MALFORMED as error:
        raise _damaged(str(error)) from None
    return saved, text.decode()


def _migrated(body: bytes) -> bytes:
    old = first_save(body)
    host = HostState(PixelGrid(*old.grid), old.world.level)
    host.numbered.update(old.numbered)
    return to_json(snapshots.encode((old.world, host, old.waiting, True)))


def _damaged(how: str) -> BadInput:
    return BadInput(Problem("load", f"the saved world is damaged: {how}"))
