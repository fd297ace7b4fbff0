"""The tuning panel: sliders for the selected character, with Save and Revert."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Final

import arcade

from platformer.content.archetypes import archetype_name
from platformer.content.declared import value_at
from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.recording.session import Tick
from platformer.tuning.abilities import measure
from platformer.tuning.advice import clashes
from platformer.tuning.controls import Control, pages
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.app.tool import Host, Tool
from platformer.ui.draw import style
from platformer.ui.draw.style import Colour
from platformer.ui.tuning.context import apply, edits_of, state_of
from platformer.ui.tuning.form import Contents, Form, Row, Target
from platformer.ui.tuning.gauges import Gauges
from platformer.ui.tuning.sandbox import NO_FILES
from platformer.ui.tuning.unsaved import save_everything
from platformer.units import clamp
from platformer.world.archetype import Archetype
from platformer.world.level import PLAYER_ID

_ENEMY_PAGES: Final = ("vision", "sensors", "navigation")
_ROOM: Final = 1.4  # panel widths
_ZOOM_STEP: Final = 1.15
_BUTTONS: Final = {"save_tuning": "Save", "save_all_tuning": "Save all", "revert_tuning": "Revert"}
_HINT: Final = "Click a character to tune it. Right-click a setting to undo it. Scroll to zoom."


class TuningPanel(Tool):
    def __init__(self, game: Host) -> None:
        super().__init__(game)
        self._found, self._state = edits_of(game), state_of(game)
        self._form, self._gauges, self._pages = Form(), Gauges(), pages()
        self._actor = PLAYER_ID
        self._held: Row | None = None  # the slider being dragged
        self._measured, self._zoom = "", 1.0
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
        elif action == "save_all_tuning":
            self._save_all()
        elif not self._edits.draft_of(self._subject()):
            self.game.window.notify(f"{self._actor} has no unsaved changes", 2)
        else:
            (self._save if action == "save_tuning" else self._edits.revert)(self._actor)
            apply(self.game, self._edits)
        return True

    def on_mouse_press(self, x: float, y: float, button: int) -> bool:
        if not (self._is_open and self._form.covers(x, y)):
            return False
        target = self._form.target_at(x, y)
        if isinstance(target, Row):
            self._press_row(target, self._form.share_at(x), button)
        elif target in self._pages:
            self._state.page, self._form.scroll = target, 0
        elif target:
            self.on_action(target)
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
        if self._form.covers(x, y):
            self._form.scroll -= amount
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

    def draw(self) -> None:
        self.game.scene.overlay.untagged = self._subject() if self._is_open else None
        if not self._is_open:
            return
        game, actor = self.game, self._subject()
        pointed = self._held or self._form.target_at(*game.scene.camera.to_screen(*game.pointer))
        settings = self._edits.settings_of(actor)
        contents = self._contents(settings, pointed)
        for there in (each for each in game.session.frame.actors if each.id == actor):
            self._gauges.draw(game.scene.camera, there, settings, contents.page)
        self._form.draw(contents, pointed)
        self._make_room()

    def _make_room(self) -> None:
        """Near the level's right edge, let the camera go past it, or the panel hides the action."""
        scene, frame = self.game.scene, self.game.session.frame
        followed = scene.follow or frame.controlled
        x = next((actor.x for actor in frame.actors if actor.id == followed), frame.actors[0].x)
        to_edge = (scene.level.width - x) * scene.camera.scale
        scene.right_inset = max(0, _ROOM * self._form.pixels_wide - to_edge)

    def _toggle(self) -> None:
        scene = self.game.scene
        self._state.panel_open, self._held = not self._state.panel_open, None
        self.game.session.watch("tuning", self._is_open)
        scene.follow, scene.right_inset = self._subject() if self._is_open else "", 0
        self._zoom_to(1)

    def _zoom_to(self, zoom: float) -> None:
        self.game.scene.camera.zoom(zoom / self._zoom, (0, 0))
        self._zoom = zoom

    def _subject(self) -> str:
        """The selected character; a click on empty ground keeps the last one."""
        members, selected = self._edits.members, self.game.scene.overlay.selected
        actor = next(name for name in (selected, self._actor, PLAYER_ID) if name in members)
        if actor != self._actor:
            self._actor, self._held = actor, None
            self._look_at(actor)
        return actor

    def _look_at(self, actor: str) -> None:
        """Keep the character in view, until the user plays on."""
        if self._is_open:
            self.game.scene.follow = actor

    def _press_row(self, row: Row, share: float, button: int) -> None:
        edits, actor, key = self._edits, self._subject(), row.control.setting.path
        self._look_at(actor)
        if button == arcade.MOUSE_BUTTON_RIGHT:
            edits.change(actor, key, value_at(edits.members[actor].resolved.settings, key))
        elif not -0.08 <= share <= 1.08:
            return
        elif row.control.span:
            self._held = row
            if abs(share - row.control.share(row.value)) > 0.06:  # taking the knob does not move it
                self._slide(row, share)
        else:
            direction = -1 if share < 0.25 else 1
            edits.change(actor, key, row.control.stepped(edits.settings_of(actor), direction))
        apply(self.game, edits)

    def _slide(self, row: Row, share: float) -> None:
        edits, actor = self._edits, self._subject()
        edits.change(
            actor, row.control.setting.path, row.control.slid(edits.settings_of(actor), share)
        )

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

    def _contents(self, settings: Archetype, pointed: Target | None) -> Contents:
        edits, actor = self._edits, self._actor
        resolved, draft = edits.members[actor].resolved, edits.draft_of(actor)
        tabs = {
            page: any(control.setting.path in draft for control in controls)
            for page, controls in self._pages.items()
            if actor != PLAYER_ID or page not in _ENEMY_PAGES
        }
        page = self._state.page if self._state.page in tabs else "movement"
        label = self.game.window.bindings.label
        return Contents(
            title=actor,
            subtitle=_short_name(resolved.files[0]) if resolved.files else "no archetype file",
            tabs=tabs,
            page=page,
            rows=[self._row(control, settings, resolved.settings) for control in self._pages[page]],
            notes=list(self._notes(settings, pointed)),
            buttons={action: f"{name} [{label(action)}]" for action, name in _BUTTONS.items()},
            ready={*(_BUTTONS if draft else ()), *(["save_all_tuning"] if edits.drafts else ())},
        )

    def _row(self, control: Control, settings: Archetype, saved: Archetype) -> Row:
        hidden_by = self._edits.hidden_by(self._actor, control.setting.path)
        fitted = control.widened(control.read(saved)) if control.span else control
        return Row(fitted, control.read(settings), control.read(saved), hidden_by)

    def _notes(self, settings: Archetype, pointed: Target | None) -> Iterator[tuple[str, Colour]]:
        """The most pressing first, as the form leaves out what does not fit."""
        if isinstance(pointed, Row):
            setting = pointed.control.setting
            unit = f" ({setting.unit})" if setting.unit else ""
            yield f"{setting.field.description}{unit}", style.TEXT
            if pointed.hidden_by:
                yield f"{pointed.hidden_by} sets this, which hides a saved value.", style.WARNING
        if self._actor != PLAYER_ID:
            yield from ((f"Warning: {cause}.", style.WARNING) for cause in _clashes(settings)[:1])
        own = self._edits.members[self._actor].resolved.reference
        if others := [archetype_name(name) for name in self._state.drafts if name != own]:
            yield f"Also unsaved: {', '.join(others[:8])}", style.ACCENT
        if not self._held:  # measuring takes too long for every step of a drag
            self._measured = _abilities(settings)
        yield self._measured, style.MUTED if self._held else style.SKY
        if not isinstance(pointed, Row):
            yield _HINT, style.MUTED


def _short_name(path: Path) -> str:
    name = shown(path)
    return name if len(name) < 48 else f"…{name[-46:]}"


@lru_cache(maxsize=2)
def _clashes(settings: Archetype) -> list[str]:
    return [clash.cause for clash in clashes(settings)]


@lru_cache(maxsize=2)
def _abilities(settings: Archetype) -> str:
    found = measure(settings, settings)
    figures = {
        "Longest gap": found.longest_gap,
        "Highest wall": found.highest_wall,
        "Stops in": found.stopping_distance,
    }
    return "   ".join(f"{name} {value:.1f}" for name, value in figures.items() if value is not None)
