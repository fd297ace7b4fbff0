"""Copying, saving and loading a world."""

import json
import random
import zlib
from pathlib import Path

import pytest
from backports import zstd

import platformer
from platformer import BadInput, Buttons, World
from platformer.brain.rules.verbs import ACTIONS
from tests.cli.running import run
from tests.library.hosts import AWARE, TILE, at, box, hits, play, raise_by, yard

SAMPLE = Path(__file__).with_name("version_1.save")  # of `busy()` after 150 ticks; never renew it
SNAPSHOTS = Path(__file__).with_name("snapshots")  # each is named for its format; never renew one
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


def reloaded(world, **options):
    return World.load(world.save(), **options)


both_ways = pytest.mark.parametrize("again", [World.copy, reloaded])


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
    for round in range(16):
        play(world, draw.randint(5, 50), draw.choice([Buttons.RIGHT, Buttons.ATTACK, Buttons.JUMP]))
        if round % 2:
            draw.choice(world.enemies).hurt(2, (90, 90))
            world.step()
        loaded = World.load(world.save())
        assert seen(loaded) == seen(world), round
        states |= {enemy.state for enemy in loaded.enemies}
        loaded.step()
    assert {"chase", "hitstun", "death"} <= states


@both_ways
def test_it_runs_as_the_original_and_its_recording_verifies_and_compares(tmp_path, again):
    world, recording = busy(tmp_path), tmp_path / "a.rec"
    play(world, 100, Buttons.RIGHT)
    with again(world) as twin:
        twin.record(recording)
        assert play(twin, 200, Buttons.ATTACK) == play(world, 200, Buttons.ATTACK) != []
    assert seen(twin) == seen(world)
    assert run("verify", recording).status == 0
    assert "No difference" in run("compare", recording).out
    assert "hunter-1" in run("compare", recording, "--set", "hunter:movement.run_speed=1").out


@both_ways
@pytest.mark.parametrize("ticks", [0, 3])
def test_the_host_goes_on_with_it_as_with_the_original(again, ticks):
    crate, same_place = box(5, 1, 6, 2), box(5, 1, 6, 2)
    world = yard(crate, same_place, own_player=True)
    world.add_enemy("grunt", at(20, 1))
    play(world, ticks)
    world.update(1 / 200, Buttons.ATTACK)  # too short for a tick, so the press is kept
    stories = []
    for each in again(world), world:
        each.remove_terrain(crate)
        added = each.add_enemy("grunt", at(9, 1), settings=AWARE)
        events = [event for _ in range(90) for event in each.update(1 / 144)]
        stories.append((added.id, added.position, events, each.raycast(at(2, 1.5), at(7, 1.5))))
    assert stories[0] == stories[1] and stories[0][3] == at(5, 1.5)


def test_a_copy_and_its_original_leave_each_other_alone():
    crate = box(5, 1, 6, 2)
    world = yard(crate)
    grunt = world.add_enemy("grunt", at(20, 1))
    world.step()
    twin = world.copy()
    twin.remove_terrain(crate)
    twin.enemies[0].hurt(1)
    twin.step(Buttons.JUMP)
    assert (world.tick, grunt.health) == (1, twin.enemies[0].health + 1)
    assert world.raycast(at(2, 1.5), at(7, 1.5)) == at(5, 1.5)
    world.remove_terrain(crate)


def test_a_planner_that_is_saved_over_crumbling_stones_gets_across(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "grid: |\n  .P\n  ######....~....~....~....######\n"
        "enemies: [{archetype: runner, at: [29, 1], set: {attack: {damage: 0}}}]"
    )
    world = World.from_level(tmp_path / "a.yaml", tile_size=1)
    while world.enemies[0].position[0] > 5.5:
        assert "died" not in [event.type for event in play(world, 20)] and world.tick < 600
        world = reloaded(world)


def test_a_team_that_a_state_gave_and_a_chance_that_was_drawn_are_kept():
    world = yard()
    tamed = {"tamed": {"do": "chase", "set": {"team": "player"}}}
    waits = {"a": {"do": "wait", "go": {"b": "chance(0.5)"}}, "b": {"do": "wait"}}
    world.add_enemy("grunt", at(3, 1), settings={"states": tamed}).enter("tamed")
    for x in range(20, 30):
        world.add_enemy("grunt", at(x, 1), settings={"start": "a", "states": waits})
    play(world, 10)
    states = [enemy.state for enemy in world.enemies[1:]]
    for _ in range(3):
        world = reloaded(world)
        assert not hits(play(world, 30))
    assert [enemy.state for enemy in world.enemies[1:]] == states and {*states} == {"a", "b"}


@pytest.fixture
def remembering(monkeypatch):
    """A world whose enemy's action keeps a thing in its memory, and says what it has there."""

    def make(thing):
        monkeypatch.setitem(ACTIONS, "muse", None)
        del ACTIONS["muse"]

        @platformer.action("muse")
        def muse(me):
            me.explain(f"had {list(me.memory)}")
            me.memory.setdefault("thing", thing(me))
            return Buttons.NONE

        world = yard()
        mind = {"start": "a", "states": {"a": {"do": "muse"}}}
        world.add_enemy("grunt", at(9, 1), settings=AWARE | mind)
        play(world, 10)
        return world

    return make


def remembers(world):
    world.step()
    return world.enemies[0].reason == "had ['thing']"


def test_a_plug_ins_memory_is_kept_as_far_as_it_can_be(remembering):
    world = remembering(lambda me: [me.target, Buttons.JUMP, {1: (2.0, "a")}])
    assert remembers(world.copy()) and remembers(reloaded(world)) and not world.notices

    world = remembering(lambda me: Path("its own class"))
    assert remembers(world.copy()) and not remembers(reloaded(world))
    assert "left out a plug-in's memory" in world.notices[0]

    world = remembering(lambda me: (n for n in ()))
    with pytest.raises(BadInput, match="generator"):
        world.copy()


def test_a_save_names_the_plug_in_that_it_lacks(remembering):
    data = remembering(lambda me: 1).save()
    del ACTIONS["muse"]
    with pytest.raises(BadInput, match="muse"):
        World.load(data)


def test_a_save_names_no_folder(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "imp.yaml").write_text(f"health: {ord(name)}")
    (tmp_path / "caller.yaml").write_text(
        "vision: {always_aware: true}\nattacks:\n"
        "  one: {kind: summon, summons: a/imp.yaml, reach: 40}\n"
        "  two: {kind: summon, summons: b/imp.yaml, reach: 40}\n"
    )
    world = yard(config=tmp_path)
    world.add_enemy(tmp_path / "caller.yaml", at(20, 1))
    world.step()
    data = world.save()
    assert tmp_path.name.encode() not in zstd.decompress(data[9:])
    loaded = World.load(data)
    assert play(loaded, 200) == play(world, 200)
    assert {97, 98} <= {enemy.health for enemy in loaded.enemies}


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
    for _ in range(3):
        for _ in range(40):
            world.add_enemy("grunt", at(20, 1), settings={"behaviour": {"corpse_time": 0}}).hurt(99)
            world.place_player(at(2 + world.tick % 3, 1))
            play(world, 5)
        sizes.append(len(world.save()))
    assert sizes[2] == pytest.approx(sizes[1], rel=0.01)


def test_the_first_format_still_loads():
    world = World.load(SAMPLE.read_bytes())
    assert (world.tick, world.coins) == (150, [])
    assert [enemy.id for enemy in world.enemies][:3] == ["hunter-1", "archer-1", "caller"]
    assert hits(play(world, 600))


def test_the_first_format_keeps_a_hosts_lift_and_what_was_waiting():
    lift = box(8, 3, 10, 3.5)
    world = World.load(SAMPLE.with_name("version_1_host.save").read_bytes(), moving=[lift])
    assert world.platforms[0].center == pytest.approx(at(9, 3.25))
    raise_by(lift, -2)
    world.step()
    assert (world.tick, [it.id for it in world.enemies]) == (401, ["hunter-1", "grunt-1"])
    assert world.platforms[0].center == pytest.approx(at(9, 3.2))


def test_the_second_format_still_loads():
    world = World.load(SAMPLE.with_name("version_2.save").read_bytes())
    assert (world.tick, world.player.health, world.vars) == (120, 29, {"level.wave": 1})
    assert [(it.id, it.state, dict(it.vars)) for it in world.enemies][:3] == [
        ("seeker", "chase", {}),
        ("wizard", "blink", {}),
        ("sniper", "chase", {"shots": 1}),
    ]
    assert hits(play(world, 400))


@pytest.mark.parametrize(
    ("name", "tick", "healths", "states"),
    [
        ("1-bot", 92, (5, 69), ["idle", "patrol", "sleep", "idle"]),
        ("1-planners", 150, (3, 9), ["chase", "patrol", "chase", "death"]),
        ("1-rules", 50, (3, 13), ["alert", "hitstun", "idle", "chase"]),
        ("2-rules", 50, (2, 8), ["hitstun", "hitstun", "z", "chase"]),
        ("2-vault", 200, (5, 205), ["idle", "idle", "idle", "idle"]),
    ],
)
def test_each_format_of_snapshot_loads_in_mid_thought_and_plays_on(name, tick, healths, states):
    world = World.load((SNAPSHOTS / f"{name}.save").read_bytes())
    assert (world.tick, [it.state for it in world.enemies][:4]) == (tick, states)
    assert (world.player.health, sum(it.health for it in world.enemies)) == healths
    twin = World.load(world.save())
    assert play(world, 120) == play(twin, 120) != []


@pytest.mark.parametrize(
    "path",
    [SAMPLE.with_name("version_2.save"), *sorted(SNAPSHOTS.glob("*.save"))],
    ids=lambda path: path.stem,
)
def test_no_class_has_gained_a_field_that_a_sample_lacks(path):
    """If one has, recording/migration/snapshots.py must give the field a value."""

    def fields(world):
        table = json.loads(zstd.decompress(world.save()[9:]))["kinds"]
        return {(kind, name) for kind, *names in table for name in names if name != "*"}

    world = World.load(path.read_bytes())
    stored = fields(world)
    world.reset()
    play(world, 100, Buttons.RIGHT)
    play(world, 20, Buttons.ATTACK)
    assert not {it for it in fields(world) - stored if it[0] in dict(stored)}


def test_damaged_bytes_are_refused():
    data, draw = yard().save(), random.Random(2)
    text = zstd.decompress(data[9:])
    damaged = [b"", data[:3], data[:-1], data + b"!", b"SPsv\x09" + data[5:], "text", None]
    for old, new in (
        (b"Simulation", b"Stimulation"),
        (b'"width"', b'"with"'),
        (b'"roster"', b'"r"'),
    ):
        packed = zstd.compress(text.replace(old, new))
        damaged.append(data[:5] + zlib.crc32(packed).to_bytes(4) + packed)
    for index in draw.sample(range(len(data)), 50):
        damaged.append(data[:index] + bytes([data[index] ^ 0x55]) + data[index + 1 :])
    for each in damaged:
        with pytest.raises(BadInput):
            World.load(each)
