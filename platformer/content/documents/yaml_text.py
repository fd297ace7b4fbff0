"""Changes values in the text of a YAML file, and leaves every other character alone."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Final, NamedTuple, Self

import yaml

from platformer.content.documents.declared import spell_value
from platformer.content.documents.parse import events_of, parse_text
from platformer.content.documents.tree import BLANKS, Node, Source, setting_name
from platformer.content.files import LINE_END, split_lines

KeyPath = Sequence[str | int]  # the keys and list indexes that lead to a value
Splice = tuple[int, int, str]  # put this text between these offsets

_ANCHOR: Final = re.compile(r"&\S+ +")
_SAFE_IN_BRACES: Final = re.compile(r"[^,:#\[\]{}\n]*")


class YamlNode(NamedTuple):
    """A value where it was typed, which the loader's tree cannot say of an alias or a merge."""

    event: Any  # the parser's event that began it
    start: int
    end: int  # just past its last character
    parts: list["YamlNode"]  # a list's items, or a group's keys and values in turn

    @property
    def is_blank(self) -> bool:
        is_bare = isinstance(self.event, yaml.ScalarEvent) and not self.event.style
        return is_bare and self.event.value.lower() in BLANKS

    @property
    def is_list(self) -> bool:
        return isinstance(self.event, yaml.SequenceStartEvent)

    @property
    def is_group(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def is_alias(self) -> bool:
        return isinstance(self.event, yaml.AliasEvent)

    @property
    def word(self) -> str:
        """A scalar's value. Empty for anything else."""
        return str(getattr(self.event, "value", ""))

    def entries(self) -> list[tuple["YamlNode", "YamlNode"]]:
        return list(zip(self.parts[::2], self.parts[1::2], strict=True)) if self.is_group else []

    def child(self, step: str | int) -> "YamlNode | None":
        """The value under a key, or a list's item: the first is the number 0 or the text "1"."""
        if self.is_list and isinstance(step, str) and step.isdecimal():
            step = int(step) - 1
        if isinstance(step, int):
            return self.parts[step] if self.is_list and 0 <= step < len(self.parts) else None
        values = {key.word: value for key, value in self.entries()}
        loose = (value for key, value in values.items() if setting_name(key) == step)
        return values.get(step) or next(loose, None)

    def walk(self) -> Iterator["YamlNode"]:
        """Itself and all that is in it, in the order typed."""
        yield self
        for part in self.parts:
            yield from part.walk()


class YamlText:
    """Text that the loader can parse. It is parsed on demand, and each change gives a new one."""

    def __init__(self, text: str) -> None:
        self.text = text

    def rewritten(self, text: str) -> Self:
        return type(self)(text)

    @cached_property
    def tree(self) -> Node:
        """What the loader reads, after aliases and merges. Raises BadInput."""
        return parse_text(self.text, "")

    @cached_property
    def root(self) -> YamlNode | None:
        events = events_of(Source("", lines=split_lines(self.text, "")))
        roots = [self._node(it, events) for it in events if isinstance(it, yaml.NodeEvent)]
        return min(roots, key=lambda root: root.is_blank, default=None)

    @cached_property
    def newline(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in LINE_END.finditer(self.text))]

    def find(self, *path: str | int) -> YamlNode | None:
        node = self.root
        for step in path:
            node = node and node.child(step)
        return node

    def line(self, number: int) -> tuple[int, int]:
        """The offsets at which a line starts and ends, counting lines from 0."""
        start = self._line_starts[number]
        return start, self._line_end(start)

    def spliced(self, *splices: Splice) -> Self:
        pieces: list[str] = []
        done = 0
        for start, end, insert in sorted(splices):
            pieces += self.text[done:start], insert
            done = end
        return self.rewritten("".join(pieces) + self.text[done:])

    def with_value(self, path: KeyPath, value: Any) -> Self:
        """Keys that are missing on the way are added."""
        node, spelt = self.root, spell_value(value)
        if node is None or node.is_blank:
            return self.spliced(self._first_entry(node, _entry(path, spelt)))
        while path and (inner := node.child(path[0])):
            node, path = inner, path[1:]
        if not path:
            splice = self.replacement(node, spelt)
        elif node.is_group:
            splice = self._addition(node, _entry(path, spelt))
        elif node.is_alias:
            splice = self.replacement(node, f"{{<<: *{node.event.anchor}, {_entry(path, spelt)}}}")
        else:  # a group with nothing in it yet
            splice = self.replacement(node, f"{{{_entry(path, spelt)}}}")
        return self.spliced(splice)

    def with_item(self, key: str, value: Any, name: str | None = None) -> Self:
        """Add to the list under one of the file's own keys or, given a `name`, to the group."""
        assert self.root is not None
        node, spelt = self.find(key), spell_value(value)
        entry = spelt if name is None else _entry([name], spelt)
        if node is not None and (node.is_list or node.is_group):
            return self.spliced(self._addition(node, entry))
        if node is not None or self.root.event.flow_style:
            return self.with_value([key], [value] if name is None else {name: value})
        margin = " " * (self.root.parts[0].event.start_mark.column + 2)
        lines = f"{key}:{self.newline}{margin}{'- ' * (name is None)}{entry}"
        return self.spliced(self._addition(self.root, lines))

    def without(self, path: KeyPath) -> Self:
        """Remove an item or a key, and with it any list or group that it leaves empty."""
        holder = self.find(*path[:-1])
        node = holder and holder.child(path[-1])
        if holder is None or node is None:
            return self
        size = 2 if holder.is_group else 1
        if len(holder.parts) == size and len(path) > 1:
            return self.without(path[:-1])
        if inlined := self._inlined_alias(node):
            return self.spliced(inlined).without(path)
        index = next(n for n, part in enumerate(holder.parts) if part is node) + 1 - size
        start, end = holder.parts[index].start, node.end
        before, after = holder.parts[:index], holder.parts[index + size :]
        if holder.event.flow_style:
            start, end = (before[-1].end, end) if before else (start, after[0].start)
        elif holder.is_group and self.text[self._line_start(start) : start].strip():
            end = after[0].start  # it shares its line with the dash of a list
        else:
            dash = self.text.rindex("-", 0, start) if holder.is_list else start
            start, end = self._line_start(dash), self._next_line(end)
        return self.spliced((start, end, ""))

    def replacement(self, node: YamlNode, value: str) -> Splice:
        anchor = _ANCHOR.match(self.text, node.start, node.end)
        if node.start == node.end:  # just after its key's colon
            value = f" {value}"
        elif node.parts and not node.event.flow_style:  # a list may hug its key's margin
            value = f"  {value}"
        return anchor.end() if anchor else node.start, node.end, value

    def _inlined_alias(self, removed: YamlNode) -> Splice | None:
        """Writes out a value that is about to be removed at the first alias that needs it."""
        assert self.root is not None
        anchors = {it.event.anchor: it for it in removed.walk() if not it.is_alias}
        for node in self.root.walk():
            if node.is_alias and node.start >= removed.end and node.event.anchor in anchors:
                return node.start, node.end, _on_one_line(anchors[node.event.anchor], self.text)
        return None

    def _first_entry(self, blank: YamlNode | None, entry: str) -> Splice:
        """For a file that holds only comments, or a `~`."""
        start, end = (blank.start, blank.end) if blank else (len(self.text), len(self.text))
        before = "" if start in self._line_starts else self.newline
        return start, end, before + entry + self.newline * (start == end)

    def _addition(self, holder: YamlNode, entry: str) -> Splice:
        if not holder.event.flow_style:
            first = holder.parts[0].start
            if holder.is_list:
                first = self.text.index("-", self._line_start(self.text.rindex("-", 0, first)))
            margin = " " * (first - self._line_start(first)) + "- " * holder.is_list
            at = self._line_end(holder.end)
            return at, at, self.newline + margin + entry
        if holder.parts:
            return holder.parts[-1].end, holder.parts[-1].end, f", {entry}"
        return holder.end - 1, holder.end - 1, entry

    def _line_start(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    def _line_end(self, offset: int) -> int:
        found = LINE_END.search(self.text, offset)
        return found.start() if found else len(self.text)

    def _next_line(self, offset: int) -> int:
        return next((start for start in self._line_starts if start > offset), len(self.text))

    def _node(self, event: Any, events: Iterator[Any]) -> YamlNode:
        parts, last = [], event
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(last := next(events), yaml.CollectionEndEvent):
                parts.append(self._node(last, events))
        start, end = self._offset(event.start_mark), self._offset(last.end_mark)
        # The parser lets an indented block run on over the comments and blank lines after it.
        if parts and not event.flow_style:
            end = parts[-1].end
        elif getattr(event, "style", "") in ("|", ">"):
            end = len(self.text[:end].rstrip("\r\n"))
        return YamlNode(event, start, end, parts)

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):
            return len(self.text)
        return int(self._line_starts[mark.line] + mark.column)


def _entry(path: KeyPath, value: str) -> str:
    """Such as `vision: {calm: {angle: 90}}`."""
    names = "".join(f"{{{spell_value(name)}: " for name in path)
    return f"{names[1:]}{value}{'}' * (len(path) - 1)}"


def _on_one_line(node: YamlNode, text: str) -> str:
    """A value with its anchors, in a form that can stand between braces."""
    if node.is_alias:
        return text[node.start : node.end]
    parts = [_on_one_line(part, text) for part in node.parts]
    if node.is_group:
        spelt = f"{{{', '.join(map(': '.join, zip(parts[::2], parts[1::2], strict=True)))}}}"
    elif node.is_list:
        spelt = f"[{', '.join(parts)}]"
    else:
        is_plain = not node.event.style and _SAFE_IN_BRACES.fullmatch(node.word)
        spelt = node.word if is_plain else json.dumps(node.word, ensure_ascii=False)
    return f"&{node.event.anchor} {spelt}" if node.event.anchor else spelt
