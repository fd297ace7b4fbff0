import json

import pytest
from PIL import Image

from platformer.playtest.run import Scorecard
from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

DUEL = (
    "grid: |\n  ......\n  ......\n  P...e.\n  ######\nlegend: {e: {enemy: brute, facing: left}}\n"
)
QUICK = "duel.yaml", "--bot", "masher", "--runs", 2, "--seconds", 5, "--jobs", 1
SWEEP = "--sweep", "health=1,50"


@pytest.fixture(autouse=True)
def duel(in_empty_folder):  # noqa: F811
    write("duel.yaml", DUEL)


def test_json_has_each_run_with_its_seed_and_is_the_same_each_time():
    result = run("playtest", *QUICK, *SWEEP, "--seed", 7, "--json")
    runs = json.loads(result.out)["runs"]
    assert [(it["sweep"]["health"], it["seed"], it["won"]) for it in runs] == [
        ("1", 7, True),
        ("1", 8, True),
        ("50", 7, False),
        ("50", 8, False),
    ]
    assert (runs[0]["level"], runs[0]["bot"], runs[0]["deaths"]) == ("duel.yaml", "masher", 0)
    assert (runs[2]["seconds"], runs[2]["damage"] > 0) == (5, True)
    assert run("playtest", *QUICK, *SWEEP, "--seed", 7, "--json").out == result.out


def test_the_table_names_who_did_the_harm_and_thresholds_exit_with_1():
    result = run("playtest", *QUICK, *SWEEP, "--min-wins", 50, "--max-wins", 90)
    easy, hard = (line.split() for line in result.out.splitlines()[1:])
    assert easy[:5] == ["duel", "1", "masher", "2/2", "34-100%"]
    assert (hard[3], hard[-2:]) == ("0/2", ["brute", "100%"])
    assert result.status == 1
    assert "masher on duel with health=1 won 100.0%, and --max-wins is 90" in result.err
    assert "masher on duel with health=50 won 0.0%, and --min-wins is 50" in result.err


def test_only_losses_are_recorded_and_they_verify(tmp_path):
    assert run("playtest", *QUICK, *SWEEP, "--record-losses", tmp_path / "lost").status == 0
    files = sorted((tmp_path / "lost").iterdir())
    assert [file.stem for file in files] == ["duel-50-masher-0", "duel-50-masher-1"]
    assert run("verify", files[0]).status == 0


@pytest.mark.parametrize(("health", "is_marked"), [(1, False), (50, True)])
def test_the_map_marks_deaths_and_replaces_nothing_unasked(health, is_marked):
    arguments = *QUICK, "--set", f"health={health}", "--set", "player:health=1", "--map", "map.png"
    assert run("playtest", *arguments).status == 0
    with Image.open("map.png") as picture:
        plan = picture.crop((0, 40, *picture.size))  # without the legend
        assert ((210, 30, 40) in {colour for _, colour in plan.getcolors(1 << 16)}) == is_marked
    assert "--force" in run("playtest", *arguments).err


def test_a_bot_of_your_own_extends_a_shipped_one_and_can_be_swept():
    write("config/bots/shy.yaml", "extends: masher\nstates: {run: {do: wait}}")
    arguments = "duel.yaml", "--bot", "shy", "--runs", 1, "--seconds", 3, "--set", "health=1"
    result = run("playtest", *arguments, "--sweep", "shy:numbers.near=0,9", "--json")
    assert [it["won"] for it in json.loads(result.out)["runs"]] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--bot", "expret"], "Did you mean 'expert'"),
        (["--bot", ","], "name at least one"),
        (["--map", "map.jpg"], "end its name with .png"),
        (["--runs", "1000000"], "the limit is 100,000"),
        (["--set", "expert:behaviour.reaction_tim=1"], "reaction_time"),
    ],
)
def test_bad_input_is_explained(arguments, said):
    result = run("playtest", "duel.yaml", *arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_the_interval_is_wilsons():
    assert Scorecard(10, 8, 0, 0, None, []).interval == pytest.approx((0.490, 0.943), abs=0.001)
