"""An archetype's states, actions and conditions: where their mistakes are."""

from collections.abc import Iterator

from platformer.brain.machine import BadMind, Machine
from platformer.brain.scope import Mistake
from platformer.content.documents.convert import refusal
from platformer.content.documents.tree import (
    Node,
    Place,
    Scalar,
    Table,
    nearest,
    setting_name,
)
from platformer.content.errors import Problem
from platformer.world.archetype import Archetype


def check_mind(settings: Archetype, tree: Node) -> Machine:
    """Raises BadInput with every mistake, placed where it was typed."""
    try:
        return Machine(settings)
    except BadMind as error:
        raise refusal(located(mistake, tree) for mistake in error.mistakes) from None


def located(mistake: Mistake, tree: Node) -> Problem:
    *above, last = mistake.path
    node = nearest(tree, *mistake.path)
    if mistake.in_key:
        node = next(_keys(nearest(tree, *above), str(last)), node)
    subject = ".".join(step for step in mistake.path if isinstance(step, str))[:200]
    return _within(node, mistake.offset).problem(f"{subject}: {mistake.cause}")


def _keys(node: Node, name: str) -> Iterator[Node]:
    entries = node.entries if isinstance(node, Table) else ()
    return (key for key, _ in entries if setting_name(key.text) == setting_name(name))


def _within(node: Node, offset: int) -> Place:
    """The place of a character of a text, however that is quoted or folded over lines."""
    place = node.place
    if not (isinstance(node, Scalar) and offset and place.line):
        return place
    to_pass = "".join(node.text[:offset].split())
    first_line = place.line + (node.style in ("|", ">"))
    for line in range(first_line, min(place.end_line, len(place.source.lines)) + 1):
        text = place.source.lines[line - 1]
        start = place.column - 1 + (node.style in ("'", '"')) if line == place.line else 0
        for index in range(start, len(text)):
            if not to_pass and (not text[index].isspace() or offset >= len(node.text)):
                return place._replace(line=line, column=index + 1)
            to_pass = to_pass.removeprefix(text[index])
    return place._replace(line=place.end_line, column=place.end_column)
