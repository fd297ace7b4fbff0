"""A character in a world: a body, a team, its attacks, and a source of buttons."""

import random
from typing import Any

from platformer.brain.brain import Brain
from platformer.brain.driver import Driver
from platformer.brain.loadout import Loadout
from platformer.brain.teams import PLAYER
from platformer.character.body import Body
from platformer.character.buttons import NONE, Buttons
from platformer.character.combat import AttackTimer
from platformer.character.controller import Controller
from platformer.units import Box, Point
from platformer.world.frame import FrameEvent
from platformer.world.level import Spawn


class Actor:
    __slots__ = (
        "asleep",
        "attack",
        "beams",
        "body",
        "bouncing_until",
        "buttons",
        "controller",
        "defence",
        "died_at",
        "dormant",
        "driver",
        "health",
        "hosted",
        "id",
        "invulnerable_until",
        "is_player",
        "items",
        "last_y",
        "minions",
        "number",
        "rng",
        "scan",
        "settings",
        "shielded",
        "sleep_beyond",
        "spawn",
        "spiked_until",
        "still",
        "stunned_until",
        "stuns",
        "summoned_as",
        "summoner",
        "team",
        "touched",
        "undying",
        "unseen",
    )  # fmt: skip

    def __init__(
        self, spawn: Spawn, number: int, loadout: Loadout, controller: Controller, seed: int
    ) -> None:
        self.id, self.spawn = spawn.id, spawn
        self.number = number  # those with lower ones act first
        self.is_player = spawn.id == PLAYER
        self.team = PLAYER if self.is_player else spawn.settings.team
        self.body = Body(float(spawn.at[0]), float(spawn.at[1]), spawn.facing)
        self.last_y = self.body.y  # before this tick's step
        self.attack = AttackTimer(loadout.moveset)
        self.wear(loadout, controller)
        self.rng = random.Random(f"{seed}:{spawn.id}")  # the same stream whoever else is there
        self.driver = Driver()
        self.buttons: Buttons = NONE

        self.health = spawn.settings.health
        self.items: dict[str, int] = {}  # how many of each it carries
        self.scan: tuple[int, Box] | None = None  # its last hit scan, and the tick of it
        self.beams: tuple[Point, ...] = ()  # where those of its latest wind-up would end
        self.touched: dict[str, int] = {}  # the tick from which its touch can hurt each again
        self.stunned_until = self.invulnerable_until = self.spiked_until = -1  # ticks
        self.bouncing_until = -1  # off a head, safe from blows
        self.stuns = 0  # since it last struck
        self.died_at: int | None = None
        self.still = False  # a corpse that is crushed or far down a pit, and so no longer moves
        self.asleep = False  # it does not think
        self.dormant = False  # asleep and at rest, so it is not moved either

        self.unseen = self.shielded = False  # by a cheat, or once the level is won
        self.undying = False  # a recording or a host program keeps its health,
        self.hosted = False  # and a host moves it too

        self.summoner: Actor | None = None
        self.summoned_as = ""  # the archetype, as its summoner names it
        self.minions: list[Actor] = []

    def wear(self, loadout: Loadout, controller: Controller) -> None:
        """Put settings into force."""
        self.settings, self.defence = loadout.settings, loadout.settings.defence
        self.sleep_beyond = loadout.settings.behaviour.sleep_beyond
        self.attack.moveset = loadout.moveset
        self.controller = controller

    @property
    def brain(self) -> Brain:
        """Its driver, for those who know that it is not the player's."""
        assert isinstance(self.driver, Brain)
        return self.driver

    @property
    def root(self) -> "Actor":
        """The level's own actor from whom it came, by however many summonings."""
        actor = self
        while actor.summoner is not None:
            actor = actor.summoner
        return actor

    @property
    def health_share(self) -> float:
        return self.health / self.settings.health

    @property
    def box(self) -> Box:
        return self.controller.box(self.body)

    def is_steady(self, tick: int) -> bool:
        """Whether a blow would hurt it, but neither stun nor move it."""
        in_firm_attack = (
            self.attack.under_way(tick) and not self.attack.current.settings.interruptible
        )
        return in_firm_attack or 0 < self.defence.poise <= self.stuns

    def blocks(self, side: float, tick: int) -> bool:
        """Whether it would parry a blow from its left (a negative `side`) or right."""
        block, ahead = self.defence.block, side * self.body.facing
        if block == "none" or self.attack.under_way(tick):
            return False
        return block == "all" or (ahead > 0 if block == "front" else ahead < 0)

    def summoned_alive(self, archetype: str) -> int:
        return sum(it.summoned_as == archetype and it.health > 0 for it in self.minions)

    def event(self, kind: str, by: str | None = None, **details: Any) -> FrameEvent:
        return FrameEvent(kind, self.id, self.body.x, self.body.y, by, **details)
