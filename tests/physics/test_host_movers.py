"""A platform that a host moves: where it is, and where it is thought to be going."""

import math
import random

import pytest
from pytest import approx

from platformer.character.body import Body
from platformer.character.controller import Controller
from platformer.physics.movers import HostMover
from platformer.physics.terrain import Terrain
from tests.helpers import archetype


def bouncing(start=10.03, speed=0.0625):
    """As arcade moves one: it begins off its own beat, and is clamped at each end."""
    x = start
    while True:
        x += speed
        if not 8 < x < 14:
            x, speed = min(max(x, 8), 14), -speed
        yield x, 3.0


def by_tick(place):
    return lambda: (place(tick) for tick in range(1, 10**9))


def uneven():
    """Moved by the time that each frame took, so that it never repeats exactly."""
    rng = random.Random(0)
    times = (tick + rng.uniform(-0.3, 0.3) for tick in range(1, 10**9))
    return ((14 - abs(time % 240 - 120) / 20, 3.0) for time in times)


PATHS = {  # and the ticks in a cycle
    "bouncing": (bouncing, 192),
    "circling": (by_tick(lambda t: (10 + 3 * math.cos(t / 40), 5 + 3 * math.sin(t / 40))), 251),
    "pausing": (by_tick(lambda t: (10.0, 3 + min(max(4 - abs(t % 400 - 200) / 30, 0), 3))), 400),
    "wrapping": (by_tick(lambda t: (10.0, 1 + t % 200 / 20)), 200),
    "uneven": (uneven, 240),
}


def watch(places, first=1, terrain=None):
    """As a host would: it speaks only of a platform that has moved."""
    terrain = terrain or Terrain(500, 20, [], [HostMover((3, 0.5), places[0], "solid")])
    for tick, centre in enumerate(places[1:], first):
        if centre != terrain.movers[0].centre(tick):
            terrain.observe(0, tick, centre)
        terrain.pose(tick)
    return terrain


@pytest.mark.parametrize(("path", "cycle"), PATHS.values(), ids=PATHS)
def test_it_learns_a_path_from_little_more_than_one_cycle(path, cycle):
    places = [place for place, _ in zip(path(), range(4 * cycle), strict=False)]
    seen = cycle + 130
    [mover] = watch(places[: seen + 1]).movers
    assert not mover.estimated and mover.period == approx(cycle, abs=2)
    assert all(math.dist(mover.centre(t), places[t]) < 0.2 for t in range(seen + 2, 4 * cycle))
    assert not watch(places).movers[0].estimated


def test_until_then_it_goes_straight_on_for_a_while_and_one_that_stops_stays():
    terrain = watch([(10 + tick / 10, 3.0) for tick in range(30)])
    [mover] = terrain.movers
    terrain.observe(0, 30, (13.0, 3.0))
    assert mover.estimated and mover.centre(50) == approx((15, 3))
    assert mover.centre(10_000)[0] + 1.5 <= mover.swept[2] < 35
    terrain.pose(30)
    assert mover.centre(31) == mover.centre(50) == (13, 3)


def test_it_unlearns_a_path_that_it_leaves_and_says_so():
    places = [place for place, _ in zip(bouncing(), range(400), strict=False)]
    terrain = watch(places)
    version, (x, y) = terrain.version, places[-1]
    watch([(x, y + tick / 20) for tick in range(20)], 400, terrain)
    assert terrain.movers[0].estimated and terrain.version > version


def test_its_last_places_teach_another_the_same():
    places = [place for place, _ in zip(bouncing(), range(12_000), strict=False)]
    [mover] = watch(places).movers
    twin = HostMover((3, 0.5), (0, 0), "solid")
    twin.restore(0, places[-3700:])
    assert len(mover._places) < 11_000
    assert [twin.centre(t) for t in range(300)] == [mover.centre(11_999 + t) for t in range(300)]


@pytest.mark.parametrize("name", ["bouncing", "circling", "pausing", "uneven"])
def test_a_rider_keeps_its_place_while_the_path_is_learnt(name):
    path, settings = PATHS[name][0](), archetype()
    terrain = watch([start := next(path)])
    controller = Controller(terrain, settings.body, settings.movement)
    controller.place(body := Body(start[0], start[1] + 0.25), 0)
    for tick, (x, y) in zip(range(1, 600), path, strict=False):
        terrain.observe(0, tick, (x, y))
        controller.step(body, 0, tick)
        terrain.pose(tick)
        assert (body.x, body.y, body.mode) == (approx(x), approx(y + 0.25), "ground")
