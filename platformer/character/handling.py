"""A body's settings, worked into the numbers that each mode of movement uses."""

import math
from typing import Final

from platformer.character.body import DASHING, BodyView
from platformer.character.motion import SLACK
from platformer.character.settings import BodySettings, MovementSettings
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Build, Obstacle
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, clamp, ticks

_STEEPEST: Final = 89.0  # degrees; an upright face is a wall whatever max_slope says


class Handling:
    """How one kind of body handles in one terrain. It holds no state of any body's."""

    __slots__ = (
        "air_grip", "air_jumps", "buffer_ticks", "climb_speed", "clings", "coyote_ticks",
        "dash_cooldown_ticks", "dash_speed", "dash_ticks", "fall_gravity", "flying", "gravity",
        "grip", "hang_ticks", "has_moves", "height", "jump_speed", "longest_air_stop",
        "longest_stop", "max_fall_speed", "max_rise", "movement", "nudge", "obstacles",
        "reach_per_speed", "run_speed", "size", "step_height", "terrain", "uses_walls",
        "walk_speed", "wall_jump_speed", "wall_push", "wall_slide_speed", "whole_terrain", "width",
    )  # fmt: skip

    def __init__(
        self, terrain: Terrain, size: BodySettings, movement: MovementSettings, moving: bool = True
    ) -> None:
        """With `moving` false, it ignores moving platforms."""
        self.whole_terrain = terrain  # stops its blows and shots, even a ghost's
        if movement.ghost:
            # A ghost moves, senses and plans in an empty level that has only the two side walls.
            terrain = Terrain(terrain.width, terrain.height, ())
        self.terrain, self.size, self.movement = terrain, size, movement
        self.width, self.height = size.width, size.height
        self.flying = movement.flying
        self.max_rise = math.tan(math.radians(min(movement.max_slope, _STEEPEST))) + 1e-9
        self.obstacles = ObstacleCache(
            terrain, Build(self.width, self.height, self.max_rise, self.flying), moving
        )

        # A default may be a whole number, and a speed must show in traces as a float.
        self.run_speed, self.walk_speed = float(movement.run_speed), float(movement.walk_speed)
        self.grip = movement.acceleration * TICK  # the change of speed in a tick
        self.air_grip = movement.air_acceleration * TICK
        self.longest_stop = self.stopping_distance(self.run_speed) + self.run_speed * TICK
        self.longest_air_stop = self.stopping_distance(self.run_speed, False)
        self.longest_air_stop += self.run_speed * TICK
        # The tiles that a tick can take it, over any slope, for each tile a second across.
        self.reach_per_speed = TICK * max(1.0, self.max_rise)
        self.step_height = movement.step_height
        self.nudge = min(movement.corner_correction, self.width / 3)

        apex_time = max(movement.time_to_apex, TICK)
        self.jump_speed = 2 * movement.jump_height / apex_time
        # A body that cannot jump must still fall.
        self.gravity = 2 * (movement.jump_height or MovementSettings().jump_height) / apex_time**2
        self.fall_gravity = self.gravity * movement.fall_gravity
        self.max_fall_speed = float(movement.max_fall_speed)
        self.coyote_ticks = ticks(movement.coyote_time)
        self.buffer_ticks = ticks(movement.jump_buffer) + 1  # the tick of the press always counts
        self.hang_ticks = ticks(movement.hang_time)

        # Each of these is 0 for a body that lacks the move. A flier has only the dash.
        walks = not self.flying
        self.air_jumps = movement.air_jumps if walks and self.jump_speed else 0
        self.wall_jump_speed = self.launch_speed(movement.wall_jump.height) if walks else 0.0
        self.wall_slide_speed = movement.wall_slide_speed if walks else 0.0
        self.climb_speed = float(movement.climb_speed) if walks else 0.0
        self.clings = movement.clings and walks
        self.dash_ticks = max(1, ticks(movement.dash.time))
        self.dash_speed = movement.dash.distance / (self.dash_ticks * TICK)

        self.wall_push = float(movement.wall_jump.push) if self.wall_jump_speed else 0.0
        self.dash_cooldown_ticks = ticks(movement.dash.cooldown)
        self.uses_walls = bool(self.wall_jump_speed or self.wall_slide_speed)
        self.has_moves = bool(self.air_jumps or self.dash_speed) or self.uses_walls

    def launch_speed(self, height: float) -> float:
        """The upward speed that carries it so high."""
        pull = self.movement.air_acceleration if self.flying else self.gravity
        return math.sqrt(2 * pull * height)

    def speed_out_of_dash(self, body: BodyView) -> float:
        """The sideways speed that a body keeps if its dash, supposing it is in one, ends now."""
        return clamp(body.vx, -self.run_speed, self.run_speed) if body.mode == DASHING else body.vx

    def underfoot(self, x: float, y: float) -> list[Obstacle]:
        """Every fixed obstacle that any part of the feet rests on."""
        resting_on = []
        for obstacle in self.obstacles.around(x, y).obstacles:
            face = obstacle.face_at(x)
            if face is not None and abs(face.height(x) - y) <= SLACK:
                resting_on.append(obstacle)
        return resting_on

    def box(self, body: BodyView) -> Box:
        return body.x - self.width / 2, body.y, body.x + self.width / 2, body.y + self.height

    def stopping_distance(self, speed: float, grounded: bool = True) -> float:
        """How far it slides once the buttons are let go."""
        grip = self.grip if grounded else self.air_grip
        if not grip:
            return math.inf if speed else 0.0
        steps = speed // grip
        return steps * (speed - grip * (steps + 1) / 2) * TICK
