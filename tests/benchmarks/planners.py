"""Planners: the worst tick, the wait for a route, and what a change of terrain costs them."""

import gc
import statistics

from platformer.collector import shorten_collections
from platformer.physics.geometry import corners
from platformer.physics.pieces import Piece
from platformer.world.commands import Cheat, Teleport
from platformer.world.level import Spawn
from platformer.world.simulation import Simulation
from tests.benchmarks import yardstick as bench
from tests.courses.crowded import cave
from tests.helpers import AWARE, archetype, level, merged

PLANNERS, TICKS, RUNS = 30, 900, 3
PLANNER = merged(AWARE, {"navigation": {"kind": "planner"}})


def run(course):
    """The cost of each tick, and when each planner first had a whole route, and first moved."""
    world, costs, waits, first_step = Simulation(course), [], {}, {}
    gc.collect()
    for tick in range(TICKS):
        commands = [Cheat(invulnerable=True)] * (tick == 0)
        costs.append(bench.timed(lambda commands=commands: world.step(0, commands)))
        for enemy in world.enemies:
            navigator = enemy.brain.navigator
            if navigator.route[-1:] == (course.player.at,) or navigator.status == "arrived":
                waits.setdefault(enemy.id, world.tick / 60)
            if enemy.buttons:
                first_step.setdefault(enemy.id, world.tick / 60)
    return costs, waits, first_step


def worst_tick(course):
    """In P: the least, over some runs, of the costliest tick. And one of the runs."""
    units, runs = [], []
    for _ in range(RUNS):
        units.append(bench.yardstick())
        runs.append(run(course))
    worst = min(max(costs) for costs, _, _ in runs)
    print(f"  worst tick: {worst * 1e3:.1f} ms, {worst / min(units):.0f} P (target 60)", end="")
    # Every run does the same work in the same tick, so any difference is the machine's.
    steady = max(map(min, zip(*[costs for costs, _, _ in runs], strict=True)))
    print(f"; {steady / min(units):.0f} P with each tick at its quickest")
    return runs[0]


def cold_start(seed, reachable, moves):
    course = cave(seed, PLANNERS, reachable, moves)
    print(f"30 cold planners{' with every move' * moves} in cave {seed}", end="")
    print("" if reachable else ", with no way to the player")
    waits = worst_tick(course)[1]  # some are sealed in by rock, and have no route to wait for
    if reachable:
        wait = statistics.median(waits.values())
        print(f"  median wait of the {len(waits)} with a route: {wait:.2f} s (target 2)")
        furthest = min((e for e in course.enemies if e.id in waits), key=lambda e: e.at)
        _, alone, steps = run(course.model_copy(update={"enemies": (furthest,)}))
        print(f"  the furthest, alone: sets off in {steps[furthest.id]:.2f} s", end="")
        print(f" and has its whole route in {alone[furthest.id]:.2f} s")


def sliding_blocks():
    grid = "...............#........#\n..e............#........#...P\n" + "#" * 29
    paths = [(7, 1.75), (14.5, 1.75)], [(17, 1.75), (23.5, 1.75)]
    blocks = [{"size": (1, 1.5), "path": path, "speed": 2} for path in paths]
    enemy = merged(PLANNER, {"body": {"width": 0.5}, "movement": {"run_speed": 4.5}})
    return level(grid, enemy=enemy, platforms=blocks)


def door_cost(stretches):
    """Seconds for a door to open or shut, and for a planner beside it to think again."""
    rows = bench.terrain_grid(stretches)
    enemy = Spawn(id="e1", at=(2.5, 2), settings=archetype(PLANNER))
    world = Simulation(level("\n".join(rows), start=(len(rows[0]) - 2.5, 2), enemies=[enemy]))
    world.step(0, [Cheat(invulnerable=True)])
    while world.enemies[0].brain.navigator.route[-1:] != (world.level.player.at,):
        world.step(0)  # until it knows the whole level
    body = world.enemies[0].body
    world.step(0, [Teleport(to=(22.5, 2))])

    def swing():
        body.x, body.y = 14.5, 2.0
        body.throw(0.0, 0.0)
        for change in world.terrain.add, world.terrain.remove:
            change(Piece(corners((20, 2, 21, 30)), "solid", "door"))
            for _ in range(10):
                world.step(0)

    return statistics.median(bench.timed(swing) for _ in range(30)) / 2


def main():
    shorten_collections()  # as the game does when its window opens
    for moves in False, True:
        for seed, reachable in (0, True), (1, True), (2, True), (3, False):
            cold_start(seed, reachable, moves)
    print("a lone planner among sliding blocks")
    worst_tick(sliding_blocks())
    small, large = door_cost(10), door_cost(100)
    print(f"a door that opens and shuts: {small * 1e3:.1f} ms each time")
    print(f"  on a level ten times the size, all surveyed: {large / small:.2f} times (target 1.3)")


if __name__ == "__main__":
    main()
