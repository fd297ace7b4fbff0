import pytest
from pytest import approx

from platformer.character.body import JUMPED
from tests.character.rig import FLOOR, Rig, box


def jumps(states):
    return sum(bool(state.happened & JUMPED) for state in states)


def apex(script, **movement):
    return max(state.y for state in Rig([FLOOR], (20, 1), **movement).run(script)) - 1


def test_accelerates_to_run_or_walk_speed_and_brakes_alike(way):
    states = Rig([FLOOR], (20, 1), way).run("20 R, 20 RW, 20 RL")
    assert [states[n].vx for n in (0, 3, 19, 39, 40, 59)] == approx([1, 4, 8, 2.5, 1.5, 0])


@pytest.mark.parametrize("height", [0.5, 3.3, 12])
@pytest.mark.parametrize("seconds", [0, 0.05, 0.333, 0.4, 1.21])
def test_a_held_jump_rises_exactly_its_height_once(height, seconds):
    movement = {"jump_height": height, "time_to_apex": seconds}
    assert apex("300 J", **movement) == approx(height)
    assert jumps(Rig([FLOOR], (20, 1), **movement).run("300 J")) == 1


def test_an_earlier_release_gives_a_lower_jump():
    heights = [apex(f"{hold} J, 60 -") for hold in (1, 6, 12, 18, 24)]
    assert heights == sorted(set(heights)) and heights[0] < 1


def test_hang_time_and_fall_gravity_change_the_time_but_not_the_height():
    def air_ticks(**movement):
        assert apex("90 J", **movement) == approx(3.3)
        return sum(not s.grounded for s in Rig([FLOOR], (20, 1), **movement).run("90 J"))

    assert air_ticks(fall_gravity=2) < air_ticks() < air_ticks(hang_time=0.2)


def test_a_fall_has_a_top_speed():
    assert min(s.vy for s in Rig([FLOOR], (20, 50), max_fall_speed=9).run("90 -")) == -9


def test_a_body_that_cannot_jump_still_falls():
    states = Rig([FLOOR], (20, 3), jump_height=0).run("60 -, 5 J")
    assert states[-1].y == approx(1) and not jumps(states)


@pytest.mark.parametrize(("coyote", "late", "works"), [(0.1, 6, 1), (0.1, 7, 0), (0, 1, 0)])
def test_coyote_time(way, coyote, late, works):
    rig = Rig([box(0, 0, 21, 1)], (20, 1), way, coyote_time=coyote)
    while rig.run("1 R")[0].grounded:
        pass
    assert jumps(rig.run(f"{late - 1} R, 1 RJ")) == works


def test_no_second_jump_in_the_air_or_along_a_wall(rig, half):
    taps = "2 RJ, 1 R, " + ", ".join(["1 RJ, 1 R"] * 4)
    assert jumps(rig([FLOOR, box(20, 1, 21, 30)], (20 - half, 1)).run(taps)) == 1


@pytest.mark.parametrize(("early", "works"), [(3, 1), (9, 0)])
def test_jump_buffer(early, works):
    falls_for = sum(not s.grounded for s in Rig([FLOOR], (20, 4)).run("60 -"))
    assert jumps(Rig([FLOOR], (20, 4)).run(f"{falls_for - early} -, 30 J")) == works


def test_a_flier_hovers_rises_and_sinks_through_one_ways(rig):
    shapes = [FLOOR, box(10, 4, 30, 5, "one_way")]
    states = rig(shapes, (20, 3), flying=True).run("30 -, 90 J, 60 -, 999 D")
    assert states[29].y == 3 and states[119].y > 6
    assert states[178].y == states[179].y and states[-1].y == approx(1)


def test_a_flier_slips_into_a_corridor_of_exactly_its_size(rig, build):
    shapes = [box(20, 0, 24, 5), box(20, 5 + build["size"][1], 24, 20)]
    assert rig(shapes, (16, 5.05), flying=True).run("300 R")[-1].x > 26


@pytest.mark.parametrize("speed", [0.4, 3, 8])
def test_stopping_distance_is_what_the_controller_does(speed):
    rig = Rig([FLOOR], (20, 1), acceleration=13, run_speed=speed)
    states = rig.run("60 R, 60 -")
    assert states[-1].x - states[59].x == approx(rig.controller.stopping_distance(speed))
