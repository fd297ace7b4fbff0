"""Firing a level's triggers, and undoing them when the player starts again."""

from typing import NamedTuple, cast

from platformer.brain.knowledge.events import NO_OCCASION
from platformer.brain.knowledge.situation import DelayedEffect
from platformer.world.archetype import Spawn
from platformer.world.effects.context import WorldParts, is_of_a_trigger
from platformer.world.effects.runner import EffectRunner
from platformer.world.things.door import LiveDoor
from platformer.world.things.item import LiveItem, give
from platformer.world.things.thing import LiveThing
from platformer.world.things.trigger import LiveTrigger


class _Before(NamedTuple):
    """How things stood before a trigger acted."""

    vars: dict[str, float]
    doors: dict[LiveDoor, bool | None]
    carried: dict[str, int]
    next_thing: int
    last_actor: int


class Leftovers(NamedTuple):
    """What is left of the triggers that fired before the last checkpoint."""

    spawned: list[Spawn]  # of those who are alive
    waiting: list[tuple[int, DelayedEffect]]  # effects, each with the tick for which it waits


class _Changes:
    """What triggers have done since the player reached a checkpoint."""

    def __init__(self, checkpoint: LiveThing | None) -> None:
        self.checkpoint = checkpoint
        self.fired: dict[LiveTrigger, int] = {}
        self.vars: dict[str, float] = {}  # as they were before the first change
        self.doors: dict[LiveDoor, bool | None] = {}  # their orders, as they were before the first
        self.given: dict[str, int] = {}  # to the player
        self.items: list[LiveItem] = []  # that were spawned, and still lie there
        self.characters: list[str] = []  # the ids of those that were spawned


class Triggers:
    def __init__(self, world: WorldParts, runner: EffectRunner) -> None:
        self._world, self._runner, self._things = world, runner, world.environment.things
        self._changes = _Changes(None)
        self._settled: list[str] = []  # the ids of those spawned before the last checkpoint

    @property
    def undoable(self) -> list[int]:
        """The numbers of the triggers that a respawn would undo."""
        return [it.number for it in self._changes.fired]

    def run(self) -> None:
        """All triggers are judged before any acts, so their order in the file decides nothing."""
        things, roster = self._things, self._world.roster
        if things.checkpoint is not self._changes.checkpoint:
            self._settle(self._changes.characters)
            self._changes = _Changes(things.checkpoint)
        for waiting in self._runner.of_triggers:
            before = self._as_it_stands()
            self._runner.catch_up(waiting)
            if self._is_undoable(waiting):
                self._note_changes(before)
            else:
                self._settle(self._spawned_since(before))
        triggers = cast(list[LiveTrigger], things.triggers)
        for trigger, rule in [(it, it.poll(roster.player)) for it in triggers]:
            if rule is not None:
                before = self._as_it_stands()
                self._runner.carry_out(roster.player, rule, NO_OCCASION)
                self._changes.fired[trigger] = self._changes.fired.get(trigger, 0) + 1
                self._note_changes(before)

    def _settle(self, spawned: list[str]) -> None:
        self._settled = [id for id in (*self._settled, *spawned) if id in self._world.roster.living]

    def _is_undoable(self, waiting: DelayedEffect) -> bool:
        return any(it.script.path == waiting.due.rule.path[:2] for it in self._changes.fired)

    def _as_it_stands(self) -> _Before:
        things, roster = self._things, self._world.roster
        named = (it for parts in things.named.values() for it in parts)
        doors = {it: it.ordered for it in named if isinstance(it, LiveDoor)}
        values, carried = dict(roster.situation.vars), dict(roster.player.items)
        return _Before(values, doors, carried, things.next_number, roster.last_number)

    def _spawned_since(self, before: _Before) -> list[str]:
        return [it.id for it in self._world.roster.enemies if it.number > before.last_actor]

    def _note_changes(self, before: _Before) -> None:
        """Changes are found by comparing, so that a plug-in's effects are undone too."""
        things, roster, changes = self._things, self._world.roster, self._changes
        for name, value in before.vars.items():
            if roster.situation.vars[name] != value and name.startswith("level."):
                changes.vars.setdefault(name, value)
        for door, ordered in before.doors.items():
            if door.ordered != ordered:
                changes.doors.setdefault(door, ordered)
        self._note_taken_items()
        for name in before.carried | roster.player.items:
            self._note_given(name, roster.player.items.get(name, 0) - before.carried.get(name, 0))
        made = (things.by_number.get(it) for it in range(before.next_thing, things.next_number))
        changes.items += [it for it in made if isinstance(it, LiveItem)]
        changes.characters = [id for id in changes.characters if id in roster.living]
        changes.characters += self._spawned_since(before)

    def _note_given(self, name: str, count: int) -> None:
        self._changes.given[name] = self._changes.given.get(name, 0) + count

    def _note_taken_items(self) -> None:
        """A spawned item that the player has taken counts as given, or dying would double it."""
        changes = self._changes
        for item in changes.items:
            if item.taken_by_player:
                self._note_given(item.spec.item, item.count)
        changes.items = [item for item in changes.items if self._things.has(item)]

    def undo(self) -> Leftovers:
        """Call it before the player starts again, and `go_on` afterwards."""
        things, roster, changes = self._things, self._world.roster, self._changes
        waiting = [
            (tick, it)
            for tick, effects in roster.situation.later.items()
            for it in effects
            if is_of_a_trigger(it.due.rule) and not self._is_undoable(it)
        ]
        for trigger, count in changes.fired.items():
            if things.has(trigger):
                trigger.held = False
                trigger.count(-count)
        variables = roster.situation.vars
        variables.update({name: it for name, it in changes.vars.items() if name in variables})
        for door, ordered in changes.doors.items():
            if things.has(door):
                door.order(ordered, roster.player.id)
        self._note_taken_items()
        for item in changes.items:
            item.carrier = ""
            item.vanish()
        for name, count in changes.given.items():
            give(things, roster.player, name, -count)
        self._changes = _Changes(things.checkpoint)
        self._settle([])
        return Leftovers([roster.living[id].spawn for id in self._settled], waiting)

    def go_on(self, lasting: Leftovers) -> None:
        roster = self._world.roster
        for spawn in lasting.spawned:
            roster.add(spawn)
        for tick, it in lasting.waiting:
            due = it.due._replace(actor=roster.player)
            roster.situation.later.setdefault(tick, []).append(it._replace(due=due))

    def reasons(self) -> tuple[tuple[int, str], ...]:
        """Each trigger whose `when` failed on a watched tick, by its number, with the cause."""
        triggers = cast(list[LiveTrigger], self._things.triggers)
        return tuple([(it.number, it.why_not) for it in triggers if it.why_not])
