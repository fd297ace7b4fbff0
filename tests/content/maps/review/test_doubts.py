"""A doubtful guess says so, and the lines that it prints give the other reading."""

import pytest

from platformer.content.errors import BadInput
from tests.content.maps.tiled import (
    FLOOR,
    PLAYER,
    box,
    doubts,
    load,
    objects,
    other_reading,
    picture,
    tiles,
    tmx,
)

LEDGE = "........ ..22.... ........ ........"
GROUND = tiles("Ground")


def thing(left, kind, name, width=1):
    return box(left, 2, width, 1, f'type="{kind}" name="{name}"')


@pytest.mark.parametrize(
    ("layers", "second_row"),
    [
        ([GROUND, tiles("Platforms", LEDGE)], "..##...."),
        ([GROUND, tiles("No", LEDGE)], "..##...."),
        ([GROUND, tiles("Ground: old", LEDGE, 'visible="0"')], "..##...."),
        ([GROUND, tiles("Lava", LEDGE, 'visible="0"')], "........"),
        ([GROUND, tiles("Vines", LEDGE)], "..HH...."),
        ([GROUND, objects("o", box(2, 1.5, 1, 0.5, 'name="old_saw"'))], "..^....."),
    ],
)
def test_terrain_the_other_way(tmp_path, layers, second_row):
    assert picture(load(tmp_path, tmx(*layers))).split()[1] != second_row
    assert picture(other_reading(tmp_path, tmx(*layers))) == (
        f"........ {second_row} ........ ########"
    )


def test_shapes_in_place_of_tiles(tmp_path):
    text = tmx(tiles("A", FLOOR), objects("B", box(0, 0, 8)))
    assert picture(other_reading(tmp_path, text)) == "######## ........ ........ ........"


def test_another_start_keeps_what_the_level_file_already_says(tmp_path):
    things = thing(1, "spawn", "west"), thing(6, "spawn", "east"), thing(3, "pearl", "")
    level = other_reading(
        tmp_path, tmx(GROUND, objects("o", *things)), "spawns: {pearl: coin}"
    ).level
    assert (level.player.at, level.coins) == ((6.5, 1), ((3.5, 1),))


def test_another_goal(tmp_path):
    text = tmx(GROUND, objects("o", PLAYER, thing(4, "door", "shop"), thing(7, "door", "attic")))
    assert load(tmp_path, text).level.goals == ((7.5, 1),)
    assert other_reading(tmp_path, text).level.goals == ((4.5, 1),)


def test_a_flat_respawn_is_a_zone_and_an_upright_one_a_checkpoint(tmp_path):
    text = tmx(GROUND, objects("o", thing(2, "respawn", "", width=3)))
    assert [polygon.kind for polygon in load(tmp_path, text).level.polygons] == ["spikes"]
    assert other_reading(tmp_path, text).level.checkpoints == ((3.5, 1),)
    upright = load(tmp_path, tmx(GROUND, objects("o", thing(2, "respawn", ""))))
    assert (upright.level.checkpoints, doubts(upright)) == (((2.5, 1),), [])


def test_a_plain_map_raises_no_doubt(tmp_path):
    layers = tiles("Background", LEDGE), GROUND, tiles("One way", LEDGE), objects("o", PLAYER)
    assert doubts(load(tmp_path, tmx(*layers))) == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("room.ldtkl", "{}", "one room of an LDtk project"),
        ("level.CSV", "1,-1,2\n1,1,1\n", "CSV.*grid"),
        ("set.tsx", "<tileset/>", "Tiled tileset"),
    ],
)
def test_another_editors_file_is_named_for_what_it_is(tmp_path, name, text, message):
    with pytest.raises(BadInput, match=message):
        load(tmp_path, text, name)
