"""The key that keeps a test, and `play --until`, in the window."""

from pathlib import Path

import yaml

from platformer.content.load import load_level
from platformer.recording.session import Session
from platformer.testing.conditions import read_breakpoint
from tests.cli.running import run
from tests.content.typing_files import write
from tests.testing.test_keeping import game, in_empty_folder  # noqa: F401
from tests.ui.playing import toasts, wait
from tests.ui.replay.test_viewer import opened, tap, until


def playing(window, condition=None):
    from platformer.ui.game import GameView

    loaded = load_level("lane")
    stop = condition and read_breakpoint(condition, loaded)
    window.show_view(GameView(window, Session.of(loaded), until=stop))
    return window.current_view


def kept(window):
    until(window.current_view, lambda: "Kept as a test. It passes." in toasts(window))
    assert run("test").status == 0
    return yaml.safe_load(Path("tests/lane-1.yaml").read_text(encoding="utf-8"))


def test_the_game_keeps_the_run_so_far(window):
    view = playing(window)
    window.press("Right")
    wait(window, 30)
    window.release("Right")
    tap(window, "freeze", "keep_test")
    assert kept(window)["inputs"] == f"{view.session.tick} R\n"


def test_the_viewer_keeps_the_stretch_on_its_timeline(window):
    run("simulate", "lane", "--inputs", write("a.txt", "30 R\n570 -"), "--record", "a.rec")
    viewer = opened(window, Path("a.rec"))
    viewer.playback.pause()
    viewer.playback.seek(300)
    viewer.on_draw()
    viewer.on_mouse_scroll(700, 20, 0, 5)
    tap(window, "test_stretch")
    test = kept(window)
    assert 0 < test["expect"][0]["after"] < 5 < test["seconds"] < 10


def test_until_freezes_on_the_very_tick_with_the_overlay_on(window):
    first = run("simulate", "lane", "--until", "snail-1.x > 4.4").err.split("at tick ")[1]
    view = playing(window, "snail-1.x > 4.4")
    for _ in range(20):
        view.on_update(0.06)  # several ticks at a time
    assert (view.frozen, view.scene.overlay.visible) == (True, True)
    assert first.startswith(f"{view.session.tick}:") and view.session.frame.actors[1].mind
    tap(window, "freeze")
    wait(window, 5)
    assert not view.frozen
