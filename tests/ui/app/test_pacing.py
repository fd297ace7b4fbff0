import pytest

from platformer.character.buttons import JUMP, NONE, RIGHT
from platformer.ui.app.pacing import ButtonLatch, Pacer


@pytest.mark.parametrize("rate", [15, 30, 60, 144])
def test_a_second_is_sixty_ticks_at_any_frame_rate(rate):
    pacer = Pacer()
    assert sum(pacer.ticks_due(1 / rate) for _ in range(10 * rate)) == pytest.approx(600, abs=1)


def test_a_stall_is_not_caught_up():
    pacer = Pacer()
    assert pacer.ticks_due(2) <= 6
    assert pacer.ticks_due(1 / 60) == 1


def test_slow_motion_goes_round_to_full_speed():
    pacer, counts = Pacer(), []
    pacer.ticks_due(0.001)
    for _ in range(4):
        pacer.slow_down()
        counts.append(sum(pacer.ticks_due(1 / 60) for _ in range(60)))
    assert counts == [30, 15, 6, 60]


def test_a_tap_within_one_tick_is_held_for_one():
    latch = ButtonLatch()
    latch.set(JUMP, True)
    latch.set(JUMP, False)
    assert [latch.take() for _ in range(2)] == [JUMP, NONE]


def test_letting_go_and_pressing_again_within_one_tick_is_a_new_press():
    latch = ButtonLatch()
    latch.set(JUMP, True)
    latch.take()
    latch.set(JUMP, False)
    latch.set(JUMP, True)
    assert [latch.take() for _ in range(3)] == [NONE, JUMP, JUMP]


@pytest.mark.parametrize("changes", [50, 51])
def test_many_taps_do_not_lag_and_end_as_the_key_does(changes):
    latch = ButtonLatch()
    for change in range(changes):
        latch.set(RIGHT, change % 2 == 0)
    assert {*[latch.take() for _ in range(9)][4:]} == {RIGHT if changes % 2 else NONE}
