"""The plug-ins that a recording needs in order to be simulated. It only ever names them."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from platformer.brain.machine import BadMind, Machine, plugins_needed
from platformer.brain.registry import ACTIONS, CONDITIONS
from platformer.content.errors import BadInput, Problem
from platformer.recording.inputs import Run
from platformer.world.archetype import Archetype
from platformer.world.commands import AddEnemy, ReplaceLevel, Retune


def plugins_in(run: Run) -> list[str]:
    """The names of the actions and conditions that it uses and that are not built in."""
    return sorted({name for settings in _archetypes(run) for name in plugins_needed(settings)})


def require_runnable(run: Run, path: Path) -> Run:
    """The same run. Raises BadInput, naming the recording at `path`, if it cannot be simulated."""
    if missing := [name for name in plugins_in(run) if name not in ACTIONS | CONDITIONS]:
        cause = f"it needs a plug-in for {', '.join(missing)}: add --plugin FILE"
        raise BadInput(Problem(str(path), cause))
    try:
        for settings in _archetypes(run):
            Machine(settings)
    except BadMind as error:  # as when a plug-in now takes other settings
        raise BadInput(Problem(str(path), f"its states cannot be run: {error}")) from None
    return run


def _archetypes(run: Run) -> Iterable[Archetype]:
    used = [spawn.settings for spawn in run.level.spawns]
    for command in chain.from_iterable(run.commands.values()):
        match command:
            case Retune():
                used.append(command.settings)
            case AddEnemy():
                used.append(command.spawn.settings)
            case ReplaceLevel():
                used += (spawn.settings for spawn in command.level.spawns)
    return {id(it): it for each in used for it in (each, *each.summoned.values())}.values()
