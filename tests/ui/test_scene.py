from itertools import combinations, pairwise

import pytest

from platformer.content.assets.animations import Animations
from platformer.content.assets.catalogue import read_catalogue, unknown_looks
from platformer.content.load import load_level
from platformer.content.project import demo_project
from platformer.world.frame import FrameEvent, ThingFrame
from platformer.world.simulation import Simulation
from platformer.world.things.posts import Sign
from tests.helpers import level, run
from tests.ui.playing import changed, colour_at, picture, staged

FIELD = """
    ...........................
    ..P.......e.....o..........
    ###########################
    ###########################
"""
LONG = "\n".join(["." * 90] * 30 + ["..P".ljust(90, "."), "#" * 90])


def with_enemy(frame, **changes):
    return frame._replace(actors=(frame.actors[0], frame.actors[1]._replace(**changes)))


def drawn(window, scene, frame):
    scene.show(frame)
    return picture(window, scene)


@pytest.mark.parametrize(
    ("terrain", "box"),
    [
        ({"tiles": ("." * 20 + "##.....", *["." * 27] * 8, "#" * 27)}, (20, 9, 22, 10)),
        ({"tiles": ("." * 20 + "/\\.....", *["." * 27] * 8, "#" * 27)}, (20, 9, 22, 10)),
        ({"polygons": [{"points": [(18, 8), (24, 8), (24, 10), (18, 9)]}]}, (18, 8, 24, 10)),
        ({"platforms": [{"size": (4, 1), "path": [(20, 9)]}]}, (18, 8.5, 22, 9.5)),
    ],
)
def test_ground_is_drawn_where_it_is(window, terrain, box):
    bare = level("P" + "." * 26 + "\n" + "#" * 27, start=(3, 1))
    built = type(bare).model_validate({**bare.model_dump(), **terrain})
    scene, _ = staged(window, bare)
    left, bottom, right, top = changed(
        scene, picture(window, scene), picture(window, staged(window, built)[0])
    )
    assert (left, bottom, right) == pytest.approx(box[:3], abs=0.12)
    assert box[3] - 0.05 < top < box[3] + 0.7  # a tuft may grow on it


def test_every_skin_is_fitted_to_its_body(window):
    for skin in read_catalogue(None).skins.values():
        animations = Animations(skin)
        assert not animations.faults
        assert all(picture.getbbox() for picture in animations.pictures)
    for sprite in ("hero", "alien", "slime_block", "mouse", "fly"):
        enemy = {"look": {"sprite": sprite}, "body": {"width": 2, "height": 3}}
        scene, frames = staged(window, level(FIELD, enemy={**enemy, "attack": {"kind": "contact"}}))
        there = picture(window, scene)
        gone = drawn(window, scene, frames[-1]._replace(actors=frames[-1].actors[:1]))
        left, bottom, right, top = changed(scene, there, gone)
        assert ((left + right) / 2, bottom, top) == pytest.approx((10.5, 2, 5), abs=0.5), sprite
        assert 2 <= right - left <= 2 * read_catalogue(None).skins[sprite].overhang + 0.7


@pytest.mark.parametrize(("roof", "sky", "is_hall"), [(4, 1, False), (12, 1, True), (27, 0, False)])
def test_only_a_wide_roof_below_the_top_has_a_dark_wall_under_it(window, roof, sky, is_hall):
    lights = []
    for top in ("." * 27, ("#" * roof).ljust(27, ".")):
        rows = [*["." * 27] * sky, top, *["." * 27] * 8, "P", "#" * 27]
        scene, _ = staged(window, level("\n".join(rows)))
        lights.append(sum(colour_at(scene, picture(window, scene), 2.5, 7)))
    assert (lights[1] < 0.8 * lights[0]) == is_hall


def test_each_theme_looks_different(window):
    grounds = []
    for theme in read_catalogue(None).themes:
        scene, _ = staged(window, level(FIELD).model_copy(update={"theme": theme}))
        grounds.append(colour_at(scene, picture(window, scene), 20.5, 1.85))
    assert len(set(grounds)) == len(read_catalogue(None).themes) >= 5


def test_an_unknown_skin_or_theme_is_the_default_with_a_notice(window):
    odd = level(FIELD, enemy={"look": {"sprite": "zombi"}}).model_copy(update={"theme": "moon"})
    scene, _ = staged(window, odd)
    usual, _ = staged(window, level(FIELD))
    assert not changed(scene, picture(window, scene), picture(window, usual))
    theme, skin = map(str, scene.notices)
    assert "no theme called 'moon'" in theme
    assert "Did you mean 'zombie'" in skin


def test_the_campaign_names_only_looks_that_exist():
    for name in (*demo_project().game.campaign, *demo_project().game.extras):
        assert unknown_looks(load_level(name).level, read_catalogue(None)) == []


def test_each_state_of_a_fight_looks_different(window):
    scene, frames = staged(window, level(FIELD))
    frame = frames[-1]
    looks = [
        frame,
        with_enemy(frame, state="alert"),
        with_enemy(frame, searching=True),
        with_enemy(frame, attack_phase="windup", progress=0.7),
        with_enemy(frame, stunned=True),
        with_enemy(frame, health=0),
        frame._replace(events=(FrameEvent("swung", "e1", 10.5, 2),)),
    ]
    pictures = [drawn(window, scene, look) for look in looks]
    assert all(changed(scene, *pair) for pair in combinations(pictures, 2))


def test_a_taken_coin_is_gone(window):
    scene, frames = staged(window, level(FIELD))
    box = changed(
        scene,
        picture(window, scene),
        drawn(window, scene, frames[-1]._replace(things=(ThingFrame(0, "item", "taken"),))),
    )
    assert box == pytest.approx((16.2, 2.2, 16.8, 2.8), abs=0.3)


@pytest.mark.parametrize(("preference", "is_local"), [("flashes", True), ("shake", False)])
def test_flashes_and_shake_can_be_turned_off(window, preference, is_local):
    scene, frames = staged(window, level(FIELD))
    hit = frames[-1]._replace(events=(FrameEvent("hit", "player", 2.5, 2, "e1"),))
    on = drawn(window, scene, hit)
    setattr(window.preferences, preference, False)
    left, _, right, _ = changed(scene, on, picture(window, scene))
    assert (right - left < 2) == is_local


def test_a_sign_speaks_only_to_someone_near(window):
    pictures = []
    for x, text in ((4, "{jump}"), (4, "[Space]"), (4, "other"), (20, "{jump}"), (20, "other")):
        signed = level(FIELD).model_copy(update={"things": (Sign(at=(x, 2), text=text),)})
        scene, _ = staged(window, signed)
        pictures.append(picture(window, scene))
    assert [bool(changed(scene, *pair)) for pair in pairwise(pictures[:3])] == [False, True]
    assert not changed(scene, *pictures[3:])


def test_drawing_between_ticks_moves_between_places(window):
    scene, frames = staged(window, level(LONG), "120 R")
    places = []
    for blend in (0, 0.5, 1):
        scene.draw(blend)
        places.append(scene.camera.x)
    stride = frames[-1].actors[0].x - frames[-2].actors[0].x
    assert [b - a for a, b in pairwise(places)] == pytest.approx([stride / 2] * 2, rel=0.15)


@pytest.mark.parametrize("speed", [8, 200])
def test_the_camera_looks_ahead_never_turns_back_and_stays_inside(window, speed):
    long = level(LONG, player={"movement": {"run_speed": speed}})
    scene, views = window.new_scene(long), []
    for frame in run(Simulation(long), "100 R, 30 RJ, 600 R"):
        scene.show(frame)
        left, bottom, right, _ = scene.camera.box
        assert -1e-6 <= left < frame.actors[0].x < right <= 90 + 1e-6
        assert bottom == pytest.approx(0)  # an ordinary jump does not move it
        views.append((scene.camera.x, frame.actors[0].x))
    assert all(a[0] <= b[0] + 1e-9 for a, b in pairwise(views))
    if speed == 8:
        assert views[300][0] > views[300][1] + 1


def test_the_camera_keeps_the_player_out_from_under_a_panel(window):
    scene, _ = staged(window, level(LONG, start=(88.5, 1)))
    scene.right_inset, scene.bottom_inset = 340, 100
    scene.draw()
    assert scene.camera.to_screen(90, 0) == pytest.approx((1280 - 340, 100))


def test_the_legend_does_not_hide_a_thin_floor(window):
    scene, _ = staged(window, level(LONG, start=(3, 4)))
    scene.overlay.visible = True
    scene.draw()
    assert scene.camera.to_screen(0, 0)[1] > 62


def test_a_long_path_is_wrapped_like_any_text(window):
    from platformer.ui.draw.canvas import Canvas

    assert Canvas().measure("/a/long/path" * 20, wrap=300)[0] <= 300


def test_a_long_path_is_cut_at_a_slash_and_gains_no_space(window):
    from platformer.ui.draw.canvas import Canvas

    canvas, path = Canvas(), "/home/someone/recordings/meadow-clip-2026-12-25-074029.rec"
    lines = "/home/someone/recordings/\nmeadow-clip-2026-12-25-074029.rec"
    assert canvas.measure(path, wrap=400) == canvas.measure(lines, wrap=400)


def test_the_whole_level_is_shown_above_the_legend(window):
    scene, _ = staged(window, level(FIELD + "    " + "#" * 27))
    scene.overlay.visible, scene.bottom_inset = True, 100
    scene.fit()
    assert scene.camera.to_screen(0, 0)[1] > 162


def test_zooming_keeps_the_point_under_the_pointer_and_fit_shows_all(window):
    scene, _ = staged(window, level(LONG))
    scene.follow = None
    before = scene.camera.to_world(100, 200)
    scene.camera.zoom(2, about=(100, 200))
    scene.draw()
    assert scene.camera.to_world(100, 200) == pytest.approx(before)
    scene.fit()
    left, bottom, right, top = scene.camera.box
    assert (left, bottom, right) == pytest.approx((0, 0, 90), abs=1e-6)
    assert top >= 32


def test_characters_are_found_by_pixel_and_ghosts_are_drawn(window):
    scene, frames = staged(window, level(FIELD))
    assert scene.actor_at(*scene.camera.to_screen(10.5, 3)) == "e1"
    assert scene.actor_at(*scene.camera.to_screen(7, 3)) is None
    plain = picture(window, scene)
    scene.ghosts = frames[-1]._replace(actors=(frames[-1].actors[1]._replace(x=20),))
    assert changed(scene, plain, picture(window, scene)) == pytest.approx(
        (19.4, 2, 20.6, 3.5), abs=0.3
    )
