"""Tests in the window: freezing when a condition first holds, and keeping a run as a test."""

import time
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Final

from platformer.content.errors import BadInput, Problem
from platformer.content.files import shown
from platformer.recording.session import Tick
from platformer.testing.conditions import Condition, spell_readings
from platformer.testing.keeping import Keeper, Moment
from platformer.ui.app.window import GameWindow
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.wording import listed
from platformer.world.commands import level_after
from platformer.world.simulation import Simulation

_SLICE: Final = 0.01  # seconds of trying the test for each drawn frame
_TOPIC: Final = "test"
_REFUSED: Final = "Could not keep a test. "


class Breakpoint(Tool):
    """It stops a run once, and again if the run is rewound to before that."""

    def __init__(self, game: RunningGame, condition: Condition) -> None:
        super().__init__(game)
        self._condition = condition
        self._stopped_at: int | None = None
        self._look()

    def on_tick(self, tick: Tick) -> None:
        self._look()

    def on_rewind(self, world: Simulation) -> None:
        if self._stopped_at is not None and world.tick < self._stopped_at:
            self._stopped_at = None
            self.session.watch("breakpoint", True)

    def _look(self) -> None:
        world, condition = self.session.world, self._condition
        if self._stopped_at is None and condition.holds(world):
            self._stopped_at = world.tick
            self.game.frozen = self.scene.overlay.visible = True
            values = spell_readings(condition.readings(world))
            self.window.notify(f"Stopped, since {condition.text}\n{values}", 8, "breakpoint")
        # The overlay can show only the rays that were kept while the tick ran.
        self.session.watch("breakpoint", self._stopped_at is None)


class KeepTest:
    """Tries the test a little for each drawn frame, then writes it and says how it did."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._under_way: tuple[Keeper, Iterator[float]] | None = None

    def begin(self, make: Callable[[], Keeper]) -> None:
        self.close()
        with self._window.reporting(_REFUSED, _TOPIC):
            keeper = make()
            self._under_way = keeper, keeper.try_out()

    def update(self) -> None:
        if self._under_way is None:
            return
        deadline = time.perf_counter() + _SLICE
        try:
            for share in self._under_way[1]:
                if time.perf_counter() > deadline:
                    self._window.notify(f"Trying the new test: {share:.0%}", 1, _TOPIC)
                    return
        except BadInput as error:
            self._write(f"It needs mending: {error.problems[0].cause}")
        else:
            failure = self._under_way[0].failure
            self._write(f"It fails today: {failure.cause}." if failure else "It passes.")

    def close(self) -> None:
        """A test that is still being tried is written as it is."""
        self._write("It has not been tried.")

    def _write(self, verdict: str) -> None:
        if self._under_way is None:
            return
        (keeper, _), self._under_way = self._under_way, None
        with self._window.reporting(_REFUSED, _TOPIC):
            keeper.write()
            lines = [f"Kept as a test. {verdict}", shown(keeper.path)]
            if unsaved := listed((key for _, key in keeper.unsaved), 3):
                lines.append(f"Not saved, so the test sets it: {unsaved}")
            self._window.notify("\n".join(lines), 10, _TOPIC)


def keeper_of(game: RunningGame) -> Keeper:
    """For the run so far. Raises BadInput."""
    session, selected = game.session, game.scene.overlay.selected
    moment = Moment(session.frame, selected, range(session.tick + 1))
    if session.loaded is None:  # it was taken over from a recording
        return Keeper(session.run, session.origin, moment)
    if session.loaded.unsaved_text is not None:
        raise BadInput(Problem("", "Save the level first: a test plays it from its file."))
    tuned = reduce(level_after, session.waiting, session.level)
    return Keeper(session.run, session.origin, moment, tuned)
