"""Tells a level from an archetype, from a test, and from the files of other level editors."""

from pathlib import Path
from typing import Final

from platformer.content.documents.parse import parse_file
from platformer.content.documents.tree import (
    Node,
    Scalar,
    Table,
    find,
    key_names,
)
from platformer.content.errors import BadInput
from platformer.content.files import bad_file
from platformer.content.folders import files_within, is_yaml
from platformer.content.levels.level_file import LevelFile
from platformer.content.maps import is_map_file
from platformer.paths import beside
from platformer.wording import closest
from platformer.world.archetype import Archetype

_CSV: Final = (
    "this is a CSV file, which has tile numbers but does not say which are ground. If Tiled "
    "exported it, open the map's own .tmx or .tmj. If not, write it as the `grid:` of a level "
    "file, with # for ground and . for air"
)
_BY_SUFFIX: Final = {
    ".ldtkl": "this is one room of an LDtk project: open the project's .ldtk",
    ".csv": _CSV,
    ".tsx": "this is a Tiled tileset: open a map that uses it",
    ".tsj": "this is a Tiled tileset: open a map that uses it",
    ".tx": "this is a Tiled template: open a map that uses it",
    ".world": "this is a Tiled world: open one of its maps",
    ".tiled-project": "this is a Tiled project: open one of its maps",
    ".tscn": "this is a Godot scene, which cannot be read: draw the level in Tiled, or as a grid",
}


def is_foreign(path: Path) -> bool:
    return path.suffix.lower() in _BY_SUFFIX


def refuse_foreign(path: Path) -> None:
    """Raise BadInput if the suffix is that of something which is not a level here."""
    if is_foreign(path):
        raise bad_file(path, _BY_SUFFIX[path.suffix.lower()])


def is_level(path: Path) -> bool:
    """Whether a YAML file's keys, misspelt or not, are more a level's than an archetype's."""
    refuse_foreign(path)
    return _leaning(parse_file(path, str(path))) > 0


def levels_within(folder: Path) -> list[Path]:
    """The levels in a folder and its subfolders, less the maps that its level files stand for."""
    levels, explained = [], set()
    for path in files_within(folder):
        if is_yaml(path) and _leaning(tree := parse_file(path, str(path))) > 0:
            levels.append(path)
            if isinstance(named := find(tree, "map"), Scalar):
                explained.add(beside(path, named.text).resolve())
        elif is_map_file(path):
            levels.append(path)
    return [path for path in levels if path.resolve() not in explained]


def require_level(tree: Node) -> None:
    """Refuse an archetype or a test in one line, rather than key by key."""
    if is_test(tree):
        raise BadInput(tree.place.problem("this is a test, not a level: run it with `test`"))
    if _leaning(tree) < 0:
        cause = "this is an archetype, not a level. A level needs a 'grid' or a 'map'"
        raise BadInput(tree.place.problem(cause))


def _leaning(tree: Node) -> int:
    """Counts a file's keys: above 0 for a level, below 0 for an archetype, and 0 for a test."""
    if is_test(tree):
        return 0
    keys = key_names(tree)
    if "grid" in keys or "map" in keys:
        return 1
    known = dict.fromkeys([*Archetype.model_fields, "extends"], -1)
    known |= dict.fromkeys(LevelFile.model_fields, 1) | {"name": 0}
    return sum(known.get(closest(key, known) or "", 0) for key in keys[:50])


def is_test(tree: Node) -> bool:
    """Whether a file is meant as one, so that a misspelt key is reported and not passed over."""
    keys = key_names(tree)
    if "grid" in keys or "map" in keys:
        return False
    return "level" in keys or any(closest(key, ["expect"], 0.8) for key in keys[:50])


def level_in(tree: Node) -> Node | None:
    """The keys of a level that a test gives in place."""
    level = find(tree, "level")
    return level if isinstance(level, Table) and is_test(tree) else None
