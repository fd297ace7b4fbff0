"""YAML text into a tree. PyYAML only finds the structure: it builds no value and runs nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import yaml

from platformer.brain.conditions.syntax import LONGEST
from platformer.content import limits
from platformer.content.documents.tree import (
    Items,
    Location,
    Node,
    Scalar,
    Source,
    Table,
    is_blank,
    items_of,
    merged,
)
from platformer.content.errors import BadInput, Problem
from platformer.content.files import read_text, shown, split_lines

_LOADER: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN_TAG: Final = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|merge)")
_SHORT: Final = 20_000  # characters; the trees of longer texts are not kept
_HALF_CHARACTER: Final = re.compile("[\0\ud800-\udfff]")
_CONTROL: Final = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TAB_INDENT: Final = re.compile(r" *\t\s*[^\s#]")
_GRID: Final = re.compile(r"""( *)["']?grid["']?\s*:\s+\|(?=[-+]?(\s|$))""", re.IGNORECASE)
# A comment with words in it, which cannot be a row of a grid.
_COMMENT: Final = re.compile(r"\s*#+\s.*[^\W\d]{2}|\s*#[^\W\d]{3}")
_TOO_DEEP: Final = f"nested too deeply: the limit is {limits.NESTING} levels"
_TABS: Final = "a tab cannot indent YAML: use spaces"

_CURES: Final = {
    "mapping values are not allowed": (
        "unexpected ':'. Check the indentation, and that every key here and above is followed by "
        "': '; text that holds a colon needs quotes"
    ),
    "could not find expected ':'": "this line needs a colon and a space after its key",
    "expected ',' or '}'": "the { on line {line} needs its }, and a comma between entries",
    "expected ',' or ']'": "the [ on line {line} needs its ], and a comma between items",
    "unexpected end of stream": "the quote on line {line} is never closed",
    "unexpected document": "the quote on line {line} is never closed",
    "expected key": "this does not line up with the keys above it: check the indentation",
    "expected <block end>": "this does not line up with the lines above it: check the indentation",
    "expected '-' indicator": "this does not line up with the list above it: check the indentation",
    "expected <document start>": "this is indented less than the first line of the file",
    "cannot start any token": "text that starts with this character needs quotes",
    "escape character": "\\ is special in double quotes: use single quotes, or / in a path",
    "hexdecimal number": "\\ is special in double quotes: use single quotes, or / in a path",
    "node content": "a value is missing here, or a [ or { above is never closed",
    "tab character": _TABS,
    "nesting depth": _TOO_DEEP,
}


def parse_file(path: Path, name: str = "") -> Node:
    """`name` is what messages call the file, if the user has typed its path."""
    return parse_text(read_text(path).text, name or shown(path), path)


def parse_text(text: str, name: str, path: Path | None = None) -> Node:
    return (_parsed_before if len(text) < _SHORT else _parse)(text, name, path)


def _parse(text: str, name: str, path: Path | None) -> Node:
    source = Source(name, path, split_lines(text, name))
    try:
        return _Composer(source, events_of(source)).document()
    except yaml.MarkedYAMLError as error:
        raise BadInput(_explained(error, source)) from None


# Trees never change, and every level that is loaded reads the same few archetypes.
_parsed_before: Final = lru_cache(maxsize=128)(_parse)


class _Composer:
    """Builds the tree from parser events, within the limits."""

    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self._source = source
        self._events = events
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # node, size, height
        self._values = 0
        self._deepest = 0

    def document(self) -> Node:
        root: Node | None = None
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self._node(event, depth=1)
            if is_blank(node):
                continue
            if root is not None:
                cause = "a second document starts here: remove the --- above, or split the file"
                raise BadInput(node.place.problem(cause))
            root = node
        return root or Table(Location(self._source, 1, 1, 1, 1))

    def _place(self, first: Any, last: Any) -> Location:
        start, end = first.start_mark, last.end_mark
        return Location(
            self._source, start.line + 1, start.column + 1, end.line + 1, end.column + 1
        )

    def _refuse(self, event: Any, cause: str) -> BadInput:
        return BadInput(self._place(event, event).problem(cause))

    def _count(self, event: Any, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise self._refuse(event, _TOO_DEEP)
        if self._values > limits.VALUES:
            cause = f"too many values: the limit is {limits.VALUES:,}, with aliases expanded"
            raise self._refuse(event, cause)

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag and not _PLAIN_TAG.fullmatch(event.tag):
            raise self._refuse(event, "a tag (!) has no meaning here: remove it, or use quotes")
        values_before, deepest_before = self._values, self._deepest
        self._deepest = 0
        self._count(event, 1, depth)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            if _HALF_CHARACTER.search(event.value):
                raise self._refuse(event, "this \\ escape is not a character")
            node = Scalar(self._place(event, event), event.value, event.style or "")
        else:
            node = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self._anchors:
            cause = f"the alias *{event.anchor} needs a finished &{event.anchor} above it"
            raise self._refuse(event, cause)
        node, size, height = self._anchors[event.anchor]
        self._count(event, size, depth + height)
        return node

    def _collection(self, start: Any, depth: int) -> Node:
        nodes = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            nodes.append(self._node(event, depth + 1))
        build = _items if isinstance(start, yaml.SequenceStartEvent) else _table
        return build(self._place(start, event), nodes, bool(start.flow_style))


def _joined(before: Scalar, separator: str, rest: Scalar) -> Scalar:
    place = before.place._replace(end_line=rest.place.end_line, end_column=rest.place.end_column)
    return Scalar(place, f"{before.text}{separator}{rest.text}", before.style)


def _whole_call(before: Node, rest: Node) -> Scalar | None:
    """YAML cuts `[min(a, b)]` at its comma. This is the call that was meant, if one was."""
    if isinstance(before, Scalar) and isinstance(rest, Scalar) and not before.style:
        is_open = before.text.count("(") > before.text.count(")")
        return _joined(before, ", ", rest) if is_open and len(before.text) < LONGEST else None
    return None


def _whole_number(before: Node, rest: Scalar) -> Scalar | None:
    """YAML cuts `{width: 0,5}` into a width and a key. This is the `0,5` that was meant.

    It likewise mends `{rush: time > 0,5}`, and the script in `{press: 20 TJ, 10 -}`.
    """
    if not isinstance(before, Scalar):
        return None
    whole = _joined(before, ",", rest)
    is_number = before.place.line == rest.place.line and re.fullmatch(r"[-+]?\d+,\d+", whole.text)
    goes_on = " " in before.text and not before.style and rest.text[:1].isdigit()
    return whole if is_number or goes_on else None


def _items(place: Location, nodes: list[Node], flow: bool) -> Items:
    items: list[Node] = []
    for node in nodes:
        if flow and items and (call := _whole_call(items[-1], node)):
            items[-1] = call
        else:
            items.append(node)
    return Items(place, tuple(items))


def _table(place: Location, keys_and_values: list[Node], flow: bool) -> Node:
    entries: list[tuple[Scalar, Node]] = []
    parents: list[Node] = []
    for key, value in zip(keys_and_values[::2], keys_and_values[1::2], strict=True):
        if not isinstance(key, Scalar):
            raise BadInput(key.place.problem("a key must be a word, not a list or a group"))
        last, whole = entries[-1][1] if entries else None, None
        if last and isinstance(value, Scalar) and not value.text:  # a comma may have cut it off
            whole = (_whole_call(last, key) if flow else None) or _whole_number(last, key)
        if key.text == "<<" and not key.style:
            parents.extend(items_of(value))
        elif whole:
            entries[-1] = entries[-1][0], whole
        else:
            entries.append((key, value))
    if len(parents) > limits.MERGES:
        raise BadInput(place.problem(f"too many << merges: the limit is {limits.MERGES}"))
    table: Node = Table(place, tuple(entries), flow)
    for parent in parents:
        if not isinstance(parent, Table):
            raise BadInput(parent.place.problem("<< merges a group of keys, such as *name"))
        table = merged(parent, table, spelling=str)
    return table


def events_of(source: Source) -> Iterator[Any]:
    """The parser's events, once the slips that can mean only one thing have been put right.

    Every key and value stays at its line and column.
    """
    lines = []
    for number, line in enumerate(source.lines, 1):
        if found := _CONTROL.search(line):
            cause = f"the control character U+{ord(found[0]):04X} does not belong in a text file"
            raise BadInput(source.problem(cause, number, found.start() + 1))
        if _TAB_INDENT.match(line):
            raise BadInput(source.problem(_TABS, number, line.index("\t") + 1))
        lines.append(_without_odd_spaces(line))
    _pin_grid_margin(lines)
    events: Iterator[Any] = yaml.parse("\n".join(lines) + "\n", Loader=_LOADER)
    return events


def _without_odd_spaces(line: str) -> str:
    line = line.replace("\xa0", " ").replace("\ufeff", " ")  # as pasted from a web page
    tab = line.find("\t", len(line.rstrip(" \t")))
    if tab >= 0:
        line = line[:tab]
    comment = line.lstrip(" \t")
    if comment.startswith("#") and "\t" in line[: -len(comment)] and _COMMENT.match(comment):
        return comment
    return line


def _pin_grid_margin(lines: list[str]) -> None:
    """State the grid's margin, for a grid whose top row starts with spaces.

    YAML takes the margin from the first row. A later row of `####` that starts further left would
    silently become a comment.
    """
    for index, line in enumerate(lines):
        if header := _GRID.match(line):
            margin = _least_margin(lines[index + 1 :], len(header[1]))
            if 1 <= margin <= 9:
                lines[index] = f"{header[0]}{margin}{line[header.end() :]}"
            return


def _least_margin(lines: list[str], key_margin: int) -> int:
    margins: list[int] = []
    for line in filter(str.strip, lines):
        margin = len(line) - len(line.lstrip(" ")) - key_margin
        if margin <= 0:
            break
        if not margins or not _COMMENT.match(line):
            margins.append(margin)
    return min(margins, default=0)


def _explained(error: yaml.MarkedYAMLError, source: Source) -> Problem:
    said = error.problem or ""
    start, mark = error.context_mark, error.problem_mark
    if start and (not mark or "expected ':'" in said or mark.line >= len(source.lines)):
        mark = start
    line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
    cure = next((cure for sign, cure in _CURES.items() if sign in said), f"not valid YAML: {said}")
    if source.line(line).startswith("```"):
        cure = "``` marks code on a web page, and is not YAML: remove this line"
    cure = cure.replace("{line}", str(start.line + 1 if start else line))
    return source.problem(cure, min(line, len(source.lines)), column)
