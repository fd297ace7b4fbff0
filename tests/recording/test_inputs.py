import tracemalloc

import pytest

from platformer.character.buttons import ALL_BUTTONS
from platformer.recording.inputs import CommandLog
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.session import Session
from platformer.world.commands import Cheat, SendTo, Teleport
from tests.cli.running import run
from tests.helpers import level
from tests.recording.making import record


def placed(tick):
    return (Teleport(to=(2 + tick / 997, 1)),)


def test_every_button_is_stored(tmp_path):
    record(tmp_path / "a.rec", "70 LRJADWUX2345678, 1 8")
    with Recording(tmp_path / "a.rec") as recording:
        assert list(recording.run().buttons[-2:]) == [ALL_BUTTONS, 16384]
        assert recording.frame(3).actors[0].buttons == ALL_BUTTONS
        assert not any(verify(recording))


def test_commands_come_back_from_disk_and_a_copy_goes_its_own_way():
    wanted = {tick: placed(tick) for tick in range(3, 2000, 3)}
    log = CommandLog(wanted.items())
    twin = log.copy()
    for tick in range(2000, 2500):
        log.add(tick, placed(tick))
        twin.add(tick, [Cheat(unseen=True)])
    assert log == wanted | {tick: placed(tick) for tick in range(2000, 2500)}
    assert twin == wanted | dict.fromkeys(range(2000, 2500), (Cheat(unseen=True),))
    assert (log.get(1), log.get(4), log.get(2500)) == (None, None, None)


def test_a_command_on_every_tick_does_not_fill_memory():
    session = Session(level(".P.....\n#######"))

    def held_after(ticks):
        for tick in range(ticks):
            session.send(*placed(tick))
            session.step(0)
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        growth = -held_after(480) + held_after(1920)
    finally:
        tracemalloc.stop()
    assert growth < 20 * 1920  # bytes; a command that stayed in memory would take 700


@pytest.mark.parametrize("word", ["moved", "ordered to"])
def test_a_run_of_teleports_or_orders_is_told_once(tmp_path, word):
    order = SendTo(actor="e1", to=(1, 1))
    commands = {tick: (*placed(tick), order) for tick in (*range(5, 100, 2), 150)}
    record(tmp_path / "a.rec", "160 -", commands=commands)
    told = [line for line in run("explain", tmp_path / "a.rec").out.splitlines() if word in line]
    assert {line.split()[0] for line in told} == {"5", "150"}
