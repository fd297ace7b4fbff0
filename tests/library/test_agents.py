"""What a program needs in order to play: other characters' buttons, senses, and `reset`."""

import pytest

from platformer import BadInput, Buttons, World
from tests.cli.running import run
from tests.library.hosts import AWARE, BLIND, TILE, at, box, hits, play, raise_by, yard


def story(world, ticks=150):
    return play(world, ticks, Buttons.RIGHT), [it.position for it in world.enemies]


def test_an_enemy_takes_buttons_for_a_tick_and_then_thinks_again(tmp_path):
    with yard() as world:
        grunt = world.add_enemy("grunt", at(9, 1), settings=AWARE)
        world.record(tmp_path / "a.rec")
        for _ in range(60):
            world.step(others={grunt.id: Buttons.RIGHT})
        assert (grunt.position[0] > 13 * TILE, grunt.senses.sees) == (True, True)
        assert hits(play(world, 400))
    assert run("verify", tmp_path / "a.rec").status == 0


def test_a_driven_enemy_strikes_is_stunned_and_recovers():
    world = yard()
    grunt = world.add_enemy("grunt", at(3, 1), facing=-1, settings=BLIND)
    events = [it for _ in range(40) for it in world.step(others={grunt: Buttons.ATTACK})]
    assert [hit.by for hit in hits(events)] == [grunt.id]
    grunt.hurt(1)
    states = []
    for _ in range(60):
        world.step(others={grunt: Buttons.NONE})
        states.append((grunt.state, grunt.stunned))
    assert (states[0], states[-1]) == (("hitstun", True), ("idle", False))


def test_a_sleeper_wakes_to_its_buttons_and_a_tap_between_ticks_is_kept():
    world = yard()
    grunt = world.add_enemy("grunt", at(25, 1), settings={"behaviour": {"sleep_beyond": 3}})
    play(world, 90)
    events = world.update(0.001, others={grunt.id: Buttons.JUMP})
    events += world.update(0.016, others={grunt.id: Buttons.NONE})
    assert ("jumped", grunt.id) in [(it.type, it.actor) for it in events]


def test_buttons_for_one_who_has_gone_are_ignored_but_a_wrong_id_is_refused():
    world = yard()
    world.add_enemy("grunt", at(9, 1)).hurt(99)
    for _ in range(300):
        world.step(others={"grunt-1": Buttons.LEFT})
    assert world.enemies == []
    world.add_enemy("hunter", at(9, 1))
    with pytest.raises(BadInput, match="Did you mean 'hunter-1'"):
        world.step(others={"huntr-1": Buttons.LEFT})


@pytest.mark.parametrize(
    ("x", "facing", "felt"),
    [(2, 1, set()), (16.6, 1, {"wall"}), (16.6, -1, set()), (29.7, 1, {"gap"}), (24, 1, {"sees"})],
)
def test_the_player_has_senses_too(x, facing, felt):
    world = yard(box(17, 1, 18, 9))
    world.add_enemy("grunt", at(27, 1), settings=BLIND)
    world.place_player(at(x, 1), facing=facing)
    world.step()
    senses = world.player.senses._asdict()
    assert senses.pop("ledge") == (x != 16.6)
    assert {name for name in senses if senses[name]} == felt


def test_asking_changes_nothing():
    asked, unasked = (World.from_level("hunted", tile_size=32) for _ in range(2))
    for _ in range(120):
        assert all(it.senses for it in (asked.player, *asked.enemies))
        assert asked.step(Buttons.RIGHT) == unasked.step(Buttons.RIGHT)
    assert asked.save() == unasked.save()


def test_reset_goes_back_to_before_the_first_tick():
    crate, lift = box(6, 1, 7, 2), box(20, 3, 22, 3.5)
    world = yard(crate, moving=[lift], seed=4)
    first, player = world.add_enemy("grunt", at(12, 1)), world.player
    ordered = world.add_enemy("hunter", at(25, 1))
    ordered.go_to(at(15, 1))
    late = world.add_enemy("grunt", at(28, 1))
    told = story(world)
    first.hurt(99)
    world.remove_terrain(crate)
    world.remove_terrain(lift)
    extra = world.add_enemy("brute", at(20, 1))
    play(world, 200)

    for again in (world.copy(), world):
        again.reset()
        assert (again.tick, again.player.position) == (0, at(2, 1))
        assert story(again) == told
        again.remove_terrain(crate)
    world.reset()
    assert (world.enemies, world.player) == ([first, ordered, late], player)
    assert (first.health, first.position, extra.health) == (4, at(12, 1), 0)
    assert world.add_enemy("brute", at(20, 1)).id == extra.id
    raise_by(lift, TILE)
    world.step()
    assert world.platforms[0].center == at(21, 4.25)


def test_a_loaded_world_resets_too():
    world = yard()
    world.add_enemy("grunt", at(12, 1)).go_to(at(20, 1))
    told = story(world)
    loaded = World.load(world.save())
    loaded.reset()
    assert story(loaded) == told


def test_reset_with_a_seed_is_a_new_world_with_that_seed():
    world = World.from_level("meadow", tile_size=32)
    told = story(world)
    world.reset(7)
    assert story(world) == story(World.from_level("meadow", tile_size=32, seed=7)) != told


def test_reset_finishes_a_recording_and_the_next_episode_can_have_its_own(tmp_path):
    with yard() as world:
        world.add_enemy("grunt", at(6, 1), settings=AWARE)
        for name in "ab":
            world.record(tmp_path / f"{name}.rec")
            play(world, 40)
            world.reset()
    assert [run("verify", tmp_path / f"{name}.rec").status for name in "ab"] == [0, 0]
