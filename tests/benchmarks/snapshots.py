"""What copies, saves and trails cost in the campaign: `python -m tests.benchmarks.snapshots`.

A number after it is the minutes that the last figures are taken after, in place of 60.
"""

import random
import sys
from statistics import median

from platformer import Buttons, World
from platformer.tuning.foresight import Foresight
from tests.benchmarks.tables import table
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
        samples.append((*(it / p for it in seconds), len(world.save())))
    return [median(column) for column in zip(*samples, strict=True)]


def row(name, figures):
    *in_p, size = figures
    return name, *(f"{it:.0f} P" for it in in_p), f"{size / 1000:.0f} kB"


def main(minutes):
    yardstick, levels = running_yardstick(), []
    for name in CAMPAIGN:
        world, draw = World.from_level(name, tile_size=1), random.Random(0)
        play(world, MINUTE // 3, draw)
        levels.append(costs(world, draw, yardstick))
    rows = [
        row(f"The campaign's {name}", [pick(column) for column in zip(*levels, strict=True)])
        for name, pick in (("median", median), ("most", max))
    ]
    world, draw = World.from_level("hunted", tile_size=1), random.Random(0)
    for until in 1, minutes:
        play(world, until * MINUTE - world.tick, draw)
        rows.append(row(f"`hunted`, after {until} min", costs(world, draw, yardstick)))
    table(("", "A copy", "A save and a load", "The tick after", "Trails", "A save's size"), *rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
