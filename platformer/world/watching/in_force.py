"""The spawn and the settings of any actor in a frame, for those who draw or explain it."""

import weakref
from functools import lru_cache
from typing import Final

from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame
from platformer.world.level import Level, Spawn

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
    """For a summoned actor it is made up. One that the level lacks has the defaults."""
    cast = _cast_of(level)
    return cast.spawns.get(actor.id) or Spawn.model_construct(
        id=actor.id,
        at=(actor.x, actor.y),
        archetype=actor.summoned,
        settings=cast.settings(actor.summoner, actor.summoned),
    )


def settings_of(level: Level, actor: ActorFrame) -> Archetype:
    """With its state's and its phases' `set` applied. The same object while they are the same."""
    cast, origin = _cast_of(level), actor.summoner or actor.id
    own = cast.settings(origin, actor.summoned)
    state = own.states.get(actor.state or "")  # no built-in state has a `set`
    changing_state = actor.state if state and state.set else None
    if not (changing_state or actor.phases or actor.applied):
        return own
    return cast.variant(origin, actor.summoned, changing_state, actor.phases, actor.applied)
