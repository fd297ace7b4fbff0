import json

import pytest

from platformer.recording.reader import Recording
from tests.cli.running import run

ENEMY = "enemies: [{archetype: runner, at: [0.5, 1]}]\n"


@pytest.fixture
def courses(tmp_path):
    for name, floor in ("easy/near", "####..######"), ("hard/far", "#..........#"):
        path = tmp_path / f"{name}.yaml"
        path.parent.mkdir()
        path.write_text(f"grid: |\n  ...........P\n  {floor}\n{ENEMY}", encoding="utf-8")
    (tmp_path / "body.yaml").write_text("movement: {run_speed: 20}\n", encoding="utf-8")
    return tmp_path


def outcomes(*arguments):
    result = run("trial", *arguments, "--json", "--seconds", 5)
    assert result.status == 0, result.err
    return [course["outcome"] for course in json.loads(result.out)["courses"]]


def test_the_three_outcomes(courses):
    assert outcomes(courses) == ["reached", "timeout"]
    assert outcomes(courses, "--set", "navigation.kind=reactive") == ["reached", "died"]


def test_seconds_agree_with_simulate(courses):
    level = courses / "easy" / "near.yaml"
    (course,) = json.loads(run("trial", level, "--json").out)["courses"]
    lines = map(json.loads, run("simulate", level, "--trace", "-").out.splitlines())
    hit = next(line for line in lines if any(e["type"] == "hit" for e in line["events"]))
    assert course == {"level": str(level), "outcome": "reached", "seconds": hit["tick"] / 60}


def test_a_chosen_archetype_and_a_sweep(courses):
    assert outcomes(courses / "hard", "--archetype", courses / "body.yaml") == ["reached"]
    assert outcomes(courses / "hard", "--archetype", "wasp") == ["reached"]
    assert outcomes(courses / "easy", "--sweep", "movement.jump_height=0,3") == [
        "timeout",
        "reached",
    ]
    table = run("trial", courses, "--sweep", "behaviour.idle_time=[1,2],[3,4]", "--seconds", 3).out
    assert [line.split()[:3] for line in table.splitlines()[1:]] == [
        ["[1,2]", "2", "1"],
        ["[3,4]", "2", "1"],
    ]


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        (["--min-reached", 50], 0),
        (["--min-reached", 51], 1),
        (["--max-died", 0], 0),
        (["--max-died", 0, "--set", "navigation.kind=reactive"], 1),
        (["--sweep", "health"], 2),
        (["--sweep", "health=1,many"], 2),
        (["--archetype", "nobody"], 2),
        (["--seconds", "nan"], 2),
    ],
)
def test_exit_status(courses, flags, status):
    assert run("trial", courses, "--seconds", 4, *flags).status == status


def test_failures_are_recorded_and_never_overwritten_unasked(courses, tmp_path):
    command = "trial", courses, "--seconds", 3, "--record-failures", tmp_path / "out"
    assert run(*command).status == 0
    (path,) = (tmp_path / "out").iterdir()
    with Recording(path) as recording:
        assert (path.stem, recording.last_tick) == ("far", 180)
    assert run(*command).status == 2 and run(*command, "--force").status == 0


def test_the_shipped_courses_on_two_processes():
    result = run("trial", "courses", "--json", "--jobs", 2, "--seconds", 45)
    listed = json.loads(result.out)["courses"]
    assert len(listed) == 66
    for course in listed:
        assert course["outcome"] == ("timeout" if "traps-" in course["level"] else "reached")


def test_a_stand_ins_recording_compares_equal(courses, tmp_path):
    flags = "--seconds", 2, "--archetype", "hunter", "--record-failures", tmp_path / "out"
    run("trial", courses / "hard", *flags)
    compared = run("compare", tmp_path / "out" / "far.rec", "--json")
    assert json.loads(compared.out)["first_difference"] is None
