"""Strikes, projectiles and touches between the two teams."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from platformer.character.combat import exposed, scan_box
from platformer.physics.geometry import overlap
from platformer.physics.hurtboxes import Hurtboxes
from platformer.units import TICK, Point, ticks
from platformer.world.actor import Actor
from platformer.world.frame import FrameEvent
from platformer.world.harm import strike

if TYPE_CHECKING:
    from platformer.world.simulation import Simulation

_SHOT_RANGE: Final = 30.0  # tiles that a projectile flies, or `reach` if that is more


@dataclass(slots=True)
class Projectile:
    id: int
    owner: Actor
    x: float
    y: float
    vx: float
    vy: float
    range_left: float


class Fight:
    def __init__(self, world: "Simulation") -> None:
        self._world = world
        self.projectiles: list[Projectile] = []
        self._fired = 0
        # By whether the team is the player's. Boxes are moved only on ticks when they are hit at.
        self._boxes = {True: Hurtboxes(), False: Hurtboxes()}
        self._placed: dict[bool, list[Actor]] = {}

    def resolve(self, strikers: list[Actor]) -> None:
        """Run this tick's fighting. `strikers` strike now, or hurt to touch."""
        self._placed.clear()
        tick = self._world.tick
        for actor in strikers:
            kind = actor.attack.settings.kind
            if actor.died_at is not None:
                continue
            if kind == "contact":
                self._touch(actor)
            elif actor.attack.strike_at == tick:  # else an earlier blow has just cancelled it
                (self._swing if kind == "melee" else self._fire)(actor)
        if self.projectiles:
            self.projectiles = [shot for shot in self.projectiles if self._fly(shot)]

    def _opponents(self, actor: Actor) -> list[Actor]:
        team = self._world.enemies if actor.brain is None else [self._world.player]
        return [other for other in team if other.died_at is None]

    def _targets(self, actor: Actor) -> tuple[Hurtboxes, list[Actor]]:
        team = actor.brain is not None
        if team not in self._placed:
            self._placed[team] = opponents = self._opponents(actor)
            self._boxes[team].place(
                [(o.body.x, o.body.y, o.controller.width, o.controller.height) for o in opponents]
            )
        return self._boxes[team], self._placed[team]

    def _swing(self, actor: Actor) -> None:
        world, own = self._world, actor.box
        scan = scan_box(own, actor.body.facing, actor.attack.settings.reach)
        actor.scan = world.tick, scan
        world.events.append(actor.event("swung"))
        boxes, opponents = self._targets(actor)
        for victim in (opponents[index] for index in boxes.touching(scan)):
            if overlap(scan, victim.box) and exposed(world.terrain, own, victim.box):
                strike(world, victim, actor, actor.body.facing)

    def _touch(self, actor: Actor) -> None:
        world, attack = self._world, actor.attack
        if world.tick < attack.ready_at or world.tick <= actor.stunned_until:
            return
        for victim in self._opponents(actor):
            if world.tick > victim.invulnerable_until and overlap(actor.box, victim.box):
                attack.ready_at = world.tick + max(1, ticks(attack.settings.cooldown))
                strike(world, victim, actor, victim.body.x - actor.body.x)

    def _fire(self, actor: Actor) -> None:
        settings = actor.attack.settings
        flies = max(settings.reach + actor.controller.width, _SHOT_RANGE)
        x, y = _middle(actor)
        dx, dy = self._aim(actor, flies)
        scale = settings.projectile_speed / math.hypot(dx, dy)
        self._fired += 1
        self.projectiles.append(Projectile(self._fired, actor, x, y, dx * scale, dy * scale, flies))
        self._world.events.append(actor.event("fired"))

    def _aim(self, actor: Actor, limit: float) -> Point:
        """The way to the nearest visible opponent in front, or else straight ahead."""
        muzzle, facing = _middle(actor), actor.body.facing
        marks = [_middle(other) for other in self._opponents(actor)]
        for distance, (x, y) in sorted((math.dist(muzzle, mark), mark) for mark in marks):
            in_front = (x - muzzle[0]) * facing >= 0
            if in_front and 0 < distance <= limit and self._world.terrain.clear(*muzzle, x, y):
                return x - muzzle[0], y - muzzle[1]
        return facing, 0

    def _fly(self, shot: Projectile) -> bool:
        """Sweep a projectile through one tick. Returns whether it flies on."""
        world = self._world
        x, y = shot.x + shot.vx * TICK, shot.y + shot.vy * TICK
        wall = world.terrain.ray(shot.x, shot.y, x, y)
        if wall is not None:
            x, y = wall.x, wall.y
        boxes, opponents = self._targets(shot.owner)
        index = boxes.first_on(shot.x, shot.y, x, y)
        if index is not None:
            strike(world, opponents[index], shot.owner, shot.vx)
            return False
        if wall is not None:
            world.events.append(FrameEvent("blocked", shot.owner.id, x, y))
            return False
        shot.range_left -= math.hypot(x - shot.x, y - shot.y)
        shot.x, shot.y = x, y
        return shot.range_left > 0


def _middle(actor: Actor) -> Point:
    return actor.body.x, actor.body.y + actor.controller.height / 2
