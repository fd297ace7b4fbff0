"""What a frame leaves to be looked up in its level: settings, terrain, triggers and guards."""

import weakref
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Final, NamedTuple

from platformer.brain.conditions.syntax import BadCondition, names_in, parse
from platformer.physics.geometry import overlap, standing_box
from platformer.physics.terrain import Terrain
from platformer.world.archetype import Archetype, Spawn, archetype_name
from platformer.world.frame import ActorFrame, Frame
from platformer.world.ground.building import build_terrain
from platformer.world.level import PLAYER_ID, Level
from platformer.world.things.blocks import block_pieces
from platformer.world.things.door import Door
from platformer.world.things.trigger import Trigger

_VARIANTS_KEPT: Final = 512  # for one level
_DEFAULTS: Final = Archetype()

Names = tuple[str, ...]


class _Cast:
    """One level's characters. `origin` is an id, and `kind` an archetype that it can spawn."""

    def __init__(self, level: Level) -> None:
        self.spawns = {spawn.id: spawn for spawn in level.spawns}
        self.variant = lru_cache(_VARIANTS_KEPT)(self._variant)

    def settings(self, origin: str, kind: str) -> Archetype:
        own = spawn.settings if (spawn := self.spawns.get(origin)) else _DEFAULTS
        return own.summoned.get(kind, _DEFAULTS) if kind else own

    def _variant(
        self, origin: str, kind: str, state: str | None, phases: Names, applied: Names
    ) -> Archetype:
        return self.settings(origin, kind).in_force([state], phases, applied)


_casts: dict[int, _Cast] = {}  # by the identity of a level that is still in use


def _cast_of(level: Level) -> _Cast:
    if id(level) not in _casts:
        _casts[id(level)] = _Cast(level)
        weakref.finalize(level, _casts.pop, id(level))
    return _casts[id(level)]


def spawn_of(level: Level, actor: ActorFrame) -> Spawn:
    """A summoned actor's spawn is made up. An actor that the level lacks gets the defaults."""
    cast = _cast_of(level)
    return cast.spawns.get(actor.id) or Spawn.model_construct(
        id=actor.id,
        at=(actor.x, actor.y),
        archetype=actor.summoned,
        settings=cast.settings(actor.summoner, actor.summoned),
    )


def settings_of(level: Level, actor: ActorFrame) -> Archetype:
    """Its settings in force. They are the same object until a state or a phase changes them."""
    cast, origin = _cast_of(level), actor.summoner or actor.id
    own = cast.settings(origin, actor.summoned)
    state = own.states.get(actor.state or "")  # no built-in state has a `set`
    changing_state = actor.state if state and state.set else None
    if not (changing_state or actor.phases or actor.applied):
        return own
    return cast.variant(origin, actor.summoned, changing_state, actor.phases, actor.applied)


class FrameTerrain:
    """A level's terrain as any frame shows it, for those who only watch."""

    def __init__(self, level: Level) -> None:
        self.terrain = build_terrain(level)
        self._pieces = block_pieces(level.things)
        self._hosted = [index for index, it in enumerate(level.platforms) if it.hosted]
        self._gone: set[int] = set()

    def show(self, frame: Frame) -> Terrain:
        gone = {it.number for it in frame.things if it.state == "gone"}
        for index in sorted(gone - self._gone):
            self.terrain.remove(self._pieces[index])
        for index in sorted(self._gone - gone):
            self.terrain.add(self._pieces[index])
        self._gone = gone
        if frame.tick != self.terrain.tick:
            for index in self._hosted:
                pose = frame.platforms[index]
                self.terrain.observe(index, frame.tick, (pose.x, pose.y))
            self.terrain.pose(frame.tick)
        return self.terrain


class Standing(NamedTuple):
    """How a trigger stands in a frame, in words for `explain` and the overlay."""

    trigger: Trigger
    label: str  # such as "trigger 2"
    why: str  # why it fires on this tick, or why it does not
    is_spent: bool


def standings(level: Level, frame: Frame) -> Iterator[Standing]:
    counts = {it.number: int(it.progress) for it in frame.things if it.kind == "trigger"}
    firings = [it.cause or "" for it in frame.events if it.type == "triggered"]
    unmet, player = dict(frame.unmet), frame.actors[0]
    size = settings_of(level, player).body
    body = standing_box(player.x, player.y, size.width, size.height)
    for index, (number, trigger) in enumerate(level.having(Trigger).items()):
        label, fired = trigger.script(index).label, counts.get(number, 0)
        is_spent = trigger.is_spent(fired)
        if firing := next((it for it in firings if it.startswith(f"{label} fires")), ""):
            why = firing.removeprefix(f"{label} ")
        elif is_spent:
            why = f"has fired {'once' if fired == 1 else f'{fired} times'}, and times is {fired}"
        elif trigger.box and not (player.health and overlap(body, trigger.box)):
            why = f"waits: the player is {'outside its box' if player.health else 'dead'}"
        elif number in unmet:
            why = unmet[number].removeprefix(f"{label} ")
        else:
            why = "waits: it has held ever since it fired" if fired else "waits"
        yield Standing(trigger, label, why, is_spent)


class Guards:
    """Who is left to beat in a frame, before the goal or a door opens or a trigger fires."""

    def __init__(self, level: Level) -> None:
        self.goal_ids = set(level.goal_guards)
        self.goal_health = sum(it.settings.health for it in level.enemies if it.id in self.goal_ids)
        self._counted: set[str] = set()  # the names in the `alive` of any trigger's `when`
        for trigger in level.having(Trigger).values():
            with suppress(BadCondition):  # which an empty `when` raises
                for it in names_in(parse(trigger.when)):
                    if it.name == "alive" and it.arguments:
                        self._counted.add(it.arguments[0].lower())

    def of_goal(self, frame: Frame) -> list[ActorFrame]:
        return [it for it in frame.actors if it.id in self.goal_ids and it.health]

    def of_door(self, frame: Frame, door: Door) -> list[ActorFrame]:
        return [it for it in frame.actors if it.id in door.guards and it.health]

    def of_triggers(self, frame: Frame) -> list[ActorFrame]:
        """Those that triggers have spawned, and whose group or archetype a trigger counts."""
        spawned = [it for it in frame.actors if it.summoner == PLAYER_ID and it.health]
        return [
            it
            for it in spawned
            if self._counted & {it.group.lower(), archetype_name(it.summoned).lower()}
        ]
