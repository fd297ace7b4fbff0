"""What blows, spikes, pits and crushing do to an actor."""

import math
from typing import TYPE_CHECKING, Final, NamedTuple

from platformer.character.controller import CRUSHED, FELL
from platformer.units import TICKS_PER_SECOND, ticks
from platformer.world.actor import Actor

if TYPE_CHECKING:
    from platformer.world.simulation import Simulation

_KNOCK_HEIGHT: Final = 0.05  # tiles that a victim is thrown up, for each tile a second of knockback
_DEATH_BLOW: Final = 1.7  # times the knockback
_SPIKE_HEIGHT: Final = 1.3  # tiles that spikes throw a body up
_SPIKE_SPEED: Final = 7.0  # tiles a second, sideways
_WIDEST_BED: Final = 4.0  # tiles of spikes that a throw carries a body over


class Recoil(NamedTuple):
    """Spikes' throw goes on until the body is past them, so that a trench's lip cannot stop it."""

    actor: Actor
    way: float
    end: float  # x
    until: int  # tick


def carry_on_recoils(world: "Simulation") -> None:
    for actor, way, end, until in list(world.recoils.values()):
        body = actor.body
        if (body.x - end) * way > 0 or body.ground is not None or world.tick > until:
            del world.recoils[actor.id]
        else:
            body.vx = way * _SPIKE_SPEED


def strike(world: "Simulation", victim: Actor, attacker: Actor, direction: float) -> None:
    """Land one of the attacker's blows, which throws the victim in `direction`."""
    if not _is_vulnerable(world, victim):
        return
    attack = attacker.attack.settings
    unshaken = not victim.attack.settings.interruptible and victim.attack.under_way(world.tick)
    survives = _wound(world, victim, attack.damage, attacker.id)
    if survives and unshaken:
        return
    speed = attack.knockback * (1 if survives else _DEATH_BLOW)
    if speed:
        _throw(victim, math.copysign(speed, direction), min(speed * _KNOCK_HEIGHT, 1.5))
    if survives:
        _stun(world, victim, by_player=attacker.brain is None)


def meet_hazard(world: "Simulation", actor: Actor, happened: int) -> None:
    """Deal with a step that ended in spikes, a pit or a crush."""
    if happened & (CRUSHED | FELL):
        actor.still = bool(happened & CRUSHED) or actor.body.y < -10
        if actor.died_at is not None or world.holds(actor):
            return
        if happened & CRUSHED:
            world.events.append(actor.event("crushed"))
        kill(world, actor, "crushed" if happened & CRUSHED else "pit")
    elif actor.died_at is None:
        _prick(world, actor)


def kill(world: "Simulation", actor: Actor, by: str | None) -> None:
    actor.health, actor.died_at = 0, world.tick
    actor.attack.cancel(world.tick)
    world.events.append(actor.event("died", by))
    if actor.brain is not None:
        actor.brain.die()
    if actor.controller.flying:  # a dead flier falls
        movement = actor.controller.movement.model_copy(update={"flying": False})
        actor.controller = world.spawner.controller(actor.controller.size, movement)


def _prick(world: "Simulation", actor: Actor) -> None:
    body = actor.body
    if body.vy <= 0:
        spikes = actor.controller.obstacles.around(body.x, body.y).spikes
        bed = min(spikes, key=lambda s: max(s.left - body.x, body.x - s.right), default=None)
        way = math.copysign(1, body.x - (bed.left + bed.right) / 2 if bed else -body.facing)
        if actor.id in world.recoils:  # that way was blocked, so it is thrown the other
            way = -world.recoils[actor.id].way
        _throw(actor, way * _SPIKE_SPEED, _SPIKE_HEIGHT)
        end = body.x if bed is None else bed.right if way > 0 else bed.left
        if abs(end - body.x) < _WIDEST_BED:
            world.recoils[actor.id] = Recoil(actor, way, end, world.tick + TICKS_PER_SECOND)
    if world.tick > actor.spiked_until and _is_vulnerable(world, actor):
        actor.spiked_until = world.tick + TICKS_PER_SECOND
        if _wound(world, actor, 1, "spikes"):
            _stun(world, actor, by_player=False)


def _is_vulnerable(world: "Simulation", actor: Actor) -> bool:
    if actor.died_at is not None or world.tick <= actor.invulnerable_until:
        return False
    return actor.brain is not None or not (world.cheat.invulnerable or world.won)


def _wound(world: "Simulation", victim: Actor, damage: int, by: str) -> bool:
    """Take health. Returns whether the victim lives."""
    world.events.append(victim.event("hit", by))
    if victim.brain is None:
        safe_for = ticks(victim.spawn.settings.behaviour.invulnerable_time)
        victim.invulnerable_until = world.tick + safe_for
    if not world.holds(victim):
        victim.health = max(0, victim.health - damage)
    if not victim.health:
        kill(world, victim, by)
    return victim.health > 0


def _throw(actor: Actor, vx: float, height: float) -> None:
    controller = actor.controller
    pull = controller.movement.air_acceleration if controller.flying else controller.gravity
    actor.body.throw(vx, math.sqrt(2 * pull * height))


def _stun(world: "Simulation", actor: Actor, by_player: bool) -> None:
    actor.stunned_until = world.tick + ticks(actor.spawn.settings.behaviour.hitstun_time)
    actor.attack.cancel(world.tick)
    if actor.brain is not None:
        actor.brain.stun(world.situation, by_player)
