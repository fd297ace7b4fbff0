"""Stomps, swings, touches and shots, between any two teams."""

from typing import Final

from platformer.character.buttons import JUMP
from platformer.character.combat import exposed, scan_box
from platformer.physics.geometry import overlap
from platformer.world.actor import Actor
from platformer.world.environment import Environment
from platformer.world.fighting.harm import Blow, Harm
from platformer.world.fighting.projectiles import Projectiles
from platformer.world.fighting.summons import Summons
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster

_HEAD: Final = 0.4  # the share of a body's height, from its top, that feet can come down on,
_DEEPEST_HEAD: Final = 0.35  # up to so many tiles
_BOUNCE: Final = 1.5  # tiles; with Jump held it is a full jump, if that is more
_BOUNCE_GRACE: Final = 8  # ticks in which the feet clear the head


class Fight:
    def __init__(
        self, environment: Environment, roster: Roster, harm: Harm, journal: Journal
    ) -> None:
        self._environment = environment
        self._teams, self._harm, self._journal = roster.teams, harm, journal
        self.projectiles = Projectiles(roster, harm, journal)
        self.summons = Summons(roster, journal)
        roster.situation.shots = self.projectiles.flying

    def resolve(self, fallers: list[Actor], strikers: list[Actor]) -> None:
        """Run this tick's fighting. `strikers` strike now, or hurt to touch."""
        for actor in fallers:
            if actor.died_at is None:
                self._land_on_heads(actor)
        # The player's blow comes first, and can cut another short. Any two others trade theirs.
        if strikers and strikers[0].is_player:
            self._trade_blows(strikers[:1])
            strikers = strikers[1:]
        if strikers:
            self._trade_blows(strikers)
        if self.projectiles.flying:
            for shot in self.projectiles.fly(self._environment.terrain):
                self._environment.blocks.shoot(
                    shot.owner, shot.x, shot.y, shot.attack.settings.damage
                )

    def _trade_blows(self, strikers: list[Actor]) -> None:
        due = {it for it in strikers if it.attack.strike_at == self._journal.tick}
        for actor in strikers:
            if actor.died_at is None and actor.attack.moveset.touch is not None:
                self._touch(actor)
            if actor in due:
                self._strike(actor)

    def _strike(self, actor: Actor) -> None:
        attack, terrain = actor.attack.current.settings, self._environment.terrain
        actor.stuns = 0
        if attack.lunge:
            actor.body.vx = actor.body.facing * attack.lunge
        if attack.kind == "melee":
            self._swing(actor)
        elif attack.kind == "ranged":
            self.projectiles.fire(actor, terrain)
        else:
            self.summons.call(actor, terrain)
        self._harm.backfire(actor, actor.attack.current)

    def _swing(self, actor: Actor) -> None:
        terrain, blocks = self._environment.terrain, self._environment.blocks
        own, attack, facing = actor.box, actor.attack.current, actor.body.facing
        scan = scan_box(own, facing, attack.settings.reach)
        actor.scan = self._journal.tick, scan
        self._journal.events.append(actor.event("swung", attack=attack.name))
        for victim in self._teams.opponents_between(actor.team, scan[0], scan[2]):
            if overlap(scan, victim.box) and exposed(terrain, own, victim.box):
                side = actor.body.x - victim.body.x or -facing
                self._harm.strike(victim, Blow(actor.id, attack, facing, side))
        if self._environment.level.blocks:
            blocks.strike(actor, scan, attack.settings.damage)

    def _touch(self, actor: Actor) -> None:
        tick, timer, attack = self._journal.tick, actor.attack, actor.attack.moveset.touch
        if attack is None or not timer.is_cool(attack.name, tick) or tick <= actor.stunned_until:
            return
        own = actor.box
        for victim in self._teams.opponents_between(actor.team, own[0], own[2]):
            is_safe = tick <= max(victim.invulnerable_until, victim.bouncing_until)
            if not is_safe and overlap(own, victim.box):
                timer.cool(attack, tick)
                actor.stuns, away = 0, victim.body.x - actor.body.x
                self._harm.strike(victim, Blow(actor.id, attack, away, -away))
                self._harm.backfire(actor, attack)

    def _land_on_heads(self, actor: Actor) -> None:
        left, _, right, _ = actor.box
        near = self._teams.opponents_between(actor.team, left, right)
        under = [it for it in near if it.defence.stomp and _comes_down_on(actor, it)]
        for victim in under:
            self._harm.stomp(victim, actor.id)
        if under:
            actor.bouncing_until = self._journal.tick + _BOUNCE_GRACE
        if under and not actor.hosted:
            controller, body = actor.controller, actor.body
            full = controller.movement.jump_height if actor.buttons & JUMP else 0.0
            body.throw(body.vx, controller.launch_speed(max(_BOUNCE, full)))
            body.refresh()


def _comes_down_on(actor: Actor, victim: Actor) -> bool:
    (left, feet, right, _), under = actor.box, victim.box
    height = victim.controller.height
    was_above = actor.last_y >= victim.last_y + height - min(height * _HEAD, _DEEPEST_HEAD)
    return was_above and feet < under[3] and left < under[2] and right > under[0]
