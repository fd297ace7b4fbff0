"""Whether a level can be got through, found by letting a planner try in the player's body."""

from typing import Final

from platformer.character.buttons import JUMP, LEFT, NONE, RIGHT, Buttons
from platformer.character.controller import CRUSHED, FELL
from platformer.navigation.kinds import KINDS
from platformer.navigation.navigator import Goal
from platformer.navigation.planning import Planning
from platformer.navigation.settings import NavigationSettings
from platformer.physics.geometry import overlap
from platformer.physics.terrain import FIXED_FLOORS
from platformer.sensors.probe import Probe
from platformer.units import Box, Point, ticks
from platformer.world.level import Level, cell_box
from platformer.world.objectives import DOOR_HEIGHT
from platformer.world.simulation import Simulation

_LONGEST: Final = ticks(600)
_PATIENCE: Final = ticks(1)  # with nowhere further to go
_THINKING: Final = 20_000  # work for each tick: nobody is watching the frame rate


def can_reach(level: Level, goal: Point) -> bool:
    """Whether the player, with no enemies about, gets to within a jump of a goal."""
    world = Simulation(level.model_copy(update={"enemies": ()}))
    player, terrain = world.player, world.terrain
    controller, settings = player.controller, player.spawn.settings
    planning = Planning(_THINKING)
    probe = Probe(player.body, controller, settings.sensors)
    kind = KINDS["grid" if controller.flying else "planner"]
    navigator = kind(probe, NavigationSettings(), player.rng, planning)

    jump = 0.0 if controller.flying else settings.movement.jump_height
    below = goal[1] - (jump + controller.height) * (not controller.flying)
    floor = terrain.ray(goal[0], goal[1] + 0.5, goal[0], below, FIXED_FLOORS)
    aim = Goal(goal[0], floor.y if floor else goal[1])
    door = cell_box(goal, DOOR_HEIGHT)
    idle = 0
    for tick in range(1, _LONGEST):
        buttons = navigator.steer(aim, tick)
        planning.end_tick(0)
        if controller.step(player.body, buttons, tick) & (CRUSHED | FELL):
            return False
        terrain.pose(tick)
        if overlap(player.box, door):
            return True
        idle = 0 if navigator.status == "moving" else idle + 1
        if idle > _PATIENCE:
            break
    return any(_leap_touches(world, door, way) for way in (NONE, LEFT, RIGHT))


def _leap_touches(world: Simulation, door: Box, way: Buttons) -> bool:
    """Whether a jump from where the player stands touches a goal that hangs in the air."""
    controller, ghost = world.player.controller, world.player.body.copy()
    for tick in range(ticks(3)):
        controller.step(ghost, way | JUMP, tick)
        if overlap(controller.box(ghost), door):
            return True
        if ghost.ground is not None:
            break
    return False
