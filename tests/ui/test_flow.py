from dataclasses import replace

import pytest

from platformer.content.load import load_level
from platformer.content.project import demo_project
from platformer.look.bindings import SECTION_OF
from platformer.paths import recordings_folder
from platformer.ui.profile import Best, ProfileFile
from platformer.world.commands import Teleport
from tests.helpers import level
from tests.ui.playing import choose, screen, tap, toasts, wait


@pytest.fixture
def shell(window):
    from platformer.ui.flow import GameFlow

    shell = GameFlow(window)
    shell.show_title()
    return shell


def labels(window):
    return [item.label for item in window.pages.top.items]


def win_by_cheating(window, shell, name):
    loaded = load_level(name)
    loaded = replace(loaded, level=loaded.level.model_copy(update={"enemies": ()}))
    shell.start(loaded)
    window.current_view.session.send(Teleport(to=loaded.level.goals[0]))
    wait(window, 90)


@pytest.mark.parametrize("label", ["Levels", "Recordings", "Options", "Controls"])
def test_every_page_draws_and_leads_back(window, shell, label):
    title = screen(window)
    choose(window, label)
    assert screen(window) != title
    tap(window, "Esc")
    assert labels(window)[0] == "Play"


def test_the_help_opens_on_the_keys_for_playing_and_lists_every_action_somewhere(window, shell):
    from platformer.ui.menus.options import sheets

    def actions(sheet):
        return {it for column in sheet.columns for group in column.values() for it in group}

    assert set().union(*map(actions, sheets().values())) == set(SECTION_OF)
    assert "attack_2" in actions(sheets(attacks=2)["game"]) - actions(sheets()["game"])
    tap(window, "F1")
    assert actions(window.pages.top.sheets[0]).isdisjoint({"overlay", "tuning", "record"})
    tap(window, "Right")
    assert {"overlay", "tuning", "record"} <= actions(window.pages.top.sheets[0])


def test_options_are_saved_at_once(window, shell):
    choose(window, "Options")
    tap(window, "Left", "Left")
    choose(window, "Screen shake")
    tap(window, "M")
    saved = ProfileFile(window.profile_file.path).profile.preferences
    assert (saved.volume, saved.shake, saved.muted) == (5, False, True)


def test_full_screen_waits_for_its_key_to_be_let_go(window, shell, monkeypatch):
    asked = []
    monkeypatch.setattr(window, "set_fullscreen", asked.append)
    window.press("F11")
    assert asked == []
    window.release("F11")
    assert asked == [True]


def test_the_mouse_chooses_at_another_size(window, shell):
    window.set_size(800, 450)
    window.dispatch_events()
    screen(window)
    window.pages.on_mouse_press(150, 252, 1, 0)
    assert window.current_view.session.run.level.name == load_level("meadow").level.name


def test_the_title_continues_after_the_levels_that_are_won(window, shell):
    names = demo_project().game.campaign
    window.profile_file.profile.note(names[0], Best(ticks=3690, coins=7))
    shell.show_title()
    choose(window, "Levels")
    score = window.pages.top.items[0].detail()
    assert score.startswith("7 / ") and score.endswith("1:01.5")
    choose(window, "Back")
    assert window.pages.top.items[window.pages.top.index].label == "Levels"
    choose(window, "Continue")
    assert window.current_view.session.loaded.path == load_level(names[1 % len(names)]).path


def test_a_run_with_sandbox_keys_sets_no_best(window, shell):
    win_by_cheating(window, shell, "meadow")
    assert window.pages.top.title == "Level complete"
    assert window.profile_file.profile.levels == {}


def test_the_last_level_leads_to_the_ending_and_then_the_title(window, shell):
    win_by_cheating(window, shell, demo_project().game.campaign[-1])
    tap(window, "Enter")
    assert window.pages.top.title == "The end"
    screen(window)
    tap(window, "Enter")
    assert "Levels" in labels(window)


def test_a_clip_saved_in_play_opens_from_the_list(window, shell):
    choose(window, "Play")
    wait(window, 30)
    tap(window, "F6", "Esc")
    choose(window, "Main menu")
    choose(window, "Recordings")
    choose(window, "clip")
    assert window.current_view.section == "viewer"
    tap(window, "Esc")
    assert "Levels" in labels(window)


def test_a_broken_recording_or_level_is_a_message_and_not_a_crash(
    window, shell, tmp_path, monkeypatch
):
    recordings_folder().mkdir()
    (recordings_folder() / "bad.rec").write_text("nonsense", encoding="utf-8")
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels" / "mine.yaml").write_text("grid: P?", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for page, item, said in (("Recordings", "bad", "bad.rec"), ("Levels", "mine", "mine.yaml:1:")):
        choose(window, page)
        choose(window, item)
        assert said in toasts(window)
        screen(window)
        tap(window, "Esc")


@pytest.mark.parametrize("width", [12, 40])
def test_the_title_menu_does_not_cover_a_hero_who_starts_at_the_left(window, shell, width):
    showcase = window.current_view
    showcase.show(level("..P".ljust(width, ".") + "\n" + "#" * width))
    screen(window)
    hero_left, _ = showcase.scene.camera.to_screen(2, 1)
    assert 48 + window.pages.top.width < hero_left < window.width
