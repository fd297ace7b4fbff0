"""`test` and `--until`, as a designer uses them."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from platformer.cli import test as command
from platformer.content.schemas import schema_files
from platformer.recording.reader import Recording
from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401

YARD = """\
grid: |
  #...........#
  #...P.....b.#
  #############
legend: {b: {enemy: charger, id: boar, facing: left}}
"""
DODGE = 'inputs: "40 -, 30 J"\nseconds: 3\n'  # the boar rushes under the player, into the wall


@pytest.fixture(autouse=True)
def game(in_empty_folder):  # noqa: F811
    write("levels/yard.yaml", YARD)
    write("config/.keep", "")


def ran(keys, *expectations, flags=()):
    listed = "".join(f"  - {it}\n" for it in expectations)
    write("tests/a.yaml", f"level: yard\n{keys}expect:\n{listed}")
    return run("test", "tests/a.yaml", *flags)


def failures(keys, *expectations):
    result = ran(keys, *expectations, flags=["--json"])
    [found] = json.loads(result.out)["tests"]
    assert result.status == (not found["passed"]) == bool(found["failures"])
    return [(it["tick"], it["text"]) for it in found["failures"]]


def tick_of(condition):
    script = write("dodge.txt", "40 -\n30 J\n110 -")
    result = run("simulate", "yard", "--inputs", script, "--until", condition, "--trace", "-")
    assert result.status == 0
    return json.loads(result.out.splitlines()[-1])["tick"]


def test_each_kind_of_expectation_can_pass():
    assert not failures(
        DODGE,
        "eventually: [boar.state == paw, boar.state == rush, boar.state == dazed]",
        "never: player.health < 5",
        "always: alive(boar) == 1",
        "finally: boar.x < x",
        "{never: boar.state == paw, after: 1}",
        "{always: boar.x > x, before: 0.5}",
    )


def test_each_kind_fails_on_its_own_tick_with_the_values():
    dazed = tick_of("boar.state == dazed")
    assert failures(
        DODGE,
        "never: boar.state == dazed",
        "always: boar.state != dazed and health == 5",
        "finally: boar.health < 4",
        "{eventually: boar.state == dazed, before: 1}",
        "eventually: [boar.state == dazed, boar.state == paw]",
        "eventually: boar.vx < -20",
    ) == [
        (dazed, "boar.state is dazed"),
        (dazed, "boar.state is dazed, and health is 5"),
        (180, "boar.health is 4"),
        (60, "it never held: boar.state was graze, paw, rush"),
        (180, f"boar.state == paw never held after tick {dazed}: boar.state was always dazed"),
        (180, "it never held: boar.vx was from -13 to 0"),
    ]


def test_a_failure_names_its_line_and_seed_and_leaves_a_recording():
    flags = "--record-failures", "out"
    result = ran("seeds: [7]\n", "eventually: true", "never: health < 5", flags=flags)
    hit = int(result.out.split("--tick ")[1].split()[0])
    assert result.status == 1
    assert f"line 5, never: health < 5\n    seed 7, tick {hit} " in result.out
    with Recording(Path("out/a-7.rec")) as recording:
        assert [recording.frame(it).actors[0].health for it in (hit - 1, hit)] == [5, 3]
    assert run("verify", "out/a-7.rec").status == 0
    assert ran("", "eventually: true", flags=["--record-failures", "more"]).status == 0
    assert not any(Path("more").iterdir())


def test_it_must_hold_for_every_seed_however_many_processes_run_them(monkeypatch):
    write("config/charger.yaml", "start: a\nstates: {a: {go: {b: chance(0.5)}}, b: {do: wait}}")
    keys, wanted = "seeds: 8\nseconds: 0.1\n", "finally: boar.state == b"
    alone = ran(keys, wanted, flags=["--json"])
    assert 0 < len(json.loads(alone.out)["tests"][0]["failures"]) < 8
    monkeypatch.setattr(command, "_WORTH_A_PROCESS", 1)
    assert ran(keys, wanted, flags=["--json", "--jobs", 2]) == alone


def test_settings_come_from_the_file_and_then_from_the_flags():
    keys, wanted = 'set: ["charger:health=9"]\nseconds: 0\n', "finally: boar.health == 9"
    assert ran(keys, wanted).status == 0
    assert ran(keys, wanted, flags=["--set", "charger:health=8"]).status == 1


def test_variables_start_as_the_test_says():
    write("levels/yard.yaml", f"{YARD}vars: {{wave: 0}}")
    assert not failures("seconds: 0\nvars: {level.wave: 2}\n", "finally: level.wave == 2")
    result = ran("vars: {level.wav: 2}\n", "finally: true")
    assert "a.yaml:2:19: there is no variable called 'level.wav'" in result.err


def test_buttons_may_be_listed_and_what_goes_wrong_in_play_is_told():
    result = ran("inputs: [5 R, 5 -]\n", "finally: x > 4.5", "never: 1 / (health - 5) > 0")
    assert (result.status, "divided by zero" in result.err) == (0, True)


def test_a_win_ends_the_run_and_a_bot_can_play():
    write("levels/yard.yaml", "grid: |\n  P....G\n  ######")
    assert not failures("bot: expert\n", "finally: won")
    [(_, cause)] = failures("inputs: 100 R\n", "{never: health < 5, after: 1.5}")
    assert "won before tick 90" in cause


def test_the_sandbox_stages_a_scene():
    entries = (
        "{tick: 1, invulnerable: true}",
        "{tick: 5, spawn: grunt, at: [2, 1]}",
        "{tick: 10, teleport: [8, 1], set: ['grunt:movement.run_speed=1']}",
    )
    keys = f"seconds: 2\nsandbox: [{', '.join(entries)}]\n"
    wanted = "finally: health == 5 and x == 8 and grunt-1.movement.run_speed == 1"
    assert not failures(keys, wanted, "eventually: [alive(grunt) == 0, alive(grunt) == 1]")


def test_a_game_is_found_from_its_tests_and_one_bad_file_stops_no_other():
    assert run("init", "mine").status == 0
    write("mine/tests/deep/b.yaml", "level: starter\nseconds: 0\nexpect: [{finally: x > 0}]")
    assert run("test", "mine").out.endswith("2 tests: 2 passed.\n")
    write("mine/tests/c.yaml", "level: starter\nexpects: []")
    result = run("test", "mine/tests")
    assert result.status == 2 and result.out.endswith("2 passed, 1 could not be read.\n")
    assert "Did you mean 'expect'?" in result.err
    assert "Did you mean 'expect'?" in run("check", "mine").err


def test_a_level_in_place_can_be_played_and_its_failure_compared():
    test = {"level": yaml.safe_load(YARD), "expect": [{"never": "health < 5"}], "seconds": 2}
    write("tests/a.yaml", json.dumps(test))
    assert run("simulate", "tests/a.yaml", "--ticks", 1).status == 0
    assert "edit it as text" in run("edit", "tests/a.yaml").err
    assert run("test", "--record-failures", "out").status == 1
    result = run("compare", "out/a-0.rec", "--set", "numbers.paw_time=1")
    assert (result.err, "paw_time from 0.6 to 1" in result.out) == ("", True)


@pytest.mark.parametrize(
    ("keys", "wanted", "said"),
    [
        ("", "never: baor.x > 1", "a.yaml:3:12: nobody here is called 'baor'. Did you mean 'boar'"),
        ("", "never: boar.state == dazd", "Did you mean 'dazed'"),
        ("", "never: boar.helth < 1", "Did you mean 'health'"),
        ("", "eventualy: won", "Did you mean 'eventually'"),
        ("", "{never: won, always: won}", "unknown key 'always'"),
        ("", "never: chance(0.5)", "would change the run"),
        ("", "{never: won, after: 11}", "later than the run's 10 s"),
        ('inputs: "30 R, 5 Q"\n', "never: won", "a.yaml:2:18: 'Q' is not a button"),
        ("inputs: run.txt\n", "never: won", "a.yaml:2:9: there is no input script"),
        ("inputs: 3 R\nbot: novice\n", "never: won", "keep only one"),
        ("bot: novise\n", "never: won", "a.yaml:2:6: there is no bot called"),
        ("player: gront\n", "never: won", "a.yaml:2:9: there is no archetype called"),
        ("set: [helth=3]\n", "never: won", "a.yaml:2:7: unknown key 'helth'"),
        ("seeds: 0\n", "never: won", "a.yaml:2:8: seeds"),
        ("sandbox: [{tick: 9999, unseen: true}]\n", "never: won", "the run ends before this"),
    ],
)
def test_a_mistake_is_named_where_it_stands(keys, wanted, said):
    result = ran(keys, wanted)
    assert result.status == 2 and said in result.err


def test_the_schema_takes_the_starters_test_and_refuses_a_wrong_one():
    run("init", "mine")
    schemas = {Path(name).name: json.loads(text) for name, text in schema_files().items()}
    known = Registry().with_resource("level.json", Resource.from_contents(schemas["level.json"]))
    schema = Draft7Validator(schemas["test.json"], registry=known)
    test = yaml.safe_load(next(Path("mine/tests").iterdir()).read_text(encoding="utf-8"))
    schema.validate(test)
    for wrong in ({"expect": [{"sometimes": "won"}]}, {"level": {"grdi": "P"}}, {"seeds": 0}):
        assert not schema.is_valid(test | wrong)


def test_until_stops_on_the_first_tick_and_changes_nothing_before_it():
    script = write("dodge.txt", "40 -\n30 J\n110 -")
    flags = "simulate", "yard", "--inputs", script, "--trace", "-"
    whole = run(*flags).out.splitlines()
    stopped = run(
        *flags, "--until", "(boar.wall or boar.gap or wall or 1 > 0) and boar.state == dazed"
    )
    first = next(n for n, it in enumerate(whole) if json.loads(it)["actors"][1]["state"] == "dazed")
    assert (stopped.status, stopped.out.splitlines()) == (0, whole[: first + 1])
    assert tick_of("x > 0") == 0


def test_until_exits_with_1_if_it_never_holds_and_with_2_if_it_never_could():
    result = run("simulate", "yard", "--ticks", 5, "--until", "boar.health < 4")
    assert (result.status, "boar.health is 4" in result.err) == (1, True)
    assert run("simulate", "yard", "--until", "bear.health < 4").status == 2
