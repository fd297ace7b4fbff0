"""An archetype's states, actions and conditions: where their mistakes are."""

from collections.abc import Iterator

from platformer.brain.machine import BadMind, Machine
from platformer.brain.scope import Mistake
from platformer.content.documents.convert import refusal
from platformer.content.documents.tree import (
    Node,
    Table,
    nearest,
    place_within,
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
    return place_within(node, mistake.offset).problem(f"{subject}: {mistake.cause}")


def _keys(node: Node, name: str) -> Iterator[Node]:
    entries = node.entries if isinstance(node, Table) else ()
    return (key for key, _ in entries if setting_name(key.text) == setting_name(name))
