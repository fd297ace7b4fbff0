"""Writes changed settings into an archetype's own file, and leaves the rest of its text alone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from platformer import paths
from platformer.content.characters.archetypes import LoadedArchetype
from platformer.content.documents.convert import valid_part
from platformer.content.documents.parse import parse_text
from platformer.content.documents.tree import Node, from_plain, merged, nested
from platformer.content.documents.yaml_text import YamlText
from platformer.content.errors import BadInput, Problem
from platformer.content.files import LINE_END, read_text, reporting_failure, shown, write_atomically
from platformer.content.folders import CONFIG
from platformer.world.archetype import Archetype

Key = tuple[str, ...]  # the path to a setting
Changes = Mapping[Key, Any]


def rewritten(text: str, changes: Changes, name: str) -> str:
    """Raises BadInput, naming the file `name`, if a change would alter any other setting."""
    for key, value in changes.items():
        tree = parse_text(text, name)
        text = YamlText(text).with_value(key, value).text
        if not _says(text, merged(tree, nested(key, from_plain(value, tree.place)))):
            why = "is shared through a YAML alias" if "&" in text else "cannot be placed"
            raise BadInput(Problem(name, f"{'.'.join(key)} {why}: change it in the file"))
    return text


def _says(text: str, wanted: Node) -> bool:
    try:
        return valid_part(parse_text(text, ""), Archetype) == valid_part(wanted, Archetype)
    except BadInput:
        return False


def save(archetype: LoadedArchetype, changes: Changes, config: Path | None) -> Path:
    """Returns the file written. Refuses if it has been edited since `archetype` was read."""
    if not archetype.files:
        raise BadInput(Problem("", "it has no archetype file: name one in the level"))
    own = archetype.files[0]
    target = _writable(own, config)
    file = read_text(own)
    data = rewritten(file.text, changes, shown(own)).encode(file.encoding)
    if LINE_END.split(file.text) != archetype.lines or (target != own and target.exists()):
        raise BadInput(Problem(shown(target), "it was edited meanwhile: look, then save again"))
    with reporting_failure(target):
        target.parent.mkdir(exist_ok=True)
    write_atomically(target, data)
    return target


def _writable(own: Path, config: Path | None) -> Path:
    """A shipped file is changed in place only in a checkout with no folder of the user's."""
    target = own
    if own.parent == paths.SHIPPED_CONFIG and (paths.INSTALLED or config):
        target = (config or Path(CONFIG).resolve()) / own.name
    if is_installed(target):
        cause = "this file is part of the installed package: use `platformer init` for your own"
        raise BadInput(Problem(shown(own), cause))
    return target


def is_installed(path: Path) -> bool:
    package = paths.SHIPPED_CONFIG.parent.parent
    return paths.INSTALLED and path.resolve().is_relative_to(package)
