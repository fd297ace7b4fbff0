"""The archetypes in a recording: whether they are sound, and the plug-ins that they name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from platformer.brain.conditions.registry import CONDITIONS
from platformer.brain.machine import BadMind, Machine, plugins_needed
from platformer.brain.rules.verbs import ACTIONS, EFFECTS
from platformer.content.errors import BadInput, Problem
from platformer.recording.inputs import Run
from platformer.world.archetype import Archetype
from platformer.world.commands import AddEnemy, Command, Drive, ReplaceLevel, Retune
from platformer.world.level import Level
from platformer.world.things.trigger import Trigger


def plugins_in(run: Run) -> list[str]:
    """The names of the actions, conditions and effects that it uses and that are not built in."""
    names = {name for settings in _archetypes(run) for name in plugins_needed(settings)}
    commands = chain.from_iterable(run.commands.values())
    for level in run.level, *(it.level for it in commands if isinstance(it, ReplaceLevel)):
        names.update(_plugins_in_scripts(level))
    return sorted(names)


def _plugins_in_scripts(level: Level) -> Iterator[str]:
    scripts = [it.script(n) for n, it in enumerate(level.having(Trigger).values())]
    scripts += [kind.script(name) for name, kind in level.items.items() if kind.take or kind.if_]
    with suppress(BadMind):  # the player's own needs are found with the archetypes
        player = Machine(level.player.settings)
        for script in scripts:
            findings = script.compile(player).findings
            yield from (it.name for it in findings.mentions if it.kind == "plugin")


def require_runnable(run: Run, path: Path) -> Run:
    """Returns `run`. Raises BadInput, naming the recording at `path`, if it cannot be simulated."""
    if missing := [
        name for name in plugins_in(run) if name not in {*ACTIONS, *CONDITIONS, *EFFECTS}
    ]:
        cause = f"it needs a plug-in for {', '.join(missing)}: add --plugin FILE"
        raise BadInput(Problem(str(path), cause))
    try:
        for settings in _archetypes(run):
            Machine(settings)
    except BadMind as error:  # as when a plug-in now takes other settings
        raise BadInput(Problem(str(path), f"its states cannot be run: {error}")) from None
    try:
        if run.start:
            run.first_world()
    except ValueError as error:
        cause = f"the saved world that it begins from cannot be loaded: {error}"
        raise BadInput(Problem(str(path), cause)) from None
    return run


def check_partial_settings(archetypes: Iterable[Archetype]) -> None:
    """`attacks` and each `set` are stored as loose keys. Raises ValidationError for a bad one."""
    for settings in _with_summoned(archetypes):
        settings.named_attacks()
        for _, changes in settings.changes():
            settings.changed(changes).named_attacks()


def settings_given_by(commands: Iterable[Command]) -> Iterator[Archetype]:
    for command in commands:
        match command:
            case Retune():
                yield command.settings
            case Drive(mind=Archetype() as mind):
                yield mind
            case AddEnemy():
                yield command.spawn.settings
            case ReplaceLevel():
                yield from (spawn.settings for spawn in command.level.spawns)


def _archetypes(run: Run) -> Iterable[Archetype]:
    later = settings_given_by(chain.from_iterable(run.commands.values()))
    return _with_summoned([*(spawn.settings for spawn in run.level.spawns), *later])


def _with_summoned(archetypes: Iterable[Archetype]) -> Iterable[Archetype]:
    return {id(it): it for each in archetypes for it in (each, *each.summoned.values())}.values()
