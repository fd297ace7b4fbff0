"""Recordings of enemies with states, attacks, summons, ears and plug-ins of their own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from platformer.recording.reader import Recording
from tests.cli.running import run
from tests.content.typing_files import FLAT, in_empty_folder, write  # noqa: F401
from tests.recording.making import edit_header

RUN_PY = Path(__file__).resolve().parents[2] / "run.py"
BOAR = """\
health: 4
hearing: {radius: 3}
numbers: {paw_time: 0.6}
attacks: {call: {kind: summon, summons: piglet, most: 1, windup: 0.1}}
start: graze
states:
  graze: {go: {paw: sees}}
  paw: {do: face, go: {rush: time > paw_time, graze: distance < 3}}
  rush: {do: [{attack: call}, {press: F}], set: {movement: {run_speed: 4}}}
phases: {late: {when: time > 1, set: {numbers: {paw_time: 0.2}}}}
"""
LEVEL = """\
grid: |
  ................
  .P.....e........
  ################
legend: {e: {enemy: boar, facing: left}}
"""


def recorded(boar=BOAR, script="5 R\n145 -"):
    write("config/boar.yaml", boar)
    write("config/piglet.yaml", "health: 1\nmovement: {run_speed: 2}")
    flags = "--inputs", write("script.txt", script), "--record", "a.rec"
    result = run("simulate", write("a.yaml", LEVEL), *flags)
    assert result.status == 0, result.err
    return "a.rec"


def test_explain_gives_each_change_of_state_its_cause():
    out = run("explain", recorded()).out
    assert "enters rush: time > paw_time (0.62 > 0.6)" in out
    assert "begins phase late" in out
    assert "not heard: 6.0 away, hearing.radius is 3" in out
    assert "is summoned by boar-1" in run("explain", "a.rec", "--actor", "piglet#1").out
    assert run("verify", "a.rec").status == 0


def test_one_tick_lists_the_exits_that_did_not_hold():
    out = run("explain", recorded(script="150 -"), "--tick", 30, "--actor", "boar-1").out
    assert "rush: in 0.2 s" in out
    assert "graze: when distance < 3 (it is 6)" in out
    assert "piglet#1 (piglet, careful)" in run("explain", "a.rec", "--tick", 150).out


@pytest.mark.parametrize(
    ("flag", "key"),
    [
        ("numbers.paw_time=0.1", "numbers.paw_time"),
        ("attacks.call.recovery=0.5", "attacks.call.recovery"),
        ("boar:states.rush.set.movement.run_speed=9", "states.rush.set.movement.run_speed"),
        ("boar:states.paw.go.chase=time > 0.1", "states.paw.go.chase"),
        ("piglet:movement.run_speed=9", "summoned.piglet.movement.run_speed"),
    ],
)
def test_compare_reaches_whatever_has_a_name(flag, key):
    report = json.loads(run("compare", recorded(), "--json", "--set", flag).out)
    assert key in [change["key"] for change in report["settings"]]
    assert report["first_difference"] > 0


def test_compare_calls_what_a_trigger_spawns_by_its_own_name():
    level = f"{LEVEL}triggers: [{{when: x > 0, do: {{spawn: grunt, at: [4, 1]}}}}]"
    write("config/boar.yaml", "health: 1")
    assert run("simulate", write("a.yaml", level), "--ticks", 9, "--record", "a.rec").status == 0
    out = run("compare", "a.rec", "--set", "grunt:health=77").out
    assert "  grunt: health from " in out and "player: " not in out


def test_compare_notices_that_exits_have_changed_places():
    recorded(BOAR.replace("distance < 3", "time > 0.6"))
    assert "No settings changed" in run("compare", "a.rec").out
    swapped = "graze: time > 0.6, rush: time > paw_time"
    write("config/boar.yaml", BOAR.replace("rush: time > paw_time, graze: distance < 3", swapped))
    assert "states.paw.go from [rush, graze] to [graze, rush]" in run("compare", "a.rec").out


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"movement": {"run_speed": "x"}}, "is damaged"), ({"wings": 2}, "from a newer release")],
)
def test_a_stored_set_that_makes_no_sense_is_refused(changes, cause):
    def spoil(header):
        header["level"]["enemies"][0]["settings"]["states"]["rush"]["set"] = changes

    edit_header(recorded(), spoil)
    result = run("explain", "a.rec", "--tick", 100)
    assert result.status == 2 and cause in result.err


def test_a_recording_opens_without_its_plug_in_and_verify_names_it():
    write("config/boar.yaml", "start: a\nstates: {a: {do: hop}}")
    write("a.yaml", LEVEL)
    write(
        "hop.py",
        "import platformer\n"
        "@platformer.action('hop')\n"
        "def hop(me): return platformer.Buttons.JUMP\n",
    )
    command = [sys.executable, RUN_PY, "simulate", "a.yaml", "--ticks", "9", "--record", "a.rec"]
    subprocess.run([*command, "--plugin", "hop.py"], check=True, capture_output=True)
    with Recording(Path("a.rec")) as recording:
        assert recording.header.plugins == ("hop",)
    assert "Jump" in run("explain", "a.rec", "--tick", 5).out
    for command in ("verify", "compare"):
        result = run(command, "a.rec")
        assert (result.status, result.err) == (
            2,
            "a.rec: it needs a plug-in for hop: add --plugin FILE\n",
        )


def test_rules_are_recorded_and_explained():
    rules = "{vars: {n: 2}, on: {spawned: [{let: {n: n + 1}}, {heal: 1, if: n > 5}]}}"
    write("a.yaml", FLAT + f"enemies: [{{id: it, at: [8, 1], set: {rules}}}]")
    run("simulate", "a.yaml", "--ticks", 5, "--record", "a.rec")
    log = run("explain", "a.rec").out
    assert "on spawned: n 2 to 3" in log and "on spawned: no heal: n > 5, it is 3" in log
    assert "n = 3" in run("explain", "a.rec", "--tick", 4).out
    assert run("verify", "a.rec").status == 0
