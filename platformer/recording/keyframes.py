"""Whole worlds stored in a recording, so that simulating can start near any tick.

A keyframe only saves time. One that is damaged, or that other code wrote, is passed over, and the
run is then simulated from further back. So keyframes are never migrated.
"""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from backports import zstd
from pydantic_core import from_json, to_json

from platformer import paths, snapshots
from platformer.recording.format import unpack_snapshot
from platformer.world.simulation import Simulation

FINGERPRINT_FILE: Final = "fingerprint.txt"  # among a packed game's data, since it has no source
LONGEST_CHAIN: Final = 32  # keyframes that must be unpacked to get at the last of them

_SIMULATION: Final = (  # the files on which the meaning of a keyframe depends
    "*.py",
    "brain/*.yaml",
    *(f"{name}/**/*.py" for name in ("physics", "character", "sensors", "navigation", "brain")),
    *(f"{name}/**/*.py" for name in ("look", "reasons", "world", "snapshots")),
)
_OPTIONS: Final[dict[int, int]] = {zstd.CompressionParameter.checksum_flag: 1}


class Keyframe(NamedTuple):
    tick: int
    base: int | None  # the tick of the keyframe that it was compressed against
    data: bytes


@cache
def fingerprint() -> str:
    """Differs whenever the simulation's source does, even within one release."""
    if (stored := paths.SHIPPED_ASSETS / FINGERPRINT_FILE).is_file():
        return stored.read_text(encoding="ascii")
    package, digest = Path(paths.__file__).parent, hashlib.sha256()
    files = (file for pattern in _SIMULATION for file in package.glob(pattern))
    for file in sorted(files, key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


class KeyframePacker:
    """Compresses each world against the one before, which it is much like."""

    def __init__(self) -> None:
        self._last: tuple[int, bytes] | None = None  # its tick and its JSON
        self._count = 0

    def pack(self, world: Simulation) -> Keyframe | None:
        """None if it cannot be stored, as when a plug-in remembers an object of its own."""
        try:
            text = to_json(snapshots.encode(world))
        except snapshots.NotPlain:
            return None
        base, before = self._last if self._last and self._count % LONGEST_CHAIN else (None, None)
        self._last, self._count = (world.tick, text), self._count + 1
        data = zstd.compress(text, options=_OPTIONS, zstd_dict=_as_prefix(before))
        return Keyframe(world.tick, base, data)


def unpack_world(chain: Iterable[Keyframe]) -> Simulation:
    """The world in the last keyframe. Each is the base of the next. Raises ValueError."""
    text = None
    for keyframe in chain:
        text = unpack_snapshot(keyframe.data, _as_prefix(text))
    world = snapshots.decode(from_json(text or b""))
    if not isinstance(world, Simulation):
        raise ValueError("it holds no world")
    return world


def _as_prefix(text: bytes | None) -> tuple[zstd.ZstdDict, int] | None:
    return zstd.ZstdDict(text, is_raw=True).as_prefix if text else None
