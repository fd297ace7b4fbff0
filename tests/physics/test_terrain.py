"""Rays at the very edges of things, and terrain that changes."""

import random

import pytest

from platformer.physics.geometry import corners
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.obstacles import Build
from platformer.physics.pieces import Piece
from platformer.physics.terrain import FLOORS_AND_SPIKES, SOLIDS, Terrain

BLOCK = Piece(corners((4, 0, 8, 2)), "solid")
RAMP = Piece(((8, 0), (12, 0), (8, 2)), "solid")
PLANK = Piece(((2, 2), (6, 2)), "one_way")


@pytest.mark.parametrize("jolt", [-4e-15, 0, 4e-15], ids=["a bit less", "exact", "a bit more"])
@pytest.mark.parametrize(
    ("line", "hit"),
    [
        pytest.param((7, 5, 7, 2), None, id="ends on a floor"),
        pytest.param((10, 5, 10, 1), None, id="ends on a slope"),
        pytest.param((7, 2, 7, 5), (7, 2, 0, "solid"), id="begins on a floor"),
        pytest.param((3, 2, 3, 0), (3, 2, 0, "one_way"), id="begins on a plank"),
        pytest.param((12, 5, 12, -1), (12, 0, 0.894, "solid"), id="grazes a tip"),
        pytest.param((2, 5, 2, 0), (2, 2, 1, "one_way"), id="grazes a plank's end"),
        pytest.param((5, 5, 5, 0), (5, 2, 1, "solid"), id="meets two kinds at once"),
        pytest.param((5, 2, 5, 5), (5, 2, 0, "solid"), id="begins on two kinds"),
    ],
)
def test_no_answer_of_a_ray_hangs_on_the_last_bit(line, hit, jolt):
    terrain = Terrain(20, 9, [PLANK, BLOCK, RAMP])
    found = terrain.ray(*(part + jolt for part in line), FLOORS_AND_SPIKES)
    assert (found and found[:4]) == (hit and pytest.approx(hit, abs=1e-3))


def test_a_short_straight_ray_gives_what_pymunk_gives_as_the_terrain_changes():
    rng, terrain, hits = random.Random(0), Terrain(20, 9, [RAMP]), 0

    def quarters(low, high):
        return rng.randint(low * 4, high * 4) / 4

    for _ in range(30):
        x, y, kind = quarters(0, 20), quarters(-2, 9), rng.choice(["solid", "one_way", "spikes"])
        line = (x, y), (x + quarters(1, 4), y)
        box = corners((x, y, line[1][0], y + quarters(1, 2)))
        terrain.add(Piece(line if kind == "one_way" else box, kind))
        if rng.random() < 0.3:
            terrain.remove(rng.choice(terrain.pieces))
        for _ in range(200):
            x, y, length = quarters(0, 20), quarters(-2, 9), rng.choice([-3, -1.25, 1, 2.5])
            ray = (x, y, x + length, y) if rng.random() < 0.5 else (x, y, x, y + length)
            found, slow = (
                terrain.ray(*ray, FLOORS_AND_SPIKES),
                terrain._cast(ray, FLOORS_AND_SPIKES),
            )
            assert found == slow
            hits += found is not None
    assert hits > 1000


def test_a_ray_meets_the_true_surface_exactly():
    terrain = Terrain(20, 9, [BLOCK, RAMP])
    assert terrain.ray(4.1, 7.3, 6.7, -1.9).y == 2 and terrain.ray(0.3, 0.7, 9, 1.1).x == 4
    assert terrain.floors_below(7, 9, -2) == [(2, BLOCK)]


def test_rays_follow_a_change_at_once_and_equal_pieces_go_one_at_a_time():
    terrain = Terrain(20, 9, [BLOCK, BLOCK])
    terrain.remove(BLOCK)
    assert not terrain.clear(1, 1, 19, 1)
    terrain.remove(BLOCK)
    assert terrain.clear(1, 1, 19, 1) and not terrain.has(BLOCK)
    terrain.add(RAMP)
    assert terrain.ray(1, 1, 19, 1).x == 8
    assert [change.box for change in terrain.changes_since(1)] == [(8, 0, 12, 2), (4, 0, 8, 2)]


def test_a_cache_knows_what_a_new_one_would_after_any_changes():
    rng, build = random.Random(0), Build(1.3, 2.5, 1.2, False)
    terrain = Terrain(30, 12, [])
    cache = ObstacleCache(terrain, build)
    points = [(x + 0.5, y + 0.5) for x in range(0, 30, 2) for y in range(-2, 12, 2)]

    def known(cache):
        return [
            ([it.piece for it in cache.around(x, y, reach).obstacles], not cache.ladder_at(x, y))
            for x, y in points
            for reach in (0, 3)
        ]

    for _ in range(25):
        x, y = rng.randint(0, 100) / 4, rng.randint(0, 40) / 4
        if terrain.pieces and rng.random() < 0.4:
            terrain.remove(rng.choice(terrain.pieces))
        else:
            box = corners((x, y, x + rng.randint(1, 6), y + 1))
            terrain.add(Piece(box, rng.choice(["solid", "ladder"])))
        assert known(cache) == known(ObstacleCache(terrain, build))


def test_a_change_leaves_far_cells_cached_unless_the_cache_has_fallen_too_far_behind():
    terrain = Terrain(200, 9, [BLOCK])
    cache = ObstacleCache(terrain, Build(1, 1, 1, False))
    near, far = cache.around(9, 1), cache.around(100, 1)
    terrain.add(RAMP)
    assert cache.around(100, 1) is far and cache.around(9, 1) != near
    terrain.add(Piece(corners((100, 0, 101, 1)), "solid"))
    for _ in range(4096):
        terrain.remove(PLANK)
    assert len(cache.around(100, 1).obstacles) == 1


def test_slanting_rays_among_boxes_meet_just_what_pymunk_finds():
    rng, kinds = random.Random(0), ["solid", "solid", "one_way", "spikes"]
    pieces = []
    for _ in range(90):
        x, y, kind = rng.randrange(40), rng.randrange(20), rng.choice(kinds)
        box = x, y, x + rng.randint(1, 4), y + rng.randint(1, 3)
        points = ((x, y), (box[2], y)) if kind == "one_way" else corners(box)
        pieces.append(Piece(points, kind))
    terrain = Terrain(44, 24, pieces)
    for _ in range(4000):
        step = rng.choice([1, 0.5, 0.1, 0.00137])  # round numbers graze corners and end on sides
        ray = tuple(round(rng.uniform(-1, most) / step) * step for most in (45, 24, 45, 24))
        mask = rng.choice([SOLIDS, FLOORS_AND_SPIKES])
        if ray[0] != ray[2] and ray[1] != ray[3]:
            assert terrain.ray(*ray, mask) == terrain._cast(ray, mask), ray
