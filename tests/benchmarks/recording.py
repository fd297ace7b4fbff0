"""What recording 20 chasing `careful` enemies costs, and whether length costs anything.

Run it with `python -m tests.benchmarks.recording`.
"""

import gc
import random
import statistics
import tempfile
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path

from platformer.character.buttons import JUMP, LEFT, RIGHT
from platformer.recording.format import second_of
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from platformer.recording.writer import Recorder
from platformer.world.archetype import Spawn
from platformer.world.commands import Cheat
from platformer.world.simulation import Simulation
from tests.benchmarks.yardstick import yardstick
from tests.helpers import AWARE, archetype, level

ENEMIES = 20
MINUTE = 3600  # ticks
STRETCH = """
    ....................
    ....................
    ....................
    ..........===.......
    ....................
    ....#........./#\\...
    ########..##########
    ####################
"""


def arena():
    """Walls, ditches and slopes, so that the enemies rehearse and jump all the time."""
    grid = "\n".join(row.strip() * 5 for row in STRETCH.strip().splitlines())
    settings = archetype(AWARE, navigation={"kind": "careful"}, movement={"run_speed": 6})
    enemies = [Spawn(id=f"e{n}", at=(1.5 + 5 * n, 6), settings=settings) for n in range(ENEMIES)]
    return level(grid, start=(2, 2), enemies=enemies)


def flee(world, tick):
    """To and fro across the level, hopping."""
    held = (LEFT if tick // 780 % 2 else RIGHT) | (JUMP if tick % 40 < 25 else 0)
    commands = (Cheat(invulnerable=True),) if tick == 1 else ()
    world.step(held, commands)
    return held, commands


def first_minute(path):
    """The seconds that recording adds to each tick, and the frames.

    Two worlds take turns, so that the machine's load falls on both alike.
    """
    plain, watched = Simulation(arena()), Simulation(arena(), watch=True)
    added = []
    with Recorder(watched, path) as recorder:
        for tick in range(1, MINUTE + 1):
            began = time.process_time()
            flee(plain, tick)
            between = time.process_time()
            recorder.add(*flee(watched, tick), watched.frame())
            added.append(time.process_time() - between - (between - began))
    with Recording(path) as recording:
        frames = list(recording.frames())[1:]
    return added, frames


def lengthen(path, frames, minutes):
    """Record the same minute again and again. Returns the bytes that the recorder then holds."""
    recorder = Recorder(Simulation(arena(), watch=True), path)
    for tick, frame in enumerate(islice(cycle(frames), minutes * MINUTE), 1):
        if tick == (minutes - 1) * MINUTE:
            tracemalloc.start()  # for the last minute, in which all that is held is made anew
        recorder.add(frame.actors[0].buttons, (), frame._replace(tick=tick))
    recorder.close()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held


def view(path, seeks):
    """Open as the viewer does, then seek. Returns the seconds for opening, and for each seek."""
    gc.collect()  # or one file would pay for the garbage of the other
    began = time.process_time()
    with Recording(path) as recording:
        playback = Playback(recording)
        recording.frame(0)
        for second in range(second_of(2400) + 1):
            playback.outline(second)
        opened, chance = time.process_time(), random.Random(0)
        for _ in range(seeks):
            minute = int(chance.random() * (recording.last_tick // MINUTE))
            recording.frame(minute * MINUTE + chance.randrange(MINUTE))
        return opened - began, (time.process_time() - opened) / seeks


def peak_memory(path):
    tracemalloc.start()
    view(path, 30)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    with tempfile.TemporaryDirectory() as name:
        first, short, long = (Path(name, f"{minutes}.rec") for minutes in (1, 3, 30))
        added, frames = first_minute(first)
        mean, unit = statistics.fmean(added), yardstick()
        worst = statistics.quantiles(added, n=100)[-1]
        print(f"size: {first.stat().st_size / 1e6:.2f} MB a minute")
        print(
            f"recording adds {mean * 1e3:.2f} ms = {mean / unit:.1f} P to a tick, "
            f"and {worst / unit:.1f} P at the 99th percentile"
        )
        gc.freeze()  # the frames that this keeps are no part of what it measures
        held = lengthen(short, frames, 3), lengthen(long, frames, 30)
        turns = [[view(path, 40) for path in (short, long)] for _ in range(7)]
        costs = {
            "opening, ms": [min(turn[n][0] for turn in turns) * 1e3 for n in (0, 1)],
            "a seek, ms": [min(turn[n][1] for turn in turns) * 1e3 for n in (0, 1)],
            "reader's peak memory, MB": [peak_memory(path) / 1e6 for path in (short, long)],
            "recorder's memory, MB": [size / 1e6 for size in held],
        }
    for what, (three, thirty) in costs.items():
        print(
            f"{what}: {three:.1f} for 3 minutes, {thirty:.1f} for 30 ({thirty / three:.2f} times)"
        )


if __name__ == "__main__":
    main()
