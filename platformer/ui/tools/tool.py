"""How recording, inspecting and tuning plug into the running game."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from platformer.content.errors import BadInput, Problem
from platformer.content.load import LoadedLevel
from platformer.recording.session import Session, Tick
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.app.window import GameWindow
from platformer.ui.scene import Scene
from platformer.units import Point
from platformer.world.simulation import Simulation

Actions = dict[str, Callable[[], object]]  # by their names in the bindings


class RunningGame(Protocol):
    """What a tool may use of the game."""

    session: Session
    scene: Scene
    window: GameWindow
    record_to: Path | None  # from the command line, for the first run only
    frozen: bool
    edits: LiveEdits | None  # None without the tuning keys, or if the files cannot be read

    @property
    def pointer(self) -> Point:
        """Where the mouse points, in tiles."""

    @property
    def pointed_spot(self) -> Point:
        """The nearest place to the pointer at which a character can be put."""

    @property
    def status_bottom(self) -> float:
        """How high the status line stands, at the bottom right, on a fitted canvas."""

    def on_action(self, action: str) -> None:
        """Do what the key of this action does."""

    def restart(self, loaded: LoadedLevel | None = None, at: Point | None = None) -> None:
        """Begin a new run, of this level or another reading of it, with the player at a place."""

    def go_back_to(self, world: Simulation) -> None:
        """Go on from an earlier copy of this run's world, as if nothing had come after it."""


class Tool:
    """One is made for each run of a level. A mouse handler returns whether it took the event."""

    def __init__(self, game: RunningGame) -> None:
        self.game, self.window = game, game.window
        self.session, self.scene = game.session, game.scene
        self.holds_time = False  # whether the game must stand still for it

    @property
    def status(self) -> str:
        """A line for the corner of the window, if it has one."""
        return ""

    @property
    def edits(self) -> LiveEdits:
        """Raises BadInput if the game has none."""
        if self.game.edits is None:
            cause = "This level's files cannot be read, so it cannot be changed"
            raise BadInput(Problem("", cause))
        return self.game.edits

    def actions(self) -> Actions:
        """The actions that it takes just now. BadInput from one is shown as a message."""
        return {}

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        return False

    def on_mouse_drag(self, x: float, y: float) -> bool:
        return False

    def on_mouse_release(self, x: float, y: float) -> bool:
        return False

    def on_mouse_scroll(self, x: float, y: float, amount: float) -> bool:
        return False

    def on_tick(self, tick: Tick) -> None:
        """Called after each tick."""

    def on_rewind(self, world: Simulation) -> None:
        """Called when the run has gone back to this world."""

    def update(self, seconds: float) -> None:
        """Called for each drawn frame, even while the game stands still."""

    def draw_in_level(self) -> None:
        """Called before the legend and the HUD are drawn. Coordinates are pixels."""

    def draw(self) -> None:
        """Called after the scene is drawn. Coordinates are pixels."""

    def close(self) -> None:
        """Called once, when the run ends in any way."""
