"""Mistakes in a level file's blocks and switches that no single value shows."""

from collections.abc import Collection, Iterable, Iterator

from platformer.content.documents.scalars import closest, quoted
from platformer.content.documents.tree import Items, Node, Scalar, find, nearest
from platformer.content.errors import Problem
from platformer.content.levels.level_file import BlockEntry, LevelFile
from platformer.world.things.blocks import Block
from platformer.world.things.switch import Switch


def block_faults(spec: LevelFile, tree: Node, mapped: Iterable[Block]) -> Iterator[Problem]:
    """`mapped` are the blocks of the level's grid or map, which its switches may open too."""
    kinds = {block.id: block.kind for block in mapped if block.id}
    for index, entry in enumerate(spec.blocks):
        typed = nearest(tree, "blocks", index)
        yield from _entry_faults(entry, typed)
        if entry.id in kinds:
            cause = f"the id {quoted(entry.id)} is taken: give each block its own"
            yield nearest(typed, "id").place.problem(cause)
        elif entry.id:
            kinds[entry.id] = entry.kind
    doors = [name for name, kind in kinds.items() if kind == "door"]
    for index, switch in enumerate(spec.switches):
        for position, name in enumerate(switch.opens):
            place = nearest(tree, "switches", index, "opens", position).place
            if name not in kinds:
                yield place.problem(_unknown("door", name, doors))
            elif kinds[name] != "door":
                yield place.problem(f"{quoted(name)} is {kinds[name]}: a switch opens only doors")


def _entry_faults(entry: BlockEntry, typed: Node) -> Iterator[Problem]:
    left, bottom, right, top = entry.box
    if right - left < 0.01 or top - bottom < 0.01:
        cause = "a box is [left, bottom, right, top], with right beyond left and top above bottom"
        yield nearest(typed, "box").place.problem(cause)
    for key, kind in entry.misplaced():
        cause = f"{key} is only for a block of kind {kind}, and this one is {entry.kind}"
        yield nearest(typed, key).place.problem(cause)


def idle_doors(spec: LevelFile, tree: Node, switches: Iterable[Switch]) -> Iterator[Problem]:
    opened = {name for switch in switches for name in switch.opens}
    for index, entry in enumerate(spec.blocks):
        if entry.kind == "door" and not entry.guards and entry.id not in opened:
            cause = "nothing opens this door: give it guards, or an id that a switch opens"
            yield nearest(tree, "blocks", index).place.problem(cause)


def unknown_guards(tree: Node | None, enemies: Collection[str]) -> Iterator[Problem]:
    """Guards that are no enemy's id. Their door would never open."""
    blocks = find(tree, "blocks") if tree else None
    for block in blocks.items if isinstance(blocks, Items) else ():
        guards = find(block, "guards")
        for guard in guards.items if isinstance(guards, Items) else ():
            if isinstance(guard, Scalar) and guard.text not in enemies:
                yield guard.place.problem(_unknown("enemy", guard.text, enemies))


def _unknown(what: str, name: str, known: Collection[str]) -> str:
    cause = f"no {what} has the id {quoted(name)}"
    if twin := closest(name, known):
        return f"{cause}. Did you mean {quoted(twin)}?"
    return f"{cause}. There are: {', '.join(list(known)[:8])}" if known else cause
