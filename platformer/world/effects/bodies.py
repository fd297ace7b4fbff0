"""Effects on a character's health and body."""

import math
from typing import Annotated, Final

from platformer.brain.brain import Brain
from platformer.brain.conditions.terms import spelt
from platformer.brain.knowledge.events import Occasion
from platformer.brain.rules.forms import Amount, AttackName, Hindrance, Pair
from platformer.brain.rules.places import Place, Site
from platformer.brain.rules.verbs import effect
from platformer.physics.geometry import middle_of
from platformer.units import Point
from platformer.world.actor import Actor
from platformer.world.effects.context import Context
from platformer.world.fighting.fight import MOST_FIRED
from platformer.world.frame import FrameEvent
from platformer.world.population.placing import free_spot

Health = Annotated[int, Amount("health", (0, 1_000_000), (0, 10), whole=True)]
Speed = Annotated[float, Amount("tiles/s", (0, 1000), (0, 25))]
Velocity = Annotated[Point, Pair(Amount("tiles/s", (-1000, 1000), (-25, 25)))]
Count = Annotated[int, Amount("", (0, 64), (0, 12), whole=True)]
Degrees = Annotated[float, Amount("degrees", (-1e15, 1e15), (-180, 180))]

_TOO_MANY_FIRED: Final = (
    f"rules fired more than {MOST_FIRED} shots or blows in one tick, so the rest were dropped"
)
_SHORT: Final = 1e-3  # of the way back to a character, so that a shot does not start on a surface


@effect("damage")
def damage(context: Context, amount: Health, *, knockback: Speed = 0) -> str:
    """Takes health, past any shield. With a `knockback` it also stuns, and throws its victim away
    from `at`, or from the one whose rule it is."""
    me, whom, before = context.me, context.whom, context.whom.health
    source = context.site() or context.occasion.at
    away = whom.body.x - (me.body.x if source is None else source[0])
    away = away or (-me.body.facing if whom is me else me.body.facing)
    backfired = None if context.rule.label else context.occasion.attack
    follows = context.rule.event == "struck" and context.occasion.other == whom.id
    knockback = math.copysign(knockback, away)
    if not context.world.harm.damage(
        whom, amount, me.id, knockback, backfired, follows_blow=follows
    ):
        raise Hindrance("it cannot be hurt now" if amount or knockback else "that is no damage")
    return f"health {before} to {whom.health}"


@effect("heal")
def heal(context: Context, amount: Health) -> str:
    """Gives health back, up to its full health."""
    whom, before = context.whom, context.whom.health
    if before >= whom.settings.health:
        raise Hindrance("it is at full health")
    whom.health = min(before + amount, whom.settings.health)
    if amount:
        context.report("healed", whom, health=whom.health - before)
    return f"health {before} to {whom.health}"


@effect("push", on_the_dead=True, settles=True)
def push(context: Context, velocity: Velocity, *, away: bool = False) -> str:
    """Sets its speed to `[vx, vy]`, where vx is forwards for the one whose rule it is. With
    `away: true`, vx is away from that one, or from `at`."""
    me, whom, (vx, vy) = context.me, context.whom, velocity
    _require_own_body(whom)
    site = context.site() if away else None
    offset = whom.body.x - (me.body.x if site is None else site.x) if away else 0
    vx *= math.copysign(1, offset) if offset else me.body.facing
    if vy or whom.body.ground is None:
        whom.body.throw(vx, vy)
    else:
        whom.body.vx = vx
    _lose_the_way(whom)
    return f"push to {spelt(vx)}, {spelt(vy)}"


@effect("teleport", settles=True)
def teleport(context: Context, place: Place) -> str:
    """Puts it at rest in the nearest free spot to a place. One who is put beside another character
    turns to face it."""
    whom, body, site = context.whom, context.whom.body, place.find(context.view)
    _require_own_body(whom)
    spot = free_spot(whom.controller, (site.x, site.y), context.tick)
    if spot is None:
        raise Hindrance("there is no room there")
    left = body.x, body.y
    whom.controller.teleport(body, spot, (0.0, 0.0), context.tick)
    whom.last_y = body.y
    if site.anchor is not None and site.anchor.body.x != body.x:
        body.facing = whom.mind.view.visit.forwards = 1 if site.anchor.body.x > body.x else -1
    _lose_the_way(whom)
    context.world.roster.teams.have_moved()
    event = FrameEvent("teleported", whom.id, body.x, body.y, context.me.id, start=left)
    context.world.journal.events.append(event)
    return f"teleport to {spelt(body.x, 1)}, {spelt(body.y, 1)}"


def _require_own_body(actor: Actor) -> None:
    if actor.hosted:
        raise Hindrance("the host program moves it")


def _lose_the_way(actor: Actor) -> None:
    """A move that it rehearsed no longer leads where it did."""
    if isinstance(actor.driver, Brain):
        actor.driver.navigator.reset()


@effect("cancel", settles=True)
def cancel(context: Context) -> str:
    """Drops the attack that is under way."""
    timer = context.whom.attack
    if not timer.under_way(context.tick):
        raise Hindrance("no attack is under way")
    timer.cancel(context.tick)
    return f"cancel {timer.current.name}"


@effect("remove", on_the_dead=True)
def remove(context: Context) -> str:
    """Takes it out of the level, with no death. The player cannot be removed."""
    roster, whom = context.world.roster, context.whom
    if whom.is_player or roster.situation.everyone.get(whom.id) is not whom:
        raise Hindrance("the player stays" if whom.is_player else "it is gone")
    roster.remove([whom])
    context.report("removed", whom)
    return "remove"


@effect("fire", on_the_dead=True)
def fire(
    context: Context,
    name: Annotated[str, AttackName()] = "",
    *,
    count: Count = 1,
    angle: Degrees = 0,
) -> str:
    """Delivers one of its attacks at once, with no wind-up and no cooldown, from itself or from
    `at`. A place beside a character is never beyond a wall from it. With a `count`, each has its
    own `at`. With a `to`, each of those fires its own. Only that attack's `strike` rules run.
    `angle` turns its aim upwards, so `angle: age * 90` makes a spiral."""
    whom, attacks = context.whom, context.whom.attack.moveset.attacks
    attack = attacks.get(name or next(iter(attacks)))
    if attack is None:
        raise Hindrance(f"it has no attack called {name}")
    if attack.settings.kind == "contact":
        raise Hindrance("a contact attack hurts only by touch")
    for nth in range(1, count + 1):
        site = context.site(nth)
        if not context.world.fight.fire(whom, attack, site and _muzzle_at(context, site), angle):
            context.view.warn(_TOO_MANY_FIRED)
            raise Hindrance(_TOO_MANY_FIRED)
        # A state's `strike` rule that fires would otherwise set itself off again.
        whom.mind.notice("strike", Occasion(attack=attack), attack_only=True)
    return f"fire {attack.name}" + f" {count} times" * (count != 1)


def _muzzle_at(context: Context, site: Site) -> Point:
    """Rocks that are meant to start above a low roof start just under it."""
    if site.anchor is None:
        return site.x, site.y
    source = middle_of(site.anchor.box)
    wall = context.world.environment.terrain.ray(*source, site.x, site.y)
    x, y = (site.x, site.y) if wall is None else (wall.x, wall.y)
    return x + (source[0] - x) * _SHORT, y + (source[1] - y) * _SHORT
