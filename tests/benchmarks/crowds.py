"""What a whole chasing enemy costs in a crowd, and how that scales."""

import gc
import tempfile
import tracemalloc
from pathlib import Path

from platformer.character.buttons import JUMP, LEFT, RIGHT
from platformer.content.load import load_level
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.benchmarks import yardstick as bench
from tests.benchmarks.tables import table, times
from tests.helpers import archetype, level

# Real vision, with a cone and a memory that keep every one of them in the chase.
CHASING = {
    "vision": {"calm": {"radius": 5000, "angle": 360}, "chase": {"radius": 5000}, "memory": 999},
    "behaviour": {"alert_time": 0},
    "movement": {"run_speed": 6},
}
TICKS = 600


def crowd(kind, count, stretches=10):
    """Enemies over 200 tiles of steps, ditches and fences, after a player who flees and hops."""
    rows, settings = bench.terrain_grid(stretches), archetype(CHASING, navigation={"kind": kind})
    enemies = [
        Spawn(id=f"e{n}", at=(2 + 196 * n / count, 7.2), settings=settings) for n in range(count)
    ]
    world = Simulation(level("\n".join(rows), start=(100, 2), enemies=enemies))
    world.step(0, [Cheat(invulnerable=True)])
    for enemy in world.enemies:  # as a blow would, so that those behind a fence chase too
        enemy.brain.stun("player")
    return world


def flee(world, ticks):
    for _ in range(ticks):
        world.step((RIGHT, LEFT)[world.tick // 400 % 2] | (world.tick % 45 < 25) * JUMP)


def enemy_costs(worlds):
    """Seconds for one enemy and one tick in each world, and P, taken in turns."""
    totals, unit = [0.0] * len(worlds), []
    for world in worlds:
        flee(world, 60)
    for _ in range(4):
        unit.append(bench.yardstick())
        for n, world in enumerate(worlds):
            totals[n] += bench.timed(lambda world=world: flee(world, TICKS // 4))
    each = [total / TICKS / len(w.enemies) for total, w in zip(totals, worlds, strict=True)]
    return each, sum(unit) / len(unit)


def loading(stretches):
    """Seconds to read a level file and start its world, and the bytes that the world holds."""
    with tempfile.TemporaryDirectory() as folder:
        rows = bench.terrain_grid(stretches)
        path = Path(folder, "level.yaml")
        grid = "".join(f"  {row}\n" for row in [".P", *rows])
        path.write_text(f"grid: |\n{grid}", encoding="utf-8")
        seconds = min(bench.timed(lambda: Simulation(load_level(path).level)) for _ in range(5))
        gc.collect()
        tracemalloc.start()
        world = Simulation(load_level(path).level)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        del world
    return seconds, held


def column(kind):
    worlds = crowd(kind, 500), crowd(kind, 50), crowd(kind, 500, stretches=100)
    (many, few, large), unit = enemy_costs(worlds)
    assert all(enemy.brain.state == "chase" for world in worlds for enemy in world.enemies)
    return f"P/{unit / many:.1f}", times(many / few), times(large / many)


def main():
    rows = "One enemy, one tick", "Each of 500, against each of 50", "On a level ten times the size"
    columns = column("reactive"), column("careful")
    table(("", "`reactive`", "`careful`"), *zip(rows, *columns, strict=True))
    small, large = loading(20), loading(200)
    time, memory = times(large[0] / small[0]), times(large[1] / small[1])
    print(f"A level ten times the size loads in {time} the time, and holds {memory} the memory.")


if __name__ == "__main__":
    main()
