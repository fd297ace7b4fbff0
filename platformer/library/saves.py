"""A library world as bytes: a mark, a version, a checksum and compressed JSON."""

import json
import struct
import zlib
from typing import Final

from pydantic import ValidationError

from platformer.content.errors import BadInput, Problem
from platformer.content.load import Options
from platformer.library.pixels import refusal
from platformer.recording.format import unpack
from platformer.recording.migration import MALFORMED, Migration
from platformer.settings import Settings
from platformer.units import Point
from platformer.world.commands import Command
from platformer.world.level import Level

MARK: Final = b"SPsv"
VERSION: Final = 1
_HEAD: Final = struct.Struct(">4sBI")


class SavedWorld(Settings):
    level: Level  # as it now is, with its `resume`
    seed: int
    tick: int
    tile_size: float
    origin: Point
    y_down: bool
    options: Options
    waiting: tuple[Command, ...] = ()  # for the next tick
    numbered: dict[str, int] = {}  # noqa: RUF012 - the last number in an id, by archetype


def to_bytes(saved: SavedWorld) -> bytes:
    packed = zlib.compress(saved.model_dump_json().encode(), level=1)
    return _HEAD.pack(MARK, VERSION, zlib.crc32(packed)) + packed


def from_bytes(data: object) -> SavedWorld:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise refusal("data", "the bytes that save() gave", data)
    head, body = bytes(data[: _HEAD.size]), bytes(data[_HEAD.size :])
    if not head.startswith(MARK) or len(head) < _HEAD.size:
        raise BadInput(Problem("load", "these bytes are not a saved world"))
    _, version, checksum = _HEAD.unpack(head)
    if version != VERSION:
        cause = f"this world is in format {version}: it is damaged, or needs a later release"
        raise BadInput(Problem("load", cause))
    if checksum != zlib.crc32(body):
        raise _damaged("its checksum fails")
    try:
        saved = json.loads(unpack(body))
        if "things" not in saved["level"]:
            Migration(2).level(saved["level"])
        return SavedWorld.model_validate(saved)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise _damaged(f"{'.'.join(map(str, error['loc']))}: {error['msg']}") from None
    except MALFORMED as error:
        raise _damaged(str(error)) from None


def _damaged(how: str) -> BadInput:
    return BadInput(Problem("load", f"the saved world is damaged: {how}"))
