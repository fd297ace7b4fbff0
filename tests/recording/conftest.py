import pytest

from tests.cli.running import run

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


@pytest.fixture
def yard(tmp_path):
    """A recording of 330 ticks, beside its level, config folder, script and trace."""
    (tmp_path / "config").mkdir()
    (tmp_path / "config/thug.yaml").write_text(THUG, encoding="utf-8")
    (tmp_path / "yard.yaml").write_text(YARD, encoding="utf-8")
    (tmp_path / "script.txt").write_text(SCRIPT, encoding="utf-8")
    result = run(
        *("simulate", tmp_path / "yard.yaml", "--config", tmp_path / "config", "--seed", 7),
        *("--inputs", tmp_path / "script.txt", "--trace", tmp_path / "trace.jsonl"),
        *("--record", tmp_path / "yard.rec"),
    )
    assert result.status == 0, result.err
    return tmp_path / "yard.rec"
