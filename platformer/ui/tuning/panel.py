"""The tuning panel: sliders for the selected character, with Save and Revert."""

from collections.abc import Callable, Iterable
from typing import Any, Final

import arcade

from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.physics.geometry import contains
from platformer.recording.session import Tick
from platformer.ui.menus.unsaved import save_tuning
from platformer.ui.tools.tool import Actions, RunningGame, Tool
from platformer.ui.tuning.contents import TunedCharacter
from platformer.ui.tuning.form import Footer, FormContents, SettingRow, TuningForm
from platformer.ui.tuning.gauges import Gauges
from platformer.ui.view import ZOOM_STEP
from platformer.ui.widgets import Choice, Scroll
from platformer.units import clamp
from platformer.world.level import PLAYER_ID

_SAVE_ALL: Final = "save_all_tuning"
_BUTTONS: Final = {"save_tuning": "Save", _SAVE_ALL: "Save all", "revert_tuning": "Revert"}
_OVERHANG: Final = 0.08  # of a track's length: how far beyond its ends a click still counts
_KNOB: Final = 0.06  # likewise: how near to the knob a click only takes hold of it


class TuningPanel(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._workspace = self.window.workspace
        self._form, self._gauges = TuningForm(), Gauges()
        self._shown: TunedCharacter | None = None
        self._contents: FormContents | None = None  # for the frame being drawn, while it is open
        self._held: SettingRow | None = None  # the slider being dragged
        self._zoom = 1.0
        game.session.watch("tuning", self._is_open)

    @property
    def _is_open(self) -> bool:
        return self._workspace.panel_open and self.game.edits is not None

    def actions(self) -> Actions:
        actions: Actions = {
            "tuning": self._toggle,
            "save_tuning": lambda: self._settle(self._save),
            "revert_tuning": lambda: self._settle(self.edits.revert),
            _SAVE_ALL: self._save_all,
        }
        return actions | {"back": self._toggle} if self._is_open else actions

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        if not (self._is_open and self._form.canvas.covers(x, y)):
            return False
        subject = self._subject()
        match self._form.canvas.target_at(x, y):
            case SettingRow() as row:
                self._press_row(row, self._form.share_at(x), button)
            case Choice("page", page):
                self._workspace.page, self._form.scroll = page, Scroll()
            case Choice("section", section):
                subject.section = section
            case Choice("state", state):
                subject.state = None if subject.state == state else state
            case Choice("action", action):
                self.game.on_action(action)
        return True

    def on_mouse_drag(self, x: float, y: float) -> bool:
        if self._held:
            self._slide(self._held, self._form.share_at(x))
        return self._held is not None

    def on_mouse_release(self, x: float, y: float) -> bool:
        self.update(0)
        held, self._held = self._held, None
        return held is not None

    def on_mouse_scroll(self, x: float, y: float, amount: float) -> bool:
        if not (self._is_open and amount):
            return False
        if (inspector := self.scene.overlay.panel) and contains(inspector, x, y):
            return False
        if self._form.canvas.covers(x, y):
            self._form.scroll.move(amount)
        else:
            self._zoom_to(clamp(self._zoom * ZOOM_STEP**amount, 0.25, 2))
        return True

    def on_tick(self, tick: Tick) -> None:
        if self._is_open and tick.buttons:
            self.scene.follow = ""

    def update(self, seconds: float) -> None:
        """A drag is applied once a frame, however many times the mouse has moved."""
        if self._held:
            self.edits.apply_to(self.session)

    def draw_in_level(self) -> None:
        scene, self._contents = self.scene, None
        scene.overlay.untagged = self._subject().actor if self._is_open else None
        if not self._is_open:
            return
        subject = self._subject()
        now = self.scene.frame.actor(subject.actor)
        contents = self._contents = subject.contents(
            self._workspace.page, now, scene.overlay.palette
        )
        if now:
            settings = self.edits.settings_of(subject.actor)
            self._gauges.draw(scene.camera, now, settings, contents.page, contents.section)

    def draw(self) -> None:
        contents = self._contents
        if contents is None:
            return
        scene, subject = self.scene, self._subject()
        pointed = self._held or self._form.canvas.target_at(*self.window.cursor)
        label = self.window.bindings.label
        buttons = {action: f"{name} [{label(action)}]" for action, name in _BUTTONS.items()}
        ready = [_SAVE_ALL] if self.edits.unsaved else []
        ready += _BUTTONS if self.edits.unsaved_of(subject.actor) else ()
        notes = list(subject.notes(contents, pointed, dragging=self._held is not None))
        self._form.draw(contents, Footer(notes, buttons, ready), pointed, self.game.status_bottom)
        scene.right_inset = scene.inset_for(scene.frame, self._form.pixels_wide, "right")

    def _toggle(self) -> None:
        scene, actor = self.scene, self._subject().actor
        self._workspace.panel_open, self._held = not self._workspace.panel_open, None
        self.session.watch("tuning", self._is_open)
        scene.follow, scene.right_inset = actor if self._is_open else "", 0
        self._zoom_to(1)

    def _zoom_to(self, zoom: float) -> None:
        self.scene.camera.zoom(zoom / self._zoom, (0, 0))
        self._zoom = zoom

    def _subject(self) -> TunedCharacter:
        """The selected character; a click on empty ground keeps the last one."""
        edits, last = self.edits, self._shown
        edits.note_summoned(self.scene.frame.actors, self.scene.overlay.selected)
        wanted = (self.scene.overlay.selected, last and last.actor, PLAYER_ID)
        actor = next(name for name in wanted if name and edits.knows(name))
        if last and last.actor == actor and last.resolved is edits.resolved_of(actor):
            return last
        self._shown, self._held = TunedCharacter(edits, actor), None
        if last and last.actor == actor:  # its file was read again
            self._shown.section, self._shown.state = last.section, last.state
        elif last:
            self._look_at(actor)
        return self._shown

    def _look_at(self, actor: str) -> None:
        """Keep the character in view, until the user plays on."""
        if self._is_open:
            self.scene.follow = actor

    def _press_row(self, row: SettingRow, share: float, button: int) -> None:
        edits, actor, control = self.edits, self._subject().actor, row.control
        self._look_at(actor)
        if button == arcade.MOUSE_BUTTON_RIGHT:
            edits.undo(actor, control.setting.path)
        elif not -_OVERHANG <= share <= 1 + _OVERHANG:
            return
        elif control.span:
            self._held = row
            if abs(share - control.share(row.value)) > _KNOB:
                self._slide(row, share)
        else:
            direction = -1 if share < 0.25 else 1  # the left quarter has the arrow that goes back
            self._change(row, control.stepped(edits.settings_of(actor), direction))
        edits.apply_to(self.session)

    def _slide(self, row: SettingRow, share: float) -> None:
        self._change(row, row.control.slid(self.edits.settings_of(self._subject().actor), share))

    def _change(self, row: SettingRow, value: Any) -> None:
        try:
            self.edits.change(self._subject().actor, row.control.setting.path, value)
        except BadInput as error:
            self.window.notify(f"Not changed: {error.problems[0].cause}", 6, "tuning")

    def _settle(self, save_or_revert: Callable[[str], None]) -> None:
        actor = self._subject().actor
        if self.edits.unsaved_of(actor):
            save_or_revert(actor)
            self.edits.apply_to(self.session)
        else:
            self.window.notify(f"{actor} has no unsaved changes", 2)

    def _save(self, actor: str) -> None:
        self._warn_of_hidden([actor])
        with self.window.reporting("Not saved: "):
            self.window.notify(f"Saved {shown(self.edits.save(actor))}", 3)

    def _save_all(self) -> None:
        if not self.edits.unsaved:
            self.window.notify("There are no unsaved changes", 2)
        self._warn_of_hidden(self.edits.members)
        save_tuning(self.window)
        self.edits.apply_to(self.session)

    def _warn_of_hidden(self, actors: Iterable[str]) -> None:
        for key, place in list(self.edits.hidden_changes(actors).items())[:2]:
            self.window.notify(f"Warning: {place} hides the saved {key}", 10)
