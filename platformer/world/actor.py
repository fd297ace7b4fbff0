"""A character in a world: the player, or an enemy with a brain."""

import random

from platformer.brain.brain import Brain
from platformer.character.body import Body
from platformer.character.buttons import NONE, Buttons
from platformer.character.combat import Attack
from platformer.character.controller import Controller
from platformer.units import Box
from platformer.world.frame import FrameEvent
from platformer.world.level import Spawn


class Actor:
    __slots__ = (
        "attack",
        "body",
        "brain",
        "buttons",
        "controller",
        "died_at",
        "health",
        "id",
        "invulnerable_until",
        "rng",
        "scan",
        "spawn",
        "spiked_until",
        "still",
        "stunned_until",
    )

    def __init__(self, spawn: Spawn, controller: Controller, seed: int) -> None:
        self.id = spawn.id
        self.spawn = spawn
        self.controller = controller
        self.body = Body(float(spawn.at[0]), float(spawn.at[1]), spawn.facing)
        self.attack = Attack(spawn.settings.attack)
        self.health = spawn.settings.health
        self.rng = random.Random(f"{seed}:{spawn.id}")  # the same stream whoever else is there
        self.brain: Brain | None = None
        self.buttons: Buttons = NONE
        self.scan: tuple[int, Box] | None = None  # its last hit scan, and the tick of it
        self.stunned_until = self.invulnerable_until = self.spiked_until = -1  # ticks
        self.died_at: int | None = None
        self.still = False  # a corpse that is crushed or far down a pit, and so no longer moves

    @property
    def box(self) -> Box:
        return self.controller.box(self.body)

    def event(self, kind: str, by: str | None = None) -> FrameEvent:
        return FrameEvent(kind, self.id, self.body.x, self.body.y, by)
