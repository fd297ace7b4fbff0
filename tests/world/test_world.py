import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from platformer.character.buttons import ATTACK
from platformer.world.archetype import Spawn
from platformer.world.commands import AddEnemy, ReplaceLevel, Retune, TakeOver
from platformer.world.simulation import Simulation
from tests.brain.scenes import scene
from tests.courses.generator import course
from tests.helpers import AWARE, archetype, events, level, play, run, states, track
from tests.world.soak import arena, digest, random_buttons

BLIND = {"vision": {"calm": {"radius": 0}}}


def test_coins_a_checkpoint_and_the_goal():
    frames = play("P.o.C.o..G\n##########", "90 R")
    kinds = [event.type for frame in frames for event in frame.events]
    assert kinds == ["coin", "took", "checkpoint", "coin", "took", "won"]
    assert frames[-1].coins == 2


def test_a_guard_keeps_the_goal_shut_while_it_lives():
    guard = Spawn(id="e1", at=(3, 1), guards_goal=True, settings=archetype(BLIND, health=1))
    frames = play("PG....\n######", "8 R, 20 -, 30 A", enemies=[guard])
    assert (
        events(frames, "died")[0][0]
        == events(frames, "opened")[0][0]
        == events(frames, "won")[0][0]
    )


def test_a_dead_player_restarts_at_the_checkpoint_and_enemies_as_they_began():
    frames = play("e......P.C.....\n###########....", "110 R, 60 -", enemy=AWARE | {"health": 2})
    (died, event), (back, _) = events(frames, "died", "player")[0], events(frames, "respawned")[0]
    player, enemy = frames[back - 1].actors
    assert event.by == "pit" and back - died <= 60
    assert (player.x, player.health, enemy.x, enemy.state) == (9.5, 3, 0.5, "idle")


def test_what_is_spawned_in_a_pit_by_one_who_fell_there_is_no_mistake():
    world = scene("P..e\n##..", e="on: {died: {spawn: minion, at: self}}")
    assert events(run(world, 90), "spawned") and not world.warnings


def test_placed_inside_terrain_there_is_a_warning():
    world = Simulation(level("P...\n####", start=(2, 0.5)))
    assert "inside terrain" in world.warnings[0] and world.frame().actors[0].y == approx(1)


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner"])
@pytest.mark.parametrize("family", ["walls", "slopes", "movers"])
def test_the_player_follows_the_same_path_on_an_enemys_buttons(kind, family):
    original = course(family, 1, kind)
    world, path = Simulation(original), []
    while not any(event.type in ("hit", "died") for event in world.events) and world.tick < 1500:
        world.step(0)
        path.append(world.frame().actors[1])
    stand_in = original.enemies[0].model_copy(update={"id": "player"})
    world = Simulation(original.model_copy(update={"player": stand_in, "enemies": ()}))
    for expected in path[:-1]:
        world.step(expected.buttons & ~ATTACK)
        assert world.frame().actors[0][1:7] == expected[1:7]
    assert abs(path[-1].x - path[0].x) > 5


def test_watching_changes_nothing():
    watched, plain = Simulation(arena(), 3, watch=True), Simulation(arena(), 3)
    for held in random_buttons(random.Random(1), 900):
        watched.step(held)
        plain.step(held)
        seen = [actor._replace(mind=None) for actor in watched.frame().actors]
        assert seen == list(plain.frame().actors)


def test_processes_with_different_hash_seeds_give_the_same_trace():
    def trace(hash_seed, seed):
        command = [sys.executable, "-m", "tests.world.soak", "digest", str(seed)]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        root = Path(__file__).parents[2]
        return subprocess.run(
            command, env=environment, cwd=root, capture_output=True, check=True
        ).stdout

    other = "1" if os.environ.get("PYTHONHASHSEED") != "1" else "2"
    assert trace(other, 0).decode().strip() == digest(0)
    assert digest(0, ticks=150) != digest(1, ticks=150)


def test_retuning_keeps_place_state_and_wounds():
    world = Simulation(level("e...........P\n#############", enemy=AWARE))
    before = run(world, 20)[-1].actors[1]
    slow = archetype(AWARE, health=7, movement={"run_speed": 1}, body={"height": 1})
    world.step(0, [Retune(actors=("e1",), settings=slow)])
    after = run(world, 20)[-1].actors[1]
    assert (after.state, after.health, after.vx) == ("chase", 7, 1) and 0 < after.x - before.x < 1


def test_an_edited_level_keeps_those_who_did_not_change():
    world = Simulation(level("e.....o....P..\n##############", enemy=AWARE))
    run(world, "40 L")
    x = world.frame().actors[1].x
    world.step(0, [ReplaceLevel(level=level("e..o..o....P.e\n##############", enemy=AWARE))])
    frame = world.frame()
    assert [it.x for it in frame.actors[1:]] == approx([x, 13.5], abs=0.2)
    assert states(frame, "item") == [(1, "taken", 0)]


def test_spawning_and_taking_over():
    world = Simulation(level("P.......\n########"))
    world.step(0, [AddEnemy(spawn=Spawn(id="e1", at=(3, 1))), TakeOver(actor="e1")])
    frames = run(world, "20 R")
    assert track(frames)[-1].x > 5 and frames[-1].actors[0].x == 0.5
    with pytest.raises(ValueError, match="already"):
        world.step(0, [AddEnemy(spawn=Spawn(id="e1", at=(3, 1)))])


def test_down_drops_only_the_one_who_presses_it():
    frames = play("P.e\n===\n...\n...\n###", "40 D", enemy=BLIND)
    assert [it.y for it in frames[-1].actors] == approx([1, 4])


@pytest.mark.parametrize(("start", "cause"), [((50, 1), "outside the level"), ((2, -5), "below")])
def test_placed_beyond_the_level_there_is_a_warning(start, cause):
    assert cause in Simulation(level("P...\n####", start=start)).warnings[0]


def test_a_body_wedged_between_a_slope_a_roof_and_a_door_is_moved_out_with_a_warning():
    roof, door = {"points": [(3, 3), (5, 3), (5, 4), (3, 4)]}, {"kind": "door", "box": (6, 2, 7, 5)}
    brute = Spawn(id="brute", at=(5.5, 2), settings=archetype(body={"width": 1.2, "height": 1.9}))
    grid = ".\n.\n.\n.\n.P../######\n###########"
    world = Simulation(level(grid, polygons=[roof], things=[door], enemies=[brute]))
    body, obstacles = world.enemies[0].body, world.enemies[0].controller.obstacles
    assert obstacles.nearest_free(body.x, body.y, 0) == (body.x, body.y) != (5.5, 2)
    assert abs(body.x - 5.5) + abs(body.y - 2) < 2.5 and "inside terrain" in world.warnings[0]
