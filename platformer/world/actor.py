"""A character in a world: a body, a team, its attacks, and a source of buttons."""

import random
from typing import Any, ClassVar

from platformer.brain.brain import Brain
from platformer.brain.knowledge.events import Occasion
from platformer.brain.knowledge.teams import PLAYER
from platformer.brain.mind import BaseMind, Driver, has_rules
from platformer.brain.settings.loadout import Loadout
from platformer.brain.view import View
from platformer.character.body import Body
from platformer.character.buttons import NONE, Buttons
from platformer.character.combat import Attack, AttackTimer
from platformer.character.controller import Controller
from platformer.units import Box, Point
from platformer.world.archetype import Spawn, archetype_name
from platformer.world.frame import FrameEvent


class Outside:
    """Something beyond the simulation that moves an actor, and keeps its health."""

    owns_body: ClassVar[bool] = False  # if so, no blow or effect moves it

    def step(self, player: "Actor", tick: int) -> int:
        """Move it for one tick. Returns what happened, as outcome bits."""
        return player.controller.step(player.body, player.buttons, tick)

    def correct(self, player: "Actor", tick: int) -> None:
        """Called after everyone has moved, and again after they have fought."""


class Actor:
    __slots__ = (
        "archetype", "asleep", "attack", "body", "born_at", "bouncing_until", "buttons",
        "controller", "defence", "died_at", "driver", "elder", "health", "id", "invulnerable_until",
        "is_overlooked", "is_player", "items", "last_y", "mind", "minions", "names", "number",
        "origin", "outside", "owner", "rng", "settings", "sleep_beyond", "spared", "spawn",
        "spiked_until", "still", "stunned_until", "stuns", "team", "unseen",
    )  # fmt: skip

    mind: BaseMind  # its variables and rules. It is its driver too, unless a bot is.

    def __init__(
        self, spawn: Spawn, number: int, loadout: Loadout, controller: Controller, seed: int
    ) -> None:
        self.id, self.born_at = spawn.id, 0
        self.take_spawn(spawn)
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
        self.stunned_until = -1  # this and the next three are ticks
        self.invulnerable_until = -1  # the player's moment of safety after a wound or a respawn
        self.spiked_until = -1  # spikes hurt it only once a second
        self.bouncing_until = -1  # blows miss it while it bounces off a head
        self.stuns = 0  # how often it has been stunned since it last struck
        self.died_at: int | None = None
        self.still = False  # it is a corpse, crushed or far down a pit, and is no longer moved
        self.asleep = False  # it does not think

        # A cheat sets these for the player, and so does winning the level.
        self.unseen = False  # nobody perceives it
        self.spared = False  # nothing hurts it

        self.outside: Outside | None = None  # a host or a recording, which moves the player

        self.owner = spawn.owner or None  # the id of the one who spawned it
        self.origin = spawn.origin or spawn.id  # the level's own character from whom it came
        self.elder = self.owner  # the nearest of its makers who is still in the level
        self.minions: dict[str, str] = {}  # the archetype of each that it has spawned, by id

    def take_spawn(self, spawn: Spawn) -> None:
        self.spawn, self.archetype = spawn, archetype_name(spawn.archetype).lower()
        names = spawn.id.lower(), self.archetype, spawn.group.lower()
        self.names = tuple(dict.fromkeys([name for name in names if name]))

    def wear(self, loadout: Loadout, controller: Controller) -> None:
        """Put settings into force. Those that each tick reads are copied here, for speed."""
        self.settings, self.defence = loadout.settings, loadout.settings.defence
        self.is_overlooked = self.defence.ignored or self.defence.neutral  # nobody targets it
        self.sleep_beyond = loadout.settings.behaviour.sleep_beyond
        self.attack.moveset = loadout.moveset
        self.controller = controller

    @property
    def brain(self) -> Brain:
        """An enemy's driver. The player has none."""
        assert isinstance(self.driver, Brain)
        return self.driver

    @property
    def hosted(self) -> bool:
        """Whether a host game moves it."""
        return self.outside is not None and self.outside.owns_body

    @property
    def view(self) -> View:
        return self.mind.view

    @property
    def velocity(self) -> Point:
        """In tiles a second, with what a platform adds."""
        body = self.body
        on_platform = body.ground is not None and body.ground.obstacle.mover is not None
        on_fixed_ground = body.ground is not None and not on_platform
        return (
            body.vx if on_fixed_ground else body.vx + body.carry_x,
            body.vy + body.carry_y if on_platform or body.hold else body.vy,
        )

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
        living = self.view.situation.teams.by_id
        return sum([name == archetype and id in living for id, name in self.minions.items()])

    def notify(
        self,
        event: str,
        other: str | None = None,
        *,
        at: Point | None = None,
        attack: Attack | None = None,
        damage: int = 0,
    ) -> None:
        """Queue any rules that it has for one of the `EVENTS`. `other` is an id."""
        if event in self.mind.machine.events or (attack is not None and has_rules(attack.settings)):
            self.mind.notice(event, Occasion(other, at, attack, damage))

    def event(self, kind: str, by: str | None = None, **details: Any) -> FrameEvent:
        return FrameEvent(kind, self.id, self.body.x, self.body.y, by, **details)
