"""The buttons of a move, chosen tick by tick from where a ghost has got to."""

import math
from typing import Final, Literal

from platformer.character.body import DASHING, LADDER, Body
from platformer.character.buttons import DASH, DOWN, JUMP, NONE, UP, Buttons, towards
from platformer.character.controller import Controller
from platformer.navigation.places.platforms import platform_top
from platformer.navigation.rehearsing.move import DROP_THROUGH, TWO_WALLS, Move, Stone
from platformer.navigation.steering import approach, glide
from platformer.units import TICK, Point

STALLED: Final = 2  # ticks without moving, after which something must be in the way
_KICK_SPEED: Final = 0.35  # of a wall jump's speed; while it rises faster, another would be wasted
_CLEARANCE: Final = 0.4  # tiles above its landing that a jump which is cut short peaks
_GAIN: Final = 0.1  # tiles higher than any before that a wall jump must be, or it is in vain
_MOST_VAIN_KICKS: Final = 2
_LAST_RUNG: Final = 0.4  # tiles below the top of a ladder at which a rising body takes hold
_STUNT_SECONDS: Final = 0.6  # the least that a flight is taken to last, with a stunt to come

Stage = Literal[
    "start",
    "ladder",  # it climbs until it is off, or ready to jump
    "run-up",
    "take-off",  # for the next stone or, after the last of them, for the landing
    "to stone",
    "on stone",
    "glide",  # the last flight, if there is nothing to do in it but steer
    "flight",
]


class GhostPilot:
    """Steers one ghost through one move. Whoever steps the ghost also counts its `bounces`."""

    def __init__(self, controller: Controller, ghost: Body, move: Move) -> None:
        self.bounces = 0  # on springs
        self._controller, self._ghost, self._move = controller, ghost, move
        self._stage: Stage = "start"
        self._queued: list[Buttons] = []  # to press before the stage begins, from the last back
        self._platform = None if ghost.ground is None else ghost.ground.obstacle.mover
        self._was_at: Point | None = None  # a tick ago, before the take-off
        self._stalled = 0  # ticks
        self._stones = self._springs = 0  # how many it has left behind
        self._hold, self._flown = move.hold, 0  # ticks of the present flight
        self._via = move.via  # None once it has passed that height
        self._via_is_above = False
        self._stunts = list(move.stunts)  # still to make
        self._peak = ghost.y  # the highest since the last stunt
        self._kicked = False  # it has made a wall jump
        self._highest_kick, self._vain_kicks = -math.inf, 0
        self._jumped_again = False  # it has made a wall jump or an air jump

    @property
    def can_rise_again(self) -> bool:
        return any(stunt.button == JUMP for stunt in self._stunts)

    def buttons(self) -> Buttons | None:
        """The buttons for the next tick, or None once the move is over."""
        while not self._queued:
            stage = self._stage
            if stage == "glide":
                return self._glide()
            if stage == "flight":
                return self._fly()
            # Each of these gives None as it hands over to the next stage.
            if stage == "run-up":
                buttons = self._run_up()
            elif stage == "ladder":
                buttons = self._leave_ladder()
            elif stage == "to stone":
                buttons = self._fly_to(self._move.stones[self._stones])
            elif stage == "on stone":
                buttons = self._run_over(self._move.stones[self._stones])
            else:
                self._stage = self._first_stage() if stage == "start" else self._next_flight()
                continue
            if buttons is not None:
                return buttons
        return self._queued.pop()

    def _first_stage(self) -> Stage:
        if self._move.routine:
            self._queued = list(reversed(self._move.routine))
            return "take-off"
        if self._ghost.mode == LADDER:
            return "ladder"
        return "take-off" if self._ghost.ground is None else "run-up"

    def _next_flight(self) -> Stage:
        ghost, move = self._ghost, self._move
        self._flown, self._peak = 0, ghost.y
        if self._stones < len(move.stones):
            return "to stone"
        self._via_is_above = move.via is not None and move.via[1] > ghost.y
        extras = move.walls or move.stunts or move.via or move.grab or move.routine
        if extras or move.land is not None or self._hold == DROP_THROUGH:
            return "flight"
        return "flight" if ghost.carry_x or ghost.special else "glide"

    def _glide(self) -> Buttons | None:
        """A quicker `_fly` for a flight of mere steering, of which a crowd makes thousands."""
        ghost, move, flown = self._ghost, self._move, self._flown
        if ghost.ground is not None and (flown or not self._hold):
            return None
        self._flown = flown + 1
        steer = glide(self._controller, move.aim - ghost.x, ghost.vx, move.air_time - flown * TICK)
        return steer | JUMP if flown < self._hold else steer

    def _in_grip(self) -> bool:
        box, x, y = self._move.grab, self._ghost.x, self._ghost.y
        return box is not None and box[0] < x < box[2] and box[1] <= y <= box[3]

    def _leave_ladder(self) -> Buttons | None:
        ghost, move, here = self._ghost, self._move, (self._ghost.x, self._ghost.y)
        self._stalled = self._stalled + 1 if here == self._was_at else 0
        self._was_at = here
        if ghost.mode == LADDER and self._stalled < STALLED and not (move.hold or self._in_grip()):
            return move.climb
        self._stage = "take-off"
        return NONE if ghost.jump_held and move.hold else None

    def _run_up(self) -> Buttons | None:
        ghost, move, before = self._ghost, self._move, self._was_at
        stuck = before is not None and not ghost.vx and (ghost.x - before[0]) * move.way <= 0
        self._stalled, self._was_at = self._stalled + 1 if stuck else 0, (ghost.x, ghost.y)
        ground, at_ladder = ghost.ground, move.climb and self._in_grip()
        if ground is not None and move.speed and self._stalled < STALLED and not at_ladder:
            if move.hold and not move.late:
                runs_on = not self._is_last_stride(self._takeoff(), move.way)
            else:
                on_stone = move.stones and (ghost.x - self._takeoff()) * move.way > 0
                if on_stone or ground.obstacle.mover is not self._platform:
                    self._stage = "take-off"  # it has run straight on to another floor
                    return None
                runs_on = True
            if runs_on:
                return towards(move.way) if ghost.vx * move.way < move.speed + 1e-9 else NONE
        self._stage, self._queued = "take-off", [move.climb] if move.climb else []
        if move.late > 1:
            self._queued += [towards(move.way)] * (move.late - 1)
        elif ghost.jump_held and move.hold > 0:
            self._queued.append(NONE)  # only a new press jumps
        return None

    def _takeoff(self) -> float:
        ghost, move = self._ghost, self._move
        if move.takeoff is not None:
            return move.takeoff
        top = platform_top(ghost.ground.obstacle) if ghost.ground is not None else None
        return ghost.x if top is None else top.end(move.way)

    def _is_last_stride(self, x: float, way: int) -> bool:
        speed = self._ghost.vx * way
        stride = min(speed + self._controller.grip, self._controller.run_speed) * TICK
        return speed >= 0 and (x - self._ghost.x) * way <= max(stride, 0.0)

    def _run_over(self, stone: Stone) -> Buttons | None:
        ghost, x = self._ghost, stone.leave
        assert x is not None
        is_short = ghost.ground is not None and (x - ghost.x) * stone.way > 0
        if is_short and not (stone.hold and self._is_last_stride(x, stone.way)):
            return towards(stone.way)
        self._leave(stone)
        return NONE if ghost.jump_held and stone.hold else None

    def _leave(self, stone: Stone) -> None:
        self._stones += 1
        self._stage, self._hold = "take-off", stone.hold

    def _is_aloft(self) -> bool:
        ghost = self._ghost
        return ghost.special != LADDER if ghost.ground is None else ghost.special == DASHING

    def _fly_to(self, stone: Stone) -> Buttons | None:
        ghost, flown = self._ghost, self._flown
        if self.bounces <= self._springs and (self._is_aloft() or (self._hold and not flown)):
            self._flown += 1
            steer = glide(self._controller, stone.x - ghost.x, ghost.vx, self._time_to(stone.y))
            return steer | JUMP if flown < self._hold else steer
        if stone.leave is None:
            self._springs += 1
            self._leave(stone)
        else:
            self._stage = "on stone"
        return None

    def _time_to(self, y: float) -> float:
        """Seconds until it comes down to a height, if nothing is in the way."""
        ghost, controller = self._ghost, self._controller
        speed = controller.jump_speed if not self._is_aloft() else ghost.vy
        up, down = max(speed, 0.0), max(-speed, 0.0)
        drop = max(ghost.y + up * up / (2 * controller.gravity) - y, 0.0)
        pull = controller.fall_gravity
        falling = (math.sqrt(down * down + 2 * pull * drop) - down) / pull
        return up / controller.gravity + max(falling, drop / controller.max_fall_speed)

    def _fly(self) -> Buttons | None:
        """The last flight, which ends on the ground or on a ladder."""
        ghost, move, hold, flown = self._ghost, self._move, self._hold, self._flown
        if not self._is_aloft() and (flown or not hold):
            return None
        self._flown += 1
        if self._via is not None and (ghost.y >= self._via[1]) == self._via_is_above:
            self._via = None
        if self._via is not None:
            buttons = approach(self._controller, self._via[0] - ghost.x, ghost.vx, False)
        else:
            buttons = self._steer(move.air_time - flown * TICK)
        if flown < hold:
            buttons |= JUMP
        if not flown:
            return DOWN if hold == DROP_THROUGH else buttons
        if move.grab is not None and self._should_grab(move.grab[3]):
            return UP
        return self._with_moves(buttons) if move.stunts or move.walls else buttons

    def _should_grab(self, top: float) -> bool:
        return self._in_grip() and (self._ghost.vy <= 0 or self._ghost.y > top - _LAST_RUNG)

    def _steer(self, seconds_left: float) -> Buttons:
        ghost, move, controller = self._ghost, self._move, self._controller
        offset = move.aim - ghost.x
        if move.walls == TWO_WALLS and ghost.wall_side == move.way and self._kicked:
            return towards(-move.way)
        if self._stunts:
            seconds_left = max(seconds_left, _STUNT_SECONDS)
            if any(stunt.button == DASH for stunt in self._stunts):
                offset -= math.copysign(controller.movement.dash.distance, offset)
        elif move.land is not None:
            seconds_left = self._time_to(move.land)
        drift = ghost.carry_x * max(seconds_left, 0.0)
        return glide(controller, offset - drift, ghost.vx, seconds_left)

    def _with_moves(self, buttons: Buttons) -> Buttons:
        """Add a wall jump or the next stunt if one is due, and hold Jump until each has peaked."""
        ghost = self._ghost
        self._peak = max(self._peak, ghost.y)
        if self._move.walls and self._should_kick():
            if ghost.jump_held:
                return buttons & ~JUMP  # only a new press jumps
            self._kicked = self._jumped_again = True
            if ghost.y < self._highest_kick + _GAIN:
                self._vain_kicks += 1
            self._highest_kick = max(self._highest_kick, ghost.y)
            return buttons | JUMP
        if self._is_stunt_due():
            if self._stunts[0].button == JUMP and ghost.jump_held:
                return buttons & ~JUMP
            self._peak = ghost.y
            if self._stunts.pop(0).button == DASH:
                return DASH | towards(self._move.aim - ghost.x)
            self._jumped_again = True
            return buttons | JUMP
        if self._jumped_again:
            rises = ghost.vy > 0 and ghost.jump_held and not self._is_high_enough()
            return buttons | JUMP if rises else buttons & ~JUMP
        return buttons

    def _is_high_enough(self) -> bool:
        ghost, move, controller = self._ghost, self._move, self._controller
        if not move.brisk or self._stunts or move.land is None:
            return False
        speed = ghost.vy * controller.movement.jump_cut
        return ghost.y + speed * speed / (2 * controller.gravity) > move.land + _CLEARANCE

    def _should_kick(self) -> bool:
        ghost, move, controller = self._ghost, self._move, self._controller
        if self._vain_kicks >= _MOST_VAIN_KICKS:
            return False
        if ghost.wall_grace <= 1 or ghost.vy > _KICK_SPEED * controller.wall_jump_speed:
            return False
        peak = ghost.y + max(ghost.vy, 0.0) ** 2 / (2 * controller.gravity)
        return ghost.wall_side != move.way or peak < (move.land or 0.0) + 0.02

    def _is_stunt_due(self) -> bool:
        ghost = self._ghost
        if not self._stunts or ghost.vy > 0 or ghost.mode == DASHING:
            return False
        stunt = self._stunts[0]
        cooling = stunt.button == DASH and ghost.dash_cooldown > 0
        return self._peak - ghost.y >= stunt.fall and not cooling
