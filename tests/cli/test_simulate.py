import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

RUN_PY = Path(__file__).resolve().parents[2] / "run.py"
LEVEL = "grid: |\n  .P....G.......g.\n  ################\nlegend: {g: {enemy: grunt}}\n"


@pytest.fixture(autouse=True)
def files(in_empty_folder):  # noqa: F811
    write("a.yaml", LEVEL)
    write("in.txt", "3 RW\n2 -\n")


def trace(*flags):
    result = run("simulate", "a.yaml", "--trace", "-", *flags)
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_it_runs_for_the_script_or_the_ticks_or_600():
    assert [line["tick"] for line in trace("--inputs", "in.txt")] == [0, 1, 2, 3, 4, 5]
    assert [len(trace(*flags)) for flags in ([], ["--ticks", 0])] == [601, 1]


def test_a_line_has_the_buttons_of_its_tick_and_nothing_is_held_after_the_script():
    lines = trace("--inputs", write("in.txt", "2 RW"), "--ticks", 3)
    assert [line["actors"][0]["buttons"] for line in lines] == ["", "RW", "RW", ""]


def test_it_stops_when_the_level_is_won():
    lines = trace("--inputs", write("in.txt", "500 R"))
    assert len(lines) < 60
    assert "won" in [event["type"] for event in lines[-1]["events"]]


def test_the_shared_flags_reach_the_world():
    write("mine/tiny.yaml", "health: 11")
    flags = "--config", "mine", "--player", "tiny", "--start", "3.25,1", "--set", "health=7"
    player, grunt = trace("--ticks", 0, *flags)[0]["actors"]
    assert (player["x"], player["health"], grunt["id"], grunt["health"]) == (3.25, 11, "grunt-1", 7)
    assert trace("--seed", 1) == trace("--seed", 1) != trace("--seed", 2)


def test_a_navigator_that_does_not_suit_the_body_is_only_a_warning():
    result = run("simulate", "a.yaml", "--ticks", 1, "--set", "navigation.kind=grid")
    assert result.status == 0
    assert "warning: navigation.kind grid does not suit a walker" in result.err


def test_a_trace_file_holds_what_standard_output_would():
    result = run("simulate", "a.yaml", "--ticks", 5, "--trace", "out.jsonl")
    lines = Path("out.jsonl").read_text(encoding="utf-8").splitlines()
    assert (result.out, list(map(json.loads, lines))) == ("", trace("--ticks", 5))
    assert "Ran 5 ticks" in result.err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--start", "3"], "two numbers"),
        (["--start", "nan,1"], "two numbers"),
        (["--ticks", "-1"], "--ticks"),
        (["--inputs", "gone.txt"], "gone.txt: there is no such file"),
        (["--trace", "gone/out.jsonl"], "cannot be written"),
        (["--trace", "a.yaml"], "already uses"),
        (["--player", "nobody"], "no archetype called 'nobody'"),
        (["--record", "in.txt"], "--force"),
    ],
)
def test_bad_usage_exits_with_2_and_harms_nothing(flags, words):
    result = run("simulate", "a.yaml", *flags)
    assert (result.status, result.out) == (2, "")
    assert words in result.err
    assert Path("a.yaml").read_text(encoding="utf-8") == LEVEL


def test_processes_agree_whatever_their_hash_seed_and_never_import_arcade():
    command = [sys.executable, "-X", "importtime", RUN_PY, "simulate", "a.yaml", "--trace", "-"]
    first, second = (
        subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True
        )
        for seed in ("1", "2")
    )
    assert first.stdout == second.stdout != b""
    assert b"pymunk" in first.stderr
    assert b"arcade" not in first.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_trace_that_fills_the_disk_is_named():
    result = run("simulate", "meadow", "--ticks", 1, "--trace", "/dev/full")
    assert (result.status, "/dev/full: cannot be written" in result.err) == (2, True)
