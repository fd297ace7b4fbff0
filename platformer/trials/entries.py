"""Finding the courses that paths stand for, and loading them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Final

from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.errors import BadInput, Problem
from platformer.content.folders import find_level
from platformer.content.levels.kinds import levels_within
from platformer.content.load import LoadedLevel, Options, load_level, resolve_again
from platformer.paths import SHIPPED_LEVELS

# A trial measures finding the way, not noticing the player.
_AWARE: Final = {"vision": {"always_aware": True}, "behaviour": {"alert_time": 0}}


def find_courses(arguments: Iterable[str]) -> list[Path]:
    """Files, names, and the levels in folders and their subfolders. Shipped folders count too."""
    courses: list[Path] = []
    for argument in arguments:
        folder = Path(argument)
        if not folder.exists() and (SHIPPED_LEVELS / argument).is_dir():
            folder = SHIPPED_LEVELS / argument
        if not argument or not folder.is_dir():
            courses.append(find_level(argument))
            continue
        found = levels_within(folder)
        if not found:
            raise BadInput(Problem(argument, "there are no levels in this folder"))
        courses += found
    return list(dict.fromkeys(courses))


def load_course(path: Path, options: Options, archetype: str | None) -> LoadedLevel:
    """A level, with `archetype` in the place of each of its enemies if one is given."""
    loaded = load_level(path, options)
    if not loaded.level.enemies:
        notice = Problem(str(path), "there is no enemy here, so it counts as died")
        return replace(loaded, notices=(*loaded.notices, notice))
    if archetype is None:
        return loaded
    recast = {
        "archetype": ArchetypeReader(loaded.options.config).reference(archetype),
        "overrides": _AWARE,
    }
    enemies = tuple(enemy.model_copy(update=recast) for enemy in loaded.level.enemies)
    level = resolve_again(loaded.level.model_copy(update={"enemies": enemies}), loaded.options)
    # A `--set` for the stand-in met nobody in the level as it was written.
    notices = tuple(it for it in loaded.notices if not it.file.startswith("--set"))
    return replace(loaded, level=level, notices=notices)
