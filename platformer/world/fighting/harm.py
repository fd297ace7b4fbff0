"""What blows, spikes, pits and crushing do to an actor."""

import math
from typing import Final, NamedTuple

from platformer.character.body import CRUSHED, FELL
from platformer.character.clinging import let_go
from platformer.character.combat import Attack
from platformer.units import TICKS_PER_SECOND, Point, ticks
from platformer.world.actor import Actor
from platformer.world.journal import Journal
from platformer.world.population.roster import Roster

_KNOCK_HEIGHT: Final = 0.05  # tiles that a victim is thrown up, for each tile a second of knockback
_HIGHEST_KNOCK: Final = 1.5  # tiles
_DEATH_BLOW: Final = 1.7  # times the knockback
_OUT_OF_SIGHT: Final = -10.0  # the height at which a corpse stops falling


class Blow(NamedTuple):
    by: str  # an actor's id
    attack: Attack  # with the settings that it had when it was pressed
    direction: float  # the way that it throws its victim
    side: float  # negative if it comes from its victim's left, and 0 if from neither side
    striker: Actor | None  # whose rules run even after it has left the level


class Harm:
    def __init__(self, roster: Roster, journal: Journal) -> None:
        self._roster, self._journal = roster, journal

    def strike(self, victim: Actor, blow: Blow) -> bool:
        """Land a blow. Returns whether a shield or an invulnerable body stopped it."""
        tick, attack = self._journal.tick, blow.attack.settings
        if not self._is_exposed(victim) or tick <= victim.bouncing_until:
            return False
        way = -1 if blow.direction < 0 else 1
        if self._is_stopped(victim, blow.by, blow.side, blow.attack, way):
            return True
        if blow.striker is not None:
            blow.striker.notify("struck", victim.id, attack=blow.attack, damage=attack.damage)
        if not (attack.damage or attack.knockback):  # it lands, but only its rules do anything
            self._roster.wake(victim)
            self._report(victim, "hit", blow.by, attack=blow.attack.name, damage=0, direction=way)
        elif self._hit(victim, attack.damage, blow.by, blow.attack, way):
            self._throw(victim, math.copysign(attack.knockback, blow.direction), blow.by)
        return False

    def _is_stopped(
        self, victim: Actor, by: str, side: float, attack: Attack | None, way: int
    ) -> bool:
        """Whether a shield or an invulnerable body stops a blow, which is then reported."""
        if victim.blocks(side, self._journal.tick):
            self._roster.wake(victim)
            self._report(victim, "parried", by, attack=attack and attack.name, direction=way)
            victim.notify("parried", by, attack=attack)
            victim.driver.feel_blow(by, hurt=False)
            return True
        if victim.defence.invulnerable:
            self._report(victim, "deflected", by, attack=attack and attack.name, direction=way)
            victim.notify("deflected", by, attack=attack)
            return True
        return False

    def stomp(self, victim: Actor, by: str) -> None:
        self._report(victim, "stomped", by)
        victim.notify("stomped", by)
        victim.driver.feel_blow(by, hurt=False, stomped=True)
        if self._is_vulnerable(victim) and self._hit(victim, victim.defence.stomp, by, None, None):
            self._stun(victim, by)

    def hurt(self, victim: Actor, damage: int, knockback: Point, side: int | None) -> None:
        """A blow of the player's that a host has judged. Shields count only if it has a `side`."""
        player, by = self._roster.player, self._roster.player.id
        way = -1 if knockback[0] < 0 else 1 if knockback[0] > 0 else -side if side else None
        if side and way and self._is_exposed(victim):
            if self._is_stopped(victim, by, side, None, way):
                return
            player.notify("struck", victim.id, damage=damage)
        if self._is_vulnerable(victim) and self._hit(victim, damage, by, None, way):
            if any(knockback) and not victim.defence.anchored:
                victim.body.throw(*knockback)
            self._stun(victim, by)

    def damage(
        self,
        victim: Actor,
        amount: int,
        by: str,
        knockback: float,
        attack: Attack | None = None,
        *,
        follows_blow: bool = False,
    ) -> bool:
        """Hurt an actor by an effect. Returns whether that did anything.

        The knockback is signed, and without one there is no stun. Invulnerability is no shield
        against the victim's own rules, nor against a rule that `follows_blow`.
        """
        if victim.id == by or follows_blow:
            can_be_hurt = victim.died_at is None and not victim.spared
        else:
            can_be_hurt = self._is_vulnerable(victim)
        if not can_be_hurt or not (amount or knockback):
            return False
        if not knockback:
            victim.driver.feel_blow(None if victim.id == by else by, hurt=True)
            self._wound(victim, amount, by, attack, None)
        elif self._hit(victim, amount, by, attack, -1 if knockback < 0 else 1):
            self._throw(victim, knockback, by)
        return True

    def _throw(self, victim: Actor, knockback: float, by: str) -> None:
        speed = 0 if victim.defence.anchored else abs(knockback)
        speed *= 1 if victim.health else _DEATH_BLOW
        height = min(speed * _KNOCK_HEIGHT, _HIGHEST_KNOCK)
        victim.controller.knock(victim.body, math.copysign(speed, knockback), height)
        self._stun(victim, by)

    def stun(self, victim: Actor, by: str, seconds: float) -> None:
        """Stun an actor by an effect, which never shortens a stun."""
        self._stun(victim, by, max(victim.stunned_until, self._journal.tick + ticks(seconds)))

    def meet_hazard(self, actor: Actor, happened: int) -> None:
        """Deal with a step that ended in spikes, a pit or a crush."""
        tick = self._journal.tick
        if happened & (CRUSHED | FELL):
            is_lost = bool(happened & CRUSHED) or actor.body.y < _OUT_OF_SIGHT
            actor.still = is_lost and not actor.hosted
            if actor.died_at is None and actor.outside is None:
                if happened & CRUSHED:
                    self._report(actor, "crushed")
                self.kill(actor, "crushed" if happened & CRUSHED else "pit")
        elif tick > actor.spiked_until and self._is_vulnerable(actor):
            actor.spiked_until = tick + TICKS_PER_SECOND
            actor.driver.feel_blow(None, hurt=True)
            self._wound(actor, 1, "spikes", None, None)
            if not actor.hosted:
                self._stun(actor, None)

    def kill(self, actor: Actor, by: str | None) -> None:
        self._roster.wake(actor)
        actor.health, actor.died_at, actor.body.limp = 0, self._journal.tick, True
        actor.attack.cancel(self._journal.tick)
        self._report(actor, "died", by)
        actor.notify("died", self._if_a_character(by))
        actor.driver.die(by)
        self._roster.teams.remove(actor)
        self._roster.signalling.append(actor)
        if not actor.is_player:
            self._roster.corpses.append(actor)
        self._roster.spawner.let_fall(actor)

    def _if_a_character(self, by: str | None) -> str | None:
        return by if by in self._roster.situation.everyone else None

    def _report(self, actor: Actor, kind: str, by: str | None = None, **details: object) -> None:
        self._journal.events.append(actor.event(kind, by, **details))

    def _is_vulnerable(self, actor: Actor) -> bool:
        return self._is_exposed(actor) and not actor.defence.invulnerable

    def _is_exposed(self, actor: Actor) -> bool:
        """Whether it is alive, and neither a recent hit nor a cheat protects it."""
        is_safe = self._journal.tick <= actor.invulnerable_until or actor.spared
        return actor.died_at is None and not is_safe

    def _hit(
        self, victim: Actor, damage: int, by: str, attack: Attack | None, way: int | None
    ) -> bool:
        """Wound one actor by another. Returns whether the victim is also thrown and stunned."""
        is_steady = victim.is_steady(self._journal.tick) or victim.hosted
        self._wound(victim, damage, by, attack, way)
        if is_steady and victim.health:
            victim.driver.feel_blow(by, hurt=True)
            return False
        victim.driver.feel_blow(None, hurt=True)  # `stun` says who struck
        victim.stuns += 1
        return True

    def _wound(
        self, victim: Actor, damage: int, by: str, attack: Attack | None, way: int | None
    ) -> None:
        self._roster.wake(victim)
        self._report(victim, "hit", by, attack=attack and attack.name, damage=damage, direction=way)
        if victim.is_player:
            safe_for = ticks(victim.settings.behaviour.invulnerable_time)
            victim.invulnerable_until = self._journal.tick + safe_for
        if victim.outside is None:
            victim.health = max(0, victim.health - damage)
        victim.notify("hit", self._if_a_character(by), attack=attack, damage=damage)
        if not victim.health:
            self.kill(victim, by)

    def _stun(self, actor: Actor, by: str | None, until: int = -1) -> None:
        if actor.died_at is None:
            tick = self._journal.tick
            usual = tick + ticks(actor.settings.behaviour.hitstun_time)
            actor.stunned_until = usual if until < 0 else until
            actor.attack.cancel(tick)
            let_go(actor.body)
            actor.driver.stun(by)
            self._roster.signalling.append(actor)
