from itertools import pairwise

import pytest
from pytest import approx

from platformer.character.body import FELL, JUMPED, LANDED, SPIKED
from platformer.character.buttons import JUMP, RIGHT
from tests.character.rig import FLOOR, Rig, box, polygon

RAMP = [FLOOR, polygon((20, 1), (26, 7), (26, 1)), box(26, 1, 390, 7)]


def test_runs_over_forty_floor_pieces_at_a_steady_speed(rig, build):
    pieces = [box(x, 0, x + 1, 1) for x in range(10, 50)]
    states = [s for s in rig(pieces, (12, 1)).run("700 R") if 15 < s.x < 48]
    assert all(s.grounded and s.y == 1 for s in states)
    assert all(b.x - a.x == approx(build["run_speed"] / 60, abs=2e-5) for a, b in pairwise(states))


def test_falls_along_a_wall_of_pieces_as_along_no_wall(rig, half):
    wall = [box(20, y, 21, y + 1) for y in range(1, 41)]
    pushing = rig([FLOOR, *wall], (20 - half, 36)).run("150 R")
    free = rig([FLOOR], (20 - half, 36)).run("150 -")
    assert [s.y for s in pushing] == approx([s.y for s in free])
    assert all(s.x == approx(20 - half) and (s.y == approx(1) or not s.grounded) for s in pushing)


def test_meets_a_corner_exactly_without_overlap(way):
    def run():
        rig = Rig([box(20, 10, 22, 12)], (18.5, 13), way, (1, 1), flying=True, corner_correction=0)
        return rig.run("60 RD")

    assert run() == run()
    assert not any(19.5 + 1e-6 < s.x < 22.5 - 1e-6 and 9 + 1e-6 < s.y < 12 - 1e-6 for s in run())


def test_a_thin_slab_stops_200_tiles_a_second(rig, half):
    fast = {"run_speed": 200, "acceleration": 1e6, "max_fall_speed": 200, "time_to_apex": 0.03}
    for n in range(100):
        runner = rig([FLOOR, box(40, 1, 40.1, 9)], (20 + n * 0.04, 1), **fast)
        assert runner.run("10 R")[-1].x == approx(40 - half)
        faller = rig([box(10, 5, 30, 5.1)], (20, 25 + n * 0.04), **fast)
        assert faller.run("12 -")[-1].y == approx(5.1)


@pytest.mark.parametrize("x", [10, 23])
def test_stands_still(rig, half, x):
    states = rig(RAMP, (x, max(1, x + half - 19))).run("600 -")
    assert len(set(states)) == 1
    assert states[0].grounded and not states[0].happened


def test_a_sliver_of_the_feet_on_a_ledge_is_ground(rig, half):
    states = rig([box(10, 0, 20, 1)], (20 + half - 0.05, 1)).run("30 -, 1 J")
    assert states[-2].grounded and states[-1].happened == JUMPED


@pytest.mark.parametrize("uphill", [True, False])
def test_a_ramp_is_never_left_and_can_always_be_jumped_from(rig, uphill):
    shapes = RAMP if uphill else [FLOOR, box(0, 1, 20, 7), polygon((20, 1), (20, 7), (26, 1))]
    runner = rig(shapes, (15, 1 if uphill else 7))
    while (state := runner.step(RIGHT)).x < 32:
        assert state.grounded
        jump = runner.try_next(RIGHT | JUMP)
        assert jump.happened == JUMPED and not jump.grounded and jump.y > state.y
    assert state.y == approx(7 if uphill else 1)


def test_falling_towards_a_downhill_slope_does_not_snap(rig):
    slope = polygon((10, 1), (10, 31), (70, 1))
    states = rig([FLOOR, slope], (12, 34)).run("200 R")
    free = rig([], (12, 34)).run("200 R")
    landing = next(n for n, s in enumerate(states) if s.grounded)
    assert states[:landing] == free[:landing]
    assert states[landing].y >= free[landing].y - 0.3


@pytest.mark.parametrize("blocker", [box(24, 1, 30, 20), box(10, 7.5, 30, 9)], ids=["wall", "roof"])
def test_settles_where_a_ramp_meets_something(rig, blocker):
    slope = polygon((20, 1), (30, 11), (30, 1))
    states = rig([FLOOR, slope, blocker], (17, 1)).run("300 R, 30 L")
    assert len(set(states[260:300])) == 1 and states[299].grounded
    assert states[-1].x < states[299].x - 1


def test_a_steep_face_cannot_be_stood_on_or_climbed(rig):
    shapes = [FLOOR, polygon((20, 1), (30, 18), (30, 1))]
    assert rig(shapes, (26, 16)).run("120 R")[-1].y == approx(1)
    states = rig(shapes, (17, 1)).run(", ".join(["25 RJ, 1 R"] * 20))
    assert max(s.y for s in states) <= 1 + 3.3 + 1e-6


def test_a_steep_v_holds_a_body_and_can_be_jumped_out_of(rig):
    left, right = polygon((18, 1), (20, 1), (18, 4)), polygon((20, 1), (22, 1), (22, 4))
    shapes = [box(0, 0, 18, 4), left, right, box(22, 0, 300, 4)]
    states = rig(shapes, (20.1, 6), jump_height=5).run("90 -, 105 RJ")
    assert states[89].grounded and states[89].x == approx(20) and states[89].y < 4
    assert states[-1].grounded and states[-1].y == approx(4) and states[-1].x > 21


@pytest.mark.parametrize("height", [0.24, 0.26])
def test_steps(rig, half, height):
    states = rig([FLOOR, box(20, 1, 390, 1 + height)], (17, 1)).run("120 R")
    assert all(s.grounded for s in states)
    if height < 0.25:
        assert states[-1].x > 21 and states[-1].y == approx(1.24)
    else:
        assert (states[-1].x, states[-1].y) == approx((20 - half, 1))


def test_a_low_step_with_a_steep_side_is_still_a_step(rig):
    kerb = polygon((20, 1), (20.05, 1.2), (390, 1.2), (390, 1))
    assert rig([FLOOR, kerb], (17, 1)).run("120 R")[-1].y == approx(1.2)


def test_passes_a_tunnel_of_exactly_its_height(rig, build):
    roof = box(20, 1 + build["size"][1], 24, 9)
    assert rig([FLOOR, roof], (17, 1)).run("200 R")[-1].x > 26


def test_a_jump_that_peaks_about_a_one_way_surface(rig):
    free = rig([FLOOR], (20, 1)).run("60 J")
    assert rig([FLOOR, box(10, 4, 30, 4.31, "one_way")], (20, 1)).run("60 J") == free
    over = rig([FLOOR, box(10, 4, 30, 4.29, "one_way")], (20, 1)).run("60 J")[-1]
    assert over.grounded and over.y == approx(4.29)


def test_one_way_platforms_do_not_block_from_the_side_or_below(rig, half):
    low = box(20, 1, 24, 1.2, "one_way")
    assert rig([FLOOR, low], (17, 1)).run("200 R") == rig([FLOOR], (17, 1)).run("200 R")
    shapes = [FLOOR, box(20, 1, 21, 20), box(10, 2, 20, 3, "one_way")]
    states = rig(shapes, (20 - half, 1)).run("60 RJ")
    assert max(s.y for s in states) == approx(4.3) and states[-1].y == approx(3)


def test_down_drops_through_one_platform_for_each_press(rig):
    shapes = [FLOOR, box(10, 4, 30, 5, "one_way"), box(10, 4, 30, 4.5, "one_way")]
    states = rig(shapes, (20, 5)).run("60 D, 1 -, 60 D, 1 -, 10 D")
    assert [states[n].y for n in (59, 120, -1)] == approx([4.5, 1, 1])


def test_a_clipped_ceiling_corner_is_rounded_but_a_ceiling_is_not(rig, half, build):
    bottom = 1.5 + build["size"][1]
    clipped = rig([FLOOR, box(20 + half - 0.05, bottom, 30, 9)], (20, 1)).run("30 J")
    assert max(s.y for s in clipped) == approx(4.3) and clipped[-1].x == approx(19.95)
    under = rig([FLOOR, box(20, bottom, 30, 9)], (20, 1)).run("30 J")
    assert max(s.y for s in under) == approx(1.5) and under[-1].x == 20


def test_placed_inside_terrain_it_moves_to_the_nearest_free_spot(rig, half):
    shapes = [FLOOR, box(20, 1, 30, 10)]
    beside, above = rig(shapes, (20.2, 1)), rig(shapes, (25, 9.5))
    assert beside.moved and beside.step(0)[:2] == approx((20 - half, 1))
    assert above.moved and above.step(0)[:2] == approx((25, 10))
    assert not rig(shapes, (10, 1)).moved


def test_the_sides_of_a_level_are_walls_of_any_height(rig, half):
    assert rig([], (4, 5000), flying=True).run("200 L")[-1].x == approx(half)


def test_spikes_and_pits_are_reported_at_any_speed(rig):
    shapes = [box(0, 0, 60, 1), box(40, 1, 40.2, 1.5, "spikes")]
    runner = rig(shapes, (20, 1), run_speed=200, acceleration=1e6)
    runner.body.limp = True  # so that the spikes do not throw it
    states = runner.run("60 R")
    assert any(s.happened & SPIKED for s in states)
    assert all(bool(s.happened & FELL) == (s.y < -2) for s in states) and states[-1].y < -2


def test_a_concave_polygon_is_solid_only_where_it_is_drawn(rig):
    cup = polygon((10, 1), (30, 1), (30, 9), (25, 9), (25, 3), (15, 3), (15, 9), (10, 9))
    states = rig([cup], (20, 12)).run("90 -")
    assert states[-1].y == approx(3) and sum(s.happened == LANDED for s in states) == 1
