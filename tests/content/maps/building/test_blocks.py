"""Doors, switches, and blocks that crumble or break, as classes in a map."""

import pytest

from platformer.content.errors import BadInput
from platformer.world.things.blocks import Block, Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from tests.content.maps.tiled import PLAYER, box, load, objects, said, tiles, tmx
from tests.helpers import placed

POST = "........ .....2.. .....2.. ........"
GATE = box(5, 1, 1, 2, 'id="3" type="door" name="Gate"')


def furnished(folder, *shapes, layers=(), hints=""):
    text = tmx(tiles("Ground"), *layers, objects("Things", PLAYER, *shapes))
    return load(folder, text, hints=hints)


def switch(**values):
    return box(2, 2, attributes='type="switch"', **values)


@pytest.mark.parametrize("said", [{"opens": 3}, {"opens": "gate"}, {"target": "Gate"}])
def test_a_door_that_a_switch_opens_blocks_the_way_and_is_no_goal(tmp_path, said):
    level = furnished(tmp_path, GATE, switch(time=2, by="Player", **said)).level
    assert placed(level, Block) == (Door(box=(5, 1, 6, 3), id="Gate"),)
    assert placed(level, Switch) == (Switch(at=(2.5, 1), opens=("Gate",), time=2, by="player"),)
    assert level.goals == ()


def test_a_door_that_nothing_opens_is_still_the_way_out(tmp_path):
    loaded = furnished(tmp_path, GATE, switch())
    assert (placed(loaded.level, Block), placed(loaded.level, Switch), loaded.level.goals) == (
        (),
        (),
        ((5.5, 1),),
    )
    assert "it opens nothing" in said(loaded)


def test_a_layer_of_tiles_can_be_a_door(tmp_path):
    level = furnished(tmp_path, switch(opens="bars"), layers=[tiles("Bars", POST)]).level
    assert {(it.id, it.box) for it in placed(level, Block)} == {
        ("Bars", (5, y, 6, y + 1)) for y in (1, 2)
    }


def test_a_level_files_switch_opens_a_maps_door(tmp_path):
    hints = "doors: Gate\nswitches: [{at: [2.5, 1], opens: [Gate]}]"
    assert [block.id for block in placed(furnished(tmp_path, GATE, hints=hints).level, Block)] == [
        "Gate"
    ]


def test_guards_are_found_by_id_or_by_name(tmp_path):
    named = [box(x, 2, attributes='type="grunt" name="twin"') for x in (1, 2)]
    enemies = [*named, box(3, 2, attributes='id="8" type="grunt"'), box(4, 2, 1, 1, 'type="grunt"')]
    level = furnished(tmp_path, box(6, 1, 1, 2, 'type="door"', guards="twin, 8"), *enemies).level
    assert placed(level, Block)[0].guards == tuple(enemy.id for enemy in level.enemies[:3])
    lost = furnished(tmp_path, box(6, 1, 1, 2, 'type="door"', guards="nobody"))
    assert any(notice.is_warning and "nobody" in notice.cause for notice in lost.notices)


def test_blocks_take_their_properties_and_each_tile_is_one(tmp_path):
    crate = box(1, 1, 2, 1, 'type="breakable_block"', health=3)
    bridge = box(3, 0, 2, 0, 'type="crumbling"', delay=0.2, back_after=0)
    level = furnished(tmp_path, crate, bridge, layers=[tiles("Crumbling", POST)]).level
    assert set(placed(level, Block)) == {
        Breakable(box=(1, 2, 3, 3), health=3),
        Crumbling(box=(3, 3.9, 5, 4), delay=0.2, back_after=0),
        *(Crumbling(box=(5, y, 6, y + 1)) for y in (1, 2)),
    }


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (switch(opens="gate", by="enemies"), "by must be one of anyone, player, not .enemies."),
        (switch(opens="gate", time="long"), "time must be a number"),
        (box(1, 1, 1, 1, 'type="breakable"', health=0), "health must be from 1 to 1000000, not 0"),
    ],
)
def test_a_bad_property_is_refused_at_its_object(tmp_path, shape, message):
    with pytest.raises(BadInput, match=rf"map\.tmx:\d+:\d+: .*{message}"):
        furnished(tmp_path, GATE, shape)


def test_another_games_switches_and_guards_change_nothing(tmp_path):
    lift = box(3, 1, 2, 1, 'id="6" type="moving_platform"', dx=2)
    sentry = box(6, 2, attributes='type="grunt"', guards="true")
    loaded = furnished(tmp_path, lift, sentry, switch(target=6), switch(opens="level 2"))
    level = loaded.level
    assert (placed(level, Block), len(level.platforms), len(level.enemies)) == ((), 1, 1)
    assert any('it opens "level 2"' in it.cause and it.is_warning for it in loaded.notices)
