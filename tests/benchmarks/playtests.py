"""What a second of the novice's play costs on three levels. A number after it is the runs."""

import sys

from platformer.playtest.bots import load_bot
from platformer.playtest.run import Playthrough
from platformer.recording.session import Session
from tests.benchmarks import yardstick as bench
from tests.benchmarks.tables import table, times
from tests.levels.shipped import shipped

LEVELS = {"kennel": "walkers", "hive": "fliers", "vault": "planners and doors"}


def main(runs):
    bot, levels = load_bot("novice"), {name: shipped(name) for name in LEVELS}
    costs, played = dict.fromkeys(LEVELS, 0.0), dict.fromkeys(LEVELS, 0.0)
    yardstick, units = bench.running_yardstick(), []

    def play(name, seed):
        played[name] += Playthrough(Session(levels[name], seed), bot).play(180).seconds

    for seed in range(runs):
        for name in LEVELS:
            units.append(yardstick(10))
            costs[name] += bench.timed(lambda name=name, seed=seed: play(name, seed))
    each = {name: costs[name] / played[name] / (sum(units) / len(units)) for name in LEVELS}
    rows = [
        (f"`{name}`: {what}", f"{each[name]:.0f} P", times(each[name] / each["kennel"]))
        for name, what in LEVELS.items()
    ]
    table(("Level", "A second of play", "Against `kennel`"), *rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
