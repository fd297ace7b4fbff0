"""Whether a level can be got through, found by letting a planner try in the player's body."""

import math
from collections.abc import Callable
from typing import Final

from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT, Buttons
from platformer.navigation.query import Route, RouteFinder
from platformer.physics.geometry import overlap
from platformer.units import Box, ticks
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.things.blocks import Block
from platformer.world.things.goal import Goal
from platformer.world.things.thing import cell_box

_MOST_WORK: Final = 2_500_000  # for all the goals together: some seconds
_WORK_PER_GOAL: Final = 2_000  # for the walk there, which the planner does not count


def reaches_a_goal(level: Level, progress: Callable[[float], None] | None = None) -> bool | None:
    """Whether the player, with no enemies about, gets to a goal. None if the search gives up.

    `progress` is told now and then what share of the search's limit has been used.
    """
    start, settings, spent = level.player.at, level.player.settings, 0
    for blocks in _ways_to_open(tuple(level.having(Block).values())):
        terrain = build_terrain(level.model_copy(update={"things": blocks}))
        finder = RouteFinder(terrain, settings.body, settings.movement)
        planning = finder.planning
        planning.work_done = spent
        if progress is not None:
            finder.progress = lambda work: progress(min(work / _MOST_WORK, 1.0))
        for goal in sorted(level.goals, key=lambda goal: math.dist(goal, start)):
            if finder.is_ruled_out(start, goal):
                continue
            route = finder.find(start, goal, most_work=_MOST_WORK - planning.work_done)
            if _touches(finder, route, cell_box(goal, Goal.HEIGHT)):
                return True
            spent = planning.work_done = planning.work_done + _WORK_PER_GOAL
            if spent >= _MOST_WORK:
                return None
    return False


def _ways_to_open(blocks: tuple[Block, ...]) -> list[tuple[Block, ...]]:
    """The planner seeks no switch and breaks nothing, so doors and breakable blocks are left out.

    Those that lie flat may be floors, so next they are put back.
    """
    crumbling = tuple([it for it in blocks if it.kind == "crumbling"])
    flat = tuple([it for it in blocks if it.kind == "crumbling" or _is_flat(it.box)])
    return [crumbling] if flat == crumbling else [crumbling, flat]


def _is_flat(box: Box) -> bool:
    return box[2] - box[0] > box[3] - box[1]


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
