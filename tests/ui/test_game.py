import pytest

from platformer.character.buttons import JUMP, NONE, RIGHT, UP
from platformer.paths import recordings_folder
from platformer.recording.session import Session
from platformer.world.commands import Teleport
from platformer.world.simulation import Simulation
from platformer.world.watching.trace import trace_line
from tests.helpers import level
from tests.ui.playing import choose, screen, tap, toasts, wait

FIELD = """
    ...........................
    ..P..o....E.............G..
    ###########################
"""


@pytest.fixture
def game(window):
    from platformer.ui.game import GameView

    window.show_view(GameView(window, Session(level(FIELD))))
    wait(window, 1)
    return window.current_view


@pytest.mark.parametrize(("run", "jump"), [("Right", "Space"), ("D", "W"), ("Pad Right", "Pad A")])
def test_arrows_wasd_and_gamepad_press_the_same_buttons(window, game, run, jump):
    window.press(run)
    tap(window, jump)
    wait(window, 2)
    assert [held & ~UP for held in game.session.run.buttons[-2:]] == [RIGHT | JUMP, RIGHT]


def test_a_button_is_held_until_its_last_key_is_let_go(window, game):
    window.press("Right")
    tap(window, "D")
    wait(window, 2)
    assert game.session.run.buttons[-1] == RIGHT


def test_losing_focus_pauses_and_lets_go(window, game):
    window.press("Right")
    wait(window, 5)
    window.dispatch_event("on_deactivate")
    window.dispatch_events()
    tick = game.session.frame.tick
    wait(window, 5)
    assert (window.pages.top.title, game.session.frame.tick) == ("Paused", tick)
    tap(window, "Space")
    wait(window, 2)
    assert list(game.session.run.buttons[tick:]) == [NONE, NONE]


def test_losing_focus_with_the_overlay_on_freezes_in_view_until_it_returns(window, game):
    tap(window, "Tab")
    game.on_deactivate()
    tick = game.session.frame.tick
    wait(window, 5)
    assert (window.pages.top, game.session.frame.tick) == (None, tick)
    game.on_activate()
    wait(window, 5)
    assert game.session.frame.tick == tick + 5


@pytest.mark.parametrize("overlay", [False, True])
def test_focus_that_is_lost_as_the_window_opens_stops_nothing(window, game, overlay):
    window.touched, game.scene.overlay.visible = False, overlay
    game.on_deactivate()
    wait(window, 5)
    tick = game.session.frame.tick
    assert window.pages.top is None and tick > 5
    window.on_mouse_release(5, 5, 1, 0)
    game.on_deactivate()
    wait(window, 5)
    assert game.session.frame.tick == tick


def test_a_change_that_comes_while_away_is_not_hidden_by_the_pause_menu(window, game):
    tap(window, "X")
    game.on_deactivate()
    game.session.send(Teleport(to=(20, 1)))
    wait(window, 5)
    assert (window.pages.top, game.frozen, game.scene.frame.actors[0].x) == (None, True, 20)


def test_freeze_step_and_slow_motion(window, game):
    ticks = [game.session.frame.tick]
    for keys in (["P"], [".", "."], ["P"], [","]):
        tap(window, *keys)
        wait(window, 20)
        ticks.append(game.session.frame.tick - sum(ticks))
    assert ticks[1:] == [0, 2, 20, 10]


def test_a_command_shows_while_frozen(window, game):
    tap(window, "P")
    game.session.send(Teleport(to=(20, 1)))
    wait(window, 3)
    assert game.scene.frame.actors[0].x == 20


def test_drawing_and_the_overlay_change_nothing(window, game):
    window.press("Right")
    for keys in (["Tab"], ["X"], ["8", "N"], ["Space"], ["Tab"]):
        tap(window, *keys)
        wait(window, 25)
        screen(window)
    world = Simulation(level(FIELD), watch=game.session.world.watch)
    for buttons in game.session.run.buttons:
        world.step(buttons)
    assert trace_line(world.frame(), world.level) == trace_line(game.session.frame, world.level)


def test_a_click_selects_and_the_next_key_visits_everyone(window, game):
    game.on_mouse_press(*game.scene.camera.to_screen(10.5, 2), 1, 0)
    seen = [game.scene.overlay.selected]
    for _ in range(3):
        tap(window, "N")
        seen.append(game.scene.overlay.selected)
    assert seen == ["e1", "player", None, "e1"]


def test_the_wheel_zooms_only_with_the_overlay_on(window, game):
    scales = [game.scene.camera.scale]
    for _ in range(2):
        game.on_mouse_scroll(600, 300, 0, -3)
        wait(window, 1)
        scales.append(game.scene.camera.scale)
        tap(window, "Tab")
    assert scales[0] == scales[1] > scales[2]


def test_winning_shows_results_and_play_again_starts_afresh(window, game):
    game.session.send(Teleport(to=(24.5, 1)))
    wait(window, 90)
    assert window.pages.top.title == "Level complete"
    tap(window, "F6")
    assert len(list(recordings_folder().glob("*clip*"))) == 1
    choose(window, "Play again")
    assert (window.current_view.session.frame.tick, window.pages.top) == (0, None)


def test_an_unknown_skin_is_told_of_on_screen(window):
    from platformer.ui.game import GameView

    window.show_view(GameView(window, Session(level(FIELD, enemy={"look": {"sprite": "ogre"}}))))
    assert "no skin called 'ogre'" in toasts(window)


def test_back_closes_the_inspector_before_it_opens_the_menu(window, game):
    tap(window, "N", "Esc")
    assert (game.scene.overlay.selected, window.pages.top) == (None, None)
    tap(window, "Esc")
    assert window.pages.top.title == "Paused"


def test_the_pause_menu_saves_a_clip_and_says_where_to_watch_it(window, game):
    window.go_home = print
    tap(window, "Esc")
    choose(window, "Save the last")
    [clip] = recordings_folder().iterdir()
    assert str(clip) in toasts(window) and "under Recordings" in toasts(window)
