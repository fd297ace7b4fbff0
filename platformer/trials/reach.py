"""Whether a level can be got through, found by letting a planner try in the player's body."""

import math
from collections.abc import Callable
from typing import Final

from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT, Buttons
from platformer.navigation.query import Route, RouteFinder
from platformer.physics.geometry import overlap
from platformer.units import Box, ticks
from platformer.world.level import Level, cell_box
from platformer.world.objectives import DOOR_HEIGHT
from platformer.world.terrain import build_terrain

_MOST_WORK: Final = 2_500_000  # for all the goals together: some seconds
_WORK_PER_GOAL: Final = 2_000  # for the walk there, which the planner does not count


def reaches_a_goal(level: Level, progress: Callable[[float], None] | None = None) -> bool | None:
    """Whether the player, with no enemies about, gets to a goal. None if the search gives up.

    `progress` is told now and then what share of the search's limit has been used.
    """
    start, settings = level.player.at, level.player.settings
    # Doors and breakable blocks count as open: the planner seeks no switch and breaks nothing.
    lasting = tuple([block for block in level.blocks if block.kind == "crumbling"])
    terrain = build_terrain(level.model_copy(update={"blocks": lasting}))
    finder = RouteFinder(terrain, settings.body, settings.movement)
    planning = finder.planning
    if progress is not None:
        finder.progress = lambda: progress(min(planning.work_done / _MOST_WORK, 1.0))
    for goal in sorted(level.goals, key=lambda goal: math.dist(goal, start)):
        route = finder.find(start, goal, most_work=_MOST_WORK - planning.work_done)
        if _touches(finder, route, cell_box(goal, DOOR_HEIGHT)):
            return True
        planning.work_done += _WORK_PER_GOAL
        if planning.work_done >= _MOST_WORK:
            return None
    return False


def _touches(finder: RouteFinder, route: Route, door: Box) -> bool:
    """Whether a route passes through a goal, or ends within a jump of one that hangs in the air."""
    half, height = finder.controller.width / 2, finder.controller.height
    if any(overlap((x - half, y, x + half, y + height), door) for x, y in route.points):
        return True
    return any(_leap_touches(finder, door, way) for way in (NONE, LEFT, RIGHT))


def _leap_touches(finder: RouteFinder, door: Box, way: Buttons) -> bool:
    controller, ghost = finder.controller, finder.ghost.copy()
    for tick in range(ticks(3)):
        controller.step(ghost, way | JUMP, tick)
        if overlap(controller.box(ghost), door):
            return True
        if ghost.ground is not None:
            break
    return False
