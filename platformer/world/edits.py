"""Carrying out commands on a running world."""

from typing import TYPE_CHECKING

from platformer.world.commands import (
    AddEnemy,
    Cheat,
    Command,
    ReplaceLevel,
    Retune,
    TakeOver,
    Teleport,
    level_after,
)
from platformer.world.level import PLAYER_ID, Level
from platformer.world.objectives import Objectives
from platformer.world.spawning import Spawner
from platformer.world.terrain import build_terrain

if TYPE_CHECKING:
    from platformer.world.simulation import Simulation


def apply(world: "Simulation", command: Command) -> None:
    if isinstance(command, AddEnemy) and any(s.id == command.spawn.id for s in world.level.spawns):
        raise ValueError(f"there is already an actor called {command.spawn.id!r}")
    before, world.level = world.level, level_after(world.level, command)
    match command:
        case Retune():
            _retune(world, command)
        case AddEnemy():
            world.enemies.append(world.create(command.spawn))
        case ReplaceLevel():
            _replace_level(world, before)
        case Teleport():
            body = world.player.body
            body.x, body.y = command.to
            body.throw(0.0, 0.0)
            body.carry_x = body.carry_y = 0.0
            world.player.controller.place(body, world.tick)
        case Cheat():
            world.cheat = command
        case TakeOver():
            _take_over(world, command.actor)


def _retune(world: "Simulation", command: Retune) -> None:
    spawns = {spawn.id: spawn for spawn in world.level.spawns}
    for actor in world.actors:
        if actor.id in command.actors:
            world.spawner.refit(actor, spawns[actor.id], world.tick)
    world.spawner.drop_unused(world.actors)


def _replace_level(world: "Simulation", before: Level) -> None:
    level, tick = world.level, world.tick
    world.terrain = build_terrain(level)
    world.terrain.pose(tick)
    world.spawner = Spawner(world.terrain, world.seed)
    world.objectives = Objectives(level, world.objectives)
    world.spawner.refit(world.player, level.player, tick)

    present = {actor.id: actor for actor in world.enemies}
    started = {spawn.id: spawn.at for spawn in before.enemies}
    world.enemies = []
    for spawn in level.enemies:
        if started.get(spawn.id) != spawn.at:
            world.enemies.append(world.create(spawn))
        elif spawn.id in present:  # else it is dead and gone, and stays so
            world.spawner.refit(present[spawn.id], spawn, tick)
            world.enemies.append(present[spawn.id])
    _take_over(world, world.controlled)


def _take_over(world: "Simulation", actor_id: str) -> None:
    world.controlled = PLAYER_ID
    for enemy in world.enemies:
        if enemy.id == actor_id and enemy.brain is not None and enemy.died_at is None:
            enemy.brain.kit.navigator.reset()
            world.controlled = actor_id
