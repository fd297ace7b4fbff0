"""Whether memory stays flat over an hour of simulated play against all nine archetypes."""

import gc
import statistics
import sys

from platformer.world.simulation import Simulation
from tests.benchmarks.tables import table
from tests.world.soak import arena, random_play

MINUTE = 3600  # ticks


def main():
    world = Simulation(arena(), watch=True)
    blocks = {}
    gc.collect()
    before = sys.getallocatedblocks()
    for _ in random_play(world, 0, 60 * MINUTE):
        world.frame()
        if world.tick % MINUTE == 0:
            gc.collect()
            blocks[world.tick // MINUTE] = sys.getallocatedblocks() - before
    # Caches fill and empty, so each third of the hour is judged by its peak.
    peaks = [max(blocks[minute] for minute in range(n + 1, n + 21)) for n in (0, 20, 40)]
    middles = [statistics.median(blocks[n + m] for m in range(1, 21)) for n in (0, 20, 40)]
    table(
        ("Live allocations, in thousands", "First 20 minutes", "Second", "Third"),
        ("Median", *(f"{it / 1000:.0f}" for it in middles)),
        ("Peak, which may catch a search under way", *(f"{it / 1000:.0f}" for it in peaks)),
    )


if __name__ == "__main__":
    main()
