import json
from pathlib import Path

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401


def test_the_game_finds_the_new_folder_and_falls_back_on_the_shipped_files(monkeypatch):
    assert run("init", "my game").status == 0
    assert run("check", "my game").err.endswith("all is well.\n")
    monkeypatch.chdir("my game")
    write("config/grunt.yaml", "health: 77")
    Path("config/player.yaml").unlink()
    start = json.loads(run("simulate", "starter", "--ticks", 0, "--trace", "-").out)
    assert [actor["health"] for actor in start["actors"]] == [5, 77]
    assert Path("assets/schemas/level.json").is_file()


def test_nothing_is_replaced():
    mine = write("game/config/grunt.yaml", b"health: 77")
    assert "kept the 1 already there" in run("init", "game").err
    assert mine.read_bytes() == b"health: 77"
    assert run("init", mine).status == run("init", mine / "below").status == 2
