"""Changes values in the text of a YAML file, and leaves every other character alone."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

import yaml

from platformer.content.documents.declared import spell_value
from platformer.content.documents.parse import tidied
from platformer.content.documents.tree import Source, setting_name
from platformer.content.files import LINE_END, split_lines

KeyPath = Sequence[str | int]  # the keys and list indexes that lead to a value
Splice = tuple[int, int, str]  # put this text between these offsets

_LOADER: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ANCHOR: Final = re.compile(r"&\S+ +")
_SAFE_IN_BRACES: Final = re.compile(r"[^,:#\[\]{}\n]*")


class YamlNode(NamedTuple):
    """A value as it was typed. In the loader's tree, aliases and merges lie somewhere else."""

    event: Any  # the parser's, which began it
    start: int
    end: int  # just past its last character
    parts: list["YamlNode"]  # a list's items, or a group's keys and values in turn

    @property
    def is_blank(self) -> bool:
        is_bare = isinstance(self.event, yaml.ScalarEvent) and not self.event.style
        return is_bare and self.event.value.lower() in ("", "~", "null")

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
        """The value under a key, or an item of a list: the first is 0, or "1"."""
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
    """Text that the loader can parse. Each change gives a new text."""

    def __init__(self, text: str) -> None:
        self.text = text
        breaks = list(LINE_END.finditer(text))
        self._line_starts = [0, *(found.end() for found in breaks)]
        self._line_ends = [*(found.start() for found in breaks), len(text)]
        self.newline = breaks[0][0] if breaks else "\n"
        events = yaml.parse(tidied(Source("", lines=split_lines(text, ""))), Loader=_LOADER)
        roots = [self._span(e, events) for e in events if isinstance(e, yaml.NodeEvent)]
        self.root = min(roots, key=lambda root: root.is_blank, default=None)

    def find(self, *path: str | int) -> YamlNode | None:
        span = self.root
        for step in path:
            span = span and span.child(step)
        return span

    def line(self, number: int) -> tuple[int, int]:
        """The offsets at which a line starts and ends, counting lines from 0."""
        return self._line_starts[number], self._line_ends[number]

    def spliced(self, splices: Iterable[Splice]) -> str:
        pieces: list[str] = []
        done = 0
        for start, end, insert in sorted(splices):
            pieces += self.text[done:start], insert
            done = end
        return "".join(pieces) + self.text[done:]

    def with_value(self, path: KeyPath, value: Any) -> str:
        """Keys that are missing on the way are added."""
        span, spelt = self.root, spell_value(value)
        if span is None or span.is_blank:
            return self.spliced([self._first_entry(span, _entry(path, spelt))])
        while path and (inner := span.child(path[0])):
            span, path = inner, path[1:]
        if not path:
            splice = self.replacement(span, spelt)
        elif span.is_group:
            splice = self._addition(span, _entry(path, spelt))
        elif span.is_alias:
            splice = self.replacement(span, f"{{<<: *{span.event.anchor}, {_entry(path, spelt)}}}")
        else:  # a group with nothing in it yet
            splice = self.replacement(span, f"{{{_entry(path, spelt)}}}")
        return self.spliced([splice])

    def with_item(self, key: str, value: Any, name: str | None = None) -> str:
        """Add to the list under one of the file's own keys or, given a `name`, to the group."""
        assert self.root is not None
        span, spelt = self.find(key), spell_value(value)
        entry = spelt if name is None else _entry([name], spelt)
        if span is not None and (span.is_list or span.is_group):
            return self.spliced([self._addition(span, entry)])
        if span is not None or self.root.event.flow_style:
            return self.with_value([key], [value] if name is None else {name: value})
        margin = " " * (self.root.parts[0].event.start_mark.column + 2)
        lines = f"{key}:{self.newline}{margin}{'- ' * (name is None)}{entry}"
        return self.spliced([self._addition(self.root, lines)])

    def without(self, path: KeyPath) -> str:
        """Remove an item or a key, and with it any list or group that it leaves empty."""
        holder = self.find(*path[:-1])
        span = holder and holder.child(path[-1])
        if holder is None or span is None:
            return self.text
        size = 2 if holder.is_group else 1
        if len(holder.parts) == size and len(path) > 1:
            return self.without(path[:-1])
        if heir := self._first_heir(span):
            return YamlText(self.spliced([heir])).without(path)
        index = next(n for n, part in enumerate(holder.parts) if part is span) + 1 - size
        start, end = holder.parts[index].start, span.end
        before, after = holder.parts[:index], holder.parts[index + size :]
        if holder.event.flow_style:
            start, end = (before[-1].end, end) if before else (start, after[0].start)
        elif holder.is_group and self.text[self._line_start(start) : start].strip():
            end = after[0].start  # it shares its line with the dash of a list
        else:
            dash = self.text.rindex("-", 0, start) if holder.is_list else start
            start, end = self._line_start(dash), self._next_line(end)
        return self.spliced([(start, end, "")])

    def replacement(self, span: YamlNode, value: str) -> Splice:
        anchor = _ANCHOR.match(self.text, span.start, span.end)
        if span.start == span.end:  # just after its key's colon
            value = f" {value}"
        elif span.parts and not span.event.flow_style:  # a list may hug its key's margin
            value = f"  {value}"
        return anchor.end() if anchor else span.start, span.end, value

    def _first_heir(self, doomed: YamlNode) -> Splice | None:
        """Hands a value that is about to go to the first alias of it further down."""
        assert self.root is not None
        anchors = {it.event.anchor: it for it in doomed.walk() if not it.is_alias}
        for span in self.root.walk():
            if span.is_alias and span.start >= doomed.end and span.event.anchor in anchors:
                return span.start, span.end, _on_one_line(anchors[span.event.anchor], self.text)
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
            at = next(end for end in self._line_ends if end >= holder.end)
            return at, at, self.newline + margin + entry
        if holder.parts:
            return holder.parts[-1].end, holder.parts[-1].end, f", {entry}"
        return holder.end - 1, holder.end - 1, entry

    def _line_start(self, offset: int) -> int:
        return max(start for start in self._line_starts if start <= offset)

    def _next_line(self, offset: int) -> int:
        return next((start for start in self._line_starts if start > offset), len(self.text))

    def _span(self, event: Any, events: Iterator[Any]) -> YamlNode:
        parts, last = [], event
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(last := next(events), yaml.CollectionEndEvent):
                parts.append(self._span(last, events))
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


def _on_one_line(span: YamlNode, text: str) -> str:
    """A value with its anchors, in a form that can stand between braces."""
    if span.is_alias:
        return text[span.start : span.end]
    parts = [_on_one_line(part, text) for part in span.parts]
    if span.is_group:
        spelt = f"{{{', '.join(map(': '.join, zip(parts[::2], parts[1::2], strict=True)))}}}"
    elif span.is_list:
        spelt = f"[{', '.join(parts)}]"
    else:
        is_plain = not span.event.style and _SAFE_IN_BRACES.fullmatch(span.word)
        spelt = span.word if is_plain else json.dumps(span.word, ensure_ascii=False)
    return f"&{span.event.anchor} {spelt}" if span.event.anchor else spelt
