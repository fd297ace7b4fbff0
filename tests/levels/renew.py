"""Writes a new winning script for each campaign level whose script no longer wins."""

import sys

from platformer.content.script import format_script, read_script
from platformer.playtest.bots import load_bot
from platformer.playtest.run import Playthrough
from platformer.world.simulation import Simulation
from tests.levels.shipped import CAMPAIGN, RENEW, script_path, shipped

TRIES = 20


def wins(level, script):
    """Whether the buttons win without a death."""
    world = Simulation(level)
    for buttons in script:
        world.step(buttons)
        if world.won or world.player.died_at is not None:
            break
    return world.won


def renew(level, path, seconds=150):
    """Returns whether the file now holds a script that wins, and a few words on what was done."""
    if path.exists() and wins(level, read_script(path)):
        return True, "still wins"
    expert = load_bot("expert")
    for attempt in range(TRIES):
        run = Playthrough(level, expert, seed=0, bot_seed=attempt)
        if (outcome := run.play(seconds, lives=1)).won:
            heading = f"# Wins {level.name} with seed 0. Written by: {RENEW}\n"
            path.write_text(heading + format_script(run.buttons), encoding="utf-8", newline="\n")
            return True, f"renewed on try {attempt + 1}: {outcome.seconds:.0f} s of play"
    body = run.world.player.body
    return False, f"NOT WON in {TRIES} tries; the last ended at {body.x:.0f},{body.y:.0f}"


def main():
    failures = 0
    for name in CAMPAIGN:
        won, report = renew(shipped(name), script_path(name))
        print(f"{name}: {report}", flush=True)
        failures += not won
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
