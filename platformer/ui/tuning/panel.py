"""The tuning panel: sliders for the selected character, with Save and Revert."""

from collections.abc import Iterable
from typing import Any, Final

import arcade

from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.physics.geometry import contains
from platformer.recording.session import Tick
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.tools.tool import RunningGame, Tool
from platformer.ui.tuning.contents import Subject
from platformer.ui.tuning.context import apply, edits_of, state_of
from platformer.ui.tuning.form import Footer, FormContents, SettingRow, TuningForm
from platformer.ui.tuning.gauges import Gauges
from platformer.ui.tuning.sandbox import NO_FILES
from platformer.ui.tuning.unsaved import save_everything
from platformer.ui.widgets import Choice, Scroll
from platformer.units import clamp
from platformer.world.level import PLAYER_ID

_ZOOM_STEP: Final = 1.15
_SAVE_ALL: Final = "save_all_tuning"
_BUTTONS: Final = {"save_tuning": "Save", _SAVE_ALL: "Save all", "revert_tuning": "Revert"}
_OVERHANG: Final = 0.08  # of a track's length: how far beyond its ends a click still counts
_KNOB: Final = 0.06  # likewise: how near to the knob a click only takes hold of it


class TuningPanel(Tool):
    def __init__(self, game: RunningGame) -> None:
        super().__init__(game)
        self._found, self._state = edits_of(game), state_of(game)
        self._form, self._gauges = TuningForm(), Gauges()
        self._shown: Subject | None = None
        self._contents: FormContents | None = None  # for the frame being drawn, while it is open
        self._held: SettingRow | None = None  # the slider being dragged
        self._zoom = 1.0
        game.session.watch("tuning", self._is_open)

    @property
    def _is_open(self) -> bool:
        return self._state.panel_open and self._found is not None

    @property
    def _edits(self) -> LiveEdits:
        assert self._found is not None
        return self._found

    def on_action(self, action: str) -> bool:
        if action == "back" and self._is_open:
            action = "tuning"
        if action != "tuning" and action not in _BUTTONS:
            return False
        if self._found is None:
            self.game.window.notify(NO_FILES)
        elif action == "tuning":
            self._toggle()
        elif action == _SAVE_ALL:
            self._save_all()
        elif not self._edits.draft_of(actor := self._subject().actor):
            self.game.window.notify(f"{actor} has no unsaved changes", 2)
        else:
            (self._save if action == "save_tuning" else self._edits.revert)(actor)
            apply(self.game, self._edits)
        return True

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        if not (self._is_open and self._form.canvas.covers(x, y)):
            return False
        target = self._form.canvas.target_at(x, y)
        if isinstance(target, SettingRow):
            self._press_row(target, self._form.share_at(x), button)
        elif target:
            self._press_button(target)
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
        if (inspector := self.game.scene.overlay.panel) and contains(inspector, x, y):
            return False
        if self._form.canvas.covers(x, y):
            self._form.scroll.move(amount)
        else:
            self._zoom_to(clamp(self._zoom * _ZOOM_STEP**amount, 0.25, 2))
        return True

    def on_tick(self, tick: Tick) -> None:
        if self._is_open and tick.buttons:
            self.game.scene.follow = ""

    def update(self, seconds: float) -> None:
        """Once a frame, however many times the mouse has moved."""
        if self._held:
            apply(self.game, self._edits)

    def draw_in_level(self) -> None:
        scene, self._contents = self.game.scene, None
        scene.overlay.untagged = self._subject().actor if self._is_open else None
        if not self._is_open:
            return
        subject = self._subject()
        now = next((it for it in self.game.scene.frame.actors if it.id == subject.actor), None)
        contents = self._contents = subject.contents(self._state.page, now, scene.overlay.palette)
        if now:
            settings = self._edits.settings_of(subject.actor)
            self._gauges.draw(scene.camera, now, settings, contents.page, contents.section)

    def draw(self) -> None:
        contents = self._contents
        if contents is None:
            return
        game, frame, subject = self.game, self.game.scene.frame, self._subject()
        pointed = self._held or self._form.canvas.target_at(
            *game.scene.camera.to_screen(*game.pointer)
        )
        label = game.window.bindings.label
        buttons = {action: f"{name} [{label(action)}]" for action, name in _BUTTONS.items()}
        ready = [_SAVE_ALL] if self._edits.drafts else []
        ready += _BUTTONS if self._edits.draft_of(subject.actor) else ()
        notes = list(subject.notes(contents, pointed, dragging=self._held is not None))
        self._form.draw(contents, Footer(notes, buttons, ready), pointed)
        game.scene.right_inset = game.scene.inset_for(frame, self._form.pixels_wide, "right")

    def _toggle(self) -> None:
        scene = self.game.scene
        self._state.panel_open, self._held = not self._state.panel_open, None
        self.game.session.watch("tuning", self._is_open)
        scene.follow, scene.right_inset = self._subject().actor if self._is_open else "", 0
        self._zoom_to(1)

    def _zoom_to(self, zoom: float) -> None:
        self.game.scene.camera.zoom(zoom / self._zoom, (0, 0))
        self._zoom = zoom

    def _subject(self) -> Subject:
        """The selected character; a click on empty ground keeps the last one."""
        edits, last = self._edits, self._shown
        edits.meet(self.game.scene.frame.actors, self.game.scene.overlay.selected)
        wanted = (self.game.scene.overlay.selected, last and last.actor, PLAYER_ID)
        actor = next(name for name in wanted if name and edits.knows(name))
        if last and last.actor == actor and last.resolved is edits.resolved_of(actor):
            return last
        self._shown, self._held = Subject(edits, actor), None
        if last and last.actor == actor:  # its file was read again
            self._shown.section, self._shown.state = last.section, last.state
        elif last:
            self._look_at(actor)
        return self._shown

    def _look_at(self, actor: str) -> None:
        """Keep the character in view, until the user plays on."""
        if self._is_open:
            self.game.scene.follow = actor

    def _press_button(self, button: Choice) -> None:
        subject = self._subject()
        match button.kind:
            case "page":
                self._state.page, self._form.scroll = button.name, Scroll()
            case "section":
                subject.section = button.name
            case "state":
                subject.state = None if subject.state == button.name else button.name
            case "action":
                self.on_action(button.name)

    def _press_row(self, row: SettingRow, share: float, button: int) -> None:
        edits, actor, control = self._edits, self._subject().actor, row.control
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
        apply(self.game, edits)

    def _slide(self, row: SettingRow, share: float) -> None:
        self._change(row, row.control.slid(self._edits.settings_of(self._subject().actor), share))

    def _change(self, row: SettingRow, value: Any) -> None:
        try:
            self._edits.change(self._subject().actor, row.control.setting.path, value)
        except BadInput as error:
            self.game.window.notify(f"Not changed: {error.problems[0].cause}", 6, "tuning")

    def _save(self, actor: str) -> None:
        edits, notify = self._edits, self.game.window.notify
        self._warn_of_hidden([actor])
        try:
            path = edits.save(actor)
        except BadInput as error:
            notify(f"Not saved: {error.problems[0]}", 8)
        else:
            notify(f"Saved {shown(path)}", 3)

    def _save_all(self) -> None:
        if not self._state.drafts:
            self.game.window.notify("There are no unsaved changes", 2)
        self._warn_of_hidden(self._edits.members)
        save_everything(self.game.window, self._state.drafts)
        apply(self.game, self._edits)

    def _warn_of_hidden(self, actors: Iterable[str]) -> None:
        for key, place in list(self._edits.hidden_changes(actors).items())[:2]:
            self.game.window.notify(f"Warning: {place} hides the saved {key}", 10)
