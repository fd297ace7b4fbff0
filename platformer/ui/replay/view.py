"""The viewer: a recording in the game's own picture, with a timeline, an inspector and ghosts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from platformer.content.errors import BadInput
from platformer.content.load import NO_OPTIONS, Options
from platformer.recording.explaining.event_log import clock
from platformer.recording.playback import Playback
from platformer.recording.reader import Recording
from platformer.recording.rerunning import Takeover
from platformer.testing.keeping import Keeper, Moment
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.game import GameView
from platformer.ui.replay.ghosts import Ghosts
from platformer.ui.replay.projector import Projector
from platformer.ui.replay.timeline import Timeline
from platformer.ui.tools.inspector import Inspector
from platformer.ui.tools.testing import KeepTest
from platformer.ui.tools.tool import Actions
from platformer.ui.view import ZOOM_STEP, BaseView
from platformer.ui.widgets import Note, Widgets

_CLICK: Final = 5  # pixels that the pointer may move, and still click rather than pan
_REPEAT_AFTER: Final = 0.35  # seconds that a step key is held before it goes on stepping
_STEPS: Final = {"step_back": -1, "step_forward": 1}
_NOTE_WIDTH: Final = 340
_TEST_HINT: Final = "{test_stretch} Keep as a test"
_HINTS: Final = (  # in a narrow window, the first are left out
    "{play_pause} Play",
    "{next_event} Next event",
    "{select_next} Inspect",
    "{ghosts} What if?",
    "{play_on} Play on from here",
    _TEST_HINT,
    "{help} Controls",
    "{back} Back",
)


def open_recording(window: GameWindow, path: Path) -> None:
    """Show a recording from its start. Raises BadInput."""
    viewer = ReplayView(window, Recording(path))
    window.show_view(viewer)
    viewer.begin()


class ReplayView(BaseView):
    section = "viewer"

    def __init__(
        self, window: GameWindow, recording: Recording, options: Options = NO_OPTIONS
    ) -> None:
        """It closes the recording when it is left. `options` are for the ghosts' run."""
        super().__init__(window)
        self.playback = Playback(recording)
        self.scene = window.new_scene(recording.level_at(recording.first_tick))
        self.scene.overlay.visible, self.scene.signs = True, False
        self.ghosts: Ghosts | None = None
        self._recording, self._options = recording, options
        self._projector = Projector(recording, self.scene)
        self._timeline = Timeline(self.playback, self.on_action, self._follow)
        keys = window.bindings.fill("{select_next} Next    {back} Close")
        self._inspector = Inspector(self.scene, keys, self._go)
        self._notes = Widgets[None]()
        self._takeover: Takeover | None = None
        self._keep_test = KeepTest(window)
        self._dragged: float | None = None  # pixels since a press on the scene
        self._stepping, self._stepped_for = 0, 0.0  # the held step key's direction, and seconds
        self._damage = ""  # why the present tick cannot be shown

    def begin(
        self,
        *,
        tick: int | None = None,
        actor: str | None = None,
        ghosts: bool = False,
        hold: bool = False,
        since: int = 0,
    ) -> None:
        """Play from where the ghosts begin, which is the tick `since`, or wait at `tick`."""
        if tick is None:
            self.playback.seek(since)
            self.playback.play()
        else:
            self.playback.seek(tick)
        self._follow(actor)
        for notice in filter(None, [*self.scene.notices, self._recording.damage]):
            self.window.notify(str(notice), 10)
        if ghosts:
            with self.window.reporting():
                self.ghosts = Ghosts(self._recording, self._options, hold=hold, since=since)

    def leave(self) -> None:
        self._keep_test.close()
        self._recording.close()

    def on_action(self, action: str) -> None:
        if self._takeover:
            if action == "back":
                self._takeover = None
        elif act := self._actions().get(action):
            self._stepping, self._stepped_for = _STEPS.get(action, 0), 0
            with self.window.reporting():
                act()
        else:
            self.scene.overlay.on_action(action)

    def _actions(self) -> Actions:
        playback = self.playback
        actions: Actions = {
            "back": self._back,
            "play_pause": playback.pause if playback.playing else playback.play,
            "step_back": lambda: self._go(playback.tick - 1),
            "step_forward": lambda: self._go(playback.tick + 1),
            "slower": lambda: playback.change_speed(-1),
            "faster": lambda: playback.change_speed(1),
            "previous_event": lambda: self._go_to_event(-1),
            "next_event": lambda: self._go_to_event(1),
            "to_start": lambda: self._go(self._recording.first_tick),
            "to_end": lambda: self._go(self._recording.last_tick),
            "follow": lambda: self._follow(self.scene.overlay.selected),
            "fit": self.scene.fit,
            "select_next": self._select_next,
            "ghosts": self._cycle_ghosts,
            "play_on": self._play_on,
        }
        if self.window.tuning_keys:
            actions["test_stretch"] = lambda: self._keep_test.begin(self._keeper)
        return actions

    def on_key(self, key: str, down: bool) -> None:
        self._stepping = 0
        super().on_key(key, down)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not (self._timeline.press(x, y) or self._inspector.press(x, y)):
            self._dragged = 0

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._timeline.drag(x)
        if self._dragged is not None:
            self._dragged += abs(dx) + abs(dy)
            if self._dragged > _CLICK:
                self.scene.follow = None
                self.scene.camera.pan(dx, dy)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._dragged is not None and self._dragged <= _CLICK:
            self.scene.overlay.selected = self.scene.actor_at(x, y)
        self._timeline.release()
        self._dragged, self._stepping = None, 0

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y and y <= self._timeline.height:
            self._timeline.scroll(x, scroll_y)
        elif not self._inspector.scroll(x, y, scroll_y):
            self.scene.camera.zoom(ZOOM_STEP**scroll_y, (x, y))

    def on_update(self, delta_time: float) -> None:
        self.playback.advance(delta_time)
        self._keep_test.update()
        self._stepped_for += delta_time
        if self._stepping and self._stepped_for > _REPEAT_AFTER:
            self._go(self.playback.tick + self._stepping)
        if self._takeover:
            with self.window.reporting():
                self._work_towards(self._takeover)
        elif self.ghosts:
            self.ghosts.update(delta_time, self.playback)

    def draw_view(self) -> None:
        playback, scene, timeline = self.playback, self.scene, self._timeline
        timeline.arrange(scene, self.ghosts)
        if scene.follow is None:  # a free camera would let a growing timeline cover the floor
            scene.camera.pan(0, timeline.height - scene.bottom_inset)
        scene.bottom_inset = timeline.height
        try:
            self._projector.show(playback.tick, lead_in=not timeline.dragging)
            self._damage = ""
        except BadInput as error:
            self._damage = f"This recording {error.problems[0].cause}."
        frame = self._projector.frame
        scene.ghosts = self.ghosts.apart_from(frame) if self.ghosts and frame else None
        scene.draw(playback.blend)
        scene.draw_hud()
        actor = None if timeline.dragging else scene.overlay.selected
        log = playback.lately(actor) if actor else ()
        self._inspector.draw(frame, log, moving=playback.playing)
        if notes := list(self._list_notes()):
            width, height = self._notes.begin()
            self._notes.draw_notice(notes, width - _NOTE_WIDTH - 12, height - 12, _NOTE_WIDTH)
        hints = (it for it in _HINTS if self.window.tuning_keys or it != _TEST_HINT)
        timeline.draw([self.window.bindings.fill(hint) for hint in hints])

    def _list_notes(self) -> Iterator[Note]:
        """Whatever is going on besides playing."""
        fill = self.window.bindings.fill
        if self._takeover:
            done = self._takeover.session.world.tick / max(1, self._takeover.tick)
            yield f"Simulating up to tick {self._takeover.tick}: {done:.0%}", style.TEXT
            yield fill("{back} cancels."), style.MUTED
        elif self._damage:
            yield self._damage, style.WARNING
        elif self.ghosts:
            since = f", from {clock(self.ghosts.since)}" if self.ghosts.since else ""
            yield f"Ghosts: today's settings{since}", style.SKY
            yield from ((line, style.TEXT) for line in self.ghosts.summary())
            if self.ghosts.error:
                yield self.ghosts.error, style.WARNING
            if self.ghosts.hold:
                yield fill("The player is held to their path. {ghosts} ends this."), style.MUTED
            else:
                yield fill("{ghosts} holds the player to the recorded path."), style.MUTED

    def _back(self) -> None:
        if self.scene.overlay.selected:
            self.scene.overlay.selected = None
        else:
            self.window.home()

    def _go(self, tick: int) -> None:
        self.playback.pause()
        self.playback.seek(tick)

    def _go_to_event(self, direction: int) -> None:
        flagged = self.ghosts.flags.values() if self.ghosts else ()
        tick = self.playback.next_event(direction, self.scene.overlay.selected, flagged)
        if tick is None:
            self.window.notify(f"There is no {'later' if direction > 0 else 'earlier'} event.", 2)
        else:
            self._go(tick)

    def _follow(self, actor: str | None) -> None:
        """Select an actor and keep the camera on it. With None, the camera follows the player."""
        self.scene.overlay.selected, self.scene.follow = actor, actor or ""
        self._projector.cut()

    def _select_next(self) -> None:
        """Each enemy in turn, then the player, then nobody."""
        frame = self._projector.frame
        player, *enemies = (
            each.id for each in (frame.actors if frame else self.scene.level.spawns)
        )
        self.select_after([*enemies, player])
        self._follow(self.scene.overlay.selected)

    def _cycle_ghosts(self) -> None:
        """From no ghosts, to ghosts from the present tick, to the same with the player held."""
        shown, self.ghosts = self.ghosts, None
        tick = self.playback.tick
        if shown is None:
            is_whole_run = tick == self._recording.last_tick or self._options.start
            since = 0 if is_whole_run else tick
            self.ghosts = Ghosts(self._recording, self._options, hold=False, since=since)
        elif not shown.hold:
            self.ghosts = Ghosts(self._recording, self._options, hold=True, since=shown.since)

    def _keeper(self) -> Keeper:
        """The test is about the present tick, unless that is only where the stretch begins."""
        recording, ticks, tick = self._recording, self._timeline.ticks, self.playback.tick
        frame = recording.frame(tick if tick in ticks[1:] else ticks[-1])
        moment = Moment(frame, self.scene.overlay.selected, ticks)
        return Keeper(recording.run(), recording.header.origin, moment)

    def _play_on(self) -> None:
        self.playback.pause()
        self._takeover = Takeover(self._recording, self.playback.tick)

    def _work_towards(self, takeover: Takeover) -> None:
        self._takeover = None  # so that it ends if the recording proves to be damaged
        takeover.work()
        if not takeover.done:
            self._takeover = takeover
            return
        window = self.window
        game = GameView(window, takeover.session, debug=self.scene.overlay.visible, frozen=True)
        game.scene.overlay.selected = self.scene.overlay.selected
        window.show_view(game)
        if takeover.difference:
            window.notify(f"Today's code goes another way, from {takeover.difference}.", 12)
        resume = window.bindings.fill("{freeze}")
        window.notify(f"You have the controls at tick {takeover.tick}: {resume} plays on.", 6)
