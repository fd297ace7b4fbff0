"""Air jumps, walls, dashes, springs and the recoil from spikes."""

import pytest
from pytest import approx

from platformer.character.body import AIR_JUMPED, BOUNCED, DASHED, JUMPED, SPIKED, WALL_JUMPED
from platformer.character.buttons import DASH, JUMP, NONE, RIGHT
from tests.character.rig import FLOOR, Rig, box, platform, polygon

WALL = box(30, 1, 31, 50)
KICK = {"wall_jump": {"height": 2, "push": 9}}
DASHES = {"dash": {"distance": 5, "time": 0.15, "cooldown": 0.4}}
JUMPS = JUMPED | AIR_JUMPED | WALL_JUMPED


def jumps(states):
    return [state.happened & JUMPS for state in states if state.happened & JUMPS]


def peak(states):
    return max(state.y for state in states)


@pytest.mark.parametrize("wait", [10, 40])
def test_an_air_jump_rises_a_full_jump_from_where_it_is_pressed(rig, wait):
    body = rig([FLOOR], (20, 1), air_jumps=1)
    start = body.run(f"{wait} J, 1 -")[-1]
    assert peak(body.run("40 J")) == approx(start.y + 3.3)


def test_air_jumps_are_counted_and_the_ground_gives_them_back(rig):
    body = rig([FLOOR], (20, 1), air_jumps=2)
    for _ in range(2):
        assert jumps(body.run("9 J, 1 -, " * 5 + "120 -")) == [JUMPED, AIR_JUMPED, AIR_JUMPED]


def test_coyote_time_does_not_spend_the_air_jump(rig):
    body = rig([box(0, 0, 22, 30)], (20, 30), air_jumps=1)
    while body.step(RIGHT).grounded:
        pass
    assert jumps(body.run("2 R, 9 J, 1 -, 9 J")) == [JUMPED, AIR_JUMPED]


def test_a_press_just_before_landing_counts_once(rig):
    body = rig([FLOOR, box(0, 0, 1, 1)], (20, 3), air_jumps=1, jump_cut=0)
    while not body.try_next(NONE).grounded:
        body.step(NONE)
    assert jumps(body.run("1 J, 60 -")) == [AIR_JUMPED]


def test_a_wall_jump_rises_its_height_and_leaves_at_its_push(rig, half):
    body = rig([FLOOR, WALL], (30 - half, 20), **KICK)
    start = body.run("10 R")[-1]
    states = body.run("40 J")
    assert (jumps(states), states[0].vx) == ([WALL_JUMPED], -9)
    assert peak(states) == approx(start.y + 2)


def test_steering_works_at_once_after_a_wall_jump(rig, half):
    states = rig([FLOOR, WALL], (30 - half, 20), **KICK).run("2 RJ")
    assert states[1].vx == approx(-9 + 40 / 60)


def test_a_wall_jump_goes_before_an_air_jump_and_uses_none(rig, half):
    body = rig([FLOOR, WALL], (30 - half, 20), air_jumps=1, **KICK)
    assert jumps(body.run("3 R, 9 J, 1 -, 9 J, 1 -, 9 J")) == [WALL_JUMPED, AIR_JUMPED]


@pytest.mark.parametrize(("ticks_away", "counts"), [(8, True), (20, False)])
def test_a_wall_jump_counts_for_a_few_ticks_after_leaving_the_wall(rig, half, ticks_away, counts):
    body = rig([FLOOR, WALL], (30 - half, 40), **KICK)
    assert body.run(f"3 R, {ticks_away} L")[-1].x < 30 - half - 0.15
    assert jumps(body.run("1 LJ")) == [WALL_JUMPED] * counts


def test_the_edges_of_the_level_and_steep_slopes_give_no_wall_jumps(rig, half):
    assert not jumps(rig([FLOOR], (half, 20), **KICK).run("3 L, 3 LJ"))
    slope = polygon((20, 1), (30, 1), (30, 18))
    assert not jumps(rig([FLOOR, slope], (29 - half, 17), **KICK).run("2 R, 1 RJ, " * 8 + "1 -"))


def test_it_slides_slowly_only_while_it_presses_into_the_wall(rig, half):
    body = rig([FLOOR, WALL], (30 - half, 45), wall_slide_speed=2)
    assert body.run("20 -")[-1].vy < -10
    sliding = body.run("30 R")
    assert {(state.vy, state.mode) for state in sliding} == {(-2, "wall")}
    assert sliding[0].y - sliding[-1].y == approx(29 * 2 / 60)
    assert body.run("10 -")[-1][3:] == (approx(-8.875), False, 0, "air")


@pytest.mark.parametrize("height", [1, 20], ids=["on the ground", "in the air"])
def test_a_dash_is_level_goes_its_distance_and_ends_at_a_run(rig, build, height):
    states = rig([FLOOR], (20, height), **DASHES).run("10 X")
    assert [(state.y, state.mode) for state in states[:9]] == [(height, "dash")] * 9
    assert states[8].x == approx(25)
    assert 0 < states[9].vx <= build["run_speed"] and states[9].vy > -1


def test_a_dash_goes_the_way_that_is_pressed_and_cannot_be_steered(rig):
    assert rig([FLOOR], (20, 1), **DASHES).run("1 LX, 8 R")[-1].x == approx(15)


def test_the_cooldown_runs_from_the_end_of_a_dash_and_holding_does_not_repeat(rig):
    body = rig([FLOOR], (20, 1), **DASHES)
    body.run("1 X, 8 -, 23 -")
    assert not body.try_next(DASH).happened
    assert [state.happened for state in body.run("1 -, 90 X") if state.happened] == [DASHED]


def test_there_is_one_dash_in_the_air(rig):
    body = rig([FLOOR], (20, 55), dash={"distance": 2, "cooldown": 0})
    assert sum(state.happened == DASHED for state in body.run("1 X, 14 -, " * 5 + "200 -")) == 1
    assert body.step(DASH).happened == DASHED


@pytest.mark.parametrize("height", [1, 20])
@pytest.mark.parametrize("time", [0, 0.15])
def test_a_thin_wall_stops_a_dash(rig, half, height, time):
    body = rig([FLOOR, box(24, 1, 24.05, 50)], (20, height), dash={"distance": 30, "time": time})
    assert max(state.x for state in body.run("20 X")) == approx(24 - half)


@pytest.mark.parametrize("start", [(18, 1), (18, 1.5)])
def test_a_dash_follows_a_slope_up(rig, half, start):
    end = rig([FLOOR, polygon((20, 1), (40, 1), (40, 21))], start, **DASHES).run("9 X")[-1]
    assert (end.x, end.y, end.grounded) == (approx(23), approx(4 + half), True)


def test_a_dash_stays_level_off_a_ledge_and_keeps_the_one_in_the_air(rig):
    body = rig([box(0, 0, 21, 50)], (20, 50), dash={"distance": 5, "cooldown": 0})
    assert body.run("9 X")[-1][:2] == approx((25, 50))
    assert body.run("1 -, 1 X")[-1].happened == DASHED


def test_a_dash_is_nudged_round_a_corner_that_it_clips(rig, build):
    top = 20 + build["size"][1]
    for block in box(23, 10, 24, 20.08), box(23, top - 0.08, 24, 40):
        assert rig([FLOOR, block], (20, 20), **DASHES).run("9 X")[-1].x == approx(25)


def test_a_blow_ends_a_dash(way):
    for force in (-6.0, 0.3), (0.0, 0.0):
        body = Rig([FLOOR], (20, 1), way, **DASHES)
        body.run("3 X")
        body.controller.knock(body.body, force[0] * way, force[1])
        assert all(state.mode != "dash" and state.vx <= 0 for state in body.run("9 -"))


def test_a_flier_dashes_level(rig):
    states = rig([FLOOR], (20, 9), flying=True, **DASHES).run("9 XJ, 1 -")
    assert (states[8].x, states[8].y, states[9].mode) == (approx(25), 9, "flight")


def test_a_dash_on_a_platform_adds_to_its_motion(rig):
    deck = platform((30, 1), (30, 4.5), (90, 4.5), speed=6)
    end = rig([deck], (20, 5), **DASHES).run("9 X")[-1]
    assert (end.x, end.grounded) == (approx(25 + 0.9), True)


SPRUNG = [box(0, 0, 22, 1), box(22, 0, 23, 1, "spring"), box(23, 0, 60, 1)]


@pytest.mark.parametrize("script", ["60 -", "60 J", "3 J, 57 -"])
@pytest.mark.parametrize("height", [1, 1.2])
def test_a_spring_throws_to_its_height_whatever_jump_does(rig, script, height):
    assert peak(rig(SPRUNG, (22.5, height)).run(script)) == approx(9)


@pytest.mark.parametrize("script", ["60 J", "2 -, 58 J"])
def test_an_air_jump_is_not_spent_on_slowing_a_springs_throw(rig, script):
    states = rig(SPRUNG, (22.5, 1), air_jumps=1).run(script)
    assert (peak(states), jumps(states)) == (approx(9), [])


def test_no_body_runs_over_a_spring_however_wide_it_is(rig):
    states = rig(SPRUNG, (19, 1)).run("70 R")
    assert [state.happened for state in states].count(BOUNCED) == 1


def test_a_spring_gives_back_the_air_jump_and_the_dash(rig):
    body = rig(SPRUNG, (21.5, 3), air_jumps=1, dash={"distance": 1, "cooldown": 0})
    body.run("1 J, 9 X")
    body.body.vx = 0.0
    while not body.step(NONE).happened & BOUNCED:
        pass
    body.run("20 -")
    assert (body.try_next(JUMP).happened, body.try_next(DASH).happened) == (AIR_JUMPED, DASHED)


def test_spikes_throw_a_body_clear_unless_it_is_limp(rig, half):
    shapes = [FLOOR, box(20, 1, 22, 1.5, "spikes")]
    states = rig(shapes, (21.4, 2)).run("90 -")
    assert "recoil" in {state.mode for state in states}
    assert states[-1].x > 22 + half and not states[-1].happened & SPIKED
    corpse = rig(shapes, (21.4, 2))
    corpse.body.limp = True
    assert corpse.run("90 -")[-1][:2] == approx((21.4, 1))
