"""Running the game backwards, and showing what comes next while it is frozen."""

from collections import deque
from typing import Final

from platformer import snapshots
from platformer.character.buttons import Buttons
from platformer.recording.history import Rewind, Still
from platformer.recording.session import Tick
from platformer.tuning.foresight import Foresight
from platformer.ui.app.pacing import Pacer
from platformer.ui.tools.tool import Actions, RunningGame, Tool
from platformer.ui.tuning.trails import Trails
from platformer.world.commands import Command
from platformer.world.watching.lookup import settings_of

_SLICE: Final = 0.008  # seconds of simulating for each drawn frame
_FASTEST: Final = 4  # times as fast as play
_GATHERS: Final = 1.5  # seconds of holding the key for each multiple of that speed


class TimeTravel(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._history = game.session.keep_history()
        self.trails = Trails()
        self._rewind: Rewind | None = None  # while the key is held
        self._pacer, self._held_for = Pacer(), 0.0
        self._undone: deque[Buttons] = deque()  # what the player did next, before a rewind
        self._foreseen: tuple[Command, ...] | None = None  # the waiting commands that trails show

    @property
    def status(self) -> str:
        if self._rewind is None:
            return ""
        if self._rewind.is_at_earliest:
            return "As far back as it goes"
        then = "" if self.game.frozen else "    {freeze} Freeze on letting go"
        return f"Rewinding to tick {self._rewind.picture.frame.tick}{then}"

    def actions(self) -> Actions:
        return {"rewind": self._begin}

    def on_tick(self, tick: Tick) -> None:
        if self._undone and self._undone.popleft() != tick.buttons:
            self._undone.clear()
        self._foreseen = None

    def update(self, seconds: float) -> None:
        if self._rewind is not None:
            if self.window.pages.top or not self.window.is_held("rewind"):
                self._let_go(self._rewind)
            else:
                self._held_for += seconds
                self._pacer.speed = min(_FASTEST, max(1, self._held_for / _GATHERS))
                self._go_back(self._rewind, self._pacer.ticks_due(seconds), _SLICE)
        elif self.game.frozen and not self.session.world.won:
            self._foresee()
        else:
            self._forget_trails()

    def draw_in_level(self) -> None:
        scene = self.scene
        subject = scene.overlay.selected or scene.follow or scene.frame.controlled
        self.trails.draw(scene, subject)
        trail = self.trails.of(subject).get(subject)
        scene.trail_heads = [
            (pose.x, pose.y + settings_of(scene.level, pose).body.height)
            for pose in (trail.poses.values() if trail else ())
        ]

    def _begin(self) -> None:
        session = self.session
        if not session.world.won:
            now = Still(session.level, session.frame)
            self._rewind, self.holds_time = Rewind(self._history, session.run, now), True
            self._pacer, self._held_for = Pacer(), 0.0
            self._forget_trails()
            self._go_back(self._rewind, 1, seconds=1)

    def _go_back(self, rewind: Rewind, count: int, seconds: float) -> None:
        shown = rewind.picture
        rewind.go_back(count, seconds)
        if rewind.picture is not shown:
            self.scene.show_still(*rewind.picture)

    def _let_go(self, rewind: Rewind) -> None:
        world = rewind.world()
        self._rewind, self.holds_time = None, False
        if world.tick == self.session.tick:
            return
        self._undone.extendleft(reversed(self.session.run.buttons[world.tick :]))
        self.game.go_back_to(world)
        if self.game.edits:
            self.edits.apply_to(self.session)

    def _foresee(self) -> None:
        """Trails that are under way are finished first, or a dragged slider would show none."""
        session, trails = self.session, self.trails
        waiting = tuple(session.waiting)
        if not trails.is_busy and not _are_same(waiting, self._foreseen):
            had_edits, self._foreseen = bool(self._foreseen), waiting
            try:
                if waiting or had_edits:
                    self._preview(waiting)
                trails.begin(Foresight(session.world, waiting, tuple(self._undone)))
            except snapshots.NotPlain as error:
                self.window.notify(f"There are no trails, since {error}", 4, "trails")
        trails.work()

    def _preview(self, waiting: tuple[Command, ...]) -> None:
        """Show the edits that wait for the next tick, without running one."""
        world = snapshots.copy(self.session.world)
        for command in waiting:
            world.obey(command)
        self.scene.show_still(world.level, world.frame())

    def _forget_trails(self) -> None:
        self.trails.clear()
        self._foreseen = None


def _are_same(commands: tuple[Command, ...], others: tuple[Command, ...] | None) -> bool:
    """By identity, since `==` overlooks the order of exits and a change in a map's art."""
    return others is not None and list(map(id, commands)) == list(map(id, others))
