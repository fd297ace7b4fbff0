"""The `--set KEY=VALUE` flag."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.documents.parse import parse_text
from platformer.content.documents.tree import Items, Location, Node, Scalar, Source, Table, nested
from platformer.content.errors import BadInput
from platformer.content.folders import is_yaml

# A dot that is not within quotes, as the second one is in on."every 0.5".
_DOT: Final = re.compile(r'\.(?=(?:[^"]*"[^"]*")*[^"]*$)')


class Override(NamedTuple):
    archetype: str  # empty for every enemy
    tree: Node


def parse_override(flag: str) -> Override:
    place = Location(Source(f"--set {flag}"))
    target, equals, text = flag.partition("=")
    archetype, _, key = target.rpartition(":")
    if not equals or not key.strip():
        cause = "write KEY=VALUE or ARCHETYPE:KEY=VALUE, as in --set movement.run_speed=5"
        raise BadInput(place.problem(cause))
    key = re.sub(r"\[(\d+)\]", r".\1", key)  # messages write a list's second step as do[2]
    parts = [it.strip('"') for it in _DOT.split(key)]
    return Override(archetype.strip(), nested(parts, _value(text.strip(), place)))


def with_archetype_path(flag: str, rewrite: Callable[[str], object]) -> str:
    """The same flag, but if it names an archetype by a path, with that path rewritten."""
    archetype = flag.partition("=")[0].rpartition(":")[0]
    return f"{rewrite(archetype)}{flag[len(archetype) :]}" if is_yaml(archetype) else flag


def pinned(flag: str) -> str:
    """The same flag, with an archetype's path made absolute."""
    return with_archetype_path(flag, lambda path: Path(path).resolve())


def _value(text: str, place: Location) -> Node:
    if not text.startswith(("[", "{", '"', "'")):
        return Scalar(place, text)  # not read as YAML, so that #ff0000 needs no quotes
    try:
        return _moved(parse_text(text, place.source.name), place)
    except BadInput as error:
        raise BadInput(place.problem(error.problems[0].cause)) from None


def _moved(node: Node, place: Location) -> Node:
    """The same tree without lines and columns, which mean nothing in a flag."""
    if isinstance(node, Items):
        return Items(place, tuple(_moved(item, place) for item in node.items))
    if isinstance(node, Table):
        entries = ((key._replace(place=place), _moved(item, place)) for key, item in node.entries)
        return Table(place, tuple(entries))
    return node._replace(place=place)
