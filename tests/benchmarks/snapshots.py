"""What copies, saves and trails cost in the campaign: `python -m tests.benchmarks.snapshots`.

A number after it is the minutes that the last figures are taken after, in place of 60.
"""

import random
import sys
from statistics import median

from platformer import Buttons, World
from platformer.tuning.foresight import Foresight
from tests.benchmarks.yardstick import running_yardstick, timed
from tests.levels.shipped import CAMPAIGN

MINUTE = 3600  # ticks
PRESSES = [Buttons.RIGHT, Buttons.RIGHT | Buttons.JUMP, Buttons.ATTACK, Buttons.LEFT, Buttons.JUMP]


def play(world, ticks, draw):
    for _ in range(ticks // 20):
        held = draw.choice(PRESSES)
        for _ in range(20):
            world.step(held)


def costs(world, draw, yardstick):
    """A copy, a save and a load, the tick after a load, and trails, in P; and a save's bytes."""
    samples = []
    for _ in range(7):
        play(world, 40, draw)
        p, copy, loaded = yardstick(3), timed(world.copy), []
        again = timed(lambda loaded=loaded: loaded.append(World.load(world.save())))
        trails = timed(lambda: Foresight(world._session.world).work())
        seconds = copy, again, timed(loaded[0].step), trails
        samples.append((*(it / p for it in seconds), trails, len(world.save())))
    return [median(column) for column in zip(*samples, strict=True)]


def report(name, figures):
    copy, again, first_tick, trails, seconds, size = figures
    print(
        f"{name:<14} copy {copy:3.0f} P   save and load {again:3.0f} P, {size / 1000:3.0f} kB"
        f"   first tick {first_tick:3.0f} P   trails {trails:4.0f} P, {seconds * 1000:3.0f} ms"
    )


def main(minutes):
    yardstick, rows = running_yardstick(), []
    for name in CAMPAIGN:
        world, draw = World.from_level(name, tile_size=1), random.Random(0)
        play(world, MINUTE // 3, draw)
        rows.append(costs(world, draw, yardstick))
        report(name, rows[-1])
    report("median", [median(column) for column in zip(*rows, strict=True)])
    world, draw = World.from_level("hunted", tile_size=1), random.Random(0)
    for until in 1, minutes:
        play(world, until * MINUTE - world.tick, draw)
        report(f"hunted, {until} min", costs(world, draw, yardstick))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
