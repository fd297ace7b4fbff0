"""The blows of a game's own weapons."""

import pytest

from platformer import BadInput, World
from tests.cli.running import run
from tests.library.hosts import BLIND, at, box, hits, play, yard

SHIELDED = BLIND | {"defence": {"block": "front"}}


def facing_the_player(settings=BLIND, x=3.5):
    world = yard(own_player=True)
    return world, world.add_enemy("grunt", at(x, 1), facing=-1, settings=settings)


def test_one_swing_hits_each_victim_once_and_the_next_swing_again():
    world, near = facing_the_player()
    other, far = (world.add_enemy("grunt", at(x, 1), settings=BLIND) for x in (4, 9))
    friend = world.add_enemy("grunt", at(3, 1), settings=BLIND | {"team": "player"})
    hurt, events = [], []
    for swing in (1, 1, 1, 1, 2, 2):
        hurt.append(set(world.strike(box(2, 1, 4.5, 2), 1, id=swing)))
        events += world.step()
    assert hurt == [{near, other}, set(), set(), set(), {near, other}, set()]
    assert [it.health for it in (near, other, far, friend)] == [2, 2, 4, 4]
    assert [(it.by, it.damage, it.direction) for it in hits(events, near.id)] == [
        ("player", 1, 1)
    ] * 2


def test_with_no_id_each_call_is_a_blow_and_the_dead_are_not_hit():
    world, grunt = facing_the_player()
    assert [len(world.strike(box(2, 1, 4, 2), 3)) for _ in range(3)] == [1, 1, 0]
    assert [it.type for it in world.step() if it.type in ("hit", "died")] == ["hit", "hit", "died"]
    assert grunt.health == 0


@pytest.mark.parametrize(
    ("x", "area", "knockback", "is_parried"),
    [
        (3.5, box(2, 1, 7, 2), (0, 0), True),
        (9, box(8.5, 1, 8.8, 2), (0, 0), True),
        (9, box(9.2, 1, 9.5, 2), (0, 0), False),
        (9, box(9.2, 1, 9.5, 2), (90, 0), True),
        (9, box(8, 1, 10, 2), (0, 0), True),
    ],
    ids=["a long sword", "in front", "behind", "a fast bullet", "all over it"],
)
def test_a_shield_stops_what_comes_from_its_side(x, area, knockback, is_parried):
    world, knight = facing_the_player(SHIELDED, x)
    hurt = [world.strike(area, 1, knockback, id="blow") for _ in range(2)]
    outcomes = [event.type for event in world.step() if event.type in ("hit", "parried")]
    assert hurt == [[] if is_parried else [knight], []]
    assert outcomes == ["parried" if is_parried else "hit"]


@pytest.mark.parametrize("defence", ["invulnerable", "ignored"])
def test_some_cannot_be_hurt(defence):
    world, ghost = facing_the_player(BLIND | {"defence": {defence: True}})
    assert (world.strike(box(2, 1, 4, 2), 1), ghost.health) == ([], 4)


def test_its_knockback_and_box_follow_y_down():
    world = World.from_sprites([box(0, 5, 20, 6)], tile_size=40, start=at(1, 5), y_down=True)
    grunt = world.add_enemy("grunt", at(5, 5), settings=BLIND)
    assert world.strike((160, 160, 240, 200), 1, (100, -300)) == [grunt]
    play(world, 3)
    assert (grunt.position[0] > 200, grunt.position[1] < 200) == (True, True)


def test_blows_are_recorded_copied_and_saved(tmp_path):
    world, _ = facing_the_player(SHIELDED | {"health": 30})
    with world:
        world.record(tmp_path / "a.rec")
        for tick in range(90):
            world.strike(box(2, 1, 6, 2), 1, (20, 50), id=tick // 7)
            world.step()
        world.strike(box(2, 1, 9, 2), 1, id=("last", 1))
        twins = world.copy(), World.load(world.save())
        events = play(world, 30)
    assert [play(twin, 30) for twin in twins] == [events, events]
    assert [twin.strike(box(0, 1, 20, 2), 1, id=("last", 1)) for twin in twins] == [[], []]
    assert run("verify", tmp_path / "a.rec").status == 0


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (((1, 2, 3), 1), "box"),
        ((box(2, 1, 4, 2), -1), "damage"),
        ((box(2, 1, 4, 2), 1, "left"), "knockback"),
        ((box(2, 1, 4, 2), 1, (0, 0), object()), "id"),
    ],
)
def test_a_wrong_argument_is_named(arguments, name):
    with pytest.raises(BadInput, match=f"{name} must be"):
        facing_the_player()[0].strike(*arguments)
