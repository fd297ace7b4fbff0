"""What takes blocks away without changing the level's progress.

A timed switch, a wait on a crumbling floor and a blow are all of this sort. The search keeps their
time itself, and forgets a broken heap once it is far behind, so that they add few situations.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Final, Literal

from platformer.navigation.locks import Locks
from platformer.physics.geometry import bounds, grown, overlap
from platformer.reach.moves.body_map import Gone
from platformer.units import Box, ticks
from platformer.world.level import Level
from platformer.world.things.blocks import Block, Breakable, Crumbling
from platformer.world.things.door import Door
from platformer.world.things.switch import LiveSwitch
from platformer.world.things.thing import Things

_CELL: Final = 4  # tiles
_FEW: Final = 24  # boxes, which are quicker to look through than to look up
_LARGE: Final = 1000  # square tiles; a box this large would fill too many cells


@dataclass(frozen=True, eq=False)
class Opening:
    """A `wish` takes away a block that nothing else does, to learn whether it is to blame."""

    kind: Literal["switch", "crumbling", "breakable", "wish"]
    blocks: Gone
    box: Box  # round its blocks
    ticks: float = 0  # for which they stay away. With 0, until the body is far from them.

    @property
    def runs_out(self) -> bool:
        return 0 < self.ticks < math.inf


def timed_switches(things: Things) -> dict[int, Opening]:
    """By the number of each switch."""
    return {
        switch.number: opening("switch", doors, ticks(switch.spec.time))
        for switch in things.of(LiveSwitch)
        if switch.spec.time and (doors := {it.number: it.spec.box for it in switch.doors})
    }


def errands(things: Things, locks: Locks) -> dict[int, Opening]:
    """What an enemy's planner would open by a touch. A key is taken to open all of its doors."""
    found = {}
    for opener in locks.openers:
        unlocked = [it for it in locks.openers if it.kind == "lock" and it.item == opener.item]
        is_carried = opener.kind == "lock" and opener.item in locks.carried
        if opener.kind in ("switch", "key") or is_carried:
            ids = [id for it in (opener, *unlocked) for id in it.opens]
            boxes = {things.pieces[id].number: things.pieces[id].spec.box for id in ids}
            found[opener.number] = opening("switch", boxes, ticks(opener.lasts) or math.inf)
    return found


def crumbling_heaps(level: Level) -> Iterator[Opening]:
    crumbling = level.having(Crumbling)
    for heap in _heaps(level, Crumbling):
        away = [crumbling[number].back_after for number in heap]
        yield opening("crumbling", heap, ticks(max(away)) if all(away) else 0)


def breakable_heaps(level: Level) -> Iterator[Opening]:
    return (opening("breakable", heap) for heap in _heaps(level, Breakable))


def wishes(level: Level) -> Iterator[Opening]:
    heaps = *_heaps(level, Door), *_heaps(level, Breakable)
    return (opening("wish", heap) for heap in heaps)


def opening(
    kind: Literal["switch", "crumbling", "breakable", "wish"],
    boxes: dict[int, Box],
    time: float = 0,
) -> Opening:
    corners = [corner for box in boxes.values() for corner in (box[:2], box[2:])]
    return Opening(kind, frozenset(boxes), bounds(corners), time)


def _heaps(level: Level, kind: type[Block]) -> Iterator[dict[int, Box]]:
    """Blocks of one kind that touch each other, by their numbers."""
    boxes = {number: block.box for number, block in level.having(kind).items()}
    index = BoxIndex(boxes.items())
    while boxes:
        heap = [boxes.popitem()]
        for _, box in heap:
            heap += [(n, boxes.pop(n)) for n in index.within(grown(box, 0.01)) if n in boxes]
        yield dict(heap)


class BoxIndex:
    """Numbered boxes, which can be looked up by place."""

    def __init__(self, boxes: Iterable[tuple[int, Box]]) -> None:
        self.boxes = dict(boxes)
        self._cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._large: list[int] = []
        for number, box in self.boxes.items():
            if (box[2] - box[0]) * (box[3] - box[1]) > _LARGE:
                self._large.append(number)
            else:
                for cell in _cells(box):
                    self._cells[cell].append(number)
        corners = [corner for box in self.boxes.values() for corner in (box[:2], box[2:])]
        self.all: Box = bounds(corners) if corners else (0, 0, 0, 0)  # a box round them

    def within(self, box: Box) -> list[int]:
        if len(self.boxes) < _FEW:
            return [number for number, it in self.boxes.items() if overlap(it, box)]
        near = {number for cell in _cells(box) for number in self._cells.get(cell, ())}
        return sorted(it for it in (*near, *self._large) if overlap(self.boxes[it], box))


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, bottom, right, top = (int(side // _CELL) for side in box)
    return product(range(left, right + 1), range(bottom, top + 1))
