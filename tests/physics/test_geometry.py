import math
import random

from pytest import approx

from platformer.physics.geometry import convex_parts, edges, hull, merge_runs, upper_edges
from platformer.physics.movers import PathMover
from platformer.physics.terrain import FLOORS
from platformer.world.ground.building import build_terrain
from tests.helpers import level


def area(points):
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(points))) / 2


def test_convex_parts_cover_a_star_exactly_in_either_winding():
    rng = random.Random(0)
    for corners in range(3, 40):
        turns = [(n + rng.random() * 0.4) * math.tau / corners for n in range(corners)]
        star = [(r * math.cos(t), r * math.sin(t)) for t in turns for r in [rng.uniform(1, 5)]]
        for points in star, star[::-1]:
            parts = convex_parts(points)
            assert all(part == hull(part) for part in parts)
            assert sum(map(area, parts)) == approx(area(star))


def test_only_upward_edges_are_kept_of_a_one_way_shape():
    square = [(0, 0), (2, 0), (2, 1), (0, 1)]
    assert upper_edges(square) == upper_edges(square[::-1]) == [((2, 1), (0, 1))]


def test_equal_runs_merge_upwards():
    assert sorted(merge_runs([[(0, 4)], [(0, 4)], [(1, 2)]])) == [(0, 0, 4, 2), (1, 2, 2, 3)]


def test_a_platform_goes_back_and_forth_along_its_path():
    mover = PathMover((1, 1), [(0, 0), (2, 0), (2, 0), (2, 1)], 1, 90, "solid")
    places = [mover.centre(60 * second) for second in (0, 1, 3, 4, 5, 6)]
    assert places == [approx(p) for p in [(0, 0), (1, 0), (2, 1), (2, 0), (1, 0), (0, 0)]]
    assert mover.angle(60) == approx(math.pi / 2)


def test_rays_see_platforms_where_they_are_and_one_ways_only_when_asked():
    ferry = {"size": (1, 1), "path": [(2, 3), (8, 3)], "speed": 6}
    terrain = build_terrain(level(".....=....\nP.........", platforms=[ferry]))
    assert terrain.clear(5.5, 5, 5.5, 0) and terrain.ray(5.5, 5, 5.5, 0, FLOORS).y == approx(2)
    terrain.pose(35)
    assert terrain.ray(5.5, 5, 5.5, 0).y == approx(3.5)
    assert terrain.ray(5.5, 3, 9, 3)[:2] == (5.5, 3)  # from inside
