"""Firing a level's triggers, and undoing them when the player starts again."""

from collections import Counter
from typing import cast

from platformer.brain.events import NO_OCCASION
from platformer.brain.rules.rule import Rule
from platformer.world.effects.context import WorldParts
from platformer.world.effects.runner import Runner
from platformer.world.level import Spawn
from platformer.world.things.door import LiveDoor
from platformer.world.things.item import LiveItem, give
from platformer.world.things.thing import LiveThing
from platformer.world.things.trigger import LiveTrigger


class _Changes:
    """What triggers have done since the player reached a checkpoint."""

    def __init__(self, checkpoint: LiveThing | None) -> None:
        self.checkpoint = checkpoint
        self.fired: dict[LiveTrigger, int] = {}
        self.vars: dict[str, float] = {}  # as they were before the first change
        self.doors: dict[LiveDoor, bool | None] = {}  # likewise
        self.given: dict[str, int] = {}  # to the player
        self.items: list[LiveItem] = []  # that were spawned, and still lie there
        self.characters: list[str] = []  # the ids of those that were spawned


class Triggers:
    def __init__(self, world: WorldParts, runner: Runner) -> None:
        self._world, self._runner, self._things = world, runner, world.environment.things
        self._changes = _Changes(None)
        self._settled: list[str] = []  # the ids of those spawned before the last checkpoint

    @property
    def undoable(self) -> list[int]:
        """The numbers of those that a respawn would undo."""
        return [it.number for it in self._changes.fired]

    def run(self) -> None:
        """All are judged before any acts, so their order in the file decides nothing."""
        things, roster = self._things, self._world.roster
        if things.checkpoint is not self._changes.checkpoint:
            spawned = (*self._settled, *self._changes.characters)
            self._settled = [id for id in spawned if id in roster.living]
            self._changes = _Changes(things.checkpoint)
        triggers = cast(list[LiveTrigger], things.triggers)
        for trigger, rule in [(it, it.poll(roster.player)) for it in triggers]:
            if rule is not None:
                self._fire(trigger, rule)

    def _fire(self, trigger: LiveTrigger, rule: Rule) -> None:
        """It notes what differs afterwards, so that a plug-in's effects are undone too."""
        things, roster, changes = self._things, self._world.roster, self._changes
        player, variables = roster.player, roster.situation.vars
        named = (it for parts in things.named.values() for it in parts)
        doors = {it: it.ordered for it in named if isinstance(it, LiveDoor)}
        values, carried = dict(variables), Counter(player.items)
        first_thing, last_actor = things.next_number, roster.last_number

        self._runner.carry_out(player, rule, NO_OCCASION)

        changes.fired[trigger] = changes.fired.get(trigger, 0) + 1
        for name, value in values.items():
            if variables[name] != value and name.startswith("level."):
                changes.vars.setdefault(name, value)
        for door, ordered in doors.items():
            if door.ordered != ordered:
                changes.doors.setdefault(door, ordered)
        self._note_taken_items()
        for name in [*carried, *(it for it in player.items if it not in carried)]:
            self._note_given(name, player.items.get(name, 0) - carried[name])
        made = (things.by_number.get(it) for it in range(first_thing, things.next_number))
        changes.items += [it for it in made if isinstance(it, LiveItem)]
        changes.characters = [id for id in changes.characters if id in roster.living]
        changes.characters += [it.id for it in roster.enemies if it.number > last_actor]

    def _note_given(self, name: str, count: int) -> None:
        self._changes.given[name] = self._changes.given.get(name, 0) + count

    def _note_taken_items(self) -> None:
        """A spawned item that the player has taken counts as given, or dying would double it."""
        changes = self._changes
        for item in changes.items:
            if item.taken_by_player:
                self._note_given(item.spec.item, item.count)
        changes.items = [item for item in changes.items if self._things.has(item)]

    def undo(self) -> list[Spawn]:
        """Call it as the player starts again. Returns those it spawned who start again too."""
        things, roster, changes = self._things, self._world.roster, self._changes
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
        return [roster.living[id].spawn for id in self._settled if id in roster.living]

    def reasons(self) -> tuple[tuple[int, str], ...]:
        """Each trigger whose `when` failed on a watched tick, by its number, with the cause."""
        triggers = cast(list[LiveTrigger], self._things.triggers)
        return tuple([(it.number, it.why_not) for it in triggers if it.why_not])
