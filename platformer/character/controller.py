"""The one controller: a body, its buttons and a tick in; the body one tick later out."""

import math
from typing import Final

from platformer.character.body import Body, BodyView
from platformer.character.buttons import DOWN, JUMP, LEFT, RIGHT, WALK, Buttons
from platformer.character.flight import fall, fly
from platformer.character.riding import ride
from platformer.character.settings import BodySettings, MovementSettings
from platformer.character.walking import SLACK, Near, find_footing, walk
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Build, embedded_in, sweep
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Box, clamp, ticks

# What happened during a step, as bits.
JUMPED: Final = 1
LANDED: Final = 2
SPIKED: Final = 4
CRUSHED: Final = 8
FELL: Final = 16
HARMED: Final = SPIKED | CRUSHED | FELL

PIT_DEPTH: Final = -2.0  # falling below this height kills
_HANG_GRAVITY: Final = 0.25  # the share of gravity that is left during hang_time
_STEEPEST: Final = 89.0  # degrees; an upright face is a wall whatever max_slope says
_DIRECTIONS: Final = (0, -1, 1, 0)  # by the Left and Right bits


class Controller:
    """How one kind of body moves in one terrain. It holds no state of any body's."""

    def __init__(
        self, terrain: Terrain, size: BodySettings, movement: MovementSettings, moving: bool = True
    ) -> None:
        """With `moving` false, it ignores moving platforms."""
        self.size, self.movement = size, movement
        self.width, self.height = size.width, size.height
        self.flying = movement.flying
        max_rise = math.tan(math.radians(min(movement.max_slope, _STEEPEST))) + 1e-9
        self.obstacles = ObstacleCache(
            terrain, Build(self.width, self.height, max_rise, self.flying), moving
        )

        self.run_speed, self.walk_speed = movement.run_speed, movement.walk_speed
        self.grip = movement.acceleration * TICK  # the change of speed in a tick
        self.air_grip = movement.air_acceleration * TICK
        self.step_height = movement.step_height
        self.max_fall_speed = movement.max_fall_speed

        apex_time = max(movement.time_to_apex, TICK)
        self.jump_speed = 2 * movement.jump_height / apex_time
        # A body that cannot jump must still fall.
        self.gravity = 2 * (movement.jump_height or MovementSettings().jump_height) / apex_time**2
        self.fall_gravity = self.gravity * movement.fall_gravity

        self.longest_stop = self.stopping_distance(self.run_speed) + self.run_speed * TICK

        self._coyote = ticks(movement.coyote_time)
        self._buffer = ticks(movement.jump_buffer) + 1  # the tick of the press always counts
        self._hang = ticks(movement.hang_time)
        self._nudge = min(movement.corner_correction, self.width / 3)
        # How far a tick can take it: `_climb` for each unit of sideways speed, and `_stretch` more.
        self._climb = TICK * max(1.0, max_rise)
        fresh_speed = max(self.jump_speed, min(self.fall_gravity * TICK, self.max_fall_speed))
        self._stretch = max(self.step_height, self._nudge) + fresh_speed * TICK + 0.05

    def place(self, body: Body, tick: int) -> bool:
        """Put a body in the nearest free spot, grounded if it is on a floor. True if it moved."""
        wanted = body.x, body.y
        body.x, body.y = self.obstacles.nearest_free(body.x, body.y, tick)
        moved = math.dist(wanted, (body.x, body.y)) > SLACK
        body.ground = None
        if not self.flying and body.vy <= 0:
            find_footing(body, self.obstacles.obstacles_at(body.x, body.y, SLACK, tick), 0)
        if body.ground:
            body.vy = 0.0
        return moved

    def step(self, body: Body, buttons: Buttons, tick: int) -> int:
        """Move a body through tick number `tick`. Returns what happened, as the bits above."""
        was_grounded = body.ground is not None
        if self.flying:
            self._thrust(body, buttons)
        else:
            self._run(body, buttons)

        reach = (abs(body.vx) + abs(body.carry_x)) * self._climb + abs(body.vy) * TICK
        reach += self._stretch
        near, spikes, movers = self.obstacles.around(body.x, body.y, reach)
        if movers and (platforms := self.obstacles.passing(movers, body.x, body.y, reach, tick)):
            if not ride(body, self.obstacles, platforms, tick):
                return CRUSHED
            reach += abs(body.carry_y) * TICK
            near, spikes, movers = self.obstacles.around(body.x, body.y, reach)
            near += self.obstacles.passing(movers, body.x, body.y, reach, tick)

        x, y = body.x, body.y
        happened = 0
        if self.flying:
            fly(body, near, body.vx * TICK, body.vy * TICK, self._nudge)
        else:
            happened = self._move(body, buttons, near, was_grounded)
        for spike in spikes:
            if spike.contains(body.x, body.y) or sweep((spike,), x, y, body.x - x, body.y - y):
                happened |= SPIKED
        return happened | FELL if body.y < PIT_DEPTH else happened

    def _run(self, body: Body, buttons: Buttons) -> None:
        direction = _DIRECTIONS[buttons & (LEFT | RIGHT)]
        if direction:
            body.facing = direction
        change = direction * (self.walk_speed if buttons & WALK else self.run_speed) - body.vx
        if change:
            grip = self.air_grip if body.ground is None else self.grip
            body.vx += grip if change > grip else -grip if change < -grip else change

    def _thrust(self, body: Body, buttons: Buttons) -> None:
        """Each axis on its own, so that a flier is as quick along a corridor as in the open."""
        self._run(body, buttons)
        lift = bool(buttons & JUMP) - bool(buttons & DOWN)
        wanted = lift * (self.walk_speed if buttons & WALK else self.run_speed)
        body.vy += clamp(wanted - body.vy, -self.air_grip, self.air_grip)

    def _move(self, body: Body, buttons: Buttons, near: Near, was_grounded: bool) -> int:
        happened = 0
        if was_grounded:
            body.coyote = self._coyote + 1
            if body.ground is not None and body.ground.obstacle.mover is None:
                body.carry_x = body.carry_y = 0.0
        if buttons & JUMP and not body.jump_held:
            body.buffer = self._buffer
        body.jump_held = buttons & JUMP != 0
        if body.buffer:
            body.buffer -= 1
            if body.coyote and self.jump_speed:
                self._jump(body)
                happened = JUMPED
        if not buttons & DOWN:
            body.dropped = False
        elif body.ground is not None and not body.dropped:
            self._drop(body, near)
        if body.coyote:
            body.coyote -= 1

        if body.ground is not None:
            if body.vx and (beyond := walk(body, near, body.vx * TICK, self.step_height)):
                fall(body, near, beyond, 0.0, 0.0)
            return happened

        # On the tick that it leaves a platform, the platform has already carried it.
        dx = (body.vx if was_grounded else body.vx + body.carry_x) * TICK
        dy = self._pull(body)
        if was_grounded and happened:
            dy -= max(body.carry_y, 0.0) * TICK
        left_over = fall(body, near, dx, dy, self._nudge)
        if left_over:
            walk(body, near, left_over, self.step_height)
        if body.ground is not None and not was_grounded:
            happened |= LANDED
        return happened

    def _jump(self, body: Body) -> None:
        # A sinking platform's speed is not kept: it would swallow the jump.
        body.vy = self.jump_speed + max(body.carry_y, 0.0)
        body.ground = None
        body.rising = True
        body.buffer = body.coyote = 0
        body.hang = self._hang

    def _drop(self, body: Body, near: Near) -> None:
        """Sink just below a one-way surface, which then no longer holds the feet."""
        if not embedded_in(near, body.x, body.y - 2 * SLACK):
            body.y -= 2 * SLACK
            body.vy = min(body.carry_y, 0.0)
            body.ground = None
            body.dropped = True
            body.coyote = 0

    def _pull(self, body: Body) -> float:
        """Apply gravity. Returns the exact rise over the tick, so that jumps peak true."""
        if not body.jump_held:
            body.hang = 0
            if body.rising and body.vy > 0:
                body.vy *= self.movement.jump_cut
            body.rising = False
        before = body.vy
        if before > 0:
            body.vy = before - self.gravity * TICK
            if body.vy < 1e-9:
                body.vy = 0.0
                return before * before / (2 * self.gravity)
        else:
            gravity = self.fall_gravity
            if body.hang:
                body.hang -= 1
                gravity *= _HANG_GRAVITY
            body.vy = max(before - gravity * TICK, -self.max_fall_speed)
        return (before + body.vy) * (TICK / 2)

    def is_resting(self, body: Body, tick: int) -> bool:
        """Whether there is ground under the feet. A flier never stands, but it can touch down."""
        if not self.flying:
            return body.ground is not None
        near = self.obstacles.obstacles_at(body.x, body.y, SLACK, tick)
        return embedded_in(near, body.x, body.y - SLACK) is not None

    def box(self, body: BodyView) -> Box:
        return body.x - self.width / 2, body.y, body.x + self.width / 2, body.y + self.height

    def stopping_distance(self, speed: float, grounded: bool = True) -> float:
        """How far it slides once the buttons are let go."""
        grip = self.grip if grounded else self.air_grip
        if not grip:
            return math.inf if speed else 0.0
        steps = speed // grip
        return steps * (speed - grip * (steps + 1) / 2) * TICK
