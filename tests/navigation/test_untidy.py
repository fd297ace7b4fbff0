from itertools import pairwise

import pytest

from platformer import reasons
from platformer.physics import obstacle_cache
from platformer.world.simulation import Simulation
from tests.courses.survey import outcome
from tests.helpers import events, level, play, track
from tests.navigation.untidy_ticks import Overrun, busiest_tick, untidy_level
from tests.navigation.walkers import BOTH, last_words, reaches, walker

COUNTED = pytest.mark.skipif(
    not obstacle_cache.__file__.endswith(".py"), reason="compiled calls cannot be counted"
)
HEAP = [(5, 1), (5, 2.5), (5.5, 2.5), (6, 4), (8.5, 4), (8.5, 1)]


@COUNTED
@pytest.mark.parametrize("seed", range(20))
def test_no_tick_overruns_and_nobody_hurts_itself(seed):
    assert busiest_tick(untidy_level(seed)) > 0


@COUNTED
def test_a_runaway_tick_fails_instead_of_hanging():
    with pytest.raises(Overrun):
        busiest_tick(untidy_level(0), most=20)


@BOTH
def test_a_ray_that_meets_a_corner_exactly_does_not_hang_the_survey(kind):
    grid = ".e............P\n###############"
    assert reaches(play(grid, 200, enemy=walker(kind), polygons=[{"points": HEAP}]))
    grid = "....../\n.e..../.....P\n#############"
    assert reaches(play(grid, 150, enemy=walker(kind, body={"width": 0.5})))


@pytest.mark.parametrize("size", [1, 2])
def test_a_flier_that_fills_its_cells_gets_round_spikes_unhurt(size):
    grid = """
        ##############
        ...^.....^....
        ...#.....#....
        ......^.....e.
        ......#.......
        .........^....
        .........#....
        .P............
        ##############
    """
    body = {"body": {"width": size, "height": size}, "movement": {"flying": True, "run_speed": 4}}
    frames = play(grid, 400, enemy=walker("grid", **body))
    assert reaches(frames) and not events(frames, "hit", "e1")


@BOTH
def test_max_drop_holds_for_boarding_a_lift(kind):
    lift = {"size": (1, 0.5), "path": [(5.5, 1.5), (5.5, 8)], "speed": 3}
    grid = ".........e\n.......####\n" + "\n" * 6 + "P\n###########"
    enemy = walker(kind, navigation={"max_drop": 2})
    frames = play(grid, 700, enemy=enemy, platforms=[lift])
    heights = [it.y for it in track(frames) if it.grounded]
    assert reaches(frames) and max(a - b for a, b in pairwise(heights)) <= 2


@BOTH
def test_an_edge_on_the_border_of_a_zone_is_still_a_way_on(kind):
    enemy = walker(kind, body={"width": 2})
    assert reaches(play(".e............P\n#######....####", 150, enemy=enemy))


def test_a_ledge_overhead_is_not_called_a_wall():
    grid = "........####\n" + "\n" * 5 + "e" + "." * 18 + "P\n####............####"
    frames = play(grid, 200, enemy=walker("planner"))
    assert last_words(frames) == "waits: gap is 12.0 wide, longest jump 7.2"


@pytest.mark.parametrize("kind", ["reactive", "careful", "planner", "direct", "grid"])
def test_with_no_speed_it_names_the_setting(kind):
    enemy = walker(kind, movement={"run_speed": 0, "flying": kind in ("direct", "grid")})
    world = Simulation(level("e.....P\n#######", enemy=enemy), watch=True)
    for _ in range(10):
        world.step(0)
    assert world.frame().actors[1].mind.reason == (reasons.NO_SPEED, "run_speed")


def test_it_does_not_turn_back_where_two_surfaces_overlap_on_its_way():
    assert outcome("rubble", 5001, "planner")[0] == "reached"
