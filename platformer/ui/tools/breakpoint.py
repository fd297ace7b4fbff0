"""`play --until`: the game freezes when a condition first holds."""

from platformer.recording.session import Tick
from platformer.testing.conditions import Condition, spell_readings
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.world.simulation import Simulation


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
