"""Items, keys and marks, placed in a map by class and properties."""

import pytest

from platformer.character.buttons import RIGHT
from platformer.content.maps.meaning.vocabulary import item_named
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door
from platformer.world.things.item import Item
from tests.content.maps import ldtk
from tests.content.maps.tiled import PLAYER, box, load, objects, said, tiles, tileset, tmx
from tests.helpers import placed

TUNNEL = "11111111 ........ ........ 11111111"


def furnished(folder, *shapes, layers=(), hints="", sets=None):
    text = tmx(tiles("Ground", TUNNEL), *layers, objects("Things", PLAYER, *shapes), sets=sets)
    return load(folder, text, hints=hints)


def thing(kind, x=2, **values):
    return box(x, 2, attributes=f'type="{kind}"', **values)


def door(kind="door", width=0.5, x=5, **values):
    return box(x, 1, width, 2, f'id="{x}" type="{kind}"', **values)


def items(loaded):
    return [item.item for item in placed(loaded.level, Item)]


def keys(loaded):
    return [each.key for each in placed(loaded.level, Door)]


def walked_right(level):
    world = Simulation(level)
    for _ in range(90):
        world.step(RIGHT)
    return world.frame().actors[0].x


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("Keys", "key"),
        ("keyRed", "red_key"),
        ("KeyA", "a_key"),
        ("door_key", "key"),
        ("HeartPickup", "heart"),
        ("Healing_potion", "heart"),
        ("keyPrompt", None),
        ("KeyDoor", None),
        ("HealthBar", None),
        ("monkey", None),
    ],
)
def test_only_plain_names_are_keys_and_hearts(name, item):
    assert item_named(name) == item


@pytest.mark.parametrize(
    ("shape", "hints", "item"),
    [
        (thing("heart"), "", "heart"),
        (thing("item", item="key"), "", "key"),
        (thing("Item", type="Key"), "", "key"),
        (thing("gem"), "", "coin"),
        (thing("gem"), "items: {gem: {}}", "gem"),
        (thing("WingedBoots"), "items: {winged-boots: {}}", "winged-boots"),
        (box(2, 2, item="boots"), "items: {boots: {}}", "boots"),
        (thing("apple"), "spawns: {apple: heart}", "heart"),
    ],
)
def test_an_object_is_the_item_that_it_names(tmp_path, shape, hints, item):
    loaded = furnished(tmp_path, shape, hints=hints)
    assert placed(loaded.level, Item) == (Item(at=(2.5, 1), item=item),)
    assert f" as {item} (1)" in said(loaded) or f"\n{item}s: " in said(loaded)


def test_a_layer_names_its_items(tmp_path):
    hearts = tiles("Hearts", "........ ........ ..2.2... ........")
    assert items(furnished(tmp_path, layers=[hearts])) == ["heart", "heart"]


def test_an_unknown_item_is_a_coin_and_says_so(tmp_path):
    loaded = furnished(tmp_path, thing("item", item="bots"))
    assert items(loaded) == ["coin"]
    assert 'there is no item called "bots"' in said(loaded)


def test_an_archetype_of_the_users_wins_over_an_item(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "key.yaml").write_text("health: 1", encoding="utf-8")
    (tmp_path / "levels").mkdir()
    loaded = furnished(tmp_path / "levels", thing("key"))
    assert (items(loaded), len(loaded.level.enemies)) == ([], 1)


@pytest.mark.parametrize(
    ("key", "lock", "item"),
    [
        ("key", door(width=1, key="key"), "key"),
        ("key", door(locked="true"), "key"),
        ("GoldKey", door("LockedDoor"), "key"),
        ("KeyA", door(lockedWith="KeyA"), "a_key"),
        ("key_red", door(width=1, key="red"), "red_key"),
        ("keyBlue", door("lock_blue", width=1), "blue_key"),
    ],
)
def test_a_key_opens_its_door(tmp_path, key, lock, item):
    loaded = furnished(tmp_path, thing(key), lock)
    assert (items(loaded), keys(loaded), loaded.level.goals) == ([item], [item], ())
    assert walked_right(loaded.level) > 6
    assert walked_right(furnished(tmp_path, thing(key, x=7), lock).level) < 5


def test_tiles_of_a_lock_are_one_door(tmp_path):
    locks = tiles("Walls", "........ .....2.. .....2.. ........")
    sets = tileset('<tile id="1" type="lock"/>')
    assert walked_right(furnished(tmp_path, thing("key"), layers=[locks], sets=sets).level) > 6
    assert walked_right(furnished(tmp_path, layers=[locks], sets=sets).level) < 5


@pytest.mark.parametrize(
    "shapes",
    [
        [door(locked="true")],
        [thing("key"), door(locked="false")],
        [thing("KeyB"), door(lockedWith="KeyA")],
        [thing("key"), door(lockedWith="Crowbar")],
    ],
)
def test_a_strangers_lock_without_its_key_shuts_nobody_in(tmp_path, shapes):
    assert walked_right(furnished(tmp_path, *shapes).level) > 6


def test_a_strangers_exit_that_needs_a_key_is_still_the_goal(tmp_path):
    loaded = furnished(tmp_path, thing("key"), box(6, 2, attributes='type="door"', key="true"))
    assert (keys(loaded), loaded.level.goals) == ([], ((6.5, 1),))


def test_a_thin_door_in_the_open_is_shut_if_the_key_that_it_names_is_there(tmp_path):
    things = objects("Things", PLAYER, thing("KeyRed"), door(lockedWith="KeyRed"))
    loaded = load(tmp_path, tmx(tiles("Ground"), things))
    assert (keys(loaded), loaded.level.goals) == (["red_key"], ())


def test_a_door_of_ours_may_wait_for_a_key_that_an_enemy_drops(tmp_path):
    assert keys(furnished(tmp_path, door(key="key"))) == ["key"]


def test_marks_are_known_by_name(tmp_path):
    pen, twin = (box(x, 2, attributes='type="mark" name="pen"') for x in (2, 6))
    layer = objects("Marks", box(4, 3, 0, 0, 'name="boss"'))
    loaded = furnished(tmp_path, pen, twin, layers=[layer])
    assert (loaded.level.marks, loaded.level.enemies) == ({"boss": (4, 1), "pen": (2.5, 1)}, ())
    assert "a mark needs a name that no other mark has" in said(loaded)


def test_ldtk_entities_are_items_marks_and_doors_that_refer_to_their_keys(tmp_path):
    cast = ldtk.entities(
        ldtk.entity("Player", 0.5),
        ldtk.entity("Item", 2.5, iid="k", type="KeyB"),
        ldtk.entity("Item", 3.5, type="Health"),
        ldtk.entity("Mark", 4.5, Name="pen"),
        ldtk.entity("Door", 5.5, size=(12, 32), needs=ldtk.ref("k")),
    )
    loaded = ldtk.load_room(tmp_path, cast, ldtk.grid(TUNNEL))
    assert (items(loaded), keys(loaded)) == (["b_key", "heart"], ["b_key"])
    assert loaded.level.marks == {"pen": (4.5, 1)}
    assert walked_right(loaded.level) > 6
