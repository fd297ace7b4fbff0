import pytest
from pytest import approx

from platformer.character.body import CRUSHED, JUMPED
from platformer.character.buttons import JUMP
from tests.character.rig import FLOOR, box, platform

KINDS = pytest.mark.parametrize("kind", ["solid", "one_way"])


@KINDS
@pytest.mark.parametrize("to", [(20, 16), (26, 10), (25, 14), (24, 5)])
@pytest.mark.parametrize("speed", [3, 25])
def test_a_rider_keeps_its_place_and_can_always_jump(rig, kind, to, speed):
    rider = rig([platform((5, 0.5), (20, 10), to, speed=speed, kind=kind)], (20.5, 10.25))
    for tick in range(1, 280):
        state = rider.step(0)
        x, y = rider.terrain.movers[0].centre(tick)
        assert state.grounded and not state.happened
        assert ((rider.body.x - x) * rider.way, state.y - y) == approx((0.5, 0.25))
        jump = rider.try_next(JUMP)
        assert jump.happened == JUMPED and not jump.grounded


@pytest.mark.parametrize("by", [(6, 0), (0, 5), (4, -3)])
def test_astride_two_platforms_it_is_carried_once(rig, by):
    def deck(x):
        return platform((4, 0.5), (x, 10), (x + by[0], 10 + by[1]), speed=3)

    astride = rig([deck(18), deck(22)], (20, 10.25)).run("400 -")
    alone = rig([deck(20)], (20, 10.25)).run("400 -")
    assert all(a.grounded and a[:2] == approx(b[:2]) for a, b in zip(astride, alone, strict=True))


@KINDS
def test_rides_a_turning_plank_until_it_is_too_steep(rig, kind):
    rider = rig([platform((10, 0.5), (20, 20), spin=20, kind=kind)], (20, 20.25))
    for _ in range(148):  # to just under 50 degrees
        assert rider.step(0).grounded
        assert rider.try_next(JUMP).happened == JUMPED
    assert rider.run("150 -")[-1].y < 12


def test_a_jump_keeps_the_speed_of_a_ferry_and_of_a_rising_lift(rig):
    ferry = rig([platform((4, 0.5), (20, 10), (60, 10), speed=5)], (20, 10.25))
    end = ferry.run("10 -, 70 J")[-1]
    assert end.grounded and end.x == approx(20 + 5 * 80 / 60, abs=0.09)
    lift = rig([platform((4, 0.5), (20, 10), (20, 50), speed=5)], (20, 10.25))
    states = lift.run("10 -, 40 J")
    assert max(s.y for s in states) - states[9].y == approx(21.5**2 / 2 / 41.25, rel=0.01)


def test_a_platform_pushes_a_falling_body_without_changing_its_fall(rig):
    pushed = rig([platform((2, 40), (16, 20), (40, 20), speed=12)], (20, 34)).run("50 -")
    free = rig([], (20, 34)).run("50 -")
    assert [s.y for s in pushed] == approx([s.y for s in free]) and pushed[-1].x > 26


def test_a_thin_fast_platform_does_not_pass_through(rig):
    blade = platform((0.1, 8), (10, 5), (300, 5), speed=200)
    assert rig([FLOOR, blade], (21.3, 1)).run("20 -")[-1].x > 76


@pytest.mark.parametrize("spare", [-0.2, 0.01])
def test_a_platform_that_closes_on_the_floor_or_a_wall_crushes(rig, build, spare):
    width, height = build["size"]
    press = platform((6, 1), (20, 8), (20, 1.5 + height + spare), speed=4)
    ram = platform((1, 6), (14, 4), (23.5 - width - spare, 4), speed=4)
    for shapes in [FLOOR, press], [FLOOR, ram, box(24, 1, 25, 9)]:
        states = rig(shapes, (20, 1)).run("300 -")
        assert bool(states[-1].happened & CRUSHED) == (spare < 0)
        assert all(s.y == approx(1) and s.x <= 24 - width / 2 + 1e-6 for s in states)


def test_a_lift_crushes_against_a_ceiling_unless_it_is_one_way(rig):
    def ride(kind):
        lift = platform((5, 0.5), (20, 3), (20, 12), speed=4, kind=kind)
        return rig([FLOOR, box(10, 10, 30, 11), lift], (20, 3.25)).run("170 -")[-1]

    assert ride("solid").happened == CRUSHED
    assert ride("one_way").y == approx(1)


@KINDS
def test_a_rising_platform_picks_up_a_falling_body(rig, kind):
    lift = platform((5, 0.5), (20, 3), (20, 50), speed=15, kind=kind)
    end = rig([lift], (20, 14)).run("90 -")[-1]
    assert end.grounded and end.y == approx(3.25 + 22.5)


def test_down_drops_through_a_sinking_one_way_platform(rig):
    lift = platform((5, 0.5), (20, 30), (20, 3), speed=6, kind="one_way")
    assert rig([FLOOR, lift], (20, 30.25)).run("10 -, 1 D, 120 -")[-1].y == approx(1)


def test_a_platform_pushes_a_flier(rig, half):
    end = rig([platform((2, 8), (16, 10), (40, 10), speed=6)], (20, 9), flying=True).run("60 -")[-1]
    assert (end.x, end.y) == approx((23 + half, 9))
