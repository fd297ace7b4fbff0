"""A trial of courses: can an enemy reach and hit a player who stands still?"""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final, Literal, NamedTuple

from platformer.character.buttons import NONE, Buttons
from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.errors import Problem
from platformer.content.load import LoadedLevel, Options, load_level, resolve_again
from platformer.recording.session import Session
from platformer.units import TICKS_PER_SECOND, ticks
from platformer.world.simulation import Simulation

# A trial measures finding the way, not noticing the player.
_AWARE: Final = {"vision": {"always_aware": True}, "behaviour": {"alert_time": 0}}


class CourseResult(NamedTuple):
    outcome: Literal["reached", "died", "timeout"]
    seconds: float  # simulated

    @property
    def passed(self) -> bool:
        return self.outcome == "reached"


class CourseTally(NamedTuple):
    courses: int
    reached: int
    died: int
    timeout: int
    median_seconds: float | None  # of those that reached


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


def run_course(
    world: Simulation, seconds: float, step: Callable[[Buttons], None] | None = None
) -> CourseResult:
    """Run until an enemy hits the player, every enemy is dead, or the time is up.

    `step` stands in for the world's own, for a caller that records each tick.
    """
    step = step or world.step
    enemies = {enemy.id for enemy in world.enemies}
    living = len(enemies)
    while living and world.tick < ticks(seconds):
        step(NONE)
        for event in world.events:
            if event.type == "hit" and event.by in enemies:
                return CourseResult("reached", world.tick / TICKS_PER_SECOND)
            living -= event.type == "died" and event.actor in enemies
    return CourseResult("timeout" if living else "died", world.tick / TICKS_PER_SECOND)


def play_course(session: Session, seconds: float) -> CourseResult:
    return run_course(session.world, seconds, session.step)


def tally(results: Sequence[CourseResult]) -> CourseTally:
    outcomes = [result.outcome for result in results]
    times = [result.seconds for result in results if result.passed]
    median = statistics.median(times) if times else None
    return CourseTally(
        len(results), len(times), outcomes.count("died"), outcomes.count("timeout"), median
    )
