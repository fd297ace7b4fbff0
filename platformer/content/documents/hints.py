"""The words for a value that does not fit its type, with the likeliest cure."""

import re
from typing import Final

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from platformer.content.documents.declared import settings_of, typed_fields
from platformer.content.documents.tree import (
    LONGEST_SUBJECT,
    Items,
    Node,
    Scalar,
    Trail,
    setting_name,
)
from platformer.wording import closest, quoted, suggestion
from platformer.world.archetype import Archetype

NOT_RULES: Final = "must hold 'event: effect' pairs, as in {died: {sound: pop}}"
NOT_ONE_ACTION: Final = (
    "must be one action. Several go in a list, as in [face, {press: J}]; settings go within "
    'it, as in {walk: {at_gap: fall}}; and a script takes quotes, as in {press: "20 TJ, 10 -"}'
)


def subject(trail: Trail) -> str:
    """What a message calls a value, such as states.paw.do[2]."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in trail)
    return "".join(steps).lstrip(".")[:LONGEST_SUBJECT] or "the file"


def not_a_scalar(node: Node, trail: Trail) -> str:
    cure = ": write 'grid: |', with the rows under it" if trail == ("grid",) else ""
    return f"must be a single value, not {_described(node)}{cure}"


def not_a_list(node: Node, trail: Trail, wanted: str) -> str:
    """`idle_time: 2` and `idle_time: 1-3` are told how a range is written."""
    numbers = re.findall(r"\d+(?:\.\d+)?", node.text[:40] if isinstance(node, Scalar) else "")
    is_time = len(numbers) in (1, 2) and subject(trail).endswith("_time")
    cure = f": write [{numbers[0]}, {numbers[-1]}]" if is_time else ""
    return f"must be {wanted} in [ ], not {_described(node)}{cure}"


def not_a_table(node: Node) -> str:
    lacks_space = isinstance(node, Scalar) and re.search(r"\w:\S", node.text)
    cure = ". Put a space after each colon" if lacks_space else ""
    return f"must hold 'key: value' pairs, not {_described(node)}{cure}"


def _described(node: Node) -> str:
    if isinstance(node, Scalar):
        return quoted(node.text)
    return "a list" if isinstance(node, Items) else "a group of keys"


def no_value(node: Node) -> str:
    if lost := lost_to_comment(node):
        return f'has no value, as # starts a comment: write "{lost}"'
    return "has no value: give it one, or remove the key"


def lost_to_comment(node: Node) -> str:
    """The `#ff0000` of `tint: #ff0000`."""
    source, line, column, *_ = node.place
    found = re.match(r"\s*(#[0-9a-fA-F]{3,8})\b", source.line(line)[column - 1 :])
    return found[1] if found else ""


def reworded(error: ErrorDetails) -> str:
    """One of pydantic's errors, as a whole message."""
    name, context = subject(error["loc"]), error.get("ctx", {})
    if error["type"] == "too_short":
        return f"{name} has too few items: it needs at least {context['min_length']}"
    if error["type"] == "string_pattern_mismatch" and context["pattern"].startswith("^#"):
        return f'{name} must be a colour such as "#ff8800"'
    return f"{name}: {error['msg'].removeprefix('Value error, ')}"


def unknown_key(typed: Scalar, model: type[BaseModel], trail: Trail) -> str:
    key, in_flag = typed.text, typed.place.source.name.startswith("--set ")
    name, fields = setting_name(key), typed_fields(model)
    start = f"unknown key {quoted(key)}" + (f" in {subject(trail)}" if trail else "")
    if ":" in key:
        return f"{start}. Put a space after the colon"
    if "set" in fields and name in Archetype.model_fields:
        return f"{start}. It is a setting: write set: {{{name}: ...}}"
    within = {s.key: s.path for s in settings_of(model) if len(s.path) > 1}
    homes = [path for dotted, path in within.items() if f".{dotted}".endswith(f".{name}")]
    if homes:
        ways = [": {".join(path) + ": ..." + "}" * (len(path) - 1) for path in homes]
        if in_flag:
            ways = [subject((*trail, *path)) for path in homes]
        return f"{start}. It belongs in a group: write {' or '.join(ways)}"
    if not closest(name, fields):
        leaves = {path[-1]: dotted for dotted, path in within.items()}
        if match := closest(name, leaves, likeness=0.75):
            return f"{start}. Did you mean '{leaves[match]}'?"
    return f"{start}. {suggestion(name, fields)}"
