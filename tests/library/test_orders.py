"""What a game can do to an enemy, and learn of it."""

import pytest

from platformer import BadInput
from tests.cli.running import run
from tests.library.hosts import AWARE, TILE, at, box, hits, play, raise_by, yard

BLIND = {"vision": {"calm": {"radius": 0}, "chase": {"radius": 0}}}


def test_a_bullet_hurts_throws_and_at_last_kills():
    world = yard()
    enemy = world.add_enemy("grunt", at(20, 1), settings={"health": 3})
    enemy.hurt(2, knockback=(300, 200))
    assert enemy.health == 3
    (hit,) = hits(world.step(), enemy.id)
    assert (hit.by, hit.damage, hit.direction) == ("player", 2, 1)
    assert (enemy.health, enemy.state, enemy.target) == (1, "hitstun", "player")
    assert enemy.velocity == pytest.approx((300, 200), rel=0.4)
    enemy.hurt(5)
    assert "died" in [event.type for event in play(world, 600)]
    assert (world.enemies, enemy.health) == ([], 0)


def test_one_that_is_removed_goes_at_once_and_its_id_is_not_given_again():
    world = yard()
    first = world.add_enemy("grunt", at(20, 1))
    first.remove()
    second = world.add_enemy("grunt", at(22, 1))
    second.remove()
    assert "died" not in [event.type for event in world.step()]
    first.hurt(1)
    assert (world.step(), world.enemies) == ([], [])
    assert world.add_enemy("grunt", at(20, 1)).id == "grunt-3"


def test_it_goes_where_it_is_told_and_then_has_its_own_mind_again():
    world = yard(box(20, 1, 24, 3))
    enemy = world.add_enemy("hunter", at(10, 1), settings=AWARE)
    enemy.go_to(at(22, 3))
    play(world, 30)
    assert enemy.reason
    assert enemy.route[-1] == pytest.approx(at(22, 3), abs=2 * TILE)
    while enemy.state == "ordered" and world.tick < 600:
        world.step()
    assert enemy.position == pytest.approx(at(22, 3), abs=TILE)
    assert hits(play(world, 400))


def test_it_enters_a_state_of_its_own():
    world = yard()
    states = {"states": {"nap": {"do": "wait", "go": {"idle": "time > 1"}}}}
    enemy = world.add_enemy("grunt", at(20, 1), settings=states)
    enemy.enter("nap")
    assert [event.state for event in play(world, 70) if event.type == "entered"] == ["nap", "idle"]
    with pytest.raises(BadInput, match="Did you mean 'nap'"):
        enemy.enter("napp")


def test_a_noise_draws_those_who_can_hear_it():
    world = yard()
    listener = BLIND | {"hearing": {"radius": 3}}
    near, far = (world.add_enemy("grunt", at(x, 1), settings=listener) for x in (20, 29))
    world.noise(at(15, 1), radius=8 * TILE)
    play(world, 5)
    assert (near.state, far.state) == ("investigate", "idle")


def test_it_keeps_to_its_beat():
    world = yard()
    enemy = world.add_enemy("grunt", at(20, 1), settings=BLIND, patrol=(17 * TILE, 24 * TILE))
    xs = []
    for _ in range(1200):
        world.step()
        xs.append(enemy.position[0])
    assert (min(xs), max(xs)) == pytest.approx((17 * TILE, 24 * TILE), abs=TILE / 2)


def test_a_shot_is_a_point_with_an_id_an_owner_and_a_velocity():
    world = yard()
    world.add_enemy("archer", at(9, 1), settings=AWARE)
    while not world.shots and world.tick < 600:
        world.step()
    (shot,) = world.shots
    world.step()
    (x, y), (vx, vy) = shot, shot.velocity
    assert (world.shots[0].id, shot.owner, vx < 0) == (shot.id, "archer-1", True)
    assert world.shots[0] == pytest.approx((x + vx / 60, y + vy / 60))


def test_the_overlay_is_plain_shapes_in_the_games_pixels():
    world = yard()
    enemy = world.add_enemy("grunt", at(5, 1), facing=-1)
    for _ in range(30):
        world.overlay()
        world.step()
    overlay = world.overlay()
    assert enemy.reason in " ".join(label.text for label in reversed(overlay.labels))
    assert overlay.labels[0].position == pytest.approx(enemy.position, abs=3 * TILE)
    assert any(
        point == pytest.approx(enemy.center, abs=TILE) for point in overlay.polygons[0].points
    )
    assert len(world.overlay(shapes=True).lines) > len(overlay.lines) > 0
    assert not world.overlay(view=box(60, 0, 70, 10)).labels


def test_every_change_enters_the_recording(tmp_path):
    lift, crate, path = box(10, 2, 12, 2.5), box(15, 1, 16, 2), tmp_path / "a.rec"
    with yard(crate, moving=[lift], own_player=True) as world:
        one, other = (world.add_enemy("hunter", at(x, 1), settings=AWARE) for x in (20, 25))
        world.add_terrain(box(5, 5, 6, 6))
        world.record(path)
        world.add_terrain(box(19.5, 1, 20.5, 2))  # where an enemy stands
        changes = [
            lambda: one.hurt(1, (100, 100)),
            lambda: world.remove_terrain(crate),
            lambda: other.go_to(at(28, 1)),
            lambda: world.add_terrain(box(8, 1, 9.5, 2)),
            lambda: world.route(at(2, 1), at(28, 1), "hunter"),
            lambda: world.noise(at(3, 1), 400),
            lambda: one.enter("return"),
            other.remove,
        ]
        for change in changes:
            change()
            for _ in range(20):
                raise_by(lift, 1)
                world.place_player((80 + world.tick, TILE))
                world.step()
    assert run("verify", path).status == 0
    assert run("explain", path).status == run("compare", path).status == 0


def test_a_companion_that_comes_back_is_the_same_character():
    world = yard()
    mind = {"team": "player", "start": "heel", "states": {"heel": {"do": {"follow": "player"}}}}
    dog = world.add_enemy("grunt", at(4, 1), settings=mind | {"behaviour": {"corpse_time": 0.1}})
    dog.hurt(99)
    play(world, 20)
    assert (world.enemies, dog.health) == ([], 0)
    world.place_player(at(2, -9))
    play(world, 60)
    assert (world.enemies, dog.state, dog.health > 0) == ([dog], "heel", True)
