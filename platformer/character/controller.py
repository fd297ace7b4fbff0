"""The one controller: a body, its buttons and a tick in; the body one tick later out."""

import math
from typing import Final

from platformer.character.body import (
    BOUNCED,
    CRUSHED,
    FELL,
    FLIGHT,
    LADDER,
    RECOIL,
    SPIKED,
    WALL,
    Body,
)
from platformer.character.buttons import NONE, Buttons
from platformer.character.climbing import Climb
from platformer.character.clinging import Cling, let_go, reach_for_hold
from platformer.character.dashing import Dash
from platformer.character.handling import Handling
from platformer.character.mode import Mode
from platformer.character.motion import SLACK, find_footing, fly
from platformer.character.riding import ride
from platformer.character.running import WALL_REACH, in_air, on_ground, steer, thrust
from platformer.character.settings import BodySettings, MovementSettings
from platformer.character.throws import bounce, in_recoil, recoil
from platformer.physics.obstacles import embedded_in, sweep
from platformer.physics.terrain import Terrain
from platformer.units import TICK, Point

PIT_DEPTH: Final = -2.0  # falling below this height kills

# The moves that take over a body, by name, in the order in which they may begin.
MODES: Final[dict[str, Mode]] = {mode.name: mode for mode in (Dash(), Climb(), Cling())}


class Controller(Handling):
    """Chooses a body's mode for each tick, and moves it by that mode."""

    __slots__ = ("_always_chooses", "_margin", "_mode_buttons", "_plain_mode", "outdoes_jumps")

    def __init__(
        self, terrain: Terrain, size: BodySettings, movement: MovementSettings, moving: bool = True
    ) -> None:
        super().__init__(terrain, size, movement, moving)
        self._plain_mode = FLIGHT if self.flying else ""
        self.outdoes_jumps = any(mode.outdoes_jumps(self) for mode in MODES.values())
        self.has_moves |= self.outdoes_jumps
        # Most ticks begin no mode. `step` asks the modes on every tick only for a body that needs
        # it, and otherwise while a button that begins one is held.
        self._always_chooses, self._mode_buttons = self.has_moves, NONE
        for mode in MODES.values():
            self._always_chooses |= mode.is_always_asked(self)
            self._mode_buttons |= mode.begun_by
        # Tiles by which a tick may outrun its speed: by steps, nudges and speeding up.
        first_fall = min(self.fall_gravity * TICK, self.max_fall_speed)
        gain = max(self.jump_speed, self.wall_jump_speed, first_fall) * TICK
        self._margin = max(self.step_height, self.nudge) + gain + 0.05
        if self.has_moves:
            self._margin += max(WALL_REACH, self.wall_push * self.reach_per_speed)

    def place(self, body: Body, tick: int) -> bool:
        """Put a body in the nearest free spot, grounded if it is on a floor. True if it moved."""
        moved = self._settle(body, tick)
        is_afloat = body.ground is None and not (body.special or body.vx or body.vy or body.limp)
        if self.clings and is_afloat:
            reach_for_hold(self, body, tick)
        return moved

    def teleport(self, body: Body, to: Point, velocity: Point, tick: int) -> None:
        body.x, body.y = to
        body.throw(*velocity)
        body.carry_x = body.carry_y = 0.0
        self.place(body, tick)

    def _settle(self, body: Body, tick: int) -> bool:
        wanted = body.x, body.y
        body.x, body.y = self.obstacles.nearest_free(body.x, body.y, tick)
        moved = math.dist(wanted, (body.x, body.y)) > SLACK
        body.special = body.special or self._plain_mode
        if not self.flying and body.vy <= 0 and body.special != LADDER:
            if body.hold is None or moved or body.ground is not None:
                let_go(body)
                find_footing(body, self.obstacles.obstacles_at(body.x, body.y, SLACK, tick), 0.0)
        else:
            body.ground = None
        if body.ground is not None:
            body.vy = 0.0
        return moved

    def step(self, body: Body, buttons: Buttons, tick: int) -> int:
        """Move a body through tick number `tick`. Returns what happened, as outcome bits."""
        happened = 0
        mode: Mode | None = None
        eventful = self._always_chooses or self.terrain.has_springs
        if eventful or body.special != self._plain_mode or buttons & self._mode_buttons:
            happened = self._choose_mode(body, buttons, tick)
            mode = MODES.get(body.special)
        body.held = buttons
        was_grounded = body.ground is not None

        if mode is None:
            if buttons or body.vx:
                steer(self, body, buttons)
            if self.flying:
                thrust(self, body, buttons)
            reach = (abs(body.vx) + abs(body.carry_x)) * self.reach_per_speed + abs(body.vy) * TICK
        else:
            reach = mode.reach(self, body)
        reach += self._margin

        x, y, cache = body.x, body.y, self.obstacles
        nearby = cache.around(x, y, reach)
        near = nearby.obstacles
        if nearby.movers and (platforms := cache.passing(nearby.movers, x, y, reach, tick)):
            if mode is None:
                has_room = ride(body, cache, platforms, tick)
            else:
                has_room = mode.ride(self, body, platforms, tick)
            if not has_room:
                return CRUSHED
            x, y, reach = body.x, body.y, reach + abs(body.carry_y) * TICK
            nearby = cache.around(x, y, reach)
            near = nearby.obstacles + cache.passing(nearby.movers, x, y, reach, tick)

        if mode is not None:
            happened |= mode.move(self, body, buttons, near)
        elif self.flying:
            fly(body, near, body.vx * TICK, body.vy * TICK, self.nudge)
        elif was_grounded:
            happened |= on_ground(self, body, buttons, near)
        else:
            happened |= in_air(self, body, buttons, near)

        if eventful and body.ground is not None:
            happened |= self._touch_ground(body)
        if body.y < PIT_DEPTH:
            happened |= FELL
        for spike in (
            cache.spikes_at(x, y, reach, tick) if cache.has_moving_spikes else nearby.spikes
        ):
            if spike.contains(body.x, body.y) or sweep((spike,), x, y, body.x - x, body.y - y):
                if not (body.limp or happened & FELL):
                    recoil(self, body, spike)
                return happened | SPIKED
        return happened

    def _choose_mode(self, body: Body, buttons: Buttons, tick: int) -> int:
        """End a special mode that is over, and begin one that the buttons ask for."""
        # A body that was just placed on a spring must bounce before it does anything else.
        happened = 0 if body.ground is None else self._touch_ground(body)
        if body.special == RECOIL:
            in_recoil(body)
        elif body.special == WALL or body.special == FLIGHT:
            body.special = ""
        for mode in MODES.values():
            happened |= mode.choose(self, body, buttons, tick)
        body.special = body.special or self._plain_mode
        return happened

    def _touch_ground(self, body: Body) -> int:
        body.refresh()
        return BOUNCED if self.terrain.has_springs and bounce(self, body) else 0

    def knock(self, body: Body, vx: float, height: float) -> None:
        """Throw a body as a blow does. One with no force still ends a mode."""
        if vx or height:
            body.throw(vx, self.launch_speed(height))
        elif body.special in MODES:
            body.throw(0.0, 0.0)
            find_footing(body, self.obstacles.around(body.x, body.y).obstacles, 0.0)

    def follow_change(self, body: Body, tick: int) -> None:
        """Fit a body to terrain that has changed: out of a new piece, and off a lost one."""
        floor = body.ground.obstacle if body.ground is not None else None
        lost = floor is not None and floor.mover is None and not self.terrain.has(floor.piece)
        if lost or embedded_in(self.obstacles.around(body.x, body.y).obstacles, body.x, body.y):
            self._settle(body, tick)

    def is_resting(self, body: Body, tick: int) -> bool:
        """Whether there is ground under the feet. A flier never stands, but it can touch down."""
        if not self.flying:
            return body.ground is not None
        near = self.obstacles.obstacles_at(body.x, body.y, SLACK, tick)
        return embedded_in(near, body.x, body.y - SLACK) is not None
