"""Recording a running world: to a file, and into memory for a clip."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final, Self

from platformer.character.buttons import Buttons
from platformer.content.errors import BadInput
from platformer.recording.archetypes import plugins_in
from platformer.recording.format import Header, Origin, Second, second_of, this_release, unpack
from platformer.recording.frames import COLUMNS, SecondDecoder, SecondEncoder
from platformer.recording.history import History
from platformer.recording.inputs import Run
from platformer.recording.keyframes import fingerprint
from platformer.recording.store import Store
from platformer.units import TICKS_PER_SECOND
from platformer.world.commands import Command
from platformer.world.frame import Frame
from platformer.world.simulation import Simulation

CLIP_SECONDS: Final = 30


class Recorder:
    """Call `add` after every step of a watched world.

    It keeps all inputs and the last `CLIP_SECONDS` of frames, compressed, whether or not a file
    is open. A failure to write raises BadInput and closes the file, which stays valid.
    """

    def __init__(
        self,
        world: Simulation,
        path: Path | None = None,
        *,
        origin: Origin | None = None,
        overwrite: bool = False,
        past: Run | None = None,
        history: History | None = None,
    ) -> None:
        """`past` is what led to a world that is beyond tick 0. The recorder adds to it.

        With `history`, a clip has keyframes from its beginning, so it is quick to play on from.
        """
        self._run = past or Run(world.level, world.seed)
        if len(self._run.buttons) != world.tick:
            raise ValueError("a recording holds every input, so it must begin at tick 0")
        self._origin = origin or Origin()
        self._seconds: deque[Second] = deque(maxlen=CLIP_SECONDS + 1)
        self._encoder: SecondEncoder | None = None
        self._store: Store | None = None
        self._world, self._history = world, history
        self._add_frame(world.frame())
        if path is not None:
            self.start(path, overwrite=overwrite)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        """The file being written."""
        return self._store.path if self._store else None

    def add(self, buttons: Buttons, commands: Sequence[Command], frame: Frame) -> None:
        """Keep what entered a tick, and the frame that came of it."""
        if frame.tick != len(self._run.buttons) + 1:
            raise ValueError(f"tick {len(self._run.buttons) + 1} is next, not {frame.tick}")
        self._run.add(buttons, commands)
        self._add_frame(frame)

    def cut_back(self, world: Simulation) -> None:
        """Forget all that came after the tick of `world`, from which the run now goes on."""
        tick = world.tick
        if tick > len(self._run.buttons):
            raise ValueError(f"tick {tick} is later than the last, {len(self._run.buttons)}")
        self.flush()
        held = self._seconds_held()
        second = next((it for it in held if it.first <= tick <= it.last), None)
        if second is None and self._store:
            second = self._store.second(second_of(tick))
        if second and second.first <= tick:
            decoder = SecondDecoder(unpack(second.data))
            frames = [decoder.frame(index) for index in range(tick - second.first + 1)]
        else:
            frames = [world.frame()]
        self._run.cut_back(tick)
        self._seconds = deque((it for it in held if it.last < frames[0].tick), CLIP_SECONDS + 1)
        self._world = world
        store, self._store, self._encoder = self._store, None, None
        for frame in frames:
            self._add_frame(frame)
        self._store = store
        if store:
            with self._closing_on_failure():
                store.cut_back(self._seconds_held()[-1])

    def start(self, path: Path, *, overwrite: bool = False) -> None:
        """Write to a file from now on. It begins with the frames that are in memory."""
        self.close()
        self._store = self._create(path, overwrite)

    def save_clip(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the frames that are in memory, with every input since tick 0."""
        self._create(path, overwrite).close()

    def flush(self) -> None:
        """Store the second that is under way, if a file is open: for when ticks stop coming."""
        if self._encoder and self._store:
            with self._closing_on_failure():
                self._store.append(self._encoder.packed())

    def close(self) -> None:
        """Finish the file, if there is one. Frames are still kept for clips."""
        self.flush()
        self._drop_store()

    def _add_frame(self, frame: Frame) -> None:
        # The encoder is detached meanwhile, so that after Ctrl-C `close` cannot store half a frame.
        encoder, self._encoder = self._encoder or SecondEncoder(frame.tick), None
        encoder.add(frame)
        if frame.tick % TICKS_PER_SECOND:
            self._encoder = encoder
            return
        self._seconds.append(encoder.packed())
        if self._store:
            world = self._world if self._world.tick == frame.tick else None
            with self._closing_on_failure():
                self._store.append(self._seconds[-1], world)

    def _create(self, path: Path, overwrite: bool) -> Store:
        header = Header(
            release=this_release(),
            build=fingerprint(),
            level=self._run.level,
            seed=self._run.seed,
            start=self._run.start,
            origin=self._origin,
            plugins=tuple(plugins_in(self._run)),
            fields=COLUMNS.fields,
            nested=COLUMNS.nested,
        )
        seconds = self._seconds_held()
        worlds = self._history.worlds_from(seconds[0].first) if self._history else [self._world]
        return Store(path, header, self._run, seconds, worlds, overwrite=overwrite)

    def _seconds_held(self) -> list[Second]:
        return [*self._seconds, self._encoder.packed()] if self._encoder else [*self._seconds]

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BadInput:
            self._drop_store()
            raise

    def _drop_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
