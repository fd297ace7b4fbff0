"""The editor: a level that stands still, and a mouse that changes it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Final

import arcade

from platformer.content.errors import BadInput
from platformer.content.files import shown
from platformer.content.load import LoadedLevel
from platformer.editing import objects
from platformer.editing.brushes import ERASE, MOVE, Brush, brushes_for
from platformer.editing.draft import Draft
from platformer.editing.level_text import LevelText, cell_of
from platformer.editing.objects import LevelObject
from platformer.editing.strokes import Stroke
from platformer.physics.geometry import contains, grown, middle_of, nearest_in
from platformer.reach.faults.campaign import unlocks_for
from platformer.tuning.live_edits import LiveEdits
from platformer.ui.draw.camera import SCALE_LIMITS
from platformer.ui.editor.guides import Guides
from platformer.ui.editor.panels import Panels
from platformer.ui.editor.preview import PlayPreview
from platformer.ui.menus.menu import MenuItem, MenuPage
from platformer.ui.menus.unsaved import save_level
from platformer.ui.tools.tool import Actions, RunningGame
from platformer.ui.view import ZOOM_STEP, BaseView
from platformer.units import Point, clamp
from platformer.wording import capitalised
from platformer.world.level import PLAYER_ID
from platformer.world.simulation import Simulation

_PAN_SPEED: Final = 900  # pixels a second
_PANS: Final = {"pan_left": (1, 0), "pan_right": (-1, 0), "pan_up": (0, -1), "pan_down": (0, 1)}
_MARGIN: Final = 1.5  # tiles round a level that is shown whole
_BUTTONS: Final = {
    "show_all": "Fit",
    "undo": "Undo",
    "redo": "Redo",
    "save_level": "Save",
    "play_from_start": "Play",
}
_ALWAYS: Final = "{play_here} Play from the pointer    {help} Keys"


class EditorView(BaseView):
    section = "editor"

    def __init__(self, game: RunningGame, draft: Draft) -> None:
        super().__init__(game.window)
        self._game, self.draft, self._shift = game, draft, draft.level.shift
        self._workspace = self.window.workspace
        self._shown: LoadedLevel | None = None  # the reading of the draft that the scene has
        self._stroke: Stroke | None = None
        self._has_step = False  # whether the stroke has made its undo step in the draft
        self._stroke_due: float | None = None  # when to apply the stroke again, if it has grown
        self._rest_until = 0.0  # the earliest time for that
        self.scene = self.window.new_scene(game.scene.level)
        self.scene.follow, self.scene.signs = None, False
        self._panels, self._guides = Panels(), Guides(self.scene.camera)
        unlocks = unlocks_for(draft.loaded)
        self._unlocked = {name: unlocks.level.vars[name] for name in unlocks.given}
        self.preview = PlayPreview(unlocks.unsure)
        with self._explaining_refusal():
            draft.take_in_file()
        self._show_level()
        camera, before = self.scene.camera, game.scene.camera
        camera.x, camera.y = before.x, before.y
        camera.scale = self._workspace.editor_scale or before.scale
        if camera.box[2] - camera.box[0] > draft.level.size[0] * 2 / 3:
            self._show_all()

    @property
    def _is_over_level(self) -> bool:
        panels, cursor = self._panels, self.window.cursor
        return contains(panels.free, *cursor) and panels.canvas.target_at(*cursor) is None

    def leave(self) -> None:
        self._workspace.editor_scale = self.scene.camera.scale

    def on_update(self, delta_time: float) -> None:
        window, step = self.window, _PAN_SPEED * min(delta_time, 0.1)
        for action, (dx, dy) in _PANS.items():
            if window.is_held(action) and not window.pages.top:
                self._pan(dx * step, dy * step)
        if self._stroke is None and self.draft.files_changed(delta_time):
            with self._explaining_refusal():
                if self.draft.take_in_file():
                    window.notify(f"Took in an edit of {self.draft.path.name}", 3, "editor")
        elif self._stroke_due is not None and time.monotonic() >= self._stroke_due:
            self._apply_stroke()
        else:
            is_asking = self._is_over_level and self._stroke is None and not window.pages.top
            self.preview.work(delta_time, self.pointer if is_asking else None)
        self._show_level()

    def on_action(self, action: str) -> None:
        self._end_stroke()
        draft = self.draft
        if action == "undo" and "Shift" in self.window.held:
            action = "redo"
        actions: Actions = {
            "back": self._open_menu,
            "play_here": partial(self._play, self.pointed_spot if self._is_over_level else None),
            "play_from_start": partial(self._play, None),
            "undo": draft.undo,
            "redo": draft.redo,
            "save_level": partial(save_level, self.window, draft),
            "turn": partial(self._change_pointed, objects.turned),
            "delete": partial(self._change_pointed, objects.deleted),
            "pick": self._pick,
            "move_tool": partial(self._take, MOVE),
            "show_all": self._show_all,
            **dict.fromkeys(("overlay", "layer_0"), self._switch_preview),
        }
        if action in actions:
            with self._explaining_refusal():
                actions[action]()
            self._show_level()

    # The mouse

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._end_stroke()
        self.window.cursor, held = (x, y), self.window.held
        target = self._panels.canvas.target_at(x, y)
        if isinstance(target, Brush):
            self._take(target)
        elif isinstance(target, tuple):
            self._look_at(target)
        elif target:
            self.on_action(target)
        elif self._is_over_level and button != arcade.MOUSE_BUTTON_MIDDLE and "Space" not in held:
            brush = ERASE if button == arcade.MOUSE_BUTTON_RIGHT else self._workspace.brush
            stroke = Stroke(self.draft.level, brush, self.pointer, shift="Shift" in held)
            if brush == MOVE or stroke.held:
                self.preview.select(
                    self.scene.actor_at(x, y)
                    or (self.preview.subject if stroke.held else PLAYER_ID)
                )
            if not stroke.is_idle:
                self._stroke, self._has_step, self._stroke_due = stroke, False, 0.0

    def on_mouse_drag(self, x: int, y: int, *_: int) -> None:
        (old_x, old_y), self.window.cursor = self.window.cursor, (x, y)
        if self._stroke:
            self._extend_stroke(self._stroke)
        elif contains(self._panels.free, x, y):
            self._pan(x - old_x, y - old_y)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._end_stroke()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if contains(self._panels.free, x, y):
            self.scene.camera.zoom(ZOOM_STEP**scroll_y, about=(x, y))
        else:
            self._panels.scroll.move(scroll_y)

    def _extend_stroke(self, stroke: Stroke) -> None:
        pixel = nearest_in(
            self._panels.free, self.window.cursor
        )  # so as not to paint under a panel
        x, y = self.scene.camera.to_world(*pixel)
        dx, dy = self.draft.level.shift_since(stroke.before.shift)
        if stroke.extend((x - dx, y - dy)):
            self._stroke_due = self._rest_until

    def _apply_stroke(self) -> None:
        """Each rests for as long as it took, so that in a large level the pointer keeps up."""
        assert self._stroke is not None
        began, self._stroke_due = time.monotonic(), None
        with self._explaining_refusal():
            level = self._stroke.result()
            if level.text != self.draft.level.text:
                self.draft.change(level, same_step=self._has_step)
                self._has_step = level.text != self._stroke.before.text
                self._show_level()
        self._rest_until = 2 * time.monotonic() - began

    def _end_stroke(self) -> None:
        if self._stroke_due is not None:
            self._apply_stroke()
        self._stroke = None

    # Actions

    @contextmanager
    def _explaining_refusal(self) -> Iterator[None]:
        """Say why a change is refused, without the place: that is in a text which nobody sees."""
        try:
            yield
        except BadInput as error:
            self.window.notify(capitalised(error.problems[0].cause), 6, "editor")

    def _take(self, brush: Brush) -> None:
        self._workspace.brush = brush

    def _pointed(self) -> LevelObject | None:
        if not self._is_over_level:
            return None
        level, at = self.draft.level, self.pointer
        return objects.object_at(level, at) or objects.object_in(level, cell_of(at))

    def _change_pointed(self, change: Callable[[LevelText, LevelObject], LevelText]) -> None:
        if it := self._pointed():
            self.draft.change(change(self.draft.level, it))

    def _pick(self) -> None:
        it, brushes = self._pointed(), chain.from_iterable(self._brushes.values())
        if brush := next((b for b in brushes if it and b.makes(self.draft.level, it)), None):
            self._take(brush)

    def _switch_preview(self) -> None:
        self.preview.is_shown = not self.preview.is_shown

    def _play(self, at: Point | None) -> None:
        self._game.restart(self.draft.loaded, at)

    def _open_menu(self) -> None:
        window = self.window

        def save() -> None:
            window.pages.close()
            save_level(window, self.draft)

        items = [
            MenuItem("Keep editing", window.pages.close),
            MenuItem("Play from the start", partial(self._play, None)),
            MenuItem("Save", save),
            MenuItem("Quit", window.request_quit),
        ]
        window.pages.open(MenuPage(window, "Editor", items))

    # The view

    def _show_level(self) -> None:
        """Show the draft if it has changed.

        The camera stays on the same ground, although growing may have renumbered it.
        """
        draft, camera = self.draft, self.scene.camera
        if draft.loaded is self._shown:
            return
        self._shown = draft.loaded
        edits = LiveEdits(draft.loaded, draft.loaded.options, self._workspace.tuning)
        level, scale = edits.level(), camera.scale
        level = level.model_copy(update={"vars": level.vars | self._unlocked})
        world = Simulation(level, self._game.session.run.seed)
        self.scene.set_level(level)
        self.scene.show(world.frame())
        dx, dy = self.draft.level.shift_since(self._shift)
        camera.x, camera.y, camera.scale = camera.x + dx, camera.y + dy, scale
        self._shift = draft.level.shift
        self.preview.set_world(world, has_moved=bool(dx or dy))
        self._guides.set_level(draft.level, level)
        self._brushes = brushes_for(draft.level, level.items, edits.archetypes().names)

    def _show_all(self) -> None:
        camera, (width, height) = self.scene.camera, self.draft.level.size
        left, bottom, right, top = self._panels.free
        fits = min((right - left) / (width + 2 * _MARGIN), (top - bottom) / (height + 2 * _MARGIN))
        camera.scale = clamp(fits, *SCALE_LIMITS)
        self._look_at((width / 2, height / 2))

    def _look_at(self, point: Point) -> None:
        (x, y), middle = self.scene.camera.to_screen(*point), middle_of(self._panels.free)
        self.scene.camera.pan(middle[0] - x, middle[1] - y)

    def _pan(self, dx: float, dy: float) -> None:
        """Some of the level always stays in view."""
        camera, limits = self.scene.camera, grown((0, 0, *self.draft.level.size), 2)
        camera.pan(dx, dy)
        camera.x, camera.y = nearest_in(limits, (camera.x, camera.y))
        if self._stroke:
            self._extend_stroke(self._stroke)

    def draw_view(self) -> None:
        self.scene.draw()
        self.preview.draw(self.scene)
        guides, level, brush = self._guides, self.draft.level, self._workspace.brush
        is_free = self._is_over_level and not self.window.pages.top
        stroke = self._stroke or (Stroke(level, brush, self.pointer) if is_free else None)
        guides.add_level(stroke.edges if stroke else (0, 0))
        if run := self._workspace.footprints.get(self.draft):
            guides.add_footprints(run.points, level.shift_since(run.shift))
        if self.preview.is_shown:
            guides.add_findings(it.at for it in self.preview.findings)
        if stroke:
            self._add_pointer(stroke)
        guides.draw()
        if self.preview.is_shown and is_free and not (stroke and stroke.held):
            self.preview.shading.draw_answer(self.scene.camera, self.pointer)
        self._draw_panels(stroke)

    def _add_pointer(self, stroke: Stroke) -> None:
        """`stroke` is the one under way, or the one that a press would begin."""
        guides, (x, y) = self._guides, cell_of(self.pointer)
        if stroke.held:
            if it := objects.object_at(self.draft.level, self.pointer):
                guides.add_outline(it.box, it.label)
        elif stroke.brush != MOVE:
            dx, dy = self.draft.level.shift_since(stroke.before.shift)
            cells = [(x + dx, y + dy) for x, y in stroke.cells] or [(x, y)]
            if stroke.brush != ERASE and (not self._stroke or self._stroke_due is not None):
                guides.add_faint_icons(stroke.brush.icon, cells)
            left, bottom, right, top = (
                stroke.box if stroke.is_box else (x - dx, y - dy, x - dx + 1, y - dy + 1)
            )
            size = f"{right - left} by {top - bottom}" if stroke.is_box else ""
            guides.add_outline((left + dx, bottom + dy, right + dx, top + dy), size)

    def _draw_panels(self, stroke: Stroke | None) -> None:
        panels, draft, keys = self._panels, self.draft, self.window.bindings
        panels.begin(self.window.cursor)
        note = "unsaved" if draft.is_changed else "new" if draft.is_new else ""
        title = (
            f"{draft.path.name} (shipped: saving makes a copy)"
            if draft.is_shipped
            else shown(draft.path)
        )
        buttons = {action: keys.fill(f"{name} {{{action}}}") for action, name in _BUTTONS.items()}
        ready = {"undo": draft.can_undo, "redo": draft.can_redo, "save_level": note, "show_all": 1}
        panels.add_top(title, note, buttons, [action for action, it in ready.items() if it])
        panels.add_brushes(self._brushes, self._workspace.brush)
        (x, y), (width, height) = cell_of(self.pointer), draft.level.size
        place = f"{x}, {y}" if stroke and not any(stroke.edges) else f"{width} by {height}"
        advice = (stroke or self._workspace.brush).help
        panels.add_help(keys.fill(f"{advice}    {_ALWAYS}"), place)
        panels.add_rows(self.preview.rows())
        if self.preview.is_shown:
            left, bottom, _, _ = panels.canvas.from_pixels(panels.free)
            self.preview.shading.add_key(panels.canvas, left + 8, bottom + 8)
        panels.canvas.draw()
