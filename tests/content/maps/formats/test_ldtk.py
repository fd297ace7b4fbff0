"""LDtk projects: their grids, entities and rooms, and files that cannot be read."""

import json
from pathlib import Path

import pytest

from platformer.character.buttons import DOWN, RIGHT
from platformer.content.errors import BadInput
from platformer.content.levels.kinds import levels_within
from platformer.content.load import Options, load_level
from platformer.world.simulation import Simulation
from platformer.world.things.door import Door, Switch
from tests.content.maps.ldtk import (
    entities,
    entity,
    grid,
    layer,
    load,
    load_room,
    point,
    project,
    ref,
    room,
    tile,
)
from tests.content.maps.tiled import doubts, picture, said, shapes
from tests.content.maps.tiled import load as load_text

SHARED = Path(__file__).resolve().parents[5] / "shared" / "ldtk"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the samples are not here")
FLOOR = "........ ........ ........ ########"
PLAYER = entity("Player", 1.5)


def test_values_are_known_by_name_and_not_by_their_place_in_the_list(tmp_path):
    loaded = load_room(tmp_path, grid("....1... 2.664... 2.....33 11114111"))
    assert picture(loaded) == "....#... H.==v... H....... ####>###"
    assert 'ignored, or only drawn: "water" (2)' in said(loaded)


def test_lava_fills_its_cells(tmp_path):
    values = [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "lava"}]
    hall = room("Hall", entities(PLAYER), grid("........ ........ ........ 11122111"))
    loaded = load(tmp_path, project(hall, defs={"layers": [{"uid": 1, "intGridValues": values}]}))
    assert shapes(loaded) == {("spikes", frozenset({(3, 0), (5, 0), (5, 1), (3, 1)}))}


@pytest.mark.parametrize(("buttons", "place"), [(RIGHT, 3), (DOWN, 1)])
def test_a_ladder_through_a_floor_is_walked_past_or_climbed_down(tmp_path, buttons, place):
    rows = "........ ...2.... ...2.... 11121111 ...2.... 11111111"
    start = entity("Player", 1.5 if buttons == RIGHT else 3.5)
    world = Simulation(load_room(tmp_path, entities(start), grid(rows), size=(8, 6)).level)
    for _ in range(60):
        world.step(buttons)
    assert world.frame().actors[0].y == place


def test_a_slope_leans_on_its_solid_neighbour(tmp_path):
    loaded = load_room(tmp_path, grid("........ ..515... .51115.. 11111111"))
    assert picture(loaded) == "........ ../#\\... ./###\\.. ########"


def test_a_value_that_says_nothing_is_solid_and_doubtful_until_a_level_file_says(tmp_path):
    layers = [grid("........ .77..88. ........ 11111111", "World")]
    loaded = load_room(tmp_path, *layers)
    assert picture(loaded).split()[1] == ".##..##."
    assert '"moss"' in doubts(loaded)[0]
    loaded = load_room(tmp_path, *layers, hints="one_way: moss\nignore: value=8")
    assert (picture(loaded).split()[1], doubts(loaded)) == (".==.....", [])


def test_a_grid_of_something_else_beside_the_ground_is_not_solid(tmp_path):
    assert picture(load_room(tmp_path, grid("77777777 " * 4, "Biomes"), grid())) == FLOOR


def test_tiles_made_by_rules_never_collide_unless_a_level_file_says(tmp_path):
    walls = layer("Walls", "AutoLayer", 3, autoLayerTiles=[tile(2, 1)])
    layers = walls, grid(autoLayerTiles=[tile(5, 1)])
    assert picture(load_room(tmp_path, *layers, hints="solid: [Collisions]")) == FLOOR
    assert picture(load_room(tmp_path, *layers)) == FLOOR
    both = load_room(tmp_path, *layers, hints="solid: [Collisions, Walls]")
    assert picture(both).split()[1] == "..#....."


def test_a_layer_of_tiles_is_ground_with_its_tags(tmp_path):
    placed = [*(tile(x, 3) for x in range(8)), tile(2, 1, 1)]
    tags = {"enumTags": [{"enumValueId": "OneWay", "tileIds": [1]}]}
    hall = room("Hall", layer("Ground", "Tiles", 3, gridTiles=placed))
    rows = picture(load(tmp_path, project(hall, tileset=tags))).split()
    assert (rows[1], rows[3]) == ("..=.....", "########")


def test_the_bottom_of_a_room_is_zero_though_it_cuts_a_cell(tmp_path):
    loaded = load_room(tmp_path, entities(PLAYER), grid(), size=(8, 3.5))
    assert loaded.level.player.at == (1.5, 0.5)
    assert shapes(loaded) == {("solid", frozenset({(0, 0), (8, 0), (8, 0.5), (0, 0.5)}))}


def test_a_finer_grid_and_offsets(tmp_path):
    fine = grid("1", "Solid", size=8, **{"__pxTotalOffsetX": 32, "__pxTotalOffsetY": 8})
    loaded = load_room(tmp_path, entities(PLAYER, **{"__pxTotalOffsetX": 16}), fine, grid())
    assert shapes(loaded) == {("solid", frozenset({(2, 3), (2.5, 3), (2.5, 3.5), (2, 3.5)}))}
    assert loaded.level.player.at == (2.5, 1)


@pytest.mark.parametrize(
    ("pivot", "x", "y"), [((0, 0), 3, 1), ((0.5, 0.5), 4, 2), ((1, 1), 5, 3), ((0, 0.5), 3, 2)]
)
def test_an_entity_stands_on_the_bottom_of_its_box_whatever_its_pivot(tmp_path, pivot, x, y):
    start = entity("PlayerStart", x, y, (32, 32), pivot)
    assert load_room(tmp_path, entities(start), grid()).level.player.at == (4, 1)


def test_fields_are_settings_and_points_are_a_patrol(tmp_path):
    fields = {"life": 9, "runSpeed": 3.5, "vision_calm_radius": 2, "damage": None, "id": "Bob"}
    mob = entity("Mob", 4.5, archetype="brute", patrol=[point(6, 2), None, point(2, 2)], **fields)
    idle = entity("Mob", 7.5, patrol=[], loot=["Meat", None])
    loaded = load_room(tmp_path, entities(PLAYER, mob, idle), grid())
    bob, other = loaded.level.enemies
    assert (bob.id, bob.archetype, bob.patrol, other.patrol) == ("Bob", "brute", (2.5, 6.5), None)
    given = bob.settings
    assert (given.health, given.movement.run_speed, given.vision.calm.radius) == (9, 3.5, 2)
    assert "not settings: loot" in said(loaded)


def test_a_strangers_life_counts_if_it_could_be_a_number_of_hits(tmp_path):
    cast = entity("Mob", 4.5, life=10), entity("Mob", 5.5, hp=250), entity("Mob", 6.5)
    loaded = load_room(tmp_path, entities(PLAYER, *cast), grid())
    tough, foreign, usual = (enemy.settings.health for enemy in loaded.level.enemies)
    assert (tough, foreign) == (10, usual)
    assert "not settings: hp" in said(loaded)


def test_tiles_called_floor_beside_a_grid_of_walls_are_art(tmp_path):
    carpet = layer("Custom_floor", "Tiles", 3, gridTiles=[tile(x, 2) for x in (3, 4)])
    loaded = load_room(tmp_path, entities(PLAYER), carpet, grid())
    assert picture(loaded) == "........ ........ ........ ########"
    assert 'layer "Custom_floor" is only drawn' in doubts(loaded)[0]


def test_a_bad_field_is_refused_with_its_entity_and_room(tmp_path):
    with pytest.raises(BadInput, match="health must be a number") as refusal:
        load_room(tmp_path, entities(entity("Grunt", 4.5, health="lots")), grid())
    assert '"Grunt" (pixel 72,48 of Hall)' in str(refusal.value)


def test_tags_a_stretched_ladder_and_a_platform_on_a_path(tmp_path):
    crab = entity("Pincher", 6.5, more={"__tags": ["actor", "enemy"]})
    ladder = entity("Ladder", 3, 0, (16, 48), (0, 0))
    lift = entity("Platform", 5, 1, (32, 16), (0.5, 0.5), path=[point(6, 0)], speed=3)
    loaded = load_room(tmp_path, entities(PLAYER, crab, ladder, lift), grid())
    assert [enemy.at for enemy in loaded.level.enemies] == [(6.5, 1)]
    assert shapes(loaded) == {("ladder", frozenset({(3, 1), (4, 1), (4, 4), (3, 4)}))}
    assert [(it.path, it.speed) for it in loaded.level.platforms] == [(((5, 3), (6.5, 3.5)), 3)]


def door(**fields):
    return entity("Door", 5.5, size=(12, 32), iid="door", **fields)


@pytest.mark.parametrize(
    "wired",
    [
        [entity("Button", 3.5, targets=[ref("door"), ref("gone")]), door()],
        [entity("Lever", 3.5, iid="lever"), door(openedBy=ref("lever"))],
        [
            entity("Switch", 3.5, onUse=ref("relay")),
            entity("Repeater", 4, iid="relay", targets=[ref("relay"), ref("door")]),
            door(),
        ],
    ],
    ids=["to the door", "from the door", "through a relay"],
)
def test_references_wire_a_switch_to_a_door(tmp_path, wired):
    level = load_room(tmp_path, entities(PLAYER, *wired), grid()).level
    (switch,), (gate,) = level.having(Switch).values(), level.having(Door).values()
    assert (switch.opens, gate.box) == ((gate.id,), (5.125, 1, 5.875, 3))


@pytest.mark.parametrize("target", ["door", "relay"])
def test_an_enemy_whose_death_opens_a_door_guards_it(tmp_path, target):
    mob = entity("Mob", 3.5, triggerOnKill=ref(target))
    relay = entity("Repeater", 4, iid="relay", targets=[ref("door")])
    level = load_room(tmp_path, entities(PLAYER, mob, relay, door()), grid()).level
    assert [gate.guards for gate in level.having(Door).values()] == [(level.enemies[0].id,)]


@pytest.mark.parametrize(("roof", "goals"), [("11111111", 0), ("........", 1)])
def test_a_door_across_a_passage_is_not_the_goal(tmp_path, roof, goals):
    layers = entities(PLAYER, door()), grid(f"{roof} ........ ........ 11111111")
    assert len(load_room(tmp_path, *layers).level.goals) == goals


def rooms(**more):
    """A hall, with a cellar below its right half, and a loft at another depth."""
    hall = room("Hall", entities(PLAYER), grid("........ ........ ......2. 11111121"), at=(-4, -2))
    below = entities(entity("Hunter", 6.5)), grid("112.1111 1.2....1 1.2....1 11111111")
    loft = room("Loft", grid("11111111 " * 4), at=(-4, -2), worldDepth=1)
    return project(loft, room("Cellar", *below, at=(0, 2)), hall, **more)


@pytest.mark.parametrize("layout", ["Free", "GridVania"])
def test_rooms_at_the_starts_depth_are_joined_with_rock_between(tmp_path, layout):
    loaded = load(tmp_path, rooms(layout=layout))
    assert loaded.level.tiles == (
        "........####",
        "........####",
        "......H.####",
        "######H#####",
        "######H.####",
        "#####.H....#",
        "#####.H....#",
        "############",
    )
    assert loaded.level.player.at == (1.5, 5)
    assert "rooms: Hall, Cellar. Left out: Loft" in said(loaded)


def test_a_hunter_follows_from_one_room_to_the_next(tmp_path):
    load(tmp_path, rooms())
    options = Options(sets=("vision.always_aware=true",))
    world = Simulation(load_level(tmp_path / "world.ldtk", options).level)
    while world.tick < 600 and not any(event.by == "hunter-1" for event in world.events):
        world.step(0)
    assert world.frame().actors[0].health < world.level.player.settings.health


def test_a_linear_world_is_its_first_room_and_a_level_file_picks_another(tmp_path):
    record = project(room("One"), *rooms()["levels"], layout="LinearHorizontal")
    assert picture(load(tmp_path, record)) == FLOOR
    cellar = load(tmp_path, record, "room: cellar\nspawns: {Hunter: brute}").level
    assert (cellar.name, cellar.width, cellar.enemies[0].archetype) == ("Cellar", 8, "brute")
    with pytest.raises(BadInput, match=r"level\.yaml:2:7: .*Celar.*Cellar"):
        load(tmp_path, record, "room: Celar")


def test_the_world_that_holds_the_start_is_played(tmp_path):
    worlds = [
        {"identifier": "Menu", "worldLayout": "Free", "levels": [room("Hall")]},
        {"identifier": "Caves", "worldLayout": "Free", "levels": rooms()["levels"]},
    ]
    record = project(layout=None, worlds=worlds)
    assert load(tmp_path, record).level.rooms == ("Caves/Hall", "Caves/Cellar")
    assert picture(load(tmp_path, record, "room: Menu/Hall")) == FLOOR


def test_rooms_in_files_of_their_own_are_among_the_files_used(tmp_path):
    record = rooms()
    (tmp_path / "world").mkdir()
    for each in record["levels"]:
        (tmp_path / "world" / f"{each['identifier']}.ldtkl").write_text(json.dumps(each), "utf-8")
        each.update(layerInstances=None, externalRelPath=f"world/{each['identifier']}.ldtkl")
    loaded = load(tmp_path, record)
    assert loaded.level.tiles == load(tmp_path, rooms(), name="whole.json").level.tiles
    assert {path.stem for path in loaded.files if path.suffix == ".ldtkl"} == {
        "Hall",
        "Cellar",
        "Loft",
    }
    assert [path.name for path in levels_within(tmp_path)] == ["whole.json", "world.ldtk"]
    (tmp_path / "world" / "Cellar.ldtkl").unlink()
    with pytest.raises(BadInput, match=r"Cellar. is missing; it should be at .*Cellar\.ldtkl"):
        load(tmp_path, record)


@pytest.mark.parametrize(
    ("tileset", "warning"),
    [
        ({}, "missing image"),
        ({"relPath": "set.aseprite"}, "export it as set.png"),
        ({"relPath": None, "embedAtlas": "LdtkIcons"}, "LDtk's own icons"),
    ],
)
def test_it_plays_on_without_its_art_and_says_so(tmp_path, tileset, warning):
    hall = room("Hall", grid(autoLayerTiles=[tile(0, 3)]))
    loaded = load(tmp_path, project(hall, tileset=tileset))
    assert [warning in notice.cause for notice in loaded.notices if notice.is_warning] == [True]


def with_mob(**fields):
    return project(room("Hall", entities(entity("Mob", 4, **fields)), grid()))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (project(room("A"), jsonVersion="0.8.1"), "saved by LDtk 0.8.1.*newer LDtk"),
        ({"defs": {}, "levels": []}, "very early LDtk"),
        ({"layers": []}, "not an LDtk project"),
        ([1], "not an LDtk project"),
        (room("A"), "one room of an LDtk project"),
        (project(), "no rooms"),
        (project(room("A"), room("A")), "two rooms are called"),
        (project(room("A", pxWid="wide")), r"levels\[0\]\.pxWid"),
        (
            project(room("A", grid() | {"intGridCsv": [1]})),
            'room "A", layer "Collisions".*32 cells',
        ),
        (project(room("A", grid(size=0))), "__gridSize"),
        (project(room("A", grid(autoLayerTiles=[{"px": [0]}]))), r"autoLayerTiles\[0\]\.px"),
        (with_mob(patrol=[{"cx": "left"}]), "field patrol holds a damaged point"),
        (project(room("A"), room("B", at=(30_000, 0))), "the limit is 20,000 a side.*room: NAME"),
        (project(*(room(f"R{n}", layerInstances=[]) for n in range(2001))), "too many rooms"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, record, message):
    with pytest.raises(BadInput, match=rf"world\.ldtk: .*{message}"):
        load(tmp_path, record)


def test_a_file_that_was_cut_short_is_refused_with_its_line(tmp_path):
    with pytest.raises(BadInput, match=r"world\.ldtk:\d+:\d+: damaged JSON"):
        load_text(tmp_path, json.dumps(rooms(), indent="\t")[:900], "world.ldtk")


@needs_shared
def test_the_platformer_sample():
    loaded = load_level(SHARED / "Typical_2D_platformer_example.ldtk")
    level = loaded.level
    assert (level.width, level.height, level.player.at) == (72, 59, (11.5, 24))
    assert (len(level.enemies), sum(bool(enemy.patrol) for enemy in level.enemies)) == (7, 6)
    assert ("".join(level.tiles).count("H"), level.goals, doubts(loaded)) == (42, (), [])


@needs_shared
def test_the_player_stands_unhurt_in_every_sample():
    samples = sorted(SHARED.glob("*.ldtk"))
    assert samples
    for path in samples:
        world = Simulation(load_level(path).level)
        for _ in range(10):
            world.step(0)
        player = world.frame().actors[0]
        assert (player.grounded, player.health) == (True, world.level.player.settings.health), path
