import pytest


@pytest.fixture
def told():
    return []


@pytest.fixture
def pads(display, told):
    from platformer.ui.app.keys import Gamepads

    return Gamepads(lambda key: told.append(f"+{key}"), lambda key: told.append(f"-{key}"))


def test_a_stick_that_wavers_near_the_mark_presses_once(pads, told):
    for x in (0.2, 0.5, 0.4, 0.5, 0.1, -1):
        pads.on_stick_motion("pad", "leftstick", (x, -0.5))
    assert told == ["+Pad Right", "-Pad Right", "+Pad Left"]


def test_a_resting_stick_does_not_let_go_of_the_dpad(pads, told):
    pads.on_dpad_motion("pad", (0, -1))
    pads.on_stick_motion("pad", "leftstick", (0.01, 0))
    assert told == ["+Pad Down"]


def test_unplugging_lets_go(pads, told):
    pad = object()
    pads.on_button_press(pad, "a")
    pads.on_button_press(pad, "guide")
    pads.on_disconnect(pad)
    assert told == ["+Pad A", "-Pad A"]
