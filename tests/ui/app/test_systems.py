"""What differs from one machine to the next: screens, keyboards, trackpads and sound cards."""

import os
import shutil
import subprocess
import sys

import pytest

from platformer.ui.app.pages import Notches
from platformer.ui.launch import fitted
from tests.conftest import missing, until
from tests.helpers import level
from tests.ui.playing import choose, tap

# X11's codes for the keys that a US keyboard calls these.
PLACES = {"1": 10, "6": 15, "Q": 24, "]": 35, "X": 53, ",": 59, ".": 60}


@pytest.fixture
def game(window):
    from platformer.recording.session import Session
    from platformer.ui.game import GameView

    window.show_view(GameView(window, Session(level("P....\n#####"), 0)))
    return window.current_view


@pytest.mark.parametrize(
    ("screen", "size"),
    [
        ((1920, 1080), (1280, 720)),
        ((1920 / 1.5, 1080 / 1.5), (1088, 612)),
        ((1366, 768), (1161, 653)),
        ((1080, 1920), (1026, 577)),
    ],
)
def test_the_window_fits_the_screen(screen, size):
    assert fitted((1280, 720), screen) == size


@pytest.mark.parametrize(
    ("layout", "names"),
    [("us", "16Q]X,."), ("ru", "16Q]X,."), ("fr", "16A]X;."), ("de", "16Q]X,.")],
)
def test_a_key_goes_by_its_latin_label_or_else_by_its_place(window, xdotool, layout, names):
    if not shutil.which("setxkbmap"):
        missing("setxkbmap")
    window.activate()
    xdotool("key", "Shift")  # the first key sent resets the layout
    subprocess.run(["setxkbmap", layout], check=True)
    try:
        for code, name in zip(PLACES.values(), names, strict=True):
            xdotool("keydown", code)
            assert until(lambda: window.held - {"Shift"}, window.dispatch_events) == {name}
            xdotool("keydown", "Shift", "keyup", code, "keyup", "Shift")
            until(lambda: not window.held, window.dispatch_events)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


def test_fractions_of_a_notch_add_up_and_turning_back_drops_them():
    notches = Notches()
    assert sum(notches.whole(0.1) for _ in range(29)) == 2
    assert [notches.whole(amount) for amount in (-0.5, -0.5, -3)] == [0, -1, -3]


def test_a_trackpad_moves_a_menu_as_far_as_a_wheel_would(window, game):
    game.pause()
    for _ in range(8):
        window.pages.on_mouse_scroll(0, 0, 0, -0.25)
    assert window.pages.top.index == 2


def test_losing_the_focus_on_the_way_to_full_screen_does_not_pause(window, game, monkeypatch):
    monkeypatch.setattr(window, "set_fullscreen", lambda _: game.on_deactivate())
    tap(window, "F11")
    assert window.preferences.fullscreen
    assert window.pages.top is None


def test_the_view_is_asked_before_the_window_closes(window, game, monkeypatch):
    asked = []
    monkeypatch.setattr(game, "may_quit", lambda: asked.append(True))
    window.on_close()
    game.pause()
    choose(window, "Quit")
    assert asked == [True, True]
    assert (window.closed, window.current_view) == (False, game)


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_with_no_sound_card_the_game_starts_without_a_word(display, tmp_path):
    (tmp_path / "alsa.conf").touch()
    cardless = {"PLATFORMER_SILENT": "", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    cardless["ALSA_CONFIG_PATH"] = str(tmp_path / "alsa.conf")
    program = "from platformer.ui.launch import open_window; open_window().speaker.play('coin')"
    result = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | cardless, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(("setting", "dpi"), [("134.4", 134), ("192", 192), ("lots", 96)])
def test_any_xft_dpi_is_taken(window, virtual_display, monkeypatch, setting, dpi):
    if not virtual_display:
        pytest.skip("it is X11's")
    resources = f"Xft.antialias:\t1\nXft.dpi:\t{setting}\n".encode()
    monkeypatch.setattr("pyglet.libs.x11.xlib.XResourceManagerString", lambda _: resources)
    assert window.screen.get_dpi() == dpi
