"""Maps that were drawn in other editors, as levels.

A reader, chosen in `formats`, fills the neutral `document`. All that follows is shared: `meanings`
and `guess` say what each feature of it is for, `assemble` makes the level, and `scenery` says what
to draw. Every command imports this module, so those load on first use.
"""

from pathlib import Path

from platformer.content.errors import BadInput
from platformer.content.maps.hints import MapContext, MapEnemy, MapHints, MapLevel, UnknownName

__all__ = [
    "MapContext",
    "MapEnemy",
    "MapHints",
    "MapLevel",
    "UnknownName",
    "is_map",
    "is_map_file",
    "read_map",
]


def read_map(path: Path, hints: MapHints, context: MapContext) -> MapLevel:
    """Read a Tiled map or an LDtk project. Raises BadInput."""
    from platformer.content.maps.pipeline import assemble

    return assemble(path, hints, context)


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
