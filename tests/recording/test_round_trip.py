import tracemalloc
from array import array

import pytest

from platformer.reasons import JUMPING
from platformer.recording.differences import Differ
from platformer.recording.format import unpack
from platformer.recording.frames import COLUMNS, SecondDecoder, SecondEncoder
from platformer.recording.inputs import Run
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify, world_near
from platformer.recording.writer import Recorder
from platformer.sensors.notes import Arc, Ray
from platformer.world.archetype import Spawn
from platformer.world.commands import AddEnemy, Cheat, ReplaceLevel, Retune, TakeOver, Teleport
from platformer.world.simulation import Simulation
from tests.helpers import archetype, buttons, level, run
from tests.recording.making import FIELD, chase, edit_frames, edit_header, record


def bodies(frame):
    return frame._replace(actors=tuple(actor._replace(mind=None) for actor in frame.actors))


@pytest.mark.parametrize("ticks", [0, 1, 59, 60, 61, 200])
def test_every_frame_comes_back_in_any_order(tmp_path, ticks):
    _, frames = record(tmp_path / "a.rec", f"{ticks} RJ")
    with Recording(tmp_path / "a.rec") as recording:
        assert (recording.first_tick, recording.last_tick) == (0, ticks)
        assert list(recording.run().buttons) == buttons(f"{ticks} RJ")
        for frame in reversed(frames):
            stored = recording.frame(frame.tick)
            assert bodies(stored) == bodies(frame)
            assert stored.actors[1].mind.reason == frame.actors[1].mind.reason
            assert Differ().frames(stored, frame, minds=True) is None
    assert [path.name for path in tmp_path.iterdir()] == ["a.rec"]


def test_rays_keep_three_decimals_and_lines_two():
    frame = Simulation(chase(), watch=True).frame()
    line = ((1.234, 5.678), (-2.001, 0.004))
    mind = frame.actors[1].mind._replace(
        reason=(JUMPING, 1 / 3, float("inf")),
        rays=(Ray("gap", 16.12345, 1.5, 3.0004, -2.25, True),),
        arcs=(Arc("pit", line),),
        path=line,
        route=line[::-1],
    )
    frame = frame._replace(actors=(frame.actors[0], frame.actors[1]._replace(mind=mind)))
    encoder = SecondEncoder(0)
    encoder.add(frame)
    encoder.add(frame)
    stored = SecondDecoder(unpack(encoder.packed().data)).frame(1).actors[1].mind
    assert stored.reason == mind.reason
    assert stored.rays[0][1:5] == pytest.approx((16.123, 1.5, 3.0, -2.25), abs=1e-9)
    assert stored.arcs == (Arc("pit", ((1.23, 5.68), (-2.0, 0.0))),)
    assert stored.path == stored.route[::-1] == stored.arcs[0].points


def test_commands_are_kept_and_verify(tmp_path):
    wide = level(FIELD.replace(".P.......#", ".P......##"), enemy={"health": 7})
    commands = {
        1: (Cheat(invulnerable=True),),
        30: (AddEnemy(spawn=Spawn(id="late", at=(5, 1))), Teleport(to=(3, 2))),
        60: (Retune(actors=("e1",), settings=archetype(health=9)),),
        61: (TakeOver(actor="late"),),
        100: (ReplaceLevel(level=wide),),
    }
    record(tmp_path / "a.rec", "130 R", commands=commands)
    with Recording(tmp_path / "a.rec") as recording:
        assert recording.run().commands == commands
        healths = [
            [e.settings.health for e in recording.level_at(t).enemies] for t in (100, 29, 60)
        ]
        assert healths == [[7], [3], [9, 3]]
        assert not any(verify(recording))


def test_a_clip_trims_frames_and_keeps_every_input(tmp_path, short_clips):
    script = "100 R, 20 LJ, 300 -, 15 L"
    recorder, frames = record(None, script, commands={5: (Teleport(to=(4, 1)),)})
    recorder.save_clip(tmp_path / "clip.rec")
    with Recording(tmp_path / "clip.rec") as clip:
        assert clip.last_tick == 435
        assert 3 * 60 <= clip.last_tick - clip.first_tick <= 5 * 60
        assert 0 < world_near(clip, clip.run(), clip.first_tick).tick <= clip.first_tick
        assert list(clip.run().buttons) == buttons(script)
        assert bodies(clip.frame(clip.first_tick)) == bodies(frames[clip.first_tick])
        assert clip.frame(clip.first_tick).actors[1].mind is not None
        assert not any(verify(clip))


def test_a_file_begun_in_mid_second_of_a_run_that_was_taken_over(tmp_path):
    world = Simulation(chase(), watch=True)
    run(world, "75 R")
    recorder = Recorder(world, past=Run(chase(), 0, array("H", buttons("75 R"))))
    for tick in range(76, 191):
        if tick == 90:
            recorder.start(tmp_path / "a.rec")
        world.step(1)
        recorder.add(1, (), world.frame())
    recorder.close()
    with Recording(tmp_path / "a.rec") as recording:
        assert [frame.tick for frame in recording.frames()] == list(range(75, 191))
        assert not any(verify(recording))


def test_a_recorder_refuses_to_miss_an_input():
    world = Simulation(chase())
    recorder = Recorder(world)
    run(world, 2)
    with pytest.raises(ValueError, match="tick 1 is next"):
        recorder.add(0, (), world.frame())
    with pytest.raises(ValueError, match="begin at tick 0"):
        Recorder(world)


def test_frames_older_than_a_clip_are_let_go():
    world = Simulation(chase(), watch=True)
    recorder, frame = Recorder(world), run(world, 1)[0]

    def held_after(first, last):
        for tick in range(first, last + 1):
            actors = (frame.actors[0]._replace(x=tick**0.5),)
            recorder.add(0, (), frame._replace(tick=tick, actors=actors))
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        growth = -held_after(1, 2400) + held_after(2401, 6000)
    finally:
        tracemalloc.stop()
    assert growth < 3 * 3600  # the buttons take two bytes a tick; the frames would take over ten


def test_columns_are_matched_by_name(tmp_path):
    _, frames = record(tmp_path / "a.rec", "10 R")

    def reorder(row):
        for actor in row[1]:
            actor[:] = [*reversed(actor), "a column of some other release"]

    names = [*reversed(COLUMNS.fields["ActorFrame"]), "mood"]
    edit_frames(tmp_path / "a.rec", reorder)
    edit_header(tmp_path / "a.rec", lambda header: header["fields"].update(ActorFrame=names))
    with Recording(tmp_path / "a.rec") as recording:
        assert Differ().frames(recording.frame(10), frames[10], minds=True) is None


def test_a_field_that_a_file_lacks_takes_its_default_and_is_not_compared(tmp_path):
    record(tmp_path / "a.rec", "10 R")
    column = COLUMNS.fields["ActorFrame"].index("mode")
    edit_frames(tmp_path / "a.rec", lambda row: [actor.pop(column) for actor in row[1]])
    edit_header(tmp_path / "a.rec", lambda header: header["fields"]["ActorFrame"].remove("mode"))
    with Recording(tmp_path / "a.rec") as recording:
        assert recording.frame(10).actors[0].mode == ""
        assert not any(verify(recording))


def test_a_setting_that_a_file_lacks_takes_its_default(tmp_path):
    record(tmp_path / "a.rec", "10 R")
    edit_header(tmp_path / "a.rec", lambda h: h["level"]["enemies"][0]["settings"].pop("sensors"))
    with Recording(tmp_path / "a.rec") as recording:
        assert recording.header.level == chase()
