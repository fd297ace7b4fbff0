"""A map's pictures land where Tiled shows them."""

import arcade
import pytest
from PIL import Image

from platformer.content.assets.catalogue import read_catalogue
from platformer.look.themes import Theme
from platformer.ui.draw.camera import Camera
from platformer.ui.stage.land.map_art import MapArt
from tests.content.maps.tiled import box, load, objects, tiles, tileset, tmx

RED, GREEN, BLUE, WHITE, NOTHING = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0, 0, 0)
SCALE = 80  # pixels a tile


@pytest.fixture
def folder(tmp_path, window):
    """With a sheet of two tiles: one in four colours, with red at its top left, and one white."""
    sheet = Image.new("RGB", (32, 16), WHITE)
    for colour, corner in ((RED, (0, 0)), (GREEN, (8, 0)), (BLUE, (0, 8))):
        sheet.paste(colour, (*corner, corner[0] + 8, corner[1] + 8))
    sheet.save(tmp_path / "tiles.png")
    return tmp_path


def colours(level, *points, seconds=0, centre=(4, 2)):
    window = arcade.get_window()
    camera = Camera(*centre, SCALE, *window.size)
    window.clear(color=(*NOTHING, 255))
    art = MapArt(level, read_catalogue(None).themes["meadow"])
    art.draw(camera, seconds)
    art.draw_front(camera, seconds)
    return [tuple(arcade.get_pixel(*map(round, camera.to_screen(*point)))[:3]) for point in points]


@pytest.mark.parametrize(
    ("flips", "top_left", "top_right"),
    [
        (0b000, RED, GREEN),
        (0b100, GREEN, RED),
        (0b010, BLUE, WHITE),
        (0b001, RED, BLUE),
        (0b101, BLUE, RED),
    ],
)
def test_flipped_tiles(folder, flips, top_left, top_right):
    level = load(folder, tmx(tiles("Ground", [[0] * 8] * 3 + [[1 | flips << 29] * 8]))).level
    assert colours(level, (2.25, 0.75), (2.75, 0.75), (2.5, 1.5)) == [top_left, top_right, NOTHING]


def test_a_tile_object_is_stretched_and_turned(folder):
    crate = box(2, 0, 2, 1, 'gid="1" rotation="90"')
    level = load(folder, tmx(tiles("Ground"), objects("Decor", crate))).level
    assert colours(level, (2.75, 3.5), (2.75, 2.5), (2.25, 3.5)) == [RED, GREEN, BLUE]


def test_what_the_game_draws_itself_is_left_out(folder):
    classes = enumerate(("player", "grunt", "coin", "pearl", "breakable", "barrel"))
    things = [box(x, 3, 1, 1, f'gid="2" type="{name}"') for x, name in classes]
    text = tmx(tiles("Ground"), objects("Things", *things))
    level = load(folder, text, hints="spawns: {pearl: coin}").level
    assert colours(level, *((x + 0.5, 1.5) for x in range(6))) == [NOTHING] * 5 + [WHITE]


def test_a_painted_tile_that_spawns_makes_an_item_is_left_out_and_what_is_behind_it_stays(folder):
    sets = tileset('<tile id="1" type="pearl"/>')
    wall = tiles("Back", "........ ........ ..111... ........")
    pearls = tiles("Things", "........ ........ ..2..2.. ........")
    text = tmx(wall, tiles("Ground"), pearls, sets=sets)
    level = load(folder, text, hints="spawns: {pearl: coin}").level
    assert colours(level, (2.25, 1.75), (5.25, 1.75)) == [RED, NOTHING]


def test_tint_animation_and_hidden_layers(folder):
    frames = '<frame tileid="1" duration="100"/><frame tileid="0" duration="100"/>'
    sets = tileset(f'<tile id="1"><animation>{frames}</animation></tile>')
    floor = tiles("Ground", [[0] * 8] * 3 + [[2] * 8], 'tintcolor="#ffff00"')
    level = load(folder, tmx(floor, tiles("Collision", attributes='visible="0"'), sets=sets)).level
    assert colours(level, (1.25, 0.75)) == [(255, 255, 0)]
    assert colours(level, (1.25, 0.75), seconds=0.15) == [RED]


def test_an_image_layer_repeats_and_lags(folder):
    sky = '<imagelayer repeatx="1" parallaxx="0.5"><image source="tiles.png"/></imagelayer>'
    level = load(folder, tmx(sky, tiles("Ground"))).level
    assert colours(level, (0.25, 3.75), (4.25, 3.75), centre=(0, 2)) == [RED, RED]
    assert colours(level, (0.75, 3.75), centre=(1, 2)) == [RED]


def test_terrain_is_plain_when_the_art_cannot_show_it(folder):
    level = load(folder, tmx(tiles("Ground"))).level
    (folder / "tiles.png").write_bytes(b"not a picture")
    assert colours(level, (2.25, 0.75)) not in ([RED], [NOTHING])
    assert "damaged" in MapArt(level, Theme()).notices[0].cause
    (folder / "map.tmx").unlink()
    assert colours(level, (2.25, 0.75)) not in ([RED], [NOTHING])
    assert "plain tiles" in MapArt(level, Theme()).notices[0].cause


@pytest.mark.parametrize(("order", "seen"), [("right-down", RED), ("left-up", WHITE)])
def test_large_tiles_overlap_in_the_maps_order(folder, order, seen):
    sets = tileset() + (
        '<tileset firstgid="5"><tile id="0"><image source="tiles.png"/></tile></tileset>'
    )
    decor = tiles("Decor", "........ 55...... ........ ........")
    text = tmx(tiles("Ground"), decor, sets=sets, attributes=f'renderorder="{order}"')
    assert colours(load(folder, text).level, (1.25, 2.75)) == [seen]


@pytest.mark.parametrize("kind", ["saw", "wall", "one_way", "ladder"])
@pytest.mark.parametrize("sky", [0, 2], ids=["on nothing", "on a sky of tiles"])
def test_what_collides_unseen_is_drawn(folder, kind, sky):
    layers = tiles("Sky", [[sky] * 8] * 4), tiles("Ground")
    plain = load(folder, tmx(*layers), "plain.tmx").level
    level = load(folder, tmx(*layers, objects("o", box(4, 1, 1, 2, f'type="{kind}"')))).level
    points = [(4.05 + n / 10, 2.8) for n in range(10)]
    assert colours(level, *points) != colours(plain, *points)
    assert colours(level, (4.25, 0.75), (2.5, 2.8)) == colours(plain, (4.25, 0.75), (2.5, 2.8))


def test_shapes_that_trace_the_art_roughly_are_not_drawn_over_it(folder):
    shapes = objects("Collision", box(0, 2.8, 4.2, 1.2), box(5.5, 2.8, 2.5, 1.2))
    art = tiles("Background", "........ ........ ........ 1111....")
    level = load(folder, tmx(art, shapes)).level
    assert colours(level, (1.25, 0.75), (1.25, 1.1), (4.1, 0.5)) == [RED, NOTHING, NOTHING]
    assert colours(level, (6.5, 0.5)) != [NOTHING]
