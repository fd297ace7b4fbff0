"""Reads a level file or a map as far as its layout, before anyone has settings."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Final

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.documents.convert import convert
from platformer.content.documents.parse import parse_file, parse_text
from platformer.content.documents.tree import (
    Items,
    Node,
    Scalar,
    Table,
    entries_of,
    find,
    nearest,
    setting_name,
)
from platformer.content.errors import BadInput, Problem, refusal
from platformer.content.files import is_file, shown
from platformer.content.layout import EnemyRequest, Layout
from platformer.content.levels.faults import (
    block_faults,
    misplaced_keys,
    polygon_faults,
)
from platformer.content.levels.grid import SymbolGrid, read_grid
from platformer.content.levels.kinds import level_in, refuse_foreign, require_level
from platformer.content.levels.level_file import LegendEnemy, LegendMark, LevelFile
from platformer.content.maps import MapContext, MapHints, is_map, read_map
from platformer.paths import beside
from platformer.units import Point
from platformer.wording import closest, quoted
from platformer.world.archetype import Archetype, Spawn
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.blocks import Block

_MOST_TRIED: Final = 100  # keys, or items of a list, that are read one by one in a faulty level


@dataclass(frozen=True)
class LayoutReader:
    archetypes: ArchetypeReader
    item_names: Callable[[Node | None], Collection[str]]  # the game's, with a level file's own
    player_size: Point
    needs_start: bool  # false when the command line places the player
    tile_size: float | None = None  # pixels of a map to one tile, if not the map's own

    def read(self, path: Path, name: str, text: str | None = None) -> Layout:
        refuse_foreign(path)
        if is_map(path):
            return self._map(path, MapHints())
        tree = parse_file(path, name) if text is None else parse_text(text, name, path)
        tree = level_in(tree) or tree
        problems = []
        require_level(tree)
        try:
            spec = convert(tree, LevelFile)
        except BadInput as error:
            problems = list(error.problems)
            tree = _without_mistakes(tree)
            spec = convert(tree, LevelFile)
            if spec.grid is None and spec.map is None:
                raise
        try:
            layout = self._ground(path, spec, tree)
        except BadInput as error:
            raise refusal([*problems, *error.problems]) from None
        layout.tree = tree
        layout.problems += [*problems, *polygon_faults(spec, tree)]
        layout.requests += _listed_enemies(spec, tree)
        layout.problems += block_faults(spec, tree, layout.level.having(Block).values())
        layout.level = _furnished(layout.level, spec, path)
        for key, things in spec.things().items():
            layout.typed += (nearest(tree, key, index) for index in range(len(things)))
        return layout

    def _ground(self, path: Path, spec: LevelFile, tree: Node) -> Layout:
        if spec.map is None:
            return self._grid(spec, tree)
        for key in ("grid", "legend"):
            if getattr(spec, key):
                cause = f"a level with a map has no {key}: keep only one of them"
                raise BadInput(nearest(tree, key).place.problem(cause))
        map_path = beside(path, spec.map)
        if not is_file(map_path):
            cause = f"there is no map at {shown(map_path)}"
            raise BadInput(nearest(tree, "map").place.problem(cause))
        return self._map(map_path, spec, tree)

    def _grid(self, spec: LevelFile, tree: Node) -> Layout:
        node = find(tree, "grid")
        if spec.grid is None or not isinstance(node, Scalar):
            raise BadInput(nearest(tree, "grid").place.problem("a level needs a 'grid' or a 'map'"))
        if faults := list(misplaced_keys(spec, tree)):
            raise refusal(faults)
        grid = read_grid(node, spec.legend)
        starts, things = grid.drawn("player"), list(grid.things())
        level = Level(
            width=len(grid.tiles[0]),
            height=len(grid.tiles),
            tiles=grid.tiles,
            player=Spawn(id=PLAYER_ID, at=starts[0].at if starts else (0, 0)),
            things=tuple(thing for thing, _ in things),
            marks=_marks(grid, spec),
        )
        layout = Layout(level, starts[0].place if starts else node.place, problems=grid.problems)
        entries = {symbol: find(tree, "legend", symbol) for symbol in spec.legend}
        for _, cell in things:
            written = entries.get(cell.symbol)
            layout.typed.append(written if isinstance(written, Table) else Scalar(cell.place, ""))
        if self.needs_start and not starts and not grid.problems:
            layout.problems.append(node.place.problem("the grid needs a P for the player's start"))
        for extra in starts[1:2]:
            cause = f"there is another P on line {starts[0].place.line}: the player has one start"
            layout.problems.append(extra.place.problem(cause))
        for entry, (at, symbol, _, place) in grid.having(LegendEnemy):
            typed = nearest(tree, "legend", symbol)
            named, changes = nearest(typed, "enemy").place, find(typed, "set")
            layout.requests.append(EnemyRequest(entry.enemy, at, entry, changes, place, named))
        layout.notices = tuple(self._idle_mistakes(spec, tree))
        return layout

    def _idle_mistakes(self, spec: LevelFile, tree: Node) -> Iterator[Problem]:
        """The mistakes in the legend's enemies that the grid does not use yet."""
        for symbol, entry in spec.legend.items():
            if isinstance(entry, LegendEnemy) and symbol not in (spec.grid or ""):
                typed = nearest(tree, "legend", symbol)
                try:
                    self.archetypes.reference(entry.enemy, nearest(typed, "enemy").place)
                    convert(find(typed, "set") or Table(typed.place), Archetype)
                except BadInput as error:
                    yield from error.problems

    def _map(self, path: Path, hints: MapHints, tree: Node | None = None) -> Layout:
        context = MapContext(
            is_archetype=self.archetypes.has,
            items=self.item_names(tree),
            player_size=self.player_size,
            company=[enemy.at for enemy in hints.enemies] if isinstance(hints, LevelFile) else (),
            tile_size=self.tile_size,
            needs_start=self.needs_start,
            tree=tree,
        )
        return read_map(path, hints, context)


def _marks(grid: SymbolGrid, spec: LevelFile) -> dict[str, Point]:
    """Adds to the grid's problems if a name is given to two places."""
    marks: dict[str, Point] = {}
    for entry, cell in grid.having(LegendMark):
        if entry.mark in marks or entry.mark in spec.marks:
            cause = f"the mark {quoted(entry.mark)} is in two places: give each its own name"
            grid.problems.append(cell.place.problem(cause))
        marks[entry.mark] = cell.at
    return marks


def _without_mistakes(tree: Node) -> Table:
    """What can be kept of a faulty level, so that its other mistakes are found in the same go."""

    def is_valid(key: Scalar, value: Node) -> bool:
        try:
            convert(Table(key.place, ((key, value),)), LevelFile)
        except BadInput:
            return False
        return True

    kept: dict[str, tuple[Scalar, Node]] = {}
    for key, value in entries_of(tree)[:_MOST_TRIED]:
        name = setting_name(key.text)
        if isinstance(value, Items) and len(value.items) <= _MOST_TRIED:
            items = (item for item in value.items if is_valid(key, Items(item.place, (item,))))
            value = Items(value.place, tuple(items))
        if is_valid(key, value):
            kept.setdefault(name, (key, value))
        elif closest(name, ["legend"]):
            return Table(tree.place)  # without its legend, the grid would be blamed unfairly
    return Table(tree.place, tuple(kept.values()))


def _listed_enemies(spec: LevelFile, tree: Node) -> Iterator[EnemyRequest]:
    for index, entry in enumerate(spec.enemies):
        typed = nearest(tree, "enemies", index)
        named = nearest(typed, "archetype").place
        yield EnemyRequest(entry.archetype, entry.at, entry, find(typed, "set"), typed.place, named)


def _furnished(level: Level, spec: LevelFile, path: Path) -> Level:
    """The level with what its file adds to the grid or map."""
    additions: dict[str, object] = {
        "name": spec.name or level.name or path.stem,
        "theme": (spec.theme or level.theme).lower(),
        "music": spec.music or level.music,
        "polygons": (*level.polygons, *spec.polygons),
        "platforms": (*level.platforms, *spec.platforms),
        "marks": level.marks | spec.marks,
        "vars": {f"level.{name}": value for name, value in spec.vars.items()},
        "things": (*level.things, *chain.from_iterable(spec.things().values())),
    }
    if "spring_height" in spec.model_fields_set:
        additions["spring_height"] = spec.spring_height
    return level.model_copy(update=additions)
