"""Whether memory stays flat over an hour of simulated play against all nine archetypes."""

import gc
import random
import sys

from platformer.world.commands import Teleport
from platformer.world.world import World
from tests.world.soak import arena, random_buttons

MINUTE = 3600  # ticks


def main():
    rng, world = random.Random(0), World(arena(), watch=True)
    blocks = {}
    gc.collect()
    before = sys.getallocatedblocks()
    for held in random_buttons(rng, 60 * MINUTE):
        leap = [Teleport(to=(rng.uniform(2, 42), 13))] if rng.random() < 1 / 600 else []
        world.step(held, leap)
        world.frame()
        if world.tick % MINUTE == 0:
            gc.collect()
            blocks[world.tick // MINUTE] = sys.getallocatedblocks() - before
    # Caches fill and empty, so each third of the hour is judged by its peak.
    peaks = [max(blocks[minute] for minute in range(n + 1, n + 21)) for n in (0, 20, 40)]
    print(f"an hour in the arena: peaks of {peaks} live allocations in each 20 minutes")
    print(f"  the last against the first: {peaks[2] / peaks[0]:.2f} times")


if __name__ == "__main__":
    main()
