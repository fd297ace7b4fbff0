"""A player whom something outside the simulation moves, and whose health that keeps."""

import math
from typing import ClassVar, Final

from platformer.character.body import FLIGHT, JUMPED, LADDER, LANDED, SPIKED, Body
from platformer.character.buttons import ANY_ATTACK, JUMP, LEFT, NONE, RIGHT, WALK, Buttons
from platformer.character.controller import Controller
from platformer.character.motion import find_footing
from platformer.units import TICK, Point
from platformer.world.actor import Actor, Outside
from platformer.world.commands import PlacePlayer
from platformer.world.fighting.harm import Harm
from platformer.world.frame import ActorFrame

_SLOP: Final = 0.15  # tiles that another engine may leave between feet and floor
_MISFIT: Final = 0.6  # tiles that its body may overlap terrain, being of another size than ours
LEAP: Final = 2.0  # tiles in a tick, beyond which it has been put somewhere and has not run there
_SLOWEST_HOST: Final = 4  # ticks between places; after more, the player is taken to have stopped
_STANDING: Final = 0.5  # tiles a second


class Held(Outside):
    """Keeps the player on a recorded path for one tick, while the enemies go their own way."""

    def __init__(self, recorded: ActorFrame, harm: Harm) -> None:
        self._recorded, self._harm = recorded, harm

    def correct(self, player: Actor, tick: int) -> None:
        if player.died_at is not None:
            return
        body, recorded = player.body, self._recorded
        body.x, body.y, body.facing = recorded.x, recorded.y, recorded.facing
        is_resting = player.controller.is_resting(body, tick)
        if is_resting != recorded.grounded or player.stunned_until >= tick:
            body.vx, body.vy = recorded.vx, 0.0 if recorded.grounded else recorded.vy
        player.controller.place(body, tick)
        player.stunned_until, player.still = tick if recorded.stunned else -1, False
        player.health = recorded.health
        if not recorded.health:
            self._harm.kill(player, None)


class OwnPlayer(Outside):
    """A host game's player. Enemies aim and predict by what its places imply."""

    owns_body: ClassVar[bool] = True

    def __init__(self) -> None:
        self.next_place: PlacePlayer | None = None
        self.last_place: Point | None = None  # as the host gave it, before it was fitted to a floor
        self._facing: int | None = None  # if the host gave one with its last place
        self._placed_at = 0  # a tick

    def step(self, player: Actor, tick: int) -> int:
        body, controller = player.body, player.controller
        was_grounded, last_vy = body.ground is not None, body.vy
        last = self.last_place or (body.x, body.y)
        given, self.next_place = self.next_place, None
        place = self.last_place = given.to if given else last
        vx, vy = self._speed(body, last, given, tick)
        if given:
            self._facing, self._placed_at = given.facing, tick

        _fit(body, controller, place, tick, may_stand=was_grounded or vy <= 0)
        _take_speed(body, vx, vy, tick)
        body.facing = self._facing or body.facing
        obstacles = controller.obstacles
        climbs = body.ground is None and abs(vy - last_vy) < 1e-6  # so nothing is pulling it down
        body.special = LADDER if climbs and obstacles.ladder_at(body.x, body.y) else ""
        if controller.flying:
            body.special = FLIGHT

        happened = 0
        if was_grounded != (body.ground is not None):
            happened = LANDED if body.ground is not None else JUMPED if vy > 0 else 0
        if any(spike.contains(body.x, body.y) for spike in obstacles.spikes_at(*place, 0.0, tick)):
            happened |= SPIKED
        player.buttons = player.buttons & ANY_ATTACK | _implied_buttons(body, controller)
        return happened

    def _speed(self, body: Body, last: Point, given: PlacePlayer | None, tick: int) -> Point:
        """A host that draws fewer frames than there are ticks places its player less often."""
        waited = tick - self._placed_at
        if given is None:
            return (body.vx + body.carry_x, body.vy) if waited < _SLOWEST_HOST else (0.0, 0.0)
        if given.velocity is not None:
            return given.velocity
        place, span = given.to, waited if waited <= _SLOWEST_HOST else 1
        if math.dist(last, place) > LEAP * span:
            return 0.0, 0.0
        return (place[0] - last[0]) / (span * TICK), (place[1] - last[1]) / (span * TICK)


def _implied_buttons(body: Body, controller: Controller) -> Buttons:
    """Those that would keep it moving as it is, for predicting where it lands."""
    buttons = JUMP if body.vy > 0 and body.special != LADDER else NONE
    if abs(body.vx) > _STANDING:
        buttons |= RIGHT if body.vx > 0 else LEFT
        if abs(body.vx) < (controller.walk_speed + controller.run_speed) / 2:
            buttons |= WALK
    return buttons


def _fit(body: Body, controller: Controller, place: Point, tick: int, may_stand: bool) -> None:
    obstacles = controller.obstacles
    free = obstacles.nearest_free(place[0], place[1], tick)
    x, y = free if math.dist(free, place) <= _MISFIT else place
    body.x, body.y = x, y
    if may_stand and not controller.flying:
        body.y += _SLOP  # its feet may be a little below a one-way floor
        find_footing(body, obstacles.obstacles_at(x, y, 2 * _SLOP, tick), 2 * _SLOP)
        if not body.ground:
            body.y = y
    else:
        body.ground = None


def _take_speed(body: Body, vx: float, vy: float, tick: int) -> None:
    """What a platform adds is not the body's own speed."""
    mover = body.ground.obstacle.mover if body.ground is not None else None
    carried = mover.shift(body.x, body.y, tick) if mover is not None else (0.0, 0.0)
    body.carry_x, body.carry_y = carried[0] / TICK, carried[1] / TICK
    body.vx = vx - body.carry_x
    body.vy = vy if body.ground is None else 0.0
    body.rising = body.jump_held = body.vy > 0
    if abs(body.vx) > _STANDING:
        body.facing = 1 if body.vx > 0 else -1
