import pytest
from pytest import approx

from platformer import reasons
from platformer.sensors.feelers import clearance
from platformer.sensors.notes import Notes
from platformer.sensors.perception import look
from platformer.sensors.walking import feel_gap, feel_wall, find_edge_above, find_edge_below
from platformer.world.simulation import Simulation
from tests.helpers import buttons, level, run, track


def probe(grid, **enemy):
    return Simulation(level(grid, enemy=enemy, start=(0.5, 30))).enemies[0].brain.view.probe


def sight(grid, chasing=False, **vision):
    world = Simulation(level(grid, enemy={"vision": vision}))
    view, player = world.enemies[0].brain.view, world.player
    return look(view.probe, view.settings.vision, chasing, player.box)


@pytest.mark.parametrize(
    ("grid", "footing"),
    [
        ("e..\n###", "floor"),
        ("e..\n#==", "floor"),
        ("e..\n#..", "gap"),
        ("e..\n#..\n###", "gap"),
        ("e^.\n###", "spikes"),
        ("e..\n#^#\n###", "spikes"),
        ("e/#\n###", "floor"),
        ("e..\n#\\.\n##\\", "floor"),
    ],
)
def test_gap(grid, footing):
    assert feel_gap(probe(grid), 1) == footing


def test_a_wide_body_over_a_slope_feels_floor_but_not_over_a_cliff():
    wide = {"body": {"width": 2.8}, "sensors": {"gap": {"distance": 1}}}
    assert feel_gap(probe(".e.....\n##\\....\n###\\...\n####\\..\n#######", **wide), 1) == "floor"
    assert feel_gap(probe(".e.....\n##.....\n##.....\n#######", **wide), 1) == "gap"


def test_the_gap_sensor_is_tunable():
    assert feel_gap(probe("e..\n#..\n###", sensors={"gap": {"depth": 1.1}}), 1) == "floor"
    assert feel_gap(probe("e..\n##.", sensors={"gap": {"distance": 1.5}}), 1) == "gap"


@pytest.mark.parametrize("height", [1, 2, 5])
def test_the_ladder_measures_a_wall(height):
    grid = "\n".join([*[".#."] * (height - 1), "e#.", "###"])
    assert feel_wall(probe(grid), 1) == approx((height, 0.125))


def test_a_slope_and_a_far_wall_are_no_wall_but_a_lintel_is():
    assert feel_wall(probe("../\ne/#\n###"), 1) is None
    assert feel_wall(probe("../\ne/#\n###", movement={"max_slope": 30}), 1) is not None
    assert feel_wall(probe("e.#\n###"), 1) is None
    assert feel_wall(probe("e.#\n###", sensors={"wall": {"distance": 2}}), 1) is not None
    assert feel_wall(probe(".#.\ne..\n###"), 1).height == approx(2)


def test_the_floor_ledge_sensor_finds_the_nearest_edge_that_no_wall_hides():
    assert find_edge_below(probe("....e.....\n.######..."), -1).x == approx(7, abs=0.51)
    assert find_edge_below(probe("....e#....\n.######..."), 1).x == approx(1, abs=0.51)
    assert find_edge_below(probe("#...e.#...\n.######..."), 1) is None
    assert find_edge_below(probe("....e.....\n.##===#..."), 1).side == 0


def test_the_ceiling_ledge_sensor_finds_an_edge_within_a_jump():
    grid = "#######...\n..........\n....e.....\n##########"
    ledge = find_edge_above(probe(grid), -1)
    assert (ledge.x, ledge.side, ledge.top) == (approx(7.25, abs=0.26), -1, approx(4))
    assert find_edge_above(probe(grid, movement={"jump_height": 2.5}), -1) is None
    assert find_edge_above(probe(grid, sensors={"ledge": {"distance": 1}}), -1) is None


def test_vision_checks_radius_then_angle_then_line_of_sight():
    assert sight("e......P\n########")[0] == reasons.SEEN
    assert sight("e.........P\n###########") == (reasons.FAR_CALM, 10, 8)
    assert sight("e.........P\n###########", chasing=True)[0] == reasons.SEEN
    assert sight("E...P\n#####")[0] == reasons.BEHIND_CALM
    assert sight("E...P\n#####", calm={"angle": 360})[0] == reasons.SEEN
    above = "..P\n..=\n...\n...\ne..\n###"
    assert sight(above)[0] == reasons.WIDE_CALM
    assert sight(above, chasing=True)[0] == reasons.SEEN  # through the one-way


def test_one_tile_hides_the_player_but_coins_and_enemies_do_not():
    assert sight("e#P\n###")[0] == sight("e..#P\n#####")[0] == reasons.HIDDEN
    assert sight("eoe.oP\n######")[0] == reasons.SEEN


def test_enemies_look_at_their_interval_and_not_all_at_once():
    calm = {"behaviour": {"idle_time": [9, 9]}, "vision": {"interval": 0.1}}
    frames = run(Simulation(level("..#..\n..#..\nee#.P\n#####", enemy=calm), watch=True), 18)
    looks = [[n for n, it in enumerate(track(frames, e)) if it.mind.rays] for e in ("e1", "e2")]
    assert looks == [[5, 11, 17], [4, 10, 16]]


def test_feelers_measure_room_and_note_their_rays():
    flier = {"movement": {"flying": True}, "body": {"width": 1, "height": 1}}
    feeler = probe("#####\n#e..#\n#.###\n#####", **flier)
    feeler.notes = Notes()
    room = [clearance(feeler, way, 5) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    assert room == approx([2, 0, 0, 1]) and all(ray.hit for ray in feeler.notes.rays[:1])


def test_an_airborne_player_is_expected_where_they_land():
    world = Simulation(level("P.........\n###...####"))
    expected = []
    for held in buttons("12 R, 60 RJ"):
        world.step(held)
        if world.situation.player.steps[-1].y > 1:
            expected.append(world.situation.player.steps[-1].landing())
    assert len(set(expected)) == 1 and expected[0].y == approx(1) and expected[0].x > 6
