"""The recorded buttons played against other settings, and what went differently."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

from platformer.reasons import describe
from platformer.recording.differences import Difference
from platformer.recording.inputs import Run
from platformer.recording.reader import Recording
from platformer.recording.rerunning import world_near
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation


@dataclass
class ActorSummary:
    """What one actor did in one run. Times are ticks."""

    noticed: int | None = None  # when it first noticed a target
    first_hit: int | None = None  # when it first hit someone
    hits_dealt: int = 0
    hits_taken: int = 0
    jumps: int = 0
    died: int | None = None  # when it first died
    won: int | None = None
    ended_at: tuple[float, float] | None = None


@dataclass(frozen=True)
class Parting:
    """The first tick on which one actor differs, and what it had in mind in each run."""

    difference: Difference
    recorded: str
    now: str


@dataclass
class RunSummary:
    outcomes: dict[str, ActorSummary] = field(default_factory=dict)

    def count(self, frame: Frame) -> None:
        for actor in frame.actors:
            outcome = self.of(actor.id)
            outcome.ended_at = round(actor.x, 1), round(actor.y, 1)
            if outcome.noticed is None and actor.wary and not actor.stunned:
                outcome.noticed = frame.tick
        for event in frame.events:
            outcome = self.of(event.actor)
            outcome.jumps += event.type == "jumped"
            outcome.hits_taken += event.type == "hit"
            if event.type == "died":
                outcome.died = outcome.died or frame.tick
            elif event.type == "won":
                outcome.won = frame.tick
            elif event.type == "hit" and event.by != event.actor and event.by in self.outcomes:
                dealer = self.outcomes[event.by]
                dealer.hits_dealt += 1
                dealer.first_hit = dealer.first_hit or frame.tick

    def of(self, actor: str) -> ActorSummary:
        return self.outcomes.get(actor) or self.outcomes.setdefault(actor, ActorSummary())


class RunComparison:
    """Its findings grow as `frames` is consumed, so a viewer can run it a little at a time.

    With `hold`, the player is held to the recorded path instead of playing its buttons blind.
    """

    def __init__(
        self, recording: Recording, run: Run, *, hold: bool = False, ticks: range | None = None
    ) -> None:
        """Only `ticks` are compared. Before them, `run` must be the recorded one."""
        self.recording = recording
        self.hold = hold
        self.ticks = range(recording.last_tick + 1) if ticks is None else ticks
        if run.start:
            self.ticks = range(max(self.ticks.start, run.start.tick + 1), self.ticks.stop)
        self.first: Difference | None = None
        self.partings: dict[str, Parting] = {}
        self.blind_from: int | None = None  # the first tick with the player off the recorded path
        self.recorded, self.now = RunSummary(), RunSummary()
        self._run, self._differ = run, recording.differ

    def frames(self) -> Iterator[Frame | None]:
        """The new run, until the last tick or a win. None stands for a tick before the first."""
        world = yield from self._world_before(self._run)
        # A held player differs slightly from a played one, so holding must not begin before the
        # runs part. We learn that only after the tick has run, so a spare world stays one tick
        # behind, and runs that tick again with the player held.
        spare = (yield from self._world_before(self._run)) if self.hold else None
        for recorded in self._recorded_frames():
            if recorded is None:
                yield None
                continue
            self.recorded.count(recorded)
            if world.won and not recorded.won:
                continue
            frame = self._step(world, recorded, hold=self.hold and spare is None)
            self.first = self.first or self._differ.frames(recorded, frame, minds=False)
            if spare and self.first:
                world, spare = spare, None
                frame = self._step(world, recorded, hold=True)
            elif spare:
                self._step(spare, recorded, hold=False)
            self.now.count(frame)
            if self.first:
                self._note_partings(recorded, frame)
            yield frame

    def _step(self, world: Simulation, recorded: Frame, *, hold: bool) -> Frame:
        if recorded.tick:
            buttons, commands = self._run.input(recorded.tick)
            if hold:
                world.hold_player(player := recorded.actors[0])
                if recorded.controlled == PLAYER_ID:
                    buttons = player.buttons  # none, where the recorded player was stunned
            world.step(buttons, commands)
        return world.frame()

    def _world_before(self, run: Run) -> Generator[None, None, Simulation]:
        """The world from which the first tick is made. Yields for each tick that it simulates."""
        before = max(0, self.ticks.start - 1)
        world = world_near(self.recording, run, before)
        while world.tick < before:
            world.step(*run.input(world.tick + 1))
            yield None
        world.watch = True
        return world

    def _recorded_frames(self) -> Iterator[Frame | None]:
        """The frames that a clip lacks are simulated with the recorded settings."""
        stored = range(max(self.ticks.start, self.recording.first_tick), self.ticks.stop)
        if lacking := self.ticks[: len(self.ticks) - len(stored)]:
            run = self.recording.run()
            world = yield from self._world_before(run)
            for tick in lacking:
                if tick:
                    world.step(*run.input(tick))
                yield world.frame()
        yield from self.recording.frames(stored)

    def _note_partings(self, recorded: Frame, now: Frame) -> None:
        actors = {actor.id: actor for actor in now.actors}
        for old in recorded.actors[1:] if self.hold else recorded.actors:
            new = actors.get(old.id)
            if new and old.id not in self.partings and (found := self._differ.actors(old, new)):
                difference = Difference(now.tick, old.id, *found)
                self.partings[old.id] = Parting(difference, thought(old), thought(new))
        can_react = self.hold or now.actors[0].state is not None  # a bot plays the run anew
        if self.blind_from is None and not can_react and _player_strays(recorded, now):
            self.blind_from = now.tick


def thought(actor: ActorFrame) -> str:
    """An enemy's state and reason, and what it sees."""
    if actor.mind is None:
        return actor.state or ""
    return f"{actor.state}, {describe(actor.mind.reason)}; {describe(actor.mind.sight)}"


def _player_strays(recorded: Frame, now: Frame) -> bool:
    old, new = recorded.actors[0], now.actors[0]
    return abs(old.x - new.x) + abs(old.y - new.y) > 1e-6 or _is_hit(recorded) != _is_hit(now)


def _is_hit(frame: Frame) -> bool:
    return any(event.type == "hit" and event.actor == PLAYER_ID for event in frame.events)
