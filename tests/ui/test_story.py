"""A game's variables and exits, from level to level and from one day to the next."""

import pytest

from platformer.content.load import NO_OPTIONS, Options
from platformer.content.project import own_project
from platformer.ui.profile import ProfileFile
from tests.content.typing_files import write
from tests.ui.playing import choose, tap, wait

GAME = """
campaign: [one, two]
vars: {dash: 0, gems: 0}
items:
  boots: {take: {let: {game.dash: 1}}}
  gem: {take: {let: {game.gems: game.gems + 1}}}
"""
LEGEND = "legend: {b: {item: boots}, g: {item: gem}, X: {exit: secret}}"


@pytest.fixture
def launch(window, tmp_path, monkeypatch):
    from platformer.ui.flow import GameFlow

    monkeypatch.chdir(tmp_path)
    write("game.yaml", GAME)
    for name, row in ("one", "XPbggG"), ("two", ".Pg..G"), ("secret", ".Pg..G"):
        write(f"levels/{name}.yaml", f"grid: |\n  {row}\n  ######\n{LEGEND}")

    def launch(options=NO_OPTIONS):
        monkeypatch.setattr(window, "project", own_project(tmp_path))
        window.load_user_files()
        (shell := GameFlow(window, options)).show_title()
        return shell

    return launch


def walk(window, key="Right", ticks=90):
    window.press(key)
    wait(window, ticks)
    window.release(key)


def playing(window):
    session = window.current_view.session
    return session.level.name, *(value for _, value in session.frame.vars)


def test_variables_go_on_to_the_next_level_and_are_there_after_quitting(window, launch):
    launch()
    choose(window, "Play")
    walk(window)
    choose(window, "Next level")
    assert playing(window) == ("two", 1, 2)
    walk(window, ticks=15)  # it takes a gem, and is abandoned
    launch()
    choose(window, "Continue")
    assert playing(window) == ("two", 1, 2)
    assert list(window.profile_file.profile.levels) == ["one"]


def test_a_replay_keeps_the_unlock_and_counts_its_gems_once(window, launch):
    shell = launch()
    for level in "one", "two", "one":
        shell.play(level)
        walk(window)
    choose(window, "Play again")
    assert playing(window) == ("one", 1, 1)
    walk(window)
    assert ProfileFile(window.profile_file.path).profile.story.vars == {
        "game.dash": 1,
        "game.gems": 3,
    }


def test_an_exit_leads_to_a_side_level_and_that_back_into_the_campaign(window, launch):
    launch().play("one")
    walk(window, "Left")
    launch()
    choose(window, "Continue")
    walk(window)
    choose(window, "Next level")
    assert playing(window) == ("two", 0, 1)


def test_a_new_game_asks_first_and_keeps_the_best_times(window, launch):
    launch().play("one")
    walk(window)
    launch()
    choose(window, "New game")
    tap(window, "Enter")
    assert window.profile_file.profile.story.vars
    choose(window, "New game")
    choose(window, "Start again")
    launch()
    choose(window, "Play")
    assert (playing(window), list(window.profile_file.profile.levels)) == (("one", 0, 0), ["one"])


def test_what_a_flag_gives_goes_on_but_is_not_saved(window, launch):
    launch(Options(vars=(("game.gems", 10),))).play("one")
    walk(window)
    choose(window, "Next level")
    assert playing(window) == ("two", 1, 12)
    assert window.profile_file.profile.story.vars == {"game.dash": 1}
