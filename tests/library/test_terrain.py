"""The game's own walls, ladders and lifts, and asking about them."""

import random
from itertools import cycle

import pytest

from platformer import BadInput, Buttons, World
from tests.library.hosts import AWARE, TILE, at, block, box, hits, play, raise_by, yard


def test_a_wall_that_is_taken_away_lets_an_enemy_and_a_ray_through():
    wall = [box(10, y, 11, y + 1) for y in range(1, 12)]
    world = yard(*wall)
    world.add_enemy("hunter", at(20, 1), settings=AWARE)
    assert not hits(play(world, 200))
    assert world.raycast(at(2, 1.5), at(20, 1.5)) == pytest.approx(at(10, 1.5))
    for brick in wall[:2]:
        world.remove_terrain(brick)
    assert world.raycast(at(2, 1.5), at(20, 1.5)) is None
    assert hits(play(world, 200))
    assert world.raycast(at(2, 3.5), at(20, 3.5)) == pytest.approx(at(10, 3.5))
    with pytest.raises(BadInput, match="not in the terrain"):
        world.remove_terrain(wall[0])


def test_any_run_of_changes_leaves_the_terrain_that_is_there():
    draw, world, things = random.Random(4), yard(), []
    for _ in range(60):
        if things and draw.random() < 0.45:
            world.remove_terrain(things.pop(draw.randrange(len(things))))
        else:
            x, y = draw.randrange(20, 32) / 2, draw.randrange(2, 6)
            things.append(box(x, y, x + draw.randint(1, 3), y + draw.randint(1, 2)))
            world.add_terrain(things[-1])
        world.step()
        fresh = yard(*things)
        for line in [(at(x / 2 + 0.25, 12), at(x / 2 + 0.25, 0)) for x in range(18, 40)]:
            assert world.raycast(*line) == pytest.approx(fresh.raycast(*line))


def test_terrain_on_someone_or_beyond_reach_is_noticed():
    world = yard()
    world.step()
    world.add_terrain(box(10, 1, 11.5, 2))
    assert world.notices == []
    world.add_terrain(box(1, 1, 3, 2))
    world.add_terrain(box(60, 0, 70, 1))
    assert [it.split()[:3] for it in world.notices] == [
        ["player", "was", "moved"],
        ["terrain", "was", "added"],
    ]


def test_a_ladder_grows_and_shrinks_with_its_top():
    rungs = [box(2, y, 3, y + 1) for y in range(1, 7)]
    world = yard(ladders=rungs[:3], start=(2.5, 1))
    play(world, 90, Buttons.UP)
    assert world.player.position == pytest.approx(at(2.5, 4))
    for rung in rungs[3:]:
        world.add_terrain(rung, kind="ladder")
    play(world, 90, Buttons.UP)
    assert world.player.position == pytest.approx(at(2.5, 7))
    for rung in rungs[2:]:
        world.remove_terrain(rung)
    play(world, 60)
    assert world.player.position == pytest.approx(at(2.5, 3))


def test_a_maps_tile_can_be_taken_away_by_the_sprite_that_shows_it():
    world = World.from_level(":resources:tiled_maps/map.json", tile_size=64)
    assert world.raycast((600, 200), (600, 0)) == pytest.approx((600, 128))
    world.remove_terrain(block(576, 64, 640, 128))
    assert world.raycast((600, 200), (600, 0)) == pytest.approx((600, 64))


def test_an_enemy_learns_the_games_lift_and_rides_it_up():
    lift = box(10, 0.5, 13, 1)
    world = yard(box(13, 1, 30, 10), moving=[lift], start=(20, 10), own_player=True)
    world.add_enemy("hunter", at(3, 1), settings=AWARE)
    while world.tick < 40 * 60:
        raise_by(lift, 3 if world.tick % 240 < 120 else -3)
        if hits(world.step()):
            break
    assert world.tick < 40 * 60
    assert world.platforms[0].center == pytest.approx((11.5 * TILE, lift.top - 10))


@pytest.mark.parametrize("lengths", [[1 / 144], [0.007, 0.031, 0.012]])
def test_it_learns_a_lift_at_any_frame_rate(lengths):
    lift, clock = box(10, 0.5, 13, 1), 0.0
    world = yard(box(13, 1, 30, 10), moving=[lift], start=(20, 10), own_player=True)
    world.add_enemy("hunter", at(3, 1), settings=AWARE)
    for seconds in cycle(lengths):
        clock += seconds
        raise_by(lift, TILE + 180 * (2 - abs(2 - clock % 4)) - lift.top)
        if hits(world.update(seconds)) or clock > 25:
            break
    assert clock < 25


def test_a_lift_that_is_taken_away_drops_its_rider():
    lift = box(1, 4, 3, 4.5)
    world = yard(moving=[lift], start=(2, 4.5))
    play(world, 5)
    world.remove_terrain(lift)
    play(world, 60)
    assert world.player.position == pytest.approx(at(2, 1))


def test_with_y_down_everything_is_mirrored():
    def run(flip):
        ground = [block(0, 0, 1200, 40 * flip), block(400, 40 * flip, 480, 120 * flip)]
        world = World.from_sprites(ground, tile_size=TILE, start=(80, 40 * flip), y_down=flip < 0)
        enemy = world.add_enemy("hunter", (800, 40 * flip), settings=AWARE)
        enemy.hurt(1, (50, 200 * flip))
        for _ in range(200):
            points = [event.position for event in world.step(Buttons.JUMP)]
            points += [enemy.position, enemy.center, enemy.velocity, *enemy.route]
            yield from (value for x, y in points for value in (x, y * flip))

    assert list(run(-1)) == pytest.approx(list(run(1)))


def test_a_route_says_how_long_it_takes_or_why_there_is_none():
    world = yard(box(10, 1, 12, 3), box(20, 1, 21, 15))
    there = world.route(at(2, 1), at(15, 1), "hunter")
    assert (bool(there), there.reason, 1 < there.seconds < 4) == (True, None, True)
    assert max(y for _, y in there.points) >= 3 * TILE
    assert there.points[-1] == pytest.approx(at(15, 1), abs=TILE)
    beyond = world.route(at(2, 1), at(25, 1), "hunter")
    assert not beyond
    assert "high" in beyond.reason


@pytest.mark.parametrize("own_player", [False, True])
def test_a_moving_hazard_hurts_and_is_no_floor(own_player):
    saw = box(8, 1, 9, 2)
    world = yard(hazards=[saw], moving=[saw], start=(5, 1), own_player=own_player)
    events = []
    while not hits(events):
        saw.left, saw.right = saw.left - 2, saw.right - 2
        events = world.step()
    assert hits(events)[0].by == "spikes" and saw.left == pytest.approx(5.35 * 40, abs=2.1)
    assert world.raycast(at(4, 1.5), at(9, 1.5)) is None


def test_a_moving_ladder_is_refused():
    ladder = box(8, 1, 9, 4)
    with pytest.raises(BadInput, match="cannot move"):
        yard(ladders=[ladder], moving=[ladder])
