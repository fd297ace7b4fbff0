"""Changes single values in the text of an archetype, and leaves every other character alone."""

from collections.abc import Mapping
from typing import Any

from platformer.content.documents.convert import sound_part
from platformer.content.documents.parse import parse_text
from platformer.content.documents.tree import Node, from_plain, merged, nested
from platformer.content.errors import BadInput, Problem
from platformer.tuning.yaml_text import YamlText
from platformer.world.archetype import Archetype

Key = tuple[str, ...]  # the path to a setting
Changes = Mapping[Key, Any]


def rewritten(text: str, changes: Changes, name: str) -> str:
    """Raises BadInput, naming the file `name`, if a change would alter any other setting."""
    for key, value in changes.items():
        tree = parse_text(text, name)
        text = YamlText(text).with_value(key, value)
        if not _says(text, merged(tree, nested(key, from_plain(value, tree.place)))):
            why = "is shared through a YAML alias" if "&" in text else "cannot be placed"
            raise BadInput(Problem(name, f"{'.'.join(key)} {why}: change it in the file"))
    return text


def _says(text: str, wanted: Node) -> bool:
    try:
        return sound_part(parse_text(text, ""), Archetype) == sound_part(wanted, Archetype)
    except BadInput:
        return False
