import json
import shutil

import pytest

from platformer.content.load import Options, load_level
from platformer.content.script import read_script
from platformer.recording.format import Origin
from platformer.world.archetype import Spawn
from platformer.world.commands import AddEnemy, Retune
from platformer.world.frame import Frame, FrameEvent
from tests.cli.running import run
from tests.helpers import archetype, level
from tests.recording.conftest import THUG, YARD
from tests.recording.making import FIELD, edit_frames, edit_header, record


def trace(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def compared(path, *flags):
    result = run("compare", path, "--json", *flags)
    assert result.status == 0, result.err
    return json.loads(result.out)


def retype(yard, extra):
    (yard.parent / "config/thug.yaml").write_text(THUG + extra, encoding="utf-8")


def test_explain_has_a_line_for_each_change_of_state_and_none_for_drifting_numbers(yard):
    lines = run("explain", yard, "--actor", "guard").out.splitlines()[2:]
    told = {(int(line.split()[0]), line.split()[3]) for line in lines}
    states = [line["actors"][1]["state"] for line in trace(yard.with_name("trace.jsonl"))]
    changes = {(n, state) for n, state in enumerate(states) if not n or state != states[n - 1]}
    assert {"idle", "alert", "chase"} <= {state for _, state in changes}
    assert changes <= told
    assert len(lines) < 25
    assert not any("sleeper" in line for line in lines)


def test_explain_says_why_something_did_not_happen(yard):
    assert "player not seen: 10.0 away, vision.calm.radius is 8" in run("explain", yard).out


def test_explain_one_tick(yard):
    lines = trace(yard.with_name("trace.jsonl"))
    line = next(line for line in lines if "L" in line["actors"][1]["buttons"])
    guard = line["actors"][1]
    out = run("explain", yard, "--tick", line["tick"], "--actor", "guard").out
    for expected in ("guard (thug, reactive): chase", "Left", guard["reason"], f"{guard['x']:.2f}"):
        assert expected in out
    gap = guard["x"] - line["actors"][0]["x"] - 0.75
    assert float(out.partition("not yet: the player is ")[2][:3]) == pytest.approx(gap, abs=0.1)
    assert out.count("\n  ray ") == len(guard["sensors"]) > 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--actor", "gaurd"], "Did you mean 'guard'?"),
        (["--tick", "331"], "it holds ticks 0 to 330"),
        (["--tick", "-1"], "there is no tick -1"),
        (["--from", "9", "--to", "3"], "--from 9 comes after --to 3"),
    ],
)
def test_explain_refuses_what_is_not_there(yard, flags, cause):
    result = run("explain", yard, *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_explain_tells_of_commands_and_keeps_names_as_text(tmp_path):
    start = level(FIELD).model_copy(update={"name": "[red]\x1b[2J"})
    commands = {9: (Retune(actors=("e1",), settings=archetype(health=5)),)}
    record(tmp_path / "a.rec", "10 -", start=start, commands=commands)
    out = run("explain", tmp_path / "a.rec").out
    assert "is retuned: health from 3 to 5" in out
    assert out.startswith("[red]?[2J")


def test_a_recording_needs_no_other_file(yard):
    shutil.rmtree(yard.with_name("config"))
    yard.with_name("yard.yaml").unlink()
    assert run("verify", yard).status == 0
    assert "guard" in run("explain", yard).out
    result = run("compare", yard)
    assert result.status == 2
    assert "thug" in result.err
    assert "--config" in result.err


def test_verify_names_the_first_tick_actor_and_field(yard):
    def nudge(row):
        row[1][2][2] += 1e-5 if row[0] >= 123 else 0

    edit_frames(yard, nudge)
    result = run("verify", yard)
    assert result.status == 1
    assert "tick 123, sleeper, y: recorded 1.00001, now 1" in result.out


def test_verify_notices_a_different_thought(yard):
    def sharpen(header):
        header["level"]["enemies"][1]["settings"]["vision"]["calm"]["radius"] = 8.5

    edit_header(yard, sharpen)
    assert "tick 0, sleeper, cone" in run("verify", yard).out


def test_compare_finds_nothing_when_nothing_has_changed(yard, monkeypatch):
    monkeypatch.chdir(yard.with_name("config"))
    for flags in ([], ["--hold"]):
        report = compared(yard, *flags)
        assert (report["first_difference"], report["settings"]) == (None, [])


def test_compare_agrees_with_simulating_again(yard):
    retype(yard, "movement: {run_speed: 3}\n")
    again = yard.with_name("again.jsonl")
    flags = "--config", yard.with_name("config"), "--inputs", yard.with_name("script.txt")
    run("simulate", yard.with_name("yard.yaml"), *flags, "--seed", 7, "--trace", again)
    pairs = list(zip(trace(yard.with_name("trace.jsonl")), trace(again), strict=True))

    def first(actor):
        return next(
            a["tick"] for a, b in pairs if a["actors"][actor]["x"] != b["actors"][actor]["x"]
        )

    report = compared(yard)
    assert report["first_difference"] == first(1)
    assert report["blind_from"] == pytest.approx(first(0), abs=1)
    change = {"actor": "guard", "key": "movement.run_speed", "recorded": 8, "now": 3}
    assert change in report["settings"]
    assert [a["first_difference"] is None for a in report["actors"]] == [False, False, True]
    text = run("compare", yard).out
    assert "guard, sleeper: movement.run_speed from 8 to 3" in text
    assert "play blind" in text


def test_a_setting_that_changes_no_deed_is_no_difference(yard):
    report = compared(yard, "--set", "vision.chase.radius=15")
    assert report["first_difference"] is None
    assert len(report["settings"]) == 2


def test_hold_keeps_the_player_on_the_recorded_path(yard):
    free, held = (compared(yard, "--set", "attack.windup=2", *f) for f in ([], ["--hold"]))
    assert free["actors"][0]["now"]["ended_at"] != free["actors"][0]["recorded"]["ended_at"]
    assert held["actors"][0]["now"]["ended_at"] == held["actors"][0]["recorded"]["ended_at"]
    assert held["blind_from"] is None


def test_hold_adds_no_difference_of_its_own(tmp_path):
    _, frames = record(tmp_path / "a.rec", "20 RJ, " * 5 + "300 RA")
    assert any(frame.actors[0].stunned for frame in frames)
    assert compared(tmp_path / "a.rec", "--hold")["first_difference"] is None


def test_a_held_player_survives_a_first_difference_that_would_kill(yard):
    player = compared(yard, "--set", "attack.damage=99", "--hold")["actors"][0]
    assert player["now"]["hits_taken"] > 0
    assert player["now"]["died"] is None


def test_compare_reads_the_levels_own_set_again_but_not_its_layout(yard):
    edited = YARD.replace("id: guard}", "id: guard, set: {health: 9}}").replace("#..#", "####")
    yard.with_name("yard.yaml").write_text(edited, encoding="utf-8")
    assert compared(yard)["settings"] == [
        {"actor": "guard", "key": "health", "recorded": 3, "now": 9}
    ]
    assert "the layout as recorded is used" in run("compare", yard).err
    yard.with_name("yard.yaml").unlink()
    assert compared(yard)["first_difference"] is None


def test_tuning_during_play_is_kept_but_for_what_has_changed_since(yard):
    loaded = load_level(yard.with_name("yard.yaml"), Options(config=yard.with_name("config")))
    guard = loaded.level.enemies[0]
    tuned = archetype(guard.settings.model_dump(), vision={"always_aware": True})
    commands = {
        5: (Retune(actors=("guard",), settings=tuned),),
        9: (AddEnemy(spawn=guard.model_copy(update={"id": "twin", "at": (6, 1)})),),
    }
    path = yard.with_name("tuned.rec")
    record(path, "120 -", start=loaded.level, commands=commands, origin=Origin.of(loaded))
    assert compared(path)["first_difference"] is None
    report = compared(path, "--set", "movement.run_speed=0")
    ends = {actor["id"]: actor["now"] for actor in report["actors"]}
    assert (ends["guard"]["ended_at"], ends["twin"]["ended_at"]) == ([12.5, 1], [6, 1])
    assert ends["guard"]["noticed"] < 20


def test_a_value_that_was_tuned_and_then_saved_is_no_change(yard):
    loaded = load_level(yard.with_name("yard.yaml"), Options(config=yard.with_name("config")))
    commands = {
        tick: (Retune(actors=("guard", "sleeper"), settings=tuned),)
        for tick, speed in ((70, 5), (80, 3))
        for tuned in [
            archetype(loaded.level.enemies[0].settings.model_dump(), movement={"run_speed": speed})
        ]
    }
    path = yard.with_name("tuned.rec")
    record(path, "15 R, 120 -", start=loaded.level, commands=commands, origin=Origin.of(loaded))
    retype(yard, "movement: {run_speed: 3}\nhealth: 9\n")
    assert {change["key"] for change in compared(path)["settings"]} == {"health"}
    retype(yard, "movement: {run_speed: 3}\n")
    assert compared(path)["first_difference"] is None
    assert compared(path, "--set", "movement.run_speed=3")["settings"][0]["now"] == 3
    retype(yard, "movement: {run_speed: 5}\n")
    assert compared(path)["settings"][0]["now"] == 5


def test_a_clip_finds_a_difference_from_before_its_frames(tmp_path, short_clips):
    recorder, _ = record(tmp_path / "whole.rec", "330 -")
    recorder.save_clip(tmp_path / "clip.rec")
    whole, clip = (
        compared(tmp_path / name, "--set", "movement.run_speed=3")
        for name in ("whole.rec", "clip.rec")
    )
    assert clip == whole
    assert 0 < clip["first_difference"] < 60


def test_an_exported_trace_is_the_simulated_one(yard):
    assert run("export", yard, yard.with_name("out.jsonl")).status == 0
    exported, simulated = trace(yard.with_name("out.jsonl")), trace(yard.with_name("trace.jsonl"))
    for line in (*exported, *simulated):
        for actor in line["actors"][1:]:
            actor["sensors"] = [(ray["sensor"], ray["hit"]) for ray in actor["sensors"]]
    assert exported == simulated
    run("export", yard, yard.with_name("part.jsonl"), "--from", 59, "--to", 62)
    assert [line["tick"] for line in trace(yard.with_name("part.jsonl"))] == [59, 60, 61, 62]


def test_an_exported_script_holds_the_buttons(yard):
    run("export", yard, yard.with_name("out.txt"))
    assert read_script(yard.with_name("out.txt")) == read_script(yard.with_name("script.txt"))
    run("export", yard, yard.with_name("part.txt"), "--from", 30, "--to", 52)
    assert yard.with_name("part.txt").read_text(encoding="utf-8") == "1 -\n20 R\n2 -\n"


def test_export_overwrites_only_when_asked(yard):
    out = yard.with_name("out.txt")
    out.write_text("precious", encoding="utf-8")
    assert run("export", yard, out).status == 2
    assert run("export", yard, out, "--force", "--from", 999).status == 2
    assert out.read_text(encoding="utf-8") == "precious"
    assert run("export", yard, out, "--force").status == 0
    assert out.read_text(encoding="utf-8").startswith("30 -")
    assert not list(yard.parent.glob(".*"))


def test_export_names_the_kinds_that_it_writes(yard):
    result = run("export", yard, yard.with_name("out.avi"))
    assert result.status == 2
    assert ".png, .gif, .mp4, .jsonl or .txt" in result.err


def test_compare_can_try_another_start_or_seed(yard):
    assert compared(yard, "--seed", 7, "--start", "2.5,1")["settings"] == []
    moved = compared(yard, "--start", "4,1")
    assert moved["first_difference"] == 0
    assert moved["settings"] == [
        {"actor": "player", "key": "start", "recorded": [2.5, 1], "now": [4, 1]}
    ]
    patrols = yard.with_name("patrols.rec")
    run(
        "simulate",
        yard.with_name("yard.yaml"),
        "--config",
        yard.with_name("config"),
        "--record",
        patrols,
        "--set",
        "behaviour.idle_time=[0, 3]",
    )
    assert compared(patrols)["first_difference"] is None
    assert compared(patrols, "--seed", 1)["first_difference"] > 0
    assert "level: seed from 0 to 1" in run("compare", patrols, "--seed", 1).out


def test_compare_points_out_a_flag_that_meets_nobody(yard):
    assert "there is no brute here" in run("compare", yard, "--set", "brute:health=1").err
    assert run("compare", yard, "--set", "thug:health=1", "--set", "player:health=2").err == ""


@pytest.mark.parametrize("name", ["map.tmj", "notes.jsonl"])
def test_a_trace_replaces_no_other_json(tmp_path, name):
    (path := tmp_path / name).write_text('{"tick": 3, "width": 9}', encoding="utf-8")
    assert "--force" in run("simulate", "meadow", "--ticks", 1, "--trace", path).err
    assert path.read_text(encoding="utf-8") == '{"tick": 3, "width": 9}'


def test_a_line_break_in_an_id_breaks_no_row(tmp_path):
    start = level(FIELD, enemies=[Spawn(id="two\nlines\t\u2028", at=(3, 1))])
    record(tmp_path / "a.rec", "90 -", start=start.model_copy(update={"name": "a\r\nb"}))
    title, heading, *rows = run("explain", tmp_path / "a.rec").out.splitlines()
    assert title.startswith("a\\r\\nb") and any("two\\nlines" in row for row in rows)
    assert all(row[:6].strip().isdigit() for row in rows)
    assert {row.index(" idle ") + 1 for row in rows if " idle " in row} == {heading.index("state")}


def test_a_trace_replaces_an_earlier_trace_but_never_a_recording(yard):
    before = yard.read_bytes()
    assert run("simulate", "meadow", "--ticks", 1, "--trace", yard).status == 2
    assert yard.read_bytes() == before
    for _ in range(2):
        assert run("simulate", "meadow", "--ticks", 1, "--trace", yard.with_name("t")).status == 0


def test_other_words_for_the_same_event_are_no_difference_between_releases(yard):
    events, cause = Frame._fields.index("events"), FrameEvent._fields.index("cause")

    def reword(row):
        for event in row[events]:
            event[cause] = event[cause] and "as it used to be put"

    edit_frames(yard, reword)
    assert compared(yard)["first_difference"] is None
    said = run("verify", yard).out
    assert "recorded guard entered (x 12.5, y 1, state alert, cause as it used to be put)" in said
    edit_header(yard, lambda header: header.update(release="0.0.1"))
    assert run("verify", yard).status == 0
