"""One test, with one seed."""

from collections import deque
from collections.abc import Iterator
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


class Verdict(NamedTuple):
    failures: list[Failure]
    warnings: list[str]  # of what could only be found in play, such as a limit that was met


class Playing:
    """An attempt under way. It ends once every expectation is decided, unless it is recorded."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.session = Session(scenario.level, seed, scenario.origin)
        self._scenario = scenario
        self._judges = [Judge(it, self.session.world) for it in scenario.expectations]
        if scenario.bot:
            self.session.send(scenario.bot.command(seed))

    @property
    def failures(self) -> list[Failure]:
        return [judge.failure for judge in self._judges if judge.failure]

    def ticks(self) -> Iterator[int]:
        """Yields after each, so that a window can run a test a little at a time."""
        session, scenario, waiting = self.session, self._scenario, self._judges
        world, script = session.world, scenario.script
        while True:
            is_last = world.won or world.tick >= scenario.last_tick
            for judge in waiting:
                judge.look(is_last=is_last)
            waiting = [judge for judge in waiting if not judge.is_decided]
            if is_last or not (waiting or session.recorder):
                return
            buttons = script[world.tick] if world.tick < len(script) else NONE
            session.step(buttons, scenario.commands.get(world.tick + 1, ()))
            yield world.tick


def run_attempt(attempt: Attempt) -> Verdict:
    """Few attempts fail, so one that does is run again for its recording."""
    playing = Playing(attempt.scenario, attempt.seed)
    deque(playing.ticks(), maxlen=0)
    if playing.failures and attempt.record_to:
        again = Playing(attempt.scenario, attempt.seed)
        again.session.watch("recorder", True)
        with again.session.record(attempt.record_to):
            deque(again.ticks(), maxlen=0)
    return Verdict(playing.failures, playing.session.world.warnings)
