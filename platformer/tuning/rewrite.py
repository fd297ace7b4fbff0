"""Changes single values in the text of an archetype, and leaves every other character alone."""

from collections.abc import Mapping
from typing import Any

from platformer.content.convert import sound_part
from platformer.content.declared import spell_value
from platformer.content.errors import BadInput, Problem
from platformer.content.files import LINE_END
from platformer.content.parse import parse_text
from platformer.content.tree import Items, Node, Scalar, Table, child, from_plain, merged, nested
from platformer.world.archetype import Archetype

Key = tuple[str, ...]  # the path to a setting
Changes = Mapping[Key, Any]
_Splice = tuple[int, int, str]  # put this text between these offsets


def rewritten(text: str, changes: Changes, name: str) -> str:
    """Raises BadInput, naming the file `name`, if a change would alter any other setting."""
    for key, value in changes.items():
        tree = parse_text(text, name)
        start, end, insert = _Text(text).splice(tree, key, spell_value(value))
        text = text[:start] + insert + text[end:]
        wanted = merged(tree, nested(key, from_plain(value, tree.place)))
        if not _says(text, wanted):
            cause = f"{'.'.join(key)} is shared through a YAML alias: change it in the file"
            raise BadInput(Problem(name, cause))
    return text


def _says(text: str, wanted: Node) -> bool:
    try:
        return sound_part(parse_text(text, ""), Archetype) == sound_part(wanted, Archetype)
    except BadInput:
        return False


class _Text:
    def __init__(self, text: str) -> None:
        self._text = text
        breaks = list(LINE_END.finditer(text))
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(text)]
        self._newline = breaks[0][0] if breaks else "\n"

    def splice(self, node: Node, key: Key, value: str) -> _Splice:
        while key and (inner := child(node, key[0])):
            node, key = inner, key[1:]
        if isinstance(node, Table):
            return (
                self._add_in_braces(node, key, value) if node.flow else self._add(node, key, value)
            )
        start = self._offset(node.place.line, node.place.column)
        if key:  # a group with nothing in it yet
            return start, self._end(node), " " * self._is_nothing(node) + _braced(key, value)
        if isinstance(node, Items) and self._text[start] == "-":  # a list may hug its key's margin
            return start, self._end(node), "  " + value
        return start, self._end(node), value

    def _add_in_braces(self, table: Table, key: Key, value: str) -> _Splice:
        entry = _braced(key, value)[1:-1]
        if not table.entries:
            at = self._end(table) - 1
            return at, at, entry
        at = max(self._end(node) for pair in table.entries for node in pair)
        return at, at, f", {entry}"

    def _add(self, table: Table, key: Key, value: str) -> _Splice:
        entry = f"{key[0]}: {_braced(key[1:], value)}"
        if not table.entries:
            at, ended = len(self._text), self._starts[-1] == len(self._text)
            return at, at, self._newline * (not ended) + entry + self._newline
        margin = " " * (table.entries[-1][0].place.column - 1)
        last = self._end(table)
        at = next(end for end in self._ends if end >= last)
        return at, at, self._newline + margin + entry

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + column - 1 if line <= len(self._starts) else len(self._text)

    def _end(self, node: Node) -> int:
        """Just past the node's last character. The parser's own end takes in later comments."""
        end = self._offset(node.place.end_line, node.place.end_column)
        if isinstance(node, Table) and not node.flow and node.entries:
            return max(self._end(part) for pair in node.entries for part in pair)
        if isinstance(node, Items) and node.items and self._text[end - 1] != "]":
            return max(map(self._end, node.items))
        return end

    @staticmethod
    def _is_nothing(node: Node) -> bool:
        return isinstance(node, Scalar) and not node.text


def _braced(key: Key, value: str) -> str:
    return "".join(f"{{{name}: " for name in key) + value + "}" * len(key)
