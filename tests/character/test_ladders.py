import pytest
from pytest import approx

from platformer.character.body import AIR_JUMPED, DASHED, JUMPED
from platformer.character.buttons import DASH, JUMP
from tests.character.rig import FLOOR, Rig, box

LADDER = box(20, 1, 21, 9, "ladder")


def hatch(left, right):
    """A storey whose floor is level with the ladder's top."""
    return [FLOOR, LADDER, box(0, 8, left, 9), box(right, 8, 60, 9)]


def test_it_climbs_at_its_speed_in_every_direction_and_hangs_still(rig):
    body = rig([FLOOR, box(10, 1, 30, 20, "ladder")], (20, 1), climb_speed=3)
    ends = [body.run(f"20 {letters}")[-1] for letters in ("U", "R", "UL", "-", "D")]
    assert [end[:2] for end in ends] == [
        approx(at) for at in ((20, 2), (21, 2), (20, 3), (20, 3), (20, 2))
    ]
    assert {end.mode for end in ends} == {"ladder"}


def test_it_stands_on_the_top_with_no_hop_walks_across_it_and_climbs_down(rig, half):
    body = rig(hatch(20.4 - half, 20.6 + half), (20.5, 1))
    up = body.run("150 U")
    assert (max(state.y for state in up), up[-1].mode) == (approx(9), "ground")
    assert not any(state.happened for state in up)
    across = body.run("40 RW, 80 LW, 40 RW, 20 -")
    assert all(state.grounded and state.y == 9 for state in across)
    down = body.run("150 D")
    assert (down[10].mode, down[-1].mode, down[-1].y) == ("ladder", "ground", 1)


@pytest.mark.parametrize("off", [-0.45, 0.2])
@pytest.mark.parametrize(("start", "script", "end"), [(1, "150 U", 9), (9, "150 D", 1)])
def test_it_is_eased_to_the_middle_and_through_a_hatch(way, off, start, script, end):
    body = Rig(hatch(20, 21), (20.5 + off, start), way, size=(0.98, 1.5))
    assert body.run(script)[-1][:2] == approx((20.5, end))


@pytest.mark.parametrize("ticks_above", [1, 2, 7])
def test_coming_down_exactly_on_to_a_hatchs_rim_it_keeps_its_hold(way, ticks_above):
    shapes = [*hatch(20, 21), box(18, 9, 24, 12, "ladder")]
    body = Rig(shapes, (20.8, 9 + ticks_above * 4 / 60), way, size=(0.75, 0.95))
    assert {state.mode for state in body.run("60 D")} == {"ladder"}


@pytest.mark.parametrize(("start", "script", "end"), [(1, "170 U", 9), (9, "170 D", 1)])
def test_a_broad_body_edges_round_a_hatch_that_is_wide_on_one_side(way, start, script, end):
    shapes = [*hatch(20, 22), box(21, 8.9, 22, 9, "one_way")]
    assert Rig(shapes, (20.2, start), way, size=(1.3, 1.7)).run(script)[-1].y == approx(end)


def test_a_body_too_broad_for_the_hatch_stays_on_top_and_can_walk_on(way):
    body = Rig(hatch(20, 21), (20.5, 9), way, size=(1.3, 1.7))
    assert {(*state[:2], state.mode) for state in body.run("20 D")} == {(20.5, 9, "ground")}
    assert body.run("30 R")[-1].x > 23


def test_only_a_body_whose_middle_is_in_it_takes_hold(way):
    hanging = box(20, 1.7, 21, 9, "ladder")
    for at, ladder, height, holds in [
        (20.05, LADDER, 1.5, True),
        (19.95, LADDER, 1.5, False),
        (20.5, hanging, 1.5, True),
        (20.5, hanging, 1.3, False),
    ]:
        body = Rig([FLOOR, ladder], (at, 1), way, size=(0.75, height))
        assert (body.run("5 U")[-1].mode == "ladder") is holds


def test_it_is_not_solid_and_a_body_that_cannot_climb_ignores_it(rig):
    assert rig([FLOOR, LADDER], (18, 1)).run("90 R")[-1].x > 22
    assert rig([FLOOR, LADDER], (20.5, 1), climb_speed=0).run("20 U")[-1].y == 1


def test_it_lets_go_by_jumping_even_with_up_held(rig):
    body = rig([FLOOR, box(20, 1, 21, 30, "ladder")], (20.5, 1))
    start = body.run("30 U")[-1]
    states = body.run("24 UJ")
    assert (states[0].happened, states[-1].y) == (JUMPED, approx(start.y + 3.3))
    assert body.run("3 UJ")[-1].mode == "ladder"


def test_it_lets_go_by_leaving_either_side_or_the_bottom(rig):
    for letters in "RLD":
        body = rig([FLOOR, box(20, 12, 21, 19, "ladder")], (20.5, 13))
        modes = [state.mode for state in body.run(f"1 U, 120 {letters}")]
        assert (modes[1], modes[-1]) == ("ladder", "ground") and "air" in modes


def test_one_key_for_up_and_jump_climbs_at_a_ladder_and_jumps_elsewhere(rig):
    states = rig([FLOOR, LADDER], (20.5, 1)).run("30 UJ, 5 -, 150 UJ")
    assert not any(state.happened for state in states) and states[-1].y == 9
    assert rig([FLOOR, LADDER], (10, 1)).run("1 UJ")[0].happened == JUMPED


def test_it_passes_one_way_floors_on_the_way_and_stops_on_the_one_at_its_foot(rig):
    floors = [box(10, y - 0.1, 30, y, "one_way") for y in (4, 7)]
    end = rig([FLOOR, *floors, box(20, 4, 21, 9, "ladder")], (20.5, 9)).run("150 D")[-1]
    assert (end.y, end.mode) == (4, "ground")


def test_ladders_stacked_end_to_end_have_one_top(rig):
    rungs = [box(20, y, 21, y + 1, "ladder") for y in range(1, 9)]
    assert rig([FLOOR, *rungs], (20.5, 7.5)).run("60 -")[-1].y == 1
    assert rig([FLOOR, *rungs], (20.5, 1)).run("150 U")[-1].y == 9


def test_it_gives_back_the_air_jump_and_the_dash(rig):
    body = rig([FLOOR, LADDER], (19.5, 6), air_jumps=1, dash={"distance": 1, "cooldown": 0})
    body.run("1 J, 9 X, 2 U, 5 J, 1 -")
    assert (body.try_next(JUMP).happened, body.try_next(DASH).happened) == (AIR_JUMPED, DASHED)


@pytest.mark.parametrize("force", [(0.0, 0.0), (5.0, 0.4)])
def test_a_blow_knocks_it_off(rig, force):
    body = rig([FLOOR, LADDER], (20.5, 1))
    body.run("60 U")
    body.controller.knock(body.body, *force)
    assert body.run("60 -")[-1][1::5] == (1, "ground")
