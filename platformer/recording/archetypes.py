"""The archetypes in a recording: whether they are sound, and the plug-ins that they name."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from platformer.brain.machine import BadMind, Machine, plugins_needed
from platformer.brain.registry import ACTIONS, CONDITIONS
from platformer.brain.rules.kinds import EFFECTS
from platformer.content.errors import BadInput, Problem
from platformer.recording.inputs import Run
from platformer.world.archetype import Archetype
from platformer.world.commands import AddEnemy, Command, Drive, ReplaceLevel, Retune


def plugins_in(run: Run) -> list[str]:
    """The names of the actions, conditions and effects that it uses and that are not built in."""
    return sorted({name for settings in _archetypes(run) for name in plugins_needed(settings)})


def require_runnable(run: Run, path: Path) -> Run:
    """The same run. Raises BadInput, naming the recording at `path`, if it cannot be simulated."""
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
