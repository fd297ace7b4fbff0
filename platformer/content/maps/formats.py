"""Chooses the reader for a map's file. A new format needs a reader, and a line here."""

from pathlib import Path

from platformer.content.maps.document import Document
from platformer.content.maps.tiled.reader import read_tiled
from platformer.content.maps.tiled.tmx import kind_of, read_record


def open_map(path: Path) -> Document:
    """Raises BadInput."""
    return read_tiled(path)


def holds_a_map(path: Path) -> bool:
    """Whether a JSON file is a map, rather than a tileset or anything else. Raises BadInput."""
    return kind_of(read_record(path)) == "map"
