"""Playing a level."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from platformer.character.body import LADDER
from platformer.character.buttons import NONE, UP
from platformer.content.errors import BadInput
from platformer.content.load import LoadedLevel, load_level
from platformer.look.bindings import DESCRIPTIONS
from platformer.recording.session import Session, Tick
from platformer.testing.conditions import Condition
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.app.pacing import BUTTON_OF, ButtonLatch, Pacer
from platformer.ui.app.window import GameWindow
from platformer.ui.draw import style
from platformer.ui.draw.canvas import Canvas
from platformer.ui.editor.tool import EditorTool
from platformer.ui.menus.menu import Figure, MenuItem, MenuPage, ResultsPage
from platformer.ui.menus.options import common_items
from platformer.ui.stage.hud import clock_text
from platformer.ui.tools.inspector import InspectorTool
from platformer.ui.tools.reach_layer import ReachLayer
from platformer.ui.tools.recording import FAILED, RecordingTool
from platformer.ui.tools.testing import Breakpoint, KeepTest, keeper_of
from platformer.ui.tools.tool import Tool
from platformer.ui.tuning.live_reload import LiveReload
from platformer.ui.tuning.panel import TuningPanel
from platformer.ui.tuning.sandbox import Sandbox
from platformer.ui.tuning.time_travel import TimeTravel
from platformer.ui.view import ZOOM_STEP, BaseView
from platformer.units import Point
from platformer.wording import listed
from platformer.world.commands import Teleport
from platformer.world.frame import Frame
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

_CHEER_TICKS: Final = 45  # from reaching the goal to the results
_HINTS_LAST: Final = 900  # ticks into a level
_MOST_NOTICES: Final = 2
_WHILE_HELD: Final = ("freeze", "overlay")  # actions that are safe while a tool holds time


def show_results(game: "GameView") -> None:
    game.window.pages.open(ResultsPage(game.window, "Level complete", game.figures(), game.exits()))


class GameView(BaseView):
    section = "game"

    def __init__(
        self,
        window: GameWindow,
        session: Session,
        *,
        debug: bool = False,
        record_to: Path | None = None,
        frozen: bool = False,
        until: Condition | None = None,
        on_won: Callable[["GameView"], None] = show_results,
    ) -> None:
        super().__init__(window)
        self.session, self.record_to, self.frozen = session, record_to, frozen
        self.scene = window.new_scene(session.world.level)
        self.scene.overlay.visible = debug
        self._on_won, self._until = on_won, until
        self.attacks = len(session.level.player.settings.named_attacks())
        self._pacer, self._latch, self._canvas = Pacer(), ButtonLatch(), Canvas()
        self._deaths: list[int] = []  # the ticks on which the player died
        self._cheered = 0  # ticks since the win
        self._away = False  # whether it stands still only because another window has the focus
        self._climbing: set[str] = set()  # keys that went down at a ladder, and so do not jump
        self._told: set[str] = set()  # notices, each of which is shown once
        self._watch()
        self.scene.show(session.frame)
        can_tune = window.tuning_keys
        self.edits = LiveEdits.of(session, window.workspace.tuning) if can_tune else None
        self.tools: list[Tool] = []
        if can_tune:
            self.tools += ReachLayer(self), TimeTravel(self), TuningPanel(self), Sandbox(self)
        if self.edits:
            self.tools.append(LiveReload(self))
        self._recording, self.editing = RecordingTool(self), EditorTool(self)
        self.tools += self._recording, InspectorTool(self), self.editing
        if until:
            self.tools.append(Breakpoint(self, until))
        self._keep_test = KeepTest(window)  # not a tool, since it works after the run has ended
        self._tell_notices()

    @property
    def _is_time_held(self) -> bool:
        return any(tool.holds_time for tool in self.tools)

    @property
    def _is_still(self) -> bool:
        return self._is_time_held or self.frozen or self.window.pages.top is not None

    @property
    def status_bottom(self) -> float:
        """The status line stands above the legend if the window is too narrow for both."""
        is_narrow = self._canvas.fit(least=0.8)[0] <= 1050
        return 68 if is_narrow and self.scene.overlay.visible else 10

    def figures(self) -> list[Figure]:
        """The run so far, for the results."""
        frame, coins = self.session.frame, len(self.session.level.coins)
        coins = max(coins, frame.coins)  # effects can make more
        every_coin = "Every one!" if 0 < coins == frame.coins else ""
        return [
            ("Time", clock_text(frame.tick), ""),
            *[("Coins", f"{frame.coins} / {coins}", every_coin)] * bool(coins),
            ("Deaths", str(len(self._deaths)), ""),
        ]

    def exits(self) -> list[MenuItem]:
        again = "Play again" if self.session.frame.won else "Restart the level"
        leave = "Main menu" if self.window.go_home else "Quit"
        return [MenuItem(again, self.restart), MenuItem(leave, self.window.home)]

    def restart(self, loaded: LoadedLevel | None = None, at: Point | None = None) -> None:
        """Start again, from the level's files as they are now if they can be read."""
        old, loaded = self.session, loaded or self.session.loaded
        if loaded:
            with suppress(BadInput):
                loaded = load_level(loaded.path, loaded.options, loaded.unsaved_text)
        seed = old.run.seed
        session = Session.of(loaded, seed) if loaded else Session(old.run.level, seed, old.origin)
        if at:
            session.send(Teleport(to=at))
        debug = self.scene.overlay.visible
        again = GameView(self.window, session, debug=debug, until=self._until, on_won=self._on_won)
        again.scene.overlay.layers = self.scene.overlay.layers
        self.window.show_view(again)

    def go_back_to(self, world: Simulation) -> None:
        with self._despite_recorder():
            self.session.go_back_to(world)
        self.scene.show_still(world.level, self.session.frame)
        self._deaths = [tick for tick in self._deaths if tick <= world.tick]
        for tool in self.tools:
            tool.on_rewind(world)

    def pause(self) -> None:
        window = self.window
        if not window.pages.top and not self.session.frame.won:
            restart, leave = self.exits()
            resume = MenuItem("Resume", window.pages.close)
            clip = MenuItem(DESCRIPTIONS["clip"], self._recording.save_clip)
            items = [resume, restart, clip, *common_items(window, self.attacks), leave]
            window.pages.open(MenuPage(window, "Paused", items))

    def leave(self) -> None:
        self._keep_test.close()
        while self.tools:
            self.tools.pop().close()

    def on_update(self, delta_time: float) -> None:
        for tool in self.tools:
            tool.update(delta_time)
        self._keep_test.update()
        if self._away and self.session.waiting:  # a file was saved: show what it changes
            self.window.pages.stack.clear()
            self.frozen = True
        if self.session.frame.won and not self.frozen:
            self._cheer(self._pacer.ticks_due(delta_time))
        elif self.window.pages.top:
            self._latch.release_all()
        elif not self._is_still:
            self._resume_steering()
            for _ in range(self._pacer.ticks_due(delta_time)):
                if not self.frozen:  # a breakpoint may freeze it between two ticks
                    self._tick()

    def draw_view(self) -> None:
        self.scene.signs = self.window.pages.top is None
        blend = 1 if self._is_still else self._pacer.blend
        self.scene.draw(blend, [tool.draw_in_level for tool in self.tools])
        self.scene.draw_hud(self.session.frame if self.session.frame.won else None)
        for tool in self.tools:
            tool.draw()
        if not self.window.pages.top:
            self._draw_status()

    def on_key(self, key: str, down: bool) -> None:
        """The keys for a clip, a test and the editor also work from a menu."""
        action = self.window.bindings.action(key, self.section)
        if action in BUTTON_OF and not self.window.pages.top:
            self._move_buttons(key, down)
        elif action == "rewind" and not down and self._is_time_held:
            for tool in self.tools:  # let go now, or a key pressed before the next frame is lost
                tool.update(0)
        elif action == "clip" and down:
            self._recording.save_clip()
        elif action == "keep_test" and down and self.window.tuning_keys:
            self._keep_test.begin(lambda: keeper_of(self))
        elif action == "edit" and down and self.window.tuning_keys:
            self.editing.open_editor()
        else:
            super().on_key(key, down)

    def on_action(self, action: str) -> None:
        if self._is_time_held and action not in _WHILE_HELD:
            return  # what is shown is not the world as it is, so nothing may change the run
        for tool in self.tools:
            if act := tool.actions().get(action):
                with self.window.reporting():
                    act()
                return
        match action:
            case "back" if self.scene.overlay.selected:
                self.scene.overlay.selected = None
            case "back":
                self.pause()
            case "freeze":
                self.frozen = not self.frozen
            case "step":
                self.frozen = self.session.slowed = True
                self._tick()
            case "slow":
                self.session.slowed = True
                self._pacer.slow_down()
            case "next_actor":
                self._select_next()
            case _:
                self.scene.overlay.on_action(action)

    def on_deactivate(self) -> None:
        """Pause. For someone who is tuning, freeze instead: a menu would hide what they change."""
        self._latch.release_all()
        window = self.window
        if not window.touched or self.frozen or window.pages.top or self.session.frame.won:
            return
        self._away = True
        if self.scene.overlay.visible or self.scene.overlay.selected or self.session.run.commands:
            self.frozen = True
        else:
            self.pause()

    def on_activate(self) -> None:
        if self._away:
            self.frozen = self._away = False

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.window.cursor = x, y
        if not any(tool.on_mouse_press(x, y, button) for tool in self.tools):
            self.scene.overlay.selected = self.scene.actor_at(x, y)

    def on_mouse_drag(self, x: int, y: int, *_: int) -> None:
        self.window.cursor = x, y
        any(tool.on_mouse_drag(x, y) for tool in self.tools)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        any(tool.on_mouse_release(x, y) for tool in self.tools)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        taken = any(tool.on_mouse_scroll(x, y, scroll_y) for tool in self.tools)
        if not taken and self.scene.overlay.visible:
            self.scene.camera.zoom(ZOOM_STEP**scroll_y, about=(x, y))

    def _move_buttons(self, key: str, down: bool) -> None:
        keys = self.window.bindings.keys
        if down and key in keys["up"] and self._is_at_ladder():
            self._climbing.add(key)
        else:
            self._climbing.discard(key)
        for action, button in BUTTON_OF.items():
            if key in keys[action]:
                self._latch.set(button, self._is_pressed(action))

    def _is_at_ladder(self) -> bool:
        """Whether Up would climb, found by trying it on a copy of the body."""
        world = self.session.world
        actor = next((it for it in world.actors if it.id == world.controlled), world.player)
        ghost = actor.body.copy()
        actor.controller.step(ghost, UP, world.tick + 1)
        return LADDER in (actor.body.mode, ghost.mode)

    def _is_pressed(self, action: str) -> bool:
        held = self.window.held - self._climbing if action == "jump" else self.window.held
        return not held.isdisjoint(self.window.bindings.keys[action])

    def _resume_steering(self) -> None:
        """A direction that was pressed in a menu counts. The key that chose Resume is no jump."""
        for action in ("left", "right", "walk"):
            self._latch.set(BUTTON_OF[action], self._is_pressed(action))

    def _watch(self) -> None:
        self.session.watch("overlay", self.scene.overlay.visible)

    def _tick(self) -> None:
        if self.session.frame.won:
            return
        self._watch()
        with self._despite_recorder():
            self.session.step(self._latch.take())
        tick = Tick(*self.session.run.input(self.session.tick), self.session.frame)
        frame = tick.frame
        self.scene.set_level(self.session.world.level)
        self._tell_notices()
        self.scene.show(frame)
        camera = self.scene.camera
        self.window.speaker.hear(frame, (camera.x, camera.y), self.scene.level)
        if any(event.type == "died" and event.actor == PLAYER_ID for event in frame.events):
            self._deaths.append(frame.tick)
        for tool in self.tools:
            tool.on_tick(tick)

    @contextmanager
    def _despite_recorder(self) -> Iterator[None]:
        """The game goes on if its recording cannot be written, but not if a plug-in has failed."""
        try:
            yield
        except BadInput as error:
            if self.session.has_failed:
                raise
            self.window.report(error.problems, FAILED)

    def _cheer(self, ticks: int) -> None:
        """The world has stopped, but its confetti goes on."""
        for _ in range(ticks):
            self._cheered += 1
            self.scene.show(_standing(self.session.frame, self._cheered))
            if self._cheered == _CHEER_TICKS:
                self.leave()
                self._on_won(self)

    def _select_next(self) -> None:
        """Each enemy in turn, from the nearest, and then the player."""
        player, *enemies = self.scene.frame.actors
        enemies.sort(key=lambda enemy: abs(enemy.x - player.x) + abs(enemy.y - player.y))
        self.select_after([actor.id for actor in (*enemies, player)])

    def _tell_notices(self) -> None:
        notices = (*map(str, self.scene.notices), *self.session.world.warnings)
        new = [text for text in notices if text not in self._told]
        self._told.update(new)
        if new:
            self.window.notify(listed(new, _MOST_NOTICES, "\n"), 8)

    def _status(self) -> tuple[str, style.Colour]:
        if status := next((tool.status for tool in self.tools if tool.status), ""):
            return status, style.ACCENT
        if self._away and self.frozen:
            return "Frozen until you come back to this window", style.ACCENT
        if self.frozen:
            keys = "{rewind} Rewind    " * self.window.tuning_keys + "{step} Step    {freeze} Go on"
            return f"Frozen at tick {self.session.frame.tick}    {keys}", style.ACCENT
        if self._pacer.speed != 1:
            return f"Slow motion: 1/{round(1 / self._pacer.speed)}    {{slow}} Change", style.ACCENT
        if self.session.frame.tick > _HINTS_LAST and not self.scene.overlay.visible:
            return "", style.TEXT  # they would hide what lies ahead
        menu = "" if self.scene.overlay.selected else "    {back} Menu"
        sensors = "{overlay} Sensors    " if self.window.tuning_keys else ""
        return sensors + "{help} Controls" + menu, style.TEXT

    def _draw_status(self) -> None:
        canvas, (text, colour) = self._canvas, self._status()
        if not text:
            return
        right, bottom = canvas.fit(least=0.8)[0] - 10, self.status_bottom
        text = self.window.bindings.fill(text)
        canvas.label(text, right, bottom, 10.5, colour, style.PANEL, False, "right", (12, 6))
        canvas.draw()


def _standing(frame: Frame, later: int) -> Frame:
    """The same frame so many ticks later, with everyone standing still."""
    actors = tuple(actor._replace(vx=0, buttons=NONE, scan=None) for actor in frame.actors)
    return frame._replace(tick=frame.tick + later, actors=actors, events=(), shots=())
