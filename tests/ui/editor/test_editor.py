"""The editor in the window: from a run into it, and back."""

import pytest

from platformer.content.load import load_level
from tests.ui.playing import choose, screen, tap, toasts, wait

LEVEL = "grid: |\n" + "  ............\n" * 7 + "  .P........G.\n  ############\n"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "yard.yaml").write_text(LEVEL)
    return path


def start(window, level):
    from platformer.ui.flow import GameFlow

    GameFlow(window).start(load_level(level))
    wait(window, 4)


def editing(window, level):
    start(window, level)
    tap(window, "F2")
    screen(window)
    return window.current_view


def point(editor, x, y):
    pixel = editor.scene.camera.to_screen(x, y)
    editor.on_mouse_motion(*pixel, 0, 0)
    return pixel


def paint(editor, kind, *points):
    from platformer.editing.brushes import Brush

    editor.window.workspace.brush = Brush("paint", kind, kind, kind)
    editor.on_mouse_press(*point(editor, *points[0]), 1, 0)
    for at in points:
        editor.on_mouse_drag(*editor.scene.camera.to_screen(*at), 0, 0, 1, 0)
        editor.on_update(0.01)
    editor.on_mouse_release(0, 0, 1, 0)


def test_a_stroke_is_one_step_and_is_played_from_the_pointer_unsaved(window, file):
    editor = editing(window, file)
    paint(editor, "solid", (4.5, 3.5), (5.5, 3.5), (6.5, 3.5))
    tap(window, "Z")
    assert not editor.draft.is_changed
    tap(window, "Y")
    point(editor, 5.5, 6)
    tap(window, "F2")
    wait(window, 40)
    player = window.current_view.session.frame.actors[0]
    assert (player.x, player.y) == (5.5, 4)
    assert file.read_text() == LEVEL
    tap(window, "F2", "S")
    assert "  ....###.....\n" in file.read_text()


def test_the_view_stays_on_its_ground_as_a_stroke_grows_the_level(window, file):
    editor = editing(window, file)
    before = editor.scene.camera.to_screen(1.5, 1)
    paint(editor, "solid", (0.5, 0.5), (-0.5, 0.5))
    assert editor.scene.level.player.at == (2.5, 1)
    assert editor.scene.camera.to_screen(2.5, 1) == pytest.approx(before)


def test_a_draft_outlasts_its_run_and_is_asked_about_before_quitting(window, file, monkeypatch):
    closed = []
    monkeypatch.setattr(window, "close", lambda: closed.append(True))
    paint(editing(window, file), "ladder", (5.5, 1.5))
    start(window, file)
    assert "H" in window.current_view.session.world.level.tiles[-2]
    window.request_quit()
    assert not closed
    choose(window, "Save and quit")
    assert closed and "H" in file.read_text()


def test_a_map_is_not_edited(window):
    start(window, "ferries")
    game = window.current_view
    tap(window, "F2")
    assert window.current_view is game and "Tiled" in toasts(window)


def settle(editor):
    for _ in range(2000):
        editor.on_update(1)
        if editor.preview.is_done:
            return [words for words, _, _ in editor.preview.rows()]
    raise AssertionError("the search never ended")


def test_findings_and_trails_follow_the_drawing(window, file, monkeypatch):
    monkeypatch.setattr("platformer.ui.editor.preview._SOONEST", 0)
    hunter = "{archetype: hunter, id: h, at: [8, 1], set: {vision: {always_aware: true}}}"
    file.write_text(f"{LEVEL}enemies: [{hunter}]\n")
    editor = editing(window, file)

    def nearest():
        return min(x for x, _ in editor.preview.trails.of("h")["h"].feet.values())

    assert settle(editor) == ["No findings"]
    assert nearest() < 4
    paint(editor, "solid", (5.5, 1.5), (5.5, 8.5))
    (row,) = settle(editor)
    assert row.endswith("the ledge at 5,9 is 8.0 high, movement.jump_height is 3.4")
    assert nearest() > 6
    screen(window)
    tap(window, "Z")
    assert settle(editor) == ["No findings"]


def test_the_reach_layer_is_the_selected_characters(window, file, monkeypatch):
    monkeypatch.setattr("platformer.ui.tools.reach_layer._SOONEST", 0)
    file.write_text(LEVEL + "enemies: [{archetype: turret, at: [8, 1]}]\n")
    start(window, file)

    def is_shaded(x):
        from platformer.ui.overlay.reach import SHADES

        wait(window, 30)
        picture, (x, y) = screen(window), window.current_view.scene.camera.to_screen(x, 1)
        return picture.getpixel((x, picture.height - y))[:3] == SHADES["reached"][:3]

    tap(window, "P")
    assert not is_shaded(4)
    tap(window, "0")
    assert is_shaded(4)
    tap(window, "N")
    assert not is_shaded(4)
