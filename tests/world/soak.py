"""All nine archetypes against random buttons, watched for enemies that get stuck.

`uv run -m tests.world.soak minutes 10` plays for that long.
"""

import hashlib
import math
import random
import sys
from collections import Counter

from platformer import reasons
from platformer.content.load import load_archetype
from platformer.world.archetype import Spawn
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from platformer.world.watching.trace import trace_line
from tests.helpers import level

NINE = ("grunt", "skitter", "brute", "archer", "sentry", "hunter", "drifter", "wasp", "boss")
PATIENCE = 15 * 60  # ticks in one spot; no idle lasts a third of this
# An enemy that stands for one of these reasons is waiting, and says so.
WAITS = {
    reasons.WALL_TOO_HIGH,
    reasons.OUT_OF_REACH,
    reasons.DROP_TOO_DEEP,
    reasons.GAP_TOO_WIDE,
    reasons.SPIKES_TOO_WIDE,
    reasons.NO_SAFE_MOVE,
    reasons.NO_CELLS,
    reasons.QUEUEING,
    reasons.ATTACKING,
}
GRID = """
    ############################################
    #..........................................#
    #..........................................#
    #..........................................#
    #.........#######...........######.........#
    #..........................................#
    #..........................................#
    #....====..........=====...........====....#
    #..........................................#
    #..........................................#
    #####......#####...........####........#####
    #..........................................#
    #..........................................#
    #.....===............/##\\..................#
    #.............#....P/####\\.....^...........#
    ############################################
"""


def arena():
    places = [(4, 1), (10, 1), (37, 1), (13, 6), (29, 1), (41, 6), (6.5, 12), (22.5, 12), (38, 11)]
    enemies = []
    for name, at in zip(NINE, places, strict=True):
        settings = load_archetype(name).settings.model_copy(update={"health": 10**6})
        beat = (27, 30) if name == "sentry" else None
        enemies.append(Spawn(id=name, at=at, settings=settings, patrol=beat))
    lift = {"size": (3, 0.5), "path": [(34, 4), (34, 7)], "speed": 1.5, "kind": "one_way"}
    return level(GRID, player={"health": 60}, enemies=enemies, platforms=[lift])


def random_buttons(rng, ticks):
    while ticks > 0:
        hold = min(ticks, rng.randint(3, 50))
        yield from [rng.choice([0, 1, 1, 2, 2]) | rng.randrange(8) << 2] * hold
        ticks -= hold


def random_play(world, seed, ticks):
    """Step with random buttons, and now and then a teleport. Yields after each tick."""
    rng = random.Random(seed)
    for held in random_buttons(rng, ticks):
        leap = [Teleport(to=(rng.uniform(2, 42), 13))] if rng.random() < 1 / 600 else []
        world.step(held, leap)
        yield


def soak(minutes, seed=0):
    """Returns the hits that each enemy made. Fails if one dies or is stuck."""
    world = Simulation(arena(), seed)
    hits, anchors = Counter(), {}
    for _ in random_play(world, seed, round(minutes * 3600)):
        hits.update(e.by for e in world.events if e.type == "hit" and e.actor == "player")
        for enemy in world.enemies:
            here, why = (enemy.body.x, enemy.body.y), enemy.brain.reason
            assert enemy.died_at is None, f"{enemy.id} died at tick {world.tick}"
            since, anchor = anchors.get(enemy.id, (0, (math.inf, 0)))
            if math.dist(anchor, here) > 0.5 or why[0] in WAITS:
                anchors[enemy.id] = world.tick, here
            else:
                assert world.tick - since < PATIENCE, f"{enemy.id} is stuck at {here}: {why}"
    return hits


def digest(seed, ticks=600):
    world, trace = Simulation(arena(), seed, watch=True), hashlib.sha256()
    for held in random_buttons(random.Random(0), ticks):
        world.step(held)
        trace.update(trace_line(world.frame(), world.level).encode())
    return trace.hexdigest()


if __name__ == "__main__":
    print({"minutes": soak, "digest": digest}[sys.argv[1]](*map(int, sys.argv[2:])))
