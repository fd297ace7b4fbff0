"""Maps drawn in Tiled, as levels.

`reader` opens a map as a `Document`; `meanings` and `guess` say what each thing in it is;
`assemble` makes the level. Every command imports this module, so those load on first use.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from platformer.content.errors import BadInput
from platformer.content.tiled.hints import Context, MapHints, UnknownName
from platformer.content.tiled.result import MapEnemy, MapLevel
from platformer.units import Point

__all__ = ["MapEnemy", "MapHints", "MapLevel", "UnknownName", "is_map", "is_map_file", "read_map"]


def read_map(
    path: Path,
    hints: MapHints,
    *,
    is_archetype: Callable[[str], bool],
    player_size: Point,
    company: Sequence[Point] = (),
    tile_size: float | None = None,
) -> MapLevel:
    """Read a TMX or JSON map. `company` is where a level file adds enemies. Raises BadInput."""
    from platformer.content.tiled.assemble import assemble

    return assemble(path, hints, Context(is_archetype, player_size, company, tile_size))


def is_map(name: str | Path) -> bool:
    """By its suffix."""
    return str(name).lower().endswith((".tmx", ".tmj", ".json"))


def is_map_file(path: Path) -> bool:
    """Like `is_map`, but looks inside a .json file, which may be a tileset or anything else."""
    from platformer.content.tiled.sources import kind_of, read_record

    if path.suffix.lower() != ".json":
        return is_map(path)
    try:
        return kind_of(read_record(path)) == "map"
    except BadInput:
        return True  # so that a damaged map is reported
