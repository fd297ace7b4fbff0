"""Thirty cold planners on a 200 by 30 level: the worst tick, and the wait for a route."""

import gc
import random
import statistics

from platformer.collector import shorten_collections
from platformer.world.commands import Cheat
from platformer.world.level import Spawn
from platformer.world.simulation import Simulation
from tests.benchmarks import yardstick as bench
from tests.courses.generator import Builder

PLANNERS, TICKS, RUNS = 30, 900, 4
RUNNER = {
    "body": {"width": 0.75, "height": 1.5},
    "movement": {"run_speed": 8, "acceleration": 60, "jump_height": 3.3, "time_to_apex": 0.4},
}
RUNNER["movement"]["fall_gravity"] = 1


def cave(seed, planners, reachable=True):
    """Scattered rock, one-ways and spikes, with the player at one end and planners all over."""
    rng = random.Random(seed)
    builder = Builder(rng, RUNNER)
    builder.cave(200, 30)
    builder.fill(0, 0, 200, 1)
    builder.fill(190, 1, 200, 30, ".")
    builder.fill(198, 1, 200, 1 if reachable else 29)
    builder.cells = {at: symbol for at, symbol in builder.cells.items() if symbol != "."}
    builder.player_at = 199, 1 if reachable else 29
    level = builder.level("cave", "planner")
    places = rng.sample(builder.perches(), planners)
    settings = level.enemies[0].settings
    enemies = [
        Spawn(id=f"e{n}", at=(x + 0.5, y), settings=settings) for n, (x, y) in enumerate(places)
    ]
    return level.model_copy(update={"enemies": tuple(enemies)})


def run(level):
    """The cost of each tick, and when each planner first had a whole route, and first moved."""
    world, costs, waits, first_step = Simulation(level), [], {}, {}
    gc.collect()
    for tick in range(TICKS):
        commands = [Cheat(invulnerable=True)] * (tick == 0)
        costs.append(bench.timed(lambda commands=commands: world.step(0, commands)))
        for enemy in world.enemies:
            navigator = enemy.brain.navigator
            if navigator.route[-1:] == (level.player.at,) or navigator.status == "arrived":
                waits.setdefault(enemy.id, world.tick / 60)
            if enemy.buttons:
                first_step.setdefault(enemy.id, world.tick / 60)
    return costs, waits, first_step


def main():
    shorten_collections()  # as the game does when its window opens
    for seed, reachable in (0, True), (1, True), (2, True), (3, False):
        level, units, runs = cave(seed, PLANNERS, reachable), [], []
        for _ in range(RUNS):
            units.append(bench.yardstick())
            runs.append(run(level))
        worst, unit = min(max(costs) for costs, _, _ in runs), min(units)
        print(
            f"30 cold planners in cave {seed}{'' if reachable else ', with no way to the player'}"
        )
        print(f"  worst tick: {worst * 1e3:.1f} ms, {worst / unit:.0f} P (target 60)")
        if reachable:
            waits = runs[0][1]  # some are sealed in by rock, and have no route to wait for
            wait = statistics.median(waits.values())
            print(f"  median wait of the {len(waits)} with a route: {wait:.2f} s (target 2)")
            furthest = min((e for e in level.enemies if e.id in waits), key=lambda e: e.at)
            _, alone, steps = run(level.model_copy(update={"enemies": (furthest,)}))
            print(f"  the furthest, alone: sets off in {steps[furthest.id]:.2f} s", end="")
            print(f" and has its whole route in {alone[furthest.id]:.2f} s")


if __name__ == "__main__":
    main()
