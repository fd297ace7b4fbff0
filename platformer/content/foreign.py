"""Files of other level editors, which are refused by name and with a way forward."""

from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown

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
        raise BadInput(Problem(shown(path), _BY_SUFFIX[path.suffix.lower()]))
