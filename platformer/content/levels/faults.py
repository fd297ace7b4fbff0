"""Mistakes in a level that no single value shows: in shapes, and in how things name each other."""

from collections.abc import Collection, Iterator, Sequence

from platformer.content.characters.archetypes import PlacedMention
from platformer.content.documents.declared import spell_value
from platformer.content.documents.tree import (
    Node,
    Table,
    find,
    nearest,
)
from platformer.content.errors import Problem
from platformer.content.levels.level_file import LevelFile
from platformer.content.maps import MapHints
from platformer.physics.geometry import Edge, edges, hull
from platformer.units import Point
from platformer.wording import listed, no_such, quoted, sentences, suggestion
from platformer.world.level import Level
from platformer.world.things.blocks import Block
from platformer.world.things.door import Door, Switch
from platformer.world.things.item import Item


def block_faults(spec: LevelFile, tree: Node, drawn: Collection[Block]) -> Iterator[Problem]:
    """The mistakes in a file's list of blocks. `drawn` are the blocks of its grid or map."""
    taken = {block.id for block in drawn}
    for index, entry in enumerate(spec.blocks):
        typed = nearest(tree, "blocks", index)
        yield from box_faults(entry.box, typed)
        for key, kind in entry.misplaced():
            cause = f"{key} is only for a block of kind {kind}, and this one is {entry.kind}"
            yield nearest(typed, key).place.problem(cause)
        if entry.id and entry.id in taken:
            cause = f"the id {quoted(entry.id)} is taken: give each block its own"
            yield nearest(typed, "id").place.problem(cause)
        taken.add(entry.id)


def box_faults(box: Sequence[float], typed: Node) -> Iterator[Problem]:
    left, bottom, right, top = box
    if right - left < 0.01 or top - bottom < 0.01:
        cause = "a box is [left, bottom, right, top], with right beyond left and top above bottom"
        yield nearest(typed, "box").place.problem(cause)


def unknown_names(level: Level, typed: Sequence[Node]) -> Iterator[Problem]:
    """The doors, guards and items that things name, and that the level does not have.

    `typed` is where each thing was written.
    """
    kinds = {block.id: block.kind for block in level.having(Block).values() if block.id}
    doors = [name for name, kind in kinds.items() if kind == "door"]
    enemies = {spawn.id: spawn for spawn in level.enemies}
    for thing, node in zip(level.things, typed, strict=True):
        if isinstance(thing, Item) and thing.item not in level.items:
            yield nearest(node, "item").place.problem(_unknown_item(thing.item, level.items))
        elif isinstance(thing, Switch):
            names = find(node, "opens") or nearest(node, "switch")
            for index, name in enumerate(thing.opens):
                place = nearest(names, index).place
                if name not in kinds:
                    yield place.problem(_unknown_id("door", name, doors))
                elif name not in doors:
                    cause = f"{quoted(name)} is {kinds[name]}: a switch opens only doors"
                    yield place.problem(cause)
        elif isinstance(thing, Door):
            if thing.key and thing.key not in level.items:
                yield nearest(node, "key").place.problem(_unknown_item(thing.key, level.items))
            # A map's reader has already warned of its own unknown guards.
            for index, guard in enumerate(thing.guards if isinstance(node, Table) else ()):
                if guard not in enemies:
                    place = nearest(node, "guards", index).place
                    yield place.problem(_unknown_id("enemy", guard, enemies))


def idle_doors(
    level: Level, typed: Sequence[Node], named: Sequence[PlacedMention]
) -> Iterator[Problem]:
    """Finds doors that nothing opens, or whose key is nowhere. `named` is what effects name."""
    opened = {name for switch in level.having(Switch).values() for name in switch.opens}
    opened |= {it.name for it in named if it.kind == "opened"}
    items = obtainable(level, named)
    for number, door in level.having(Door).items():
        if door.key and door.key not in items:
            cause = f"its key is nowhere: no {door.key} is placed, spawned or given in this level"
            yield nearest(typed[number], "key").place.problem(cause)
        elif not (door.guards or door.key or door.open or door.id in opened):
            cure = "give it guards, a key, or an id that a switch or an effect opens"
            yield typed[number].place.problem(f"nothing opens this door: {cure}")


def obtainable(level: Level, named: Sequence[PlacedMention]) -> set[str]:
    """The names of the items that can turn up in a level."""
    placed = {it.item for it in level.having(Item).values()}
    return placed | {it.name for it in named if it.kind in ("spawn", "given")}


def _unknown_item(name: str, known: Collection[str]) -> str:
    cure = f"Declare it, as in items: {{{name[:40]}: {{}}}}, or use {listed(known)}"
    return no_such("item", name, known, cure)


def _unknown_id(kind: str, name: str, known: Collection[str]) -> str:
    hint = suggestion(name, known, f"There are: {listed(known)}") if known else ""
    return sentences(f"no {kind} has the id {quoted(name)}", hint)


def outline_fault(points: Sequence[Point]) -> str | None:
    if len(points) < 3:
        return "the polygon has too few points: it needs at least 3"
    if len(hull(points)) < 3:
        return "the polygon has no area: its points lie on one line"
    passing: list[Edge] = []
    for edge in sorted((min(a, b), max(a, b)) for a, b in edges(points)):
        passing = [other for other in passing if other[1][0] >= edge[0][0]]
        low, high = sorted((edge[0][1], edge[1][1]))
        for other in passing:
            (_, y0), (_, y1) = other
            if (y0 <= low and y1 <= low) or (y0 >= high and y1 >= high):
                continue
            if _straddles(edge, other) and _straddles(other, edge):
                one, two = (" to ".join(map(spell_value, side)) for side in (other, edge))
                return f"the polygon crosses itself, {one} over {two}: list its corners in order"
        passing.append(edge)
    return None


def _straddles(edge: Edge, line: Edge) -> bool:
    (x0, y0), (x1, y1) = line
    first, second = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in edge)
    return first * second < -1e-18


def misplaced_keys(spec: LevelFile, tree: Node) -> Iterator[Problem]:
    for key in MapHints.model_fields:
        if getattr(spec, key):
            yield nearest(tree, key).place.problem(f"{key} is only for a level with a 'map'")
    for symbol in spec.legend:
        if len(symbol) != 1:
            cause = f"a legend's symbol is one character, not {quoted(symbol)}"
            yield nearest(tree, "legend", symbol).place.problem(cause)


def polygon_faults(spec: LevelFile, tree: Node) -> Iterator[Problem]:
    for index, polygon in enumerate(spec.polygons):
        if fault := outline_fault(polygon.points):
            yield nearest(tree, "polygons", index, "points").place.problem(fault)
