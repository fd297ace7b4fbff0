"""The names of a stored frame's columns.

A frame is stored as nested lists, and the header says what each position in them means.
"""

from typing import Any, Final, NamedTuple, get_args, get_origin, get_type_hints

from platformer.world.frame import Frame

Named = dict[str, Any]  # a row by the names of its columns, as plain data
_MANY: Final = "[]"


class Columns(NamedTuple):
    fields: dict[str, tuple[str, ...]]  # for each kind of row, the names of its columns
    nested: dict[str, dict[str, str]]  # and those that hold a row ("Mind") or several ("Ray[]")

    def named(self, row: list[Any], kind: str = "Frame") -> Named:
        """A stored row as a dict, and the rows within it too."""
        named = dict(zip(self.fields[kind], row, strict=True))
        for name, inner in self.nested.get(kind, {}).items():
            if not (value := named.get(name)):
                continue
            if inner.endswith(_MANY):
                named[name] = [self.named(each, inner.removesuffix(_MANY)) for each in value]
            else:
                named[name] = self.named(value, inner)
        return named

    def prune(self, named: Named, kind: str = "Frame") -> None:
        """Delete from a named row, and from the rows within it, all that is no column here."""
        for name in named.keys() - self.fields[kind]:
            del named[name]
        for name, inner in self.nested.get(kind, {}).items():
            value = named.get(name)
            for row in value if isinstance(value, list) else [value]:
                if isinstance(row, dict):
                    self.prune(row, inner.removesuffix(_MANY))

    def lacking(self, kind: str = "Frame", stored_kind: str = "Frame") -> set[tuple[str, str]]:
        """The fields of today's frames that have no column here, each with its kind of row."""
        stored = self.fields.get(stored_kind, ())
        lacking = {(kind, name) for name in COLUMNS.fields[kind] if name not in stored}
        for name, inner in COLUMNS.nested.get(kind, {}).items():
            if name in stored and (stored_inner := self.nested.get(stored_kind, {}).get(name)):
                lacking |= self.lacking(inner.removesuffix(_MANY), stored_inner.removesuffix(_MANY))
        return lacking


def _describe(kind: Any, columns: Columns) -> Columns:
    """Add a kind of row to `columns`, with every kind that it holds."""
    columns.fields[kind.__name__] = kind._fields
    for name, hint in get_type_hints(kind).items():
        is_many = get_origin(hint) is tuple
        for inner in get_args(hint) or [hint]:
            if hasattr(inner, "_fields"):
                nested = columns.nested.setdefault(kind.__name__, {})
                nested[name] = inner.__name__ + (_MANY if is_many else "")
                _describe(inner, columns)
    return columns


COLUMNS: Final = _describe(Frame, Columns({}, {}))  # those that this release writes
