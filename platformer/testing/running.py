"""One test, with one seed."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from platformer.character.buttons import NONE
from platformer.recording.session import Session
from platformer.testing.expectations import ExpectationCheck, Failure
from platformer.testing.loading import Scenario


class Verdict(NamedTuple):
    failures: list[Failure]
    warnings: list[str]  # of what could only be found in play, such as a limit that was met

    @property
    def passed(self) -> bool:
        return not self.failures


class ScenarioRun:
    """A test under way. It ends once every expectation is decided, unless it is recorded."""

    def __init__(self, session: Session, scenario: Scenario) -> None:
        self._session, self._scenario = session, scenario
        self._checks = [ExpectationCheck(it, session.world) for it in scenario.expectations]
        if scenario.bot:
            scenario.bot.take_over(session)

    @property
    def failures(self) -> list[Failure]:
        return [check.failure for check in self._checks if check.failure]

    def ticks(self) -> Iterator[int]:
        """Yields after each, so that a window can run a test a little at a time."""
        session, scenario, waiting = self._session, self._scenario, self._checks
        world, script = session.world, scenario.script
        while True:
            is_last = world.won or world.tick >= scenario.last_tick
            for check in waiting:
                check.look(is_last=is_last)
            waiting = [check for check in waiting if not check.is_decided]
            if is_last or not (waiting or session.recorder):
                return
            buttons = script[world.tick] if world.tick < len(script) else NONE
            session.step(buttons, scenario.commands.get(world.tick + 1, ()))
            yield world.tick


def play_test(session: Session, scenario: Scenario) -> Verdict:
    run = ScenarioRun(session, scenario)
    deque(run.ticks(), maxlen=0)
    return Verdict(run.failures, session.world.warnings)
