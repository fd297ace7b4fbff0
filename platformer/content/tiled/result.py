"""What reading a map gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from platformer.content.errors import Problem
from platformer.units import Point
from platformer.world.level import Level


@dataclass(frozen=True)
class MapEnemy:
    """An enemy whose archetype is yet to be read."""

    archetype: str  # a name, an absolute path, or a level file's own words
    at: Point
    id: str | None
    facing: Literal[-1, 1]
    patrol: tuple[float, float] | None
    guards_goal: bool
    overrides: dict[str, Any]  # nested like a level's `set`, with every value as text
    source: Problem


@dataclass(frozen=True)
class MapLevel:
    level: Level  # with no enemies, and a player with the default settings
    enemies: tuple[MapEnemy, ...]
    files: tuple[Path, ...]
    notices: tuple[Problem, ...]
    start_notice: Problem | None  # says where the player starts, if the map did not
