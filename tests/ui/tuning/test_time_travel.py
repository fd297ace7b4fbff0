"""Rewinding and trails, in the game's own view."""

from pathlib import Path

import pytest

from platformer.content.load import load_level
from platformer.recording.reader import Recording
from platformer.recording.rerunning import verify
from platformer.recording.session import Session
from platformer.ui.game import GameView
from platformer.ui.tuning.time_travel import TimeTravel
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.ui.tuning.test_tools import Player

HOPPER = """
movement: {jump_height: 0.6, run_speed: 6}
start: run_up
states:
  run_up: {do: {press: 200 R}, go: {leap: x > 11.8}}
  leap: {do: {press: 200 RJ}}
"""
LEVEL = """
grid: |
  ........................
  .P...h.........#########
  ############...#########
legend: {h: {enemy: hopper, facing: right}}
"""


@pytest.fixture
def user(window):
    write("config/hopper.yaml", HOPPER)
    write("a.yaml", LEVEL)
    return Player(window, Path("run.rec"))


def rewind_to(user, tick):
    user.window.press("R")
    while user.game.scene.frame.tick > tick:
        user.game.on_update(1 / 60)
    user.game.on_draw()
    user.window.release("R")
    user.game.on_update(0)


def trail(user, actor="hopper-1"):
    trails = next(tool for tool in user.game.tools if isinstance(tool, TimeTravel)).trails
    user.wait()
    while trails.is_busy:
        user.game.on_update(0)
    return trails.of(actor)[actor]


def test_a_missed_jump_is_rewound_tuned_and_played_as_the_trail_showed(user):
    user.wait(150)
    assert [actor.health for actor in user.game.session.frame.actors[1:]] in ([], [0])
    user.press("freeze")
    rewind_to(user, 20)
    start = user.game.session.tick
    assert start <= 20 and "death" in {mark.kind for mark in trail(user).marks}

    user.press("tuning")
    user.game.scene.overlay.selected = "hopper-1"
    user.wait()
    x, y = user.find("jump_height")
    user.click(x, y, drag_to=x + 10)
    foretold = trail(user)
    assert user.game.session.tick == start
    assert "death" not in {mark.kind for mark in foretold.marks}

    user.press("freeze")
    user.wait(start + 150 - user.game.session.tick)
    hopper = user.game.session.frame.actors[1]
    assert (hopper.x, hopper.y) == foretold.feet[150] and hopper.x > 15
    user.game.leave()
    with Recording(Path("run.rec")) as recording:
        assert recording.last_tick == start + 150 and not any(verify(recording))
    assert user.game.session.slowed


def test_after_a_rewind_the_trail_has_the_player_do_the_same_again(user):
    user.window.press("Right")
    user.wait(30)
    user.window.release("Right")
    user.wait(30)
    reached = user.game.session.frame.actors[0].x
    user.press("freeze")
    rewind_to(user, 5)
    assert trail(user, "player").feet[100][0] == reached > 3


def test_a_key_pressed_in_the_frame_that_a_rewind_ends_is_obeyed(user):
    user.wait(30)
    user.window.press("R")
    user.game.on_update(0.1)
    user.window.press("N")
    assert user.game.scene.overlay.selected is None
    user.window.release("N")
    user.window.release("R")
    user.window.press("N")
    assert user.game.scene.overlay.selected == "hopper-1" and user.game.session.tick < 30


def test_a_setting_changed_later_still_holds_after_a_rewind(user):
    user.wait(30)
    user.press("tuning")
    user.click(*user.find("jump_height"), drag_to=1)
    user.wait(10)
    rewind_to(user, 10)
    user.wait()
    assert user.settings("player").movement.jump_height == 0


def test_a_run_whose_world_cannot_be_copied_still_opens_and_rewinds(user):
    session = Session.of(load_level("a.yaml"))
    for _ in range(30):
        session.step(0)
    session.world.things.novelty = (n for n in ())  # as a plug-in may remember
    user.window.show_view(GameView(user.window, session, frozen=True))
    rewind_to(user, 10)
    assert session.tick <= 10


def test_a_game_without_the_tuning_keys_cannot_be_rewound(user, monkeypatch):
    monkeypatch.setattr(user.window, "tuning_keys", False)
    user.game.restart()
    user.wait(20)
    before = user.game.session.tick
    user.window.press("R")
    user.wait(5)
    user.window.release("R")
    assert (user.game.session.tick, user.game.session.slowed) == (before + 5, False)
