"""A copy and a loaded save go on exactly as the original does, from any tick.

`uv run -m tests.snapshots.test_worlds 300` tries that many worlds.
"""

import random
import sys

import pytest
from pydantic_core import from_json, to_json

from platformer import snapshots
from platformer.world.archetype import Spawn
from platformer.world.simulation import Simulation
from platformer.world.things.blocks import Breakable, Crumbling
from platformer.world.things.door import Door, Switch
from tests.brain.test_random_minds import random_archetype, random_command
from tests.helpers import AWARE, archetype, level

GRID = """
    ##################################
    #................................#
    #....====H====...................#
    #........H.........###...........#
    #........H.................o.....#
    #.P.C^...H......./#\\..S..........#
    ###########...##########......####
"""
THINGS = (
    Crumbling(box=(12, 0, 13, 1)),
    Breakable(box=(15, 1, 16, 2)),
    Door(id="gate", box=(7, 1, 8, 4)),
    Switch(at=(3.5, 1), opens=("gate",), time=1),
)
PLATFORMS = [
    {"size": (2, 0.5), "path": [(25, 0.75), (29, 0.75)], "speed": 3},
    {"size": (2, 0.3), "path": [(25, 4)], "spin": 40},
]
MOVES = [
    {},
    {"air_jumps": 1},
    {"dash": {"distance": 4}},
    {"wall_jump": {"height": 2}},
    {"clings": True},
]
TICKS, FOLLOWED_FOR = 330, 60


def through_json(world):
    return snapshots.decode(from_json(to_json(snapshots.encode(world))))


def mixed_level(rng):
    """Three minds thrown together, and a planner with a long way to come."""
    planner = archetype(AWARE, navigation={"kind": "planner"}, movement=rng.choice(MOVES))
    minds = [*(random_archetype(rng) for _ in range(3)), planner]
    spawns = [Spawn(id=f"e{n}", at=(4 + 9 * n, 4), settings=it) for n, it in enumerate(minds)]
    return level(GRID, enemies=spawns, things=THINGS, platforms=PLATFORMS)


def play(seed):
    rng = random.Random(seed)
    built = mixed_level(rng)
    world, untouched = Simulation(built, seed), Simulation(built, seed, watch=True)
    twins, held = [], 0
    for tick in range(TICKS):
        if tick in (1, 4) or rng.random() < 0.02:  # at first the planner is deep in thought
            twins.append((tick, rng.choice([snapshots.copy, through_json])(world)))
        twins = [(taken, twin) for taken, twin in twins if tick < taken + FOLLOWED_FOR]
        held = rng.randrange(256) if tick % 20 == 0 else held
        given = [random_command(rng, world)] if rng.random() < 0.02 else []
        untouched.step(held, given)
        for taken, twin in [(None, world), *twins]:
            twin.watch = True
            twin.step(held, given)
            assert twin.frame() == untouched.frame(), f"taken at {taken}, it differs at {tick}"
        if twins and rng.random() < 0.03:  # so that what a snapshot lost has long to show
            world = twins.pop()[1]


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_goes_on_as_the_original_and_changes_nothing(seed):
    play(seed)


@pytest.mark.parametrize("again", [snapshots.copy, through_json])
def test_a_field_that_is_added_later_is_kept(again):
    world = Simulation(level(GRID))
    world.things.novelty = {"seen": [world.player]}
    twin = again(world)
    assert twin.things.novelty == {"seen": [twin.player]}


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        play(seed)
