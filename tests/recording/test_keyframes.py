"""Keyframes only save time: whatever is in one, the run comes out as recorded."""

import json
import shutil

import pytest
from backports import zstd

from platformer import snapshots
from platformer.recording import store
from platformer.recording.reader import Recording
from platformer.recording.rerunning import Takeover, world_near
from tests.cli.running import run
from tests.recording.making import edit_header, record, sql

LAST = 400


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("keyframes") / "a.rec"
    with pytest.MonkeyPatch.context() as patch:  # one every two seconds, to keep it short
        patch.setattr(store, "_KEYFRAME_SHARE", 100)
        patch.setattr(store, "_KEYFRAME_GAP", 120)
        return path, record(path, "50 R, 30 RJ, 120 L, 20 J, 100 R, 80 L")[1]


@pytest.fixture
def path(original, tmp_path):
    return tmp_path.joinpath(shutil.copy(original[0], tmp_path))


def resumed_at(path, frames):
    """The tick that simulating starts from. From there it must go as recorded."""
    with Recording(path) as recording:
        played = recording.run()
        world = world_near(recording, played, LAST)
    start, world.watch = world.tick, True
    while world.tick < LAST:
        world.step(*played.input(world.tick + 1))
    assert world.frame() == frames[LAST]
    return start


def store_last(path, data):
    packed = zstd.compress(json.dumps(data).encode())
    sql(path, "UPDATE keyframes SET base = NULL, data = ? WHERE tick = 360", packed)


def last_world(path):
    with Recording(path) as recording:
        return world_near(recording, recording.run(), LAST)


def test_simulating_starts_from_the_last_one(original):
    assert resumed_at(*original) == 360


def test_playing_on_starts_there_too_and_keeps_the_whole_run(original):
    path, frames = original
    with Recording(path) as recording:
        takeover = Takeover(recording, 390)
        assert takeover.session.world.tick == 360
        while not takeover.done:
            takeover.work()
        assert takeover.session.run.buttons == recording.run().buttons[:390]
    assert (takeover.session.frame, takeover.difference) == (frames[390], None)


def test_those_of_another_build_are_not_read(path, original):
    edit_header(path, lambda header: header.update(build="another"))
    assert resumed_at(path, original[1]) == 0


@pytest.mark.parametrize(
    ("damage", "start"),
    [
        ("data = x'00' WHERE tick = 360", 240),
        ("data = substr(data, 1, 40) WHERE tick = 240", 120),
        ("data = 7", 0),
        ("base = tick WHERE tick > 120", 120),
        ("tick = 380 WHERE tick = 360", 240),
    ],
)
def test_a_damaged_one_is_passed_over(path, original, damage, start):
    sql(path, f"UPDATE keyframes SET {damage}")
    assert resumed_at(path, original[1]) == start


@pytest.mark.parametrize(
    "spoil",
    [
        lambda world: setattr(world.player.body, "x", 9.0),
        lambda world: setattr(world, "sleep", None),  # which shows only once a tick runs
    ],
)
def test_a_world_that_is_not_the_recorded_one_is_passed_over(path, original, spoil):
    spoil(world := last_world(path))
    store_last(path, snapshots.encode(world))
    assert resumed_at(path, original[1]) == 240


@pytest.mark.parametrize(
    "name",
    ["os.mkdir", "pathlib.Path.mkdir", "..os.mkdir", "look.folders.os", "content.files.new_file"],
)
def test_one_that_names_code_from_outside_the_simulation_runs_none(path, name, monkeypatch):
    monkeypatch.chdir(path.parent)
    for kinds, nodes in [
        ([[name, "*"]], [[0, "made"]]),
        ([["method"], ["code"]], [[0, {"#": 1}, "mkdir"], [1, name]]),
    ]:
        data = {"format": snapshots.FORMAT, "root": {"#": 0}, "kinds": kinds, "nodes": nodes}
        with pytest.raises(ValueError, match="nothing called"):
            snapshots.decode(data)
        store_last(path, data)
        assert last_world(path).tick == 240
    assert [it.name for it in path.parent.iterdir()] == [path.name]


def test_compare_from_gives_the_same_answer_without_them(path):
    arguments = "compare", path, "--from", 370, "--set", "player:movement.run_speed=1", "--json"
    quick = run(*arguments)
    sql(path, "DELETE FROM keyframes")
    assert run(*arguments) == quick
    assert json.loads(quick.out)["first_difference"] >= 370
