"""One run of a level: its world, all that was put into it, and its recorder. Needs no display."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from platformer import snapshots
from platformer.character.buttons import Buttons
from platformer.content.errors import BadInput, Problem
from platformer.content.load import LoadedLevel
from platformer.physics.terrain import Terrain
from platformer.recording.format import Origin
from platformer.recording.history import History
from platformer.recording.inputs import Run
from platformer.recording.writer import Recorder
from platformer.world.actor import Actor
from platformer.world.commands import Command, level_after
from platformer.world.frame import Frame
from platformer.world.ground.building import build_terrain
from platformer.world.level import Level
from platformer.world.simulation import Simulation


class Tick(NamedTuple):
    """What went into a tick, and what came of it."""

    buttons: Buttons
    commands: tuple[Command, ...]
    frame: Frame


class Session:
    """The window, the library and the bots all play through one of these."""

    def __init__(self, level: Level, seed: int = 0, origin: Origin | None = None) -> None:
        self.run = Run(level, seed)
        self.origin = origin or Origin()
        self.loaded: LoadedLevel | None = None  # if the level was read from its files
        self.waiting: list[Command] = []  # for the next tick
        self.recorder: Recorder | None = None
        self.history: History | None = None
        self.slowed = False  # whether it was ever played in slow motion, by steps or backwards
        self._world: Simulation | None = None
        self._first_terrain: tuple[Level, Terrain] | None = None  # kept for restarts
        self._frame: Frame | None = None
        self._obeyed: list[Command] = []  # since the last tick
        self._watchers: set[str] = set()
        self._actors: dict[str, Actor] = {}
        self._listed: list[Actor] = []  # the world's list of enemies, when `_actors` was made

    @classmethod
    def of(cls, loaded: LoadedLevel, seed: int = 0) -> Self:
        session = cls(loaded.level, seed, Origin.of(loaded))
        session.loaded = loaded
        return session

    @classmethod
    def resuming(cls, world: Simulation, run: Run, origin: Origin) -> Self:
        """`run` is what led to that world."""
        session = cls(run.level, run.seed, origin)
        session.run, session._world, world.watch = run, world, False
        return session

    @property
    def world(self) -> Simulation:
        """It is built on first use, so that a host can add a crowd and build it only once."""
        if self._world is None:
            self._world = Simulation(self.run.level, self.run.seed, bool(self._watchers))
        return self._world

    @property
    def frame(self) -> Frame:
        """The picture of the last tick. A tick that nobody looks at costs none."""
        if self._frame is None:
            self._frame = self.world.frame()
        return self._frame

    @property
    def tick(self) -> int:
        return self._world.tick if self._world else 0

    @property
    def level(self) -> Level:
        """The level as commands have left it. `run.level` is the level as it began."""
        return self._world.level if self._world else self.run.level

    @property
    def actors(self) -> dict[str, Actor]:
        """By id, with the dead. It is the same dict until someone comes, goes or starts again."""
        enemies = self.world.enemies
        if enemies is not self._listed or len(enemies) + 1 != len(self._actors):
            self._listed, self._actors = enemies, {actor.id: actor for actor in self.world.actors}
        return self._actors

    @property
    def has_begun(self) -> bool:
        return bool(self.tick or self.run.start or self.recorder or self._obeyed)

    @property
    def has_failed(self) -> bool:
        """Whether a tick was left half done, as when a plug-in raises an exception."""
        return self.tick != len(self.run.buttons)

    def sound_world(self) -> Simulation:
        """The world. Raises BadInput if a tick was left half done."""
        if self.has_failed:
            cause = "the last tick failed half-way, so this world cannot go on"
            raise BadInput(Problem("", f"{cause}: load or make another"))
        return self.world

    def copy(self) -> "Session":
        """A session that goes on exactly as this would, with nobody watching or recording."""
        twin = Session.resuming(snapshots.copy(self.sound_world()), self.run.copy(), self.origin)
        twin.loaded, twin.slowed = self.loaded, self.slowed
        twin.waiting, twin._obeyed = self.waiting.copy(), self._obeyed.copy()
        return twin

    def watch(self, who: str, on: bool) -> None:
        """Keep the enemies' rays and reasons for as long as anyone wants them."""
        (self._watchers.add if on else self._watchers.discard)(who)
        if self._world:
            self._world.watch = bool(self._watchers)

    def send(self, command: Command, *, only_latest: bool = False) -> None:
        """For the next tick. With `only_latest`, it replaces any of its kind that is waiting."""
        if only_latest:
            self.waiting = [each for each in self.waiting if type(each) is not type(command)]
        self.waiting.append(command)

    def change_level(self, command: Command) -> None:
        """Carry out a change at once. Until the run has begun, it is part of the starting level.

        Later, it is recorded as the first command of the next tick, so it must cause no event.
        """
        self._frame = None
        if self.has_begun:
            self.world.obey(command)
            self._obeyed.append(command)
        else:
            self.run.level, self._world = level_after(self.run.level, command), None

    def obey_now(self, command: Command) -> None:
        """Carry out a command at once. It and its events are recorded as the next tick's."""
        world, self._frame = self.sound_world(), None
        world.open_tick()
        world.obey(command)
        self._obeyed.append(command)

    @property
    def obeyed(self) -> tuple[Command, ...]:
        """The commands that have been carried out ahead of the next tick."""
        return tuple(self._obeyed)

    def restart(self, seed: int) -> None:
        """Go back to the level as it began. Stop any recording first."""
        before = self.world
        self.run, self._frame = Run(before.first_level, seed), None
        self.waiting, self._obeyed, self.history = [], [], None
        level, watch = self.run.level, bool(self._watchers)
        if self._first_terrain is None or self._first_terrain[0] is not level:
            self._first_terrain = level, build_terrain(level)
            self._first_terrain[1].clear(0, 0, 0, 1)  # a first ray indexes it, for all its copies
        self._world = Simulation(level, seed, watch, before, snapshots.copy(self._first_terrain[1]))

    def step(self, buttons: Buttons, first: Sequence[Command] = ()) -> None:
        """`first` goes before the commands that are waiting.

        If the recording cannot be written, the tick is finished before BadInput is raised.
        """
        world = self.sound_world()
        commands, self.waiting, self._frame = (*first, *self.waiting), [], None
        world.step(buttons, commands)
        buttons, commands, self._obeyed = world.pressed, (*self._obeyed, *commands), []
        if self.history:
            self.history.note(world)
        if self.recorder:
            self.recorder.add(buttons, commands, self.frame)  # which adds to the run
        else:
            self.run.add(buttons, commands)

    def go_back_to(self, world: Simulation) -> None:
        """Go on from an earlier copy of the world, as if nothing had come after it."""
        self._world, self._frame, self.slowed = world, None, True
        self.waiting, self._obeyed, world.watch = [], [], bool(self._watchers)
        if self.history:
            self.history.cut(world.tick)
        if self.recorder:
            self.recorder.cut_back(world)
        else:
            self.run.cut_back(world.tick)

    def keep_history(self) -> History:
        """Keep copies of the world from now on, for rewinding and for clips."""
        try:
            self.history = self.history or History(self.world)
        except snapshots.NotPlain:  # it plays on from a recording, with a plug-in in mid-action
            self.history = History(self.run.first_world())
        return self.history

    def record(self, path: Path | None = None) -> Recorder:
        """Keep frames from now on: all of them in a file, or else the last few for a clip."""
        history = self.history if path else self.keep_history()
        self.recorder = Recorder(
            self.world, path, origin=self.origin, overwrite=True, past=self.run, history=history
        )
        return self.recorder

    def stop_recording(self) -> None:
        recorder, self.recorder = self.recorder, None
        if recorder:
            recorder.close()
