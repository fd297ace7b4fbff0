"""Untidy levels, with each tick's work counted: `uv run -m tests.navigation.untidy_ticks 5000`."""

import random
import sys
from contextlib import ExitStack
from unittest import mock

from platformer.navigation.planning import WORK_PER_TICK
from platformer.physics.obstacle_cache import ObstacleCache
from platformer.physics.terrain import Terrain
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.courses.stunts import body_with_moves
from tests.courses.untidy import FAMILIES, round_body, untidy_course

# A unit of work looks at the terrain once or twice, and a tick may overdraw by a rehearsal or two.
MOST_LOOKS = 5 * WORK_PER_TICK
KINDS = ("planner", "careful", "planner", "grid")
TICKS = 420
_LOOKS = [(ObstacleCache, "around"), (ObstacleCache, "within"), (Terrain, "ray")]


class Overrun(AssertionError):
    pass


def untidy_level(seed):
    rng = random.Random(seed)
    kind, body = KINDS[seed % len(KINDS)], round_body(rng)
    if kind == "grid":
        size = rng.choice([0.5, 1, 2])
        body["body"] = {"width": size, "height": size}
        body["movement"]["flying"] = True
    elif rng.random() < 0.4:
        moves = body_with_moves(rng)["movement"]
        body["movement"] |= {k: moves[k] for k in ("air_jumps", "wall_jump", "dash") if k in moves}
    return untidy_course(rng.choice([*FAMILIES, "jumbles", "jumbles"]), seed, kind, body)


def busiest_tick(level, most=MOST_LOOKS):
    """The most looks at the terrain in a tick. A runaway raises, as does an enemy's harm."""
    world, looks, busiest = Simulation(level), 0, 0

    def counted(look):
        def count(*arguments):
            nonlocal looks
            looks += 1
            if looks > most:
                raise Overrun(f"tick {world.tick} of {level.name}")
            return look(*arguments)

        return count

    with ExitStack() as patches:
        for owner, name in _LOOKS:
            patches.enter_context(mock.patch.object(owner, name, counted(getattr(owner, name))))
        for tick in range(TICKS):
            looks = 0
            world.step(0, [Cheat(invulnerable=True)] * (tick == 0))
            busiest = max(busiest, looks)
            harm = [it for it in world.events if it.type in ("hit", "died") and it.actor == "e1"]
            assert not harm, f"{harm[0].cause} at tick {world.tick} of {level.name}"
            if any(it.type == "windup" for it in world.events):
                break
    return busiest


def main(count, first="0"):
    busiest = failures = 0
    for seed in range(int(first), int(first) + int(count)):
        try:
            busiest = max(busiest, busiest_tick(untidy_level(seed)))
        except AssertionError as error:
            failures += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(f"{failures} of {count} failed; the busiest tick took {busiest} of {MOST_LOOKS} looks")


if __name__ == "__main__":
    main(*sys.argv[1:])
