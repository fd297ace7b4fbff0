"""Which of a level's things, characters and variables can change where the player may go.

The search keeps track of these and of no others, so a coin costs nothing unless a rule counts it.
"""

from collections import defaultdict
from typing import Final

from platformer.physics.geometry import around
from platformer.reach.progress.rules import HURTS, MOVES, WINS, LevelEffect, LevelRules
from platformer.units import Box, Point
from platformer.world.actor import Actor
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door, Switch
from platformer.world.things.posts import Checkpoint, GoalPost
from platformer.world.things.trigger import Trigger

_BESIDE: Final = 0.3  # tiles from the one that a trigger measures its distance to


class Relevant:
    def __init__(self, world: Simulation) -> None:
        level = world.level
        self.rules = rules = LevelRules(level)
        doors = level.having(Door)
        facts = {MOVES, WINS, *(f"alive {id.lower()}" for id in level.guards)}
        facts.update(fact for door in doors.values() for fact in facts_of(door))
        effects, self.facts = rules.leading_to(facts)
        self.can_be_won = bool(level.goals) or any(WINS in it.changes for it in effects)

        # The things whose touch may change something for good.
        self.things = {number for it in effects for number in it.source.things}
        self.triggers = self.things & level.having(Trigger).keys()
        self.things.update(level.having(GoalPost), (n for n, it in doors.items() if it.key))
        self.things.update(n for n, it in level.having(Switch).items() if not it.time)
        self.things.update(level.having(Checkpoint) if self.triggers else ())
        hurting = (it.source.things for it in rules.effects if HURTS in it.changes)
        # The triggers that hurt the player.
        self.hazards = set[int]().union(*hurting) & level.having(Trigger).keys()

        self.boxes: dict[int, Box] = {}  # where to set off a trigger that has no box of its own
        self.bystanders: set[str] = set()  # those who must stay in the world for that
        for number in self.triggers & rules.landmarks.keys():
            name, living = rules.landmarks[number], world.roster.living
            at = living[name].spawn.at if name in living else level.marks.get(name)
            if at is not None:
                self.boxes[number] = around(*at, _BESIDE)
                self.bystanders.add(name)

        self._sort_enemies(world, effects)

    def _sort_enemies(self, world: Simulation, effects: list[LevelEffect]) -> None:
        with_rules = {it.source.actor for it in effects if it.is_followed}
        counted = {need for it in effects for need in it.needs}
        level = world.level
        locks = [level.goal_guards, *(door.guards for door in level.having(Door).values())]
        bands: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
        self.counted: set[str] = set()  # foes of whom each death matters, and not only the last
        self.hostiles: list[Point] = []  # where those start who can kill the player
        self.killers: list[Point] = []  # and those of them who cannot be killed
        for enemy in [it for it in world.enemies if it.died_at is None]:
            kept = [n for n, guards in enumerate(locks) if enemy.id in guards]
            names = [name for name in enemy.names if f"alive {name}" in counted]
            names += [enemy.archetype] * (enemy.id in with_rules)
            if kept or names:
                bands[*kept, *names].append(enemy.id)
            if names:
                self.counted.add(enemy.id)
            if is_dangerous(enemy, world.player):
                self.hostiles.append(enemy.spawn.at)
                if enemy.defence.invulnerable or enemy.defence.ignored:
                    self.killers.append(enemy.spawn.at)
        self.bands = [tuple(band) for band in bands.values()]  # foes whose deaths do the same
        self.foes = [id for band in self.bands for id in band]


def facts_of(door: Door) -> list[str]:
    """The facts that can open a door."""
    guards = (f"alive {id.lower()}" for id in door.guards)
    return [f"door {door.id}", *[f"has {door.key}"] * bool(door.key), *guards]


def is_dangerous(enemy: Actor, player: Actor) -> bool:
    attacks = enemy.settings.named_attacks().values()
    is_armed = any(it.kind == "summon" or (it.damage and it.kind != "none") for it in attacks)
    return is_armed and enemy.team != player.team
