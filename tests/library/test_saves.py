"""Saving and loading a world."""

import random
import zlib
from pathlib import Path

import pytest

from platformer import BadInput, Buttons, World
from tests.cli.running import run
from tests.library.hosts import AWARE, TILE, at, box, hits, play, raise_by, yard

SAMPLE = Path(__file__).with_name("version_1.save")  # of `busy()` after 150 ticks; never renew it
LEVEL = """
grid: |
  ..........................
  ..P.o.C..%...~~...........
  #############..###########
platforms: [{size: [2, 0.5], path: [[3, 6], [9, 6]], spin: 20}]
blocks: [{id: gate, kind: door, box: [17, 1, 18, 5]}]
switches: [{at: [5.5, 1], opens: [gate], time: 2}]
enemies:
  - {archetype: hunter, at: [20.5, 1], set: {vision: {always_aware: true}}}
  - {archetype: archer, at: [23.5, 1], set: {vision: {always_aware: true}}}
  - id: caller
    at: [25, 1]
    set: {vision: {always_aware: true}, attack: {kind: summon, summons: grunt, reach: 40}}
"""


def busy(folder):
    (folder / "level.yaml").write_text(LEVEL)
    return World.from_level(folder / "level.yaml", tile_size=TILE)


def seen(world):
    names = [
        "id",
        "position",
        "velocity",
        "facing",
        "grounded",
        "health",
        "state",
        "attack",
        "target",
    ]
    everyone = [[getattr(it, name) for name in names] for it in (world.player, *world.enemies)]
    shots = [(shot, shot.id, shot.velocity) for shot in world.shots]
    walls = [world.raycast(at(x + 0.5, 5.5), at(x + 0.5, 0)) for x in range(10, 26)]
    return world.tick, everyone, shots, world.platforms, world.coins, world.won, walls


def test_at_any_moment_a_loaded_world_is_as_it_was(tmp_path):
    world, draw, states = busy(tmp_path), random.Random(1), set()
    for round in range(30):
        play(world, draw.randint(5, 30), draw.choice([Buttons.RIGHT, Buttons.ATTACK, Buttons.JUMP]))
        if round % 4 == 3:
            draw.choice(world.enemies).hurt(2, (90, 90))
            world.step()
        loaded = World.load(world.save())
        assert seen(loaded) == seen(world), round
        states |= {enemy.state for enemy in loaded.enemies}
        loaded.step()
    assert {"chase", "hitstun", "death"} <= states


def test_two_loads_run_alike_and_a_recording_of_one_verifies(tmp_path):
    world = busy(tmp_path)
    play(world, 100, Buttons.RIGHT)
    one, other = World.load(world.save()), World.load(world.save())
    with one:
        one.record(tmp_path / "a.rec")
        assert play(one, 200, Buttons.ATTACK) == play(other, 200, Buttons.ATTACK) != []
    assert seen(one) == seen(other)
    assert run("verify", tmp_path / "a.rec").status == 0


def test_what_was_asked_for_before_the_save_still_happens():
    crate, lift = box(5, 1, 6, 2), box(8, 3, 10, 3.5)
    world = yard(crate, moving=[lift], own_player=True)
    world.step()
    world.add_enemy("grunt", at(20, 1), settings=AWARE).hurt(1)
    world.add_terrain(plank := box(7, 1.25, 8, 1.75))
    loaded = World.load(world.save(), moving=[lift])
    loaded.remove_terrain(crate)
    loaded.remove_terrain(plank)
    raise_by(lift, 4)
    assert hits(loaded.step(), "grunt-1")
    assert loaded.raycast(at(2, 1.5), at(9, 1.5)) is None
    assert loaded.platforms[0].center == pytest.approx((9 * TILE, lift.top - 10))
    assert loaded.add_enemy("grunt", at(9, 1)).id == "grunt-2"


def test_a_save_does_not_grow_with_time_or_with_those_who_have_gone():
    world, sizes = yard(own_player=True), []
    for _ in range(2):
        for _ in range(40):
            world.add_enemy("grunt", at(20, 1), settings={"behaviour": {"corpse_time": 0}}).hurt(99)
            world.place_player(at(2 + world.tick % 3, 1))
            play(world, 5)
        sizes.append(len(world.save()))
    assert sizes[1] == pytest.approx(sizes[0], abs=30)


def test_the_first_format_still_loads():
    world = World.load(SAMPLE.read_bytes())
    assert (world.tick, world.coins) == (150, [])
    assert [enemy.id for enemy in world.enemies][:3] == ["hunter-1", "archer-1", "caller"]
    assert hits(play(world, 600))


def test_damaged_bytes_are_refused():
    data, draw = yard().save(), random.Random(2)
    text = zlib.decompress(data[9:])
    damaged = [b"", data[:3], data[:-1], data + b"!", b"SPsv\x09" + data[5:], "text", None]
    for old, new in ((b'"player","body"', b'"nobody","body"'), (b'"width"', b'"with"')):
        packed = zlib.compress(text.replace(old, new))
        damaged.append(data[:5] + zlib.crc32(packed).to_bytes(4) + packed)
    for index in draw.sample(range(len(data)), 50):
        damaged.append(data[:index] + bytes([data[index] ^ 0x55]) + data[index + 1 :])
    for each in damaged:
        with pytest.raises(BadInput):
            World.load(each)
