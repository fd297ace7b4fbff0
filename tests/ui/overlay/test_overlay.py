import pytest

from platformer import reasons
from platformer.sensors.notes import Arc, Ray
from platformer.world.frame import Cone, Mind
from tests.helpers import level
from tests.ui.playing import changed, colour_at, picture, staged

FIELD = """
    ...........................
    ..P.......e................
    ###########################
    ###########################
"""
BLANK = Mind((reasons.DEAD,), (reasons.NOT_LOOKED,), (), None, (), (), (), (), None)


@pytest.fixture
def stage(window):
    """A scene with an overlay of no layers, and a way to show it an enemy's mind."""
    scene, frames = staged(window, level(FIELD))
    scene.overlay.visible, scene.overlay.legend, scene.overlay.layers = True, False, set()

    def show(tick=1, scan=None, **mind):
        player, enemy = frames[-1].actors
        enemy = enemy._replace(mind=BLANK._replace(**mind), scan=scan)
        scene.show(frames[-1]._replace(tick=tick, actors=(player, enemy)))

    return scene, show


def box_of(window, scene, layer):
    scene.overlay.layers = set()
    without = picture(window, scene)
    scene.overlay.layers = {layer}
    return changed(scene, without, picture(window, scene))


@pytest.mark.parametrize(
    ("layer", "mind", "box"),
    [
        ("rays", {"rays": (Ray("wall", 11, 4, 15, 6, True),)}, (11, 4, 15, 6)),
        ("cones", {"cone": Cone(10.5, 6, 4, 60)}, (10.5, 4, 14.5, 8)),
        ("scans", {"scan": (10.5, 2, 12, 3.5)}, (10.5, 2, 12, 3.5)),
        ("arcs", {"arcs": (Arc("", ((11, 2), (13, 5), (15, 3))),)}, (11, 2, 15, 5)),
        ("arcs", {"path": ((11, 2), (13, 5), (15, 3))}, (11, 2, 15, 5)),
        ("routes", {"route": ((11, 2), (20, 7))}, (11, 2, 20, 7)),
    ],
)
def test_each_layer_draws_what_the_frame_holds_in_its_place(window, stage, layer, mind, box):
    scene, show = stage
    show(**mind)
    assert box_of(window, scene, layer) == pytest.approx(box, abs=0.2)


def test_a_ray_that_hit_ends_in_a_dot(window, stage):
    from platformer.ui.overlay.colours import SENSORS

    scene, show = stage
    scene.overlay.layers = {"rays"}
    for hit in (True, False):
        show(rays=(Ray("wall", 11, 6, 15, 6, hit),))
        beside = colour_at(scene, picture(window, scene), 15, 6.05)
        assert (beside == SENSORS["wall"][:3]) == hit


def test_a_failed_rehearsal_lingers_with_its_cause_and_then_goes(window, stage):
    scene, show = stage
    show(tick=10, arcs=(Arc("slides off", ((11, 2), (13, 5), (15, 5))),))
    for tick in range(11, 30):
        show(tick)
    _, _, right, top = box_of(window, scene, "arcs")
    assert right > 15.5 and top > 5.4  # the words stand over the cross
    for tick in range(30, 70):
        show(tick)
    assert box_of(window, scene, "arcs") is None


def test_a_seek_leaves_nothing_lingering(window, stage):
    scene, show = stage
    show(tick=10, rays=(Ray("gap", 11, 4, 15, 6, True),))
    show(tick=9)
    assert box_of(window, scene, "rays") is None


def test_the_reason_is_written_over_the_enemy(window, stage):
    scene, show = stage
    widths = []
    for reason in ((reasons.DEAD,), (reasons.WALL_TOO_HIGH, 4, 3.3)):
        show(reason=reason)
        left, bottom, right, _ = box_of(window, scene, "reasons")
        assert ((left + right) / 2, bottom) == pytest.approx((10.5, 3.85), abs=0.2)
        widths.append(right - left)
    assert widths[1] > 2 * widths[0]


def test_collision_shapes_outline_the_terrain(window, stage):
    scene, show = stage
    show()
    assert box_of(window, scene, "shapes") == pytest.approx(
        (0, 0, scene.camera.box[2], 3.5), abs=0.2
    )


def test_a_layer_key_switches_its_layer_or_first_shows_the_overlay(window):
    overlay = staged(window, level(FIELD))[0].overlay
    overlay.on_action("layer_2")
    assert overlay.visible and "rays" in overlay.layers
    overlay.on_action("layer_2")
    assert "rays" not in overlay.layers


def test_a_wall_casts_a_shadow_in_a_cone(window):
    walled = level("\n".join(["." * 27, "..P...e..#".ljust(27, "."), "#" * 27]))
    scene, frames = staged(window, walled)
    player, enemy = frames[-1].actors
    enemy = enemy._replace(facing=1, mind=BLANK._replace(cone=Cone(6.5, 1.5, 9, 90)))
    scene.overlay.visible, scene.overlay.legend = True, False
    scene.show(frames[-1]._replace(actors=(player, enemy)))
    pictures = []
    for scene.overlay.layers in (set(), {"cones"}):
        pictures.append(picture(window, scene))
    places = (8.3, 1.5), (13, 4), (13, 1.8), (8.5, 0.5)  # before, over and behind it; underground
    lit = [len({colour_at(scene, each, *place) for each in pictures}) == 2 for place in places]
    assert lit == [True, True, False, False]


def test_a_label_keeps_out_from_under_the_inspector(window, stage):
    scene, show = stage
    show(reason=(reasons.WALL_TOO_HIGH, 4, 3.3))
    free = box_of(window, scene, "reasons")
    scene.overlay.panel = scene.camera.box_on_screen((0, 3, 10, 12))
    assert free[0] < 10 < box_of(window, scene, "reasons")[0]


def test_the_one_being_tuned_has_no_tag(window, stage):
    scene, show = stage
    show()
    scene.overlay.untagged = "e1"
    assert box_of(window, scene, "reasons") is None


def test_the_legend_fades_while_someone_is_behind_it(window):
    scene, frames = staged(window, level(FIELD + "    " + "#" * 27))
    scene.overlay.visible, scene.overlay.layers = True, set()
    player, enemy = frames[-1].actors
    lights = []
    for y in (3, 0.5):
        scene.show(frames[-1]._replace(actors=(player, enemy._replace(y=y))))
        lights.append(sum(picture(window, scene).getpixel((680, 690))))
    assert lights[1] > 1.5 * lights[0]
