"""Playing on, ghosts and `compare --from`, a minute into a recording and half an hour in.

Run it with `python -m tests.benchmarks.anywhere`. Recording the half hour takes a few minutes.
"""

import sqlite3
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from platformer.character.buttons import JUMP, LEFT, RIGHT
from platformer.content.load import NO_OPTIONS, Options, load_level
from platformer.recording.comparing.comparison import RunComparison
from platformer.recording.comparing.current_settings import read_current
from platformer.recording.format import Origin
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from platformer.recording.rerunning import Takeover
from platformer.recording.writer import Recorder
from platformer.ui.replay.ghosts import Ghosts
from platformer.world.simulation import Simulation
from tests.benchmarks.yardstick import timed

LEVEL = "meadow"
MINUTE = 3600  # ticks
TODAY = Options(sets=("movement.run_speed=3",))


def record(path, minutes):
    """A player who cannot lose hops to and fro among the first enemies."""
    loaded = load_level(LEVEL, Options(sets=("player:defence.invulnerable=true",)))
    world = Simulation(loaded.level, watch=True)
    with Recorder(world, path, origin=Origin.of(loaded)) as recorder:
        for tick in range(minutes * MINUTE):
            held = (LEFT if tick // 300 % 2 else RIGHT) | (JUMP if tick % 47 < 25 else 0)
            world.step(held)
            recorder.add(held, (), world.frame())
    assert not world.won


def play_on(recording, tick):
    takeover = Takeover(recording, tick)
    while not takeover.done:
        takeover.work()


def first_ghost(recording, tick):
    ghosts, playback = Ghosts(recording, NO_OPTIONS, hold=False, since=tick), Playback(recording)
    while ghosts.frame(tick) is None:
        ghosts.update(0, playback)


def compare_from(recording, tick):
    current = read_current(recording, TODAY, since=tick)
    next(filter(None, RunComparison(recording, current.run, ticks=range(tick, tick + 1)).frames()))


def growth(path):
    """What the keyframes add to the file, as a share of its size without them."""
    size = path.stat().st_size
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        count = db.execute("DELETE FROM keyframes").rowcount
        db.execute("VACUUM")
    return count, size, size / path.stat().st_size - 1


def main(minutes=30):
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "long.rec")
        record(path, minutes)
        with Recording(path) as recording:
            for start in (play_on, first_ghost, compare_from):
                # Eight ticks of each minute, since the cost depends on the last keyframe's age.
                early, late = (
                    [
                        timed(lambda start=start, tick=tick: start(recording, tick))
                        for tick in range(end - MINUTE // 2 + 113, end, MINUTE // 16)
                    ]
                    for end in (MINUTE + MINUTE // 4, minutes * MINUTE)
                )
                print(
                    f"{start.__name__}: {statistics.mean(early):.2f} s a minute in, "
                    f"{statistics.mean(late):.2f} s {minutes} minutes in "
                    f"(at worst {max(early):.2f} and {max(late):.2f})"
                )
        count, size, share = growth(path)
        print(f"{count} keyframes add {share:.0%} to the file, which is {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
