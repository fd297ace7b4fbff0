import sys

import pytest

from tests.cli.running import run


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_play_says_so_and_points_to_simulate(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    result = run("play")
    assert result.status == 2
    assert "no display" in result.err
    assert "`platformer simulate` needs neither" in result.err


def test_with_no_opengl_play_says_so(display, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("no context")

    monkeypatch.setattr("platformer.ui.app.window.GameWindow", refuse)
    result = run("play")
    assert result.status == 2
    assert "OpenGL 3.3" in result.err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["meadwo"], "Did you mean 'meadow'"),
        (["--set", "helth=1"], "Did you mean 'health'"),
        (["--start", "3,4"], "name the level"),
        (["meadow", "--record", __file__], "--force"),
    ],
)
def test_bad_input_is_refused_before_any_window_opens(monkeypatch, arguments, said):
    monkeypatch.setattr("platformer.ui.launch.open_window", pytest.fail)
    result = run("play", *arguments)
    assert result.status == 2
    assert said in result.err
