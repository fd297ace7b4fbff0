"""What a copy and a save cost on the campaign's levels: `python -m tests.benchmarks.snapshots`.

A number after it is the minutes that the last figures are taken after, in place of 60.
"""

import random
import sys
from statistics import median

from platformer import Buttons, World
from tests.benchmarks.yardstick import timed, yardstick
from tests.levels.shipped import CAMPAIGN

MINUTE = 3600  # ticks
PRESSES = [Buttons.RIGHT, Buttons.RIGHT | Buttons.JUMP, Buttons.ATTACK, Buttons.LEFT, Buttons.JUMP]


def play(world, ticks, draw):
    for _ in range(ticks // 20):
        held = draw.choice(PRESSES)
        for _ in range(20):
            world.step(held)


def costs(world, draw):
    """The seconds of a copy, of a save and a load, and of the tick after a load; and the bytes."""
    samples = []
    for _ in range(7):
        play(world, 40, draw)
        copy, loaded = timed(world.copy), []
        again = timed(lambda loaded=loaded: loaded.append(World.load(world.save())))
        samples.append((copy, again, timed(loaded[0].step), len(world.save())))
    return [median(column) for column in zip(*samples, strict=True)]


def report(name, figures, p):
    copy, again, first_tick, size = figures
    print(
        f"{name:<14} copy {copy / p:3.0f} P   save and load {again / p:3.0f} P"
        f"   first tick {first_tick / p:3.0f} P   {size / 1000:3.0f} kB"
    )


def main(minutes):
    p, rows = yardstick(), []
    for name in CAMPAIGN:
        world, draw = World.from_level(name, tile_size=1), random.Random(0)
        play(world, MINUTE // 3, draw)
        rows.append(costs(world, draw))
        report(name, rows[-1], p)
    report("median", [median(column) for column in zip(*rows, strict=True)], p)
    world, draw = World.from_level("hunted", tile_size=1), random.Random(0)
    for until in 1, minutes:
        play(world, until * MINUTE - world.tick, draw)
        report(f"hunted, {until} min", costs(world, draw), yardstick())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
