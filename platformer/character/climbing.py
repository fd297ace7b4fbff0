"""Ladders: taking hold, climbing, and stepping off at either end."""

from typing import Final

from platformer.character.body import DASHING, LADDER, Body
from platformer.character.buttons import DIRECTIONS, DOWN, JUMP, SIDEWAYS, UP, Buttons
from platformer.character.handling import Handling
from platformer.character.mode import Mode
from platformer.character.motion import SLACK, Near, find_footing, fly
from platformer.physics.obstacles import SKIN, Obstacle, sweep
from platformer.units import TICK, clamp

_EASING: Final = 1.5  # times climb_speed: how fast it is drawn sideways into line


class Climb(Mode):
    name = LADDER
    begun_by = UP | DOWN

    def worth_trying(self, handling: Handling, body: Body) -> list[tuple[Buttons, int]]:
        is_at_ladder = handling.climb_speed and handling.obstacles.ladder_at(body.x, body.y)
        return [(UP, 0)] if is_at_ladder else []

    def choose(self, handling: Handling, body: Body, buttons: Buttons, tick: int) -> int:
        if handling.terrain.has_ladders and body.special != DASHING:
            _hold_or_let_go(handling, body, buttons)
        return 0

    def reach(self, handling: Handling, body: Body) -> float:
        return 2 * handling.climb_speed * TICK + handling.width  # it looks for a way round a rim

    def move(self, handling: Handling, body: Body, buttons: Buttons, near: Near) -> int:
        direction, lift = DIRECTIONS[buttons & SIDEWAYS], _lift(buttons)
        body.facing = direction or body.facing
        body.jump_held = buttons & JUMP != 0
        # A held Down must not drop it through the floor that it climbs down to.
        body.dropped = buttons & DOWN != 0
        body.vx, body.vy = direction * handling.climb_speed, lift * handling.climb_speed
        dx, dy = body.vx * TICK, body.vy * TICK
        # It passes the one-way floors that the ladder passes, and stops on the one that it ends on.
        in_the_way = tuple(
            [it for it in near if not (it.one_way and _goes_on_below(handling, body.x, it.top))]
        )

        start_y = body.y
        edges_round = lift != 0 and not direction and _edge_round(handling, body, in_the_way, dy)
        if not edges_round:
            fly(body, in_the_way, dx, dy, 0.0 if lift else handling.nudge)
            if lift and not direction:
                _ease_into_line(handling, body, in_the_way)
            if lift < 0:  # it may have come down exactly on to the rim of a hatch
                edges_round = _way_round(handling, body, in_the_way, dy) != 0
        if lift < 0 and not edges_round:
            find_footing(body, in_the_way, 0.0)
        if body.ground is not None or handling.obstacles.ladder_at(body.x, body.y) is None:
            _step_off(handling, body, near, max(body.y - start_y, 0.0))
        return 0


def _hold_or_let_go(handling: Handling, body: Body, buttons: Buttons) -> None:
    """Take hold of a ladder with Up or Down, or jump off one."""
    pressed = buttons & ~body.held
    if body.special == LADDER:
        # One key may be both Up and Jump. At a ladder, it climbs.
        jumps = pressed & JUMP and not pressed & UP
        if jumps or not handling.climb_speed:
            body.special, body.left_ladder = "", True
            body.vy, body.coyote = 0.0, 1
        return
    if pressed & (UP | DOWN) or body.vy <= 0:
        body.left_ladder = False
    lift = buttons & (UP | DOWN) and _lift(buttons)
    if not lift or not handling.climb_speed:
        return
    if lift < 0 and body.ground is not None:
        in_reach = _goes_on_below(handling, body.x, body.y)
    else:
        in_reach = handling.obstacles.ladder_at(body.x, body.y) is not None
    if not in_reach:
        body.left_ladder = False
    elif not body.left_ladder:
        body.throw(0.0, 0.0)
        body.special = LADDER
        body.carry_x = body.carry_y = 0.0
        body.refresh()


def _lift(buttons: Buttons) -> int:
    return bool(buttons & UP) - bool(buttons & DOWN)


def _goes_on_below(handling: Handling, x: float, y: float) -> bool:
    """Whether there is ladder under a floor at this height."""
    return handling.obstacles.ladder_at(x, y - handling.height / 2 - SLACK) is not None


def _way_round(handling: Handling, body: Body, near: Near, dy: float) -> float:
    """How far aside the body must go, without leaving the ladder, to climb past what stops it."""
    hit = sweep(near, body.x, body.y, 0.0, dy)
    if hit is None or (dy < 0 and not _goes_on_below(handling, body.x, hit[3].top)):
        return 0.0
    block, cache = hit[3], handling.obstacles
    for shift in sorted([block.left - SKIN - body.x, block.right + SKIN - body.x], key=abs):
        x = body.x + shift
        if abs(shift) > handling.width or cache.ladder_at(x, body.y - SLACK) is None:
            continue
        if not (sweep(near, body.x, body.y, shift, 0.0) or sweep(near, x, body.y, 0.0, dy)):
            return shift
    return 0.0


def _edge_round(handling: Handling, body: Body, near: Near, dy: float) -> bool:
    """Slide along the rim of a hatch towards its opening. Returns whether that took the tick."""
    shift = _way_round(handling, body, near, dy)
    most = handling.climb_speed * _EASING * TICK
    body.x += clamp(shift, -most, most)
    if abs(shift) <= most:
        return False
    body.vy = 0.0
    return True


def _ease_into_line(handling: Handling, body: Body, near: Near) -> None:
    """Draw it to the middle of a narrow ladder, or in from the side of a wide one."""
    ladder = handling.obstacles.ladder_at(body.x, body.y)
    if ladder is None:
        return
    most = handling.climb_speed * _EASING * TICK
    dx = clamp(_line(ladder, body.x) - body.x, -most, most)
    hit = sweep(near, body.x, body.y, dx, 0.0)
    x = body.x + dx * (hit[0] if hit else 1.0)
    if handling.obstacles.ladder_at(x, body.y) is not None:  # a slanting ladder has no one line
        body.x = x


def _line(ladder: Obstacle, x: float) -> float:
    if ladder.right - ladder.left < 1.5:
        return (ladder.left + ladder.right) / 2
    return clamp(x, ladder.left + 0.5, ladder.right - 0.5)


def _step_off(handling: Handling, body: Body, near: Near, risen: float) -> None:
    """Stand on the top that it has just passed, or on the floor. Otherwise it falls."""
    body.special = ""
    if body.ground is None:
        find_footing(body, near, risen)
    body.vy = 0.0 if body.ground is not None else min(body.vy, 0.0)
    body.coyote = handling.coyote_ticks
