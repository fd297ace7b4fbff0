"""The spawn and the settings of any actor in a frame, for those who draw or explain it."""

from typing import Any, Final

from platformer.world.archetype import Archetype
from platformer.world.frame import ActorFrame
from platformer.world.level import Level, Spawn

_KEPT: Final = 512

# Both are by identity, since settings cannot be hashed. Each value holds its key's object.
_spawns: dict[int, tuple[Level, dict[str, Spawn]]] = {}
_changed: dict[tuple[Any, ...], tuple[Archetype, Archetype]] = {}


def spawn_of(level: Level, actor: ActorFrame) -> Spawn:
    """For a summoned actor it is made up. One that the level lacks has the defaults."""
    if id(level) not in _spawns:
        if len(_spawns) > 3:
            _spawns.clear()
        _spawns[id(level)] = level, {spawn.id: spawn for spawn in level.spawns}
    spawns = _spawns[id(level)][1]
    if actor.id in spawns:
        return spawns[actor.id]
    root = spawns.get(actor.summoner)
    found = root and root.settings.summoned.get(actor.summoned)
    settings = {"settings": found} if found else {}
    return Spawn.model_construct(
        None, id=actor.id, at=(actor.x, actor.y), archetype=actor.summoned, **settings
    )


def settings_of(level: Level, actor: ActorFrame) -> Archetype:
    """With its state's and its phases' `set` applied. The same object while they are the same."""
    own = spawn_of(level, actor).settings
    state = own.states.get(actor.state or "")  # no built-in state has a `set`
    key = id(own), actor.state if state and state.set else None, actor.phases
    if not any(key[1:]):
        return own
    if key not in _changed:
        if len(_changed) > _KEPT:
            _changed.clear()
        _changed[key] = own, own.in_force([actor.state], actor.phases)
    return _changed[key][1]
