"""Chooses the reader for a map's file. A new format needs a reader, and a line here."""

from pathlib import Path

from platformer.content.errors import BadInput
from platformer.content.maps.document import Document
from platformer.content.maps.formats.ldtk.reader import LdtkReader
from platformer.content.maps.formats.ldtk.rooms import is_ldtk
from platformer.content.maps.formats.tiled.reader import TiledReader
from platformer.content.maps.formats.tiled.tmx import kind_of, read_record
from platformer.content.maps.hints import RoomChoice


def open_map(path: Path, rooms: RoomChoice) -> Document:
    """Both editors can save as .json, so a file's content decides. Raises BadInput."""
    record = read_record(path)
    if is_ldtk(record) or path.suffix.lower() == ".ldtk":
        return LdtkReader(path, record, rooms).read()
    if rooms.names:
        cause = f"room: only an LDtk project has rooms, and {path.name} is not one"
        raise BadInput(rooms.place.problem(cause))
    return TiledReader(path, record).read()


def holds_a_map(path: Path) -> bool:
    """Whether a JSON file is a map, rather than a tileset or anything else. Raises BadInput."""
    record = read_record(path)
    return kind_of(record) == "map" or (is_ldtk(record) and "defs" in record)
