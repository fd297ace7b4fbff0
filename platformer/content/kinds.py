"""Tells a level file from an archetype file."""

from pathlib import Path

from platformer.content.level_file import LevelFile
from platformer.content.parse import parse_file
from platformer.content.scalars import closest
from platformer.content.tree import Table, setting_name
from platformer.world.archetype import Archetype


def is_level(path: Path) -> bool:
    """Whether a YAML file's keys, misspelt or not, are more a level's than an archetype's."""
    tree = parse_file(path, str(path))
    keys = [setting_name(key.text) for key, _ in tree.entries] if isinstance(tree, Table) else []
    if "grid" in keys or "map" in keys:
        return True
    known = dict.fromkeys([*Archetype.model_fields, "extends"], -1)
    known |= dict.fromkeys(LevelFile.model_fields, 1) | {"name": 0}
    return sum(known.get(closest(key, known) or "", 0) for key in keys[:50]) > 0
