"""A player whom the game moves, and whose health it keeps."""

import gc
import math
import random
import tracemalloc

import pytest

from platformer import Buttons, World
from tests.cli.running import run
from tests.library.hosts import AWARE, BLIND, TILE, at, box, hits, play, raise_by, yard


def follow(world, places):
    events = []
    for place in places:
        world.place_player(place)
        events += world.step()
    return events


def test_it_is_hit_but_never_killed_moved_or_sent_back():
    world = yard(own_player=True, hazards=[box(1, 1, 2, 1.5)])
    world.add_enemy("grunt", at(6, 1), settings=AWARE | {"attack": {"damage": 3}})
    events = follow(world, [at(4, 1)] * 600 + [at(1.5, 1)] * 130 + [at(-3, -50)] * 90)
    assert {(hit.by, hit.damage, hit.direction) for hit in hits(events)} == {
        ("grunt-1", 3, -1),
        ("spikes", 1, None),
    }
    assert sum(hit.damage for hit in hits(events)) > world.player.health == 5
    assert not {"died", "respawned"} & {event.type for event in events if event.actor == "player"}
    assert world.player.position == pytest.approx(at(-3, -50))


@pytest.mark.parametrize("slop", [0, 3, -3], ids=["exact", "hovering", "sunk"])
def test_its_speed_facing_and_footing_come_from_its_places(slop):
    world, player = (world := yard(own_player=True, start=(10, 1))), world.player
    follow(world, [(400 - 4 * n, TILE + slop) for n in range(10)])
    assert (player.facing, player.grounded) == (-1, True)
    assert player.velocity == pytest.approx((-240, 0))
    events = follow(world, [(364 + 2 * n, TILE + slop + 10 * n - n * n / 2) for n in range(1, 6)])
    assert (player.facing, player.grounded) == (1, False)
    assert player.velocity == pytest.approx((120, 330))
    events += follow(world, [(374, TILE + slop)] * 2)
    assert [event.type for event in events] == ["jumped", "landed"]
    follow(world, [at(25, 1)])
    assert player.velocity == (0, 0)


def test_at_half_the_frame_rate_its_speed_is_steady_and_it_stops_when_places_do():
    world = yard(own_player=True)
    for frame in range(5):
        world.place_player((80 + 8 * frame, TILE))
        world.update(1 / 30)
    assert world.player.velocity == pytest.approx((240, 0))
    play(world, 5)
    assert world.player.velocity == (0, 0)


@pytest.mark.parametrize("rate", [75, 144, 165])
def test_on_a_fast_screen_its_speed_is_steady(rate):
    world, speeds = yard(own_player=True), []
    for frame in range(rate):
        world.place_player((80 + 240 * frame / rate, TILE))
        world.update(1 / rate)
        speeds.append(world.player.velocity[0])
    assert speeds[10:] == pytest.approx([240] * (rate - 10))


@pytest.mark.parametrize("lengths", [(0.004, 0.03), (0.001, 0.012), (0.015, 0.018), (0.02, 0.12)])
def test_on_uneven_frames_its_speed_is_still_true(lengths):
    world, draws, x, speeds = yard(own_player=True), random.Random(1), 80.0, []
    while x < 500:
        seconds = draws.uniform(*lengths)
        x += 200 * seconds
        world.place_player((x, TILE))
        world.update(seconds)
        speeds.append(world.player.velocity[0])
        assert world.player.smooth_position == pytest.approx((x, TILE))
    assert speeds[6:] == pytest.approx([200] * (len(speeds) - 6))


def test_a_leap_between_frames_is_no_speed():
    world = yard(own_player=True)
    for x in (80, 82, 84, 900):
        world.place_player((x, TILE))
        world.update(1 / 30)
    assert (world.player.position[0], world.player.velocity) == (pytest.approx(900), (0, 0))


@pytest.mark.parametrize("advance", [World.step, lambda world: world.update(1 / 20)])
def test_a_speed_and_a_facing_that_are_given_are_believed(advance):
    world = yard(own_player=True)
    for frame in range(4):
        world.place_player((200 + 3 * frame, TILE), velocity=(150, 0), facing=-1)
        advance(world)
    assert (world.player.velocity, world.player.facing) == (pytest.approx((150, 0)), -1)


def test_the_librarys_own_player_can_be_thrown_from_a_place():
    world = yard()
    world.place_player(at(9, 4), velocity=(0, 400), facing=-1)
    world.step()
    assert (world.player.position[1] > 4 * TILE, world.player.facing) == (True, -1)


def test_it_attacks_with_the_attack_button():
    world = yard(own_player=True)
    grunt = world.add_enemy("grunt", at(1, 1), settings=BLIND)
    for _ in range(20):
        world.place_player(at(2, 1), facing=-1)
        world.step(Buttons.ATTACK)
    assert grunt.health == grunt.max_health - 1


def test_it_rides_a_lift_and_climbs_a_ladder():
    lift = box(5, 2, 7, 2.5)
    world = yard(own_player=True, moving=[lift], ladders=[box(10, 1, 11, 9)], start=(6, 2.5))
    for _ in range(20):
        raise_by(lift, 2)
        follow(world, [(6 * TILE, lift.top)])
    assert (world.player.grounded, world.player.velocity) == (True, pytest.approx((0, 120)))
    follow(world, [(10.5 * TILE, 2 * TILE + 3 * n) for n in range(9)])
    assert world.player.mode == "ladder"


def test_placing_it_every_frame_grows_neither_memory_nor_explain(tmp_path):
    def pace(ticks):
        follow(world, (at(15 + 5 * math.sin(world.tick / 50), 1) for _ in range(ticks)))
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    world = yard(own_player=True)
    tracemalloc.start()
    try:
        growth = -pace(720) + pace(1440)
    finally:
        tracemalloc.stop()
    assert growth < 1440 * 20  # bytes; a kept command takes over 500
    with world:
        world.record(tmp_path / "a.rec")
        pace(200)
    assert run("verify", tmp_path / "a.rec").status == 0
    assert len(run("explain", tmp_path / "a.rec").out.splitlines()) < 10
