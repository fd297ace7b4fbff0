"""What a game needs in order to draw and animate the characters itself."""

from itertools import groupby, pairwise

import pytest
from pytest import approx

from platformer import BadInput, Buttons, World
from tests.library.hosts import AWARE, TILE, at, box, play, yard

LEVEL = """
vars: {wave: 2}
legend: {h: {item: heart}}
platforms: [{size: [2, 0.5], path: [[3, 4], [90, 4]], speed: 3}]
player: {set: {health: 9, body: {height: 1.2}}}
grid: |
  ......
  P.h.oG
  ######
"""


@pytest.fixture
def level(tmp_path):
    (tmp_path / "a.yaml").write_text(LEVEL, encoding="utf-8")
    return tmp_path / "a.yaml"


@pytest.mark.parametrize("lengths", [[1 / 144], [1 / 60], [1 / 25], [0.004, 0.021, 0.009]])
def test_a_steady_run_is_drawn_steadily_at_any_frame_rate(lengths):
    world = yard()
    for _ in range(30):
        world.update(1 / 60, Buttons.RIGHT)
    for seconds in lengths * 8:
        before = world.player.smooth_position[0]
        world.update(seconds, Buttons.RIGHT)
        speed = world.player.velocity[0]
        assert (world.player.smooth_position[0] - before) / seconds == approx(speed)
        assert 0 <= world.player.position[0] - world.player.smooth_position[0] <= speed / 60 + 1e-6
    world.step(Buttons.RIGHT)
    assert world.player.smooth_position == world.player.position


def test_shots_and_platforms_are_smooth_too(level):
    world = World.from_level(level, tile_size=TILE)
    gun = {"attack": {"kind": "ranged", "reach": 20, "projectile_speed": 2}}
    world.add_enemy("grunt", at(4.5, 1), facing=-1, settings=AWARE | gun)
    while not world.shots:
        world.update(1 / 60)
    world.update(1 / 30)
    places = []
    for _ in range(9):
        world.update(1 / 144)
        places.append((world.shots[0].smooth_position[0], world.platforms[0].smooth_center[0]))
    for (shot, lift), (next_shot, next_lift) in pairwise(places):
        assert (next_shot - shot, next_lift - lift) == approx((-80 / 144, 120 / 144), rel=0.05)


def test_one_who_is_put_somewhere_is_not_drawn_on_the_way():
    world = yard()
    world.update(1 / 60)
    world.place_player(at(20, 1))
    world.update(1 / 60)
    assert world.player.smooth_position == approx(at(20, 1))


def test_an_attack_and_a_state_say_how_far_they_have_gone():
    world = yard()
    settings = AWARE | {"attacks": {"chop": {"windup": 0.5, "recovery": 0.25}}, "vars": {"rage": 3}}
    grunt = world.add_enemy("grunt", at(3, 1), facing=-1, settings=settings)
    assert (grunt.archetype, grunt.max_health, grunt.vars) == ("grunt", 4, {"rage": 3})
    assert (grunt.attack_name, grunt.attack_progress, grunt.state_time) == (None, 0, 0)
    seen = []
    for _ in range(150):
        struck = any(event.type == "swung" for event in world.step())
        seen.append(
            (grunt.state, grunt.state_time, grunt.attack_name, grunt.attack_progress, struck)
        )
    progress = [
        it[3] for it in next(list(g) for name, g in groupby(seen, lambda it: it[2]) if name)
    ]
    assert (progress, progress[0], progress[-1]) == (sorted(progress), 0, 1)
    assert {it[2:4] for it in seen if it[4]} == {("chop", 0.5)}
    for before, after in pairwise(seen):
        assert after[1] == approx(before[1] + 1 / 60 if before[0] == after[0] else 0)


def test_a_levels_area_goals_items_and_variables(level):
    world = World.from_level(level, tile_size=10)
    assert (world.area, world.goals, world.vars) == ((0, 0, 60, 30), [(55, 10)], {"level.wave": 2})
    assert set(world.items) == {("heart", (25, 15)), ("coin", (45, 15))}
    assert [it.item for it in play(world, 45, Buttons.RIGHT) if it.type == "took"] == ["coin"]
    assert world.player.items == {"coin": 1}
    assert World.from_level(level, tile_size=10, y_down=True).area == (0, 30, 60, 0)


def test_a_ray_finds_one_way_floors_only_if_asked():
    world = yard(one_way=[box(4, 2, 8, 3)])
    found = [world.raycast(at(5, 6), at(5, 0), floors=floors) for floors in (False, True)]
    assert found == [approx(at(5, 1)), approx(at(5, 3))]


def test_the_player_can_be_given_as_settings(level):
    small = {"body": {"width": 0.5}, "health": 2}
    usual, player = yard().player, yard(player=small).player
    assert (player.size, player.max_health) == ((20, usual.size[1]), 2)
    player = World.from_level(level, tile_size=TILE, player=small).player
    assert (player.size, player.max_health) == ((20, 48), 2)
    for make in (yard, lambda **options: World.from_level(level, tile_size=TILE, **options)):
        with pytest.raises(BadInput, match=r"^player: .*Did you mean 'width'"):
            make(player={"body": {"widht": 1}})
