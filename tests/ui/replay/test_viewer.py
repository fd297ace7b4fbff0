import time
from pathlib import Path

import pytest

from platformer import Buttons, World
from platformer.recording.reader import Recording
from tests.cli.running import run
from tests.content.typing_files import write
from tests.recording.conftest import THUG
from tests.recording.making import edit_frames, sql
from tests.recording.test_own_states import recorded
from tests.recording.test_version_1 import SAMPLE
from tests.ui.playing import toasts


@pytest.fixture
def viewer(window, yard):
    return opened(window, yard)


def opened(window, path):
    from platformer.ui.replay.view import open_recording

    open_recording(window, path)
    window.current_view.on_draw()
    return window.current_view


def tap(window, *actions):
    for action in actions:
        key = window.bindings.keys[action][0]
        window.press(key)
        window.release(key)
    window.current_view.on_draw()


def click(view, x, y):
    view.on_mouse_press(x, y, 1, 0)
    view.on_mouse_release(x, y, 1, 0)
    view.on_draw()


def until(view, done):
    deadline = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline
        view.on_update(0.06)


def settled(viewer):
    until(viewer, lambda: "Simulating" not in viewer.ghosts.summary()[-1])
    viewer.on_draw()
    return " ".join(viewer.ghosts.summary())


def test_keys_play_pause_and_step_both_ways(window, viewer):
    viewer.on_update(0.1)
    tap(window, "play_pause", "step_forward", "step_forward", "step_back")
    viewer.on_update(1)
    assert viewer.playback.tick == 7
    tap(window, "faster", "play_pause")
    viewer.on_update(0.1)
    assert viewer.playback.tick == 19
    tap(window, "to_end", "step_forward")
    assert viewer.playback.tick == 330


def test_dragging_the_timeline_scrubs(viewer):
    viewer.on_mouse_press(116 + 1140 // 2, 20, 1, 0)
    assert (viewer.playback.tick, viewer.playback.playing) == (165, False)
    viewer.on_mouse_drag(5000, 400, 1, 1, 1, 0)
    assert viewer.playback.tick == 330


def test_a_click_selects_an_enemy_and_a_drag_pans(window, viewer):
    x, y = viewer.scene.camera.to_screen(12.5, 1.7)
    click(viewer, x, y)
    assert viewer.scene.overlay.selected == "guard"
    before = viewer.scene.camera.x
    viewer.on_mouse_press(900, 500, 1, 0)
    viewer.on_mouse_drag(800, 500, -100, 0, 1, 0)
    viewer.on_mouse_release(800, 500, 1, 0)
    viewer.on_draw()
    assert viewer.scene.camera.x == pytest.approx(before + 100 / viewer.scene.camera.scale)
    assert viewer.scene.overlay.selected == "guard"


def test_the_inspector_gives_the_reason_with_its_setting(window, viewer, monkeypatch):
    from platformer.ui.draw.canvas import Canvas

    written, write = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, s, *a, **k: written.append(s) or write(c, s, *a, **k)
    )
    tap(window, "layer_5", "play_pause", *["step_forward"] * 10, "select_next")
    assert "player not seen: 10.0 away, vision.calm.radius is 8" in written
    assert "3 of 3" in written


def test_ghosts_follow_a_saved_file_and_outlive_a_broken_one(window, viewer, yard):
    tap(window, "to_end", "ghosts")
    assert "No difference" in settled(viewer)
    assert viewer.scene.ghosts.actors == ()
    thug = yard.parent / "config/thug.yaml"
    thug.write_text(THUG + "movement: {run_speed: 0}\n", encoding="utf-8")
    until(viewer, lambda: "run_speed" in viewer.ghosts.summary()[0])
    assert "First difference" in settled(viewer)
    assert {ghost.id: ghost.x for ghost in viewer.scene.ghosts.actors}["guard"] == 12.5
    thug.write_text("movement: {run_speed: fast}\n", encoding="utf-8")
    until(viewer, lambda: viewer.ghosts.error)
    assert "thug.yaml:1:" in viewer.ghosts.error
    assert viewer.ghosts.frame(330).actors[1].x == 12.5


def test_playing_on_starts_from_the_very_frame(window, viewer, yard):
    viewer.playback.seek(205)
    tap(window, "play_on")
    until(viewer, lambda: window.current_view is not viewer)
    with Recording(yard) as recording:
        assert window.current_view.session.frame.actors[0] == recording.frame(205).actors[0]
    assert "another way" not in toasts(window)


def test_playing_on_says_when_the_code_goes_another_way(window, yard):
    edit_frames(yard, lambda row: row[1][1].__setitem__(7, 3 if row[0] < 50 else 2))
    viewer = opened(window, yard)
    tap(window, "to_end", "play_on")
    until(viewer, lambda: window.current_view is not viewer)
    assert "another way, from tick 50, guard, health" in toasts(window)


def test_the_version_1_sample_draws_on_both_sides_of_its_commands(window):
    viewer = opened(window, SAMPLE)
    for tick, name in ((150, "Arena"), (240, "Arena, edited"), (5, "Arena")):
        viewer.playback.seek(tick)
        tap(window, "select_next")
        assert viewer.scene.level.name == name
    assert not list(viewer._list_notes())


def test_it_plays_through_a_damaged_second(window, yard):
    sql(yard, "UPDATE frames SET data = x'00', outline = x'00' WHERE second = 2")
    viewer = opened(window, yard)
    tap(window, "select_next")
    for tick, damaged in ((90, True), (125, False)):
        viewer.playback.seek(tick)
        viewer.on_draw()
        notes = " ".join(text for text, _ in viewer._list_notes())
        assert ("ticks 61 to 120 cannot be read" in notes) == damaged


def test_back_closes_the_inspector_before_it_leaves(window, viewer):
    left = []
    window.go_home = lambda: left.append(True)
    tap(window, "select_next", "back")
    assert (viewer.scene.overlay.selected, left) == (None, [])
    tap(window, "back")
    assert left == [True]


def test_the_whole_level_stays_in_view_when_ghosts_make_the_timeline_taller(window, viewer):
    heights = []
    for action in ("fit", "ghosts"):
        tap(window, action)
        heights.append((viewer.scene.bottom_inset, viewer.scene.camera.to_screen(0, 0)[1]))
    (inset, floor), (taller, raised) = heights
    assert raised - floor == pytest.approx(taller - inset) and taller > inset


def test_own_states_and_the_summoned_have_bands_and_the_inspector_has_a_graph(
    window, tmp_path, monkeypatch
):
    from platformer.ui.draw.canvas import Canvas

    monkeypatch.chdir(tmp_path)
    viewer = opened(window, Path(recorded()))
    written, write = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, s, *a, **k: written.append(s) or write(c, s, *a, **k)
    )
    viewer.playback.pause()
    viewer.playback.seek(30)
    tap(window, "select_next")
    assert {"paw", "rush", "piglet#1"} <= set(written)
    assert any(text.startswith("graze: when distance < 3 (it is") for text in written)
    assert "time > paw_time" not in written
    click(viewer, 95, 545)
    assert "time > paw_time" in written
    tap(window, "to_end")
    tap(window, "select_next")
    assert viewer.scene.overlay.selected == "piglet#1"


def test_a_trackpad_zooms_the_timeline_as_far_as_a_wheel_does(viewer):
    for _ in range(200):
        viewer.on_mouse_scroll(600, 20, 0, 0.005)
    viewer.on_mouse_press(116 + 1140, 20, 1, 0)
    assert viewer.playback.tick == 330 * 0.8


def crowded(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("config/drop.yaml", "on: {every 0.1: remove}")
    cloud = (
        "{id: cloud, at: [6, 1], set: {start: s, states: {s: {}}, on: {every 0.2: {spawn: drop}}}}"
    )
    write("a.yaml", f"grid: |\n  {'.' * 14}P{'.' * 14}\n  {'#' * 29}\nenemies: [{cloud}]")
    run("simulate", "a.yaml", "--ticks", 65, "--record", "a.rec")
    return opened(window, Path("a.rec"))


def test_many_spawns_share_a_lane_and_the_inspector_keeps_off_its_subject(
    window, tmp_path, monkeypatch
):
    from platformer.ui.draw.canvas import Canvas

    viewer = crowded(window, tmp_path, monkeypatch)
    written, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, s, *a, **k: written.append(s) or draw(c, s, *a, **k)
    )
    viewer.scene.overlay.selected = "cloud"
    viewer.on_draw()
    assert [text for text in written if text.startswith("drop")] == ["drop \u00d75"]
    x, _ = viewer.scene.camera.to_screen(6, 1)
    assert 0 < x < 300 < viewer.scene.overlay.panel[0]


def test_a_run_that_is_played_on_opens_its_level_in_the_editor(window, viewer, yard):
    tap(window, "play_on")
    until(viewer, lambda: window.current_view is not viewer)
    tap(window, "edit")
    with Recording(yard) as recording:
        assert window.current_view.draft.path == Path(recording.header.origin.level)


def test_ghosts_of_a_loaded_world_cover_its_recording(window, tmp_path):
    floor = [(0, 0), (640, 0), (640, 32), (0, 32)]
    world = World.from_sprites([floor], tile_size=32, start=(50, 32))
    for _ in range(200):
        world.step(Buttons.NONE)
    with World.load(world.save()) as loaded:
        loaded.record(tmp_path / "late.rec")
        for _ in range(70):
            loaded.step(Buttons.NONE)
    viewer = opened(window, tmp_path / "late.rec")
    viewer.begin(ghosts=True)
    assert "No difference" in settled(viewer)
    assert (viewer.ghosts.since, list(viewer.ghosts.seconds_done)) == (201, [4, 5])
