"""The library, as a game would use it."""

import math
import subprocess
import sys
from contextlib import suppress
from functools import partial
from itertools import product

import pytest

import platformer
from platformer import BadInput, Buttons, World
from platformer.recording.reader import Recording
from platformer.world.simulation import Simulation
from tests.cli.running import run
from tests.library.hosts import AWARE, TILE, block, flat, play


def test_importing_loads_nothing_and_playing_needs_no_arcade():
    script = """
import sys, platformer
assert not {"pydantic", "pymunk"} & set(sys.modules)
platformer.World.from_level("ferries", tile_size=32).overlay()
assert not {"arcade", "pyglet"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_the_public_names():
    assert {getattr(platformer, name).__name__ for name in platformer.__all__} == {
        *("BadInput", "Buttons", "Character", "Event", "Platform", "World", "Item", "Readings"),
        *("Overlay", "Route", "Senses", "Shot", "action", "condition", "effect"),
    }
    assert not hasattr(platformer, "Level")


def test_everything_is_in_the_games_pixels():
    world = flat()
    player = world.player
    assert player.grounded
    assert player.position == pytest.approx((0, -100))
    assert player.center[1] == pytest.approx(-100 + player.size[1] / 2)
    play(world, 30, Buttons.LEFT)
    assert (player.facing, player.position[0] < -100) == (-1, True)
    assert player.velocity[0] < -5 * TILE
    (jump,) = world.step(Buttons.JUMP)
    assert (jump.type, jump.actor) == ("jumped", "player")
    assert jump.position == pytest.approx(player.position)


def test_one_way_platforms_hazards_and_the_areas_walls():
    world = flat(
        one_way=[block(-40, -30, 40, -20)],
        hazards=[block(-300, -100, -260, -80)],
        area=(-600, -200, 200, 400),
    )
    play(world, 60, Buttons.JUMP)
    assert world.player.position[1] == pytest.approx(-20)
    play(world, 90, Buttons.RIGHT)
    assert world.player.position[0] + world.player.size[0] / 2 == pytest.approx(200, abs=0.1)
    assert "spikes" in {event.by for event in play(world, 120, Buttons.LEFT)}


@pytest.mark.parametrize("wait", [0, 10])
def test_an_enemy_added_at_any_time_comes_for_the_player(wait):
    world = flat()
    play(world, wait)
    enemy = world.add_enemy("grunt", (300, -100), settings=AWARE | {"health": 7})
    assert (enemy.id, enemy.health, world.enemies) == ("grunt-1", 7, [enemy])
    assert enemy.position == pytest.approx((300, -100))
    assert ("hit", "player", enemy.id) in {(e.type, e.actor, e.by) for e in play(world, 300)}
    assert enemy.state == "chase"


def test_a_game_can_move_the_player_itself():
    world = flat()
    enemy = world.add_enemy("grunt", (300, -100), settings=AWARE)
    for _ in range(400):
        world.place_player((-400, -100))
        world.step()
    assert world.player.position[0] == pytest.approx(-400, abs=TILE / 4)
    assert enemy.position[0] < -300


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_update_keeps_time_at_any_frame_rate(rate):
    world = flat()
    for _ in range(rate):
        world.update(1 / rate)
    assert world.tick == 60


def test_no_frame_is_built_for_nobody(monkeypatch):
    world = flat()
    enemy = world.add_enemy("grunt", (300, -100), settings=AWARE)
    monkeypatch.delattr(Simulation, "frame")
    play(world, 10)
    assert (enemy.target, enemy.grounded, world.enemies) == ("player", True, [enemy])


def test_update_keeps_a_short_tap_and_drops_a_stall():
    world = flat()
    assert world.update(0.001, Buttons.JUMP) == []
    assert [event.type for event in world.update(10)] == ["jumped"]
    assert world.tick == 5


def test_a_level_brings_its_coins_platforms_and_goal(tmp_path):
    path = tmp_path / "level.yaml"
    path.write_text(
        "grid: |\n  P.o..G\n  ######\nplatforms: [{size: [2, 1], path: [[2, 6]], spin: 60}]\n"
    )
    world = World.from_level(path, tile_size=10)
    assert (world.coins, world.won) == ([(25, 15)], False)
    world.step()
    (platform,) = world.platforms
    assert (platform.center, platform.size) == ((20, 60), (20, 10))
    assert platform.angle == pytest.approx(-1)
    play(world, 90, Buttons.RIGHT)
    assert (world.coins, world.won) == ([], True)


@pytest.mark.parametrize("wait", [0, 75])
def test_a_recording_begun_at_any_time_verifies(tmp_path, wait):
    path = tmp_path / "run.rec"
    with flat(seed=3) as world:
        world.add_enemy("grunt", (300, -100), settings=AWARE)
        play(world, wait, Buttons.LEFT)
        world.record(path)
        world.add_enemy("grunt", (400, -100))
        world.place_player((50, -100))
        play(world, 100, Buttons.JUMP)
    with Recording(path) as recording:
        assert recording.last_tick == wait + 100
        assert recording.frame(wait + 50).actors[1].mind is not None
    assert run("verify", path).status == 0
    assert run("compare", path).status == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: flat().add_enemy("grant", (0, 0)), "Did you mean 'grunt'"),
        (lambda: flat().add_enemy("grunt", (0, 0), settings={"helth": 1}), "health"),
        (lambda: flat().add_enemy("grunt", (0, 0), id="player"), "is taken"),
        (lambda: flat().place_player((float("nan"), 0)), "not a position"),
        (lambda: flat().add_enemy("grunt", (0, 0), patrol=3), "patrol"),
        (lambda: flat().add_terrain(block(0, 0, 9, 9), kind="lava"), "kind"),
        (lambda: flat().player.remove(), "for enemies"),
        (lambda: flat(one_way=block(0, 0, 9, 9)), "one_way"),
        (lambda: flat(y_down=True).draw_overlay(), "overlay\\(\\)"),
        (lambda: flat(tile_size=0), "tile_size"),
        (lambda: flat(tile_size=0.001), "too small"),
        (lambda: flat(area=(0, 0, -1, 5)), "area"),
        (lambda: World.from_sprites([], tile_size=1, start=(0, 0)), "no terrain"),
        (lambda: World.from_level("nowhere.yaml", tile_size=1), "no such file"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(BadInput, match=message):
        mistake()


JUNK = [None, "x", -1, 1e99, math.nan, (1,), (1, "2"), (1e99, 0), (10**400, 0), [[]], {1: 2}, b"\0"]


def test_no_argument_however_wrong_raises_anything_but_bad_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world, point, wall = flat(), (0, -100), block(0, 0, 9, 9)
    enemy = world.add_enemy("grunt", point)
    making = {"tile_size": TILE, "player": "player", "config": None, "seed": 0}
    things = dict.fromkeys(["solid", "one_way", "ladders", "moving"], (wall,))
    calls = [
        (World.from_sprites, {**things, **making, "start": point, "area": None}),
        (World.from_level, {"level": ":resources:tiled_maps/test_map_3.json", **making}),
        (World.load, {"data": world.save(), "moving": (), "config": None}),
        (world.add_enemy, {"archetype": "grunt", "at": point, "id": None, "facing": 1}),
        (partial(world.add_enemy, "grunt", point), {"settings": None, "patrol": None}),
        (world.add_terrain, {"thing": wall, "kind": "solid"}),
        (world.remove_terrain, {"thing": wall}),
        (world.place_player, {"at": point}),
        (world.noise, {"at": point, "radius": 1}),
        (world.raycast, {"start": point, "end": point}),
        (world.route, {"start": point, "goal": point, "archetype": "grunt"}),
        (world.overlay, {"view": None}),
        (world.update, {"delta_time": 0.02, "buttons": 0}),
        (world.record, {"path": None}),
        (enemy.hurt, {"damage": 0, "knockback": (0, 0)}),
        (enemy.go_to, {"point": point}),
        (enemy.enter, {"state": "idle"}),
    ]
    with world:
        for call, arguments in calls:
            for name, junk in product(arguments, JUNK):
                with suppress(BadInput):
                    call(**arguments | {name: junk})
            world.step()
