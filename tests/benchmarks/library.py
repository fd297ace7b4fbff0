"""What a host game pays: `python -m tests.benchmarks.library [MINUTES]`."""

import gc
import math
import sys
import tracemalloc
from collections.abc import Callable
from itertools import count
from time import process_time

from platformer import Buttons, World
from tests.library.hosts import AWARE, TILE, at, box, raise_by, yard

MINUTE = 3600  # ticks


def quickest(work: Callable[[], object], repeats: int = 20) -> float:
    """Milliseconds of CPU time."""
    times = []
    for _ in range(repeats):
        began = process_time()
        work()
        times.append(process_time() - began)
    return 1000 * min(times)


def saving(minutes: int) -> None:
    """A game that moves its player and a lift on every tick, and gains and loses an enemy often."""
    lift = box(20, 2, 22, 2.5)
    world = yard(moving=[lift], own_player=True)
    enemy = world.add_enemy("grunt", at(9, 1), settings=AWARE)
    for until in (MINUTE, minutes * MINUTE):
        while world.tick < until:
            raise_by(lift, 1 if world.tick % 200 < 100 else -1)
            world.place_player(at(10 + 5 * math.sin(world.tick / 50), 1))
            if world.tick % 600 == 0:
                enemy.hurt(99)
                enemy = world.add_enemy("grunt", at(9, 1), settings=AWARE)
            world.step()
        data = world.save()
        save, load = quickest(world.save), quickest(lambda data=data: World.load(data))
        print(
            f"after {until // MINUTE} min: {len(data)} bytes, save {save:.1f}, load {load:.1f} ms"
        )


def memory() -> None:
    world, held = yard(own_player=True), []
    tracemalloc.start()
    for _ in range(2):
        for _ in range(4 * MINUTE):
            world.place_player(at(10 + 5 * math.sin(world.tick / 50), 1))
            world.step()
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    print(f"place_player on every tick: {(held[1] - held[0]) * 15 / 1e6:.2f} MB an hour")


def changing() -> None:
    for width in (100, 1000):
        ground = [box(x, y, x + 1, y + 1) for x in range(width) for y in range(2 + x % 3)]
        world, crate = World.from_sprites(ground, tile_size=TILE, start=at(1, 5)), box(9, 4, 10, 5)

        def change(world: World = world, crate: object = crate) -> None:
            for _ in range(50):
                world.add_terrain(crate)
                world.step()
                world.remove_terrain(crate)
                world.step()

        print(f"a change and its tick, {width} tiles wide: {quickest(change, 5) * 10:.0f} µs")


def resetting() -> None:
    """Each with the tick that follows it, which is where any work that was put off is done."""
    for name in ("meadow", "arena", "kennel", "throne"):
        world, seeds = World.from_level(name, tile_size=TILE), count()
        for _ in range(300):
            world.step(Buttons.RIGHT)
        copy = quickest(lambda world=world: world.copy().step())
        reset = quickest(lambda it=world, seeds=seeds: (it.reset(next(seeds)), it.step()))
        print(f"{name}: copy {copy:.1f} ms, reset with a new seed {reset:.1f} ms")


if __name__ == "__main__":
    resetting()
    changing()
    memory()
    saving(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
