"""The controller beside arcade's engines, and a line of sight beside arcade's."""

import random

import arcade

from platformer.world.terrain import build_terrain
from tests.benchmarks import yardstick as bench
from tests.helpers import level


def sight_costs(rows):
    rng, width = random.Random(0), len(rows[0])
    terrain, walls = build_terrain(level("\n".join(rows), start=(2, 2))), bench.wall_sprites(rows)
    lines = []
    for _ in range(400):
        x = rng.uniform(12, width - 12)
        lines.append((x, rng.uniform(3, 7), x + rng.uniform(-10, 10), rng.uniform(3, 7)))
    pixels = [[bench.PIXELS * part for part in line] for line in lines]
    own = bench.timed(lambda: [terrain.ray(*line) for line in lines * 50]) / 50
    theirs = bench.timed(lambda: [arcade.has_line_of_sight(p[:2], p[2:], walls) for p in pixels])
    return own / len(lines), theirs / len(lines)


def main():
    rows, large = bench.terrain_grid(5), bench.terrain_grid(50)
    engines = (
        bench.ours(rows),
        bench.ours(large),
        bench.platformer_engine(rows),
        bench.pymunk_engine(rows),
    )
    own, own_large, first, second = bench.costs(*engines, ticks=900)
    print(f"controller: {own * 1e6:.1f} µs a character and tick")
    print(f"  PhysicsEnginePlatformer: {first * 1e6:.0f} µs, {first / own:.1f} times (target 15)")
    print(f"  PymunkPhysicsEngine: {second * 1e6:.0f} µs, {second / own:.1f} times (target 4)")
    print(f"  on a level ten times the size: {own_large / own:.2f} times the cost")
    own, theirs = sight_costs(rows)
    print(f"line of sight: {own * 1e6:.1f} µs")
    print(f"  has_line_of_sight: {theirs * 1e6:.0f} µs, {theirs / own:.0f} times (target 50)")


if __name__ == "__main__":
    main()
