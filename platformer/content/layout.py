"""What a grid or a map gives: a level's terrain and things, and the enemies that it asks for."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from platformer.content.documents.tree import Location, Node
from platformer.content.errors import Problem
from platformer.settings import Position, Settings, option
from platformer.units import Point
from platformer.world.level import Level


class Placement(Settings):
    """What an enemy in the legend and one in the list have in common."""

    id: str | None = option(None, "Its name in traces. By default grunt-1, grunt-2 and so on.")
    facing: Literal["left", "right"] = option("right", "The way it looks at first.")
    set: dict[str, Any] = option({}, "Settings that differ from its archetype's.")
    patrol: Position | None = option(None, "The x of each end of its beat.")
    guards_goal: bool = option(False, "The goal stays shut while it lives.")


@dataclass(frozen=True)
class EnemyRequest:
    """An enemy that a grid, a list or a map asks for."""

    archetype: str  # as typed
    at: Point
    placement: Placement
    changes: Node | None  # the tree of the placement's `set`
    place: Location  # of the enemy
    archetype_place: Location


@dataclass
class Layout:
    level: Level  # with no enemies, and a player who has default settings
    player_place: Location
    requests: list[EnemyRequest] = field(default_factory=list)
    typed: list[Node] = field(default_factory=list)  # where each of its things was written
    tree: Node | None = None
    files: tuple[Path, ...] = ()
    notices: tuple[Problem, ...] = ()
    problems: list[Problem] = field(default_factory=list)  # found, but reading went on
