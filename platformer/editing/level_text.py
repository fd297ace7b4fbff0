"""A level file's text, read as a grid of symbols. Each change gives a new text."""

import json
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from string import ascii_letters, digits
from typing import Any, Final, Self

from platformer.content.documents.scalars import to_number
from platformer.content.documents.tree import (
    Items,
    Node,
    Scalar,
    Table,
    find,
    is_blank,
    setting_name,
)
from platformer.content.documents.yaml_text import KeyPath, Splice, YamlNode, YamlText
from platformer.content.errors import BadInput, Problem
from platformer.content.levels.grid import SYMBOLS, grid_rows
from platformer.physics.geometry import bounds
from platformer.units import Point
from platformer.wording import figure

Cell = tuple[int, int]  # a tile of the grid, by its bottom left corner
Bounds = tuple[int, int, int, int]  # left, bottom, right and top, in whole tiles
Meaning = str | dict[str, Any]  # of a symbol: a kind, or a legend's entry

TERRAIN: Final = frozenset(SYMBOLS.values()) - {"player", "goal", "checkpoint", "coin"}
_PLACE_KEYS: Final = {"at", "box", "go_to", "marks", "path", "patrol", "points", "teleport"}


class LevelText(YamlText):
    def __init__(self, text: str, shift: Cell = (0, 0)) -> None:
        """`shift` is how far growing to the left and downwards has moved everything so far."""
        super().__init__(text)
        self.shift = shift

    def rewritten(self, text: str) -> Self:
        return type(self)(text, self.shift)

    def shift_since(self, shift: Cell) -> Cell:
        """How far everything has moved since the level had that `shift`."""
        return self.shift[0] - shift[0], self.shift[1] - shift[1]

    def value(self, *path: str | int) -> Any:
        """What the loader reads there, after aliases and merges. None if there is nothing."""
        return _plain(find(self.tree, *path))

    def entries(self, key: str) -> list[KeyPath]:
        """The path of each entry in one of the file's lists."""
        node = find(self.tree, key)
        return [(key, index) for index in range(len(node.items) if isinstance(node, Items) else 0)]

    # Symbols

    @cached_property
    def legend(self) -> dict[str, Meaning]:
        """The meaning of each symbol, including the built-in ones."""
        own = self.value("legend") or {}
        kinds = {key: setting_name(it) for key, it in own.items() if isinstance(it, str)}
        return {**SYMBOLS, **own, **kinds}

    def symbol_for(self, meaning: Meaning) -> tuple["LevelText", str]:
        """The symbol that the grid uses most for it. If there is none, the legend gains one."""
        symbols = [symbol for symbol, its in self.legend.items() if its == meaning]
        if symbols:
            return self, max(symbols, key="".join(self._typed_rows).count)
        named = meaning if isinstance(meaning, str) else str(next(iter(meaning.values())))
        initial = named[:1] * named[:1].isalpha()
        for symbol in initial.lower() + initial.upper() + ascii_letters + digits:
            if symbol not in self.legend:
                return self.with_item("legend", meaning, symbol), symbol
        raise BadInput(Problem("", "the legend has no letter left for it"))

    # Cells

    @cached_property
    def _typed_rows(self) -> list[str]:
        node = find(self.tree, "grid")
        assert isinstance(node, Scalar)
        return grid_rows(node)

    @cached_property
    def size(self) -> Cell:
        return max(map(len, self._typed_rows)), len(self._typed_rows)

    def symbol_at(self, cell: Cell) -> str:
        """A space where a row is short, and outside the grid."""
        x, y = cell
        row = self._typed_rows[-1 - y] if 0 <= y < self.size[1] else ""
        return row[x] if 0 <= x < len(row) else " "

    def meaning_at(self, cell: Cell) -> Meaning:
        return self.legend.get(self.symbol_at(cell), "empty")

    def cells_of(self, meaning: Meaning) -> list[Cell]:
        symbols = {symbol for symbol, its in self.legend.items() if its == meaning}
        rows = enumerate(reversed(self._typed_rows))
        rows_with_some = ((y, row) for y, row in rows if not symbols.isdisjoint(row))
        return [(x, y) for y, row in rows_with_some for x, it in enumerate(row) if it in symbols]

    def with_symbols(self, symbols: Mapping[Cell, str]) -> "LevelText":
        """The cells must be in the grid."""
        level, blank = self.symbol_for("empty")
        rows = list(self._typed_rows)
        for (x, y), symbol in symbols.items():
            row = rows[-1 - y].ljust(x, blank)
            rows[-1 - y] = row[:x] + symbol + row[x + 1 :]
        return level._with_rows(rows, self.size[0])

    def filled(self, cells: Collection[Cell], meaning: Meaning) -> "LevelText":
        level, symbol = self.symbol_for(meaning)
        return level.with_symbols(dict.fromkeys(cells, symbol))

    def resized(self, box: Bounds, *, carry_on: bool = False) -> "LevelText":
        """With `carry_on`, the terrain at the sides and the bottom goes on into the new cells."""
        left, bottom, right, top = box
        width, height = self.size
        if box == (0, 0, width, height):
            return self
        level, blank = self.symbol_for("empty")

        def beyond(x: int, y: int) -> str:
            edge = min(max(x, 0), width - 1), max(y, 0)
            goes_on = carry_on and self.meaning_at(edge) == "solid"
            return self.symbol_at(edge) if goes_on else blank

        def row_at(y: int) -> str:
            if not 0 <= y < height:
                return "".join(beyond(x, y) for x in range(left, right))
            kept = self._typed_rows[-1 - y].ljust(width, blank)[max(left, 0) : max(right, 0)]
            return beyond(-1, y) * -left + kept + beyond(width, y) * (right - width)

        rows = [row_at(y) for y in reversed(range(bottom, top))]
        level = level._with_rows(rows, right - left)
        assert level.root is not None
        moved = level.spliced(*level._moved_places(level.root, "", (-left, -bottom)))
        return LevelText(moved.text, (self.shift[0] - left, self.shift[1] - bottom))

    def _with_rows(self, rows: list[str], width: int) -> "LevelText":
        changed = self.spliced(*self._row_splices(rows))
        wanted = [row.rstrip(" ") for row in rows]
        with suppress(BadInput):
            read = [row.rstrip(" ") for row in changed._typed_rows]
            if read == wanted and changed.size[0] == width:
                return changed
        # Spaces at the edge of a grid can go unread, so they give way to a symbol that shows.
        blank = next((s for s, it in self.legend.items() if it == "empty" and s != " "), ".")
        rows = [row.replace(" ", blank).ljust(width, blank) for row in rows]
        return self.spliced(*self._row_splices(rows))

    def _row_splices(self, rows: list[str]) -> Iterator[Splice]:
        grid, old = self.find("grid"), self._typed_rows
        assert grid is not None
        if grid.event.style != "|":
            yield self.replacement(grid, json.dumps("\n".join(rows), ensure_ascii=False))
            return
        lines = [self.line(grid.event.start_mark.line + 1 + n) for n in range(len(old))]
        (start, end), row = next(it for it in zip(lines, old, strict=True) if it[1].strip())
        margin = " " * (len(self.text[start:end].rstrip()) - len(row.rstrip()))
        if len(rows) != len(old):
            yield lines[0][0], lines[-1][1], self.newline.join(margin + row for row in rows)
            return
        for (start, end), before, after in zip(lines, old, rows, strict=True):
            if before != after:
                yield start, end, margin + after

    # Places

    def moved_numbers(self, node: YamlNode, key: str, by: Point) -> Iterator[Splice]:
        """Moves a point, a box, a patrol or a list of points, and keeps how it is laid out."""
        steps = (by[0], by[0]) if key == "patrol" else by
        for index, part in enumerate(node.parts if node.is_list else ()):
            if part.is_list:
                yield from self.moved_numbers(part, key, by)
            elif steps[index % 2]:
                with suppress(ValueError):  # an expression stays as it is
                    yield self.replacement(part, figure(to_number(part.word) + steps[index % 2]))

    def _moved_places(self, node: YamlNode, key: str, by: Point) -> Iterator[Splice]:
        """Moves every place that is written under a key, however deep."""
        if node.is_list and key in _PLACE_KEYS:
            yield from self.moved_numbers(node, key, by)
        elif node.is_list:
            for part in node.parts:
                yield from self._moved_places(part, "", by)
        for name, value in node.entries():
            inner = "at" if key == "marks" else setting_name(name.word)
            yield from self._moved_places(value, inner, by)


def cell_of(point: Point) -> Cell:
    return math.floor(point[0]), math.floor(point[1])


def bounds_of_cells(cells: Iterable[Cell]) -> Bounds:
    """The least box that holds them all."""
    left, bottom, right, top = map(int, bounds(cells))
    return left, bottom, right + 1, top + 1


def _plain(node: Node | None) -> Any:
    if isinstance(node, Table):
        return {key.text: _plain(value) for key, value in node.entries}
    if isinstance(node, Items):
        return [_plain(item) for item in node.items]
    if node is None or is_blank(node):
        return None
    with suppress(ValueError):
        return to_number(node.text)
    return node.text
