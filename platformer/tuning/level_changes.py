"""The commands that bring a running level into line with an edited one."""

from collections import defaultdict
from typing import Any

from platformer.world.archetype import Archetype, Spawn
from platformer.world.commands import AddEnemy, Command, ReplaceLevel, Retune
from platformer.world.level import Level


def commands(running: Level, wanted: Level) -> list[Command]:
    """The least that turns one level into the other."""
    now, later = running.spawns, wanted.spawns
    characters = {"player": running.player, "enemies": running.enemies}
    same_characters = len(later) >= len(now) and all(
        with_settings(new, old.settings) == old for old, new in zip(now, later, strict=False)
    )
    if not same_characters or wanted.model_copy(update=characters) != running:
        return [ReplaceLevel(level=wanted)]
    retuned = defaultdict(list)  # those who share their settings
    for old, new in zip(now, later, strict=False):
        if _differs(old.settings, new.settings):
            retuned[id(new.settings)].append(new)
    return [
        *(
            Retune(actors=tuple(it.id for it in kin), settings=kin[0].settings)
            for kin in retuned.values()
        ),
        *(AddEnemy(spawn=spawn) for spawn in later[len(now) :]),
    ]


def with_settings(spawn: Spawn, settings: Archetype) -> Spawn:
    return spawn.model_copy(update={"settings": settings})


def _differs(old: Archetype, new: Archetype) -> bool:
    return old is not new and (old != new or _order(old) != _order(new))


def _order(settings: Archetype) -> list[Any]:
    """What `==` overlooks: attacks, exits and phases count in the order written."""
    exits = (state.go for state in settings.states.values())
    own = [[*settings.attacks], [*settings.always], [*settings.phases], *([*it] for it in exits)]
    return [*own, *map(_order, settings.summoned.values())]
