"""The buttons of a move, chosen tick by tick from where a ghost has got to."""

import math
from collections.abc import Iterator
from typing import Final

from platformer.character.body import DASHING, LADDER, Body
from platformer.character.buttons import DASH, DOWN, JUMP, NONE, UP, Buttons, towards
from platformer.character.controller import Controller
from platformer.navigation.rehearsed.move import DROP_THROUGH, TWO_WALLS, Move, Stone
from platformer.navigation.rehearsed.platforms import perch
from platformer.navigation.steering import approach, glide
from platformer.units import TICK

STALLED: Final = 2  # ticks without moving, after which something must be in the way
_KICK_SPEED: Final = 0.35  # of a wall jump's speed; while it rises faster, another would be wasted
_CLEARANCE: Final = 0.4  # tiles above its landing that a jump which is cut short peaks
_GAIN: Final = 0.1  # tiles higher than any before that a wall jump must be, or it is in vain
_MOST_VAIN_KICKS: Final = 2
_LAST_RUNG: Final = 0.4  # tiles below the top of a ladder at which a rising body takes hold
_STUNT_SECONDS: Final = 0.6  # that a flight is taken to last yet, while a stunt is still to come


class GhostPilot:
    """Whoever steps the ghost with each of the buttons must count `bounces` as well."""

    def __init__(self, controller: Controller, ghost: Body, move: Move) -> None:
        self.bounces = 0  # on springs
        self._controller, self._ghost, self._move = controller, ghost, move
        self._stunts = list(move.stunts)  # still to make
        self._peak = ghost.y  # since the last of them
        self._kicked = False  # off a wall
        self._highest_kick, self._vain_kicks = -math.inf, 0
        self._jumped_again = False  # off a wall or the air

    @property
    def can_rise_again(self) -> bool:
        return any(stunt.button == JUMP for stunt in self._stunts)

    def buttons(self) -> Iterator[Buttons]:
        ghost, move = self._ghost, self._move
        if move.routine:
            yield from move.routine
        elif ghost.mode == LADDER:
            yield from self._leave_ladder()
        elif ghost.ground is not None:
            yield from self._run_up()
        hold, springs = move.hold, 0
        for stone in move.stones:
            yield from self._fly_to(stone, hold, springs)
            if stone.leave is None:
                springs += 1
            else:
                yield from self._run_to(stone.leave, stone.way, stone.hold)
            hold = stone.hold
        extras = move.walls or move.stunts or move.via or move.grab or move.routine
        if (
            extras
            or move.land is not None
            or hold == DROP_THROUGH
            or ghost.carry_x
            or ghost.special
        ):
            yield from self._fly(hold)
            return
        flown = 0  # most flights are this plain, and a crowd rehearses thousands
        while ghost.ground is None or (hold and not flown):
            seconds_left = move.air_time - flown * TICK
            steer = glide(self._controller, move.aim - ghost.x, ghost.vx, seconds_left)
            yield steer | JUMP if flown < hold else steer
            flown += 1

    def _in_grip(self) -> bool:
        box, x, y = self._move.grab, self._ghost.x, self._ghost.y
        return box is not None and box[0] < x < box[2] and box[1] <= y <= box[3]

    def _leave_ladder(self) -> Iterator[Buttons]:
        ghost, stalled = self._ghost, 0
        while ghost.mode == LADDER and not self._move.hold and not self._in_grip():
            before = ghost.x, ghost.y
            yield self._move.climb
            stalled = stalled + 1 if (ghost.x, ghost.y) == before else 0
            if stalled == STALLED:
                return
        if ghost.jump_held and self._move.hold:
            yield NONE

    def _run_up(self) -> Iterator[Buttons]:
        ghost, move = self._ghost, self._move
        start = ghost.ground
        assert start is not None
        platform, stalled = start.obstacle.mover, 0
        while ghost.ground is not None and move.speed and stalled < STALLED:
            if move.climb and self._in_grip():
                break
            if move.hold and not move.late:
                if self._is_last_stride(self._takeoff(), move.way):
                    break
            elif ghost.ground.obstacle.mover is not platform:
                return
            elif move.stones and (ghost.x - self._takeoff()) * move.way > 0:
                return  # it has run straight on to the first
            before = ghost.x
            yield towards(move.way) if ghost.vx * move.way < move.speed + 1e-9 else NONE
            stalled = stalled + 1 if not ghost.vx and (ghost.x - before) * move.way <= 0 else 0
        yield from [towards(move.way)] * (move.late - 1)
        if ghost.jump_held and move.hold > 0:
            yield NONE  # only a new press jumps
        if move.climb:
            yield move.climb

    def _takeoff(self) -> float:
        ghost, move = self._ghost, self._move
        if move.takeoff is not None:
            return move.takeoff
        top = perch(ghost.ground.obstacle) if ghost.ground is not None else None
        return ghost.x if top is None else top.high if move.way > 0 else top.low

    def _is_last_stride(self, x: float, way: int) -> bool:
        speed = self._ghost.vx * way
        stride = min(speed + self._controller.grip, self._controller.run_speed) * TICK
        return speed >= 0 and (x - self._ghost.x) * way <= max(stride, 0.0)

    def _run_to(self, x: float, way: int, hold: int) -> Iterator[Buttons]:
        ghost = self._ghost
        while ghost.ground is not None and (x - ghost.x) * way > 0:
            if hold and self._is_last_stride(x, way):
                break
            yield towards(way)
        if ghost.jump_held and hold:
            yield NONE

    def _is_aloft(self) -> bool:
        ghost = self._ghost
        return ghost.special != LADDER if ghost.ground is None else ghost.special == DASHING

    def _fly_to(self, stone: Stone, hold: int, bounces_so_far: int) -> Iterator[Buttons]:
        ghost, flown = self._ghost, 0
        while self.bounces <= bounces_so_far and (self._is_aloft() or (hold and not flown)):
            steer = glide(self._controller, stone.x - ghost.x, ghost.vx, self._time_to(stone.y))
            yield steer | JUMP if flown < hold else steer
            flown += 1

    def _time_to(self, y: float) -> float:
        """Seconds until it comes down to a height, if nothing is in the way."""
        ghost, controller = self._ghost, self._controller
        speed = controller.jump_speed if not self._is_aloft() else ghost.vy
        up, down = max(speed, 0.0), max(-speed, 0.0)
        drop = max(ghost.y + up * up / (2 * controller.gravity) - y, 0.0)
        pull = controller.fall_gravity
        falling = (math.sqrt(down * down + 2 * pull * drop) - down) / pull
        return up / controller.gravity + max(falling, drop / controller.max_fall_speed)

    def _fly(self, hold: int) -> Iterator[Buttons]:
        """The last flight, which ends on the ground or on a ladder."""
        ghost, move = self._ghost, self._move
        via, flown = move.via, 0
        rising = via is not None and via[1] > ghost.y
        self._peak = ghost.y
        while self._is_aloft() or (hold and not flown):
            if via is not None and (ghost.y >= via[1]) == rising:
                via = None
            seconds_left = move.air_time - flown * TICK
            if via is not None:
                buttons = approach(self._controller, via[0] - ghost.x, ghost.vx, False)
            else:
                buttons = self._steer(seconds_left)
            if flown < hold:
                buttons |= JUMP
            if not flown:
                buttons = DOWN if hold == DROP_THROUGH else buttons
            elif move.grab is not None and self._should_grab(move.grab[3]):
                buttons = UP
            elif move.stunts or move.walls:
                buttons = self._with_moves(buttons)
            yield buttons
            flown += 1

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
