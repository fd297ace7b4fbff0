"""A test as it has been read, a run of it with one seed, and what is said when it fails."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from platformer.brain.conditions.terms import spelt
from platformer.character.buttons import NONE, Buttons
from platformer.content.errors import Problem
from platformer.playtest.bots import BotProfile
from platformer.recording.format import Origin
from platformer.recording.session import Session
from platformer.testing.conditions import Condition, spell_readings
from platformer.wording import listed
from platformer.world.commands import Command
from platformer.world.level import Level
from platformer.world.simulation import Simulation

Kind = Literal["eventually", "never", "always", "finally"]

_MOST_WORDS: Final = 12  # of those that one name has had, in a message


class Expectation(NamedTuple):
    kind: Kind
    conditions: tuple[str, ...]  # only `eventually` has several, which must hold in turn
    first: int  # the ticks on which it is looked at, both included
    last: int
    line: int

    def __str__(self) -> str:
        return f"{self.kind}: {', then '.join(' '.join(it.split()) for it in self.conditions)}"


@dataclass(frozen=True)
class Scenario:
    """A test as it has been read. It is plain data, so that another process can run it."""

    file: str  # as messages give it
    name: str
    level: Level
    origin: Origin
    seeds: Sequence[int]
    last_tick: int
    script: Sequence[Buttons]
    bot: BotProfile | None
    commands: dict[int, list[Command]]  # by tick
    expectations: tuple[Expectation, ...]
    notices: tuple[Problem, ...]


class Failure(NamedTuple):
    expectation: Expectation
    tick: int
    cause: str
    values: dict[str, Any]  # of the names in the condition, on that tick


class ExpectationCheck:
    """Follows one expectation through one run."""

    def __init__(self, expectation: Expectation, world: Simulation) -> None:
        self.is_decided = False
        self.failure: Failure | None = None
        self._expectation, self._world = expectation, world
        self._conditions = [Condition(it, world.level) for it in expectation.conditions]
        self._met_at: list[int] = []  # the tick on which each of an `eventually` came true
        self._seen = defaultdict[str, dict[Any, None]](dict)  # while it waits: values, by name

    def look(self, *, is_last: bool) -> None:
        """Call it on every tick until it is decided. `is_last` says that the run ends here."""
        kind, _, first, last, _ = self._expectation
        world, condition = self._world, self._conditions[len(self._met_at)]
        is_over = is_last or world.tick >= last
        if world.tick < first:
            if is_last:
                self._fail(f"the level was won before tick {first}, where this starts to look")
        elif kind == "eventually":
            self._wait(condition, is_over=is_over)
        elif (kind != "finally" or is_over) and condition.holds(world) == (kind == "never"):
            self._fail(spell_readings(condition.readings(world)))
        else:
            self.is_decided = is_over

    def _wait(self, condition: Condition, *, is_over: bool) -> None:
        world = self._world
        if condition.holds(world):
            self._met_at.append(world.tick)
            self._seen.clear()
            self.is_decided = len(self._met_at) == len(self._conditions)
        else:
            self._note(condition.readings(world))
        if is_over and not self.is_decided:
            self._fail(self._what_happened_instead())

    def _note(self, readings: dict[str, Any]) -> None:
        for name, value in readings.items():
            seen = self._seen[name]
            seen[value] = None
            numbers = [it for it in seen if _is_number(it)]
            if len(numbers) > 2:  # only the least and the most are told
                del seen[sorted(numbers)[1]]

    def _what_happened_instead(self) -> str:
        wanted = self._conditions[len(self._met_at)].text
        cause = f"{wanted} never held" if len(self._conditions) > 1 else "it never held"
        if self._met_at:
            cause += f" after tick {self._met_at[-1]}"
        if self._world.won:
            cause += " before the level was won"
        seen = (f"{name} was {_spell_all(list(values))}" for name, values in self._seen.items())
        return ": ".join(filter(None, (cause, "; ".join(seen))))

    def _fail(self, cause: str) -> None:
        values = self._conditions[len(self._met_at)].readings(self._world)
        self.is_decided = True
        self.failure = Failure(self._expectation, self._world.tick, cause, values)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _spell_all(values: list[Any]) -> str:
    """Such as "from 2 to 5.5", "idle, chase" or "always 3"."""
    numbers = list(dict.fromkeys(map(spelt, sorted(filter(_is_number, values)))))
    words = [spelt(it) for it in values if not _is_number(it)]
    if len(numbers) + len(words) == 1:
        return f"always {(*numbers, *words)[0]}"
    span = [f"from {numbers[0]} to {numbers[1]}"] if len(numbers) > 1 else numbers
    return listed([*span, *words], _MOST_WORDS)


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
