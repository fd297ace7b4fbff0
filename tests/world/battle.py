"""Three teams and a companion against random buttons: `uv run -m tests.world.battle 10` minutes."""

import random
import sys
from collections import Counter
from itertools import pairwise

from tests.brain.scenes import scene
from tests.world.soak import WAITS, random_buttons


def battle(minutes):
    """Fails if anybody is stuck, or keeps changing target. Returns each one's hits and changes."""
    grid = """
        ##################################
        #................................#
        #................................#
        #....====......g.g......====.....#
        #.............=====..............#
        #................................#
        #.rr.......#...Pf.....#.......BB.#
        ##################################
    """
    kinds = {
        "r": "soldier, team: red",
        "b": "archer, team: blue",
        "g": "hunter, team: green",
        "f": "companion",
    }
    legend = {key: f"{{extends: {it}, health: 1000000}}" for key, it in kinds.items()}
    world = scene(grid, player="{extends: player, health: 1000000}", **legend)
    world.watch = False
    anchors, switches, targets, hits = {}, {it.id: [] for it in world.enemies}, {}, Counter()
    for held in random_buttons(random.Random(0), round(minutes * 3600)):
        world.step(held)
        hits.update(it.by for it in world.events if it.type == "hit")
        for it in world.enemies:
            here, why, target = (
                (round(it.body.x), round(it.body.y)),
                it.brain.reason,
                it.brain.target_id,
            )
            if anchors.get(it.id, (0, None))[1] != here or why[0] in WAITS:
                anchors[it.id] = world.tick, here
            assert world.tick - anchors[it.id][0] < 15 * 60, f"{it.id} is stuck: {why}"
            if target and targets.setdefault(it.id, target) != target:
                targets[it.id] = target
                switches[it.id].append(world.tick)
    assert all(hits[it.id] > 2 * minutes for it in world.enemies)
    for ticks in switches.values():
        assert sum(b - a < 60 for a, b in pairwise(ticks)) <= 0.05 * len(ticks)
    return {id: (hits[id], len(ticks)) for id, ticks in switches.items()}


if __name__ == "__main__":
    print(battle(float(sys.argv[1])))
