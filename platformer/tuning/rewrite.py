"""Changes single values in the text of an archetype, and leaves every other character alone."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

import yaml

from platformer.content.convert import sound_part
from platformer.content.declared import spell_value
from platformer.content.errors import BadInput, Problem
from platformer.content.files import LINE_END
from platformer.content.parse import parse_text
from platformer.content.syntax import tidied
from platformer.content.tree import Node, from_plain, merged, nested, setting_name
from platformer.world.archetype import Archetype

Key = tuple[str, ...]  # the path to a setting
Changes = Mapping[Key, Any]
_Splice = tuple[int, int, str]  # put this text between these offsets

_LOADER: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ANCHOR: Final = re.compile(r"&\S+ +")


def rewritten(text: str, changes: Changes, name: str) -> str:
    """Raises BadInput, naming the file `name`, if a change would alter any other setting."""
    for key, value in changes.items():
        tree = parse_text(text, name)
        start, end, insert = _Document(text, tidied(tree.place.source)).splice(key, value)
        text = text[:start] + insert + text[end:]
        if not _says(text, merged(tree, nested(key, from_plain(value, tree.place)))):
            why = "is shared through a YAML alias" if "&" in text else "cannot be placed"
            raise BadInput(Problem(name, f"{'.'.join(key)} {why}: change it in the file"))
    return text


def _says(text: str, wanted: Node) -> bool:
    try:
        return sound_part(parse_text(text, ""), Archetype) == sound_part(wanted, Archetype)
    except BadInput:
        return False


class _Span(NamedTuple):
    """A value as it was typed. In the loader's tree, aliases and merges lie somewhere else."""

    event: Any  # the parser's, which began it
    start: int
    end: int  # just past its last character
    parts: list["_Span"]  # a list's items, or a group's keys and values in turn

    @property
    def is_blank(self) -> bool:
        is_bare = isinstance(self.event, yaml.ScalarEvent) and not self.event.style
        return is_bare and self.event.value.lower() in ("", "~", "null")

    def child(self, name: str) -> "_Span | None":
        if not isinstance(self.event, yaml.MappingStartEvent):
            return None
        keys = (getattr(key.event, "value", "") for key in self.parts[::2])
        values = dict(zip(keys, self.parts[1::2], strict=True))
        loose = (value for key, value in values.items() if setting_name(key) == name)
        return values.get(name) or next(loose, None)


class _Document:
    def __init__(self, text: str, tidied_text: str) -> None:
        """`tidied_text` is what the parser can read, with the same lines and columns."""
        self._text = text
        breaks = list(LINE_END.finditer(text))
        self._line_starts = [0, *(found.end() for found in breaks)]
        self._line_ends = [*(found.start() for found in breaks), len(text)]
        self._newline = breaks[0][0] if breaks else "\n"
        events = yaml.parse(tidied_text, Loader=_LOADER)
        roots = [self._span(e, events) for e in events if isinstance(e, yaml.NodeEvent)]
        self._root = min(roots, key=lambda root: root.is_blank, default=None)

    def splice(self, key: Key, value: Any) -> _Splice:
        span, spelt = self._root, spell_value(value)
        if span is None or span.is_blank:
            return self._first_entry(span, _entry(key, spelt))
        while key and (inner := span.child(key[0])):
            span, key = inner, key[1:]
        if not key:
            return self._replace(span, spelt)
        if isinstance(span.event, yaml.MappingStartEvent):
            return self._add(span, _entry(key, spelt))
        if isinstance(span.event, yaml.AliasEvent):
            return self._replace(span, f"{{<<: *{span.event.anchor}, {_entry(key, spelt)}}}")
        return self._replace(span, f"{{{_entry(key, spelt)}}}")  # a group with nothing in it yet

    def _first_entry(self, blank: _Span | None, entry: str) -> _Splice:
        """For a file that holds only comments, or a `~`."""
        start, end = (blank.start, blank.end) if blank else (len(self._text), len(self._text))
        before = "" if start in self._line_starts else self._newline
        return start, end, before + entry + self._newline * (start == end)

    def _replace(self, span: _Span, value: str) -> _Splice:
        anchor = _ANCHOR.match(self._text, span.start, span.end)
        if span.start == span.end:  # just after its key's colon
            value = f" {value}"
        elif span.parts and not span.event.flow_style:  # a list may hug its key's margin
            value = f"  {value}"
        return anchor.end() if anchor else span.start, span.end, value

    def _add(self, group: _Span, entry: str) -> _Splice:
        if not group.event.flow_style:
            margin = " " * group.parts[0].event.start_mark.column
            at = next(end for end in self._line_ends if end >= group.end)
            return at, at, self._newline + margin + entry
        if group.parts:
            return group.parts[-1].end, group.parts[-1].end, f", {entry}"
        return group.end - 1, group.end - 1, entry

    def _span(self, event: Any, events: Iterator[Any]) -> _Span:
        parts, last = [], event
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(last := next(events), yaml.CollectionEndEvent):
                parts.append(self._span(last, events))
        start, end = self._offset(event.start_mark), self._offset(last.end_mark)
        # The parser lets an indented block run on over the comments and blank lines after it.
        if parts and not event.flow_style:
            end = parts[-1].end
        elif getattr(event, "style", "") in ("|", ">"):
            end = len(self._text[:end].rstrip())
        return _Span(event, start, end, parts)

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):
            return len(self._text)
        return int(self._line_starts[mark.line] + mark.column)


def _entry(key: Key, value: str) -> str:
    """Such as `vision: {calm: {angle: 90}}`."""
    names = "".join(f"{{{spell_value(name)}: " for name in key)
    return f"{names[1:]}{value}{'}' * (len(key) - 1)}"
