"""Guesses that could have gone the other way, with the lines of a level file that say so."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from platformer.content.errors import Problem
from platformer.content.tiled.document import Document
from platformer.content.tiled.hints import MapHints
from platformer.content.tiled.meanings import HINT_KEYS, Meanings
from platformer.content.tiled.vocabulary import Role


class Doubt(NamedTuple):
    taken: str  # what was assumed
    unless: str  # the other reading, to follow "If"
    other: Mapping[str, Role]  # that reading, by names that a level file can use


def worded(doubt: Doubt, document: Document, meanings: Meanings, hints: MapHints) -> Problem:
    lines = [
        f"doubtful: {doubt.taken}. If {doubt.unless}, play a level file that says:",
        f"  map: {as_yaml(document.path.name)}",
        *(f"  {line}" for line in _lines(doubt.other, meanings, hints)),
    ]
    return document.problem("\n".join(lines))


def _lines(other: Mapping[str, Role], meanings: Meanings, hints: MapHints) -> Iterator[str]:
    """A list in a level file stands for everything of its kind, so it repeats what stays."""
    for role, key in (*HINT_KEYS.items(), (Role.ART, "ignore")):
        if joining := [name for name in other if other[name] is role]:
            guessed = (m.name or t.layer.name for t, m in meanings.items() if m.role is role)
            before = hints.ignore if role is Role.ART else guessed
            names = dict.fromkeys([*(name for name in before if name not in other), *joining])
            yield f"{key}: [{', '.join(map(as_yaml, names))}]"
    placed = {name: role for name, role in other.items() if role not in (*HINT_KEYS, Role.ART)}
    if placed:
        pairs = (f"{as_yaml(name)}: {what}" for name, what in (hints.spawns | placed).items())
        yield f"spawns: {{{', '.join(pairs)}}}"


def quoted_names(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in dict.fromkeys(names))


def as_yaml(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w .=-]+\w", name)
    is_keyword = name.lower() in ("yes", "off", "null", "true", "false")
    return name if is_plain and not is_keyword else json.dumps(name, ensure_ascii=False)
