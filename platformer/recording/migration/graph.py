"""A snapshot's objects as plain nodes, which a migration can change with none of their classes."""

from collections.abc import Iterator
from typing import Any

from platformer.snapshots import Json


class SavedNode:
    """An object with `fields`, or else a container or a recipe with `items`.

    A dict's items are all its keys and then all its values, and a bound method's are its owner and
    its name. The first item of a settings object lists the fields that its file gave.
    """

    def __init__(self, kind: str, /, *items: Any, **fields: Any) -> None:
        self.kind, self.items, self.fields = kind, list(items), fields

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.fields[name] = value


class Graph:
    """Values are numbers, strings, None, tuples and nodes. A kind is named as in "world.Actor"."""

    def __init__(self, snapshot: Json) -> None:
        self.nodes = [SavedNode("") for _ in snapshot["nodes"]]
        for node, (which, *stored) in zip(self.nodes, snapshot["nodes"], strict=True):
            node.kind, *names = snapshot["kinds"][which]
            values = list(map(self._read, stored))
            if names == ["*"]:  # a recipe, whose arguments are held as one tuple
                values = [tuple(values)]
            unnamed = len(values) - len(names)
            node.items = values[:unnamed]
            node.fields = dict(zip(names, values[unnamed:], strict=True))
        self.root = self._read(snapshot["root"])

    def each(self, *kinds: str) -> Iterator[SavedNode]:
        return (node for node in self.nodes if node.kind in kinds)

    def rename(self, old: str, new: str) -> None:
        """Give a class another name, or another package."""
        for node in self.nodes:
            if node.kind == old:
                node.kind = new
            elif node.kind == "code" and node.items == [old]:
                node.items = [new]

    def rename_fields(self, kind: str, /, **new_names: str) -> None:
        for node in self.each(kind):
            node.fields = {new_names.get(name, name): it for name, it in node.fields.items()}

    def drop_fields(self, kind: str, *names: str) -> None:
        for node in self.each(kind):
            node.fields = {name: it for name, it in node.fields.items() if name not in names}

    def add_fields(self, kind: str, /, **values: Any) -> None:
        """Every such object gets the same values, so they must be ones that never change."""
        for node in self.each(kind):
            node.fields |= values

    def snapshot(self) -> Json:
        """What nothing refers to any more is left out."""
        kinds: dict[tuple[str, ...], int] = {}
        numbers: dict[SavedNode, int] = {}
        found: list[SavedNode] = []

        def write(value: Any) -> Json:
            if isinstance(value, tuple):
                return list(map(write, value))
            if not isinstance(value, SavedNode):
                return value
            if value not in numbers:
                numbers[value] = len(found)
                found.append(value)
            return {"#": numbers[value]}

        root, nodes = write(self.root), []
        for node in found:  # which grows meanwhile
            which = kinds.setdefault((node.kind, *node.fields), len(kinds))
            values = node.fields.get("*", (*node.items, *node.fields.values()))
            nodes.append([which, *map(write, values)])
        return {"root": root, "kinds": list(map(list, kinds)), "nodes": nodes}

    def _read(self, stored: Json) -> Any:
        if isinstance(stored, list):
            return tuple(map(self._read, stored))
        return self.nodes[stored["#"]] if isinstance(stored, dict) else stored
