"""Every way that Tiled saves a map gives the same level, and damage gives a clear error."""

import base64
import gzip
import json
import struct
import zlib

import pytest
from backports import zstd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from platformer.content.errors import BadInput
from platformer.content.maps import is_map_file
from tests.content.maps.tiled import PLAYER, box, load, objects, picture, said, tiles, tileset, tmx

CELLS = [0] * 20 + [1, 0, 0, 0] + [1] * 8
RAW = struct.pack("<32I", *CELLS)
EXPECTED = "........ ........ ....#... ########"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(compression, raw=RAW):
    return base64.b64encode(PACKERS[compression](raw)).decode()


def with_data(data):
    return tmx(f'<layer name="Ground" width="8" height="4">{data}</layer>')


def as_json(layer=None, **changes):
    layer = {"type": "tilelayer", "name": "Ground", "data": CELLS, **(layer or {})}
    sets = [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png"}]
    size = {"width": 8, "height": 4, "tilewidth": 16, "tileheight": 16}
    return json.dumps({**size, "layers": [layer], "tilesets": sets, **changes})


PLAIN = with_data(f'<data encoding="csv">{",".join(map(str, CELLS))}</data>')


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_in_every_compression(tmp_path, compression):
    data = packed(compression)
    xml = with_data(f'<data encoding="base64" compression="{compression}">\n {data}\n</data>')
    layer = {"encoding": "base64", "compression": compression or None, "data": data}
    assert picture(load(tmp_path, xml)) == EXPECTED
    assert picture(load(tmp_path, as_json(layer), "map.tmj")) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\n\n" + PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map'),
        PLAIN.replace("</map>", '<imagelayer name="empty"/></map>'),
        PLAIN.replace("<layer", '<group name="World"><layer').replace("</map", "</group></map"),
        with_data(
            "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in CELLS) + "</data>"
        ),
        as_json(),
        ("\n" + as_json()).encode("utf-8-sig"),
    ],
    ids=range(10),
)
def test_ways_of_saving(tmp_path, text):
    assert picture(load(tmp_path, text)) == EXPECTED


def test_an_infinite_map_grows_to_hold_its_tiles(tmp_path):
    chunks = (
        '<chunk x="-2" y="3" width="2" height="2">0,1,0,1</chunk>'
        '<chunk x="0" y="3" width="2" height="2">1,1,0,0</chunk>'
    )
    layer = f'<layer name="Ground"><data encoding="csv">{chunks}</data></layer>'
    loaded = load(tmp_path, tmx(layer, objects("o", PLAYER), width=3, attributes='infinite="1"'))
    assert picture(loaded) == ".... .... .... ###. #..."
    assert loaded.level.player.at == (1.5, 2)


def test_offsets_of_groups_and_layers_add_up(tmp_path):
    layer = tiles("Ground", "1... .... .... ....", 'offsetx="16"')
    group = f'<group offsetx="16" offsety="32">{layer}</group>'
    assert picture(load(tmp_path, tmx(group, width=4))) == ".... .... ..#. ...."


def test_json_from_before_tiled_1_2_keeps_its_tile_properties(tmp_path):
    sets = [{"tilewidth": 16, "tileheight": 16, "tileproperties": {"0": {"one_way": "true"}}}]
    assert picture(load(tmp_path, as_json(tilesets=sets), "map.json")).endswith("========")


def test_a_template_brings_its_own_tileset_and_yields_to_the_object(tmp_path):
    (tmp_path / "Parts").mkdir()
    (tmp_path / "Parts/cast.tsx").write_text(tileset('<tile id="2" class="grunt"/>', ""))
    (tmp_path / "Parts/foe.tx").write_text(
        '<template><tileset firstgid="1" source="cast.tsx"/><object gid="3" width="32" height="16">'
        '<properties><property name="health" value="7"/><property name="facing" value="left"/>'
        "</properties></object></template>"
    )
    placed = (
        '<object template="parts\\foe.tx" x="64" y="48">'
        '<properties><property name="health" value="9"/></properties></object>'
    )
    loaded = load(tmp_path, tmx(tiles("Ground"), objects("o", placed)))
    (enemy,) = loaded.level.enemies
    assert (enemy.at, enemy.facing, enemy.settings.health) == ((5, 1), -1, 9)
    assert {"cast.tsx", "foe.tx", "map.tmx"} <= {path.name for path in loaded.files}


def test_a_missing_image_is_only_a_warning(tmp_path):
    assert "missing image" in said(load(tmp_path, PLAIN))
    (tmp_path / "tiles.png").touch()
    assert "missing" not in said(load(tmp_path, PLAIN))


BOMB = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<map name="&b;"/>'
SCRIBBLE = f'<polygon points="{" ".join(f"{n * n % 997},{n**3 % 991}" for n in range(900))}"/>'
HUGE = bytes(20_000_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx(tiles("Ground"), attributes='orientation="isometric"'), ":2:1: this map is isometric"),
        (tmx(sets='<tileset firstgid="1" source="gone.tsx"/>'), ':3:1: the tileset "gone.tsx" is'),
        (tmx(objects("o", '<object template="gone.tx"/>')), ':5:1: the template "gone.tx" is'),
        (tmx(sets='<tileset firstgid="1" source="map.tmx"/>'), "a Tiled map, not a tileset"),
        (tileset(), "a Tiled tileset, not a map"),
        ("[1, 2]", "not a Tiled map"),
        ("", "the file is empty"),
        ("\n" + PLAIN[:-20], ":5:"),
        (as_json()[:-5], "damaged JSON"),
        ("[" * 100_000, "damaged JSON"),
        (BOMB, "XML entities are not allowed"),
        (tmx("<group>" * 200 + "</group>" * 200), "nested more than"),
        (
            with_data('<data encoding="csv">1,2,3</data>'),
            "calls for 32 tiles, but its data holds 3",
        ),
        (with_data('<data encoding="csv">1,x</data>'), "not a whole number"),
        (with_data('<data encoding="base64">!!</data>'), "damaged"),
        (with_data('<data encoding="base64" compression="zlib">AAAA</data>'), "damaged"),
        (with_data('<data encoding="base64" compression="lzma">AAAA</data>'), "'lzma'"),
        *(
            (
                as_json({"encoding": "base64", "compression": c, "data": packed(c, HUGE)}),
                "holds more",
            )
            for c in ("zlib", "zstd")
        ),
        (tmx(width=100_000, height=100_000), "the limit is"),
        (as_json({"width": 50_000, "height": 50_000}), "cells in all"),
        (tmx(objects("o", '<object x="nan"/>')), ":5:1: layers[0].objects[0].x"),
        (tmx(), "no ground"),
        (tmx(objects("Solid", box(0, 0, inner=SCRIBBLE))), "crosses itself hundreds"),
        (as_json({"type": "tiles"}), "layers[0].type: input should be 'tilelayer'"),
    ],
    ids=lambda value: value[-24:],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, text)
    assert "map.tmx" in str(refusal.value)
    assert message in str(refusal.value)


BUSY = tmx(
    tiles("Ground"),
    objects(
        "Collision",
        box(1, 1, 2, 1, 'id="1" type="platform"', path=2, speed=3),
        box(0, 0, 0, 0, 'id="2"', '<polyline points="0,0 16,4"/>'),
        box(4, 1, 1, 1, 'gid="1" rotation="30"'),
        box(5, 2, 1, 1, 'type="grunt"', health=2, patrol=2),
        box(6, 1, 1, 1, "", "<ellipse/>"),
    ),
).split('"')
ODD_VALUES = ["", "0", "-1", "1e8", "-1e8", "1e999", "1e-300", "x", "4294967295", "1,1", "..", "²"]


@settings(
    derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.dictionaries(
        st.sampled_from(range(1, len(BUSY), 2)), st.sampled_from(ODD_VALUES), max_size=3
    )
)
def test_any_attribute_may_be_wrong_without_a_crash(tmp_path, changes):
    text = '"'.join(changes.get(index, part) for index, part in enumerate(BUSY))
    try:
        assert load(tmp_path, text).level.width > 0
    except BadInput as refusal:
        assert "map.tmx" in str(refusal)


def test_a_json_tileset_is_not_taken_for_a_map(tmp_path):
    (tmp_path / "set.json").write_text('{"tilewidth": 16}')
    (tmp_path / "map.json").write_text(as_json())
    assert [path.name for path in tmp_path.iterdir() if is_map_file(path)] == ["map.json"]


def test_a_flipped_empty_cell_is_empty_and_a_tile_past_every_tileset_is_plain(tmp_path):
    rows = [[0] * 8, [0] * 8, [1 << 31] * 8, [1] * 7 + [2**28 - 1]]
    assert load(tmp_path, tmx(tiles("Ground", rows))).level.tiles[2:] == ("........", "########")


def test_a_property_with_a_damaged_name_is_passed_over(tmp_path):
    text = as_json({"properties": [{"name": [], "value": 1}]})
    assert load(tmp_path, text, "map.tmj").level.tiles[-1] == "########"
