import pytest

from platformer.content.script import read_script
from tests.helpers import level
from tests.levels.renew import renew, wins
from tests.levels.shipped import CAMPAIGN, RENEW, script_path, shipped


@pytest.mark.parametrize("name", CAMPAIGN)
def test_its_script_wins_the_level(name):
    script = read_script(script_path(name))
    assert wins(shipped(name), script), f"after a change to a level or an enemy, run: {RENEW}"


def test_a_stale_script_is_replaced_and_a_good_one_is_kept(tmp_path):
    path, gap = tmp_path / "gap.txt", level(".......\nP.....G\n##...##")
    path.write_text("600 R\n", encoding="utf-8")
    assert not wins(gap, read_script(path))

    assert renew(gap, path)[0]
    assert wins(gap, read_script(path))
    assert renew(gap, path) == (True, "still wins")


def test_a_level_that_cannot_be_won_is_reported_and_gets_no_script(tmp_path):
    path = tmp_path / "pit.txt"
    won, report = renew(level("P....G\n.....#"), path, seconds=1)
    assert not won
    assert "NOT WON" in report
    assert not path.exists()
