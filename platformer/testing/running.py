"""One test, with one seed."""

from collections.abc import Generator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from platformer.character.buttons import NONE
from platformer.recording.session import Session
from platformer.testing.expectations import Failure, Judge
from platformer.testing.loading import Scenario


class Attempt(NamedTuple):
    scenario: Scenario
    seed: int
    record_to: Path | None = None  # if it fails


def run_attempt(attempt: Attempt) -> list[Failure]:
    """Few attempts fail, so one that does is run again for its recording."""
    failures = _finish(ticks_of(attempt._replace(record_to=None)))
    if failures and attempt.record_to:
        _finish(ticks_of(attempt))
    return failures


def ticks_of(attempt: Attempt) -> Generator[int, None, list[Failure]]:
    """Yields each tick, so that a window can run a test a little at a time.

    It stops once every expectation is decided, unless it is making a recording.
    """
    scenario, seed, path = attempt
    session, script = Session(scenario.level, seed, scenario.origin), scenario.script
    session.watch("recorder", path is not None)
    if scenario.bot:
        session.send(scenario.bot.command(seed))
    world = session.world
    judges = waiting = [Judge(it, world) for it in scenario.expectations]
    recorder = path and session.record(path)
    with recorder or nullcontext():
        while True:
            is_last = world.won or world.tick >= scenario.last_tick
            for judge in waiting:
                judge.look(is_last=is_last)
            waiting = [judge for judge in waiting if not judge.is_decided]
            if is_last or not (waiting or recorder):
                return [judge.failure for judge in judges if judge.failure]
            buttons = script[world.tick] if world.tick < len(script) else NONE
            session.step(buttons, scenario.commands.get(world.tick + 1, ()))
            yield world.tick


def _finish(ticks: Generator[int, None, list[Failure]]) -> list[Failure]:
    while True:
        try:
            next(ticks)
        except StopIteration as end:
            return list(end.value)
