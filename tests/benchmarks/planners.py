"""Thirty planners that start cold on a 200 by 30 level: the worst tick, and the wait for a route."""

import gc
import random
import statistics

from platformer.world.commands import Cheat
from platformer.world.level import Spawn
from platformer.world.world import World
from tests.benchmarks import yardstick as bench
from tests.courses.generator import Builder

PLANNERS, TICKS, RUNS = 30, 900, 4
RUNNER = {
    "body": {"width": 0.75, "height": 1.5},
    "movement": {"run_speed": 8, "acceleration": 60, "jump_height": 3.3, "time_to_apex": 0.4},
}
RUNNER["movement"]["fall_gravity"] = 1


def cave(seed, planners):
    """Scattered rock, one-ways and spikes, with the player at one end and planners all over."""
    rng = random.Random(seed)
    builder = Builder(rng, RUNNER)
    builder.cave(200, 30)
    level = builder.level("cave", "planner")
    places = rng.sample(builder.perches(), planners)
    settings = level.enemies[0].settings
    enemies = [
        Spawn(id=f"e{n}", at=(x + 0.5, y), settings=settings) for n, (x, y) in enumerate(places)
    ]
    return level.model_copy(update={"enemies": tuple(enemies)})


def run(level):
    """The cost of each tick, and when each planner first had a whole route, or knew it had none."""
    gc.collect()
    world, costs, waits, first_step = World(level), [], {}, {}
    for tick in range(TICKS):
        commands = [Cheat(invulnerable=True)] * (tick == 0)
        costs.append(bench.timed(lambda commands=commands: world.step(0, commands)))
        for enemy in world.enemies:
            navigator = enemy.brain.kit.navigator
            if navigator.route[-1:] == (level.player.at,) or navigator.status != "moving":
                waits.setdefault(enemy.id, world.tick / 60)
            if enemy.buttons:
                first_step.setdefault(enemy.id, world.tick / 60)
    return costs, [waits.get(enemy.id, TICKS / 60) for enemy in level.enemies], first_step


def main():
    for seed in range(3):
        level, units, runs = cave(seed, PLANNERS), [], []
        for _ in range(RUNS):
            units.append(bench.yardstick())
            runs.append(run(level))
        worst, unit = min(max(costs) for costs, _, _ in runs), min(units)
        lone = run(cave(seed, 1))
        print(f"30 cold planners, cave {seed}:")
        print(f"  worst tick: {worst * 1e3:.1f} ms, {worst / unit:.0f} P (target 60)")
        print(f"  median wait for a whole route: {statistics.median(runs[0][1]):.2f} s (target 2)")
        print(
            f"  alone: sets off in {min(lone[2].values()):.2f} s, has its route in {lone[1][0]:.2f} s"
        )


if __name__ == "__main__":
    main()
