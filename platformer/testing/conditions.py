"""Conditions that are asked of a world from outside, by a test or a breakpoint."""

from typing import Any

from platformer.brain.conditions.expression import Expression, compiled
from platformer.brain.conditions.terms import spelt
from platformer.brain.scope import Scope
from platformer.content.characters.archetypes import ArchetypeReader
from platformer.content.documents.tree import Location, Node, Scalar, Source, place_within
from platformer.content.errors import refusal
from platformer.content.levels.mentions import LevelNames
from platformer.content.load import LoadedLevel
from platformer.world.level import Level
from platformer.world.simulation import Simulation


class Condition:
    """In it, `self` is the player. Asking changes nothing in the world."""

    def __init__(self, text: str, level: Level) -> None:
        self._expression = Expression(text, Scope.of(level.player.settings))
        self.text = self._expression.text

    def holds(self, world: Simulation) -> bool:
        return bool(self._expression.holds(world.player.view))

    def readings(self, world: Simulation) -> dict[str, Any]:
        """The value of each name in it; None where there is nobody to read it of."""
        return self._expression.readings(world.player.view)


def read_condition(
    text: str, node: Node, loaded: LoadedLevel, level: Level | None = None
) -> Condition:
    """Raises BadInput at `node`. `level` is the loaded one, with any who are added later."""
    level = level or loaded.level
    scope = Scope.of(level.player.settings)
    expression = compiled(text, scope)
    faults = [(it.offset, it.cause) for it in scope.findings.mistakes]
    if expression and expression.draws:
        faults.append((0, "chance and random would change the run that is being watched"))
    names = LevelNames(level, loaded.mentions, ArchetypeReader(loaded.options.config).names)
    for it in scope.findings.mentions:
        if cause := names.fault(it.kind, it.name):
            faults.append((it.offset, cause))
    if faults:
        raise refusal(place_within(node, offset).problem(cause) for offset, cause in faults)
    return Condition(text, level)


def read_breakpoint(text: str, loaded: LoadedLevel) -> Condition:
    """The condition of `--until`. Raises BadInput."""
    return read_condition(text, Scalar(Location(Source(f"--until {text}")), text), loaded)


def spell_readings(readings: dict[str, Any]) -> str:
    """Such as "boar.state is dazed, and health is 3"."""
    told = [f"{name} is {spelt(value)}" for name, value in readings.items()]
    return ", and ".join(told) or "it names nothing that changes"
