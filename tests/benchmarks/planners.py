"""Planners: the worst tick, the wait for a route, and what a change of terrain costs them."""

import gc
import statistics

from platformer.collector import shorten_collections
from platformer.physics.geometry import corners
from platformer.physics.pieces import Piece
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat, Teleport
from platformer.world.simulation import Simulation
from tests.benchmarks import yardstick as bench
from tests.benchmarks.tables import span, table, times
from tests.courses.crowded import cave
from tests.helpers import AWARE, archetype, level, merged

PLANNERS, TICKS, RUNS = 30, 900, 3
PLANNER = merged(AWARE, {"navigation": {"kind": "planner"}})


def run(course):
    """The cost of each tick, and when each planner first had a whole route."""
    world, costs, waits = Simulation(course), [], {}
    gc.collect()
    for tick in range(TICKS):
        commands = [Cheat(invulnerable=True)] * (tick == 0)
        costs.append(bench.timed(lambda commands=commands: world.step(0, commands)))
        for enemy in world.enemies:
            navigator = enemy.brain.navigator
            if navigator.route[-1:] == (course.player.at,) or navigator.status == "arrived":
                waits.setdefault(enemy.id, world.tick / 60)
    return costs, waits


def worst_tick(course):
    """In P, with each tick at its quickest and in the best whole run. And the waits for routes."""
    units, runs = [], []
    for _ in range(RUNS):
        units.append(bench.yardstick())
        runs.append(run(course))
    # Every run does the same work in the same tick, so any difference is the machine's.
    steady = max(map(min, zip(*[costs for costs, _ in runs], strict=True)))
    return steady / min(units), min(max(costs) for costs, _ in runs) / min(units), runs[0][1]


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


def column(moves):
    cases = (0, True), (1, True), (2, True), (3, False)
    steady, whole, waits, alone = [], [], [], []
    for seed, reachable in cases:
        course = cave(seed, PLANNERS, reachable, moves)
        quickest, best_run, routes = worst_tick(course)
        steady.append(quickest)
        whole.append(best_run)
        if reachable:  # some are sealed in by rock, and have no route to wait for
            waits.append(statistics.median(routes.values()))
            furthest = min((e for e in course.enemies if e.id in routes), key=lambda e: e.at)
            alone.append(run(course.model_copy(update={"enemies": (furthest,)}))[1][furthest.id])
    return span(waits, "s", 1), span(alone, "s", 1), span(steady, "P"), span(whole, "P")


def main():
    shorten_collections()  # as the game does when its window opens
    rows = (
        "Median wait for a whole route, of those that have one",
        "The wait of the furthest, alone in the cave",
        "The worst tick, taking each at its quickest of three runs",
        "The worst tick of the best whole run, with the machine's hiccups",
    )
    header = "From the best cave to the worst", "Running and jumping", "With every move"
    table(header, *zip(rows, column(False), column(True), strict=True))
    sliding, door = worst_tick(sliding_blocks())[0], door_cost(100) / door_cost(10)
    print(f"Among sliding blocks, a lone planner's worst tick is {sliding:.0f} P.", end=" ")
    print(f"On a level ten times the size, a door costs its planners {times(door)} as much.")


if __name__ == "__main__":
    main()
