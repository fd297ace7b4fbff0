"""The running simulation behind a library world, and all who watch it. Lengths are tiles."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, Protocol, TypeVar

from platformer.character.buttons import Buttons
from platformer.recording.format import Origin
from platformer.recording.session import Session
from platformer.recording.store import check_target
from platformer.recording.writer import Recorder
from platformer.units import TICKS_PER_SECOND
from platformer.world.actor import Actor
from platformer.world.commands import AddEnemy, Command, level_after
from platformer.world.frame import ActorFrame, Frame
from platformer.world.level import Level, Spawn

_FORGET_AFTER: Final = TICKS_PER_SECOND  # ticks for which an overlay is kept up, unasked for


class Watcher(Protocol):
    def show(self, level: Level, frame: Frame) -> None: ...


_W = TypeVar("_W", bound=Watcher)


class Playing:
    def __init__(self, level: Level, seed: int, origin: Origin) -> None:
        self.seed, self.origin = seed, origin
        self._level = level  # at tick 0
        self._session: Session | None = None
        self._frames: dict[str, ActorFrame] | None = None
        self._recorder: Recorder | None = None
        self._record_to: Path | None = None  # until the recorder begins
        self._watchers: dict[type, tuple[Watcher, int]] = {}  # and the tick when each was last used

    @property
    def session(self) -> Session:
        """Built on first use, so that adding a crowd builds it only once."""
        if self._session is None:
            self._session = Session(self._level, self.seed)
            self._frames, self._watchers = None, {}
        return self._session

    @property
    def tick(self) -> int:
        return self._session.frame.tick if self._session else 0

    @property
    def level(self) -> Level:
        return self._session.world.level if self._session else self._level

    @property
    def frames(self) -> dict[str, ActorFrame]:
        """By id."""
        actors = self.session.frame.actors
        if self._frames is None:
            self._frames = {actor.id: actor for actor in actors}
        return self._frames

    def actor(self, id: str) -> Actor | None:
        """If it is alive."""
        return self.session.world.roster.teams.by_id.get(id)

    def add_enemy(self, spawn: Spawn) -> None:
        """It is there from the start, if nothing has happened yet."""
        session = self._session
        has_begun = session and (session.frame.tick or self._recorder or session.waiting)
        if has_begun or self._level.resume:
            self.send(AddEnemy(spawn=spawn))
        else:
            self._level, self._session = level_after(self._level, AddEnemy(spawn=spawn)), None

    def send(self, command: Command, *, only_latest: bool = False) -> None:
        """For the next tick. With `only_latest`, it replaces any of its kind that is waiting."""
        waiting = self.session.waiting
        if only_latest:
            waiting[:] = (each for each in waiting if type(each) is not type(command))
        waiting.append(command)

    def step(self, buttons: Buttons, first: Sequence[Command] = ()) -> Frame:
        """`first` goes before the commands that are waiting."""
        session, now = self.session, self.tick
        session.waiting[:0] = first
        self._watchers = {k: it for k, it in self._watchers.items() if now <= it[1] + _FORGET_AFTER}
        session.watch("library", bool(self._watchers or self._recorder or self._record_to))
        tick, self._frames = session.step(buttons), None
        for watcher, _ in self._watchers.values():
            watcher.show(session.world.level, tick.frame)
        if self._recorder:
            self._recorder.add(*tick)
        elif self._record_to:
            self._begin_recording()
        return tick.frame

    def watcher(self, kind: type[_W], *arguments: object) -> _W:
        """The one of its kind, made of the level, the frame and `arguments`. It sees every tick."""
        session = self.session
        found = self._watchers.get(kind, (None,))[0]
        if not isinstance(found, kind):
            make: Callable[..., _W] = kind
            found = make(session.world.level, session.frame, *arguments)
        self._watchers[kind] = found, self.tick
        return found

    def record(self, path: Path, overwrite: bool) -> None:
        self.stop_recording()
        check_target(path, overwrite)
        self._record_to = path
        if self.tick == 0:
            self._begin_recording()

    def stop_recording(self) -> None:
        recorder, self._recorder, self._record_to = self._recorder, None, None
        if recorder:
            recorder.close()

    def _begin_recording(self) -> None:
        """In mid-run this waits for a tick, since the last one was run with nobody watching."""
        session = self.session
        session.watch("library", True)
        path, self._record_to = self._record_to, None
        self._recorder = Recorder(
            session.world, path, origin=self.origin, overwrite=True, past=session.run.copy()
        )
