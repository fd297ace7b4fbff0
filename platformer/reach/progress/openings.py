"""What the body that searches can open without changing the level's progress.

A timed switch, a wait on a crumbling floor and a blow are all of this sort. The search keeps their
time itself, and forgets a broken heap once it is far behind, so that they add few situations.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from platformer.brain.settings.character import CharacterSettings
from platformer.graphs import breadth_first
from platformer.navigation.locks import Locks
from platformer.physics.geometry import grown, union
from platformer.reach.boxes import BoxIndex
from platformer.reach.moves.body_map import Gone
from platformer.reach.progress.fights import Foes
from platformer.reach.progress.relevant import Relevant
from platformer.units import Box, ticks
from platformer.world.actor import Actor
from platformer.world.level import Level
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Block, Breakable, Crumbling
from platformer.world.things.door import Door, LiveSwitch
from platformer.world.things.locks import ThingLocks
from platformer.world.things.thing import Things

OpeningKind = Literal["switch", "crumbling", "breakable", "wish"]


@dataclass(frozen=True, eq=False)
class Opening:
    """A `wish` takes away a block that nothing else does, to learn whether it is to blame."""

    kind: OpeningKind
    blocks: Gone
    box: Box  # round its blocks
    ticks: float = 0  # for which they stay away. With 0, until the body is far from them.

    @property
    def runs_out(self) -> bool:
        return 0 < self.ticks < math.inf


@dataclass
class Traveller:
    """The character whose reach is wanted, and what it can do to a level."""

    settings: CharacterSettings | None  # None for the player, whose settings change with progress
    switches: dict[int, Opening]  # by the number of the thing whose touch opens them
    heaps: list[Opening]  # of blocks that touch each other, and go together
    foes: Foes
    is_wishful: bool = False  # any door opens, and the goal does not end the level

    @property
    def is_player(self) -> bool:
        return self.settings is None

    def wishful(self, level: Level) -> "Traveller":
        """The same body, but every door and block gives way to it, and it has nobody to fight."""
        crumbling = [it for it in self.heaps if it.kind == "crumbling"]
        wishes = [_opening("wish", it) for kind in (Door, Breakable) for it in _heaps(level, kind)]
        return Traveller(self.settings, {}, crumbling + wishes, Foes(), is_wishful=True)


def traveller_of(world: Simulation, actor: Actor, relevant: Relevant) -> Traveller:
    level, things = world.level, world.things
    crumbling = list(_crumbling_heaps(level))
    breakable = [_opening("breakable", heap) for heap in _heaps(level, Breakable)]
    if actor.is_player:
        actors = [world.roster.living[id] for id in relevant.foes]
        foes = Foes(actors, relevant.bands, relevant.counted)
        return Traveller(None, _timed_switches(things), crumbling + breakable, foes)
    uses = actor.settings.navigation.uses if actor.settings.navigator == "planner" else ()
    switches = _errands(things, ThingLocks(things, actor, uses).now())
    heaps = crumbling + breakable if "breakables" in uses else crumbling
    return Traveller(actor.settings, switches, heaps, Foes())


def _timed_switches(things: Things) -> dict[int, Opening]:
    return {
        switch.number: _opening("switch", doors, ticks(switch.spec.time))
        for switch in things.of(LiveSwitch)
        if switch.spec.time and (doors := {it.number: it.spec.box for it in switch.doors})
    }


def _errands(things: Things, locks: Locks) -> dict[int, Opening]:
    """What an enemy's planner would open by a touch. A key is taken to open all of its doors."""
    found = {}
    for opener in locks.openers:
        unlocked = [it for it in locks.openers if it.kind == "lock" and it.item == opener.item]
        is_carried = opener.kind == "lock" and opener.item in locks.carried
        if opener.kind in ("switch", "key") or is_carried:
            ids = [id for it in (opener, *unlocked) for id in it.opens]
            boxes = {things.pieces[id].number: things.pieces[id].spec.box for id in ids}
            found[opener.number] = _opening("switch", boxes, ticks(opener.lasts) or math.inf)
    return found


def _crumbling_heaps(level: Level) -> Iterator[Opening]:
    crumbling = level.having(Crumbling)
    for heap in _heaps(level, Crumbling):
        away = [crumbling[number].back_after for number in heap]
        yield _opening("crumbling", heap, ticks(max(away)) if all(away) else 0)


def _opening(kind: OpeningKind, boxes: dict[int, Box], time: float = 0) -> Opening:
    return Opening(kind, frozenset(boxes), union(*boxes.values()), time)


def _heaps(level: Level, kind: type[Block]) -> Iterator[dict[int, Box]]:
    """Blocks of one kind that touch each other, by their numbers."""
    boxes = {number: block.box for number, block in level.having(kind).items()}
    index = BoxIndex(boxes.items())
    seen = set[int]()
    for number in reversed(boxes):
        if number not in seen:
            heap = breadth_first([number], lambda it: index.within(grown(boxes[it], 0.01)), seen)
            yield {it: boxes[it] for it in heap}
