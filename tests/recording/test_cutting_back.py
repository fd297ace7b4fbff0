"""After a rewind, a recording holds the run as it finally went."""

import pytest

from platformer.character.buttons import JUMP, LEFT, RIGHT
from platformer.recording import writer
from platformer.recording.inputs import CommandLog
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.writer import Recorder
from platformer.world.archetype import Spawn
from platformer.world.commands import AddEnemy, Cheat
from platformer.world.simulation import Simulation
from tests.recording.making import chase

ADDED = {tick: (AddEnemy(spawn=Spawn(id=f"new{tick}", at=(12, 1))),) for tick in (60, 100, 190)}


def play(world, held, until, recorder=None):
    while world.tick < until:
        commands = ADDED.get(world.tick + 1, ())
        world.step(held, commands)
        if recorder:
            recorder.add(held, commands, world.frame())
    return world


@pytest.mark.parametrize("tick", [0, 60, 61, 100, 185, 200])
@pytest.mark.parametrize("begun_at", [0, 195])
def test_the_file_and_a_clip_verify_after_a_cut(tmp_path, monkeypatch, tick, begun_at):
    monkeypatch.setattr(writer, "CLIP_SECONDS", 1)  # so that some cuts go beyond what is in memory
    world = Simulation(chase(), watch=True)
    with Recorder(world) as recorder:
        play(world, RIGHT, begun_at, recorder)
        recorder.start(tmp_path / "run.rec")
        play(world, RIGHT, 200, recorder)
        earlier = play(Simulation(chase(), watch=True), RIGHT, tick)
        recorder.cut_back(earlier)
        with Recording(tmp_path / "run.rec") as recording:
            assert recording.last_tick == tick
        play(earlier, LEFT | JUMP, tick + 45, recorder)
        recorder.save_clip(tmp_path / "clip.rec")
    for name in ("run.rec", "clip.rec"):
        with Recording(tmp_path / name) as recording:
            assert list(recording.run().buttons) == [RIGHT] * tick + [LEFT | JUMP] * 45
            assert not any(verify(recording))


@pytest.mark.parametrize("tick", [0, 239, 240, 500, 720, 800])
def test_commands_that_wait_on_disk_are_cut_too(tick):
    before, after = (Cheat(unseen=True),), (Cheat(),)
    log = CommandLog((when, before) for when in range(1, 721))
    log.cut_back(tick)
    for when in range(tick + 1, 1100):
        log.add(when, after)
    wanted = dict.fromkeys(range(1, min(tick, 720) + 1), before)
    assert log == wanted | dict.fromkeys(range(tick + 1, 1100), after)
    assert len(log) == len(list(log))
