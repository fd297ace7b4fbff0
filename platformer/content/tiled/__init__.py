"""Maps drawn in Tiled, as levels.

`reader` opens a map as a `Document`; `meanings` and `guess` say what each thing in it is;
`assemble` makes the level.
"""

from pathlib import Path

from platformer.content.errors import BadInput
from platformer.content.tiled.assemble import MapLevel, read_map
from platformer.content.tiled.characters import MapEnemy
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import UnknownName
from platformer.content.tiled.sources import kind_of, read_record

__all__ = ["MapEnemy", "MapHints", "MapLevel", "UnknownName", "is_map", "is_map_file", "read_map"]


def is_map(name: str | Path) -> bool:
    """By its suffix."""
    return str(name).lower().endswith((".tmx", ".tmj", ".json"))


def is_map_file(path: Path) -> bool:
    """Like `is_map`, but looks inside a .json file, which may be a tileset or anything else."""
    if path.suffix.lower() != ".json":
        return is_map(path)
    try:
        return kind_of(read_record(path)) == "map"
    except BadInput:
        return True  # so that a damaged map is reported
