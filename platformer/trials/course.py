"""One course: can an enemy reach and hit a player who stands still?"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from platformer.character.buttons import NONE
from platformer.units import TICKS_PER_SECOND, ticks
from platformer.world.simulation import Simulation

Outcome = Literal["reached", "died", "timeout"]


class Result(NamedTuple):
    outcome: Outcome
    seconds: float  # simulated


def run_course(
    world: Simulation, seconds: float, after_tick: Callable[[], None] | None = None
) -> Result:
    """Run until an enemy hits the player, every enemy is dead, or the time is up."""
    enemies = {enemy.id for enemy in world.enemies}
    living = len(enemies)
    while living and world.tick < ticks(seconds):
        world.step(NONE)
        if after_tick is not None:
            after_tick()
        for event in world.events:
            if event.type == "hit" and event.by in enemies:
                return Result("reached", world.tick / TICKS_PER_SECOND)
            living -= event.type == "died" and event.actor in enemies
    return Result("timeout" if living else "died", world.tick / TICKS_PER_SECOND)
