"""A reading is judged by its result: a flawed one gives way to the next, or is doubtful."""

import json

import pytest
from PIL import Image

from platformer.content.errors import BadInput
from platformer.content.maps.meaning.vocabulary import Purpose, purpose_of
from tests.content.maps.tiled import (
    box,
    doubts,
    load,
    objects,
    other_reading,
    picture,
    properties,
    said,
    shapes,
    tiles,
    tileset,
    tmx,
)

EMPTY = "............"
FLOOR = f"{EMPTY} " * 5 + "111111111111"
LEDGE = f"{EMPTY} {EMPTY} {EMPTY} ....2222.... {EMPTY} {EMPTY}"
FULL = "222222222222 " * 6
JUST_THE_FLOOR = f"{EMPTY} " * 5 + "############"


def wide(*layers, sets=None):
    return tmx(*layers, sets=sets, width=12, height=6)


def standing(kind, x, floor=5, **values):
    return box(x, floor - 1, 1, 1, f'type="{kind}"', **values)


def cast(*more):
    return objects("Things", standing("player", 1), *more)


@pytest.mark.parametrize(
    ("name", "purpose"),
    [
        ("ItemBox", Purpose.UNSUPPORTED),
        ("treasure_chest_2", Purpose.UNSUPPORTED),
        ("CoinBlock", Purpose.GROUND),
        ("coin_gold", Purpose.ITEM),
        ("BossDoor", Purpose.DOOR),
        ("Ghost Platforms", Purpose.PLATFORM),
        ("enemy_ground", Purpose.ENEMY),
        ("EnemyWalls", Purpose.FENCE),
        ("enemy_collision", Purpose.FENCE),
        ("AI bounds", Purpose.FENCE),
        ("player and enemy collision", Purpose.SOLID),
    ],
)
def test_words_qualify_one_another(name, purpose):
    assert purpose_of(name) is purpose


MISLEADING = {
    "the floor is in the foreground": [tiles("Platforms", LEDGE), tiles("Foreground", FLOOR)],
    "the floor is in the background": [tiles("Ground", LEDGE), tiles("Background", FLOOR), cast()],
    "the floor has no name": [tiles("A", LEDGE), tiles("B", FLOOR), cast()],
    "the floor is unnamed shapes": [tiles("Ground", LEDGE), objects("B", box(0, 5, 12)), cast()],
    "walls are the backdrop": [tiles("Walls", FULL), tiles("Ground", FLOOR)],
    "walls are behind the start": [
        tiles("Walls", "22222....... " * 5 + EMPTY),
        tiles("Ground", FLOOR),
        cast(),
    ],
    "walls are behind the coins": [
        tiles("Walls", ".......22222 " * 5 + EMPTY),
        tiles("Ground", FLOOR),
        cast(standing("coin", 8, 3), standing("coin", 9, 3)),
    ],
    "the air is painted": [tiles("Ground", FLOOR.replace(".", "2"))],
    "the air is marked": [tiles("Collision", FLOOR.replace(".", "2")), cast()],
    "a hazard is all round the start": [tiles("Danger", FULL), tiles("Ground", FLOOR), cast()],
    "a zone of rain collides": [
        tiles("Ground", FLOOR),
        objects("Zones", box(6, 0, 5, 5, 'name="drizzle"', collide="true")),
    ],
    "a room's bounds are among its colliders": [
        objects("Collision", box(0, 5, 12), box(0, 0, 12, 6, 'name="room 1"')),
        cast(),
    ],
}


@pytest.mark.parametrize("layers", MISLEADING.values(), ids=MISLEADING)
def test_a_flawed_reading_gives_way_to_the_next_and_says_so(tmp_path, layers):
    loaded = load(tmp_path, wide(*layers))
    rows = picture(loaded).split()
    assert (rows[4:], rows[0], shapes(loaded)) == ([EMPTY, "############"], EMPTY, set())
    assert any(", since " in doubt for doubt in doubts(loaded))


def test_the_lines_of_an_overturned_reading_bring_it_back(tmp_path):
    text = wide(*MISLEADING["walls are behind the start"])
    assert picture(other_reading(tmp_path, text)).split()[0] == "#####......."


def test_the_lines_of_another_doubt_keep_what_was_overturned(tmp_path):
    layers = *MISLEADING["the air is marked"], tiles("Extra", LEDGE.replace("2", "3"))
    doubt = next(it for it in doubts(load(tmp_path, wide(*layers))) if '"Extra"' in it)
    hints = "\n".join(line.strip() for line in doubt.splitlines()[2:])
    rows = picture(load(tmp_path, wide(*layers), hints=hints)).split()
    assert rows[3:] == ["....####....", EMPTY, "############"]


def test_a_maps_only_layer_may_paint_its_air(tmp_path):
    text = wide(tiles("Tile Layer 1", FLOOR.replace(".", "2")))
    assert picture(load(tmp_path, text)) == JUST_THE_FLOOR


def test_a_polygon_round_the_whole_level_is_hollow(tmp_path):
    cave = '<object x="8" y="8"><polygon points="0,0 176,0 176,72 0,72"/></object>'
    loaded = load(tmp_path, wide(objects("Collision", cave), cast()))
    assert "#" not in picture(loaded)
    assert [len(polygon.points) for polygon in loaded.level.polygons] == [2] * 4


@pytest.mark.parametrize(
    ("layers", "flaw"),
    [
        ([objects("o", box(0, 2, 3, 4, 'type="solid"')), cast()], "starts inside solid ground"),
        ([tiles("Ground", LEDGE), cast()], "no safe ground under the start"),
        ([tiles("Ground", FLOOR), cast(standing("spikes", 1))], "starts in a hazard"),
        (
            [
                tiles(
                    "Solid", f"{EMPTY} {EMPTY} 111......... 1.1......... 1.1......... {'1' * 12}"
                ),
                cast(),
            ],
            "walled in",
        ),
    ],
)
def test_what_the_map_says_outright_is_kept_and_its_flaw_is_named(tmp_path, layers, flaw):
    loaded = load(tmp_path, wide(*layers))
    assert [flaw in doubt and ", since " not in doubt for doubt in doubts(loaded)] == [True]


def test_a_level_file_is_not_second_guessed(tmp_path):
    text = wide(*MISLEADING["walls are behind the start"])
    loaded = load(tmp_path, text, hints="solid: [Walls, Ground]")
    assert (picture(loaded).split()[0], doubts(loaded)) == ("#####.......", [])


def test_sound_maps_are_left_alone(tmp_path):
    """A start in the air, a coin in a block and unseen walls at the ends are all usual."""
    ends = objects("Walls", box(0, 0, 0.5, 5), box(11.5, 0, 0.5, 5))
    things = standing("player", 2, 2), standing("coin", 5, 6), standing("grunt", 9)
    layers = tiles("Decor", LEDGE), tiles("Ground", FLOOR), ends, objects("o", *things)
    loaded = load(tmp_path, wide(*layers))
    assert (picture(loaded), len(shapes(loaded)), doubts(loaded)) == (JUST_THE_FLOOR, 2, [])


def test_one_witness_on_scenery_raises_a_doubt_but_changes_nothing(tmp_path):
    layers = tiles("Decor", LEDGE), tiles("Ground", FLOOR), objects("o", standing("player", 5, 3))
    assert picture(load(tmp_path, wide(*layers))) == JUST_THE_FLOOR
    assert "####" in picture(other_reading(tmp_path, wide(*layers))).split()[3]


@pytest.mark.parametrize(("alpha", "count"), [(255, 1), (60, 0)], ids=["blocks", "tufts"])
def test_a_foreground_of_blocks_in_the_open_is_doubtful(tmp_path, alpha, count):
    Image.new("RGBA", (32, 16), (9, 9, 9, alpha)).save(tmp_path / "tiles.png")
    loaded = load(tmp_path, wide(tiles("Ground", FLOOR), tiles("Foreground", LEDGE)))
    assert len(doubts(loaded)) == count


def test_unnamed_shapes_over_art_beside_solid_shapes_are_doubtful(tmp_path):
    art = tiles("Graphics", LEDGE[:-12] + "1" * 12)
    text = wide(art, objects("Ground", box(0, 5, 12)), objects("Pipes", box(4, 3, 4)))
    assert picture(other_reading(tmp_path, text)).split()[3] == "....####...."


@pytest.mark.parametrize(
    ("mark", "layer", "row", "doubtful"),
    [
        ("oneway", "", "....====....", False),
        ("ladder", "", "....HHHH....", False),
        ("spikes", "", "....^^^^....", True),
        ("collides", "", EMPTY, True),
        ("oneway", 'parallaxx="0.5"', EMPTY, False),
    ],
)
def test_a_tile_that_contradicts_its_layer(tmp_path, mark, layer, row, doubtful):
    sets = tileset(f'<tile id="1">{properties({mark: "true"})}</tile>')
    loaded = load(
        tmp_path, wide(tiles("background", LEDGE, layer), tiles("ground", FLOOR), sets=sets)
    )
    assert (picture(loaded).split()[3], bool(doubts(loaded))) == (row, doubtful)


POSTS = f"{EMPTY} " * 4 + f"....3.....3. {EMPTY}"


@pytest.mark.parametrize(
    "fence",
    [
        tiles("Enemy Walls", POSTS),
        tiles("enemy_collision", POSTS, 'visible="0"'),
        objects("Enemies", standing("wall", 4), standing("wall", 10)),
        objects("o", *(box(x, 4, collides="true", enemyOnly="true") for x in (4, 10))),
        objects("o", *(box(x, 4, collidesWith="enemy") for x in (4, 10))),
        objects("Invisible walls", box(4, 4), box(10, 4)),
    ],
)
def test_walls_for_enemies_let_the_player_by_and_bound_a_patrol(tmp_path, fence):
    loaded = load(tmp_path, wide(tiles("Ground", FLOOR), fence, cast(standing("grunt", 7))))
    assert (picture(loaded), shapes(loaded)) == (JUST_THE_FLOOR, set())
    assert [enemy.patrol for enemy in loaded.level.enemies] == [(5.5, 9.5)]


def test_a_zone_in_a_layer_of_weather_is_not_ground(tmp_path):
    rain = objects("weather", box(3, 1, 2, 2, 'name="rain"', collide="true"))
    assert picture(load(tmp_path, wide(tiles("Ground", FLOOR), rain))) == JUST_THE_FLOOR


def test_a_point_hurts_if_it_says_so_and_is_otherwise_listed_as_ignored(tmp_path):
    saw, peg = box(6, 3, 0, 0, 'type="SawHazard"'), box(9, 3, 0, 0, 'type="ladder"')
    loaded = load(tmp_path, wide(tiles("Ground", FLOOR), objects("hazards", saw, peg)))
    corners = frozenset((x, y) for x in (5.5, 6.5) for y in (2.5, 3.5))
    assert shapes(loaded) == {("spikes", corners)}
    assert 'ignored, or only drawn: "ladder" (1)' in said(loaded)


@pytest.mark.parametrize(("layer", "kind"), [("Things", "ItemBox"), ("Items", "Chest")])
def test_a_container_is_no_coin(tmp_path, layer, kind):
    loaded = load(tmp_path, wide(tiles("Ground", FLOOR), objects(layer, standing(kind, 5))))
    assert not loaded.level.coins
    assert f'ignored, or only drawn: "{kind}" (1)' in said(loaded)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        ("enemy", "Flying", 1),
        ("enemy", "health", "lots"),
        ("grunt", "Flying", 1),
        ("slime", "damage", -4),
    ],
)
def test_a_strangers_property_that_does_not_fit_is_a_note(tmp_path, kind, name, value):
    enemy = standing(kind, 7, **{name: value, "run_speed": 3})
    loaded = load(tmp_path, wide(tiles("Ground", FLOOR), cast(enemy)))
    assert loaded.level.enemies[0].settings.movement.run_speed == 3
    assert f"{name}={value} (it does not fit" in said(loaded)


def save_project(folder, folders=(".",)):
    members = [
        {"name": "health", "type": "int", "value": 20},
        {"name": "archetype", "type": "string", "value": ""},
        {"name": "facing", "type": "int", "propertyType": "Facing", "value": 1},
        {"name": "movement", "type": "class", "propertyType": "Moves", "value": {"max_slope": 30}},
    ]
    moves = [{"name": "run_speed", "value": 2.5}, {"name": "max_slope", "value": 10}]
    types = [
        {"name": "grunt", "type": "class", "members": members},
        {"name": "Moves", "type": "class", "members": moves},
        {"name": "Facing", "type": "enum", "storageType": "int", "values": ["right", "left"]},
        {"name": "Moss", "type": "class", "members": [{"name": "oneway", "value": True}]},
    ]
    path = folder / "game.tiled-project"
    path.write_text(json.dumps({"folders": folders, "propertyTypes": types}), encoding="utf-8")
    return path


@pytest.mark.parametrize("below", [".", "maps/world1"])
def test_classes_have_the_defaults_of_their_project(tmp_path, below):
    project, folder = save_project(tmp_path), tmp_path / below
    folder.mkdir(parents=True, exist_ok=True)
    facing = '<property name="facing" type="int" propertytype="Facing" value="0"/>'
    own = f'<properties><property name="health" value="3"/>{facing}</properties>'
    enemies = cast(standing("grunt", 7), box(9, 4, 1, 1, 'type="grunt"', own))
    layers = tiles("Ground", FLOOR), tiles("B", LEDGE), enemies
    loaded = load(folder, wide(*layers, sets=tileset('<tile id="1" type="Moss"/>')))
    found = [(it.settings.health, it.facing) for it in loaded.level.enemies]
    movement = loaded.level.enemies[0].settings.movement
    assert (found, movement.run_speed, movement.max_slope) == ([(20, -1), (3, 1)], 2.5, 30)
    assert "====" in picture(loaded)
    assert project.resolve() in loaded.files


def test_a_project_above_that_does_not_list_the_map_is_anothers(tmp_path):
    save_project(tmp_path, ["theirs"])
    (tmp_path / "ours").mkdir()
    loaded = load(tmp_path / "ours", wide(tiles("Ground", FLOOR), cast(standing("grunt", 7))))
    assert loaded.level.enemies[0].settings.health != 20


def test_a_damaged_project_is_named(tmp_path):
    (tmp_path / "game.tiled-project").write_text('{"propertyTypes": [', encoding="utf-8")
    with pytest.raises(BadInput, match=r"game\.tiled-project:1:\d+: damaged JSON"):
        load(tmp_path, wide(tiles("Ground", FLOOR)))
