"""What is taken as ground, and how a level file says otherwise."""

import pytest

from platformer.content.errors import BadInput
from platformer.content.levels.kinds import levels_within
from platformer.content.load import load_level
from platformer.content.maps.meaning.vocabulary import Purpose, purpose_of
from tests.content.maps.tiled import (
    FLOOR,
    box,
    load,
    objects,
    picture,
    properties,
    said,
    tiles,
    tileset,
    tmx,
)

LEDGE = "........ ..22.... ........ ........"
BOTH = "........ ..22.... ........ 11111111"
DEEP = "........ 111..111 111..111 111..111"
POOL = "........ 12222221 12222221 11111111"
SKY = " ".join(["33333333"] * 4)
FLOOR_ALONE = "........ ........ ........ ########"
WITH_LEDGE = "........ ..##.... ........ ########"
WITH_ONE_WAY = "........ ..==.... ........ ########"
SQUARE = f"<objectgroup>{box(0, 0)}</objectgroup>"


def marked(**values):
    return tileset(f'<tile id="0">{properties(values)}</tile>')


@pytest.mark.parametrize(
    ("name", "purpose"),
    [
        ("Ground", Purpose.GROUND),
        ("BackGround", Purpose.ART),
        ("background walls", Purpose.ART),
        ("collisionlayer", Purpose.SOLID),
        ("No Collision", Purpose.ART),
        ("OneWayPlatforms2", Purpose.ONE_WAY),
        ("Don't Touch", Purpose.SPIKES),
        ("Player Death Zones", Purpose.SPIKES),
        ("EnemySpawns", Purpose.ENEMY),
        ("Enemies", Purpose.ENEMY),
        ("Ladders", Purpose.LADDER),
        ("killing_floor", Purpose.SPIKES),
        ("Spring Ground", Purpose.GROUND),
        ("Water", Purpose.UNSUPPORTED),
        ("Tile Layer 1", None),
    ],
)
def test_names(name, purpose):
    assert purpose_of(name) is purpose


CONVENTIONS = {
    "a lone layer of any name": (tmx(tiles("background")), FLOOR_ALONE),
    "the layer that is not scenery": (tmx(tiles("Clouds", LEDGE), tiles("L1")), FLOOR_ALONE),
    "the layer that is not a backdrop": (tmx(tiles("A", SKY), tiles("B")), FLOOR_ALONE),
    "a named layer": (tmx(tiles("Stuff", LEDGE), tiles("Terrain")), FLOOR_ALONE),
    "platforms alone": (tmx(tiles("Platforms", BOTH)), WITH_LEDGE),
    "platforms over ground": (tmx(tiles("Ground"), tiles("Platforms", LEDGE)), WITH_ONE_WAY),
    "a hidden collision layer": (
        tmx(tiles("Ground", BOTH), tiles("Collision", FLOOR, 'visible="0"')),
        FLOOR_ALONE,
    ),
    "a hidden draft": (tmx(tiles("Ground"), tiles("Ground 2", LEDGE, 'visible="0"')), FLOOR_ALONE),
    "parallax": (tmx(tiles("Ground"), tiles("Walls", LEDGE, 'parallaxx="0.5"')), FLOOR_ALONE),
    "a layer's property": (
        tmx(tiles("A", LEDGE), tiles("B", inner=properties({"collides": "true"}))),
        FLOOR_ALONE,
    ),
    "a tile's property": (tmx(tiles("Ground", BOTH), sets=marked(collides="true")), FLOOR_ALONE),
    "a tile's property in scenery": (
        tmx(tiles("Decor", LEDGE.replace("2", "1")), tiles("A"), sets=marked(solid="true")),
        FLOOR_ALONE,
    ),
    "a tile's class": (
        tmx(tiles("A", BOTH), sets=tileset('<tile id="1" type="one_way"/>')),
        WITH_ONE_WAY,
    ),
    "tile shapes alone": (
        tmx(tiles("A", BOTH), sets=tileset(f'<tile id="0">{SQUARE}</tile>')),
        FLOOR_ALONE,
    ),
    "shapes over art": (tmx(tiles("Ground", BOTH), objects("Solids", box(0, 3, 8))), FLOOR_ALONE),
    "unnamed shapes over art": (tmx(tiles("A", BOTH), objects("B", box(0, 3, 8))), FLOOR_ALONE),
    "unnamed shapes elsewhere": (tmx(tiles("A"), objects("B", box(0, 0, 8))), FLOOR_ALONE),
    "shapes beside tiles": (tmx(tiles("A"), objects("Walls", box(2, 1, 2))), WITH_LEDGE),
    "a class": (tmx(objects("A", box(0, 3, 8, 1, 'class="platform"'), box(2, 1))), FLOOR_ALONE),
    "a body type": (
        tmx(objects("Ground", box(0, 3, 8, bodyType="static"), box(2, 1, bodyType="dynamic"))),
        FLOOR_ALONE,
    ),
    "a hidden layer of hazards": (
        tmx(tiles("Ground"), tiles("Lava", LEDGE, 'visible="0"')),
        "........ ..^^.... ........ ########",
    ),
    "hidden marks": (
        tmx(tiles("A", LEDGE), tiles("Meta", FLOOR, 'visible="0"'), sets=marked(solid="true")),
        FLOOR_ALONE,
    ),
    "hidden marks in a layer of walls": (
        tmx(
            tiles("Ground", FLOOR.replace("1", "3")),
            tiles("Walls", LEDGE.replace("2", "1"), 'visible="0"'),
            sets=marked(type="one_way"),
        ),
        WITH_ONE_WAY,
    ),
    "hidden collision shapes": (
        tmx(
            tiles("A", LEDGE),
            tiles("B", FLOOR, 'visible="0"'),
            sets=tileset(f'<tile id="0">{SQUARE}</tile>'),
        ),
        FLOOR_ALONE,
    ),
    "a property called class": (
        tmx(tiles("Ground", BOTH.replace("1", "3").replace("2", "1")), sets=marked(Class="oneway")),
        WITH_ONE_WAY,
    ),
    "tiles over a buried strip": (
        tmx(tiles("Foreground", DEEP), objects("o", box(0, 3, 8, 1, 'type="floor"'))),
        "........ ###..### ###..### ########",
    ),
    "a foreground over a strip that is the floor": (
        tmx(tiles("Foreground", LEDGE), objects("o", box(0, 3, 8, 1, 'type="floor"'))),
        FLOOR_ALONE,
    ),
    "tiles above one strip": (
        tmx(tiles("A", LEDGE), objects("o", box(0, 3, 8, 1, 'type="floor"'))),
        WITH_LEDGE,
    ),
    "a foreground beside one wall": (
        tmx(tiles("Foreground"), objects("o", box(2, 1, 1, 1, 'type="wall"'))),
        "........ ..#..... ........ ########",
    ),
    "a layer's property called class": (
        tmx(tiles("Ground"), tiles("B", LEDGE, inner=properties({"class": "one_way"}))),
        WITH_ONE_WAY,
    ),
    "unnamed shapes round a pool": (
        tmx(tiles("A", POOL), objects("B", box(0, 1, 1, 2), box(0, 3, 8), box(7, 1, 1, 2))),
        "........ #......# #......# ########",
    ),
    "ladders": (tmx(tiles("Ground"), tiles("Ladders", LEDGE)), WITH_LEDGE.replace(".##.", ".HH.")),
    "a ladder that collides": (
        tmx(
            tiles("Ground"),
            tiles("B", LEDGE),
            sets=tileset(f'<tile id="1">{properties({"solid": 1, "climbable": 1})}</tile>'),
        ),
        WITH_LEDGE.replace(".##.", ".HH."),
    ),
    "springs": (tmx(tiles("Ground"), tiles("Springs", LEDGE)), WITH_LEDGE.replace(".##.", ".SS.")),
    "hazards": (tmx(tiles("A"), tiles("Lava", LEDGE)), "........ ..^^.... ........ ########"),
}


@pytest.mark.parametrize(("text", "expected"), CONVENTIONS.values(), ids=CONVENTIONS)
def test_conventions(tmp_path, text, expected):
    assert picture(load(tmp_path, text)) == expected


def test_it_says_what_it_took_and_what_it_left(tmp_path):
    layers = tiles("Ground"), tiles("Platforms", LEDGE), tiles("Water", LEDGE)
    told = said(load(tmp_path, tmx(*layers, objects("o", box(1, 2, 1, 1, 'name="Spawn"')))))
    assert 'solid: layer "Ground" (8)' in told
    assert 'one-way: layer "Platforms" (2)' in told
    assert 'ignored, or only drawn: layer "Water" (2)' in told
    assert '"Spawn" in layer "o", at 1.5,1' in told


def test_with_no_sound_guess_it_gives_lines_that_work(tmp_path):
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, tmx(tiles("no", FLOOR), tiles("B", LEDGE)))
    message = str(refusal.value)
    assert '"no": 8 tiles' in message
    assert '"B": 2 tiles' in message
    (tmp_path / "map.yaml").write_text("\n".join(message.splitlines()[-3:]))
    assert picture(load_level(tmp_path / "map.yaml")) == FLOOR_ALONE


@pytest.mark.parametrize(
    ("hints", "expected"),
    [
        ("solid: [Ground, platforms]", WITH_LEDGE),
        ("one_way: []", WITH_LEDGE),
        ("ignore: Platforms", FLOOR_ALONE),
        ("solid: [Ground]\none_way: []", FLOOR_ALONE),
        ("solid: [Platforms]", "........ ..##.... ........ ........"),
        ("one_way: [mossy]", "........ ..##.... ........ ========"),
        ("solid: [kind=rock]", WITH_ONE_WAY),
        ("ladders: Platforms", "........ ..HH.... ........ ########"),
        ("springs: Platforms", "........ ..SS.... ........ ########"),
        ("spikes: [Platforms]", "........ ..^^.... ........ ########"),
    ],
)
def test_a_level_file_overrides_the_guess(tmp_path, hints, expected):
    text = tmx(tiles("Ground"), tiles("Platforms", LEDGE), sets=marked(mossy="true", kind="rock"))
    assert picture(load(tmp_path, text, hints=hints)) == expected


def test_a_misspelt_name_is_refused_where_it_was_typed(tmp_path):
    with pytest.raises(BadInput, match=r'level\.yaml:2:9: .*"Terain". Did you mean "Terrain"'):
        load(tmp_path, tmx(tiles("Terrain")), hints="solid: [Terain]")


@pytest.mark.parametrize("mark", [{"passable": "false"}, {"impassable": "true"}])
def test_tiles_that_cannot_be_passed_are_solid(tmp_path, mark):
    text = tmx(tiles("A", "22222222 22222222 22222222 11111111"), sets=marked(**mark))
    assert picture(load(tmp_path, text)) == FLOOR_ALONE


def test_a_backdrop_is_never_offered_as_the_ground(tmp_path):
    text = tmx(tiles("A", "22222222 " * 4), tiles("B", FLOOR), tiles("C", LEDGE))
    with pytest.raises(BadInput, match=r'solid: \["B"\]'):
        load(tmp_path, text)


def test_a_map_that_a_level_file_explains_is_not_a_second_level(tmp_path):
    load(tmp_path, tmx(tiles("A"), tiles("B", LEDGE)), hints="solid: [A]")
    load(tmp_path, tmx(tiles("Ground")), name="alone.tmx")
    assert [path.name for path in levels_within(tmp_path)] == ["alone.tmx", "level.yaml"]
