"""Reading a state's `do` and an `on`, whose types depend on the verbs that are written in them."""

from contextlib import suppress
from typing import Any, Final, Protocol

import platformer.world.effects  # noqa: F401 - fills the registries
from platformer.brain.knowledge.events import EVENTS, EVERY
from platformer.brain.rules.verbs import (
    ACTIONS,
    COMMON,
    EFFECTS,
    ActionKind,
    kind_named,
    verb_among,
)
from platformer.content.documents import scalars
from platformer.content.documents.tree import (
    Items,
    Node,
    Scalar,
    Table,
    Trail,
    is_blank,
    setting_name,
)
from platformer.wording import quoted

INVALID: Final = object()  # stands for a value whose problem has been noted

_NOT_ONE_ACTION: Final = (
    "must be one action. Several go in a list, as in [face, {press: J}]; settings go within "
    'it, as in {walk: {at_gap: fall}}; and a script takes quotes, as in {press: "20 TJ, 10 -"}'
)


class Reader(Protocol):
    is_whole: bool  # if not, the tree only changes some keys of another
    giver: str  # the plug-in effect that gave the tree, if one did

    def value(self, node: Node, kind: Any, trail: Trail) -> Any: ...
    def wrong(self, node: Node, trail: Trail, cause: str) -> object: ...


def read_rules(reader: Reader, node: Node, trail: Trail) -> object:
    if is_blank(node):
        return {}
    if not isinstance(node, Table):
        return reader.wrong(
            node, trail, "must hold 'event: effect' pairs, as in {died: {sound: pop}}"
        )
    rules: dict[str, Any] = {}
    for key, effects in node.entries:
        name = setting_name(key.text) if setting_name(key.text) in (*EVENTS, EVERY) else key.text
        if name in rules:
            reader.wrong(key, (*trail, name), "is repeated. Put its effects in one list")
        rules[name] = read_steps(reader, effects, (*trail, name), in_do=False)
    return {name: it for name, it in rules.items() if it is not INVALID}


def read_steps(reader: Reader, node: Node, trail: Trail, *, in_do: bool) -> object:
    """One step or a list of them. An empty list of effects does away with an inherited rule."""
    if not isinstance(node, Items):
        return _step(reader, node, trail, in_do)
    if in_do and not node.items:
        return reader.wrong(node, trail, "is an empty list: write wait, to do nothing")
    steps = [_step(reader, it, (*trail, index), in_do) for index, it in enumerate(node.items)]
    return INVALID if any(step is INVALID for step in steps) else steps


def _step(reader: Reader, node: Node, trail: Trail, in_do: bool) -> object:
    """`wait`, `{press: F}` or `{heal: 1, to: other}`."""
    if is_blank(node):
        return reader.value(node, str, trail)  # this reports that it has no value
    if isinstance(node, Items):
        return reader.wrong(node, trail, "is a list within a list: take away one pair of [ ]")
    entries = _rejoined(node) if isinstance(node, Table) else [(node, Scalar(node.place, ""))]
    keys = [scalars.to_word(key.text) for key, _ in entries]
    try:
        verb = verb_among(keys, in_do=in_do)
    except ValueError as error:
        if not reader.is_whole and isinstance(node, Table):
            return _untyped(node)  # its verb is inherited
        if keys and keys[0].isdigit():
            cause = f"has no step {keys[0]} to change. The steps of a list count from 1"
            return reader.wrong(node, trail, cause)
        unknown = (key for key, _ in entries if quoted(key.text) in str(error))
        return reader.wrong(next(unknown, node), trail, f": {error}")
    given = {setting_name(scalars.to_word(key.text)): it for key, it in entries}
    if len(entries) == 1 and is_blank(entries[0][1]):
        return verb
    value = _untyped(given[verb])
    kind = kind_named(verb, value, reader.giver, in_do=in_do)
    is_action, takes_value = isinstance(kind, ActionKind), verb in kind.options
    if is_action and (len(given) < len(entries) or given.keys() - {verb, "if"}):
        return reader.wrong(node, trail, _NOT_ONE_ACTION)
    is_bare = is_blank(given[verb]) or (value == {} and not takes_value)
    if not (takes_value or is_bare or _is_switch(given[verb])):
        cure = f": write just {verb}"
        if isinstance(value, str) and not is_action:
            cure = f". To say whom it acts on, write {{{verb}, to: {value[:40]}}}"
        return reader.wrong(given[verb], (*trail, verb), f"takes no value{cure}")
    kept = tuple((key, it) for key, it in entries if it is not given[verb] or not is_bare)
    options = reader.value(Table(node.place, kept), kind.model, trail)
    return options if options is INVALID else {verb: None} | options


def _is_switch(node: Node) -> bool:
    try:
        scalars.to_switch(node.text if isinstance(node, Scalar) else "")
    except ValueError:
        return False
    return True


def _rejoined(table: Table) -> list[tuple[Scalar, Node]]:
    """YAML cuts `{say: Halt, thief!}` at its comma, and makes a key of the rest."""
    entries: list[tuple[Scalar, Node]] = []
    for key, value in table.entries:
        last = entries[-1][1] if entries else None
        is_text = isinstance(last, Scalar) and not last.style and last.text
        is_a_key = setting_name(key.text) in {*ACTIONS, *EFFECTS, *COMMON}
        if table.flow and isinstance(last, Scalar) and is_text and is_blank(value) and not is_a_key:
            entries[-1] = entries[-1][0], last._replace(text=f"{last.text}, {key.text}")
        else:
            entries.append((key, value))
    return entries


def _untyped(node: Node) -> Any:
    if isinstance(node, Table):
        return {key.text: _untyped(value) for key, value in node.entries}
    if isinstance(node, Items):
        return [_untyped(item) for item in node.items]
    with suppress(ValueError):
        return scalars.to_number(node.text)
    return node.text
