"""A game's files as 0.2.0 wrote them, and a test file of 0.3.0. They are never made again."""

from pathlib import Path

from tests.cli.running import run

HERE = Path(__file__).parent


def test_a_game_of_the_first_format_is_read_whole():
    checked = run("check", HERE / "game-1")
    assert checked.err == "Checked 3 archetypes, 3 asset lists, 1 game and 2 levels: all is well.\n"


def test_a_test_of_the_first_format_passes():
    assert run("test", HERE / "test-1.yaml").status == 0
