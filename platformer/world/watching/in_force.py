"""The spawn and the settings of any actor in a frame, for those who draw or explain it."""

from typing import Any, Final

from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame
from platformer.world.level import Level, Spawn

_LEVELS_KEPT: Final = 4
_VARIANTS_KEPT: Final = 512
_DEFAULTS: Final = Archetype()

# Levels and settings cannot be hashed, so these are keyed by identity. Each value holds the object
# in its key, so that no other can take its id. When one is full, its oldest entry goes.
_spawns: dict[int, tuple[Level, dict[str, Spawn]]] = {}
_variants: dict[tuple[Any, ...], tuple[Archetype, Archetype]] = {}


def spawn_of(level: Level, actor: ActorFrame) -> Spawn:
    """For a summoned actor it is made up. One that the level lacks has the defaults."""
    spawns = _spawns_by_id(level)
    return spawns.get(actor.id) or Spawn.model_construct(
        id=actor.id,
        at=(actor.x, actor.y),
        archetype=actor.summoned,
        settings=_summoned_settings(spawns, actor),
    )


def settings_of(level: Level, actor: ActorFrame) -> Archetype:
    """With its state's and its phases' `set` applied. The same object while they are the same."""
    spawns = _spawns_by_id(level)
    spawn = spawns.get(actor.id)
    own = spawn.settings if spawn else _summoned_settings(spawns, actor)
    state = own.states.get(actor.state or "")  # no built-in state has a `set`
    changing_state = actor.state if state and state.set else None
    if not (changing_state or actor.phases or actor.applied):
        return own
    key = id(own), changing_state, actor.phases, actor.applied
    if key not in _variants:
        if len(_variants) >= _VARIANTS_KEPT:
            del _variants[next(iter(_variants))]
        _variants[key] = own, own.in_force([actor.state], actor.phases, actor.applied)
    return _variants[key][1]


def _spawns_by_id(level: Level) -> dict[str, Spawn]:
    known = _spawns.get(id(level))
    if known is None:
        if len(_spawns) >= _LEVELS_KEPT:
            del _spawns[next(iter(_spawns))]
        known = _spawns[id(level)] = level, {spawn.id: spawn for spawn in level.spawns}
    return known[1]


def _summoned_settings(spawns: dict[str, Spawn], actor: ActorFrame) -> Archetype:
    root = spawns.get(actor.summoner)
    return root.settings.summoned.get(actor.summoned, _DEFAULTS) if root else _DEFAULTS
