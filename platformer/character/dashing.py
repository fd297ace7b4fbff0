"""The dash: level and weightless, for a set distance."""

from typing import Final

from platformer.character.body import DASHED, DASHING, LADDER, LANDED, Body
from platformer.character.buttons import DASH, DIRECTIONS, LEFT, RIGHT, SIDEWAYS, Buttons
from platformer.character.handling import Handling
from platformer.character.mode import Mode
from platformer.character.motion import Near, fall, find_footing, fly, round_corner, walk
from platformer.character.running import wants_jump
from platformer.physics.obstacles import sweep
from platformer.units import TICK

_MAX_LEGS: Final = 6  # stretches of ground and air in one tick


class Dash(Mode):
    name = DASHING

    def is_always_asked(self, handling: Handling) -> bool:
        return handling.dash_speed > 0  # its cooldown must run

    def worth_trying(self, handling: Handling, body: Body) -> list[tuple[Buttons, int]]:
        if not handling.dash_speed or body.dash_used or body.dash_cooldown or body.held & DASH:
            return []
        return [(LEFT | DASH, 1), (RIGHT | DASH, 1)]

    def choose(self, handling: Handling, body: Body, buttons: Buttons, tick: int) -> int:
        """End a dash whose time is up, run the cooldown, and begin one on a new press."""
        if not handling.dash_speed and body.special != DASHING:
            return 0
        if body.special == DASHING:
            if body.timer:
                return 0
            body.vx, body.special = handling.speed_out_of_dash(body), ""
        if body.dash_cooldown:
            body.dash_cooldown -= 1
            return 0
        if not buttons & ~body.held & DASH or body.dash_used or not handling.dash_speed:
            return 0
        body.dash_used = body.ground is None and not handling.flying and body.special != LADDER
        body.special, body.timer, body.hold = DASHING, handling.dash_ticks, None
        body.dash_cooldown = handling.dash_cooldown_ticks  # which runs from the end of the dash
        body.facing = DIRECTIONS[buttons & SIDEWAYS] or body.facing
        body.vx, body.vy = body.facing * handling.dash_speed, 0.0
        body.rising = False
        body.hang = body.wall_grace = 0
        return DASHED

    def reach(self, handling: Handling, body: Body) -> float:
        return abs(body.vx) * handling.reach_per_speed + handling.movement.corner_correction

    def move(self, handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
        was_grounded = body.ground is not None
        wants_jump(handling, body, buttons)  # a press near its end is kept for the tick after
        body.coyote = handling.coyote_ticks if was_grounded else max(body.coyote - 1, 0)
        if not was_grounded:
            body.carry_x = body.carry_y = 0.0
        body.timer -= 1

        nudge = min(handling.movement.corner_correction, handling.height / 3)
        if handling.flying:
            fly(body, near, body.vx * TICK, 0.0, nudge)
            body.vy = 0.0
        else:
            _skim(handling, body, near, nudge)
        if not body.vx:  # a wall has stopped it
            body.timer = 0
        return LANDED if body.ground is not None and not was_grounded else 0


def _skim(handling: Handling, body: Body, near: Near, nudge: float) -> None:
    """Follow the ground where there is some, and stay level where there is none."""
    left = body.vx * TICK
    for _ in range(_MAX_LEGS):
        if body.ground is not None:
            left = walk(body, near, left, handling.step_height)
        else:
            hit = sweep(near, body.x, body.y, left, 0.0)
            if hit is not None and not hit[2]:  # an upright face
                round_corner(body, near, hit[3], left, 0.0, nudge, upright=False)
            left = fall(body, near, left, 0.0, 0.0)
        if not left:
            break
    if body.ground is None:
        find_footing(body, near, 0.0)
