"""Doors, switches, and blocks that crumble or break: terrain that changes during play."""

import math
from collections.abc import Sequence
from typing import Final

from platformer.physics.geometry import overlap
from platformer.physics.terrain import Terrain
from platformer.units import Box, clamp, ticks
from platformer.world.actor import Actor
from platformer.world.frame import BlockFrame, FrameEvent
from platformer.world.ground.building import block_pieces
from platformer.world.level import PLAYER_ID, Level, cell_box
from platformer.world.saved_blocks import BlocksState

_SLIDE: Final = 10  # ticks that a block is shown going or coming; it is gone, or solid, at once
_TOUCH: Final = 1e-3  # tiles; boxes that overlap by less only touch
_FOR_GOOD: Final = 1 << 60  # a tick that never comes


class Blocks:
    """Blocks and switches are known by their index in the level.

    A tick costs in proportion to the actors and to the blocks that are changing.
    """

    def __init__(self, level: Level, terrain: Terrain) -> None:
        self._blocks, self._switches, self._terrain = level.blocks, level.switches, terrain
        self._pieces = block_pieces(level)
        self._index_of = {piece.id: index for index, piece in enumerate(self._pieces)}

        self._doors_called: dict[str, list[int]] = {}  # by id
        self._doors_guarded: dict[str, list[int]] = {}  # by a guard's id
        for index, block in enumerate(level.blocks):
            if block.kind == "door":
                self._doors_called.setdefault(block.id, []).append(index)
                for guard in block.guards:
                    self._doors_guarded.setdefault(guard, []).append(index)
        self._switches_in: dict[int, list[int]] = {}  # by column
        for index, switch in enumerate(level.switches):
            for column in _columns(cell_box(switch.at)):
                self._switches_in.setdefault(column, []).append(index)

        self._tick = terrain.tick
        self._gone: dict[int, int] = {}  # the tick at which each went
        self._due_back: dict[int, int] = {}  # the tick from which each comes back, when it has room
        self._shaking: dict[int, int] = {}  # the tick at which each will go
        self._returned: dict[int, int] = {}  # the tick at which each just came back
        self._damage: dict[int, int] = {}
        self._on_until: dict[int, int] = {}  # by switch
        self._dead_guards: set[str] = set()
        self._causes: dict[int, str] = {}  # who last set each block going, for its events
        self._changed: list[Box] = []  # since the last update
        self._events: list[FrameEvent] = []  # likewise
        self._frames: tuple[BlockFrame, ...] | None = ()  # None when they are out of date

    def update(
        self, tick: int, awake: Sequence[Actor], everyone: Sequence[Actor]
    ) -> list[FrameEvent]:
        """End a tick, after everyone has moved and fought. Returns its events."""
        self._tick = tick
        if self._terrain.has_crumbling or self._switches:
            for actor in awake:
                if actor.died_at is None:
                    self._tread(actor)
                    self._touch_switches(actor)
        for switch in [index for index, until in self._on_until.items() if until <= tick]:
            del self._on_until[switch]
            self._settle_doors(self._doors_of(switch), "")
        for index in [index for index, at in self._shaking.items() if at <= tick]:
            self._crumble(index)
        for index in [index for index, at in self._due_back.items() if at <= tick]:
            if not _is_occupied(self._blocks[index].box, everyone):
                self._bring_back(index)
        for box in self._changed:
            for actor in everyone:
                if overlap(actor.box, _grown(box, 2 * _TOUCH)):
                    actor.controller.follow_change(actor.body, tick)
        events, self._events, self._changed = self._events, [], []
        return events

    def strike(self, attacker: Actor, scan: Box, damage: int) -> None:
        """A melee blow harms every breakable block in its scan that no wall shields."""
        from_x = attacker.body.x
        exposed = []
        for index in self._breakables_in(_grown(scan, -_TOUCH)):
            left, bottom, right, top = self._blocks[index].box
            y = (max(bottom, scan[1]) + min(top, scan[3])) / 2
            if self._terrain.clear(from_x, y, clamp(from_x, left - _TOUCH, right + _TOUCH), y):
                exposed.append(index)
        for index in exposed:
            self._harm(index, damage, attacker.id)

    def shoot(self, owner: str, x: float, y: float, damage: int) -> None:
        """A projectile has met the terrain at a point."""
        for index in self._breakables_in(_grown((x, y, x, y), _TOUCH))[:1]:
            self._harm(index, damage, owner)

    def guard_died(self, actor: str) -> None:
        """Any actor has died or been removed."""
        if actor in self._doors_guarded:
            self._dead_guards.add(actor)
            self._settle_doors(self._doors_guarded[actor], actor)

    def respawn(self) -> None:
        """Put crumbled blocks back. Call it once the old player is gone, before placing the new."""
        for index in list(self._shaking):
            self._stop_shaking(index)
        for index in [index for index in self._gone if self._blocks[index].kind == "crumbling"]:
            self._bring_back(index)

    def frames(self) -> tuple[BlockFrame, ...]:
        """Every block that is not as the level began."""
        if self._frames is not None:
            return self._frames
        tick, frames = self._tick, []
        self._returned = {index: at for index, at in self._returned.items() if tick < at + _SLIDE}
        for index in sorted({*self._gone, *self._shaking, *self._damage, *self._returned}):
            frames.append(self._frame(index))
        if all(it.state == "cracked" or (it.state, it.progress) == ("gone", 1) for it in frames):
            self._frames = tuple(frames)
        return tuple(frames)

    def _frame(self, index: int) -> BlockFrame:
        tick, block = self._tick, self._blocks[index]
        if index in self._gone:
            return BlockFrame(index, "gone", min((tick - self._gone[index]) / _SLIDE, 1.0))
        if index in self._shaking:
            left = (self._shaking[index] - tick) / max(ticks(block.delay), 1)
            return BlockFrame(index, "shaking", 1 - left)
        if index in self._returned:
            return BlockFrame(index, "returning", (tick - self._returned[index]) / _SLIDE)
        return BlockFrame(index, "cracked", self._damage[index] / block.health)

    def switches_on(self) -> tuple[int, ...]:
        return tuple(sorted(self._on_until))

    def save(self) -> BlocksState:
        def ticks_left(times: dict[int, int]) -> dict[int, int]:
            return {key: at - self._tick for key, at in times.items() if at != _FOR_GOOD}

        return BlocksState(
            gone=tuple(self._gone),
            back_in=ticks_left(self._due_back),
            crumble_in=ticks_left(self._shaking),
            damage=dict(self._damage),
            switches_on=tuple(self._on_until),
            off_in=ticks_left(self._on_until),
            dead_guards=tuple(sorted(self._dead_guards)),
        )

    def restore(self, state: BlocksState) -> None:
        """Take up a saved state, in a level that has just begun. A misfit raises ValueError."""
        state.require_fit(len(self._blocks), len(self._switches))
        now = self._tick
        for index in state.gone:
            self._take_away(index)
            self._gone[index] = now - _SLIDE
        self._due_back = {index: now + left for index, left in state.back_in.items()}
        for index, left in state.crumble_in.items():
            self._shake(index, now + left)
        self._damage = dict(state.damage)
        self._on_until = dict.fromkeys(state.switches_on, _FOR_GOOD)
        self._on_until.update({index: now + left for index, left in state.off_in.items()})
        self._dead_guards = set(state.dead_guards)
        self._frames = None

    def _tread(self, actor: Actor) -> None:
        body = actor.body
        if not self._terrain.has_crumbling or body.ground is None:
            return
        for obstacle in actor.controller.underfoot(body.x, body.y):
            delay = obstacle.piece.crumbles_after
            if (
                delay is not None
                and (index := self._index_of[obstacle.piece.id]) not in self._shaking
            ):
                self._shake(index, self._tick + delay)
                self._report("shook", index, actor.id)

    def _shake(self, index: int, until: int) -> None:
        self._shaking[index] = self._terrain.crumbling_at[self._pieces[index].id] = until
        self._frames = None

    def _stop_shaking(self, index: int) -> None:
        del self._shaking[index], self._terrain.crumbling_at[self._pieces[index].id]
        self._frames = None

    def _crumble(self, index: int) -> None:
        self._stop_shaking(index)
        self._take_away(index)
        self._report("broke", index, "")
        if back_after := self._blocks[index].back_after:
            self._due_back[index] = self._tick + max(ticks(back_after), 1)

    def _breakables_in(self, box: Box) -> list[int]:
        found = [self._index_of.get(piece.id) for piece in self._terrain.pieces_in(box)]
        return [it for it in found if it is not None and self._blocks[it].kind == "breakable"]

    def _harm(self, index: int, damage: int, by: str) -> None:
        if not damage:
            return
        self._damage[index] = self._damage.get(index, 0) + damage
        self._frames = None
        breaks = self._damage[index] >= self._blocks[index].health
        if breaks:
            del self._damage[index]
            self._take_away(index)
        self._report("broke" if breaks else "cracked", index, by)

    def _touch_switches(self, actor: Actor) -> None:
        if not self._switches:
            return
        box = actor.box
        for index in [it for x in _columns(box) for it in self._switches_in.get(x, [])]:
            switch = self._switches[index]
            if overlap(box, cell_box(switch.at)) and (
                switch.by == "anyone" or actor.id == PLAYER_ID
            ):
                was_on = index in self._on_until
                until = self._tick + max(ticks(switch.time), 1) if switch.time else _FOR_GOOD
                self._on_until[index] = until
                if not was_on:
                    self._events.append(
                        FrameEvent("switched", actor.id, switch.at[0], switch.at[1])
                    )
                    self._settle_doors(self._doors_of(index), actor.id)

    def _doors_of(self, switch: int) -> list[int]:
        names = self._switches[switch].opens
        return [door for name in names for door in self._doors_called.get(name, [])]

    def _settle_doors(self, doors: Sequence[int], by: str) -> None:
        """Open those that a switch or their guards' deaths hold open, and let the rest shut."""
        held = {name for switch in self._on_until for name in self._switches[switch].opens}
        for index in doors:
            door = self._blocks[index]
            if door.id in held or (door.guards and self._dead_guards.issuperset(door.guards)):
                self._due_back.pop(index, None)
                if index not in self._gone:
                    self._take_away(index)
                    self._report("unlocked", index, by)
            elif index in self._gone:
                self._due_back[index] = self._tick

    def _take_away(self, index: int) -> None:
        self._gone[index] = self._tick
        self._terrain.remove(self._pieces[index])
        self._note_change(index)

    def _bring_back(self, index: int) -> None:
        del self._gone[index]
        self._due_back.pop(index, None)
        self._returned[index] = self._tick
        self._terrain.add(self._pieces[index])
        self._note_change(index)
        if self._blocks[index].kind == "door":
            self._report("shut", index, "")

    def _note_change(self, index: int) -> None:
        self._changed.append(self._blocks[index].box)
        self._frames = None

    def _report(self, kind: str, index: int, by: str) -> None:
        """An event at the block's middle. With nobody `by`, it is down to the last who was."""
        self._causes[index] = by = by or self._causes.get(index, PLAYER_ID)
        left, bottom, right, top = self._blocks[index].box
        x, y = (left + right) / 2, (bottom + top) / 2
        self._events.append(FrameEvent(kind, by, x, y, cause=self._pieces[index].id))


def _is_occupied(box: Box, actors: Sequence[Actor]) -> bool:
    inside = _grown(box, -_TOUCH)
    return any(actor.died_at is None and overlap(actor.box, inside) for actor in actors)


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _columns(box: Box) -> range:
    return range(math.floor(box[0]), math.floor(box[2]) + 1)
