"""Maps that were drawn in other editors, as levels.

`pipeline` takes a map through four steps: `formats` reads it into a neutral `document`, `meaning`
decides what each feature is for, `review` checks that reading, and `building` makes the level.
`art` says what the window draws. Every command imports this module, so those load on first use.
"""

from pathlib import Path

from platformer.content.errors import BadInput
from platformer.content.layout import Layout
from platformer.content.maps.hints import MapContext, MapHints

__all__ = ["MapContext", "MapHints", "is_map", "is_map_file", "read_map"]


def read_map(path: Path, hints: MapHints, context: MapContext) -> Layout:
    """Read a Tiled map or an LDtk project. Raises BadInput."""
    from platformer.content.maps.pipeline import map_to_level

    return map_to_level(path, hints, context)


def is_map(name: str | Path) -> bool:
    """Whether the name has the suffix of a map."""
    return str(name).lower().endswith((".tmx", ".tmj", ".ldtk", ".json"))


def is_map_file(path: Path) -> bool:
    """Like `is_map`, but looks inside a .json file, which may be a tileset or anything else."""
    from platformer.content.maps.formats.opening import holds_a_map

    if path.suffix.lower() != ".json":
        return is_map(path)
    try:
        return holds_a_map(path)
    except BadInput:
        return True  # so that a damaged map is reported
