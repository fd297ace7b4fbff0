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
