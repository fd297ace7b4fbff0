"""A YAML document as a tree in which every key and value remembers where it was typed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Final, NamedTuple

from platformer.content.errors import Problem
from platformer.layers import Entry, Structure, laid_over

BLANKS: Final = ("", "~", "null")  # the ways to give a key no value
LONGEST_SUBJECT: Final = 200  # characters of the keys with which a message begins


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or a flag on the command line."""

    name: str
    path: Path | None = None
    lines: Sequence[str] = ()

    def line(self, number: int) -> str:
        """Its text, or nothing if there is no such line."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def problem(self, cause: str, line: int, column: int) -> Problem:
        return Problem(self.name, cause, line, column, self.line(line))


class Location(NamedTuple):
    """From a node's first character to just past its last. Both count from 1; 0 is unknown."""

    source: Source
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0

    def problem(self, cause: str) -> Problem:
        return self.source.problem(cause, self.line, self.column)


class Scalar(NamedTuple):
    """Text as it was typed. What it means depends on the setting that it is given to."""

    place: Location
    text: str
    style: str = ""  # a quote, | or >; empty if bare


class Items(NamedTuple):
    place: Location
    items: tuple["Node", ...]


class Table(NamedTuple):
    """Keys and values in the order typed, repeats included."""

    place: Location
    entries: tuple[tuple[Scalar, "Node"], ...] = ()
    flow: bool = False  # written in braces

    def without(self, name: str) -> "Table":
        kept = tuple(entry for entry in self.entries if setting_name(entry[0].text) != name)
        return self._replace(entries=kept)


Node = Scalar | Items | Table
Trail = tuple[str | int, ...]  # the keys and indices that lead to a value


def is_blank(node: Node | None) -> bool:
    """Whether it is what follows a key that has no value."""
    return isinstance(node, Scalar) and not node.style and node.text.lower() in BLANKS


def entries_of(node: Node | None) -> tuple[tuple[Scalar, Node], ...]:
    """A table's keys and values. Any other node has none."""
    return node.entries if isinstance(node, Table) else ()


def items_of(node: Node) -> tuple[Node, ...]:
    """A list's items. Any other node stands for a list of itself."""
    return node.items if isinstance(node, Items) else (node,)


def key_names(node: Node) -> list[str]:
    return [setting_name(key.text) for key, _ in entries_of(node)]


def setting_name(key: str) -> str:
    """The declared spelling of a key: `Run-Speed` is run_speed, and `behavior` is behaviour.

    A file that PyYAML has loaded and saved again has `true` in place of `on`.
    """
    name = key.strip().lower().replace("-", "_").replace(" ", "_")
    return {"behavior": "behaviour", "true": "on"}.get(name, name)


def _child(node: Node | None, step: str | int) -> Node | None:
    if isinstance(node, Items) and (isinstance(step, int) or step.isdecimal()):
        index = step if isinstance(step, int) else int(step) - 1
        return node.items[index] if 0 <= index < len(node.items) else None
    exact = (value for key, value in entries_of(node) if key.text == step)
    loose = (value for key, value in entries_of(node) if setting_name(key.text) == step)
    return next(exact, None) or next(loose, None)


def find(node: Node | None, *path: str | int) -> Node | None:
    """The node at a path. A key may be in any spelling, and a list's first item is 0, or "1"."""
    return reduce(_child, path, node)


def nearest(node: Node, *path: str | int) -> Node:
    """The node at a path or, if there is none, the last one on the way."""
    for step in path:
        found = _child(node, step)
        if found is None:
            break
        node = found
    return node


def place_within(node: Node, offset: int) -> Location:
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


def problem_at(
    tree: Node, trail: Trail, cause: str, offset: int = 0, in_key: bool = False
) -> Problem:
    """A problem `offset` characters into the value that a trail leads to, or in its key."""
    node = nearest(tree, *trail)
    if in_key:
        name, siblings = setting_name(str(trail[-1])), entries_of(nearest(tree, *trail[:-1]))
        node = next((key for key, _ in siblings if setting_name(key.text) == name), node)
    subject = ".".join(step for step in trail if isinstance(step, str))[:LONGEST_SUBJECT]
    return place_within(node, offset).problem(f"{subject}: {cause}")


class _Trees(Structure):
    def __init__(self, spelling: Callable[[str], str]) -> None:
        self._spelling = spelling

    def entries(self, value: Node) -> list[Entry] | None:
        if isinstance(value, Table):
            return [(self._spelling(key.text), key, it) for key, it in value.entries]
        return None

    def group(self, like: Table, entries: list[Entry]) -> Table:
        return like._replace(entries=tuple((key, value) for _, key, value in entries))

    def items(self, value: Node) -> list[Node] | None:
        return list(value.items) if isinstance(value, Items) else None

    def sequence(self, like: Items, items: list[Node]) -> Items:
        return like._replace(items=tuple(items))

    def is_blank(self, value: Node) -> bool:
        return is_blank(value)


def merged(base: Node, over: Node, spelling: Callable[[str], str] = setting_name) -> Node:
    """`over` laid on `base`. Two keys are the same if `spelling` makes them so."""
    tree: Node = laid_over(base, over, _Trees(spelling))
    return tree


def nested(path: Iterable[str], value: Node) -> Node:
    """The tree that says `a: {b: value}` for the path a, b."""
    for key in reversed(list(path)):
        value = Table(value.place, ((Scalar(value.place, key), value),))
    return value


def from_plain(value: object, place: Location) -> Node:
    """The tree of a value that was not read from YAML. Its mistakes are all blamed on `place`."""
    if isinstance(value, dict):  # in which PyYAML has made True of any key `on`
        entries = (
            (Scalar(place, "on" if k is True else str(k)), from_plain(v, place))
            for k, v in value.items()
        )
        return Table(place, tuple(entries))
    if isinstance(value, list | tuple):
        return Items(place, tuple(from_plain(item, place) for item in value))
    return Scalar(place, "" if value is None else str(value))
