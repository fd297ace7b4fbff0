import shutil
from pathlib import Path

import pytest

from platformer.recording import writer
from tests.cli.running import run
from tests.recording.making import edit_header

YARD = """\
name: Yard
grid: |
  ..............................
  ..............................
  ..........................##..
  ..........................##..
  ..P...........#...........##..
  ########..####################
enemies:
  - {archetype: thug, at: [12.5, 1], facing: left, id: guard}
  - {archetype: thug, at: [28.5, 1], id: sleeper, set: {behaviour: {idle_time: [99, 99]}}}
platforms:
  - {size: [3, 0.5], path: [[15.5, 5], [22.5, 5]], speed: 2, spin: 10}
"""
THUG = "navigation: {kind: reactive}\nbehaviour: {alert_time: 0.5, idle_time: [9, 9]}\n"
SCRIPT = "30 -\n20 R\n150 -\n2 A\n20 J\n108 -\n"


@pytest.fixture(scope="session")
def first_yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("yard").resolve()
    (folder / "config").mkdir()
    (folder / "config/thug.yaml").write_text(THUG, encoding="utf-8")
    (folder / "yard.yaml").write_text(YARD, encoding="utf-8")
    (folder / "script.txt").write_text(SCRIPT, encoding="utf-8")
    result = run(
        *("simulate", folder / "yard.yaml", "--config", folder / "config", "--seed", 7),
        *("--inputs", folder / "script.txt", "--trace", folder / "trace.jsonl"),
        *("--record", folder / "yard.rec"),
    )
    assert result.status == 0, result.err
    return folder


@pytest.fixture
def yard(first_yard, tmp_path):
    """A recording of 330 ticks, beside its level, config folder, script and trace."""

    def move(header):
        origin = header["origin"]
        for holder, key in (origin, "level"), (origin["options"], "config"):
            holder[key] = str(tmp_path / Path(holder[key]).relative_to(first_yard))

    shutil.copytree(first_yard, tmp_path, dirs_exist_ok=True)
    edit_header(tmp_path / "yard.rec", move)
    return tmp_path / "yard.rec"


@pytest.fixture
def short_clips(monkeypatch):
    """Of three seconds, so that a test need not record over thirty to see one trimmed."""
    monkeypatch.setattr(writer, "CLIP_SECONDS", 3)
