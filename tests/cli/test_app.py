import re
from pathlib import Path

import pytest

from platformer.cli import play
from tests.cli.running import run

COMMANDS = [
    "play",
    "simulate",
    "check",
    "inspect",
    "trial",
    "playtest",
    "test",
    "replay",
    "explain",
    "verify",
    "compare",
    "export",
    "init",
]
DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_help_lists_every_command():
    result = run("--help")
    assert result.status == 0
    assert set(COMMANDS) <= set(result.out.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_flag(command):
    # Of a pair such as --hud / --no-hud, the manual needs only the second.
    flags = set(re.findall(r"--[a-z][a-z-]+\b(?![a-z-]| /)", run(command, "--help").out)) - {
        "--help"
    }
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    assert f"`{command} " in (DOCS / "commands.md").read_text(encoding="utf-8")
    assert [flag for flag in flags if flag not in manual] == []


def test_with_no_command_the_game_starts(monkeypatch):
    started = []

    def fake(debug: bool = False):
        started.append(debug)

    monkeypatch.setattr(play, "play", fake)
    assert (run().status, run("--debug").status, started) == (0, 0, [False, True])


def test_an_unknown_command_is_bad_usage():
    result = run("simulat")
    assert (result.status, result.out) == (2, "")
    assert "simulate" in result.err


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("simulate", "extends: grunt\nhealth: 2", "this is an archetype, not a level"),
        ("inspect", "grid: P\nname: A", "this is a level, not an archetype"),
        ("simulate", "grid: [.P, '##']", "write 'grid: |'"),
        ("inspect", "behaviour: {idle_time: 2}", "write [2, 2]"),
        ("inspect", "behaviour: {idle_time: 1-2.5}", "write [1, 2.5]"),
        ("inspect", "colour: red", "Choose from: name, health"),
        ("inspect", "health: 0", "to 1000000, not 0"),
    ],
)
def test_a_likely_slip_gets_one_message_with_its_cure(tmp_path, command, text, message):
    (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    result = run(command, tmp_path / "a.yaml")
    assert (result.status, result.err.count("a.yaml:1:")) == (2, 1)
    assert message in result.err


def test_trial_names_folders_from_the_one_that_they_share():
    table = run("trial", "courses/gaps", "courses/walls", "--seconds", 0, "--jobs", 1).out
    assert [line.split()[0] for line in table.splitlines()[1:3]] == [
        "courses/gaps",
        "courses/walls",
    ]


def test_a_folder_is_not_taken_for_a_misspelt_level(tmp_path):
    assert "this is a folder" in run("simulate", tmp_path).err
