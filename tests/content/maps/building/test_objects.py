"""Characters, moving platforms, coins and the rest, from classes and properties."""

import pytest

from platformer.character.buttons import UP
from platformer.content.errors import BadInput
from platformer.world.level import Platform
from platformer.world.simulation import Simulation
from platformer.world.things.posts import Sign
from tests.content.maps.tiled import (
    PLAYER,
    box,
    load,
    objects,
    properties,
    said,
    tiles,
    tileset,
    tmx,
)
from tests.helpers import placed

MARKS = "........ ........ .2.3.4.5 ........"


def furnished(folder, *shapes, layer="Things", hints=""):
    return load(folder, tmx(tiles("Ground"), objects(layer, *shapes)), hints=hints)


def of_class(name, left=4, **values):
    return box(left, 2, attributes=f'type="{name}"', **values)


def test_the_documented_classes(tmp_path):
    marks = [of_class(name, x) for x, name in enumerate(("Player", "coin", "checkpoint", "goal"))]
    text = tmx(
        properties({"name": "Harbour", "theme": "cave"}),
        tiles("Ground"),
        objects("Things", *marks, of_class("sign", text="Hello")),
    )
    level = load(tmp_path, text).level
    assert level.player.at == (0.5, 1)
    assert (level.coins, level.checkpoints, level.goals) == (((1.5, 1),), ((2.5, 1),), ((3.5, 1),))
    assert placed(level, Sign) == (Sign(at=(4.5, 1), text="Hello"),)
    assert (level.name, level.theme) == ("Harbour", "cave")


def test_painted_coins(tmp_path):
    level = load(
        tmp_path, tmx(tiles("Ground"), tiles("Coins", "........ " * 2 + ".22..... " * 2))
    ).level
    assert level.coins == ((1.5, 0), (1.5, 1), (2.5, 0), (2.5, 1))


def test_an_enemys_properties_override_its_archetype(tmp_path):
    movement = f'<property name="movement" type="class">{properties({"max_slope": 20})}</property>'
    values = {"health": 9, "run_speed": 3.5, "vision.calm.radius": 2, "look.tint": "#ff112233"}
    inner = properties(values | {"guards_goal": "true", "patrol": 7, "maxdx": 4})
    inner = inner.replace("</properties>", movement + "</properties>")
    guard = box(4, 2, 1, 1, 'type="grunt" name="guard"', inner)
    loaded = furnished(tmp_path, guard, box(7, 3, 0, 0, 'id="7"'), layer="Enemies")
    (enemy,) = loaded.level.enemies
    assert (enemy.id, enemy.patrol, enemy.guards_goal) == ("guard", (4.5, 7), True)
    given = enemy.settings
    assert (given.health, given.movement.run_speed, given.movement.max_slope) == (9, 3.5, 20)
    assert (given.vision.calm.radius, given.look.tint) == (2, "#112233")
    assert "not settings: maxdx" in said(loaded)


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (of_class("grunt", health="lots"), "must be a number"),
        (of_class("grunt", **{"movement.run_sped": 3}), "run_speed"),
        (of_class("grunt", patrol=55), "object 55"),
        (of_class("moving_platform", dx="far"), "dx must be a number"),
        (of_class("moving_platform", path=55), "object 55"),
    ],
)
def test_a_bad_property_is_refused_at_its_object(tmp_path, shape, message):
    with pytest.raises(BadInput, match=rf"map\.tmx:11:1: .*{message}"):
        furnished(tmp_path, shape)


def test_an_unknown_enemy_becomes_the_default_until_a_level_file_says(tmp_path):
    loaded = furnished(tmp_path, of_class("tooth"), layer="Enemies")
    assert [enemy.archetype for enemy in loaded.level.enemies] == ["grunt"]
    assert 'unknown enemy "tooth"' in said(loaded)

    (tmp_path / "biter.yaml").write_text("health: 8")
    hints = "spawns: {tooth: biter.yaml, pearl: coin}"
    loaded = furnished(tmp_path, of_class("tooth"), of_class("pearl", 6), hints=hints)
    assert [enemy.settings.health for enemy in loaded.level.enemies] == [8]
    assert loaded.level.coins == ((6.5, 1),)
    assert "unknown enemy" not in said(loaded)


def test_the_plainest_spawn_wins(tmp_path):
    loaded = furnished(tmp_path, box(6, 2), of_class("spawn"), PLAYER, layer="Player")
    assert loaded.level.player.at == (0.5, 1)


def test_the_door_that_the_player_came_by_is_not_the_goal(tmp_path):
    assert furnished(tmp_path, PLAYER, of_class("door", 0)).level.goals == ()
    assert furnished(tmp_path, PLAYER, of_class("door", 0), of_class("door", 7)).level.goals == (
        (7.5, 1),
    )


def test_objects_parked_outside_the_map_are_left_there(tmp_path):
    loaded = furnished(tmp_path, of_class("grunt", -5))
    assert loaded.level.enemies == ()
    assert "outside the map" in said(loaded)


def test_with_no_spawn_it_starts_clear_of_spikes_and_pits_and_off_the_roof(tmp_path):
    ground = "11111111 1....... 1....... 1....... 1....... 1....... 11.11111"
    spikes = "........ " * 5 + ".2.2.... ........"
    loaded = load(tmp_path, tmx(tiles("Ground", ground), tiles("Spikes", spikes), height=7))
    assert loaded.level.player.at == (5.5, 1)
    assert "no spawn point" in said(loaded)


LINE = box(0, 0, 0, 0, 'id="5"', '<polyline points="0,0 32,0 32,-16"/>')


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"dx": 3, "speed": 4}, {"path": ((2, 2.75), (5, 2.75)), "speed": 4}),
        ({"dy": -1, "speed": 64}, {"path": ((2, 2.75), (2, 1.75)), "speed": 4}),
        (
            {"spin": 30, "one_way": "true"},
            {"path": ((2, 2.75),), "speed": 0, "spin": 30, "kind": "one_way"},
        ),
        ({"path": 5}, {"path": ((2, 2.75), (4, 2.75), (4, 3.75)), "speed": 2}),
        (
            {"change_x": -1, "boundary_left": 16, "boundary_right": 96},
            {"path": ((5, 2.75), (2, 2.75)), "speed": 3.75, "phase": 48},
        ),
    ],
)
def test_moving_platforms(tmp_path, values, expected):
    line = [LINE] if "path" in values else []
    level = furnished(tmp_path, box(1, 1, 2, 0.5, **values), *line, layer="Platforms").level
    assert level.platforms == (Platform(size=(2, 0.5), **expected),)
    assert level.polygons == ()


def test_a_hazard_takes_a_class_or_a_level_file_and_not_just_a_name(tmp_path):
    named = box(4, 2, attributes='name="old_saw"')
    assert len(furnished(tmp_path, of_class("old_saw")).level.polygons) == 1
    assert len(furnished(tmp_path, named, hints="spikes: [old_saw]").level.polygons) == 1
    loaded = furnished(tmp_path, named)
    assert loaded.level.polygons == ()
    assert 'ignored, or only drawn: "old_saw"' in said(loaded)


@pytest.mark.parametrize("purpose", ["goal", "checkpoint"])
@pytest.mark.parametrize(
    ("ground", "area", "foot"),
    [
        ("........ ........ 11111111 11111111", (4, 0, 4, 4), (6, 2)),  # the map's full height
        ("11111111 ........ ........ 11111111", (4, -1, 2, 6), (5, 1)),  # through a roof
        ("........ ........ ........ 11111...", (4, 0, 4, 4), (4.5, 1)),  # mostly over a pit
        ("........ ........ ........ 11111111", (4, 0, 1, 2), (4.5, 2)),  # in the air
        ("........ ........ ........ 11111111", (8, 0, 2, 4), (7.5, 1)),  # just past the edge
    ],
)
def test_a_goal_drawn_as_an_area_stands_on_the_floor_within_it(
    tmp_path, purpose, ground, area, foot
):
    text = tmx(tiles("Ground", ground), objects("o", box(*area, attributes=f'type="{purpose}"')))
    assert getattr(load(tmp_path, text).level, f"{purpose}s") == (foot,)


def test_a_name_in_spawns_that_meets_nothing_is_pointed_out(tmp_path):
    loaded = furnished(tmp_path, of_class("Tooth"), hints="spawns: {toth: brute}")
    assert 'no layer, class or property "toth". Did you mean "Tooth"?' in said(loaded)
    assert "no layer" not in said(
        furnished(tmp_path, of_class("Tooth"), hints="spawns: {tooth: brute}")
    )


@pytest.mark.parametrize("kind", ["killing_floor", "RespawnPlayer", "DeathTrigger", "OutOfBounds"])
@pytest.mark.parametrize("given_as", ["type", "name"])
def test_kill_zones_hurt(tmp_path, given_as, kind):
    level = furnished(tmp_path, box(4, 2, attributes=f'{given_as}="{kind}"')).level
    assert ([polygon.kind for polygon in level.polygons], level.checkpoints) == (["spikes"], ())


def test_an_enemys_damage_does_not_make_it_a_hazard(tmp_path):
    level = furnished(tmp_path, of_class("tooth", damage=2), layer="Enemies").level
    assert [enemy.settings.attack.damage for enemy in level.enemies] == [2]


@pytest.mark.parametrize(
    "spawner",
    [
        box(3, 2, attributes='type="spawn" name="blue_potion"'),
        box(3, 2, attributes='type="spawn" name="gizmo"'),
        of_class("spawn", 3, makes="chest"),
    ],
)
def test_the_player_starts_at_the_entrance_and_not_at_a_spawner(tmp_path, spawner):
    doors = [box(x, 2, attributes=f'type="door" name="{n}"') for x, n in ((7, "main"), (0, "next"))]
    level = furnished(tmp_path, spawner, *doors).level
    assert (level.player.at, level.goals) == ((7.5, 1), ((0.5, 1),))


def test_marker_tiles_count_on_a_hidden_layer(tmp_path):
    kinds = enumerate(("player", "coin", "grunt", "goal"), 1)
    sets = tileset("".join(f'<tile id="{number}" type="{kind}"/>' for number, kind in kinds))
    shown, hidden = (
        load(tmp_path, tmx(tiles("Ground"), tiles("Marks", MARKS, flag), sets=sets)).level
        for flag in ("", 'visible="0"')
    )
    assert hidden == shown
    assert (hidden.player.at, len(hidden.enemies), hidden.goals) == ((1.5, 1), 1, ((7.5, 1),))


HOUSE = "................ " * 5 + "1111111111111111 " + "1......1.......1 " * 4 + "1111111111111111"


@pytest.mark.parametrize(
    ("inside", "room"),
    [([], (1, 15)), ([box(14, 9, attributes='type="goal"')], (8, 15))],
)
@pytest.mark.parametrize("walls", ["tiles", "lines"])
def test_with_no_spawn_it_starts_in_the_room_that_holds_the_goal(tmp_path, inside, room, walls):
    lines = [box(0, 6, 16, 0), box(0, 10, 16, 0), box(7.5, 6, 0, 4)]
    house = tiles("Ground", HOUSE) if walls == "tiles" else objects("Collision", *lines)
    text = tmx(house, objects("o", *inside), width=16, height=11)
    x, y = load(tmp_path, text).level.player.at
    assert (y, room[0] - 1 < x < room[1] + 1) == (1, True)


@pytest.mark.parametrize(
    ("values", "line"),
    [({"line": "platform1"}, 'name="platform1"'), ({"rail": "Way"}, 'name="way"'), ({}, "")],
    ids=["line", "any property", "it starts on the platform"],
)
def test_a_platform_follows_a_line_which_is_then_no_floor(tmp_path, values, line):
    mover = box(1, 1, 2, 0.5, 'type="movingplatform"', **values)
    way = box(2, 1.25, 0, 0, line, '<polyline points="0,0 64,0"/>')
    level = furnished(tmp_path, mover, way, layer="Platforms").level
    assert ([each.path for each in level.platforms], level.polygons) == (
        [((2, 2.75), (6, 2.75))],
        (),
    )


def test_a_platform_that_stands_still_says_so(tmp_path):
    assert "stands still" in said(furnished(tmp_path, of_class("moving_platform")))


def test_a_ladder_drawn_as_a_line_can_be_climbed(tmp_path):
    ladder = box(0.5, 0, 0, 0, 'type="ladder"', '<polyline points="0,0 0,48"/>')
    world = Simulation(furnished(tmp_path, PLAYER, ladder).level)
    for _ in range(90):
        world.step(UP)
    assert world.frame().actors[0].y == 4


def test_a_spring_throws_as_high_as_the_map_says(tmp_path):
    layers = (
        tiles("Ground"),
        objects("o", box(0, 0, attributes='type="player"'), of_class("spring", 0)),
    )
    world = Simulation(load(tmp_path, tmx(properties({"spring_height": 12}), *layers)).level)
    heights = [world.step(0) or world.frame().actors[0].y for _ in range(90)]
    assert max(heights) == pytest.approx(2 + 12, abs=0.3)
