import random
import sqlite3
import subprocess
import sys
import time
import zlib

import pytest

from platformer.character.buttons import NONE
from platformer.content.errors import BadInput
from platformer.recording import format as layout
from platformer.recording.frames import SecondEncoder
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.store import journal_of
from platformer.recording.writer import Recorder
from platformer.world.simulation import Simulation
from tests.cli.running import run
from tests.recording.making import chase, edit_frames, edit_header, record, sql


def test_a_killed_writer_leaves_a_recording_that_verifies(yard):
    path = yard.with_name("killed.rec")
    command = [sys.executable, "-c", "from platformer.cli import main; main()", "simulate"]
    flags = ["--config", yard.with_name("config"), "--ticks", "999999", "--record", path]
    with subprocess.Popen([*command, yard.with_name("yard.yaml"), *flags]) as writer:
        try:
            while writer.poll() is None and not (path.exists() and path.stat().st_size > 20_000):
                time.sleep(0.01)
        finally:
            writer.kill()
    with Recording(path) as recording:
        assert recording.damage is None
        assert recording.last_tick >= 60
        assert not any(verify(recording))


def test_a_write_that_was_interrupted_is_undone(tmp_path):
    record(tmp_path / "a.rec", "120 R")
    db = sqlite3.connect(tmp_path / "a.rec")
    db.execute("PRAGMA cache_size = 1")  # so that the transaction reaches the file early
    db.execute("DELETE FROM extent")
    db.execute("UPDATE frames SET data = zeroblob(200000)")
    for name in ("a.rec", "a.rec-journal"):
        (tmp_path / name.replace("a.", "b.")).write_bytes((tmp_path / name).read_bytes())
    db.close()
    assert run("verify", tmp_path / "b.rec").status == 0
    assert not journal_of(tmp_path / "b.rec").exists()


def test_an_interrupt_within_a_frame_leaves_a_whole_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    world = Simulation(chase(), watch=True)
    with pytest.raises(KeyboardInterrupt), Recorder(world, tmp_path / "a.rec") as recorder:
        for tick in range(1, 62):
            if tick == 61:
                monkeypatch.setattr(SecondEncoder, "_actor", interrupt)
            world.step(0)
            recorder.add(0, (), world.frame())
    assert "ticks 0 to 60 go exactly" in run("verify", tmp_path / "a.rec").out


def test_each_finished_second_can_be_read_while_the_writer_runs(tmp_path):
    world = Simulation(chase(), watch=True)
    with Recorder(world, tmp_path / "a.rec") as recorder:
        for _ in range(130):
            world.step(0)
            recorder.add(0, (), world.frame())
        with Recording(tmp_path / "a.rec") as recording:
            assert recording.last_tick == 120


def test_a_full_disk_is_reported_once_and_the_run_goes_on(tmp_path):
    world, errors = Simulation(chase(), watch=True), []
    recorder = Recorder(world, tmp_path / "a.rec")
    recorder._store._db.execute("PRAGMA max_page_count = 16")
    for _ in range(900):
        world.step(0)
        try:
            recorder.add(0, (), world.frame())
        except BadInput as error:
            errors.append(str(error))
    with Recording(tmp_path / "a.rec") as recording:
        [error] = errors
        assert f"disk is full; it is whole up to tick {recording.last_tick}" in error
        assert not any(verify(recording))
    recorder.save_clip(tmp_path / "clip.rec")
    with Recording(tmp_path / "clip.rec") as clip:
        assert clip.last_tick == 900


@pytest.mark.parametrize(
    ("name", "cause"),
    [("taken", "already exists"), ("", "is a folder"), ("no/a.rec", "no folder"), ("x" * 300, "")],
)
def test_a_path_that_cannot_be_used_is_refused_and_nothing_changes(tmp_path, name, cause):
    (tmp_path / "taken").write_bytes(b"precious")
    with pytest.raises(BadInput, match=cause or "cannot be written"):
        Recorder(Simulation(chase()), tmp_path / name)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"taken": b"precious"}


def test_overwriting_drops_the_old_files_journal(tmp_path):
    (tmp_path / "a.rec").write_bytes(b"old")
    journal_of(tmp_path / "a.rec").write_bytes(b"old")
    Recorder(Simulation(chase()), tmp_path / "a.rec", overwrite=True).close()
    assert [path.name for path in tmp_path.iterdir()] == ["a.rec"]
    assert run("verify", tmp_path / "a.rec").status == 0


def test_a_file_cut_off_anywhere_fails_verify_and_offers_what_is_whole(tmp_path):
    _, frames = record(tmp_path / "a.rec", "300 RJ, 300 L, 300 R")
    whole, cut, reached = (tmp_path / "a.rec").read_bytes(), tmp_path / "cut.rec", []
    for size in [*range(10, len(whole), 900), len(whole) - 1]:
        cut.write_bytes(whole[:size])
        try:
            with Recording(cut) as recording:
                assert "cut off" in recording.damage.cause
                last = recording.frame(recording.last_tick)
                assert last.actors[0] == frames[last.tick].actors[0]
                reached.append(last.tick)
        except BadInput as error:
            assert "cut off" in str(error)
            assert not reached
    assert reached == sorted(reached)
    assert reached[-1] >= 780
    cut.write_bytes(whole[: len(whole) * 3 // 4])
    verified, explained = run("verify", cut), run("explain", cut)
    assert (verified.status, explained.status) == (2, 0)
    assert "cut off" in verified.err
    assert "of 900 can be read" in explained.err
    assert "chase" in explained.out


def test_a_damaged_second_is_passed_over(yard):
    [(data,)] = sql(yard, "SELECT data FROM frames WHERE second = 2")
    sql(yard, "UPDATE frames SET data = ? WHERE second = 2", data[:50] + b"?!" + data[52:])
    explained = run("explain", yard)
    assert explained.err.count("ticks 61 to 120 cannot be read") == 1
    assert "is hit by guard" in explained.out
    assert run("verify", yard).status == 2


def test_flipped_bytes_are_never_misread(tmp_path):
    record(tmp_path / "a.rec", "60 RJ, 70 L")
    whole, chance, refused = (tmp_path / "a.rec").read_bytes(), random.Random(0), 0
    with Recording(tmp_path / "a.rec") as recording:
        truth = recording.run(), list(recording.frames())
    used = [index for index, byte in enumerate(whole) if byte]
    for index in [*chance.sample(used, 80), *range(16, 120, 3)]:
        damaged = bytearray(whole)
        damaged[index] ^= 1 << chance.randrange(8)
        (tmp_path / "b.rec").write_bytes(damaged)
        try:
            with Recording(tmp_path / "b.rec") as recording:
                assert recording.damage or (recording.run(), list(recording.frames())) == truth
        except BadInput:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("command", ["explain", "verify", "compare", "replay"])
def test_other_files_are_named_for_what_they_are(yard, command):
    sql(yard.with_name("other.db"), "CREATE TABLE notes (text)")
    yard.with_name("empty").touch()
    sql(yard, "PRAGMA user_version = 99")
    causes = {
        "other.db": "is not a recording",
        "trace.jsonl": "is not a recording",
        "empty": "is empty",
        "config": "is not a file",
        "absent": "there is no such file",
        "yard.rec": "is in the newer format 99",
    }
    for name, cause in causes.items():
        result = run(command, yard.with_name(name))
        assert result.status == 2
        assert f"{name}: {cause}" in result.err


def test_a_setting_from_a_newer_release_is_named(yard):
    edit_header(yard, lambda header: header["level"].update(weather="rain"))
    assert "level.weather, from a newer release" in run("explain", yard).err


def test_unpacking_is_bounded(yard, monkeypatch):
    monkeypatch.setattr(layout, "MAX_UNPACKED", 2**20)
    sql(yard, "UPDATE header SET data = ?", zlib.compress(b" " * 2**24))
    assert "unpacks to more than 1 MB" in run("explain", yard).err


def test_a_view_in_place_of_a_table_is_not_run(yard):
    sql(yard, "DROP TABLE header")
    sql(yard, "CREATE VIEW header AS SELECT 1 AS data")
    assert "tables are not a recording's" in run("explain", yard).err


@pytest.mark.parametrize(("column", "value"), [(0, "nobody"), (1, "far"), (1, 1e300), (8, 99999)])
def test_a_frame_that_makes_no_sense_is_damage(yard, column, value):
    edit_frames(yard, lambda row: row[1][1].__setitem__(column, value))
    result = run("explain", yard, "--tick", 5)
    assert result.status == 2
    assert "is damaged" in result.err


def test_awkward_file_names_work(tmp_path):
    path = tmp_path / "50% #1 é &mode=rw.rec"
    record(path, "5 R")
    assert run("verify", path).status == 0


def test_a_flush_stores_every_tick_so_far_and_recording_goes_on(tmp_path):
    world = Simulation(chase(), watch=True)
    with Recorder(world, tmp_path / "a.rec") as recorder:
        for pause in (10, 11, 60, 60, 75):
            while world.tick < pause:
                world.step(NONE)
                recorder.add(NONE, (), world.frame())
            recorder.flush()
            with Recording(tmp_path / "a.rec") as recording:
                assert recording.last_tick == pause
                assert not any(verify(recording))
