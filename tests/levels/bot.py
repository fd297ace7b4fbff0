"""A player good enough to win the campaign: it dodges, strikes, and makes for the door."""

import math
import random

from platformer.character.buttons import ATTACK, NONE, towards
from platformer.character.combat import exposed, scan_box
from platformer.physics.geometry import overlap
from platformer.sensors.gap import feel_gap
from platformer.units import ticks
from platformer.world.simulation import Simulation
from tests.levels.pilot import Pilot

LONGEST = ticks(150)
RETHINK = ticks(0.5)  # between choices of where to go
DODGE_MARGIN = 0.4  # tiles
ROOM_TO_STOP = 1.0  # tiles
DAWDLING = 0.004  # the chance of a pause on each tick, which is what makes one seed unlike another


class Bot(Pilot):
    def __init__(self, level, seed=0):
        super().__init__(Simulation(level))
        self.rng = random.Random(seed)
        self._destination = level.goals[0]
        self._paused_until = 0

    def play(self):
        """Returns whether it won, on its first life."""
        while self.alive and not self.world.won and self.world.tick < LONGEST:
            self.press(self.choose())
        return self.world.won

    def choose(self):
        if self.planner.committed:  # a rehearsed jump must be played as it was rehearsed
            return self.steer(self._destination) | self.swing()
        for tactic in (self.dodge, self.fight, self.dawdle):
            if (buttons := tactic()) is not None:
                self.planner.reset()
                return buttons
        if self.world.tick % RETHINK == 0:
            self._destination = self.destination()
        return self.steer(self._destination)

    def destination(self):
        """The door, or while it is shut the nearest guard. From a mob, the last checkpoint."""
        guards = [enemy for enemy in self.foes() if enemy.spawn.guards_goal]
        if not guards:
            return self.world.level.goals[0]
        if self.is_mobbed(guards):
            return self.world.objectives.restart
        body = min(guards, key=self.distance_to).body
        return self.floor_under(body.x, body.y) or self._destination

    def is_mobbed(self, guards):
        """Whether several are after it whose swings a blow would not stop."""
        return sum(it.brain.wary and not it.attack.settings.interruptible for it in guards) > 1

    def dodge(self):
        """Get out of a swing that a blow would not stop."""
        for enemy in self.foes():
            attack = enemy.attack
            if self.world.tick < attack.strike_at and not attack.settings.interruptible:
                scan = scan_box(enemy.box, enemy.body.facing, attack.settings.reach + DODGE_MARGIN)
                if overlap(scan, self.player.box):
                    return self.way_out(enemy)
                if self.distance_to(enemy) < attack.settings.reach * 3:
                    return NONE
        return None

    def fight(self):
        """Face whoever is in reach, and strike."""
        body = self.player.body
        near = [enemy for enemy in self.foes() if self.reaches(enemy, -1) or self.reaches(enemy, 1)]
        if not near or body.ground is None:
            return None
        enemy = min(near, key=self.distance_to)
        return self.swing() if self.reaches(enemy, body.facing) else towards(-body.facing)

    def dawdle(self):
        ground = self.player.body.ground
        if ground is None or ground.obstacle.mover:
            return None
        if self.rng.random() < DAWDLING:
            self._paused_until = self.world.tick + self.rng.randrange(ticks(0.5))
        return NONE if self.world.tick < self._paused_until else None

    def swing(self):
        attack = self.player.attack
        ready = not attack.held and self.world.tick + 1 >= attack.ready_at
        facing = self.player.body.facing
        return ATTACK if ready and any(self.reaches(foe, facing) for foe in self.foes()) else NONE

    def way_out(self, enemy):
        """Away from an enemy if there is floor enough, and otherwise past it."""
        away, body = enemy.body.facing, self.player.body
        half = enemy.controller.width / 2
        x = enemy.body.x + away * (half + enemy.attack.settings.reach + ROOM_TO_STOP)
        ahead = max(0, (x - body.x) * away)
        safe = all(feel_gap(self.planner.probe, away, ahead * n / 4) == "floor" for n in range(5))
        return towards(away if safe else -away)

    def reaches(self, enemy, facing):
        own = self.player.box
        scan = scan_box(own, facing, self.player.attack.settings.reach)
        return overlap(scan, enemy.box) and exposed(self.world.terrain, own, enemy.box)

    def foes(self):
        return [enemy for enemy in self.world.enemies if enemy.died_at is None]

    def distance_to(self, enemy):
        return math.dist((enemy.body.x, enemy.body.y), (self.player.body.x, self.player.body.y))
