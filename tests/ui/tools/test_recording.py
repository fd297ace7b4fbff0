import pytest

from platformer.paths import recordings_folder
from platformer.recording.reader import Recording
from platformer.recording.session import Session
from platformer.world.commands import Teleport
from tests.cli.running import run
from tests.recording.making import chase
from tests.ui.playing import toasts, wait
from tests.ui.replay.test_viewer import tap


def game(window, **options):
    from platformer.ui.game import GameView

    window.show_view(GameView(window, Session(chase()), **options))
    return window.current_view


def play(view, ticks):
    for _ in range(ticks):
        view.on_action("step")


def test_the_clip_key_saves_reasons_although_nothing_was_recording(window):
    view = game(window)
    play(view, 50)
    view.session.send(Teleport(to=(5, 3)))
    play(view, 50)
    tap(window, "clip", "clip")
    first, second = sorted(recordings_folder().iterdir())
    assert first.name in toasts(window)
    with Recording(second) as clip:
        assert (clip.first_tick, clip.last_tick) == (0, 100)
        assert all(frame.actors[1].mind for frame in clip.frames())
    assert run("verify", first).status == 0


def test_the_record_key_starts_and_stops(window):
    view = game(window)
    play(view, 20)
    tap(window, "record")
    play(view, 70)
    tap(window, "record")
    play(view, 70)
    [path] = recordings_folder().iterdir()
    with Recording(path) as recording:
        assert recording.last_tick == 90


@pytest.mark.parametrize("action", ["back", "freeze"])
def test_a_game_that_stands_still_has_every_tick_in_its_file(window, tmp_path, action):
    view = game(window, record_to=tmp_path / "a.rec")
    wait(window, 75)
    tap(window, action)
    wait(window, 40)
    with Recording(tmp_path / "a.rec") as recording:
        assert recording.last_tick == view.session.frame.tick > 70


def test_leaving_the_level_finishes_the_file(window, tmp_path):
    view = game(window, record_to=tmp_path / "a.rec")
    play(view, 75)
    view.restart()
    play(window.current_view, 5)
    assert "ticks 0 to 75 go exactly" in run("verify", tmp_path / "a.rec").out


@pytest.mark.parametrize("action", ["clip", "record"])
def test_the_game_goes_on_when_nothing_can_be_written(window, action):
    recordings_folder().write_text("in the way", encoding="utf-8")
    view = game(window)
    tap(window, action)
    play(view, 70)
    assert "cannot be written" in toasts(window)
    assert view.session.frame.tick == 70


def test_a_click_on_the_inspector_keeps_the_selection(window):
    view = game(window)
    tap(window, "next_actor")
    view.on_mouse_press(100, 580, 1, 0)
    assert view.scene.overlay.selected == "e1"
