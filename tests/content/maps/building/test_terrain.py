"""Collision shapes end up where Tiled shows them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from platformer.content.levels.faults import outline_fault
from platformer.content.maps.shapes import tidy
from platformer.physics.geometry import bounds, corners, edges
from tests.content.maps.tiled import box, load, objects, picture, shapes, tiles, tileset, tmx

FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def shaped(points):
    shape = f'<object><polygon points="{points}"/></object>'
    return tileset(f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>')


def solid(*points):
    return "solid", frozenset(points)


def area(outline):
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline))) / 2


def test_slopes_become_tiles_even_when_drawn_by_hand(tmp_path):
    layer = tiles("Ground", [[1, 2, 1 | FLIP_X]])
    text = tmx(layer, sets=shaped("0.1,16 15.9,0.1 16,16.2"), width=3, height=1)
    assert picture(load(tmp_path, text)) == "/#\\"


@pytest.mark.parametrize(
    ("flips", "points"),
    [
        (0, [(0, 0), (1, 0), (1, 0.5)]),
        (FLIP_X, [(1, 0), (0, 0), (0, 0.5)]),
        (FLIP_Y, [(0, 1), (1, 1), (1, 0.5)]),
        (DIAGONAL | FLIP_X, [(0, 1), (0, 0), (0.5, 0)]),  # a quarter turn clockwise
    ],
)
def test_a_shape_flips_with_its_tile(tmp_path, flips, points):
    text = tmx(tiles("Ground", [[1 | flips]]), sets=shaped("0,16 16,16 16,8"), width=1, height=1)
    assert shapes(load(tmp_path, text)) == {solid(*points)}


def test_a_tile_with_no_shape_follows_its_picture_only_if_that_is_plain(tmp_path):
    sheet = Image.new("RGBA", (80, 16))
    pen = ImageDraw.Draw(sheet)
    pen.polygon([(0, 15), (15, 0), (15, 15)], "green")
    pen.polygon([(16, 15), (31, 8), (31, 15)], "green")
    pen.rectangle((32, 0, 47, 7), "green")
    pen.ellipse((48, 0, 63, 15), "green")
    sheet.save(tmp_path / "tiles.png")
    loaded = load(tmp_path, tmx(tiles("Ground", [[1, 2, 3, 4, 5, 1 | FLIP_X]]), width=6, height=1))
    assert picture(loaded) == "/..##\\"
    assert shapes(loaded) == {solid((1, 0), (2, 0), (2, 0.5)), solid(*corners((2, 0.5, 3, 1)))}


def test_a_row_of_half_tiles_is_one_polygon(tmp_path):
    loaded = load(tmp_path, tmx(tiles("Ground"), sets=shaped("0,0 16,0 16,8 0,8")))
    assert shapes(loaded) == {solid(*corners((0, 0.5, 8, 1)))}


def test_a_large_tile_stands_on_its_cell(tmp_path):
    text = tmx(tiles("Ground", "... ... .1."), sets=tileset(size=32), width=3, height=3)
    assert picture(load(tmp_path, text)) == "... .## .##"


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (box(1, 1, 2, 0.5), solid(*corners((1, 2.5, 3, 3)))),
        (box(1, 1, 2, 0.5, 'rotation="90"'), solid(*corners((0.5, 1, 1, 3)))),
        (box(1, 1, 2, 0.5, 'gid="1"'), solid(*corners((1, 3, 3, 3.5)))),
        (box(1, 1, 2, 0.5, 'gid="1" rotation="90"'), solid(*corners((1, 1, 1.5, 3)))),
        (box(1, 1, 6, 0), solid((1, 3), (7, 3))),
        (box(1, 1, 0, 2), solid((1, 3), (1, 1))),
        (box(1, 1, 0, 0, "", '<polyline points="0,0 32,16"/>'), solid((1, 3), (3, 2))),
        (box(1, 1, 0, 0, "", '<polygon points="0,0 32,16 0,16"/>'), solid((1, 3), (3, 2), (1, 2))),
    ],
)
def test_objects(tmp_path, shape, expected):
    assert shapes(load(tmp_path, tmx(objects("Collision", shape)))) == {expected}


def test_a_tile_object_obeys_its_tilesets_alignment(tmp_path):
    sets = tileset(attributes='firstgid="1" objectalignment="center"')
    text = tmx(objects("Collision", box(2, 2, 2, 2, 'gid="1"')), sets=sets, width=4)
    assert picture(load(tmp_path, text)) == ".... .##. .##. ...."


def test_an_ellipse_fills_its_box(tmp_path):
    loaded = load(tmp_path, tmx(objects("Collision", box(1, 1, 4, 2, "", "<ellipse/>"))))
    (ellipse,) = loaded.level.polygons
    assert bounds(ellipse.points) == (1, 1, 5, 3)
    assert area(ellipse.points) == pytest.approx(6.28, rel=0.04)


def test_a_bow_tie_becomes_two_triangles():
    assert [area(part) for part in tidy(((0, 0), (2, 2), (2, 0), (0, 2)))] == [1, 1]


def test_a_cave_drawn_as_one_outline_keeps_its_hollow():
    ring = (*corners((0, 0, 6, 6)), (0, 0), (1, 1), (1, 5), (5, 5), (5, 1), (1, 1))
    assert sum(map(area, tidy(ring))) == 36 - 16


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=9))
def test_any_scribble_becomes_simple_polygons_or_lines(points):
    for part in tidy(tuple(points)):
        assert len(set(part)) == len(part)
        assert len(part) == 2 or outline_fault(part) is None


@pytest.mark.parametrize(
    ("triangle", "symbol"),
    [
        ([(0, 0), (15, 0), (8, 12)], "v"),
        ([(0, 0), (0, 15), (12, 8)], ">"),
        ([(15, 0), (15, 15), (3, 8)], "<"),
    ],
)
def test_spikes_hang_as_their_picture_does(tmp_path, triangle, symbol):
    sheet = Image.new("RGBA", (32, 16))
    ImageDraw.Draw(sheet).polygon(triangle, "grey")
    sheet.save(tmp_path / "tiles.png")
    text = tmx(tiles("Ground", ". 2"), tiles("Spikes", "1 ."), width=1, height=2)
    assert picture(load(tmp_path, text)) == f"{symbol} #"


@pytest.mark.parametrize(
    ("attributes", "inner", "expected"),
    [
        ('fillmode="preserve-aspect-fit"', "", (0.25, 1, 0.75, 2)),
        ("", '<tileoffset x="4" y="8"/>', (0.25, 0.75, 1.25, 1.75)),
    ],
)
def test_a_tall_tile_that_is_fitted_to_the_grid(tmp_path, attributes, inner, expected):
    sets = tileset(inner, f'firstgid="1" tilerendersize="grid" {attributes}')
    sets = sets.replace('tileheight="16"', 'tileheight="32"')
    text = tmx(tiles("Ground", "1 ."), sets=sets, width=1, height=2)
    assert shapes(load(tmp_path, text)) == {solid(*corners(expected))}


def test_an_images_real_size_beats_the_recorded_one(tmp_path):
    Image.new("RGB", (32, 48)).save(tmp_path / "tiles.png")
    stale = tileset(attributes='firstgid="1" tilecount="2"')
    loaded = load(tmp_path, tmx(tiles("Ground", "6"), sets=stale, width=1, height=1))
    assert not any(notice.is_warning for notice in loaded.notices)
    own = '<tileset firstgid="1"><tile id="0"><image source="tiles.png" width="16" height="16"/>'
    text = tmx(tiles("Ground", "... ... 1.."), sets=f"{own}</tile></tileset>", width=3, height=3)
    assert picture(load(tmp_path, text)) == "##. ##. ##."
