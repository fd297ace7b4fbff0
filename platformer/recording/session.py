"""One run of a level, with everything that was put into it. Needs no display."""

from typing import NamedTuple

from platformer.character.buttons import Buttons
from platformer.content.load import NO_OPTIONS, Loaded, Options
from platformer.recording.format import Origin
from platformer.recording.inputs import Run
from platformer.world.commands import Command
from platformer.world.frame import Frame
from platformer.world.level import Level
from platformer.world.simulation import Simulation


class Tick(NamedTuple):
    """What went into a tick, and what came of it."""

    buttons: Buttons
    commands: tuple[Command, ...]
    frame: Frame


class Session:
    def __init__(
        self,
        level: Level,
        seed: int = 0,
        *,
        loaded: Loaded | None = None,
        options: Options = NO_OPTIONS,
    ) -> None:
        self.start = level
        self.seed = seed
        self.loaded = loaded  # None when the level came out of a recording
        self.options = options
        self.origin: Origin | None = None  # that recording's, if so
        self.world = Simulation(level, seed)
        self.frame = self.world.frame()
        self.run = Run(level, seed)  # a recorder that begins late starts from a copy
        self.buttons, self.commands = self.run.buttons, self.run.commands
        self.waiting: list[Command] = []
        self.slowed = False  # whether it was ever played in slow motion or by steps
        self._watchers: set[str] = set()

    def send(self, command: Command) -> None:
        """Have the next tick apply a command."""
        self.waiting.append(command)

    def watch(self, who: str, on: bool) -> None:
        """Keep the enemies' rays and reasons for as long as anyone wants them."""
        self._watchers = self._watchers | {who} if on else self._watchers - {who}
        self.world.watch = bool(self._watchers)

    def step(self, buttons: Buttons) -> Tick:
        commands = tuple(self.waiting)
        self.waiting.clear()
        self.world.step(buttons, commands)
        self.frame = self.world.frame()
        self.run.add(buttons, commands)
        return Tick(buttons, commands, self.frame)
