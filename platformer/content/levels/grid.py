"""A level's picture in symbols, into tiles and the places of things."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Final, NamedTuple, TypeVar, cast

from platformer.content import limits
from platformer.content.documents.tree import Location, Scalar
from platformer.content.errors import MOST_PROBLEMS, BadInput, Problem
from platformer.content.levels.level_file import (
    CellKind,
    LegendDoor,
    LegendEntry,
    LegendExit,
    LegendItem,
    LegendSign,
    LegendSwitch,
)
from platformer.physics.geometry import merge_runs
from platformer.physics.pieces import MATERIALS
from platformer.units import Box, Point, clamp
from platformer.wording import quoted
from platformer.world.level import (
    EMPTY,
    SLOPE_DOWN,
    SLOPE_UP,
    SPIKES_DOWN,
    SPIKES_LEFT,
    SPIKES_RIGHT,
    AnyThing,
)
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import Item
from platformer.world.things.posts import Checkpoint, GoalPost, Sign
from platformer.world.things.thing import cell_box

Legend = Mapping[str, CellKind | LegendEntry]
_Entry = TypeVar("_Entry")

_TILES: Final[dict[CellKind, str]] = {
    "empty": EMPTY,
    **{kind: material.symbol for kind, material in MATERIALS.items()},
    "slope_up": SLOPE_UP,
    "slope_down": SLOPE_DOWN,
    "spikes_down": SPIKES_DOWN,
    "spikes_left": SPIKES_LEFT,
    "spikes_right": SPIKES_RIGHT,
}
SYMBOLS: Final[dict[str, CellKind]] = {
    **{symbol: kind for kind, symbol in _TILES.items()},
    " ": "empty",
    "P": "player",
    "G": "goal",
    "C": "checkpoint",
    "o": "coin",
    "~": "crumbling",
    "%": "breakable",
}


class GridCell(NamedTuple):
    """A symbol that is not terrain."""

    at: Point  # the bottom middle of its cell
    symbol: str
    meaning: CellKind | LegendEntry
    place: Location


@dataclass(frozen=True)
class SymbolGrid:
    tiles: tuple[str, ...]
    cells: list[GridCell]  # from left to right
    problems: list[Problem]

    @cached_property
    def _by_kind(self) -> dict[str | type, list[GridCell]]:
        groups: dict[str | type, list[GridCell]] = {}
        for cell in self.cells:
            kind = cell.meaning if isinstance(cell.meaning, str) else type(cell.meaning)
            groups.setdefault(kind, []).append(cell)
        return groups

    def drawn(self, kind: CellKind) -> list[GridCell]:
        return self._by_kind.get(kind, [])

    def having(self, kind: type[_Entry]) -> list[tuple[_Entry, GridCell]]:
        """The cells whose entry in the legend is of a kind, with that entry."""
        return [(cast(_Entry, cell.meaning), cell) for cell in self._by_kind.get(kind, ())]

    def things(self) -> Iterator[tuple[AnyThing, GridCell]]:
        """Each thing, with its cell or its first. Recordings number things in this order."""
        yield from ((Item(at=cell.at), cell) for cell in self.drawn("coin"))
        yield from ((Checkpoint(at=cell.at), cell) for cell in self.drawn("checkpoint"))
        yield from ((GoalPost(at=cell.at), cell) for cell in self.drawn("goal"))
        yield from ((Crumbling(box=cell_box(cell.at)), cell) for cell in self.drawn("crumbling"))
        yield from ((Breakable(box=cell_box(cell.at)), cell) for cell in self.drawn("breakable"))
        doors: dict[tuple[str, LegendDoor], list[GridCell]] = {}
        for cell in self.cells:
            match cell.meaning:
                case str():  # most cells, which are spared the slower tests below
                    pass
                case LegendItem(item=name):
                    yield Item(at=cell.at, item=name), cell
                case LegendSwitch(switch=opens, time=time, by=by, height=height):
                    yield Switch(at=cell.at, opens=opens, time=time, by=by, height=height), cell
                case LegendSign(sign=text):
                    yield Sign(at=cell.at, text=text), cell
                case LegendExit(exit=level):
                    yield GoalPost(at=cell.at, exit=level), cell
                case LegendDoor() as door:
                    doors.setdefault((cell.symbol, door), []).append(cell)
        for (_, door), cells in doors.items():
            for box in _boxes(cells):
                yield Door(box=box, id=door.door, **door.model_dump(exclude={"door"})), cells[0]


def _boxes(cells: list[GridCell]) -> list[Box]:
    """Boxes that cover some cells, which are in order from left to right."""
    rows: list[list[tuple[int, int]]] = [[] for _ in range(int(max(it.at[1] for it in cells)) + 1)]
    for cell in cells:
        x, runs = int(cell.at[0]), rows[int(cell.at[1])]
        left = runs.pop()[0] if runs and runs[-1][1] == x else x
        runs.append((left, x + 1))
    return sorted(merge_runs(rows))


def read_grid(node: Scalar, additions: Legend) -> SymbolGrid:
    legend: Legend = {**SYMBOLS, **additions}
    rows = grid_rows(node)
    terrain = {s: _TILES[it] for s, it in legend.items() if isinstance(it, str) and it in _TILES}
    things = legend.keys() - terrain.keys()
    if sum(node.text.count(symbol) for symbol in things) > limits.GRID_THINGS:
        cause = f"too many coins, blocks, enemies and the like: the limit is {limits.GRID_THINGS:,}"
        raise BadInput(node.place.problem(cause))
    cells: list[GridCell] = []
    for r, row in enumerate(rows):
        if not things.isdisjoint(row):
            y, place = float(len(rows) - 1 - r), _places_in_row(node, r, row)
            found = [(x, symbol) for x, symbol in enumerate(row) if symbol in things]
            cells += (GridCell((x + 0.5, y), it, legend[it], place(x)) for x, it in found)
    width, to_tiles = max(map(len, rows)), str.maketrans(dict.fromkeys(things, EMPTY) | terrain)
    return SymbolGrid(
        tuple(row.translate(to_tiles).ljust(width, EMPTY) for row in rows),
        sorted(cells, key=lambda cell: cell.at),
        list(islice(_unknown_symbols(node, rows, legend), MOST_PROBLEMS)),
    )


def grid_rows(node: Scalar) -> list[str]:
    source, line, column, end_line, _ = node.place
    under_its_key = not source.lines[line - 1][: column - 1].strip()
    if node.style == ">" or (not node.style and (under_its_key or end_line > line)):
        raise BadInput(node.place.problem("YAML would not keep these rows apart: write 'grid: |'"))
    rows = node.text.split("\n")
    # Spaces that nobody can see must not move the right wall or lift the level off its floor.
    if EMPTY in node.text:
        rows = [row.rstrip(" ") for row in rows]
    width = max(map(len, rows))
    while rows and not rows[-1].strip() and len(rows[-1]) < max(width, 1):
        rows.pop()
    if not rows:
        raise BadInput(node.place.problem("the grid is empty: indent its rows under 'grid: |'"))
    wide, tall = width > limits.GRID_COLUMNS, len(rows) > limits.GRID_ROWS
    if wide or tall or width * len(rows) > limits.GRID_CELLS:
        cause = (
            f"the grid is too large at {width:,} by {len(rows):,}: the limit is "
            f"{limits.GRID_COLUMNS:,} by {limits.GRID_ROWS:,}, and {limits.GRID_CELLS:,} cells"
        )
        raise BadInput(node.place.problem(cause))
    return rows


def place_in_grid(node: Scalar, at: Point) -> Location:
    """Where the cell was typed that is nearest to a point."""
    rows = grid_rows(node)
    index = int(clamp(len(rows) - 1 - at[1] // 1, 0, len(rows) - 1))
    return _places_in_row(node, index, rows[index])(max(int(at[0]), 0))


def _places_in_row(node: Scalar, index: int, row: str) -> Callable[[int], Location]:
    """Gives where each column of a row was typed. A grid in quotes has only one place."""
    source, line = node.place.source, node.place.line + 1 + index
    if node.style != "|" or line > len(source.lines):
        return lambda _: node.place
    margin = len(source.lines[line - 1].rstrip()) - len(row.rstrip())
    return lambda column: Location(source, line, margin + column + 1)


def _unknown_symbols(node: Scalar, rows: list[str], legend: Legend) -> Iterator[Problem]:
    """Reports each unknown symbol once, where it first stands."""
    seen = set(legend)
    for r, row in enumerate(rows):
        for symbol in sorted(set(row) - seen):
            place = _places_in_row(node, r, row)(row.index(symbol))
            yield place.problem(_about_unknown(symbol, legend))
        seen.update(row)


def _about_unknown(symbol: str, legend: Legend) -> str:
    if symbol == "\t":
        return "a tab in the grid has no fixed width: use . or spaces"
    if symbol == "\u2026":
        return "the editor has joined three dots into one character: type ... again"
    known = " ".join(key for key in legend if key != " ")
    twin = "o" if symbol == "0" else symbol.swapcase()
    hint = f"Did you mean '{twin}'? If not, add" if twin in legend else "Add"
    return (
        f"unknown grid symbol {quoted(symbol)}. {hint} it to the legend, as in "
        f'legend: {{"{symbol}": {{enemy: grunt}}}}, or use one of {known}'
    )
