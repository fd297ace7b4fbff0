"""The running simulation behind a library world, and all who watch it. Lengths are tiles."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, Protocol, TypeVar, cast

from platformer.character.buttons import Buttons
from platformer.content.errors import BadInput, Problem
from platformer.content.files import check_target
from platformer.recording.format import Origin
from platformer.recording.inputs import Run
from platformer.recording.writer import Recorder
from platformer.units import TICKS_PER_SECOND
from platformer.world.actor import Actor
from platformer.world.commands import AddEnemy, Command, level_after
from platformer.world.frame import Frame
from platformer.world.host_commands import ChangeTerrain
from platformer.world.level import Level, Spawn
from platformer.world.simulation import Simulation

_A_NUDGE: Final = 0.01  # tiles
_MOST_REMARKS: Final = 50  # the latest are kept
_FORGET_AFTER: Final = TICKS_PER_SECOND  # ticks for which an overlay is kept up, unasked for


class Watcher(Protocol):
    def show(self, level: Level, frame: Frame) -> None: ...


_W = TypeVar("_W", bound=Watcher)


class Playing:
    """It builds a frame only on a tick that someone watches."""

    def __init__(self, level: Level, seed: int, origin: Origin) -> None:
        self.origin = origin
        self.run = Run(level, seed)  # for a recording that begins late
        self.waiting: list[Command] = []  # for the next tick
        self.remarks: deque[str] = deque(maxlen=_MOST_REMARKS)
        self._obeyed: list[Command] = []  # ahead of it
        self._world: Simulation | None = None
        self._actors: dict[str, Actor] = {}
        self._listed: list[Actor] = []  # the world's list of enemies, when `_actors` was made
        self._recorder: Recorder | None = None
        self._record_to: Path | None = None  # until the recorder begins
        self._watchers: dict[object, tuple[Watcher, int]] = {}  # with the tick of its last use

    @property
    def world(self) -> Simulation:
        """Built on first use, so that adding a crowd builds it only once."""
        return self._world or self.build()

    def build(self) -> Simulation:
        self._world, self._watchers = Simulation(self.run.level, self.run.seed), {}
        return self._world

    @property
    def tick(self) -> int:
        return self._world.tick if self._world else 0

    @property
    def level(self) -> Level:
        return self._world.level if self._world else self.run.level

    @property
    def actors(self) -> dict[str, Actor]:
        """By id, with the dead. It is the same dict until someone comes, goes or starts again."""
        enemies = self.world.enemies
        if enemies is not self._listed or len(enemies) + 1 != len(self._actors):
            self._listed, self._actors = enemies, {actor.id: actor for actor in self.world.actors}
        return self._actors

    def add_enemy(self, spawn: Spawn) -> None:
        """It is there from the start, if nothing has happened yet."""
        if self._has_begun or self.waiting or self.run.level.resume:
            self.send(AddEnemy(spawn=spawn))
        else:
            self._begin_with(AddEnemy(spawn=spawn))

    def change_terrain(self, change: ChangeTerrain) -> None:
        """At once, so that rays and routes see it. A recording has it first in the next tick."""
        if self._has_begun:
            places = [(actor, actor.body.x, actor.body.y) for actor in self.world.actors]
            self.world.obey(change)
            for actor, x, y in places:
                if math.dist((x, y), (actor.body.x, actor.body.y)) > _A_NUDGE:
                    self.remarks.append(f"{actor.id} was moved out of new terrain")
            self._obeyed.append(change)
        else:
            self._begin_with(change)

    @property
    def _has_begun(self) -> bool:
        return bool(self.tick or self._recorder or self._obeyed)

    def _begin_with(self, command: Command) -> None:
        self.run.level, self._world = level_after(self.run.level, command), None

    def send(self, command: Command, *, only_latest: bool = False) -> None:
        """For the next tick. With `only_latest`, it replaces any of its kind that is waiting."""
        if only_latest:
            self.waiting = [each for each in self.waiting if type(each) is not type(command)]
        self.waiting.append(command)

    def step(self, buttons: Buttons, first: Sequence[Command] = ()) -> None:
        """`first` goes before the commands that are waiting."""
        world, now = self.world, self.tick
        if now != len(self.run.buttons):
            cause = (
                "the last tick failed half-way, so this world cannot go on: load or make another"
            )
            raise BadInput(Problem("", cause))
        commands, self.waiting = (*first, *self.waiting), []
        self._watchers = {k: it for k, it in self._watchers.items() if now <= it[1] + _FORGET_AFTER}
        world.watch = bool(self._watchers or self._recorder or self._record_to)
        world.step(buttons, commands)
        commands, self._obeyed = (*self._obeyed, *commands), []
        self.run.add(buttons, commands)
        if not world.watch:
            return
        frame = world.frame()
        for watcher, _ in self._watchers.values():
            watcher.show(world.level, frame)
        if self._recorder:
            self._recorder.add(buttons, commands, frame)
        elif self._record_to:
            self._begin_recording()

    def watcher(self, make: Callable[..., _W], *arguments: object) -> _W:
        """The one of its class, made of the level, the frame and `arguments`. It sees each tick."""
        world = self.world
        kept = self._watchers.get(make)
        watcher = kept[0] if kept else make(world.level, world.frame(), *arguments)
        self._watchers[make] = watcher, self.tick
        return cast(_W, watcher)

    def record(self, path: Path, overwrite: bool) -> None:
        self.stop_recording()
        check_target(path, overwrite)
        self._record_to = path
        if self.tick == 0 and not self._obeyed:
            self._begin_recording()

    def stop_recording(self) -> None:
        recorder, self._recorder, self._record_to = self._recorder, None, None
        if recorder:
            recorder.close()

    def _begin_recording(self) -> None:
        """In mid-run this waits for a tick, since the last one was run with nobody watching."""
        self.world.watch = True
        path, self._record_to = self._record_to, None
        self._recorder = Recorder(
            self.world, path, origin=self.origin, overwrite=True, past=self.run.copy()
        )
