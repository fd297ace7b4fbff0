"""The commands that bring a running level into line with an edited one."""

from collections import defaultdict
from functools import reduce
from typing import Any

from platformer.recording.session import Session
from platformer.world.archetype import Archetype, Spawn
from platformer.world.commands import AddEnemy, Command, ReplaceLevel, Retune, level_after
from platformer.world.level import Level


def catch_up(session: Session, wanted: Level) -> bool:
    """Queue the commands that bring a run to this level. False if it is on its way there already.

    Retunes that are waiting are replaced, so a slider that is dragged while time is frozen leaves
    only its last value.
    """
    retunes = [it for it in session.waiting if isinstance(it, Retune)]
    others: list[Command] = [it for it in session.waiting if not isinstance(it, Retune)]
    needed = commands(reduce(level_after, others, session.level), wanted)
    if len(needed) == len(retunes) and all(map(_repeats, needed, retunes)):
        return False
    session.waiting = others + needed
    return True


def _repeats(command: Command, old: Retune) -> bool:
    return (
        isinstance(command, Retune)
        and command.actors == old.actors
        and not _differs(old.settings, command.settings)
    )


def commands(running: Level, wanted: Level) -> list[Command]:
    """The fewest commands that turn one level into the other."""
    now, later = running.spawns, wanted.spawns
    characters = {"player": running.player, "enemies": running.enemies}
    same_characters = len(later) >= len(now) and all(
        with_settings(new, old.settings) == old for old, new in zip(now, later, strict=False)
    )
    if not same_characters or wanted.model_copy(update=characters) != running:
        return [ReplaceLevel(level=wanted)]
    retuned = defaultdict(list)  # by the identity of the settings that they share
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
