"""A level's doors, switches, keys and breakable blocks, as one character's planner sees them."""

import math
from collections.abc import Collection
from typing import Final

from platformer.character.buttons import NONE, Buttons
from platformer.character.combat import Attack
from platformer.navigation.locks import Gate, Locks, LockSense, Opener
from platformer.physics.geometry import overlap, union
from platformer.units import TICK, Box, Point
from platformer.wording import figure
from platformer.world.actor import Actor
from platformer.world.things.blocks import LiveBlock, LiveBreakable
from platformer.world.things.door import FOR_GOOD, LiveDoor, LiveSwitch
from platformer.world.things.item import LiveItem
from platformer.world.things.thing import Things
from platformer.world.things.trigger import LiveTrigger

_BREAKING: Final = ("melee", "blast", "beam", "ranged")  # kinds of attack, the surest first
BESIDE: Final = 2.0  # tiles to each side of a character, and twice that below
_HEART: Final = "heart"


class ThingLocks(LockSense):
    """`uses` is as in `navigation.uses`."""

    def __init__(self, things: Things, actor: Actor, uses: Collection[str]) -> None:
        self._things, self._actor, self._uses = things, actor, tuple(uses)

    def now(self) -> Locks:
        things, uses, attack = self._things, self._uses, self._attack()
        blocks = [it for it in things.pieces.values() if isinstance(it, LiveBlock)]
        doors = [it for it in blocks if isinstance(it, LiveDoor) and _open_for(it) < math.inf]
        doors = [it for it in doors if it.ordered is None]  # only an effect moves the others
        openers = self._switches(doors) if "switches" in uses else []
        locks = _locks(doors) if "keys" in uses else []
        openers += self._keys(locks)
        openers += self._guards(doors) if "guards" in uses else []
        openers += hunches(things, self._actor) if "hunches" in uses else []
        wanted = {it.item for it in openers if it.kind == "key"} | set(self._actor.items)
        openers += [it for it in locks if it.item in wanted]
        if attack is not None and "breakables" in uses:
            whole = [it for it in blocks if isinstance(it, LiveBreakable) and not it.is_gone]
            openers += [_as_opener(block, attack) for block in whole]
        opened = {id for opener in openers for id in opener.opens}
        gates = [
            Gate(it.piece.id, it.spec.box, _open_for(it)) for it in blocks if it.piece.id in opened
        ]
        needs = [it.item for it in locks]
        carried = [k for k, n in self._actor.items.items() for _ in range(min(n, needs.count(k)))]
        shoots = attack is not None and attack.settings.kind in ("beam", "ranged")
        return Locks(tuple(gates), tuple(openers), tuple(sorted(carried)), shoots)

    def _switches(self, doors: list[LiveDoor]) -> list[Opener]:
        openers = []
        for switch in dict.fromkeys([it for door in doors for it in door.switches]):
            if self._actor.is_player or switch.spec.by == "anyone":
                opens = [it for it in doors if it.spec.id in switch.spec.opens]
                ids = tuple([it.piece.id for it in opens])
                boxes = tuple([it.spec.box for it in opens])
                opener = Opener("switch", switch.number, switch.box, _names(opens), ids)
                openers.append(opener._replace(lasts=switch.spec.time, doors=boxes))
        return openers

    def _keys(self, locks: list[Opener]) -> list[Opener]:
        opens = {lock.item: lock.name for lock in reversed(locks)}
        return [
            Opener("key", it.number, it.box, opens[it.spec.item], item=it.spec.item)
            for it in (self._things.of(LiveItem) if locks else ())
            if it.spec.item in opens and it.can_be_taken_by(self._actor)
        ]

    def _guards(self, doors: list[LiveDoor]) -> list[Opener]:
        """For each door, the nearest of its guards who is alive."""
        living, own, openers = self._things.population.living, self._actor.body, []
        for door in doors:
            guards = [living[it] for it in door.guards if it in living]
            if guards and all(it.team != self._actor.team for it in guards):
                guard = min(guards, key=lambda it: math.hypot(it.body.x - own.x, it.body.y - own.y))
                opens = tuple([it.piece.id for it in doors if it.guards == door.guards])
                opener = Opener("guard", door.number, _beside(guard), _names([door]), opens)
                openers.append(opener._replace(who=guard.id))
        return openers

    def is_done(self, opener: Opener) -> bool:
        if opener.who:
            return opener.who not in self._things.population.living
        thing = self._things.by_number.get(opener.number)
        if isinstance(thing, LiveTrigger):
            return thing.held or thing.spec.is_spent(thing.fired)
        if isinstance(thing, LiveSwitch):  # a timed one gives its whole time only from a touch
            return thing.is_on and (not opener.lasts or overlap(self._actor.box, thing.box))
        if isinstance(thing, LiveItem):
            return thing.is_taken
        return not isinstance(thing, LiveBlock) or thing.is_gone

    def whereabouts(self, who: str) -> Point | None:
        them = self._things.population.living.get(who)
        return None if them is None else (them.body.x, them.body.y)

    def carries(self, item: str) -> bool:
        return item in self._actor.items

    def blow(self, tick: int) -> Buttons:
        attack, timer = self._attack(), self._actor.attack
        if attack is None or timer.held or not timer.is_ready(attack.name, tick):
            return NONE
        return attack.button

    def _attack(self) -> Attack | None:
        attacks = self._actor.attack.moveset.attacks.values()
        able = [it for it in attacks if it.settings.kind in _BREAKING and it.settings.damage]
        return min(able, key=lambda it: _BREAKING.index(it.settings.kind), default=None)


def hunches(things: Things, actor: Actor) -> list[Opener]:
    """Where to go in the hope of setting off a rule that opens a way."""
    triggers = [it for it in things.of(LiveTrigger) if not it.spec.is_spent(it.fired)]
    items = [it for it in things.of(LiveItem) if it.can_be_taken_by(actor)]
    has_shut_doors = any(not door.is_gone for door in things.of(LiveDoor))
    # Any item may be counted by a condition. Otherwise only those with effects can matter.
    is_counting = any("has(" in it.spec.when for it in triggers)
    found = [
        Opener("hunch", it.number, it.box, _item_name(it))
        for it in items
        if is_counting or (it.kind.take and it.spec.item != _HEART)
    ]
    found += [
        Opener("hunch", it.number, it.box, f"the box of {it.script.label}")
        for it in triggers
        if it.spec.box and actor.is_player and not it.held
    ]
    if triggers or has_shut_doors:
        found += [
            Opener("hunch", -1 - them.number, _beside(them), them.id, who=them.id)
            for them in things.population.living.values()
            if them is not actor
        ]
    return found


def _item_name(item: LiveItem) -> str:
    x, y = item.spec.at
    return f"the {item.spec.item} at {figure(x, 1)}, {figure(y, 1)}"


def _beside(character: Actor) -> Box:
    x, y = character.body.x, character.body.y
    return x - BESIDE, y - 2 * BESIDE, x + BESIDE, y + BESIDE


def _open_for(block: LiveBlock) -> float:
    """The seconds until it is solid again: 0 if it is now, and infinite if nothing will shut it."""
    if not block.is_gone or block.due_back is not None:
        return 0.0
    if not isinstance(block, LiveDoor) or block.is_unlocked:
        return math.inf
    until = max([it.on_until or 0 for it in block.switches], default=0)
    return (until - block.things.tick) * TICK if 0 < until < FOR_GOOD else math.inf


def _names(doors: list[LiveDoor]) -> str:
    return " and ".join(dict.fromkeys([door.spec.id or "a door" for door in doors]))


def _locks(doors: list[LiveDoor]) -> list[Opener]:
    """One for each keyed door, however many parts it has."""
    locks: list[Opener] = []
    seen: set[str] = set()
    for door in doors:
        if door.spec.key and not door.is_gone and door.piece.id not in seen:
            parts = door.parts()
            ids = tuple([it.piece.id for it in parts])
            box = union(*[it.spec.box for it in parts])
            locks.append(Opener("lock", door.number, box, _names([door]), ids, door.spec.key))
            seen.update(ids)
    return locks


def _as_opener(block: LiveBreakable, attack: Attack) -> Opener:
    settings, id = attack.settings, block.piece.id
    blows = math.ceil((block.spec.health - block.damage) / settings.damage)
    seconds = blows * (settings.windup + max(settings.recovery, settings.cooldown) + 2 * TICK)
    return Opener("block", block.number, block.spec.box, id, (id,), takes=seconds)
