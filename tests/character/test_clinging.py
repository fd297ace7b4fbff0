"""A body that walks round corners."""

import math
from itertools import groupby, pairwise

import pytest
from pytest import approx

from tests.character.rig import FLOOR, Rig, box, platform, polygon

BLOCK = box(20, 10, 24, 12)
SIZE = (0.8, 0.6)


def crawler(shapes, at, way=1, **more):
    return Rig(shapes, at, way, SIZE, clings=True, run_speed=6, acceleration=1e4, **more)


def headings(states):
    steps = ((b.x - a.x, b.y - a.y) for a, b in pairwise(states))
    straight = ((round(dx * 10), round(dy * 10)) for dx, dy in steps if abs(dx * dy) < 1e-6)
    return [heading for heading, _ in groupby(straight)]


@pytest.mark.parametrize("way", [1, -1], ids=["Right", "Left, in a mirror"])
@pytest.mark.parametrize("kind", ["solid", "one_way"])
def test_right_is_clockwise_round_a_block_at_its_run_speed(way, kind):
    states = crawler([box(20, 10, 24, 12, kind)], (22, 12), way).run("150 R")
    assert headings(states)[:5] == [(1, 0), (0, -1), (-1, 0), (0, 1), (1, 0)]
    if kind == "solid":  # the outline, grown by the body, is 14.8 tiles
        assert states[147][:2] == approx((22, 12))
        assert [mode for mode, _ in groupby(it.mode for it in states)] == [
            "ground",
            "cling",
            "ground",
        ]


def test_in_a_room_it_goes_up_the_wall_and_back_along_the_ceiling():
    room = [FLOOR, box(24, 1, 25, 5), box(10, 5, 25, 6)]
    states = crawler(room, (22, 1)).run("80 R")
    assert headings(states) == [(1, 0), (0, 1), (-1, 0)] and states[-1].y == approx(4.4)


def test_it_keeps_its_speed_round_a_polygon():
    states = crawler([polygon((20, 10), (23, 7), (27, 11), (22, 14))], (22, 14)).run("400 R")
    steps = [math.dist(a[:2], b[:2]) for a, b in pairwise(states)]
    assert max(steps) == approx(0.1, abs=1e-4) and sum(steps) == approx(39.9, rel=0.02)
    assert min(it.y for it in states) == approx(6.4)


@pytest.mark.parametrize("at", [(22, 9), (24.5, 10.5)], ids=["under", "beside"])
def test_placed_in_the_cell_next_to_a_surface_it_holds_on_until_jump(at):
    body = crawler([FLOOR, BLOCK], at)
    assert {it.mode for it in body.run("60 -")} == {"cling"}
    states = body.run("1 J, 90 -")
    assert max(it.vy for it in states) <= 0 and states[-1].y == 1


def test_a_jump_from_the_floor_catches_a_ceiling():
    assert crawler([FLOOR, box(10, 3, 30, 4)], (20, 1)).run("20 J, 60 -")[-1].y == approx(2.4)


def test_it_falls_when_its_surface_goes():
    body = crawler([FLOOR, BLOCK], (22, 9))
    body.terrain.remove(body.terrain.pieces[1])
    assert body.run("90 -")[-1].y == 1


@pytest.mark.parametrize("spin", [0, 40])
def test_a_platform_carries_it_on_every_side(spin):
    ferry = platform((4, 1), (20, 10), (40, 20), speed=3, spin=spin)
    body = crawler([ferry], (20, 10.5))
    for state in body.run("300 R, 200 -, 300 L"):
        assert state.mode != "air"
    assert math.dist((body.body.x, body.body.y), body.terrain.movers[0].centre(body.tick)) < 3


def test_the_edges_of_the_level_stop_it():
    assert crawler([FLOOR], (2, 1)).run("60 L")[-1][:2] == approx((0.4, 1))
    assert crawler([box(0, 0, 22, 3)], (20, 3)).run("120 R")[-1][:2] == approx((22.4, 0))
